//! Tiles and groups into the window image.

use slotmap::SlotMap;
use tilepane_core::geometry::{DeviceRect, Rect};
use tilepane_core::glam::{IVec2, Mat3, Vec2};
use tilepane_core::style::Blend;

use super::blend::{pack, scale, to_factor, unpack};
use super::coverage::{projected, ramp_color, rounded_rect};
use super::pixmap::{Pixmap, Target, bilinear, positioned};
use super::{filters, mix};
use crate::backend::{Backdrop, CompositeStep, Finish, Mask, Sampling, TileId};
use crate::gpu::SpareGpu;

pub(super) fn draw(
    target: &mut Target,
    tiles: &SlotMap<TileId, Pixmap>,
    steps: &[CompositeStep],
    spare: &SpareGpu,
) {
    for step in steps {
        match *step {
            CompositeStep::Tile { tile, area, sampling: Sampling::Aligned(corner), opacity, clips } => {
                target.copy(area, clips, to_factor(opacity), &tiles[tile], corner);
            }
            CompositeStep::Tile {
                tile,
                area,
                sampling: Sampling::Filtered { to_layer, owned, corner },
                opacity,
                clips,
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
            CompositeStep::Group { surface, area, ref steps, finish } => {
                let mut pixels = Pixmap::new(surface.size());
                if let Some(backdrop) = &finish.backdrop {
                    draw_backdrop(&mut pixels.at(surface.min), surface, target, backdrop, spare);
                }
                draw(&mut pixels.at(surface.min), tiles, steps, spare);
                filters::apply(&mut pixels, surface.min, &finish.filters, Some(spare));
                blend_group(target, area, &mut pixels, surface.min, finish);
            }
            CompositeStep::Fill { area, color, opacity, clips } => {
                target.paint(area, clips, to_factor(opacity), |_, row| row.fill(pack(color.premultiplied())));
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
    spare: &SpareGpu,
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
    filters::apply(&mut pixels, input.min, &backdrop.filters, Some(spare));
    target.copy(area, &backdrop.clip.shapes, u8::MAX, &pixels, input.min);
}

fn mask_share(Mask { to_local, ramp }: &Mask, point: Vec2) -> f32 {
    let share =
        |at| ramp_color(ramp, at).w * rounded_rect(at, Rect::new(Vec2::ZERO, ramp.size), [Vec2::ZERO; 4]);
    projected(to_local, point).map_or(0.0, share)
}

fn blend_group(target: &mut Target, area: DeviceRect, pixels: &mut Pixmap, corner: IVec2, finish: &Finish) {
    if finish.mask.is_some() || finish.blend != Blend::Normal {
        let width = pixels.size().x as usize;
        for position in area.cells(IVec2::ONE) {
            let pixel = &mut pixels.pixels_mut()
                [(position.y - corner.y) as usize * width + (position.x - corner.x) as usize];
            if *pixel != 0 && finish.blend != Blend::Normal {
                *pixel = pack(mix::mixed(finish.blend, unpack(*pixel), unpack(target.get(position))));
            }
            if let Some(mask) = finish.mask.as_ref().filter(|_| *pixel != 0) {
                *pixel = scale(*pixel, to_factor(mask_share(mask, position.as_vec2() + 0.5)));
            }
        }
    }
    target.copy(area, &finish.clip.shapes, to_factor(finish.opacity), pixels, corner);
}
