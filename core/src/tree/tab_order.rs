//! Where Tab takes the focus.

use super::{NodeId, Signals, Tree};
use crate::style::{Interest, Role};

/// Sorts the stops: by `tab_index`, with 0 last, and then by the order of declaration.
type Rank = (i16, usize);

impl Tree {
    fn rank(&self, id: NodeId, position: usize) -> Rank {
        (Some(self.nodes[id].behavior.tab_index).filter(|index| *index > 0).unwrap_or(i16::MAX), position)
    }

    /// A scroller with nothing focusable inside takes the focus itself, or the keyboard could not move it.
    fn is_lone_scroller(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        let is_stop = |id: NodeId| self.can_focus(id) && self.nodes[id].behavior.tab_index >= 0;
        matches!(node.behavior.role, Role::ScrollView | Role::List)
            && node.is_enabled()
            && node.scroll.as_ref().is_some_and(|scroll| scroll.range.max_element() > 0.0)
            && !self.subtree(id).any(is_stop)
    }

    fn is_tab_stop(&self, id: NodeId) -> bool {
        let behavior = self.nodes[id].behavior;
        let takes_focus = if behavior.interest.contains(Interest::FOCUS) {
            self.can_focus(id)
        } else {
            self.is_lone_scroller(id)
        };
        takes_focus && behavior.tab_index >= 0 && self.is_within_trap(id) && !self.is_skipped(id)
    }

    /// It stops at a popup, which has a Tab order of its own.
    fn is_skipped(&self, id: NodeId) -> bool {
        self.path_from(id).any(|id| self.nodes[id].behavior.skips_tab)
    }

    pub(crate) fn first_stop_in(&self, scope: NodeId) -> Option<NodeId> {
        let stops = self.subtree(scope).enumerate().filter(|&(_, id)| self.is_tab_stop(id));
        stops.min_by_key(|&(position, id)| self.rank(id, position)).map(|(_, id)| id)
    }

    /// Moves the focus to the next stop that is not hidden, or round to the first. Says whether it stays in the tree.
    pub(crate) fn cycle_focus(&mut self, backwards: bool, is_hidden: &dyn Fn(NodeId) -> bool) -> bool {
        let all: Vec<NodeId> = self.preorder().collect();
        let position = |id: NodeId| all.iter().position(|other| *other == id);
        let lost_at = self.focus.lost_at.and_then(|(parent, index)| {
            let before = self.nodes.get(parent)?.children.iter().take(index as usize);
            Some((
                i16::MAX,
                position(parent)? + 1 + before.map(|&child| self.subtree(child).count()).sum::<usize>(),
            ))
        });
        let focused =
            self.focused().and_then(|id| Some(self.rank(id, position(id)? + usize::from(!backwards))));
        let start = focused.or(lost_at).unwrap_or((0, 0));
        let stops = all.iter().enumerate().filter(|&(_, &id)| self.is_tab_stop(id) && !is_hidden(id));
        let stops = stops
            .map(|(position, &id)| (self.rank(id, position), id))
            .map(|(rank, id)| (rank < start, rank, id));
        let next = if backwards { stops.max() } else { stops.min() };
        let goes_round =
            next.is_none_or(|(is_before, ..)| is_before != backwards && focused.or(lost_at).is_some());
        if goes_round && self.window.is_embedded && self.trap().is_none() {
            self.release_focus();
            return false;
        }
        if let Some((.., next)) = next {
            (self.focus.by_keyboard, self.focus.tabbed_backwards) = (true, backwards);
            self.set_focus(Some(next));
            self.signal(next, Signals::TABBED_TO);
            self.reveal(next);
        }
        true
    }
}
