//! The projections and the ranges that suit the data.

use tilepane_core::glam::dvec2;

use super::bounds::Bounds;
use super::cached::{Cached, slot};
use super::data::PlotData;
use super::frame::Span;
use super::notation::{ORIGIN_DIGITS, round};
use super::point::{Precision, WHOLE_LIMIT};
use super::projection::{BELOW_ALL, Projection};
use super::scale::{Scale, Spacing};
use super::search::SAME_X;
use super::series::{Kind, Plotted};
use super::store::{Store, Version};

/// The share of a range that is left free beside the data.
const MARGIN: f64 = 0.05;
/// Values that spread over less than this share of their size are measured from an origin.
const NARROW: f64 = 1e-7;
/// A point that is more than this share of a range outside it would not be seen at its edge.
const MOST_SLACK: f64 = 2e-4;

/// The least and the greatest of what is on an axis.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) min: f64,
    pub(super) max: f64,
}

impl Default for Extent {
    fn default() -> Self {
        Self::NOTHING
    }
}

impl Extent {
    pub(super) const NOTHING: Self = Self { min: f64::INFINITY, max: f64::NEG_INFINITY };

    pub(super) fn of(bounds: Bounds, axis: usize) -> Self {
        Self { min: bounds.min[axis], max: bounds.max[axis] }
    }

    pub(super) fn with(self, value: f64) -> Self {
        self.union(Self { min: value, max: value })
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The coordinates of those of its ends that have a place.
    pub(super) fn projected(self, projection: Projection) -> Self {
        let ends = [self.min, self.max].into_iter().filter_map(|end| projection.place(end));
        ends.fold(Self::NOTHING, Self::with)
    }

    pub(super) fn is_nothing(self) -> bool {
        self.min > self.max
    }

    fn magnitude(self) -> f64 {
        self.min.abs().max(self.max.abs())
    }
}

/// Fits one axis.
#[derive(Clone, Copy)]
pub(super) struct Fitter<'a> {
    pub(super) scale: &'a Scale<'a>,
    pub(super) projection: Projection,
    /// Differences of up to this share of the values are only rounding.
    rounding: f64,
    /// Whole numbers below this are exact, however near they are.
    exact_below: f64,
}

impl<'a> Fitter<'a> {
    /// For values of this extent. Results carry more rounding than the places that they are plotted at.
    pub(super) fn new(scale: &'a Scale<'a>, values: Extent, precision: Precision, are_results: bool) -> Self {
        let (rounding, exact_below) = match precision {
            Precision::Whole => (0.0, f64::INFINITY),
            Precision::Double => (f64::EPSILON * if are_results { 128.0 } else { 1.0 }, WHOLE_LIMIT),
            Precision::Single => (
                f64::from(f32::EPSILON) * if are_results { 3.0 } else { 1.0 },
                f64::from(1 << f32::MANTISSA_DIGITS),
            ),
        };
        let fitter = Self { scale, projection: Projection::PLAIN, rounding, exact_below };
        let [min, max] = scale.ends;
        let shown = Extent::NOTHING.with(min.unwrap_or(values.min)).with(max.unwrap_or(values.max));
        let is_given = min.is_some() && max.is_some() && min != max;
        let is_narrow =
            shown.max - shown.min < NARROW * shown.magnitude() && (is_given || !fitter.is_flat(shown));
        match scale.spacing {
            Spacing::Log => Self { projection: Projection::Log, ..fitter },
            _ if is_narrow => fitter.near(shown.min),
            _ => fitter,
        }
    }

    fn near(self, value: f64) -> Self {
        Self { projection: Projection::Linear(round(value, ORIGIN_DIGITS)), ..self }
    }

