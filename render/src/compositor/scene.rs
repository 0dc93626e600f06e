//! One frame's layers, in device pixels.

use tilepane_core::geometry::{DeviceRect, SpaceRect};
use tilepane_core::glam::IVec2;
use tilepane_core::tree::NodeId;

use super::damage::Change;
use super::view::{CopyId, LayerView};
use crate::RenderError;
use crate::commit::display::Paint;
use crate::commit::{ItemList, LayerKey, LayerReason};

/// A commit at one moment, with every transform, clip and effect worked out in device pixels.
pub struct Scene {
    /// The window's size in device pixels.
    pub size: IVec2,
    /// From back to front.
    pub layers: Vec<Layer>,
    pub(crate) pixel_scale: f32,
}

impl Scene {
    /// Why a viewport in it could not be drawn.
    pub(crate) fn draw_error(&self) -> Option<&RenderError> {
        let items =
            self.layers.iter().filter(|layer| layer.key.is_viewport()).flat_map(|layer| layer.items.iter());
        items.flat_map(|item| item.drawing.iter()).find_map(|item| match &item.paint {
            Paint::Texture { texture, .. } => texture.handle(),
            _ => None,
        })
    }
}

/// Drawings that are rastered together and composited as one.
pub struct Layer {
    /// Why it exists.
    pub reasons: Vec<LayerReason>,
    /// The promoted node or scroller that it moves with, or the canvas or viewport that it is part of.
    pub owner: Option<NodeId>,
    pub(crate) key: LayerKey,
    pub(crate) items: ItemList,
    /// Where its items differ from the last scene's.
    pub(crate) damage: Vec<SpaceRect>,
    /// The same pixels by their causes, while [redraws are logged](crate::Compositor::log_redraws).
    pub(crate) causes: Vec<(NodeId, Change, SpaceRect)>,
    pub(crate) view: LayerView,
    pub(crate) animating: bool,
    /// Tells a reflection from the layer whose tiles it shows.
    pub(crate) copy: CopyId,
    /// Device pixels that it certainly hides.
    pub(crate) opaque: DeviceRect,
}

impl Layer {
    /// Whether it shows the tiles of another layer, mirrored.
    pub fn is_reflection(&self) -> bool {
        self.copy.is_reflection()
    }

    /// The pixels of the window that it can touch.
    pub fn window_bounds(&self) -> DeviceRect {
        self.view.on_screen(self.items.bounds())
    }
}
