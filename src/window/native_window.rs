//! The event loop's side of one real window: winit's events become reports, and requests become calls to winit.
//!
//! On Windows many of those calls work only on this thread, or wait for it, so no other makes them.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use tilepane_core::desktop::{WindowFrame, WindowRelation};
use tilepane_core::glam::UVec2;
use tilepane_core::route::Platform;
use tilepane_core::tree::WindowId;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceId, ElementState, Ime, MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Window, WindowLevel};

use super::file_drop::FileDrop;
use super::frame;
use super::frame_theme::FrameTheme;
use super::input::InputTranslator;
use super::lone_alt::LoneAlt;
use super::managed::{Sighting, Visibility};
use super::messages::{
    Opened, Opening, Report, Request, Surface, SurfaceReport, WindowReport, WindowRequest, WindowSize,
};
use super::options::{NativeOptions, cause, waker};
use super::placing::Placer;
use super::platform::{WindowManager, WindowSystem, create_window, is_wayland, window_system};
use super::renderers::{Graphics, Renderers};
use crate::system::Parent;
use crate::{Backend, Error, Result};

pub(super) struct NativeWindow {
    pub(super) id: WindowId,
    pub(super) system: WindowSystem,
    screen_reader: accesskit_winit::Adapter,
    /// Whether a screen reader has asked for the whole tree, and has not had it yet.
    awaits_tree: bool,
    renderers: Renderers,
    /// File dialogs share the `Rc`, and back ends the `Arc`.
    #[expect(clippy::redundant_allocation)]
    window: Rc<Arc<Window>>,
    manager: Option<WindowManager>,
    input: InputTranslator,
    lone_alt: LoneAlt,
    /// The zoom that the window is drawn with, and the last move while the pointer is in it.
    zoom: f32,
    last_move: Option<WindowEvent>,
    files: FileDrop,
    last_key: Option<Instant>,
    frame_theme: Option<FrameTheme>,
    title: String,
    fixed_scale: Option<f32>,
    is_hidden_by_view: bool,
    placer: Placer,
    frame: WindowFrame,
    owner: Option<WindowId>,
    is_modal: bool,
    is_enabled: bool,
    is_floating: bool,
    /// The mouse whose primary button is down.
    pressing: Option<DeviceId>,
    // What was last reported.
    size: WindowSize,
    visibility: Visibility,
    refresh_rate: Option<u32>,
    is_fullscreen: bool,
}

impl Drop for NativeWindow {
    fn drop(&mut self) {
        if self.has_dialog() {
            self.window.set_visible(false);
        }
    }
}

fn measured(window: &Window, size: PhysicalSize<u32>, fixed_scale: Option<f32>) -> WindowSize {
    let scale = fixed_scale.unwrap_or_else(|| window.scale_factor() as f32);
    WindowSize { pixels: UVec2::new(size.width, size.height), scale }
}

