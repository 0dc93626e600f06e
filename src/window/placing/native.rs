//! The event loop's side: it places a real window, and reports where that is.

use std::time::Instant;

use tilepane_core::desktop::{Monitor, WindowPlacement};
use tilepane_core::glam::{DVec2, IVec2, Vec2};
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition, PhysicalSize, Position, Size};
use winit::monitor::MonitorHandle;
use winit::window::{Window, WindowAttributes};

use super::Standing;
use super::tracker::Tracker;
use crate::window::managed::Sighting;

/// The device pixels in one of the desktop's units. winit multiplies macOS's points by each monitor's own scale, which
/// gives no one space.
fn unit(scale: f64) -> f64 {
    if cfg!(target_os = "macos") { scale } else { 1.0 }
}

fn on_desktop(position: PhysicalPosition<i32>, scale: f64) -> IVec2 {
    (DVec2::new(position.x.into(), position.y.into()) / unit(scale)).round().as_ivec2()
}

/// A size in the view's pixels, which are the system's logical ones unless the scale is fixed.
pub(in crate::window) fn native_size(size: Vec2, fixed_scale: Option<f32>) -> Size {
    let logical = LogicalSize::new(size.x, size.y);
    fixed_scale.map_or(logical.into(), |scale| logical.to_physical::<u32>(scale.into()).into())
}

fn native_position(IVec2 { x, y }: IVec2) -> Position {
    if cfg!(target_os = "macos") {
        LogicalPosition::new(x, y).into()
    } else {
        PhysicalPosition::new(x, y).into()
    }
}

pub(in crate::window) struct Placer {
    fixed_scale: Option<f32>,
    is_wayland: bool,
    tracker: Tracker,
    /// The last sighting since the window was shown.
    seen: Option<Sighting>,
    reported: Option<Standing>,
    is_shown: bool,
    was_shown: bool,
    starts_minimized: bool,
    /// Whether it is to get the tracker's bounds as soon as it is neither maximised nor full screen.
    awaits_bounds: bool,
}

impl Placer {
    pub(in crate::window) fn new(
        placement: WindowPlacement,
        fixed_scale: Option<f32>,
        is_wayland: bool,
    ) -> Self {
        Self {
            fixed_scale,
            is_wayland,
            tracker: Tracker::new(placement),
            seen: None,
            reported: None,
            is_shown: false,
            was_shown: false,
            starts_minimized: false,
            awaits_bounds: false,
        }
    }

    /// The primary one is first.
    pub(in crate::window) fn monitors(
        &self,
        all: impl Iterator<Item = MonitorHandle>,
        primary: Option<MonitorHandle>,
    ) -> Vec<Monitor> {
        let mut all: Vec<_> = all.collect();
        all.sort_by_key(|monitor| Some(monitor) != primary.as_ref());
        let describe = |monitor: &MonitorHandle| {
            let (PhysicalSize { width, height }, scale) = (monitor.size(), monitor.scale_factor());
            // Wayland tells neither a fractional scale nor a rotation, so this is only the most that could fit.
            if self.is_wayland {
                return Monitor::new(IVec2::ZERO, [width.max(height); 2], self.fixed_scale.unwrap_or(1.0));
            }
            let size = (DVec2::new(width.into(), height.into()) / unit(scale)).round().as_uvec2();
            let window_scale = self.fixed_scale.map_or(scale, f64::from);
            Monitor::new(on_desktop(monitor.position(), scale), size, (window_scale / unit(scale)) as f32)
        };
        all.iter().map(describe).collect()
    }

    pub(in crate::window) fn monitors_of(&self, window: &Window) -> Vec<Monitor> {
        self.monitors(window.available_monitors(), window.primary_monitor())
    }

    /// Brings the first placement on screen. Without a position, it goes to the middle of its owner's bounds.
    pub(in crate::window) fn fit(&mut self, owner: Option<&Self>, monitors: &[Monitor]) {
        let placement = &mut self.tracker.placement;
        placement.position = placement.position.filter(|_| !self.is_wayland);
        let owner = owner
            .and_then(|owner| owner.seen)
            .filter(|seen| !seen.is_minimized && placement.position.is_none());
        *placement = owner.map_or_else(
            || placement.fitted(monitors),
            |owner| placement.centered_on(&owner.bounds, monitors),
        );
    }

    pub(in crate::window) fn describe(&self, mut attributes: WindowAttributes) -> WindowAttributes {
        attributes.position = self.tracker.placement.position.map(native_position);
        attributes.with_inner_size(native_size(self.tracker.placement.size, self.fixed_scale))
    }

