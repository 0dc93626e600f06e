//! Sparse tiles under one memory budget.
//!
//! A layer is cut into cells. A cell has a tile only once it has been near the screen, and a texture
//! only as large as its content. Each tile also holds a one-pixel border of its neighbours' content,
//! so that filtering leaves no seam.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tilepane_core::geometry::{DeviceRect, LayerPixels, LayerRect, invert, project};
use tilepane_core::glam::{DMat3, DVec2, IVec2};
use tilepane_core::text::Fonts;
use tilepane_core::{Color, FrameStats};

use super::primitives::Resolver;
use super::progress::{Pace, progressive_items};
use crate::backend::{Backend, Brush, CompositeStep, Primitive, RasterJob, Sampling, TileId};
use crate::scene::LayerKey;
use crate::scene::display::{DisplayItem, Paint};
use crate::{Layer, Region, Scene};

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

struct Tile {
    /// `None` while the cell has had no content.
    texture: Option<(TileId, LayerRect)>,
    /// In place of a texture, for content that is one rectangle of one colour.
    solid: Option<(Color, LayerRect)>,
    dirty: Region<LayerPixels>,
    last_visible: u64,
    /// The items of a progressive layer that it has yet to be given.
    pending: Range<usize>,
}

impl Tile {
    fn is_unfinished(&self, clock: u64) -> bool {
        self.last_visible == clock && !self.pending.is_empty()
    }

    fn texture_bytes(&self) -> usize {
        self.texture.map_or(0, |(_, rect)| rect.area() as usize * 4)
    }
}

struct LayerTiles {
    zoom: f64,
    tiles: FxHashMap<IVec2, Tile>,
    first_scene: u64,
    last_scene: u64,
}

impl LayerTiles {
    /// What a tile is likely to come to hold, if it is new and continues a column of full ones. A virtual list has
    /// only its first rows there yet, and each larger texture would be rastered whole.
    fn expected(&self, grid: Grid, index: IVec2) -> LayerRect {
        let continued = |step: IVec2| {
            let (_, rect) = self.tiles.get(&(index - step))?.texture?;
            (rect.size().y >= grid.0.y).then(|| rect.translated(step * grid.0))
        };
        let is_late = self.first_scene != self.last_scene && !self.tiles.contains_key(&index);
        is_late
            .then(|| continued(IVec2::Y).or_else(|| continued(IVec2::NEG_Y)))
            .flatten()
            .unwrap_or(LayerRect::EMPTY)
    }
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
    resolver: Resolver,
}

/// The layer pixels that have content or that filtering spreads it to.
fn content(layer: &Layer) -> LayerRect {
    layer.view.in_layer(layer.items.bounds()).inflated(layer.view.bleed())
}

fn visible(layer: &Layer) -> LayerRect {
    let part = if layer.view.is_invisible() { LayerRect::EMPTY } else { layer.view.visible_part() };
    part.inflated(layer.view.bleed()).intersection(content(layer))
}

