//! The words in a language's dates, which are put into English for the parser.

use jiff::civil::{Date, date};
use tilepane_core::TextBuffer;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::dates::Dates;
use super::notation::DateStyle;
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

/// Those of the most words come first, and then months.
pub(crate) struct Names(Vec<Name>);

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
    pub(super) fn new(dates: &Dates, say: impl Fn(Word) -> TextBuffer) -> Self {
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
            add(words_of(&say(word)), Kind::Other, &word.english());
        }
        words_of(&say(Word::DateFillers)).into_iter().for_each(|word| add(vec![word], Kind::Other, &FILLER));
        names.sort_by_key(|name| (std::cmp::Reverse(name.words.len()), name.kind));
        Self(names)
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
        let whole =
            self.0.iter().filter(|name| name.words[0] == start).filter_map(|name| Some((name, after(name)?)));
        let is_short = |name: &&Name| {
            name.kind != Kind::Other
                && start.chars().count() >= 3
                && matches!(&name.words[..], [only] if only.starts_with(&start))
        };
        let mut fitting: Vec<_> = whole.collect();
        if fitting.is_empty() {
            fitting.extend(self.0.iter().filter(is_short).map(|name| (name, rest)));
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
