//! Parts a long list of children into generic containers. When all of them move, only those containers change.

use std::hash::BuildHasher;
use std::ops::Range;

use accesskit::{Node, Role};
use rustc_hash::FxBuildHasher;
use tilepane_core::glam::Vec2;
use tilepane_core::tree::NodeId;

use super::describe::Screen;

const FEWEST_CHILDREN: usize = 128;
const USUAL_LENGTH: u64 = 32;

/// Whether a child starts a group. That depends on no sibling, so an insertion leaves the other groups as they are.
fn starts_group(child: NodeId) -> bool {
    FxBuildHasher.hash_one(child).is_multiple_of(USUAL_LENGTH)
}

/// Each group of the children with its corner, or else all of them without one.
pub(super) fn split(screen: Screen, children: &[NodeId]) -> Vec<(Range<usize>, Option<Vec2>)> {
    if children.len() < FEWEST_CHILDREN {
        return vec![(0..children.len(), None)];
    }
    let mut end = 0;
    let place = |group: &[NodeId]| {
        end += group.len();
        (end - group.len()..end, Some(screen.tree.nodes[group[0]].layout_box.offset))
    };
    children.chunk_by(|_, &next| !starts_group(next)).map(place).collect()
}

/// The container of a group whose corner is at `origin` in its parent.
pub(super) fn container(screen: Screen, origin: Vec2, children: Vec<accesskit::NodeId>) -> Node {
    let mut node = Node::new(Role::GenericContainer);
    node.set_transform(screen.shift(origin));
    node.set_children(children);
    node
}
