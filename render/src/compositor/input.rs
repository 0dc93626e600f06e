//! Input that comes while the view is late. The wheel scrolls at once, and the pointer's target is noted.
//!
//! The events still go to the view, in order. Until a commit includes a turn of the wheel, it is applied on top of each.

use std::collections::VecDeque;
use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Mods, TouchPhase};
use tilepane_core::route::{Ticket, WheelLatch, WheelUse, scroll_delta};
use tilepane_core::tree::{NodeId, Turn};
use tilepane_layout::EarlierHit;

use crate::commit::Commit;

/// What the compositor made of an event.
#[derive(Clone, Copy, Debug)]
pub enum Intercepted {
    /// It moved a scroller.
    Scrolled(NodeId, Turn),
    /// It found what the pointer was on.
    Pointed(EarlierHit),
}

struct Note {
    ticket: Ticket,
    what: Intercepted,
    /// How much of a turn the scroller had room for.
    moved: Vec2,
}

#[derive(Default)]
pub(super) struct Input {
    pointer: Option<Vec2>,
    mods: Mods,
    latch: WheelLatch,
    notes: VecDeque<Note>,
    issued: Ticket,
    /// The last that has reached the view's queue.
    queued: Ticket,
    /// The last that the view has taken, and so the next commit will include.
    redeemed: Ticket,
}

/// Returns how far that takes the scroller.
fn apply(commit: &mut Commit, scroller: NodeId, turn: Turn) -> Vec2 {
    let Some(scroll) = commit.trees.scroll_mut(scroller) else { return Vec2::ZERO };
    let before = scroll.destination();
    scroll.turn(turn);
    scroll.advance(commit.time.max(turn.time));
    scroll.destination() - before
}

impl Input {
    pub(super) fn follow(&mut self, event: &InputEvent, ticket: Option<Ticket>) {
        match ticket {
            Some(ticket) => self.queued = self.queued.max(ticket),
            // Otherwise later events have been here first.
            None if self.queued == self.issued => self.track(event),
            None => {}
        }
    }

    pub(super) fn follow_gesture(&mut self, latch: WheelLatch) {
        if self.queued == self.issued {
            self.latch = latch;
        }
    }

    fn track(&mut self, event: &InputEvent) {
        match *event {
            InputEvent::PointerMoved(position) if position.is_finite() && self.pointer != Some(position) => {
                self.pointer = Some(position);
                self.latch.release();
            }
            InputEvent::PointerLeft => self.pointer = None,
            InputEvent::Modifiers(mods) => self.mods = mods,
            InputEvent::WindowFocus(false) => self.mods = Mods::NONE,
            _ => {}
        }
    }

    /// Also says whether the event scrolled `commit`.
    pub(super) fn intercept(
        &mut self,
        commit: Option<&mut Commit>,
        event: &InputEvent,
        now: Duration,
    ) -> (Ticket, bool) {
        use InputEvent::{PointerDown, PointerMoved, PointerUp, Wheel, WheelNotch};
        self.track(event);
        self.issued.0 += 1;
        let (ticket, is_pointing) = (
            self.issued,
            matches!(event, PointerMoved(_) | PointerDown { .. } | PointerUp(_) | Wheel(_) | WheelNotch(_)),
        );
        let position = match event {
            InputEvent::Touch(touch) if touch.phase == TouchPhase::Down => {
                Some(touch.position).filter(|it| it.is_finite())
            }
            _ => self.pointer.filter(|_| is_pointing),
        };
        let Some((commit, position)) = commit.zip(position) else {
            return (ticket, false);
        };
        if let Wheel(delta) | WheelNotch(delta) = *event
            && delta.is_finite()
        {
            let (trees, delta) = (&commit.trees, scroll_delta(delta, self.mods));
            let region =
                commit.hit_regions.hit(position.as_dvec2() * f64::from(trees.scale), trees, &commit.spaces);
            let around = trees.wheel_targets(region.and_then(|region| region.wheel_target));
            let target = self.latch.target((delta, now), around, |id| Some(trees.wheel_use(id)));
            if let Some(scroller) = target.filter(|&id| matches!(trees.wheel_use(id), WheelUse::Scrolls(_))) {
                let turn = Turn {
                    delta,
                    time: now,
                    glides: matches!(event, WheelNotch(_)) && !commit.reduces_motion,
                };
                let moved = apply(commit, scroller, turn);
                self.notes.push_back(Note { ticket, what: Intercepted::Scrolled(scroller, turn), moved });
                return (ticket, true);
            }
        }
        if matches!(event, PointerDown { .. }) {
            self.cut_turns_to_built(commit, now);
        }
        let hit = commit.hit_regions.note(position, &commit.trees, &commit.spaces);
        self.notes.push_back(Note { ticket, what: Intercepted::Pointed(hit), moved: Vec2::ZERO });
        (ticket, false)
    }

    /// Cuts the waiting turns to what has been shown of them. A virtual list would otherwise go on past its built rows
    /// once the view is back, and let go of the row that is being pressed.
    fn cut_turns_to_built(&mut self, commit: &mut Commit, now: Duration) {
        for (scroller, _) in commit.built_offsets.clone() {
            let Some(scroll) = commit.trees.scroll(scroller) else { continue };
            let (end, glides) = (scroll.destination(), scroll.is_gliding());
            let mut after = end;
            for note in self.notes.iter_mut().rev().take_while(|note| note.ticket > self.redeemed) {
                if let Intercepted::Scrolled(id, turn) = &mut note.what
                    && *id == scroller
                {
                    let before = after - note.moved;
                    turn.delta = commit.within_built(scroller, after) - commit.within_built(scroller, before);
                    (note.moved, after) = (turn.delta, before);
                }
            }
            let delta = commit.within_built(scroller, end) - end;
            if delta != Vec2::ZERO {
                apply(commit, scroller, Turn { delta, time: now, glides });
            }
        }
    }

    pub(super) fn redeem(&mut self, ticket: Ticket) -> Option<Intercepted> {
        self.redeemed = self.redeemed.max(ticket);
        self.note(ticket)
    }

    pub(super) fn note(&self, ticket: Ticket) -> Option<Intercepted> {
        Some(self.notes[self.notes.binary_search_by_key(&ticket, |note| note.ticket).ok()?].what)
    }

    /// Scrolls a new commit by the turns that it does not include. Says whether there are any.
    pub(super) fn replay(&mut self, commit: &mut Commit) -> bool {
        self.notes.retain(|note| note.ticket > self.redeemed);
        let mut any = false;
        for note in &mut self.notes {
            if let Intercepted::Scrolled(scroller, turn) = note.what {
                (note.moved, any) = (apply(commit, scroller, turn), true);
            }
        }
        any
    }
}
