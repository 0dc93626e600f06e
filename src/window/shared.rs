//! What the view's thread shares with the compositor's, and that thread's work: it draws only while the view is late.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::{Duration, Instant};

use tilepane_core::tree::WindowId;

use super::handover::Handover;
use super::messages::Report;
use super::presenter::Presenter;
use crate::Error;

/// The least that the compositor's thread rests between frames, so that the view's thread can get the locks.
const REST: Duration = Duration::from_millis(1);

/// Locks are taken in this order: the presenters, a compositor, the hand-over. The event loop takes only the last.
#[derive(Default)]
pub(super) struct Shared {
    pub(super) handover: Handover,
    presenters: Mutex<Presenters>,
    is_display_lost: AtomicBool,
}

/// One for each real window.
#[derive(Default)]
pub(super) struct Presenters(pub(super) Vec<Presenter>);

impl Presenters {
    pub(super) fn get(&mut self, id: WindowId) -> Option<&mut Presenter> {
        self.0.iter_mut().find(|presenter| presenter.id == id)
    }

    pub(super) fn next_frame(&self) -> Option<Instant> {
        self.0.iter().filter_map(Presenter::next_frame).min()
    }
}

impl Shared {
    /// Never hold the guard while the view runs.
    pub(super) fn presenters(&self) -> MutexGuard<'_, Presenters> {
        let mut presenters = self.presenters.lock().unwrap_or_else(PoisonError::into_inner);
        if self.is_display_lost.load(Ordering::Acquire) {
            // A graphics driver may hang or crash when it is asked to draw on a display that has gone, or to let go of it.
            std::mem::forget(std::mem::take(&mut presenters.0));
        }
        presenters
    }

    /// Ends the program, and keeps both threads from starting another frame.
    pub(super) fn lose_display(&self, cause: String) {
        self.is_display_lost.store(true, Ordering::Release);
        self.handover.post([Report::Ended(Error::DisplayLost(cause))]);
    }

    /// Whether either thread is in the middle of a frame.
    pub(super) fn is_drawing(&self) -> bool {
        matches!(self.presenters.try_lock(), Err(TryLockError::WouldBlock))
    }

    /// The compositor's thread. It returns once the hand-over is closed.
    pub(super) fn composite_while_late(&self) {
        while self.handover.wait_until_late() {
            let mut presenters = self.presenters();
            let Some(reports) = self.handover.step_in() else { continue };
            for (id, report) in reports {
                presenters.get(id).into_iter().for_each(|presenter| presenter.receive(report));
            }
            for presenter in &mut presenters.0 {
                presenter.intercept(&self.handover);
                presenter.go_on_alone();
            }
            self.handover.schedule(presenters.next_frame().map(|time| time.max(Instant::now() + REST)));
        }
    }
}
