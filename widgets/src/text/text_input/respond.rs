//! Carries out keys, and what input methods and screen readers ask.

use tilepane_core::Ui;
use tilepane_core::input::{Key, KeyPress};
use tilepane_core::semantics::Request;
use tilepane_core::text::Caret;

use super::command::{Command, Heading, Motion, Platform, Unit};
use super::display::past_bullets;
use super::editor::{Edit, Editor, Preedit};
use super::navigate::{Form, Navigator};
use super::pasted;

/// What an input lets the user do.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) form: Form,
    /// It is, even while it is revealed.
    pub(super) is_secret: bool,
    pub(super) is_read_only: bool,
    pub(super) takes_tab: bool,
    /// Whether the text only stands for the widget's value, so that an edit need not be a change.
    pub(super) is_draft: bool,
}

impl Rules {
    fn command(self, press: &KeyPress) -> Option<Command> {
        let tab = (self.takes_tab && press.is(Key::Tab)).then(|| Command::Type("\t".into()));
        let command = tab.or_else(|| Command::for_key(press, Platform::HOST, self.form == Form::Paragraphs));
        command.filter(|command| !(self.is_read_only && command.edits()))
    }

    fn fit(self, new: &str, text: &str) -> String {
        if self.form == Form::Paragraphs {
            pasted::for_lines(new, pasted::line_break_of(text))
        } else if self.is_draft {
            pasted::for_draft(new)
        } else {
            pasted::for_one_line(new)
        }
    }

    /// Answers the enclosing box's input, and says whether the caret should be brought into view.
    pub(super) fn respond(self, ui: &mut Ui, editor: &mut Editor, text: &mut String) -> bool {
        let mut reveals = false;
        while let Some(request) = ui.take_request_if(|request| !matches!(request, Request::Reveal(_))) {
            editor.note_input(ui.now());
            self.grant(request, editor, text);
            reveals = true;
        }
        if let Some(command) = ui.take_key(|press| self.command(press)) {
            reveals |= !matches!(command, Command::Copy | Command::SelectAll | Command::Submit);
            editor.note_input(ui.now());
            self.obey(command, ui, editor, text);
        }
        if editor.edited && !self.is_draft {
            ui.mark_changed();
        }
        reveals
    }

    fn grant(self, request: Request, editor: &mut Editor, text: &mut String) {
        editor.preedit = Preedit::default();
        match request {
            Request::Select { anchor, caret } if self.is_secret => {
                let offset = |length| past_bullets(text, 0, length);
                editor.select(text, offset(anchor), Caret::before(offset(caret)));
            }
            Request::Select { anchor, caret } => editor.select(text, anchor, Caret::before(caret)),
            _ if self.is_read_only => {}
            Request::Compose { text: composing, selection } => {
                if !composing.is_empty() {
                    editor.replace_selection(text, "", Edit::Typing);
                }
                editor.preedit = Preedit { text: composing, selection };
            }
            Request::Insert(new) => editor.replace_selection(text, &self.fit(&new, text), Edit::Typing),
            Request::SetText(new) => editor.replace(text, 0..text.len(), &self.fit(&new, text), Edit::Other),
            _ => {}
        }
    }

    fn obey(self, command: Command, ui: &mut Ui, editor: &mut Editor, text: &mut String) {
        let selection = editor.selection();
        match command {
            Command::Type(typed) => editor.replace_selection(text, &typed, Edit::Typing),
            Command::BreakLine => editor.replace_selection(text, pasted::line_break_of(text), Edit::Typing),
            Command::Move { motion, extend } => {
                Navigator { ui, text, form: self.form }.go(editor, motion, extend)
            }
            Command::Delete(_) if !selection.is_empty() => editor.replace_selection(text, "", Edit::Deleting),
            Command::Delete(motion) => {
                let (caret, mut navigator) = (editor.caret, Navigator { ui, text, form: self.form });
                // At the end of a paragraph there is only its break to delete.
                let is_at_break =
                    motion.1 == Heading::Forward && text[caret.offset..].starts_with(['\r', '\n']);
                let other = navigator
                    .destination(caret, if is_at_break { Motion(Unit::Grapheme, motion.1) } else { motion })
                    .offset;
                editor.replace(text, other.min(caret.offset)..other.max(caret.offset), "", Edit::Deleting);
            }
            Command::SelectAll => editor.select_all(text),
            Command::Copy | Command::Cut if selection.is_empty() || self.is_secret => {}
            Command::Copy => ui.clipboard().set_text(&text[selection]),
            Command::Cut => {
                ui.clipboard().set_text(&text[selection]);
                editor.replace_selection(text, "", Edit::Other);
            }
            Command::Paste => {
                let pasted = self.fit(&ui.clipboard().text().unwrap_or_default(), text);
                if !pasted.is_empty() {
                    editor.replace_selection(text, &pasted, Edit::Other);
                }
            }
            Command::Undo => editor.undo(text),
            Command::Redo => editor.redo(text),
            Command::Submit => ui.mark_submitted(),
        }
    }
}
