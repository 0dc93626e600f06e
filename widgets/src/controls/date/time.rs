//! Finds the time of day that came along with a pasted date, so that its numbers are not taken for the date's.

use super::vocabulary::{DASHES, Vocabulary};

/// Splits off the digits at the start.
pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// What follows two digits that make at most `most`.
fn after_pair(text: &str, most: u8) -> Option<&str> {
    let (pair, rest) = text.split_at_checked(2)?;
    (split_digits(pair).0 == pair && pair.parse().is_ok_and(|number: u8| number <= most)).then_some(rest)
}

fn after_word<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let ends_word = |rest: &&str| !rest.starts_with(char::is_alphabetic);
    words.iter().find_map(|word| text.trim_start_matches(' ').strip_prefix(word).filter(ends_word))
}

/// What follows the minutes and any seconds, each after `mark`.
fn after_minutes<'a>(text: &'a str, mark: &str) -> Option<&'a str> {
    let rest = after_pair(text.strip_prefix(mark)?, 59)?;
    let Some(rest) = rest.strip_prefix(mark).and_then(|rest| after_pair(rest, 60)) else { return Some(rest) };
    // A comma can also come before a day or a year.
    let is_fraction =
        |digits: &str| !digits.is_empty() && (rest.starts_with('.') || digits.len().is_multiple_of(3));
    let fraction = rest.strip_prefix(['.', ',']).map(split_digits).filter(|(digits, _)| is_fraction(digits));
    Some(fraction.map_or(rest, |(_, rest)| rest))
}

/// What follows `+01:00`, `-0500`, `+01` or `+1`.
fn after_offset(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(' ').strip_prefix(['+', '-'])?;
    let (hours, rest) = split_digits(text);
    let rest = if hours.len() == 1 { rest } else { after_pair(text, 14)? };
    let rest = after_pair(rest.strip_prefix(':').unwrap_or(rest), 59).unwrap_or(rest);
    (rest.is_empty() || rest.starts_with([' ', '(', '['])).then_some(rest)
}

/// What follows a zone's name, its offset and a remark in brackets, as far as the text has them.
fn after_zone<'a>(text: &'a str, words: &Vocabulary) -> &'a str {
    let after_name = |text| after_word(text, words.time_zones).unwrap_or(text);
    let rest = after_name(text);
    let rest = after_offset(rest).map_or(rest, after_name);
    let remark =
        rest.trim_start_matches(' ').strip_prefix(['(', '[']).and_then(|rest| rest.split_once([')', ']']));
    let is_zone = |remark: &str| rest.len() < text.len() && !remark.contains(|c: char| c.is_ascii_digit());
    remark.filter(|(remark, _)| is_zone(remark)).map_or(rest, |(_, rest)| rest)
}

/// What follows the time that `text` starts with. After ISO 8601's `T`, it needs no colons.
fn after_time<'a>(text: &'a str, follows_t: bool, words: &Vocabulary) -> Option<&'a str> {
    let (hour, rest) = split_digits(text);
    let rest = if follows_t && hour.len() > 2 {
        after_minutes(after_pair(text, 23)?, "")?
    } else {
        let hour = hour.parse().ok().filter(|number: &u8| *number < 24 && hour.len() <= 2)?;
        let clock = after_minutes(rest, ":");
        after_word(clock.unwrap_or(rest), words.halves_of_day).filter(|_| hour <= 12).or(clock)?
    };
    Some(after_zone(rest, words)).filter(|rest| split_digits(rest).0.is_empty())
}

fn ends_in_year(date: &&str) -> bool {
    date.bytes().rev().take_while(u8::is_ascii_digit).count() == 4
}

/// What comes before a time, without the word or the dash that leads to it.
fn without_link<'a>(text: &'a str, words: &Vocabulary) -> &'a str {
    let text = text.trim_end_matches(' ');
    // After a shorter number than a year, the dash can be that of `10-11am`.
    let before_dash = text.strip_suffix(DASHES).map(|date| date.trim_end_matches(' ')).filter(ends_in_year);
    words.before_time.iter().find_map(|word| text.strip_suffix(word)).or(before_dash).unwrap_or(text)
}

/// The text before its first time of day and after it, if it has one. The zone does not change the date.
pub(super) fn around_time<'a>(text: &'a str, words: &Vocabulary) -> Option<[&'a str; 2]> {
    text.match_indices(|c: char| c.is_ascii_digit()).find_map(|(at, _)| {
        let before = &text[..at];
        let date = before.strip_suffix('t').filter(|date| date.ends_with(|c: char| c.is_ascii_digit()));
        // Web servers join the year to the time with a colon.
        let date = date.or(before.strip_suffix(':').filter(ends_in_year));
        // In `3.10 pm` the hour is not 10.
        let starts_number =
            date.is_some() || !before.ends_with(|c: char| c.is_ascii_digit() || c == '.' || c == ':');
        let after = starts_number.then(|| after_time(&text[at..], date.is_some(), words))??;
        // Git puts the year between the time and its offset.
        let (year, zone) = split_digits(after.trim_start_matches(' '));
        let after = if year.len() == 4 && after_zone(zone, words).is_empty() { year } else { after };
        Some([without_link(date.unwrap_or(before), words), after])
    })
}