    /// Does what the view asks. Returns the window's new size if it changed at once, since no event follows then.
    pub(in crate::window) fn place(
        &mut self,
        window: &Window,
        old: Standing,
        new: Standing,
    ) -> Option<PhysicalSize<u32>> {
        let (mut wanted, mut resized) = (self.tracker.placement, None);
        let (from, to) = (old.placement, new.placement);
        if from.maximized != to.maximized {
            wanted.maximized = to.maximized;
        }
        if (from.position, from.size) != (to.position, to.size) {
            if from.position != to.position && !self.is_wayland {
                wanted.position = to.position.or(wanted.position);
            }
            if from.size != to.size {
                wanted.size = to.size;
            }
            wanted = wanted.fitted(&self.monitors_of(window));
            let real = std::mem::replace(&mut self.tracker, Tracker::new(wanted));
            self.awaits_bounds = self.seen.is_some_and(|seen| !is_normal(seen));
            if !self.awaits_bounds {
                resized = self.apply_bounds(window);
            }
            // The system may refuse, so a window that can be seen to move is not taken at its word.
            if self.seen.is_some() && !self.awaits_bounds && !wanted.maximized {
                self.tracker = real;
            }
            self.tracker.placement.maximized = real.placement.maximized;
        }
        if !self.is_shown {
            (self.tracker.placement.maximized, self.starts_minimized) = (wanted.maximized, new.is_minimized);
            return resized;
        }
        if from.maximized != to.maximized {
            window.set_maximized(to.maximized);
        }
        if old.is_minimized != new.is_minimized {
            window.set_minimized(new.is_minimized);
        }
        resized
    }

    fn apply_bounds(&self, window: &Window) -> Option<PhysicalSize<u32>> {
        self.apply_position(window);
        window.request_inner_size(native_size(self.tracker.placement.size, self.fixed_scale))
    }

    fn apply_position(&self, window: &Window) {
        self.tracker
            .placement
            .position
            .into_iter()
            .for_each(|corner| window.set_outer_position(native_position(corner)));
    }

    /// Call it when the window has been shown or hidden. A window manager places a window as it appears, and forgets
    /// one that goes, and Windows would show a hidden window to maximise it.
    pub(in crate::window) fn set_shown(&mut self, window: &Window, is_shown: bool) {
        (self.is_shown, self.seen, self.reported) = (is_shown, None, None);
        if is_shown && !window.is_maximized() && window.fullscreen().is_none() {
            // A monitor may have gone while it was hidden.
            let old = self.tracker.placement;
            if self.was_shown && !self.is_wayland {
                self.tracker.placement = old.fitted(&self.monitors_of(window));
            }
            if self.tracker.placement.size == old.size {
                self.apply_position(window);
            } else {
                // Only Wayland resizes with no event.
                self.apply_bounds(window);
            }
        }
        self.was_shown |= is_shown;
        if is_shown && self.tracker.placement.maximized {
            window.set_maximized(true);
        }
        if is_shown && std::mem::take(&mut self.starts_minimized) {
            window.set_minimized(true);
        }
    }

    /// What winit knows of the window. On X11 each of these would be a round trip, so the manager's thread looks.
    pub(in crate::window) fn look(&self, window: &Window) -> Sighting {
        let (size, scale) = (window.inner_size(), window.scale_factor());
        let view_scale = self.fixed_scale.unwrap_or(scale as f32);
        let mut bounds =
            WindowPlacement::new(size.width as f32 / view_scale, size.height as f32 / view_scale);
        bounds.position = window.outer_position().ok().map(|corner| on_desktop(corner, scale));
        // On macOS the question changes the style of a window with no frame, which resizes it and so asks again.
        let can_tell = !cfg!(target_os = "macos") || (window.is_decorated() && window.is_resizable());
        bounds.maximized = can_tell && window.is_maximized();
        bounds.fullscreen = window.fullscreen().is_some();
        Sighting {
            bounds,
            is_minimized: window.is_minimized() == Some(true) || size.width.min(size.height) == 0,
        }
    }

    /// Takes in a sighting. Returns the window's new size as [`place`](Self::place) does.
    pub(in crate::window) fn observe(
        &mut self,
        window: &Window,
        seen: Sighting,
    ) -> Option<PhysicalSize<u32>> {
        if !self.is_shown || self.seen.replace(seen) == Some(seen) {
            return None;
        }
        if is_normal(seen) && std::mem::take(&mut self.awaits_bounds) {
            self.tracker.placement.maximized = false;
            return self.apply_bounds(window);
        }
        let mut tracker = self.tracker;
        tracker.observe(seen, Instant::now(), || self.monitors_of(window));
        self.tracker = tracker;
        None
    }

    /// Whether it has been given bounds that cannot be seen yet.
    pub(in crate::window) fn awaits_bounds(&self) -> bool {
        self.awaits_bounds
    }

    /// The window's standing, if that is news.
    pub(in crate::window) fn news(&mut self) -> Option<Standing> {
        let standing = Standing::new(self.tracker.placement, self.seen?.is_minimized);
        (self.reported.replace(standing) != Some(standing)).then_some(standing)
    }
}

fn is_normal(seen: Sighting) -> bool {
    !(seen.bounds.maximized || seen.bounds.fullscreen || seen.is_minimized)
}
