//! The compositor: a commit and a time become a scene, the scene becomes tiles, and tiles become the window image.

#![forbid(clippy::disallowed_types)]

mod active;
mod assemble;
mod brushes;
mod damage;
mod groups;
mod input;
mod live;
mod loops;
mod mapping;
mod marks;
mod overlay;
mod plan;
mod planes;
mod primitives;
mod progress;
mod reason;
mod scene;
mod screen_damage;
mod scrolling;
mod shared;
mod tiles;
mod view;

use std::time::{Duration, Instant};

use image::RgbaImage;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use tilepane_core::input::InputEvent;
use tilepane_core::route::{Ticket, WheelLatch};
use tilepane_core::text::Fonts;
use tilepane_core::{Color, FrameStats};
use tracing::debug_span;

use crate::backend::{Backend, RenderError, Update};
use crate::commit::Commit;
use active::Active;
pub use damage::Change;
pub use input::Intercepted;
use overlay::DamageOverlay;
use plan::WindowPlan;
pub use progress::Budget;
use progress::Pace;
pub use scene::{Layer, Scene};
pub use shared::SharedCompositor;
use tiles::TileCache;
pub use tiles::{Redraw, RedrawReason, TileSettings, TileUsage};

/// Keeps a back end's window image equal to the last commit, redrawing only what differs.
pub struct Compositor {
    /// What each frame may spend on progressive drawing.
    pub budget: Budget,
    /// While this is off, a new scene is rastered and composited whole.
    pub tracks_damage: bool,
    /// The colour below all the layers, which their blend modes and backdrops see. Set it before the first scene.
    pub background: Color,
    /// While this is on, damage flashes and layers and tiles are outlined.
    pub shows_damage: bool,
    active: Active,
    /// Worked out once for each scene, since a host asks whenever it wakes.
    shows_loop: bool,
    backend: Box<dyn Backend>,
    tiles: TileCache,
    scene: Option<Scene>,
    /// The size of the back end's window image.
    size: IVec2,
    /// Whether the back end has yet to be given a scene.
    is_blank: bool,
    raster_time: Duration,
    overlay: DamageOverlay,
    unpresented: Update,
    /// Whether the window system has lost what was presented.
    is_exposed: bool,
}

impl Compositor {
    /// A compositor that has drawn nothing yet.
    pub fn new(backend: Box<dyn Backend>, fonts: Fonts, settings: TileSettings) -> Self {
        Self {
            tiles: TileCache::new(settings, backend.max_size(), fonts),
            budget: Budget::WINDOW,
            tracks_damage: true,
            background: Color::TRANSPARENT,
            shows_damage: false,
            active: Active::default(),
            shows_loop: false,
            backend,
            scene: None,
            size: IVec2::ZERO,
            is_blank: true,
            raster_time: Duration::ZERO,
            overlay: DamageOverlay::default(),
            unpresented: Update::default(),
            is_exposed: false,
        }
    }

    /// Swaps the back end. The next [`draw`](Self::draw) gives the new one all of the last scene.
    pub fn set_backend(&mut self, backend: Box<dyn Backend>) {
        self.tiles.reset(backend.max_size());
        (self.backend, self.is_blank, self.size) = (backend, true, IVec2::ZERO);
    }

    /// Keeps showing the damage overlay that `other` shows now. It tells of past frames, so no scene can give it.
    pub fn copy_overlay(&mut self, other: &Self) {
        self.overlay = other.overlay.still();
    }

    /// The back end, if it is a `B`.
    pub fn backend<B: Backend>(&self) -> Option<&B> {
        (&*self.backend as &dyn std::any::Any).downcast_ref()
    }

    /// Says why the back end can draw no more.
    pub fn check(&self) -> Result<(), RenderError> {
        self.backend.check()
    }

    /// The longest side of a window that the back end can draw all of.
    pub fn max_size(&self) -> i32 {
        self.backend.max_size()
    }

