//! The search for the fewest and plainest moves that show the same fault.

use std::collections::{HashSet, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use tilepane_core::glam::Vec2;
use tilepane_core::input::{Key, PointerButton};
use tilepane_core::ms;
use tilepane_core::style::Role;

use super::moves::{Likeness, Move};
use super::plan::Plan;
use super::subject::{Check, Subject, Symptom};
use crate::identify::query::Query;
use crate::script::{Spot, Step};

/// Up to this many moves, every two are left out together, as a tick and its undoing must be.
const MOST_PAIRED: usize = 16;
/// How many places in a text are tried for each length of cut.
const LONGEST_SEARCH: usize = 16;

pub(super) struct Shrinker<'plan, 'test, 'view, S> {
    plan: &'plan Plan<'test, 'view, S>,
    /// The best so far, as they were made, and what they showed.
    pub(super) moves: Vec<Move<S>>,
    pub(super) symptom: Symptom,
    tried: HashSet<u64>,
    started: Instant,
}

/// Moves with the same one do much the same: they are on one widget, or are steps of one kind on none.
fn family<S>(next: &Move<S>) -> String {
    match next {
        Move::Step(Step::Press(chord), _) => format!("{chord:?}"),
        Move::Step(step, widgets) => match widgets.first() {
            Some(widget) => format!("{} {:?}", widget.site, widget.name),
            None => format!("{:?}", std::mem::discriminant(step)),
        },
        Move::Action(index) => index.to_string(),
        Move::Own(step) => step.code.chars().take_while(|character| *character != '(').collect(),
    }
}

fn fingerprint<S>(moves: &[Move<S>]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for next in moves {
        match next {
            Move::Step(step, widgets) => {
                (step.to_string(), widgets.first().map(|it| (it.place, &it.name))).hash(&mut hasher);
            }
            Move::Action(index) => index.hash(&mut hasher),
            Move::Own(step) => step.code.hash(&mut hasher),
        }
    }
    hasher.finish()
}

/// Shorter texts, and then plainer ones of the same length.
fn plainer_texts(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let (count, mut texts) = (characters.len(), Vec::new());
    for cut in std::iter::successors(Some(count / 2), |cut| Some(cut / 2)).take_while(|&cut| cut > 0) {
        let starts = (0..=count - cut).step_by(cut).take(LONGEST_SEARCH);
        texts.extend(
            starts.map(|start| characters[..start].iter().chain(&characters[start + cut..]).collect()),
        );
    }
    let plain: String = text.chars().map(|c| if c.is_ascii_digit() { c.min('1') } else { 'a' }).collect();
    texts.extend((plain != text).then_some(plain));
    texts
}

fn plainer_distances(by: Vec2) -> impl Iterator<Item = Vec2> {
    [by.with_x(0.0), by.with_y(0.0), (by / 20.0).trunc() * 10.0].into_iter().filter(move |other| *other != by)
}

fn plainer_steps(step: &Step, widgets: &[Likeness]) -> Vec<Step> {
    let click = |spot: &Spot| Step::Click(spot.clone(), PointerButton::Primary);
    let mut steps = match step {
        Step::Click(_, PointerButton::Primary) => Vec::new(),
        Step::Click(spot, _) | Step::DoubleClick(spot) | Step::Tap(spot) | Step::DragTo(spot, _) => {
            vec![click(spot)]
        }
        Step::LongPress(spot) => vec![click(spot), Step::Click(spot.clone(), PointerButton::Secondary)],
        Step::Swipe(spot, by) => vec![click(spot), Step::Drag(spot.clone(), PointerButton::Primary, *by)],
        Step::Drag(spot, button, by) => {
            let drags = plainer_distances(*by).map(|by| Step::Drag(spot.clone(), *button, by));
            std::iter::once(click(spot)).chain(drags).collect()
        }
        Step::Hold(_, step) => vec![(**step).clone()],
        // A click on what had the focus needs no Tab before it.
        Step::Press(chord)
            if matches!(chord.key, Key::Enter | Key::Char(' ') | Key::Right) && !widgets.is_empty() =>
        {
            vec![click(&Spot { query: Query::default(), at: None })]
        }
        Step::Scroll(by) => plainer_distances(*by).map(Step::Scroll).collect(),
        Step::Type(text) => plainer_texts(text).into_iter().map(Step::Type).collect(),
        Step::Commit(text) | Step::Compose(text) if text.len() < 100 && !text.contains(char::is_control) => {
            let same =
                |text| if let Step::Commit(_) = step { Step::Commit(text) } else { Step::Compose(text) };
            std::iter::once(Step::Type(text.clone()))
                .chain(plainer_texts(text).into_iter().map(same))
                .collect()
        }
        Step::Commit(text) => plainer_texts(text).into_iter().map(Step::Commit).collect(),
        Step::Compose(text) => plainer_texts(text).into_iter().map(Step::Compose).collect(),
        Step::SetClipboard(text) => plainer_texts(text).into_iter().map(Step::SetClipboard).collect(),
        Step::Advance(time) => [16, 100, 500, 1000, 2000, 5000, 30_000]
            .map(ms)
            .into_iter()
            .filter(|it| it < time)
            .map(Step::Advance)
            .collect(),
        _ => Vec::new(),
    };
    let places: [fn(Vec2) -> Option<Vec2>; 3] =
        [|_| None, |at| Some(at.with_y(0.5)), |at| Some(at.with_x(0.5))];
    steps.extend(places.into_iter().map(|place| aimed(step, place)).filter(|other| other != step));
    steps
}

