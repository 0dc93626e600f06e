//! A window's frames on their way to the screen. The view's thread and the compositor's take turns with it.

use std::time::{Duration, Instant};

use tilepane_core::FrameStats;
use tilepane_core::input::InputEvent;
use tilepane_core::route::Platform;
use tilepane_core::tree::WindowId;
use tilepane_render::{RenderError, SharedCompositor};

use super::handover::Handover;
use super::managed::Visibility;
use super::messages::{Surface, SurfaceReport, WindowSize};
use super::pacer::{Pacer, Redraws, true_rate};
use super::platform::WindowSystem;
use crate::Backend;

pub(super) struct Presenter {
    pub(super) id: WindowId,
    pub(super) compositor: SharedCompositor,
    surface: Box<dyn Surface>,
    /// What the drivers' clock counts from.
    pub(super) started: Instant,
    /// When by that clock the compositor may next have something to show without a commit.
    pub(super) own_frame: Option<Duration>,
    /// `None` while the compositor has no back end that reaches the window.
    pub(super) backend: Option<Backend>,
    /// Why the back end has to be replaced.
    pub(super) failure: Option<RenderError>,
    pub(super) pacer: Pacer,
    redraws: Redraws,
    visibility: Visibility,
    pub(super) is_hidden_by_view: bool,
    /// By a modal window, so that the wheel must not scroll it.
    pub(super) is_blocked: bool,
    /// Whether the window has come into sight or left it, since the view's thread last looked.
    pub(super) has_changed: bool,
    /// Whether the window system waits for pixels, which then are not paced.
    pub(super) is_urgent: bool,
    /// What the last commit was laid out for.
    pub(super) drawn_size: WindowSize,
    presented_size: WindowSize,
}

impl Presenter {
    pub(super) fn new(
        id: WindowId,
        compositor: SharedCompositor,
        surface: Box<dyn Surface>,
        system: WindowSystem,
        started: Instant,
    ) -> Self {
        Self {
            id,
            compositor,
            surface,
            started,
            own_frame: None,
            backend: None,
            failure: None,
            pacer: Pacer::new(Instant::now()),
            redraws: Redraws::new(system == WindowSystem::Wayland),
            visibility: Visibility::default(),
            is_hidden_by_view: true,
            is_blocked: false,
            has_changed: false,
            is_urgent: false,
            drawn_size: WindowSize::default(),
            presented_size: WindowSize::default(),
        }
    }

    pub(super) fn is_hidden(&self) -> bool {
        self.visibility.is_hidden() || self.is_hidden_by_view
    }

    /// Wayland says that a window is out of sight only by granting no redraw.
    pub(super) fn is_out_of_sight(&self) -> bool {
        self.visibility.is_hidden() || self.redraws.is_awaited()
    }

    pub(super) fn can_draw(&self) -> bool {
        self.backend.is_some() && self.failure.is_none() && !self.is_hidden()
    }

    /// Whether another frame would reach the screen.
    pub(super) fn takes_frames(&self) -> bool {
        self.can_draw() && !self.redraws.is_awaited()
    }

    pub(super) fn receive(&mut self, report: SurfaceReport) {
        match report {
            SurfaceReport::Redraw => {
                // If nothing was offered, it is the window system that lost the pixels.
                if !self.redraws.granted() {
                    self.compositor.lock().expose();
                }
                self.is_urgent = true;
            }
            SurfaceReport::Visibility(visibility) => {
                self.compositor.lock().expose();
                (self.visibility, self.has_changed) = (visibility, true);
            }
            SurfaceReport::RefreshRate(millihertz) => {
                millihertz.inspect(|rate| log::debug!("frames are paced for a monitor of {rate} mHz"));
                self.pacer.set_refresh_rate(millihertz.map(|rate| true_rate(rate, Platform::HOST)));
            }
        }
    }

    /// A frame of an old size is held back where it would be stretched. The first of each size is not, or a window
    /// that is resized faster than it is laid out would show none.
    fn has_stale_size(&self) -> bool {
        let drawn = self.drawn_size;
        self.surface
            .stretches_to()
            .is_some_and(|size| size != drawn && (drawn == self.presented_size || drawn.scale != size.scale))
    }

    /// Presents what has been drawn, by calling `present`, or asks the window system when it may.
    pub(super) fn offer_frame(&mut self, present: impl FnOnce() -> Result<(), RenderError>) {
        let is_urgent = std::mem::take(&mut self.is_urgent);
        let has_surface = !(self.visibility.is_empty || self.is_hidden_by_view) && self.failure.is_none();
        let Some(backend) = self.backend.filter(|_| has_surface && (is_urgent || self.takes_frames())) else {
            return;
        };
        if !self.compositor.lock().needs_present() || self.has_stale_size() {
            return;
        }
        if !is_urgent && self.redraws.must_ask() {
            return self.surface.request_redraw();
        }
        self.surface.before_present();
        self.pacer.presented(Instant::now());
        self.failure = present().err();
        self.surface.after_present(backend);
        self.presented_size = self.drawn_size;
        self.redraws.presented(!self.compositor.lock().needs_present());
    }

    /// Lets the compositor scroll for the input that waits, and note what that was aimed at.
    pub(super) fn intercept(&self, handover: &Handover) {
        let (mut compositor, now) = (self.compositor.lock(), self.started.elapsed());
        let away = InputEvent::PointerLeft;
        handover.intercept(self.id, |event| {
            compositor.intercept(if self.is_blocked { &away } else { event }, now)
        });
    }

    /// Draws and presents what the compositor can show without the view, if that is due.
    pub(super) fn go_on_alone(&mut self) {
        let (compositor, now) = (self.compositor.clone(), Instant::now());
        self.ask_compositor();
        if self.next_frame().is_some_and(|due| due <= Instant::now()) {
            let _span = tracing::debug_span!("frame without the view").entered();
            self.pacer.framed(now);
            self.failure = compositor.lock().check().err();
            if self.can_draw() {
                compositor.lock().draw(now - self.started, &mut FrameStats::default());
            }
        }
        self.offer_frame(|| compositor.lock().present());
        self.ask_compositor();
    }

    fn ask_compositor(&mut self) {
        let (mut compositor, now) = (self.compositor.lock(), self.started.elapsed());
        // A present that the window could not take is tried again.
        self.own_frame =
            compositor.next_frame(now).into_iter().chain(compositor.needs_present().then_some(now)).min();
    }

    /// When the compositor could next show something of its own.
    pub(super) fn next_frame(&self) -> Option<Instant> {
        let due = self.started.checked_add(self.own_frame.filter(|_| self.takes_frames())?)?;
        Some(due.max(self.pacer.next_tick()))
    }
}
