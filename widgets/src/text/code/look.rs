//! What a code editor adds to its rows: colours, backgrounds and the gutter.

use std::ops::Range;

use tilepane_core::style::{Align, BehaviorFlags, Cursor, Direction};
use tilepane_core::text::{TextAlign, TextSpan};
use tilepane_core::{Color, Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use super::line::{CodeLine, Mark};
use crate::Theme;
use crate::data::virtual_rows::Row;
use crate::text::highlight::{AnyHighlighter, Highlights};
use crate::text::text_input::area::Seen;
use crate::text::text_input::{Buffer, Decor, Editor, Search};

/// Between the gutter and the text.
pub(super) const PADDING: f32 = 8.0;
/// After the text, where the scrollbar is.
pub(super) const END_PADDING: f32 = 14.0;
/// In ems.
const DIGIT: f32 = 0.62;
/// Before and after a line's number.
const NUMBER_PADDING: [f32; 2] = [12.0, 8.0];

pub(super) type StyleLine<'a> = Box<dyn FnMut(&mut CodeLine) + 'a>;
pub(super) type FillGutter<'a> = Box<dyn FnMut(&mut Ui, usize) + 'a>;

/// What the program has chosen.
#[derive(Default)]
pub(super) struct Look<'a> {
    pub(super) highlighter: Option<AnyHighlighter>,
    pub(super) style_line: Option<StyleLine<'a>>,
    /// With its width.
    pub(super) gutter: Option<(f32, FillGutter<'a>)>,
    pub(super) hides_numbers: bool,
}

impl Look<'_> {
    /// The widths of the numbers and of the whole gutter.
    pub(super) fn widths(&self, lines: usize, font_size: f32) -> [f32; 2] {
        let digits = (lines.max(10).ilog10() + 1) as f32 * DIGIT * font_size;
        let numbers =
            if self.hides_numbers { 0.0 } else { digits.ceil() + NUMBER_PADDING[0] + NUMBER_PADDING[1] };
        [numbers, numbers + self.gutter.as_ref().map_or(0.0, |gutter| gutter.0)]
    }
}

/// A row that is being shown.
struct Shown {
    line: usize,
    line_start: usize,
    background: Option<Color>,
    is_current: bool,
    /// Its line's part of all the marks.
    marks: Range<usize>,
}

/// What is kept between runs.
#[derive(Default)]
pub(super) struct Kept {
    /// With the text that it has been told of, and that text's length.
    highlights: Option<(Highlights, Seen, usize)>,
    /// The least width of a row: the editor's, or while the text is scrolled sideways the widest row's so far.
    widest: f32,
    /// The selection, if it is a match and the find bar, or anything else, has the focus.
    current_match: Option<Range<usize>>,
    rows: Vec<Shown>,
    marks: Vec<(Range<usize>, Mark)>,
    spans: Vec<TextSpan>,
}

impl Kept {
    fn follow_edits(&mut self, editor: &Editor, highlighter: Option<AnyHighlighter>) {
        let text = editor.text();
        self.highlights = highlighter.map(|highlighter| {
            let kept = self.highlights.take();
            let highlights =
                match kept.filter(|(own, seen, _)| seen.is_of(editor) && *own.highlighter() == highlighter) {
                    Some((mut highlights, seen, length)) => {
                        if let Some(kept) = text.kept_since(seen.version) {
                            highlights.edit(
                                kept.head..length - kept.tail,
                                &text.get(kept.head..text.len() - kept.tail),
                            );
                        }
                        highlights
                    }
                    None => Highlights::new(highlighter, text.rope().into_owned()),
                };
            (highlights, Seen::of(editor), text.len())
        });
    }
}

pub(super) struct Lines<'a, 'b> {
    pub(super) look: Look<'b>,
    pub(super) kept: &'a mut Kept,
    pub(super) widths: [f32; 2],
    /// What is marked wherever it matches.
    pub(super) search: Option<&'a Search>,
    pub(super) theme: &'a Theme,
    /// The colour behind the text.
    pub(super) paper: Color,
    pub(super) is_scrolled_sideways: bool,
    pub(super) wraps: bool,
}

impl Lines<'_, '_> {
    fn current_tint(&self) -> Color {
        self.theme.text.with_alpha(0.045)
    }

    /// Asks the program about a row's line, unless the row before is in the same one.
    fn add_row(&mut self, text: &Buffer, bytes: Range<usize>, current: Option<usize>) -> bool {
        let Kept { rows, marks, .. } = &mut *self.kept;
        let starts_line = bytes.start == 0 || text.byte(bytes.start - 1) == Some(b'\n');
        if let Some(last) = rows.last().filter(|_| !starts_line) {
            rows.push(Shown { marks: last.marks.clone(), ..*last });
            return false;
        }
        let index = rows.last().map_or_else(|| text.line_of(bytes.start), |last| last.line + 1);
        let is_whole = starts_line && matches!(text.byte(bytes.end), None | Some(b'\r' | b'\n'));
        let (bytes, first_mark) = (if is_whole { bytes } else { text.line_at(bytes.start) }, marks.len());
        let mut line = CodeLine { text, index, bytes, background: None, marks };
        self.look.style_line.iter_mut().for_each(|style| style(&mut line));
        let (line_start, background) = (line.bytes.start, line.background);
        let is_current = current == Some(index);
        rows.push(Shown { line: index, line_start, background, is_current, marks: first_mark..marks.len() });
        starts_line
    }

