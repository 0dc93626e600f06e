//! The caret, the selection and the edits at them. The text itself belongs to the program.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use tilepane_core::semantics::Passage;
use tilepane_core::text::Caret;
use unicode_normalization::char::is_combining_mark;

use super::compare::{relocate, shared_ends};
use super::history::{Change, History, Step};
use super::kinship::{is_edit, is_mending};
use super::segments::{boundary_from, paragraph_at, segment_at};

/// A rest of this length ends a step of undo.
const PAUSE: Duration = Duration::from_secs(1);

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

/// Edits of one kind that follow each other are undone together.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edit {
    Typing,
    Deleting,
    Other,
}

/// What a series of clicks selects, and a drag then extends by.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Granularity {
    Word,
    Paragraph,
    Text,
}

/// What an input method has yet to finish. It is shown at the caret, and is not in the text.
#[derive(Default)]
pub(super) struct Preedit {
    pub(super) text: String,
    pub(super) selection: Range<usize>,
}

/// Offsets are bytes, and always lie between graphemes.
#[derive(Default)]
pub(super) struct Editor {
    /// The text as this editor last saw it.
    known: Rc<RefCell<String>>,
    pub(super) version: u64,
    pub(super) anchor: usize,
    pub(super) caret: Caret,
    /// The x that a series of moves up and down keeps to.
    pub(super) column: Option<f32>,
    pub(super) preedit: Preedit,
    /// An offset that moves with the text around it, for a view to keep its place by.
    pub(super) landmark: usize,
    clicked: Option<(Granularity, Range<usize>)>,
    history: History,
    last_edit: Option<Edit>,
    /// Whether that edit put in text that ends in punctuation.
    is_after_mark: bool,
    last_input: Duration,
    /// Whether it has seen a text, even an empty one.
    has_begun: bool,
    /// Whether the user changed the text since [`catch_up`](Self::catch_up).
    pub(super) edited: bool,
}

/// Whether it ends a word or a phrase. Apostrophes, joiners and accents are parts of words.
fn is_mark(c: char) -> bool {
    !(c.is_alphanumeric() || c.is_whitespace() || is_combining_mark(c) || "'’_\u{200c}\u{200d}".contains(c))
}

impl Granularity {
    fn around(self, text: &str, caret: Caret) -> Range<usize> {
        match self {
            Self::Word => segment_at(text, caret.offset, caret.upstream),
            Self::Paragraph => paragraph_at(text, caret.offset, usize::MAX),
            Self::Text => 0..text.len(),
        }
    }
}

