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
use super::respond::Rules;
use crate::Theme;

/// What assistive technology is told in place of a secret.
#[derive(Default)]
struct Bullets(Rc<RefCell<String>>);

pub(super) fn show(ui: &mut Ui, text: &mut String, hint: Option<&str>, rules: Rules, theme: &Theme) {
    let (response, mut editor, form) = (ui.response(), ui.state::<Editor>(), rules.form);
    editor.catch_up(text, false, rules.is_read_only);
    if response.tabbed_to() {
        editor.select_all(text);
    }
    let (shown_from, word) =
        (editor.landmark, if form == Form::Secret { Granularity::Text } else { Granularity::Word });
    pointer::follow(ui, &mut editor, text, [word, Granularity::Text], |ui, point| {
        let caret = ui.text_layout().map(|layout| layout.caret_at(point)).unwrap_or_default();
        let offset = match form {
            Form::Secret => past_bullets(text, shown_from, caret.offset),
            _ => shown_from + caret.offset,
        };
        Caret { offset, ..caret }
    });
    if rules.respond(ui, &mut editor, text) {
        ui.scroll_to_caret();
    }
    let mut passage = editor.passage(rules.is_read_only);
    if rules.is_secret {
        let bullets = ui.state::<Bullets>().0.clone();
        bullets.replace(BULLET.repeat(hidden_length(text) / BULLET.len()));
        let [anchor, caret] = [passage.anchor, passage.caret].map(|offset| hidden_length(&text[..offset]));
        passage = Passage { text: bullets, anchor, caret, ..passage };
    }
    ui.set_passage(passage);
    let is_focused = response.is_focused();
    let shown = line_window(text, if is_focused { editor.caret.offset } else { 0 });
    editor.landmark = shown.start;
    Display { editor: &editor, text, hint, form, is_focused, theme }.show(ui, shown, true);
}
