//! Tiles and groups into the window image, or a screen's buffer.

use slotmap::SlotMap;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{IVec2, Mat3, Vec2};
use tilepane_core::style::Blend;

use super::blend::{pack, scale, to_factor, unpack};
use super::coverage::{mask_share, projected};
use super::effect::SpareGpu;
use super::pixmap::{Pixmap, Target, bilinear, positioned, row_starts};
use super::{filters, mix, workers};
use crate::backend::{Backdrop, CompositeStep, GroupEffect, Sampling, TileId};

/// A band of about this many pixels stays in the processor's cache through all its steps.
const BAND_PIXELS: i32 = 8 << 10;

/// Replaces `area` with what the steps draw, and hands each finished row to `finish_row`.
pub(super) fn replace(
    target: &mut Target,
    area: DeviceRect,
    tiles: &SlotMap<TileId, Pixmap>,
    steps: &[CompositeStep],
    spare: &SpareGpu,
    finish_row: fn(&mut [u32]),
) {
    let replace_part = |target: &mut Target, part: DeviceRect, spare: Option<&SpareGpu>| {
        let lowest_seen = steps.iter().rposition(|step| hides(step, part));
        if lowest_seen.is_none() {
            target.clear(part);
        }
        draw(target, tiles, &steps[lowest_seen.unwrap_or(0)..], spare);
        row_starts(part).for_each(|start| finish_row(target.row_mut(start, part.size().x as usize)));
    };
    if area.is_empty() || steps.iter().any(has_filters) {
        return replace_part(target, area, Some(spare));
    }
    workers::share(target, area, steps.iter().map(cost).sum(), |target, part| {
        for (mut band, part) in target.bands(part, (BAND_PIXELS / part.size().x).max(4)) {
            replace_part(&mut band, part, None);
        }
    });
}

/// Whether nothing that is under a step shows in `area`.
fn hides(step: &CompositeStep, area: DeviceRect) -> bool {
    matches!(*step, CompositeStep::Fill { area: filled, color, opacity, clips: [] }
        if color.a == u8::MAX && opacity == 1.0 && filled.contains(area))
}

/// Without filters no pixel depends on another, so a step can be drawn in parts.
fn has_filters(step: &CompositeStep) -> bool {
    matches!(step, CompositeStep::Group { steps, group_effect, .. }
        if group_effect.backdrop.is_some() || !group_effect.filters.is_empty() || steps.iter().any(has_filters))
}

fn cost(step: &CompositeStep) -> u64 {
    match step {
        CompositeStep::Tile { area, sampling: Sampling::Filtered { .. }, .. } => {
            area.area() * workers::SHADED
        }
        CompositeStep::Group { area, steps, .. } => area.area() + steps.iter().map(cost).sum::<u64>(),
        _ => step.area().area(),
    }
}

