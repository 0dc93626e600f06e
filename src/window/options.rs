//! What the parts of the host are given: the program's options, a waker for the event loop, and winit's errors.

use std::panic::Location;
use std::time::Duration;

use tilepane_core::desktop::WindowPlacement;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{Tree, WindowSettings, Zoom};
use tilepane_render::TileSettings;
use tilepane_widgets::{Locale, Theme};
use winit::event_loop::EventLoopProxy;

use super::messages::Request;
use crate::Backend;
use crate::drivers::Drivers;

pub(crate) struct Options {
    pub(crate) settings: WindowSettings,
    pub(crate) native: NativeOptions,
    pub(crate) size: Vec2,
    pub(crate) zoom: Zoom,
    pub(crate) placement: Option<WindowPlacement>,
    pub(crate) reduced_motion: Option<bool>,
    /// For the system's light and dark settings.
    pub(crate) themes: [Theme; 2],
    pub(crate) locale: Locale,
    pub(crate) fonts: Vec<&'static [u8]>,
    pub(crate) tiles: TileSettings,
    /// Attaches the inspector. As a pointer, it keeps that code out of programs that never ask for it.
    pub(crate) inspector: Option<fn(&mut Drivers)>,
    /// The call that runs the program, which a recorded test repeats.
    pub(crate) start: Option<&'static Location<'static>>,
}

/// Sees the main window and the clock between frames, and says when it next wants to, if it has to wake for that.
/// The flag says that the windows have gone abruptly, so that the process may end before `run` returns.
pub(crate) type Attendant<'a> = dyn FnMut(&Tree, Duration, bool) -> Option<Duration> + 'a;

/// Those that the event loop needs.
#[derive(Clone)]
pub(crate) struct NativeOptions {
    pub(crate) id: Option<String>,
    pub(crate) scale: Option<f32>,
    pub(crate) backend: Option<Backend>,
}

/// Wakes the event loop. A send fails only once that has ended.
pub(super) fn waker(proxy: &EventLoopProxy<Request>) -> impl Fn() + Clone + Send + Sync + use<> {
    let proxy = proxy.clone();
    move || _ = proxy.send_event(Request::Wake)
}

/// winit's message without the place in its own source that it starts with.
pub(super) fn cause(error: &impl std::error::Error) -> String {
    let message = error.to_string();
    let located = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    located.map_or(message.as_str(), |(_, cause)| cause).to_owned()
}
