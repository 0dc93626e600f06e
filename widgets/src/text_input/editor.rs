//! The caret, the selection and the undo history. The text itself belongs to the program.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::command::Motion;

const MOST_UNDO_STEPS: usize = 200;

struct Snapshot {
    text: String,
    anchor: usize,
    caret: usize,
}

/// Edits of one kind that follow each other are undone together.
#[derive(Clone, Copy, PartialEq)]
enum Edit {
    Typing,
    Deleting,
}

/// Offsets are bytes, and always lie between graphemes.
#[derive(Default)]
pub(super) struct Editor {
    /// The text as this editor last saw it.
    known: String,
    anchor: usize,
    caret: usize,
    /// What a double or triple click selected, which a drag then extends in the same units.
    clicked: Option<Range<usize>>,
    undo: Vec<Snapshot>,
    redo: Vec<Snapshot>,
    last_edit: Option<Edit>,
    /// Whether the last run changed the text, so that a change by the program is a correction of it.
    just_edited: bool,
}

fn boundaries(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.grapheme_indices(true).map(|(start, _)| start).chain([text.len()])
}

/// The first boundary at or after `offset`.
fn boundary_from(text: &str, offset: usize) -> usize {
    boundaries(text).rev().take_while(|&boundary| boundary >= offset).last().unwrap_or(text.len())
}

fn segments(text: &str) -> impl DoubleEndedIterator<Item = Range<usize>> {
    text.split_word_bound_indices().map(|(start, segment)| start..start + segment.len())
}

/// The word, or the space or sign, at `offset`.
fn segment_at(text: &str, offset: usize) -> Range<usize> {
    let is_blank = |segment: &Range<usize>| text[segment.clone()].trim().is_empty();
    let around = segments(text).filter(|segment| (segment.start..=segment.end).contains(&offset));
    around.rev().min_by_key(is_blank).unwrap_or(0..0)
}

/// Line breaks and tabs become spaces, as in a browser's field, and other control characters go.
fn to_one_line(text: &str) -> String {
    let lines = text.trim_matches(['\r', '\n']).replace("\r\n", "\n");
    let spaced = lines
        .chars()
        .map(|c| if matches!(c, '\n' | '\r' | '\t' | '\u{85}' | '\u{2028}' | '\u{2029}') { ' ' } else { c });
    spaced.filter(|c| !c.is_control()).collect()
}

impl Editor {
    pub(super) fn caret(&self) -> usize {
        self.caret
    }

