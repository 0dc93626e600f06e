//! The view's side of one real window: it draws the driver's frames, and asks the event loop for what else changed.

use std::time::{Duration, Instant};

use tilepane_core::desktop::WindowPlacement;
use tilepane_core::input::InputEvent;
use tilepane_core::style::Cursor;
use tilepane_core::tree::WindowId;
use tilepane_render::offscreen;

use super::frame_theme::FrameTheme;
use super::ime::InputMethod;
use super::messages::{Renderer, WindowRequest, WindowSize};
use super::placing::{Agreement, Standing};
use super::platform::WindowSystem;
use super::presenter::Presenter;
use super::settings::Applied;
use crate::Backend;
use crate::accessibility::AccessTree;
use crate::driver::Driver;

pub(super) struct OpenWindow {
    pub(super) id: WindowId,
    pub(super) input_method: InputMethod,
    applied: Applied,
    agreement: Agreement,
    cursor: Cursor,
    zoom: f32,
    frame_theme: Option<FrameTheme>,
    size: WindowSize,
    /// The latest size, until the driver is given it. Those before it are never laid out.
    pub(super) new_size: Option<WindowSize>,
    pub(super) frame_wanted: bool,
    /// What the program has yet to send to the event loop.
    pub(super) requests: Vec<WindowRequest>,
}

/// What a window was asked for with.
pub(super) struct Asked {
    pub(super) title: String,
    pub(super) placement: WindowPlacement,
}

/// Gives the driver a back end that draws into the window.
pub(super) fn attach(renderer: Renderer, driver: &Driver, presenter: &mut Presenter) {
    driver.compositor().set_backend(renderer.backend);
    (presenter.backend, presenter.has_changed) = (Some(renderer.kind), true);
}

/// Drops the back end, and with it the window's surface. A window takes only one at a time.
fn detach(driver: &Driver) {
    driver.compositor().set_backend(offscreen::standby(driver.tree.fonts.clone()));
}

/// Leaves a driver as if it had never had a real window.
pub(super) fn release(driver: &mut Driver) {
    detach(driver);
    driver.stop_describing();
    driver.push(InputEvent::PointerLeft);
    driver.push(InputEvent::WindowFocus(false));
}

pub(super) fn serve_screen_reader(event: accesskit_winit::WindowEvent, driver: &mut Driver) {
    use accesskit_winit::WindowEvent as Client;
    match event {
        Client::InitialTreeRequested => driver.access_tree = Some(AccessTree::default()),
        Client::ActionRequested(request) => driver.push_request(request),
        Client::AccessibilityDeactivated => driver.stop_describing(),
    }
}

impl OpenWindow {
    /// For a window that was made hidden. It is shown with its first frame.
    pub(super) fn new(id: WindowId, asked: &Asked, system: WindowSystem, size: WindowSize) -> Self {
        Self {
            id,
            input_method: InputMethod::new(system),
            applied: Applied::new(&asked.title),
            agreement: Agreement::new(asked.placement),
            cursor: Cursor::default(),
            zoom: 1.0,
            frame_theme: None,
            size,
            new_size: Some(size),
            frame_wanted: false,
            requests: Vec::new(),
        }
    }

    pub(super) fn notice_fullscreen(&mut self, driver: &mut Driver, fullscreen: bool) {
        self.frame_wanted |= self.applied.notice_fullscreen(&mut driver.tree, fullscreen);
    }

    pub(super) fn notice_standing(&mut self, driver: &mut Driver, standing: Standing) {
        self.agreement.notice(&mut driver.tree, standing);
        self.frame_wanted |= driver.tree.wants_run();
    }

    /// Gives the driver the new size, if there is one. Its frame is presented without waiting for its turn.
    pub(super) fn resize(&mut self, driver: &mut Driver, presenter: &mut Presenter) {
        // Windows reports a minimised window as empty. Its layout and scroll positions should survive.
        let Some(size) = self.new_size.take().filter(|size| !size.is_empty()) else { return };
        driver.tree.set_viewport(size.pixels.as_vec2() / size.scale, size.scale);
        (self.size, presenter.is_urgent) = (size, true);
    }

