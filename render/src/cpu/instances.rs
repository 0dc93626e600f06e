//! Discs, and bulk points and lines.

mod capsule;
mod columns;

use tilepane_core::Color;
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::{IVec2, Vec2};

use super::blend::lanes::{dispatch, level};
use super::blend::pack;
use super::boxes::Pen;
use super::pixmap::{Pixmap, Target, between_corners};
use super::workers;
use crate::backend::{ClipShape, InstanceBatch};
use capsule::{Capsule, Nib};

const STEPS: i32 = InstanceBatch::STEPS;
/// Points up to this radius are copied from a picture for each position within a pixel.
const LARGEST_STAMP: f32 = 16.0;
/// With fewer points than this, making those pictures costs more than it saves.
const FEWEST_STAMPED: usize = 64;
/// What a pixel of a line costs, in blended ones.
const SHADED: u64 = 3;

/// For an item's ends in steps.
#[inline(always)]
fn capsule([a, b]: [IVec2; 2], shift: IVec2) -> Capsule {
    let [start, along] = [a & (STEPS - 1), b - a].map(|steps| steps.as_vec2() / STEPS as f32);
    Capsule { anchor: (a >> STEPS.ilog2()) + shift, start, along }
}

fn draw_one(target: &mut Target, nib: &Nib, capsule: Capsule) {
    dispatch!(level(), simd => nib.draw(simd, target, capsule))
}

/// A point's pixels for each step within a pixel, with the offset from that pixel to their corner.
fn stamps(nib: Nib) -> Vec<(IVec2, Pixmap)> {
    let stamp = |step: IVec2| {
        let point = capsule([step; 2], IVec2::ZERO);
        let corner = (point.start - nib.radius).floor().as_ivec2();
        let mut pixels = Pixmap::for_stamp((point.start + nib.radius).ceil().as_ivec2() - corner);
        let area = LayerRect::new(corner, corner + pixels.size());
        draw_one(&mut pixels.at(corner), &Nib { area, clips: &[], ..nib }, point);
        (corner, pixels)
    };
    LayerRect::from_size(IVec2::splat(STEPS)).cells(IVec2::ONE).map(stamp).collect()
}

/// Draws a [`Brush::Disc`](crate::backend::Brush::Disc), whose anchor is given in the target.
pub(super) fn draw_disc(pen: &mut Pen, anchor: IVec2, center: Vec2, [radius, hole]: [f32; 2], color: Color) {
    let (pixel, uncut) = (pack(color.premultiplied()), between_corners(pen.area, pen.clips));
    let nib = Nib { radius, hole, is_square: false, pixel, area: pen.area, clips: pen.clips, uncut };
    draw_one(pen.target, &nib, Capsule { anchor, start: center, along: Vec2::ZERO });
}

/// Draws the part in `area`. The target's coordinates are the layer's plus `shift`.
pub(super) fn draw(
    target: &mut Target,
    instances: &InstanceBatch,
    shift: IVec2,
    area: LayerRect,
    clips: &[ClipShape],
) {
    let InstanceBatch { radius, is_square, has_lines, .. } = *instances;
    let (pixel, uncut) = (pack(instances.color.premultiplied()), between_corners(area, clips));
    let nib = Nib { radius, hole: 0.0, is_square, pixel, area, clips, uncut };
    if clips.is_empty() && columns::draw(target, instances, shift, area, pixel) {
        return;
    }
    if has_lines || radius > LARGEST_STAMP || instances.ends.len() < FEWEST_STAMPED {
        let length = |[a, b]: [IVec2; 2]| ((b - a).abs() / STEPS).min(area.size()).max_element() as f32;
        let pixels = |ends| (((length(ends) + 2.0 * radius) * (2.0 * radius + 1.0)) as u64).min(area.area());
        let cost = instances.items().map(pixels).sum::<u64>() * SHADED;
        return workers::share(target, area, cost, |target, area| {
            let nib = Nib { area, ..nib };
            instances.items().for_each(|ends| draw_one(target, &nib, capsule(ends, shift)))
        });
    }
    let stamps = stamps(nib);
    for center in &instances.ends {
        let step = *center & (STEPS - 1);
        let (offset, stamp) = &stamps[(step.y * STEPS + step.x) as usize];
        let corner = (*center >> STEPS.ilog2()) + shift + offset;
        let rect = LayerRect::new(corner, corner + stamp.size());
        if uncut.contains(rect) {
            target.stamp(stamp, corner)
        } else {
            target.copy(rect.intersection(area), clips, u8::MAX, stamp, corner)
        }
    }
}
