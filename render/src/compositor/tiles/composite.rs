//! Where a layer's tiles go in the window.

use tilepane_core::geometry::{DeviceRect, LayerRect, invert, project};
use tilepane_core::glam::{DMat3, DVec2};

use super::{Tile, TileCache, visible};
use crate::Layer;
use crate::backend::{CompositeStep, Sampling};

impl TileCache {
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
