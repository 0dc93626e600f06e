//! Where a press takes the focus.

use glam::Vec2;

use super::toolbar::is_on_toolbar;
use crate::tree::{NodeId, Tree};

/// Moves the focus for a press at `point` of the first box of `path`.
pub(super) fn move_focus(tree: &mut Tree, path: &[NodeId], point: Vec2) {
    let spares_focus = |id: NodeId| tree.nodes[id].behavior.spares_focus;
    let focus = path.iter().copied().find(|&id| tree.can_focus(id) || spares_focus(id));
    let is_spared = focus.map_or_else(|| is_on_toolbar(tree, path), spares_focus);
    tree.focus.by_keyboard = false;
    match focus {
        _ if is_spared => tree.set_focus(tree.focused()),
        // A press outside a trap leaves the focus where it is.
        _ if !tree.is_within_trap(path[0]) => {
            focus.inspect(|&pressed| tree.pass_on_focus(pressed));
            tree.set_focus(tree.focused());
        }
        Some(id) if tree.is_within_trap(id) => {
            tree.focus.bookmark = None;
            tree.set_focus(focus);
        }
        _ => tree.leave_bookmark(tree.bookmark_at(path[0], point)),
    }
}
