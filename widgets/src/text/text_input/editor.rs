//! A text, its caret and selection, and the edits at them.

use std::cell::{Cell, Ref, RefCell};
use std::ops::Range;
use std::rc::Rc;
use std::time::Duration;

use tilepane_core::geometry::Rect;
use tilepane_core::semantics::{Passage, PassageText};
use tilepane_core::text::Caret;
use tilepane_core::tree::NodeId;
use unicode_normalization::char::is_combining_mark;

use super::buffer::Buffer;
use super::history::{Change, History, Step};
use super::segments::{boundary_from, word_at};

/// A rest of this length ends a step of undo.
const PAUSE: Duration = Duration::from_secs(1);
/// How much of a text is looked at to tell how it ends its lines.
const SAMPLE: usize = 1 << 16;
/// More changes than this are made in a rope, since each would move the whole tail of a string.
const FEW_CHANGES: usize = 64;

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

/// What the program wants in view when the editor is next shown.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    Caret,
    /// The caret, in the middle if it has to scroll there.
    Destination,
    /// The landmark, at the top.
    Landmark,
}

/// Offsets are bytes, and always lie between graphemes.
#[derive(Default)]
pub(crate) struct Editor {
    pub(super) text: Rc<RefCell<Buffer>>,
    /// The version of the text that the program's string has, if there is one.
    pub(super) mirrored: u64,
    pub(super) anchor: usize,
    pub(crate) caret: Caret,
    /// The x that a series of moves up and down keeps to.
    pub(super) column: Option<f32>,
    pub(super) preedit: Preedit,
    /// An offset that moves with the text around it, for a view to keep its place by.
    pub(super) landmark: usize,
    pub(super) wanted: Option<Wanted>,
    /// The view whose landmark that is.
    pub(super) shown_by: Option<NodeId>,
    /// Where the caret was last shown, from the corner of the input.
    pub(super) caret_rect: Option<Rect>,
    /// Whether the program has read that or the landmark since, and so has to hear of any scrolling.
    pub(super) is_place_read: Cell<bool>,
    clicked: Option<(Granularity, Range<usize>)>,
    pub(super) history: History,
    pub(super) last_edit: Option<Edit>,
    /// Whether that edit put in text that ends in punctuation.
    is_after_mark: bool,
    last_input: Duration,
    /// Whether the last line break that was deleted was `\r\n`.
    pub(super) had_crlf: bool,
    /// Whether it has seen a text, even an empty one.
    pub(super) has_begun: bool,
    /// Whether the user or the program has chosen a place for the caret.
    pub(super) is_placed: bool,
    /// Whether the user has moved an end of the selection in this run.
    pub(super) is_newly_selected: bool,
    /// What it was last shown as.
    pub(super) is_multiline: bool,
    pub(super) is_read_only: bool,
    /// Whether the user changed the text when it was last shown.
    pub(crate) edited: bool,
}

/// Whether it ends a word or a phrase. Apostrophes, joiners and accents are parts of words.
fn is_mark(c: char) -> bool {
    !(c.is_alphanumeric() || c.is_whitespace() || is_combining_mark(c) || "'’_\u{200c}\u{200d}".contains(c))
}

