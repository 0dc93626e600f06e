//! The nodes of the B-tree. Blocks that shrink are not joined, which leaves the height logarithmic in the insertions.

use std::iter::Peekable;
use std::sync::Arc;

/// The most parts in a block.
const WIDTH: usize = 16;

/// A place in a list. Ranks are sparse, so that a value can go between two others and leave theirs alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(u64);

impl Rank {
    /// The greatest label. The bits below a label number its followers.
    pub const LAST_LABEL: u64 = u64::MAX >> u16::BITS;

    /// The first rank with this label. Ranks are ordered by their labels.
    pub const fn new(label: u64) -> Self {
        Self(label << u16::BITS)
    }

    pub(crate) const fn label(self) -> u64 {
        self.0 >> u16::BITS
    }

    /// One of the ranks that follow this label and come before the next.
    pub const fn follower(self, index: u16) -> Self {
        Self(Self::new(self.label()).0 + index.saturating_add(1) as u64)
    }
}

/// A value of a [`RankedList`](super::RankedList).
pub trait Summarize: Clone {
    /// What a search needs to know of some neighbouring values, such as their bounds.
    type Summary: Copy + PartialEq;

    /// The summary of this value alone.
    fn summary(&self) -> Self::Summary;

    /// The summary of two neighbouring stretches. It must be associative.
    fn join(earlier: Self::Summary, later: Self::Summary) -> Self::Summary;
}

#[derive(Clone)]
pub(super) enum Parts<T: Summarize> {
    Values(Arc<[(Rank, T)]>),
    Blocks(Arc<[Block<T>]>),
}

/// It is never empty.
#[derive(Clone)]
pub(super) struct Block<T: Summarize> {
    pub(super) first: Rank,
    pub(super) last: Rank,
    pub(super) summary: T::Summary,
    pub(super) parts: Parts<T>,
}

type Edits<T> = Peekable<std::vec::IntoIter<(Rank, Option<T>)>>;

/// Cuts `parts` into as few pieces of about one size as will fit in blocks.
fn split<P>(parts: Vec<P>) -> impl Iterator<Item = Arc<[P]>> {
    let pieces = parts.len().div_ceil(WIDTH);
    let mut rest = parts.into_iter();
    (1..=pieces).rev().map(move |left| {
        let length = rest.len().div_ceil(left);
        rest.by_ref().take(length).collect()
    })
}

fn is_before(end: Option<Rank>, rank: Rank) -> bool {
    end.is_none_or(|end| rank < end)
}

impl<T: Summarize> Block<T> {
    fn of_values(values: Arc<[(Rank, T)]>) -> Option<Self> {
        let summary = values.iter().map(|(_, value)| value.summary()).reduce(T::join)?;
        Some(Self { first: values.first()?.0, last: values.last()?.0, summary, parts: Parts::Values(values) })
    }

    fn of_blocks(blocks: Arc<[Self]>) -> Option<Self> {
        let summary = blocks.iter().map(|block| block.summary).reduce(T::join)?;
        let (first, last) = (blocks.first()?.first, blocks.last()?.last);
        Some(Self { first, last, summary, parts: Parts::Blocks(blocks) })
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        match (&self.parts, &other.parts) {
            (Parts::Values(a), Parts::Values(b)) => Arc::ptr_eq(a, b),
            (Parts::Blocks(a), Parts::Blocks(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// The levels of blocks in it, itself included.
    pub(super) fn height(&self) -> usize {
        match &self.parts {
            Parts::Values(_) => 1,
            Parts::Blocks(blocks) => 1 + blocks[0].height(),
        }
    }

    fn first_value(&self) -> &T {
        match &self.parts {
            Parts::Values(values) => &values[0].1,
            Parts::Blocks(blocks) => blocks[0].first_value(),
        }
    }

    pub(super) fn get(&self, rank: Rank) -> Option<&T> {
        match &self.parts {
            Parts::Values(values) => Some(&values[values.binary_search_by_key(&rank, |(at, _)| *at).ok()?].1),
            Parts::Blocks(blocks) => blocks.get(blocks.partition_point(|block| block.last < rank))?.get(rank),
        }
    }

    /// Swaps in a value whose rank is taken and whose summary is the same, copying only the blocks that are shared.
    fn replace(&mut self, rank: Rank, value: T) {
        match &mut self.parts {
            Parts::Values(values) => {
                let index = values.partition_point(|(at, _)| *at < rank);
                Arc::make_mut(values)[index].1 = value;
            }
            Parts::Blocks(blocks) => {
                let index = blocks.partition_point(|block| block.last < rank);
                Arc::make_mut(blocks)[index].replace(rank, value);
            }
        }
    }

    /// Makes an edit that leaves the tree's shape and summaries alone, as a repaint does. Says whether it is one.
    pub(super) fn edit_in_place(&mut self, (rank, value): &mut (Rank, Option<T>)) -> bool {
        let alike =
            value.take_if(|value| self.get(*rank).is_some_and(|old| old.summary() == value.summary()));
        alike.map(|value| self.replace(*rank, value)).is_some()
    }

    pub(super) fn partition(&self, is_early: &mut impl FnMut(&T) -> bool) -> Option<Rank> {
        match &self.parts {
            Parts::Values(values) => {
                Some(values[..values.partition_point(|(_, value)| is_early(value))].last()?.0)
            }
            Parts::Blocks(blocks) => {
                let early = blocks.partition_point(|block| is_early(block.first_value()));
                blocks[..early].last()?.partition(is_early)
            }
        }
    }

    /// The root of a tree after edits, whose ranks must rise.
    pub(super) fn edited(root: Option<&Self>, edits: Vec<(Rank, Option<T>)>) -> Option<Self> {
        let (mut edits, mut level) = (edits.into_iter().peekable(), Vec::new());
        match root {
            Some(root) => root.edit(&mut edits, None, &mut level),
            None => Self::edit_values(&[], &mut edits, None, &mut level),
        }
        while level.len() > 1 {
            level = split(level).filter_map(Self::of_blocks).collect();
        }
        let mut root = level.pop()?;
        while let Parts::Blocks(blocks) = &root.parts
            && let [only] = &**blocks
        {
            root = only.clone();
        }
        Some(root)
    }

    /// Takes the edits that come before `end`, and adds the blocks that replace this one to `level`.
    fn edit(&self, edits: &mut Edits<T>, end: Option<Rank>, level: &mut Vec<Self>) {
        match &self.parts {
            _ if !edits.peek().is_some_and(|(rank, _)| is_before(end, *rank)) => level.push(self.clone()),
            Parts::Values(values) => Self::edit_values(values, edits, end, level),
            Parts::Blocks(blocks) => {
                let mut below = Vec::with_capacity(blocks.len() + 1);
                for (index, block) in blocks.iter().enumerate() {
                    block.edit(edits, blocks.get(index + 1).map(|next| next.first).or(end), &mut below);
                }
                level.extend(split(below).filter_map(Self::of_blocks));
            }
        }
    }

    fn edit_values(old: &[(Rank, T)], edits: &mut Edits<T>, end: Option<Rank>, level: &mut Vec<Self>) {
        let (mut new, mut old) = (Vec::with_capacity(old.len() + 1), old.iter().peekable());
        while let Some((rank, value)) = edits.next_if(|(rank, _)| is_before(end, *rank)) {
            new.extend(std::iter::from_fn(|| old.next_if(|(at, _)| *at < rank)).cloned());
            old.next_if(|(at, _)| *at == rank);
            new.extend(value.map(|value| (rank, value)));
        }
        new.extend(old.cloned());
        level.extend(split(new).filter_map(Self::of_values));
    }
}
