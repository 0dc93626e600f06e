//! What a popup is placed beside, and whether it shows.

use slotmap::SecondaryMap;
use tilepane_core::geometry::transformed_bounds;
use tilepane_core::glam::DVec2;
use tilepane_core::tree::{Anchor, NodeId, Spot, Tree};

use crate::placed::Placed;
use crate::space::{SpatialId, SpatialState};

pub(crate) struct Anchors<'a, F> {
    pub(crate) tree: &'a Tree,
    pub(crate) boxes: &'a SecondaryMap<NodeId, Placed>,
    /// Where a space is in this frame.
    pub(crate) state: F,
}

impl<F: FnMut(SpatialId) -> SpatialState> Anchors<'_, F> {
    /// The corners of what a popup sits beside, in device pixels. A menu stays where it opened, and any other popup
    /// where its anchor was last in view.
    pub(crate) fn bounds(&mut self, popup: NodeId, anchor: Anchor) -> (DVec2, DVec2) {
        let (tree, node) = (self.tree, &self.tree.nodes[popup]);
        let pin = node.floating.as_ref().and_then(|floating| floating.pin);
        if let Some(pin) = pin.filter(|pin| pin.terms == (anchor, tree.window.size, tree.window.scale))
            && (tree.is_menu(popup) || self.is_out_of_view(anchor.node))
        {
            return pin.bounds;
        }
        let declared_in = node.parent.and_then(|parent| tree.enclosing_box(parent));
        match (anchor.spot, self.boxes.get(anchor.node).or_else(|| self.boxes.get(declared_in?))) {
            (Spot::Widget, Some(target)) => self.in_window(target),
            (Spot::Point(point), Some(target)) => {
                let point = target.corner + point.as_dvec2() * f64::from(tree.window.scale);
                transformed_bounds(&(self.state)(target.space).to_window, point, point)
            }
            _ => Default::default(),
        }
    }

    /// A popup hides with its anchor, unless the keys act on it.
    pub(crate) fn hides(&mut self, popup: NodeId, anchor: Anchor) -> bool {
        !self.tree.nodes[popup].floating.as_ref().is_some_and(|floating| floating.is_in_use)
            && self.is_out_of_view(anchor.node)
    }

    fn in_window(&mut self, Placed { space, rect, .. }: &Placed) -> (DVec2, DVec2) {
        transformed_bounds(&(self.state)(*space).to_window, rect.min.as_dvec2(), rect.max.as_dvec2())
    }

    /// Whether a box is not drawn, or lies wholly outside one of its clips, as after scrolling.
    fn is_out_of_view(&mut self, id: NodeId) -> bool {
        let boxes = self.boxes;
        let Some(placed) = boxes.get(id) else {
            return self.tree.nodes.get(id).is_some_and(|node| node.is_hidden());
        };
        let (min, max) = self.in_window(placed);
        (self.state)(placed.space).hidden
            || std::iter::successors(Some(placed), |inner| boxes.get(inner.clip?)).skip(1).any(|clip| {
                let (clip_min, clip_max) = self.in_window(clip);
                max.cmplt(clip_min).any() || min.cmpgt(clip_max).any()
            })
    }
}
