//! One press of a button or a finger. It is written down move by move, and becomes one step if that does the same.

use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Mods, PointerButton, PointerKind, Touch, TouchPhase};
use tilepane_core::style::Role;
use tilepane_core::tree::NodeId;

use super::screen::Screen;
use super::transcript::Line;
use crate::driver::Driver;
use crate::script::{Spot, Step, mods_code};

/// Nothing takes a press that moves less than this for a drag, nor a shorter touch for a long press.
const STILL: f32 = 3.0;
const BRIEF: Duration = Duration::from_millis(400);

pub(super) struct Gesture {
    node: NodeId,
    /// Where it begins in the transcript, with and without the wait before it.
    pub(super) first_line: usize,
    pub(super) first_step: usize,
    /// The part of its time that has to pass even if it becomes one step.
    pub(super) owed: Duration,
    /// Whether it takes every move to do the same again.
    pub(super) is_intricate: bool,
    spot: Spot,
    pub(super) exact: Spot,
    /// `None` for a finger.
    button: Option<(PointerButton, u8)>,
    mods: Mods,
    /// The keys that its lines hold by now.
    written_mods: Mods,
    start: (Vec2, Duration),
    end: Vec2,
    reach: f32,
    /// The buttons and fingers that are down.
    held: usize,
}

pub(super) fn holding(mods: Mods, step: Step) -> Step {
    if mods.is_empty() { step } else { Step::Hold(mods, step.into()) }
}

fn finger(touch: &Touch) -> String {
    match (touch.kind, touch.pressure) {
        (PointerKind::Pen, Some(pressure)) => format!("app.pen().pressure({pressure})"),
        (PointerKind::Pen, None) => "app.pen()".into(),
        _ => format!("app.finger({})", touch.id as u32),
    }
}

impl Gesture {
    /// The gesture that an event begins, with the pointer at `pointer`.
    pub(super) fn begin(
        driver: &Driver,
        screen: &Screen,
        event: &InputEvent,
        pointer: Option<Vec2>,
    ) -> Option<Self> {
        let (point, button, is_pen) = match *event {
            InputEvent::PointerDown { button, count } => (pointer?, Some((button, count)), false),
            InputEvent::Touch(touch) if touch.phase == TouchPhase::Down => {
                (touch.position, None, touch.kind == PointerKind::Pen)
            }
            _ => return None,
        };
        let (node, spot) = Spot::of_point(driver, &screen.widgets, point, false)?;
        let (_, exact) = Spot::of_point(driver, &screen.widgets, point, true)?;
        Some(Self {
            node,
            first_line: 0,
            first_step: 0,
            owed: Duration::ZERO,
            is_intricate: is_pen,
            spot,
            exact,
            button,
            mods: driver.tree.modifiers(),
            written_mods: Mods::NONE,
            start: (point, driver.tree.now()),
            end: point,
            reach: 0.0,
            held: 0,
        })
    }

    pub(super) fn is_touch(&self) -> bool {
        self.button.is_none()
    }

    pub(super) fn has_ended(&self) -> bool {
        self.held == 0
    }

    fn move_to(&mut self, point: Vec2) {
        (self.end, self.reach) = (point, self.reach.max(point.distance(self.start.0)));
    }

    /// Takes an event of the pointer or a finger, and gives its lines. `None` for any other event.
    pub(super) fn follow(&mut self, event: &InputEvent, mods: Mods) -> Option<Vec<Line>> {
        let (call, held) = match *event {
            InputEvent::PointerMoved(point @ Vec2 { x, y }) if !self.is_touch() => {
                self.move_to(point);
                (format!("app.move_pointer({x}, {y})"), 0)
            }
            InputEvent::PointerDown { button, count: 1 } => {
                (format!("app.button_down(PointerButton::{button:?})"), 1)
            }
            InputEvent::PointerDown { button, count } => (
                format!(
                    "app.send([InputEvent::PointerDown {{ button: PointerButton::{button:?}, count: {count} }}])"
                ),
                1,
            ),
            InputEvent::PointerUp(button) => (format!("app.button_up(PointerButton::{button:?})"), -1),
            InputEvent::Touch(ref touch @ Touch { position: point @ Vec2 { x, y }, .. }) => {
                let (call, held) = match touch.phase {
                    TouchPhase::Down => (format!("down({x}, {y})"), 1),
                    TouchPhase::Moved => (format!("move_to({x}, {y})"), 0),
                    TouchPhase::Up => ("up()".into(), -1),
                    TouchPhase::Cancelled => ("cancel()".into(), -1),
                };
                self.move_to(point);
                self.is_intricate |= touch.phase == TouchPhase::Cancelled;
                (format!("{}.{call}", finger(touch)), held)
            }
            _ => return None,
        };
        self.held = self.held.saturating_add_signed(held);
        self.is_intricate |= self.held > 1 || mods != self.mods;
        let (before, line) = (self.hold(mods), Line::Code(call + ";"));
        let after = if self.has_ended() { self.hold(Mods::NONE) } else { None };
        Some(before.into_iter().chain([line]).chain(after).collect())
    }

    /// The keys stay down from one move to the next. To let go of Alt between them would be a tap of it.
    fn hold(&mut self, mods: Mods) -> Option<Line> {
        let line = || Line::Code(format!("app.send([InputEvent::Modifiers({})]);", mods_code(mods)));
        (std::mem::replace(&mut self.written_mods, mods) != mods).then(line)
    }

    /// The double click that this makes with the next press. It goes by the name that the widget had at first.
    pub(super) fn doubled_by(&self, next: &Self) -> Option<Step> {
        let is_click = |press: &Self, count| {
            press.button == Some((PointerButton::Primary, count))
                && press.reach < STILL
                && !press.is_intricate
        };
        let is_double =
            is_click(self, 1) && is_click(next, 2) && (self.node, self.mods) == (next.node, next.mods);
        is_double.then(|| holding(self.mods, Step::DoubleClick(self.spot.clone())))
    }

    /// The one step that does the same.
    pub(super) fn as_step(&self, driver: &Driver) -> Option<Step> {
        let (spot, (start, began)) = (self.spot.clone(), self.start);
        // A pixel can change a slider's value, and a canvas may draw the whole way.
        let is_still = self.reach < STILL && (spot.at.is_none() || self.end == start);
        let is_canvas =
            driver.tree.nodes.get(self.node).is_some_and(|node| node.behavior.role == Role::Canvas);
        let step = match self.button {
            _ if self.is_intricate => return None,
            None if self.reach < STILL && driver.tree.now() - began < BRIEF => Step::Tap(spot),
            Some((button, count)) if is_still && (count == 1 || spot.at.is_none()) => {
                Step::Click(spot, button)
            }
            Some((button, 1)) if !is_canvas && (self.end.distance(start) * 2.0 > self.reach) => {
                Step::Drag(self.exact.clone(), button, self.end - start)
            }
            _ => return None,
        };
        Some(holding(self.mods, step))
    }
}
