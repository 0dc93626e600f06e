//! Which nodes play `enter` and `exit`, where the view knows better than the tree: a virtual list's rows come and go
//! with scrolling, while their items stay.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, NodeId, Tree};
use crate::style::States;

#[derive(Default)]
pub(super) struct Presence {
    /// Nothing in these plays `enter` in this frame.
    pub(super) settled: FxHashSet<NodeId>,
    /// The nodes that are left out, and whether all that is in each plays `exit`, or nothing does.
    pub(super) exits: FxHashMap<NodeId, bool>,
}

impl Tree {
    pub(crate) fn skip_enter(&mut self, id: NodeId) {
        self.presence.settled.insert(id);
    }

    pub(crate) fn set_exit(&mut self, id: NodeId, plays: bool) {
        if self.nodes.get(id).is_some_and(|node| node.stamp != self.builder.stamp) {
            self.presence.exits.insert(id, plays);
        }
    }

    pub(crate) fn skip_layout_animation(&mut self, id: NodeId) {
        if !self.sliding.skipped.contains(&id) {
            self.sliding.skipped.push(id);
        }
    }

    /// Whether anything in a subtree has a style for this state.
    pub(crate) fn has_style_for(&self, id: NodeId, state: States) -> bool {
        self.nodes.get(id).is_some_and(|node| {
            node.declares.states.contains(state)
                || node.children.iter().any(|&id| self.has_style_for(id, state))
        })
    }

    /// Whether a node is new, and starts from its `enter` style.
    #[inline]
    pub(super) fn enters(&self, id: NodeId) -> bool {
        let (node, settled) = (&self.nodes[id], &self.presence.settled);
        node.fresh
            && node.declares.states.contains(States::ENTER)
            && (settled.is_empty() || !self.ancestry(id).any(|id| settled.contains(&id)))
    }

    /// Whether a node plays its `exit` because all of something around it does.
    #[inline]
    pub(super) fn exits_with_ancestor(&self, id: NodeId) -> bool {
        let exits = &self.presence.exits;
        !exits.is_empty()
            && self.ancestry(id).any(|id| self.nodes[id].leaving && exits.get(&id) == Some(&true))
    }

    /// Whether `test` holds for any of the boxes that play their `exit` when this node is left out.
    pub(super) fn any_exiting(&self, id: NodeId, test: &impl Fn(&Node) -> bool) -> bool {
        let node = &self.nodes[id];
        match self.presence.exits.get(&id) {
            Some(&plays) => plays && self.subtree(id).any(|id| test(&self.nodes[id])),
            None if node.is_box() => test(node),
            None => node.children.iter().any(|&child| self.any_exiting(child, test)),
        }
    }

    pub(crate) fn is_lingering(&self, id: NodeId) -> bool {
        self.nodes.get(id).is_some_and(|node| node.leaving && !node.orphaned)
    }

    /// The siblings that linger just before a node, the nearest first.
    pub(crate) fn lingering_before(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let before = self.nodes.get(id).filter(|_| !self.leaving.is_empty()).and_then(|node| {
            let (siblings, index) = (&self.nodes[node.parent?].children, node.index as usize);
            (siblings.get(index) == Some(&id)).then(|| &siblings[..index])
        });
        before.unwrap_or_default().iter().rev().copied().take_while(|&id| self.is_lingering(id))
    }

    pub(crate) fn frame_number(&self) -> u64 {
        self.sliding.frame
    }

    /// Ends what the view and the host said of this frame alone.
    pub fn end_frame(&mut self) {
        self.presence.settled.clear();
        self.sliding.skipped.clear();
        self.sliding.frame += 1;
    }
}