    /// The scene that the window image shows.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
    }

    /// The tiles that a layer of that scene holds.
    pub fn tile_usage(&self, layer: &Layer) -> TileUsage {
        self.tiles.usage(layer)
    }

    /// Starts or stops noting why tiles are rastered. While it does, call [`take_redraws`](Self::take_redraws)
    /// after each frame.
    pub fn log_redraws(&mut self, logs: bool) {
        self.tiles.keep_log(logs);
    }

    /// The tiles that were rastered since the last call, if that is being [logged](Self::log_redraws).
    pub fn take_redraws(&mut self) -> Vec<Redraw> {
        self.tiles.take_redraws()
    }

    /// Lays these colours over the window from the next frame on. They touch no tile.
    pub fn set_marks(&mut self, marks: &[(DeviceRect, Color)]) {
        marks.clone_into(&mut self.overlay.marks);
    }

    /// The memory of the copies of pictures that the back end keeps.
    pub fn image_bytes(&self) -> usize {
        self.backend.image_bytes()
    }

    /// Takes the place of the last commit, whether or not that was drawn.
    pub fn commit(&mut self, commit: Commit) {
        self.active.replace(commit);
    }

    /// A commit that draws the last scene again, unless this has already given one for it. It keeps no stream alive.
    pub fn copy_new_commit(&mut self) -> Option<Commit> {
        self.active.copy_if_new()
    }

    /// Sees an event before a late view does: scrolls for the wheel, and notes what the pointer is on.
    /// The view must still be given every event, in order, and [redeem](Self::redeem) its ticket.
    pub fn intercept(&mut self, event: &InputEvent, now: Duration) -> Ticket {
        self.active.intercept(event, now)
    }

    /// Hears of each event that reaches the view's queue, with its ticket if it has one. That keeps it up with the
    /// pointer and the modifiers while it intercepts nothing.
    pub fn follow(&mut self, event: &InputEvent, ticket: Option<Ticket>) {
        self.active.input.follow(event, ticket);
    }

    /// Takes over the wheel's gesture after a turn that the view routed.
    pub fn follow_gesture(&mut self, latch: WheelLatch) {
        self.active.input.follow_gesture(latch);
    }

    /// What became of an event that it has [seen](Self::intercept).
    pub fn peek(&self, ticket: Ticket) -> Option<Intercepted> {
        self.active.input.note(ticket)
    }

    /// The same, for an event that the view now takes. The next commit must include it, and all the events before it.
    pub fn redeem(&mut self, ticket: Ticket) -> Option<Intercepted> {
        self.active.input.redeem(ticket)
    }

    /// When it next has something to [draw](Self::draw) without a new commit. Ask only while the view is late, since
    /// this also takes the video frames that have come.
    pub fn next_frame(&mut self, now: Duration) -> Option<Duration> {
        let at_once = (self.shows_loop || self.is_unfinished()).then_some(now);
        [self.active.poll(now), at_once, self.next_deadline()].into_iter().flatten().min()
    }

    /// Draws the last commit as it is at the time `now`.
    pub fn draw(&mut self, now: Duration, stats: &mut FrameStats) {
        let mut next = self.active.next_scene(now);
        if let (Some(last), Some(next)) = (&self.scene, &mut next) {
            debug_span!("damage").in_scope(|| damage::derive(last, next, self.tiles.keeps_log()));
        }
        let mut update = Update::default();
        self.tiles.now = now;
        let is_blank = std::mem::take(&mut self.is_blank);
        let span = debug_span!("raster").entered();
        let (started, pace) = (Instant::now(), Pace::start(self.budget));
        if let Some(mut next) = next.or_else(|| self.scene.take_if(|_| is_blank)) {
            if !self.tracks_damage {
                next.layers.iter_mut().for_each(|layer| layer.damage.push(layer.items.bounds()));
            }
            self.tiles.update(&next, &mut *self.backend, stats);
            self.tiles.progress(&mut next, pace, &mut *self.backend, stats);
            let size = next.size.min(IVec2::splat(self.backend.max_size()));
            let window = DeviceRect::from_size(size);
            match &self.scene {
                Some(last) if size == self.size && last.pixel_scale == next.pixel_scale => {
                    update.damage = screen_damage::between(last, &next, window);
                    if self.tracks_damage
                        && size == next.size
                        && !(self.shows_damage || self.overlay.is_shown())
                    {
                        update = scrolling::by_moving(last, &next, &update.damage).unwrap_or(update);
                    }
                }
                _ => update = Update::redraw(window),
            }
            if std::mem::replace(&mut self.size, size) != size && !window.is_empty() {
                if size != next.size {
                    log::warn!(
                        "only {size} of the window's {} pixels are drawn, as no texture is larger",
                        next.size
                    );
                }
                self.backend.resize(size);
                self.unpresented = Update::default();
            }
            self.shows_loop =
                self.active.shows_loop() || next.layers.iter().any(|layer| layer.view.shows_time());
            self.scene = Some(next);
        } else if let Some(scene) = self.scene.as_mut().filter(|_| self.tiles.is_unfinished()) {
            scene.layers.iter_mut().for_each(|layer| layer.damage.clear());
            self.tiles.progress(scene, pace, &mut *self.backend, stats);
            update.damage = screen_damage::between(scene, scene, DeviceRect::from_size(self.size));
        }
        if let Some(scene) = &self.scene {
            let (window, overlay_time) = (DeviceRect::from_size(self.size), self.shows_damage.then_some(now));
            self.overlay.update(overlay_time, scene, &self.tiles, window, &mut update.damage);
            for &area in update.damage.rects() {
                stats.pixels_filtered += plan::rehearse(&scene.layers, area, |layer, area| {
                    self.tiles.note_use((layer, area), update.shift.is_some(), &mut *self.backend, stats)
                });
            }
            self.tiles.evict(&mut *self.backend, stats);
            self.tiles.trim(scene, &mut *self.backend);
        }
        self.raster_time = started.elapsed();
        span.exit();

        let _span = debug_span!("composite").entered();
        let rastering = self.with_plan(|backend, plan| {
            backend.finish(&update, plan);
            plan.raster_time.get()
        });
        self.raster_time += rastering;
        self.unpresented.append(&update);
        self.backend.report(stats);
        stats.damaged_pixels += update.damage.area();
        stats.pixels_moved += update.shift.map_or(0, |shift| shift.area.area() as usize);
        stats.frames += usize::from(!update.is_empty());
    }

    fn with_plan<T>(&mut self, act: impl FnOnce(&mut dyn Backend, &WindowPlan) -> T) -> T {
        let layers = self.scene.as_ref().map_or(&[][..], |scene| &scene.layers);
        let (tiles, overlay, background) = (&self.tiles, &self.overlay, self.background);
        let plan = WindowPlan { tiles, overlay, background, layers, raster_time: Default::default() };
        act(&mut *self.backend, &plan)
    }

    /// Returns once the back end has done all that it was asked to.
    pub fn wait(&mut self) {
        self.backend.wait();
    }

    /// How much of the last [`draw`](Self::draw) went on tiles.
    pub fn raster_time(&self) -> Duration {
        self.raster_time
    }

    /// Whether progressive drawing needs another frame.
    pub fn is_unfinished(&self) -> bool {
        self.tiles.is_unfinished()
    }

    /// Whether keyframes, or an effect that reads the time, are in view.
    pub fn shows_loop(&self) -> bool {
        self.shows_loop
    }

    /// When the caret next blinks, or a flash of the damage overlay ends.
    pub fn next_deadline(&self) -> Option<Duration> {
        self.overlay.next_deadline().into_iter().chain(self.active.next_blink()).min()
    }

    /// When a [`draw`](Self::draw) would free textures that are no longer used. Nothing on screen depends on it.
    pub fn next_trim(&self) -> Option<Duration> {
        self.tiles.next_trim()
    }

    /// Whether the window image has changed since it was presented.
    pub fn needs_present(&self) -> bool {
        (self.is_exposed || !self.unpresented.is_empty()) && !DeviceRect::from_size(self.size).is_empty()
    }

    /// Makes the next present cover the whole window, as after the window system lost its pixels.
    pub fn expose(&mut self) {
        self.is_exposed = true;
    }

    /// Shows the window image if it has changed.
    pub fn present(&mut self) -> Result<(), RenderError> {
        if !self.needs_present() {
            return Ok(());
        }
        let (update, is_exposed) = (self.unpresented.clone(), self.is_exposed);
        if self.with_plan(|backend, plan| backend.present(&update, is_exposed, plan))? {
            (self.unpresented, self.is_exposed) = Default::default();
        }
        Ok(())
    }

    /// Why an effect or a viewport is missing from the window image.
    pub fn draw_error(&self) -> Option<RenderError> {
        self.scene.as_ref().and_then(Scene::draw_error).cloned().or_else(|| self.backend.draw_error())
    }

    /// A copy of the window image. A window can go on without what needed a device, but a copy would pass for the
    /// whole picture.
    pub fn read_pixels(&mut self) -> Result<RgbaImage, RenderError> {
        self.draw_error().map_or_else(|| self.read_what_is_drawn(), Err)
    }

    /// A copy of the window image, even if something is [missing](Self::draw_error) from it.
    pub fn read_what_is_drawn(&mut self) -> Result<RgbaImage, RenderError> {
        let size = self.size.max(IVec2::ZERO).as_uvec2();
        if size.min_element() == 0 {
            return Ok(RgbaImage::new(size.x, size.y));
        }
        self.with_plan(|backend, plan| backend.read_pixels(plan))
    }
}
