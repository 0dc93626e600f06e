//! Keeps an editor's text and the program's string the same, whichever of them changed.

use tilepane_core::text::Caret;

use super::compare::{ends_kept, relocate};
use super::editor::Editor;
use super::history::Change;
use super::kinship::{is_edit, is_mending};

/// Why a draft wrote its text anew.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rewrite {
    /// It is what was typed, as that was understood, and is undone together with it.
    Tidied,
    /// It is another value, perhaps of another record, however alike the texts are.
    Replaced,
}

/// What a change that the user did not make does to the undo history.
#[derive(Clone, Copy, PartialEq)]
enum Undoing {
    WithLastStep,
    ByItself,
    /// The history is another text's: undoing into it could overwrite a different record.
    Never,
}

impl Editor {
    /// Follows a change that the program made. The caret keeps its place in the text that stays, and
    /// among several lines a caret at the start stays there.
    pub(crate) fn catch_up(&mut self, text: &str) {
        // Text that is only there to be read, such as a log, starts no history.
        let has_no_history = !self.has_begun || (self.is_read_only && self.history.is_empty());
        self.follow(text, has_no_history.then_some(Undoing::Never));
    }

    pub(super) fn follow_draft(&mut self, text: &str, rewrite: Rewrite) {
        let is_tidied = rewrite == Rewrite::Tidied;
        self.follow(text, Some(if is_tidied { Undoing::WithLastStep } else { Undoing::Never }));
        if !is_tidied {
            (self.history, self.last_edit) = Default::default();
        }
    }

    /// `change` leads from `old` to `new`, and leaves `tail` bytes after it.
    fn undoing(&self, [old, new]: [&str; 2], change: &Change, tail: usize, is_correction: bool) -> Undoing {
        let last = self.history.last_insertion();
        let typed_to = last.as_ref().filter(|_| self.last_edit.is_some()).map(|last| last.end);
        let is_edit = || is_edit(old, new, (change.at, tail), typed_to);
        let mends_last = || match new {
            "" => self.history.is_reversed_by(change),
            _ => last.is_some_and(|last| is_mending(change, last, old.len())),
        };
        match is_correction {
            true if mends_last() || is_edit() => Undoing::WithLastStep,
            false if is_edit() => Undoing::ByItself,
            _ => Undoing::Never,
        }
    }

    /// Without `undoing`, the texts decide.
    fn follow(&mut self, text: &str, undoing: Option<Undoing>) {
        // A change straight after the user's is a correction of it.
        let is_correction = self.edited;
        self.has_begun = true;
        let known = self.text.borrow();
        if known.equals(text) {
            return;
        }
        let (head, tail) = ends_kept(&known, text);
        let follow = |offset: usize| match known.len() - offset {
            _ if offset == 0 && self.is_multiline && !is_correction => 0,
            // The program deleted text after the caret, so the caret stays, even if that text equals what was just
            // typed.
            _ if is_correction && offset <= head && text.len() < known.len() => offset,
            after if after <= tail => text.len() - after,
            _ if offset <= head => offset,
            // The program may have made several changes, with text that stays between them.
            _ => relocate(&known, offset, text).unwrap_or(text.len() - tail),
        };
        let (anchor, caret) =
            (follow(self.anchor), Caret { offset: follow(self.caret.offset), ..self.caret });
        let tail = tail.min(known.len().min(text.len()) - head);
        let (removed, inserted) = (head..known.len() - tail, &text[head..text.len() - tail]);
        let is_among_changes = self.landmark > removed.start && self.landmark < removed.end;
        let landmark = is_among_changes.then(|| relocate(&known, self.landmark, text)).flatten();
        let change = (undoing != Some(Undoing::Never)).then(|| Change {
            at: head,
            removed: known.get(removed.clone()).into(),
            inserted: inserted.into(),
        });
        let judged = change.map(|change| {
            let judge = || self.undoing([&known.get(0..known.len()), text], &change, tail, is_correction);
            (undoing.unwrap_or_else(judge), change)
        });
        match judged {
            Some((Undoing::WithLastStep, change)) => {
                let remains = self.history.correct(change);
                self.last_edit = self.last_edit.filter(|_| remains && is_correction);
            }
            Some((Undoing::ByItself, change)) => {
                self.history.begin((self.anchor, self.caret.offset));
                self.history.extend(change);
                self.last_edit = None;
            }
            _ => (self.history, self.last_edit, self.had_crlf) = Default::default(),
        }
        drop(known);
        self.splice(removed, inserted);
        (self.mirrored, self.edited) = (self.version(), false);
        self.landmark = landmark.unwrap_or(self.landmark);
        self.place(anchor, caret);
    }

    /// Makes the editor's changes in the string that it last [caught up](Self::catch_up) with.
    pub(crate) fn write_to(&mut self, string: &mut String) {
        let text = self.text.borrow();
        let Some(kept) = text.kept_since(std::mem::replace(&mut self.mirrored, text.version())) else {
            return;
        };
        string
            .replace_range(kept.head..string.len() - kept.tail, &text.get(kept.head..text.len() - kept.tail));
    }
}