    /// Passes on what the last update changed. A hidden window's view still runs, but nothing is drawn.
    pub(super) fn draw(&mut self, now: Instant, driver: &mut Driver, presenter: &mut Presenter) {
        self.frame_wanted = false;
        presenter.pacer.framed(now);
        presenter.is_hidden_by_view = driver.tree.window.settings.hidden;
        if presenter.can_draw() {
            self.check_backend(driver, presenter);
        }
        if presenter.can_draw() {
            driver.draw();
            presenter.drawn_size = self.size;
        }
        if std::mem::replace(&mut self.zoom, driver.tree.zoom().factor) != self.zoom {
            self.requests.push(WindowRequest::Zoom(self.zoom));
        }
        presenter.is_blocked = driver.tree.window.is_blocked;
        self.requests.extend(
            self.agreement.follow(&driver.tree, now).map(|(old, new)| WindowRequest::Place { old, new }),
        );
        self.requests.extend(driver.tree.window.frame_action.take().map(WindowRequest::Frame));
        let frame_theme = FrameTheme::of(&mut driver.tree);
        if self.frame_theme.replace(frame_theme) != Some(frame_theme) {
            self.requests.push(WindowRequest::FrameTheme(frame_theme));
        }
        // After drawing, so that a window is never seen blank.
        self.requests.extend(self.applied.follow(&driver.tree).map(WindowRequest::Settings));
        if std::mem::replace(&mut self.cursor, driver.cursor()) != self.cursor {
            self.requests.push(WindowRequest::Cursor(self.cursor));
        }
        self.requests.extend(self.input_method.follow(driver).map(WindowRequest::InputMethod));
        self.requests
            .extend(driver.accessibility_update().map(|update| WindowRequest::Describe(update.into())));
    }

    /// A device would leave a window blank beyond the size of its textures, and OpenGL would show what it drew at the
    /// bottom. Such a window goes to the cpu back end.
    fn check_backend(&mut self, driver: &Driver, presenter: &mut Presenter) {
        presenter.failure = driver.compositor().check().err();
        if presenter.backend == Some(Backend::Gpu)
            && Backend::ONLY.is_none()
            && i64::from(self.size.pixels.max_element()) > i64::from(driver.compositor().max_size())
        {
            self.replace_backend(driver, presenter);
        }
    }

    fn replace_backend(&mut self, driver: &Driver, presenter: &mut Presenter) {
        detach(driver);
        presenter.backend = None;
        self.requests.push(WindowRequest::Renderer(presenter.failure.take()));
    }

    /// Acts on what the presenter has found, on either thread, and does what was put off until now.
    pub(super) fn catch_up(&mut self, driver: &mut Driver, presenter: &mut Presenter) {
        if presenter.failure.is_some() {
            self.replace_backend(driver, presenter);
        }
        self.frame_wanted |= std::mem::take(&mut presenter.has_changed);
        self.frame_wanted |= self.agreement.give_up(&mut driver.tree, Instant::now());
        // A present that the window could not take is tried again.
        let is_drawing = driver.is_animating() || driver.compositor().needs_present();
        presenter.own_frame =
            if is_drawing { Some(Duration::ZERO) } else { driver.compositor().next_deadline() };
        driver.tree.suspend_playback(presenter.is_out_of_sight());
        self.requests.extend(self.input_method.catch_up().map(WindowRequest::InputMethod));
    }

    /// When this window next needs a frame, if it does.
    pub(super) fn next_frame(&self, driver: &Driver, presenter: &Presenter, woken: bool) -> Option<Instant> {
        let trim = presenter.can_draw().then(|| driver.compositor().next_trim()).flatten();
        let deadline = if woken { Some(Duration::ZERO) } else { driver.tree.next_deadline() };
        let deadline = deadline.into_iter().chain(trim).min();
        let by_clock = deadline.and_then(|due| presenter.started.checked_add(due));
        let by_input = self.frame_wanted.then(|| presenter.pacer.next_response());
        let paced = by_clock.map(|due| due.max(presenter.pacer.next_tick()));
        [paced, by_input, presenter.next_frame(), self.agreement.deadline()].into_iter().flatten().min()
    }
}
