//! Sparse tiles under one memory budget.
//!
//! A layer is cut into cells. A cell has a tile only once it has been near the screen, and a texture
//! only as large as its content. Each tile also holds a one-pixel border of its neighbours' content,
//! so that filtering leaves no seam.

mod composite;
mod flat;
mod keeping;
mod log;
mod raster;

use std::cell::RefCell;
use std::ops::Range;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tilepane_core::geometry::{DeviceRect, LayerPixels, LayerRect};
use tilepane_core::glam::IVec2;
use tilepane_core::text::Fonts;
use tilepane_core::{Color, FrameStats};

use super::primitives::Resolver;
use crate::backend::{Backend, TileId};
use crate::commit::LayerKey;
use crate::{Layer, Region, Scene};
use log::RedrawLog;
pub use log::{Redraw, RedrawReason};

/// The grid starts this far before a layer's origin, so that a shadow there needs no tiles of its own.
const GRID_MARGIN: i32 = 64;
/// Textures are rounded up to this, so that content can grow a little without a new one.
const CROP_STEP: i32 = 16;
/// What an entry costs beside its pixels, so that empty tiles cannot pile up.
const ENTRY_BYTES: usize = 256;

/// Only this many of the topmost opaque layers are checked for hiding a tile.
const MOST_COVERS: usize = 16;

/// How layers are cut up, and how much of them is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileSettings {
    /// A tile's width in pixels. Wide tiles mean that one line of text seldom touches more than two.
    pub width: u32,
    /// A tile's height in pixels, which is the step in which scrolling rasters.
    pub height: u32,
    /// The bytes that all tiles may take together. Only the visible ones may exceed it.
    pub memory_budget: usize,
}

impl Default for TileSettings {
    fn default() -> Self {
        Self { width: 2040, height: 256, memory_budget: 64 << 20 }
    }
}

/// The tiles with pixels that a layer holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TileUsage {
    /// How many.
    pub tiles: usize,
    /// Their memory.
    pub bytes: usize,
}

#[derive(Default)]
struct Tile {
    /// `None` while the cell has had no content.
    texture: Option<(TileId, LayerRect)>,
    /// In place of a texture, for content that is one rectangle of one colour.
    solid: Option<(Color, LayerRect)>,
    /// A part that is one colour, which needs no pixels whether or not it has them.
    bare: Option<(Color, LayerRect)>,
    dirty: Region<LayerPixels>,
    last_visible: u64,
    /// The items of a progressive layer that it has yet to be given.
    pending: Range<usize>,
    /// Whether it keeps no texture, and is rastered as it is composited.
    is_direct: bool,
    /// How much of it this frame changed, and has not been heard to use yet.
    changed_pixels: u64,
    /// How much of it was rastered again unchanged, for want of a texture.
    redrawn_pixels: u64,
    /// When a frame last composited pixels of it that had not changed.
    last_reused: Duration,
}

impl Tile {
    fn texture_bytes(&self) -> usize {
        self.texture.map_or(0, |(_, rect)| rect.area() as usize * 4)
    }
}

struct LayerTiles {
    zoom: f64,
    tiles: FxHashMap<IVec2, Tile>,
    first_scene: u64,
    last_scene: u64,
    /// Whether it could go without textures in that scene.
    is_plain: bool,
}

#[derive(Clone, Copy)]
struct Grid(IVec2);

impl Grid {
    fn cell(self, index: IVec2) -> LayerRect {
        LayerRect::from_size(self.0).translated(index * self.0 - GRID_MARGIN)
    }

    fn touching(self, area: LayerRect) -> impl Iterator<Item = IVec2> {
        area.translated(IVec2::splat(GRID_MARGIN)).cells(self.0)
    }
}

