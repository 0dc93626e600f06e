//! Joins an embedded UI to a winit window that belongs to its host.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tilepane_core::style::Cursor;
use winit::event::{Ime, WindowEvent};
use winit::window::{Theme, Window};

use super::file_drop::FileDrop;
use super::ime::InputMethod;
use super::input::InputTranslator;
use super::platform::window_system;
use crate::embed::Embedded;

/// Keeps a host from spinning through a transition that changes no pixel, and so presents nothing.
const SHORTEST_SLEEP: Duration = Duration::from_millis(4);

/// Passes a winit window's events, size and scale to an [`Embedded`] UI, and its cursor and input method back.
///
/// ```
/// # use std::sync::Arc;
/// # use tilepane::winit::{event::WindowEvent, window::Window};
/// # use tilepane::{Embedded, WinitBridge};
/// fn resumed(window: Arc<Window>, ui: &mut Embedded<u32>) -> WinitBridge {
///     WinitBridge::new(window, "Game", ui)
/// }
///
/// fn window_event(bridge: &mut WinitBridge, ui: &mut Embedded<u32>, event: &WindowEvent) {
///     if !bridge.handle(ui, event) {
///         // The event is the game's.
///     }
/// }
/// ```
pub struct WinitBridge {
    window: Arc<Window>,
    title: String,
    input: InputTranslator,
    files: FileDrop,
    input_method: InputMethod,
    cursor: Cursor,
}

impl WinitBridge {
    /// Fits `ui` to the window.
    ///
    /// `title` is the window's. Under X11, setting it again is what sends winit's requests to the input method.
    pub fn new<S>(window: Arc<Window>, title: impl std::fmt::Display, ui: &mut Embedded<S>) -> Self {
        ui.set_prefers_dark(window.theme() == Some(Theme::Dark));
        ui.set_parent_window(window.clone());
        ui.use_display(window.clone());
        let bridge = Self {
            title: title.to_string(),
            input: InputTranslator::new(window_system(&window)),
            files: FileDrop::default(),
            input_method: InputMethod::new(window_system(&window)),
            cursor: Cursor::default(),
            window,
        };
        bridge.measure(ui);
        bridge
    }

    /// Renames the window. Use it in place of winit's own method, which the bridge would undo.
    pub fn set_title(&mut self, title: impl std::fmt::Display) {
        self.title = title.to_string();
        self.window.set_title(&self.title);
    }

    fn measure<S>(&self, ui: &mut Embedded<S>) {
        let size = self.window.inner_size();
        ui.resize(size.width, size.height, self.window.scale_factor() as f32);
    }

    /// Shows `ui` one of the window's events. Says whether it was used, so that the host should ignore it.
    ///
    /// The release of a key is never used, so that a key that the host saw go down cannot stick.
    pub fn handle<S>(&mut self, ui: &mut Embedded<S>, event: &WindowEvent) -> bool {
        if self.files.gather(event) {
            return false;
        }
        match event {
            WindowEvent::Ime(Ime::Enabled) => self.input_method.forget_caret(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.measure(ui),
            WindowEvent::ThemeChanged(theme) => ui.set_prefers_dark(*theme == Theme::Dark),
            _ => {}
        }
        self.input.set_system_settings(ui.driver().tree.system_settings());
        let inputs = self.input.translate(event.clone(), self.window.scale_factor() as f32);
        let inputs = inputs.flat_map(|input| self.input_method.observe(&input).into_iter().chain([input]));
        inputs.fold(None, |_, input| Some(ui.input(input))).unwrap_or_else(|| match event {
            // tilepane has no use for the other buttons, but one that is pressed on a panel is not the scene's.
            WindowEvent::MouseInput { state, .. } => state.is_pressed() && ui.wants_pointer(),
            WindowEvent::CursorMoved { .. } => ui.wants_pointer(),
            _ => false,
        })
    }

    /// Sets the window's cursor and input method. Call it in `about_to_wait`. Returns when `ui` next needs an
    /// [`update`](Embedded::update), if it does.
    pub fn before_sleep<S>(&mut self, ui: &mut Embedded<S>) -> Option<Instant> {
        for input in self.files.finish().into_iter().chain(self.input.finish()) {
            ui.input(input);
        }
        if std::mem::replace(&mut self.cursor, ui.cursor()) != self.cursor {
            self.window.set_cursor(self.cursor);
        }
        for update in self.input_method.follow(ui.driver()).into_iter().chain(self.input_method.catch_up()) {
            update.apply(&self.window, &self.title);
        }
        let update = ui.next_update().and_then(|delay| Instant::now().checked_add(delay.max(SHORTEST_SLEEP)));
        update.into_iter().chain(self.input_method.due()).min()
    }
}
