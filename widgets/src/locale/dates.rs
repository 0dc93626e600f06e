//! A region's dates and times, with the names of a language. All of it has the digits 0 to 9.

use std::cell::OnceCell;

use jiff::civil::{Date, Time, Weekday, date};
use tilepane_core::TextBuffer;

use super::data::{self, Calendar};
use super::notation::{DateNotation, DateStyle, Order};
use super::tag::Tag;

pub(crate) struct Dates {
    pub(crate) notation: DateNotation,
    pub(super) first_weekday: Weekday,
    /// Whether the order of dates is one of the same language.
    pub(super) has_own_region: bool,
    /// `None` for plain English.
    calendar: Option<Calendar>,
    initials: OnceCell<[String; 7]>,
}

impl Dates {
    pub(super) fn new(language: &Tag, region: Option<&Tag>) -> Self {
        let sample = region.and_then(|region| data::numeric_date(region, date(2033, 11, 22)));
        let is_credible = |notation: &DateNotation| {
            notation.order != Order::Month || region.is_some_and(Tag::may_put_month_first)
        };
        let notation = sample.map(|sample| DateNotation::learn(&sample)).filter(is_credible);
        let is_plain = region.is_none() && language.code() == "en";
        Self {
            notation: notation.unwrap_or(DateNotation::ISO),
            has_own_region: region.is_some_and(|region| region.code() == language.code()),
            first_weekday: region.and_then(data::first_weekday).unwrap_or(Weekday::Monday),
            calendar: if is_plain { None } else { Calendar::new(language, region) },
            initials: OnceCell::new(),
        }
    }

    pub(crate) fn named(&self, date: Date, style: DateStyle) -> TextBuffer {
        let local = self.calendar.as_ref().and_then(|calendar| calendar.date(date, style));
        local.unwrap_or_else(|| TextBuffer::new(date.strftime(style.english())))
    }

    /// With `decimals` it has seconds.
    pub(super) fn clock(&self, time: Time, decimals: Option<u8>) -> TextBuffer {
        let local = self.calendar.as_ref().and_then(|calendar| calendar.time(time, decimals));
        local.unwrap_or_else(|| match decimals {
            None => TextBuffer::new(time.strftime("%H:%M")),
            Some(decimals) => TextBuffer::new(format_args!("{time:.0$}", usize::from(decimals))),
        })
    }

    /// A weekday's name in the few letters that fit above a calendar's column.
    pub(crate) fn initial(&self, weekday: Weekday) -> &str {
        let all = self.initials.get_or_init(|| {
            let local = self.calendar.as_ref().and_then(Calendar::initials);
            local.unwrap_or_else(|| ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"].map(String::from))
        });
        &all[weekday.to_monday_zero_offset() as usize]
    }
}
