//! Lines that do not wrap and are too long to shape whole.
//!
//! Only a stretch of short pieces near the view is measured. Each lies exactly beside the last, so scrolling moves
//! nothing, and the width of the rest is estimated from the line's first piece. Distances are from the edge of the
//! content box where a row starts.

use std::collections::VecDeque;
use std::ops::Range;

use tilepane_core::text::{Caret, TextBlock};
use tilepane_core::{Response, Ui};

use super::buffer::{Buffer, Kept};
use super::pasted::is_break;
use super::segments::{boundary_from, cut};

/// A line of more bytes than this is shown in pieces.
pub(super) const LONG_LINE: usize = 4096;
const PIECE: usize = 384;
/// Within this many bytes of what is known, the way there is measured and not estimated.
const WALK: usize = 8192;
/// Text without width would otherwise all be shaped.
const MOST_PIECES: usize = 64;
/// No estimate is wider, so that an `f32` still holds whole pixels.
const WIDEST: f64 = 12e6;

/// Some bytes of a long line.
#[derive(Clone)]
pub(super) struct Piece {
    pub(super) bytes: Range<usize>,
    pub(super) across: Range<f64>,
}

/// Lays a piece out on one line, and says which part of the block's width it takes.
pub(super) fn lay_out(ui: &mut Ui, piece: &str) -> (TextBlock, Range<f32>) {
    let block = ui.lay_out_text(piece, piece.contains(is_break));
    let boxes = block.boxes(0..piece.len()).into_iter().map(|(covered, _)| covered.min.x..covered.max.x);
    let across = boxes.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end));
    (block, across.unwrap_or_default())
}

/// The measured part of one line. A position counts bytes from the end of the line that lies where a row starts.
pub(super) struct Stretch {
    line: Range<usize>,
    /// Whether the line runs against the layout, so that positions count from its last byte.
    is_reversed: bool,
    pixels_per_byte: f64,
    /// The position and the distance at which the pieces start.
    from: usize,
    x: f64,
    /// The length and the width of each.
    pieces: VecDeque<(usize, f64)>,
    /// The boxes that last showed pieces, by their first bytes.
    pub(super) shown: Vec<(usize, Response)>,
    is_used: bool,
}

impl Stretch {
    fn new(ui: &mut Ui, text: &Buffer, line: Range<usize>) -> Self {
        let first = text.get(line.start..cut(text, line.start + PIECE).min(line.end));
        let (block, across) = lay_out(ui, &first);
        let usual = f64::from(across.end - across.start) / first.len() as f64;
        Self {
            is_reversed: block.is_right_to_left(Caret::default()) != ui.is_right_to_left(),
            pixels_per_byte: usual.max(0.1).min(WIDEST / line.len() as f64),
            line,
            from: 0,
            x: 0.0,
            pieces: VecDeque::new(),
            shown: Vec::new(),
            is_used: true,
        }
    }

    fn offset(&self, position: usize) -> usize {
        if self.is_reversed { self.line.end - position } else { self.line.start + position }
    }

    fn position(&self, offset: usize) -> usize {
        if self.is_reversed { self.line.end - offset } else { offset - self.line.start }
    }

    fn bytes(&self, positions: Range<usize>) -> Range<usize> {
        let (a, b) = (self.offset(positions.start), self.offset(positions.end));
        a.min(b)..a.max(b)
    }

    /// The position and the distance at which the pieces end.
    fn end(&self) -> (usize, f64) {
        self.pieces.iter().fold((self.from, self.x), |(to, x), piece| (to + piece.0, x + piece.1))
    }

    pub(super) fn width(&self) -> f64 {
        let (to, x) = self.end();
        x + (self.line.len() - to) as f64 * self.pixels_per_byte
    }