/// The step at another place in its widgets, if it has one.
fn aimed(step: &Step, place: fn(Vec2) -> Option<Vec2>) -> Step {
    let mut step = step.clone();
    step.spots_mut().into_iter().for_each(|spot| spot.at = spot.at.and_then(place));
    step
}

/// One move that may do what two in a row did.
fn merged<S>(first: &Move<S>, second: &Move<S>) -> Option<Move<S>> {
    let (Move::Step(first, _), Move::Step(second, _)) = (first, second) else { return None };
    Some(match (first, second) {
        (Step::Type(first), Step::Type(second)) => Step::Type(format!("{first}{second}")).into(),
        (Step::Advance(first), Step::Advance(second)) => Step::Advance(*first + *second).into(),
        (Step::SetClipboard(text), Step::Press(_)) if !text.contains(char::is_control) => {
            Step::Commit(text.clone()).into()
        }
        _ => return None,
    })
}

impl<'plan, 'test, 'view, S> Shrinker<'plan, 'test, 'view, S> {
    pub(super) fn new(plan: &'plan Plan<'test, 'view, S>, moves: Vec<Move<S>>, symptom: Symptom) -> Self {
        Self { plan, moves, symptom, tried: HashSet::new(), started: Instant::now() }
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.started.elapsed() > self.plan.shrink_for
    }

    /// Makes as many of these moves as can be made. If that shows the fault in no more than `most`, they are the best.
    pub(super) fn replay(&mut self, moves: Vec<Move<S>>, most: usize) -> bool {
        let (mut moves, mut made, check) = (VecDeque::from(moves), Vec::new(), self.symptom.check);
        let outcome = Subject::live(self.plan, |subject| {
            while !moves.is_empty() && !subject.app.is_closed() {
                if check != Check::Pixels {
                    subject.check(check)?;
                }
                if let Some(next) = subject.next(&mut moves) {
                    made.push(next.clone());
                    subject.make(&next)?;
                }
            }
            subject.check(check)
        });
        let same = outcome.err().filter(|symptom| symptom.is_same_as(&self.symptom) && made.len() <= most);
        same.map(|symptom| (self.moves, self.symptom) = (made, symptom)).is_some()
    }

    fn attempt(&mut self, moves: Vec<Move<S>>) -> bool {
        // Moves that prepare for others come back by themselves, which is no gain.
        let most = moves.len().max(self.moves.len().saturating_sub(1));
        !self.is_out_of_time() && self.tried.insert(fingerprint(&moves)) && self.replay(moves, most)
    }

    fn attempt_without(&mut self, leaves_out: impl Fn(usize, &Move<S>) -> bool) -> bool {
        if self.is_out_of_time() {
            return false;
        }
        let kept = self.moves.iter().enumerate().filter(|(index, next)| !leaves_out(*index, next));
        let kept: Vec<_> = kept.map(|(_, next)| next.clone()).collect();
        kept.len() < self.moves.len() && self.attempt(kept)
    }

    fn attempt_with(&mut self, places: std::ops::Range<usize>, replacement: Move<S>) -> bool {
        let mut moves = self.moves.clone();
        moves.splice(places, [replacement]);
        self.attempt(moves)
    }

    pub(super) fn shrink(&mut self) {
        // The cause is most often in the last few moves, and those are quick to try.
        let count = self.moves.len();
        let mut tails = (0..).map(|power| 1 << power).take_while(|tail| *tail < count);
        tails.any(|tail| self.attempt_without(|index, _| index < count - tail));
        loop {
            let before = fingerprint(&self.moves);
            self.drop_stretches(|count| count / 8);
            self.drop_families();
            self.drop_stretches(|_| 1);
            self.simplify();
            self.join_press();
            self.split_double_clicks();
            self.key_slider_ends();
            if fingerprint(&self.moves) == before && !self.drop_pairs() {
                return;
            }
        }
    }

    /// Leaves out ever shorter stretches, down to a length that depends on the number of moves.
    fn drop_stretches(&mut self, shortest: fn(usize) -> usize) {
        let mut length = self.moves.len();
        while length > shortest(self.moves.len()).max(1) {
            length = if length > 6 { length.div_ceil(2) } else { length - 1 };
            let mut start = 0;
            while start < self.moves.len() {
                if !self.attempt_without(|index, _| (start..start + length).contains(&index)) {
                    start += if length > 6 { length } else { 1 };
                }
            }
        }
    }

