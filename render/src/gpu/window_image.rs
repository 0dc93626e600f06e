//! Brings the window image up to date.

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;

use super::GpuBackend;
use super::tile::Tile;
use crate::backend::{Backend, Plan, RasterJob, Shift};

/// Bounds the textures that a frame borrows.
const STRIP_PIXELS: i32 = 512 << 10;

impl GpuBackend {
    /// A texture cannot be copied to itself, so the pixels go through another.
    pub(super) fn shift(&mut self, shift: Shift) {
        let size = shift.area.size();
        let rows = (STRIP_PIXELS / size.x).clamp(1, size.y);
        let (between, image) = (self.surfaces.take(&self.gpu, size.with_y(rows)), &self.window_image);
        for strip in shift.strips(rows) {
            self.recorder.set_target(&between, strip.min);
            self.recorder.copy(strip, image, shift.by);
            self.recorder.set_target(image, IVec2::ZERO);
            self.recorder.copy(strip, &between, strip.min);
        }
        self.surfaces.give_back(between);
    }

    /// Rasters for a strip's worth of pieces before it composites them, so that small ones share a pass over the window.
    pub(super) fn redraw(&mut self, damage: &[DeviceRect], plan: &dyn Plan) {
        let strips = damage.iter().flat_map(|&area| plan.strips(area, STRIP_PIXELS));
        let mut pieces = strips.flat_map(self.pieces()).peekable();
        let (mut scratch, mut ready, mut pixels) = (Vec::new(), Vec::new(), 0);
        while let Some(piece) = pieces.next() {
            let steps = plan.steps(piece, &mut |area, primitives| {
                let tile = self.tiles.insert(Tile::new(self.surfaces.take(&self.gpu, area.size())));
                self.raster(&RasterJob { tile, tile_rect: area, area, adds: false, primitives });
                scratch.push(tile);
                pixels += area.area();
                tile
            });
            ready.push((piece, steps));
            if pieces.peek().is_none_or(|next| pixels + next.area() > STRIP_PIXELS as u64) {
                ready.drain(..).for_each(|(piece, steps)| self.composite(piece, &steps));
                let used = scratch.drain(..).filter_map(|tile| self.tiles.remove(tile));
                used.for_each(|tile| self.surfaces.give_back(tile.texture));
                pixels = 0;
            }
        }
    }
}
