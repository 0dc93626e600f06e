//! Runs an app with a memory.

use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilepane_core::Ui;

use crate::memory::{Keeper, Memory, usual_folder};
use crate::{App, Result, window};

impl App {
    /// Like [`run`](Self::run), and keeps the state, the zoom and the window's placement for the next start, in the system's
    /// folder for the program's [`id`](Self::id). `state` is what the first start has.
    ///
    /// ```no_run
    /// # use tilepane::prelude::*;
    /// App::new("Notes").id("org.example.Notes").run_remembered(String::new(), |text, ui| {
    ///     text_area(text).name("Note").grow(1).show(ui);
    /// })?;
    /// # Ok::<(), tilepane::Error>(())
    /// ```
    ///
    /// # Errors
    /// As `run`, and if the last save fails. A problem before that is shown in a toast.
    #[track_caller]
    pub fn run_remembered<S: Serialize + DeserializeOwned>(
        mut self,
        state: S,
        view: impl FnMut(&mut S, &mut Ui),
    ) -> Result<()> {
        self.0.start = Some(std::panic::Location::caller());
        self.run_with_memory(Memory::all(), state, view)
    }

    /// The same for a part of the state, or with other settings.
    ///
    /// # Errors
    /// As [`run_remembered`](Self::run_remembered).
    pub fn run_with_memory<S>(
        self,
        memory: Memory<S>,
        mut state: S,
        mut view: impl FnMut(&mut S, &mut Ui),
    ) -> Result<()> {
        let program = || Some(std::env::current_exe().ok()?.file_stem()?.to_string_lossy().into_owned());
        let name = self.0.native.id.clone().or_else(program).unwrap_or_else(|| self.0.settings.title.clone());
        let (keeper, saved) = Keeper::open(memory, &mut state, || usual_folder(&name));
        let mut options = self.0;
        if let Some(mut saved) = saved {
            // A size that the user cannot change is the program's, and may be new.
            if options.settings.fixed_size {
                saved.placement.size = options.placement.map_or(options.size, |own| own.size);
            }
            (options.placement, options.zoom.factor) = (Some(saved.placement), saved.zoom);
        }
        let both = RefCell::new((keeper, state));
        let outcome = window::run(
            options,
            &mut |ui| {
                let (keeper, state) = &mut *both.borrow_mut();
                view(state, ui);
                keeper.follow(state, ui);
            },
            &mut |main, now, may_not_return| {
                let (keeper, state) = &mut *both.borrow_mut();
                let due = keeper.attend(state, main, now);
                if may_not_return {
                    // If `run` does return, the save after it tries again and has the error.
                    let _ = keeper.finish(state);
                }
                due
            },
        );
        let (mut keeper, mut state) = both.into_inner();
        let saved = keeper.finish(&mut state);
        outcome.and(saved.map_err(Into::into))
    }
}
