//! How much of a pixel a shape covers. `gpu/quad.wgsl` has the same formulas.

mod ramp;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{IVec2, Vec2};

use super::blend::lanes::{LANES, Points, dispatch, level, load, saturate, scaled, store, to_factors};
use crate::backend::ClipShape;
pub(super) use ramp::{gradient_row, mask_row};

/// The coverage of the pixels centred on `at` by a rounded rectangle.
#[inline(always)]
pub(super) fn rounded_rect<S: Simd>(at: Points<S>, rect: Rect, radii: &[Vec2; 4]) -> f32x16<S> {
    let (left, top) = (at.x - rect.min.x, at.y - rect.min.y);
    let (right, bottom) = (rect.max.x - at.x, rect.max.y - at.y);
    let mut inside = left.min(top).min(right.min(bottom));
    for (corner, radius) in radii.iter().enumerate() {
        let across = radius.x - if corner % 3 == 0 { left } else { right };
        let down = radius.y - if corner < 2 { top } else { bottom };
        let is_in_corner = across.min(down).simd_gt(0.0);
        if radius.x > 0.0 && is_in_corner.any_true() {
            // The distance to an ellipse to the first order, which is exact for a circle.
            let per = radius.max(Vec2::splat(1e-3)).recip();
            let (u, v) = ((across * per.x).min(1e6), (down * per.y).min(1e6));
            let (level, slope) = (length(u, v), length(u * per.x, v * per.y).max(1e-20));
            inside = is_in_corner.select(inside.min(level * (1.0 - level) / slope), inside);
        }
    }
    saturate(inside + 0.5)
}

#[inline(always)]
pub(super) fn length<S: Simd>(x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
    (x * x + y * y).sqrt()
}

/// The polynomial with these coefficients for the odd powers of `x`, from the highest down.
#[inline(always)]
pub(super) fn odd_polynomial<S: Simd, const N: usize>(x: f32x16<S>, coefficients: [f32; N]) -> f32x16<S> {
    let mut sum = f32x16::splat(x.simd, coefficients[0]);
    for &coefficient in &coefficients[1..] {
        sum = sum * (x * x) + coefficient;
    }
    sum * x
}

/// Cuts a row of pixels, of which the first is centred on `start`, to a clip.
pub(super) fn clip_row(row: &mut [u32], start: Vec2, clip: &ClipShape) {
    dispatch!(level(), simd => clip_span(simd, row, start.floor().as_ivec2(), clip))
}

/// A clip is convex, so this works inwards from each end, until it meets a pixel that is covered fully.
#[inline(always)]
fn clip_span<S: Simd>(simd: S, row: &mut [u32], start: IVec2, clip: &ClipShape) {
    let (mut from, mut to, mut is_leftwards) = (0, row.len(), false);
    while from < to {
        let count = LANES.min(to - from);
        let first = if is_leftwards { to - count } else { from };
        let at = Points::centers(simd, start + IVec2::X * first as i32).projected(&clip.to_local);
        let shares = rounded_rect(at, clip.rect, &clip.radii);
        let is_full = shares.simd_ge(1.0);
        if !is_full.all_true() {
            let chunk = &mut row[first..][..count];
            store(scaled(load(simd, chunk), to_factors(shares)), chunk);
        }
        (from, to) = if is_leftwards { (from, first) } else { (from + count, to) };
        if is_full.any_true() && std::mem::replace(&mut is_leftwards, true) {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use tilepane_core::glam::Mat3;

    use super::super::blend::lanes::same_at_every_level;
    use super::*;

    #[test]
    fn a_clip_keeps_a_discs_area_however_its_rows_are_cut() {
        let rect = Rect::new(Vec2::splat(-40.0), Vec2::splat(40.0));
        let to_local = Mat3::from_angle(0.4) * Mat3::from_translation(Vec2::splat(-50.3));
        let clip = ClipShape { to_local, rect, radii: [Vec2::splat(40.0); 4] };
        let clipped = |length: usize| {
            let mut pixels = vec![u32::MAX; 100 * 100];
            for (y, row) in pixels.chunks_mut(100).enumerate() {
                for (index, part) in row.chunks_mut(length).enumerate() {
                    clip_row(part, Vec2::new((index * length) as f32, y as f32) + 0.5, &clip);
                }
            }
            pixels
        };
        let whole = same_at_every_level(|| clipped(100));
        assert!([1, 7, 33].into_iter().all(|length| clipped(length) == whole));
        let area = whole.iter().map(|pixel| (pixel >> 24) as f32).sum::<f32>() / 255.0;
        assert!((area - std::f32::consts::PI * 1600.0).abs() < 2.0, "{area}");
    }
}
