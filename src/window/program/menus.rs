//! Passes the menus that the system shows to the event loop, and its choices to the view.

use super::Program;
use crate::drivers::View;
use crate::native_menus::MenuEvent;
use crate::window::messages::Request;

impl Program {
    pub(super) fn send_menus(&mut self) {
        if self.menus != self.drivers.host.menus.described {
            self.menus.clone_from(&self.drivers.host.menus.described);
            (self.request)(Request::Menus(self.menus.clone().into()));
        }
    }

    pub(super) fn follow_menu(&mut self, event: MenuEvent, view: &mut View) {
        self.apply_input(view);
        match self.drivers.hear_menus(event) {
            Some((id, press)) => self.admit(id, press.into(), view),
            None => self.catch_up(view),
        }
    }
}
