//! Brings an image of the window up to date.

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;

use super::composite;
use super::effect::SpareGpu;
use super::pixmap::Target;
use super::raster::Rasterizer;
use super::store::TileStore;
use crate::backend::{Plan, RasterJob, Shift};

/// What is rastered for a strip of this many pixels is still in the processor's cache when it is composited.
const STRIP_PIXELS: i32 = 100 << 10;

pub(super) struct Painter {
    pub(super) rasterizer: Rasterizer,
    pub(super) store: TileStore,
    pub(super) spare: SpareGpu,
}

impl Painter {
    /// Replaces `area` with the frame's pixels, and hands each finished row to `finish_row`.
    pub(super) fn draw(
        &mut self,
        target: &mut Target,
        area: DeviceRect,
        plan: &dyn Plan,
        finish_row: fn(&mut [u32]),
    ) {
        let window: DeviceRect = target.rect();
        let (mut scratch, room) = (Vec::new(), window.area().min(STRIP_PIXELS as u64) as usize);
        for strip in plan.strips(area, STRIP_PIXELS) {
            let steps = plan.steps(strip, &mut |area, primitives| {
                let tile = self.store.create_scratch(area.size(), room);
                let job = RasterJob { tile, tile_rect: area, area, adds: false, primitives };
                self.rasterizer.raster(&mut self.store.tiles[tile], &job);
                scratch.push(tile);
                tile
            });
            composite::replace(target, strip, &self.store.tiles, &steps, &self.spare, finish_row);
            scratch.drain(..).for_each(|tile| self.store.remove(tile));
        }
    }
}

/// Moves pixels within an image that is `width` wide.
pub(super) fn shift(pixels: &mut [u32], width: i32, shift: Shift) {
    let index = |at: IVec2| at.y as usize * width as usize + at.x as usize;
    let rows = if shift.area.size().x == width { shift.area.size().y.max(1) } else { 1 };
    for strip in shift.strips(rows) {
        let from = index(strip.min - shift.by);
        pixels.copy_within(from..from + strip.area() as usize, index(strip.min));
    }
}
