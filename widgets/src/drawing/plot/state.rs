//! What the user can change of a plot, for the program to read, set and save.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use tilepane_core::Ui;
use tilepane_core::glam::DVec2;

use super::projection::Interval;

/// Data that is different in every run would never let the view rest.
const MOST_RERUNS: u8 = 4;

/// What an axis shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum View {
    #[default]
    AtRest,
    Fixed(Interval),
    /// So much before the end of the range at rest.
    Latest(f64),
}

/// The entries of a legend that are off: each a name, and how many before it have that name too.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Hidden(pub(super) BTreeSet<(String, usize)>);

/// Gives each name how often it has come before.
pub(super) fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> impl Iterator<Item = (&'a str, usize)> {
    let mut counts = HashMap::new();
    names.map(move |name| (name, *counts.entry(name).and_modify(|count| *count += 1).or_default()))
}

impl Hidden {
    pub(super) fn has(&self, (name, ordinal): (&str, usize)) -> bool {
        !self.0.is_empty() && self.0.contains(&(name.into(), ordinal))
    }

    pub(super) fn set(&mut self, (name, ordinal): (&str, usize), is_hidden: bool) {
        _ = if is_hidden {
            self.0.insert((name.into(), ordinal))
        } else {
            self.0.remove(&(name.into(), ordinal))
        };
    }
}

/// What the crosshair is on. [`PlotState::crosshair`] gives it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlotReading {
    /// Its x.
    pub x: f64,
    /// The points that the tooltip lists.
    pub points: Vec<ReadPoint>,
}

/// A point under the crosshair, a cell of a heat map, or a slice of a pie.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReadPoint {
    /// The name of its series, heat map or slice.
    pub name: String,
    /// Its place among the points, the cells row by row, or the slices.
    pub index: usize,
    /// Its x and its own value, whatever it is stacked on. A missing cell's is NaN.
    pub point: DVec2,
}

/// What a run showed.
#[derive(Clone, Debug, Default)]
pub(super) struct Shown {
    pub(super) ranges: [Option<Interval>; 3],
    pub(super) is_log: [bool; 3],
    pub(super) reading: Option<PlotReading>,
}

impl Shown {
    /// Bits make a NaN equal to itself.
    fn key(&self) -> impl PartialEq {
        let points = self.reading.iter().flat_map(|reading| &reading.points);
        let points: Vec<_> = points.map(|read| (&read.name, read.index, read.point.y.to_bits())).collect();
        (self.ranges, self.reading.as_ref().map(|reading| reading.x), points)
    }
}

/// Whether the program has asked what is shown since the last run.
#[derive(Debug, Default)]
struct Asked(AtomicBool);

impl Clone for Asked {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The ranges, the hidden series and the crosshair of a [plot](crate::Plot::state), of
/// [linked plots](crate::LinkedPlots::state) or of a [pie](crate::Pie::state).
///
/// With the `serde` feature it can be saved. That keeps, and `==` compares, the moved ranges and the hidden series.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn load(data: &PlotData, state: &mut PlotState, ui: &mut Ui) {
///     if !state.is_following() && button("Back to now").show(ui).clicked() {
///         state.reset();
///     }
///     plot().line("Load", data).follow(60).state(state).show(ui);
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct PlotState {
    /// Of x, y and the second y.
    pub(super) views: [View; 3],
    pub(super) hidden: Hidden,
    /// Where the program has sent the crosshair, until the plot takes it there.
    pub(super) sent_crosshair: Option<Option<f64>>,
    shown: Shown,
    asked: Asked,
    reruns: u8,
}

impl PartialEq for PlotState {
    fn eq(&self, other: &Self) -> bool {
        (self.views, &self.hidden) == (other.views, &other.hidden)
    }
}

impl PlotState {
    /// At rest, with nothing hidden.
    pub fn new() -> Self {
        Self::default()
    }

    fn shown(&self) -> &Shown {
        self.asked.0.store(true, Ordering::Relaxed);
        &self.shown
    }

