//! Gives a tile its texture and its pixels, at once or a batch at a time.

use rustc_hash::FxHashMap;
use tilepane_core::FrameStats;
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::IVec2;

use super::flat::{bare_part, solid_content};
use super::{CROP_STEP, ENTRY_BYTES, Grid, LayerTiles, RedrawReason, Tile, TileCache, content};
use crate::backend::{Backend, Brush, Primitive, RasterJob};
use crate::compositor::progress::{Pace, progressive_items};
use crate::{Layer, Scene};

impl Tile {
    fn is_unfinished(&self, clock: u64) -> bool {
        self.last_visible == clock && !self.pending.is_empty()
    }
}

impl LayerTiles {
    /// What a tile is likely to come to hold, if it is to get its first texture and continues a column of full ones.
    /// A virtual list has only its first rows there yet, and each larger texture would be rastered whole.
    fn expected(&self, grid: Grid, index: IVec2) -> LayerRect {
        let continued = |step: IVec2| {
            let (_, rect) = self.tiles.get(&(index - step))?.texture?;
            (rect.size().y >= grid.0.y).then(|| rect.translated(step * grid.0))
        };
        let is_late = self.first_scene != self.last_scene
            && self.tiles.get(&index).is_none_or(|tile| tile.texture.is_none());
        is_late
            .then(|| continued(IVec2::Y).or_else(|| continued(IVec2::NEG_Y)))
            .flatten()
            .unwrap_or(LayerRect::EMPTY)
    }
}

impl TileCache {
    /// Makes one tile up to date, and notes the scene that it is seen in, if any.
    pub(super) fn refresh(
        &mut self,
        layer: &Layer,
        index: IVec2,
        seen_in: u64,
        backend: &mut dyn Backend,
        stats: &mut FrameStats,
    ) {
        let cell = self.grid.cell(index).inflated(1);
        let is_plain = layer.can_go_without_textures();
        let blank = || LayerTiles {
            zoom: layer.view.zoom,
            tiles: FxHashMap::default(),
            first_scene: self.clock,
            last_scene: self.clock,
            is_plain,
        };
        let cached = self.layers.entry(layer.key).or_insert_with(blank);
        let reason =
            if cached.first_scene == self.clock { RedrawReason::NewLayer } else { RedrawReason::Exposed };
        let tile = cached.tiles.entry(index).or_insert_with(|| {
            self.bytes += ENTRY_BYTES;
            self.log.iter_mut().for_each(|log| log.note(layer, index, reason));
            let mut tile = Tile { is_direct: is_plain, ..Tile::default() };
            tile.dirty.add(cell);
            tile
        });
        tile.last_visible = tile.last_visible.max(seen_in);
        if tile.dirty.is_empty() && is_plain {
            return tile.changed_pixels = 0;
        }
        tile.bare = None;
        if !tile.dirty.is_empty() || tile.solid.is_some() {
            if std::mem::replace(&mut tile.solid, solid_content(layer, cell)).is_some() {
                tile.dirty.add(cell);
            }
            if tile.solid.is_some() {
                self.bytes -= tile.texture_bytes();
                tile.texture.take().inspect(|(old, _)| backend.drop_tile(*old));
                (tile.dirty, tile.is_direct) = (Default::default(), is_plain);
                return self.log.iter_mut().for_each(|log| log.settle(layer, index, std::iter::empty()));
            }
        }
        tile.bare = is_plain.then(|| bare_part(layer, self.grid.cell(index))).flatten();
        tile.changed_pixels = tile.dirty.area() as u64;
        if tile.is_direct && (!is_plain || tile.dirty.rects().iter().any(|&area| layer.is_costly_in(area))) {
            tile.is_direct = false;
            tile.dirty.add(cell);
        }
        let has_changed = if tile.is_direct {
            let (dirty, all) = (std::mem::take(&mut tile.dirty), content(layer));
            let areas =
                dirty.rects().iter().map(|area| area.intersection(all)).filter(|area| !area.is_empty());
            self.log.iter_mut().for_each(|log| log.settle(layer, index, areas.clone()));
            areas.count() > 0 && layer.items.touching(layer.view.in_space(cell)).next().is_some()
        } else {
            let has_changed = tile.changed_pixels > 0;
            self.fill(layer, index, backend, stats) && has_changed
        };
        stats.tiles_rastered += usize::from(has_changed);
    }

