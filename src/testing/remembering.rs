//! The harness with a memory, in a folder that the test chooses.

use std::path::PathBuf;

use super::harness::Harness;
use super::session::Session;
use crate::memory::{Keeper, Memory, MemoryError};

impl<'view, S> Harness<'view, S> {
    /// Loads the state and the window's placement as [`App::run_with_memory`](crate::App::run_with_memory) does, with
    /// `folder` in place of the system's. They are saved as the clock [advances](Self::advance), and when the harness
    /// is dropped. Call it after [`size`](Self::size) and [`monitors`](Self::monitors).
    #[must_use]
    pub fn memory(mut self, memory: Memory<'view, S>, folder: impl Into<PathBuf>) -> Self {
        let session = self.unsettle();
        let (keeper, saved) = Keeper::open(memory, &mut session.state, || Ok(folder.into()));
        session.keeper = Some(keeper);
        let Some(saved) = saved else { return self };
        session.open_at(saved.placement);
        self.zoom(saved.zoom)
    }

    /// Ends the program as dropping it does, and says whether its [memory](Self::memory) was saved.
    ///
    /// # Errors
    /// If it was not.
    pub fn quit(mut self) -> Result<(), MemoryError> {
        self.session_mut().finish_remembering()
    }
}

impl<S> Session<'_, S> {
    /// Saves if that is due, and waits for it.
    pub(super) fn remember(&mut self) {
        if let Some(keeper) = &mut self.keeper {
            keeper.attend(&mut self.state, &self.drivers.main().tree, self.now);
            keeper.wait();
        }
    }

    fn finish_remembering(&mut self) -> Result<(), MemoryError> {
        self.keeper.take().map_or(Ok(()), |mut keeper| keeper.finish(&mut self.state))
    }
}

impl<S> Drop for Session<'_, S> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            // It has been logged, and `quit` is for a test that wants it.
            let _ = self.finish_remembering();
        }
    }
}
