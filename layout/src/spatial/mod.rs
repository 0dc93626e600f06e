//! The property trees: where each coordinate space is, what clips it, and which effects apply to it.
//!
//! They are plain data, and a clone shares all of it. So the compositor can scroll and animate its own copy on any
//! thread, and gets the matrices that the place pass would.

#![forbid(clippy::disallowed_types)]

mod animation_bounds;
mod fit;
mod nodes;
mod popup;
mod promotion;
mod resolve;
mod state;
mod sticky;

use std::time::Duration;

use rustc_hash::FxBuildHasher;
use tilepane_core::geometry::{RoundedRect, SpacePixels, SpaceRect};
use tilepane_core::glam::{IVec2, Vec2};
use tilepane_core::route::WheelUse;
use tilepane_core::tree::{CompositorProperties, NodeId, Scroll, Usual};

pub(crate) use animation_bounds::AnimationBounds;
pub(crate) use fit::MARGIN;
pub use nodes::{ClipNode, EffectNode};
pub(crate) use nodes::{Origin, Perspective, Scroller, SpatialNode};
pub(crate) use popup::{Bounds, Popup, Watched};
pub use promotion::Promotion;
pub use resolve::Spaces;
pub use state::{SpatialId, SpatialState};
pub(crate) use sticky::Sticky;

pub(crate) type Map<V> = rpds::HashTrieMap<NodeId, V, archery::ArcTK, FxBuildHasher>;

/// The spatial, clip and effect trees of one window, with the scrollers and animations that drive them.
#[derive(Clone, Default)]
pub struct PropertyTrees {
    /// The window's size in logical pixels.
    pub size: Vec2,
    /// Device pixels to the logical one.
    pub scale: f32,
    pub(crate) spaces: Map<SpatialNode>,
    pub(crate) scrollers: Map<Scroller>,
    pub(crate) clips: Map<ClipNode>,
    pub(crate) effects: Map<EffectNode>,
    pub(crate) values: Map<CompositorProperties>,
}

impl PropertyTrees {
    /// The window's size in device pixels.
    pub fn pixels(&self) -> IVec2 {
        (self.size * self.scale).round().as_ivec2()
    }

    /// The clip of the box `first`, then the one around that, and so on.
    pub fn clips(&self, first: Option<NodeId>) -> impl Iterator<Item = (NodeId, &ClipNode)> + Clone {
        let find = |id: Option<NodeId>| Some((id?, self.clips.get(&id?)?));
        std::iter::successors(find(first), move |(_, clip)| find(clip.parent))
    }

    /// The effect of the promoted box `first`, then the one around that, and so on.
    pub fn effects(&self, first: Option<NodeId>) -> impl Iterator<Item = (NodeId, &EffectNode)> + Clone {
        let find = |id: Option<NodeId>| Some((id?, self.effects.get(&id?)?));
        std::iter::successors(find(first), move |(_, effect)| find(effect.parent))
    }

    /// The shapes that cut what has this clip and effect, each in its space: the boxes of masks, and the clips.
    pub(crate) fn cuts(
        &self,
        clip: Option<NodeId>,
        effect: Option<NodeId>,
    ) -> impl Iterator<Item = (SpatialId, RoundedRect<SpacePixels>)> {
        let masks = self.effects(effect).filter(|(_, effect)| effect.mask.is_some());
        let masks = masks.map(|(id, effect)| (SpatialId::Own(id), effect.outline.rect.into()));
        masks.chain(self.clips(clip).map(|(_, clip)| (clip.space, clip.shape)))
    }

    /// The effect of a promoted box.
    pub fn effect(&self, id: NodeId) -> Option<&EffectNode> {
        self.effects.get(&id)
    }

    /// The opacity, transform and filters of a promoted box.
    pub fn values(&self, id: NodeId) -> &CompositorProperties {
        self.values.get(&id).unwrap_or(CompositorProperties::usual())
    }

    /// Why a box is promoted, as far as its animations have got.
    pub fn promotion(&self, id: NodeId) -> Promotion {
        let standing = self.effect(id).map(|effect| effect.standing_reasons);
        standing.map_or(Promotion::empty(), |standing| standing | Promotion::of_values(self.values(id)))
    }

    /// The position of a scroller.
    pub fn scroll(&self, id: NodeId) -> Option<&Scroll> {
        self.scrollers.get(&id).map(|scroller| &scroller.scroll)
    }

    /// The same, to move it. The spaces then have to be [resolved](Self::resolve) again.
    pub fn scroll_mut(&mut self, id: NodeId) -> Option<&mut Scroll> {
        self.scrollers.get_mut(&id).map(|scroller| &mut scroller.scroll)
    }

    /// The box `first` that scrolls or tracks the wheel, then the next around it, up to one that tracks it.
    pub fn wheel_targets(&self, first: Option<NodeId>) -> impl Iterator<Item = NodeId> {
        std::iter::successors(first, |id| self.scrollers.get(id)?.outer)
    }

    /// What one of those does with the wheel.
    pub fn wheel_use(&self, id: NodeId) -> WheelUse<'_> {
        let scroller = self.scrollers.get(&id).filter(|scroller| !scroller.tracks_wheel);
        scroller.map_or(WheelUse::Tracks, |scroller| WheelUse::Scrolls(&scroller.scroll))
    }

    /// Whether any box goes through keyframes.
    pub fn has_loops(&self) -> bool {
        !self.values.is_empty() && self.values.values().any(CompositorProperties::is_looping)
    }

    /// Whether a transition or a glide is under way. Those end by themselves.
    pub fn is_in_transition(&self) -> bool {
        self.values.values().any(CompositorProperties::is_in_transition)
            || self.scrollers.values().any(|scroller| scroller.scroll.is_gliding())
    }

    /// Takes every animation and glide to the time `now`. Says whether there was any.
    pub fn advance(&mut self, now: Duration) -> bool {
        // A map cannot be changed while it is walked, and a clone is free.
        let (values, scrollers, mut any) = (self.values.clone(), self.scrollers.clone(), false);
        for (id, _) in values.iter().filter(|(_, values)| values.is_running()) {
            any |= self.values.get_mut(id).map(|values| values.advance(now)).is_some();
        }
        for (&id, _) in scrollers.iter().filter(|(_, scroller)| scroller.scroll.is_gliding()) {
            any |= self.scroll_mut(id).map(|scroll| scroll.advance(now)).is_some();
        }
        any
    }

    /// The space that a promoted box moves in, and everywhere there that its animations can take `rect`.
    /// `None` if that could be anywhere.
    pub fn sweep(&self, id: NodeId, rect: SpaceRect) -> Option<(SpatialId, SpaceRect)> {
        let node = self.spaces.get(&id)?;
        let (Origin::At(origin), Some(bounds)) = (&node.origin, &node.bounds) else { return None };
        let reflected =
            self.effect(id).and_then(|effect| effect.reflection).map(|mirror| rect.transformed(&mirror));
        let rect = rect.union(reflected.unwrap_or_default());
        Some((node.parent, bounds.sweep(rect, node.rect, self.scale.into()).translated(*origin)))
    }
}
