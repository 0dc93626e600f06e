//! The newest commit, as far as the compositor has animated and scrolled it.

use std::time::Duration;

use tilepane_core::input::InputEvent;
use tilepane_core::route::Ticket;
use tilepane_core::tree::NodeId;

use super::assemble::assemble;
use super::input::Input;
use super::scene::Scene;
use super::{live, loops, planes};
use crate::commit::Commit;

/// A stream wakes only the view, so while that is late the compositor looks for frames this often.
const VIDEO_POLL: Duration = Duration::from_millis(8);

#[derive(Default)]
pub(super) struct Active {
    commit: Option<Commit>,
    pub(super) input: Input,
    /// Whether the commit differs from the last scene.
    is_new: bool,
    /// Whether its trees have changed since its spaces were resolved.
    has_moved: bool,
    /// The time of the last scene. A commit that took long to make is older, and must not take animations back.
    time: Duration,
    hides_caret: bool,
    /// Whether there has been a new scene since the commit was last [copied](Self::copy_if_new).
    is_uncopied: bool,
    /// The videos whose playheads are past the frames that were painted.
    advanced: Vec<NodeId>,
}

impl Active {
    pub(super) fn replace(&mut self, mut commit: Commit) {
        self.advanced.clear();
        for old in self.commit.take().into_iter().flat_map(|old| old.videos) {
            let mut videos = commit.videos.iter_mut();
            if let Some(video) =
                videos.find(|new| new.item.node == old.item.node && old.playhead.is_ahead_of(&new.playhead))
            {
                video.playhead = old.playhead;
                self.advanced.push(video.item.node);
            }
        }
        self.has_moved = self.input.replay(&mut commit);
        (self.commit, self.is_new) = (Some(commit), true);
    }

    pub(super) fn intercept(&mut self, event: &InputEvent, now: Duration) -> Ticket {
        let (ticket, has_scrolled) = self.input.intercept(self.commit.as_mut(), event, now);
        self.has_moved |= has_scrolled;
        ticket
    }

    /// The scene for the time `now`, unless that is the last one again.
    pub(super) fn next_scene(&mut self, now: Duration) -> Option<Scene> {
        let commit = self.commit.as_mut()?;
        self.time = self.time.max(now).max(commit.time);
        self.has_moved |= commit.time < self.time && commit.trees.advance(self.time);
        commit.time = self.time;
        if std::mem::take(&mut self.has_moved) {
            self.is_new = true;
            commit.resolve();
            planes::sort(commit);
        }
        let hidden_caret = commit.caret.filter(|(_, blink)| !blink.is_on(self.time));
        self.is_new |= std::mem::replace(&mut self.hides_caret, hidden_caret.is_some()) != self.hides_caret;
        let mut scene = std::mem::take(&mut self.is_new).then(|| assemble(commit))?;
        self.is_uncopied = true;
        hidden_caret.inspect(|&(caret, _)| live::hide_caret(&mut scene, caret));
        let advanced = commit.videos.iter().filter(|video| self.advanced.contains(&video.item.node));
        advanced.for_each(|video| live::show_frame(&mut scene, video));
        Some(scene)
    }

    pub(super) fn copy_if_new(&mut self) -> Option<Commit> {
        let commit = self.commit.as_ref().filter(|_| std::mem::take(&mut self.is_uncopied))?;
        Some(Commit { videos: Vec::new(), ..commit.clone() })
    }

    pub(super) fn shows_loop(&self) -> bool {
        self.commit.as_ref().is_some_and(loops::any_in_view)
    }

    /// When the caret next comes or goes.
    pub(super) fn next_blink(&self) -> Option<Duration> {
        self.commit.as_ref()?.caret?.1.next_change(self.time)
    }

    /// Takes the video frames that have come. Says when there is next something to show or to look for, apart from
    /// loops and the caret.
    pub(super) fn poll(&mut self, now: Duration) -> Option<Duration> {
        let commit = self.commit.as_mut()?;
        for video in &mut commit.videos {
            let has_new_frame = video.playhead.advance();
            self.is_new |= has_new_frame;
            if has_new_frame && !self.advanced.contains(&video.item.node) {
                self.advanced.push(video.item.node);
            }
        }
        let is_due = self.is_new || self.has_moved || commit.trees.is_in_transition();
        is_due.then_some(now).or((!commit.videos.is_empty()).then(|| now + VIDEO_POLL))
    }
}
