//! Takes values to the coordinates of an axis, in which all else is linear and precise.

use std::ops::Range;

use tilepane_core::glam::dvec2;

use super::data::PlotData;
use super::frame::Span;
use super::notation::round;
use super::store::{Store, Version};

/// The coordinate of what a log axis has no place for. It is far below every range, so a line goes straight down to it.
pub(super) const BELOW_ALL: f64 = -1e9;
/// The powers of ten that an `f64` holds.
const DECADES: f64 = 308.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Projection {
    /// The distance from an origin, which is a round number near values whose last digits matter, or else zero.
    Linear(f64),
    /// The power of ten.
    Log,
}

impl Projection {
    pub(super) const PLAIN: Self = Self::Linear(0.0);

    #[inline]
    pub(super) fn coordinate(self, value: f64) -> f64 {
        match self {
            Self::Linear(origin) => value - origin,
            Self::Log if value <= 0.0 && value.is_finite() => BELOW_ALL,
            Self::Log => value.log10(),
        }
    }

    pub(super) fn value(self, coordinate: f64) -> f64 {
        match self {
            Self::Linear(origin) => origin + coordinate,
            Self::Log => 10f64.powf(coordinate.min(DECADES)),
        }
    }

    pub(super) fn origin(self) -> f64 {
        if let Self::Linear(origin) = self { origin } else { 0.0 }
    }

    /// The coordinate of a value, if the axis has a place for it.
    pub(super) fn place(self, value: f64) -> Option<f64> {
        Some(self.coordinate(value)).filter(|at| at.is_finite() && (self != Self::Log || value > 0.0))
    }

    pub(super) fn interval(self, min: f64, max: f64) -> Interval {
        match self {
            Self::Linear(origin) => Interval { origin, min, max },
            Self::Log => {
                // A round end comes back from its logarithm as it was.
                let [min, max] = [min.max(-DECADES), max].map(|end| {
                    let short = round(self.value(end), 11);
                    if self.coordinate(short) == end { short } else { self.value(end) }
                });
                Interval { origin: 0.0, min, max }
            }
        }
    }

    /// The coordinates of both ends, if the axis has a place for them.
    pub(super) fn ends(self, Interval { origin, min, max }: Interval) -> Option<[f64; 2]> {
        match self {
            Self::Linear(own) => Some([min, max].map(|end| origin - own + end)),
            Self::Log => Some([self.place(origin + min)?, self.place(origin + max)?]),
        }
    }

    pub(super) fn span(self, interval: Interval) -> Option<Span> {
        self.ends(interval).map(|[min, max]| Span::new(min, max))
    }
}

/// A range of values that any projection can take. Its ends are measured from an origin, which keeps them precise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub(super) origin: f64,
    pub(super) min: f64,
    pub(super) max: f64,
}

impl Interval {
    pub(super) fn values(self) -> Range<f64> {
        self.origin + self.min..self.origin + self.max
    }

    pub(super) fn measured_from(self, origin: f64) -> Self {
        let shift = self.origin - origin;
        Self { origin, min: shift + self.min, max: shift + self.max }
    }

    pub(super) fn union(self, other: Self) -> Self {
        let other = other.measured_from(self.origin);
        Self { min: self.min.min(other.min), max: self.max.max(other.max), ..self }
    }
}

/// A copy of a series in coordinates, which follows it at the cost of its changes.
#[derive(Default)]
pub(super) struct Projected {
    source: Option<(Version, [Projection; 2], bool)>,
    store: Store,
}

impl Projected {
    /// The points of `data` as coordinates, at the same indices. With `as_written`, the `f32` 0.1 is at an x of 0.1.
    pub(super) fn update<'a>(
        &'a mut self,
        data: &'a PlotData,
        [x, y]: [Projection; 2],
        as_written: bool,
    ) -> &'a Store {
        let version = data.store().version();
        let is_plain = [x, y] == [Projection::PLAIN; 2] && !as_written;
        let kept = match self.source.replace((version, [x, y], as_written)) {
            Some((old, projections, written))
                if version.continues(old) && (projections, written) == ([x, y], as_written) =>
            {
                old.added.saturating_sub(version.dropped)
            }
            _ => {
                self.store = Store::default();
                0
            }
        };
        if is_plain {
            return data.store();
        }
        self.store.drop_first(self.store.as_slice().len() - kept);
        let is_linear = dvec2(f64::from(x != Projection::Log), f64::from(y != Projection::Log));
        self.store.extend(data.as_slice().iter().enumerate().skip(kept).map(|(index, point)| {
            let along = if as_written { data.exact(index, 0).value } else { point.x };
            let rounded = dvec2(x.place(along).unwrap_or(f64::NAN), y.coordinate(point.y));
            rounded + data.remainder(index).as_dvec2() * is_linear
        }));
        &self.store
    }
}
