//! Which cells are worth a texture.
//!
//! The window already holds the pixels of a plain layer, so its cells start with none, and what a frame needs of them
//! is rastered as it is composited. The bytes are the same either way. A cell gets a texture once drawing it again has
//! cost about half as much as that would, and loses it when no frame has used it for a while.

use std::time::Duration;

use tilepane_core::FrameStats;
use tilepane_core::geometry::{DeviceRect, LayerRect};
use tilepane_core::glam::IVec2;

use super::{TileCache, visible};
use crate::backend::Backend;
use crate::commit::Item;
use crate::commit::display::Paint;
use crate::{Layer, Scene};

/// How long a texture outlasts its last use.
const PATIENCE: Duration = Duration::from_secs(2);
/// The shapes of a larger canvas can cost far more than their pixels.
const LARGEST_ICON: u64 = 128 * 128;

impl Layer {
    /// Whether its pixels go to the window one for one, and it is not about to need them elsewhere.
    pub(super) fn can_go_without_textures(&self) -> bool {
        let (view, properties) = (&self.view, &self.key.properties);
        !(self.animating
            || self.key.is_hover_copy
            || self.key.is_viewport()
            || properties.canvas_layer.is_some())
            && view.groups.is_empty()
            && view.zoom == 1.0
            && view.pixel_offset().is_some()
    }

    /// Whether something in `area` is too slow to raster again for each frame that needs it.
    pub(super) fn is_costly_in(&self, area: LayerRect) -> bool {
        let is_costly = |item: &Item| {
            item.bounds.area() > LARGEST_ICON
                && item.drawing.iter().any(|part| matches!(part.paint, Paint::Marks { .. }))
        };
        self.items.touching(self.view.in_space(area)).any(is_costly)
    }
}

impl TileCache {
    /// Hears that this frame composites `area` of a layer. One that `has_shifted` pixels draws what is new to the
    /// window, which a texture would not have saved.
    pub(in crate::compositor) fn note_use(
        &mut self,
        (layer, area): (&Layer, DeviceRect),
        has_shifted: bool,
        backend: &mut dyn Backend,
        stats: &mut FrameStats,
    ) {
        if !layer.can_go_without_textures() {
            return;
        }
        let shown = visible(layer);
        let used = shown.intersection(area.transformed(&layer.view.to_window.inverse()));
        for index in self.grid.touching(used) {
            let cell = self.grid.cell(index);
            let Some(tile) = self.layers.get_mut(&layer.key).and_then(|cached| cached.tiles.get_mut(&index))
            else {
                continue;
            };
            let bare = tile.bare.map_or(LayerRect::EMPTY, |(_, bare)| bare);
            let pixels = used.intersection(cell).area() - used.intersection(bare).area();
            let again = if has_shifted { 0 } else { pixels.saturating_sub(tile.changed_pixels) };
            tile.changed_pixels = tile.changed_pixels.saturating_sub(pixels);
            if again > 0 {
                tile.last_reused = self.now;
            }
            if !tile.is_direct {
                continue;
            }
            tile.redrawn_pixels += again;
            if tile.redrawn_pixels <= shown.intersection(cell).area() / 2 || tile.solid.is_some() {
                stats.pixels_rastered += if tile.solid.is_some() { 0 } else { pixels as usize };
                continue;
            }
            tile.is_direct = false;
            tile.dirty.add(cell.inflated(1));
            self.fill(layer, index, backend, stats);
        }
    }

    /// Whether compositing `area` of a layer rasters anything.
    pub(in crate::compositor) fn rasters_in(&self, layer: &Layer, area: DeviceRect) -> bool {
        layer.window_bounds().intersects(area) && self.filled(layer).any(|(tile, ..)| tile.is_direct)
    }

    /// Notes that a cell which could go without a texture may have one.
    pub(super) fn expect_trim(&mut self) {
        self.next_trim.get_or_insert(self.now.saturating_add(PATIENCE));
    }

    pub(in crate::compositor) fn next_trim(&self) -> Option<Duration> {
        self.next_trim
    }

    /// Frees the textures that are only a second copy of the window, if it is time to.
    pub(in crate::compositor) fn trim(&mut self, scene: &Scene, backend: &mut dyn Backend) {
        if self.next_trim.take_if(|due| *due <= self.now).is_none() {
            return;
        }
        for layer in scene.layers.iter().filter(|layer| layer.can_go_without_textures()) {
            let tiles = self.layers.get_mut(&layer.key).into_iter().flat_map(|cached| &mut cached.tiles);
            let is_cheap = |index: IVec2| !layer.is_costly_in(self.grid.cell(index).inflated(1));
            for (_, tile) in tiles.filter(|(index, tile)| tile.texture.is_some() && is_cheap(**index)) {
                if tile.last_reused.saturating_add(PATIENCE) > self.now {
                    self.next_trim = Some(self.now.saturating_add(PATIENCE));
                    continue;
                }
                self.bytes -= tile.texture_bytes();
                tile.texture.take().inspect(|(id, _)| backend.drop_tile(*id));
                (tile.is_direct, tile.redrawn_pixels) = (true, 0);
            }
        }
        backend.trim();
    }
}
