//! Which days can be chosen, and how they are written.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

use jiff::ToSpan;
use jiff::civil::{Date, Weekday};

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

/// How a [`date_picker`](crate::date_picker) writes a date, and so how it reads `3/4/2026`.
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
    pub(super) fn write(self, date: Date) -> impl Display {
        date.strftime(match self {
            Self::Iso => "%Y-%m-%d",
            Self::DayFirst => "%d/%m/%Y",
            Self::MonthFirst => "%m/%d/%Y",
        })
    }

    pub(super) fn hint(self) -> &'static str {
        match self {
            Self::Iso => "YYYY-MM-DD",
            Self::DayFirst => "DD/MM/YYYY",
            Self::MonthFirst => "MM/DD/YYYY",
        }
    }
}

pub(super) fn in_words(date: Date) -> impl Display {
    date.strftime("%-d %B %Y")
}

/// What is wrong with the text of a [`date_picker`](crate::date_picker). It displays as advice to the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DateError {
    /// There is no text, and the date is not optional.
    #[error("Enter a date")]
    Missing,
    /// The text is in no form that is known.
    #[error("Enter a date as {}", .0.hint())]
    Unreadable(DateFormat),
    /// The text could mean either of two days.
    #[error("Is that {} or {}? Write the month's name", .0.strftime("%-d %B"), .1.strftime("%-d %B"))]
    Ambiguous(Date, Date),
    /// The text holds more than one date, or a span of days.
    #[error("Enter only one date")]
    Several,
    /// The text is far longer than any date.
    #[error("This is too long to be a date")]
    TooLong,
    /// The year has too few digits to tell which it is.
    #[error("Write the year with four digits")]
    ShortYear,
    /// The month is not from 1 to 12.
    #[error("There is no month {0}")]
    NoSuchMonth(i16),
    /// The month that starts on this day lacks the day that was typed.
    #[error("{} has days 1 to {}", .0.strftime("%B %Y"), .0.days_in_month())]
    NoSuchDay(Date),
    /// The text gives this day another weekday than its own.
    #[error("{} is a {}", in_words(*.0), .0.strftime("%A"))]
    WrongWeekday(Date),
    /// The day is before this first one of the range.
    #[error("Choose {} or later", in_words(*.0))]
    TooEarly(Date),
    /// The day is after this last one of the range.
    #[error("Choose {} or earlier", in_words(*.0))]
    TooLate(Date),
}

#[derive(Clone, Copy)]
pub(super) struct Rules {
    first: Date,
    last: Date,
    pub(super) first_weekday: Weekday,
}

impl Rules {
    pub(super) const ANY_DAY: Self =
        Self { first: Date::MIN, last: Date::MAX, first_weekday: Weekday::Monday };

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

    /// How many days of its week come before it.
    pub(super) fn column_of(self, date: Date) -> i32 {
        self.first_weekday.until(date.weekday()).into()
    }
}
