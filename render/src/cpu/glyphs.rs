//! Glyphs in their colour, ready to be blended.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u16x16, u32x8};
use rustc_hash::FxHashMap;
use tilepane_core::Color;
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::IVec2;
use tilepane_core::text::{Fonts, GlyphBitmap, GlyphKey};

use super::blend::lanes::{EVEN_BYTES, level};
use super::blend::{pack, scale};
use super::pixmap::{Pixmap, Target};
use crate::backend::{ClipShape, text_contrast};

const CACHE_BYTES: usize = 4 << 20;
/// The pixels that are blended at once. Most glyphs of ordinary text are no wider.
const LANES: usize = 8;

struct Stamp {
    /// Measured from the pen, without the padding of `pixels`.
    ink: LayerRect,
    /// Widened to whole vectors.
    pixels: Pixmap,
}

pub(super) struct Glyphs {
    fonts: Fonts,
    /// Emptied when it is full, since keeping an order of use would double the cost of a look-up.
    stamps: FxHashMap<(GlyphKey, u32), Option<Stamp>>,
    bytes: usize,
    /// The pixel for each coverage, in the colour of the last stamp made.
    ramp: Option<(Color, Box<[u32; 256]>)>,
}

/// The colour as one number, which is quicker to hash.
fn stamp_key((glyph, Color { r, g, b, a }): (GlyphKey, Color)) -> (GlyphKey, u32) {
    (glyph, u32::from_le_bytes([r, g, b, a]))
}

fn ramp(color: Color) -> Box<[u32; 256]> {
    let (contrast, full) = (text_contrast(color), color.premultiplied());
    let thickened = |coverage: f32| coverage + contrast * coverage * (1.0 - coverage);
    Box::new(std::array::from_fn(|level| pack(full * thickened(level as f32 / 255.0))))
}

impl Stamp {
    fn new(bitmap: &GlyphBitmap, ramp: &[u32; 256]) -> Self {
        let (size, alpha) = (bitmap.size.as_ivec2(), (ramp[255] >> 24) as u8);
        let mut pixels = Pixmap::new(size.with_x((size.x as usize).next_multiple_of(LANES) as i32));
        let (width, stride) = (size.x as usize, pixels.size().x as usize);
        for y in 0..size.y as usize {
            let row = pixels.pixels_mut()[y * stride..][..width].iter_mut();
            if bitmap.colored {
                for (pixel, &[r, g, b, a]) in row.zip(&bitmap.data.as_chunks().0[y * width..]) {
                    *pixel = scale(pack(Color::rgba(r, g, b, a).premultiplied()), alpha);
                }
            } else {
                row.zip(&bitmap.data[y * width..])
                    .for_each(|(pixel, &coverage)| *pixel = ramp[usize::from(coverage)]);
            }
        }
        Self { ink: LayerRect::from_size(size).translated(bitmap.offset), pixels }
    }

    #[inline]
    fn draw(&self, target: &mut Target, pen: IVec2, area: LayerRect, clips: &[ClipShape]) {
        let ink = LayerRect::new(self.ink.min.wrapping_add(pen), self.ink.max.wrapping_add(pen));
        let (shown, bounds, width) = (area.intersection(ink), target.rect::<()>(), self.pixels.size().x);
        let has_whole_rows = shown.min.x == ink.min.x && shown.max.x == ink.max.x && !shown.is_empty();
        if !(clips.is_empty() && has_whole_rows && ink.min.x + width <= bounds.max.x) {
            return target.copy(shown, clips, u8::MAX, &self.pixels, ink.min);
        }
        let [width, stride, first, rows] =
            [width, bounds.max.x - bounds.min.x, shown.min.y - ink.min.y, shown.max.y - shown.min.y]
                .map(|n| n as usize);
        let source = &self.pixels.pixels()[first * width..][..rows * width];
        let target = target.row_mut(shown.min, (rows - 1) * stride + width);
        dispatch!(level(), simd => blend_rows(simd, target, stride, source, width))
    }
}

