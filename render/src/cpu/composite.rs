//! Tiles and groups into the window image, or a screen's buffer.

use slotmap::SlotMap;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use tilepane_core::style::Blend;

use super::blend::{pack, to_factor};
use super::coverage::{clip_row, mask_row};
use super::effect::SpareGpu;
use super::filters::{Picture, each_row};
use super::mix::mix_row;
use super::pixmap::{Pixmap, Target, Warp};
use super::{filters, workers};
use crate::backend::{Backdrop, CompositeStep, FilterStep, GroupEffect, Sampling, TileId};

/// A band of about this many pixels stays in the processor's cache through all its steps.
const BAND_PIXELS: i32 = 8 << 10;
/// Each band of a blur starts by widening two rows of cells, so it has to be higher than a few rows.
const FILTERED_BAND_ROWS: i32 = 16;

type Tiles = SlotMap<TileId, Pixmap>;

/// Replaces `area` with what the steps draw, and hands each finished row to `finish_row`.
pub(super) fn replace(
    target: &mut Target,
    area: DeviceRect,
    tiles: &Tiles,
    steps: &[CompositeStep],
    spare: &SpareGpu,
    finish_row: fn(&mut [u32]),
) {
    replace_over(target, area, None, tiles, steps, spare, Some(finish_row))
}

/// Draws in bands up to the first group with filters, which may read what is there by then. The next pass of bands
/// starts with that group's result.
fn replace_over(
    target: &mut Target,
    area: DeviceRect,
    ground: Option<&Picture>,
    tiles: &Tiles,
    mut steps: &[CompositeStep],
    spare: &SpareGpu,
    finish_row: Option<fn(&mut [u32])>,
) {
    let mut group: Option<(Picture, DeviceRect, &GroupEffect)> = None;
    loop {
        let (plain, rest) = steps.split_at(steps.iter().position(has_filters).unwrap_or(steps.len()));
        let finish_row = finish_row.filter(|_| rest.is_empty());
        let (pass, extra_cost, least_rows) = match group {
            None => (area, 0, if ground.is_some() { FILTERED_BAND_ROWS } else { 4 }),
            Some((_, shown, _)) => {
                let drawn = plain.iter().map(CompositeStep::area).fold(shown, DeviceRect::union);
                let pass = if finish_row.is_some() { area } else { drawn.intersection(area) };
                (pass, 2 * shown.area(), FILTERED_BAND_ROWS)
            }
        };
        let draw_band = |band: &mut Target, part: DeviceRect, memory: &mut Vec<u32>| {
            let Some((picture, shown, group_effect)) = &group else {
                replace_plainly(band, part, ground, tiles, plain);
                return;
            };
            let shown = shown.intersection(part);
            if !shown.is_empty() {
                let mut pixels = Pixmap::reusing(std::mem::take(memory), shown.size());
                picture.paint(&mut pixels.at(shown.min), shown);
                blend_group(band, shown, &mut pixels, group_effect);
                *memory = pixels.into_memory();
            }
            draw(band, part, tiles, plain);
        };
        if !pass.is_empty() {
            workers::share(target, pass, extra_cost + plain.iter().map(cost).sum::<u64>(), |target, part| {
                let mut memory = Vec::new();
                for (mut band, part) in target.bands(part, (BAND_PIXELS / part.size().x).max(least_rows)) {
                    draw_band(&mut band, part, &mut memory);
                    finish_row.inspect(|finish_row| each_row(&mut band, part, |_, row| finish_row(row)));
                }
            });
        }
        let [CompositeStep::Group { surface, area, steps: members, group_effect }, after @ ..] = rest else {
            return;
        };
        let picture = group_picture(target, *surface, tiles, members, group_effect, spare);
        (group, steps) = (Some((picture, *area, *group_effect)), after);
    }
}

/// Replaces `area` with steps that have no filters, over the ground or else transparency.
fn replace_plainly(
    target: &mut Target,
    area: DeviceRect,
    ground: Option<&Picture>,
    tiles: &Tiles,
    steps: &[CompositeStep],
) {
    let lowest_seen = steps.iter().rposition(|step| hides(step, area));
    let mut steps = &steps[lowest_seen.unwrap_or(0)..];
    match (lowest_seen, ground) {
        (Some(_), _) => {}
        (None, Some(ground)) => ground.paint(target, area),
        (None, None) => {
            steps = &steps[steps.iter().position(|step| step.area().intersects(area)).unwrap_or(0)..];
            match *steps {
                // Over transparency, blending is copying.
                [
                    CompositeStep::Tile {
                        tile,
                        area: held,
                        sampling: Sampling::Aligned(corner),
                        opacity: 1.0,
                        clips: [],
                    },
                    ref rest @ ..,
                ] if held.contains(area) => {
                    each_row(target, area, |start, row| {
                        row.copy_from_slice(tiles[tile].row(start - corner, row.len()))
                    });
                    steps = rest;
                }
                _ => target.clear(area),
            }
        }
    }
    draw(target, area, tiles, steps);
}

