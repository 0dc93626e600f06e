//! What the rows stand for, and how a row is found again after its item has moved.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::selection::{Selectable, SelectionEdit};

/// What a [`List`](crate::List) or a [`Table`](crate::Table) has rows for: [`Numbered`] or [`Keyed`].
pub trait Items {
    /// What tells one row from another.
    type Key: Hash;
    /// Whether an item keeps its key when its index changes.
    const MOVES: bool;

    /// How many rows there are.
    fn count(&self) -> usize;

    /// The key of a row.
    fn key(&self, index: usize) -> Self::Key;
}

/// Rows that are known by their indices.
pub struct Numbered(pub(super) usize);

impl Items for Numbered {
    type Key = usize;
    const MOVES: bool = false;

    fn count(&self) -> usize {
        self.0
    }

    fn key(&self, index: usize) -> usize {
        index
    }
}

/// Rows for the items of a slice, which are known by their keys.
pub struct Keyed<'a, T, K> {
    pub(super) slice: &'a mut [T],
    pub(super) key_of: Box<dyn Fn(&T) -> K + 'a>,
}

impl<T, K: Hash> Items for Keyed<'_, T, K> {
    type Key = K;
    const MOVES: bool = true;

    fn count(&self) -> usize {
        self.slice.len()
    }

    fn key(&self, index: usize) -> K {
        (self.key_of)(&self.slice[index])
    }
}

/// Items with the value that holds their selection, if they can be selected.
pub(super) struct Model<'a, I: Items> {
    pub(super) items: I,
    pub(super) selection: Option<&'a mut dyn Selectable<I::Key>>,
}

/// A row as it was last seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    pub(super) index: usize,
    pub(super) id: u64,
}

impl<I: Items> Model<'_, I> {
    pub(super) fn new(items: I) -> Self {
        Self { items, selection: None }
    }

    pub(super) fn count(&self) -> usize {
        self.items.count()
    }

    pub(super) fn mark(&self, index: usize) -> Mark {
        let mut hasher = DefaultHasher::new();
        self.items.key(index).hash(&mut hasher);
        Mark { index, id: hasher.finish() }
    }

    pub(super) fn is_in_place(&self, mark: Mark) -> bool {
        mark.index < self.count() && self.mark(mark.index) == mark
    }

    /// Where each of some rows is now. The search spreads from the first, since most edits move rows a short way.
    pub(super) fn locate(&self, marks: &[Mark]) -> Vec<Option<usize>> {
        let mut found = vec![None; marks.len()];
        let Some(start) = marks.first().filter(|_| I::MOVES).map(|first| first.index.min(self.count()))
        else {
            return found;
        };
        let outwards = (0..self.count()).flat_map(|step| [Some(start + step), start.checked_sub(step + 1)]);
        for index in outwards.flatten().filter(|&index| index < self.count()) {
            let id = self.mark(index).id;
            if let Some(which) = marks.iter().position(|mark| mark.id == id) {
                found[which].get_or_insert(index);
                if found.iter().all(Option::is_some) {
                    break;
                }
            }
        }
        found
    }

    /// The same row where it is now, or else the one that took its place.
    pub(super) fn follow(&self, mark: Mark) -> Option<Mark> {
        if self.is_in_place(mark) {
            return Some(mark);
        }
        let last = self.count().checked_sub(1)?;
        Some(self.mark(self.locate(&[mark])[0].unwrap_or(mark.index.min(last))))
    }

    pub(super) fn is_multiple(&self) -> bool {
        self.selection.as_ref().is_some_and(|selection| selection.is_multiple())
    }

    /// `None` if rows cannot be selected.
    pub(super) fn is_selected(&self, index: usize) -> Option<bool> {
        self.selection.as_ref().map(|selection| selection.has_row(index, &|row| self.items.key(row)))
    }

    /// Says whether the selection changed.
    pub(super) fn select(&mut self, edit: SelectionEdit, rows: Range<usize>) -> bool {
        let key_of = |row| self.items.key(row);
        self.selection.as_mut().is_some_and(|selection| selection.edit_rows(edit, rows, &key_of))
    }
}