    fn drop_families(&mut self) {
        let mut seen = HashSet::new();
        let families: Vec<_> = self.moves.iter().map(family).filter(|it| seen.insert(it.clone())).collect();
        for dropped in families {
            self.attempt_without(|_, next| family(next) == dropped);
        }
    }

    fn drop_pairs(&mut self) -> bool {
        let count = if self.moves.len() > MOST_PAIRED { 0 } else { self.moves.len() };
        let mut pairs = (0..count).flat_map(|first| (first + 2..count).map(move |second| [first, second]));
        pairs.any(|pair| self.attempt_without(|index, _| pair.contains(&index)))
    }

    /// Makes the last press and release of the button into a click on what was hovered, or a drag from it.
    fn join_press(&mut self) {
        let last = |before: usize, is_it: fn(&Step) -> bool| {
            self.moves[..before].iter().rposition(|next| matches!(next, Move::Step(step, _) if is_it(step)))
        };
        if let Some(up) = last(self.moves.len(), |step| *step == Step::PointerUp)
            && let Some(down) = last(up, |step| *step == Step::PointerDown)
            && let Some(hover) = last(down, |step| matches!(step, Step::Hover(_)))
            && let Move::Step(Step::Hover(spot), widgets) = &self.moves[hover]
        {
            let mut moves = self.moves.clone();
            moves[up] = match &self.moves[up - 1] {
                Move::Step(Step::Hover(to), targets) => {
                    Move::Step(Step::DragTo(spot.clone(), to.clone()), [&widgets[..], targets].concat())
                }
                _ => Move::Step(Step::Click(spot.clone(), PointerButton::Primary), widgets.clone()),
            };
            moves.remove(down);
            self.attempt(moves);
        }
    }

    fn split_double_clicks(&mut self) {
        for index in (0..self.moves.len()).rev() {
            if let Some(Move::Step(Step::DoubleClick(spot), widgets)) = self.moves.get(index) {
                let click = Move::Step(Step::Click(spot.clone(), PointerButton::Primary), widgets.clone());
                self.attempt(
                    [&self.moves[..index], &[click.clone(), click], &self.moves[index + 1..]].concat(),
                );
            }
        }
    }

    /// Reaches a slider's end by a key, which needs no position and so outlasts a change of layout.
    fn key_slider_ends(&mut self) {
        for index in (0..self.moves.len()).rev() {
            if let Some(Move::Step(step, widgets)) = self.moves.get(index)
                && let Step::Click(spot @ Spot { at: Some(_), .. }, _) | Step::Drag(spot, ..) = step
                && widgets[0].role == Role::Slider
            {
                let click = Step::Click(Spot { at: None, ..spot.clone() }, PointerButton::Primary);
                let (click, moves) = (Move::Step(click, widgets.clone()), self.moves.clone());
                [Key::End, Key::Home].into_iter().any(|key| {
                    let keyed = [click.clone(), Step::Press(key.into()).into()];
                    self.attempt([&moves[..index], &keyed, &moves[index + 1..]].concat())
                });
            }
        }
    }

    /// Replaces the move at `index` wherever the same text is typed, since the fault may be that it is the same.
    fn attempt_everywhere(&mut self, index: usize, replacement: &Move<S>) -> bool {
        let Move::Step(typed @ Step::Type(_), _) = &self.moves[index] else { return false };
        let is_same = |next: &Move<S>| matches!(next, Move::Step(step, _) if step == typed);
        self.attempt(
            self.moves.iter().map(|next| if is_same(next) { replacement } else { next }.clone()).collect(),
        )
    }

    fn simplify(&mut self) {
        let mut index = 0;
        while index < self.moves.len() && !self.is_out_of_time() {
            let merged = self.moves.get(index + 1).and_then(|second| merged(&self.moves[index], second));
            let mut plainer = Vec::new();
            if let Move::Step(step, widgets) = &self.moves[index] {
                plainer.extend(
                    plainer_steps(step, widgets).into_iter().map(|it| Move::Step(it, widgets.clone())),
                );
                // A click in a dialog's middle should name the button that is there.
                if let Some(inner) = widgets.first().and_then(|widget| widget.inner.as_deref()) {
                    let widgets = [std::slice::from_ref(inner), &widgets[1..]].concat();
                    plainer.insert(0, Move::Step(aimed(step, |_| None), widgets));
                }
                // The first row of a list needs no others before it.
                if widgets.first().is_some_and(|widget| widget.place > 0) {
                    let first = Likeness { name: None, place: 0, ..widgets[0].clone() };
                    plainer.push(Move::Step(step.clone(), [&[first], &widgets[1..]].concat()));
                }
            }
            let is_simpler = merged.is_some_and(|merged| self.attempt_with(index..index + 2, merged))
                || plainer.into_iter().any(|plainer| {
                    self.attempt_everywhere(index, &plainer) || self.attempt_with(index..index + 1, plainer)
                });
            index += usize::from(!is_simpler);
        }
    }
}
