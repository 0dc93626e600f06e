//! Tells the system's input method whether it is wanted, and where the caret is.

use std::time::{Duration, Instant};

use tilepane_core::geometry::Rect;
use tilepane_core::input::InputEvent;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{Ime, WindowEvent};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::platform::InputServer;
use crate::driver::Driver;

/// How long typing must stop before X11's input method hears that the caret has moved. Xlib waits for its
/// answer, and hands over the keys and text that arrive meanwhile in reverse order.
const TYPING_PAUSE: Duration = Duration::from_millis(250);

pub(super) struct InputMethod {
    /// In device pixels, while it is wanted.
    area: Option<Rect>,
    interruptions: u64,
    /// What winit was last told.
    is_on: bool,
    /// Whether it has yet to forget a composition that was interrupted.
    must_forget: bool,
    is_x11: bool,
    server: Option<InputServer>,
    /// When to report, if that has been put off.
    due: Option<Instant>,
}

impl InputMethod {
    pub(super) fn new(window: &Window) -> Self {
        let handle = window.window_handle().map(|handle| handle.as_raw());
        let is_x11 = matches!(handle, Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)));
        let server = is_x11.then(InputServer::find).flatten();
        Self { area: None, interruptions: 0, is_on: false, must_forget: false, is_x11, server, due: None }
    }

    /// Sees each of the window's events before it is translated, and may have one to go before it.
    pub(super) fn observe(&mut self, event: &WindowEvent) -> Option<InputEvent> {
        match event {
            // It has a new context, which knows nothing of the caret.
            WindowEvent::Ime(Ime::Enabled) => self.area = self.area.map(|_| Rect::NOTHING),
            WindowEvent::Ime(_) | WindowEvent::KeyboardInput { .. } => {
                self.due = self.due.map(|_| Instant::now() + TYPING_PAUSE)
            }
            // Whatever it commits from now on would not reach the window.
            WindowEvent::Focused(false) if self.is_x11 => return Some(InputEvent::FinishComposition),
            _ => {}
        }
        None
    }

    /// `title` is the window's, which X11 is told again.
    pub(super) fn follow(&mut self, driver: &Driver, window: &Window, title: &str) {
        let interruptions = driver.tree.interrupted_compositions();
        let is_interrupted =
            std::mem::replace(&mut self.interruptions, interruptions) != interruptions && self.area.is_some();
        self.must_forget |= is_interrupted;
        let area = driver.input_method_area().map(|area| area.scaled(driver.tree.window.scale));
        let old = std::mem::replace(&mut self.area, area);
        if is_interrupted || old.is_some() != area.is_some() {
            self.report(window, title);
        } else if old != area && self.is_x11 {
            self.due = Some(Instant::now() + TYPING_PAUSE);
        } else if old != area {
            self.report(window, title);
        }
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Makes the report that was put off, if its time has come.
    pub(super) fn catch_up(&mut self, window: &Window, title: &str) {
        if self.due.is_some_and(|due| due <= Instant::now()) {
            self.report(window, title);
        }
    }

    fn report(&mut self, window: &Window, title: &str) {
        if self.server.as_mut().is_some_and(|server| !server.answers()) {
            self.due = Some(Instant::now() + TYPING_PAUSE);
            return;
        }
        self.due = None;
        // Turning it off is the one way to make it forget what it was composing.
        if std::mem::take(&mut self.must_forget) && std::mem::take(&mut self.is_on) {
            window.set_ime_allowed(false);
        }
        if std::mem::replace(&mut self.is_on, self.area.is_some()) != self.is_on {
            window.set_ime_allowed(self.is_on);
        }
        if let Some(area) = self.area {
            // X11 takes one point, which is where the candidates start. The others keep them clear of a box.
            let top = if self.is_x11 { area.max.y } else { area.min.y };
            window.set_ime_cursor_area(
                PhysicalPosition::new(area.min.x, top),
                PhysicalSize::new(area.width().max(1.0), area.height()),
            );
        }
        // winit holds these requests until after the next event, and a key must not be that event.
        if self.is_x11 {
            window.set_title(title);
        }
    }
}
