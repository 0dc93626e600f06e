//! Catches a panic without printing it. Other threads' panics, and so other tests', are printed as ever.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tilepane_core::mute_warnings;

use crate::identify::source;
use crate::testing::trace::panics;

#[derive(Clone, Debug)]
pub(super) struct Panic {
    pub(super) message: String,
    /// `file:line:column`. It is unknown for a panic that came from another thread, as a task's does.
    pub(super) place: Option<String>,
}

/// Runs `work` with no panic and no warning printed.
pub(super) fn quietly<T>(work: impl FnOnce() -> T) -> Result<T, Panic> {
    panics::listen();
    let (were_panics_muted, were_warnings_muted) = (panics::mute(true), mute_warnings(true));
    let outcome = catch_unwind(AssertUnwindSafe(work));
    panics::mute(were_panics_muted);
    mute_warnings(were_warnings_muted);
    outcome.map_err(|payload| {
        let panics::Panic { message, site, .. } = panics::caught(&*payload);
        let place = site.map(|(file, line, column)| format!("{}:{column}", source::place(&file, line)));
        Panic { message, place }
    })
}
