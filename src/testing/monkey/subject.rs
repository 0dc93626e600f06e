//! One life of the program under the monkey: its moves, and the checks that say whether something has gone wrong.

use std::collections::VecDeque;

use image::RgbaImage;

use super::catch::{Panic, quietly};
use super::moves::Move;
use super::perform::{is_refusal, perform};
use super::plan::{Plan, Rule};
use super::screen::{Obstacle, Screen};
use crate::identify::naming;
use crate::script::Step;
use crate::testing::harness::Harness;
use crate::testing::trace::{panics, untraced};

/// A move may need a section to open and then a scroll, but no more.
const MOST_PREPARATIONS: u8 = 2;

/// What noticed a fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Check {
    /// None: the program panicked.
    Panic,
    Warnings,
    Invariant(usize),
    Pixels,
}

#[derive(Clone, Debug)]
pub(super) struct Symptom {
    pub(super) check: Check,
    pub(super) message: String,
    /// Where the panic or the warning came from.
    pub(super) place: Option<String>,
    /// The frame as it was shown, and drawn afresh.
    pub(super) pictures: Option<Box<[RgbaImage; 2]>>,
}

impl Symptom {
    fn new(check: Check, message: String, place: Option<String>) -> Self {
        Self { check, message, place, pictures: None }
    }

    /// The message without the numbers and the texts in it, which change as steps are left out.
    fn gist(&self) -> String {
        let start = self.message.split([':', '\n', '"', '\'', '`', '“']).next().unwrap_or_default();
        start.chars().filter(|character| character.is_alphabetic()).collect()
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        (self.check, &self.place, self.gist()) == (other.check, &other.place, other.gist())
    }
}

impl From<Panic> for Symptom {
    fn from(panic: Panic) -> Self {
        Self::new(Check::Panic, panic.message, panic.place)
    }
}

pub(super) struct Subject<'plan, 'test, 'view, S> {
    plan: &'plan Plan<'test, 'view, S>,
    pub(super) app: Harness<'view, S>,
    /// How many steps in a row have only prepared for the next move.
    preparations: u8,
}

impl<'plan, 'test, 'view, S> Subject<'plan, 'test, 'view, S> {
    /// Starts the program, lets `work` have it, and drops it. A panic in any of that is a symptom.
    pub(super) fn live(
        plan: &'plan Plan<'test, 'view, S>,
        work: impl FnOnce(&mut Self) -> Result<(), Symptom>,
    ) -> Result<(), Symptom> {
        untraced(|| Self::live_traced(plan, work))
    }

