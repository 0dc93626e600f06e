//! Round numbers in a range, and how numbers are written.

use super::frame::Span;

/// The digits after the first that adding and multiplying leave right.
pub(super) const SURE_DIGITS: usize = 14;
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

/// Keeps so many digits after the first, and drops the sign of a negative zero.
pub(super) fn round(value: f64, digits: usize) -> f64 {
    format!("{value:.digits$e}").parse().unwrap_or(value) + 0.0
}

fn scientific(value: f64) -> String {
    if value == 0.0 { "0".into() } else { format!("{value:e}") }
}

/// Whether plain digits of this length read better than an exponent.
fn is_readable(plain: usize, scientific: usize) -> bool {
    plain <= 8 || plain <= scientific + 2
}

/// Writes a value to five digits, or to more if it takes them to show a difference of `resolution`.
pub(super) fn write_number(value: f64, resolution: f64) -> String {
    let needed = value.abs().log10().floor() - resolution.min(1.0).log10().floor();
    let decimals = (needed as usize).clamp(4, SURE_DIGITS);
    let rounded = round(value, decimals);
    let (plain, short) = (rounded.to_string(), scientific(rounded));
    if is_readable(plain.len(), short.len()) { plain } else { short }
}

pub(super) fn write_span(span: Span) -> String {
    [span.min, span.max].map(|end| write_number(end, span.length() / 1000.0)).join(" to ")
}
