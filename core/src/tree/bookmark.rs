//! A place in the order of declaration that outlives the nodes around it. Tab goes on from one while nothing has
//! the focus.

use glam::Vec2;

use super::{NodeId, Tree};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Bookmark {
    pub(crate) node: NodeId,
    pub(super) side: Side,
    /// Whether the focus was here, rather than a press on something that takes none.
    pub(super) had_focus: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    /// The node itself, which may get the focus back.
    On,
    /// Before its first child.
    Inside,
    /// After all that is in it.
    After,
}

impl Bookmark {
    pub(super) fn on(node: NodeId) -> Self {
        Self { node, side: Side::On, had_focus: true }
    }

    /// The node that waits to get the focus back.
    pub(super) fn claimant(self) -> Option<NodeId> {
        (self.side == Side::On).then_some(self.node)
    }
}

impl Tree {
    /// Whether a bookmark is on `outer`, in it, or in a popup that belongs to it.
    pub(crate) fn lies_in(&self, Bookmark { node, side, .. }: Bookmark, outer: NodeId) -> bool {
        self.belongs_to(node, outer) && !(side == Side::After && node == outer)
    }

    /// Moves a bookmark out of whatever is about to die, to the gap which that leaves.
    pub(super) fn rescue(&self, bookmark: Bookmark) -> Option<Bookmark> {
        let Some(dying) = self.ancestry(bookmark.node).filter(|&id| self.nodes[id].orphaned).last() else {
            return self.nodes.contains_key(bookmark.node).then_some(bookmark);
        };
        let (parent, index) = (self.nodes[dying].parent?, self.nodes[dying].index as usize);
        let siblings = &self.nodes[parent].children;
        // A list keeps the row that it goes on from, while the rows before that come and go with scrolling.
        let is_of_list = self.tab_searchers().any(|(_, owner)| owner == parent);
        if let Some(&node) = siblings.get(index).filter(|_| is_of_list) {
            return Some(Bookmark { node, side: Side::Inside, ..bookmark });
        }
        Some(match siblings[..index.min(siblings.len())].last() {
            Some(&node) => Bookmark { node, side: Side::After, ..bookmark },
            None => Bookmark { node: parent, side: Side::Inside, ..bookmark },
        })
    }

    /// Where a press falls in reading order. `point` is from the corner of `pressed`, which may be the blank part
    /// of a long page.
    pub(crate) fn bookmark_at(&self, pressed: NodeId, point: Vec2) -> Bookmark {
        let (node, mut children) = (&self.nodes[pressed], Vec::new());
        self.child_boxes(pressed, &mut children);
        children.retain(|&id| !self.nodes[id].layout.is_out_of_flow());
        let point = point + node.scroll_offset();
        let is_passed = |&id: &NodeId| {
            let layout_box = self.nodes[id].layout_box;
            let end = layout_box.offset + layout_box.size;
            let is_behind =
                if node.layout.right_to_left { point.x < layout_box.offset.x } else { end.x < point.x };
            end.y < point.y || (layout_box.offset.y <= point.y && is_behind)
        };
        let (node, side) = match children.into_iter().rfind(is_passed) {
            Some(child) => (child, Side::After),
            None => (pressed, Side::Inside),
        };
        Bookmark { node, side, had_focus: false }
    }
}
