//! Where a node stands in a list, a table or a tree that is only partly built.

use std::num::NonZeroU32;

/// One of the numbers of a [`CollectionInfo`]. Indices and levels count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// An item's index among its siblings.
    Position,
    /// How many items there are.
    SetSize,
    /// How deep an item is in a tree.
    Level,
    /// The index of a row, or of a cell's row.
    RowIndex,
    /// The index of a cell's column.
    ColumnIndex,
    /// How many rows a table has.
    Rows,
    /// How many columns a table has.
    Columns,
}

/// The numbers that assistive technology cannot count for itself. Each is kept plus one, to take no more room.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CollectionInfo([Option<NonZeroU32>; 7]);

impl CollectionInfo {
    /// The number, if it was stated.
    pub fn get(&self, count: Count) -> Option<usize> {
        self.0[count as usize].map(|number| number.get() as usize - 1)
    }

    pub(crate) fn set(&mut self, count: Count, number: u32) {
        self.0[count as usize] = NonZeroU32::new(number.wrapping_add(1));
    }
}