impl Editor {
    pub(super) fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret.offset)..self.anchor.max(self.caret.offset)
    }

    pub(super) fn passage(&self, read_only: bool) -> Passage {
        Passage {
            text: self.known.clone(),
            version: self.version,
            anchor: self.anchor,
            caret: self.caret.offset,
            read_only,
        }
    }

    /// Follows a change that the program made. The caret keeps its place in the text that stays, and with
    /// `holds_start` a caret at the start stays there.
    pub(super) fn catch_up(&mut self, text: &str, holds_start: bool, is_read_only: bool) {
        // Text that is only there to be read, such as a log, starts no history.
        let has_no_history = !self.has_begun || (is_read_only && self.history.is_empty());
        self.follow(text, holds_start, has_no_history.then_some(Undoing::Never));
    }

    pub(super) fn follow_draft(&mut self, text: &str, rewrite: Rewrite) {
        let is_tidied = rewrite == Rewrite::Tidied;
        self.follow(text, false, Some(if is_tidied { Undoing::WithLastStep } else { Undoing::Never }));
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
    fn follow(&mut self, text: &str, holds_start: bool, undoing: Option<Undoing>) {
        // A change straight after the user's is a correction of it.
        let is_correction = std::mem::take(&mut self.edited);
        self.has_begun = true;
        let known = self.known.borrow();
        if *known == text {
            return;
        }
        let (head, tail) = shared_ends(&known, text);
        let follow = |offset: usize| match known.len() - offset {
            _ if offset == 0 && holds_start && !is_correction => 0,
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
            removed: known[removed.clone()].into(),
            inserted: inserted.into(),
        });
        let judged = change.map(|change| {
            (undoing.unwrap_or_else(|| self.undoing([&known, text], &change, tail, is_correction)), change)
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
            _ => (self.history, self.last_edit) = Default::default(),
        }
        drop(known);
        self.note(removed, inserted);
        self.landmark = landmark.unwrap_or(self.landmark);
        self.clicked = None;
        self.place(text, anchor, caret);
    }

    fn note(&mut self, removed: Range<usize>, inserted: &str) {
        self.landmark = match self.landmark {
            landmark if landmark <= removed.start => landmark,
            landmark if landmark >= removed.end => landmark - removed.len() + inserted.len(),
            _ => removed.start,
        };
        self.known.borrow_mut().replace_range(removed, inserted);
        self.version += 1;
    }

    fn splice(&mut self, text: &mut String, removed: Range<usize>, inserted: &str) {
        text.replace_range(removed.clone(), inserted);
        self.note(removed, inserted);
        (self.edited, self.clicked) = (true, None);
    }

    fn place(&mut self, text: &str, anchor: usize, caret: Caret) {
        self.anchor = boundary_from(text, anchor);
        self.caret = Caret { offset: boundary_from(text, caret.offset), ..caret };
        self.column = None;
    }

    pub(super) fn select(&mut self, text: &str, anchor: usize, caret: Caret) {
        self.place(text, anchor, caret);
        self.last_edit = None;
    }

    pub(super) fn select_all(&mut self, text: &str) {
        self.select(text, 0, Caret::after(text.len()));
    }

    pub(super) fn move_to(&mut self, text: &str, caret: Caret, extend: bool) {
        self.select(text, if extend { self.anchor } else { caret.offset }, caret);
    }

    pub(super) fn press(&mut self, text: &str, caret: Caret, granularity: Option<Granularity>, extend: bool) {
        let caret = Caret { offset: boundary_from(text, caret.offset), ..caret };
        self.clicked = granularity.map(|granularity| (granularity, granularity.around(text, caret)));
        match self.clicked.clone() {
            Some((_, range)) => self.select(text, range.start, Caret::after(range.end)),
            None => self.move_to(text, caret, extend),
        }
    }

    pub(super) fn drag(&mut self, text: &str, caret: Caret) {
        let caret = Caret { offset: boundary_from(text, caret.offset), ..caret };
        match self.clicked.clone() {
            None => self.move_to(text, caret, true),
            Some((unit, first)) if caret.offset < first.start => {
                self.select(text, first.end, Caret::before(unit.around(text, caret).start))
            }
            Some((unit, first)) if caret.offset > first.end => {
                self.select(text, first.start, Caret::after(unit.around(text, caret).end))
            }
            Some((_, first)) => self.select(text, first.start, Caret::after(first.end)),
        }
    }

    /// Ends the step of undo if the user has paused. Choosing among an input method's candidates is no pause.
    pub(super) fn note_input(&mut self, now: Duration) {
        let rest = now.saturating_sub(std::mem::replace(&mut self.last_input, now));
        self.last_edit.take_if(|_| rest >= PAUSE && self.preedit.text.is_empty());
    }

    pub(super) fn replace_selection(&mut self, text: &mut String, new: &str, edit: Edit) {
        self.replace(text, self.selection(), new, edit);
    }

    pub(super) fn replace(&mut self, text: &mut String, range: Range<usize>, new: &str, edit: Edit) {
        if text[range.clone()] != *new {
            // Each word is undone by itself, with the spaces before it and the punctuation after it.
            let starts_word =
                new.starts_with(char::is_whitespace) && !(new == " " && text[..range.start].ends_with(' '));
            let follows_mark = std::mem::replace(&mut self.is_after_mark, new.ends_with(is_mark));
            let starts_word = starts_word || (follows_mark && !new.starts_with(is_mark));
            if edit == Edit::Other || self.last_edit != Some(edit) || starts_word {
                self.history.begin((self.anchor, self.caret.offset));
            }
            self.history.extend(Change {
                at: range.start,
                removed: text[range.clone()].into(),
                inserted: new.into(),
            });
            self.splice(text, range.clone(), new);
            self.last_edit = Some(edit);
        }
        let end = range.start + new.len();
        self.place(text, end, Caret::after(end));
    }

    pub(super) fn undo(&mut self, text: &mut String) {
        let undoing = self.history.pop().map(|step| self.take_back(text, step));
        self.history.undone.extend(undoing);
    }

    pub(super) fn redo(&mut self, text: &mut String) {
        if let Some(undoing) = self.history.undone.pop() {
            let step = self.take_back(text, undoing);
            self.history.push(step);
        }
    }

    /// Reverses a step, and returns the step that doing so was.
    fn take_back(&mut self, text: &mut String, step: Step) -> Step {
        let (anchor, caret) = step.selection;
        let reversed = step.reversed((self.anchor, self.caret.offset));
        for Change { at, removed, inserted } in &reversed.changes {
            self.splice(text, *at..at + removed.len(), inserted);
        }
        self.select(text, anchor, Caret::after(caret));
        reversed
    }
}
