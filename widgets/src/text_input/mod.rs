mod command;
mod editor;

use std::fmt::Display;

use tilepane_core::style::{Align, Cursor, Role};
use tilepane_core::text::TextMarks;
use tilepane_core::{Element, Painted, Response, Styled, TextBuffer, Ui};

use crate::Themed;
use command::Command;
use editor::Editor;

/// Edits one line of text. Made by [`text_input`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct TextInput<'a> {
    element: Element,
    text: &'a mut String,
    hint: Option<TextBuffer>,
}

crate::styled!(TextInput<'_>);

/// A field that edits `text` in place. The program may change the string at any time.
pub fn text_input(text: &mut String) -> TextInput<'_> {
    TextInput { element: Element::new(), text, hint: None }
}

impl TextInput<'_> {
    /// Shows faint text while the field is empty. It is also the field's name, unless it has one.
    pub fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(TextBuffer::new(hint)), ..self }
    }

    /// Declares the field. Its response says whether the text [`changed`](Response::changed), and
    /// whether it was [`submitted`](Response::submitted) with Enter.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, text, hint } = self;
        let (theme, hint) = (ui.theme(), hint.as_deref());
        let element = element.defaults(|e| {
            let e = e.role(Role::TextInput).draggable().focusable().cursor(Cursor::Text);
            let e = e
                .natural_width(180)
                .min_width(32)
                .padding_x(10)
                .padding_y(5)
                .align_items(Align::Center)
                .clip();
            e.when(hint.is_some(), |e| e.name(hint.unwrap_or_default()))
                .background(theme.field)
                .border(1, theme.control_border)
                .radius(theme.radius)
                .color(theme.text)
                .hover(|s| s.border_color(theme.strong_border))
                .focused(|s| s.border_color(theme.accent).outline(3, 0, theme.accent.with_alpha(0.22)))
                .when_disabled(|s| {
                    s.background(theme.sunken).border_color(theme.border).color(theme.disabled_text)
                })
        });
        element.show(ui, |ui| {
            let response = ui.response();
            let mut editor = ui.state::<Editor>();
            editor.catch_up(text);
            handle_pointer(ui, &response, &mut editor, text);
            if let Some(command) = ui.take_key(Command::for_key) {
                handle_command(ui, command, &mut editor, text);
            }

            ui.set_value(&text);
            let focused = response.is_focused();
            let marks = TextMarks {
                caret: focused.then_some(editor.caret()),
                selection: if focused { editor.selection() } else { 0..0 },
                selection_color: theme.accent.with_alpha(0.3),
                text_color: text.is_empty().then_some(theme.muted_text),
            };
            ui.set_edited_text(hint.filter(|_| text.is_empty()).unwrap_or(text), marks);
        })
    }
}

fn handle_pointer(ui: &mut Ui, response: &Response, editor: &mut Editor, text: &str) {
    if response.tabbed_to() {
        editor.select_all(text);
    }
    let Some(point) = response.pointer().filter(|_| response.dragged()) else { return };
    let offset = ui.text_offset_at(point);
    if response.drag_started() {
        let extend = ui.modifiers().contains(tilepane_core::input::Mods::SHIFT);
        editor.press(text, offset, response.click_count(), extend);
    } else {
        editor.drag(text, offset);
    }
}

fn handle_command(ui: &mut Ui, command: Command, editor: &mut Editor, text: &mut String) {
    match command {
        Command::Type(typed) => editor.type_text(text, &typed),
        Command::Move { motion, extend } => editor.move_caret(text, motion, extend),
        Command::Delete(motion) => editor.delete(text, motion),
        Command::SelectAll => editor.select_all(text),
        Command::Copy | Command::Cut if editor.selection().is_empty() => {}
        Command::Copy => ui.clipboard().set_text(&text[editor.selection()]),
        Command::Cut => {
            ui.clipboard().set_text(&text[editor.selection()]);
            editor.replace_selection(text, "");
        }
        Command::Paste => editor.paste(text, &ui.clipboard().text().unwrap_or_default()),
        Command::Undo => editor.undo(text),
        Command::Redo => editor.redo(text),
        Command::Submit => ui.mark_submitted(),
    }
    if editor.accept(text) {
        ui.mark_changed();
    }
}
