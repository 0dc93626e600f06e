//! Writes a test from what the user does in the program's windows.
//!
//! It looks at the windows before each event and after each update. A move of the pointer, or the passing of time, is
//! written down only if the widgets changed with it.

mod checks;
mod desktop;
mod gesture;
mod keys;
mod outside;
mod recording;
mod screen;
mod setup;
mod stage;
mod transcript;

use std::panic::Location;
use std::sync::mpsc::{Receiver, Sender, channel};

use tilepane_core::glam::Vec2;
use tilepane_core::host::SharedClipboard;
use tilepane_core::input::InputEvent;

use crate::driver::Driver;
use crate::host::Host;
use crate::probe::Probe;
use crate::script;
use outside::{Overheard, Tapped, tap_dialog};
use recording::Recording;

pub(super) struct Recorder {
    /// The call that was given the program's state and view.
    start: Option<&'static Location<'static>>,
    /// Whether the program has had any input, and so may have left its first state.
    is_used: bool,
    /// What the inspector's page asks for.
    pub(super) is_wanted: bool,
    recording: Option<Recording>,
    overheard: (Sender<Overheard>, Receiver<Overheard>),
    /// During an update: the host's own clipboard, and the number of file dialogs from before.
    lent: Option<(SharedClipboard, usize)>,
    /// The test so far. It stays after the recording, until the next one.
    pub(super) test: String,
}

impl Recorder {
    pub(super) fn new(start: Option<&'static Location<'static>>) -> Self {
        Self {
            start,
            is_used: false,
            is_wanted: false,
            recording: None,
            overheard: channel(),
            lent: None,
            test: String::new(),
        }
    }

    pub(super) fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub(super) fn before_update(&mut self, program: &[Driver], host: &mut Host) {
        if let Some(recording) = &mut self.recording {
            recording.resume(program);
            let tapped = SharedClipboard::new(Tapped(host.input.clipboard.clone(), self.overheard.0.clone()));
            self.lent =
                Some((std::mem::replace(&mut host.input.clipboard, tapped), host.output.file_dialogs.len()));
        }
    }

    pub(super) fn before_event(&mut self, driver: &Driver, event: &InputEvent) {
        let is_input =
            matches!(event, InputEvent::PointerDown { .. } | InputEvent::Touch(_) | InputEvent::Key(_));
        self.is_used |= is_input && Probe::request_of(event).is_none();
        if let Some(recording) = &mut self.recording {
            self.overheard.1.try_iter().for_each(|overheard| recording.overhear(overheard));
            recording.hear(driver, event);
        }
    }

    pub(super) fn after_update(&mut self, program: &[Driver], host: &mut Host) {
        if let Some((clipboard, earlier)) = self.lent.take() {
            host.input.clipboard = clipboard;
            let dialogs = &mut host.output.file_dialogs;
            let new = dialogs.split_off(earlier.min(dialogs.len()));
            dialogs.extend(new.into_iter().map(|(id, request)| (id, tap_dialog(request, &self.overheard.0))));
        }
        if let Some(recording) = &mut self.recording {
            self.overheard.1.try_iter().for_each(|overheard| recording.overhear(overheard));
            recording.settle(program);
        }
    }

    /// Adds a check of the widget at a point.
    pub(super) fn check(&mut self, driver: &Driver, point: Vec2) {
        self.recording.iter_mut().for_each(|recording| recording.check_at(driver, point));
    }

    /// Starts or stops as the page asks, and brings the test up to date. Says whether anything changed.
    pub(super) fn follow(&mut self, program: &mut [Driver]) -> bool {
        let has_turned = self.is_wanted != self.is_recording();
        if has_turned && self.is_wanted {
            // An answer to a dialog of an earlier recording is not this one's.
            self.overheard = channel();
            let harness = setup::harness(&mut program[0], self.start);
            self.recording = Some(Recording::new(harness, program, self.is_used));
        }
        let Some(recording) = &mut self.recording else { return false };
        if !self.is_wanted {
            recording.finish(program);
        }
        let body: Vec<_> = [format!("let mut app = {};", recording.harness())]
            .into_iter()
            .chain(recording.lines())
            .collect();
        let test =
            script::test_of("recorded", script::imports(&body.join("\n")).into_iter().chain(body).collect());
        self.recording.take_if(|_| !self.is_wanted);
        std::mem::replace(&mut self.test, test) != self.test || has_turned
    }
}