    /// Makes each move, and saves a trace that shows its line of the printed test, and the symptom.
    pub(super) fn leave_trace<'a>(
        plan: &'plan Plan<'test, 'view, S>,
        mut moves: impl Iterator<Item = (&'a Move<S>, &'a String)>,
        symptom: &Symptom,
    ) where
        S: 'a,
    {
        _ = Self::live_traced(plan, |subject| {
            let outcome = moves.try_for_each(|(next, code)| {
                if let Some(recording) = &mut subject.app.session_mut().trace.recording {
                    recording.script = Some((plan.site, code.as_str().into()));
                }
                subject.make(next)
            });
            let mut failure = panics::last();
            if outcome.is_ok() {
                let site = match symptom.check {
                    Check::Invariant(index) => plan.invariants[index].site,
                    _ => plan.site,
                };
                failure.message.clone_from(&symptom.message);
                failure.site = Some((site.file().to_owned(), site.line(), 0));
            }
            _ = subject.app.session().trace.save_with(Some(&failure));
            outcome
        });
    }

    /// Like [`live`](Self::live), with a harness that may keep a trace.
    fn live_traced(
        plan: &'plan Plan<'test, 'view, S>,
        work: impl FnOnce(&mut Self) -> Result<(), Symptom>,
    ) -> Result<(), Symptom> {
        let mut subject = quietly(|| Self { plan, app: plan.open.borrow_mut()(), preparations: 0 })?;
        let outcome = quietly(|| {
            subject.app.session();
            work(&mut subject)
        });
        let dropped = quietly(|| drop(subject));
        outcome?.and(dropped.map_err(Symptom::from))
    }

    /// Takes the next of `moves`, as it can be made now, or gives one that prepares for it. `None` if it cannot be made.
    pub(super) fn next(&mut self, moves: &mut VecDeque<Move<S>>) -> Option<Move<S>> {
        let (mut next, preparations) = (moves.pop_front()?, std::mem::take(&mut self.preparations));
        let Move::Step(step, widgets) = &mut next else { return Some(next) };
        if matches!(step, Step::Press(chord) if self.plan.avoided_keys.contains(chord)) {
            return None;
        }
        self.app.caught_up();
        match Screen::of(&self.app, &self.plan.avoided).adapt(step, widgets) {
            Ok(()) => Some(next),
            Err(Obstacle::First(first)) if preparations < MOST_PREPARATIONS => {
                self.preparations = preparations + 1;
                moves.push_front(next);
                Some(Move::Step(first.0, first.1))
            }
            Err(_) => None,
        }
    }

    pub(super) fn make(&mut self, next: &Move<S>) -> Result<(), Symptom> {
        let outcome = quietly(|| {
            match next {
                Move::Step(step, _) => perform(&mut self.app, step),
                Move::Action(index) => (self.plan.actions[*index].act)(self.app.state_mut()),
                Move::Own(step) => (step.perform)(&mut self.app),
            }
            self.app.session();
        });
        outcome.or_else(|panic| if is_refusal(&panic) { Ok(()) } else { Err(panic.into()) })
    }

    /// Makes every check but that of the pixels, which is dear.
    pub(super) fn check_all(&mut self) -> Result<(), Symptom> {
        self.check(Check::Warnings)?;
        (0..self.plan.invariants.len()).try_for_each(|index| self.check(Check::Invariant(index)))
    }

    pub(super) fn check(&mut self, check: Check) -> Result<(), Symptom> {
        match check {
            Check::Panic => Ok(()),
            Check::Warnings => self.app.warnings().first().map_or(Ok(()), |warning| {
                let (place, message) = warning.split_once(": ").unwrap_or(("", warning));
                Err(Symptom::new(check, message.into(), Some(place.replace('\\', "/"))))
            }),
            Check::Invariant(index) => {
                let invariant = &self.plan.invariants[index];
                let holds = quietly(|| match &invariant.rule {
                    Rule::State(holds) => holds(self.app.state()),
                    Rule::Ui(holds) => holds(&mut self.app),
                });
                match holds {
                    Ok(true) => Ok(()),
                    Ok(false) => Err(Symptom::new(check, invariant.name.clone(), None)),
                    Err(Panic { message, place }) => {
                        Err(Symptom::new(check, format!("{}: {message}", invariant.name), place))
                    }
                }
            }
            Check::Pixels => quietly(|| self.compare())
                .unwrap_or_else(|panic| Err(Symptom::new(check, panic.message, panic.place))),
        }
    }

    /// Whether the frame is all there. A hidden window is not drawn, and progressive drawing takes several frames.
    pub(super) fn is_drawn(&self) -> bool {
        self.app.window().is_visible && !self.app.session().driver().compositor().is_unfinished()
    }

    fn compare(&mut self) -> Result<(), Symptom> {
        let shown = self.app.image();
        if !self.is_drawn() {
            return Ok(());
        }
        let fresh = self.app.fresh_image();
        if shown.dimensions() == fresh.dimensions() && shown.as_raw() == fresh.as_raw() {
            return Ok(());
        }
        let mut stale =
            shown.enumerate_pixels().filter(|&(x, y, it)| fresh.get_pixel_checked(x, y) != Some(it));
        let driver = self.app.session().driver();
        let detail = stale.next().map_or("its size".into(), |(x, y, _)| {
            let point = tilepane_core::glam::vec2(x as f32, y as f32) / driver.tree.window.scale;
            let widget = naming::widget_at(driver, point).and_then(|id| naming::full_title(&driver.tree, id));
            format!("{} pixels, the first in {}", 1 + stale.count(), widget.unwrap_or("the window".into()))
        });
        let message = format!("the frame differs from a fresh one: {detail}");
        Err(Symptom {
            pictures: Some(Box::new([shown, fresh])),
            ..Symptom::new(Check::Pixels, message, None)
        })
    }
}
