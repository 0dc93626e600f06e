//! Carries out keys, and what menus, input methods and screen readers ask.

use tilepane_core::Ui;
use tilepane_core::input::{EditCommand, Key, KeyPress, Mods};
use tilepane_core::route::{Heading, Motion, Platform, Unit};
use tilepane_core::semantics::Request;
use tilepane_core::text::Caret;

use super::command::Command;
use super::display::past_bullets;
use super::editor::{Edit, Editor, Preedit};
use super::indent::Indent;
use super::long_lines::LongLines;
use super::navigate::{Form, Navigator};
use super::pasted::{self, Paste};
use super::segments::backspace_start;

/// What an input lets the user do.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(super) form: Form,
    /// It is, even while it is revealed.
    pub(super) is_secret: bool,
    pub(crate) is_read_only: bool,
    pub(crate) takes_tab: bool,
    pub(super) submits_on_enter: bool,
    /// Whether the text only stands for the widget's value, so that an edit need not be a change.
    pub(super) is_draft: bool,
    /// Whether Tab, Enter and Home know of indentation.
    pub(crate) is_code: bool,
    pub(crate) indent: Option<Indent>,
}

impl Rules {
    pub(super) fn new(form: Form) -> Self {
        Self {
            form,
            is_secret: form == Form::Secret,
            is_read_only: false,
            takes_tab: false,
            submits_on_enter: false,
            is_draft: false,
            is_code: false,
            indent: None,
        }
    }

    pub(crate) fn for_code() -> Self {
        Self { takes_tab: true, is_code: true, ..Self::new(Form::Paragraphs) }
    }

    /// Whether the input method is on. A secret is kept from it, but on macOS dead keys combine only through it.
    pub(super) fn composes(self, platform: Platform) -> bool {
        !self.is_read_only && (!self.is_secret || platform == Platform::Mac)
    }

    fn command(self, press: &KeyPress) -> Option<Command> {
        let command = match (self.takes_tab, self.is_code) {
            (true, true) if press.is(Key::Tab) => Command::Indent,
            (true, true) if press.is(Mods::SHIFT + Key::Tab) => Command::Outdent,
            (true, false) if press.is(Key::Tab) => Command::Type("\t".into()),
            _ if self.submits_on_enter && press.is(Key::Enter) => Command::Submit,
            _ => Command::for_key(press, Platform::HOST, self.form == Form::Paragraphs)?,
        };
        self.allows(&command).then_some(command)
    }

    fn allows(self, command: &Command) -> bool {
        !(self.is_read_only && command.edits())
    }

    /// Whether a menu's command would do anything.
    fn can(self, command: EditCommand, editor: &Editor) -> bool {
        let has_selection = !editor.selection().is_empty();
        self.allows(&Command::Edit(command))
            && match command {
                EditCommand::Undo => editor.history.can_undo(),
                EditCommand::Redo => !editor.history.undone.is_empty(),
                EditCommand::Cut | EditCommand::Copy => has_selection && !self.is_secret,
                EditCommand::Paste => true,
                EditCommand::Delete => has_selection,
                EditCommand::SelectAll => !editor.text().is_empty(),
            }
    }

    fn fit(self, new: &str, editor: &Editor) -> String {
        if self.form == Form::Paragraphs {
            pasted::for_lines(new, editor.line_break())
        } else if self.is_draft {
            pasted::for_draft(new)
        } else {
            pasted::for_one_line(new)
        }
    }
}

/// An input in one run of the view.
pub(crate) struct Input<'a> {
    pub(crate) editor: &'a mut Editor,
    pub(crate) rules: Rules,
    pub(crate) hint: Option<&'a str>,
    pub(crate) on_paste: &'a mut dyn FnMut(&mut Paste),
    /// Whether the program holds the editor, and so can ask where the caret is.
    pub(crate) is_driven: bool,
}

