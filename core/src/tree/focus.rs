use super::{NodeId, Signals, Tree};
use crate::style::{Interest, States};

/// Who has the keyboard.
#[derive(Default)]
pub(crate) struct Focus {
    pub(crate) node: Option<NodeId>,
    /// Whether the keyboard was used last, so that a new focus shows its ring.
    pub(crate) by_keyboard: bool,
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

    pub(super) fn drop_unusable_focus(&mut self) {
        if self.focus.node.is_some_and(|id| !self.can_focus(id)) {
            self.set_focus(None);
        }
    }

    /// Moves the focus to the next node that takes it, in the order of declaration.
    pub(crate) fn cycle_focus(&mut self, backwards: bool) {
        let mut stops: Vec<NodeId> = self.preorder().filter(|&id| self.can_focus(id)).collect();
        if backwards {
            stops.reverse();
        }
        let after = stops.iter().position(|&id| Some(id) == self.focus.node).map_or(0, |index| index + 1);
        if let Some(&next) = stops.get(after).or(stops.first()) {
            self.set_focus(Some(next));
            self.signal(next, Signals::TABBED_TO);
            self.reveal(next);
        }
    }
}
