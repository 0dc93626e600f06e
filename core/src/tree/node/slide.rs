//! How far a box is drawn from where layout has put it, while it catches up.

use std::time::Duration;

use glam::Vec2;

use crate::geometry::Rect;
use crate::style::Easing;

/// Less than this, in logical pixels, is an error of rounding or too little to see.
const LEAST_CHANGE: f32 = 0.25;

/// A box's layout animation. Each change of layout dies away by itself and they add up, so one that interrupts
/// another loses neither place nor speed.
#[derive(Clone, Debug, Default)]
pub struct Slide {
    /// What is added to the box's position in this frame, in logical pixels.
    pub offset: Vec2,
    /// What is added to its size.
    pub stretch: Vec2,
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub(crate) duration: Duration,
    pub(crate) easing: Easing,
}

/// What takes the box back to where it was before one layout.
#[derive(Clone, Debug)]
struct Change {
    offset: Vec2,
    stretch: Vec2,
    start: Duration,
    timing: Timing,
}

impl Slide {
    /// Whether the box has yet to arrive.
    pub fn is_running(&self) -> bool {
        !self.changes.is_empty()
    }

    /// The range of the offsets that it has from now on.
    pub fn reach(&self) -> Rect {
        self.changes.iter().fold(Rect::default(), |reach, Change { offset, timing, .. }| {
            let overshoot = *offset * (1.0 - timing.easing.peak());
            Rect::new(reach.min + offset.min(overshoot), reach.max + offset.max(overshoot))
        })
    }

    /// Whether a difference between two layouts is worth animating.
    pub(crate) fn shows(difference: Vec2) -> bool {
        difference.is_finite() && difference.abs().max_element() >= LEAST_CHANGE
    }

    /// Changes of one moment merge, so that a layout which is undone before it is shown leaves nothing.
    pub(crate) fn add(&mut self, [mut offset, mut stretch]: [Vec2; 2], now: Duration, timing: Timing) {
        if let Some(last) = self.changes.pop_if(|last| last.start == now) {
            (offset, stretch) = (offset + last.offset, stretch + last.stretch);
        }
        let [offset, stretch] = [offset, stretch].map(|it| if Self::shows(it) { it } else { Vec2::ZERO });
        if (offset, stretch) != (Vec2::ZERO, Vec2::ZERO) {
            self.changes.push(Change { offset, stretch, start: now, timing });
        }
        self.advance(now);
    }

    pub(super) fn advance(&mut self, now: Duration) {
        (self.offset, self.stretch) = (Vec2::ZERO, Vec2::ZERO);
        self.changes.retain(|Change { offset, stretch, start, timing }| {
            let progress = now.saturating_sub(*start).div_duration_f32(timing.duration);
            if progress < 1.0 {
                let left = 1.0 - timing.easing.apply(progress);
                self.offset += *offset * left;
                self.stretch += *stretch * left;
            }
            progress < 1.0
        });
    }
}
