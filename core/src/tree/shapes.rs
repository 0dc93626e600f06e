//! The shapes of a canvas that have nodes: their frames, their highlights, and which is under the pointer.

use glam::Vec2;

use super::{Declared, Dirty, Draft, Drawing, LayoutBox, NodeId, Tree};
use crate::canvas::{Bounds, BoxIndex, CanvasLayer, CanvasLayerId, Marks};
use crate::geometry::Rect;

impl Tree {
    /// What a canvas layer of a drawing shows in this frame.
    pub fn canvas_layer_marks(&self, drawing: &Drawing, canvas_layer: &CanvasLayer) -> Marks {
        if canvas_layer.id != CanvasLayerId::HOVER {
            return canvas_layer.marks_at(self.now());
        }
        let focused = self.focused().filter(|&id| self.nodes[id].paint_style.value.outline.width > 0.0);
        let lit: Vec<NodeId> = self
            .hovered
            .iter()
            .copied()
            .chain(focused)
            .filter(|&id| self.nodes.get(id).is_some_and(|node| node.is_shape() && node.is_enabled()))
            .collect();
        let Draft { mirrors, triggers, overlay, .. } = &drawing.declared;
        let shown =
            mirrors.iter().zip(triggers).filter(|(_, trigger)| trigger.is_none_or(|id| lit.contains(&id)));
        shown.map(|(mark, _)| mark).chain(overlay.iter().map(|declared| &declared.mark)).cloned().collect()
    }

    /// The node of the topmost shape that takes the pointer at a point of a canvas.
    pub fn shape_at(&self, canvas: NodeId, point: Vec2) -> Option<NodeId> {
        let drawing = self.nodes[canvas].drawing().filter(|drawing| !drawing.nodes().is_empty())?;
        let marks = &drawing.declared.marks;
        let index = drawing.index.get_or_init(|| {
            BoxIndex::new(marks.len(), |index| {
                let Declared { mark, owner, margin, .. } = &marks[index];
                let target =
                    Some(mark.target(*margin)).filter(|target| owner.is_some() && !target.is_empty());
                Bounds::around(
                    target.iter().flat_map(|target| [target.min.as_dvec2(), target.max.as_dvec2()]),
                )
            })
        });
        let mut near: Vec<_> = index.at(point.as_dvec2()).collect();
        near.sort_unstable();
        near.into_iter().rev().map(|index| &marks[index]).find_map(
            |Declared { mark, owner, margin, .. }| {
                let takes_pointer =
                    |id: &NodeId| self.nodes.get(*id).is_some_and(|node| !node.behavior.pointer_transparent);
                owner.filter(|id| {
                    mark.target(*margin).contains(point)
                        && takes_pointer(id)
                        && mark.hit(point, *margin).is_some()
                })
            },
        )
    }

    /// Gives a shape's node its rectangle in its canvas.
    pub(crate) fn frame_shape(&mut self, id: NodeId, canvas: NodeId, bounds: Rect) {
        let bounds = if bounds.min.cmple(bounds.max).all() { bounds } else { Rect::default() };
        let layout_box = LayoutBox {
            container: Some(canvas),
            offset: bounds.min,
            size: bounds.size(),
            content: bounds.translated(-bounds.min),
        };
        let node = &mut self.nodes[id];
        if node.layout_box != layout_box {
            // The pointer has not moved with the shape.
            node.pointer = node.pointer.map(|pointer| pointer + node.layout_box.offset - layout_box.offset);
            node.layout_box = layout_box;
            self.mark(id, Dirty::PLACE);
        }
    }
}
