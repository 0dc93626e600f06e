//! Rows of gradients and masks.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use tilepane_core::geometry::{LayerPixels, Rect, RoundedRect};
use tilepane_core::glam::{IVec2, Vec2};

use super::{clip_row, length, odd_polynomial, rounded_rect};
use crate::backend::{ClipShape, Mask, Ramp, RampKind};
use crate::cpu::blend::lanes::{
    Colors, Points, dispatch, for_each_chunk, level, load, saturate, scaled, store, to_factors,
};

/// Fills in a row of a gradient that repeats from `corner`, cut to an outline.
pub(in crate::cpu) fn gradient_row(
    row: &mut [u32],
    start: IVec2,
    outline: RoundedRect<LayerPixels>,
    corner: IVec2,
    ramp: &Ramp,
) {
    let size = ramp.size.as_ivec2();
    let (mut first, mut rest) = ((start - corner).rem_euclid(size), &mut *row);
    while !rest.is_empty() {
        let (run, after) = rest.split_at_mut(rest.len().min((size.x - first.x) as usize));
        dispatch!(level(), simd => {
            let mut shader = Shader::new(ramp);
            for_each_chunk(simd, first, run, #[inline(always)] |at, chunk| store(shader.colors(at).pack(), chunk))
        });
        (first.x, rest) = (0, after);
    }
    clip_row(row, start.as_vec2() + 0.5, &ClipShape::upright(outline));
}

/// Multiplies a row by a mask.
pub(in crate::cpu) fn mask_row(row: &mut [u32], start: IVec2, Mask { to_local, ramp }: &Mask) {
    let (mut shader, bounds) = (Shader::new(ramp), Rect::new(Vec2::ZERO, ramp.size));
    dispatch!(level(), simd => for_each_chunk(simd, start, row, #[inline(always)] |at, chunk| {
        let pixels = load(simd, chunk);
        if !pixels.simd_eq(0).all_true() {
            let at = at.projected(to_local);
            let shares = shader.colors(at).a * rounded_rect(at, bounds, &[Vec2::ZERO; 4]);
            store(scaled(pixels, to_factors(shares)), chunk);
        }
    }))
}

struct Shader<'a> {
    ramp: &'a Ramp,
    /// The number of stops at or before the last offset. Most neighbours lie between the same two.
    passed: usize,
}

impl<'a> Shader<'a> {
    fn new(ramp: &'a Ramp) -> Self {
        Self { ramp, passed: 0 }
    }

    /// The colours at points in the ramp's rectangle.
    #[inline(always)]
    fn colors<S: Simd>(&mut self, at: Points<S>) -> Colors<S> {
        let (offsets, stops) = (offsets(self.ramp, at), &self.ramp.stops[..]);
        let from = self.passed.checked_sub(1).map_or(f32::NEG_INFINITY, |last| stops[last].0);
        let to = stops.get(self.passed).map_or(f32::INFINITY, |next| next.0);
        if (offsets.simd_ge(from) & offsets.simd_lt(to)).all_true() {
            return self.between_stops(offsets);
        }
        let (least, greatest) = (offsets.reduce_min(), offsets.reduce_max());
        self.passed = stops.partition_point(|(offset, _)| *offset <= least);
        let mut colors = self.between_stops(offsets);
        while let Some(&(next, _)) = stops.get(self.passed).filter(|(offset, _)| *offset <= greatest) {
            self.passed += 1;
            colors = self.between_stops(offsets).or(colors, offsets.simd_ge(next));
        }
        colors
    }

    #[inline(always)]
    fn between_stops<S: Simd>(&self, offsets: f32x16<S>) -> Colors<S> {
        let stops = &self.ramp.stops;
        let ((start, from), (end, to)) =
            (stops[self.passed.saturating_sub(1)], stops[self.passed.min(stops.len() - 1)]);
        let shares = ((offsets - start) * (end - start).max(1e-6).recip()).max_precise(0.0).min(1.0);
        Colors::splat(offsets.simd, from) + Colors::splat(offsets.simd, to - from) * shares
    }
}

