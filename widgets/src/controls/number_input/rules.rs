//! Which numbers an input takes, how it writes them, and what it says about the rest.

use tilepane_core::TextBuffer;
use tilepane_core::semantics::NumberRange;

use super::reading::{Decimal, Reading, Separators, Unreadable, read};
use crate::Number;
use crate::controls::draft::{Format, plain};
use crate::controls::number::{decimals_of, rounded};

pub(super) struct Rules<T> {
    pub(super) min: T,
    pub(super) max: T,
    pub(super) step: T,
    pub(super) decimals: Option<usize>,
    pub(super) suffix: Option<TextBuffer>,
    /// Whether empty text is a value.
    pub(super) is_optional: bool,
    pub(super) separators: &'static Separators,
}

pub(super) struct NumberError {
    pub(super) reason: String,
    /// Whether it can wait until the user has finished typing.
    is_premature: bool,
}

fn refuse<T>(reason: impl Into<String>, is_premature: bool) -> Result<T, NumberError> {
    Err(NumberError { reason: reason.into(), is_premature })
}

impl<T: Number> Format<Option<T>> for Rules<T> {
    type Error = NumberError;

    fn write(&self, number: Option<T>) -> TextBuffer {
        let Some(number) = number else { return TextBuffer::new("") };
        let text = match self.decimals.filter(|_| !T::IS_WHOLE) {
            Some(decimals) => TextBuffer::new(format_args!("{number:.decimals$}")),
            None => TextBuffer::new(number),
        };
        // Rounding can leave a zero with a sign.
        let unsigned = text.strip_prefix('-').filter(|rest| rest.chars().all(|c| matches!(c, '0' | '.')));
        let text = unsigned.unwrap_or(&text);
        match text.split_once('.') {
            Some((whole, rest)) => TextBuffer::new(format_args!("{whole}{}{rest}", self.separators.decimal)),
            None => TextBuffer::new(text),
        }
    }

    fn read(&self, text: &str) -> Result<Option<T>, NumberError> {
        let Some(text) = plain(text) else { return refuse("This is too long to be a number", false) };
        if text.is_empty() && self.is_optional {
            return Ok(None);
        }
        // The unit keeps its case, which tells a megawatt from a milliwatt.
        let suffix = self.suffix.as_deref().and_then(plain).unwrap_or_default();
        let before = |end: &str| text.strip_suffix(end);
        self.read_number(before(&suffix).unwrap_or(&text)).map(Some).or_else(
            |NumberError { reason, is_premature }| {
                let mut starts = suffix.char_indices().skip(1).map(|(at, _)| suffix[..at].trim_end());
                let is_in_suffix =
                    starts.any(|start| before(start).is_some_and(|rest| self.read_number(rest).is_ok()));
                refuse(reason, is_premature || is_in_suffix)
            },
        )
    }

    fn check(&self, number: Option<T>) -> Result<Option<T>, NumberError> {
        number.map(|number| self.check_range(number)).transpose()
    }

    fn is_final(error: &NumberError) -> bool {
        !error.is_premature
    }
}

impl<T: Number> Rules<T> {
    fn check_range(&self, number: T) -> Result<T, NumberError> {
        // More digits lead away from 0, as from 19 to 1987.
        match number.to_f64() {
            value if value.is_nan() => refuse("Enter a number", false),
            value if number < self.min => refuse(self.limits(true), value >= 0.0),
            value if number > self.max => refuse(self.limits(false), value <= 0.0),
            _ => Ok(number),
        }
    }

