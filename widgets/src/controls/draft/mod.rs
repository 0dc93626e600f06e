//! The text of an input that stands for a value of another type: a number, a date, a colour or an option.
//!
//! After every run the program holds what the text says, or else the value from before the typing. So nothing is
//! left to do when an edit is cut short, as by a shortcut or by the input going away.

mod error;
mod plain;

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::{TextBuffer, Ui};

use crate::Locale;
use crate::text::text_input::{Rewrite, edit_in_place};
pub(crate) use error::{bubble, error_below, with_error};
pub(crate) use plain::{CELL_BREAK, plain, plain_form, split_label, unquoted};

/// How values are written as text, and read from it.
pub(crate) trait Format<T> {
    type Error;

    /// Whether text becomes the value as it is typed, and not only when the user has finished.
    const IS_LIVE: bool = true;

    fn write(&self, value: T) -> TextBuffer;

    fn read(&self, text: &str) -> Result<T, Self::Error>;

    /// Judges a value that the program set.
    fn check(&self, value: T) -> Result<T, Self::Error> {
        Ok(value)
    }

    /// Whether more typing cannot mend the text, so that the user should be told at once.
    fn is_final(_: &Self::Error) -> bool {
        false
    }
}

/// Like `==`, but NaN is itself.
pub(crate) fn is_same<T: PartialEq>(a: T, b: T) -> bool {
    a == b || (a.ne(&a) && b.ne(&b))
}

/// In each run, a widget calls [`follow`](Self::follow), and then [`edit`](Self::edit) in the box that is typed in.
pub(crate) struct Draft<T> {
    text: String,
    /// The program's value, as it was last seen or set.
    seen: Option<T>,
    typing: Option<Typing<T>>,
    /// Why the text is written anew, until the editor has been told.
    rewrite: Option<Rewrite>,
    /// What the text was last read by.
    locale: Option<Locale>,
}

/// What is kept while the text is the user's.
struct Typing<T> {
    before: T,
    /// What the program was last given.
    given: T,
    /// What it was given and has not shown yet, as when the value goes through another thread.
    under_way: Vec<T>,
    /// What it showed when it was last given something.
    held: T,
    /// Whether a change by the next run is the program's answer, as when it keeps the value in another unit.
    awaits_echo: bool,
    /// Whether the user has pressed Enter or left since they last typed.
    is_finished: bool,
    /// Whether the text stood for `given`, and was not refused.
    was_read: bool,
}

impl<T: Copy + PartialEq> Typing<T> {
    /// Whether the program's value came of the typing.
    fn is_echo(&mut self, value: T, is_live: bool) -> bool {
        let is_prompt = std::mem::take(&mut self.awaits_echo);
        if is_prompt && !is_same(self.held, value) {
            self.under_way.clear();
        }
        is_prompt
            || (is_live && self.under_way.iter().chain([&self.given]).any(|&given| is_same(given, value)))
    }
}

impl<T> Default for Draft<T> {
    fn default() -> Self {
        Self { text: String::new(), seen: None, typing: None, rewrite: None, locale: None }
    }
}

impl<T: Copy + PartialEq> Draft<T> {
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Whether the text is the user's: they are at work on it, or it was refused.
    pub(crate) fn is_typed(&self) -> bool {
        self.typing.is_some()
    }

    /// Shows the program's value, unless the user is typing and it came of that.
    pub(crate) fn follow<F: Format<T>>(&mut self, value: T, format: &F) {
        let is_new = self.seen.replace(value).is_none_or(|seen| !is_same(seen, value));
        let is_echo = self.typing.as_mut().is_some_and(|typing| typing.is_echo(value, F::IS_LIVE));
        if is_new && !is_echo {
            self.discard();
        }
        if self.typing.is_none() {
            (*format.write(value)).clone_into(&mut self.text);
        }
    }

    /// Keeps the meaning of what was typed when the locale changes, as `1,234` would not.
    pub(crate) fn follow_locale<F: Format<T>>(&mut self, locale: &Locale, format: &F) {
        let is_new = self.locale.replace(locale.clone()).is_some_and(|old| old != *locale);
        if let Some(typing) = self.typing.as_ref().filter(|typing| is_new && typing.was_read)
            && !format.read(&self.text).is_ok_and(|value| is_same(value, typing.given))
        {
            (self.text, self.rewrite) = (format.write(typing.given).to_string(), Some(Rewrite::Replaced));
        }
    }

