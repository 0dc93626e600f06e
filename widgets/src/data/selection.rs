//! The values that hold which rows are selected.

use std::collections::HashSet;
use std::hash::{BuildHasher, Hash};
use std::ops::Range;

/// What the user does to a range of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectionEdit {
    /// Selects them and no others.
    Replace,
    /// Selects them too.
    Add,
    /// Deselects them.
    Remove,
}

/// What a list or a table can keep its selection in. Rows have keys of type `K`, which `key_of` gives.
///
/// | Type | Holds |
/// |---|---|
/// | `Option<K>` | one row, by key |
/// | `HashSet<K>` | any rows, by key |
/// | [`Selection`] | any rows, as ranges of indices |
pub trait Selectable<K> {
    /// Whether it can hold more than one row.
    fn is_multiple(&self) -> bool;

    /// Whether it holds this row.
    fn has_row(&self, row: usize, key_of: &dyn Fn(usize) -> K) -> bool;

    /// Applies an edit, and says whether that changed anything.
    fn edit_rows(&mut self, edit: SelectionEdit, rows: Range<usize>, key_of: &dyn Fn(usize) -> K) -> bool;

    /// Any row that it holds, found quickly, where `row_of` gives the row of a key. With it the keyboard follows a
    /// selection that the program makes far out of view.
    fn any_row(&self, _row_of: &dyn Fn(&K) -> Option<usize>) -> Option<usize> {
        None
    }

    /// All the rows that it holds, in order, where `row_of` gives the row of a key. With `None`, a copy asks about
    /// every row instead.
    fn rows(&self, _row_of: &dyn Fn(&K) -> Option<usize>) -> Option<Vec<Range<usize>>> {
        None
    }
}

fn rows_of<'a, K: 'a>(
    keys: impl IntoIterator<Item = &'a K>,
    row_of: &dyn Fn(&K) -> Option<usize>,
) -> Option<Vec<Range<usize>>> {
    let mut rows: Vec<_> =
        keys.into_iter().map(|key| row_of(key).map(|row| row..row + 1)).collect::<Option<_>>()?;
    rows.sort_unstable_by_key(|row| row.start);
    Some(rows)
}

/// So many keys of a set are looked at, which makes the choice among a few independent of their order.
const SAMPLED_KEYS: usize = 32;

impl<K: PartialEq> Selectable<K> for Option<K> {
    fn is_multiple(&self) -> bool {
        false
    }

    fn has_row(&self, row: usize, key_of: &dyn Fn(usize) -> K) -> bool {
        self.as_ref().is_some_and(|key| *key == key_of(row))
    }

    fn edit_rows(
        &mut self,
        edit: SelectionEdit,
        mut rows: Range<usize>,
        key_of: &dyn Fn(usize) -> K,
    ) -> bool {
        match edit {
            SelectionEdit::Remove => self.take_if(|key| rows.any(|row| key_of(row) == *key)).is_some(),
            _ => std::mem::replace(self, rows.next().map(key_of)) != *self,
        }
    }

    fn any_row(&self, row_of: &dyn Fn(&K) -> Option<usize>) -> Option<usize> {
        self.as_ref().and_then(row_of)
    }

    fn rows(&self, row_of: &dyn Fn(&K) -> Option<usize>) -> Option<Vec<Range<usize>>> {
        rows_of(self, row_of)
    }
}

impl<K: Hash + Eq, S: BuildHasher + Default> Selectable<K> for HashSet<K, S> {
    fn is_multiple(&self) -> bool {
        true
    }

    fn has_row(&self, row: usize, key_of: &dyn Fn(usize) -> K) -> bool {
        self.contains(&key_of(row))
    }