    pub(super) fn selection(&self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    /// Notes the result of the user's editing as known, and says whether it is new.
    pub(super) fn accept(&mut self, text: &str) -> bool {
        self.just_edited = self.known != text;
        text.clone_into(&mut self.known);
        self.just_edited
    }

    /// Follows a change that the program made. The caret keeps its place in the text that stays.
    pub(super) fn catch_up(&mut self, text: &str) {
        let is_filtering = std::mem::take(&mut self.just_edited);
        if self.known == text {
            return;
        }
        let (old, new) = (self.known.as_bytes(), text.as_bytes());
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
        let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let follow = |offset: usize| match old.len() - offset {
            after if after <= tail => boundary_from(text, new.len() - after),
            _ => boundary_from(text, if offset <= head { offset } else { new.len() - tail }),
        };
        (self.anchor, self.caret, self.clicked) = (follow(self.anchor), follow(self.caret), None);
        text.clone_into(&mut self.known);
        // Otherwise the history is another text's: undoing into it could overwrite a different record.
        if !is_filtering {
            (self.undo, self.redo, self.last_edit) = Default::default();
        }
    }

    fn select(&mut self, anchor: usize, caret: usize) {
        (self.anchor, self.caret, self.last_edit) = (anchor, caret, None);
    }

    pub(super) fn select_all(&mut self, text: &str) {
        self.select(0, text.len());
    }

    pub(super) fn press(&mut self, text: &str, offset: usize, clicks: u8, extend: bool) {
        let offset = boundary_from(text, offset);
        self.clicked = match clicks {
            0 | 1 => None,
            2 => Some(segment_at(text, offset)),
            _ => Some(0..text.len()),
        };
        match self.clicked.clone() {
            Some(range) => self.select(range.start, range.end),
            None => self.select(if extend { self.anchor } else { offset }, offset),
        }
    }

    pub(super) fn drag(&mut self, text: &str, offset: usize) {
        let offset = boundary_from(text, offset);
        match self.clicked.clone() {
            None => self.select(self.anchor, offset),
            Some(first) if offset < first.start => self.select(first.end, segment_at(text, offset).start),
            Some(first) if offset > first.end => self.select(first.start, segment_at(text, offset).end),
            Some(first) => self.select(first.start, first.end),
        }
    }

    fn destination(&self, text: &str, motion: Motion) -> usize {
        let mut words = segments(text).filter(|segment| !text[segment.clone()].trim().is_empty());
        match motion {
            Motion::Back => boundaries(text).rfind(|&boundary| boundary < self.caret).unwrap_or(0),
            Motion::Forward => boundary_from(text, self.caret + 1),
            Motion::WordBack => words.rfind(|word| word.start < self.caret).map_or(0, |word| word.start),
            Motion::WordForward => {
                words.find(|word| word.end > self.caret).map_or(text.len(), |word| word.end)
            }
            Motion::Start => 0,
            Motion::End => text.len(),
        }
    }

    pub(super) fn move_caret(&mut self, text: &str, motion: Motion, extend: bool) {
        let collapses = !extend && self.anchor != self.caret;
        let caret = match motion {
            Motion::Back if collapses => self.selection().start,
            Motion::Forward if collapses => self.selection().end,
            _ => self.destination(text, motion),
        };
        self.select(if extend { self.anchor } else { caret }, caret);
    }

    pub(super) fn type_text(&mut self, text: &mut String, typed: &str) {
        // Each word is undone by itself.
        if typed.starts_with(char::is_whitespace) {
            self.last_edit = None;
        }
        self.replace(text, self.selection(), typed, Some(Edit::Typing));
    }

    pub(super) fn delete(&mut self, text: &mut String, motion: Motion) {
        let other = if self.anchor == self.caret { self.destination(text, motion) } else { self.anchor };
        self.replace(text, other.min(self.caret)..other.max(self.caret), "", Some(Edit::Deleting));
    }

    pub(super) fn paste(&mut self, text: &mut String, pasted: &str) {
        let pasted = to_one_line(pasted);
        if !pasted.is_empty() {
            self.replace_selection(text, &pasted);
        }
    }

    pub(super) fn replace_selection(&mut self, text: &mut String, new: &str) {
        self.replace(text, self.selection(), new, None);
    }

    fn replace(&mut self, text: &mut String, range: Range<usize>, new: &str, edit: Option<Edit>) {
        if range.is_empty() && new.is_empty() {
            return;
        }
        if edit.is_none() || edit != self.last_edit {
            if self.undo.len() == MOST_UNDO_STEPS {
                self.undo.remove(0);
            }
            self.undo.push(Snapshot { text: text.clone(), anchor: self.anchor, caret: self.caret });
        }
        self.redo.clear();
        text.replace_range(range.clone(), new);
        let caret = boundary_from(text, range.start + new.len());
        (self.anchor, self.caret, self.last_edit) = (caret, caret, edit);
    }

    pub(super) fn undo(&mut self, text: &mut String) {
        let present = self.undo.pop().map(|past| self.restore(text, past));
        self.redo.extend(present);
    }

    pub(super) fn redo(&mut self, text: &mut String) {
        let present = self.redo.pop().map(|future| self.restore(text, future));
        self.undo.extend(present);
    }

    /// Goes to a snapshot, and returns one of what it left.
    fn restore(&mut self, text: &mut String, snapshot: Snapshot) -> Snapshot {
        let left =
            Snapshot { text: std::mem::replace(text, snapshot.text), anchor: self.anchor, caret: self.caret };
        self.select(snapshot.anchor, snapshot.caret);
        left
    }
}
