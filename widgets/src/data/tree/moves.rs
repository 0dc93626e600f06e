//! Where nodes can be moved to, in terms of a tree's lines.

use std::hash::Hash;
use std::time::Duration;

use rustc_hash::FxHashSet;

use super::line::{Line, LineKind, lineage};

/// A move that the user has made in a [`movable`](crate::TreeView::movable) tree, or is about to.
///
/// Take the nodes out of their parents, and put them among the children of `parent`, in front of `before`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeMove<Id> {
    /// In the order of their rows. None of them is inside another.
    pub nodes: Vec<Id>,
    /// The branch that they go into, or `None` for the roots. It is not one of the nodes, or inside one.
    pub parent: Option<Id>,
    /// The child that they go in front of, or `None` for the end. It is not one of the nodes.
    pub before: Option<Id>,
}

/// A place beside or in the node of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spot {
    Before(usize),
    After(usize),
    /// As its first child.
    First(usize),
    /// As its last child.
    Into(usize),
}

/// What a key does to the nodes.
#[derive(Clone, Copy)]
pub(super) enum Nudge {
    Up,
    Down,
    ToFirst,
    ToLast,
    In,
    Out,
}

/// What lasts of a drag from one run to the next.
pub(super) struct Drag<Id> {
    pub(super) cargo: Option<Cargo<Id>>,
    /// The closed node that the pointer rests on, and since when.
    pub(super) resting: Option<(Id, Duration)>,
}

impl<Id> Default for Drag<Id> {
    fn default() -> Self {
        Self { cargo: None, resting: None }
    }
}

/// The nodes that are being moved.
pub(super) struct Cargo<Id> {
    /// Their lines, in order.
    pub(super) lines: Vec<usize>,
    pub(super) ids: FxHashSet<Id>,
}

impl<Id: Clone + Eq + Hash> Cargo<Id> {
    /// The nodes of the lines that are `wanted`, less those inside another of them.
    pub(super) fn of(lines: &[Line<Id>], wanted: impl Fn(usize) -> bool) -> Self {
        let mut found: Vec<usize> = Vec::new();
        let mut open_level = None;
        for (index, line) in lines.iter().enumerate() {
            open_level.take_if(|level| line.level <= *level);
            if open_level.is_none() && line.kind != LineKind::Loading && wanted(index) {
                open_level = Some(line.level);
                found.push(index);
            }
        }
        Self { ids: found.iter().map(|&index| lines[index].node().id.clone()).collect(), lines: found }
    }

    /// The move to a spot, unless that is inside the cargo or where it is already.
    pub(super) fn move_to(&self, lines: &[Line<Id>], spot: Spot) -> Option<TreeMove<Id>> {
        let (parent, following) = match spot {
            Spot::Before(at) => (lines[at].parent, &lines[at].siblings[lines[at].position..]),
            Spot::After(at) => (lines[at].parent, &lines[at].siblings[lines[at].position + 1..]),
            Spot::First(at) => (Some(at), &lines[at + 1].siblings[..]),
            Spot::Into(at) => (Some(at), &[][..]),
        };
        if lineage(lines, parent).any(|above| self.ids.contains(&lines[above].node().id)) {
            return None;
        }
        let before = following.iter().map(|node| &node.id).find(|id| !self.ids.contains(id));
        let first = &lines[*self.lines.first()?];
        let (run, after) =
            first.siblings[first.position..].split_at_checked(self.lines.len()).unwrap_or_default();
        let stays = first.parent == parent
            && !run.is_empty()
            && run.iter().all(|node| self.ids.contains(&node.id))
            && after.first().map(|node| &node.id) == before;
        let id = |index: usize| lines[index].node().id.clone();
        (!stays).then(|| TreeMove {
            nodes: self.lines.iter().copied().map(id).collect(),
            parent: parent.map(id),
            before: before.cloned(),
        })
    }

    /// Where a key takes the cargo.
    pub(super) fn spot_for(&self, lines: &[Line<Id>], nudge: Nudge) -> Option<Spot> {
        let (first, last) = (*self.lines.first()?, *self.lines.last()?);
        let is_sibling = |of: usize| move |index: &usize| lines[*index].level == lines[of].level;
        let is_within = |of: usize| move |index: &usize| lines[*index].level >= lines[of].level;
        let mut earlier = (0..first).rev().take_while(is_within(first)).filter(is_sibling(first));
        let mut later = (last + 1..lines.len()).take_while(is_within(last)).filter(is_sibling(last));
        match nudge {
            Nudge::Up => earlier.next().map(Spot::Before),
            Nudge::Down => later.next().map(Spot::After),
            Nudge::ToFirst => earlier.last().map(Spot::Before),
            Nudge::ToLast => later.last().map(Spot::After),
            Nudge::In => earlier.next().filter(|&index| lines[index].kind != LineKind::Leaf).map(Spot::Into),
            Nudge::Out => lines[first].parent.map(Spot::After),
        }
    }
}

/// The spot that a pointer means, `share` of the way down a line and beside the indent of `level`.
pub(super) fn spot_at<Id>(lines: &[Line<Id>], index: usize, share: f32, level: usize) -> Spot {
    let (line, next) = (&lines[index], lines.get(index + 1));
    let edge = if line.kind == LineKind::Leaf { 0.5 } else { 0.25 };
    match (line.kind, line.parent) {
        (LineKind::Loading, Some(parent)) => Spot::Into(parent),
        _ if share < edge => Spot::Before(index),
        _ if share < 1.0 - edge => Spot::Into(index),
        _ => match next {
            Some(next) if next.kind == LineKind::Loading => Spot::Into(index),
            Some(next) if next.level > line.level => Spot::First(index),
            // Under the last child, the gap is also the one after each branch that ends there.
            _ => {
                let level = level.max(next.map_or(0, |next| next.level));
                Spot::After(
                    lineage(lines, Some(index)).find(|&above| lines[above].level <= level).unwrap_or(index),
                )
            }
        },
    }
}
