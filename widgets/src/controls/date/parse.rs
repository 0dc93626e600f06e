//! Reads a date in the ways that people type and paste one.

use jiff::ToSpan;
use jiff::civil::Date;

use super::parts::{Part, Parts};
use super::rules::{DateError, DateFormat};
use super::time::{around_time, split_digits};
use super::vocabulary::Unit::{self, Day, Month, Year};
use super::vocabulary::{DASHES, Vocabulary};
use crate::Locale;
use crate::controls::draft::{CELL_BREAK, plain, split_label, unquoted};
use crate::locale::{DateNotation, Order};

/// A year of two digits is at most this far ahead, or else in the past.
const YEARS_AHEAD: i16 = 20;
/// The orders that dates are written in, the likelier first.
const ORDERS: [&[Unit]; 6] = [
    &[Day, Month],
    &[Month, Day],
    &[Day, Month, Year],
    &[Month, Day, Year],
    &[Year, Month, Day],
    &[Year, Day, Month],
];

fn full_year(year: Part, today: Date) -> Result<i16, DateError> {
    let latest = today.year() + YEARS_AHEAD;
    match year.digits {
        2 => Ok(latest - (latest - year.value).rem_euclid(100)),
        4 => Ok(year.value),
        _ => Err(DateError::ShortYear),
    }
}

fn day_of(year: i16, month: i16, day: i16) -> Result<Date, DateError> {
    let first = i8::try_from(month).ok().and_then(|month| Date::new(year, month, 1).ok());
    let first = first.ok_or(DateError::NoSuchMonth(month))?;
    i8::try_from(day)
        .ok()
        .and_then(|day| first.with().day(day).build().ok())
        .ok_or(DateError::NoSuchDay(first))
}

/// Two numbers of which one is the day and the other the month.
fn either_way(year: i16, [first, second]: [i16; 2], format: DateFormat) -> Result<Date, DateError> {
    match (format, day_of(year, second, first), day_of(year, first, second)) {
        (DateFormat::DayFirst, date, _) | (DateFormat::MonthFirst, _, date) => date,
        (_, Ok(one), Ok(other)) if one != other => Err(DateError::Ambiguous(one, other)),
        (_, Err(DateError::NoSuchMonth(_)), date) | (_, date, _) => date,
    }
}

/// Separates the parts of a date that is all digits.
fn unpacked(text: &str, format: DateFormat) -> Option<String> {
    let (digits, rest) = split_digits(text);
    let has_own_order = format != DateFormat::Iso;
    let (first, second) = match digits.len() {
        // Digits 5 and 6 would be the month in ISO order. Above 12, they can only be the start of a year.
        8 if has_own_order && &digits[4..6] > "12" => (2, 4),
        8 => (4, 6),
        6 if has_own_order => (2, 4),
        _ => return None,
    };
    Some(format!("{}/{}/{}{rest}", &digits[..first], &digits[first..second], &digits[second..]))
}

/// Whether a mark joins two days, as in `March 15-17`, `15/16 March` and `1.-3.12.`, rather than two parts of one.
fn is_span(parts: &[Part]) -> bool {
    let has_dash = |part: &Part| part.gap.contains(DASHES) || part.gap.contains("..");
    let is_tied = |part: &Part| has_dash(part) || part.gap.contains('/');
    let is_year = |part: &Part| part.unit == Some(Year);
    let repeats = |unit| parts.iter().filter(|part| part.unit == Some(unit)).count() > 1;
    // As in `3-5th` and `3-4月`, where one mark serves both numbers.
    let shares_mark = |pair: &[Part]| {
        let are_numbers = pair.iter().all(|part| part.digits > 0 && !is_year(part));
        are_numbers && has_dash(&pair[1]) && pair.iter().any(|part| part.unit.is_some())
    };
    match parts {
        _ if [Year, Month, Day].into_iter().any(repeats) => true,
        // Lists: `15, 16 March` and `10, 11, 12`.
        [first, _, third] if third.unit == Some(Month) && !is_year(first) => true,
        _ if parts.iter().all(|part| part.unit.is_none()) && parts.iter().any(|part| part.gap == ", ") => {
            true
        }
        [_, second, third] if second.gap == third.gap && third.digits > 0 => false,
        _ if parts.windows(2).any(shares_mark) => true,
        [first, second] => first.unit.or(second.unit).is_none() && has_dash(second) && second.gap != "-",
        [first, second, third] if is_year(first) => second.digits > 0 && has_dash(third) && !has_dash(second),
        [_, second, third] if is_year(third) => {
            second.digits > 0 && has_dash(second) && third.gap.contains(['/', '.']) && !has_dash(third)
        }
        [_, second, third] if third.unit.is_some() => is_tied(second) || is_tied(third),
        [_, second, third] => has_dash(second) || has_dash(third) || (is_tied(third) && !is_tied(second)),
        _ => parts.len() > 3,
    }
}

