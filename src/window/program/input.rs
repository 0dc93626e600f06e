//! Passes input on to the drivers, in the order that it came.

use std::time::Instant;

use tilepane_core::tree::WindowId;

use super::Program;
use crate::driver::Driver;
use crate::drivers::View;
use crate::native_menus::ask_to_quit;
use crate::window::messages::{Input, Request};
use crate::window::platform::MenuCommand;

impl Program {
    /// Delivers an event, unless it has to wait for a paste.
    pub(super) fn admit(&mut self, id: WindowId, input: Input, view: &mut View) {
        let Some(window) = self.windows.iter_mut().find(|window| window.id == id) else { return };
        window.frame_wanted = true;
        for input in window.input_method.observe(&input.event).map(Input::from).into_iter().chain([input]) {
            if let Some(input) = self.pastes.admit(id, input) {
                self.deliver(id, input, view);
            }
        }
    }

    pub(super) fn release_pastes(&mut self, view: &mut View) {
        if !self.pastes.is_empty() {
            self.apply_input(view);
        }
        loop {
            if self.pastes.release_command(&mut self.drivers) {
                self.catch_up(view);
            } else if let Some((id, input)) = self.pastes.release(&self.drivers) {
                self.deliver(id, input, view);
                self.apply_input(view);
            } else {
                return;
            }
        }
    }

    fn deliver(&mut self, id: WindowId, input: Input, view: &mut View) {
        let command = MenuCommand::for_key(&input.event, cfg!(target_os = "macos"));
        // Each window has its own queue, but the view has to get their input in the order that it came.
        if command.is_some() || self.drivers.all().iter().any(|other| other.id() != id && other.has_input()) {
            self.apply_input(view);
        }
        let Some(driver) = self.drivers.get_mut(id) else { return };
        driver.used_input = false;
        match input.ticket {
            Some(ticket) => driver.push_intercepted(input.event, ticket),
            None => driver.push(input.event),
        }
        let Some(command) = command else { return };
        self.apply_input(view);
        match command {
            _ if self.drivers.get_mut(id).is_some_and(|driver| driver.used_input) => {}
            MenuCommand::Quit => ask_to_quit(self.drivers.all_mut()),
            hide => (self.request)(Request::Hide { others: hide == MenuCommand::HideOthers }),
        }
    }

    /// Runs the view for the queued input now. The next frame draws the result.
    pub(super) fn apply_input(&mut self, view: &mut View) {
        if self.drivers.all().iter().any(Driver::has_input) {
            self.catch_up(view);
        }
    }

    pub(super) fn catch_up(&mut self, view: &mut View) {
        self.update(Instant::now(), view);
        self.windows.iter_mut().for_each(|window| window.frame_wanted = true);
        self.woken = true;
    }
}
