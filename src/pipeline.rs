//! The passes from layout to the commit. Each is lent the tree to read, and this hands what it returns to the tree.

use tilepane_core::tree::{Dirty, Tree};
use tilepane_layout::{Flow, Placement, sticky_offset};
use tilepane_render::{Commit, CommitBuilder};

/// Everything that is derived from the tree, and could be made again from it.
#[derive(Default)]
pub(crate) struct Pipeline {
    flow: Flow,
    pub(crate) placement: Placement,
    commits: CommitBuilder,
}

impl Pipeline {
    /// One that has run no pass.
    pub(crate) fn anew(&self) -> Self {
        Self { placement: self.placement.anew(), ..Self::default() }
    }

    pub(crate) fn lay_out(&mut self, tree: &mut Tree) {
        if tree.changes.any(Dirty::LAYOUT) {
            let queued = tree.take_dirty(Dirty::LAYOUT);
            let result = tree.run_pass(|tree, stats| self.flow.update(tree, queued, stats));
            tree.accept_layout(result);
        }
    }

    /// Accepts the tree as it is, and places it. Says whether anything moved on screen.
    pub(crate) fn place(&mut self, tree: &mut Tree) -> bool {
        tree.accept_run();
        let removed = std::mem::take(&mut tree.changes.removed);
        self.flow.forget(tree, &removed);
        self.placement.forget(&removed);
        let mut moved = self.follow_layout(tree);
        // The room beside a popup's anchor is known only once that is placed.
        if self.survey_popups(tree) {
            self.lay_out(tree);
            moved |= self.follow_layout(tree);
            self.survey_popups(tree);
        }
        tree.arrange_changed_text();
        moved
    }

    /// Lays out this frame's step of each fold before anything else changes, so that boxes with a layout animation
    /// follow the fold rather than chase it.
    pub(crate) fn follow_folds(&mut self, tree: &mut Tree) {
        if tree.step_folds() {
            self.lay_out(tree);
            tree.apply_scroll_requests(sticky_offset);
            tree.skip_slides();
        }
    }

    fn follow_layout(&mut self, tree: &mut Tree) -> bool {
        tree.apply_scroll_requests(sticky_offset);
        let flights = tree.start_slides().into_iter();
        let flights: Vec<_> = flights
            .filter_map(|it| {
                Some((tree.nodes[it.node].depth, it, self.placement.drawn_corner(tree, it.node)?))
            })
            .collect();
        let mut moved = self.update_placement(tree);
        // Those further out go first, since they take the ones in them along.
        for level in flights.chunk_by(|a, b| a.0 == b.0) {
            for &(_, flight, corner) in level {
                if let Some(offset) = self.placement.offset_to(tree, flight.node, corner) {
                    tree.fly(flight, offset);
                }
            }
            tree.review_flights();
            moved |= self.update_placement(tree);
        }
        moved
    }

    fn update_placement(&mut self, tree: &mut Tree) -> bool {
        let changes = tree.take_dirty(Dirty::PLACING);
        let placing = tree.run_pass(|tree, stats| self.placement.update(tree, &self.flow, changes, stats));
        tree.mark_all(placing.changes);
        placing.moved
    }

    /// Tells the tree where its popups are. Says whether any has to be laid out or placed again.
    pub(crate) fn survey_popups(&self, tree: &mut Tree) -> bool {
        let mut has_changed = false;
        for index in 0..tree.popups().len() {
            let id = tree.popups()[index];
            has_changed |= tree.set_floating(id, self.placement.survey_popup(tree, id));
        }
        has_changed
    }

    /// Paints what changed, unless nothing did.
    pub(crate) fn commit(&mut self, tree: &mut Tree) -> Option<Commit> {
        let changes = tree.take_dirty(Dirty::DRAWING | Dirty::COMMIT);
        tree.run_pass(|tree, stats| self.commits.commit(tree, &self.placement, &changes, stats))
    }
}
