//! The paint, layer and damage passes, and the [`Scene`] that they commit.

mod builder;
mod damage;
pub(crate) mod display;
mod highlight;
pub(crate) mod items;
mod layering;
mod paint;
pub(crate) mod view;

use tilepane_core::geometry::{DeviceRect, SpaceRect};
use tilepane_core::glam::IVec2;
use tilepane_core::tree::NodeId;

pub use builder::SceneBuilder;
use items::ItemList;
pub(crate) use layering::LayerKey;
use view::LayerView;

/// Everything needed to draw one frame. It is immutable and `Send`, and shares what did not change
/// with the scene before it.
pub struct Scene {
    /// The window's size in device pixels.
    pub size: IVec2,
    /// From back to front.
    pub layers: Vec<Layer>,
    pub(crate) pixel_scale: f32,
}

const _: fn(&Scene) -> &(dyn Send + Sync) = |scene| scene;

/// Why a layer exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerReason {
    /// It holds the window's background.
    Root,
    /// Its subtree is translucent.
    Opacity,
    /// Its subtree is transformed.
    Transform,
    /// Its subtree's opacity or transform is in a transition, or was lately.
    Animation,
    /// Its subtree has a fixed position.
    Fixed,
    /// `.own_layer()` asked for it.
    Explicit,
    /// It holds a popup or a tooltip.
    Overlay,
    /// It holds a scroller's content.
    Scroller,
    /// It holds a scrollbar's thumb.
    Scrollbar,
    /// It holds the mirror of a `.highlight`.
    Hover,
    /// Its content is painted after a layer that can overlap it.
    Overlap,
}

/// Drawings that are rastered together and composited as one.
pub struct Layer {
    /// Why it exists.
    pub reasons: Vec<LayerReason>,
    /// The promoted node or scroller that it moves with.
    pub owner: Option<NodeId>,
    pub(crate) key: LayerKey,
    pub(crate) items: ItemList,
    /// Where its items differ from the last scene's.
    pub(crate) damage: Vec<SpaceRect>,
    pub(crate) view: LayerView,
    pub(crate) animating: bool,
}

impl Layer {
    /// The pixels of the window that it can touch.
    pub fn window_bounds(&self) -> DeviceRect {
        self.view.on_screen(self.items.bounds())
    }
}