    fn read_number(&self, text: &str) -> Result<T, NumberError> {
        let most = if T::IS_WHOLE { 0 } else { self.decimals.unwrap_or(usize::MAX) };
        let wanted = if most == 0 { "Enter a whole number" } else { "Enter a number" };
        let fewer_decimals = || match most {
            0 => wanted.to_owned(),
            1 => "Enter at most 1 decimal".to_owned(),
            _ => format!("Enter at most {most} decimals"),
        };
        let has_thousands = self.max.to_f64() >= 1e3 || self.min.to_f64() <= -1e3;
        match read(text.trim_end(), most, self.separators) {
            Ok(Reading { number, may_be_groups }) if number.decimals() > most => {
                refuse(fewer_decimals(), may_be_groups && has_thousands)
            }
            Ok(Reading { number, .. }) => self.convert(&number),
            Err(Unreadable::Unfinished) => refuse(wanted, true),
            Err(Unreadable::NotANumber) => refuse(wanted, false),
            Err(Unreadable::Several) => refuse("Enter only one number", false),
            Err(Unreadable::Ambiguous { grouped, fractional }) => {
                let (whole, fraction) = (grouped.plain(), fractional.plain());
                let reason = match fractional.decimals() > most {
                    false => format!("This could be {whole} or {fraction}. Enter one of those"),
                    true if most == 0 => format!("Enter a whole number without a point, such as {whole}"),
                    true if has_thousands => format!("{}, or {whole} with no separator", fewer_decimals()),
                    true => fewer_decimals(),
                };
                refuse(reason, has_thousands || fractional.decimals() <= most)
            }
        }
    }

    fn convert(&self, decimal: &Decimal) -> Result<T, NumberError> {
        match decimal.plain().parse::<T>().ok().filter(|number| number.to_f64().is_finite()) {
            None => refuse(self.limits(decimal.is_negative()), false),
            Some(number) if number.to_f64() == 0.0 && !decimal.is_zero() => {
                refuse("This is too close to 0", false)
            }
            Some(number) => self.check_range(number),
        }
    }

    fn limits(&self, is_too_low: bool) -> String {
        let Self { min, max, .. } = self;
        let is_worth_saying = |limit: &T| T::IS_WHOLE || (T::LOWEST < *limit && *limit < T::HIGHEST);
        let has_both = (*min > T::LOWEST || min.to_f64() == 0.0) && *max < T::HIGHEST;
        match (has_both, is_too_low) {
            (true, _) => format!("Enter a number from {min} to {max}"),
            (_, true) if is_worth_saying(min) => format!("Enter {min} or more"),
            (_, false) if is_worth_saying(max) => format!("Enter {max} or less"),
            _ => "This is too far from 0".into(),
        }
    }

    /// Where steps and drags go on from.
    pub(super) fn start(&self, value: Option<T>) -> T {
        value.filter(|number| !number.to_f64().is_nan()).unwrap_or(T::from_f64(0.0))
    }

    /// The number `count` steps from `value`, kept in range.
    pub(super) fn stepped(&self, value: Option<T>, count: i8) -> T {
        let start = self.start(value);
        self.settled(start.stepped(self.step, count), start, self.step)
    }

    /// Like [`stepped`](Self::stepped), for any whole `count` of another step.
    pub(super) fn moved(&self, start: T, step: T, count: f64) -> T {
        let sum = if T::IS_WHOLE {
            let sum = start.to_i128().saturating_add(step.to_i128().abs().saturating_mul(count as i128));
            T::from_i128(sum.clamp(T::LOWEST.to_i128(), T::HIGHEST.to_i128()))
        } else {
            let sum = start.to_f64() + step.to_f64().abs() * count;
            T::from_f64(sum.clamp(T::LOWEST.to_f64(), T::HIGHEST.to_f64()))
        };
        self.settled(sum, start, step)
    }

    /// A sum with no more decimals than its terms, in range.
    fn settled(&self, mut sum: T, start: T, step: T) -> T {
        if !T::IS_WHOLE {
            let decimals = self.decimals.unwrap_or_else(|| decimals_of(start)).max(decimals_of(step));
            sum = rounded(sum.to_f64(), decimals);
        }
        match sum {
            _ if sum < self.min => self.min,
            _ if sum > self.max => self.max,
            _ => sum,
        }
    }

    pub(super) fn describe(&self, number: T) -> Option<NumberRange> {
        let [value, min, max, step] = [number, self.min, self.max, self.step].map(T::to_f64);
        value.is_finite().then_some(NumberRange { value, min, max, step: step.abs() })
    }
}
