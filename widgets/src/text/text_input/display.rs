//! What is drawn for some of an editor's text.

use std::ops::Range;

use tilepane_core::geometry::Rect;
use tilepane_core::text::{Caret, TextMarks, TextSpan};
use tilepane_core::{Color, TextBuffer, Ui};
use unicode_segmentation::UnicodeSegmentation;

use super::buffer::Buffer;
use super::editor::Editor;
use super::navigate::Form;
use super::segments::next_boundary;

/// What a secret shows for each grapheme.
pub(super) const BULLET: &str = "•";

#[derive(Clone, Copy)]
pub(super) struct Display<'a> {
    pub(super) editor: &'a Editor,
    pub(super) text: &'a Buffer,
    /// With its colour.
    pub(super) hint: Option<(&'a str, Color)>,
    pub(super) form: Form,
    pub(super) is_focused: bool,
    /// `None` hides the selection.
    pub(super) selection_color: Option<Color>,
}

/// The length of the bullets that stand for a secret.
pub(super) fn hidden_length(secret: &str) -> usize {
    secret.graphemes(true).count() * BULLET.len()
}

/// The offset in a secret that lies this `length` of bullets after `start`.
pub(super) fn past_bullets(secret: &Buffer, start: usize, length: usize) -> usize {
    (0..length / BULLET.len()).fold(start, |offset, _| next_boundary(secret, offset))
}

impl Display<'_> {
    /// An offset in the text as one in what is shown for these bytes.
    fn inside(&self, bytes: &Range<usize>, offset: usize) -> usize {
        let before = bytes.start..offset.clamp(bytes.start, bytes.end);
        if self.form == Form::Secret { hidden_length(&self.text.get(before)) } else { before.len() }
    }

    /// Where the caret is in the enclosing box, which is about to show these bytes. If its layout then changes, the
    /// view runs again.
    pub(super) fn caret_rect(&self, ui: &mut Ui, bytes: &Range<usize>) -> Option<Rect> {
        let caret = Caret { offset: self.inside(bytes, self.editor.caret.offset), ..self.editor.caret };
        ui.text_layout().filter(|layout| layout.is_arranged()).map(|layout| layout.caret_box(caret))
    }

    /// Shows these bytes in the enclosing box. `has_caret` says whether the caret is among them.
    pub(super) fn show(&self, ui: &mut Ui, bytes: Range<usize>, has_caret: bool, spans: &[TextSpan]) {
        let Self { editor, text, form, .. } = *self;
        let (part, selection) = (text.get(bytes.clone()), editor.selection());
        let inside = |offset: usize| self.inside(&bytes, offset);
        let goes_on = form == Form::Paragraphs
            && selection.contains(&bytes.end)
            && matches!(text.byte(bytes.end), Some(b'\r' | b'\n'));
        let selected = inside(selection.start)..inside(selection.end) + usize::from(goes_on);
        let color = self.selection_color.filter(|_| !selected.is_empty() || (has_caret && self.is_focused));
        let caret = Caret { offset: inside(editor.caret.offset), ..editor.caret };
        let mut marks = TextMarks {
            caret: (self.is_focused && has_caret).then_some(caret),
            selection: if color.is_some() && !selected.is_empty() { selected } else { 0..0 },
            selection_color: color.unwrap_or_default(),
            one_line: form != Form::Paragraphs,
            start_in_passage: bytes.start,
            ..TextMarks::default()
        };
        let (preedit, at) = (&editor.preedit, caret.offset);
        let is_composing = has_caret && self.is_focused && !preedit.text.is_empty();
        if form == Form::Secret && (is_composing || !text.is_empty()) {
            let unfinished = if is_composing { hidden_length(&preedit.text) } else { 0 };
            if is_composing {
                (marks.composing, marks.caret) = (at..at + unfinished, Some(Caret::after(at + unfinished)));
            }
            ui.set_rich_text(
                &BULLET.repeat((inside(bytes.end) + unfinished) / BULLET.len()),
                &[],
                Some(marks),
            );
        } else if is_composing {
            marks.composing = at..at + preedit.text.len();
            marks.selection = at + preedit.selection.start..at + preedit.selection.end;
            marks.caret = marks.caret.map(|_| Caret::after(marks.selection.end));
            let composed = TextBuffer::new(format_args!("{}{}{}", &part[..at], preedit.text, &part[at..]));
            let moved = |offset: usize| if offset < at { offset } else { offset + preedit.text.len() };
            let spans = spans
                .iter()
                .map(|span| TextSpan { range: moved(span.range.start)..moved(span.range.end), ..*span });
            ui.set_rich_text(&composed, &spans.collect::<Vec<_>>(), Some(marks));
        } else if let Some((hint, color)) = self.hint.filter(|_| text.is_empty()) {
            ui.set_rich_text(hint, &[], Some(TextMarks { text_color: Some(color), ..marks }));
        } else {
            ui.set_rich_text(&part, spans, Some(marks));
        }
    }
}

impl Editor {
    /// Keeps the caret's place for the program, which may have read it earlier in this run.
    pub(super) fn report_caret(&mut self, ui: &mut Ui, rect: Option<Rect>) {
        let size = ui.size();
        let rect = rect.filter(|rect| rect.max.min_element() >= 0.0 && rect.min.cmple(size).all());
        if std::mem::replace(&mut self.caret_rect, rect) != rect && self.is_place_read.get() {
            ui.rerun();
        }
    }
}
