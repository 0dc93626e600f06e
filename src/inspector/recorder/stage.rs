//! Which window a test acts on, and what it has to wait for first.

use tilepane_core::tree::WindowId;

use super::transcript::{Line, Transcript};
use crate::driver::Driver;
use crate::identify::query::Query;
use crate::script::Step;

#[derive(Default)]
pub(super) struct Stage {
    /// The program's windows, with their titles.
    windows: Vec<(WindowId, String)>,
    pub(super) current: WindowId,
    /// A widget that another thread brought or changed.
    pub(super) awaited: Option<(WindowId, Query)>,
}

impl Stage {
    pub(super) fn follow(&mut self, program: &[Driver]) {
        self.windows =
            program.iter().map(|driver| (driver.id(), driver.tree.window.settings.title.clone())).collect();
        if !self.is_open(self.current) {
            self.current = WindowId::MAIN;
        }
        self.awaited = self.awaited.take().filter(|(window, _)| self.is_open(*window));
    }

    pub(super) fn is_open(&self, window: WindowId) -> bool {
        self.windows.iter().any(|(open, _)| *open == window)
    }

    /// Writes what has to come before a line that acts on this window.
    pub(super) fn catch_up(&mut self, window: WindowId, transcript: &mut Transcript) {
        if let Some((window, query)) = self.awaited.take() {
            self.switch_to(window, transcript);
            transcript.push(Line::Code(format!("app.wait_for({});", query.code())));
        }
        self.switch_to(window, transcript);
    }

    fn switch_to(&mut self, window: WindowId, transcript: &mut Transcript) {
        if std::mem::replace(&mut self.current, window) == window {
            return;
        }
        let Some(index) = self.windows.iter().position(|(id, _)| *id == window) else { return };
        let title = &self.windows[index].1;
        // The harness's main window does not have the title that the `App` was given.
        transcript.push(match self.windows.iter().filter(|(_, other)| other == title).count() {
            1 if index > 0 => Step::SwitchTo(title.clone()),
            _ => Step::SwitchToNth(index),
        });
    }
}
