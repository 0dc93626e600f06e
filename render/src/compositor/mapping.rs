use tilepane_core::geometry::{LayerPixels, LayerRect, RoundedRect, SpaceRect, snap};
use tilepane_core::glam::DVec2;

use crate::backend::Primitive;
use crate::commit::Item;
use crate::commit::display::{DisplayItem, Outline};

/// Takes one item's own pixels to its layer's.
#[derive(Clone, Copy)]
pub(super) struct Mapping<'a> {
    pub(super) item: &'a Item,
    pub(super) zoom: f64,
    /// The part of the layer that is being rastered.
    pub(super) area: LayerRect,
}

impl Mapping<'_> {
    pub(super) fn point(&self, point: DVec2) -> DVec2 {
        (self.item.origin.as_dvec2() + point) * self.zoom
    }

    pub(super) fn rect_of_space(&self, rect: SpaceRect) -> LayerRect {
        LayerRect::snapped(rect.min.as_dvec2() * self.zoom, rect.max.as_dvec2() * self.zoom)
    }

    /// Like [`rect_of_space`](Self::rect_of_space), for a line that is to be `thickness` pixels across an axis.
    /// It stays within the pixels that the rectangle touches.
    pub(super) fn line_of_space(&self, rect: SpaceRect, axis: usize, thickness: i32) -> LayerRect {
        let middle = (rect.min.as_dvec2() + rect.max.as_dvec2()) * self.zoom / 2.0;
        let mut line = self.rect_of_space(rect);
        line.min[axis] = snap(middle - f64::from(thickness) / 2.0)[axis] as i32;
        line.max[axis] = line.min[axis].saturating_add(thickness);
        line
    }

    pub(super) fn outline_of_space(&self, outline: Outline) -> RoundedRect<LayerPixels> {
        RoundedRect::new(
            self.rect_of_space(outline.rect),
            outline.radii.map(|radius| radius * self.zoom as f32),
        )
    }

    pub(super) fn outline(&self, outline: Outline) -> RoundedRect<LayerPixels> {
        self.outline_of_space(outline.translated(self.item.origin))
    }

    /// The pixels to raster for this ink.
    pub(super) fn area_of(&self, ink: SpaceRect) -> LayerRect {
        self.rect_of_space(self.item.visible(ink)).intersection(self.area)
    }

    /// Cuts the primitives of a display item to the rounded corners around it.
    pub(super) fn cut_corners(&self, display_item: &DisplayItem, primitives: &mut [Primitive]) {
        let around = self.item.corners.iter().map(|&outline| self.outline_of_space(outline));
        for clip in around.chain(display_item.corners.map(|outline| self.outline(outline))) {
            let touched = primitives.iter_mut().filter(|primitive| clip.corners_touch(primitive.area));
            touched.for_each(|primitive| primitive.clips.push(clip));
        }
    }
}