    pub(super) fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().scan((self.from, self.x), |next, &(length, width)| {
            let (from, x) = std::mem::replace(next, (next.0 + length, next.1 + width));
            Some(Piece { bytes: self.bytes(from..next.0), across: x..next.1 })
        })
    }

    /// Measures one more piece at either end, and says whether there was one.
    fn extend(&mut self, ui: &mut Ui, text: &Buffer, outwards: bool) -> bool {
        let edge = self.offset(if outwards { self.end().0 } else { self.from });
        let bytes = match edge.checked_sub(PIECE).filter(|&at| at > self.line.start) {
            _ if outwards != self.is_reversed => edge..cut(text, edge + PIECE).min(self.line.end),
            Some(at) => cut(text, at)..edge,
            None => self.line.start..edge,
        };
        if bytes.is_empty() {
            return false;
        }
        let across = lay_out(ui, &text.get(bytes.clone())).1;
        let piece = (bytes.len(), f64::from(across.end - across.start));
        if outwards {
            self.pieces.push_back(piece);
        } else {
            self.pieces.push_front(piece);
            (self.from, self.x) = (self.from - piece.0, self.x - piece.1);
            // The estimate of what lies before has turned out wrong.
            if self.from == 0 || self.x <= 0.0 {
                self.x = self.from as f64 * self.pixels_per_byte;
            }
        }
        true
    }

    /// Starts anew at a position, unless that is near enough to measure the way there.
    fn approach(&mut self, text: &Buffer, position: usize) {
        let (to, end) = self.end();
        if (self.from.saturating_sub(WALK)..=to + WALK).contains(&position) {
            return;
        }
        let offset = boundary_from(text, self.offset(position)).min(self.line.end);
        (self.from, self.x) = match self.position(offset) {
            from if from <= WALK => (0, 0.0),
            from if from < self.from => (from, self.x * from as f64 / self.from as f64),
            from => (from, end + from.saturating_sub(to) as f64 * self.pixels_per_byte),
        };
        self.pieces.clear();
    }

    /// Measures the pieces at these distances, or the nearest one.
    fn reach(&mut self, ui: &mut Ui, text: &Buffer, wanted: &Range<f64>) {
        let ((to, end), middle) = (self.end(), wanted.start.midpoint(wanted.end).max(0.0));
        if wanted.end < self.x && self.from > 0 {
            self.approach(text, (self.from as f64 * middle / self.x) as usize);
        } else if wanted.start > end {
            let beyond = ((middle - end) / self.pixels_per_byte) as usize;
            self.approach(text, to.saturating_add(beyond).min(self.line.len()));
        }
        for _ in 0..MOST_PIECES {
            let has_grown = ((self.end().1 < wanted.end || self.pieces.is_empty())
                && self.extend(ui, text, true))
                || ((self.x > wanted.start || self.pieces.is_empty()) && self.extend(ui, text, false));
            if !has_grown {
                break;
            }
        }
    }

    /// Like [`reach`](Self::reach), and forgets the other pieces.
    pub(super) fn cover(&mut self, ui: &mut Ui, text: &Buffer, wanted: Range<f64>) {
        self.reach(ui, text, &wanted);
        while self.pieces.len() > 1 && self.x + self.pieces[0].1 < wanted.start {
            (self.from, self.x) = (self.from + self.pieces[0].0, self.x + self.pieces[0].1);
            self.pieces.pop_front();
        }
        self.pieces
            .truncate(self.pieces().take_while(|piece| piece.across.start <= wanted.end).count().max(1));
    }

    pub(super) fn piece_at(&mut self, ui: &mut Ui, text: &Buffer, distance: f64) -> Option<Piece> {
        self.reach(ui, text, &(distance..distance));
        self.pieces().find(|piece| distance < piece.across.end).or_else(|| self.pieces().last())
    }

    /// The byte of the line that decides which piece a caret is drawn in.
    pub(super) fn byte_beside(&self, caret: Caret) -> usize {
        caret.offset.saturating_sub(caret.upstream.into()).clamp(self.line.start, self.line.end - 1)
    }

    pub(super) fn piece_of(&mut self, ui: &mut Ui, text: &Buffer, caret: Caret) -> Option<Piece> {
        let byte = self.byte_beside(caret);
        let position = self.position(byte) - usize::from(self.is_reversed);
        self.approach(text, position);
        while position < self.from && self.extend(ui, text, false) {}
        while position >= self.end().0 && self.extend(ui, text, true) {}
        self.pieces().find(|piece| piece.bytes.contains(&byte))
    }

    /// Takes the widths of the pieces that were shown, if a font that came late has changed them.
    pub(super) fn remeasure(&mut self, ui: &mut Ui) {
        for (start, shown) in std::mem::take(&mut self.shown) {
            let index = self.pieces().position(|piece| piece.bytes.start == start);
            if let Some((index, size)) = index.zip(ui.size_of(&shown))
                && (self.pieces[index].1 - f64::from(size.x)).abs() > 2.0
            {
                self.pieces[index].1 = size.x.into();
            }
        }
    }

    /// Follows some edits to a text of `length` bytes, and says whether anything that it knows still holds.
    fn follow(&mut self, text: &Buffer, kept: Kept, length: usize) -> bool {
        let (changed, moved) = (kept.head..length - kept.tail, |offset: usize| offset + text.len() - length);
        let edge = self.offset(self.from);
        // A box keeps its old size until the next layout.
        self.shown.clear();
        if changed.end < self.line.start {
            self.line = moved(self.line.start)..moved(self.line.end);
        } else if changed.start <= self.line.end + 1 {
            let (is_kept, inside) = match self.is_reversed {
                true => (
                    changed.end + usize::from(self.from > 0) <= edge,
                    text.len() - kept.tail.min(length - edge),
                ),
                false => (changed.start >= edge + usize::from(self.from > 0), edge.min(kept.head)),
            };
            self.line = text.line_at(inside);
            self.pieces.clear();
            return is_kept && self.line.len() > LONG_LINE.max(self.from) && self.offset(self.from) == inside;
        }
        true
    }
}

/// The long lines in and near the view.
#[derive(Default)]
pub(super) struct LongLines(Vec<Stretch>);

impl LongLines {
    pub(super) fn get(&mut self, ui: &mut Ui, text: &Buffer, line: Range<usize>) -> &mut Stretch {
        let index = self.0.iter().position(|stretch| stretch.line == line).unwrap_or_else(|| {
            self.0.push(Stretch::new(ui, text, line));
            self.0.len() - 1
        });
        self.0[index].is_used = true;
        &mut self.0[index]
    }

    pub(super) fn follow(&mut self, text: &Buffer, kept: Kept, length: usize) {
        self.0.retain_mut(|stretch| stretch.follow(text, kept, length));
    }

    /// Forgets those that were not asked for since the last call, and says whether any are left.
    pub(super) fn sweep(&mut self) -> bool {
        self.0.retain_mut(|stretch| std::mem::take(&mut stretch.is_used));
        !self.0.is_empty()
    }
}
