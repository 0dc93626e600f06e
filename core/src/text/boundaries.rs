//! The graphemes, words and paragraphs of a text. Each is found by looking only near an offset, so the length of
//! the text does not matter. Offsets are bytes, and lie between characters.

use std::ops::Range;

use unicode_properties::UnicodeEmoji;
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::dictionary::word_starts;
use super::scripts::{builds_emoji, needs_dictionary};

/// A word is looked for within this many bytes.
const WORD_REACH: usize = 1024;

/// The end of the grapheme that starts at or holds `offset`.
pub fn next_boundary(text: &str, offset: usize) -> usize {
    GraphemeCursor::new(offset, text.len(), true).next_boundary(text, 0).ok().flatten().unwrap_or(text.len())
}

/// The start of the grapheme that ends at or holds `offset`.
pub fn previous_boundary(text: &str, offset: usize) -> usize {
    GraphemeCursor::new(offset, text.len(), true).prev_boundary(text, 0).ok().flatten().unwrap_or(0)
}

/// Where the bytes start that Backspace deletes at `offset`. It takes back one keystroke: a combining mark without
/// its letter, but the whole of an emoji or a line break, and a variation selector with its character.
///
/// ```
/// # use tilepane_core::text::backspace_start;
/// assert_eq!(backspace_start("e\u{301}", 3), 1);
/// assert_eq!(backspace_start("a🇯🇵", 9), 1);
/// ```
pub fn backspace_start(text: &str, offset: usize) -> usize {
    let start = previous_boundary(text, offset);
    let grapheme = &text[start..offset];
    // The second test is for emoji that are newer than the tables.
    let is_emoji = |c: char| c.is_emoji_char() || matches!(c, '\u{1f000}'..='\u{1faff}');
    let is_selector =
        |c| matches!(c, '\u{180b}'..='\u{180d}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}');
    let ends_emoji = |c: char| is_emoji(c) || builds_emoji(c) || is_selector(c);
    if grapheme == "\r\n" || (grapheme.starts_with(is_emoji) && grapheme.ends_with(ends_emoji)) {
        return start;
    }
    start + grapheme.char_indices().rfind(|&(_, c)| !is_selector(c)).map_or(0, |(at, _)| at)
}

/// Unicode's rules make a word of each letter of some scripts. This joins those letters as a dictionary does.
fn join_by_dictionary(text: &str, edges: &mut Vec<usize>) {
    let is_letter = |edge: usize| text[edge..].starts_with(needs_dictionary);
    let (mut run, mut starts) = (0..0, None);
    let all = std::mem::take(edges);
    for (index, &edge) in all.iter().enumerate() {
        if edge >= run.end && is_letter(edge) {
            run = edge..all[index..].iter().copied().find(|&edge| !is_letter(edge)).unwrap_or(text.len());
            starts = word_starts(&text[run.clone()]);
        }
        let is_inside = |starts: &Vec<usize>| starts.binary_search(&(edge - run.start)).is_err();
        if !(run.start < edge && edge < run.end && starts.as_ref().is_some_and(is_inside)) {
            edges.push(edge);
        }
    }
}

/// The words, spaces and signs near `offset`, and the bytes that they cover.
fn segments(text: &str, offset: usize) -> (impl DoubleEndedIterator<Item = Range<usize>>, Range<usize>) {
    let near = text.floor_char_boundary(offset.saturating_sub(WORD_REACH))
        ..text.ceil_char_boundary(offset + WORD_REACH);
    let (first, text, mut edges) = (near.start, &text[near.clone()], vec![0]);
    for (start, part) in text.split_word_bound_indices() {
        // To Unicode `self.name` is one word, but not to an editor. `3.14` is to both.
        let dots = part.match_indices(['.', ':']).filter(|_| part.contains(char::is_alphabetic));
        edges.extend(dots.flat_map(|(dot, _)| [start + dot, start + dot + 1]).chain([start + part.len()]));
    }
    if !text.is_ascii() {
        join_by_dictionary(text, &mut edges);
    }
    ((1..edges.len()).map(move |index| first + edges[index - 1]..first + edges[index]), near)
}

fn is_blank(text: &str, segment: &Range<usize>) -> bool {
    text[segment.clone()].trim().is_empty()
}

/// A run of signs, such as `...` or `-->`, is passed in one move.
fn is_between_signs(text: &str, offset: usize) -> bool {
    let is_sign = |c: char| c.is_ascii_punctuation() && c != '_';
    text[..offset].ends_with(is_sign) && text[offset..].starts_with(is_sign)
}

/// The word, or else the space or sign, that a double click at `offset` selects. Between two words, `upstream` asks
/// for the first.
///
/// ```
/// # use tilepane_core::text::word_at;
/// assert_eq!(word_at("self.name = 3.14", 6, false), 5..9);
/// assert_eq!(word_at("self.name = 3.14", 13, false), 12..16);
/// ```
pub fn word_at(text: &str, offset: usize, upstream: bool) -> Range<usize> {
    let around = segments(text, offset).0.filter(|segment| (segment.start..=segment.end).contains(&offset));
    around
        .min_by_key(|segment| (is_blank(text, segment), (segment.start == offset) == upstream))
        .unwrap_or(offset..offset)
}

/// The last start of a word, or of a run of signs, before `offset`.
pub fn word_start_before(text: &str, offset: usize) -> usize {
    let (mut segments, near) = segments(text, offset);
    segments
        .rfind(|word| word.start < offset && !is_blank(text, word) && !is_between_signs(text, word.start))
        .map_or(near.start, |word| word.start)
}

/// The first end of a word, or of a run of signs, after `offset`. With `to_start` it is the first start of one.
pub fn word_edge_after(text: &str, offset: usize, to_start: bool) -> usize {
    let (segments, near) = segments(text, offset);
    let mut edges = segments
        .filter(|word| !is_blank(text, word))
        .map(|word| if to_start { word.start } else { word.end });
    edges.find(|&edge| edge > offset && !is_between_signs(text, edge)).unwrap_or(near.end)
}

/// The paragraph that `offset` is in, with its `\n`, as far as it lies within `reach` bytes. If it goes further, the
/// range may end inside a character.
pub fn paragraph_at(text: &str, offset: usize, reach: usize) -> Range<usize> {
    let (bytes, near) =
        (text.as_bytes(), offset.saturating_sub(reach)..offset.saturating_add(reach).min(text.len()));
    memchr::memrchr(b'\n', &bytes[near.start..offset]).map_or(near.start, |at| near.start + at + 1)
        ..memchr::memchr(b'\n', &bytes[offset..near.end]).map_or(near.end, |at| offset + at + 1)
}
