//! A persistent sorted list: a B-tree whose blocks are shared between versions, each with a summary of its values.
//!
//! A clone is a pointer. An edit copies only the blocks around it, a search skips whole blocks by their
//! summaries, and a comparison of two versions skips the blocks that they share.

mod block;
mod cursor;
#[cfg(test)]
mod tests;

use block::Block;
pub use block::{Rank, Summarize};
pub use cursor::{Cursor, Difference, Piece};

/// Values in the order of their [`Rank`]s.
#[derive(Clone)]
pub struct RankedList<T: Summarize>(Option<Block<T>>);

impl<T: Summarize> Default for RankedList<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Summarize> FromIterator<(Rank, T)> for RankedList<T> {
    fn from_iter<I: IntoIterator<Item = (Rank, T)>>(values: I) -> Self {
        let mut list = Self::default();
        list.edit(values.into_iter().map(|(rank, value)| (rank, Some(value))).collect());
        list
    }
}

impl<T: Summarize> RankedList<T> {
    /// The summary of all its values, if it has any.
    pub fn summary(&self) -> Option<T::Summary> {
        self.0.as_ref().map(|root| root.summary)
    }

    /// Whether one is a clone of the other. Lists that were built apart are never the same, unless they are empty.
    pub fn is_same(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(a), Some(b)) => a.is_same(b),
            (a, b) => a.is_none() && b.is_none(),
        }
    }

    /// The value at a rank.
    pub fn get(&self, rank: Rank) -> Option<&T> {
        self.0.as_ref()?.get(rank)
    }

    /// Puts each value at its rank, and empties the ranks that come with `None`. A value wins over a `None`.
    pub fn edit(&mut self, mut edits: Vec<(Rank, Option<T>)>) {
        edits.sort_by_key(|(rank, value)| (*rank, value.is_none()));
        edits.dedup_by_key(|(rank, _)| *rank);
        if let Some(root) = &mut self.0 {
            edits.retain_mut(|edit| !root.edit_in_place(edit));
        }
        if !edits.is_empty() {
            self.0 = Block::edited(self.0.as_ref(), edits);
        }
    }

    /// A walk that starts with the whole list as one piece.
    pub fn cursor(&self) -> Cursor<'_, T> {
        Cursor::new(self.0.as_slice())
    }

    /// Every value.
    pub fn iter(&self) -> impl Iterator<Item = (Rank, &T)> {
        self.search(|_| true)
    }

    /// The values that `wanted` accepts. It is also asked about each piece around them, and what it refuses is skipped.
    pub fn search(&self, mut wanted: impl FnMut(Piece<T>) -> bool) -> impl Iterator<Item = (Rank, &T)> {
        let mut cursor = self.cursor();
        std::iter::from_fn(move || {
            loop {
                let piece = cursor.find(|&piece| wanted(piece))?;
                match piece.value() {
                    Some(value) => return Some((piece.first(), value)),
                    None => cursor.open(piece),
                }
            }
        })
    }

    /// The last value that [`search`](Self::search) would give. It allocates nothing.
    pub fn search_back<'a>(&'a self, mut wanted: impl FnMut(Piece<'a, T>) -> bool) -> Option<(Rank, &'a T)> {
        cursor::search_back(self.0.as_slice(), &mut wanted)
    }

    /// The value that comes just before a rank.
    pub fn before(&self, rank: Rank) -> Option<(Rank, &T)> {
        self.search_back(|piece| piece.first() < rank)
    }

    /// The values that come after a rank, or all of them after `None`.
    pub fn after(&self, rank: Option<Rank>) -> impl Iterator<Item = (Rank, &T)> {
        self.search(move |piece| Some(piece.last()) > rank)
    }

    /// The rank of the last value that `is_early` accepts, by bisection. Those values must all come first.
    pub fn partition(&self, mut is_early: impl FnMut(&T) -> bool) -> Option<Rank> {
        self.0.as_ref()?.partition(&mut is_early)
    }

    /// Reports, in order, how to get from this list to `new`. Only blocks that they do not share are visited.
    pub fn compare<'a>(&'a self, new: &'a Self, report: impl FnMut(Difference<'a, T>)) {
        cursor::compare(self.cursor(), new.cursor(), report);
    }
}