    fn edit_rows(&mut self, edit: SelectionEdit, rows: Range<usize>, key_of: &dyn Fn(usize) -> K) -> bool {
        let (before, keys) = (self.len(), rows.map(key_of));
        match edit {
            SelectionEdit::Replace => return std::mem::replace(self, keys.collect()) != *self,
            SelectionEdit::Add => self.extend(keys),
            SelectionEdit::Remove => keys.for_each(|key| _ = self.remove(&key)),
        }
        self.len() != before
    }

    fn any_row(&self, row_of: &dyn Fn(&K) -> Option<usize>) -> Option<usize> {
        self.iter().take(SAMPLED_KEYS).filter_map(row_of).min()
    }

    fn rows(&self, row_of: &dyn Fn(&K) -> Option<usize>) -> Option<Vec<Range<usize>>> {
        rows_of(self, row_of)
    }
}

/// Selected rows, kept as ranges of indices, so that selecting a million costs what selecting one does.
///
/// Indices do not follow items that move. [`clear`](Self::clear) it when you sort, or select by key.
///
/// ```
/// # use tilepane_widgets::Selection;
/// let mut selection = Selection::from(0..1_000_000);
/// selection.remove(5..6);
/// assert_eq!(selection.ranges(), [0..5, 6..1_000_000]);
/// assert_eq!(selection.len(), 999_999);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection(Vec<Range<usize>>);

impl Selection {
    /// Whether the row is selected.
    pub fn contains(&self, row: usize) -> bool {
        self.0.get(self.0.partition_point(|range| range.end <= row)).is_some_and(|range| range.start <= row)
    }

    /// How many rows are selected.
    pub fn len(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The ranges in order. None is empty or touches the next.
    pub fn ranges(&self) -> &[Range<usize>] {
        &self.0
    }

    /// The selected rows in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.0.iter().cloned().flatten()
    }

    /// Selects these rows too.
    pub fn insert(&mut self, rows: Range<usize>) {
        if !rows.is_empty() {
            let touched = self.touching(&rows);
            let join =
                |all: Range<usize>, next: &Range<usize>| all.start.min(next.start)..all.end.max(next.end);
            let joined = self.0[touched.clone()].iter().fold(rows, join);
            self.0.splice(touched, [joined]);
        }
    }

    /// Deselects these rows.
    pub fn remove(&mut self, rows: Range<usize>) {
        let touched = self.touching(&rows);
        if !rows.is_empty() && !touched.is_empty() {
            let rest = [self.0[touched.start].start..rows.start, rows.end..self.0[touched.end - 1].end];
            self.0.splice(touched, rest.into_iter().filter(|range| !range.is_empty()));
        }
    }

    /// Deselects every row.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The places of the ranges that overlap `rows` or lie right beside them.
    fn touching(&self, rows: &Range<usize>) -> Range<usize> {
        self.0.partition_point(|range| range.end < rows.start)
            ..self.0.partition_point(|range| range.start <= rows.end)
    }
}

impl From<Range<usize>> for Selection {
    fn from(rows: Range<usize>) -> Self {
        Self(Some(rows).into_iter().filter(|rows| !rows.is_empty()).collect())
    }
}

impl<K> Selectable<K> for Selection {
    fn is_multiple(&self) -> bool {
        true
    }

    fn has_row(&self, row: usize, _: &dyn Fn(usize) -> K) -> bool {
        self.contains(row)
    }

    fn edit_rows(&mut self, edit: SelectionEdit, rows: Range<usize>, _: &dyn Fn(usize) -> K) -> bool {
        let before = self.len();
        match edit {
            SelectionEdit::Replace => return std::mem::replace(self, rows.into()) != *self,
            SelectionEdit::Add => self.insert(rows),
            SelectionEdit::Remove => self.remove(rows),
        }
        self.len() != before
    }

    fn any_row(&self, _: &dyn Fn(&K) -> Option<usize>) -> Option<usize> {
        self.iter().next()
    }

    fn rows(&self, _: &dyn Fn(&K) -> Option<usize>) -> Option<Vec<Range<usize>>> {
        Some(self.0.clone())
    }
}
