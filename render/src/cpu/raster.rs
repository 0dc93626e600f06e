//! Primitives into a tile.

use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::IVec2;
use tilepane_core::text::Fonts;

use super::blend::lanes::{dispatch, level};
use super::blend::{pack, scale, to_factor};
use super::boxes::{Boxes, Frame, Pen, Shadow};
use super::coverage::gradient_row;
use super::effect::read_back;
use super::glyphs::Glyphs;
use super::paths::Paths;
use super::pixmap::{Pixmap, Stretcher, Target, Warp};
use super::{filters, instances, workers};
use crate::backend::{Brush, ClipShape, Primitive, RasterJob, Stencil};

pub(super) struct Rasterizer {
    boxes: Boxes,
    glyphs: Glyphs,
    pictures: Stretcher,
    pub(super) paths: Paths,
}

impl Rasterizer {
    pub(super) fn new(fonts: Fonts) -> Self {
        Self {
            boxes: Boxes::default(),
            glyphs: Glyphs::new(fonts),
            pictures: Stretcher::new(),
            paths: Paths::new(),
        }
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
                        Some((stencil, _)) if clips.is_empty() => {
                            self.paths.fill(pen.target, stencil, primitive.area, shift, pixel)
                        }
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
                    self.pictures.draw(pen.target, pen.area, &clips, image, rect.translated(shift));
                }
                Brush::Texture { texture, rect } => {
                    if let Some(image) = read_back(texture) {
                        self.pictures.draw(pen.target, pen.area, &clips, image, rect.translated(shift));
                    }
                }
                Brush::Warped { image, anchor, to_image } => {
                    let warp = Warp::picture(image, (*to_image).into());
                    pen.through(&mut self.paths, stencil, u8::MAX, |start, row| {
                        warp.shade(start - shift - anchor, row)
                    });
                }
                &Brush::Disc { anchor, center, radii, color } => {
                    instances::draw_disc(&mut pen, anchor + shift, center, radii, color)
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
        paths.spans(stencil, self.area.translated(-shift), |start, coverage| {
            let span = LayerRect::from_size(IVec2::new(coverage.len() as i32, 1)).translated(start + shift);
            self.target.paint(span, self.clips, opacity, |start, row| {
                shade(start, row);
                dispatch!(level(), _ => for (pixel, covered) in row.iter_mut().zip(coverage) {
                    *pixel = scale(*pixel, *covered as u8)
                })
            });
        });
    }
}