impl NativeWindow {
    /// Makes a hidden window and its back end, and reports them.
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        options: &NativeOptions,
        proxy: &EventLoopProxy<Request>,
        graphics: &mut Graphics,
        Opening { id, title, placement, is_placed, frame, is_modal, fonts, .. }: Opening,
        owner: Option<&Self>,
        reports: &mut Vec<Report>,
    ) -> Result<Self> {
        let mut placer = Placer::new(placement, options.scale, is_wayland(event_loop));
        if is_placed || owner.is_some() {
            let monitors = placer.monitors(event_loop.available_monitors(), event_loop.primary_monitor());
            placer.fit(owner.map(|owner| &owner.placer), &monitors);
        }
        let attributes = Window::default_attributes().with_title(&title).with_visible(false);
        let mut attributes = frame::with_frame(placer.describe(attributes), frame);
        if let Some(owner) = owner {
            attributes = frame::with_owner(attributes, &owner.window);
        }
        let window = create_window(event_loop, attributes, options.id.as_deref());
        let window = Arc::new(window.map_err(|error| Error::Window(cause(&error)))?);
        let mut renderers = Renderers::new(window.clone(), fonts);
        let (renderer, system) = (renderers.first(graphics)?, window_system(&window));
        let size = measured(&window, window.inner_size(), options.scale);
        let surface = NativeSurface {
            window: window.clone(),
            system,
            fixed_scale: options.scale,
            proxy: proxy.clone(),
        };
        let opened = Opened { system, renderer, surface: Box::new(surface), size };
        reports.push(Report::Window(id, WindowReport::Opened(opened.into())));
        let mut native = Self {
            id,
            system,
            screen_reader: accesskit_winit::Adapter::with_event_loop_proxy(
                event_loop,
                &window,
                proxy.clone(),
            ),
            awaits_tree: false,
            renderers,
            manager: WindowManager::watch(&window, waker(proxy)),
            window: Rc::new(window),
            input: InputTranslator::new(system),
            lone_alt: LoneAlt::default(),
            zoom: 1.0,
            last_move: None,
            files: FileDrop::default(),
            last_key: None,
            frame_theme: None,
            title,
            fixed_scale: options.scale,
            is_hidden_by_view: false,
            placer,
            frame,
            owner: owner.map(|owner| owner.id),
            is_modal,
            is_enabled: true,
            is_floating: false,
            pressing: None,
            size,
            visibility: Visibility::default(),
            refresh_rate: None,
            is_fullscreen: false,
        };
        if let Some((manager, owner)) =
            native.manager.as_ref().zip(owner.and_then(|owner| owner.manager.as_ref()))
        {
            manager.set_owner(owner, is_modal);
        }
        native.follow_monitor(reports);
        Ok(native)
    }

    pub(super) fn set_system_settings(&mut self, settings: tilepane_core::host::SystemSettings) {
        self.input.set_system_settings(settings);
    }

    pub(super) fn native_id(&self) -> winit::window::WindowId {
        self.window.id()
    }

    pub(super) fn as_parent(&self) -> Rc<dyn Parent> {
        self.window.clone()
    }

    /// Whether a file dialog keeps the real window alive.
    fn has_dialog(&self) -> bool {
        Rc::strong_count(&self.window) > 1
    }

    /// Wayland cannot hide a window, so there it has to go.
    pub(super) fn must_withdraw(&self) -> bool {
        self.system == WindowSystem::Wayland && self.is_hidden_by_view && !self.has_dialog()
    }

    /// Keeps up with the windows that it owns or is owned by, where the system does not.
    pub(super) fn follow_family(windows: &mut [Self]) {
        for index in 0..windows.len() {
            let (id, owner) = (windows[index].id, windows[index].owner);
            let blocks = |other: &Self| other.owner == Some(id) && other.is_modal && !other.is_hidden_by_view;
            let is_enabled = !windows.iter().any(blocks);
            // macOS has a level above ordinary windows, which would also be above those of other programs.
            let is_floating = cfg!(target_os = "macos")
                && owner.is_some()
                && windows.iter().any(|any| any.window.has_focus());
            let this = &mut windows[index];
            if std::mem::replace(&mut this.is_enabled, is_enabled) != is_enabled {
                frame::set_enabled(&this.window, is_enabled);
            }
            if std::mem::replace(&mut this.is_floating, is_floating) != is_floating {
                this.window.set_window_level(if is_floating {
                    WindowLevel::AlwaysOnTop
                } else {
                    WindowLevel::Normal
                });
            }
        }
    }

    pub(super) fn serve(
        &mut self,
        request: WindowRequest,
        graphics: &mut Graphics,
        reports: &mut Vec<Report>,
    ) {
        match request {
            WindowRequest::Settings(change) => {
                if std::mem::replace(&mut self.frame, change.new.frame) != self.frame {
                    frame::change_frame(&self.window, self.frame);
                }
                let grown =
                    change.apply(&self.window, self.manager.as_ref(), &mut self.placer, self.fixed_scale);
                self.is_modal = change.new.relation == WindowRelation::Modal;
                (self.title, self.is_hidden_by_view) = (change.new.title, change.new.hidden);
                grown.into_iter().for_each(|size| self.measure(size, reports));
            }
            WindowRequest::Place { old, new } => {
                let resized = self.placer.place(&self.window, old, new);
                if self.placer.awaits_bounds() {
                    self.report_place(reports);
                }
                resized.into_iter().for_each(|size| self.measure(size, reports));
            }
            WindowRequest::Frame(action) => {
                if frame::perform(&self.window, action, self.pressing.is_some(), self.size.scale * self.zoom)
                    && let Some(device_id) = self.pressing
                {
                    let (state, button) = (ElementState::Released, MouseButton::Left);
                    self.handle(WindowEvent::MouseInput { device_id, state, button }, reports);
                }
            }
            WindowRequest::Cursor(cursor) => self.window.set_cursor(cursor),
            WindowRequest::Zoom(zoom) => {
                self.zoom = zoom;
                // A pointer at rest is now over something else.
                self.last_move.take().into_iter().for_each(|event| self.handle(event, reports));
            }
            WindowRequest::FrameTheme(theme) => self.frame_theme.insert(theme).apply(&self.window),
            WindowRequest::InputMethod(update)
                if self.last_key.is_some_and(|key| update.would_disturb(key)) =>
            {
                reports.push(Report::Window(self.id, WindowReport::CaretUnknown));
            }
            WindowRequest::InputMethod(update) => update.apply(&self.window, &self.title),
            WindowRequest::Describe(update) => {
                // A change that was meant for an earlier screen reader would make no sense to this one.
                self.awaits_tree &= update.tree.is_none();
                if !self.awaits_tree {
                    self.screen_reader.update_if_active(|| *update);
                }
            }
            WindowRequest::Renderer(failure) => {
                reports.push(match self.renderers.replace(failure, graphics) {
                    Ok(renderer) => Report::Window(self.id, WindowReport::Renderer(renderer)),
                    Err(error) => Report::Ended(error.into()),
                })
            }
        }
    }

    pub(super) fn keep_frame_theme(&self, event: &WindowEvent) {
        if let Some(theme) = self.frame_theme.filter(|_| FrameTheme::may_be_undone_by(event, Platform::HOST))
        {
            theme.apply(&self.window);
        }
    }

    pub(super) fn hear_screen_reader(&mut self, event: accesskit_winit::WindowEvent) -> Report {
        self.awaits_tree |= event == accesskit_winit::WindowEvent::InitialTreeRequested;
        Report::Window(self.id, WindowReport::ScreenReader(event))
    }

    fn measure(&mut self, size: PhysicalSize<u32>, reports: &mut Vec<Report>) {
        let size = measured(&self.window, size, self.fixed_scale);
        if std::mem::replace(&mut self.size, size) != size {
            reports.push(Report::Window(self.id, WindowReport::Resized(size)));
        }
        self.change_visibility(|visibility| visibility.is_empty = size.is_empty(), reports);
        self.follow_system(reports);
        self.follow_monitor(reports);
    }

    fn change_visibility(&mut self, change: impl FnOnce(&mut Visibility), reports: &mut Vec<Report>) {
        let old = self.visibility;
        change(&mut self.visibility);
        if self.visibility != old {
            reports.push(Report::Surface(self.id, SurfaceReport::Visibility(self.visibility)));
        }
    }

    fn notice_fullscreen(&mut self, is_fullscreen: bool, reports: &mut Vec<Report>) {
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            reports.push(Report::Window(self.id, WindowReport::Fullscreen(is_fullscreen)));
        }
    }

    /// Notices the changes that winit sends no event for.
    fn follow_system(&mut self, reports: &mut Vec<Report>) {
        if self.manager.is_none() {
            self.notice_fullscreen(self.window.fullscreen().is_some(), reports);
            if self.system != WindowSystem::X11 {
                self.notice_place(self.placer.look(&self.window), reports);
            }
        }
        while let Some(state) = self.manager.as_ref().and_then(WindowManager::change) {
            self.notice_fullscreen(state.is_fullscreen, reports);
            self.change_visibility(|visibility| visibility.is_minimized = state.is_minimized, reports);
            // A new scale comes with a new size, and so with another look.
            let scale = self.fixed_scale.unwrap_or_else(|| self.window.scale_factor() as f32);
            state.sighting(scale).into_iter().for_each(|seen| self.notice_place(seen, reports));
        }
    }

    fn report_place(&mut self, reports: &mut Vec<Report>) {
        reports.extend(self.placer.news().map(|news| Report::Window(self.id, WindowReport::Placed(news))));
    }

    fn notice_place(&mut self, seen: Sighting, reports: &mut Vec<Report>) {
        let resized = self.placer.observe(&self.window, seen);
        self.report_place(reports);
        resized.into_iter().for_each(|size| self.measure(size, reports));
    }

    fn follow_monitor(&mut self, reports: &mut Vec<Report>) {
        let rate = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        if std::mem::replace(&mut self.refresh_rate, rate) != rate {
            reports.push(Report::Surface(self.id, SurfaceReport::RefreshRate(rate)));
        }
    }

    pub(super) fn handle(&mut self, event: WindowEvent, reports: &mut Vec<Report>) {
        self.screen_reader.process_event(&self.window, &event);
        if self.files.gather(&event) {
            return;
        }
        if let WindowEvent::KeyboardInput { .. } | WindowEvent::Ime(Ime::Preedit(..) | Ime::Commit(_)) = event
        {
            self.last_key = Some(Instant::now());
        }
        if let WindowEvent::MouseInput { device_id, state, button: MouseButton::Left } = event {
            self.pressing = state.is_pressed().then_some(device_id);
        }
        let id = self.id;
        reports.extend(self.files.finish().map(|event| Report::Input(id, event.into())));
        reports.extend(self.lone_alt.observe(&event).map(|event| Report::Input(id, event.into())));
        match event {
            WindowEvent::CursorMoved { .. } => self.last_move = Some(event.clone()),
            WindowEvent::CursorLeft { .. } | WindowEvent::Touch(_) => self.last_move = None,
            _ => {}
        }
        self.change_visibility(|visibility| visibility.observe(&event), reports);
        match event {
            WindowEvent::Ime(Ime::Enabled) => reports.push(Report::Window(id, WindowReport::CaretUnknown)),
            WindowEvent::Resized(size) => self.measure(size, reports),
            WindowEvent::ScaleFactorChanged { mut inner_size_writer, .. } => {
                if self.fixed_scale.is_some() {
                    // Refused only when the size cannot be chosen, and then a resize follows.
                    let _ = inner_size_writer.request_inner_size(self.window.inner_size());
                }
                self.measure(self.window.inner_size(), reports);
            }
            WindowEvent::Moved(_) => self.follow_monitor(reports),
            WindowEvent::RedrawRequested => {
                // Wayland sends nothing when a window comes onto a monitor, and Windows may restore one with no resize.
                if self.system == WindowSystem::Wayland || self.size.is_empty() {
                    self.measure(self.window.inner_size(), reports);
                }
                reports.push(Report::Surface(id, SurfaceReport::Redraw));
            }
            // Clicks are counted here, by the times at which they came, however long they then wait.
            event => reports.extend(
                self.input
                    .translate(event, self.size.scale * self.zoom)
                    .map(|event| Report::Input(id, event.into())),
            ),
        }
    }

    /// Does what was put off until the end of a batch of events.
    pub(super) fn finish_batch(&mut self, reports: &mut Vec<Report>) {
        let events = self.files.finish().into_iter().chain(self.input.finish());
        reports.extend(events.map(|event| Report::Input(self.id, event.into())));
        self.follow_system(reports);
    }
}

struct NativeSurface {
    window: Arc<Window>,
    system: WindowSystem,
    fixed_scale: Option<f32>,
    proxy: EventLoopProxy<Request>,
}

impl Surface for NativeSurface {
    fn request_redraw(&self) {
        self.window.request_redraw();
    }

    fn stretches_to(&self) -> Option<WindowSize> {
        (self.system == WindowSystem::Wayland)
            .then(|| measured(&self.window, self.window.inner_size(), self.fixed_scale))
    }

    fn before_present(&self) {
        self.window.pre_present_notify();
    }

    /// A graphics driver uses winit's connection to X11. It may have left requests unsent there, or have read events
    /// from the socket, which then would not wake the event loop.
    fn after_present(&self, backend: Backend) {
        if (self.system, backend) == (WindowSystem::X11, Backend::Gpu) {
            waker(&self.proxy)();
        }
    }
}
