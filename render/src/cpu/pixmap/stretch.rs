//! Upright pictures at any size. `gpu/quad.wgsl` has the same filter.
//!
//! It is a triangle that reaches one pixel each way, of the picture or of the screen, whichever is larger. Sixteen
//! rows are filtered down the picture, and then transposed so that the same kernel filters them across.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use tilepane_core::geometry::LayerRect;
use tilepane_core::{Image, Lru};

use super::weighted::{WHOLE, WeightedSum};
use super::{Target, between_corners, read, row_starts};
use crate::backend::{Brush, ClipShape};
use crate::cpu::blend::blend_row;
use crate::cpu::blend::lanes::{LANES, dispatch, level};
use crate::cpu::coverage::clip_row;
use crate::cpu::workers;

const CACHE_BYTES: usize = 256 << 10;
/// What a pixel costs, in blended ones.
const FILTERED: u64 = 4;

/// Sixteen rows of sixteen pixels.
type Square = [[u32; LANES]; LANES];

#[derive(Clone, Copy)]
struct Tap {
    index: u32,
    /// In both halves.
    weight: u32,
}

/// What some pixels along one axis read of the picture.
struct Axis {
    /// As many for each pixel.
    taps: Vec<Tap>,
    count: usize,
    /// The first of the picture's pixels that is read, and the one after the last.
    span: Range<usize>,
}

impl Axis {
    /// For a picture that is `own` pixels long and is shown `shown` long.
    fn new(own: u32, shown: i32, wanted: Range<i32>) -> Self {
        let ratio = f64::from(own) / f64::from(shown);
        let radius = ratio.clamp(1.0, Brush::WIDEST_FILTER.into());
        let count = (2.0 * radius).ceil() as usize;
        let mut taps = Vec::with_capacity(wanted.len() * count);
        for pixel in wanted {
            let center = (f64::from(pixel) + 0.5) * ratio - 0.5;
            let first = (center - radius).floor() + 1.0;
            let height = |step: usize| (radius - (first + step as f64 - center).abs()).max(0.0);
            let unit = f64::from(WHOLE) / (0..count).map(height).sum::<f64>();
            // Rounding the running total makes the weights add up exactly.
            let (mut total, mut given) = (0.5, 0);
            taps.extend((0..count).map(|step| {
                total += height(step) * unit;
                let weight = total as u32 - std::mem::replace(&mut given, total as u32);
                Tap { index: ((first + step as f64) as u32).min(own - 1), weight: weight << 16 | weight }
            }));
        }
        let [first, last] = [taps.first(), taps.last()].map(|tap| tap.map_or(0, |tap| tap.index as usize));
        Self { taps, count, span: first..last + 1 }
    }

    fn of_pixels(&self, first: usize, count: usize) -> impl Iterator<Item = &[Tap]> {
        self.taps[first * self.count..].chunks_exact(self.count).take(count)
    }
}

/// The filters of recent pictures, since a page has many of one size, and a large one is drawn in parts.
pub(in crate::cpu) struct Stretcher(Lru<(u32, [i32; 3]), Arc<Axis>>);

impl Stretcher {
    pub(in crate::cpu) fn new() -> Self {
        Self(Lru::new(CACHE_BYTES))
    }

    /// Blends the part in `area` of a picture that is stretched over `rect`.
    pub(in crate::cpu) fn draw(
        &mut self,
        target: &mut Target,
        area: LayerRect,
        clips: &[ClipShape],
        image: &Image,
        rect: LayerRect,
    ) {
        let area = area.intersection(rect);
        let (size, pixels) = (image.size(), image.premultiplied_bytes().as_chunks().0);
        if area.is_empty() || pixels.is_empty() {
            return;
        }
        if size.as_ivec2() == rect.size() {
            return target.paint(area, clips, u8::MAX, |start, row| {
                let at = (start - rect.min).as_uvec2();
                let source = &pixels[at.y as usize * size.x as usize + at.x as usize..];
                row.iter_mut().zip(source).for_each(|(pixel, bytes)| *pixel = u32::from_le_bytes(*bytes));
            });
        }
        self.0.trim();
        let [across, down] = [0, 1].map(|axis| {
            let [from, to] = [area.min, area.max].map(|corner| corner[axis].saturating_sub(rect.min[axis]));
            let (own, shown) = (size[axis], rect.size()[axis]);
            let make = || {
                let made = Axis::new(own, shown, from..to);
                let bytes = size_of_val(made.taps.as_slice());
                (Arc::new(made), bytes)
            };
            self.0.get_or_insert_with((own, [shown, from, to]), make).clone()
        });
        let filter = Filter { pixels, width: size.x as usize, across: &across, down: &down };
        let uncut = between_corners(area, clips);
        workers::share(target, area, area.area() * FILTERED, |target, part| {
            let width = part.size().x as usize;
            let mut squares = vec![Square::default(); across.span.len().div_ceil(LANES)];
            let stride = width.next_multiple_of(LANES);
            let mut rows = vec![0; stride * LANES];
            for top in (part.min.y..part.max.y).step_by(LANES) {
                let band = LayerRect::new(part.min.with_y(top), part.max.with_y(top + LANES as i32));
                let (band, first) = (band.intersection(part), (top - area.min.y) as usize);
                dispatch!(level(), simd => filter.band(simd, first, &mut squares, rows.as_chunks_mut().0));
                for (start, row) in row_starts(band).zip(rows.chunks_exact_mut(stride)) {
                    let row = &mut row[..width];
                    if !(uncut.min.y..uncut.max.y).contains(&start.y) {
                        clips.iter().for_each(|clip| clip_row(row, start.as_vec2() + 0.5, clip));
                    }
                    blend_row(target.row_mut(start, width), row, u8::MAX);
                }
            }
        });
    }
}

