//! Primitives into a tile.

use tilepane_core::geometry::{LayerPixels, LayerRect, Rect, RoundedRect, Sides};
use tilepane_core::glam::{IVec2, Vec2, Vec4};
use tilepane_core::text::{Fonts, GlyphBitmap};
use tilepane_core::{Color, Image};

use super::blend::{pack, scale, to_factor};
use super::coverage::{blurred, ramp_color, rounded_rect};
use super::paths::Paths;
use super::pixmap::{Pixmap, Target, bilinear, positioned};
use super::{filters, swarm};
use crate::backend::{
    BLUR_REACH, Brush, ClipShape, Primitive, Ramp, RasterJob, SHARPEST_BLUR, Stencil, text_contrast,
};
use crate::gpu::read_back;

type Outline = RoundedRect<LayerPixels>;

pub(super) struct Rasterizer {
    fonts: Fonts,
    pub(super) paths: Paths,
    /// The pixel for each coverage, in the last colour of text.
    ramp: Option<(Color, Box<[u32; 256]>)>,
}

/// Where a primitive goes, measured from the tile's corner so that an `f32` is exact.
struct Pen<'a, 'b> {
    target: &'a mut Target<'b>,
    area: LayerRect,
    clips: Vec<ClipShape>,
}

impl Rasterizer {
    pub(super) fn new(fonts: Fonts, level: fearless_simd::Level) -> Self {
        Self { fonts, paths: Paths::new(level), ramp: None }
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
            let clips =
                primitive.clips.iter().map(|clip| ClipShape::upright(clip.translated(shift))).collect();
            let stencil = primitive.stencil.as_deref().map(|stencil| (stencil, shift));
            let mut pen = Pen { target, area: primitive.area.translated(shift), clips };
            match &primitive.brush {
                Brush::Box { outer, inner, fill, border } => {
                    pen.framed(outer.translated(shift), inner.translated(shift), *fill, *border)
                }
                Brush::Fill(color) => {
                    let pixel = pack(color.premultiplied());
                    pen.through(&mut self.paths, stencil, u8::MAX, |_, row| row.fill(pixel));
                }
                Brush::Gradient { outline, corner, ramp } => {
                    pen.through(
                        &mut self.paths,
                        stencil,
                        u8::MAX,
                        gradient(outline.translated(shift), corner + shift, ramp),
                    );
                }
                Brush::Shadow { outline, sigma, hole, inset, color } => {
                    pen.shadow(outline.translated(shift), *sigma, hole.translated(shift), *inset, *color)
                }
                Brush::Glyph { key, pen: position, color } => {
                    if let Some(bitmap) = self.fonts.bitmap(*key) {
                        pen.glyph(&bitmap, position + shift, self.ramp(*color));
                    }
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
                Brush::Swarm(items) => swarm::draw(pen.target, items, shift, pen.area, &pen.clips),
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

    fn ramp(&mut self, color: Color) -> &[u32; 256] {
        self.ramp.take_if(|(last, _)| *last != color);
        let make = || {
            let (contrast, full) = (text_contrast(color), color.premultiplied());
            let thickened = |coverage: f32| coverage + contrast * coverage * (1.0 - coverage);
            (color, Box::new(std::array::from_fn(|level| pack(full * thickened(level as f32 / 255.0)))))
        };
        &self.ramp.get_or_insert_with(make).1
    }
}

/// The part of an outline that is at least `reach` from its edges and corners.
fn calm_part(outline: Outline, reach: f32) -> LayerRect {
    let margin = outline.corner_reach().saturating_add(IVec2::splat(reach.ceil() as i32));
    LayerRect::new(outline.rect.min.saturating_add(margin), outline.rect.max.saturating_sub(margin))
}

/// The colour of the border at a point. Sides meet on the line from the outer corner to the inner one.
fn border_color(point: Vec2, outer: Rect, inner: Rect, [top, right, bottom, left]: [Vec4; 4]) -> Vec4 {
    let (near, far) =
        ((point - outer.min, inner.min - outer.min), (outer.max - point, outer.max - inner.max));
    let is_near = (near.0 * far.1).cmplt(far.0 * near.1);
    let (depth, width) = (Vec2::select(is_near, near.0, far.0), Vec2::select(is_near, near.1, far.1));
    let past_mitre = (depth.y * width.x - depth.x * width.y) / width.length().max(1e-6);
    let [side, end] =
        [if is_near.test(0) { left } else { right }, if is_near.test(1) { top } else { bottom }];
    end.lerp(side, (0.5 + past_mitre).clamp(0.0, 1.0))
}

fn covered(point: Vec2, outline: Outline) -> f32 {
    rounded_rect(point, outline.rect.to_rect(), outline.radii)
}

impl Pen<'_, '_> {
    /// Paints something whose columns are all alike between the left and right of both `calm` parts, and
    /// whose rows are between their tops and bottoms. Only its corners are shaded pixel by pixel.
    fn stretched(&mut self, calm: [LayerRect; 2], shade: impl Fn(Vec2) -> Vec4) {
        let (min, max) = (calm[0].min.max(calm[1].min), calm[0].max.min(calm[1].max));
        let pixel = |x: i32, y: i32| pack(shade(IVec2::new(x, y).as_vec2() + 0.5));
        let (area, keeps_row) = (self.area, self.clips.is_empty());
        let from = min.x.clamp(area.min.x, area.max.x);
        let (from, to) =
            ((from - area.min.x) as usize, (max.x.clamp(from, area.max.x) - area.min.x) as usize);
        self.target.paint(area, &self.clips, u8::MAX, |start, row| {
            let is_calm = (min.y..max.y).contains(&start.y);
            if keeps_row && is_calm && start.y > min.y.max(area.min.y) {
                return;
            }
            let y = if is_calm { min.y } else { start.y };
            for index in (0..from).chain(to..row.len()) {
                row[index] = pixel(start.x + index as i32, y);
            }
            row[from..to].fill(pixel(min.x, y));
        });
    }

    fn framed(&mut self, outer: Outline, inner: Outline, fill: Color, border: Sides<Color>) {
        let (fill, colors, is_plain) = (
            fill.premultiplied(),
            border.to_array().map(Color::premultiplied),
            border == Sides::all(border.top),
        );
        // A mitre runs on past the inner corner, into the corner's curve.
        let mitres = if is_plain {
            0.0
        } else {
            2.0 + (outer.corner_reach() + (outer.rect.size() - inner.rect.size())).max_element() as f32
        };
        self.stretched([calm_part(outer, 0.0), calm_part(inner, mitres)], |point| {
            let border = if is_plain {
                colors[0]
            } else {
                border_color(point, outer.rect.to_rect(), inner.rect.to_rect(), colors)
            };
            let (outer, inner) = (covered(point, outer), covered(point, inner));
            fill * inner.min(outer) + (border + fill * (1.0 - border.w)) * (outer - inner).max(0.0)
        });
    }

    /// Blends the rows that `shade` fills in, through a stencil if there is one. Its layer is moved by a shift.
    fn through(
        &mut self,
        paths: &mut Paths,
        stencil: Option<(&Stencil, IVec2)>,
        opacity: u8,
        shade: impl Fn(IVec2, &mut [u32]),
    ) {
        let Some((stencil, shift)) = stencil else {
            return self.target.paint(self.area, &self.clips, opacity, shade);
        };
        paths.spans(stencil, self.area.translated(-shift), |span| {
            self.target.paint(
                span.rect.translated(shift).intersection(self.area),
                &self.clips,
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

    fn shadow(&mut self, outline: Outline, sigma: f32, hole: Outline, inset: bool, color: Color) {
        let (color, flip) = (color.premultiplied(), |share: f32| if inset { 1.0 - share } else { share });
        self.stretched([calm_part(outline, BLUR_REACH * sigma), calm_part(hole, 0.0)], |point| {
            let shown = 1.0 - flip(covered(point, hole));
            let is_blurred = sigma > SHARPEST_BLUR && shown > 0.0;
            let cast = if is_blurred {
                blurred(point, outline.rect.to_rect(), outline.radii, sigma)
            } else {
                covered(point, outline)
            };
            color * shown * flip(cast.clamp(0.0, 1.0))
        });
    }

    fn glyph(&mut self, bitmap: &GlyphBitmap, pen: IVec2, ramp: &[u32; 256]) {
        let rect = LayerRect::from_size(bitmap.size.as_ivec2()).translated(pen + bitmap.offset);
        let alpha = (ramp[255] >> 24) as u8;
        self.target.paint(self.area.intersection(rect), &self.clips, u8::MAX, |start, row| {
            let first =
                (start.y - rect.min.y) as usize * bitmap.size.x as usize + (start.x - rect.min.x) as usize;
            if bitmap.colored {
                for (pixel, &[r, g, b, a]) in row.iter_mut().zip(&bitmap.data.as_chunks().0[first..]) {
                    *pixel = scale(pack(Color::rgba(r, g, b, a).premultiplied()), alpha);
                }
            } else {
                row.iter_mut()
                    .zip(&bitmap.data[first..])
                    .for_each(|(pixel, &coverage)| *pixel = ramp[usize::from(coverage)]);
            }
        });
    }
}

fn gradient(outline: Outline, corner: IVec2, ramp: &Ramp) -> impl Fn(IVec2, &mut [u32]) {
    move |start, row| {
        for (position, pixel) in positioned(start, row) {
            let repeated = (position - corner).rem_euclid(ramp.size.as_ivec2()).as_vec2() + 0.5;
            *pixel = pack(ramp_color(ramp, repeated) * covered(position.as_vec2() + 0.5, outline));
        }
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
