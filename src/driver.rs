//! The frame driver: runs one window's passes in order. Every host uses it, so a test draws what a window would.

use std::collections::VecDeque;
use std::sync::MutexGuard;
use std::time::{Duration, Instant};

use accesskit::{ActionRequest, TreeUpdate};
use tilepane_core::geometry::Rect;
use tilepane_core::input::InputEvent;
use tilepane_core::route::{Action, InputQueue, Router, Ticket};
use tilepane_core::style::Cursor;
use tilepane_core::tree::{Dirty, NodeId, Tree, WindowId};
use tilepane_render::{Compositor, Intercepted, RenderError, SharedCompositor, TileSettings, offscreen};
use tracing::debug_span;

use crate::accessibility::AccessTree;
#[cfg(feature = "gpu")]
use crate::devices::{DeviceSource, DeviceUse, device_source};
use crate::modal::Gate;
use crate::pipeline::Pipeline;
use crate::probe::Probe;

/// Is shown each event that a driver is about to apply. It must not lock the compositor.
pub(crate) type Listener<'a> = dyn FnMut(&Driver, &InputEvent) + 'a;

pub(crate) struct Driver {
    pub(crate) tree: Tree,
    pub(crate) pipeline: Pipeline,
    pub(crate) compositor: SharedCompositor,
    router: Router,
    input: InputQueue,
    pub(crate) gate: Gate,
    /// Whether a widget used any event since the host last cleared this.
    pub(crate) used_input: bool,
    pub(crate) actions: VecDeque<(NodeId, Action)>,
    /// Present while a screen reader listens.
    pub(crate) access_tree: Option<AccessTree>,
    pub(crate) probe: Probe,
    /// Why a UI that is nested in the window left out an effect or a viewport.
    pub(crate) nested_error: Option<RenderError>,
    /// Present while the window has viewports.
    #[cfg(feature = "gpu")]
    pub(crate) device_use: Option<DeviceUse>,
}

impl Driver {
    pub(crate) fn new(tree: Tree, tiles: TileSettings) -> Self {
        let compositor = Compositor::new(offscreen::standby(tree.fonts.clone()), tree.fonts.clone(), tiles);
        Self {
            tree,
            pipeline: Pipeline::default(),
            compositor: SharedCompositor::new(compositor),
            router: Router::default(),
            input: InputQueue::default(),
            gate: Gate::default(),
            used_input: false,
            actions: VecDeque::new(),
            access_tree: None,
            probe: Probe::default(),
            nested_error: None,
            #[cfg(feature = "gpu")]
            device_use: None,
        }
    }

    pub(crate) fn id(&self) -> WindowId {
        self.tree.window.id
    }

