//! The winit host. It sleeps until input, a wake or a deadline, and presents only frames that changed.

mod bridge;
mod file_drop;
mod ime;
mod input;
mod keyboard;
mod managed;
mod open_window;
mod options;
mod pacer;
mod platform;
mod program;
mod renderers;
mod settings;
mod system_theme;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod wayland;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11;

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::window::Theme;

use crate::drivers::View;
use crate::{Backend, Error, Result};
pub use bridge::WinitBridge;
pub(crate) use options::Options;
use options::{UserEvent, cause, waker};
use program::{Context, Program};
use system_theme::SystemTheme;
pub use winit;

pub(crate) fn run(mut options: Options, view: &mut View) -> Result<()> {
    options.backend = Backend::requested(options.backend)?;
    let usable = |number: f32| number.is_finite() && number > 0.0;
    if !(usable(options.size.x) && usable(options.size.y) && options.scale.is_none_or(usable)) {
        let (size, scale) = (options.size, options.scale.unwrap_or(1.0));
        return Err(Error::Window(format!(
            "its size and scale must be positive, but are {size} and {scale}"
        )));
    }
    let min_size = options.settings.min_size;
    if !(min_size.is_finite() && min_size.min_element() >= 0.0) {
        return Err(Error::Window(format!("its minimum size cannot be {min_size}")));
    }
    let mut event_loop = EventLoop::with_user_event();
    platform::leave_out_menu(&mut event_loop);
    let event_loop = event_loop.build().map_err(|error| match error {
        EventLoopError::Os(_) | EventLoopError::NotSupported(_) => Error::NoDisplay(cause(&error)),
        _ => Error::Window(cause(&error)),
    })?;
    let mut host = Host::new(options, view, event_loop.create_proxy());
    let ended = event_loop.run_app(&mut host);
    host.outcome.and(ended.map_err(|error| Error::Window(cause(&error))))
}

struct Host<'a, 'view> {
    options: Options,
    view: &'a mut View<'view>,
    proxy: EventLoopProxy<UserEvent>,
    system_theme: SystemTheme,
    /// Present while the display is connected, since surfaces and devices have to go before it does.
    program: Option<Program>,
    outcome: Result<()>,
}

impl<'a, 'view> Host<'a, 'view> {
    fn new(options: Options, view: &'a mut View<'view>, proxy: EventLoopProxy<UserEvent>) -> Self {
        let system_theme = SystemTheme::watch(waker(&proxy));
        Self { options, view, proxy, system_theme, program: None, outcome: Ok(()) }
    }

    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        act: impl FnOnce(&mut Program, &mut Context) -> Result<()>,
    ) {
        let Some(program) = &mut self.program else { return };
        let mut context = Context { event_loop, options: &self.options, proxy: &self.proxy, view: self.view };
        self.outcome = act(program, &mut context);
        if self.outcome.is_err() || program.has_ended() {
            self.program = None;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<UserEvent> for Host<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.program.is_some() || event_loop.exiting() {
            return;
        }
        match Program::new(&Context {
            event_loop,
            options: &self.options,
            proxy: &self.proxy,
            view: self.view,
        }) {
            Ok(program) => self.program = Some(program),
            Err(error) => {
                self.outcome = Err(error);
                return event_loop.exit();
            }
        }
        let is_dark = self.system_theme.first().unwrap_or(event_loop.system_theme() == Some(Theme::Dark));
        self.attempt(event_loop, |program, context| {
            program.set_prefers_dark(is_dark);
            program.start(context)
        });
    }

    fn user_event(&mut self, _: &ActiveEventLoop, event: UserEvent) {
        let Some(program) = &mut self.program else { return };
        if let Some(is_dark) = self.system_theme.change() {
            program.set_prefers_dark(is_dark);
        }
        program.receive(event);
    }

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        id: winit::window::WindowId,
        event: WindowEvent,
    ) {
        self.attempt(event_loop, |program, context| program.handle(id, event, context));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |program, context| {
            event_loop.set_control_flow(program.before_sleep(context)?);
            Ok(())
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.program = None;
    }
}
