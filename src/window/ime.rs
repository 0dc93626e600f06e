//! Tells the system's input method whether it is wanted, and where the caret is.

use std::time::{Duration, Instant};

use tilepane_core::geometry::Rect;
use tilepane_core::input::InputEvent;
use tilepane_core::route::Platform;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::window::Window;

use super::platform::{InputServer, WindowSystem, discard_marked_text};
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

#[derive(Debug, PartialEq)]
enum Call {
    Allow(bool),
    /// On macOS winit forgets only its own copy, and the input method would bring the text back with the next key.
    DiscardMarkedText,
    Place(PhysicalPosition<f32>, PhysicalSize<f32>),
    /// On X11 winit holds the others until after the next event, and a key must not be that event.
    Flush,
}

impl InputMethod {
    pub(super) fn new(system: WindowSystem) -> Self {
        let is_x11 = system == WindowSystem::X11;
        Self::with_server(is_x11, is_x11.then(InputServer::find).flatten())
    }

    fn with_server(is_x11: bool, server: Option<InputServer>) -> Self {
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
        let area = driver.input_method_area().map(|area| area.scaled(driver.tree.window.scale));
        self.want(area, driver.tree.interrupted_compositions())
    }

    fn want(&mut self, area: Option<Rect>, interruptions: u64) -> Option<ImeUpdate> {
        let is_interrupted =
            std::mem::replace(&mut self.interruptions, interruptions) != interruptions && self.area.is_some();
        self.must_forget |= is_interrupted;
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

    fn calls(&self, platform: Platform) -> impl Iterator<Item = Call> + use<> {
        let place = |area: Rect| {
            // X11 takes one point, which is where the candidates start. The others keep them clear of a box.
            let top = if self.is_x11 { area.max.y } else { area.min.y };
            Call::Place((area.min.x, top).into(), (area.width().max(1.0), area.height()).into())
        };
        let calls = [
            self.resets.then_some(Call::Allow(false)),
            (self.resets && platform == Platform::Mac).then_some(Call::DiscardMarkedText),
            self.is_on.map(Call::Allow),
            self.area.map(place),
            self.is_x11.then_some(Call::Flush),
        ];
        calls.into_iter().flatten()
    }

    /// `title` is the window's, which X11 is told again.
    pub(super) fn apply(self, window: &Window, title: &str) {
        for call in self.calls(Platform::HOST) {
            match call {
                Call::Allow(is_on) => window.set_ime_allowed(is_on),
                Call::DiscardMarkedText => discard_marked_text(window),
                Call::Place(position, size) => window.set_ime_cursor_area(position, size),
                Call::Flush => window.set_title(title),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tilepane_core::glam::Vec2;

    use super::Call::*;
    use super::*;

    fn caret(x: f32) -> Option<Rect> {
        Some(Rect::new(Vec2::new(x, 10.0), Vec2::new(x, 30.0)))
    }

    fn place(x: f32, y: f32) -> Call {
        Place((x, y).into(), (1.0, 20.0).into())
    }

    /// For a focus, a move of the caret, a click that interrupts a composition, and the loss of the focus.
    fn calls(is_x11: bool, platform: Platform) -> [Vec<Call>; 4] {
        let mut method = InputMethod::with_server(is_x11, None);
        [(caret(1.0), 0), (caret(2.0), 0), (caret(3.0), 1), (None, 1)].map(|(area, interruptions)| {
            method.want(area, interruptions).iter().flat_map(|update| update.calls(platform)).collect()
        })
    }

    #[test]
    fn windows_and_wayland_forget_a_composition_by_being_turned_off_and_on() {
        for platform in [Platform::Windows, Platform::Other] {
            let [focus, moved, click, blur] = calls(false, platform);
            assert_eq!(focus, [Allow(true), place(1.0, 10.0)]);
            assert_eq!(moved, [place(2.0, 10.0)]);
            assert_eq!(click, [Allow(false), Allow(true), place(3.0, 10.0)]);
            assert_eq!(blur, [Allow(false)]);
        }
    }

    #[test]
    fn macos_is_also_told_to_discard_it_while_it_cannot_commit() {
        let [focus, _, click, _] = calls(false, Platform::Mac);
        assert_eq!(focus, [Allow(true), place(1.0, 10.0)]);
        assert_eq!(click, [Allow(false), DiscardMarkedText, Allow(true), place(3.0, 10.0)]);
    }

    #[test]
    fn x11_gets_the_foot_of_the_caret_and_no_moves_during_typing() {
        let [focus, moved, click, _] = calls(true, Platform::Other);
        assert_eq!(focus, [Allow(true), place(1.0, 30.0), Flush]);
        assert_eq!(moved, []);
        assert_eq!(click, [Allow(false), Allow(true), place(3.0, 30.0), Flush]);
    }

    #[test]
    fn only_x11_has_a_composition_accepted_when_the_window_loses_the_focus() {
        let before = |is_x11| InputMethod::with_server(is_x11, None).observe(&InputEvent::WindowFocus(false));
        assert_eq!([true, false].map(before), [Some(InputEvent::FinishComposition), None]);
    }
}
