//! The window that is audited, and what several checks ask of it.

use std::sync::Arc;

use tilepane_core::canvas::{Body, Label, Mark};
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::semantics;
use tilepane_core::style::{BehaviorFlags, Interest, Position, Role};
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

    /// The box that this one moves with. Those that move apart do not crowd each other, as a popup does not crowd the
    /// page, nor a sticky header the rows that pass under it.
    pub(super) fn frame_of(&self, id: NodeId) -> Option<NodeId> {
        let moves_content = |node: &Node| {
            node.scroll.as_ref().is_some_and(|scroll| scroll.range.max_element() > 0.0)
                || (node.layout.clips() && pans(node))
        };
        self.tree.path_from(id).find(|&outer| {
            let node = &self.tree.nodes[outer];
            node.layout.position == Position::Sticky
                || (outer != id && moves_content(node))
                || self.tree.parent_box(outer).is_none()
        })
    }

    /// What the clips between a box and its frame leave of a part of the window.
    pub(super) fn unclipped(&self, id: NodeId, frame: NodeId, rect: Rect) -> Rect {
        let depth = |id: NodeId| self.tree.nodes[id].depth;
        let clips = self.clips(id).take_while(|&clip| depth(clip) > depth(frame));
        clips.map(|clip| self.viewport(clip)).fold(rect, Rect::intersection)
    }

    /// Whether it is neither turned, skewed nor seen at an angle, so that its bounds are its outline.
    pub(super) fn is_upright(&self, id: NodeId) -> bool {
        let slant = |matrix: tilepane_core::glam::DMat3| matrix.x_axis.y.abs().max(matrix.y_axis.x.abs());
        self.placement.box_to_window(self.tree, id).is_some_and(|matrix| slant(matrix) < 1e-3)
    }

    /// The box, and those around it up to the first that the program itself declared.
    fn parts_around(&self, id: NodeId) -> impl Iterator<Item = (NodeId, bool)> {
        let (tree, mut is_past) = (self.tree, false);
        let boxes = tree.path_from(id).map(move |id| (id, source::of(tree, id).is_some()));
        boxes.take_while(move |&(_, is_programs)| !std::mem::replace(&mut is_past, is_programs))
    }

    /// Whether it is, or is a part of, a widget that the program called decorative or a control that repeats another. A
    /// widget's caption is decorative only to a screen reader, which hears its words from the widget.
    pub(super) fn is_decoration(&self, id: NodeId) -> bool {
        self.parts_around(id).any(|(id, is_programs)| {
            let node = &self.tree.nodes[id];
            node.behavior.decorative && (is_programs || node.is_control())
        })
    }

    /// Whether its text must not be quoted.
    pub(super) fn is_secret(&self, id: NodeId) -> bool {
        self.path(id).any(|node| node.behavior.role == Role::PasswordInput)
    }

    /// The control that a text is the caption of, or the widget that a nameless box is a part of, or else the box itself.
    pub(super) fn widget_of(&self, id: NodeId) -> NodeId {
        let exposed = self.tree.path_from(id).find(|&id| semantics::is_exposed(self.tree, id));
        let own = exposed.filter(|&id| self.tree.nodes[id].behavior.role.is_atomic()).unwrap_or(id);
        let is_known = |&(id, is_programs): &(NodeId, bool)| {
            is_programs || !semantics::spoken_name(self.tree, id).is_empty()
        };
        self.parts_around(own).find(is_known).map_or(own, |(id, _)| id)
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
