//! The inside of a one-line input.

use std::cell::RefCell;
use std::rc::Rc;

use tilepane_core::Ui;
use tilepane_core::semantics::Passage;
use tilepane_core::text::Caret;

use super::display::{BULLET, Display, hidden_length, past_bullets};
use super::editor::{Editor, Granularity};
use super::navigate::{Form, line_window};
use super::pointer;
use super::respond::Input;
use crate::Theme;

/// What assistive technology is told in place of a secret.
#[derive(Default)]
struct Bullets(Rc<RefCell<String>>);

pub(super) fn show(ui: &mut Ui, input: &mut Input, theme: &Theme) {
    let (response, form) = (ui.response(), input.rules.form);
    if response.tabbed_to() {
        input.editor.select_all();
    }
    let (shown_from, word) =
        (input.editor.landmark, if form == Form::Secret { Granularity::Text } else { Granularity::Word });
    pointer::follow(ui, input.editor, [None, Some(word), Some(Granularity::Text)], |ui, text, point| {
        let caret = ui.text_layout().map(|layout| layout.caret_at(point)).unwrap_or_default();
        let offset = match form {
            Form::Secret => past_bullets(text, shown_from, caret.offset),
            _ => shown_from + caret.offset,
        };
        Caret { offset, ..caret }
    });
    let is_focused = response.is_focused();
    if input.respond(ui, None) | (input.editor.wanted.take().is_some() && is_focused) {
        ui.scroll_to_caret();
    }
    let editor = &mut *input.editor;
    if input.rules.is_secret {
        state_bullets(ui, editor);
    } else {
        ui.set_long_passage(editor.passage());
    }
    let text = editor.text();
    let shown = line_window(&text, if is_focused { editor.caret.offset } else { 0 });
    let (hint, selection_color) =
        (input.hint.zip(Some(theme.muted_text)), is_focused.then_some(theme.selection));
    let display = Display { editor, text: &text, hint, form, is_focused, selection_color };
    let rect = (input.is_driven && editor.caret.offset <= shown.end).then(|| display.caret_rect(ui, &shown));
    display.show(ui, shown.clone(), true, &[]);
    drop(text);
    editor.landmark = shown.start;
    if input.is_driven {
        editor.report_caret(ui, rect.flatten());
    }
}

fn state_bullets(ui: &mut Ui, editor: &Editor) {
    let (text, bullets) = (editor.text(), ui.state::<Bullets>().0.clone());
    let [anchor, caret, length] =
        [editor.anchor, editor.caret.offset, text.len()].map(|offset| hidden_length(&text.get(0..offset)));
    bullets.replace(BULLET.repeat(length / BULLET.len()));
    ui.set_passage(Passage {
        text: bullets,
        version: text.version(),
        anchor,
        caret,
        read_only: editor.is_read_only,
    });
}
