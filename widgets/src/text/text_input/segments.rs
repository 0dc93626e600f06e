//! The graphemes, words and rows of a text. Each is found by looking only near an offset, so the length of the
//! text does not matter.

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::buffer::Buffer;

/// A grapheme or a word is looked for within this many bytes.
const REACH: usize = 4096;
/// A wrapped paragraph of more bytes than this is shaped in rows of about [`PIECE`] bytes, each starting a new line.
const LONGEST_ROW: usize = 16 * 1024;
const PIECE: usize = 2048;
/// A piece ends after a space if there is one within this many bytes.
const PIECE_SLACK: usize = 256;

/// Asks a function of a string and an offset in it about the text around `offset`.
fn nearby(text: &Buffer, offset: usize, find: impl FnOnce(&str, usize) -> usize) -> usize {
    let (near, start) = text.around(offset, REACH);
    start + find(&near, offset - start)
}

pub(super) fn next_boundary(text: &Buffer, offset: usize) -> usize {
    nearby(text, offset, tilepane_core::text::next_boundary)
}

pub(super) fn previous_boundary(text: &Buffer, offset: usize) -> usize {
    nearby(text, offset, tilepane_core::text::previous_boundary)
}

fn is_plainly_apart(before: Option<u8>, after: Option<u8>) -> bool {
    before.zip(after).is_none_or(|(before, after)| before.is_ascii() && after.is_ascii() && before != b'\r')
}

/// Whether a boundary between characters is one between graphemes.
pub(super) fn is_boundary(text: &str, offset: usize) -> bool {
    let byte = |at: usize| text.as_bytes().get(at).copied();
    is_plainly_apart(byte(offset.wrapping_sub(1)), byte(offset))
        || GraphemeCursor::new(offset, text.len(), true).is_boundary(text, 0) == Ok(true)
}

/// The first boundary between graphemes at or after any `offset`.
pub(super) fn boundary_from(text: &Buffer, offset: usize) -> usize {
    let offset = text.ceil(offset);
    if is_plainly_apart(text.byte(offset.wrapping_sub(1)), text.byte(offset)) {
        return offset;
    }
    let (near, start) = text.around(offset, REACH);
    if is_boundary(&near, offset - start) { offset } else { next_boundary(text, offset) }
}

/// How many graphemes lie before `offset` in its line.
pub(super) fn column_of(text: &Buffer, offset: usize) -> usize {
    let before = text.line_at(offset).start..offset;
    if text.chunks(before.clone()).all(str::is_ascii) {
        before.len()
    } else {
        text.get(before).graphemes(true).count()
    }
}

/// The offset that many graphemes into a line, or its end.
pub(super) fn offset_of_column(text: &Buffer, line: Range<usize>, column: usize) -> usize {
    let found = text.get(line.clone()).grapheme_indices(true).nth(column).map(|(at, _)| line.start + at);
    found.unwrap_or(line.end)
}

/// The word, or the space or sign, at `offset`.
pub(super) fn word_at(text: &Buffer, offset: usize, upstream: bool) -> Range<usize> {
    let (near, start) = text.around(offset, REACH);
    let word = tilepane_core::text::word_at(&near, offset - start, upstream);
    start + word.start..start + word.end
}

pub(super) fn word_start_before(text: &Buffer, offset: usize) -> usize {
    nearby(text, offset, tilepane_core::text::word_start_before)
}

/// The end of the next word, or with `to_start` its start.
pub(super) fn word_edge_after(text: &Buffer, offset: usize, to_start: bool) -> usize {
    nearby(text, offset, |near, at| tilepane_core::text::word_edge_after(near, at, to_start))
}

/// Backspace deletes from here to `offset`, which may be less than a grapheme.
pub(super) fn backspace_start(text: &Buffer, offset: usize) -> usize {
    nearby(text, offset, tilepane_core::text::backspace_start)
}

/// Where a long line can be cut, at or soon after `offset`.
pub(super) fn cut(text: &Buffer, offset: usize) -> usize {
    let (from, to) = (offset.min(text.len()), (offset + PIECE_SLACK).min(text.len()));
    let after_space = (from..to).find(|&at| text.byte(at) == Some(b' ')).map_or(from, |at| at + 1);
    boundary_from(text, after_space).min(text.ceil(to))
}

/// The paragraph that `offset` is in, with its line break, or the piece of it if it `wraps` and is very long.
pub(super) fn row_at(text: &Buffer, offset: usize, wraps: bool) -> Range<usize> {
    let paragraph = text.paragraph_at(offset, if wraps { LONGEST_ROW + 1 } else { usize::MAX });
    if paragraph.len() <= LONGEST_ROW || !wraps {
        return paragraph;
    }
    let indices = (offset / PIECE).saturating_sub(2).max(1)..offset / PIECE + 3;
    let starts_row = |&cut: &usize| !matches!(text.byte(cut), None | Some(b'\r' | b'\n'));
    indices.map(|index| cut(text, index * PIECE)).filter(starts_row).fold(paragraph, |row, cut| {
        if cut <= offset { row.start.max(cut)..row.end } else { row.start..row.end.min(cut) }
    })
}
