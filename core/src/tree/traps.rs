//! Boxes that keep the focus inside themselves, and give it back when they go.

use super::bookmark::Bookmark;
use super::{Dismissal, NodeId, Signals, Tree};
use crate::desktop::WindowRelation;

pub(super) struct Trap {
    node: NodeId,
    /// Where the keyboard goes back to: the first of these that is within reach.
    heirs: Vec<Bookmark>,
}

/// Each trap that replaces another inherits its heirs, and a long series of them must not pile those up.
const MOST_HEIRS: usize = 64;

impl Tree {
    fn standing_traps(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.focus.traps.iter().map(|trap| trap.node).filter(|&id| {
            self.is_present(id) && self.nodes[id].behavior.traps_focus && self.nodes[id].is_enabled()
        })
    }

    /// The node that the focus is kept in.
    pub(crate) fn trap(&self) -> Option<NodeId> {
        self.standing_traps().next_back()
    }

    /// The innermost trap that is more than a popup which any press closes, as a calendar is.
    pub(crate) fn modal_trap(&self) -> Option<NodeId> {
        let is_light = |dismissal| matches!(dismissal, Dismissal::Outside | Dismissal::OutsideAnchor);
        self.standing_traps().rfind(|&id| !self.nodes[id].dismissal().is_some_and(is_light))
    }

    /// Whether the user has to finish with this window, or with a dialog in it, before the program takes commands.
    pub(crate) fn is_modal(&self) -> bool {
        self.window.settings.relation == WindowRelation::Modal || self.modal_trap().is_some()
    }

    /// Whether a modal dialog keeps the user from the node.
    pub fn is_behind_modal(&self, id: NodeId) -> bool {
        self.modal_trap().is_some_and(|trap| !self.is_within(id, Some(trap)))
    }

    /// Whether there is no trap, or the node belongs to it or is in a popup that stays above it.
    pub fn is_within_trap(&self, id: NodeId) -> bool {
        self.is_within(id, self.trap())
    }

    pub(crate) fn is_within(&self, id: NodeId, trap: Option<NodeId>) -> bool {
        let is_above = || self.ancestry(id).any(|id| self.nodes[id].dismissal() == Some(Dismissal::Never));
        trap.is_none_or(|trap| self.belongs_to(id, trap) || is_above())
    }

    /// Leaves the focus to `pressed` if the press has dismissed the trap, as a click beside a calendar does.
    pub(crate) fn pass_on_focus(&mut self, pressed: NodeId) {
        let dismissed = self.trap().filter(|&id| self.nodes[id].signals.contains(Signals::DISMISSED));
        if let Some(trap) = self.focus.traps.iter_mut().rfind(|trap| Some(trap.node) == dismissed) {
            trap.heirs.retain(|heir| heir.node != pressed);
            trap.heirs.insert(0, Bookmark::on(pressed));
        }
    }

    /// Sets up the traps that have just appeared, while the focus is at `resting`. Says whether there were any.
    pub(super) fn open_traps(&mut self, resting: Option<NodeId>) -> bool {
        let new = std::mem::take(&mut self.focus.new_traps);
        for &node in &new {
            let mut heirs: Vec<Bookmark> = match resting {
                Some(id) => self.with_anchors(id).map(Bookmark::on).collect(),
                None => self.focus.bookmark.into_iter().collect(),
            };
            heirs.extend(self.focus.traps.last().into_iter().flat_map(|outer| &outer.heirs).take(MOST_HEIRS));
            self.focus.traps.push(Trap { node, heirs });
        }
        !new.is_empty()
    }

    /// Gives the focus back from traps that have gone, unless it has already left them.
    pub(super) fn release_traps(&mut self) {
        self.update_heirs();
        let stands = |tree: &Self, id| tree.is_present(id) && tree.nodes[id].behavior.traps_focus;
        while let Some(index) = self.focus.traps.iter().rposition(|trap| !stands(self, trap.node)) {
            let Trap { node, heirs } = self.focus.traps.remove(index);
            let is_outside = |id| !self.ancestry(id).any(|id| id == node);
            if self.focused().is_some_and(|id| self.is_present(id) && is_outside(id)) {
                continue;
            }
            if let Some(heir) = heirs.into_iter().find(|heir| self.is_within_trap(heir.node)) {
                self.go_back_to(heir);
            }
        }
    }

    /// An heir that dies leaves its place to go on from, unless a whole popup or trap goes with it.
    fn update_heirs(&mut self) {
        for index in 0..self.focus.traps.len() {
            let mut heirs = std::mem::take(&mut self.focus.traps[index].heirs);
            let closes = |id: NodeId| {
                let node = &self.nodes[id];
                let is_closed = node.is_closed() || !self.is_present(id);
                (node.anchor().is_some() || node.behavior.traps_focus) && is_closed
            };
            heirs.retain(|heir| !self.ancestry(heir.node).any(closes));
            self.focus.traps[index].heirs = heirs.into_iter().filter_map(|heir| self.rescue(heir)).collect();
        }
    }
}
