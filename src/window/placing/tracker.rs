//! Finds a window's normal bounds, which no system tells while it is maximised or full screen.

use std::time::{Duration, Instant};

use tilepane_core::desktop::{Monitor, WindowPlacement};

use crate::window::managed::Sighting;

/// Changes that follow each other this closely are steps of one.
const BURST: Duration = Duration::from_millis(400);
/// The share of a monitor's width and height that makes a window look maximised.
const NEARLY_ALL: f32 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Tracker {
    /// The normal bounds, and whether the window is maximised.
    pub(super) placement: WindowPlacement,
    /// The bounds before the latest burst of changes, and the time of its last.
    before: Option<(WindowPlacement, Instant)>,
}

fn looks_maximized(bounds: &WindowPlacement, monitors: &[Monitor]) -> bool {
    let fills =
        |monitor: &Monitor| (bounds.size * monitor.scale).cmpge(monitor.size.as_vec2() * NEARLY_ALL).all();
    bounds.monitor(monitors).map_or_else(|| monitors.iter().any(fills), |monitor| fills(&monitor))
}

impl Tracker {
    pub(super) fn new(placement: WindowPlacement) -> Self {
        Self { placement, before: None }
    }

    /// Some systems grow a window first, even in steps, and only then call it maximised. Those steps are taken back.
    pub(super) fn observe(&mut self, seen: Sighting, now: Instant, monitors: impl FnOnce() -> Vec<Monitor>) {
        let Sighting { bounds, is_minimized: false } = seen else { return };
        let before = self.before.filter(|&(_, last)| now - last < BURST).map(|(before, _)| before);
        if bounds.maximized || bounds.fullscreen {
            self.placement =
                before.filter(|_| looks_maximized(&self.placement, &monitors())).unwrap_or(self.placement);
            self.before = None;
            // Some take the mark off a maximised window while it is full screen.
            self.placement.maximized = bounds.maximized || (bounds.fullscreen && self.placement.maximized);
        } else if bounds != self.placement {
            self.before = Some((before.unwrap_or(self.placement), now));
            self.placement = bounds;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn normal() -> WindowPlacement {
        WindowPlacement::new(800, 600).at(100, 100)
    }

    fn large() -> WindowPlacement {
        WindowPlacement::new(1920, 1030).at(0, 0)
    }

    fn maximized(mut bounds: WindowPlacement) -> WindowPlacement {
        bounds.maximized = true;
        bounds
    }

    /// Each sighting comes this many milliseconds from the start.
    fn after(sightings: &[(u64, WindowPlacement)]) -> WindowPlacement {
        let (mut tracker, start) = (Tracker::new(normal()), Instant::now());
        for &(time, bounds) in sightings {
            let (seen, now) = (Sighting { bounds, is_minimized: false }, start + Duration::from_millis(time));
            tracker.observe(seen, now, || vec![Monitor::new((0, 0), (1920, 1080), 1)]);
        }
        tracker.placement
    }

    #[test]
    fn the_normal_bounds_survive_whichever_of_the_mark_and_the_size_comes_first() {
        let halfway = WindowPlacement::new(1300, 800).at(50, 50);
        assert_eq!(after(&[(0, maximized(normal())), (5, maximized(large()))]), maximized(normal()));
        assert_eq!(after(&[(0, large()), (5, maximized(large()))]), maximized(normal()));
        assert_eq!(after(&[(0, halfway), (200, large()), (450, maximized(large()))]), maximized(normal()));
        assert_eq!(after(&[(0, maximized(large())), (900, large()), (905, normal())]), normal());
    }

    #[test]
    fn what_the_user_did_before_maximising_is_kept() {
        let moved = normal().at(300, 200);
        assert_eq!(after(&[(0, moved), (5, maximized(large()))]), maximized(moved));
        assert_eq!(after(&[(0, large()), (900, maximized(large()))]), maximized(large()));
    }

    #[test]
    fn full_screen_and_the_far_corner_where_windows_keeps_a_minimised_window_change_nothing() {
        let mut full = WindowPlacement::new(1920, 1080).at(0, 0);
        full.fullscreen = true;
        assert_eq!(after(&[(0, full)]), normal());
        assert_eq!(after(&[(0, maximized(large())), (900, full)]), maximized(normal()));
        let mut tracker = Tracker::new(maximized(normal()));
        let away = Sighting { bounds: WindowPlacement::new(0, 0).at(-32000, -32000), is_minimized: true };
        tracker.observe(away, Instant::now(), Vec::new);
        assert_eq!(tracker.placement, maximized(normal()));
    }
}
