//! One real window: its events on their way to its driver, and its frames on their way to the screen.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use tilepane_core::glam::Vec2;
use tilepane_core::input::InputEvent;
use tilepane_core::style::Cursor;
use tilepane_core::tree::WindowId;
use tilepane_render::offscreen;
use winit::dpi::PhysicalSize;
use winit::event::{Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::file_drop::FileDrop;
use super::ime::InputMethod;
use super::input::{InputTranslator, cursor_icon};
use super::managed::Visibility;
use super::options::{Options, UserEvent, cause, waker};
use super::pacer::{Pacer, Redraws};
use super::platform::{WindowManager, create_window};
use super::renderers::{Graphics, Renderers};
use super::settings::{Applied, native_size};
use crate::accessibility::AccessTree;
use crate::driver::Driver;
use crate::system::Parent;
use crate::{Error, Result};

/// What an event needs before its handler returns.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Urgent {
    /// A new frame, which is then presented.
    Frame,
    Present,
}

pub(super) struct OpenWindow {
    pub(super) id: WindowId,
    screen_reader: accesskit_winit::Adapter,
    input_method: InputMethod,
    renderers: Renderers,
    /// File dialogs share the `Rc`, and back ends the `Arc`.
    #[expect(clippy::redundant_allocation)]
    window: Rc<Arc<Window>>,
    manager: Option<WindowManager>,
    input: InputTranslator,
    /// What the program has yet to take for the driver.
    events: VecDeque<InputEvent>,
    files: FileDrop,
    applied: Applied,
    fixed_scale: Option<f32>,
    cursor: Cursor,
    pacer: Pacer,
    frame_wanted: bool,
    redraws: Redraws,
    is_wayland: bool,
    visibility: Visibility,
}

impl Drop for OpenWindow {
    fn drop(&mut self) {
        if self.has_dialog() {
            self.window.set_visible(false);
        }
    }
}

impl OpenWindow {
    /// Makes the window and has the driver draw into it. It is shown with its first frame.
    pub(super) fn new(
        event_loop: &ActiveEventLoop,
        options: &Options,
        proxy: &EventLoopProxy<UserEvent>,
        graphics: &mut Graphics,
        driver: &mut Driver,
    ) -> Result<Self> {
        let state = &driver.tree.window;
        let attributes = Window::default_attributes()
            .with_title(&state.settings.title)
            .with_inner_size(native_size(state.size.max(state.settings.min_size), options.scale))
            .with_decorations(options.decorations || state.id != WindowId::MAIN)
            .with_visible(false);
        let window = create_window(event_loop, attributes, options.id.as_deref());
        let window = Arc::new(window.map_err(|error| Error::Window(cause(&error)))?);
        let mut renderers = Renderers::new(window.clone(), driver.tree.fonts.clone());
        driver.compositor().set_backend(renderers.first(graphics)?);

        let handle = window.window_handle().ok().map(|handle| handle.as_raw());
        let is_wayland = matches!(handle, Some(RawWindowHandle::Wayland(_)));
        let mut opened = Self {
            id: state.id,
            screen_reader: accesskit_winit::Adapter::with_event_loop_proxy(
                event_loop,
                &window,
                proxy.clone(),
            ),
            input_method: InputMethod::new(&window),
            renderers,
            manager: WindowManager::watch(&window, waker(proxy)),
            window: Rc::new(window),
            input: InputTranslator::default(),
            events: VecDeque::new(),
            files: FileDrop::default(),
            applied: Applied::new(&state.settings.title),
            fixed_scale: options.scale,
            cursor: Cursor::default(),
            pacer: Pacer::new(Instant::now()),
            frame_wanted: false,
            redraws: Redraws::new(is_wayland),
            is_wayland,
            visibility: Visibility::default(),
        };
        opened.measure(opened.window.inner_size(), driver);
        Ok(opened)
    }

    pub(super) fn native(&self) -> &Window {
        &self.window
    }

    pub(super) fn as_parent(&self) -> Rc<dyn Parent> {
        self.window.clone()
    }