    /// Has the next [`follow`](Self::follow) keep what was typed, whatever the value.
    pub(crate) fn expect_echo(&mut self) {
        self.typing.iter_mut().for_each(|typing| typing.awaits_echo = true);
    }

    /// Drops what was typed, and leaves the value as it is.
    pub(crate) fn discard(&mut self) {
        (self.typing, self.rewrite) = (None, Some(Rewrite::Replaced));
    }

    /// Has the next [`edit`](Self::edit) take the text or refuse it.
    pub(crate) fn finish(&mut self) {
        self.typing.iter_mut().for_each(|typing| typing.is_finished = true);
    }

    /// Puts `text` in place of `value`, as if it had been typed and entered.
    pub(crate) fn enter(&mut self, value: T, text: String) {
        (self.text, self.rewrite) = (text, Some(Rewrite::Replaced));
        self.begin(value).is_finished = true;
    }

    fn begin(&mut self, before: T) -> &mut Typing<T> {
        self.typing.get_or_insert(Typing {
            before,
            given: before,
            under_way: Vec::new(),
            held: before,
            awaits_echo: false,
            is_finished: false,
            was_read: false,
        })
    }

    /// What is wrong with the text as it stands.
    pub(crate) fn fault<F: Format<T>>(&self, format: &F) -> Option<F::Error> {
        if self.is_typed() { format.read(&self.text).err() } else { format.check(self.seen?).err() }
    }

    /// The [`fault`](Self::fault), once it is time to tell the user.
    pub(crate) fn error<F: Format<T>>(&self, format: &F) -> Option<F::Error> {
        match &self.typing {
            Some(typing) if !typing.is_finished => {
                F::IS_LIVE.then(|| self.fault(format))?.filter(F::is_final)
            }
            _ => self.fault(format),
        }
    }

    /// Takes the typing back on Escape. With nothing typed, the key is left for a dialog.
    pub(crate) fn answer_escape(&mut self, ui: &mut Ui, value: &mut T) {
        let typing = ui.take_key(|press| self.typing.as_ref().filter(|_| press.is(Key::Escape)));
        if let Some(&Typing { before, given, .. }) = typing {
            if !is_same(given, before) {
                *value = before;
                ui.mark_changed();
            }
            self.discard();
        }
    }

    /// Answers the input of the enclosing box and shows the text in it. Says whether the user changed the text.
    pub(crate) fn edit<F: Format<T>>(
        &mut self,
        ui: &mut Ui,
        value: &mut T,
        format: &F,
        hint: Option<&str>,
    ) -> bool {
        self.answer_escape(ui, value);
        if self.rewrite.is_some() {
            self.follow(*value, format);
        }
        let is_entered = ui.take_key(|press| is_enter(press).then_some(())).is_some();
        let edit = edit_in_place(ui, &mut self.text, hint, self.rewrite.take());
        if edit.has_changed {
            self.begin(*value).is_finished = false;
        }
        if is_entered || ui.response().lost_focus() {
            self.finish();
        }
        self.give(ui, value, format, edit.is_composing);
        if is_entered && self.fault(format).is_none() {
            ui.mark_submitted();
        }
        edit.has_changed
    }

    /// Gives the program what the text now stands for. A change of the format can change that too.
    fn give<F: Format<T>>(&mut self, ui: &mut Ui, value: &mut T, format: &F, is_composing: bool) {
        let Some(typing) = self.typing.as_mut().filter(|typing| F::IS_LIVE || typing.is_finished) else {
            return;
        };
        // With an input method at work, the text is only a part of what the user sees.
        let read = format.read(&self.text).ok().filter(|_| !is_composing);
        typing.was_read = read.is_some();
        let (meant, is_over) = (read.unwrap_or(typing.before), typing.is_finished && read.is_some());
        let is_new = !is_same(std::mem::replace(&mut typing.given, meant), meant);
        if is_new && F::IS_LIVE {
            // Report it even if it equals the program's value: the value of an earlier keystroke may yet replace that.
            ui.mark_changed();
            typing.under_way.push(meant);
        }
        // The value is written again when editing ends, for a program that stores it only then.
        if is_new || is_over {
            (typing.held, typing.awaits_echo) = (*value, true);
            (*value, self.seen) = (meant, Some(meant));
            ui.rerun();
        }
        if is_over {
            (self.typing, self.rewrite) = (None, Some(Rewrite::Tidied));
        }
    }
}

fn is_enter(press: &KeyPress) -> bool {
    press.is(Key::Enter) || press.is(Mods::SHIFT + Key::Enter)
}
