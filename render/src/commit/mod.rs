//! What paint hands to the compositor: plain data that can go to any thread.

#![forbid(clippy::disallowed_types)]

pub(crate) mod display;
mod item;
mod item_list;
mod kept;
mod reason;

use std::time::Duration;

use tilepane_core::Playhead;
use tilepane_core::geometry::{Rect, SpaceRect};
use tilepane_core::glam::{DMat3, Vec2};
use tilepane_core::tree::{Blink, NodeId};
use tilepane_layout::spatial::{PropertyTrees, Spaces};
use tilepane_layout::{HitRegions, SpatialId};

use display::PictureArea;
pub(crate) use item::{Item, LayerKey, Properties, largest};
pub(crate) use item_list::ItemList;
pub use reason::LayerReason;

/// All that a window shows, and how that goes on without the view.
///
/// It is whole, so the compositor may skip any number of commits. It shares what did not change with those before it.
#[derive(Clone)]
pub struct Commit {
    /// The time that the animations in `trees` have got to.
    pub(crate) time: Duration,
    pub(crate) trees: PropertyTrees,
    /// Where the spaces are at that time.
    pub(crate) spaces: Spaces,
    /// From back to front.
    pub(crate) layers: Vec<(LayerKey, ItemList)>,
    pub(crate) hover_copy: Option<HoverCopy>,
    /// The planes of each 3D context, in the order that settles ties.
    pub(crate) contexts_3d: Vec<Vec<NodeId>>,
    pub(crate) hit_regions: HitRegions,
    pub(crate) caret: Option<(LiveItem, Blink)>,
    pub(crate) videos: Vec<Video>,
    /// The offsets that content has been built and placed for, for the scrollers where that depends on them.
    pub(crate) built_offsets: Vec<(NodeId, Rect)>,
    /// Whether the wheel moves content at once.
    pub(crate) reduces_motion: bool,
}

impl Commit {
    /// The nearest to `offset` at which a scroller shows no blank.
    pub(crate) fn within_built(&self, scroller: NodeId, offset: Vec2) -> Vec2 {
        let limits = self.built_offsets.iter().filter(|(id, _)| *id == scroller);
        limits.fold(offset, |offset, (_, built)| offset.max(built.min).min(built.max))
    }

    /// Works out the spaces again. A scroller keeps the offset that it is meant to have, but is shown no further than
    /// it is built.
    pub(crate) fn resolve(&mut self) {
        let mut shown = self.trees.clone();
        for &(id, _) in &self.built_offsets {
            if let Some(scroll) = shown.scroll_mut(id) {
                scroll.offset = self.within_built(id, scroll.offset);
            }
        }
        self.spaces = shown.resolve();
    }
}

/// Finds a node's item in whichever layers hold it.
#[derive(Clone, Copy)]
pub(crate) struct LiveItem {
    pub(crate) node: NodeId,
    /// Pixels of its space that its bounds touch.
    pub(crate) near: SpaceRect,
}

/// A box that shows a stream of frames.
#[derive(Clone)]
pub(crate) struct Video {
    pub(crate) item: LiveItem,
    pub(crate) area: PictureArea,
    pub(crate) playhead: Playhead,
}

const _: fn(&Commit) -> &(dyn Send + Sync) = |commit| commit;

/// How the restyled copy of a highlighted subtree is shown.
#[derive(Clone, Copy)]
pub(crate) struct HoverCopy {
    pub(crate) root: NodeId,
    /// The number of the root's ancestors. Clips and effects that are less deep are not copied.
    pub(crate) depth: u16,
    pub(crate) opacity: f32,
    /// The root's space, and the highlight's transform in that.
    pub(crate) space: SpatialId,
    pub(crate) transform: DMat3,
    pub(crate) magnification: f64,
}