    /// Whether a file dialog keeps the real window alive.
    fn has_dialog(&self) -> bool {
        Rc::strong_count(&self.window) > 1
    }

    pub(super) fn want_frame(&mut self) {
        self.frame_wanted = true;
    }

    pub(super) fn take_input(&mut self) -> Option<InputEvent> {
        self.events.pop_front().inspect(|_| self.want_frame())
    }

    /// Whether the driver still needs this window. Wayland cannot hide one, so there it goes until it is shown.
    pub(super) fn keep(&self, driver: &mut Driver) -> bool {
        let goes = self.is_wayland && driver.tree.window.settings.hidden && !self.has_dialog();
        if goes {
            driver.compositor().set_backend(offscreen::standby(driver.tree.fonts.clone()));
            driver.stop_describing();
            driver.push(InputEvent::PointerLeft);
            driver.push(InputEvent::WindowFocus(false));
        }
        !goes
    }

    pub(super) fn serve_screen_reader(&self, event: accesskit_winit::WindowEvent, driver: &mut Driver) {
        use accesskit_winit::WindowEvent as Client;
        match event {
            Client::InitialTreeRequested => driver.access_tree = Some(AccessTree::default()),
            Client::ActionRequested(request) => driver.push_request(request),
            Client::AccessibilityDeactivated => driver.stop_describing(),
        }
    }

    fn scale(&self) -> f32 {
        self.fixed_scale.unwrap_or(self.window.scale_factor() as f32)
    }

    fn is_hidden(&self, driver: &Driver) -> bool {
        self.visibility.is_hidden() || driver.tree.window.settings.hidden
    }

    fn logical(&self, size: PhysicalSize<u32>) -> Vec2 {
        Vec2::new(size.width as f32, size.height as f32) / self.scale()
    }

    fn measure(&mut self, size: PhysicalSize<u32>, driver: &mut Driver) {
        // Windows reports a minimised window as empty. Its layout and scroll positions should survive.
        self.visibility.is_empty = size.width == 0 || size.height == 0;
        if !self.visibility.is_empty {
            driver.tree.set_viewport(self.logical(size), self.scale());
        }
        self.follow_system(driver);
        self.follow_monitor();
    }

    /// Notices the changes that winit sends no event for.
    fn follow_system(&mut self, driver: &mut Driver) {
        let Some(manager) = &self.manager else {
            let is_fullscreen = self.window.fullscreen().is_some();
            self.frame_wanted |= self.applied.notice_fullscreen(&mut driver.tree, is_fullscreen);
            return;
        };
        while let Some(state) = manager.change() {
            self.applied.notice_fullscreen(&mut driver.tree, state.is_fullscreen);
            self.visibility.is_minimized = state.is_minimized;
            self.frame_wanted = true;
        }
    }

    fn follow_monitor(&mut self) {
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.pacer.set_refresh_rate(rate);
    }

    pub(super) fn handle(&mut self, event: WindowEvent, driver: &mut Driver) -> Option<Urgent> {
        self.screen_reader.process_event(&self.window, &event);
        if self.files.gather(&event) {
            return None;
        }
        self.events.extend(self.files.finish());
        self.events.extend(self.input_method.observe(&event));
        if self.visibility.observe(&event) {
            driver.compositor().expose();
            self.frame_wanted = true;
        }
        match event {
            WindowEvent::Ime(Ime::Enabled) => self.frame_wanted = true,
            WindowEvent::Resized(size) => {
                self.measure(size, driver);
                // Drawn before returning, so that the window is never seen stretched.
                return Some(Urgent::Frame);
            }
            WindowEvent::ScaleFactorChanged { mut inner_size_writer, .. } => {
                if self.fixed_scale.is_some() {
                    // Refused only when the size cannot be chosen, and then a resize follows.
                    let _ = inner_size_writer.request_inner_size(self.window.inner_size());
                }
                self.measure(self.window.inner_size(), driver);
                self.frame_wanted = true;
            }
            WindowEvent::Moved(_) => self.follow_monitor(),
            WindowEvent::RedrawRequested => {
                // If nothing was drawn, it is the window system that lost the pixels.
                if !self.redraws.granted() {
                    driver.compositor().expose();
                }
                if !self.is_hidden(driver) {
                    return Some(Urgent::Present);
                }
                self.measure(self.window.inner_size(), driver);
                return Some(Urgent::Frame);
            }
            event => {
                let scale = self.scale();
                self.events.extend(self.input.translate(event, scale));
            }
        }
        None
    }

