//! A tree's lines and selection in the form that a list has them.

use std::hash::Hash;
use std::ops::Range;

use super::super::items::Items;
use super::super::selection::{Selectable, SelectionEdit};
use super::state::{Line, LineKind};

/// A node's id, and whether the line is the one that stands in for its children.
type LineKey<'a, Id> = (&'a Id, bool);

pub(super) struct Lines<'a, Id>(pub(super) &'a [Line<Id>]);

impl<'a, Id: Hash> Items for Lines<'a, Id> {
    type Key = LineKey<'a, Id>;
    const MOVES: bool = true;

    fn count(&self) -> usize {
        self.0.len()
    }

    fn key(&self, index: usize) -> Self::Key {
        (&self.0[index].node().id, self.0[index].kind == LineKind::Loading)
    }
}

/// The selected id, and a copy of it from before this run.
pub(super) struct Chosen<'a, Id>(pub(super) &'a mut Option<Id>, pub(super) Option<&'a Id>);

impl<'a, Id: Clone + PartialEq> Selectable<LineKey<'a, Id>> for Chosen<'a, Id> {
    fn is_multiple(&self) -> bool {
        false
    }

    fn has_row(&self, row: usize, key_of: &dyn Fn(usize) -> LineKey<'a, Id>) -> bool {
        self.0.as_ref().is_some_and(|id| key_of(row) == (id, false))
    }

    fn edit_rows(
        &mut self,
        edit: SelectionEdit,
        rows: Range<usize>,
        key_of: &dyn Fn(usize) -> LineKey<'a, Id>,
    ) -> bool {
        let (_, is_loading) = key_of(rows.start);
        !is_loading && self.0.edit_rows(edit, rows, &|row| key_of(row).0.clone())
    }

    fn any_row(&self, row_of: &dyn Fn(&LineKey<'a, Id>) -> Option<usize>) -> Option<usize> {
        row_of(&(self.1?, false))
    }
}
