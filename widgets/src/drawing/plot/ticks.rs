//! Round numbers in a range.

use super::frame::Span;
use super::notation::{is_readable, scientific};

/// No axis has more ticks, however long it is.
const MOST_TICKS: f64 = 200.0;

/// 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy)]
pub(super) struct Step {
    digit: i64,
    exponent: i32,
}

impl Step {
    /// The least step that cuts `span` into no more than so many parts, and is at least `least`.
    pub(super) fn dividing(span: Span, parts: f32, least: f64) -> Self {
        let size = (span.length() / f64::from(parts).clamp(1.0, MOST_TICKS)).max(span.shortest() / 10.0);
        let size = size.max(least);
        let mut step = Self { digit: 1, exponent: size.log10().floor() as i32 };
        while step.size() < size {
            step = step.next();
        }
        step
    }

    pub(super) fn next(self) -> Self {
        match self.digit {
            1 => Self { digit: 2, ..self },
            2 => Self { digit: 5, ..self },
            _ => Self { digit: 1, exponent: self.exponent + 1 },
        }
    }

    pub(super) fn size(self) -> f64 {
        self.times(1)
    }

    /// Going through decimal digits gives the number nearest to 0.3, which 3 times 0.1 is not.
    fn times(self, count: i64) -> f64 {
        format!("{}e{}", count * self.digit, self.exponent).parse().unwrap_or(f64::NAN)
    }

    pub(super) fn multiples_in(self, span: Span) -> Vec<f64> {
        let [first, last] = [span.min, span.max].map(|end| (end / self.size()).round() as i64);
        let multiples = (first..=last).map(|count| self.times(count));
        multiples.filter(|value| (span.min..=span.max).contains(value)).collect()
    }

    /// Writes multiples of the step, all in one notation.
    pub(super) fn labels(self, values: &[f64]) -> Vec<String> {
        let decimals = (-self.exponent).max(0) as usize;
        let plain: Vec<String> = values.iter().map(|value| format!("{value:.decimals$}")).collect();
        let short: Vec<String> = values.iter().map(|&value| scientific(value)).collect();
        let longest = |labels: &[String]| labels.iter().map(String::len).max().unwrap_or(0);
        if is_readable(longest(&plain), longest(&short)) { plain } else { short }
    }
}
