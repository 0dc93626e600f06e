//! Where a motion or a point takes the caret. Rows are laid out as they are needed, shown or not.

use std::ops::Range;

use tilepane_core::Ui;
use tilepane_core::glam::Vec2;
use tilepane_core::route::{Heading, Motion, Platform, Unit};
use tilepane_core::text::{Caret, TextBlock};

use super::buffer::Buffer;
use super::editor::Editor;
use super::indent::indentation;
use super::long_lines::{self, LONG_LINE, LongLines, Piece, Stretch};
use super::segments::{self, next_boundary, previous_boundary};

/// A one-line text is shaped within about this many bytes of the caret.
const LINE_REACH: usize = 1536;

/// How an editor shows its text.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Line,
    /// One line of bullets. Nothing may depend on what the characters are.
    Secret,
    Paragraphs,
}

/// The part of a one-line text that is shown while the caret is at `offset`.
pub(super) fn line_window(text: &Buffer, offset: usize) -> Range<usize> {
    let step = offset / LINE_REACH * LINE_REACH;
    segments::boundary_from(text, step.saturating_sub(LINE_REACH))
        ..segments::boundary_from(text, step + 2 * LINE_REACH)
}

/// The row that a caret is drawn in. At a cut in a long paragraph, that depends on its affinity.
pub(super) fn row_of(text: &Buffer, caret: Caret, wraps: bool) -> Range<usize> {
    let clings = caret.upstream && caret.offset > 0 && text.byte(caret.offset - 1) != Some(b'\n');
    segments::row_at(text, text.floor(caret.offset - usize::from(clings)), wraps)
}

/// Some of the text, laid out.
struct Part {
    start: usize,
    block: TextBlock,
    /// How far right of the content box's corner the block's lies.
    x: f32,
}

impl Part {
    fn inward(&self, caret: Caret) -> Caret {
        Caret { offset: caret.offset.saturating_sub(self.start), ..caret }
    }

    fn outward(&self, caret: Caret) -> Caret {
        Caret { offset: caret.offset + self.start, ..caret }
    }

    fn line(&self, caret: Caret) -> Range<usize> {
        let line = self.block.line_around(self.inward(caret));
        self.start + line.start..self.start + line.end
    }
}

pub(super) struct Navigator<'a, 'tree> {
    pub(super) ui: &'a mut Ui<'tree>,
    pub(super) text: &'a Buffer,
    pub(super) form: Form,
    /// Only for paragraphs that do not wrap.
    pub(super) long_lines: Option<&'a mut LongLines>,
}

impl Navigator<'_, '_> {
    fn lay_out(&mut self, bytes: Range<usize>) -> Part {
        let block = self.ui.lay_out_text(&self.text.get(bytes.clone()), self.form == Form::Line);
        Part { start: bytes.start, block, x: 0.0 }
    }

    fn lay_out_piece(&mut self, piece: Piece) -> Part {
        let (block, own) = long_lines::lay_out(self.ui, &self.text.get(piece.bytes.clone()));
        let left = self.mirrored(piece.across.start).min(self.mirrored(piece.across.end));
        Part { start: piece.bytes.start, block, x: left as f32 - own.start }
    }

    /// Turns an x into a distance from where a row starts, and back.
    fn mirrored(&mut self, x: f64) -> f64 {
        if self.ui.is_right_to_left() { f64::from(self.ui.content_box().width()) - x } else { x }
    }

    fn wraps(&self) -> bool {
        self.long_lines.is_none()
    }

    /// Lays out a row, or the piece of a long line that `choose` picks.
    fn part(
        &mut self,
        row: Range<usize>,
        choose: impl FnOnce(&mut Ui, &mut Stretch) -> Option<Piece>,
    ) -> Part {
        let lines = self.long_lines.as_mut().filter(|_| row.len() > LONG_LINE);
        let piece = lines.and_then(|lines| {
            let stretch = lines.get(self.ui, self.text, row.clone());
            choose(self.ui, stretch)
        });
        match piece {
            Some(piece) => self.lay_out_piece(piece),
            None => self.lay_out(row),
        }
    }

    fn part_at(&mut self, caret: Caret) -> Part {
        let text = self.text;
        if self.form == Form::Line {
            return self.lay_out(line_window(text, caret.offset));
        }
        let row = text.without_break(row_of(text, caret, self.wraps()));
        self.part(row, |ui, stretch| stretch.piece_of(ui, text, caret))
    }

    /// How far right of the content box's corner a caret lies.
    pub(super) fn x_of(&mut self, caret: Caret) -> f32 {
        let part = self.part_at(caret);
        part.x + part.block.caret_box(part.inward(caret)).min.x
    }

    /// The caret nearest to a point that is given from the corner of the row at `offset`.
    pub(super) fn caret_from_row(&mut self, offset: usize, mut point: Vec2) -> Caret {
        let (text, wraps, distance) = (self.text, self.wraps(), self.mirrored(point.x.into()));
        let (mut row, is_above) = (segments::row_at(text, offset, wraps), point.y < 0.0);
        loop {
            if is_above {
                let Some(before) = row.start.checked_sub(1) else { return Caret::before(0) };
                row = segments::row_at(text, text.floor(before), wraps);
            }
            let shown = text.without_break(row.clone());
            let part = self.part(shown.clone(), |ui, stretch| stretch.piece_at(ui, text, distance));
            point.y += if is_above { part.block.height() } else { 0.0 };
            if (0.0..part.block.height()).contains(&point.y) {
                return part.outward(part.block.caret_at(point - Vec2::X * part.x));
            }
            if !is_above {
                if shown.end == text.len() {
                    return Caret::after(text.len());
                }
                point.y -= part.block.height();
                row = segments::row_at(text, row.end, wraps);
            }
        }
    }

