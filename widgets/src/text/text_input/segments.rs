//! The graphemes, words, paragraphs and rows of a text. Each is found by looking only near an offset, so
//! the length of the text does not matter.

use std::ops::Range;

use memchr::{memchr, memrchr};
use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

/// A word is looked for within this many bytes.
const WORD_REACH: usize = 1024;
/// A paragraph of more bytes than this is shaped in rows of about [`PIECE`] bytes, each starting a new line.
const LONGEST_ROW: usize = 16 * 1024;
const PIECE: usize = 2048;
/// A piece ends after a space if there is one within this many bytes.
const PIECE_SLACK: usize = 256;

pub(super) fn next_boundary(text: &str, offset: usize) -> usize {
    GraphemeCursor::new(offset, text.len(), true).next_boundary(text, 0).ok().flatten().unwrap_or(text.len())
}

pub(super) fn previous_boundary(text: &str, offset: usize) -> usize {
    GraphemeCursor::new(offset, text.len(), true).prev_boundary(text, 0).ok().flatten().unwrap_or(0)
}

/// The first boundary between graphemes at or after any `offset`.
pub(super) fn boundary_from(text: &str, offset: usize) -> usize {
    let offset = text.ceil_char_boundary(offset);
    let is_boundary = GraphemeCursor::new(offset, text.len(), true).is_boundary(text, 0) == Ok(true);
    if is_boundary { offset } else { next_boundary(text, offset) }
}

/// The words, spaces and signs near `offset`, and the bytes that they cover.
fn segments(text: &str, offset: usize) -> (impl DoubleEndedIterator<Item = Range<usize>>, Range<usize>) {
    let near = text.floor_char_boundary(offset.saturating_sub(WORD_REACH))
        ..text.ceil_char_boundary(offset + WORD_REACH);
    let mut edges = vec![near.start];
    for (at, part) in text[near.clone()].split_word_bound_indices() {
        let start = near.start + at;
        // To Unicode `self.name` is one word, but not to an editor. `3.14` is to both.
        let dots = part.match_indices(['.', ':']).filter(|_| part.contains(char::is_alphabetic));
        edges.extend(dots.flat_map(|(dot, _)| [start + dot, start + dot + 1]).chain([start + part.len()]));
    }
    ((1..edges.len()).map(move |index| edges[index - 1]..edges[index]), near)
}

fn is_blank(text: &str, segment: &Range<usize>) -> bool {
    text[segment.clone()].trim().is_empty()
}

/// A run of signs, such as `...` or `-->`, is passed in one move.
fn is_between_signs(text: &str, offset: usize) -> bool {
    let is_sign = |c: char| c.is_ascii_punctuation() && c != '_';
    text[..offset].ends_with(is_sign) && text[offset..].starts_with(is_sign)
}

/// The word, or the space or sign, at `offset`.
pub(super) fn segment_at(text: &str, offset: usize, upstream: bool) -> Range<usize> {
    let around = segments(text, offset).0.filter(|segment| (segment.start..=segment.end).contains(&offset));
    around
        .min_by_key(|segment| (is_blank(text, segment), (segment.start == offset) == upstream))
        .unwrap_or(offset..offset)
}

pub(super) fn word_start_before(text: &str, offset: usize) -> usize {
    let (mut segments, near) = segments(text, offset);
    segments
        .rfind(|word| word.start < offset && !is_blank(text, word) && !is_between_signs(text, word.start))
        .map_or(near.start, |word| word.start)
}

/// The end of the next word, or with `to_start` its start.
pub(super) fn word_edge_after(text: &str, offset: usize, to_start: bool) -> usize {
    let (segments, near) = segments(text, offset);
    let mut edges = segments
        .filter(|word| !is_blank(text, word))
        .map(|word| if to_start { word.start } else { word.end });
    edges.find(|&edge| edge > offset && !is_between_signs(text, edge)).unwrap_or(near.end)
}

/// The paragraph that `offset` is in, with its line break, as far as it lies within `reach` bytes.
pub(super) fn paragraph_at(text: &str, offset: usize, reach: usize) -> Range<usize> {
    let (bytes, near) =
        (text.as_bytes(), offset.saturating_sub(reach)..offset.saturating_add(reach).min(text.len()));
    memrchr(b'\n', &bytes[near.start..offset]).map_or(near.start, |at| near.start + at + 1)
        ..memchr(b'\n', &bytes[offset..near.end]).map_or(near.end, |at| offset + at + 1)
}

/// The same bytes without the line break at their end.
pub(super) fn without_break(text: &str, bytes: Range<usize>) -> Range<usize> {
    let part = &text[bytes.clone()];
    let line = part.strip_suffix('\n').map_or(part, |line| line.strip_suffix('\r').unwrap_or(line));
    bytes.start..bytes.start + line.len()
}

/// Where a long paragraph is cut, near a multiple of [`PIECE`].
fn cut(text: &str, index: usize) -> usize {
    let (from, to) = ((index * PIECE).min(text.len()), (index * PIECE + PIECE_SLACK).min(text.len()));
    let after_space = memchr(b' ', &text.as_bytes()[from..to]).map_or(from, |at| from + at + 1);
    boundary_from(text, after_space).min(text.ceil_char_boundary(to))
}

/// The paragraph that `offset` is in, with its line break, or the piece of it if it is very long.
pub(super) fn row_at(text: &str, offset: usize) -> Range<usize> {
    let paragraph = paragraph_at(text, offset, LONGEST_ROW + 1);
    if paragraph.len() <= LONGEST_ROW {
        return paragraph;
    }
    let cuts = ((offset / PIECE).saturating_sub(2).max(1)..offset / PIECE + 3).map(|index| cut(text, index));
    let starts_row = |&cut: &usize| !matches!(text.as_bytes().get(cut), None | Some(b'\r' | b'\n'));
    cuts.filter(starts_row).fold(paragraph, |row, cut| {
        if cut <= offset { row.start.max(cut)..row.end } else { row.start..row.end.min(cut) }
    })
}
