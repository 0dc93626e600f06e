//! What a program says about its memory.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilepane_core::Ui;

use super::datum::Datum;
use super::problem::MemoryError;

pub(super) const FILE_NAME: &str = "state.json";

/// The remembered part of a state, whatever its type.
pub(super) trait Part<S> {
    fn capture(&self, state: &mut S) -> Result<Datum, String>;
    fn restore(&self, state: &mut S, saved: &Datum) -> Result<(), String>;
}

impl<S, T: Serialize + DeserializeOwned> Part<S> for fn(&mut S) -> &mut T {
    fn capture(&self, state: &mut S) -> Result<Datum, String> {
        Datum::of(self(state)).map_err(|error| error.to_string())
    }

    fn restore(&self, state: &mut S, saved: &Datum) -> Result<(), String> {
        read(saved).map(|value| *self(state) = value)
    }
}

fn read<T: DeserializeOwned>(saved: &Datum) -> Result<T, String> {
    T::deserialize(saved).map_err(|error| error.to_string())
}

type Handler<'a, S> = Box<dyn FnMut(&mut S, &MemoryError, &mut Ui) + 'a>;

/// Which part of a program's state is kept from one start to the next, and where. The main window's placement is kept
/// with it. Give it to [`App::run_with_memory`](crate::App::run_with_memory) or
/// [`Harness::memory`](crate::testing::Harness::memory).
///
/// ```
/// # use tilepane::{Memory, prelude::*, testing::Harness};
/// #[derive(Default)]
/// struct Search { query: String, results: Vec<String> }
///
/// let folder = tempfile::tempdir().unwrap();
/// let start = || {
///     let app = Harness::new(Search::default(), |search, ui| _ = text_input(&mut search.query).autofocus().show(ui));
///     app.memory(Memory::of(|search: &mut Search| &mut search.query), folder.path())
/// };
/// start().type_text("owls");
/// assert_eq!(start().state().query, "owls");
/// ```
#[must_use = "a memory does nothing until an app or a harness is given it"]
pub struct Memory<'a, S> {
    pub(super) part: Box<dyn Part<S> + 'a>,
    pub(super) check: fn(&Datum) -> Result<(), String>,
    pub(super) file: Option<PathBuf>,
    pub(super) version: u64,
    pub(super) delay: Duration,
    pub(super) on_load: Box<dyn FnMut(&mut S) + 'a>,
    pub(super) on_problem: Option<Handler<'a, S>>,
}

impl<'a, S: 'a> Memory<'a, S> {
    /// Keeps the whole state.
    pub fn all() -> Self
    where
        S: Serialize + DeserializeOwned,
    {
        Self::of(|state| state)
    }

    /// Keeps this part of the state. Before each write, another thread reads a copy of it back, and drops that.
    pub fn of<T: Serialize + DeserializeOwned + 'a>(part: fn(&mut S) -> &mut T) -> Self {
        Self {
            part: Box::new(part),
            check: |saved| read::<T>(saved).map(drop),
            file: None,
            version: 1,
            delay: Duration::from_secs(2),
            on_load: Box::new(|_| ()),
            on_problem: None,
        }
    }

    /// Uses this file, in place of `state.json` in the system's folder for the program.
    pub fn file(self, path: impl Into<PathBuf>) -> Self {
        Self { file: Some(path.into()), ..self }
    }

    /// Numbers the value's type, from 1. A program sets aside a file with a higher number than its own, where it would
    /// otherwise drop the fields that it does not know.
    pub fn version(self, version: u32) -> Self {
        Self { version: version.max(1).into(), ..self }
    }

    /// Sets how long the view has to rest before a save, which is otherwise 2 s. One that never rests is saved after
    /// eight times as long.
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Calls `adjust` if a saved value has been put into the state, before the view first runs.
    pub fn on_load(self, adjust: impl FnMut(&mut S) + 'a) -> Self {
        Self { on_load: Box::new(adjust), ..self }
    }

    /// Calls `handler` in the main window's next run for each problem, in place of showing a toast.
    pub fn on_problem(self, handler: impl FnMut(&mut S, &MemoryError, &mut Ui) + 'a) -> Self {
        Self { on_problem: Some(Box::new(handler)), ..self }
    }
}
