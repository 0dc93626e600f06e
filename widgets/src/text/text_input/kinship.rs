//! Whether the program edited a text, or put another in its place.
//!
//! A doubt counts as another text: losing the undo history is better than undoing into the wrong record.

use std::ops::Range;

use rustc_hash::FxHashSet;
use unicode_segmentation::UnicodeSegmentation;

use super::history::Change;
use super::wording::Wording;
use crate::overlays::type_ahead::fold;

/// From this length a text is a document, in which even a name or a number that changes is an edit.
const DOCUMENT: usize = 2048;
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
    let is_last_word = (last.start..=last.end).contains(&(at + removed.len()))
        && !removed.contains(char::is_whitespace)
        && is_most(length - removed.len(), length);
    // Two characters can be a symbol's spelling, as `:)` and `->` are.
    (is_inside && (last.len() < length || is_filtered)) || is_last_word || removed.chars().nth(2).is_none()
}

/// The texts share their first `head` and last `tail` bytes, which do not overlap. The user's last edit ended at
/// `typed_to` in the old one.
pub(super) fn is_edit(old: &str, new: &str, (head, tail): (usize, usize), typed_to: Option<usize>) -> bool {
    if old.is_empty() || new.is_empty() {
        // One symbol in an empty input, as from an emoji picker, is an edit and not another record.
        return new.graphemes(true).nth(1).is_none() && new.starts_with(|c: char| !c.is_alphanumeric());
    }
    let (kept, longer) = (head + tail, old.len().max(new.len()));
    let (is_insertion, is_deletion) = (kept == old.len(), kept == new.len() && 2 * kept >= old.len());
    let keeps_much = kept >= LEAST_BYTES && (is_insertion || is_deletion || is_most(kept, longer));
    if (longer >= DOCUMENT && keeps_much) || has_same_lines(old, new) {
        return true;
    }
    let is_in_word = |c: char| !c.is_whitespace();
    let before = old[..head].trim_end_matches(is_in_word);
    let after = old[old.len() - tail..].trim_start_matches(is_in_word);
    let [was, is] = [old, new].map(|text| sample(&text[before.len()..text.len() - after.len()]));
    let changed = Wording::of(was, is);
    if changed.has_same_letters() || (typed_to == Some(old.len() - tail) && is_completion(was, is)) {
        return true;
    }
    let start = if longer > SAMPLE { before.len() } else { 0 };
    let whole = Wording::of(sample(&old[start..]), sample(&new[start..]));
    let keeps_most_pairs = || {
        let (kept, all) = whole.kept_pairs();
        kept >= LEAST_PAIRS && is_most(kept, all)
    };
    if longer >= DOCUMENT && keeps_most_pairs() {
        return true;
    }
    let (gone, come) = (changed.gone(), changed.come());
    let is_address = was.contains(['@', '/']) && !was.contains(char::is_whitespace);
    // Two records from one template differ only in names and numbers, so replacing those means another record.
    if gone.iter().any(|word| is_address || word.contains(|c: char| c.is_uppercase() || c.is_numeric())) {
        return is_deletion && come.is_empty();
    }
    if is_insertion || is_deletion || whole.adds_words() || whole.drops_words() {
        return true;
    }
    let other_words = before.split_whitespace().chain(after.split_whitespace()).take(3).count();
    match (&gone[..], &come[..]) {
        // Numbers in another order, as a date's.
        ([], []) if was.contains(char::is_numeric) => false,
        ([one], [other]) if other_words > 0 && letters_of(one) == letters_of(other) => true,
        // One word was replaced throughout.
        ([one, more @ ..], _) if !more.is_empty() && more.iter().all(|word| word == one) => {
            whole.keeps_any() && come.len() <= 2 * gone.len()
        }
        // A shared ending is not enough, since two messages can have the same signature.
        ([_, _, ..], _) if before.is_empty() => false,
        _ => keeps_much || (other_words == 3 && 5 * kept >= 4 * longer) || keeps_most_pairs(),
    }
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE)]
}

fn is_most(part: usize, whole: usize) -> bool {
    4 * part >= 3 * whole
}

/// They are the same for a word whose letters were typed in the wrong order.
fn letters_of(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = word.chars().collect();
    letters.sort_unstable();
    letters
}

/// Whether `new` is `old` with the rest of a word. More digits make another number.
fn is_completion(old: &str, new: &str) -> bool {
    let is_number = |rest: &str| old.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric);
    fold(new).strip_prefix(&fold(old)).is_some_and(|rest| !is_number(rest))
}

/// As after sorting or indenting lines, or dropping those that repeat.
fn has_same_lines(old: &str, new: &str) -> bool {
    fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> {
        text.lines().map(str::trim).filter(|line| !line.is_empty())
    }
    // This spares nearly all other texts the hashing.
    let has_last = |text: &str, other| lines(other).next_back().is_some_and(|line| text.contains(line));
    has_last(old, new) && has_last(new, old) && lines(old).collect::<FxHashSet<_>>() == lines(new).collect()
}
