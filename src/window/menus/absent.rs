//! A build with neither a tray nor a menu bar of the system's.

use crate::native_menus::{Described, MenuEvent};

pub(in crate::window) enum SystemMenuEvent {}

pub(in crate::window) struct SystemMenus;

impl SystemMenus {
    pub(in crate::window) fn new(_: impl Fn(SystemMenuEvent), _: Option<String>) -> Self {
        Self
    }

    pub(in crate::window) fn show(&mut self, _: Described) {}

    pub(in crate::window) fn translate(&self, event: SystemMenuEvent) -> Option<MenuEvent> {
        match event {}
    }
}