    /// For x or y of some series, and whatever else the axis has to hold.
    pub(super) fn for_series<'d>(
        scale: &'a Scale<'a>,
        axis: usize,
        series: impl Iterator<Item = &'d PlotData>,
        mut values: Extent,
    ) -> Self {
        let (mut precision, mut has_remainders) = (Precision::Whole, false);
        for data in series.filter(|data| !data.is_empty()) {
            values = values.union(Extent::of(data.store().bounds(), axis));
            precision = precision.max(data.precision(axis));
            has_remainders |= data.has_remainders();
        }
        let fitter = Self::new(scale, values, precision, axis == 1);
        // A remainder counts only beside an origin. Far from it, the origin would cost more digits than it saves.
        let is_near = !values.is_nothing() && values.max - values.min < values.magnitude() / 16.0;
        match has_remainders && is_near && fitter.projection == Projection::PLAIN {
            true => fitter.near(values.min),
            false => fitter,
        }
    }

    /// Whether coordinates are the same but for rounding.
    fn is_flat(&self, Extent { min, max }: Extent) -> bool {
        if self.projection == Projection::Log {
            return max - min <= self.rounding.max(1e-11);
        }
        let values = [min, max].map(|end| self.projection.value(end));
        let is_exact = values.iter().all(|value| value.fract() == 0.0 && value.abs() < self.exact_below);
        max - min <= if is_exact { 0.0 } else { self.rounding * values[0].abs().max(values[1].abs()) }
    }

    /// How far outside a range rounding can put a point that is at its end, as the `f32` 0.3 is beyond 0.3.
    pub(super) fn slack(&self, span: Span) -> f64 {
        let size = match self.projection {
            Projection::Log => span.min.abs().max(span.max.abs()).max(1.0),
            Projection::Linear(origin) => (origin + span.min).abs().max((origin + span.max).abs()),
        };
        (size * self.rounding.max(SAME_X)).min(span.length() * MOST_SLACK)
    }

    /// A range for a single coordinate.
    fn around(&self, at: f64) -> Span {
        let reach = match (&self.scale.spacing, self.projection.value(at)) {
            (Spacing::Log, _) => 0.5,
            (Spacing::Time(axis), _) => 30.0 * axis.second(),
            (_, 0.0) => 1.0,
            (_, value) => value.abs() / 10.0,
        };
        Span::new(at - reach, at + reach)
    }

    /// The range for these coordinates, with shares of it to spare at each end, but for the ends that the view gave.
    pub(super) fn span(&self, mut extent: Extent, mut margins: [f64; 2]) -> Span {
        if let count @ 1.. = self.scale.categories().len() {
            let ends = [-0.5, count as f64 - 0.5].map(|end| self.projection.coordinate(end));
            (extent, margins) = (extent.with(ends[0]).with(ends[1]), [0.0; 2]);
        }
        let data = if extent.is_nothing() {
            Span::new(0.0, 1.0)
        } else if self.is_flat(extent) {
            // Of the values in between, the one that was meant is the shortest.
            let digits = if self.rounding > 1e-9 { 5 } else { 12 };
            let is_number =
                self.projection == Projection::PLAIN && matches!(self.scale.spacing, Spacing::Linear);
            self.around(if is_number { round(extent.min, digits) } else { extent.min })
        } else {
            let span = Span::new(extent.min, extent.max);
            Span::new(span.min - span.length() * margins[0], span.max + span.length() * margins[1])
        };
        match self.scale.ends.map(|end| self.projection.place(end?)) {
            [Some(min), Some(max)] if min == max => self.around(min),
            [Some(min), None] if min >= data.max => Span::new(min, self.around(min).max),
            [None, Some(max)] if max <= data.min => Span::new(self.around(max).min, max),
            [min, max] => Span::new(min.unwrap_or(data.min), max.unwrap_or(data.max)),
        }
    }

    /// The range of x. `slot` is the room of a group of bars.
    pub(super) fn x_span(&self, series: &[Plotted], slot: f64, others: Extent) -> (Span, Extent) {
        let mut extent = others;
        for one in series {
            let (Extent { min, max }, reach) = (Extent::of(one.points.bounds(), 0), slot / 2.0);
            let reach = if one.kind == Kind::Bars { reach } else { 0.0 };
            extent = extent.union(Extent { min: min - reach, max: max + reach });
        }
        let has_dots = series.iter().any(|one| one.kind == Kind::Scatter);
        (self.span(extent, [if has_dots { MARGIN / 2.0 } else { 0.0 }; 2]), extent)
    }

    /// The range of y for what is in a range of x, or for everything if nothing is. Points count from
    /// `slack` outside it, and bars from half of their slot.
    pub(super) fn y_span<'s>(
        &self,
        series: impl Iterator<Item = &'s Plotted<'s>> + Clone,
        (x, slack, slot_width): (Span, f64, f64),
        others: Extent,
        kept: &mut Heights,
    ) -> Span {
        let floor = if self.projection == Projection::Log { BELOW_ALL / 1e6 } else { f64::MIN };
        let outlines = series.clone().flat_map(|one| one.outlines().map(|points| (points, one.kind)));
        let mut within = |round: usize, min: f64, max: f64| {
            let extents = outlines.clone().enumerate().map(|(index, (points, kind))| {
                let reach = if kind == Kind::Bars { slot_width * 0.499 } else { slack };
                let window = Bounds { min: dvec2(min - reach, floor), max: dvec2(max + reach, f64::MAX) };
                let edges = matches!(kind, Kind::Line | Kind::Area).then_some([min, max]);
                let key = (points.version(), window, edges.is_some());
                *slot(&mut kept.0, 2 * index + round).get(key, || heights(points, window, edges))
            });
            extents.fold(Extent::NOTHING, Extent::union)
        };
        let mut extent = within(0, x.min, x.max);
        if extent.is_nothing() {
            extent = within(1, f64::MIN, f64::MAX);
        }
        let stands_on_zero = series.clone().any(|one| one.kind.stands_on_zero());
        let zero = self.projection.place(0.0).filter(|_| stands_on_zero);
        if stands_on_zero && !extent.is_nothing() {
            // On a log axis, the lowest bar stands on the power of ten below it.
            extent = extent.with(zero.unwrap_or((extent.min - 0.2).floor()));
        }
        let is_foot =
            [stands_on_zero && zero.is_none_or(|zero| zero == extent.min), zero == Some(extent.max)];
        let margins = is_foot.map(|is_foot| if is_foot || !others.is_nothing() { 0.0 } else { MARGIN });
        self.span(extent.union(others), margins)
    }
}

/// The extents of y that the last run found.
#[derive(Default)]
pub(super) struct Heights(Vec<Cached<(Version, Bounds, bool), Extent>>);

/// The extent of y in a window. A line that has hardly a point there is measured where it crosses the `edges`.
fn heights(points: &Store, window: Bounds, edges: Option<[f64; 2]>) -> Extent {
    let inside = points.bounds_within(window);
    let mut extent = Extent::of(inside, 1);
    for edge in edges.into_iter().flatten().filter(|_| inside.min.x >= inside.max.x) {
        points.crossings(edge, |y| {
            if y >= window.min.y {
                extent = extent.with(y);
            }
        });
    }
    extent
}
