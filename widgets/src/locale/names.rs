//! The words in a language's dates, which are put into English for the parser.

use jiff::civil::{Date, date};
use tilepane_core::TextBuffer;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::dates::Dates;
use super::notation::DateStyle;
use super::phrase::Phrase;
use super::words::Word;

/// They say what a number counts, and the parser knows them.
const UNITS: [&str; 7] = ["年", "月", "日", "号", "년", "월", "일"];
/// What may lie between the words of one name.
const GAPS: [char; 4] = [' ', '.', '\'', '-'];
/// A word that the parser passes over.
const FILLER: &str = "of";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Month,
    Weekday,
    Other,
}

struct Name {
    words: Vec<String>,
    kind: Kind,
    english: String,
}

pub(crate) struct Names {
    /// Those of the most words come first, and then months.
    all: Vec<Name>,
    /// The words before a time, and those after it. They are no fillers, or the hour of `14 Uhr` would be a year.
    around_time: [Vec<String>; 2],
    /// Whether a date with its month's name starts with the year, as in Hungarian.
    pub(crate) has_year_first: bool,
}

fn is_letter(character: char) -> bool {
    character.is_alphabetic() || is_combining_mark(character) || "\u{200c}\u{200d}॰׳་".contains(character)
}

/// Without the accents and the Arabic vowel signs that people leave out.
fn folded(word: &str) -> String {
    word.to_lowercase()
        .nfd()
        .filter(|c| !matches!(c, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{655}'))
        .nfc()
        .collect()
}

fn words_of(text: &str) -> Vec<String> {
    text.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).map(folded).collect()
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_letter(c)).unwrap_or(text.len()))
}

impl Names {
    pub(super) fn new(dates: &Dates, say: impl Fn(Phrase) -> TextBuffer) -> Self {
        use DateStyle::*;
        let mut names = Vec::new();
        let mut add = |words: Vec<String>, kind, english: &dyn std::fmt::Display| {
            if !words.iter().all(|word| UNITS.contains(&&**word)) {
                names.push(Name { words, kind, english: english.to_string().to_lowercase() });
            }
        };
        let months: [Date; 12] = std::array::from_fn(|index| date(2026, index as i8 + 1, 15));
        for style in [Month, ShortMonth, Long, DayAndMonth, ShortDayAndMonth] {
            let texts = months.map(|month| words_of(&dates.named(month, style)));
            let is_filler = |word: &&String| texts.iter().all(|text| text.contains(word));
            // Vietnamese numbers its months, and another language's order would take the 4 of `3 tháng 4` for the day.
            if !dates.has_own_region && texts[0].iter().all(|word| is_filler(&word)) {
                continue;
            }
            texts[0].iter().filter(is_filler).for_each(|word| add(vec![word.clone()], Kind::Other, &FILLER));
            for (month, text) in months.iter().zip(&texts) {
                add(
                    text.iter().filter(|word| !is_filler(word)).cloned().collect(),
                    Kind::Month,
                    &month.strftime("%B"),
                );
            }
        }
        for (day, style) in
            (1..=7).flat_map(|day| [Weekday, ShortWeekday].map(|style| (date(2026, 1, day), style)))
        {
            add(words_of(&dates.named(day, style)), Kind::Weekday, &day.strftime("%A"));
        }
        for word in [Word::Yesterday, Word::Today, Word::Tomorrow] {
            add(words_of(&say(word.into())), Kind::Other, &word.english());
        }
        words_of(&say(Word::DateFillers.into()))
            .into_iter()
            .for_each(|word| add(vec![word], Kind::Other, &FILLER));
        names.sort_by_key(|name| (std::cmp::Reverse(name.words.len()), name.kind));
        let timed = say(Word::AroundTime.with("time", "0"));
        let around_time = <[&str; 2]>::from(timed.split_once('0').unwrap_or_default()).map(words_of);
        let sample = dates.named(date(2033, 11, 22), Long);
        Self { all: names, around_time, has_year_first: sample.find("33") < sample.find("22") }
    }

    /// Joins what came before a time and after it, without the words that belonged to it.
    pub(crate) fn join_around_time(&self, [before, after]: [&str; 2]) -> String {
        let [leading, trailing] = &self.around_time;
        let start = before.trim_end().trim_end_matches(is_letter);
        let (word, end) = split_word(after.trim_start());
        let before = if leading.contains(&folded(before[start.len()..].trim_end())) { start } else { before };
        [before, if trailing.contains(&folded(word)) { end } else { after }].join(" ")
    }

    /// The English for the name that `text` starts with, and the rest. Its first three letters or more stand for it.
    fn split<'a>(&self, text: &'a str) -> Option<(&str, &'a str)> {
        let (start, rest) = split_word(text);
        let start = folded(start);
        let after = |name: &Name| {
            name.words[1..].iter().try_fold(rest, |rest, wanted| {
                let (word, rest) = split_word(rest.trim_start_matches(GAPS));
                (folded(word) == *wanted).then_some(rest)
            })
        };
        let whole = self
            .all
            .iter()
            .filter(|name| name.words[0] == start)
            .filter_map(|name| Some((name, after(name)?)));
        let is_short = |name: &&Name| {
            name.kind != Kind::Other
                && start.chars().count() >= 3
                && matches!(&name.words[..], [only] if only.starts_with(&start))
        };
        let mut fitting: Vec<_> = whole.collect();
        if fitting.is_empty() {
            fitting.extend(self.all.iter().filter(is_short).map(|name| (name, rest)));
        }
        let &(best, rest) = fitting.first()?;
        let is_rival = |(other, left): &(&Name, &str)| {
            other.kind == best.kind && *left == rest && other.english != best.english
        };
        // Left as it is, an ambiguous word could be taken for an English one.
        Some((if fitting.iter().any(is_rival) { "?" } else { &best.english }, rest))
    }

    /// The text with each name that is known in English, and all else as it is.
    pub(crate) fn to_english(&self, mut text: &str) -> String {
        let mut english = String::new();
        while let Some(start) = text.find(is_letter) {
            let (word, rest) = self.split(&text[start..]).unwrap_or_else(|| split_word(&text[start..]));
            english.extend([&text[..start], word]);
            text = rest;
        }
        english + text
    }
}