impl Input<'_> {
    /// Answers the enclosing box's input, and says whether the caret should be brought into view.
    pub(super) fn respond(&mut self, ui: &mut Ui, mut long_lines: Option<&mut LongLines>) -> bool {
        let (mut reveals, version, rules) = (false, self.editor.version(), self.rules);
        while let Some(request) = ui.take_request_if(|request| !matches!(request, Request::Reveal(_))) {
            self.editor.note_input(ui.now());
            reveals |= match request {
                Request::Edit(command) => self.obey(Command::Edit(command), ui, long_lines.as_deref_mut()),
                Request::PastePrimary if !rules.is_read_only => {
                    self.paste(Paste {
                        text: ui.clipboard().primary_text().unwrap_or_default(),
                        clipboard: None,
                    });
                    true
                }
                request => self.grant(request),
            };
        }
        // A composition may have ended while the program showed another document.
        if !self.editor.preedit.text.is_empty() && !ui.is_composing() {
            self.editor.preedit = Preedit::default();
        }
        // Keys also bubble up from the widgets in a gutter.
        let is_focused = ui.response().is_focused();
        if let Some(command) =
            ui.take_key(|press| rules.command(press).filter(|_| is_focused || !rules.is_code))
        {
            self.editor.note_input(ui.now());
            reveals |= self.obey(command, ui, long_lines);
        }
        if std::mem::take(&mut self.editor.is_newly_selected)
            && !rules.is_secret
            && !self.editor.selection().is_empty()
        {
            ui.mark_selected();
        }
        self.editor.edited = self.editor.version() != version;
        if self.editor.edited && !rules.is_draft {
            ui.mark_changed();
        }
        ui.offer_edits(EditCommand::ALL.into_iter().filter(|&command| rules.can(command, self.editor)));
        reveals
    }

    fn grant(&mut self, request: Request) -> bool {
        let (editor, rules) = (&mut *self.editor, self.rules);
        editor.preedit = Preedit::default();
        match request {
            Request::Select { anchor, caret } if rules.is_secret => {
                let [anchor, caret] = [anchor, caret].map(|length| past_bullets(&editor.text(), 0, length));
                editor.select(anchor, Caret::before(caret));
            }
            Request::Select { anchor, caret } => editor.select(anchor, Caret::before(caret)),
            _ if rules.is_read_only => {}
            Request::Compose { text, selection } => {
                if !text.is_empty() {
                    editor.replace_selection("", Edit::Typing);
                }
                editor.preedit = Preedit { text, selection };
            }
            Request::Insert(new) => editor.replace_selection(&rules.fit(&new, editor), Edit::Typing),
            Request::SetText(new) => {
                let whole = 0..editor.text().len();
                editor.replace(whole, &rules.fit(&new, editor), Edit::Other);
            }
            _ => {}
        }
        true
    }

    /// Says whether the caret should be brought into view.
    fn obey(&mut self, command: Command, ui: &mut Ui, long_lines: Option<&mut LongLines>) -> bool {
        let (editor, rules) = (&mut *self.editor, self.rules);
        let (form, caret) = (rules.form, editor.caret);
        match command {
            Command::Type(typed) => editor.replace_selection(&typed, Edit::Typing),
            Command::BreakLine => editor.break_line(rules.is_code),
            Command::Indent => editor.tab(rules.indent),
            Command::Outdent => editor.outdent(rules.indent),
            Command::Move { motion, extend } => {
                let text = editor.text();
                let mut navigator = Navigator { ui, text: &text, form, long_lines };
                let (to, column) = navigator.go(editor, motion, extend);
                let is_home = rules.is_code && motion.0 == Unit::LineEnd;
                let to = if is_home { navigator.past_indentation(caret, to) } else { to };
                drop(text);
                editor.move_to(to, extend);
                (editor.column, editor.is_newly_selected) = (column, extend);
            }
            Command::Delete(_) if !editor.selection().is_empty() => {
                editor.replace_selection("", Edit::Deleting)
            }
            Command::Delete(motion) => {
                let text = editor.text();
                let mut navigator = Navigator { ui, text: &text, form, long_lines };
                let other = match (motion, text.byte(caret.offset)) {
                    // A bullet has no parts.
                    (Motion(Unit::Grapheme, Heading::Back), _) if form != Form::Secret => {
                        backspace_start(&text, caret.offset)
                    }
                    // At the end of a paragraph there is only its break to delete.
                    (Motion(_, Heading::Forward), Some(b'\r' | b'\n')) => {
                        navigator.destination(caret, Motion(Unit::Grapheme, Heading::Forward)).offset
                    }
                    _ => navigator.destination(caret, motion).offset,
                };
                drop(text);
                editor.replace(other.min(caret.offset)..other.max(caret.offset), "", Edit::Deleting);
            }
            Command::Edit(command) => return rules.can(command, editor) && self.edit(command, ui),
            Command::Submit => {
                ui.mark_submitted();
                return false;
            }
        }
        true
    }

    fn paste(&mut self, mut paste: Paste) {
        (self.on_paste)(&mut paste);
        let pasted = self.rules.fit(&{ paste }.text, self.editor);
        if !pasted.is_empty() {
            self.editor.replace_selection(&pasted, Edit::Other);
        }
    }

    fn edit(&mut self, command: EditCommand, ui: &mut Ui) -> bool {
        let editor = &mut *self.editor;
        if matches!(command, EditCommand::Cut | EditCommand::Copy) {
            ui.clipboard().set_text(&editor.text().get(editor.selection()));
        }
        match command {
            EditCommand::Undo => editor.undo(),
            EditCommand::Redo => editor.redo(),
            EditCommand::Cut | EditCommand::Delete => editor.replace_selection("", Edit::Other),
            EditCommand::Copy => {}
            EditCommand::Paste => self.paste(Paste {
                text: ui.clipboard().text().unwrap_or_default(),
                clipboard: Some(ui.clipboard()),
            }),
            EditCommand::SelectAll => {
                editor.select_all();
                editor.is_newly_selected = true;
            }
        }
        !matches!(command, EditCommand::Copy | EditCommand::SelectAll)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_has_the_input_method_only_on_macos() {
        let composes =
            |rules: Rules| [Platform::Mac, Platform::Windows, Platform::Other].map(|on| rules.composes(on));
        assert_eq!(composes(Rules::new(Form::Secret)), [true, false, false]);
        assert_eq!(composes(Rules::new(Form::Line)), [true; 3]);
        assert_eq!(composes(Rules { is_read_only: true, ..Rules::new(Form::Secret) }), [false; 3]);
    }
}
