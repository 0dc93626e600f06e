//! Plots that share their x range, their crosshair and their margins.
//!
//! Each plot offers its terms as it is declared, and uses those of all as they stand. If a later plot changes them,
//! the view runs again before anything is shown.

use std::cell::RefCell;
use std::rc::Rc;

use tilepane_core::tree::NodeId;
use tilepane_core::{Shown, Ui};

use super::projection::{Interval, Projection};
use super::state::{self, PlotReading, PlotState, View};

/// Data that is different in every run would never let the plots agree.
const MOST_RERUNS: u8 = 8;

/// What x shows at rest.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Home {
    /// None while there is nothing to fit.
    pub(super) range: Option<Interval>,
    /// Which of its ends the view gave.
    pub(super) is_given: [bool; 2],
    /// Only so much before its end is shown.
    pub(super) latest: Option<f64>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Terms {
    pub(super) home: Home,
    /// At the left and the right.
    pub(super) margins: [f32; 2],
    /// Its x is both ends.
    pub(super) crosshair: Option<Interval>,
}

fn either<T: Copy>(a: Option<T>, b: Option<T>, both: impl Fn(T, T) -> T) -> Option<T> {
    a.zip(b).map(|(a, b)| both(a, b)).or(a).or(b)
}

impl Terms {
    fn union(self, other: Self) -> Self {
        let latest = either(self.home.latest, other.home.latest, f64::max);
        // Plots that follow need only the end. To agree on a start that moves, the view would run twice a frame.
        let range = either(self.home.range, other.home.range, |own, theirs| {
            // An end that a view gave goes before one that only fits the data.
            let (both, theirs) = (own.union(theirs), theirs.measured_from(own.origin));
            let [min, max] = [0, 1].map(|end| match (self.home.is_given[end], other.home.is_given[end]) {
                (true, false) if latest.is_none() => own,
                (false, true) if latest.is_none() => theirs,
                _ => both,
            });
            Interval { min: min.min, max: max.max, ..both }
        })
        .map(|range| Interval { min: if latest.is_some() { range.max } else { range.min }, ..range });
        let is_given = [0, 1].map(|end| self.home.is_given[end] || other.home.is_given[end]);
        Self {
            home: Home { range, is_given, latest },
            margins: [0, 1].map(|side| self.margins[side].max(other.margins[side])),
            crosshair: self.crosshair.or(other.crosshair),
        }
    }
}

struct Member {
    id: NodeId,
    offered: Terms,
    used: (Terms, View),
    is_declared: bool,
}

#[derive(Default)]
struct Group {
    members: Vec<Member>,
    view: View,
    shown: Option<Interval>,
    /// Where the program has put the crosshair, until a plot has one of its own.
    sent_crosshair: Option<Interval>,
}

impl Group {
    fn terms(&self) -> Terms {
        let offered = self.members.iter().map(|member| member.offered).fold(Terms::default(), Terms::union);
        Terms { crosshair: offered.crosshair.or(self.sent_crosshair), ..offered }
    }
}

/// What the plots inside find. A new `round` has those in memos run.
#[derive(Clone, Default)]
struct Provided {
    group: Option<Rc<RefCell<Group>>>,
    round: u64,
}

impl PartialEq for Provided {
    fn eq(&self, other: &Self) -> bool {
        self.round == other.round
    }
}

/// One plot's part in its group, for one run. A plot that is not linked is alone in a group of its own.
pub(super) struct Link {
    group: Rc<RefCell<Group>>,
    index: usize,
    pub(super) is_shared: bool,
}

impl Link {
    /// Takes the group's view of x, unless the program has changed `view` since the plot `left` it.
    pub(super) fn join(ui: &mut Ui, state: &mut PlotState, left: View) -> Self {
        let (id, shared) = (ui.response().id(), ui.shared::<Provided>().group.clone());
        let (is_shared, cell) = (shared.is_some(), shared.unwrap_or_default());
        let mut group = cell.borrow_mut();
        let index = group.members.iter().position(|member| member.id == id).unwrap_or_else(|| {
            group.members.push(Member {
                id,
                offered: Terms::default(),
                used: Default::default(),
                is_declared: true,
            });
            group.members.len() - 1
        });
        group.members[index].is_declared = true;
        if is_shared && state.views[0] == left {
            state.views[0] = group.view;
        }
        drop(group);
        Self { group: cell, index, is_shared }
    }

