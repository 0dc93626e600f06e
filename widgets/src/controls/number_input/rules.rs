//! Which numbers an input takes, how it writes them, and what it says about the rest.

use tilepane_core::TextBuffer;
use tilepane_core::semantics::NumberRange;

use super::reading::{Decimal, Reading, Unreadable, read};
use crate::controls::draft::{Format, plain, plain_form};
use crate::controls::number::{decimals_of, rounded};
use crate::{Locale, Number, Phrase, Word};

pub(super) struct Rules<T> {
    pub(super) min: T,
    pub(super) max: T,
    pub(super) step: T,
    pub(super) decimals: Option<usize>,
    pub(super) suffix: Option<TextBuffer>,
    /// Whether empty text is a value.
    pub(super) is_optional: bool,
    pub(super) locale: Locale,
}

pub(super) struct NumberError {
    pub(super) reason: TextBuffer,
    /// Whether it can wait until the user has finished typing.
    is_premature: bool,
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
        self.locale.plain_number(unsigned.unwrap_or(&text))
    }

    fn read(&self, text: &str) -> Result<Option<T>, NumberError> {
        let Some(text) = plain(text) else { return self.refuse(Word::NumberTooLong, false) };
        if text.is_empty() && self.is_optional {
            return Ok(None);
        }
        // The unit keeps its case, which tells a megawatt from a milliwatt.
        let suffix = self.suffix.as_deref().and_then(plain).unwrap_or_default();
        let before = |end: &str| text.strip_suffix(end);
        self.read_number(before(&suffix).unwrap_or(&text)).map(Some).map_err(
            |NumberError { reason, is_premature }| {
                let mut starts = suffix.char_indices().skip(1).map(|(at, _)| suffix[..at].trim_end());
                let is_in_suffix =
                    starts.any(|start| before(start).is_some_and(|rest| self.read_number(rest).is_ok()));
                NumberError { reason, is_premature: is_premature || is_in_suffix }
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
    fn refuse<'a, V>(&self, reason: impl Into<Phrase<'a>>, is_premature: bool) -> Result<V, NumberError> {
        Err(NumberError { reason: self.locale.say(reason), is_premature })
    }

    fn check_range(&self, number: T) -> Result<T, NumberError> {
        // More digits lead away from 0, as from 19 to 1987.
        match number.to_f64() {
            value if value.is_nan() => self.refuse(Word::EnterNumber, false),
            value if number < self.min => self.refuse(self.limits(true), value >= 0.0),
            value if number > self.max => self.refuse(self.limits(false), value <= 0.0),
            _ => Ok(number),
        }
    }

    fn read_number(&self, text: &str) -> Result<T, NumberError> {
        let most = if T::IS_WHOLE { 0 } else { self.decimals.unwrap_or(usize::MAX) };
        let wanted = if most == 0 { Word::EnterWholeNumber } else { Word::EnterNumber };
        let fewer_decimals = || match most {
            0 => wanted.into(),
            _ => Word::EnterFewerDecimals.with("count", most),
        };
        let has_thousands = self.max.to_f64() >= 1e3 || self.min.to_f64() <= -1e3;
        match read(text.trim_end(), most, self.locale.marks()) {
            Ok(Reading { number, may_be_groups }) if number.decimals() > most => {
                self.refuse(fewer_decimals(), may_be_groups && has_thousands)
            }
            Ok(Reading { number, .. }) => self.convert(&number),
            Err(Unreadable::Unfinished) => self.refuse(wanted, true),
            Err(Unreadable::NotANumber) => self.refuse(wanted, false),
            Err(Unreadable::Several) => self.refuse(Word::EnterOneNumber, false),
            Err(Unreadable::Ambiguous { grouped, fractional }) => {
                let [whole, fraction] =
                    [&grouped, &fractional].map(|number| self.locale.plain_number(number.plain()));
                let advice = self.locale.say(fewer_decimals());
                let reason = match fractional.decimals() > most {
                    false => Word::NumberAmbiguous.with("whole", &*whole).with("fraction", &*fraction),
                    true if most == 0 => Word::EnterWithoutDecimalMark.with("whole", &*whole),
                    true if has_thousands => {
                        Word::EnterWithoutSeparator.with("advice", &*advice).with("whole", &*whole)
                    }
                    true => fewer_decimals(),
                };
                self.refuse(reason, has_thousands || fractional.decimals() <= most)
            }
        }
    }

    fn convert(&self, decimal: &Decimal) -> Result<T, NumberError> {
        match decimal.plain().parse::<T>().ok().filter(|number| number.to_f64().is_finite()) {
            None => self.refuse(self.limits(decimal.is_negative()), false),
            Some(number) if number.to_f64() == 0.0 && !decimal.is_zero() => {
                self.refuse(Word::NumberTooSmall, false)
            }
            Some(number) => self.check_range(number),
        }
    }

    fn limits(&self, is_too_low: bool) -> Phrase<'static> {
        let Self { min, max, .. } = self;
        let is_worth_saying = |limit: &T| T::IS_WHOLE || (T::LOWEST < *limit && *limit < T::HIGHEST);
        let has_both = (*min > T::LOWEST || min.to_f64() == 0.0) && *max < T::HIGHEST;
        let write = |limit: &T| self.locale.plain_number(limit).to_string();
        match (has_both, is_too_low) {
            (true, _) => Word::EnterBetween.with("min", write(min)).with("max", write(max)),
            (_, true) if is_worth_saying(min) => Word::EnterAtLeast.with("min", write(min)),
            (_, false) if is_worth_saying(max) => Word::EnterAtMost.with("max", write(max)),
            _ => Word::NumberTooLarge.into(),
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

impl Locale {
    /// Reads a number as a [`number_input`](crate::number_input) does. Where a lone mark before three digits leaves
    /// that in doubt, the mark means what it does in this locale, so all that [`number`](Self::number) writes reads back.
    ///
    /// ```
    /// # #[cfg(feature = "locales")] {
    /// let german = tilepane_widgets::Locale::new("de").unwrap();
    /// assert_eq!(german.parse_number("1.234,5"), Some(1234.5));
    /// assert_eq!(german.parse_number::<u8>("1.234"), None);
    /// # }
    /// ```
    pub fn parse_number<T: Number>(&self, text: &str) -> Option<T> {
        let (text, marks) = (plain(text)?, self.marks());
        let decimal = match read(&text, if T::IS_WHOLE { 0 } else { usize::MAX }, marks) {
            Ok(Reading { number, .. }) => number,
            Err(Unreadable::Ambiguous { grouped, .. })
                if marks
                    .group
                    .and_then(plain_form)
                    .is_some_and(|mark| mark != ' ' && text.contains(mark)) =>
            {
                grouped
            }
            Err(_) => return None,
        };
        let number = decimal.plain().parse::<T>().ok()?;
        (number.to_f64().is_finite() && (number.to_f64() == 0.0) == decimal.is_zero()).then_some(number)
    }
}
