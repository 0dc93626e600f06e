//! Finding text. A long text is read a block at a time, so a near match is found without reading the rest.

use std::ops::Range;

use memchr::{memchr3, memmem};
use unicode_normalization::char::is_combining_mark;

use super::buffer::Buffer;
use super::segments::is_boundary;

const BLOCK: usize = 1 << 16;
/// The most bytes that a character has.
const CHAR: usize = 4;
/// How far back it can take to tell whether a grapheme starts. It is a whole number of flags.
const CONTEXT: usize = 64;

/// What to find in a [`Document`](crate::Document). A string converts to one that ignores case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search {
    /// The text. An empty one matches nothing.
    pub text: String,
    /// Whether capital and small letters differ.
    pub match_case: bool,
    /// Whether a match may not start or end inside a word.
    pub whole_word: bool,
}

impl<T: Into<String>> From<T> for Search {
    fn from(text: T) -> Self {
        Self { text: text.into(), ..Self::default() }
    }
}

/// The same for both cases of a letter.
fn fold(c: char) -> char {
    match c {
        'ς' => 'σ',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_combining_mark(c)
}

impl Search {
    /// Finds `text` in either case, also inside words.
    pub fn new(text: impl Into<String>) -> Self {
        Self::from(text)
    }

    /// Sets whether capital and small letters differ.
    pub fn match_case(self, match_case: bool) -> Self {
        Self { match_case, ..self }
    }

    /// Sets whether a match may not start or end inside a word.
    pub fn whole_word(self, whole_word: bool) -> Self {
        Self { whole_word, ..self }
    }

    /// The most bytes that a match and its two neighbours can have.
    fn reach(&self) -> usize {
        (self.text.len() + 2) * CHAR
    }

    /// Where the match that starts at `at` ends, if there is one.
    fn end_of_match(&self, text: &str, at: usize) -> Option<usize> {
        let mut rest = text.get(at..)?.chars();
        let is_same = |a, b| a == b || (!self.match_case && fold(a) == fold(b));
        self.text.chars().all(|wanted| rest.next().is_some_and(|c| is_same(c, wanted))).then_some(())?;
        let (after, end) = (rest.as_str(), text.len() - rest.as_str().len());
        let splits_word = (text[..at].ends_with(is_in_word) && self.text.starts_with(is_in_word))
            || (after.starts_with(is_in_word) && self.text.ends_with(is_in_word));
        // A selection cannot end inside a grapheme. The halves of `\r\n` can be found, to convert line breaks.
        let is_whole =
            [at, end].into_iter().all(|at| text.as_bytes().get(at) == Some(&b'\n') || is_boundary(text, at));
        (is_whole && !(self.whole_word && splits_word)).then_some(end)
    }

    /// The matches that start among `starts` in a string. They do not overlap.
    fn in_block(&self, text: &str, starts: Range<usize>) -> Vec<Range<usize>> {
        let Some(first) = self.text.chars().next() else { return Vec::new() };
        let lead = |c: char| c.encode_utf8(&mut [0; CHAR]).as_bytes()[0];
        let leads = [first, fold(first), first.to_uppercase().next().unwrap_or(first)].map(lead);
        let exact = self.match_case.then(|| memmem::Finder::new(&self.text));
        let candidate = |rest: &[u8]| match &exact {
            Some(exact) => exact.find(rest),
            None => memchr3(leads[0], leads[1], leads[2], rest),
        };
        let (mut found, mut from) = (Vec::new(), starts.start);
        while let Some(at) =
            candidate(&text.as_bytes()[from..]).map(|at| from + at).filter(|&at| at < starts.end)
        {
            let end = self.end_of_match(text, at);
            found.extend(end.map(|end| at..end));
            from = end.unwrap_or(at + 1);
        }
        found
    }

    /// The matches that start among these bytes, in lists of neighbours, of which some are empty.
    pub(crate) fn blocks<'a>(
        &'a self,
        text: &'a Buffer,
        starts: Range<usize>,
    ) -> impl Iterator<Item = Vec<Range<usize>>> + 'a {
        let (mut from, end) =
            (starts.start, if self.text.is_empty() { 0 } else { starts.end.min(text.len()) });
        std::iter::from_fn(move || {
            let to = (from < end).then(|| end.min(from + BLOCK))?;
            let base = text.floor(from.saturating_sub(CONTEXT));
            let mut found =
                self.in_block(&text.get(base..text.ceil(to + self.reach())), from - base..to - base);
            found.iter_mut().for_each(|found| *found = base + found.start..base + found.end);
            from = found.last().map_or(to, |last| last.end.max(to));
            Some(found)
        })
    }

    pub(crate) fn all<'a>(&'a self, text: &'a Buffer) -> impl Iterator<Item = Range<usize>> + 'a {
        self.blocks(text, 0..text.len()).flatten()
    }

    /// The matches that lie at least partly in these bytes.
    pub(crate) fn touching<'a>(
        &'a self,
        text: &'a Buffer,
        bytes: Range<usize>,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        let starts = bytes.start.saturating_sub(self.reach())..bytes.end;
        self.blocks(text, starts).flatten().filter(move |found| found.end > bytes.start)
    }

    pub(crate) fn is_match(&self, text: &Buffer, bytes: Range<usize>) -> bool {
        self.blocks(text, bytes.start..bytes.start + 1).flatten().next() == Some(bytes)
    }

    /// The first match from `offset` on, or else the first of all.
    pub(super) fn next(&self, text: &Buffer, offset: usize) -> Option<Range<usize>> {
        self.blocks(text, offset..text.len()).chain(self.blocks(text, 0..offset)).flatten().next()
    }

    /// The last match that starts before `offset`, or else the last of all.
    pub(super) fn previous(&self, text: &Buffer, offset: usize) -> Option<Range<usize>> {
        let last_in = |bytes: Range<usize>| {
            let mut starts = bytes.clone().step_by(BLOCK).rev();
            starts.find_map(|start| self.blocks(text, start..bytes.end.min(start + BLOCK)).flatten().last())
        };
        last_in(0..offset).or_else(|| last_in(offset..text.len()))
    }
}
