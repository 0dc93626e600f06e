//! Counts the content that is on its way from other threads, so that a test can wait for it.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Tree;

/// Says that something to show is on its way, until it is dropped. Get one from
/// [`Ui::loading`](crate::Ui::loading).
#[must_use = "the load ends when this is dropped"]
pub struct Loading(Arc<Loads>);

#[derive(Default)]
pub(crate) struct Loads {
    tally: Mutex<Tally>,
    ended: Condvar,
}

#[derive(Default)]
struct Tally {
    under_way: usize,
    began_since_wait: bool,
}

impl Loads {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn begin(self: &Arc<Self>) -> Loading {
        let mut tally = self.tally();
        *tally = Tally { under_way: tally.under_way + 1, began_since_wait: true };
        Loading(self.clone())
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.0.tally().under_way -= 1;
        self.0.ended.notify_all();
    }
}

impl Tree {
    /// A token like that of [`Ui::loading`](crate::Ui::loading).
    pub fn loading(&self) -> Loading {
        self.clock.loads.begin()
    }

    /// Blocks until every [`Loading`] has been dropped, and says whether there were any since the last call.
    ///
    /// # Panics
    /// If none ends for as long as `patience`.
    pub fn wait_for_loads(&self, patience: Duration) -> bool {
        let loads = &self.clock.loads;
        let mut tally = loads.tally();
        while tally.under_way > 0 {
            let wait;
            (tally, wait) = loads.ended.wait_timeout(tally, patience).unwrap_or_else(PoisonError::into_inner);
            assert!(!wait.timed_out(), "something was still loading after {patience:?}");
        }
        std::mem::take(&mut tally.began_since_wait)
    }
}
