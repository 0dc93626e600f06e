//! The winit host. It sleeps until input, a wake or a deadline, and presents only frames that changed.

mod clipboard;
mod ime;
mod input;
mod keyboard;
mod open_window;
mod pacer;
mod renderers;

use tilepane_core::glam::Vec2;
use tilepane_render::TileSettings;
use tilepane_widgets::Theme;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::WindowId;

use crate::driver::View;
use crate::{Backend, Error, Result};
use open_window::{OpenWindow, UserEvent};

pub(crate) struct Options {
    pub(crate) title: String,
    pub(crate) size: Vec2,
    pub(crate) scale: Option<f32>,
    pub(crate) decorations: bool,
    pub(crate) reduced_motion: bool,
    pub(crate) backend: Option<Backend>,
    pub(crate) theme: Theme,
    pub(crate) fonts: Vec<&'static [u8]>,
    pub(crate) tiles: TileSettings,
}

pub(crate) fn run(mut options: Options, view: &mut View) -> Result<()> {
    options.backend = Backend::requested(options.backend)?;
    let usable = |number: f32| number.is_finite() && number > 0.0;
    if !(usable(options.size.x) && usable(options.size.y) && options.scale.is_none_or(usable)) {
        let (size, scale) = (options.size, options.scale.unwrap_or(1.0));
        return Err(Error::Window(format!(
            "its size and scale must be positive, but are {size} and {scale}"
        )));
    }
    let event_loop = EventLoop::with_user_event().build().map_err(|error| match error {
        EventLoopError::Os(_) | EventLoopError::NotSupported(_) => Error::NoDisplay(cause(&error)),
        _ => Error::Window(cause(&error)),
    })?;
    let mut host = Host { options, view, proxy: event_loop.create_proxy(), window: None, outcome: Ok(()) };
    let ended = event_loop.run_app(&mut host);
    host.outcome.and(ended.map_err(|error| Error::Window(cause(&error))))
}

/// winit's message without the place in its own source that it starts with.
fn cause(error: &impl std::error::Error) -> String {
    let message = error.to_string();
    let located = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
    located.map_or(message.as_str(), |(_, cause)| cause).to_owned()
}

struct Host<'a, 'view> {
    options: Options,
    view: &'a mut View<'view>,
    proxy: EventLoopProxy<UserEvent>,
    window: Option<OpenWindow>,
    outcome: Result<()>,
}

impl Host<'_, '_> {
    fn with_window(
        &mut self,
        event_loop: &ActiveEventLoop,
        act: impl FnOnce(&mut OpenWindow, &mut View) -> Result<()>,
    ) {
        let Some(window) = &mut self.window else { return };
        self.outcome = act(window, self.view);
        if self.outcome.is_err() || window.is_closing() {
            // The surface has to go while its display is still connected.
            self.window = None;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<UserEvent> for Host<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_some() || event_loop.exiting() {
            return;
        }
        match OpenWindow::new(event_loop, &self.options, self.proxy.clone()) {
            Ok(window) => self.window = Some(window),
            Err(error) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
        }
        self.with_window(event_loop, OpenWindow::show);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: UserEvent) {
        if let Some(window) = &mut self.window {
            window.receive(event);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_window(event_loop, |window, view| window.handle(event, view));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_window(event_loop, |window, view| {
            event_loop.set_control_flow(window.before_sleep(view)?);
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.window = None;
    }
}
