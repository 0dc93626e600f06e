//! Selecting and copying text that is only there to be read.

use tilepane_core::input::EditCommand;
use tilepane_core::semantics::Request;
use tilepane_core::style::Cursor;
use tilepane_core::text::{Caret, TextMarks};
use tilepane_core::{Element, Interactive, Ui};

use super::command::{Command, Platform};
use super::editor::{Editor, Granularity};
use super::pointer;
use crate::Themed;

/// It takes the focus for the sake of the copy key, but Tab passes over it.
pub(crate) fn takes_selection(element: Element) -> Element {
    element.draggable().focusable().tab_index(-1).cursor(Cursor::Text)
}

/// Answers the input of the enclosing box, which shows `text`.
pub(crate) fn follow(ui: &mut Ui, text: &str) -> TextMarks {
    let mut editor = ui.state::<Editor>();
    (editor.is_multiline, editor.is_read_only) = (true, true);
    editor.catch_up(text);
    pointer::follow(
        ui,
        &mut editor,
        [None, Some(Granularity::Word), Some(Granularity::Paragraph)],
        |ui, _, point| ui.text_layout().map(|layout| layout.caret_at(point)).unwrap_or_default(),
    );
    let has_selection = !editor.selection().is_empty();
    let is_useful = |command: &Command| {
        *command == Command::Edit(EditCommand::SelectAll)
            || (*command == Command::Edit(EditCommand::Copy) && has_selection)
    };
    match ui.take_key(|press| Command::for_key(press, Platform::HOST, false).filter(is_useful)) {
        Some(Command::Edit(EditCommand::Copy)) => ui.clipboard().set_text(&text[editor.selection()]),
        Some(_) => editor.select_all(),
        None => {}
    }
    if let Some(Request::Select { anchor, caret }) = ui.take_request() {
        editor.select(anchor, Caret::before(caret));
    }
    ui.set_long_passage(editor.passage());
    let selection = if ui.response().is_focused() { editor.selection() } else { 0..0 };
    TextMarks { selection, selection_color: ui.theme().selection, ..TextMarks::default() }
}
