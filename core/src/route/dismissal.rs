//! Which popups a press closes.

use crate::tree::{Dismissal, NodeId, Signals, Tree};

/// Dismisses each popup that the pressed node is neither in nor the anchor of. A popup counts as
/// inside whatever it is declared in or anchored to.
pub(super) fn dismiss_popups_outside(tree: &mut Tree, pressed: NodeId) {
    let mut around: Vec<NodeId> = tree.ancestry(pressed).collect();
    let on_anchor = around.clone();
    for &id in tree.popups().iter().rev() {
        if let Some(anchor) = tree.nodes[id].anchor().filter(|_| around.contains(&id)) {
            around.extend(tree.ancestry(anchor.node));
        }
    }
    for id in tree.popups().to_vec() {
        let node = &tree.nodes[id];
        let spared = around.contains(&id)
            || node.anchor().is_some_and(|anchor| match anchor.dismissal {
                Dismissal::OutsideAnchor => on_anchor.contains(&anchor.node),
                Dismissal::Outside => false,
                Dismissal::Escape | Dismissal::Never => true,
            });
        if !spared && !node.behavior.pointer_transparent {
            tree.signal(id, Signals::DISMISSED);
        }
    }
}
