//! What popups are placed beside, and what the tree is told of them once they are.

use tilepane_core::glam::Vec2;
use tilepane_core::style::Side;
use tilepane_core::tree::{Anchor, Floating, NodeId, Spot, Tree};

use crate::place::Placement;
use crate::spatial::{Bounds, MARGIN, Origin, Popup, Watched};

/// A popup covers its anchor rather than get shorter than this.
const LEAST_ROOM: f32 = 64.0;

/// Where a popup's anchor was when the popup last followed it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Pin {
    bounds: Bounds,
    /// The anchor, and the window's size and scale, that it holds for.
    terms: (Anchor, Vec2, f32),
}

fn terms(tree: &Tree, anchor: Anchor) -> (Anchor, Vec2, f32) {
    (anchor, tree.window.size, tree.window.scale)
}

impl Placement {
    /// Where a popup is, and the room beside its anchor.
    pub fn survey_popup(&self, tree: &Tree, id: NodeId) -> Floating {
        Floating {
            bounds: self.window_rect(tree, id).unwrap_or_default(),
            room: tree.nodes[id].anchor().and_then(|anchor| self.room_beside(tree, id, anchor)),
            is_in_use: tree.is_in_use(id),
        }
    }

    /// A placement that has placed nothing. It keeps only what no tree can tell: where popups are pinned, and which
    /// boxes have moved lately.
    pub fn anew(&self) -> Self {
        let mut anew = Self::default();
        anew.pins.clone_from(&self.pins);
        anew.promotions.clone_from(&self.promotions);
        anew
    }

    /// Notes where the anchors are in a settled frame, for popups to stay by when they no longer follow.
    pub fn pin_popups(&mut self, tree: &Tree) {
        for &id in tree.popups() {
            let Some(anchor) = tree.nodes[id].anchor() else { continue };
            if self.pins.contains_key(&id) || !tree.is_on_its_way(anchor.node) {
                let bounds = self.target_bounds(tree, id, anchor);
                let pin = Pin { bounds, terms: terms(tree, anchor) };
                if self.pins.insert(id, pin) != Some(pin) {
                    self.update_space(tree, id);
                }
            }
        }
    }

    pub(crate) fn popup(&self, tree: &Tree, id: NodeId, anchor: Anchor) -> Popup {
        let (node, watched) = (&tree.nodes[id], self.boxes.get(anchor.node));
        let declared_in = || self.boxes.get(tree.enclosing_box(node.parent?)?);
        let target = watched.or_else(declared_in).and_then(|target| match anchor.spot {
            Spot::Widget => Some((target.space, (target.rect.min.as_dvec2(), target.rect.max.as_dvec2()))),
            Spot::Point(point) => {
                let point = target.corner + point.as_dvec2() * f64::from(tree.window.scale);
                Some((target.space, (point, point)))
            }
            Spot::Window(_) => None,
        });
        let boxes = std::iter::successors(watched, |inner| self.boxes.get(inner.clip?));
        Popup {
            anchor,
            right_to_left: node.layout.right_to_left,
            pointer: tree.followed_pointer(id),
            target,
            watched: match watched {
                Some(_) => Watched::Boxes(boxes.map(|placed| (placed.space, placed.rect)).collect()),
                None if tree.nodes.get(anchor.node).is_some_and(|node| node.is_hidden()) => Watched::Hidden,
                None => Watched::Nothing,
            },
            pin: self.pins.get(&id).filter(|pin| pin.terms == terms(tree, anchor)).map(|pin| pin.bounds),
            stays: tree.is_menu(id),
            is_in_use: node.floating.as_ref().is_some_and(|floating| floating.is_in_use),
        }
    }

    fn target_bounds(&self, tree: &Tree, id: NodeId, anchor: Anchor) -> Bounds {
        let state = &mut |space| self.space(space);
        match self.trees.spaces.get(&id).map(|node| &node.origin) {
            Some(Origin::Popup(popup)) if popup.anchor == anchor => popup.target_bounds(state),
            // Its room is needed to lay it out, before it is placed.
            _ => self.popup(tree, id, anchor).target_bounds(state),
        }
    }

    fn room_beside(&self, tree: &Tree, id: NodeId, anchor: Anchor) -> Option<f32> {
        let applies = anchor.keeps_clear
            && anchor.spot == Spot::Widget
            && matches!(anchor.side, Side::Above | Side::Below)
            && self.boxes.contains_key(anchor.node);
        let (min, max) = applies.then(|| self.target_bounds(tree, id, anchor))?;
        let [top, bottom] = [min.y, max.y].map(|y| y as f32 / tree.window.scale);
        let room = top.max(tree.window.size.y - bottom) - anchor.gap - MARGIN;
        Some(room.floor()).filter(|room| *room >= LEAST_ROOM)
    }
}