    pub(super) fn present(&mut self, driver: &mut Driver, graphics: &mut Graphics) -> Result<()> {
        let has_no_surface = self.visibility.is_empty || driver.tree.window.settings.hidden;
        if !driver.compositor().needs_present() || has_no_surface {
            return Ok(());
        }
        self.window.pre_present_notify();
        self.pacer.presented(Instant::now());
        while let Err(failure) = driver.present() {
            self.renderers.replace(&mut driver.compositor(), failure, graphics)?;
            driver.draw();
        }
        self.redraws.presented(!driver.compositor().needs_present());
        Ok(())
    }

    /// Passes on what the last update changed. A hidden window's view still runs, but nothing is drawn.
    pub(super) fn draw(&mut self, now: Instant, driver: &mut Driver, graphics: &mut Graphics) -> Result<()> {
        self.frame_wanted = false;
        self.pacer.framed(now);
        if !self.is_hidden(driver) {
            let health = driver.compositor().check();
            if let Err(failure) = health {
                self.renderers.replace(&mut driver.compositor(), failure, graphics)?;
            }
            let longest_side = driver.tree.window.size.max_element() * driver.tree.window.scale;
            self.renderers.fit(&mut driver.compositor(), longest_side)?;
            driver.draw();
        }
        if let Some(size) =
            self.applied.follow(&driver.tree, &self.window, self.manager.as_ref(), self.fixed_scale)
        {
            self.measure(size, driver);
            self.frame_wanted = true;
        }
        if std::mem::replace(&mut self.cursor, driver.cursor()) != self.cursor {
            self.window.set_cursor(cursor_icon(self.cursor));
        }
        self.input_method.follow(driver, &self.window, &driver.tree.window.settings.title);
        if let Some(update) = driver.accessibility_update() {
            self.screen_reader.update_if_active(|| update);
        }
        Ok(())
    }

    /// When this window next needs a frame, if it does. The driver's clock counts from `started`.
    pub(super) fn next_frame(&self, driver: &Driver, started: Instant, woken: bool) -> Option<Instant> {
        let (tree, is_hidden) = (&driver.tree, self.is_hidden(driver));
        // A present that the window could not take is tried again.
        let drawing = (driver.is_animating() || driver.compositor().needs_present())
            && !is_hidden
            && !self.redraws.is_awaited();
        let deadline = if is_hidden { tree.next_deadline() } else { driver.next_deadline() };
        let by_clock =
            if drawing || woken { Some(started) } else { deadline.and_then(|due| started.checked_add(due)) };
        let by_input = self.frame_wanted.then(|| self.pacer.next_response());
        by_clock.map(|due| due.max(self.pacer.next_tick())).into_iter().chain(by_input).min()
    }

    pub(super) fn input_method_due(&self) -> Option<Instant> {
        self.input_method.due()
    }

    /// Does what was put off until the end of a batch of events, or until now.
    pub(super) fn catch_up(&mut self, driver: &mut Driver) {
        self.events.extend(self.files.finish().into_iter().chain(self.input.finish()));
        self.follow_system(driver);
        // Wayland says that a window is out of sight only by granting no redraw.
        driver.tree.suspend_playback(self.visibility.is_hidden() || self.redraws.is_awaited());
        self.input_method.catch_up(&self.window, &driver.tree.window.settings.title);
    }

    /// Presents the frame that was just drawn, or asks when it may.
    pub(super) fn offer_frame(&mut self, driver: &mut Driver, graphics: &mut Graphics) -> Result<()> {
        if !driver.compositor().needs_present() || self.is_hidden(driver) || self.redraws.is_awaited() {
            return Ok(());
        }
        if self.redraws.must_ask() {
            self.window.request_redraw();
            return Ok(());
        }
        self.present(driver, graphics)
    }
}
