//! Which days can be chosen, and how they are written.

use std::fmt;
use std::ops::{Bound, RangeBounds};

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};
use tilepane_core::TextBuffer;

use crate::locale::{DateNotation, Order};
use crate::{DateStyle, Locale, Word};

/// What a [`date_picker`](crate::date_picker) or a [`calendar`](crate::calendar) edits: a `Date`, or an
/// `Option<Date>` if it may be left empty.
pub trait DateValue {
    /// The day, if there is one.
    fn date(&self) -> Option<Date>;
    /// Whether there may be none.
    fn is_optional(&self) -> bool;
    /// Sets the day. It is `None` only if it [may be](Self::is_optional).
    fn set_date(&mut self, date: Option<Date>);
}

impl DateValue for Date {
    fn date(&self) -> Option<Date> {
        Some(*self)
    }

    fn is_optional(&self) -> bool {
        false
    }

    fn set_date(&mut self, date: Option<Date>) {
        *self = date.unwrap_or(*self);
    }
}

impl DateValue for Option<Date> {
    fn date(&self) -> Option<Date> {
        *self
    }

    fn is_optional(&self) -> bool {
        true
    }

    fn set_date(&mut self, date: Option<Date>) {
        *self = date;
    }
}

/// The day that calendars mark, and that `tomorrow` is counted from. Change it with `ui.set_shared(..)`.
///
/// In a test's harness it is fixed at 15 January 2026, so that snapshots stay the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Today {
    /// By the system's clock and time zone.
    #[default]
    System,
    /// Always this day.
    Fixed(Date),
}

impl Today {
    /// The day.
    pub fn date(self) -> Date {
        match self {
            Self::System => jiff::ZonedDateTime::now().date(),
            Self::Fixed(date) => date,
        }
    }
}

/// How a [`date_picker`](crate::date_picker) writes a date in place of the locale's way, and so how it reads `3/4/2026`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DateFormat {
    /// `2026-03-15`. It asks which is meant by `3/4/2026`.
    #[default]
    Iso,
    /// `15/03/2026`
    DayFirst,
    /// `03/15/2026`
    MonthFirst,
}

impl DateFormat {
    pub(super) fn notation(self) -> DateNotation {
        match self {
            Self::Iso => DateNotation::ISO,
            Self::DayFirst => DateNotation { order: Order::Day, separator: "/", is_local: false },
            Self::MonthFirst => DateNotation { order: Order::Month, separator: "/", is_local: false },
        }
    }

    /// The one with the same order.
    pub(super) fn of(notation: DateNotation) -> Self {
        match notation.order {
            Order::Year => Self::Iso,
            Order::Day => Self::DayFirst,
            Order::Month => Self::MonthFirst,
        }
    }
}

pub(super) fn hint(notation: DateNotation, locale: &Locale) -> TextBuffer {
    TextBuffer::new(
        notation.arrange([Word::YearHint, Word::MonthHint, Word::DayHint].map(|word| locale.say(word))),
    )
}

/// What is wrong with the text of a [`date_picker`](crate::date_picker). It displays as advice in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DateError {
    /// There is no text, and the date is not optional.
    Missing,
    /// The text is in no form that is known.
    Unreadable(DateFormat),
    /// The text could mean either of two days.
    Ambiguous(Date, Date),
    /// The text holds more than one date, or a span of days.
    Several,
    /// The text is far longer than any date.
    TooLong,
    /// The year has too few digits to tell which it is.
    ShortYear,
    /// The month is not from 1 to 12.
    NoSuchMonth(i16),
    /// The month that starts on this day lacks the day that was typed.
    NoSuchDay(Date),
    /// The text gives this day another weekday than its own.
    WrongWeekday(Date),
    /// The day is before this first one of the range.
    TooEarly(Date),
    /// The day is after this last one of the range.
    TooLate(Date),
}

impl DateError {
    /// What to tell the user, in their language.
    pub fn advice(self, locale: &Locale) -> TextBuffer {
        let local = locale.dates().notation;
        match self {
            Self::Unreadable(format) if format != DateFormat::of(local) => {
                self.advice_for(format.notation(), locale)
            }
            _ => self.advice_for(local, locale),
        }
    }

    pub(super) fn advice_for(self, notation: DateNotation, locale: &Locale) -> TextBuffer {
        let write = |date, style| locale.date_as(date, style).to_string();
        let dated = |word: Word, date| word.with("date", write(date, DateStyle::Long));
        locale.say(match self {
            Self::Missing => Word::EnterDate.into(),
            Self::Unreadable(_) => Word::EnterDateAs.with("form", hint(notation, locale).to_string()),
            Self::Ambiguous(first, second) => Word::DateAmbiguous
                .with("first", write(first, DateStyle::DayAndMonth))
                .with("second", write(second, DateStyle::DayAndMonth)),
            Self::Several => Word::EnterOneDate.into(),
            Self::TooLong => Word::DateTooLong.into(),
            Self::ShortYear => Word::ShortYear.into(),
            Self::NoSuchMonth(month) => {
                Word::NoSuchMonth.with("month", locale.plain_number(month).to_string())
            }
            Self::NoSuchDay(first) => Word::NoSuchDay
                .with("month", write(first, DateStyle::MonthAndYear))
                .with("count", first.days_in_month() as usize),
            Self::WrongWeekday(date) => {
                dated(Word::WrongWeekday, date).with("weekday", write(date, DateStyle::Weekday))
            }
            Self::TooEarly(first) => dated(Word::DateTooEarly, first),
            Self::TooLate(last) => dated(Word::DateTooLate, last),
        })
    }
}

impl fmt::Display for DateError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.advice(&Locale::default()).fmt(f)
    }
}

impl std::error::Error for DateError {}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    first: Date,
    last: Date,
    /// In place of the locale's.
    pub(super) first_weekday: Option<Weekday>,
}

impl Rules {
    pub(super) const ANY_DAY: Self = Self { first: Date::MIN, last: Date::MAX, first_weekday: None };

    pub(super) fn within(self, range: impl RangeBounds<Date>) -> Self {
        let end = |bound: Bound<&Date>, inwards: i32, unbounded| match bound {
            Bound::Included(date) => *date,
            Bound::Excluded(date) => date.saturating_add(inwards.days()),
            Bound::Unbounded => unbounded,
        };
        Self {
            first: end(range.start_bound(), 1, Date::MIN),
            last: end(range.end_bound(), -1, Date::MAX),
            ..self
        }
    }

    pub(super) fn check(self, date: Date) -> Result<Date, DateError> {
        match date {
            _ if date < self.first => Err(DateError::TooEarly(self.first)),
            _ if date > self.last => Err(DateError::TooLate(self.last)),
            _ => Ok(date),
        }
    }

    pub(super) fn nearest(self, date: Date) -> Date {
        date.min(self.last).max(self.first)
    }
}
