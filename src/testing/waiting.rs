//! Waits for the program's other threads.

use std::time::{Duration, Instant};

use super::harness::Harness;
use super::locate::lookup;
use super::session::Session;
use super::trace::Detail;
use super::widget::Widget;
use crate::identify::query::Query;

/// How long a test waits, in real time.
const PATIENCE: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(5);

impl<S> Session<'_, S> {
    /// Runs the view each time a waker asks. Says whether `done` came to hold in time.
    fn wait(&mut self, mut done: impl FnMut(&Self) -> bool) -> bool {
        let start = Instant::now();
        self.send([]);
        while !done(self) {
            if start.elapsed() >= PATIENCE {
                return false;
            }
            if self.wakes.recv_timeout(POLL).is_ok() {
                self.frame();
            }
        }
        true
    }
}

impl<'view, S> Harness<'view, S> {
    /// Runs the view each time a waker asks, until `done` holds. The clock stands still meanwhile.
    ///
    /// # Panics
    /// After ten seconds of real time.
    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&S) -> bool) {
        assert!(
            self.act("Wait for a condition", Detail::None).wait(|session| done(&session.state)),
            "the condition was still false after {PATIENCE:?}. Does the background work call `wake()` on a \
             `ui.waker()`? Timers fire only in `advance`"
        );
    }

    /// The same, until a widget matches and is not disabled.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::Harness};
    /// let mut app = Harness::new((None, 0), |(task, sum), ui| {
    ///     let task = task.get_or_insert_with(|| Task::spawn(ui, |_| (1..=100).sum()));
    ///     *sum = task.finished(ui).unwrap_or(*sum);
    ///     label(sum).show(ui);
    /// });
    /// app.wait_for("5050");
    /// ```
    ///
    /// # Panics
    /// After ten seconds of real time, or if several widgets match.
    #[track_caller]
    pub fn wait_for(&mut self, query: impl Into<Query>) -> Widget<'_, 'view, S> {
        let query = query.into();
        let has_come = self.act("Wait for a widget", Detail::None).wait(|session| {
            let driver = session.driver();
            lookup(driver, &query).is_some_and(|node| !driver.tree.nodes[node].behavior.disabled)
        });
        let widget = self.get(query.clone());
        assert!(has_come, "the {query} was still disabled after {PATIENCE:?}");
        widget
    }
}
