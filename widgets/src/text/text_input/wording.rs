//! Compares two texts word by word, whatever their case, accents, spacing and punctuation.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use crate::overlays::type_ahead::fold;

struct Words<'a> {
    written: Vec<&'a str>,
    folded: Vec<String>,
}

impl<'a> Words<'a> {
    fn of(text: &'a str) -> Self {
        // Unicode counts `example.com` as one word.
        let words =
            text.unicode_words().flat_map(|word| word.split(|c: char| c.is_ascii_punctuation() || c == '’'));
        let written: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        Self { folded: written.iter().map(|word| fold(word)).collect(), written }
    }

    fn missing_from(&self, other: &Self) -> Vec<&'a str> {
        let is_matched = matched(&self.folded, &other.folded);
        self.written
            .iter()
            .zip(is_matched)
            .filter(|(_, is_matched)| !is_matched)
            .map(|(word, _)| *word)
            .collect()
    }

    /// Whether `other` has them all, in this order, among at most `times` as many.
    fn lie_in(&self, other: &Self, times: usize) -> bool {
        let mut rest = other.folded.iter();
        (1..=times * self.folded.len()).contains(&other.folded.len())
            && self.folded.iter().all(|word| rest.any(|other| other == word))
    }
}

/// Says for each of `items` whether one of `others` is left to match it.
fn matched<T: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    others: impl IntoIterator<Item = T>,
) -> impl Iterator<Item = bool> {
    let mut left = FxHashMap::<T, isize>::default();
    others.into_iter().for_each(|other| *left.entry(other).or_default() += 1);
    items.into_iter().map(move |item| *left.entry(item).and_modify(|count| *count -= 1).or_insert(-1) >= 0)
}

pub(super) struct Wording<'a> {
    old: Words<'a>,
    new: Words<'a>,
}

impl<'a> Wording<'a> {
    pub(super) fn of(old: &'a str, new: &'a str) -> Self {
        Self { old: Words::of(old), new: Words::of(new) }
    }

    /// The old words that the new text lacks, as often as it lacks them.
    pub(super) fn gone(&self) -> Vec<&'a str> {
        self.old.missing_from(&self.new)
    }

    pub(super) fn come(&self) -> Vec<&'a str> {
        self.new.missing_from(&self.old)
    }

    pub(super) fn keeps_any(&self) -> bool {
        matched(&self.old.folded, &self.new.folded).any(|is_matched| is_matched)
    }

    /// As after a change of case, of spacing or of punctuation.
    pub(super) fn has_same_letters(&self) -> bool {
        !self.old.folded.is_empty() && self.old.folded.concat() == self.new.folded.concat()
    }

    /// As after insertions in several places, such as tags around a word or numbers before lines.
    pub(super) fn adds_words(&self) -> bool {
        self.old.lie_in(&self.new, 3)
    }

    /// As after stripping such tags.
    pub(super) fn drops_words(&self) -> bool {
        self.new.lie_in(&self.old, 2)
    }

    /// How many pairs of neighbours stay, and out of how many. Single words say less, since any two texts in a
    /// language share many.
    pub(super) fn kept_pairs(&self) -> (usize, usize) {
        let [old, new] = [&self.old, &self.new].map(|words| words.folded.windows(2));
        let all = old.len().max(new.len());
        (matched(old, new).filter(|is_matched| *is_matched).count(), all)
    }
}
