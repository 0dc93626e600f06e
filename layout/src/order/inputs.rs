use slotmap::SecondaryMap;
use tilepane_core::tree::{NodeId, Tree};

use crate::flow::Flow;
use crate::placed::Placed;
use crate::promotion::Promotions;
use crate::spatial::Spaces;

/// What the order pass reads of the passes before it.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) flow: &'a Flow,
    pub(crate) promotions: &'a Promotions,
    pub(crate) boxes: &'a SecondaryMap<NodeId, Placed>,
    pub(crate) spaces: &'a Spaces,
}
