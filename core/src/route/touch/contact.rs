//! One finger or pen, from its landing to its lift. Once it is clear what it is doing, it scrolls, or works a pointer
//! of its own as a mouse would.

use std::collections::VecDeque;
use std::time::Duration;

use glam::Vec2;

use super::landing::{Hold, Landing, Swipe};
use crate::input::{PointerButton, PointerKind, Touch, TouchPhase, VelocityTracker};
use crate::route::aim::Earlier;
use crate::route::pointer::{Pointer, wants};
use crate::route::{Hit, HitTest};
use crate::style::{Interest, States, TouchAction};
use crate::tree::{NodeId, Signals, Tree, Turn};

const LONG_PRESS: Duration = Duration::from_millis(500);
/// In a scroller a widget looks pressed only after this, so that it does not flash at the start of a swipe.
const PRESS_DELAY: Duration = Duration::from_millis(80);
/// A touch is a swipe once it has gone this many logical pixels, at a zoom of 1: a finger, a pen, and either on what
/// nothing else competes for.
const FINGER_SLOP: f32 = 10.0;
const PEN_SLOP: f32 = 6.0;
const FINE_SLOP: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doing {
    /// It may yet be a tap, a swipe or a long press.
    Undecided,
    /// It holds its pointer's button.
    Pressing,
    /// The same, after a long press that lifted something or selected a word.
    Holding {
        is_selecting: bool,
    },
    Hovering,
    Scrolling(NodeId, Vec2),
    Pinching(NodeId),
    Nothing,
}

/// Something that its pointer does. The view runs after each.
enum Step {
    /// Where the finger landed.
    Press(PointerButton, u8),
    Release(PointerButton),
    /// A press on this node that drags it at once.
    Grab(NodeId, u8),
    Move(Vec<Vec2>),
    /// A release where the finger is.
    Drop,
    Cancel,
    ShowTooltip,
    Signal(NodeId),
    Leave,
}

pub(super) struct Contact {
    /// The last report.
    pub(super) touch: Touch,
    pub(super) landing: Landing,
    pub(super) doing: Doing,
    pub(super) pointer: Pointer,
    /// Whether it has gone too far for a tap.
    pub(super) has_strayed: bool,
    pub(super) may_tap: bool,
    /// Whether it landed on something, rather than on bare layout.
    pub(super) is_used: bool,
    steps: VecDeque<Step>,
    velocity: VelocityTracker,
    /// When it landed, by its own clock.
    landed: Duration,
    /// When, by the tree's, its target will look pressed and it will be a long press.
    press_due: Option<Duration>,
    hold_due: Option<Duration>,
    /// The node that is told of each report.
    tracker: Option<NodeId>,
}

impl Contact {
    pub(super) fn new(tree: &mut Tree, screen: &dyn HitTest, touch: Touch, landing: Landing) -> Self {
        let may_scroll = landing.may_scroll(tree);
        let mut contact = Self {
            touch,
            doing: Doing::Undecided,
            pointer: Pointer::default(),
            has_strayed: false,
            may_tap: true,
            is_used: may_scroll || tree.has_something_on(&landing.path),
            steps: VecDeque::new(),
            velocity: VelocityTracker::default(),
            landed: touch.time,
            press_due: Some(tree.now() + if may_scroll { PRESS_DELAY } else { Duration::ZERO }),
            hold_due: Some(tree.now() + LONG_PRESS),
            tracker: landing.first(tree, Interest::TOUCHES),
            landing,
        };
        contact.velocity.add(touch.time, touch.position);
        contact.report(tree, screen, touch);
        contact
    }

    /// Presses at once what keeps every swipe, so that a stroke starts where the finger does.
    pub(super) fn press_if_unrivalled(&mut self, tree: &mut Tree, screen: &dyn HitTest) {
        let keeps_all = |&id: &NodeId| tree.nodes[id].behavior.touch_action() == TouchAction::None;
        let step = match self.landing.unrivalled_draggable(tree).filter(keeps_all) {
            Some(id) => Step::Grab(id, self.touch.count),
            None if self.landing.is_on_thumb(tree, screen) => Step::Press(PointerButton::Primary, 1),
            None => return,
        };
        self.steps.push_back(step);
        (self.doing, self.press_due) = (Doing::Pressing, None);
    }

