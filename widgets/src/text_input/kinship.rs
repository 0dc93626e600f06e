//! Whether the program edited a text, or put another in its place.
//!
//! A doubt counts as another text: losing the undo history is better than undoing into the wrong record.

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::history::Change;
use crate::type_ahead::fold;

/// Texts with less than this in common can be two names or subjects, however alike they are.
const LEAST_BYTES: usize = 64;
const LEAST_PAIRS: usize = 8;
/// How many bytes are compared word by word.
const SAMPLE: usize = 1 << 14;

/// Whether a change only mends what the user has just put at `last`, in a text of this `length`.
pub(super) fn is_mending(change: &Change, last: Range<usize>, length: usize) -> bool {
    let Change { at, removed, inserted } = change;
    let mut rest = removed.chars();
    let is_filtered = inserted.chars().all(|kept| rest.any(|other| other == kept));
    let is_inside = *at >= last.start && at + removed.len() <= last.end;
    // Two characters can be a symbol's spelling, as `:)` and `->` are.
    (is_inside && (last.len() < length || is_filtered)) || removed.chars().nth(2).is_none()
}

/// The texts share their first `head` and last `tail` bytes, which do not overlap.
pub(super) fn is_edit(old: &str, new: &str, (head, tail): (usize, usize)) -> bool {
    if old.is_empty() || new.is_empty() {
        // An emoji from a picker is no record.
        return new.graphemes(true).nth(1).is_none() && new.starts_with(|c: char| !c.is_alphanumeric());
    }
    let (kept, longer) = (head + tail, old.len().max(new.len()));
    let (is_insertion, is_deletion) = (kept == old.len(), kept == new.len() && 2 * kept >= old.len());
    if is_insertion || is_deletion || (kept >= LEAST_BYTES && is_most(kept, longer)) {
        return true;
    }
    if longer <= SAMPLE && 5 * kept >= 4 * longer && rewords_sentence(old, new, (head, tail)) {
        return true;
    }
    let start = if longer > SAMPLE { head } else { 0 };
    let [old, new] = [old, new].map(|text| fold(&text[start..text.floor_char_boundary(start + SAMPLE)]));
    let [old, new] = [&old, &new].map(|text| text.unicode_words().collect::<Vec<_>>());
    !old.is_empty()
        && (has_same_letters(&old, &new) || adds_words(&old, &new) || keeps_most_pairs(&old, &new))
}

fn is_most(part: usize, whole: usize) -> bool {
    4 * part >= 3 * whole
}

/// As after mending a word's spelling. Names and numbers do not count, since records differ in just those.
fn rewords_sentence(old: &str, new: &str, (head, tail): (usize, usize)) -> bool {
    let is_in_word = |c: char| !c.is_whitespace();
    let before = old[..head].trim_end_matches(is_in_word);
    let after = old[old.len() - tail..].trim_start_matches(is_in_word);
    let is_plain = |text: &str| {
        !text[before.len()..text.len() - after.len()]
            .contains(|c: char| c.is_uppercase() || c.is_numeric() || c == '@')
    };
    before.split_whitespace().chain(after.split_whitespace()).count() >= 3 && is_plain(old) && is_plain(new)
}

/// As after a change of case, of spacing or of punctuation.
fn has_same_letters(old: &[&str], new: &[&str]) -> bool {
    let letters = |words: &[&str]| words.concat().replace(|c: char| !c.is_alphanumeric(), "");
    letters(old) == letters(new)
}

/// As after insertions in several places, such as tags around a word or numbers before lines.
fn adds_words(old: &[&str], new: &[&str]) -> bool {
    let mut rest = new.iter();
    3 * old.len() >= new.len() && old.iter().all(|word| rest.any(|other| other == word))
}

/// As after replacing a word throughout. Pairs are counted, since any two texts in a language share many words.
fn keeps_most_pairs(old: &[&str], new: &[&str]) -> bool {
    let mut unmatched = FxHashMap::<&[&str], usize>::default();
    old.windows(2).for_each(|pair| *unmatched.entry(pair).or_default() += 1);
    let mut kept = 0;
    for pair in new.windows(2) {
        if let Some(count) = unmatched.get_mut(pair).filter(|count| **count > 0) {
            *count -= 1;
            kept += 1;
        }
    }
    kept >= LEAST_PAIRS && is_most(kept, old.len().max(new.len()) - 1)
}