    pub(crate) fn compositor(&self) -> MutexGuard<'_, Compositor> {
        self.compositor.lock()
    }

    /// Queues input for the next update.
    pub(crate) fn push(&mut self, event: InputEvent) {
        self.compositor().follow(&event, None);
        self.input.push(event, None);
    }

    /// The same for an event that the compositor has [seen](Compositor::intercept).
    pub(crate) fn push_intercepted(&mut self, event: InputEvent, ticket: Ticket) {
        self.compositor().follow(&event, Some(ticket));
        if matches!(self.compositor().peek(ticket), Some(Intercepted::Scrolled(..))) {
            self.input.push_shown(event, ticket);
        } else {
            self.input.push(event, Some(ticket));
        }
    }

    /// Queues what a screen reader asks for the next update.
    pub(crate) fn push_request(&mut self, request: ActionRequest) {
        self.actions.extend(
            self.access_tree.as_ref().and_then(|access_tree| access_tree.action_for(&self.tree, request)),
        );
    }

    /// What a screen reader that listens has yet to be told.
    pub(crate) fn accessibility_update(&mut self) -> Option<TreeUpdate> {
        let access_tree = self.access_tree.as_mut()?;
        let (_span, started) = (debug_span!("describe").entered(), Instant::now());
        if self.tree.changes.touched.is_none() {
            self.tree.review_access_keys();
        }
        let update = access_tree.update(&mut self.tree, &self.pipeline.placement);
        self.tree.times.describe += started.elapsed();
        update
    }

    pub(crate) fn stop_describing(&mut self) {
        (self.access_tree, self.tree.changes.touched) = (None, None);
    }

    pub(crate) fn has_input(&self) -> bool {
        !(self.input.is_empty() && self.actions.is_empty()) || self.router.can_resume(&self.tree)
    }

    pub(crate) fn next_event(&self) -> Option<&InputEvent> {
        self.input.peek()
    }

    pub(crate) fn is_about_to_be_closed(&self) -> bool {
        self.next_event() == Some(&InputEvent::CloseRequested)
    }

    pub(crate) fn discard_next_event(&mut self) {
        self.input.pop();
    }

    /// Blocks the window's input for a modal one, or lets it through again.
    pub(crate) fn set_blocked(&mut self, is_blocked: bool) {
        self.tree.window.is_blocked = is_blocked;
        // They go ahead of the events that wait, and past the gate.
        let mut own = InputQueue::default();
        self.gate.events_for(&self.tree.window).into_iter().for_each(|event| own.push(event, None));
        while let Some(queued) = own.pop() {
            self.router.route(&mut self.tree, &self.pipeline.placement, queued, &mut |_| ());
        }
    }

    /// Applies the oldest event, calling `run` for each offer of a key. Says whether there was one.
    pub(crate) fn route_next(&mut self, run: &mut dyn FnMut(&mut Tree), listener: &mut Listener) -> bool {
        if self.router.resume(&mut self.tree, &self.pipeline.placement, !self.input.is_empty()) {
            return true;
        }
        let Some(queued) = self.input.pop() else { return false };
        let intercepted = queued.ticket.and_then(|ticket| self.compositor.lock().redeem(ticket));
        if intercepted.is_some() {
            // The compositor keeps its note until a commit includes the event, even one that changes nothing.
            self.tree.mark_all(self.tree.root().map(|root| (root, Dirty::COMPOSITING)));
        }
        if !self.gate.admits(queued.event(), self.tree.window.is_blocked) || self.probe.takes(queued.event())
        {
            return true;
        }
        listener(self, queued.event());
        let request = Probe::request_of(queued.event());
        let (_span, started, mut running) = (debug_span!("route").entered(), Instant::now(), Duration::ZERO);
        let (tree, placement) = (&mut self.tree, &self.pipeline.placement);
        let run = &mut |tree: &mut Tree| {
            let started = Instant::now();
            run(tree);
            running += started.elapsed();
        };
        let is_used = match intercepted {
            None => {
                let is_turn = matches!(queued.event(), InputEvent::Wheel(_) | InputEvent::WheelNotch(_));
                let is_used = self.router.route(tree, placement, queued, run);
                if is_turn {
                    self.compositor.lock().follow_gesture(self.router.wheel_latch());
                }
                is_used
            }
            Some(Intercepted::Pointed(hit)) => {
                let aim = placement.aim_of(tree, hit);
                self.router.route_late(tree, placement, (queued, aim), run)
            }
            Some(Intercepted::Scrolled(scroller, turn)) => {
                self.router.follow_turn(tree, scroller, turn);
                self.follow_further_turns(listener);
                true
            }
        };
        self.tree.times.route += started.elapsed().saturating_sub(running);
        self.used_input |= is_used;
        self.probe.requests.extend(request.filter(|_| !is_used && self.probe.has_inspector));
        true
    }

    /// Applies the turns that the compositor has shown next, as far as their scrollers have room. With a run for each,
    /// a slow view would fall ever further behind the wheel.
    fn follow_further_turns(&mut self, listener: &mut Listener) {
        let mut compositor = self.compositor.lock();
        while let Some(ticket) = self.input.peek_shown()
            && let Some(Intercepted::Scrolled(scroller, turn)) = compositor.peek(ticket)
            && self.tree.has_room_for(scroller, turn.delta)
        {
            self.input.pop().inspect(|queued| listener(self, queued.event()));
            compositor.redeem(ticket);
            self.router.follow_turn(&mut self.tree, scroller, turn);
        }
    }

    /// Styles and lays out what the runs declared, which may show that the view has to run again.
    pub(crate) fn lay_out(&mut self, is_abandoned: bool) {
        let tree = &mut self.tree;
        let (span, started) = (debug_span!("style").entered(), Instant::now());
        tree.restyle();
        tree.grant_focus_request();
        span.exit();
        let (_span, styled) = (debug_span!("layout").entered(), Instant::now());
        self.pipeline.survey_popups(tree);
        self.pipeline.lay_out(tree);
        if !is_abandoned {
            tree.check_dependencies();
        }
        tree.times.style += styled - started;
        tree.times.layout += styled.elapsed();
    }

    /// Accepts and places the tree. Says whether that leaves nothing more to do. What could go back and forth is
    /// done only while it `is_early` in the frame.
    pub(crate) fn accept(&mut self, is_abandoned: bool, has_run: bool, is_early: bool) -> bool {
        let Self { tree, pipeline, router, .. } = self;
        let (_span, started) = (debug_span!("place").entered(), Instant::now());
        let moved = pipeline.place(tree);
        // Content can fit only while it is narrowed for a scrollbar, so that room is not taken back for ever.
        tree.update_gutters(is_early);
        if moved && !is_abandoned {
            tree.check_dependencies();
        }
        if !is_abandoned {
            tree.survey_distances(moved, |tree, id, within| {
                pipeline.placement.distance_from_view(tree, id, within)
            });
        }
        if !is_abandoned {
            tree.tell_scroll_observers();
        }
        // Besides moving it, a run can give what is under the pointer a tooltip, or disable it.
        let changed = (moved || has_run) && is_early && router.recheck_hover(tree, &pipeline.placement);
        tree.times.place += started.elapsed();
        let is_settled = !(changed
            || tree.wants_run()
            || tree.changes.any(Dirty::STYLE)
            || tree.changes.any(Dirty::PLACING)
            || router.follow_up(tree, &pipeline.placement));
        if is_settled {
            tree.repaint_selection(|id| pipeline.placement.get(id).is_some());
            pipeline.placement.pin_popups(tree);
        }
        is_settled
    }

    /// Replaces a back end that only holds a place with one that draws off screen.
    pub(crate) fn ensure_backend(&mut self) {
        if self.compositor().backend::<offscreen::Absent>().is_some() {
            self.compositor().set_backend(offscreen::drawing(self.tree.fonts.clone()));
        }
    }

    /// Where viewports get the device that suits the back end. If they drew with another, the view is woken.
    #[cfg(feature = "gpu")]
    pub(crate) fn check_device(&mut self) -> Option<DeviceSource> {
        let source = device_source(&self.compositor())?;
        if let Some(outdated) = self.device_use.take_if(|used| used.is_outdated(&source)) {
            outdated.waker.wake();
        }
        Some(source)
    }

    /// Paints what the updates since the last call changed, and hands it to the compositor. Says whether anything did.
    pub(crate) fn commit(&mut self) -> bool {
        self.pipeline.commit(&mut self.tree).map(|commit| self.compositor().commit(commit)).is_some()
    }

    /// Paints, rasters and composites what the updates since the last call changed.
    pub(crate) fn draw(&mut self) {
        // The host may have replaced the back end since the update.
        #[cfg(feature = "gpu")]
        self.check_device();
        let started = Instant::now();
        let has_committed = self.commit();
        let (probe, painted, mut compositor) = (&mut self.probe, Instant::now(), self.compositor.lock());
        compositor.log_redraws(probe.is_watched);
        compositor.set_marks(&probe.marks);
        compositor.shows_damage = self.tree.window.show_damage || probe.shows_damage;
        let has_new_scene = has_committed || compositor.is_unfinished();
        compositor.draw(self.tree.now(), &mut self.tree.stats);
        probe.drew(has_new_scene, &self.tree.stats);
        let times = &mut self.tree.times;
        times.paint += painted - started;
        times.raster += compositor.raster_time();
        times.composite += painted.elapsed().saturating_sub(compositor.raster_time());
    }

    /// Shows the frame in the window, if it has changed.
    pub(crate) fn present(&mut self) -> Result<(), RenderError> {
        let (_span, started) = (debug_span!("present").entered(), Instant::now());
        let outcome = self.compositor().present();
        self.tree.times.present += started.elapsed();
        outcome
    }

    /// Starts again from the bare tree with `compositor`, and returns what that replaces.
    pub(crate) fn replace_pipeline(&mut self, compositor: Compositor) -> (Pipeline, Compositor) {
        self.tree.invalidate();
        let anew = self.pipeline.anew();
        (std::mem::replace(&mut self.pipeline, anew), std::mem::replace(&mut self.compositor(), compositor))
    }

    /// Draws the tree with every cache dropped, and returns the compositor that holds the result.
    /// The pipeline in use and the counts of its work stay as they were.
    pub(crate) fn draw_fresh(&mut self, mut compositor: Compositor) -> Compositor {
        compositor.copy_overlay(&self.compositor());
        let (stats, times, kept) = (self.tree.stats, self.tree.times, self.replace_pipeline(compositor));
        let has_news = self.probe.has_news;
        self.tree.restyle();
        self.pipeline.lay_out(&mut self.tree);
        self.pipeline.place(&mut self.tree);
        self.draw();
        (self.tree.stats, self.tree.times, self.probe.has_news) = (stats, times, has_news);
        self.pipeline = kept.0;
        std::mem::replace(&mut self.compositor(), kept.1)
    }

    /// Whether the next frame will differ from this one, through a transition or progressive drawing.
    pub(crate) fn is_animating(&self) -> bool {
        let compositor = self.compositor();
        self.tree.is_in_transition() || compositor.shows_loop() || compositor.is_unfinished()
    }

    /// Why an effect or a viewport is missing from the frame, or from a UI nested in it.
    pub(crate) fn draw_error(&mut self) -> Option<RenderError> {
        let error = self.compositor().draw_error();
        error.or_else(|| self.nested_error.clone())
    }

    /// A copy of the frame, unless something is missing from it.
    pub(crate) fn read_pixels(&mut self) -> Result<image::RgbaImage, RenderError> {
        self.draw_error().map_or_else(|| self.compositor().read_pixels(), Err)
    }

    /// When a frame is next needed, apart from input and transitions.
    pub(crate) fn next_deadline(&self) -> Option<Duration> {
        self.tree.next_deadline().into_iter().chain(self.compositor().next_deadline()).min()
    }

    /// The caret that an input method should put its candidates at, kept to the part of its widget that
    /// shows. `None` while no widget takes composed text.
    pub(crate) fn input_method_area(&self) -> Option<Rect> {
        let (tree, placement) = (&self.tree, &self.pipeline.placement);
        let widget = tree.composer()?;
        let shown = placement.visible_rect(tree, widget).or_else(|| placement.window_rect(tree, widget))?;
        let caret =
            tree.composer_caret().and_then(|(node, caret)| placement.part_in_window(tree, node, caret));
        let [min, max] = caret
            .map_or([shown.min, shown.max], |caret| [caret.min, caret.max])
            .map(|corner| corner.max(shown.min).min(shown.max));
        Some(Rect::new(min, max))
    }

    pub(crate) fn cursor(&self) -> Cursor {
        if self.probe.is_picking { Cursor::Crosshair } else { self.router.cursor(&self.tree) }
    }
}
