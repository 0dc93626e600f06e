//! How fast fingers were moving when they lifted.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec2;

/// Only this much of the end of a movement counts.
const WINDOW: Duration = Duration::from_millis(100);
/// Fingers that have not moved for this long had come to rest.
const REST: Duration = Duration::from_millis(60);
/// Reports within this of each other came in a burst, and their times say nothing.
const BURST: Duration = Duration::from_millis(5);

/// The latest positions of a finger, with their times.
#[derive(Default)]
pub struct VelocityTracker(VecDeque<(Duration, Vec2)>);

impl VelocityTracker {
    /// Adds a position.
    pub fn add(&mut self, time: Duration, position: Vec2) {
        while self.0.pop_front_if(|(old, _)| time.saturating_sub(*old) > WINDOW).is_some() {}
        self.0.push_back((time, position));
    }

    /// Adds a step from the last position.
    pub fn add_step(&mut self, time: Duration, step: Vec2) {
        self.add(time, self.0.back().map_or(Vec2::ZERO, |(_, last)| *last + step));
    }

    /// The speed at a lift, in the positions' units a second. It then starts afresh.
    pub fn lift(&mut self, time: Duration) -> Vec2 {
        let samples = std::mem::take(&mut self.0);
        match samples.front().zip(samples.back()) {
            Some((&(start, from), &(end, to)))
                if time.saturating_sub(end) <= REST && end.saturating_sub(start) >= BURST =>
            {
                (to - from) / (end - start).as_secs_f32()
            }
            _ => Vec2::ZERO,
        }
    }
}
