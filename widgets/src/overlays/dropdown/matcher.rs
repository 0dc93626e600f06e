//! How well a text matches what was typed, and which of its letters do.

use std::ops::Range;

use memchr::memmem::Finder;
use unicode_segmentation::UnicodeSegmentation;

use crate::overlays::type_ahead::{fold, fold_into};

/// What a word adds to a rank, by how it is found. The lowest rank comes first.
const AT_WORD_START: u32 = 1;
const ABBREVIATED: u32 = 2;
const INSIDE_WORD: u32 = 6;
const IN_HEADING: u32 = 8;
const SCATTERED: u32 = 12;
/// The ranks below this one are for texts that equal the query.
const STARTS_WITH_QUERY: u32 = 4;
/// Bounds the search for an abbreviation, which could otherwise take exponential time.
const MOST_TRIES: u32 = 48;

/// How far an option is from text that folds as it does: the same, the same but for case, or neither.
pub(super) fn remoteness(option: &str, typed: &str) -> u32 {
    let (option, typed) = (option.trim(), typed.trim());
    u32::from(option.to_lowercase() != typed.to_lowercase()) + u32::from(option != typed)
}

#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub(super) text: &'a str,
    /// Without the spaces around it.
    pub(super) folded: &'a str,
    /// That of its group, folded.
    pub(super) heading: &'a str,
}

struct Word {
    text: String,
    finder: Finder<'static>,
}

/// Matches the texts that hold each of its words, in any order.
pub(super) struct Query {
    pub(super) typed: String,
    folded: String,
    words: Vec<Word>,
    is_fuzzy: bool,
}

impl Query {
    pub(super) fn new(typed: &str, is_fuzzy: bool) -> Self {
        let folded = fold(typed.trim());
        // Only spaces separate words. Tabs and line breaks come from pasted cells, which should not match one option.
        let mut words: Vec<&str> = folded.split(' ').filter(|word| !word.is_empty()).collect();
        words.sort_unstable();
        words.dedup();
        let word = |text: &str| Word { text: text.into(), finder: Finder::new(text).into_owned() };
        Self { typed: typed.into(), words: words.into_iter().map(word).collect(), folded, is_fuzzy }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub(super) fn equals(&self, candidate: Candidate) -> bool {
        !self.is_empty() && candidate.folded == self.folded
    }

    /// Lower is better. Of two equally good fuzzy matches, the shorter text is.
    pub(super) fn rank(&self, candidate: Candidate) -> Option<u32> {
        let cost = match candidate.folded.strip_prefix(&self.folded) {
            Some("") => remoteness(candidate.text, &self.typed),
            Some(_) => STARTS_WITH_QUERY,
            None => {
                let costs = self.words.iter().map(|word| self.find(word, candidate, &mut |_| ()));
                STARTS_WITH_QUERY + 1 + costs.sum::<Option<u32>>()?
            }
        };
        let length = if self.is_fuzzy { candidate.folded.len().min(0xffff) as u32 } else { 0 };
        Some(cost.min(0xffff) << 16 | length)
    }

    /// The bytes of the text that match, in order, as whole graphemes.
    pub(super) fn marks(&self, candidate: Candidate) -> Vec<Range<usize>> {
        let mut is_found = vec![false; candidate.folded.len()];
        let mut mark = |range: Range<usize>| is_found[range].fill(true);
        if candidate.folded.starts_with(&self.folded) {
            mark(0..self.folded.len());
        } else {
            self.words.iter().for_each(|word| _ = self.find(word, candidate, &mut mark));
        }
        let (mut marks, mut folded) = (Vec::<Range<usize>>::new(), String::new());
        let indent = candidate.text.len() - candidate.text.trim_start().len();
        for (at, grapheme) in candidate.text.trim().grapheme_indices(true) {
            let (from, bytes) = (folded.len(), indent + at..indent + at + grapheme.len());
            fold_into(&mut folded, grapheme);
            match marks.last_mut() {
                _ if !is_found.get(from..folded.len()).is_some_and(|part| part.contains(&true)) => {}
                Some(last) if last.end == bytes.start => last.end = bytes.end,
                _ => marks.push(bytes),
            }
        }
        marks
    }

    /// The cost of the best way to find a word. `mark` is given the folded bytes that it is found in.
    fn find(&self, word: &Word, candidate: Candidate, mark: &mut impl FnMut(Range<usize>)) -> Option<u32> {
        let holds = |text: &str| word.finder.find(text.as_bytes());
        let in_heading = || holds(candidate.heading).map(|_| IN_HEADING);
        if !self.is_fuzzy {
            return holds(candidate.folded).map(|_| 0).or_else(in_heading);
        }
        let mut letters = candidate.folded.bytes();
        if !word.text.bytes().all(|wanted| letters.any(|letter| letter == wanted)) {
            return in_heading();
        }
        let text = Text::of(candidate);
        if let Some(at) =
            text.word_starts(0, &word.text).find(|&at| text.folded[at..].starts_with(&word.text))
        {
            mark(at..at + word.text.len());
            return Some(if at == 0 { 0 } else { AT_WORD_START });
        }
        if let Some(pieces) = text.abbreviate(0, &word.text, &mut { MOST_TRIES }, mark) {
            return Some((ABBREVIATED + pieces - 2).min(INSIDE_WORD - 1));
        }
        if let Some(at) = holds(text.folded) {
            mark(at..at + word.text.len());
            return Some(INSIDE_WORD);
        }
        in_heading().or_else(|| text.scatter(&word.text, mark))
    }
}

struct Text<'a> {
    folded: &'a str,
    /// The same bytes with their capitals, where folding has moved none.
    cased: &'a [u8],
}

