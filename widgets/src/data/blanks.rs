//! Items that show nothing, as under a filter in a row's closure. They share the row of a neighbour, so they
//! take no room and keep no node.

use std::ops::Range;

use crate::data::virtual_rows::Source;

/// A list with more items than this cannot be gone through in one run.
const LONGEST_FINITE: usize = 1 << 22;
/// In such a list, this many blank items stand as an empty page, which the user scrolls past to go on looking.
const ITEMS_IN_EMPTY_PAGE: usize = 1 << 15;

/// The rows of a list. Outside the stretch that was looked through, each has one item for each column.
#[derive(Default)]
pub(super) struct Runs {
    pub(super) count: usize,
    /// It is none before the first run.
    pub(super) columns: usize,
    stretch: Range<usize>,
    /// The item that each row of the stretch shows, in order. The blank ones after it belong to its row.
    heads: Vec<usize>,
}

impl Source for Runs {
    fn units(&self) -> usize {
        self.count
    }

    fn row_at(&self, item: usize) -> Range<usize> {
        if !self.stretch.contains(&item) {
            let start = item - item % self.columns.max(1);
            return start..start.saturating_add(self.columns.max(1)).min(self.count);
        }
        let next = self.heads.partition_point(|&head| head <= item).max(1);
        let start = if next == 1 { self.stretch.start } else { self.heads[next - 1] };
        start..self.heads.get(next).copied().unwrap_or(self.stretch.end).min(self.count)
    }
}

impl Runs {
    /// Rows in which no item is blank.
    pub(super) fn even(count: usize, columns: usize) -> Self {
        Self { count, columns, ..Self::default() }
    }

    /// Looks both ways from `anchor`, for as many items that show something as are `wanted` before it and from it on.
    pub(super) fn find(
        count: usize,
        anchor: usize,
        wanted: [usize; 2],
        mut is_blank: impl FnMut(usize) -> bool,
    ) -> Self {
        let anchor = anchor.min(count - 1);
        let mut find = |items: &mut dyn Iterator<Item = usize>, mut wanted: usize| {
            let (mut heads, mut blanks) = (Vec::new(), 0);
            for item in items {
                blanks += 1;
                let ends_page =
                    count > LONGEST_FINITE && blanks > 1 && item.is_multiple_of(ITEMS_IN_EMPTY_PAGE);
                if ends_page || !is_blank(item) {
                    heads.push(item);
                    (wanted, blanks) = (if ends_page { wanted.min(3) } else { wanted } - 1, 0);
                }
                if wanted == 0 {
                    return (heads, Some(item));
                }
            }
            (heads, None)
        };
        let (mut heads, first) = find(&mut (0..anchor).rev(), wanted[0].max(1));
        let (later, last) = find(&mut (anchor..count), wanted[1].max(1));
        heads.reverse();
        heads.extend(later);
        Self { count, columns: 1, stretch: first.unwrap_or(0)..last.map_or(count, |last| last + 1), heads }
    }

    /// The item that a row shows.
    pub(super) fn item_of(&self, row: &Range<usize>) -> usize {
        let head = self.heads.get(self.heads.partition_point(|&head| head < row.start));
        head.copied().filter(|head| row.contains(head)).unwrap_or(row.start)
    }

    /// Whether a row stands for blank items that go on further than was looked.
    pub(super) fn is_empty_page(&self, row: &Range<usize>) -> bool {
        self.count > LONGEST_FINITE && row.len() >= ITEMS_IN_EMPTY_PAGE
    }
}
