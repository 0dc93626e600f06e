//! The forms that a date is written in.

use std::fmt::{self, Display};

use jiff::civil::Date;

/// Which parts of a date [`Locale::date_as`](crate::Locale::date_as) writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DateStyle {
    /// `15 March 2026`
    Long,
    /// `15 March`
    DayAndMonth,
    /// `15 Mar`
    ShortDayAndMonth,
    /// `March 2026`
    MonthAndYear,
    /// `March`
    Month,
    /// `Mar`
    ShortMonth,
    /// `Sunday`
    Weekday,
    /// `Sun`
    ShortWeekday,
}

impl DateStyle {
    pub(super) fn english(self) -> &'static str {
        match self {
            Self::Long => "%-d %B %Y",
            Self::DayAndMonth => "%-d %B",
            Self::ShortDayAndMonth => "%-d %b",
            Self::MonthAndYear => "%B %Y",
            Self::Month => "%B",
            Self::ShortMonth => "%b",
            Self::Weekday => "%A",
            Self::ShortWeekday => "%a",
        }
    }
}

/// What comes first in a date of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Order {
    Year,
    Day,
    Month,
}

/// How a date is written in numbers. The year has all its digits, so that it reads back.
#[derive(Clone, Copy)]
pub(crate) struct DateNotation {
    pub(crate) order: Order,
    pub(crate) separator: &'static str,
    /// Whether the order is a locale's habit, and not the program's choice.
    pub(crate) is_local: bool,
}

impl DateNotation {
    pub(crate) const ISO: Self = Self { order: Order::Year, separator: "-", is_local: false };

    /// Finds it in the way that a locale writes 22 November 2033.
    pub(super) fn learn(sample: &str) -> Self {
        let [year, month, day] = ["33", "11", "22"].map(|part| sample.find(part));
        let order = match () {
            _ if year < month && month < day => Order::Year,
            _ if day < month && month < year => Order::Day,
            _ if month < day && day < year => Order::Month,
            _ => return Self { is_local: true, ..Self::ISO },
        };
        let separator = ["/", "-", ". ", "."].into_iter().find(|mark| sample.matches(mark).count() >= 2);
        Self { order, separator: separator.unwrap_or("/"), is_local: true }
    }

    pub(crate) fn arrange<T: Display>(self, [year, month, day]: [T; 3]) -> impl Display {
        let [first, second, third] = match self.order {
            Order::Year => [year, month, day],
            Order::Day => [day, month, year],
            Order::Month => [month, day, year],
        };
        fmt::from_fn(move |f| write!(f, "{first}{0}{second}{0}{third}", self.separator))
    }

    pub(crate) fn write(self, date: Date) -> impl Display {
        self.arrange(["%Y", "%m", "%d"].map(|part| date.strftime(part)))
    }
}