    fn show_gutter_cell(&mut self, ui: &mut Ui, row: &Row, starts_line: bool) {
        let ([numbers, width], theme) = (self.widths, self.theme);
        let Some(&Shown { line, background, is_current, .. }) = self.kept.rows.last() else { return };
        let cell =
            Element::new().key(row.ordinal).absolute().top(row.top).inset_start(1).size(width, row.pitch);
        let cell = cell.direction(Direction::Row).align_items(Align::Start);
        // At rest the row's own background shows through, on whatever the program has put behind the editor.
        let cell = cell.when(self.is_scrolled_sideways, |cell| {
            let tint = background.or(is_current.then(|| self.current_tint())).unwrap_or_default();
            cell.background(self.paper).tint(tint).border_end(1, theme.border)
        });
        cell.show(ui, |ui| {
            if starts_line && numbers > 0.0 {
                let number = Element::new().width(numbers).shrink(0).padding_end(NUMBER_PADDING[1]);
                let color = if is_current { theme.text } else { theme.muted_text };
                number.text_align(TextAlign::End).color(color).show_text(ui, &TextBuffer::new(line + 1));
            }
            if let Some((width, fill)) = self.look.gutter.as_mut().filter(|_| starts_line) {
                let own = Element::new().direction(Direction::Row).align_items(Align::Center).shrink(0);
                let height = ui.text_style().line_advance();
                // What the program puts there can be no higher than a line.
                own.behavior(BehaviorFlags::DENSE)
                    .size(*width, height)
                    .color(theme.muted_text)
                    .show(ui, |ui| fill(ui, line));
            }
        });
    }
}

impl Decor for Lines<'_, '_> {
    fn begin(&mut self, ui: &mut Ui, editor: &Editor, rows: &mut dyn Iterator<Item = (&Row, Range<usize>)>) {
        let text = editor.text();
        let has_caret = ui.response().is_focused() || editor.caret.offset > 0;
        let current = (has_caret && editor.selection().is_empty()).then(|| text.line_of(editor.caret.offset));
        self.is_scrolled_sideways = ui.scroll_offset().x != 0.0;
        let (content, kept) = (ui.content_box().width(), self.kept.widest);
        self.kept.widest = (content + self.widths[1] + PADDING + END_PADDING)
            .max(if self.is_scrolled_sideways { kept } else { 0.0 });
        self.wraps = ui.text_style().wrap;
        let is_match = |selection: &Range<usize>| {
            self.search.is_some_and(|search| search.is_match(&text, selection.clone()))
        };
        self.kept.current_match =
            Some(editor.selection()).filter(|selection| !ui.response().is_focused() && is_match(selection));
        self.kept.rows.clear();
        self.kept.marks.clear();
        // The caret is scrolled clear of a sticky box that starts before the rows and reaches into the content box.
        let start = -(self.widths[1] + PADDING + 1.0);
        let gutter = Element::new().sticky().inset_start(start).margin_start(start).size(1.0 - start, 0);
        gutter.shrink(0).text_wrap(false).cursor(Cursor::Default).show(ui, |ui| {
            for (row, bytes) in rows {
                let starts_line = self.add_row(&text, bytes, current);
                if self.widths[1] > 0.0 {
                    self.show_gutter_cell(ui, row, starts_line);
                }
            }
        });
        self.kept.follow_edits(editor, self.look.highlighter.take());
        if let (Some((highlights, ..)), [first, .., last] | [first @ last]) =
            (&mut self.kept.highlights, &self.kept.rows[..])
        {
            highlights.update(ui, first.line..last.line + 1);
        }
    }

    fn style(&mut self, index: usize, row: Element) -> Element {
        let (&Shown { background, is_current, .. }, indent) =
            (&self.kept.rows[index], self.widths[1] + PADDING);
        // A row runs on under the scroller's padding, so that its background does.
        let row = row.margin_start(-indent).padding_start(indent).padding_end(END_PADDING);
        let row = if self.wraps { row.margin_end(-END_PADDING) } else { row.min_width(self.kept.widest) };
        let row = row.when(is_current, |row| row.tint(self.current_tint()));
        background.into_iter().fold(row, Painted::background)
    }

    fn spans(&mut self, index: usize, text: &Buffer, bytes: Range<usize>) -> &[TextSpan] {
        let Kept { highlights, rows, marks, spans, current_match, .. } = &mut *self.kept;
        let (row, within) =
            (&rows[index], |offset: usize| offset.clamp(bytes.start, bytes.end) - bytes.start);
        spans.clear();
        if let Some((highlights, ..)) = highlights {
            highlights.spans(row.line, row.line_start, self.theme, spans);
        }
        spans.retain_mut(|span| {
            span.range = within(span.range.start)..within(span.range.end);
            !span.range.is_empty()
        });
        let found = self.search.into_iter().flat_map(|search| search.touching(text, bytes.clone()));
        let [other, current] = match_colors(self.theme).map(Mark::Background);
        // A comment's colour would be too faint on the current match.
        let current =
            [current, Mark::Color(self.theme.text)].map(|mark| current_match.clone().zip(Some(mark)));
        let found = found.map(|found| (found, other)).chain(current.into_iter().flatten());
        for (range, mark) in marks[row.marks.clone()].iter().cloned().chain(found) {
            mark.lay_over(spans, within(range.start)..within(range.end));
        }
        spans
    }

    fn marks_selection(&self) -> bool {
        self.kept.current_match.is_some()
    }

    fn shown(&mut self, ui: &mut Ui, row: &Response) {
        if let Some(size) = self.is_scrolled_sideways.then(|| ui.size_of(row)).flatten()
            && size.x > self.kept.widest
        {
            self.kept.widest = size.x;
            ui.rerun();
        }
    }
}

/// Behind any match, and behind the current one.
fn match_colors(theme: &Theme) -> [Color; 2] {
    let [any, current] = if theme.is_dark { [0.2, 0.45] } else { [0.28, 0.5] };
    [Color::hex(0xf5c400).with_alpha(any), Color::hex(0xff8a00).with_alpha(current)]
}
