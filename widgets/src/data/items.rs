//! What the rows stand for, and how a row is found again after its item has moved.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxBuildHasher;
use tilepane_core::Element;

use super::scroll_state::RowLink;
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

    /// The row that has a key, if that is known without a search.
    fn index_of(&self, _key: &Self::Key) -> Option<usize> {
        None
    }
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

    fn index_of(&self, key: &usize) -> Option<usize> {
        Some(*key).filter(|&index| index < self.0)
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

/// Items with the values that hold their selection and their scroll position, if the program has any.
pub(super) struct Model<'a, I: Items> {
    pub(super) items: I,
    pub(super) selection: Option<&'a mut dyn Selectable<I::Key>>,
    pub(super) scroll: Option<RowLink<'a, I>>,
}

/// Gives the box of a row the program's styles, by its index.
pub(super) type RowStyle<'a, I> = Box<dyn FnMut(Element, &I, usize) -> Element + 'a>;

/// A row as it was last seen.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    pub(super) index: usize,
    pub(super) id: u64,
    /// A weaker hash of the key, which is quick enough to search all the items by.
    pub(super) digest: u64,
}

/// A row with its neighbours, which tell where it was once it is gone.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) row: Mark,
    pub(super) before: Option<Mark>,
    pub(super) after: Option<Mark>,
}

fn id_of(key: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}

/// Every index below `count`, the nearest to `start` first.
pub(super) fn outwards(start: usize, count: usize) -> impl Iterator<Item = usize> {
    let start = start.min(count);
    let pairs = (0..count).flat_map(move |step| [Some(start + step), start.checked_sub(step + 1)]);
    pairs.flatten().filter(move |&index| index < count)
}

/// Twice `reach` indices around one, or all of them.
pub(super) fn around(index: usize, reach: usize, count: usize) -> Range<usize> {
    let start = index.saturating_sub(reach).min(count.saturating_sub(2 * reach));
    start..count.min(start + 2 * reach)
}

impl<I: Items> Model<'_, I> {
    pub(super) fn new(items: I) -> Self {
        Self { items, selection: None, scroll: None }
    }

    pub(super) fn count(&self) -> usize {
        self.items.count()
    }

    pub(super) fn mark(&self, index: usize) -> Mark {
        let key = self.items.key(index);
        Mark { index, id: id_of(&key), digest: FxBuildHasher.hash_one(&key) }
    }

    pub(super) fn place(&self, index: usize) -> Place {
        let [before, after] = [index.checked_sub(1), Some(index + 1).filter(|&next| next < self.count())];
        let mark = |index| self.mark(index);
        Place { row: mark(index), before: before.map(mark), after: after.map(mark) }
    }

    pub(super) fn digest(&self, index: usize) -> u64 {
        FxBuildHasher.hash_one(self.items.key(index))
    }

    pub(super) fn is_in_place(&self, mark: Mark) -> bool {
        mark.index < self.count() && self.mark(mark.index) == mark
    }

    /// Where each of some rows is now. The search spreads from the first, since most edits move rows a short way.
    pub(super) fn locate(&self, marks: &[Mark]) -> Vec<Option<usize>> {
        let mut found = vec![None; marks.len()];
        let Some(first) = marks.first().filter(|_| I::MOVES) else { return found };
        // Most items are ruled out by one byte of their digest.
        let mut is_sought = [false; 256];
        marks.iter().for_each(|mark| is_sought[usize::from(mark.digest as u8)] = true);
        for index in outwards(first.index, self.count()) {
            let key = self.items.key(index);
            let digest = FxBuildHasher.hash_one(&key);
            if is_sought[usize::from(digest as u8)]
                && let Some(which) =
                    marks.iter().position(|mark| mark.digest == digest && mark.id == id_of(&key))
            {
                found[which].get_or_insert(index);
                if found.iter().all(Option::is_some) {
                    break;
                }
            }
        }
        found
    }

    /// Where a row is now, unless its item has gone.
    pub(super) fn index_of(&self, row: Mark) -> Option<usize> {
        if self.is_in_place(row) { Some(row.index) } else { self.locate(&[row])[0] }
    }

    /// The same row where it is now, or else the one that took its place.
    pub(super) fn follow(&self, Place { row, before, after }: Place) -> Option<Place> {
        let last = self.count().checked_sub(1)?;
        let index = self.index_of(row).or_else(|| {
            let Some(before) = before else { return Some(0) };
            let found = self.locate(&[before, after.unwrap_or(before)]);
            found[0].map(|before| before + 1).or(found[1])
        });
        Some(self.place(index.unwrap_or(row.index).min(last)))
    }

    /// A number that is likely to change with the selection, and is quick to get however large that is.
    pub(super) fn selection_hash(&self) -> Option<usize> {
        self.selection.as_ref()?.any_row(&|key| Some(id_of(key) as usize))
    }

    /// A selected row, as near to `start` as can be told.
    pub(super) fn find_selected(&self, start: usize) -> Option<usize> {
        self.selection_hash()?;
        let known = self.selection.as_ref()?.any_row(&|key| self.items.index_of(key));
        let searched = outwards(start, self.count()).take_while(|_| I::MOVES);
        known
            .filter(|&index| index < self.count())
            .into_iter()
            .chain(searched)
            .find(|&index| self.is_selected(index) == Some(true))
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
