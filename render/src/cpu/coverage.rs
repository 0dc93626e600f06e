//! How much of a pixel a shape covers. `gpu/quad.wgsl` has the same formulas.

use std::sync::LazyLock;

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{Mat3, Vec2, Vec4};

use super::blend::{scale, to_factor};
use crate::backend::{BLUR_REACH, ClipShape, Mask, Ramp, RampKind};

const SHADOW_BANDS: u32 = 8;
/// The normal distribution is tabled in this many steps for each standard deviation.
const TABLE_STEPS: f32 = 64.0;

/// The coverage of the pixel centred on `point` by a rounded rectangle.
pub(super) fn rounded_rect(point: Vec2, rect: Rect, radii: [Vec2; 4]) -> f32 {
    let (before, after) = (point - rect.min, rect.max - point);
    let depths = [before, before.with_x(after.x), after, after.with_x(before.x)];
    let inside =
        depths.into_iter().zip(radii).fold(before.min(after).min_element(), |inside, (depth, radius)| {
            let from_center = radius - depth;
            if radius.x <= 0.0 || from_center.min_element() <= 0.0 {
                return inside;
            }
            // The distance to an ellipse to the first order, which is exact for a circle.
            let level = (from_center / radius).length();
            inside.min(level * (1.0 - level) / (from_center / (radius * radius)).length())
        });
    (0.5 + inside).clamp(0.0, 1.0)
}

/// Where a projective matrix takes a point, unless that is behind the eye.
pub(super) fn projected(matrix: &Mat3, point: Vec2) -> Option<Vec2> {
    let moved = *matrix * point.extend(1.0);
    (moved.z > 0.0).then(|| moved.truncate() / moved.z)
}

/// The premultiplied colour of a gradient at a point in its rectangle.
pub(super) fn ramp_color(ramp: &Ramp, point: Vec2) -> Vec4 {
    let unit = ramp.to_unit.transform_point2(point);
    let offset = match ramp.kind {
        RampKind::Linear => unit.x,
        RampKind::Radial => unit.length(),
        RampKind::Conic => (libm::atan2f(unit.x, -unit.y) / std::f32::consts::TAU + 1.0).fract(),
    };
    let next = ramp.stops.partition_point(|(at, _)| *at <= offset);
    let ((start, from), (end, to)) =
        (ramp.stops[next.saturating_sub(1)], ramp.stops[next.min(ramp.stops.len() - 1)]);
    from.lerp(to, ((offset - start) / (end - start).max(1e-6)).clamp(0.0, 1.0))
}

/// The share of a normal distribution that lies below `x` standard deviations, with its tails cut off.
fn normal_below(x: f32) -> f32 {
    static TABLE: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let erf = |x: f32| libm::erff(x / std::f32::consts::SQRT_2);
        let at = |step: u32| 0.5 + 0.5 * erf(step as f32 / TABLE_STEPS - BLUR_REACH) / erf(BLUR_REACH);
        (0..=(2.0 * BLUR_REACH * TABLE_STEPS) as u32 + 1).map(at).collect()
    });
    let position = (x.clamp(-BLUR_REACH, BLUR_REACH) + BLUR_REACH) * TABLE_STEPS;
    let (index, table) = (position as usize, &*TABLE);
    table[index] + (table[index + 1] - table[index]) * (position - index as f32)
}

/// A blurred rounded rectangle, as the sum of horizontal bands that are each blurred exactly.
pub(super) fn blurred(point: Vec2, rect: Rect, radii: [Vec2; 4], sigma: f32) -> f32 {
    let Rect { min, max } = rect.translated(-point);
    let top = min.y.clamp(-BLUR_REACH * sigma, BLUR_REACH * sigma);
    let height = (max.y.clamp(-BLUR_REACH * sigma, BLUR_REACH * sigma) - top) / SHADOW_BANDS as f32;
    let cut = |radius: Vec2, depth: f32| {
        let rise = 1.0 - depth / radius.y;
        if depth < radius.y && radius.y > 0.0 {
            radius.x * (1.0 - (1.0 - rise * rise).max(0.0).sqrt())
        } else {
            0.0
        }
    };
    let mut above = normal_below(top / sigma);
    let band = |band: u32| {
        let y = top + height * (band as f32 + 0.5);
        let left = min.x + cut(radii[0], y - min.y).max(cut(radii[3], max.y - y));
        let right = max.x - cut(radii[1], y - min.y).max(cut(radii[2], max.y - y));
        let below = normal_below((y + height / 2.0) / sigma);
        (normal_below(right / sigma) - normal_below(left / sigma))
            * (below - std::mem::replace(&mut above, below))
    };
    (0..SHADOW_BANDS).map(band).sum()
}

/// Cuts a row of pixels, of which the first is centred on `start`, to a clip.
pub(super) fn clip_row(row: &mut [u32], start: Vec2, clip: &ClipShape) {
    let covered = |index: usize| {
        projected(&clip.to_local, start + Vec2::X * index as f32)
            .map_or(0.0, |local| rounded_rect(local, clip.rect, clip.radii))
    };
    // A clip is convex, so between two pixels that it covers fully there is nothing to do.
    let mut indices = 0..row.len();
    let mut cut = |index: usize| {
        let share = covered(index);
        row[index] = scale(row[index], to_factor(share));
        share >= 1.0
    };
    indices.by_ref().any(&mut cut);
    indices.rev().any(cut);
}

pub(super) fn mask_share(Mask { to_local, ramp }: &Mask, point: Vec2) -> f32 {
    let share =
        |at| ramp_color(ramp, at).w * rounded_rect(at, Rect::new(Vec2::ZERO, ramp.size), [Vec2::ZERO; 4]);
    projected(to_local, point).map_or(0.0, share)
}
