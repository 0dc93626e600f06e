//! Keys that name a node in the whole window, so that it moves to whichever parent declares it.

use super::{Dirty, Identity, NodeId, Tree};
use crate::diagnostics::{Problem, Site};

impl Tree {
    /// Finds or makes the node of a global key, as the next child of the open node. `None` if the key can only
    /// count among its siblings: it is taken, or this is a copy of the content that has it.
    #[inline(never)]
    pub(super) fn claim_global(&mut self, key: u64, site: Site) -> Option<NodeId> {
        let (parent, identity) = (self.builder.current().node, Identity::Global(key));
        let found = self.by_identity.get(&self.index_key(parent, identity)).copied();
        let is_in_place = found.is_some_and(|id| self.nodes[id].parent == Some(parent));
        if !is_in_place
            && (self.builder.is_in_trial || self.ancestry(parent).any(|id| id == self.drag_session.scope))
        {
            return None;
        }
        let Some(id) = found else { return Some(self.create(parent, identity, site)) };
        if self.nodes[id].stamp == self.builder.stamp {
            self.builder.contested.push((self.nodes[id].site, site));
            // If a memo skipped the first one, the two would take the node from each other for ever.
            self.hold_open(id, self.builder.run + 1);
            return None;
        }
        if is_in_place {
            self.expect_child(self.nodes[id].index as usize + 1);
        } else {
            self.adopt(id, parent);
        }
        Some(id)
    }

    /// An event may move an item to a part of the view that has yet to run, so only the last run counts.
    pub(in crate::tree) fn report_contested_keys(&mut self) {
        for (first, site) in std::mem::take(&mut self.builder.contested) {
            let message = format_args!(
                "this widget has the same global key as the one at {first}. Its key counts only among its siblings"
            );
            self.diagnostics.report(Problem::DuplicateKey, site, message);
        }
    }

    /// Moves a subtree under `parent`, whose run will list it.
    fn adopt(&mut self, id: NodeId, parent: NodeId) {
        if let Some(old) = self.nodes[id].parent {
            self.note_arrival(id, old, parent);
            self.take_child(old, id);
            // A memo around the old place may still want it.
            self.reopen(old);
        }
        self.nodes[id].parent = Some(parent);
        self.hold_open(parent, self.nodes[id].open_until_run);
        self.note_reordering(parent);
        // A scroller must not follow it to its new place.
        self.anchors.scrolled.values_mut().for_each(|anchor| *anchor = None);
        for inner in self.subtree(id).collect::<Vec<_>>() {
            let depth = self.nodes[inner].parent.map_or(0, |parent| self.nodes[parent].depth + 1);
            self.nodes[inner].depth = depth;
            self.mark(inner, if self.nodes[inner].is_box() { Dirty::all() } else { Dirty::STYLE });
        }
    }
}
