//! Where Tab takes the focus.

use super::bookmark::{Bookmark, Side};
use super::{NodeId, Reads, Signals, Tree};
use crate::style::{BehaviorFlags, Interest};

/// Sorts the stops: by `tab_index`, with 0 last, and then by the order of declaration.
type Rank = (i16, usize);

/// One press of Tab.
struct Step {
    next: Option<NodeId>,
    goes_round: bool,
    /// The lists on the way, which may have a nearer stop that is not built.
    searchers: Vec<(NodeId, NodeId)>,
}

impl Tree {
    fn rank(&self, id: NodeId, position: usize) -> Rank {
        (Some(self.nodes[id].behavior.tab_index).filter(|index| *index > 0).unwrap_or(i16::MAX), position)
    }

    /// A scroller with nothing focusable inside takes the focus itself, or the keyboard could not move it.
    fn is_lone_scroller(&self, id: NodeId) -> bool {
        let node = &self.nodes[id];
        let is_stop = |id: NodeId| self.can_focus(id) && self.nodes[id].behavior.tab_index >= 0;
        node.behavior.has(BehaviorFlags::FOCUSABLE_SCROLLER)
            && node.is_enabled()
            && node.scroll.as_ref().is_some_and(|scroll| scroll.range.max_element() > 0.0)
            && !self.subtree(id).any(is_stop)
    }

    fn is_tab_stop(&self, id: NodeId) -> bool {
        let behavior = &self.nodes[id].behavior;
        let takes_focus = if behavior.interest.contains(Interest::FOCUS) {
            self.can_focus(id)
        } else {
            self.is_lone_scroller(id)
        };
        takes_focus && behavior.tab_index >= 0 && self.is_within_trap(id) && !self.is_skipped(id)
    }

    /// Whether Tab passes over a box with all that is around it. That stops at a popup, which has a Tab order of its own.
    pub fn is_skipped(&self, id: NodeId) -> bool {
        self.path_from(id).any(|id| self.nodes[id].behavior.skips_tab)
    }

    pub(crate) fn first_stop_in(&self, scope: NodeId) -> Option<NodeId> {
        let stops = self.subtree(scope).enumerate().filter(|&(_, id)| self.is_tab_stop(id));
        stops.min_by_key(|&(position, id)| self.rank(id, position)).map(|(_, id)| id)
    }

    /// The listening nodes that declare stops on demand, each with its enclosing box.
    pub(super) fn tab_searchers(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        let searchers =
            self.listeners().filter(|(.., subscriptions)| subscriptions.reads.contains(Reads::TAB));
        searchers.map(|(listener, owner, _)| (listener, owner))
    }

    fn next_stop(&self, backwards: bool, is_hidden: &dyn Fn(NodeId) -> bool) -> Step {
        let all: Vec<NodeId> = self.preorder().collect();
        let position = |id: NodeId| all.iter().position(|other| *other == id);
        let bookmarked = self.bookmark().and_then(|Bookmark { node, side, .. }| {
            let past = match side {
                Side::On => 0,
                Side::Inside => 1,
                Side::After => self.subtree(node).count(),
            };
            Some((if side == Side::On { self.rank(node, 0).0 } else { i16::MAX }, position(node)? + past))
        });
        let focused =
            self.focused().and_then(|id| Some(self.rank(id, position(id)? + usize::from(!backwards))));
        let start = focused.or(bookmarked);
        // Whether a node is a stop is slow to tell, so only one that would beat the best so far is asked.
        let mut next = None;
        for step in 0..all.len() {
            let position = if backwards { all.len() - 1 - step } else { step };
            let (id, rank) = (all[position], self.rank(all[position], position));
            let candidate = (rank < start.unwrap_or((0, 0)), rank, id);
            if next.is_none_or(|best| (candidate > best) == backwards)
                && self.is_tab_stop(id)
                && !is_hidden(id)
            {
                next = Some(candidate);
            }
        }
        let goes_round = next.is_none_or(|(is_before, ..)| is_before != backwards && start.is_some());

        // The stretch of the order that the step passes over, which is its two ends if it goes round.
        let from = start.map_or(if backwards { all.len() } else { 0 }, |(_, position)| position);
        let to = next.map_or(from, |(_, (_, position), _)| position);
        let (low, high) = if backwards { (to, from) } else { (from, to) };
        let origin = self.focused().or(self.bookmark().map(|bookmark| bookmark.node));
        let next = next.map(|(.., id)| id);
        let is_passed = |&(_, owner): &(NodeId, NodeId)| {
            let Some(first) = position(owner) else { return false };
            let (reaches, starts) = (first + self.subtree(owner).count() >= low, first <= high);
            let part =
                |id: Option<NodeId>| self.ancestry(id?).find(|&id| self.nodes[id].parent == Some(owner));
            let stays_in_part = !goes_round && part(origin).is_some() && part(origin) == part(next);
            let is_on_way = if goes_round { reaches || starts } else { reaches && starts };
            let is_open =
                self.nodes[owner].is_enabled() && self.is_within_trap(owner) && !self.is_skipped(owner);
            is_on_way && is_open && !stays_in_part
        };
        Step { next, goes_round, searchers: self.tab_searchers().filter(is_passed).collect() }
    }

    /// Moves the focus to the next stop that is not hidden, or round to the first. Says whether it stays in the tree.
    pub(crate) fn cycle_focus(
        &mut self,
        backwards: bool,
        is_hidden: &dyn Fn(NodeId) -> bool,
        run_view: &mut dyn FnMut(&mut Tree),
    ) -> bool {
        let mut step = self.next_stop(backwards, is_hidden);
        if !step.searchers.is_empty() {
            for &(listener, owner) in &step.searchers {
                self.reopen(listener);
                self.focus.searches.push((owner, backwards));
            }
            run_view(self);
            self.focus.searches.clear();
            self.restyle();
            step = self.next_stop(backwards, is_hidden);
        }
        if step.goes_round && self.window.is_embedded && self.trap().is_none() {
            self.release_focus();
            return false;
        }
        if let Some(next) = step.next {
            (self.focus.by_keyboard, self.focus.tabbed_backwards) = (true, backwards);
            self.visit(next);
            self.signal(next, Signals::TABBED_TO);
        }
        true
    }
}
