use super::{NodeId, Signals, Tree};
use crate::style::{Interest, States};

/// Who has the keyboard.
#[derive(Default)]
pub(crate) struct Focus {
    pub(crate) node: Option<NodeId>,
    /// Whether the keyboard was used last, so that a new focus shows its ring.
    pub(crate) by_keyboard: bool,
    /// Where the last focused node was when it died or was disabled: a parent, and a place among its children.
    lost_at: Option<(NodeId, u32)>,
    /// What the view asked for in this run.
    pub(crate) requested: Option<NodeId>,
}

impl Tree {
    /// The node that has the keyboard focus.
    pub fn focused(&self) -> Option<NodeId> {
        self.focus.node
    }

    pub(crate) fn can_focus(&self, id: NodeId) -> bool {
        self.nodes
            .get(id)
            .is_some_and(|node| node.behavior.interest.contains(Interest::FOCUS) && node.is_enabled())
    }

    pub(crate) fn set_focus(&mut self, new: Option<NodeId>) {
        let old = std::mem::replace(&mut self.focus.node, new);
        self.focus.lost_at.take_if(|_| new.is_some());
        if let Some(old) = old.filter(|_| old != new) {
            self.set_state(old, States::FOCUSED, false);
            self.set_state(old, States::KEYBOARD_FOCUSED, false);
            self.signal(old, Signals::LOST_FOCUS);
        }
        if let Some(id) = new {
            self.set_state(id, States::FOCUSED, true);
            self.set_state(id, States::KEYBOARD_FOCUSED, self.focus.by_keyboard);
            if old != new {
                self.signal(id, Signals::GAINED_FOCUS);
            }
        }
    }

    /// Grants the view's request for the focus, once styles say whether the node can take it.
    pub fn grant_focus_request(&mut self) {
        if let Some(id) =
            self.focus.requested.take().filter(|&id| self.can_focus(id) && self.focus.node != Some(id))
        {
            self.builder.rerun_site = self.nodes[id].site;
            self.set_focus(Some(id));
            self.reveal(id);
        }
    }

    /// Takes the focus from a node that is about to die or cannot keep it. From a popup that closes, it
    /// goes back to the anchor.
    pub(super) fn drop_unusable_focus(&mut self) {
        let Some(id) = self.focus.node else { return };
        let is_going = |id: &NodeId| self.nodes[*id].orphaned || self.nodes[*id].leaving;
        let going = self.ancestry(id).filter(is_going).last();
        if going.is_none() && self.can_focus(id) {
            return;
        }
        let anchors = self.ancestry(id).filter_map(|id| Some(self.nodes[id].anchor()?.node));
        let anchor = anchors
            .filter(|_| going.is_some())
            .find(|&anchor| self.can_focus(anchor) && !self.ancestry(anchor).any(|id| is_going(&id)));
        let gone = &self.nodes[going.unwrap_or(id)];
        let place = gone.parent.map(|parent| (parent, gone.index));
        self.set_focus(anchor);
        self.focus.lost_at = place;
    }

    /// Moves the focus to the next node that takes it, in the order of declaration.
    pub(crate) fn cycle_focus(&mut self, backwards: bool) {
        let all: Vec<NodeId> = self.preorder().collect();
        let position = |id: NodeId| all.iter().position(|other| *other == id);
        let lost_at = self.focus.lost_at.and_then(|(parent, index)| {
            let before = self.nodes.get(parent)?.children.iter().take(index as usize);
            Some(position(parent)? + 1 + before.map(|&child| self.subtree(child).count()).sum::<usize>())
        });
        let focused = self.focus.node.and_then(position).map(|index| index + usize::from(!backwards));
        let (before, after) = all.split_at(focused.or(lost_at).unwrap_or(0));
        let mut stops = after.iter().chain(before).copied().filter(|&id| self.can_focus(id));
        if let Some(next) = if backwards { stops.next_back() } else { stops.next() } {
            self.set_focus(Some(next));
            self.signal(next, Signals::TABBED_TO);
            self.reveal(next);
        }
    }
}
