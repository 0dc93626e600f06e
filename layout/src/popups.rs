//! What the tree is told of its popups once they are placed.

use tilepane_core::style::Side;
use tilepane_core::tree::{Anchor, Floating, NodeId, Pin, Spot, Tree};

use crate::anchor::Anchors;
use crate::fit::MARGIN;
use crate::place::Placement;
use crate::space::{SpatialId, SpatialState};

/// A popup covers its anchor rather than get shorter than this.
const LEAST_ROOM: f32 = 64.0;

impl Placement {
    /// Notes where each popup is, and the room beside its anchor. Says whether that needs another layout.
    pub fn survey_popups(&self, tree: &mut Tree) -> bool {
        let mut has_other_room = false;
        for index in 0..tree.popups().len() {
            let id = tree.popups()[index];
            let room = tree.nodes[id].anchor().and_then(|anchor| self.room_beside(tree, id, anchor));
            let (bounds, is_in_use) = (self.window_rect(tree, id).unwrap_or_default(), tree.is_in_use(id));
            let floating = &mut **tree.nodes[id].floating.get_or_insert_default();
            let old = std::mem::replace(floating, Floating { bounds, room, is_in_use, pin: floating.pin });
            has_other_room |= old.room != room || old.is_in_use != is_in_use;
            tree.changes.spaces |= old.is_in_use != is_in_use;
        }
        tree.changes.viewport |= has_other_room;
        has_other_room
    }

    /// Notes where the anchors are in a settled frame, for popups to stay by when they no longer follow.
    pub fn pin_popups(&self, tree: &mut Tree) {
        for index in 0..tree.popups().len() {
            let id = tree.popups()[index];
            let Some(anchor) = tree.nodes[id].anchor() else { continue };
            let is_pinned = tree.nodes[id].floating.as_ref().is_some_and(|floating| floating.pin.is_some());
            if !is_pinned && tree.is_on_its_way(anchor.node) {
                continue;
            }
            let bounds = self.anchors(tree).bounds(id, anchor);
            let terms = (anchor, tree.window.size, tree.window.scale);
            tree.nodes[id].floating.get_or_insert_default().pin = Some(Pin { bounds, terms });
        }
    }

    fn anchors<'a>(&'a self, tree: &'a Tree) -> Anchors<'a, impl FnMut(SpatialId) -> SpatialState> {
        Anchors { tree, boxes: &self.boxes, state: |space| self.space(space) }
    }

    fn room_beside(&self, tree: &Tree, id: NodeId, anchor: Anchor) -> Option<f32> {
        let applies = anchor.keeps_clear
            && anchor.spot == Spot::Widget
            && matches!(anchor.side, Side::Above | Side::Below)
            && self.boxes.contains_key(anchor.node);
        let (min, max) = applies.then(|| self.anchors(tree).bounds(id, anchor))?;
        let [top, bottom] = [min.y, max.y].map(|y| y as f32 / tree.window.scale);
        let room = top.max(tree.window.size.y - bottom) - anchor.gap - MARGIN;
        Some(room.floor()).filter(|room| *room >= LEAST_ROOM)
    }
}