/// Draws as much of the steps as is on the target. Only filters need the `spare` device.
fn draw(
    target: &mut Target,
    tiles: &SlotMap<TileId, Pixmap>,
    steps: &[CompositeStep],
    spare: Option<&SpareGpu>,
) {
    for step in steps {
        let area = step.area().intersection(target.rect());
        match *step {
            _ if area.is_empty() => {}
            CompositeStep::Tile { tile, sampling: Sampling::Aligned(corner), opacity, clips, .. } => {
                target.copy(area, clips, to_factor(opacity), &tiles[tile], corner);
            }
            CompositeStep::Tile {
                tile,
                sampling: Sampling::Filtered { to_layer, owned, corner },
                opacity,
                clips,
                ..
            } => {
                let (tile, corner) = (&tiles[tile], corner.as_ivec2());
                target.paint(area, clips, u8::MAX, |start, row| {
                    for (position, pixel) in positioned(start, row) {
                        let center = position.as_vec2() + 0.5;
                        *pixel =
                            projected(&to_layer, center).filter(|at| owned.contains(*at)).map_or(0, |at| {
                                let tap =
                                    |offset: Vec2| bilinear(at + offset, |texel| tile.get(texel - corner));
                                let spread = tap_spread(&to_layer, center, at);
                                let color = if spread == Vec2::ZERO {
                                    tap(Vec2::ZERO)
                                } else {
                                    let across = spread.with_x(-spread.x);
                                    (tap(spread) + tap(-spread) + tap(across) + tap(-across)) / 4.0
                                };
                                pack(color * opacity)
                            });
                    }
                });
            }
            CompositeStep::Group { surface, ref steps, group_effect, .. } => {
                let surface = if has_filters(step) { surface } else { area };
                let mut pixels = Pixmap::new(surface.size());
                if let Some(backdrop) = &group_effect.backdrop {
                    draw_backdrop(&mut pixels.at(surface.min), surface, target, backdrop, spare);
                }
                draw(&mut pixels.at(surface.min), tiles, steps, spare);
                filters::apply(&mut pixels, surface.min, &group_effect.filters, spare);
                blend_group(target, area, &mut pixels, surface.min, group_effect);
            }
            CompositeStep::Fill { color, opacity, clips, .. } => {
                target.fill(area, clips, to_factor(opacity), pack(color.premultiplied()));
            }
        }
    }
}

/// How far to each side of `at` a shrunken layer is read, so that thin strokes do not fall between samples.
/// Half a pixel is the most that a tile's margin allows. `gpu/quad.wgsl` has the same formula.
fn tap_spread(to_layer: &Mat3, center: Vec2, at: Vec2) -> Vec2 {
    let depth = to_layer.row(2).dot(center.extend(1.0));
    let [x, y] = [to_layer.x_axis, to_layer.y_axis].map(|axis| (axis.truncate() - at * axis.z) / depth);
    (((x * x + y * y).map(f32::sqrt) - 1.1) / 2.0).clamp(Vec2::ZERO, Vec2::splat(0.5))
}

fn draw_backdrop(
    target: &mut Target,
    surface: DeviceRect,
    behind: &Target,
    backdrop: &Backdrop,
    spare: Option<&SpareGpu>,
) {
    let (area, source) = (surface.intersection(backdrop.clip.rect), backdrop.source);
    if area.is_empty() || source.is_empty() {
        return;
    }
    let input = backdrop.input_for(area);
    let mut pixels = Pixmap::new(input.size());
    for (position, pixel) in input.cells(IVec2::ONE).zip(pixels.pixels_mut()) {
        let folded = (position - source.min).rem_euclid(source.size() * 2);
        *pixel = behind.get(source.min + folded.min(source.size() * 2 - 1 - folded));
    }
    filters::apply(&mut pixels, input.min, &backdrop.filters, spare);
    target.copy(area, &backdrop.clip.shapes, u8::MAX, &pixels, input.min);
}

fn blend_group(
    target: &mut Target,
    area: DeviceRect,
    pixels: &mut Pixmap,
    corner: IVec2,
    group_effect: &GroupEffect,
) {
    if group_effect.mask.is_some() || group_effect.blend != Blend::Normal {
        let width = pixels.size().x as usize;
        for position in area.cells(IVec2::ONE) {
            let pixel = &mut pixels.pixels_mut()
                [(position.y - corner.y) as usize * width + (position.x - corner.x) as usize];
            if *pixel != 0 && group_effect.blend != Blend::Normal {
                *pixel = pack(mix::mixed(group_effect.blend, unpack(*pixel), unpack(target.get(position))));
            }
            if let Some(mask) = group_effect.mask.as_ref().filter(|_| *pixel != 0) {
                *pixel = scale(*pixel, to_factor(mask_share(mask, position.as_vec2() + 0.5)));
            }
        }
    }
    target.copy(area, &group_effect.clip.shapes, to_factor(group_effect.opacity), pixels, corner);
}
