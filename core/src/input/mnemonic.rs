//! The letter of a label that sets its widget off, and text in which a translator has marked it.

use std::fmt;
use std::ops::Range;

use unicode_normalization::char::decompose_canonical;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::keys::{Key, KeyPress};
use crate::TextBuffer;

/// What [`Interactive::mnemonic`](crate::Interactive::mnemonic) takes: a `char`, or a [`MarkedText`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mnemonic {
    letter: Option<char>,
    /// Its byte in the label, if that was marked.
    place: Option<u16>,
}

impl From<char> for Mnemonic {
    fn from(letter: char) -> Self {
        Self { letter: Some(letter).filter(|c| !(c.is_whitespace() || c.is_control())), place: None }
    }
}

impl From<&MarkedText> for Mnemonic {
    fn from(text: &MarkedText) -> Self {
        text.mnemonic
    }
}

/// Both ways, since `ς` and `σ` share only their capital, and `İ` and `i` only the small letter.
fn is_same_letter(a: char, b: char) -> bool {
    a.to_lowercase().next() == b.to_lowercase().next() || a.to_uppercase().eq(b.to_uppercase())
}

fn without_accents(letter: char) -> char {
    let mut base = None;
    decompose_canonical(letter, |part| _ = base.get_or_insert(part));
    base.unwrap_or(letter)
}

impl Mnemonic {
    /// The letter, if there is one.
    pub fn letter(self) -> Option<char> {
        self.letter
    }

    /// The bytes of `label` to underline: those that were marked, or else the letter's best occurrence, with the marks
    /// that combine with it.
    pub fn find_in(self, label: &str) -> Option<Range<usize>> {
        let letter = self.letter?;
        let rank = |&(at, cluster): &(usize, &str)| {
            let starts_word = !label[..at].ends_with(char::is_alphanumeric);
            let is_marked = self.place.is_some_and(|place| (at..at + cluster.len()).contains(&place.into()));
            (!is_marked, !starts_word, !cluster.contains(letter))
        };
        let clusters = label.grapheme_indices(true);
        let found = clusters.filter(|(_, cluster)| cluster.chars().any(|c| is_same_letter(c, letter)));
        found.min_by_key(rank).map(|(at, cluster)| at..at + cluster.len())
    }

    /// How far a press is from being this letter, or `None` if it is not. Only the nearest count.
    pub(crate) fn distance(self, press: &KeyPress) -> Option<u8> {
        let (Some(letter), Key::Char(pressed)) = (self.letter, press.key) else { return None };
        // With a Cyrillic layout on, an English label still answers to the key that has its letter printed on it.
        let is_foreign =
            !pressed.is_ascii() && (pressed.script() != Script::Latin || letter.is_ascii_digit());
        let matches = [
            is_same_letter(pressed, letter),
            is_same_letter(pressed, without_accents(letter)),
            is_foreign && press.place.is_some_and(|place| is_same_letter(place, without_accents(letter))),
        ];
        (0..).zip(matches).find_map(|(distance, matches)| matches.then_some(distance))
    }
}

/// A label with `&` before its mnemonic, as translators write them. `&&` is an ampersand, and so is one that no letter or
/// digit follows. It displays without the mark.
///
/// ```
/// # use tilepane_core::input::{MarkedText, Mnemonic};
/// let text = MarkedText::new("Speichern &unter…");
/// assert_eq!(text.to_string(), "Speichern unter…");
/// assert_eq!(Mnemonic::from(&text).letter(), Some('u'));
/// ```
pub struct MarkedText {
    text: TextBuffer,
    mnemonic: Mnemonic,
}

/// The characters of marked text, each with whether it was marked.
fn unmarked(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut rest = text.chars().peekable();
    std::iter::from_fn(move || {
        let first = rest.next()?;
        let escaped = rest.next_if(|&next| first == '&' && (next == '&' || next.is_alphanumeric()));
        Some(escaped.map_or((first, false), |next| (next, next != '&')))
    })
}

impl MarkedText {
    /// Reads the mark. The first counts, and text without one has no mnemonic.
    pub fn new(marked: impl fmt::Display) -> Self {
        let (marked, mut mnemonic, mut length) = (TextBuffer::new(marked), Mnemonic::default(), 0);
        for (letter, is_marked) in unmarked(&marked) {
            if is_marked {
                mnemonic = Mnemonic { letter: Some(letter), place: u16::try_from(length).ok() };
                break;
            }
            length += letter.len_utf8();
        }
        let plain = fmt::from_fn(|f| unmarked(&marked).try_for_each(|(c, _)| fmt::Write::write_char(f, c)));
        Self { text: TextBuffer::new(plain), mnemonic }
    }
}

impl fmt::Display for MarkedText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(mnemonic: impl Into<Mnemonic>, label: &str) -> String {
        let Some(bytes) = mnemonic.into().find_in(label) else { return label.into() };
        format!("{}[{}]{}", &label[..bytes.start], &label[bytes.clone()], &label[bytes.end..])
    }

    #[test]
    fn the_start_of_a_word_is_underlined_before_any_other_occurrence() {
        assert_eq!(shown('a', "Save As"), "Save [A]s");
        assert_eq!(shown('x', "Exit"), "E[x]it");
        assert_eq!(shown('ф', "Файл"), "[Ф]айл");
        assert_eq!(shown('e', "Cafe\u{301}"), "Caf[e\u{301}]");
        assert_eq!(shown('q', "Open"), "Open");
        assert_eq!(shown(' ', "Save As"), "Save As");
    }

    #[test]
    fn a_mark_says_which_occurrence_it_is() {
        let cases = [
            ("S&ave As", "S[a]ve As"),
            ("ファイル(&F)", "ファイル([F])"),
            ("R&&D &budget", "R&D [b]udget"),
            ("Salt & pepper&", "Salt & pepper&"),
            ("&One &two", "[O]ne two"),
        ];
        for (marked, expected) in cases {
            let text = MarkedText::new(marked);
            assert_eq!(shown(&text, &text.to_string()), expected);
        }
    }
}
