//! Input that comes while the view is late. The wheel scrolls at once, and the pointer's target is noted.
//!
//! The events still go to the view, in order. Until a commit includes a turn of the wheel, it is applied on top of each.

use std::collections::VecDeque;
use std::time::Duration;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Mods};
use tilepane_core::route::{Ticket, Turn, WheelLatch, WheelUse, scroll_delta};
use tilepane_layout::EarlierHit;

use crate::commit::Commit;

/// What the compositor made of an event.
#[derive(Clone, Copy, Debug)]
pub enum Intercepted {
    /// It scrolled.
    Scrolled(Turn),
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
    /// The last that the view has taken, and so the next commit will include.
    redeemed: Ticket,
}

/// Returns how far that takes the scroller.
fn apply(commit: &mut Commit, turn: Turn) -> Vec2 {
    let Some(scroll) = commit.trees.scroll_mut(turn.scroller) else { return Vec2::ZERO };
    let before = scroll.destination();
    match turn.glide_start.filter(|_| !commit.reduces_motion) {
        Some(start) => {
            scroll.advance(commit.time.max(start));
            scroll.glide_to(before + turn.delta, start);
            scroll.advance(commit.time.max(start));
        }
        None => scroll.jump_to(scroll.offset + turn.delta),
    }
    scroll.destination() - before
}

impl Input {
    /// Keeps up with an event that went straight to the view, unless later ones have been here first.
    pub(super) fn follow(&mut self, event: &InputEvent) {
        if self.notes.back().is_none_or(|note| note.ticket <= self.redeemed) {
            self.track(event);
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
        let Some((commit, position)) = commit.zip(self.pointer).filter(|_| is_pointing) else {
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
                let turn =
                    Turn { scroller, delta, glide_start: matches!(event, WheelNotch(_)).then_some(now) };
                self.notes.push_back(Note {
                    ticket,
                    what: Intercepted::Scrolled(turn),
                    moved: apply(commit, turn),
                });
                return (ticket, true);
            }
        }
        if matches!(event, PointerDown { .. }) {
            self.forgo_unbuilt(commit, now);
        }
        let hit = commit.hit_regions.note(position, &commit.trees, &commit.spaces);
        self.notes.push_back(Note { ticket, what: Intercepted::Pointed(hit), moved: Vec2::ZERO });
        (ticket, false)
    }

    /// Cuts the waiting turns to what has been shown of them. A virtual list would otherwise go on past its built rows
    /// once the view is back, and let go of the row that is being pressed.
    fn forgo_unbuilt(&mut self, commit: &mut Commit, now: Duration) {
        for (scroller, _) in commit.built_offsets.clone() {
            let Some(scroll) = commit.trees.scroll(scroller) else { continue };
            let (end, glide_start) = (scroll.destination(), scroll.is_gliding().then_some(now));
            let mut after = end;
            for note in self.notes.iter_mut().rev().take_while(|note| note.ticket > self.redeemed) {
                if let Intercepted::Scrolled(turn) = &mut note.what
                    && turn.scroller == scroller
                {
                    let before = after - note.moved;
                    turn.delta = commit.within_built(scroller, after) - commit.within_built(scroller, before);
                    (note.moved, after) = (turn.delta, before);
                }
            }
            let delta = commit.within_built(scroller, end) - end;
            if delta != Vec2::ZERO {
                apply(commit, Turn { scroller, delta, glide_start });
            }
        }
    }

    pub(super) fn redeem(&mut self, ticket: Ticket) -> Option<Intercepted> {
        self.redeemed = self.redeemed.max(ticket);
        Some(self.notes[self.notes.binary_search_by_key(&ticket, |note| note.ticket).ok()?].what)
    }

    /// Scrolls a new commit by the turns that it does not include. Says whether there are any.
    pub(super) fn replay(&mut self, commit: &mut Commit) -> bool {
        self.notes.retain(|note| note.ticket > self.redeemed);
        let mut any = false;
        for note in &mut self.notes {
            if let Intercepted::Scrolled(turn) = note.what {
                (note.moved, any) = (apply(commit, turn), true);
            }
        }
        any
    }
}