/// Draws rows of `width` pixels over rows that are `stride` apart.
#[inline(always)]
fn blend_rows<S: Simd>(simd: S, target: &mut [u32], stride: usize, source: &[u32], width: usize) {
    let (source, vectors) = (source.as_chunks::<LANES>().0, width / LANES);
    let (mut row, mut column) = (0, 0);
    for above in source {
        let below = &mut target[row + column * LANES..][..LANES];
        let (above, old) = (u32x8::load_array_ref(simd, above), u32x8::from_slice(simd, below));
        let kept = (above >> 24) ^ 255;
        let factors = (kept | kept << 16).bitcast();
        (above + (scale_even_bytes(old, factors) | scale_even_bytes(old >> 8, factors) << 8))
            .store_slice(below);
        (row, column) = if column + 1 == vectors { (row + stride, 0) } else { (row, column + 1) };
    }
}

#[inline(always)]
fn scale_even_bytes<S: Simd>(pixels: u32x8<S>, factors: u16x16<S>) -> u32x8<S> {
    let product = (pixels & EVEN_BYTES).bitcast::<u16x16<S>>() * factors + 128;
    ((product + (product >> 8)) >> 8).bitcast()
}

impl Glyphs {
    pub(super) fn new(fonts: Fonts) -> Self {
        Self { fonts, stamps: FxHashMap::default(), bytes: 0, ramp: None }
    }

    /// Draws the part of a glyph that is in `area`.
    #[inline]
    pub(super) fn draw(
        &mut self,
        target: &mut Target,
        key: (GlyphKey, Color),
        pen: IVec2,
        area: LayerRect,
        clips: &[ClipShape],
    ) {
        let stamp = match self.stamps.get(&stamp_key(key)) {
            Some(stamp) => stamp.as_ref(),
            None => self.add(key),
        };
        if let Some(stamp) = stamp {
            stamp.draw(target, pen, area, clips);
        }
    }

    #[cold]
    fn add(&mut self, (key, color): (GlyphKey, Color)) -> Option<&Stamp> {
        if self.bytes > CACHE_BYTES {
            self.stamps.clear();
            self.bytes = 0;
        }
        self.ramp.take_if(|(last, _)| *last != color);
        let (_, ramp) = self.ramp.get_or_insert_with(|| (color, ramp(color)));
        let stamp = self.fonts.bitmap_in(key, color).map(|bitmap| Stamp::new(&bitmap, ramp));
        self.bytes += size_of::<(GlyphKey, Color, Stamp)>();
        self.bytes += stamp.as_ref().map_or(0, |stamp| size_of_val(stamp.pixels.pixels()));
        self.stamps.entry(stamp_key((key, color))).or_insert(stamp).as_ref()
    }
}

#[cfg(test)]
mod tests {
    use tilepane_core::glam::UVec2;

    use super::super::blend::lanes::same_at_every_level;
    use super::*;

    #[test]
    fn a_glyph_is_blended_like_any_pixmap_wherever_it_is_cut_and_at_every_simd_level() {
        let ramp = ramp(Color::rgba(200, 30, 90, 240));
        for (width, x, top) in [(1, 0, 0), (7, 3, 4), (8, 32, 0), (9, 5, 3), (20, 2, 7), (5, 34, 0)] {
            let data = (0..width * 9).map(|index| (index * 37) as u8).collect();
            let bitmap = GlyphBitmap {
                offset: IVec2::NEG_Y,
                size: UVec2::new(width, 9),
                colored: false,
                takes_color: false,
                data,
            };
            let (stamp, pen) = (Stamp::new(&bitmap, &ramp), IVec2::new(x, 3));
            let (area, ink) = (LayerRect::new(IVec2::Y * top, IVec2::new(40, 10)), stamp.ink.translated(pen));
            let drawn = |draw: &dyn Fn(&mut Target)| {
                let mut pixmap = Pixmap::new(IVec2::new(40, 10));
                pixmap
                    .pixels_mut()
                    .iter_mut()
                    .zip(0_u32..)
                    .for_each(|(pixel, at)| *pixel = (at * 0x0507) | 0xff << 24);
                draw(&mut pixmap.at(IVec2::ZERO));
                pixmap.pixels().to_vec()
            };
            let expected =
                drawn(&|target| target.copy(area.intersection(ink), &[], u8::MAX, &stamp.pixels, ink.min));
            assert_eq!(same_at_every_level(|| drawn(&|target| stamp.draw(target, pen, area, &[]))), expected);
        }
    }
}
