//! winit's loop, which owns the real windows. It runs none of the view's code and draws nothing, so it always answers
//! the window system.

use std::sync::Arc;
use std::time::Duration;

use tilepane_core::host::SystemSettings;
use tilepane_core::tree::WindowId;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, DeviceEvents, EventLoop, EventLoopProxy};
use winit::window::Theme;

use super::menus::SystemMenus;
use super::messages::{Gone, Opening, Report, Request, WindowReport};
use super::native_window::NativeWindow;
use super::options::{NativeOptions, cause, waker};
use super::platform::{self, WindowSystem};
use super::renderers::Graphics;
use crate::system::{FileDialogs, SettingsWatcher};
use crate::{Error, Result};

/// How long the window system is kept waiting for a frame of the right size.
const PATIENCE: Duration = Duration::from_millis(100);

/// How the event loop reaches the view, on another thread or on its own.
pub(super) trait ViewSide {
    /// Takes the reports. With `patience`, returns when they have been acted on or it has run out.
    fn deliver(
        &mut self,
        reports: &mut Vec<Report>,
        patience: Option<Duration>,
        event_loop: &ActiveEventLoop,
    );

    /// The loop is about to end.
    fn exiting(&mut self) {}
}

pub(super) fn connect() -> Result<EventLoop<Request>> {
    let mut builder = EventLoop::with_user_event();
    platform::configure(&mut builder);
    builder.build().map_err(|error| match error {
        EventLoopError::Os(_) | EventLoopError::NotSupported(_) => Error::NoDisplay(cause(&error)),
        _ => Error::Window(cause(&error)),
    })
}

/// Serves requests until it is asked to quit, or the display has gone.
pub(super) fn run(
    event_loop: EventLoop<Request>,
    options: NativeOptions,
    view: &mut dyn ViewSide,
) -> Result<()> {
    event_loop.listen_device_events(DeviceEvents::Never);
    let proxy = event_loop.create_proxy();
    let menus_proxy = proxy.clone();
    let report_menus = move |event| _ = menus_proxy.send_event(Request::MenuEvent(event));
    let mut host = Host {
        windows: Vec::new(),
        graphics: Some(Graphics::new(event_loop.owned_display_handle(), options.backend)),
        dialogs: FileDialogs::new(waker(&proxy)),
        watcher: SettingsWatcher::start(waker(&proxy)),
        settings: None,
        menus: SystemMenus::new(report_menus, options.id.clone()),
        reports: vec![Report::Display(Arc::new(event_loop.owned_display_handle()))],
        options,
        proxy,
        view,
    };
    event_loop.run_app(&mut host).map_err(|error| Error::DisplayLost(cause(&error)))
}

fn is_dark(event_loop: &ActiveEventLoop) -> bool {
    event_loop.system_theme() == Some(Theme::Dark)
}

struct Host<'a> {
    windows: Vec<NativeWindow>,
    /// Present while the display is connected, since devices have to go before it does.
    graphics: Option<Graphics>,
    dialogs: FileDialogs,
    watcher: SettingsWatcher,
    /// As last reported, once a window has opened.
    settings: Option<SystemSettings>,
    menus: SystemMenus,
    /// Those of this batch of events, which the view gets together.
    reports: Vec<Report>,
    options: NativeOptions,
    proxy: EventLoopProxy<Request>,
    view: &'a mut dyn ViewSide,
}

impl Host<'_> {
    fn open(&mut self, event_loop: &ActiveEventLoop, opening: Opening) {
        let (id, Some(graphics)) = (opening.id, &mut self.graphics) else { return };
        let owner = self.windows.iter().find(|window| Some(window.id) == opening.owner);
        match NativeWindow::open(
            event_loop,
            &self.options,
            &self.proxy,
            graphics,
            opening,
            owner,
            &mut self.reports,
        ) {
            Ok(window) => self.windows.push(window),
            Err(error) => return self.report_gone(id, Gone::Refused(error)),
        }
        // Asked this late, the settings have had the most time to come.
        let settings = self.settings.unwrap_or_else(|| self.watcher.first(is_dark(event_loop)));
        self.report_settings(Some(settings));
    }

    fn report_settings(&mut self, settings: Option<SystemSettings>) {
        let Some(settings) = settings else { return };
        self.windows.iter_mut().for_each(|window| window.set_system_settings(settings));
        if self.settings.replace(settings) != Some(settings) {
            self.reports.push(Report::Settings(settings));
        }
    }

    fn report_gone(&mut self, id: WindowId, reason: Gone) {
        self.close(id);
        self.reports.push(Report::Window(id, WindowReport::Gone(reason)));
    }

    fn close(&mut self, id: WindowId) {
        let _closing = self.windows.extract_if(.., |window| window.id == id).next();
        // Windows would activate another program if a modal window went while its owner was disabled.
        NativeWindow::follow_family(&mut self.windows);
    }

    /// Windows runs a loop of its own while a title bar or a border is held, in which no batch ever ends.
    fn deliver_if_modal(&mut self, event_loop: &ActiveEventLoop) {
        if cfg!(windows) {
            self.view.deliver(&mut self.reports, None, event_loop);
        }
    }
}

