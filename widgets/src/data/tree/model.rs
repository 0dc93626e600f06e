//! A tree's lines and selection in the form that a list has them.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::super::items::Items;
use super::super::selection::{Selectable, SelectionEdit};
use super::line::{Line, LineKind};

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

/// The selected nodes.
pub(super) struct Selected<Id> {
    pub(super) all: FxHashSet<Id>,
    /// The one that stands for them. It is among them, and is there if any is.
    pub(super) lead: Option<Id>,
}

impl<Id> Default for Selected<Id> {
    fn default() -> Self {
        Self { all: FxHashSet::default(), lead: None }
    }
}

impl<Id: Clone + Eq + Hash> FromIterator<Id> for Selected<Id> {
    fn from_iter<T: IntoIterator<Item = Id>>(ids: T) -> Self {
        let mut ids = ids.into_iter().peekable();
        Self { lead: ids.peek().cloned(), all: ids.collect() }
    }
}

pub(super) struct Chosen<'a, Id> {
    pub(super) selected: &'a mut Selected<Id>,
    /// A copy of the lead from before this run.
    pub(super) lead: Option<&'a Id>,
    pub(super) is_multiple: bool,
}

impl<'a, Id: Clone + Eq + Hash> Selectable<LineKey<'a, Id>> for Chosen<'a, Id> {
    fn is_multiple(&self) -> bool {
        self.is_multiple
    }

    fn has_row(&self, row: usize, key_of: &dyn Fn(usize) -> LineKey<'a, Id>) -> bool {
        matches!(key_of(row), (id, false) if self.selected.all.contains(id))
    }

    fn edit_rows(
        &mut self,
        edit: SelectionEdit,
        rows: Range<usize>,
        key_of: &dyn Fn(usize) -> LineKey<'a, Id>,
    ) -> bool {
        let ids: Vec<&Id> =
            rows.map(key_of).filter_map(|(id, is_loading)| (!is_loading).then_some(id)).collect();
        let Some(&first) = ids.first() else { return false };
        let Selected { all, lead } = self.selected;
        let changed = all.edit_rows(edit, 0..ids.len(), &|at| ids[at].clone());
        if lead.as_ref().is_none_or(|lead| !all.contains(lead)) {
            *lead = all.get(first).or_else(|| all.iter().next()).cloned();
        }
        changed
    }

    fn any_row(&self, row_of: &dyn Fn(&LineKey<'a, Id>) -> Option<usize>) -> Option<usize> {
        row_of(&(self.lead?, false))
    }
}
