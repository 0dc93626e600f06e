//! Where a layer's tiles go in the window.

use tilepane_core::geometry::{DeviceRect, LayerRect, invert, project};
use tilepane_core::glam::{DMat3, DVec2};

use super::{Tile, TileCache, content, visible};
use crate::Layer;
use crate::backend::{CompositeStep, Sampling, Scratch};

impl TileCache {
    /// Each visible tile of a layer that has content, with the pixels that it holds and its cell.
    pub(super) fn filled<'a>(
        &'a self,
        layer: &Layer,
    ) -> impl Iterator<Item = (&'a Tile, LayerRect, LayerRect)> + use<'a> {
        let (cached, content) = (self.layers.get(&layer.key), content(layer));
        self.grid.touching(if cached.is_some() { visible(layer) } else { LayerRect::EMPTY }).filter_map(
            move |index| {
                let tile = cached?.tiles.get(&index)?;
                let (cell, solid) = (self.grid.cell(index), tile.solid.map(|(_, rect)| rect));
                let direct = tile.is_direct.then(|| cell.intersection(content));
                Some((tile, tile.texture.map(|(_, rect)| rect).or(solid).or(direct)?, cell))
            },
        )
    }

    /// The bounds in the window of each visible tile of a layer.
    pub(in crate::compositor) fn on_screen(&self, layer: &Layer) -> impl Iterator<Item = DeviceRect> {
        let view = &layer.view;
        self.filled(layer).map(|(_, rect, cell)| {
            rect.intersection(cell).transformed(&view.to_window).intersection(view.clip.rect)
        })
    }

    /// Adds the steps that draw a layer in `area` of its innermost group.
    pub(in crate::compositor) fn composite<'a>(
        &self,
        layer: &'a Layer,
        area: DeviceRect,
        scratch: &mut Scratch,
        steps: &mut Vec<CompositeStep<'a>>,
    ) {
        let view = &layer.view;
        let (area, opacity, clips) =
            (area.intersection(view.in_group(layer.items.bounds())), view.opacity, &*view.clip.shapes);
        if area.is_empty() {
            return;
        }
        // What is to be rastered now. Cells that continue each other are done together.
        let mut direct = DeviceRect::EMPTY;
        for (tile, rect, cell) in self.filled(layer) {
            let drawn: DeviceRect =
                rect.inflated(view.bleed()).intersection(cell).transformed(&view.to_window);
            let area = drawn.inflated(view.bleed()).intersection(area);
            if area.is_empty() {
                continue;
            }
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
            let mut parts = [area, DeviceRect::EMPTY, DeviceRect::EMPTY, DeviceRect::EMPTY];
            if let Some((color, flat)) = tile.solid.or(tile.bare) {
                let filled = area.intersection(flat.transformed(&view.to_window));
                steps.push(CompositeStep::Fill { area: filled, color, opacity, clips });
                parts = area.without(filled);
            }
            for area in parts.into_iter().filter(|part| !part.is_empty()) {
                if let Some((tile, _)) = tile.texture {
                    let sampling = view
                        .pixel_offset()
                        .map_or_else(filtered, |offset| Sampling::Aligned(rect.min + offset));
                    steps.push(CompositeStep::Tile { tile, area, sampling, opacity, clips });
                } else if direct.union(area).area() == direct.area() + area.area() {
                    direct = direct.union(area);
                } else {
                    steps.extend(self.raster_now(layer, std::mem::replace(&mut direct, area), scratch));
                }
            }
        }
        steps.extend(self.raster_now(layer, direct, scratch));
    }

    /// Rasters an area of a layer that keeps no texture there, and returns the step that draws it.
    fn raster_now<'a>(
        &self,
        layer: &'a Layer,
        area: DeviceRect,
        scratch: &mut Scratch,
    ) -> Option<CompositeStep<'a>> {
        let view = &layer.view;
        let offset = view.pixel_offset().filter(|_| !area.is_empty())?;
        let mut resolver = self.resolver.borrow_mut();
        let primitives =
            resolver.resolve(layer, LayerRect::new(area.min, area.max).translated(-offset), 0..usize::MAX);
        let inked = primitives.iter().map(|primitive| primitive.area).reduce(LayerRect::union)?;
        let area = DeviceRect::new(inked.min + offset, inked.max + offset);
        let (sampling, clips) = (Sampling::Aligned(area.min), &*view.clip.shapes);
        (!area.is_empty()).then(|| CompositeStep::Tile {
            tile: scratch(inked, primitives),
            area,
            sampling,
            opacity: view.opacity,
            clips,
        })
    }
}
