//! The window that is audited, and what several checks ask of it.

use std::sync::Arc;

use tilepane_core::canvas::{Body, Label, Mark};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::semantics;
use tilepane_core::style::{BehaviorFlags, Interest, Role};
use tilepane_core::tree::{Node, NodeId, Tree};
use tilepane_layout::Placement;

use crate::identify::source;

pub(super) struct Subject<'a> {
    pub(super) tree: &'a Tree,
    /// With nothing culled.
    pub(super) placement: Placement,
    /// Those that are shown, in or out of view, in the order of declaration.
    pub(super) boxes: Vec<NodeId>,
}

impl<'a> Subject<'a> {
    pub(super) fn new(tree: &'a Tree, frame: &Placement) -> Self {
        let placement = frame.unculled(tree, frame.order().roots().len());
        let is_shown = |&id: &NodeId| {
            !tree.nodes[id].is_inert()
                && placement.get(id).is_some_and(|placed| !placement.space(placed.space).hidden)
        };
        Self { tree, boxes: tree.preorder().filter(is_shown).collect(), placement }
    }

    pub(super) fn rect(&self, id: NodeId) -> Rect {
        self.placement.window_rect(self.tree, id).unwrap_or_default()
    }

    /// The padding box of a box, in the window.
    pub(super) fn viewport(&self, id: NodeId) -> Rect {
        self.placement.part_in_window(self.tree, id, self.tree.nodes[id].viewport()).unwrap_or_default()
    }

    pub(super) fn window(&self) -> Rect {
        Rect::new(Vec2::ZERO, self.tree.window.size)
    }

    /// The boxes that clip a box, from the inside out.
    pub(super) fn clips(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.placement.clips(self.placement.get(id).and_then(|placed| placed.clip)).map(|(id, ..)| id)
    }

    /// The box and those around it, up to its root or popup.
    pub(super) fn path(&self, id: NodeId) -> impl Iterator<Item = &'a Node> {
        let tree = self.tree;
        tree.path_from(id).map(|id| &tree.nodes[id])
    }

    /// Whether it is neither turned, skewed nor seen at an angle, so that its bounds are its outline.
    pub(super) fn is_upright(&self, id: NodeId) -> bool {
        let slant = |matrix: tilepane_core::glam::DMat3| matrix.x_axis.y.abs().max(matrix.y_axis.x.abs());
        self.placement.box_to_window(self.tree, id).is_some_and(|matrix| slant(matrix) < 1e-3)
    }

    /// Whether the program itself called the box decorative. A widget's caption is that only to a screen reader, which
    /// hears its words from the widget, and it still has to be read.
    pub(super) fn is_decoration(&self, id: NodeId) -> bool {
        self.tree.nodes[id].behavior.decorative && source::of(self.tree, id).is_some()
    }

    /// Whether its text must not be quoted.
    pub(super) fn is_secret(&self, id: NodeId) -> bool {
        self.path(id).any(|node| node.behavior.role == Role::PasswordInput)
    }

    /// The control that a text is the caption of, or else the box itself.
    pub(super) fn widget_of(&self, id: NodeId) -> NodeId {
        let exposed = self.tree.path_from(id).find(|&id| semantics::is_exposed(self.tree, id));
        exposed.filter(|&id| self.tree.nodes[id].behavior.role.is_atomic()).unwrap_or(id)
    }

    /// The texts that a canvas draws, each with its mark and its corner.
    pub(super) fn labels(&self, id: NodeId) -> Vec<(Arc<Label>, Mark, Vec2)> {
        let Some(drawing) = self.tree.nodes[id].drawing() else { return Vec::new() };
        let layers = drawing.canvas_layers().iter().map(|layer| self.tree.canvas_layer_marks(drawing, layer));
        let mut labels = Vec::new();
        for marks in [drawing.base().clone()].into_iter().chain(layers) {
            labels.extend(marks.as_slice().iter().filter_map(|mark| match &mark.body {
                Body::Text(label, corner, _) => Some((label.clone(), mark.clone(), *corner)),
                _ => None,
            }));
        }
        labels
    }
}

/// Whether the user moves what is in a box by dragging it or with the wheel, as in a map.
pub(super) fn pans(node: &Node) -> bool {
    let interest = node.behavior.interest;
    let is_dragged =
        interest & (Interest::DRAG | Interest::CARRY) == Interest::DRAG && !node.behavior.role.is_atomic();
    (is_dragged || interest.intersects(Interest::WHEEL | Interest::PINCH))
        && !node.behavior.has(BehaviorFlags::DRAGS_BY_BACKGROUND)
}
