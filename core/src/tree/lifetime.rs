//! How nodes end: left out by a run, lingering for an exit transition, and dying at commit.

use super::{Dirty, NodeId, Signals, Tree};
use crate::slices::common_ends;
use crate::style::States;

impl Tree {
    /// Makes `declared` the children of `parent`. Those left out linger in place or become orphans.
    pub(super) fn replace_children(&mut self, parent: NodeId, declared: &[NodeId]) {
        let old = &self.nodes[parent].children;
        let (before, after) = common_ends(old, declared, |a, b| a == b);
        let were = old[before..old.len() - after].to_vec();
        // Each lingering child, after the number of old siblings before it that are still declared.
        let mut lingering = Vec::new();
        let mut survivors = 0;
        for &child in &were {
            if self.nodes[child].stamp == self.builder.stamp {
                survivors += 1;
            } else if self.can_linger(child) {
                lingering.push((survivors, child));
                if !std::mem::replace(&mut self.nodes[child].leaving, true) {
                    self.leaving.push(child);
                    self.mark(child, Dirty::STYLE);
                }
            } else {
                self.index_children(parent);
                self.orphan(child);
            }
        }

        let old = std::mem::take(&mut self.nodes[parent].children);
        let mut children = Vec::with_capacity(declared.len() + lingering.len());
        children.extend(&declared[..before]);
        let mut lingering = lingering.into_iter().peekable();
        let mut survivors = 0;
        for &child in &declared[before..declared.len() - after] {
            while let Some((_, ghost)) = lingering.next_if(|(after, _)| *after <= survivors) {
                children.push(ghost);
            }
            survivors += usize::from(old.get(self.nodes[child].index as usize) == Some(&child));
            children.push(child);
        }
        children.extend(lingering.map(|(_, ghost)| ghost));
        children.extend(&declared[declared.len() - after..]);

        self.set_children(parent, &old, children.into());
    }

    /// Takes a child that goes elsewhere out of its parent's list, if it is still in that.
    pub(super) fn take_child(&mut self, parent: NodeId, child: NodeId) {
        if self.nodes[parent].children.contains(&child) {
            let old = std::mem::take(&mut self.nodes[parent].children);
            self.set_children(parent, &old, old.iter().copied().filter(|&id| id != child).collect());
        }
    }

    /// Only the children that changed places are visited.
    fn set_children(&mut self, parent: NodeId, old: &[NodeId], children: Box<[NodeId]>) {
        let (before, after) = common_ends(old, &children, |a, b| a == b);
        let [were, are] = [old, &children].map(|ids| &ids[before..ids.len() - after]);
        if were != are {
            let [were, are] = [were, are].map(|ids| ids.iter().filter(|&&id| self.is_in_flow(id)));
            match were.eq(are) {
                true => self.mark_popups_changed(parent),
                false => self.mark_children_changed(parent),
            }
        }
        let moved = if were.len() == are.len() { are } else { &children[before..] };
        for (&child, index) in moved.iter().zip(before as u32..) {
            self.nodes[child].index = index;
        }
        let (mut gap, mut is_reordered) = (before as u32, false);
        for &child in were {
            match &mut self.nodes[child] {
                node if node.orphaned => node.index = gap,
                node => is_reordered |= node.index < std::mem::replace(&mut gap, node.index + 1),
            }
        }
        if is_reordered {
            self.anchors.reordered.extend(self.enclosing_box(parent));
            self.note_reordering(parent);
        }
        self.nodes[parent].children = children;
        self.changes.note(parent);
    }

    /// Whether a node is, or stands for, anything but popups and unseen content.
    fn is_in_flow(&self, id: NodeId) -> bool {
        match &self.nodes[id] {
            node if node.declares.unseen => false,
            node if node.is_box() => node.anchor().is_none(),
            node => node.children.iter().any(|&child| self.is_in_flow(child)),
        }
    }

    /// A popup is a root of its own, so the box that it is declared in keeps its layout and its order.
    pub(super) fn mark_popups_changed(&mut self, parent: NodeId) {
        self.mark(self.view_scope, Dirty::ORDER);
        if let Some(container) = self.enclosing_box(parent) {
            self.changes.touch(container);
            // A box with a popup in it cannot fade inside a tile.
            self.mark(container, Dirty::EFFECT);
        }
    }

    fn orphan(&mut self, id: NodeId) {
        let node = &mut self.nodes[id];
        node.orphaned = true;
        // A view that had it linger has kept room for it.
        if let Some(parent) = node.parent.filter(|_| node.leaving && self.presence.exits.contains_key(&id)) {
            self.reopen(parent);
        }
        self.orphans.push(id);
    }

    fn can_linger(&self, id: NodeId) -> bool {
        self.any_exiting(id, &|node| !node.fresh && node.declares.states.contains(States::EXIT))
    }

    /// Takes the nodes whose exit transitions have ended out of their parents.
    pub(super) fn release_finished_exits(&mut self) {
        let mut parents = Vec::new();
        for id in std::mem::take(&mut self.leaving) {
            let Some(node) = self.nodes.get(id).filter(|node| node.leaving && !node.orphaned) else {
                continue;
            };
            if self
                .any_exiting(id, &|it| it.paint_style.is_running() || it.compositing.is_style_in_transition())
            {
                self.leaving.push(id);
            } else {
                parents.extend(node.parent);
                self.orphan(id);
            }
        }
        self.leaving.sort_unstable();
        self.leaving.dedup();
        parents.sort_unstable();
        parents.dedup();
        for parent in parents {
            self.index_children(parent);
            let old = std::mem::take(&mut self.nodes[parent].children);
            let children = old.iter().copied().filter(|&child| !self.nodes[child].orphaned).collect();
            self.set_children(parent, &old, children);
        }
    }

    /// Accepts the last run's tree: the nodes that it left out die, with their state.
    pub fn accept_run(&mut self) {
        for id in self.signalled.drain(..) {
            if let Some(node) = self.nodes.get_mut(id) {
                node.signals = Signals::empty();
            }
        }
        self.requests.clear();
        self.context_menu_request = None;
        self.gesture.end_event();
        self.report_contested_keys();
        self.review_focus();
        self.review_selection();
        let removed_before = self.changes.removed.len();
        while let Some(id) = self.orphans.pop() {
            if self.nodes.get(id).is_some_and(|node| node.orphaned) {
                self.remove(id);
            }
        }
        if self.changes.removed.len() > removed_before {
            let nodes = &self.nodes;
            self.popups.retain(|id| nodes.contains_key(*id));
            self.listeners.retain(|id| nodes.contains_key(*id));
            self.clock.timers.retain(|(id, _), _| nodes.contains_key(*id));
        }
        self.end_lapsed_claims();
        self.release_hidden();
        self.release_drag_session();
        for id in self.fresh.drain(..) {
            if let Some(node) = self.nodes.get_mut(id) {
                node.fresh = false;
            }
        }
        self.clock.end_run();
    }

    pub(super) fn remove(&mut self, id: NodeId) {
        let Some(node) = self.nodes.remove(id) else { return };
        if let Some(parent) = node.parent.filter(|_| node.is_indexed) {
            self.by_identity.remove(&self.index_key(parent, node.identity));
        }
        self.changes.removed.push(id);
        self.builder.claimed.extend(node.subscriptions.iter().flat_map(|said| said.claimed()));
        self.transformed.remove(&id);
        self.sliding.forget(id);
        self.folds.remove(&id);
        self.presence.exits.remove(&id);
        self.tracked_texts.remove(&id);
        for child in node.children {
            self.remove(child);
        }
    }
}
