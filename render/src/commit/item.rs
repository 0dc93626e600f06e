//! Drawings at their places, and the keys of the layers that hold them.

use std::sync::Arc;

use tilepane_core::canvas::{CanvasLayerId, CanvasLayerKind};
use tilepane_core::geometry::SpaceRect;
use tilepane_core::glam::IVec2;
use tilepane_core::tree::NodeId;
use tilepane_layout::{Entry, SpatialId};

use super::display::{DisplayItem, Outline};

/// What drawings must have in common to share a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Properties {
    pub(crate) space: SpatialId,
    /// The first clip that is applied when compositing, because it does not move with the space.
    pub(crate) clip: Option<NodeId>,
    pub(crate) effect: Option<NodeId>,
    /// The canvas layer of a canvas, which shares its layer with nothing.
    pub(crate) canvas_layer: Option<(NodeId, CanvasLayerId)>,
    /// The viewport or video, which likewise shares its layer with nothing.
    pub(crate) viewport: Option<NodeId>,
}

/// A drawing at its place in a space.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) entry: Entry,
    pub(crate) origin: IVec2,
    pub(crate) drawing: Arc<[DisplayItem]>,
    /// Its box and ink, cut by the clips that are rastered with it. Taking in the box keeps this the
    /// same while a label's text or a button's state changes.
    pub(crate) bounds: SpaceRect,
    /// The bounds that other layers keep clear of. A canvas layer claims all of its canvas, so that what comes and
    /// goes in it moves nothing to another layer.
    pub(crate) claim: SpaceRect,
    /// Those of the clips whose corners cut it.
    pub(crate) corners: Box<[Outline]>,
    /// The node that fades it, together with its neighbours, inside the tile, and by how much.
    pub(crate) fade: Option<(NodeId, f32)>,
    /// Pixels that it certainly hides.
    pub(crate) opaque: SpaceRect,
}

impl Item {
    /// The pixels of the space that one of its display items can touch.
    pub(crate) fn visible(&self, ink: SpaceRect) -> SpaceRect {
        ink.translated(self.origin).intersection(self.bounds)
    }
}

pub(crate) fn largest(rects: impl Iterator<Item = SpaceRect>) -> SpaceRect {
    rects.max_by_key(|rect| rect.area()).unwrap_or_default()
}

/// Names a layer from one scene to the next, so that its tiles survive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LayerKey {
    pub(crate) properties: Properties,
    /// Tells it from others with the same properties. The lowest of them has 0.
    pub(crate) serial: u32,
    pub(crate) is_hover_copy: bool,
}

impl LayerKey {
    pub(crate) fn is_viewport(&self) -> bool {
        self.properties.viewport.is_some()
    }

    /// Whether the layer holds one large bulk of a canvas.
    pub(crate) fn is_bulk(&self) -> bool {
        self.properties.canvas_layer.is_some_and(|(_, id)| matches!(id.kind, CanvasLayerKind::Bulk(_)))
    }
}
