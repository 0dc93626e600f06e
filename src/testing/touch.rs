//! The harness's fingers, pen and touchpad.

use std::time::Duration;

use tilepane_core::Scalar;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, PointerKind, Touch, TouchPhase};

use super::harness::Harness;
use super::locate::{aim, require};
use super::session::Session;
use super::trace::Detail;
use super::widget::Widget;
use crate::identify::query::Query;

/// The fingers of a [`Widget`]'s gestures, and the pen. They differ from all that a test can number.
const OWN: [u64; 2] = [1 << 32, (1 << 32) + 1];
const PEN: u64 = (1 << 32) + 2;
const LONG_PRESS: Duration = Duration::from_millis(600);
/// A fling moves this often, at this interval.
const FLING_STEPS: u32 = 5;
const FLING_STEP: Duration = Duration::from_millis(20);
/// How far from the centre the fingers of a pinch are when they are nearest, at most.
const PINCH_RADIUS: f32 = 20.0;

fn vector(x: impl Scalar, y: impl Scalar) -> Vec2 {
    Vec2::new(x.to_f32(), y.to_f32())
}

/// A finger or the pen of a [`Harness`]. Each call is an action, and the finger stays where it is between them.
///
/// ```
/// # use tilepane::{prelude::*, testing::Harness};
/// let mut app = Harness::new([50, 50], |[left, right], ui| {
///     slider(left, 0..=100).name("Left").show(ui);
///     slider(right, 0..=100).name("Right").show(ui);
/// });
/// app.get("Left").touch(0).move_by(-900, 0);
/// app.get("Right").touch(1).move_by(900, 0);
/// app.finger(0).up();
/// app.finger(1).up();
/// assert_eq!(*app.state(), [0, 100]);
/// ```
pub struct Finger<'app, 'view, S> {
    session: &'app mut Session<'view, S>,
    id: u64,
}

impl<S> Finger<'_, '_, S> {
    fn last(&mut self) -> &mut Touch {
        let kind = if self.id == PEN { PointerKind::Pen } else { PointerKind::Finger };
        let first = Touch { kind, ..Touch::new(self.id, TouchPhase::Up, Vec2::ZERO, Duration::ZERO) };
        self.session.touches.entry(self.id).or_insert(first)
    }

    #[track_caller]
    fn event(&mut self, phase: TouchPhase, position: Option<Vec2>) -> InputEvent {
        let (time, last) = (self.session.now, self.last());
        let is_down = matches!(last.phase, TouchPhase::Down | TouchPhase::Moved);
        assert!(
            is_down != (phase == TouchPhase::Down),
            "the finger is {}",
            if is_down { "down already" } else { "not down" }
        );
        *last = Touch { phase, time, position: position.unwrap_or(last.position), ..*last };
        InputEvent::Touch(*last)
    }

    #[track_caller]
    fn send(mut self, phase: TouchPhase, position: Option<Vec2>) -> Self {
        let event = self.event(phase, position);
        self.session.send([event]);
        self
    }

    /// Sets the pressure, from 0 to 1, that it reports from now on.
    pub fn pressure(mut self, pressure: impl Scalar) -> Self {
        self.last().pressure = Some(pressure.to_f32());
        self
    }

    /// Puts it down.
    ///
    /// # Panics
    /// If it is down. The other actions panic if it is not.
    #[track_caller]
    pub fn down(self, x: impl Scalar, y: impl Scalar) -> Self {
        let point = vector(x, y);
        self.session.log("Touch {}", Detail::Vector(point));
        self.send(TouchPhase::Down, Some(point))
    }

    /// Moves it to a point.
    #[track_caller]
    pub fn move_to(self, x: impl Scalar, y: impl Scalar) -> Self {
        let point = vector(x, y);
        self.session.log("Move the touch to {}", Detail::Vector(point));
        self.send(TouchPhase::Moved, Some(point))
    }

    /// Moves it by a distance.
    #[track_caller]
    pub fn move_by(mut self, dx: impl Scalar, dy: impl Scalar) -> Self {
        let to = self.last().position + vector(dx, dy);
        self.move_to(to.x, to.y)
    }

    /// Moves it onto a widget.
    #[track_caller]
    pub fn move_onto(self, target: impl Into<Query>) -> Self {
        let to = aim(self.session.driver(), require(self.session.driver(), &target.into()));
        self.move_to(to.x, to.y)
    }

    /// Rests for long enough to make a long press.
    #[track_caller]
    pub fn hold(self) -> Self {
        self.session.log("Hold the touch", Detail::None).advance(LONG_PRESS);
        self
    }

    /// Lifts it.
    #[track_caller]
    pub fn up(self) {
        self.session.log("Lift the touch", Detail::None);
        self.send(TouchPhase::Up, None);
    }

    /// Has the system take it away.
    #[track_caller]
    pub fn cancel(self) {
        self.session.log("Cancel the touch", Detail::None);
        self.send(TouchPhase::Cancelled, None);
    }

    /// Moves it for a tenth of a second at this many logical pixels a second, and lifts it at that speed.
    #[track_caller]
    pub fn fling(mut self, vx: impl Scalar, vy: impl Scalar) {
        let velocity = vector(vx, vy);
        self.session.log("Fling at {} pixels a second", Detail::Vector(velocity));
        let step = velocity * FLING_STEP.as_secs_f32();
        for _ in 0..FLING_STEPS {
            self.session.advance(FLING_STEP);
            let to = self.last().position + step;
            self = self.send(TouchPhase::Moved, Some(to));
        }
        self.send(TouchPhase::Up, None);
    }
}

