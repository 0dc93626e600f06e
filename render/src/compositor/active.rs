//! The newest commit, as far as the compositor has animated it.

use std::time::Duration;

use super::assemble::assemble;
use super::loops;
use super::scene::Scene;
use crate::commit::Commit;

#[derive(Default)]
pub(super) struct Active {
    commit: Option<Commit>,
    /// Whether it differs from the last scene.
    is_new: bool,
    /// The time of the last scene. A commit that took long to make is older, and must not take animations back.
    time: Duration,
}

impl Active {
    pub(super) fn replace(&mut self, commit: Commit) {
        (self.commit, self.is_new) = (Some(commit), true);
    }

    /// The scene for the time `now`, unless that is the last one again.
    pub(super) fn next_scene(&mut self, now: Duration) -> Option<Scene> {
        self.time = self.time.max(now);
        let commit = self.commit.as_mut()?;
        if commit.time < self.time && commit.trees.advance(self.time) {
            (commit.spaces, self.is_new) = (commit.trees.resolve(), true);
        }
        commit.time = self.time.max(commit.time);
        std::mem::take(&mut self.is_new).then(|| assemble(commit))
    }

    pub(super) fn shows_loop(&self) -> bool {
        self.commit.as_ref().is_some_and(loops::any_in_view)
    }
}
