//! Tells pens from fingers, and counts taps.

use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, PointerKind, Touch, TouchPhase};
use winit::dpi::PhysicalPosition;
use winit::event::{Force, TouchPhase as Phase};

use super::desktop::Desktop;

/// A finger does not come down twice in the same place, as a mouse's pointer does.
const DOUBLE_TAP_DISTANCE: f32 = 24.0;

pub(super) fn logical(position: PhysicalPosition<f64>, scale: f32) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32) / scale
}

#[derive(Default)]
pub(super) struct TouchTranslator {
    /// Each keeps the scale that it landed at. If the zoom follows a finger, the finger would otherwise seem to move.
    down: Vec<(Touch, f32)>,
    last_landing: Option<Touch>,
    /// winit does not say what a touch is made with, but on Windows only a pen moves before it comes down.
    pen: Option<u64>,
}

impl TouchTranslator {
    /// A pen in the air is a pointer that hovers.
    pub(super) fn translate(
        &mut self,
        (desktop, double_tap_time): (Desktop, Duration),
        event: winit::event::Touch,
        scale: f32,
        now: Duration,
    ) -> Option<InputEvent> {
        let (index, position) =
            (self.down.iter().position(|(touch, _)| touch.id == event.id), logical(event.location, scale));
        let (phase, (landing, scale)) = match (event.phase, index) {
            (Phase::Started, _) => {
                self.down.retain(|(touch, _)| touch.id != event.id);
                let landing = (self.land(event.id, position, now, double_tap_time), scale);
                self.down.push(landing);
                (TouchPhase::Down, landing)
            }
            (Phase::Moved, Some(index)) => (TouchPhase::Moved, self.down[index]),
            (Phase::Ended, Some(index)) => (TouchPhase::Up, self.down.remove(index)),
            (Phase::Cancelled, Some(index)) => (TouchPhase::Cancelled, self.down.remove(index)),
            (Phase::Moved, None) if desktop == Desktop::Windows => {
                self.pen = Some(event.id);
                return Some(InputEvent::PointerMoved(position));
            }
            (_, None) => return None,
        };
        let position = logical(event.location, scale);
        let pressure = event.force.as_ref().map(|force| Force::normalized(force) as f32);
        Some(InputEvent::Touch(Touch { phase, position, time: now, pressure, ..landing }))
    }

    fn land(&mut self, id: u64, position: Vec2, now: Duration, double_tap_time: Duration) -> Touch {
        let series = self.last_landing.filter(|last| {
            now.saturating_sub(last.time) <= double_tap_time
                && last.position.distance(position) <= DOUBLE_TAP_DISTANCE
        });
        let touch = Touch {
            kind: if self.pen == Some(id) { PointerKind::Pen } else { PointerKind::Finger },
            count: series.map_or(1, |last| last.count.saturating_add(1)),
            ..Touch::new(id, TouchPhase::Down, position, now)
        };
        self.last_landing = Some(touch);
        touch
    }
}
