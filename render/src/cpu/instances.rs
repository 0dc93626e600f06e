//! Bulk points and lines. `gpu/instances.wgsl` has the same formulas.

use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::{IVec2, Vec2};

use super::blend::{pack, scale, to_factor};
use super::pixmap::{Pixmap, Target, positioned};
use super::workers;
use crate::backend::{ClipShape, InstanceBatch};

const STEPS: i32 = InstanceBatch::STEPS;
/// Points up to this radius are copied from a picture for each position within a pixel.
const LARGEST_STAMP: f32 = 16.0;

fn coverage(instances: &InstanceBatch, [a, b]: [Vec2; 2], point: Vec2) -> f32 {
    let (along, from) = (b - a, point - a);
    let away = from - along * (from.dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
    let covered = |distance: f32| (instances.radius + 0.5 - distance).clamp(0.0, 1.0);
    if instances.is_square { covered(away.x.abs()) * covered(away.y.abs()) } else { covered(away.length()) }
}

/// A point's pixels for each step within a pixel, with the offset from that pixel to their corner.
fn stamps(instances: &InstanceBatch, color: u32) -> Vec<(IVec2, Pixmap)> {
    let stamp = |step: IVec2| {
        let (center, reach) = (step.as_vec2() / STEPS as f32, instances.radius);
        let corner = (center - reach).floor().as_ivec2();
        let size = (center + reach).ceil().as_ivec2() - corner;
        let mut pixels = Pixmap::for_stamp(size);
        for (position, pixel) in
            LayerRect::from_size(pixels.size()).cells(IVec2::ONE).zip(pixels.pixels_mut())
        {
            *pixel = scale(
                color,
                to_factor(coverage(instances, [center; 2], (position + corner).as_vec2() + 0.5)),
            );
        }
        (corner, pixels)
    };
    LayerRect::from_size(IVec2::splat(STEPS)).cells(IVec2::ONE).map(stamp).collect()
}

/// Draws the part in `area`. The target's coordinates are the layer's plus `shift`.
pub(super) fn draw(
    target: &mut Target,
    instances: &InstanceBatch,
    shift: IVec2,
    area: LayerRect,
    clips: &[ClipShape],
) {
    let color = pack(instances.color.premultiplied());
    if instances.has_lines || instances.radius > LARGEST_STAMP {
        let placed = |end: IVec2| (end + shift * STEPS).as_vec2() / STEPS as f32;
        let reach =
            |[a, b]: [IVec2; 2]| ((b - a).abs().max_element() / STEPS) as f32 + 2.0 * instances.radius;
        let pixels = |ends| ((reach(ends) * (2.0 * instances.radius + 1.0)) as u64).min(area.area());
        let cost = instances.items().map(pixels).sum::<u64>() * workers::SHADED;
        return workers::share(target, area, cost, |target, part| {
            instances.items().for_each(|ends| shade(target, instances, ends.map(placed), color, part, clips))
        });
    }
    let stamps = stamps(instances, color);
    // Away from the corners, which are all that the clips cut.
    let reach = clips
        .iter()
        .flat_map(|clip| clip.radii)
        .fold(0.0, |reach: f32, radius| reach.max(radius.max_element()));
    let inner = clips
        .iter()
        .map(|clip| LayerRect::around_rect(clip.rect).inflated(-(reach.ceil() as i32)))
        .fold(area, LayerRect::intersection);
    for center in &instances.ends {
        let step = *center & (STEPS - 1);
        let (offset, stamp) = &stamps[(step.y * STEPS + step.x) as usize];
        let corner = (*center >> STEPS.ilog2()) + shift + offset;
        let rect = LayerRect::new(corner, corner + stamp.size());
        if inner.contains(rect) {
            target.stamp(stamp, corner)
        } else {
            target.copy(rect.intersection(area), clips, u8::MAX, stamp, corner)
        }
    }
}

/// Draws one item, visiting in each row only the pixels that it can reach.
fn shade(
    target: &mut Target,
    instances: &InstanceBatch,
    [a, b]: [Vec2; 2],
    color: u32,
    area: LayerRect,
    clips: &[ClipShape],
) {
    let reach = instances.radius + 0.5;
    let bounds =
        LayerRect::around((a.min(b) - reach).as_dvec2(), (a.max(b) + reach).as_dvec2()).intersection(area);
    let slope = (b.x - a.x) / (b.y - a.y);
    let spread = reach * (1.0 + slope * slope).sqrt() + 0.5;
    for y in bounds.min.y..bounds.max.y {
        let mut row = LayerRect::new(bounds.min.with_y(y), bounds.max.with_y(y + 1));
        if spread.is_finite() {
            let middle = a.x + slope * (y as f32 + 0.5 - a.y);
            (row.min.x, row.max.x) =
                (row.min.x.max((middle - spread) as i32), row.max.x.min((middle + spread + 1.0) as i32));
        }
        target.paint(row, clips, u8::MAX, |start, row| {
            for (position, pixel) in positioned(start, row) {
                *pixel = scale(color, to_factor(coverage(instances, [a, b], position.as_vec2() + 0.5)));
            }
        });
    }
}
