//! The marks of a canvas, in its body or in one of its sheets.

use tilepane_core::canvas::{Marks, SheetKind};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{NodeId, Tree};

use super::Recorder;
use crate::scene::display::{Outline, Paint};

/// Of the focus ring around a shape, in logical pixels.
const RING_RADIUS: f32 = 3.0;

impl Recorder<'_> {
    pub(super) fn marks(&mut self, marks: Marks) {
        let (ink, scale, color) = (marks.pixels(self.scale), self.scale, self.look.color);
        self.push(ink, Some(self.padding_box()), Paint::Marks { marks, scale, color });
    }

    pub(super) fn sheet(&mut self, tree: &Tree, canvas: NodeId, index: usize) {
        let Some(drawing) = self.node.drawing() else { return };
        let sheet = &drawing.sheets()[index];
        self.framed(self.padding_box(), sheet.clear, Default::default(), Default::default());
        self.marks(tree.sheet_marks(drawing, sheet));
        let focused = tree.focused().map(|id| &tree.nodes[id]).filter(|_| sheet.id.kind == SheetKind::Hover);
        if let Some(shape) = focused.filter(|node| node.is_shape() && node.frame.container == Some(canvas)) {
            let bounds = self.snapped(Rect::from_origin_size(shape.frame.offset, shape.frame.size));
            let shown = bounds.inflated(2).intersection(self.padding_box().rect.inflated(-2));
            if !shown.is_empty() {
                self.ring(
                    Outline::new(shown, [Vec2::splat(RING_RADIUS * self.scale); 4]),
                    shape.look.value.outline,
                );
            }
        }
    }
}
