//! The marks of a canvas, in its body or in one of its canvas layers.

use tilepane_core::canvas::{CanvasLayerKind, Marks};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{NodeId, Tree};

use super::Recorder;
use crate::commit::display::{Outline, Paint};

/// Of the focus ring around a shape, in logical pixels.
const RING_RADIUS: f32 = 3.0;

impl Recorder<'_> {
    pub(super) fn marks(&mut self, marks: Marks) {
        let (ink, scale, color) = (marks.pixels(self.scale), self.scale, self.paint_style.color);
        self.push(ink, Some(self.padding_box()), Paint::Marks { marks, scale, color });
    }

    pub(super) fn canvas_layer(&mut self, tree: &Tree, canvas: NodeId, index: usize) {
        let Some(drawing) = self.node.drawing() else { return };
        let canvas_layer = &drawing.canvas_layers()[index];
        self.framed(self.padding_box(), canvas_layer.clear, Default::default(), Default::default());
        self.marks(tree.canvas_layer_marks(drawing, canvas_layer));
        let focused = tree
            .focused()
            .map(|id| &tree.nodes[id])
            .filter(|_| canvas_layer.id.kind == CanvasLayerKind::Hover);
        if let Some(shape) =
            focused.filter(|node| node.is_shape() && node.layout_box.container == Some(canvas))
        {
            let bounds = self.snapped(Rect::from_origin_size(shape.layout_box.offset, shape.layout_box.size));
            let shown = bounds.inflated(2).intersection(self.padding_box().rect.inflated(-2));
            if !shown.is_empty() {
                self.ring(
                    Outline::new(shown, [Vec2::splat(RING_RADIUS * self.scale); 4]),
                    shape.paint_style.value.outline,
                );
            }
        }
    }
}