#[inline(always)]
fn offsets<S: Simd>(ramp: &Ramp, at: Points<S>) -> f32x16<S> {
    let Points { x, y } = at.projected(&ramp.to_unit.into());
    match ramp.kind {
        RampKind::Linear => x,
        RampKind::Radial => length(x, y),
        RampKind::Conic => turns(x, y),
    }
}

/// The angle clockwise from straight up, to within a millionth of a turn.
#[inline(always)]
fn turns<S: Simd>(x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
    const ARCTANGENT: [f32; 6] = [-0.00178643, 0.00817217, -0.0183325, 0.0307208, -0.0529246, 0.159151];
    let (across, down) = (x.abs(), y.abs());
    let eighth = odd_polynomial(saturate(across.min(down) / across.max(down).max(1e-30)), ARCTANGENT);
    let quarter = across.simd_gt(down).select(0.25 - eighth, eighth);
    let half = y.simd_gt(0.0).select(0.5 - quarter, quarter);
    // A hair to the left of straight up is still the start.
    let whole = x.simd_lt(0.0).select(1.0 - half, half);
    whole.simd_lt(1.0).select(whole, f32x16::splat(x.simd, 0.0))
}

#[cfg(test)]
mod tests {
    use tilepane_core::geometry::LayerRect;
    use tilepane_core::glam::{Affine2, Mat3, Vec4};

    use super::*;
    use crate::cpu::blend::lanes::same_at_every_level;
    use crate::cpu::blend::unpack;

    #[test]
    fn gradients_and_masks_follow_their_stops_however_rows_are_cut() {
        let stops =
            [(0.1, Vec4::ONE), (0.3, Vec4::W), (0.3, Vec4::new(0.5, 0.0, 0.0, 0.5)), (0.9, Vec4::ZERO)];
        let expected = |offset: f32| match offset {
            ..0.3 => stops[0].1.lerp(stops[1].1, ((offset - 0.1) / 0.2).max(0.0)),
            _ => stops[2].1.lerp(stops[3].1, ((offset - 0.3) / 0.6).min(1.0)),
        };
        let to_unit = Affine2::from_scale_angle_translation(Vec2::splat(0.031), 0.2, Vec2::splat(-0.52));
        for kind in [RampKind::Linear, RampKind::Radial, RampKind::Conic] {
            let ramp = Ramp { kind, size: Vec2::splat(50.0), to_unit, stops: stops.into() };
            let mask = Mask { to_local: Mat3::IDENTITY, ramp };
            let outline = LayerRect::from_size(IVec2::splat(100)).into();
            for y in 0..50 {
                let drawn = |length: usize| {
                    let (mut colors, mut masked) = ([0; 90], [u32::MAX; 90]);
                    for (index, parts) in colors.chunks_mut(length).zip(masked.chunks_mut(length)).enumerate()
                    {
                        let start = IVec2::new((index * length) as i32, y);
                        gradient_row(parts.0, start, outline, IVec2::ZERO, &mask.ramp);
                        mask_row(parts.1, start, &mask);
                    }
                    (colors, masked)
                };
                let (colors, masked) = same_at_every_level(|| drawn(90));
                assert!(drawn(7) == (colors, masked));
                for x in 0..90 {
                    let unit = to_unit.transform_point2(Vec2::new((x % 50) as f32, y as f32) + 0.5);
                    let color = expected(match kind {
                        RampKind::Linear => unit.x,
                        RampKind::Radial => unit.length(),
                        RampKind::Conic => (unit.x.atan2(-unit.y) / std::f32::consts::TAU).rem_euclid(1.0),
                    });
                    assert!(unpack(colors[x]).abs_diff_eq(color, 0.51 / 255.0), "{kind:?} at {x}, {y}");
                    assert_eq!(masked[x] >> 24, if x < 50 { colors[x] >> 24 } else { 0 });
                }
            }
        }
    }
}