struct Filter<'a> {
    pixels: &'a [[u8; 4]],
    width: usize,
    across: &'a Axis,
    down: &'a Axis,
}

impl Filter<'_> {
    /// Fills in sixteen rows, from the `first` on. `squares` is room to work in.
    #[inline(always)]
    fn band<S: Simd>(&self, simd: S, first: usize, squares: &mut [Square], rows: &mut [[u32; LANES]]) {
        let left = self.across.span.start;
        for (row, taps) in self.down.of_pixels(first, LANES).enumerate() {
            for (column, square) in (left..).step_by(LANES).zip(squares.iter_mut()) {
                let mut sum = WeightedSum::new(simd);
                for tap in taps {
                    let bytes: [_; LANES] = read(self.pixels, tap.index as usize * self.width + column);
                    let pixels = u32x16::load_array(simd, bytemuck::cast(bytes));
                    sum = sum.plus(pixels, u32x16::splat(simd, tap.weight));
                }
                sum.average().store_array(&mut square[row]);
            }
        }
        for square in squares.iter_mut() {
            transpose(simd, square);
        }
        let (columns, stride) = (squares.as_flattened(), rows.len() / LANES);
        let mut square = Square::default();
        for place in 0..stride {
            for (column, taps) in square.iter_mut().zip(self.across.of_pixels(place * LANES, LANES)) {
                let mut sum = WeightedSum::new(simd);
                for tap in taps {
                    let pixels = u32x16::load_array_ref(simd, &columns[tap.index as usize - left]);
                    sum = sum.plus(pixels, u32x16::splat(simd, tap.weight));
                }
                sum.average().store_array(column);
            }
            transpose(simd, &mut square);
            for (row, pixels) in square.iter().enumerate() {
                rows[row * stride + place] = *pixels;
            }
        }
    }
}

#[inline(always)]
fn transpose<S: Simd>(simd: S, square: &mut Square) {
    let mut rows = [u32x16::splat(simd, 0); LANES];
    for index in 0..LANES {
        rows[index] = u32x16::load_array_ref(simd, &square[index]);
    }
    let rows = shuffled(shuffled(shuffled(shuffled(rows))));
    for index in 0..LANES {
        rows[index].store_array(&mut square[index]);
    }
}

/// Interleaves the upper half of a square with the lower. Four such riffles transpose it.
#[inline(always)]
fn shuffled<S: Simd>(rows: [u32x16<S>; LANES]) -> [u32x16<S>; LANES] {
    let mut next = rows;
    for index in 0..LANES / 2 {
        (next[2 * index], next[2 * index + 1]) = rows[index].interleave(rows[index + LANES / 2]);
    }
    next
}

#[cfg(test)]
mod tests {
    use tilepane_core::Color;
    use tilepane_core::glam::{IVec2, Vec4};

    use super::*;
    use crate::cpu::blend::lanes::same_at_every_level;
    use crate::cpu::blend::unpack;
    use crate::cpu::pixmap::Pixmap;

    /// The triangle filter as its definition has it.
    fn expected(image: &Image, shown: IVec2, pixel: IVec2) -> Vec4 {
        let (size, pixels) = (image.size().as_ivec2(), image.premultiplied_bytes().as_chunks().0);
        let ratio = size.as_vec2() / shown.as_vec2();
        let center = (pixel.as_vec2() + 0.5) * ratio - 0.5;
        let (mut sum, mut total) = (Vec4::ZERO, 0.0);
        for at in LayerRect::from_size(IVec2::ONE).inflated(9).translated(center.as_ivec2()).cells(IVec2::ONE)
        {
            let away = (at.as_vec2() - center).abs() / ratio.map(|ratio| ratio.max(1.0));
            let (weight, at) = (away.map(|away| (1.0 - away).max(0.0)), at.clamp(IVec2::ZERO, size - 1));
            sum += unpack(u32::from_le_bytes(pixels[(at.y * size.x + at.x) as usize])) * weight.x * weight.y;
            total += weight.x * weight.y;
        }
        sum / total
    }

    #[test]
    fn a_picture_is_filtered_alike_in_any_part_and_at_every_simd_level() {
        let mut rng = fastrand::Rng::with_seed(1);
        let image =
            Image::from_fn(53, 41, |_, _| Color::rgb(rng.u8(..), 0, rng.u8(..)).with_alpha(rng.f32()));
        for shown in [[53, 41], [53, 40], [44, 33], [27, 90], [8, 6], [120, 41]].map(IVec2::from) {
            let rect = LayerRect::from_size(shown);
            let drawn = |parts: &[LayerRect]| {
                let (mut pixmap, mut stretcher) = (Pixmap::new(shown), Stretcher::new());
                for &part in parts {
                    stretcher.draw(&mut pixmap.at(IVec2::ZERO), part, &[], &image, rect);
                }
                pixmap.into_memory()
            };
            let whole = drawn(&[rect]);
            for (at, pixel) in rect.cells(IVec2::ONE).zip(&whole) {
                let error = (unpack(*pixel) - expected(&image, shown, at)).abs().max_element() * 255.0;
                assert!(error < 2.5, "off by {error} at {at} of {shown}");
            }
            let middle = LayerRect::new(shown / 3, shown / 2);
            let parts = [rect.without(middle).as_slice(), &[middle]].concat();
            assert!(same_at_every_level(|| drawn(&parts)) == whole, "{shown}");
        }
    }
}
