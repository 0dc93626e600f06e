//! Hidden nodes keep their state, their scroll offset and their last frame. To the passes after layout they
//! are as good as dead until they show again. Layout keeps their answers, and then catches up with what it missed.

use super::{Dirty, Node, NodeId, Tree};

impl Node {
    /// Whether it or an ancestor is [hidden](crate::Styled::hidden).
    pub fn is_hidden(&self) -> bool {
        self.passed_down.hidden
    }

    /// Whether it is hidden, or will be once it has [folded](crate::Styled::folded) away.
    pub(crate) fn is_closed(&self) -> bool {
        self.passed_down.closed
    }
}

impl Tree {
    /// Takes a node that has just been hidden out of layout and the popups, or puts one back.
    pub(super) fn update_hiding(&mut self, id: NodeId) {
        let node = &self.nodes[id];
        if !node.is_box() {
            return;
        }
        let (parent, is_popup) = (node.parent, node.anchor().is_some());
        if is_popup {
            self.popups.retain(|popup| *popup != id);
        }
        if node.is_hidden() {
            self.newly_hidden.push(id);
        } else {
            is_popup.then(|| self.stack_popup(id));
            self.anchors.shown.insert(id);
            let missed = self.changes.missed.remove(&id).unwrap_or_default();
            // No box lays a root out.
            let layout = if is_popup || self.root() == Some(id) { Dirty::LAYOUT } else { missed };
            self.mark(id, (Dirty::all() - Dirty::STYLE - Dirty::LAYOUT) | layout);
        }
        match parent {
            Some(parent) if is_popup => self.mark_popups_changed(parent),
            Some(parent) => self.mark_children_changed(parent),
            None => {}
        }
    }

    /// Lets the later passes drop what they keep for the nodes that are still hidden at commit.
    pub(super) fn release_hidden(&mut self) {
        let nodes = &self.nodes;
        if !self.changes.missed.is_empty() {
            self.changes.removed.iter().for_each(|id| _ = self.changes.missed.remove(id));
        }
        let hidden = self.newly_hidden.drain(..).filter(|&id| nodes.get(id).is_some_and(Node::is_hidden));
        self.changes.removed.extend(hidden);
    }
}
