//! How numbers are written.

use super::frame::Span;

/// The digits after the first that adding and multiplying leave right.
pub(super) const SURE_DIGITS: usize = 14;

/// Keeps so many digits after the first, and drops the sign of a negative zero.
pub(super) fn round(value: f64, digits: usize) -> f64 {
    format!("{value:.digits$e}").parse().unwrap_or(value) + 0.0
}

pub(super) fn scientific(value: f64) -> String {
    if value == 0.0 { "0".into() } else { format!("{value:e}") }
}

/// Whether plain digits of this length read better than an exponent.
pub(super) fn is_readable(plain: usize, scientific: usize) -> bool {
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