/// Whether nothing says which of the numbers around a month is the year, as in `27. ápr. 13.`.
fn has_bare_ends(parts: &[Part]) -> bool {
    matches!(parts, [Part { unit: None, .. }, Part { unit: Some(Month), .. }, Part { unit: None, .. }])
}

fn date_of(parts: &[Part], notation: DateNotation, today: Date) -> Result<Date, DateError> {
    let format = DateFormat::of(notation);
    let fits = |order: &&[Unit]| {
        order.len() == parts.len()
            && parts.iter().zip(*order).all(|(part, unit)| part.unit.is_none_or(|own| own == *unit))
    };
    let order = ORDERS.into_iter().find(fits).ok_or(DateError::Unreadable(format))?;
    let part = |unit| order.iter().position(|other| *other == unit).map(|index| parts[index]);
    let (month, day) = part(Month).zip(part(Day)).ok_or(DateError::Unreadable(format))?;
    let year = part(Year).map_or(Ok(today.year()), |year| full_year(year, today))?;
    if order[0] == Year || month.unit.or(day.unit).is_some() {
        return day_of(year, month.value, day.value);
    }
    // Where dates are written with dots, the day comes first. A locale that has it later leaves that in doubt.
    let gap = parts[1].gap;
    let format = match (format, notation.is_local) {
        (DateFormat::Iso, false) if gap.contains('.') => DateFormat::DayFirst,
        (DateFormat::MonthFirst, true) if gap.contains('.') => DateFormat::Iso,
        _ => format,
    };
    // The year of `26-03-15` could be at either end. So could that of `26/03/15`, where years come first.
    let may_lead = match notation.is_local {
        true => notation.order == Order::Year || (gap.contains('-') && notation.separator != "-"),
        false => format == DateFormat::Iso && !gap.contains('/'),
    };
    if may_lead && part(Year).is_some_and(|year| year.unit.is_none()) {
        return Err(DateError::ShortYear);
    }
    either_way(year, [parts[0].value, parts[1].value], format)
}

/// Without a label such as a mail's `Sent:`, or quotes. A camera's `2026:03:15` loses the colons of a time.
fn bare(text: &str) -> String {
    let (label, value) = split_label(text);
    let text = unquoted(if label.contains(|c: char| c.is_ascii_digit()) { text } else { value });
    let (year, rest) = split_digits(text);
    if year.len() == 4 && rest.starts_with(':') { text.replacen(':', "-", 2) } else { text.into() }
}

pub(super) fn parse(
    text: &str,
    notation: DateNotation,
    today: Date,
    locale: &Locale,
) -> Result<Date, DateError> {
    let (format, words) = (DateFormat::of(notation), &Vocabulary::ENGLISH);
    let text = plain(text).ok_or(DateError::TooLong)?;
    if text.is_empty() {
        return Err(DateError::Missing);
    }
    let (text, names) = (bare(&text.to_lowercase()), locale.names());
    let text = around_time(&text, words).map(|around| names.join_around_time(around)).unwrap_or(text);
    if text.contains(CELL_BREAK) || around_time(&text, words).is_some() {
        return Err(DateError::Several);
    }
    let text = names.to_english(&text);
    let text = unpacked(&text, format).unwrap_or(text);
    let Parts { list, weekday, days_ahead } = Parts::of(&text, format, words)?;
    let date = match days_ahead {
        Some(days) if list.is_empty() => today.saturating_add(days.days()),
        _ if days_ahead.is_some() || is_span(&list) => return Err(DateError::Several),
        _ if names.has_year_first && has_bare_ends(&list) => return Err(DateError::ShortYear),
        _ => date_of(&list, notation, today)?,
    };
    let is_on = |weekday: usize| date.weekday().to_monday_zero_offset() as usize == weekday;
    if weekday.is_none_or(is_on) { Ok(date) } else { Err(DateError::WrongWeekday(date)) }
}

impl Locale {
    /// Reads a date as a [`date_picker`](crate::date_picker) does. `today` is for `tomorrow`, and for a year that is
    /// short or left out.
    ///
    /// # Errors
    /// If the text is not one day, beyond doubt.
    pub fn parse_date(&self, text: &str, today: Date) -> Result<Date, DateError> {
        parse(text, self.dates().notation, today, self)
    }
}
