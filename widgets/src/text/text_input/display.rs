//! What is drawn for some of an editor's text.

use std::ops::Range;

use tilepane_core::text::{Caret, TextMarks};
use tilepane_core::{TextBuffer, Ui};
use unicode_segmentation::UnicodeSegmentation;

use super::editor::Editor;
use super::navigate::Form;
use super::segments::next_boundary;
use crate::Theme;

/// What a secret shows for each grapheme.
pub(super) const BULLET: &str = "•";

pub(super) struct Display<'a> {
    pub(super) editor: &'a Editor,
    pub(super) text: &'a str,
    pub(super) hint: Option<&'a str>,
    pub(super) form: Form,
    pub(super) is_focused: bool,
    pub(super) theme: &'a Theme,
}

/// The length of the bullets that stand for a secret.
pub(super) fn hidden_length(secret: &str) -> usize {
    secret.graphemes(true).count() * BULLET.len()
}

/// The offset in a secret that lies this `length` of bullets after `start`.
pub(super) fn past_bullets(secret: &str, start: usize, length: usize) -> usize {
    (0..length / BULLET.len()).fold(start, |offset, _| next_boundary(secret, offset))
}

impl Display<'_> {
    /// Shows these bytes in the enclosing box. `has_caret` says whether the caret is among them.
    pub(super) fn show(&self, ui: &mut Ui, bytes: Range<usize>, has_caret: bool) {
        let Self { editor, text, form, theme, .. } = *self;
        let (part, selection) = (&text[bytes.clone()], editor.selection());
        let inside = |offset: usize| match offset.clamp(bytes.start, bytes.end) - bytes.start {
            offset if form == Form::Secret => hidden_length(&part[..offset]),
            offset => offset,
        };
        let goes_on = form == Form::Paragraphs && selection.contains(&bytes.end);
        let selected = inside(selection.start)..inside(selection.end) + usize::from(goes_on);
        let caret = Caret { offset: inside(editor.caret.offset), ..editor.caret };
        let mut marks = TextMarks {
            caret: (self.is_focused && has_caret).then_some(caret),
            selection: if self.is_focused && !selected.is_empty() { selected } else { 0..0 },
            selection_color: theme.selection,
            one_line: form != Form::Paragraphs,
            start_in_passage: bytes.start,
            ..TextMarks::default()
        };
        let (preedit, at) = (&editor.preedit, caret.offset);
        if form == Form::Secret && !text.is_empty() {
            ui.set_rich_text(&BULLET.repeat(inside(bytes.end) / BULLET.len()), &[], Some(marks));
        } else if has_caret && !preedit.text.is_empty() {
            marks.composing = at..at + preedit.text.len();
            marks.selection = at + preedit.selection.start..at + preedit.selection.end;
            marks.caret = marks.caret.map(|_| Caret::after(marks.selection.end));
            let composed = TextBuffer::new(format_args!("{}{}{}", &part[..at], preedit.text, &part[at..]));
            ui.set_rich_text(&composed, &[], Some(marks));
        } else if let Some(hint) = self.hint.filter(|_| text.is_empty()) {
            ui.set_rich_text(hint, &[], Some(TextMarks { text_color: Some(theme.muted_text), ..marks }));
        } else {
            ui.set_rich_text(part, &[], Some(marks));
        }
    }
}