    pub(super) fn is_down(&self) -> bool {
        matches!(self.touch.phase, TouchPhase::Down | TouchPhase::Moved)
    }

    pub(super) fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.press_due.into_iter().chain(self.hold_due).min()
    }

    /// Tells the node that tracks touches.
    fn report(&mut self, tree: &mut Tree, screen: &dyn HitTest, touch: Touch) {
        match self.tracker.filter(|&id| wants(tree, id, Interest::TOUCHES)) {
            Some(id) => {
                let position = screen.to_local(tree, id, touch.position);
                position.is_finite().then(|| self.tell(tree, id, Touch { position, ..touch }));
            }
            None => self.end_reports(tree),
        }
    }

    fn tell(&mut self, tree: &mut Tree, id: NodeId, touch: Touch) {
        let down = &mut tree.gesture.touches;
        match (down.iter().position(|(_, other)| other.id == touch.id), touch.phase) {
            (Some(index), TouchPhase::Up | TouchPhase::Cancelled) => {
                (_, self.tracker) = (down.remove(index), None)
            }
            (Some(index), _) => down[index].1 = touch,
            (None, TouchPhase::Down) => down.push((id, touch)),
            (None, _) => return,
        }
        tree.gesture.touch_events.push((id, touch));
        tree.signal(id, Signals::TOUCHED);
    }

    /// Cancels it for a tracker that has not heard of its lift.
    fn end_reports(&mut self, tree: &mut Tree) {
        let told = tree.gesture.touches.iter().find(|(_, touch)| touch.id == self.touch.id).copied();
        if let Some((id, touch)) = told.filter(|_| self.tracker.is_some()) {
            self.tell(tree, id, Touch { phase: TouchPhase::Cancelled, ..touch });
        }
        self.tracker = None;
    }

    /// Rules out a tap and a long press.
    pub(super) fn forbid_tap(&mut self, tree: &mut Tree) {
        if self.doing == Doing::Undecided {
            tree.set_state(self.landing.target, States::PRESSED, false);
        }
        (self.may_tap, self.press_due, self.hold_due) = (false, None, None);
    }

    /// Undoes the press of one that has only just landed, and leaves it nothing but to scroll.
    pub(super) fn withdraw(&mut self, tree: &mut Tree) {
        self.forbid_tap(tree);
        if self.doing == Doing::Pressing {
            self.doing = Doing::Undecided;
            self.steps.clear();
        }
    }

    /// Gives up whatever it was doing. What tracks it inside the widget that takes over is told so.
    pub(super) fn turn_to(&mut self, tree: &mut Tree, doing: Doing) {
        self.forbid_tap(tree);
        if self.doing != Doing::Undecided && self.pointer.position().is_some() {
            self.steps.extend([Step::Cancel, Step::Leave]);
        }
        match doing {
            Doing::Scrolling(..) => self.end_reports(tree),
            Doing::Pinching(id) => self.yield_to(tree, id),
            _ => {}
        }
        self.doing = doing;
    }

    fn yield_to(&mut self, tree: &mut Tree, id: NodeId) {
        if self.tracker.is_some_and(|tracker| self.landing.is_inside(tracker, id)) {
            self.end_reports(tree);
        }
    }

    /// Does what is due for a finger that rests.
    pub(super) fn rest(&mut self, tree: &mut Tree) {
        let now = tree.now();
        if self.press_due.take_if(|due| *due <= now).is_some()
            && wants(tree, self.landing.target, Interest::CLICK)
        {
            tree.set_state(self.landing.target, States::PRESSED, true);
        }
        if self.hold_due.is_some_and(|due| due <= now) {
            self.hold(tree);
        }
    }

    fn hold(&mut self, tree: &mut Tree) {
        self.hold_due = None;
        let (doing, steps) = match self.landing.hold(tree) {
            Some(Hold::Signal(id)) => (Doing::Nothing, vec![Step::Signal(id), Step::Leave]),
            Some(Hold::Menu) => (Doing::Nothing, menu().into_iter().chain([Step::Leave]).collect()),
            _ if self.doing != Doing::Undecided => return,
            Some(Hold::SelectWord) => {
                (Doing::Holding { is_selecting: true }, vec![Step::Press(PointerButton::Primary, 2)])
            }
            Some(Hold::Drag(id)) if wants(tree, id, Interest::CARRY) => {
                (Doing::Holding { is_selecting: false }, vec![Step::Grab(id, 1)])
            }
            Some(Hold::Drag(id)) => (Doing::Pressing, vec![Step::Grab(id, 1)]),
            Some(Hold::Hover { has_tooltip }) => {
                self.turn_to(tree, Doing::Hovering);
                self.may_tap = !has_tooltip;
                return self.steps.extend([Step::Move(vec![self.touch.position]), Step::ShowTooltip]);
            }
            None => return,
        };
        self.turn_to(tree, doing);
        self.steps.extend(steps);
    }

    /// The view may have been too late to see the time pass.
    fn catch_up(&mut self, tree: &mut Tree, time: Duration) {
        if self.hold_due.is_some() && time.saturating_sub(self.landed) >= LONG_PRESS {
            self.hold(tree);
        }
    }

    fn slop(&self, tree: &Tree) -> f32 {
        let on_screen = match self.touch.kind {
            _ if self.doing == Doing::Undecided && self.landing.unrivalled_draggable(tree).is_some() => {
                FINE_SLOP
            }
            PointerKind::Pen => PEN_SLOP,
            _ => FINGER_SLOP,
        };
        on_screen / tree.zoom().factor
    }

    /// Takes its moves since the last event. `share` is its part in a scroll that several fingers make.
    pub(super) fn follow(&mut self, tree: &mut Tree, screen: &dyn HitTest, moves: &[Touch], share: f32) {
        let mut from = self.touch.position;
        let slop = if self.has_strayed { f32::INFINITY } else { self.slop(tree) };
        for &touch in moves {
            if !self.has_strayed {
                self.catch_up(tree, touch.time);
                if touch.position.distance(self.landing.point) >= slop {
                    from = if self.doing == Doing::Undecided { self.landing.point } else { from };
                    self.stray(tree, touch.position - self.landing.point);
                }
            }
            if touch.position != self.touch.position {
                self.velocity.add(touch.time, touch.position);
            }
            self.touch = Touch { count: self.touch.count, ..touch };
            self.report(tree, screen, self.touch);
        }
        match self.doing {
            Doing::Scrolling(scroller, axes) => {
                let Some(delta) = scrolled(tree, screen, scroller, [from, self.touch.position]) else {
                    return;
                };
                tree.dismiss_menus(Some(scroller));
                tree.turn_wheel(
                    scroller,
                    Turn { delta: delta * axes * share, time: tree.now(), glides: false },
                );
            }
            Doing::Pressing | Doing::Holding { .. } | Doing::Hovering => {
                let step = Step::Move(moves.iter().map(|touch| touch.position).collect());
                // The moves of all the fingers take one run of the view.
                if self.has_steps() { self.steps.push_back(step) } else { self.take(tree, screen, step) }
            }
            _ => {}
        }
    }

    fn stray(&mut self, tree: &mut Tree, distance: Vec2) {
        let is_free = self.may_tap;
        self.has_strayed = true;
        self.forbid_tap(tree);
        // After a rest it can still scroll, unless something reads where it goes.
        let has_rested =
            self.doing == Doing::Hovering && self.landing.first(tree, Interest::POINTER).is_none();
        if self.doing != Doing::Undecided && !has_rested {
            return;
        }
        match self.landing.swipe(tree, distance) {
            Some(Swipe::Scroll(id, axes)) => self.turn_to(tree, Doing::Scrolling(id, axes)),
            _ if has_rested => {}
            Some(Swipe::Drag(id)) if is_free => {
                self.yield_to(tree, id);
                self.doing = Doing::Pressing;
                self.steps.push_back(Step::Grab(id, 1));
            }
            _ => self.doing = Doing::Nothing,
        }
    }

    /// Says whether it was a tap. Of the fingers on a scroller, only the one that `is_last` flings it.
    pub(super) fn lift(
        &mut self,
        tree: &mut Tree,
        screen: &dyn HitTest,
        touch: Touch,
        is_last: bool,
    ) -> bool {
        self.catch_up(tree, touch.time);
        let is_tap = self.may_tap;
        self.touch = Touch { count: self.touch.count, ..touch };
        self.report(tree, screen, self.touch);
        self.forbid_tap(tree);
        match self.doing {
            Doing::Undecided | Doing::Hovering if is_tap => {
                let button = PointerButton::Primary;
                self.steps.extend([Step::Press(button, self.touch.count), Step::Release(button)]);
            }
            Doing::Holding { is_selecting } if is_selecting || !self.has_strayed => {
                self.steps.push_back(Step::Cancel);
                let hit = self.landing.screen(tree, screen).hit;
                if hit.is_some_and(|hit| tree.context_menu_owner(hit.node).is_some()) {
                    self.steps.extend(menu());
                }
            }
            Doing::Pressing | Doing::Holding { .. } => self.steps.push_back(Step::Drop),
            Doing::Scrolling(scroller, axes) if is_last => {
                // A step of a hundredth of a second is short enough to hold under any transform.
                let ahead = touch.position + self.velocity.lift(touch.time) / 100.0;
                let step = scrolled(tree, screen, scroller, [touch.position, ahead]).unwrap_or_default();
                tree.fling(scroller, step * 100.0 * axes, None);
            }
            _ => {}
        }
        self.end_reports(tree);
        self.steps.push_back(Step::Leave);
        is_tap
    }

    pub(super) fn cancel(&mut self, tree: &mut Tree) {
        self.turn_to(tree, Doing::Nothing);
        self.end_reports(tree);
        self.touch.phase = TouchPhase::Cancelled;
    }

    pub(super) fn take_next_step(&mut self, tree: &mut Tree, screen: &dyn HitTest) {
        if let Some(step) = self.steps.pop_front() {
            self.take(tree, screen, step);
        }
    }

    fn take(&mut self, tree: &mut Tree, screen: &dyn HitTest, step: Step) {
        tree.set_pointer_kind(self.touch.kind);
        let Self { pointer, landing, .. } = self;
        let mut press = |tree: &mut Tree, screen: &Earlier, button, count| {
            tree.finish_composition();
            pointer.place(landing.point);
            pointer.press(tree, screen, button, count);
        };
        match step {
            Step::Press(button, count) => {
                let screen = landing.screen(tree, screen);
                press(tree, &screen, button, count);
            }
            Step::Release(button) => {
                let screen = landing.screen(tree, screen);
                pointer.update_hover(tree, &screen);
                pointer.release(tree, &screen, button);
            }
            Step::Grab(node, count) => {
                let cover = screen.hit(tree, landing.point).map(|hit| hit.node);
                let hit = tree.is_still_in_reach(node, cover).then_some(Hit { node, scrollbar: None });
                let screen = Earlier { screen, hit, shift: Vec2::ZERO };
                press(tree, &screen, PointerButton::Primary, count);
                pointer.start_dragging(tree, &screen);
            }
            Step::Move(samples) => {
                samples.last().into_iter().for_each(|&to| pointer.move_to(tree, screen, to, &samples))
            }
            Step::Drop => {
                pointer.update_hover(tree, screen);
                pointer.release(tree, screen, PointerButton::Primary);
            }
            Step::Cancel => pointer.cancel(tree, screen),
            Step::ShowTooltip => tree.hasten_tooltip(),
            // A dialog may have opened over it since.
            Step::Signal(_) if landing.screen(tree, screen).hit.is_none() => {}
            Step::Signal(id) => {
                pointer.place(landing.point);
                pointer.inform(tree, screen, id);
                tree.signal(id, Signals::LONG_PRESSED);
            }
            Step::Leave if pointer.position().is_some() => std::mem::take(pointer).leave(tree, screen),
            Step::Leave => {}
        }
    }
}

/// A click of the secondary button.
fn menu() -> [Step; 2] {
    [Step::Press(PointerButton::Secondary, 1), Step::Release(PointerButton::Secondary)]
}

/// How far a scroller has to scroll for its content to follow a finger.
fn scrolled(tree: &Tree, screen: &dyn HitTest, scroller: NodeId, ends: [Vec2; 2]) -> Option<Vec2> {
    tree.nodes.get(scroller).filter(|node| !node.is_hidden())?;
    let [from, to] = ends.map(|point| screen.to_local(tree, scroller, point));
    Some(from - to).filter(|delta| delta.is_finite())
}
