//! Tells the system's input method whether it is wanted, and where the caret is.

use tilepane_core::geometry::Rect;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

use crate::driver::Driver;

pub(super) struct InputMethod {
    /// In device pixels, while it is on.
    area: Option<Rect>,
    interruptions: u64,
    /// X11 takes one point, which is where the candidates start. The others keep them clear of a box.
    takes_point: bool,
}

impl InputMethod {
    pub(super) fn new(is_x11: bool) -> Self {
        Self { area: None, interruptions: 0, takes_point: is_x11 }
    }

    pub(super) fn follow(&mut self, driver: &Driver, window: &Window) {
        let interruptions = driver.tree.interrupted_compositions();
        // Turning it off is the one way to make it forget what it was composing.
        if std::mem::replace(&mut self.interruptions, interruptions) != interruptions
            && self.area.take().is_some()
        {
            window.set_ime_allowed(false);
        }
        let area = driver.input_method_area().map(|area| area.scaled(driver.tree.window.scale));
        let old = std::mem::replace(&mut self.area, area);
        if old.is_some() != area.is_some() {
            window.set_ime_allowed(area.is_some());
        }
        if let Some(area) = area.filter(|_| old != area) {
            let top = if self.takes_point { area.max.y } else { area.min.y };
            window.set_ime_cursor_area(
                PhysicalPosition::new(area.min.x, top),
                PhysicalSize::new(area.width().max(1.0), area.height()),
            );
        }
    }

    /// It has a new context, which knows nothing of the caret.
    pub(super) fn restarted(&mut self) {
        self.area = self.area.map(|_| Rect::NOTHING);
    }
}
