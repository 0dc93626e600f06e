//! Splits the text of a date into its numbers and names, and keeps what the marks around them say.

use super::rules::{DateError, DateFormat};
use super::time::split_digits;
use super::vocabulary::{DASHES, Unit, Vocabulary, position_among};

/// A number, or the name of a month.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    pub(super) value: i16,
    /// A name has none.
    pub(super) digits: usize,
    /// What it counts, if the text says so.
    pub(super) unit: Option<Unit>,
    /// The separators before it.
    pub(super) gap: &'a str,
}

#[derive(Default)]
pub(super) struct Parts<'a> {
    pub(super) list: Vec<Part<'a>>,
    /// From Monday.
    pub(super) weekday: Option<usize>,
    /// From a word such as `tomorrow`.
    pub(super) days_ahead: Option<i32>,
}

/// A run of digits, a run of letters or one other character, and the rest.
fn split_token(text: &str) -> Option<(&str, &str)> {
    Some(match text.chars().next()? {
        '0'..='9' => split_digits(text),
        first if first.is_alphabetic() => {
            text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
        }
        first => text.split_at(first.len_utf8()),
    })
}

/// The unit that `text` starts with, and the rest. Scripts without spaces go straight on to the weekday.
fn split_unit<'a>(text: &'a str, words: &Vocabulary) -> Option<(Unit, &'a str)> {
    let text = text.trim_start();
    let (word, _) = split_token(text)?;
    words.units.iter().find_map(|&(mark, unit)| {
        let more = word.strip_prefix(mark)?;
        (more.is_empty() || position_among(&words.weekdays, more).is_some())
            .then(|| (unit, &text[mark.len()..]))
    })
}

fn set_once<T>(place: &mut Option<T>, value: T) -> Result<(), DateError> {
    place.replace(value).map_or(Ok(()), |_| Err(DateError::Several))
}

impl<'a> Parts<'a> {
    pub(super) fn of(mut text: &'a str, format: DateFormat, words: &Vocabulary) -> Result<Self, DateError> {
        let (mut parts, unreadable) = (Self::default(), DateError::Unreadable(format));
        // A dash at an end is a year's sign, or leaves a span open.
        if text.starts_with(DASHES) || text.trim_end().ends_with(DASHES) {
            return Err(unreadable);
        }
        loop {
            let start = text.trim_start_matches(|c| c == ' ' || words.separators.contains(&c));
            let gap = &text[..text.len() - start.len()];
            let Some((token, rest)) = split_token(start) else { return Ok(parts) };
            text = rest;
            if token.starts_with(|c: char| c.is_ascii_digit()) {
                let value = token.parse().ok().filter(|_| token.len() <= 4).ok_or(unreadable)?;
                let stated = split_unit(rest, words).inspect(|(_, rest)| text = rest).map(|(unit, _)| unit);
                let implied = (gap.ends_with('\'') || token.len() > 2).then_some(Unit::Year);
                if stated.zip(implied).is_some_and(|(stated, implied)| stated != implied) {
                    return Err(unreadable);
                }
                parts.list.push(Part { value, digits: token.len(), unit: stated.or(implied), gap });
            } else if let Some(&(_, days)) = words.near_days.iter().find(|(word, _)| *word == token) {
                set_once(&mut parts.days_ahead, days)?;
            } else if let Some(index) = position_among(&words.months, token) {
                parts.list.push(Part { value: index as i16 + 1, digits: 0, unit: Some(Unit::Month), gap });
            } else if let Some(index) = position_among(&words.weekdays, token) {
                set_once(&mut parts.weekday, index)?;
            } else if !words.fillers.contains(&token) {
                return Err(if words.joiners.contains(&token) { DateError::Several } else { unreadable });
            }
        }
    }
}
