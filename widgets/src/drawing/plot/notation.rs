//! How numbers are written.

use super::point::{Exact, Precision};

/// The digits after the first that adding and multiplying leave right.
pub(super) const SURE_DIGITS: usize = 14;
/// The digits after the first that tell any two `f64`s apart.
const ALL_DIGITS: usize = 16;
/// An axis's origin has so many digits after the first. Those of a 64-bit integer then make an exact `f64`.
pub(super) const ORIGIN_DIGITS: usize = 6;

/// Keeps so many digits after the first, and drops the sign of a negative zero.
pub(super) fn round(value: f64, digits: usize) -> f64 {
    format!("{value:.digits$e}").parse().ok().filter(|rounded: &f64| rounded.is_finite()).unwrap_or(value)
        + 0.0
}

/// Whether plain digits of this length read better than an exponent.
fn is_readable(plain: usize, scientific: usize) -> bool {
    plain <= 8 || plain <= scientific + 2
}

/// Writes a number in full if it ends too soon to be the result of rounding, as a price does, and else
/// [rounded](write_rounded).
pub(super) fn write_number(number: Exact, resolution: f64) -> String {
    write_rounded(number, last_place(number).map_or(resolution, |place| place.min(resolution)))
}

/// A difference that shows in the last digit of a number that has few digits for its type, or at most two decimals.
fn last_place(Exact { value, precision, .. }: Exact) -> Option<f64> {
    let written = format!("{:.SURE_DIGITS$e}", value.abs());
    let (digits, power) = written.split_once('e')?;
    let places = digits.split_once('.')?.1.trim_end_matches('0').len() as i32;
    let exponent = power.parse::<i32>().ok()? - places;
    let few = if precision == Precision::Single { 5 } else { 11 };
    (places <= few || exponent >= -2).then(|| 2.0 * 10f64.powi(exponent)).filter(|place| place.is_normal())
}

/// Writes a whole number in full. Any other gets five digits, or more if it takes them to show a difference of
/// `resolution`.
pub(super) fn write_rounded(Exact { value, remainder, precision }: Exact, resolution: f64) -> String {
    if precision == Precision::Whole {
        return (value as i128 + remainder as i128).to_string();
    }
    let needed = |resolution: f64| (value.abs().log10().floor() - resolution.log10().floor()) as usize;
    let rounded = round(value, needed(1.0).clamp(4, SURE_DIGITS).max(needed(resolution).min(ALL_DIGITS)));
    let (plain, short) = (rounded.to_string(), format!("{rounded:e}"));
    if is_readable(plain.len(), short.len()) { plain } else { short }
}

/// Digits times a power of ten. It holds an origin plus a coordinate, which an `f64` does not.
#[derive(Clone, Copy)]
pub(super) struct Decimal {
    pub(super) digits: i128,
    pub(super) exponent: i32,
}

impl Decimal {
    /// An axis's origin with this exponent, unless it has digits below the next one or is too long.
    pub(super) fn origin(origin: f64, exponent: i32) -> Option<Self> {
        let written = format!("{origin:.ORIGIN_DIGITS$e}").replace('.', "");
        let (digits, power) = written.split_once('e').filter(|_| origin != 0.0)?;
        let zeros = power.parse::<i32>().ok()? - ORIGIN_DIGITS as i32 - exponent;
        let digits = (1..30).contains(&zeros).then_some(digits)?.parse::<i128>().ok()?;
        Some(Self { digits: digits * 10i128.pow(zeros as u32), exponent })
    }

    /// Going through decimal digits gives the number nearest to 0.3, which 3 times 0.1 is not.
    pub(super) fn to_f64(self) -> f64 {
        format!("{}e{}", self.digits, self.exponent).parse().unwrap_or(f64::NAN)
    }

    fn sign(self) -> &'static str {
        if self.digits < 0 { "-" } else { "" }
    }

    fn plain(self) -> String {
        let (sign, digits, places) =
            (self.sign(), self.digits.unsigned_abs(), self.exponent.unsigned_abs() as usize);
        if self.exponent >= 0 {
            return format!("{sign}{digits}{}", "0".repeat(if digits == 0 { 0 } else { places }));
        }
        let padded = format!("{digits:00$}", places + 1);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        format!("{sign}{whole}.{fraction}")
    }

    fn scientific(self) -> String {
        let digits = self.digits.unsigned_abs().to_string();
        let (sign, first, rest) = (self.sign(), &digits[..1], digits[1..].trim_end_matches('0'));
        let (point, power) =
            (if rest.is_empty() { "" } else { "." }, self.exponent + digits.len() as i32 - 1);
        if self.digits == 0 { digits } else { format!("{sign}{first}{point}{rest}e{power}") }
    }

    /// Writes several, all in one notation.
    pub(super) fn write_all(numbers: impl Iterator<Item = Self>) -> Vec<String> {
        let (plain, short): (Vec<_>, Vec<_>) =
            numbers.map(|number| (number.plain(), number.scientific())).unzip();
        let longest = |labels: &[String]| labels.iter().map(String::len).max().unwrap_or(0);
        if is_readable(longest(&plain), longest(&short)) { plain } else { short }
    }
}
