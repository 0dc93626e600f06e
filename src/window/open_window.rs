use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use tilepane_core::glam::Vec2;
use tilepane_core::style::Cursor;
use tilepane_core::text::Fonts;
use tilepane_core::tree::Tree;
use tilepane_render::Compositor;

use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::clipboard::SystemClipboard;
use super::ime::InputMethod;
use super::input::{InputTranslator, cursor_icon};
use super::pacer::Pacer;
use super::renderers::Renderers;
use super::{Options, cause};
use crate::accessibility::Mirror;
use crate::driver::{Driver, View, load_fonts};
use crate::{Error, Result};

/// What other threads send to the event loop.
pub(super) enum UserEvent {
    Wake,
    Accessibility(accesskit_winit::WindowEvent),
}

impl From<accesskit_winit::Event> for UserEvent {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::Accessibility(event.window_event)
    }
}

pub(super) struct OpenWindow {
    driver: Driver,
    screen_reader: accesskit_winit::Adapter,
    input_method: InputMethod,
    renderers: Renderers,
    window: Arc<Window>,
    input: InputTranslator,
    fixed_scale: Option<f32>,
    cursor: Cursor,
    opened: Instant,
    pacer: Pacer,
    frame_wanted: bool,
    woken: bool,
    /// Whether the window system has yet to say that it is ready for the frame that was drawn.
    awaiting_redraw: bool,
    is_wayland: bool,
    occluded: bool,
    minimized: bool,
}