    /// The origin that the others measure x from.
    pub(super) fn origin(&self) -> Option<f64> {
        Some(self.group.borrow().terms().home.range?.origin)
    }

    /// Offers one of the terms, and gives what all have agreed on.
    pub(super) fn agree<T: Copy>(&self, term: fn(&mut Terms) -> &mut T, offer: T) -> T {
        let mut group = self.group.borrow_mut();
        *term(&mut group.members[self.index].offered) = offer;
        let agreed = *term(&mut group.terms());
        *term(&mut group.members[self.index].used.0) = agreed;
        agreed
    }

    /// Tells the others where this plot has left x.
    pub(super) fn leave(self, view: View, shown: Option<Interval>) {
        let mut group = self.group.borrow_mut();
        (group.view, group.shown, group.members[self.index].used.1) = (view, shown, view);
    }
}

/// Links the plots inside it. Made by [`linked_plots`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct LinkedPlots<'a> {
    state: Option<&'a mut PlotState>,
}

/// Has all the plots inside it, however deep, share their x range and their crosshair, and line up their sides. At
/// rest, x fits the data of them all, unless one is given a [range](crate::Plot::x_range). It adds no box.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn machine(load: &PlotData, memory: &PlotData, ui: &mut Ui) {
///     linked_plots().show(ui, |ui| {
///         plot().area("Load", load).show(ui);
///         plot().line("Memory", memory).show(ui);
///     });
/// }
/// ```
pub fn linked_plots<'a>() -> LinkedPlots<'a> {
    LinkedPlots { state: None }
}

#[derive(Default)]
struct Kept {
    group: Rc<RefCell<Group>>,
    round: u64,
    /// Whether this run skips no memo.
    is_roll_call: bool,
    reruns: u8,
}

impl<'a> LinkedPlots<'a> {
    /// Keeps the shared x range, and the x of the crosshair, in the program's state.
    pub fn state(self, state: &'a mut PlotState) -> Self {
        Self { state: Some(state) }
    }

    /// Declares the content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) {
        self.show_with(ui, content);
    }

    /// Like [`show`](Self::show), but returns what `content` returns.
    #[track_caller]
    pub fn show_with<R>(mut self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
        ui.scope(|ui| {
            let mut kept = ui.state::<Kept>();
            let cell = kept.group.clone();
            if let Some(state) = &mut self.state {
                let mut group = cell.borrow_mut();
                group.view = state.views[0];
                if let Some(x) = state.sent_crosshair.take() {
                    group.sent_crosshair = x.map(|x| Projection::PLAIN.interval(x, x));
                }
            }
            let result = ui.with_shared(Provided { group: Some(cell.clone()), round: kept.round }, content);

            // A plot that was not declared has gone, or is in a memo. Only a run that skips none can tell.
            let mut group = cell.borrow_mut();
            group.members.retain(|member| member.is_declared || !kept.is_roll_call);
            let is_anyone_missing = group.members.iter().any(|member| !member.is_declared);
            group.members.iter_mut().for_each(|member| member.is_declared = false);
            if group.members.iter().any(|member| member.offered.crosshair.is_some()) {
                group.sent_crosshair = None;
            }
            let agreed = (group.terms(), group.view);
            let is_settled = !is_anyone_missing && group.members.iter().all(|member| member.used == agreed);
            kept.reruns = if is_settled { 0 } else { kept.reruns.saturating_add(1) };
            kept.is_roll_call = !is_settled && (kept.is_roll_call || is_anyone_missing);
            kept.round += u64::from(kept.is_roll_call);
            if !is_settled && kept.reruns <= MOST_RERUNS {
                ui.rerun();
            }
            if let Some(state) = self.state {
                let has_moved = std::mem::replace(&mut state.views[0], group.view) != group.view;
                let reading =
                    agreed.0.crosshair.map(|at| PlotReading { x: at.values().start, points: Vec::new() });
                let shown = state::Shown { ranges: [group.shown, None, None], reading, ..Default::default() };
                state.note(ui, shown, has_moved);
            }
            result
        })
    }
}