impl<'a> Text<'a> {
    fn of(Candidate { text, folded, .. }: Candidate<'a>) -> Self {
        Self { folded, cased: if text.len() == folded.len() { text } else { folded }.as_bytes() }
    }

    /// Where words start with the first byte of `wanted`: after a space or a mark, and at the capital in `camelCase`.
    fn word_starts(&self, from: usize, wanted: &str) -> impl Iterator<Item = usize> {
        let (bytes, first) = (self.folded.as_bytes(), wanted.as_bytes()[0]);
        let starts_word = |at: usize| {
            let Some(before) = at.checked_sub(1).map(|before| self.cased[before]) else { return true };
            (before.is_ascii() && !before.is_ascii_alphanumeric())
                || (before.is_ascii_lowercase() && self.cased[at].is_ascii_uppercase())
        };
        (from..bytes.len()).filter(move |&at| bytes[at] == first && starts_word(at))
    }

    /// Finds `wanted` as the starts of words, as `gotf` is in "Go to file". Gives the number of those words.
    fn abbreviate(
        &self,
        from: usize,
        wanted: &str,
        tries: &mut u32,
        mark: &mut impl FnMut(Range<usize>),
    ) -> Option<u32> {
        if wanted.is_empty() {
            return Some(0);
        }
        for at in self.word_starts(from, wanted) {
            let shared = self.folded[at..].bytes().zip(wanted.bytes()).take_while(|(a, b)| a == b).count();
            for length in (1..=shared).rev().filter(|&length| wanted.is_char_boundary(length)) {
                *tries = tries.checked_sub(1)?;
                if let Some(pieces) = self.abbreviate(at + length, &wanted[length..], tries, mark) {
                    mark(at..at + length);
                    return Some(pieces + 1);
                }
            }
        }
        None
    }

    /// Finds the letters of `wanted` in order, as close together as their first possible end allows. Gives the cost.
    fn scatter(&self, wanted: &str, mark: &mut impl FnMut(Range<usize>)) -> Option<u32> {
        let mut forwards = self.folded.char_indices();
        for letter in wanted.chars() {
            forwards.find(|(_, other)| *other == letter)?;
        }
        let (end, mut start) = (forwards.offset(), 0);
        let mut backwards = self.folded[..end].char_indices();
        for letter in wanted.chars().rev() {
            start = backwards.rfind(|(_, other)| *other == letter)?.0;
            mark(start..start + letter.len_utf8());
        }
        Some(SCATTERED + (end - start - wanted.len()).min(0xff) as u32)
    }
}
