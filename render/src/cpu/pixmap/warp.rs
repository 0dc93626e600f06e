//! Pictures and tiles under any transform. `gpu/quad.wgsl` has the same filter.
//!
//! It is bilinear. What is shrunk is read at four points, so that thin strokes do not fall between samples. They
//! are up to half a pixel to each side, which is the most that a tile's margin allows, and so lie in three rows and
//! three columns.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use tilepane_core::Image;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{IVec2, Mat3, Vec2};

use super::weighted::{WHOLE, WeightedSum};
use super::{Pixmap, write};
use crate::cpu::blend::lanes::{LANES, dispatch, level};

/// Pixels as a transform shows them.
pub(in crate::cpu) struct Warp<'a> {
    pixels: &'a [[u8; 4]],
    size: IVec2,
    /// Where the first pixel is.
    corner: IVec2,
    to_source: Mat3,
    /// Nothing shows outside this. Without it, the edges go on for ever.
    owned: Option<Rect>,
}

/// Three rows of three pixels for each lane, each padded to four.
type Windows = [[[u32; 4]; LANES]; 3];

/// The first of three rows or columns that each lane reads, and their weights.
#[inline(always)]
fn taps<S: Simd>(at: f32x16<S>, change: [f32x16<S>; 2]) -> (i32x16<S>, [u32x16<S>; 3]) {
    let spread = ((change[0] * change[0] + change[1] * change[1]).sqrt() - 1.1) * 0.5;
    let spread = within(spread, 0.0, 0.5);
    let start = at - 0.5 - spread;
    let first = start.floor();
    let (near, far) = (start - first, start - first + spread * 2.0);
    let before = to_weight(-near + 1.0 + (-far + 1.0).max(0.0));
    let after = to_weight((far - 1.0).max(0.0));
    let middle = u32x16::splat(at.token(), WHOLE) - before - after;
    (first.to_int(), [before | before << 16, middle | middle << 16, after | after << 16])
}

/// From the sum of the weights that two taps give a pixel.
#[inline(always)]
fn to_weight<S: Simd>(both: f32x16<S>) -> u32x16<S> {
    (both * (WHOLE / 2) as f32 + 0.5).to_int::<i32x16<S>>().bitcast()
}

/// Clamps, and takes NaN to `least` at every level.
#[inline(always)]
fn within<S: Simd>(value: f32x16<S>, least: f32, most: f32) -> f32x16<S> {
    value.simd_gt(least).select(value, f32x16::splat(value.token(), least)).min(most)
}

impl<'a> Warp<'a> {
    pub(in crate::cpu) fn picture(image: &'a Image, to_image: Mat3) -> Self {
        let (pixels, size) = (image.premultiplied_bytes().as_chunks().0, image.size().as_ivec2());
        Self { pixels, size, corner: IVec2::ZERO, to_source: to_image, owned: None }
    }

    /// The part in `owned` of a tile whose corner is at `corner` in its layer.
    pub(in crate::cpu) fn tile(tile: &'a Pixmap, corner: Vec2, owned: Rect, to_layer: Mat3) -> Self {
        let (pixels, size) = (bytemuck::cast_slice(tile.pixels()), tile.size());
        Self { pixels, size, corner: corner.as_ivec2(), to_source: to_layer, owned: Some(owned) }
    }

    /// Fills in a row, given its first pixel.
    pub(in crate::cpu) fn shade(&self, start: IVec2, row: &mut [u32]) {
        dispatch!(level(), simd => self.shade_row(simd, start, row))
    }

    #[inline(always)]
    fn shade_row<S: Simd>(&self, simd: S, start: IVec2, row: &mut [u32]) {
        let (Mat3 { x_axis, y_axis, z_axis }, nothing) = (self.to_source, u32x16::splat(simd, 0));
        let base = y_axis * (start.y as f32 + 0.5) + z_axis;
        let Rect { min, max } = self.owned.unwrap_or(Rect::new(Vec2::ZERO, self.size.as_vec2()));
        let (centers, mut windows) = (f32x16::from_fn(simd, |lane| lane as f32 + 0.5), Windows::default());
        for index in (0..row.len()).step_by(LANES) {
            let across = centers + (start.x + index as i32) as f32;
            let depth = across * x_axis.z + base.z;
            let nearness = f32x16::splat(simd, 1.0) / depth;
            let (x, y) = ((across * x_axis.x + base.x) * nearness, (across * x_axis.y + base.y) * nearness);
            let mut shown = depth.simd_gt(0.0);
            if self.owned.is_some() {
                shown &= x.simd_ge(min.x) & x.simd_lt(max.x) & y.simd_ge(min.y) & y.simd_lt(max.y);
            }
            let (x, y) = (within(x, min.x, max.x), within(y, min.y, max.y));
            let (left, columns) =
                taps(x, [(x * x_axis.z - x_axis.x) * nearness, (x * y_axis.z - y_axis.x) * nearness]);
            let (top, rows) =
                taps(y, [(y * x_axis.z - x_axis.y) * nearness, (y * y_axis.z - y_axis.y) * nearness]);
            let (left, top) = (left - self.corner.x, top - self.corner.y);
            shown &=
                left.simd_gt(-3) & left.simd_lt(self.size.x) & top.simd_gt(-3) & top.simd_lt(self.size.y);
            if shown.all_false() {
                write(row, index, nothing.to_array());
                continue;
            }
            let is_inside = left.simd_ge(0)
                & left.simd_le(self.size.x - 3)
                & top.simd_ge(0)
                & top.simd_le(self.size.y - 3);
            let firsts = is_inside.select(top * self.size.x + left, i32x16::splat(simd, i32::MAX));
            let firsts = shown.select(firsts, i32x16::splat(simd, 0));
            let mut sum = WeightedSum::new(simd);
            // What is not shrunk downwards reads only two rows.
            if rows[2].simd_eq(0).all_true() {
                self.gather::<2>(&firsts, [&left, &top], &mut windows);
            } else {
                self.gather::<3>(&firsts, [&left, &top], &mut windows);
                sum = sum.plus(filtered_across(simd, &windows[2], columns), rows[2]);
            }
            sum = sum.plus(filtered_across(simd, &windows[0], columns), rows[0]);
            sum = sum.plus(filtered_across(simd, &windows[1], columns), rows[1]);
            write(row, index, shown.select(sum.average(), nothing).to_array());
        }
    }

