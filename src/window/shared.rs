//! What the view's thread shares with the compositor's, and that thread's work: it draws only while the view is late.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tilepane_core::tree::WindowId;

use super::handover::Handover;
use super::presenter::Presenter;

/// The least that the compositor's thread rests between frames, so that the view's thread can get the locks.
const REST: Duration = Duration::from_millis(1);

/// Locks are taken in this order: the presenters, a compositor, the hand-over. The event loop takes only the last.
#[derive(Default)]
pub(super) struct Shared {
    pub(super) handover: Handover,
    presenters: Mutex<Presenters>,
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
        self.presenters.lock().unwrap_or_else(PoisonError::into_inner)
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
                let compositor = presenter.compositor.clone();
                presenter.offer_frame(|| compositor.lock().present());
            }
            self.handover.schedule(presenters.next_frame().map(|time| time.max(Instant::now() + REST)));
        }
    }
}
