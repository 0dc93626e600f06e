//! The trace that a failed test leaves: one HTML file with each action, and the picture and the tree after it.
//!
//! While a test runs, [`recording`] keeps only handles to what the frames have made anyway. All drawing and
//! formatting waits for a failure.

mod action;
mod file;
mod page;
pub(super) mod panics;
mod recording;
mod replay;
mod secrets;

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::path::PathBuf;
use std::sync::LazyLock;

pub(super) use action::{Action, Detail};
use panics::Panic;
pub(super) use recording::Recording;

thread_local! {
    static IS_PAUSED: Cell<bool> = const { Cell::new(false) };
    static HARNESSES: Cell<usize> = const { Cell::new(0) };
    /// The recording of the harness that was dropped last, and where that was made, while no other lives. A test may
    /// yet fail on what it read from it.
    static RETIRED: RefCell<Option<(Recording, &'static Location<'static>)>> = const { RefCell::new(None) };
}

/// Runs `work` so that the harnesses which it makes keep no trace.
pub(super) fn untraced<R>(work: impl FnOnce() -> R) -> R {
    struct Resume(bool);
    impl Drop for Resume {
        fn drop(&mut self) {
            IS_PAUSED.set(self.0);
        }
    }
    let _resume = Resume(IS_PAUSED.replace(true));
    work()
}

/// Saves its recording if a panic drops it. It borrows nothing, so its `Drop` asks nothing of the test's borrows.
pub(super) struct Trace {
    /// `None` while tracing is off.
    pub(super) recording: Option<Recording>,
    /// Where the harness was made.
    origin: &'static Location<'static>,
    is_saved: Cell<bool>,
}

impl Trace {
    #[track_caller]
    pub(super) fn new() -> Self {
        static IS_WANTED: LazyLock<bool> =
            LazyLock::new(|| std::env::var_os("TILEPANE_TRACES").is_none_or(|value| value != "0"));
        HARNESSES.set(HARNESSES.get() + 1);
        _ = RETIRED.try_with(RefCell::take);
        let mut trace = Self { recording: None, origin: Location::caller(), is_saved: Cell::new(false) };
        trace.switch(*IS_WANTED && !IS_PAUSED.get());
        trace
    }

    pub(super) fn switch(&mut self, on: bool) {
        if on != self.recording.is_some() {
            self.recording = on.then(|| Recording::new(self.origin));
            on.then(panics::listen);
        }
    }

    /// Writes the test's file, and prints its path once.
    pub(super) fn save(&self) -> io::Result<PathBuf> {
        self.save_with(None)
    }

    pub(super) fn save_with(&self, failure: Option<&Panic>) -> io::Result<PathBuf> {
        let recording = self.recording.as_ref().ok_or(io::Error::other("this harness keeps no trace"))?;
        self.is_saved.set(true);
        write(recording, self.origin, failure)
    }
}

fn write(recording: &Recording, origin: &Location, failure: Option<&Panic>) -> io::Result<PathBuf> {
    let chapter = page::Chapter::new(recording, origin, failure);
    let (path, is_new) = file::add(origin, chapter, failure)?;
    if is_new {
        // Only the macros reach the test runner's capture.
        eprintln!("trace: {}", path.display());
    }
    Ok(path)
}

fn complain(error: io::Error) {
    _ = writeln!(io::stderr(), "the test's trace was not saved: {error}");
}

fn save_retired() {
    if let Ok(Some((recording, origin))) = RETIRED.try_with(RefCell::take) {
        _ = write(&recording, origin, Some(&panics::last())).map_err(complain);
    }
}

impl Drop for Trace {
    fn drop(&mut self) {
        HARNESSES.set(HARNESSES.get() - 1);
        let Some(recording) = self.recording.take() else { return };
        if !std::thread::panicking() {
            file::remove_stale(self.origin);
            // A device may neither be used in a panic hook nor be dropped as the thread ends.
            if HARNESSES.get() == 0
                && !self.is_saved.get()
                && recording.devices.as_ref().is_some_and(|(devices, _)| devices.are_unused())
            {
                panics::follow_with(save_retired);
                _ = RETIRED.try_with(|retired| retired.replace(Some((recording, self.origin))));
            }
            return;
        }
        // A panic that left this `drop` would abort the process, and hide the test's own failure.
        let failure = panics::last();
        let saved = catch_unwind(AssertUnwindSafe(|| write(&recording, self.origin, Some(&failure))));
        if let Ok(Err(error)) = saved {
            complain(error);
        }
        panics::restore(failure);
    }
}
