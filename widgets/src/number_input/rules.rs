//! Which numbers an input takes, how it writes them, and what it says about the rest.

use tilepane_core::TextBuffer;
use tilepane_core::semantics::NumberRange;

use super::reading::{Decimal, Unreadable, read};
use crate::Number;

pub(super) struct Rules<T> {
    pub(super) min: T,
    pub(super) max: T,
    pub(super) step: T,
    pub(super) decimals: Option<usize>,
    pub(super) suffix: Option<TextBuffer>,
}

pub(super) struct Refusal {
    pub(super) reason: String,
    /// Whether it can wait until the user has finished typing.
    pub(super) is_premature: bool,
}

fn refuse<T>(reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal { reason: reason.into(), is_premature: false })
}

fn decimals_of(number: impl Number) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

impl<T: Number> Rules<T> {
    pub(super) fn write(&self, number: T) -> TextBuffer {
        let text = match self.decimals.filter(|_| !T::IS_WHOLE) {
            Some(decimals) => TextBuffer::new(format_args!("{number:.decimals$}")),
            None => TextBuffer::new(number),
        };
        // Rounding can leave a zero with a sign.
        let unsigned = text.strip_prefix('-').filter(|rest| rest.chars().all(|c| matches!(c, '0' | '.')));
        unsigned.map(TextBuffer::new).unwrap_or(text)
    }

    pub(super) fn read(&self, text: &str) -> Result<T, Refusal> {
        let suffix = self.suffix.as_deref().unwrap_or_default().trim();
        let is_whole = T::IS_WHOLE || self.decimals == Some(0);
        let wanted = if is_whole { "Enter a whole number" } else { "Enter a number" };
        match read(text.trim_end().strip_suffix(suffix).unwrap_or(text), is_whole) {
            Ok(decimal) if is_whole && decimal.decimals() > 0 => refuse(wanted),
            Ok(decimal) => self.convert(&decimal),
            Err(Unreadable::Unfinished) => Err(Refusal { reason: wanted.into(), is_premature: true }),
            Err(Unreadable::NotANumber) => refuse(wanted),
            Err(Unreadable::Ambiguous { grouped, fractional }) if is_whole && fractional.decimals() > 0 => {
                refuse(format!("Enter a whole number without a point, such as {}", grouped.plain()))
            }
            Err(Unreadable::Ambiguous { grouped, fractional }) => refuse(format!(
                "This could be {} or {}. Enter one of those",
                grouped.plain(),
                fractional.plain()
            )),
        }
    }

    fn convert(&self, decimal: &Decimal) -> Result<T, Refusal> {
        match self.decimals.filter(|&most| decimal.decimals() > most) {
            Some(1) => return refuse("Enter at most 1 decimal"),
            Some(most) => return refuse(format!("Enter at most {most} decimals")),
            None => {}
        }
        match decimal.plain().parse::<T>().ok().filter(|number| number.to_f64().is_finite()) {
            None => refuse(self.limits(decimal.is_negative())),
            Some(number) if number.to_f64() == 0.0 && !decimal.is_zero() => refuse("This is too close to 0"),
            Some(number) => self.check(number),
        }
    }

    pub(super) fn check(&self, number: T) -> Result<T, Refusal> {
        match number {
            _ if number.to_f64().is_nan() => refuse("Enter a number"),
            _ if number < self.min || number > self.max => refuse(self.limits(number < self.min)),
            _ => Ok(number),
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

    /// The number `count` steps from `number`, kept in range.
    pub(super) fn stepped(&self, number: T, count: i8) -> T {
        let start = if number.to_f64().is_nan() { T::from_f64(0.0) } else { number };
        let mut sum = start.stepped(self.step, count);
        if !T::IS_WHOLE {
            // Drops what binary fractions add to a sum, as in 0.30000000000000004.
            let decimals = self.decimals.unwrap_or_else(|| decimals_of(start)).max(decimals_of(self.step));
            sum = format!("{sum:.decimals$}").parse().map_or(sum, |sum: T| T::from_f64(sum.to_f64() + 0.0));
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
