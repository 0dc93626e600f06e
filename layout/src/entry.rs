//! The steps of the paint order.

use tilepane_core::geometry::Axis;
use tilepane_core::tree::NodeId;

use crate::spatial::SpatialId;

/// A part of a node that is painted in one go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Its shadow, background, border, content and outline.
    Body,
    /// The thumb of a scrollbar, which goes above the scrolled content.
    Scrollbar(Axis),
    /// One of the canvas layers of a canvas. They follow its body, and have no hit regions.
    CanvasLayer(u16),
}

/// One step of the paint order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The node.
    pub node: NodeId,
    /// Which part of it.
    pub part: Part,
}

impl Entry {
    /// The space that the part is drawn in, given that of the node's box.
    pub fn space(&self, of_box: SpatialId) -> SpatialId {
        match self.part {
            Part::Body | Part::CanvasLayer(_) => of_box,
            Part::Scrollbar(axis) => SpatialId::Thumb(self.node, axis),
        }
    }
}
