//! Reads a date in the ways that people type one.

use jiff::ToSpan;
use jiff::civil::Date;

use super::rules::{DateError, DateFormat};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const FILLERS: [&str; 12] = ["st", "nd", "rd", "th", "of", "the", "年", "月", "日", "년", "월", "일"];
const SEPARATORS: &str = "-/.,'’–";
/// A year of two digits is at most this far ahead, or else in the past.
const YEARS_AHEAD: i16 = 20;

#[derive(Clone, Copy)]
struct Number {
    value: i16,
    digits: usize,
}

/// The parts of a text, in whatever order it had them.
#[derive(Default)]
struct Parts {
    numbers: Vec<Number>,
    month: Option<i16>,
    /// From Monday.
    weekday: Option<usize>,
}

/// The runs of digits and of letters, or `None` if something other than a separator is between them.
fn words(mut text: &str) -> Option<Vec<&str>> {
    let mut words = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(c));
        let Some(first) = text.chars().next() else { return Some(words) };
        let belongs = |c: char| if first.is_ascii_digit() { c.is_ascii_digit() } else { c.is_alphabetic() };
        let (word, rest) = text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()));
        words.push(Some(word).filter(|word| !word.is_empty())?);
        text = rest;
    }
}

impl Parts {
    fn of(text: &str) -> Option<Self> {
        let mut parts = Self::default();
        let words = words(text)?;
        let words = match words[..] {
            [packed] if packed.len() == 8 && packed.starts_with(|c: char| c.is_ascii_digit()) => {
                vec![&packed[..4], &packed[4..6], &packed[6..]]
            }
            _ => words,
        };
        for word in words.into_iter().filter(|word| !FILLERS.contains(word)) {
            let among =
                |names: &[&str]| names.iter().position(|name| word.len() >= 3 && name.starts_with(word));
            if let Ok(value @ ..=9999) = word.parse() {
                parts.numbers.push(Number { value, digits: word.len() });
            } else if let (Some(index), None) = (among(&MONTHS), parts.month) {
                parts.month = Some(index as i16 + 1);
            } else {
                parts.weekday = Some(among(&WEEKDAYS)?);
            }
        }
        Some(parts)
    }
}

fn full_year(year: Number, today: Date) -> Result<i16, DateError> {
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

pub(super) fn parse(text: &str, format: DateFormat, today: Date) -> Result<Date, DateError> {
    let text = text.trim().to_lowercase();
    if let Some(index) = ["yesterday", "today", "tomorrow"].iter().position(|word| *word == text) {
        return Ok(today.saturating_add((index as i32 - 1).days()));
    }
    let unreadable = DateError::Unreadable(format);
    let Parts { numbers, month, weekday } = Parts::of(&text).ok_or(unreadable)?;
    // Where dates are written with dots, the day comes first.
    let order = if format == DateFormat::Iso && text.contains('.') { DateFormat::DayFirst } else { format };
    let is_day = |number: Number| number.digits <= 2;
    let date = match (month, &numbers[..]) {
        (Some(month), &[day]) if is_day(day) => day_of(today.year(), month, day.value),
        (Some(month), &[day, year] | &[year, day]) if is_day(day) => {
            day_of(full_year(year, today)?, month, day.value)
        }
        (None, &[year, month, day]) if !is_day(year) => {
            day_of(full_year(year, today)?, month.value, day.value)
        }
        // The year of `26-03-15` could be at either end.
        (None, &[_, _, year]) if is_day(year) && order == DateFormat::Iso && !text.contains('/') => {
            Err(DateError::ShortYear)
        }
        (None, &[a, b, year]) => either_way(full_year(year, today)?, [a.value, b.value], order),
        (None, &[a, b]) if is_day(a) && is_day(b) => either_way(today.year(), [a.value, b.value], order),
        _ => Err(unreadable),
    }?;
    let is_on = |weekday: usize| date.weekday().to_monday_zero_offset() as usize == weekday;
    if weekday.is_none_or(is_on) { Ok(date) } else { Err(DateError::WrongWeekday(date)) }
}
