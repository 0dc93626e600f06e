use slotmap::SecondaryMap;
use tilepane_core::tree::{NodeId, Tree};

use crate::placed::Placed;
use crate::promotion::Promotions;
use crate::spatial::Spaces;

/// What the order pass reads of the passes before it.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub(crate) tree: &'a Tree,
    /// The window's root, and then each popup.
    pub(crate) roots: &'a [NodeId],
    /// The children of a box that are to be ordered.
    pub(crate) children: &'a dyn Fn(NodeId) -> Box<[NodeId]>,
    pub(crate) promotions: &'a Promotions,
    pub(crate) boxes: &'a SecondaryMap<NodeId, Box<Placed>>,
    pub(crate) spaces: &'a Spaces,
}
