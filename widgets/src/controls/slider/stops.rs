//! The values that a slider can be moved to: the multiples of its step from the start, and the end.

use crate::Number;
use crate::controls::number::{as_written, decimals_of, rounded};

/// Steps are made larger if there would be more of them than this.
const MOST_STOPS: f64 = 1e30;
/// A fraction that is within this share of a step from a stop is on it, as `0.1 + 0.2` is on `0.3`.
const SLACK: f64 = 1e-4;

/// Half the way from one number to another, since all of it can be too far for an `f64`.
pub(super) fn distance<T: Number>(from: T, to: T) -> f64 {
    if T::IS_WHOLE {
        (to.to_i128() - from.to_i128()) as f64 / 2.0
    } else {
        to.to_f64() / 2.0 - from.to_f64() / 2.0
    }
}

/// Each step has the sign that leads from the start to the end.
enum Spacing {
    Whole { step: i128 },
    Fractional { origin: f64, step: f64, decimals: usize },
}

/// They are numbered from 0 at the start to `last` at the end.
pub(super) struct Stops<T> {
    start: T,
    end: T,
    spacing: Spacing,
    last: u128,
}

impl<T: Number> Stops<T> {
    /// `None` unless both ends are finite.
    pub(super) fn new(start: T, end: T, step: Option<T>) -> Option<Self> {
        let half = Some(distance(start, end)).filter(|half| half.is_finite())?;
        if T::IS_WHOLE {
            let (span, step) = (end.to_i128() - start.to_i128(), step.map_or(1, T::to_i128).abs());
            let last = span.unsigned_abs().div_ceil(step.unsigned_abs());
            return Some(Self { start, end, spacing: Spacing::Whole { step: step * span.signum() }, last });
        }
        let (step, decimals) = match step {
            Some(step) => (as_written(step).abs(), decimals_of(step).max(decimals_of(start))),
            // Without a step, round to about a thousandth of the range. A pointer is no more precise than that.
            None => {
                let decimals = (-(half.abs() / 500.0).log10().floor()).clamp(0.0, f64::MAX_10_EXP.into());
                (10f64.powf(-decimals), decimals as usize)
            }
        };
        let (origin, step) = (as_written(start), step.max(half.abs() / MOST_STOPS));
        let last = ((as_written(end) / 2.0 - origin / 2.0).abs() / step * 2.0 - SLACK).ceil() as u128;
        let spacing = Spacing::Fractional { origin, step: step.copysign(half), decimals };
        Some(Self { start, end, spacing, last: last.max(1) })
    }

    pub(super) fn is_before(&self, a: T, b: T) -> bool {
        if self.start <= self.end { a < b } else { a > b }
    }

    /// NaN is at the start.
    fn clamp(&self, value: T) -> T {
        match value {
            _ if !self.is_before(self.start, value) => self.start,
            _ if self.is_before(self.end, value) => self.end,
            _ => value,
        }
    }

    fn stop(&self, index: u128) -> T {
        match self.spacing {
            _ if index == 0 => self.start,
            _ if index >= self.last => self.end,
            Spacing::Whole { step } => T::from_i128(self.start.to_i128() + index as i128 * step),
            Spacing::Fractional { origin, step, decimals } => {
                self.clamp(rounded(2.0 * (origin / 2.0 + index as f64 * (step / 2.0)), decimals))
            }
        }
    }

    /// The number of the first stop that passes `test`, as all after it do, or else of the last.
    fn first(&self, test: impl Fn(T) -> bool) -> u128 {
        let (mut low, mut high) = (0, self.last);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if test(self.stop(middle)) { (low, middle) } else { (middle + 1, high) };
        }
        low
    }

    /// The stop after `value`, or the one before it. At an end it is that end.
    pub(super) fn next(&self, value: T, is_onwards: bool) -> T {
        let value = self.clamp(value);
        let slack = match self.spacing {
            Spacing::Whole { .. } => 0.0,
            Spacing::Fractional { step, .. } => SLACK * step.abs() / 2.0,
        };
        let is_well_before = |a, b| self.is_before(a, b) && distance(a, b).abs() > slack;
        self.stop(if is_onwards {
            self.first(|stop| is_well_before(value, stop))
        } else {
            self.first(|stop| !is_well_before(stop, value)).saturating_sub(1)
        })
    }

    pub(super) fn nearest(&self, value: T) -> T {
        let value = self.clamp(value);
        let index = self.first(|stop| !self.is_before(stop, value));
        let (before, after) = (self.stop(index.saturating_sub(1)), self.stop(index));
        if distance(before, value).abs() < distance(value, after).abs() { before } else { after }
    }

    /// The stop that is nearest to a share of the track.
    pub(super) fn at(&self, share: f64) -> T {
        let half = distance(self.start, self.end) * share;
        match share {
            ..=0.0 => self.start,
            1.0.. => self.end,
            _ if T::IS_WHOLE => {
                let span = self.end.to_i128() - self.start.to_i128();
                let offset = ((2.0 * half).round() as i128).clamp(span.min(0), span.max(0));
                self.nearest(T::from_i128(self.start.to_i128() + offset))
            }
            _ => self.nearest(T::from_f64(self.start.to_f64() + half + half)),
        }
    }
}
