//! A layer's content: its items in paint order.

use std::sync::Arc;

use tilepane_core::geometry::SpaceRect;
use tilepane_layout::{Difference, Rank, RankedList, Summarize};

use super::item::{Item, largest};

/// The bounds of some items, and the largest rectangle that one of them hides.
#[derive(Clone, Copy, Default, PartialEq)]
struct Extent {
    bounds: SpaceRect,
    opaque: SpaceRect,
}

/// An item in a list. It is behind a pointer, since an edit copies its neighbours.
#[derive(Clone)]
struct Shared(Arc<Item>);

impl Summarize for Shared {
    type Summary = Extent;

    fn summary(&self) -> Extent {
        Extent { bounds: self.0.bounds, opaque: self.0.opaque }
    }

    fn join(a: Extent, b: Extent) -> Extent {
        Extent { bounds: a.bounds.union(b.bounds), opaque: largest([a.opaque, b.opaque].into_iter()) }
    }
}

/// A clone is a pointer, and a change leaves all but the blocks around it shared with earlier versions.
#[derive(Clone, Default)]
pub(crate) struct ItemList(RankedList<Shared>);

const _: fn(&ItemList) -> &(dyn Send + Sync) = |items| items;

impl ItemList {
    pub(crate) fn bounds(&self) -> SpaceRect {
        self.0.summary().unwrap_or_default().bounds
    }

    pub(crate) fn opaque(&self) -> SpaceRect {
        self.0.summary().unwrap_or_default().opaque
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Item> {
        self.0.iter().map(|(_, item)| &*item.0)
    }

    pub(crate) fn ranked(&self) -> impl Iterator<Item = (Rank, &Item)> {
        self.0.iter().map(|(rank, item)| (rank, &*item.0))
    }

    pub(crate) fn touching(&self, area: SpaceRect) -> impl Iterator<Item = &Item> {
        self.ranks_touching(area).map(|(_, item)| &*item.0)
    }

    fn ranks_touching(&self, area: SpaceRect) -> impl Iterator<Item = (Rank, &Shared)> {
        self.0.search(move |piece| piece.summary().bounds.intersects(area))
    }

    /// Puts each item at its rank, and empties the ranks that come with none.
    pub(crate) fn edit(&mut self, edits: Vec<(Rank, Option<Arc<Item>>)>) {
        self.0.edit(edits.into_iter().map(|(rank, item)| (rank, item.map(Shared))).collect());
    }

    /// A copy with `item` in place of the one that has its entry and touches its bounds, if there is one.
    pub(crate) fn with_replaced(&self, item: Item) -> Option<Self> {
        let (rank, _) = self.ranks_touching(item.bounds).find(|(_, old)| old.0.entry == item.entry)?;
        let mut copy = self.clone();
        copy.edit(vec![(rank, Some(Arc::new(item)))]);
        Some(copy)
    }

    /// Reports each stretch in which two lists may differ, as its old and new items. The rest is the same in both, in
    /// the same order. What they share costs nothing.
    pub(crate) fn differences<'a>(&'a self, new: &'a Self, mut report: impl FnMut(&[&'a Item], &[&'a Item])) {
        let (mut were, mut are) = (Vec::new(), Vec::new());
        let mut end_stretch = |were: &mut Vec<_>, are: &mut Vec<_>| {
            if !(were.is_empty() && are.is_empty()) {
                report(were, are);
                were.clear();
                are.clear();
            }
        };
        self.0.compare(&new.0, |difference| match difference {
            Difference::Shared => end_stretch(&mut were, &mut are),
            Difference::Both(_, old, new) if Arc::ptr_eq(&old.0, &new.0) => end_stretch(&mut were, &mut are),
            Difference::Both(_, old, new) => {
                were.push(&*old.0);
                are.push(&*new.0);
            }
            Difference::Removed(_, old) => were.push(&*old.0),
            Difference::Added(_, new) => are.push(&*new.0),
        });
        end_stretch(&mut were, &mut are);
    }
}
