//! Shows the rows of a multi-line input that are near the viewport.

use std::collections::VecDeque;
use std::ops::Range;

use tilepane_core::geometry::Rect;
use tilepane_core::style::{Align, Direction};
use tilepane_core::text::{Caret, TextAlign, TextSpan, TextStyle};
use tilepane_core::{Element, Response, Styled, Typeset, Ui, percent};

use super::buffer::Buffer;
use super::display::Display;
use super::editor::Editor;
use super::long_lines::{LONG_LINE, LongLines};
use super::navigate::Form;
use super::pasted::is_break;
use super::segments;
use crate::data::virtual_rows::{Row, Source};

/// The width that the text asks for, so that the input does not grow as it is typed in.
pub(super) const NATURAL_WIDTH: f32 = 260.0;
/// As a negative margin, it keeps a line that does not wrap from asking for its own width.
pub(super) const BEYOND_ANY_LINE: f32 = 2e7;
/// How far beyond each side of the viewport a long line is shown.
pub(super) const OVERSCAN: f32 = 400.0;

/// Without wrapping the units are lines. With it they are the bytes, and one more for the end, which is a row of its
/// own after a line break.
#[derive(Clone, Copy)]
pub(super) struct Paragraphs<'a> {
    text: &'a Buffer,
    wraps: bool,
    units: usize,
}

impl<'a> Paragraphs<'a> {
    pub(super) fn new(text: &'a Buffer, wraps: bool) -> Self {
        Self { text, wraps, units: if wraps { text.len() + 1 } else { text.line_count() } }
    }

    pub(super) fn unit_at(self, offset: usize) -> usize {
        if self.wraps { offset } else { self.text.line_of(offset) }
    }

    pub(super) fn offset_of(self, unit: usize) -> usize {
        if self.wraps { unit } else { self.text.line_start(unit) }
    }

    /// The bytes of each of some neighbouring rows, without their breaks.
    pub(super) fn bytes_of(self, rows: &VecDeque<Row>) -> impl Iterator<Item = Range<usize>> {
        rows.iter().scan(self.offset_of(rows[0].units.start), move |next, row| {
            let end = match self.wraps {
                true => row.units.end.min(self.text.len()),
                false => self.text.paragraph_at(*next, usize::MAX).end,
            };
            Some(self.text.without_break(std::mem::replace(next, end)..end))
        })
    }
}

impl Source for Paragraphs<'_> {
    fn units(&self) -> usize {
        self.units
    }

    fn row_at(&self, unit: usize) -> Range<usize> {
        if !self.wraps {
            return unit..unit + 1;
        }
        let row = segments::row_at(self.text, self.text.floor(unit), true);
        let is_last = self.text.without_break(row.clone()).end == self.text.len();
        row.start..row.end + usize::from(is_last)
    }
}

/// What a code editor adds to the rows. A text area adds nothing.
pub(crate) trait Decor {
    /// Comes before the rows, each of which is given with its bytes. The other methods name them by their index.
    fn begin(
        &mut self,
        _ui: &mut Ui,
        _editor: &Editor,
        _rows: &mut dyn Iterator<Item = (&Row, Range<usize>)>,
    ) {
    }

    fn style(&mut self, _index: usize, row: Element) -> Element {
        row
    }

    /// The spans of some of a row's bytes, from the first of those.
    fn spans(&mut self, _index: usize, _text: &Buffer, _bytes: Range<usize>) -> &[TextSpan] {
        &[]
    }

    /// Whether the spans show the selection, as they do the current match.
    fn marks_selection(&self) -> bool {
        false
    }

    fn shown(&mut self, _ui: &mut Ui, _row: &Response) {}
}

impl Decor for () {}

/// Declares rows in one run.
pub(super) struct RowView<'a, D> {
    pub(super) display: Display<'a>,
    pub(super) decor: &'a mut D,
    pub(super) long_lines: &'a mut LongLines,
    pub(super) style: TextStyle,
    /// The distances from where a row starts that are in view.
    pub(super) in_view: Range<f64>,
    /// The first byte of the caret's row.
    pub(super) caret_row: usize,
    /// A place that is about to be scrolled to, which a long line shows instead of what is in view.
    pub(super) target: Option<Caret>,
    pub(super) reveals: bool,
    pub(super) finds_caret: bool,
    /// Where the caret was found, in the scroller's content.
    pub(super) caret_rect: Option<Rect>,
}