    /// `firsts` has the index of each window's corner, or one past the pixels if the window crosses an edge.
    #[inline(always)]
    fn gather<const ROWS: usize>(
        &self,
        firsts: &[i32; LANES],
        [left, top]: [&[i32; LANES]; 2],
        windows: &mut Windows,
    ) {
        let width = self.size.x as usize;
        for (lane, &first) in firsts.iter().enumerate() {
            let Some(pixels) = self.pixels.get(first as usize..first as usize + (ROWS - 1) * width + 4)
            else {
                self.gather_at_edge(IVec2::new(left[lane], top[lane]), lane, windows);
                continue;
            };
            for (row, window) in windows[..ROWS].iter_mut().enumerate() {
                window[lane] = bytemuck::pod_read_unaligned(pixels[row * width..][..4].as_flattened());
            }
        }
    }

    #[cold]
    fn gather_at_edge(&self, corner: IVec2, lane: usize, windows: &mut Windows) {
        for (y, window) in (corner.y..).zip(windows) {
            for (x, pixel) in (corner.x..).zip(&mut window[lane][..3]) {
                let nearest = IVec2::new(x, y).min(self.size - 1).max(IVec2::ZERO);
                let found = self.pixels.get(super::index(self.size, nearest));
                let found = found.filter(|_| self.owned.is_none() || nearest == IVec2::new(x, y));
                *pixel = found.map_or(0, |bytes| u32::from_ne_bytes(*bytes));
            }
        }
    }
}

#[inline(always)]
fn filtered_across<S: Simd>(simd: S, window: &[[u32; 4]; LANES], weights: [u32x16<S>; 3]) -> u32x16<S> {
    let quarters = window.as_flattened().as_chunks().0;
    let (even, odd) =
        u32x16::load_array_ref(simd, &quarters[0]).deinterleave(u32x16::load_array_ref(simd, &quarters[1]));
    let (more_even, more_odd) =
        u32x16::load_array_ref(simd, &quarters[2]).deinterleave(u32x16::load_array_ref(simd, &quarters[3]));
    let ((first, third), second) = (even.deinterleave(more_even), odd.unzip_low(more_odd));
    WeightedSum::new(simd).plus(first, weights[0]).plus(second, weights[1]).plus(third, weights[2]).average()
}

#[cfg(test)]
mod tests {
    use tilepane_core::glam::{Vec3, Vec4};

    use super::*;
    use crate::cpu::blend::lanes::same_at_every_level;
    use crate::cpu::blend::unpack;

    fn bilinear(tile: &Pixmap, point: Vec2) -> Vec4 {
        let first = (point - 0.5).floor();
        let (share, first) = (point - 0.5 - first, first.as_ivec2());
        let [a, b, c, d] =
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| unpack(tile.get(first + step)));
        a.lerp(b, share.x).lerp(c.lerp(d, share.x), share.y)
    }

    #[test]
    fn a_tile_is_the_average_of_four_bilinear_taps_at_every_simd_level() {
        let (mut rng, mut tile) = (fastrand::Rng::with_seed(2), Pixmap::new(IVec2::new(37, 29)));
        tile.pixels_mut().fill_with(|| rng.u32(..));
        let (corner, owned) = (Vec2::new(-4.0, 3.0), Rect::new(Vec2::splat(-9.0), Vec2::new(30.0, 99.0)));
        for (scale, tilt) in [(0.4, 0.0), (1.0, 0.0), (1.6, 0.0), (3.0, 0.0), (1.0, -0.03)] {
            let mut to_layer =
                Mat3::from_scale_angle_translation(Vec2::splat(scale), 0.3, Vec2::new(-7.3, -2.1));
            to_layer.x_axis.z = tilt;
            for y in 0..40 {
                let shaded = |from: usize| {
                    let mut row = vec![1; 45 - from];
                    Warp::tile(&tile, corner, owned, to_layer).shade(IVec2::new(from as i32, y), &mut row);
                    row
                };
                let row = shaded(0);
                assert!(same_at_every_level(|| shaded(7)) == row[7..]);
                for (x, pixel) in row.into_iter().enumerate() {
                    let moved = to_layer * Vec3::new(x as f32 + 0.5, y as f32 + 0.5, 1.0);
                    let at = moved.truncate() / moved.z;
                    let [a, b] = [to_layer.x_axis, to_layer.y_axis]
                        .map(|axis| (axis.truncate() - at * axis.z) / moved.z);
                    let spread = (a * a + b * b).map(|square| ((square.sqrt() - 1.1) / 2.0).clamp(0.0, 0.5));
                    let mut wanted = Vec4::ZERO;
                    if moved.z > 0.0 && owned.contains(at) {
                        for side in [Vec2::ONE, Vec2::NEG_ONE, Vec2::ONE.perp(), Vec2::NEG_ONE.perp()] {
                            wanted += bilinear(&tile, at + spread * side - corner) / 4.0;
                        }
                    }
                    assert!(unpack(pixel).abs_diff_eq(wanted, 2.5 / 255.0), "at {x}, {y} and {scale}");
                }
            }
        }
    }
}
