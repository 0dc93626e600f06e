//! The search for a fault.

use std::collections::VecDeque;

use super::gestures::{Gestures, Mind};
use super::moves::Move;
use super::plan::Plan;
use super::screen::Screen;
use super::subject::{Check, Subject, Symptom};
use super::turn::Turn;
use crate::script::Step;

/// The events in each life of the program, round and round. Short lives try what only a fresh program does, and
/// leave few steps to shrink. Long ones let things pile up.
const LIVES: [usize; 12] = [40, 40, 100, 40, 40, 100, 40, 40, 200, 40, 40, 300];
/// One life in so many has so many events.
const LONG_LIFE: (usize, usize) = (32, 1500);
/// A life ends with a request to close, and this many events for whatever the program then asks.
const FAREWELL: usize = 6;
const REPRIEVE: usize = 40;
/// Only so many steps can be one errand, such as a way through a menu.
const LONGEST_ERRAND: usize = 16;

/// What a [`Monkey`](super::Monkey) did in a run without a fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The events that it gave.
    pub events: usize,
    /// Those after which some pixel was drawn again.
    pub redraws: usize,
    /// How often it compared the frame with a fresh one.
    pub comparisons: usize,
    /// How often it started the program.
    pub starts: usize,
}

/// A fault as it was first seen.
pub(super) struct Finding<S> {
    pub(super) symptom: Symptom,
    /// The events since the run began.
    pub(super) events: usize,
    /// The moves since the program last started, or only the last if none are kept.
    pub(super) moves: Vec<Move<S>>,
}

struct Explorer<'plan, 'test, 'view, S> {
    plan: &'plan Plan<'test, 'view, S>,
    mind: Mind,
    tally: Tally,
    history: Vec<Move<S>>,
    /// The last two series of moves that began and ended with no popup open, and the one under way.
    errands: [Vec<Move<S>>; 3],
}

pub(super) fn explore<S>(plan: &Plan<S>) -> Result<Tally, Box<Finding<S>>> {
    let (mind, tally) = (Mind::new(plan.seed), Tally::default());
    let mut explorer = Explorer { plan, mind, tally, history: Vec::new(), errands: Default::default() };
    loop {
        let events = explorer.tally.events;
        (explorer.history, explorer.errands) = Default::default();
        if let Err(symptom) = Subject::live(plan, |subject| explorer.work(subject)) {
            return Err(Box::new(Finding {
                symptom,
                events: explorer.tally.events,
                moves: explorer.history,
            }));
        }
        if explorer.tally.events == plan.events {
            return Ok(explorer.tally);
        }
        assert!(explorer.tally.events > events, "the monkey cannot work a program that quits as it starts");
    }
}

impl<'view, S> Explorer<'_, '_, 'view, S> {
    /// Works the program for one life.
    fn work(&mut self, subject: &mut Subject<'_, '_, 'view, S>) -> Result<(), Symptom> {
        let (plan, life) = (self.plan, self.tally.starts);
        let length =
            if (life + 1).is_multiple_of(LONG_LIFE.0) { LONG_LIFE.1 } else { LIVES[life % LIVES.len()] };
        let (mut farewell, mut end) = (plan.restarts.then_some(self.tally.events + length), usize::MAX);
        self.tally.starts += 1;
        self.mind.restart(&Screen::of(&subject.app, &[]), life % 5 >= 2);
        subject.check_all()?;
        let mut planned = VecDeque::new();
        while self.tally.events < end.min(plan.events) && !subject.app.is_closed() {
            // It stays a little longer where it has seldom been.
            let reprieve = if self.mind.curiosity.is_somewhere_new() { REPRIEVE } else { 0 };
            if farewell
                .take_if(|start| *start + reprieve <= self.tally.events && planned.is_empty())
                .is_some()
            {
                end = self.tally.events + FAREWELL;
                planned = [Step::SwitchToNth(0).into(), Step::RequestClose.into()].into();
            } else if planned.is_empty() {
                planned = self.gesture(subject).into();
            }
            match subject.next(&mut planned) {
                Some(next) => self.give(subject, next)?,
                // The rest was meant for what that would have led to, but a button must not stay down.
                None => planned.retain(|next| matches!(next, Move::Step(Step::PointerUp, _))),
            }
        }
        if subject.app.is_closed() && end == usize::MAX {
            self.mind.curiosity.regret_last();
        }
        Ok(())
    }

    fn gesture(&mut self, subject: &mut Subject<'_, '_, 'view, S>) -> Vec<Move<S>> {
        let (avoided, events, mind) = (&self.plan.avoided, self.tally.events, &mut self.mind);
        let mut turn = Turn { app: &mut subject.app, mind, avoided, events, moves: Vec::new() };
        for plan in self.plan.gestures.borrow_mut().iter_mut() {
            plan(&mut turn);
            if !turn.moves.is_empty() {
                return turn.moves;
            }
        }
        let screen = Screen::of(&subject.app, avoided);
        let targets = self.mind.curiosity.targets(&screen);
        if !self.errands[2].is_empty() && !targets.iter().any(|target| target.is_in_popup) {
            self.errands.rotate_left(1);
            self.errands[2].clear();
        }
        let habit = self.errands[usize::from(self.mind.rng.u8(..4) > 0)..2].concat();
        Gestures::next(&mut self.mind, &screen, &targets, self.plan.actions.len(), &habit)
    }

    fn give(&mut self, subject: &mut Subject<'_, '_, 'view, S>, next: Move<S>) -> Result<(), Symptom> {
        if self.plan.shrink_for.is_zero() {
            self.history.clear();
        }
        self.history.push(next.clone());
        self.tally.events += 1;
        subject.make(&next)?;
        let stats = subject.app.stats();
        self.tally.redraws += usize::from(stats.frames > 0);
        match next {
            // To repeat these would take long, and try nothing new.
            Move::Step(Step::Advance(time), _) => self.mind.waited(time.as_millis() as u32, stats.view_runs),
            Move::Step(Step::Resize(_) | Step::Rescale(_), _) | Move::Own(_) => {}
            _ if self.errands[2].len() < LONGEST_ERRAND => self.errands[2].push(next),
            _ => {}
        }
        subject.check_all()?;
        if self.tally.events.is_multiple_of(self.plan.compare_every) {
            subject.check(Check::Pixels)?;
            self.tally.comparisons += usize::from(subject.is_drawn());
        }
        Ok(())
    }
}
