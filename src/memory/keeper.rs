//! A memory at work: it decides when to save, and writes on another thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use tilepane_core::Ui;
use tilepane_core::tree::{Tree, Waker};

use super::format::{SavedWindow, Schema};
use super::problem::MemoryError;
use super::settings::{FILE_NAME, Memory};
use super::store::{Snapshot, Store};

/// While the view never rests, it is saved after this many delays.
const MOST_DELAYS: u32 = 8;
/// How soon a save is tried again that found the last one still at work.
const RETRY: Duration = Duration::from_millis(20);

type Written = (Store, Result<(), MemoryError>);

pub(crate) struct Keeper<'a, S> {
    memory: Memory<'a, S>,
    path: PathBuf,
    /// The writing thread has it meanwhile. Without either, nothing can be saved.
    store: Option<Store>,
    writing: Option<JoinHandle<Written>>,
    /// The thread says here that it has something to tell, just before it ends.
    news: Arc<AtomicBool>,
    waker: Option<Waker>,
    window: Option<SavedWindow>,
    has_run: bool,
    /// The first and the last time at which something may have changed since the last save.
    changed: Option<(Duration, Duration)>,
    /// Why the last save failed. The same cause is told once.
    failure: Option<MemoryError>,
    untold: Vec<MemoryError>,
}

impl<'a, S> Keeper<'a, S> {
    /// Puts what was saved into the state, and returns what was saved of the window.
    pub(crate) fn open(
        mut memory: Memory<'a, S>,
        state: &mut S,
        folder: impl FnOnce() -> std::io::Result<PathBuf>,
    ) -> (Self, Option<SavedWindow>) {
        let path = memory.file.take().map_or_else(|| Ok(folder()?.join(FILE_NAME)), Ok);
        // The program may change its working folder.
        let path = path.and_then(std::path::absolute);
        let mut keeper = Self {
            path: path.as_ref().map_or_else(|_| FILE_NAME.into(), Clone::clone),
            memory,
            store: None,
            writing: None,
            news: Arc::default(),
            waker: None,
            window: None,
            has_run: false,
            changed: None,
            failure: None,
            untold: Vec::new(),
        };
        let window = path.map_err(|error| error.to_string()).and_then(|_| keeper.load(state));
        let window = window.map_err(|cause| keeper.fail(cause)).unwrap_or_default();
        (keeper, window)
    }

    fn load(&mut self, state: &mut S) -> Result<Option<SavedWindow>, String> {
        let Memory { part, version, check, on_load, .. } = &mut self.memory;
        let schema = Schema { version: *version, initial: part.capture(state)?, check: *check };
        let (mut store, reading) = Store::open(self.path.clone(), schema);
        if let Some(value) = &reading.value {
            part.restore(state, value)?;
        }
        // What `on_load` does is a change like any other.
        store.value = Some(part.capture(state)?);
        reading.value.iter().for_each(|_| on_load(state));
        self.failure = store.problems.last().cloned();
        self.take_back((store, Ok(())), false);
        Ok(reading.window)
    }

    fn fail(&mut self, cause: String) {
        self.note(MemoryError::Unsaved { path: self.path.clone(), cause });
    }

    fn note(&mut self, failure: MemoryError) {
        if self.failure.replace(failure.clone()).as_ref() != Some(&failure) {
            self.tell(failure);
        }
    }

    fn tell(&mut self, problem: MemoryError) {
        log::warn!("{problem}");
        self.untold.push(problem);
        self.waker.iter().for_each(Waker::wake);
    }

    fn take_back(&mut self, (mut store, outcome): Written, has_saved: bool) {
        std::mem::take(&mut store.problems).into_iter().for_each(|problem| self.tell(problem));
        self.store = Some(store);
        match outcome {
            Ok(()) if has_saved => self.failure = None,
            Ok(()) => {}
            Err(failure) => self.note(failure),
        }
    }

    /// Returns once the save that is under way has ended.
    pub(crate) fn wait(&mut self) {
        match self.writing.take().map(JoinHandle::join) {
            Some(Ok(written)) => self.take_back(written, true),
            Some(Err(_)) => self.fail("reading the value back has panicked".into()),
            None => {}
        }
        self.news.store(false, Ordering::Relaxed);
    }

    /// Call it in each run of the view, in the main window.
    pub(crate) fn follow(&mut self, state: &mut S, ui: &mut Ui) {
        self.has_run = true;
        self.waker = Some(ui.waker());
        if self.news.load(Ordering::Relaxed) {
            self.wait();
        }
        for problem in self.untold.drain(..) {
            match &mut self.memory.on_problem {
                Some(handler) => handler(state, &problem, ui),
                None => problem.show(ui),
            }
            ui.rerun();
        }
    }

    /// Saves if that is due. Says when it next has to be called, unless the view runs or the window moves first.
    pub(crate) fn attend(&mut self, state: &mut S, main: &Tree, now: Duration) -> Option<Duration> {
        let window = self
            .waker
            .as_ref()
            .map(|_| SavedWindow { placement: main.window.placement(), zoom: main.zoom().factor });
        if std::mem::take(&mut self.has_run) | (std::mem::replace(&mut self.window, window) != window) {
            self.changed = Some((self.changed.map_or(now, |(first, _)| first), now));
        }
        let due = self.due()?;
        if now < due {
            return Some(due);
        }
        if self.writing.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return Some(now + RETRY);
        }
        self.save(state);
        None
    }

    pub(crate) fn due(&self) -> Option<Duration> {
        let ((first, last), delay) = (self.changed?, self.memory.delay);
        Some(last.saturating_add(delay).min(first.saturating_add(delay.saturating_mul(MOST_DELAYS))))
    }

    /// Copies the value, and starts to write it.
    fn save(&mut self, state: &mut S) {
        self.wait();
        self.changed = None;
        let Some(window) = self.window else { return };
        let snapshot = match self.memory.part.capture(state) {
            Ok(value) => Snapshot { value, window },
            Err(cause) => return self.fail(cause),
        };
        let Some(mut store) = self.store.take() else { return };
        let (known, news, waker) = (self.failure.clone(), self.news.clone(), self.waker.clone());
        let write = move || {
            let outcome = store.save(snapshot);
            if !store.problems.is_empty() || (outcome.is_err() && outcome.as_ref().err() != known.as_ref()) {
                news.store(true, Ordering::Relaxed);
                waker.iter().for_each(Waker::wake);
            }
            (store, outcome)
        };
        match std::thread::Builder::new().name("memory".into()).spawn(write) {
            Ok(thread) => self.writing = Some(thread),
            Err(error) => self.fail(error.to_string()),
        }
    }

    /// Saves at once and waits for it, unless the view never ran.
    pub(crate) fn finish(&mut self, state: &mut S) -> Result<(), MemoryError> {
        self.save(state);
        self.wait();
        self.failure.clone().filter(|_| self.window.is_some()).map_or(Ok(()), Err)
    }
}

impl<S> Drop for Keeper<'_, S> {
    /// After a panic the state may be half changed, so only the save that is under way is finished.
    fn drop(&mut self) {
        self.wait();
    }
}