impl ApplicationHandler<Request> for Host<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn user_event(&mut self, event_loop: &ActiveEventLoop, request: Request) {
        match request {
            Request::Wake => {
                self.dialogs.release_parents();
                self.report_settings(self.settings.and_then(|_| self.watcher.change()));
            }
            Request::ScreenReader(event) => {
                let window = self.windows.iter_mut().find(|window| window.native_id() == event.window_id);
                self.reports.extend(window.map(|window| window.hear_screen_reader(event.window_event)));
            }
            Request::Open(opening) => self.open(event_loop, opening),
            Request::Window(id, request) => {
                let window = self.windows.iter_mut().find(|window| window.id == id);
                if let Some((window, graphics)) = window.zip(self.graphics.as_mut()) {
                    window.serve(request, graphics, &mut self.reports);
                }
            }
            Request::Close(id) => self.close(id),
            Request::FileDialog(id, request) => {
                let parent = self.windows.iter().find(|window| window.id == id).or(self.windows.first());
                self.dialogs.show(*request, parent.map(NativeWindow::as_parent));
            }
            Request::Hide { others } => platform::hide(event_loop, others),
            Request::Menus(described) => self.menus.show(*described),
            Request::MenuEvent(event) => self.reports.extend(self.menus.translate(event).map(Report::Menu)),
            Request::Quit => event_loop.exit(),
        }
        self.deliver_if_modal(event_loop);
    }

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        id: winit::window::WindowId,
        event: WindowEvent,
    ) {
        let Some(window) = self.windows.iter_mut().find(|window| window.native_id() == id) else { return };
        window.keep_frame_theme(&event);
        // These systems would show the window stretched or blank, unless its frame comes before this returns.
        let needs_frame = match event {
            WindowEvent::Resized(_) => window.system != WindowSystem::X11,
            WindowEvent::RedrawRequested => window.system == WindowSystem::Other,
            _ => false,
        };
        // These come in groups that should make one frame, so they wait for the end of the batch. None comes while a
        // title bar is held, when no batch ends.
        let is_part_of_group = matches!(
            event,
            WindowEvent::Ime(_) | WindowEvent::CursorMoved { .. } | WindowEvent::ScaleFactorChanged { .. }
        );
        let has_returned = event == WindowEvent::Focused(true);
        match (window.id, event) {
            (id, WindowEvent::Destroyed) => self.report_gone(id, Gone::Destroyed),
            (_, WindowEvent::ThemeChanged(theme)) => {
                self.report_settings(self.watcher.ask_again(theme == Theme::Dark))
            }
            (_, event) => window.handle(event, &mut self.reports),
        }
        // Settings are changed in another program, so the user comes back from it.
        if has_returned {
            // macOS does not report its dark setting to a window whose frame differs from it.
            self.report_settings(self.settings.and_then(|_| self.watcher.ask_again(is_dark(event_loop))));
        }
        if needs_frame {
            self.view.deliver(&mut self.reports, Some(PATIENCE), event_loop);
        } else if !is_part_of_group {
            self.deliver_if_modal(event_loop);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.windows.iter_mut().for_each(|window| window.finish_batch(&mut self.reports));
        NativeWindow::follow_family(&mut self.windows);
        while let Some(window) = self.windows.iter().find(|window| window.must_withdraw()) {
            self.report_gone(window.id, Gone::Withdrawn);
        }
        self.view.deliver(&mut self.reports, None, event_loop);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.view.exiting();
        self.menus.show(Default::default());
        self.reports.clear();
        self.windows.clear();
        self.graphics = None;
    }
}
