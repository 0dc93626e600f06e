use std::cmp::Ordering;

/// The order that the user wants a [`table`](crate::table) in. The table edits it, and you sort the items.
///
/// The default is no order.
///
/// ```
/// # use tilepane_widgets::prelude::*;
/// let (mut sort, mut sizes) = (Sort::descending(0), [2, 9, 4]);
/// if sort.take_change() {
///     sizes.sort_by(|a, b| sort.direct(a.cmp(b)));
/// }
/// assert_eq!(sizes, [9, 4, 2]);
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Sort {
    column: Option<usize>,
    is_descending: bool,
    is_new: bool,
}

impl Sort {
    /// By a column, from the least.
    pub fn ascending(column: usize) -> Self {
        Self { column: Some(column), is_descending: false, is_new: true }
    }

    /// By a column, from the greatest.
    pub fn descending(column: usize) -> Self {
        Self::by(column, true)
    }

    pub(super) fn by(column: usize, is_descending: bool) -> Self {
        Self { is_descending, ..Self::ascending(column) }
    }

    /// Becomes another order, which is new only if it differs.
    pub(super) fn change_to(&mut self, other: Self) {
        if *self != other {
            *self = Self { is_new: true, ..other };
        }
    }

    /// The index of the column among those that are declared, wherever it is shown.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// Whether the greatest comes first.
    pub fn is_descending(&self) -> bool {
        self.is_descending
    }

    /// Turns an ascending comparison into one in this direction.
    pub fn direct(&self, ascending: Ordering) -> Ordering {
        if self.is_descending { ascending.reverse() } else { ascending }
    }

    /// Whether the order is new since the last call. It is once at first, and once after each change by the user.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.is_new)
    }
}

impl PartialEq for Sort {
    fn eq(&self, other: &Self) -> bool {
        (self.column, self.is_descending) == (other.column, other.is_descending)
    }
}

impl Eq for Sort {}