impl<D: Decor> RowView<'_, D> {
    pub(super) fn show(&mut self, ui: &mut Ui, index: usize, row: &Row, bytes: Range<usize>) -> Response {
        let (element, has_caret) = (Element::new().key(row.ordinal).shrink(0), bytes.start == self.caret_row);
        let element = if self.style.wrap {
            element.natural_width(NATURAL_WIDTH)
        } else {
            // A short line is aligned in the whole width, and an empty one still counts as content.
            element.align_self(Align::Start).min_width(percent(100)).margin_end(-BEYOND_ANY_LINE)
        };
        let element = self.decor.style(index, element);
        let response = if self.style.wrap || bytes.len() <= LONG_LINE {
            element.show(ui, |ui| self.show_text(ui, self.display, index, bytes, has_caret))
        } else {
            self.show_long_line(ui, element, index, bytes, has_caret)
        };
        self.decor.shown(ui, &response);
        self.move_caret_out_of(ui, &response, has_caret);
        response
    }

    fn show_text(
        &mut self,
        ui: &mut Ui,
        display: Display,
        index: usize,
        bytes: Range<usize>,
        has_caret: bool,
    ) {
        if has_caret && self.finds_caret {
            self.caret_rect = display.caret_rect(ui, &bytes);
        }
        display.show(ui, bytes.clone(), has_caret, self.decor.spans(index, display.text, bytes));
        if has_caret && self.reveals {
            ui.scroll_to_caret();
        }
    }

    /// Gives the caret's place from the corner of the box around `inner`.
    fn move_caret_out_of(&mut self, ui: &mut Ui, inner: &Response, has_caret: bool) {
        if has_caret && self.finds_caret {
            self.caret_rect =
                self.caret_rect.zip(ui.bounds_of(inner)).map(|(rect, at)| rect.translated(at.min));
        }
    }

    fn show_long_line(
        &mut self,
        ui: &mut Ui,
        row: Element,
        index: usize,
        line: Range<usize>,
        has_caret: bool,
    ) -> Response {
        let (display, text) = (self.display, self.display.text);
        let stretch = self.long_lines.get(ui, text, line.clone());
        stretch.remeasure(ui);
        let target = self.target.filter(|target| (line.start..=line.end).contains(&target.offset));
        let (view, overscan) = (self.in_view.clone(), f64::from(OVERSCAN));
        let wanted =
            match target.and_then(|target| stretch.piece_of(ui, text, target)).map(|piece| piece.across) {
                Some(across) if across.end < view.start || across.start > view.end => across,
                _ => view,
            };
        stretch.cover(ui, text, wanted.start - overscan..wanted.end + overscan);
        let (pieces, width): (Vec<_>, _) = (stretch.pieces().collect(), stretch.width());
        let (caret, mut shown) = (stretch.byte_beside(display.editor.caret), Vec::new());
        let response = row.show(ui, |ui| {
            let whole = Element::new()
                .direction(Direction::Column)
                .size(width.ceil() as f32, self.style.line_advance());
            let align = if self.style.right_to_left { TextAlign::Right } else { TextAlign::Left };
            let whole = whole.shrink(0).text_align(align).show(ui, |ui| {
                for piece in pieces {
                    let (bytes, has_caret) = (piece.bytes.clone(), has_caret && piece.bytes.contains(&caret));
                    let form =
                        if text.get(bytes.clone()).contains(is_break) { Form::Line } else { display.form };
                    let element = Element::new()
                        .key(piece.across.start.round() as u64)
                        .align_self(Align::Start)
                        .shrink(0);
                    // Margins place it, since a positioned box would be drawn over a gutter.
                    let element = element.margin_bottom(-self.style.line_advance());
                    let response = element.margin_start(piece.across.start as f32).show(ui, |ui| {
                        self.show_text(ui, Display { form, ..display }, index, bytes, has_caret);
                    });
                    self.move_caret_out_of(ui, &response, has_caret);
                    shown.push((piece.bytes.start, response));
                }
            });
            self.move_caret_out_of(ui, &whole, has_caret);
        });
        self.long_lines.get(ui, text, line).shown = shown;
        response
    }
}