    /// Where a motion takes the editor's caret, or without `extend` its whole selection, and the column to keep to.
    pub(super) fn go(&mut self, editor: &Editor, motion: Motion, extend: bool) -> (Caret, Option<f32>) {
        let (selection, Motion(unit, heading)) = (editor.selection(), motion);
        let collapses = !extend && !selection.is_empty();
        let mut from = editor.caret;
        if collapses && matches!(unit, Unit::Grapheme | Unit::Line | Unit::Page) {
            from = if self.is_forward(from, heading) {
                Caret::after(selection.end)
            } else {
                Caret::before(selection.start)
            };
        }
        match unit {
            Unit::Grapheme if collapses => (from, None),
            Unit::Line | Unit::Page => self.vertically(from, motion, editor.column),
            _ => (self.destination(from, motion), None),
        }
    }

    /// Home in code goes to where the line's text starts, and from there to the start of its indentation.
    pub(super) fn past_indentation(&self, from: Caret, to: Caret) -> Caret {
        let line = self.text.line_at(from.offset);
        let first = indentation(self.text, line.clone()).end;
        if to.offset == line.start && !to.upstream && from.offset != first {
            Caret::before(first)
        } else {
            to
        }
    }

    fn is_forward(&mut self, caret: Caret, heading: Heading) -> bool {
        match heading {
            Heading::Back | Heading::Forward => heading == Heading::Forward,
            _ if self.form == Form::Secret => (heading == Heading::Right) != self.ui.is_right_to_left(),
            _ => {
                let part = self.part_at(caret);
                (heading == Heading::Right) != part.block.is_right_to_left(part.inward(caret))
            }
        }
    }

    fn vertically(
        &mut self,
        from: Caret,
        Motion(unit, heading): Motion,
        column: Option<f32>,
    ) -> (Caret, Option<f32>) {
        let part = self.part_at(from);
        let caret = part.block.caret_box(part.inward(from));
        let lines = if unit == Unit::Page {
            ((self.ui.content_box().height() / caret.height()).floor() - 1.0).max(1.0)
        } else {
            1.0
        };
        let distance = lines * caret.height() * if heading == Heading::Forward { 1.0 } else { -1.0 };
        if unit == Unit::Page {
            self.ui.shift_scroll(distance);
        }
        let x = column.unwrap_or(part.x + caret.min.x);
        (self.caret_from_row(part.start, Vec2::new(x, caret.center().y + distance)), Some(x))
    }

    /// Where any motion but one up or down ends.
    pub(super) fn destination(&mut self, from: Caret, Motion(unit, heading): Motion) -> Caret {
        let (text, form) = (self.text, self.form);
        if unit == Unit::Grapheme && matches!(heading, Heading::Left | Heading::Right) && form != Form::Secret
        {
            return self.sideways(from, heading == Heading::Right);
        }
        let forward = self.is_forward(from, heading);
        let within = match unit {
            Unit::Grapheme => previous_boundary(text, from.offset)..next_boundary(text, from.offset),
            Unit::Word if form != Form::Secret => {
                segments::word_start_before(text, from.offset)
                    ..segments::word_edge_after(text, from.offset, Platform::HOST == Platform::Windows)
            }
            Unit::LineEnd if !self.wraps() && text.line_at(from.offset).len() > LONG_LINE => {
                text.line_at(from.offset)
            }
            Unit::LineEnd if form == Form::Paragraphs => self.part_at(from).line(from),
            // From an end of a paragraph, it goes to that end of the next.
            Unit::ParagraphEnd if form == Form::Paragraphs => {
                let step = if forward {
                    next_boundary(text, from.offset)
                } else {
                    previous_boundary(text, from.offset)
                };
                text.line_at(step)
            }
            _ => 0..text.len(),
        };
        if forward { Caret::after(within.end) } else { Caret::before(within.start) }
    }

    /// One grapheme as they lie on screen, or on to the next line.
    fn sideways(&mut self, from: Caret, rightwards: bool) -> Caret {
        let (text, part) = (self.text, self.part_at(from));
        let (line, forward) = (part.line(from), rightwards != part.block.is_right_to_left(part.inward(from)));
        let wraps_at = |offset: usize| {
            let next = text.get(offset..text.ceil(offset + 1)).chars().next();
            self.form == Form::Paragraphs
                && next.is_some_and(|c| !c.is_control() && !matches!(c, '\u{2028}' | '\u{2029}'))
        };
        match part.block.beside(part.inward(from), rightwards).map(|caret| part.outward(caret)) {
            // The two sides of a wrap are one stop.
            Some(caret)
                if caret.offset == line.end
                    && wraps_at(line.end)
                    && forward
                    && part.block.beside(part.inward(caret), rightwards).is_none() =>
            {
                Caret::before(line.end)
            }
            Some(caret) => caret,
            None if self.form == Form::Line => from,
            None if forward && wraps_at(line.end) => Caret::before(line.end),
            None if forward && line.end < text.len() => Caret::before(next_boundary(text, line.end)),
            None if !forward && line.start > 0 => Caret::after(previous_boundary(text, line.start)),
            None => from,
        }
    }
}
