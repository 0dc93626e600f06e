//! Primitives into a tile.

use tilepane_core::Image;
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::{IVec2, Vec2};
use tilepane_core::text::Fonts;

use super::blend::{pack, scale, to_factor};
use super::boxes::{Boxes, Frame, Pen, Shadow};
use super::coverage::gradient_row;
use super::effect::read_back;
use super::glyphs::Glyphs;
use super::paths::Paths;
use super::pixmap::{Pixmap, Target, bilinear, positioned};
use super::{filters, instances, workers};
use crate::backend::{Brush, ClipShape, Primitive, RasterJob, Stencil};

pub(super) struct Rasterizer {
    boxes: Boxes,
    glyphs: Glyphs,
    pub(super) paths: Paths,
}

impl Rasterizer {
    pub(super) fn new(fonts: Fonts, level: fearless_simd::Level) -> Self {
        Self { boxes: Boxes::default(), glyphs: Glyphs::new(fonts), paths: Paths::new(level) }
    }

    pub(super) fn raster(&mut self, tile: &mut Pixmap, job: &RasterJob) {
        let (mut target, shift) = (tile.at(IVec2::ZERO), -job.tile_rect.min);
        if !job.adds {
            target.clear(job.area.translated(shift));
        }
        self.draw(&mut target, job.primitives, shift);
    }

    fn draw(&mut self, target: &mut Target, primitives: &[Primitive], shift: IVec2) {
        for primitive in primitives {
            let clips: Vec<_> =
                primitive.clips.iter().map(|clip| ClipShape::upright(clip.translated(shift))).collect();
            let stencil = primitive.stencil.as_deref().map(|stencil| (stencil, shift));
            let mut pen = Pen { target, area: primitive.area.translated(shift), clips: &clips };
            match &primitive.brush {
                Brush::Box { outer, inner, fill, border } => {
                    let (outer, inner) = (outer.translated(shift), inner.translated(shift));
                    self.boxes.draw(&mut pen, Frame { outer, inner, fill: *fill, border: *border })
                }
                Brush::Fill(color) => {
                    let pixel = pack(color.premultiplied());
                    match stencil {
                        Some(_) => pen.through(&mut self.paths, stencil, u8::MAX, |_, row| row.fill(pixel)),
                        None => pen.target.fill(pen.area, &clips, u8::MAX, pixel),
                    }
                }
                Brush::Gradient { outline, corner, ramp } => {
                    let (outline, corner) = (outline.translated(shift), corner + shift);
                    pen.through(&mut self.paths, stencil, u8::MAX, |start, row| {
                        gradient_row(row, start, outline, corner, ramp)
                    });
                }
                &Brush::Shadow { outline, sigma, hole, inset, color } => {
                    let (outline, hole) = (outline.translated(shift), hole.translated(shift));
                    self.boxes.shadow(&mut pen, Shadow { outline, sigma, hole, inset, color })
                }
                Brush::Glyph { key, pen: position, color } => {
                    self.glyphs.draw(pen.target, (*key, *color), position + shift, pen.area, &clips)
                }
                Brush::Image { image, rect } => {
                    pen.through(&mut self.paths, None, u8::MAX, stretched(image, rect.translated(shift)));
                }
                Brush::Texture { texture, rect } => {
                    if let Some(image) = read_back(texture) {
                        pen.through(&mut self.paths, None, u8::MAX, stretched(image, rect.translated(shift)));
                    }
                }
                Brush::Warped { image, anchor, to_image } => {
                    pen.through(
                        &mut self.paths,
                        stencil,
                        u8::MAX,
                        picture(image, anchor + shift, |point| to_image.transform_point2(point)),
                    );
                }
                Brush::InstanceBatch(items) => instances::draw(pen.target, items, shift, pen.area, &clips),
                Brush::Surface(surface) => {
                    let (mut pixels, corner) = (Pixmap::new(surface.rect.size()), surface.rect.min + shift);
                    self.draw(&mut pixels.at(corner), &surface.members, shift);
                    filters::apply(&mut pixels, surface.rect.min, surface.filter.as_slice(), None);
                    pen.through(&mut self.paths, stencil, to_factor(surface.opacity), |start, row| {
                        row.copy_from_slice(pixels.row(start - corner, row.len()))
                    });
                }
            }
        }
    }
}

impl Pen<'_, '_> {
    /// Blends the rows that `shade` fills in, through a stencil if there is one. Its layer is moved by a shift.
    fn through(
        &mut self,
        paths: &mut Paths,
        stencil: Option<(&Stencil, IVec2)>,
        opacity: u8,
        shade: impl Fn(IVec2, &mut [u32]) + Sync,
    ) {
        let Some((stencil, shift)) = stencil else {
            return workers::share(
                self.target,
                self.area,
                self.area.area() * workers::SHADED,
                |target, part| target.paint(part, self.clips, opacity, &shade),
            );
        };
        paths.spans(stencil, self.area.translated(-shift), |span| {
            self.target.paint(
                span.rect.translated(shift).intersection(self.area),
                self.clips,
                opacity,
                |start, row| {
                    shade(start, row);
                    if let Some(coverage) = span.row(start - shift) {
                        row.iter_mut()
                            .zip(coverage)
                            .for_each(|(pixel, covered)| *pixel = scale(*pixel, covered));
                    }
                },
            );
        });
    }
}

/// `to_image` takes a point, measured from `anchor`, to the picture's pixels.
fn picture(image: &Image, anchor: IVec2, to_image: impl Fn(Vec2) -> Vec2) -> impl Fn(IVec2, &mut [u32]) {
    let (size, pixels) = (image.size().as_ivec2(), image.premultiplied_bytes().as_chunks().0);
    let clamped = move |at: IVec2| {
        let at = at.clamp(IVec2::ZERO, size - 1);
        u32::from_le_bytes(pixels[at.y as usize * size.x as usize + at.x as usize])
    };
    move |start, row| {
        for (position, pixel) in positioned(start, row) {
            let point = to_image((position - anchor).as_vec2() + 0.5).clamp(Vec2::ZERO, size.as_vec2());
            *pixel = pack(bilinear(point, clamped));
        }
    }
}

fn stretched(image: &Image, rect: LayerRect) -> impl Fn(IVec2, &mut [u32]) {
    let step = image.size().as_vec2() / rect.size().as_vec2();
    picture(image, rect.min, move |point| point * step)
}
