//! Places in reading order, and the selectable texts between them.

use std::cmp::Ordering;

use crate::semantics::is_icon;
use crate::style::BehaviorFlags;
use crate::text::{Caret, TextBlock};
use crate::tree::{Node, NodeId, NodeKind, Tree};

/// A place in a node's text. A node's text comes before its children.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub(crate) node: NodeId,
    pub(crate) caret: Caret,
}

impl Place {
    /// Before all that is in the node.
    pub(crate) fn start(node: NodeId) -> Self {
        Self { node, caret: Caret::before(0) }
    }

    /// After all that is in the node, built or not.
    pub(crate) fn end(node: NodeId) -> Self {
        Self { node, caret: Caret::after(usize::MAX) }
    }

    pub(crate) fn is_end(self) -> bool {
        self.caret.offset == usize::MAX
    }

    /// Its byte in the node's `text`.
    pub(crate) fn offset_in(self, text: &str) -> usize {
        text.floor_char_boundary(self.caret.offset)
    }
}

impl Node {
    /// Its text, if the window's selection can take that in.
    pub fn selectable_text(&self) -> Option<&TextBlock> {
        self.prose().filter(|_| self.is_selectable())
    }

    /// Whether it lies in a selectable subtree, and shows.
    pub(crate) fn is_selectable(&self) -> bool {
        self.passed_down.selectable && !self.is_inert()
    }

    /// Its text, unless that is an icon or has an editor's selection.
    pub(super) fn prose(&self) -> Option<&TextBlock> {
        self.text().filter(|text| text.marks().is_none() && !is_icon(text.text()))
    }

    /// Whether reading passes over it and all that is in it.
    pub(super) fn is_aside(&self) -> bool {
        self.kind == NodeKind::Popup || self.declares.hidden || self.declares.unseen || self.leaving
    }
}

impl Tree {
    /// The window's root or the popup that a node is laid out in.
    pub(crate) fn root_of(&self, id: NodeId) -> Option<NodeId> {
        self.path_from(self.enclosing_box(id)?).last()
    }

    /// Compares two places of one window or popup.
    pub(crate) fn reading_order(&self, a: Place, b: Place) -> Ordering {
        let [(mut left, mut left_child), (mut right, mut right_child)] = [(a.node, None), (b.node, None)];
        while left != right {
            let (id, child) = match self.nodes[left].depth >= self.nodes[right].depth {
                true => (&mut left, &mut left_child),
                false => (&mut right, &mut right_child),
            };
            let Some(parent) = self.nodes[*id].parent else { return Ordering::Equal };
            (*child, *id) = (Some(self.nodes[*id].index), parent);
        }
        let rank = |place: Place, child: Option<u32>| match child {
            None if place.is_end() => (2, 0),
            None => (0, place.caret.offset),
            Some(index) => (1, index as usize),
        };
        rank(a, left_child).cmp(&rank(b, right_child))
    }

    pub(crate) fn in_reading_order(&self, [a, b]: [Place; 2]) -> [Place; 2] {
        if self.reading_order(a, b).is_gt() { [b, a] } else { [a, b] }
    }

    /// The node after this one in `within`, which is its first child if it `enters`.
    fn node_after(&self, mut id: NodeId, enters: bool, within: NodeId) -> Option<NodeId> {
        if let Some(&child) = self.nodes[id].children.first().filter(|_| enters) {
            return Some(child);
        }
        while id != within {
            let (parent, index) = (self.nodes[id].parent?, self.nodes[id].index as usize);
            if let Some(&next) = self.nodes[parent].children.get(index + 1) {
                return Some(next);
            }
            id = parent;
        }
        None
    }

    fn last_node_in(&self, mut id: NodeId) -> NodeId {
        while let Some(&last) = self.nodes[id].children.last() {
            id = last;
            if self.nodes[id].is_aside() {
                break;
            }
        }
        id
    }

    fn node_before(&self, id: NodeId, within: NodeId) -> Option<NodeId> {
        let parent = self.nodes[id].parent.filter(|_| id != within)?;
        let earlier = self.nodes[parent].children.get((self.nodes[id].index as usize).wrapping_sub(1));
        Some(earlier.map_or(parent, |&id| if self.nodes[id].is_aside() { id } else { self.last_node_in(id) }))
    }

    /// The nodes in `within` that are read from a place on, starting with its own.
    pub(super) fn nodes_from(&self, place: Place, within: NodeId) -> impl Iterator<Item = NodeId> {
        let enters = move |id: NodeId| {
            !(id == place.node && place.is_end()) && (id == within || !self.nodes[id].is_aside())
        };
        std::iter::successors(Some(place.node), move |&id| self.node_after(id, enters(id), within))
    }

    fn is_text_in(&self, id: NodeId, within: NodeId) -> bool {
        self.nodes[id].selectable_text().is_some() && (id == within || !self.nodes[id].is_aside())
    }

    /// The selectable texts in `within` on one side of a place, from the nearest. The place's own is among them.
    pub(crate) fn texts_from(
        &self,
        place: Place,
        forward: bool,
        within: NodeId,
    ) -> impl Iterator<Item = NodeId> {
        let first =
            (!forward).then(|| if place.is_end() { self.last_node_in(place.node) } else { place.node });
        let before = std::iter::successors(first, move |&id| self.node_before(id, within));
        let after = forward.then(|| self.nodes_from(place, within)).into_iter().flatten();
        before.chain(after).filter(move |&id| self.is_text_in(id, within))
    }

    /// The selectable texts from `start` to `end`.
    pub(super) fn texts_between(
        &self,
        [start, end]: [Place; 2],
        root: NodeId,
    ) -> impl Iterator<Item = NodeId> {
        let beyond = self.node_after(end.node, !end.is_end(), root);
        let nodes = self.nodes_from(start, root).take_while(move |&id| Some(id) != beyond);
        nodes.filter(move |&id| self.is_text_in(id, root))
    }

    /// The boxes around a place from the inside out, up to the one that a selection from there stays in.
    pub(crate) fn boxes_around(&self, place: Place) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.enclosing_box(place.node), |&id| {
            self.parent_box(id).filter(|_| !self.nodes[id].behavior.has(BehaviorFlags::CONTAINS_SELECTION))
        })
    }

    /// What Select All takes from a place: the scroller that is its page, unless that is part of a larger text.
    pub(crate) fn pane_of(&self, place: Place) -> Option<NodeId> {
        let is_in_text = |id| self.parent_box(id).is_some_and(|parent| self.nodes[parent].is_selectable());
        let page = self.boxes_around(place).find(|&id| self.nodes[id].layout.scroll[1] && !is_in_text(id));
        page.or_else(|| self.boxes_around(place).last())
    }

    /// Moves a place out of whatever is about to die, to the gap which that leaves.
    pub(super) fn rescue_place(&self, place: Place) -> Option<Place> {
        let Some(dying) = self.ancestry(place.node).filter(|&id| self.nodes[id].orphaned).last() else {
            return self.nodes.contains_key(place.node).then_some(place);
        };
        let parent = self.nodes[dying].parent?;
        let earlier = self.nodes[parent].children.iter().take(self.nodes[dying].index as usize);
        let last = earlier.copied().rfind(|&id| self.nodes[id].kind != NodeKind::Popup);
        Some(last.map_or(Place::start(parent), Place::end))
    }
}