impl Editor {
    pub(crate) fn text(&self) -> Ref<'_, Buffer> {
        self.text.borrow()
    }

    pub(crate) fn version(&self) -> u64 {
        self.text().version()
    }

    pub(crate) fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret.offset)..self.anchor.max(self.caret.offset)
    }

    /// Tells it how it is shown, before it [catches up](Self::catch_up).
    pub(super) fn show_as(&mut self, is_multiline: bool, is_read_only: bool) {
        // A text that the program lent before it was first shown was taken for one line, whose caret starts at its end.
        if is_multiline && !self.is_multiline && !self.is_placed && self.history.is_empty() {
            self.place(0, Caret::before(0));
        }
        (self.is_multiline, self.is_read_only) = (is_multiline, is_read_only);
    }

    /// The same, with numbered lines.
    pub(crate) fn show_as_code(&mut self, is_read_only: bool) {
        self.show_as(true, is_read_only);
        self.text.borrow_mut().index_lines();
    }

    pub(super) fn passage(&self) -> Passage<dyn PassageText> {
        Passage {
            text: self.text.clone(),
            version: self.version(),
            anchor: self.anchor,
            caret: self.caret.offset,
            read_only: self.is_read_only,
        }
    }

    /// The line break that the text uses, or used while it had any.
    pub(super) fn line_break(&self) -> &'static str {
        let text = self.text();
        let first = text.paragraph_at(0, SAMPLE);
        match first.end - text.without_break(first).end {
            2 => "\r\n",
            0 if self.had_crlf => "\r\n",
            _ => "\n",
        }
    }

    pub(super) fn splice(&mut self, removed: Range<usize>, inserted: &str) {
        self.landmark = match self.landmark {
            landmark if landmark <= removed.start => landmark,
            landmark if landmark >= removed.end => landmark - removed.len() + inserted.len(),
            _ => removed.start,
        };
        self.text.borrow_mut().replace(removed, inserted);
        self.clicked = None;
    }

    pub(super) fn place(&mut self, anchor: usize, caret: Caret) {
        let text = self.text.borrow();
        self.anchor = boundary_from(&text, anchor);
        self.caret = Caret { offset: boundary_from(&text, caret.offset), ..caret };
        self.column = None;
    }

    pub(super) fn select(&mut self, anchor: usize, caret: Caret) {
        self.place(anchor, caret);
        (self.last_edit, self.is_placed) = (None, true);
    }

    pub(super) fn select_all(&mut self) {
        self.select(0, Caret::after(usize::MAX));
    }

    pub(super) fn move_to(&mut self, caret: Caret, extend: bool) {
        self.select(if extend { self.anchor } else { caret.offset }, caret);
    }

    fn around(&self, granularity: Granularity, caret: Caret) -> Range<usize> {
        match granularity {
            Granularity::Word => word_at(&self.text(), caret.offset, caret.upstream),
            Granularity::Paragraph => self.text().paragraph_at(caret.offset, usize::MAX),
            Granularity::Text => 0..self.text().len(),
        }
    }

    pub(super) fn press(&mut self, caret: Caret, granularity: Option<Granularity>, extend: bool) {
        let caret = Caret { offset: boundary_from(&self.text(), caret.offset), ..caret };
        self.clicked = granularity.map(|granularity| (granularity, self.around(granularity, caret)));
        match self.clicked.clone() {
            Some((_, range)) => self.select(range.start, Caret::after(range.end)),
            None => self.move_to(caret, extend),
        }
    }

    pub(super) fn drag(&mut self, caret: Caret) {
        let caret = Caret { offset: boundary_from(&self.text(), caret.offset), ..caret };
        match self.clicked.clone() {
            None => self.move_to(caret, true),
            Some((unit, first)) if caret.offset < first.start => {
                self.select(first.end, Caret::before(self.around(unit, caret).start))
            }
            // A paragraph ends where the next one starts.
            Some((unit, first)) if caret.offset + usize::from(unit == Granularity::Paragraph) > first.end => {
                self.select(first.start, Caret::after(self.around(unit, caret).end))
            }
            Some((_, first)) => self.select(first.start, Caret::after(first.end)),
        }
    }

    /// Ends the step of undo if the user has paused. Choosing among an input method's candidates is no pause.
    pub(super) fn note_input(&mut self, now: Duration) {
        let rest = now.saturating_sub(std::mem::replace(&mut self.last_input, now));
        self.last_edit.take_if(|_| rest >= PAUSE && self.preedit.text.is_empty());
    }

    pub(super) fn replace_selection(&mut self, new: &str, edit: Edit) {
        self.replace(self.selection(), new, edit);
    }

    fn has(&self, range: Range<usize>, text: &str) -> bool {
        range.len() == text.len() && self.text().get(range) == text
    }

    /// Changes the text as part of the last step of undo.
    fn record(&mut self, range: Range<usize>, new: &str) {
        let removed: String = self.text().get(range.clone()).into();
        self.had_crlf = removed.find('\n').map_or(self.had_crlf, |at| removed[..at].ends_with('\r'));
        self.history.extend(Change { at: range.start, removed, inserted: new.into() });
        self.splice(range, new);
    }

    /// Leaves the caret after the new text.
    pub(super) fn replace(&mut self, range: Range<usize>, new: &str, edit: Edit) {
        if !self.has(range.clone(), new) {
            // Each word is undone by itself, with the spaces before it and the punctuation after it.
            let follows_space = range.start > 0 && self.text().byte(range.start - 1) == Some(b' ');
            let starts_word = new.starts_with(char::is_whitespace) && !(new == " " && follows_space);
            let follows_mark = std::mem::replace(&mut self.is_after_mark, new.ends_with(is_mark));
            let starts_word = starts_word || (follows_mark && !new.starts_with(is_mark));
            if edit == Edit::Other || self.last_edit != Some(edit) || starts_word {
                self.history.begin((self.anchor, self.caret.offset));
            }
            self.record(range.clone(), new);
            self.last_edit = Some(edit);
        }
        let end = range.start + new.len();
        self.place(end, Caret::after(end));
    }

    /// Makes some changes, which are in order and do not overlap, as one step of undo. The selection keeps its
    /// place in the text that stays.
    pub(super) fn replace_each<'a>(
        &mut self,
        changes: impl DoubleEndedIterator<Item = (Range<usize>, &'a str)> + ExactSizeIterator,
    ) {
        if changes.len() > FEW_CHANGES {
            self.text.borrow_mut().index_lines();
        }
        let (mut selection, mut has_begun) = (self.selection(), false);
        for (range, new) in changes.rev() {
            if self.has(range.clone(), new) {
                continue;
            }
            if !std::mem::replace(&mut has_begun, true) {
                self.history.begin((self.anchor, self.caret.offset));
            }
            self.record(range.clone(), new);
            let follow = |offset: usize| match offset {
                _ if offset >= range.end => offset - range.len() + new.len(),
                _ if offset <= range.start => offset,
                _ => range.start + new.len(),
            };
            let ends_before = !selection.is_empty() && selection.end == range.start;
            selection =
                follow(selection.start)..if ends_before { selection.end } else { follow(selection.end) };
        }
        if has_begun {
            self.select_range(selection);
        }
    }

    /// Keeps the caret at the same end of the selection.
    pub(super) fn select_range(&mut self, Range { start, end }: Range<usize>) {
        let (anchor, caret) = if self.anchor > self.caret.offset { (end, start) } else { (start, end) };
        self.select(anchor, Caret { offset: caret, ..self.caret });
    }

    pub(crate) fn undo(&mut self) {
        let undoing = self.history.pop().map(|step| self.take_back(step));
        self.history.undone.extend(undoing);
    }

    pub(crate) fn redo(&mut self) {
        if let Some(undoing) = self.history.undone.pop() {
            let step = self.take_back(undoing);
            self.history.push(step);
        }
    }

    /// Reverses a step, and returns the step that doing so was.
    fn take_back(&mut self, step: Step) -> Step {
        let (anchor, caret) = step.selection;
        let reversed = step.reversed((self.anchor, self.caret.offset));
        for Change { at, removed, inserted } in &reversed.changes {
            self.splice(*at..at + removed.len(), inserted);
        }
        self.select(anchor, Caret::after(caret));
        reversed
    }
}
