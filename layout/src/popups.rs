//! How much room a popup has beside its anchor.

use tilepane_core::style::Side;
use tilepane_core::tree::{Anchor, Floating, Spot, Tree};

use crate::fit::MARGIN;
use crate::place::Placement;

/// A popup covers its anchor rather than get shorter than this.
const LEAST_ROOM: f32 = 64.0;

impl Placement {
    /// Notes where each popup is, and the room beside its anchor. Says whether that needs another layout.
    pub fn survey_popups(&self, tree: &mut Tree) -> bool {
        let mut has_other_room = false;
        for index in 0..tree.popups().len() {
            let id = tree.popups()[index];
            let room = tree.nodes[id].anchor().and_then(|anchor| self.room_beside(tree, anchor));
            let new = Floating { bounds: self.window_rect(tree, id).unwrap_or_default(), room };
            let old = std::mem::replace(&mut **tree.nodes[id].floating.get_or_insert_default(), new);
            has_other_room |= old.room != room;
        }
        tree.changes.viewport |= has_other_room;
        has_other_room
    }

    fn room_beside(&self, tree: &Tree, anchor: Anchor) -> Option<f32> {
        let applies = anchor.keeps_clear
            && anchor.spot == Spot::Widget
            && matches!(anchor.side, Side::Above | Side::Below);
        let target = self.window_rect(tree, applies.then_some(anchor.node)?)?;
        let room = target.min.y.max(tree.window.size.y - target.max.y) - anchor.gap - MARGIN;
        Some(room.floor()).filter(|room| *room >= LEAST_ROOM)
    }
}