impl<S> Session<'_, S> {
    /// One action: a finger lands, moves through `way` and lifts, once for each of `taps`.
    fn stroke(&mut self, way: &[Vec2], taps: u8) {
        let (time, mut events) = (self.now, Vec::new());
        for count in 1..=taps {
            let report = |phase, position| {
                InputEvent::Touch(Touch { count, ..Touch::new(OWN[0], phase, position, time) })
            };
            events.push(report(TouchPhase::Down, way[0]));
            events.extend(way[1..].iter().map(|&position| report(TouchPhase::Moved, position)));
            events.push(report(TouchPhase::Up, way[way.len() - 1]));
        }
        self.send(events);
    }
}

impl<'view, S> Harness<'view, S> {
    /// One of any number of fingers.
    pub fn finger(&mut self, number: u32) -> Finger<'_, 'view, S> {
        Finger { session: self.caught_up(), id: number.into() }
    }

    /// The pen.
    pub fn pen(&mut self) -> Finger<'_, 'view, S> {
        Finger { session: self.caught_up(), id: PEN }
    }

    /// Taps a point.
    #[track_caller]
    pub fn tap_at(&mut self, x: impl Scalar, y: impl Scalar) {
        let point = vector(x, y);
        self.act("Tap at {}", Detail::Vector(point)).stroke(&[point], 1);
    }

    /// Pinches a touchpad where the pointer is, and turns by degrees clockwise.
    #[track_caller]
    pub fn pinch_touchpad(&mut self, scale: impl Scalar, rotation: impl Scalar) {
        let (scale, rotation) = (scale.to_f32(), rotation.to_f32());
        self.act("Pinch the touchpad by {}", Detail::Number(scale))
            .send([InputEvent::Pinch { scale, rotation }]);
    }

    /// Scrolls a touchpad where the pointer is for a tenth of a second, at this many logical pixels a second, and lifts
    /// the fingers at that speed. Positive `vy` reveals what is below.
    #[track_caller]
    pub fn fling_touchpad(&mut self, vx: impl Scalar, vy: impl Scalar) {
        let velocity = vector(vx, vy);
        self.act("Fling the touchpad at {} pixels a second", Detail::Vector(velocity)).send([
            InputEvent::Wheel(velocity * (FLING_STEPS * FLING_STEP).as_secs_f32()),
            InputEvent::Fling(velocity),
        ]);
    }
}

/// Touches. Like its other actions, they panic if it is covered or out of view.
impl<'view, S> Widget<'_, 'view, S> {
    #[track_caller]
    fn put_down(&mut self, id: u64) -> Finger<'_, 'view, S> {
        let point = self.log("Touch {widget}", Detail::None).point();
        Finger { session: self.session, id }.send(TouchPhase::Down, Some(point))
    }

    /// Puts a [finger](Harness::finger) down on it.
    #[track_caller]
    pub fn touch(&mut self, finger: u32) -> Finger<'_, 'view, S> {
        self.put_down(finger.into())
    }

    /// Taps it. Two calls are two single taps.
    #[track_caller]
    pub fn tap(&mut self) {
        let point = self.log("Tap {widget}", Detail::None).point();
        self.session.stroke(&[point], 1);
    }

    /// Taps it twice.
    #[track_caller]
    pub fn double_tap(&mut self) {
        let point = self.log("Double-tap {widget}", Detail::None).point();
        self.session.stroke(&[point], 2);
    }

    /// Rests a finger on it for 600 ms, and lifts that.
    #[track_caller]
    pub fn long_press(&mut self) {
        self.put_down(OWN[0]).hold().up();
    }

    /// Moves a finger from it by this much, and lifts that with no speed. Negative `dy` reveals what is below.
    #[track_caller]
    pub fn swipe(&mut self, dx: impl Scalar, dy: impl Scalar) {
        let distance = vector(dx, dy);
        let point = self.log("Swipe {widget} by {}", Detail::Vector(distance)).point();
        self.session.stroke(&[point, point + distance], 1);
    }

    /// [Flings](Finger::fling) a finger from it. What it scrolls goes on as time [advances](Harness::advance).
    #[track_caller]
    pub fn fling(&mut self, vx: impl Scalar, vy: impl Scalar) {
        self.put_down(OWN[0]).fling(vx, vy);
    }

    /// Puts two fingers on it, multiplies the distance between them by `scale`, and lifts them.
    #[track_caller]
    pub fn pinch(&mut self, scale: impl Scalar) {
        let scale = scale.to_f32();
        let (center, time) =
            (self.log("Pinch {widget} by {}", Detail::Number(scale)).point(), self.session.now);
        let start = (PINCH_RADIUS / scale.min(1.0)).min(self.rect().width() / 4.0);
        let phases =
            [(TouchPhase::Down, start), (TouchPhase::Moved, start * scale), (TouchPhase::Up, start * scale)];
        self.session.send(phases.into_iter().flat_map(|(phase, radius)| {
            [(OWN[0], -radius), (OWN[1], radius)]
                .map(|(id, x)| InputEvent::Touch(Touch::new(id, phase, center + Vec2::X * x, time)))
        }));
    }
}
