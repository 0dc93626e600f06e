//! The nodes of the property trees. Each is keyed by the box that it comes from.

use tilepane_core::geometry::{Rect, RoundedRect, SpacePixels, SpaceRect};
use tilepane_core::glam::{DMat3, DVec2, IVec2, Vec2};
use tilepane_core::style::{Blend, Fill};
use tilepane_core::tree::{NodeId, Scroll};

use super::animation_bounds::AnimationBounds;
use super::popup::Popup;
use super::promotion::Promotion;
use super::state::SpatialId;
use super::sticky::Sticky;

/// How the space of a promoted box lies in the space around it, apart from its transform.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SpatialNode {
    pub(crate) parent: SpatialId,
    pub(crate) origin: Origin,
    /// Its border box, which its transform is measured by.
    pub(crate) rect: SpaceRect,
    pub(crate) perspective: Option<Perspective>,
    /// The space around its 3D context, if it keeps its depth in its parent.
    pub(crate) context: Option<SpatialId>,
    pub(crate) hides_back_face: bool,
    /// `None` if depth can take it anywhere.
    pub(crate) bounds: Option<AnimationBounds>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Origin {
    At(IVec2),
    /// Pushed from there by scrolling.
    Sticky(IVec2, Box<Sticky>),
    Popup(Box<Popup>),
}

/// The eye that a box's parent sees it by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Perspective {
    pub(crate) distance: f32,
    /// From the parent's corner, in device pixels.
    pub(crate) eye: DVec2,
    pub(crate) parent: NodeId,
    /// That corner, unless the parent scrolls.
    pub(crate) corner: IVec2,
}

/// A box that scrolls. It starts a space for its content, and one for each thumb.
#[derive(Clone, Debug)]
pub(crate) struct Scroller {
    pub(crate) space: SpatialId,
    pub(crate) corner: IVec2,
    pub(crate) scroll: Scroll,
    pub(crate) viewport: Rect,
    pub(crate) right_to_left: bool,
    /// Whether its view takes the wheel instead.
    pub(crate) tracks_wheel: bool,
    /// The next box around it that scrolls or tracks the wheel.
    pub(crate) outer: Option<NodeId>,
}

/// What a box cuts its content to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipNode {
    /// The next box that clips it.
    pub parent: Option<NodeId>,
    /// The space that the shape is in.
    pub space: SpatialId,
    /// Its padding box.
    pub shape: RoundedRect<SpacePixels>,
    /// The number of the box's ancestors.
    pub depth: u16,
}

/// What is done to a promoted box's subtree as a whole, apart from the [values](super::PropertyTrees::values) that animate.
#[derive(Clone, Debug, PartialEq)]
pub struct EffectNode {
    /// The next promoted box above it.
    pub parent: Option<NodeId>,
    /// The nearest box that clips it.
    pub clip: Option<NodeId>,
    /// Its border box, in its own space.
    pub outline: RoundedRect<SpacePixels>,
    /// The number of the box's ancestors.
    pub depth: u16,
    /// How it mixes with what is behind it.
    pub blend: Blend,
    /// Its alpha multiplies the subtree's.
    pub mask: Option<Fill>,
    /// What takes the box to its reflection.
    pub reflection: Option<DMat3>,
    /// The mask of that reflection.
    pub reflection_mask: Option<Fill>,
    /// Where the pointer is in the box, in logical pixels, if a shader reads it.
    pub pointer: Option<Vec2>,
    /// Why it is promoted, whatever its animations do.
    pub(crate) standing_reasons: Promotion,
}