/// A group's surface after its filters. It has read all that it needs of what is behind it.
fn group_picture<'a>(
    behind: &Target,
    surface: DeviceRect,
    tiles: &'a Tiles,
    steps: &'a [CompositeStep],
    group_effect: &'a GroupEffect,
    spare: &SpareGpu,
) -> Picture<'a> {
    let ground = group_effect
        .backdrop
        .as_ref()
        .and_then(|backdrop| backdrop_picture(behind, surface, backdrop, spare));
    let content = if steps.iter().any(has_filters) {
        let mut pixels = Pixmap::new(surface.size());
        replace_over(&mut pixels.at(surface.min), surface, ground.as_ref(), tiles, steps, spare, None);
        Picture::held(pixels, surface.min)
    } else {
        Picture::painted(surface, move |target, area| {
            replace_plainly(target, area, ground.as_ref(), tiles, steps)
        })
    };
    content.filtered(&group_effect.filters, Some(spare))
}

/// Whether nothing that is under a step shows in `area`.
fn hides(step: &CompositeStep, area: DeviceRect) -> bool {
    matches!(*step, CompositeStep::Fill { area: filled, color, opacity, clips: [] }
        if color.a == u8::MAX && opacity == 1.0 && filled.contains(area))
}

/// Whether a pixel of a step depends on others. If none does, the step can be drawn in parts.
fn has_filters(step: &CompositeStep) -> bool {
    let CompositeStep::Group { steps, group_effect, .. } = step else { return false };
    group_effect.backdrop.is_some()
        || group_effect.filters.iter().any(|filter| !matches!(filter, FilterStep::Recolor(..)))
        || steps.iter().any(has_filters)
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

/// Draws a part of steps that have no filters.
fn draw(target: &mut Target, part: DeviceRect, tiles: &Tiles, steps: &[CompositeStep]) {
    for step in steps {
        let area = step.area().intersection(part);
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
                let warp = Warp::tile(&tiles[tile], corner, owned, to_layer);
                target.paint(area, clips, to_factor(opacity), |start, row| warp.shade(start, row));
            }
            CompositeStep::Group { ref steps, group_effect, .. } => {
                let mut pixels = Pixmap::new(area.size());
                draw(&mut pixels.at(area.min), area, tiles, steps);
                filters::apply(&mut pixels, area.min, &group_effect.filters, None);
                blend_group(target, area, &mut pixels, group_effect);
            }
            CompositeStep::Fill { color, opacity, clips, .. } => {
                target.fill(area, clips, to_factor(opacity), pack(color.premultiplied()));
            }
        }
    }
}

fn backdrop_picture<'a>(
    behind: &Target,
    surface: DeviceRect,
    backdrop: &'a Backdrop,
    spare: &SpareGpu,
) -> Option<Picture<'a>> {
    let (area, source) = (surface.intersection(backdrop.clip.rect), backdrop.source);
    if area.is_empty() || source.is_empty() {
        return None;
    }
    let input = backdrop.input_for(area);
    let mirrored = Picture::painted(input, |target, area| {
        each_row(target, area, |start, row| read_mirrored(behind, source, start, row))
    });
    let filtered = match &backdrop.filters[..] {
        [] => Picture::held(mirrored.into_pixels(), input.min),
        [first, rest @ ..] => mirrored.through(first, Some(spare)).filtered(rest, Some(spare)),
    };
    Some(Picture::painted(area, move |target, area| {
        filtered.paint(target, area);
        for clip in &backdrop.clip.shapes {
            each_row(target, area, |start, row| clip_row(row, start.as_vec2() + 0.5, clip));
        }
    }))
}

/// Fills in a row from the pixels in `source`, which are mirrored beyond its edges.
fn read_mirrored(behind: &Target, source: DeviceRect, start: IVec2, mut row: &mut [u32]) {
    let size = source.size();
    let mut at = (start - source.min).rem_euclid(size * 2);
    let y = source.min.y + at.y.min(size.y * 2 - 1 - at.y);
    while !row.is_empty() {
        let (is_reversed, length) = (at.x >= size.x, (size.x - at.x % size.x).min(row.len() as i32));
        let first = IVec2::new(source.min.x + if is_reversed { size.x * 2 - at.x - length } else { at.x }, y);
        let (run, rest) = row.split_at_mut(length as usize);
        let held = DeviceRect::new(first, first + IVec2::new(length, 1)).intersection(behind.rect());
        if held.size().x < length {
            run.fill(0);
        }
        if !held.is_empty() {
            let pixels = behind.row(held.min, held.size().x as usize);
            run[(held.min.x - first.x) as usize..][..pixels.len()].copy_from_slice(pixels);
        }
        if is_reversed {
            run.reverse();
        }
        (at.x, row) = ((at.x + length) % (size.x * 2), rest);
    }
}

/// Blends a group's `pixels`, which are those of `area`.
fn blend_group(target: &mut Target, area: DeviceRect, pixels: &mut Pixmap, group_effect: &GroupEffect) {
    let GroupEffect { mask, clip, opacity, blend, .. } = group_effect;
    each_row(&mut pixels.at(area.min), area, |start, row| {
        if *blend != Blend::Normal {
            mix_row(*blend, row, target.row(start, row.len()));
        }
        mask.iter().for_each(|mask| mask_row(row, start, mask));
        clip.shapes.iter().for_each(|clip| clip_row(row, start.as_vec2() + 0.5, clip));
    });
    target.copy(area, &[], to_factor(*opacity), pixels, area.min);
}
