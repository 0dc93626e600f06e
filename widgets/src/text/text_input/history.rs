//! Undo and redo. A step holds only the bytes that it changed.

use std::collections::VecDeque;
use std::ops::Range;

/// The oldest steps are forgotten once all of them hold more than this.
const MOST_BYTES: usize = 64 << 20;

/// Bytes of a text that others took the place of.
pub(super) struct Change {
    pub(super) at: usize,
    pub(super) removed: String,
    pub(super) inserted: String,
}

/// What is undone in one go.
pub(super) struct Step {
    pub(super) changes: Vec<Change>,
    /// The anchor and the caret on the other side of it.
    pub(super) selection: (usize, usize),
}

impl Change {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.removed.len() + self.inserted.len()
    }
}

impl Step {
    fn bytes(&self) -> usize {
        self.changes.iter().map(Change::bytes).sum()
    }

    /// The step that takes this one back.
    pub(super) fn reversed(self, selection: (usize, usize)) -> Self {
        let changes = self.changes.into_iter().rev();
        let changes = changes.map(|change| Change {
            at: change.at,
            removed: change.inserted,
            inserted: change.removed,
        });
        Self { changes: changes.collect(), selection }
    }
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<Step>,
    /// Each is the step that undid one, so undoing it is a redo.
    pub(super) undone: Vec<Step>,
    bytes: usize,
}

impl History {
    pub(super) fn push(&mut self, step: Step) {
        self.bytes += step.bytes();
        self.done.push_back(step);
        while self.bytes > MOST_BYTES && self.done.len() > 1 {
            self.bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes());
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.done.is_empty() && self.undone.is_empty()
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Where the text that the last change put in lies.
    pub(super) fn last_insertion(&self) -> Option<Range<usize>> {
        let last = self.done.back()?.changes.last()?;
        Some(last.at..last.at + last.inserted.len())
    }

    /// Whether `change` is the very opposite of the last step.
    pub(super) fn is_reversed_by(&self, change: &Change) -> bool {
        self.done.back().is_some_and(|last| {
            let [edit] = &last.changes[..] else { return false };
            (edit.at, &edit.removed, &edit.inserted) == (change.at, &change.inserted, &change.removed)
        })
    }

    pub(super) fn pop(&mut self) -> Option<Step> {
        self.done.pop_back().inspect(|step| self.bytes -= step.bytes())
    }

    /// Makes a change part of the last step, if there is one.
    pub(super) fn extend(&mut self, change: Change) {
        self.undone.clear();
        if let Some(last) = self.done.back_mut() {
            self.bytes += change.bytes();
            last.changes.push(change);
        }
    }

    /// Adds the program's correction to the last step, and says whether that step remains. One that the
    /// program refused outright goes, since undoing it would do nothing.
    pub(super) fn correct(&mut self, change: Change) -> bool {
        let is_refused = self.is_reversed_by(&change);
        if is_refused {
            self.undone.clear();
            self.pop();
        } else {
            self.extend(change);
        }
        !is_refused
    }

    pub(super) fn begin(&mut self, selection: (usize, usize)) {
        self.push(Step { changes: Vec::new(), selection });
    }
}
