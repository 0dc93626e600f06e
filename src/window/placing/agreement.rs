//! The view's side. It believes what it asked for, until the system says otherwise or has stayed silent.

use std::time::{Duration, Instant};

use tilepane_core::desktop::WindowPlacement;
use tilepane_core::tree::Tree;

use super::Standing;

/// A window manager that refuses says nothing.
const PATIENCE: Duration = Duration::from_millis(500);

pub(in crate::window) struct Agreement {
    /// What the tree held when the two last spoke.
    shared: Standing,
    reported: Option<Standing>,
    /// When a request counts as refused.
    deadline: Option<Instant>,
}

fn standing_of(tree: &Tree) -> Standing {
    Standing::new(tree.window.placement(), tree.window.is_minimized())
}

impl Agreement {
    pub(in crate::window) fn new(asked: WindowPlacement) -> Self {
        Self { shared: Standing::new(asked, false), reported: None, deadline: None }
    }

    /// The old and the new standing, if the view has changed it.
    pub(in crate::window) fn follow(&mut self, tree: &Tree, now: Instant) -> Option<(Standing, Standing)> {
        let new = standing_of(tree);
        let old = std::mem::replace(&mut self.shared, new);
        (old != new).then(|| {
            // A hidden window is placed once it is shown, and reports that.
            self.deadline = (!tree.window.settings.hidden).then(|| now + PATIENCE);
            (old, new)
        })
    }

    /// Tells the view what the system says, unless that would undo a request that has yet to be sent.
    pub(in crate::window) fn notice(&mut self, tree: &mut Tree, reported: Standing) {
        self.reported = Some(reported);
        if standing_of(tree) == self.shared {
            let mut placement = reported.placement;
            placement.fullscreen = tree.window.settings.fullscreen;
            tree.set_placement(placement);
            tree.set_minimized(reported.is_minimized);
            (self.shared, self.deadline) = (reported, None);
        }
    }

    pub(in crate::window) fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// Goes back to the last report once a request has had its time. Says whether it did.
    pub(in crate::window) fn give_up(&mut self, tree: &mut Tree, now: Instant) -> bool {
        let overdue = self.deadline.take_if(|deadline| *deadline <= now).and(self.reported);
        overdue.map(|reported| self.notice(tree, reported)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use tilepane_core::text::Fonts;

    use super::*;

    #[test]
    fn a_request_outlives_an_older_report_and_is_taken_back_if_the_system_ignores_it() {
        let (mut tree, now) = (Tree::new(Fonts::bundled(), || ()), Instant::now());
        let mut agreement = Agreement::new(tree.window.placement());
        let real = Standing::new(WindowPlacement::new(300, 200).at(5, 5), false);
        tree.set_minimized(true);
        agreement.notice(&mut tree, real);
        assert!(agreement.follow(&tree, now).is_some_and(|(old, new)| !old.is_minimized && new.is_minimized));
        assert!(!agreement.give_up(&mut tree, now + PATIENCE / 2) && tree.window.is_minimized());
        assert!(agreement.give_up(&mut tree, now + PATIENCE));
        assert_eq!(standing_of(&tree), real);
        assert_eq!((agreement.follow(&tree, now), agreement.deadline()), (None, None));
    }
}
