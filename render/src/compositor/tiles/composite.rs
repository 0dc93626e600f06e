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
        for (tile, rect, cell) in self.filled(layer) {
            let drawn: DeviceRect =
                rect.inflated(view.bleed()).intersection(cell).transformed(&view.to_window);
            let area = drawn.inflated(view.bleed()).intersection(area);
            if let Some(offset) = view.pixel_offset().filter(|_| tile.is_direct && tile.solid.is_none()) {
                let wanted = LayerRect::new(area.min, area.max).translated(-offset);
                let mut resolver = self.resolver.borrow_mut();
                let primitives =
                    if area.is_empty() { &[] } else { resolver.resolve(layer, wanted, 0..usize::MAX) };
                let inked =
                    primitives.iter().fold(LayerRect::EMPTY, |all, primitive| all.union(primitive.area));
                if !inked.is_empty() {
                    let area = DeviceRect::new(inked.min + offset, inked.max + offset);
                    let (tile, sampling) = (scratch(inked, primitives), Sampling::Aligned(area.min));
                    steps.push(CompositeStep::Tile { tile, area, sampling, opacity, clips });
                }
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
            steps.extend(tile.solid.map(|(color, _)| CompositeStep::Fill { area, color, opacity, clips }));
            steps.extend(tile.texture.map(|(tile, _)| {
                let sampling =
                    view.pixel_offset().map_or_else(filtered, |offset| Sampling::Aligned(rect.min + offset));
                CompositeStep::Tile { tile, area, sampling, opacity, clips }
            }));
        }
    }
}