    /// Rasters what is dirty in a tile that keeps a texture. Says whether there was anything.
    pub(super) fn fill(
        &mut self,
        layer: &Layer,
        index: IVec2,
        backend: &mut dyn Backend,
        stats: &mut FrameStats,
    ) -> bool {
        if layer.can_go_without_textures() {
            self.expect_trim();
        }
        let cell = self.grid.cell(index).inflated(1);
        let Some(cached) = self.layers.get_mut(&layer.key) else { return false };
        let expected = cached.expected(self.grid, index);
        let Some(tile) = cached.tiles.get_mut(&index).filter(|tile| !tile.dirty.is_empty()) else {
            return false;
        };
        let mut dirty = std::mem::take(&mut tile.dirty);
        let content_in = |area: LayerRect| {
            let items = layer.items.touching(layer.view.in_space(area));
            items
                .map(|item| layer.view.in_layer(item.bounds).intersection(area))
                .fold(LayerRect::EMPTY, LayerRect::union)
        };
        let held = tile.texture.map_or(LayerRect::EMPTY, |(_, rect)| rect);
        if dirty.rects().iter().any(|&area| !held.contains(area) && !held.contains(content_in(area))) {
            let mut needed = content_in(cell).union(expected).intersection(cell);
            // Content that has outgrown one texture is likely to go on, and each new one is rastered whole.
            if !held.is_empty() {
                needed = LayerRect::new(needed.min - needed.size() / 2, needed.max + needed.size() / 2)
                    .intersection(cell);
            }
            let size = (needed.size() + CROP_STEP - 1) / CROP_STEP * CROP_STEP;
            let rect = LayerRect::new(needed.min, needed.min + size).intersection(cell);
            self.bytes -= tile.texture_bytes();
            if let Some((old, _)) = tile.texture.replace((backend.create_tile(rect.size()), rect)) {
                backend.drop_tile(old);
            }
            self.bytes += tile.texture_bytes();
            dirty.add(cell);
            if let Some(log) = self.log.as_mut().filter(|_| tile.changed_pixels < cell.area()) {
                log.note(layer, index, RedrawReason::Outgrown);
            }
        }

        let Some((id, tile_rect)) = tile.texture else {
            self.log.iter_mut().for_each(|log| log.settle(layer, index, std::iter::empty()));
            return false;
        };
        // A progressive tile is only cleared here, and always as a whole.
        let progressive = progressive_items(layer);
        if progressive.is_some() || !tile.pending.is_empty() {
            tile.pending = 0..progressive.unwrap_or(0);
            dirty.add(cell);
        }
        let pixels_before = stats.pixels_rastered;
        let areas =
            dirty.rects().iter().map(|area| area.intersection(tile_rect)).filter(|area| !area.is_empty());
        self.log.iter_mut().for_each(|log| log.settle(layer, index, areas.clone()));
        for area in areas {
            let primitives = if progressive.is_some() {
                &[]
            } else {
                self.resolver.get_mut().resolve(layer, area, 0..usize::MAX)
            };
            stats.bulk_items_drawn += bulk_items(primitives);
            backend.raster(&RasterJob { tile: id, tile_rect, area, adds: false, primitives });
            stats.pixels_rastered += area.area() as usize;
        }
        stats.pixels_rastered > pixels_before
    }

    /// Whether a visible tile has progressive items yet to be drawn.
    pub(in crate::compositor) fn is_unfinished(&self) -> bool {
        let bulks = self.layers.iter().filter(|(key, _)| key.is_bulk());
        bulks.flat_map(|(_, cached)| cached.tiles.values()).any(|tile| tile.is_unfinished(self.clock))
    }

    /// Draws batches of progressive items while the budget lasts, and adds their tiles to the scene's damage.
    pub(in crate::compositor) fn progress(
        &mut self,
        scene: &mut Scene,
        mut pace: Pace,
        backend: &mut dyn Backend,
        stats: &mut FrameStats,
    ) {
        let mut touched = FxHashMap::default();
        while self.is_unfinished()
            && let Some(batch) = pace.next_batch(backend)
        {
            // A reflection shows the same tiles, which must not get a second batch.
            for layer in scene.layers.iter().filter(|layer| layer.key.is_bulk() && !layer.is_reflection()) {
                let tiles = self.layers.get_mut(&layer.key).into_iter().flat_map(|cached| &mut cached.tiles);
                for (&index, tile) in tiles.filter(|(_, tile)| tile.is_unfinished(self.clock)) {
                    let end = tile.pending.start.saturating_add(batch).min(tile.pending.end);
                    let items = std::mem::replace(&mut tile.pending.start, end)..end;
                    let Some((tile, area)) = tile.texture else { continue };
                    let primitives = self.resolver.get_mut().resolve(layer, area, items);
                    stats.bulk_items_drawn += bulk_items(primitives);
                    backend.raster(&RasterJob { tile, tile_rect: area, area, adds: true, primitives });
                    if let Some(log) = &mut self.log {
                        log.note(layer, index, RedrawReason::Progressed);
                        log.settle(layer, index, std::iter::once(area));
                    }
                    touched.insert((layer.key, index), layer.view.in_space(area));
                }
            }
        }
        for layer in &mut scene.layers {
            layer
                .damage
                .extend(touched.iter().filter(|((key, _), _)| *key == layer.key).map(|(_, area)| *area));
        }
    }
}

fn bulk_items(primitives: &[Primitive]) -> usize {
    let count = |primitive: &Primitive| match &primitive.brush {
        Brush::InstanceBatch(instances) => instances.items().len(),
        Brush::Surface(surface) => bulk_items(&surface.members),
        _ => 0,
    };
    primitives.iter().map(count).sum()
}
