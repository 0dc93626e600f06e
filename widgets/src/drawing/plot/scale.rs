//! What a view says of an axis, and how the axis then writes its values and chooses its ticks.

use std::ops::{Bound, RangeBounds};

use super::frame::Span;
use super::notation::{Decimal, write_number, write_rounded};
use super::point::{Exact, Precision};
use super::projection::Projection;
use super::ticks::{self, Ticks};
use super::time::TimeAxis;
use crate::{Locale, Word};

/// No axis has more ticks, however long it is.
const MOST_TICKS: f32 = 200.0;
/// How many steps are tried for an axis whose labels collide.
const ATTEMPTS: usize = 12;
/// Values are written finely enough to tell so many parts of their range apart.
const PARTS: f64 = 1000.0;

pub(super) type Format<'a> = Box<dyn Fn(f64) -> String + 'a>;

#[derive(Default)]
pub(super) enum Spacing {
    #[default]
    Linear,
    Log,
    Time(TimeAxis),
    /// The names of 0, 1, 2 and so on.
    Categories(Vec<String>),
}

/// What a view said of one axis.
#[derive(Default)]
pub(super) struct Scale<'a> {
    pub(super) title: String,
    pub(super) ends: [Option<f64>; 2],
    pub(super) format: Option<Format<'a>>,
    pub(super) spacing: Spacing,
    /// Whether it counts columns or rows, which have nothing between them to put a tick at.
    pub(super) counts_cells: bool,
}

impl Scale<'_> {
    pub(super) fn set_range(&mut self, range: impl RangeBounds<f64>) {
        self.ends = [range.start_bound(), range.end_bound()].map(|bound| match bound {
            Bound::Included(end) | Bound::Excluded(end) => Some(*end).filter(|end| end.is_finite()),
            Bound::Unbounded => None,
        });
    }

    pub(super) fn categories(&self) -> &[String] {
        if let Spacing::Categories(names) = &self.spacing { names } else { &[] }
    }

    fn category(&self, value: f64) -> Option<&String> {
        self.categories().get(value as usize).filter(|_| value >= 0.0 && value.fract() == 0.0)
    }
}

/// An axis as one run shows it.
#[derive(Clone, Copy)]
pub(super) struct Ruler<'a> {
    pub(super) scale: &'a Scale<'a>,
    pub(super) locale: &'a Locale,
    pub(super) projection: Projection,
    pub(super) span: Span,
}

impl Ruler<'_> {
    pub(super) fn write(&self, number: Exact) -> String {
        let written = self.scale.category(number.value).cloned();
        let written = written.or_else(|| Some(self.scale.format.as_ref()?(number.value)));
        written.unwrap_or_else(|| self.write_plainly(number, write_number))
    }

    fn write_plainly(&self, number: Exact, write: fn(Exact, f64) -> String) -> String {
        let resolution = self.span.length() / PARTS;
        let write = |number, resolution| self.locale.plain_number(write(number, resolution)).to_string();
        match &self.scale.spacing {
            Spacing::Log => write(number, number.value.abs() * resolution),
            Spacing::Time(axis) => {
                axis.write(number, resolution, self.locale).unwrap_or_else(|| write(number, resolution))
            }
            _ => write(number, resolution),
        }
    }

    /// Its range, for a screen reader.
    pub(super) fn write_range(&self) -> String {
        let (origin, exponent) =
            (self.projection.origin(), (self.span.length() / PARTS).log10().floor() as i32);
        let write = |end: f64| {
            let value = self.projection.value(end);
            let remainder = if origin == 0.0 { 0.0 } else { (origin - value + end) as f32 };
            let is_too_fine =
                self.span.length() < origin.abs() * 1e-12 && !matches!(self.scale.spacing, Spacing::Time(_));
            let Some(mut number) = Decimal::origin(origin, exponent).filter(|_| is_too_fine) else {
                return self.write_plainly(Exact::new(value, remainder, Precision::Double), write_rounded);
            };
            number.digits += (end / Decimal { digits: 1, exponent }.to_f64()).round() as i128;
            while number.digits % 10 == 0 && number.exponent < 0 {
                number = Decimal { digits: number.digits / 10, exponent: number.exponent + 1 };
            }
            self.locale.plain_number(Decimal::write_all([number].into_iter()).concat()).to_string()
        };
        self.write_span([self.span.min, self.span.max].map(write))
    }

    pub(super) fn write_span(&self, [from, to]: [String; 2]) -> String {
        self.locale.say(Word::FromTo.with("from", from).with("to", to)).to_string()
    }

    /// Ticks that are at least `least` apart, in coordinates.
    fn ticks_apart(&self, least: f64) -> Ticks {
        let (span, origin) = (self.span, self.projection.origin());
        let local = |mut ticks: Ticks| {
            ticks
                .all
                .iter_mut()
                .for_each(|tick| (*self.locale.plain_number(&tick.label)).clone_into(&mut tick.label));
            ticks
        };
        let linear = |least| local(ticks::linear(span, origin, least));
        let mut ticks = match &self.scale.spacing {
            Spacing::Log => local(ticks::log(span, least)),
            Spacing::Time(axis) => {
                axis.ticks(span, origin, least, self.locale).unwrap_or_else(|| linear(least))
            }
            Spacing::Linear if !self.scale.counts_cells => linear(least),
            Spacing::Linear | Spacing::Categories(_) => linear(least.max(1.0)),
        };
        let is_named = !self.scale.categories().is_empty();
        ticks.all.retain(|tick| !is_named || self.scale.category(tick.value).is_some());
        for tick in ticks.all.iter_mut().filter(|_| is_named || self.scale.format.is_some()) {
            tick.label = self.write(Exact::of(tick.value));
        }
        ticks
    }

    /// Ticks about `distance` apart along so many `pixels`, and further if `room` says that a label needs it. Every
    /// category is named if each has `category_room`.
    pub(super) fn ticks(
        &self,
        pixels: f32,
        [distance, category_room]: [f32; 2],
        mut room: impl FnMut(&str) -> f32,
    ) -> Ticks {
        let (length, is_named) = (self.span.length(), !self.scale.categories().is_empty());
        let names_all = is_named && f64::from(pixels / category_room) >= length;
        let parts = pixels / if names_all { category_room } else { distance };
        let dividing = |parts: f32| self.ticks_apart(length / f64::from(parts.clamp(1.0, MOST_TICKS)));
        // It takes two ticks to give a scale, so a short axis has them closer.
        let mut choices = [parts, 2.0, 3.0, 4.0, 5.0].into_iter().map(dividing);
        let mut ticks = choices.find(|ticks| ticks.all.len() > 1).unwrap_or_else(|| dividing(7.0));
        for _ in 0..ATTEMPTS {
            let distance = (ticks.distance / length) as f32 * pixels;
            // A format that rounds would otherwise give several ticks one label.
            let repeats = self.scale.format.is_some()
                && ticks
                    .all
                    .windows(2)
                    .any(|pair| pair[0].label == pair[1].label && !pair[0].label.is_empty());
            if is_named || (!repeats && ticks.all.iter().all(|tick| room(&tick.label) <= distance)) {
                break;
            }
            let wider = self.ticks_apart(ticks.distance * 1.01);
            if wider.all.is_empty() {
                ticks.all.truncate(1);
                break;
            }
            ticks = wider;
        }
        ticks
    }
}
