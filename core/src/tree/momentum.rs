//! Scrolling that goes on after the fingers have lifted. Each frame of it is a turn of the wheel.

use std::time::Duration;

use glam::Vec2;

use super::{NodeId, Signals, Tree, Turn};

/// The seconds in which the speed falls to 37%. A fling goes as far as its first speed would take it in this time.
const DECAY: f32 = 0.4;
/// In logical pixels a second: the least that starts a fling, the most that it has, and where it ends.
const LEAST: f32 = 80.0;
const MOST: f32 = 8000.0;
const LAST: f32 = 20.0;

#[derive(Clone, Copy)]
pub(crate) struct Fling {
    target: NodeId,
    velocity: Vec2,
    /// When it had that velocity.
    time: Duration,
    /// Where the pointer is on the target, if a touchpad began it.
    pointer: Option<Vec2>,
}

impl Tree {
    /// Has a scroller go on at `velocity`. With a `pointer`, the target may be a widget that tracks the wheel.
    pub(crate) fn fling(&mut self, target: NodeId, velocity: Vec2, pointer: Option<Vec2>) {
        self.stop_fling(target);
        if velocity.is_finite() && velocity.length() >= LEAST {
            let (velocity, time) = (velocity.clamp_length_max(MOST), self.now());
            self.flings.push(Fling { target, velocity, time, pointer });
        }
    }

    /// Says whether there was one.
    pub(crate) fn stop_fling(&mut self, target: NodeId) -> bool {
        self.flings.extract_if(.., |fling| fling.target == target).count() > 0
    }

    /// Stops those that carry the focus along, since a menu that a key opens there would be left behind.
    pub(crate) fn stop_flings_around_focus(&mut self) {
        let mut flings = std::mem::take(&mut self.flings);
        let around = || self.focused().into_iter().flat_map(|id| self.ancestry(id));
        flings.retain(|fling| around().all(|id| id != fling.target));
        self.flings = flings;
    }

    /// Stops what a touchpad began.
    pub(crate) fn stop_touchpad_flings(&mut self) {
        self.flings.retain(|fling| fling.pointer.is_none());
    }

    pub(super) fn step_flings(&mut self) {
        let now = self.now();
        for fling in std::mem::take(&mut self.flings) {
            let Fling { target, velocity, time, pointer } = fling;
            let Some(node) = self.nodes.get_mut(target).filter(|node| !node.is_hidden()) else { continue };
            // It comes to the same place at any rate of frames.
            let (left, last) = ((-(now - time).as_secs_f32() / DECAY).exp(), LAST / velocity.length());
            let delta = velocity * DECAY * (1.0 - left.max(last));
            if pointer.is_some() && node.tracks_wheel() {
                node.pointer = pointer;
                (self.gesture.wheel, self.gesture.wheel_samples) = (delta, vec![delta]);
                self.signal(target, Signals::WHEEL);
            } else if self.can_scroll(target, velocity) {
                if pointer.is_some() {
                    self.dismiss_tooltip();
                }
                self.turn_wheel(target, Turn { delta, time: now, glides: false });
                if !self.can_scroll(target, velocity) {
                    continue;
                }
            } else {
                continue;
            }
            self.flings.extend((left > last).then_some(Fling {
                velocity: velocity * left,
                time: now,
                ..fling
            }));
        }
    }
}