impl OpenWindow {
    /// Makes the window, but does not show it.
    pub(super) fn new(
        event_loop: &ActiveEventLoop,
        options: &Options,
        proxy: EventLoopProxy<UserEvent>,
    ) -> Result<Self> {
        // A send fails only once the event loop has ended.
        let waker = |proxy: EventLoopProxy<UserEvent>| move || _ = proxy.send_event(UserEvent::Wake);
        let fonts = load_fonts(Fonts::with_installed(waker(proxy.clone())), &options.fonts)?;
        let logical = LogicalSize::new(options.size.x, options.size.y);
        let size: Size =
            options.scale.map_or(logical.into(), |scale| logical.to_physical::<u32>(scale.into()).into());
        let attributes = Window::default_attributes().with_title(&options.title).with_inner_size(size);
        let attributes = attributes.with_decorations(options.decorations).with_visible(false);
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| Error::Window(cause(&error)))?);
        let mut renderers =
            Renderers::new(event_loop.owned_display_handle(), window.clone(), fonts.clone(), options.backend);
        let backend = renderers.first()?;

        let mut tree = Tree::new(fonts.clone(), waker(proxy.clone()));
        tree.window.title.clone_from(&options.title);
        tree.clipboard = Box::new(SystemClipboard::default());
        tree.share(Rc::new(options.theme.clone()));
        tree.set_reduced_motion(options.reduced_motion);
        let now = Instant::now();
        let handle = window.window_handle().ok().map(|handle| handle.as_raw());
        let is_wayland = matches!(handle, Some(RawWindowHandle::Wayland(_)));
        Ok(Self {
            driver: Driver::new(tree, Compositor::new(backend, fonts, options.tiles)),
            screen_reader: accesskit_winit::Adapter::with_event_loop_proxy(event_loop, &window, proxy),
            input_method: InputMethod::new(matches!(
                handle,
                Some(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
            )),
            renderers,
            window,
            input: InputTranslator::default(),
            fixed_scale: options.scale,
            cursor: Cursor::default(),
            opened: now,
            pacer: Pacer::new(now),
            frame_wanted: false,
            woken: false,
            awaiting_redraw: false,
            is_wayland,
            occluded: false,
            minimized: false,
        })
    }

    /// Draws the first frame and only then shows the window, so that it is never seen blank.
    pub(super) fn show(&mut self, view: &mut View) -> Result<()> {
        self.measure(self.window.inner_size());
        self.frame(view)?;
        self.window.set_visible(true);
        self.window.request_redraw();
        Ok(())
    }

    pub(super) fn is_closing(&self) -> bool {
        self.driver.tree.window.closing
    }

    pub(super) fn receive(&mut self, event: UserEvent) {
        use accesskit_winit::WindowEvent as Client;
        match event {
            UserEvent::Wake => {}
            UserEvent::Accessibility(Client::InitialTreeRequested) => {
                self.driver.mirror = Some(Mirror::default())
            }
            UserEvent::Accessibility(Client::ActionRequested(request)) => self.driver.push_request(request),
            UserEvent::Accessibility(Client::AccessibilityDeactivated) => self.driver.stop_mirroring(),
        }
        self.woken = true;
    }

    fn scale(&self) -> f32 {
        self.fixed_scale.unwrap_or(self.window.scale_factor() as f32)
    }

    fn is_hidden(&self) -> bool {
        self.occluded || self.minimized
    }

    fn measure(&mut self, size: PhysicalSize<u32>) {
        // Windows reports a minimised window as empty. Its layout and scroll positions should survive.
        self.minimized = size.width == 0 || size.height == 0;
        if !self.minimized {
            self.driver
                .tree
                .set_viewport(Vec2::new(size.width as f32, size.height as f32) / self.scale(), self.scale());
        }
        self.follow_monitor();
    }

    fn follow_monitor(&mut self) {
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.pacer.set_refresh_rate(rate);
    }

    pub(super) fn handle(&mut self, event: WindowEvent, view: &mut View) -> Result<()> {
        self.screen_reader.process_event(&self.window, &event);
        self.input_method.observe(&event, &mut self.driver);
        match event {
            WindowEvent::Ime(Ime::Enabled) => self.frame_wanted = true,
            WindowEvent::Resized(size) => {
                self.measure(size);
                // Drawn before returning, so that the window is never seen stretched.
                self.frame(view)?;
                return self.present();
            }
            WindowEvent::ScaleFactorChanged { mut inner_size_writer, .. } => {
                if self.fixed_scale.is_some() {
                    // Refused only when the size cannot be chosen, and then a resize follows.
                    let _ = inner_size_writer.request_inner_size(self.window.inner_size());
                }
                self.measure(self.window.inner_size());
                self.frame_wanted = true;
            }
            WindowEvent::Moved(_) => self.follow_monitor(),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.driver.pipeline.compositor.expose();
                self.frame_wanted = true;
            }
            WindowEvent::RedrawRequested => {
                // If nothing was drawn, it is the window system that lost the pixels.
                if !std::mem::take(&mut self.awaiting_redraw) {
                    self.driver.pipeline.compositor.expose();
                }
                if self.is_hidden() {
                    self.measure(self.window.inner_size());
                    self.frame(view)?;
                }
                return self.present();
            }
            event => {
                if let Some(event) = self.input.translate(event, self.scale()) {
                    self.driver.push(event);
                    self.frame_wanted = true;
                }
            }
        }
        Ok(())
    }

    fn present(&mut self) -> Result<()> {
        if !self.driver.pipeline.compositor.needs_present() || self.minimized {
            return Ok(());
        }
        self.window.pre_present_notify();
        self.pacer.presented(Instant::now());
        while let Err(failure) = self.driver.pipeline.compositor.present() {
            self.renderers.replace(&mut self.driver.pipeline.compositor, failure)?;
            self.driver.draw();
        }
        Ok(())
    }

    /// A hidden window's view still runs for wakes and timers, but nothing is drawn.
    fn frame(&mut self, view: &mut View) -> Result<()> {
        let now = Instant::now();
        (self.frame_wanted, self.woken) = (false, false);
        self.pacer.framed(now);
        self.driver.update(now - self.opened, view);
        if !self.is_hidden() {
            if let Err(failure) = self.driver.pipeline.compositor.check() {
                self.renderers.replace(&mut self.driver.pipeline.compositor, failure)?;
            }
            self.driver.draw();
        }
        if std::mem::replace(&mut self.cursor, self.driver.cursor()) != self.cursor {
            self.window.set_cursor(cursor_icon(self.cursor));
        }
        self.input_method.follow(&self.driver, &self.window);
        if let Some(update) = self.driver.accessibility_update() {
            self.screen_reader.update_if_active(|| update);
        }
        Ok(())
    }

    /// When the next frame should be made, if one is needed.
    fn next_frame(&self) -> Option<Instant> {
        let Driver { tree, pipeline, .. } = &self.driver;
        // A present that the window could not take is tried again.
        let drawing = (tree.is_animating() || pipeline.compositor.needs_present())
            && !self.is_hidden()
            && !self.awaiting_redraw;
        let deadline = if self.is_hidden() { tree.next_deadline() } else { self.driver.next_deadline() };
        let by_clock = if drawing || self.woken {
            Some(self.opened)
        } else {
            deadline.and_then(|deadline| self.opened.checked_add(deadline))
        };
        let by_input = self.frame_wanted.then(|| self.pacer.next_response());
        by_clock.map(|due| due.max(self.pacer.next_tick())).into_iter().chain(by_input).min()
    }

    /// Makes the frame that is due, if one is, and says how long to sleep.
    pub(super) fn before_sleep(&mut self, view: &mut View) -> Result<ControlFlow> {
        self.input_method.catch_up(&self.driver, &self.window);
        if self.next_frame().is_some_and(|due| due <= Instant::now()) {
            // X11 sends no event for minimising, but a minimised window has lost the focus.
            if !self.driver.tree.window.focused && self.window.is_minimized() == Some(true) {
                self.minimized = true;
            }
            self.frame(view)?;
            if self.driver.pipeline.compositor.needs_present() && !self.is_hidden() && !self.awaiting_redraw {
                // Wayland says when it is ready for a frame. Elsewhere a request would be merged with
                // the window system's own, and the news that it lost some pixels would be missed.
                self.awaiting_redraw = self.is_wayland;
                if self.is_wayland { self.window.request_redraw() } else { self.present()? }
            }
        }
        let wake = self.next_frame().into_iter().chain(self.input_method.due()).min();
        Ok(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
    }
}