pub(super) struct TileCache {
    grid: Grid,
    settings: TileSettings,
    bytes: usize,
    /// Counts scenes.
    clock: u64,
    layers: FxHashMap<LayerKey, LayerTiles>,
    /// Shared with plans, which raster the cells that have no texture.
    resolver: RefCell<Resolver>,
    /// The time of the frame that is being drawn.
    pub(super) now: Duration,
    next_trim: Option<Duration>,
    /// Present while someone asks why tiles are rastered.
    log: Option<RedrawLog>,
}

/// The layer pixels that have content or that filtering spreads it to.
fn content(layer: &Layer) -> LayerRect {
    layer.view.in_layer(layer.items.bounds()).inflated(layer.view.bleed())
}

fn visible(layer: &Layer) -> LayerRect {
    let part = if layer.view.is_invisible() { LayerRect::EMPTY } else { layer.view.visible_part() };
    part.inflated(layer.view.bleed()).intersection(content(layer))
}

impl TileCache {
    pub(super) fn new(settings: TileSettings, max_size: i32, fonts: Fonts) -> Self {
        let side = |pixels: u32| i32::try_from(pixels).unwrap_or(i32::MAX).clamp(CROP_STEP, max_size - 2);
        Self {
            grid: Grid(IVec2::new(side(settings.width), side(settings.height))),
            settings,
            bytes: 0,
            clock: 0,
            layers: FxHashMap::default(),
            resolver: Resolver::new(fonts, max_size).into(),
            now: Duration::ZERO,
            next_trim: None,
            log: None,
        }
    }

    /// Forgets every tile, for a new back end.
    pub(super) fn reset(&mut self, max_size: i32) {
        *self = Self::new(self.settings, max_size, self.resolver.get_mut().brushes.fonts.clone());
    }

    pub(super) fn keep_log(&mut self, keeps: bool) {
        self.log = keeps.then(|| self.log.take().unwrap_or_default());
    }

    pub(super) fn keeps_log(&self) -> bool {
        self.log.is_some()
    }

    pub(super) fn take_redraws(&mut self) -> Vec<Redraw> {
        let exists = |key, cell| self.layers.get(&key).is_some_and(|cached| cached.tiles.contains_key(&cell));
        self.log.as_mut().map(|log| log.take(exists)).unwrap_or_default()
    }

    pub(super) fn usage(&self, layer: &Layer) -> TileUsage {
        let tiles = self.layers.get(&layer.key).into_iter().flat_map(|cached| cached.tiles.values());
        tiles.filter(|tile| tile.texture.is_some()).fold(TileUsage::default(), |sum, tile| TileUsage {
            tiles: sum.tiles + 1,
            bytes: sum.bytes + tile.texture_bytes(),
        })
    }

