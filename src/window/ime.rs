//! Tells the system's input method whether it is wanted, and where the caret is.

use std::time::{Duration, Instant};

use tilepane_core::geometry::Rect;
use tilepane_core::input::InputEvent;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

use super::platform::{InputServer, WindowSystem};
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

/// What winit has to be told.
pub(super) struct ImeUpdate {
    /// Whether to turn it off first, which is the one way to make it forget what it was composing.
    resets: bool,
    /// Whether it is wanted, if that changes.
    is_on: Option<bool>,
    area: Option<Rect>,
    is_x11: bool,
}

impl InputMethod {
    pub(super) fn new(system: WindowSystem) -> Self {
        let is_x11 = system == WindowSystem::X11;
        let server = is_x11.then(InputServer::find).flatten();
        Self { area: None, interruptions: 0, is_on: false, must_forget: false, is_x11, server, due: None }
    }

    /// Call it when the input method does not know where the caret is, as after it was enabled.
    pub(super) fn forget_caret(&mut self) {
        self.area = self.area.map(|_| Rect::NOTHING);
    }

    /// Sees each of the window's events, and may have one to go before it.
    pub(super) fn observe(&mut self, event: &InputEvent) -> Option<InputEvent> {
        match event {
            InputEvent::Key(_) | InputEvent::Preedit { .. } | InputEvent::Commit(_) => {
                self.due = self.due.map(|_| Instant::now() + TYPING_PAUSE)
            }
            // Whatever it commits from now on would not reach the window.
            InputEvent::WindowFocus(false) if self.is_x11 => return Some(InputEvent::FinishComposition),
            _ => {}
        }
        None
    }

    pub(super) fn follow(&mut self, driver: &Driver) -> Option<ImeUpdate> {
        let interruptions = driver.tree.interrupted_compositions();
        let is_interrupted =
            std::mem::replace(&mut self.interruptions, interruptions) != interruptions && self.area.is_some();
        self.must_forget |= is_interrupted;
        let area = driver.input_method_area().map(|area| area.scaled(driver.tree.window.scale));
        let old = std::mem::replace(&mut self.area, area);
        if is_interrupted || old.is_some() != area.is_some() || (old != area && !self.is_x11) {
            return self.report();
        }
        if old != area {
            self.due = Some(Instant::now() + TYPING_PAUSE);
        }
        None
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    /// The report that was put off, if its time has come.
    pub(super) fn catch_up(&mut self) -> Option<ImeUpdate> {
        self.due.filter(|due| *due <= Instant::now()).and_then(|_| self.report())
    }

    fn report(&mut self) -> Option<ImeUpdate> {
        if self.server.as_mut().is_some_and(|server| !server.answers()) {
            self.due = Some(Instant::now() + TYPING_PAUSE);
            return None;
        }
        self.due = None;
        let resets = std::mem::take(&mut self.must_forget) && std::mem::take(&mut self.is_on);
        let switches = std::mem::replace(&mut self.is_on, self.area.is_some()) != self.is_on;
        Some(ImeUpdate {
            resets,
            is_on: switches.then_some(self.is_on),
            area: self.area,
            is_x11: self.is_x11,
        })
    }
}

impl ImeUpdate {
    /// Whether it has to be put off after all, for a key that the view had not yet heard of.
    pub(super) fn would_disturb(&self, last_key: Instant) -> bool {
        self.is_x11 && !self.resets && self.is_on.is_none() && last_key.elapsed() < TYPING_PAUSE
    }

    /// `title` is the window's, which X11 is told again.
    pub(super) fn apply(self, window: &Window, title: &str) {
        if self.resets {
            window.set_ime_allowed(false);
        }
        if let Some(is_on) = self.is_on {
            window.set_ime_allowed(is_on);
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