    fn range(&self, axis: usize) -> Option<Range<f64>> {
        let fixed = if let View::Fixed(interval) = self.views[axis] { Some(interval) } else { None };
        let has_place = |fixed: &Interval| !self.shown.is_log[axis] || fixed.values().start > 0.0;
        fixed.filter(has_place).or(self.shown().ranges[axis]).map(Interval::values)
    }

    fn set_range(&mut self, axis: usize, Range { start, end }: Range<f64>) {
        if start.is_finite() && end.is_finite() && start != end {
            self.views[axis] =
                View::Fixed(Interval { origin: 0.0, min: start.min(end), max: start.max(end) });
        }
    }

    /// What the x axis shows. At rest, that is known once the plot has been shown.
    pub fn x_range(&self) -> Option<Range<f64>> {
        self.range(0)
    }

    /// Like [`x_range`](Self::x_range), for the y axis.
    pub fn y_range(&self) -> Option<Range<f64>> {
        self.range(1)
    }

    /// Like [`x_range`](Self::x_range), for the second y axis if there is one.
    pub fn y2_range(&self) -> Option<Range<f64>> {
        self.range(2)
    }

    /// Moves the x axis, as the user can. A range is ignored unless its ends are finite and different. On a log axis,
    /// a start that is not positive fits the data.
    pub fn set_x_range(&mut self, range: Range<f64>) {
        self.set_range(0, range);
    }

    /// Like [`set_x_range`](Self::set_x_range), for the y axis.
    pub fn set_y_range(&mut self, range: Range<f64>) {
        self.set_range(1, range);
    }

    /// Like [`set_x_range`](Self::set_x_range), for the second y axis.
    pub fn set_y2_range(&mut self, range: Range<f64>) {
        self.set_range(2, range);
    }

    /// Has x follow the newest data and show so much of it, whatever it shows at rest. A length is ignored unless
    /// it is finite and positive.
    pub fn follow(&mut self, length: f64) {
        if length.is_finite() && length > 0.0 {
            self.views[0] = View::Latest(length);
        }
    }

    /// Sends every axis back to its range at rest, as a double click does. Hidden series stay hidden.
    pub fn reset(&mut self) {
        self.views = Default::default();
    }

    /// Whether no axis has been moved.
    pub fn is_at_rest(&self) -> bool {
        self.shown();
        self.views == [View::AtRest; 3]
    }

    /// Whether x still moves with the data.
    pub fn is_following(&self) -> bool {
        self.shown();
        !matches!(self.views[0], View::Fixed(_))
    }

    /// Whether the first series or slice of this name is hidden.
    pub fn is_hidden(&self, name: &str) -> bool {
        self.hidden.has((name, 0))
    }

    /// Hides or shows the first series or slice of this name, now or whenever there is one.
    pub fn set_hidden(&mut self, name: &str, is_hidden: bool) {
        self.hidden.set((name, 0), is_hidden);
    }

    /// The names of the hidden series or slices.
    pub fn hidden(&self) -> impl Iterator<Item = &str> {
        self.hidden.0.iter().map(|(name, _)| &**name)
    }

    /// Shows every series or slice.
    pub fn show_all(&mut self) {
        self.hidden = Hidden::default();
    }

    /// What the crosshair is on, by the pointer, the keyboard or a linked plot.
    pub fn crosshair(&self) -> Option<&PlotReading> {
        self.shown().reading.as_ref()
    }

    /// Puts a plot's crosshair at the points nearest to `x`, until the user moves it. `None` takes it away again.
    pub fn set_crosshair(&mut self, x: Option<f64>) {
        self.sent_crosshair = Some(x.filter(|x| x.is_finite()));
    }

    /// Notes what a run showed, and has the view run again if it has read something else. `has_moved` says whether
    /// the run changed a view.
    pub(super) fn note(&mut self, ui: &mut Ui, shown: Shown, has_moved: bool) {
        let is_stale =
            std::mem::take(self.asked.0.get_mut()) && (has_moved || shown.key() != self.shown.key());
        self.reruns = if is_stale { self.reruns.saturating_add(1) } else { 0 };
        if is_stale && self.reruns <= MOST_RERUNS {
            ui.rerun();
        }
        self.shown = shown;
    }
}