    /// Takes in a scene's damage, and rasters what is dirty in the tiles that it shows.
    pub(super) fn update(&mut self, scene: &Scene, backend: &mut dyn Backend, stats: &mut FrameStats) {
        self.clock += 1;
        let mut has_settled = false;
        for layer in &scene.layers {
            let Some(cached) = self.layers.get_mut(&layer.key) else { continue };
            if cached.zoom != layer.view.zoom {
                self.log.iter_mut().for_each(|log| log.rescaled.push(layer.key));
                continue;
            }
            if let Some(log) = &mut self.log {
                for &(node, change, rect) in &layer.causes {
                    let rect = layer.view.in_layer(rect);
                    let touched = cached
                        .tiles
                        .keys()
                        .filter(|&&index| rect.intersects(self.grid.cell(index).inflated(1)));
                    touched.for_each(|&index| log.note(layer, index, RedrawReason::Changed(node, change)));
                }
            }
            cached.last_scene = self.clock;
            let was_plain = std::mem::replace(&mut cached.is_plain, layer.can_go_without_textures());
            has_settled |= cached.is_plain && !was_plain;
            // A border is a whole pixel thick however far its layer is shrunk, which damage does not allow for.
            let margin = i32::from(layer.view.zoom < 1.0);
            for rect in layer.damage.iter().map(|rect| layer.view.in_layer(*rect).inflated(margin)) {
                for (&index, tile) in &mut cached.tiles {
                    tile.dirty.add(rect.intersection(self.grid.cell(index).inflated(1)));
                }
            }
            if !layer.damage.is_empty() {
                // The rows that a virtual list has let go leave such tiles behind.
                let in_view = layer.view.visible_part();
                let emptied = cached.tiles.extract_if(|&index, tile| {
                    let cell = self.grid.cell(index).inflated(1);
                    !tile.dirty.is_empty()
                        && !cell.intersects(in_view)
                        && layer.items.touching(layer.view.in_space(cell)).next().is_none()
                });
                emptied.for_each(|(_, tile)| self.bytes -= release(tile, backend));
            }
        }
        if has_settled {
            self.expect_trim();
        }
        let stale = self.layers.extract_if(|_, cached| cached.last_scene != self.clock);
        for tile in stale.flat_map(|(_, cached)| cached.tiles.into_values()) {
            self.bytes -= release(tile, backend);
        }

        // A tile behind something opaque keeps its damage until it is next seen.
        let mut covers: Vec<DeviceRect> = Vec::new();
        for layer in scene.layers.iter().rev() {
            let shown = visible(layer);
            for index in self.grid.touching(shown) {
                let on_screen =
                    layer.view.on_screen(layer.view.in_space(self.grid.cell(index).intersection(shown)));
                if !covers.iter().any(|cover| cover.contains(on_screen)) {
                    self.refresh(layer, index, self.clock, backend, stats);
                }
            }
            // A backdrop filter spreads what is under it beyond whatever covers that.
            if layer.view.groups.iter().any(|group| group.group_effect.backdrop.is_some()) {
                covers.clear();
            } else if covers.len() < MOST_COVERS && !layer.opaque.is_empty() {
                covers.push(layer.opaque);
            }
        }
        self.evict(backend, stats);

        // A panel that fades or slides in is rastered before it shows, so that no later frame has to.
        let window = DeviceRect::from_size(scene.size);
        let surroundings = window.inflated(scene.size.max_element());
        for layer in scene.layers.iter().filter(|layer| layer.animating && !layer.view.clip.rect.is_empty()) {
            let all = content(layer);
            let near = surroundings.intersects(all.transformed(&layer.view.to_window))
                || layer.view.visible_part().is_empty();
            let worst_case = all.inflated(CROP_STEP).area() as usize * 8;
            if near
                && all.area() <= 2 * window.area()
                && self.bytes + worst_case <= self.settings.memory_budget
            {
                self.grid.touching(all).for_each(|index| self.refresh(layer, index, 0, backend, stats));
            }
        }
    }

    /// Drops the tiles that have been out of sight longest, until the rest fit the budget.
    pub(super) fn evict(&mut self, backend: &mut dyn Backend, stats: &mut FrameStats) {
        if self.bytes <= self.settings.memory_budget {
            return;
        }
        let all = self.layers.iter().flat_map(|(key, cached)| {
            cached.tiles.iter().map(|(index, tile)| (tile.last_visible, *key, *index))
        });
        let mut hidden: Vec<_> = all.filter(|(last_visible, ..)| *last_visible != self.clock).collect();
        hidden.sort_unstable_by_key(|(last_visible, ..)| *last_visible);
        for (_, key, index) in hidden {
            if self.bytes <= self.settings.memory_budget {
                break;
            }
            if let Some(tile) = self.layers.get_mut(&key).and_then(|cached| cached.tiles.remove(&index)) {
                stats.tiles_evicted += usize::from(tile.texture.is_some());
                self.bytes -= release(tile, backend);
            }
        }
    }
}

/// Frees a tile, and returns the bytes that it counted for.
fn release(tile: Tile, backend: &mut dyn Backend) -> usize {
    if let Some((id, _)) = tile.texture {
        backend.drop_tile(id);
    }
    tile.texture_bytes() + ENTRY_BYTES
}