/// The colour and the rectangle, if all that a cell holds is one plain opaque box on whole device pixels.
fn solid_content(layer: &Layer, cell: LayerRect) -> Option<(Color, LayerRect)> {
    let mut items = layer.items.touching(layer.view.in_space(cell));
    let item = items.next().filter(|item| items.next().is_none() && item.opaque == item.bounds)?;
    let on_pixels = layer.view.zoom == 1.0 && layer.view.pixel_offset().is_some();
    match &*item.drawing {
        [DisplayItem { paint: Paint::Box { fill, border, .. }, .. }]
            if on_pixels && *border == Default::default() =>
        {
            Some((*fill, layer.view.in_layer(item.bounds).intersection(cell)))
        }
        _ => None,
    }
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
            resolver: Resolver::new(fonts, max_size),
        }
    }

    /// Forgets every tile, for a new back end.
    pub(super) fn reset(&mut self, max_size: i32) {
        *self = Self::new(self.settings, max_size, self.resolver.brushes.fonts.clone());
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
        for layer in &scene.layers {
            let Some(cached) =
                self.layers.get_mut(&layer.key).filter(|cached| cached.zoom == layer.view.zoom)
            else {
                continue;
            };
            cached.last_scene = self.clock;
            for rect in layer.damage.iter().map(|rect| layer.view.in_layer(*rect)) {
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
                    self.refresh(layer, index, backend, stats).last_visible = self.clock;
                }
            }
            // A backdrop filter spreads what is under it beyond whatever covers that.
            if layer.view.groups.iter().any(|group| group.finish.backdrop.is_some()) {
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
                self.grid.touching(all).for_each(|index| _ = self.refresh(layer, index, backend, stats));
            }
        }
    }

    /// Makes one tile up to date.
    fn refresh(
        &mut self,
        layer: &Layer,
        index: IVec2,
        backend: &mut dyn Backend,
        stats: &mut FrameStats,
    ) -> &mut Tile {
        let cell = self.grid.cell(index).inflated(1);
        let blank = || LayerTiles {
            zoom: layer.view.zoom,
            tiles: FxHashMap::default(),
            first_scene: self.clock,
            last_scene: self.clock,
        };
        let cached = self.layers.entry(layer.key).or_insert_with(blank);
        let expected = cached.expected(self.grid, index);
        let tile = cached.tiles.entry(index).or_insert_with(|| {
            self.bytes += ENTRY_BYTES;
            let mut dirty = Region::default();
            dirty.add(cell);
            Tile { texture: None, solid: None, dirty, last_visible: 0, pending: 0..0 }
        });
        let mut dirty = std::mem::take(&mut tile.dirty);
        if !dirty.is_empty() || tile.solid.is_some() {
            if std::mem::replace(&mut tile.solid, solid_content(layer, cell)).is_some() {
                dirty.add(cell);
            }
            if tile.solid.is_some() {
                self.bytes -= tile.texture_bytes();
                tile.texture.take().inspect(|(old, _)| backend.drop_tile(*old));
                return tile;
            }
        }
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
        }

        let Some((id, tile_rect)) = tile.texture else { return tile };
        // A progressive tile is only cleared here, and always as a whole.
        let progressive = progressive_items(layer).filter(|_| !dirty.is_empty());
        if progressive.is_some() || !(dirty.is_empty() || tile.pending.is_empty()) {
            tile.pending = 0..progressive.unwrap_or(0);
            dirty.add(cell);
        }
        let pixels_before = stats.pixels_rastered;
        for area in
            dirty.rects().iter().map(|area| area.intersection(tile_rect)).filter(|area| !area.is_empty())
        {
            let primitives =
                if progressive.is_some() { &[] } else { self.resolver.resolve(layer, area, 0..usize::MAX) };
            stats.bulk_items_drawn += bulk_items(primitives);
            backend.raster(&RasterJob { tile: id, tile_rect, area, adds: false, primitives });
            stats.pixels_rastered += area.area() as usize;
        }
        stats.tiles_rastered += usize::from(stats.pixels_rastered > pixels_before);
        tile
    }

    /// Whether a visible tile has progressive items yet to be drawn.
    pub(super) fn is_unfinished(&self) -> bool {
        let bulks = self.layers.iter().filter(|(key, _)| key.is_bulk());
        bulks.flat_map(|(_, cached)| cached.tiles.values()).any(|tile| tile.is_unfinished(self.clock))
    }

    /// Draws batches of progressive items while the budget lasts, and adds their tiles to the scene's damage.
    pub(super) fn progress(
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
                    let primitives = self.resolver.resolve(layer, area, items);
                    stats.bulk_items_drawn += bulk_items(primitives);
                    backend.raster(&RasterJob { tile, tile_rect: area, area, adds: true, primitives });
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

    /// Drops the tiles that have been out of sight longest, until the rest fit the budget.
    fn evict(&mut self, backend: &mut dyn Backend, stats: &mut FrameStats) {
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

    /// Each visible tile of a layer that has content, with the pixels that it holds and its cell.
    fn filled<'a>(
        &'a self,
        layer: &Layer,
    ) -> impl Iterator<Item = (&'a Tile, LayerRect, LayerRect)> + use<'a> {
        let cached = self.layers.get(&layer.key);
        self.grid.touching(if cached.is_some() { visible(layer) } else { LayerRect::EMPTY }).filter_map(
            move |index| {
                let tile = cached?.tiles.get(&index)?;
                Some((
                    tile,
                    tile.texture.map(|(_, rect)| rect).or(tile.solid.map(|(_, rect)| rect))?,
                    self.grid.cell(index),
                ))
            },
        )
    }

    /// The bounds in the window of each visible tile of a layer.
    pub(super) fn on_screen(&self, layer: &Layer) -> impl Iterator<Item = DeviceRect> {
        let view = &layer.view;
        self.filled(layer).map(|(_, rect, cell)| {
            rect.intersection(cell).transformed(&view.to_window).intersection(view.clip.rect)
        })
    }

    /// Adds the steps that draw a layer in `area` of its innermost group.
    pub(super) fn composite<'a>(
        &self,
        layer: &'a Layer,
        area: DeviceRect,
        steps: &mut Vec<CompositeStep<'a>>,
    ) {
        let view = &layer.view;
        let (area, opacity, clips) =
            (area.intersection(view.in_group(layer.items.bounds())), view.opacity, &*view.clip.shapes);
        if area.is_empty() {
            return;
        }
        for (tile, rect, cell) in self.filled(layer) {
            let drawn: DeviceRect =
                rect.inflated(view.bleed()).intersection(cell).transformed(&view.to_window);
            let area = drawn.inflated(view.bleed()).intersection(area);
            let filtered = || {
                // Measured from a point on the screen, so that an `f32` is precise enough.
                let to_layer = invert(&view.to_window);
                let near = project(&to_layer, view.clip.rect.to_rect().center().as_dvec2()).floor();
                let near = if near.abs().cmplt(DVec2::splat(1e8)).all()
                    && to_layer.row(2).truncate() == DVec2::ZERO
                {
                    near
                } else {
                    DVec2::ZERO
                };
                Sampling::Filtered {
                    to_layer: (DMat3::from_translation(-near) * to_layer).as_mat3(),
                    owned: cell.translated(-near.as_ivec2()).to_rect(),
                    corner: (rect.min.as_dvec2() - near).as_vec2(),
                }
            };
            steps.extend(tile.solid.map(|(color, _)| CompositeStep::Fill { area, color, opacity, clips }));
            steps.extend(tile.texture.map(|(tile, _)| {
                let sampling =
                    view.pixel_offset().map_or_else(filtered, |offset| Sampling::Aligned(rect.min + offset));
                CompositeStep::Tile { tile, area, sampling, opacity, clips }
            }));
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

fn bulk_items(primitives: &[Primitive]) -> usize {
    let count = |primitive: &Primitive| match &primitive.brush {
        Brush::Swarm(swarm) => swarm.items().len(),
        Brush::Surface(surface) => bulk_items(&surface.members),
        _ => 0,
    };
    primitives.iter().map(count).sum()
}
