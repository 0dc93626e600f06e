//! What the place pass knows of one box.

use tilepane_core::geometry::{RoundedRect, SpacePixels, SpaceRect};
use tilepane_core::glam::{DMat3, DMat4, DVec2, IVec2};
use tilepane_core::style::{Side, Transform};
use tilepane_core::tree::{Node, NodeId, Tree};

use crate::entry::{Entry, Part};
use crate::flow::Nudges;
use crate::hit_regions::{HitRegion, HitShape};
use crate::spatial::SpatialId;

/// Where a box's contained boxes start from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interior {
    pub(crate) space: SpatialId,
    pub(crate) origin: DVec2,
    pub(crate) clip: Option<NodeId>,
    pub(crate) nudges: Nudges,
    /// The nearest box along the containing blocks, this one included, that scrolls or tracks the wheel.
    pub(crate) wheel_target: Option<NodeId>,
}

/// Where a box is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    /// The space that it is drawn in: its own if it is promoted.
    pub space: SpatialId,
    /// Its border box in that space.
    pub rect: SpaceRect,
    /// The nearest box that clips it, following containing blocks. That box's `clip` is the next.
    pub clip: Option<NodeId>,
    /// The nearest promoted box, itself included, whose opacity applies to it.
    pub effect: Option<NodeId>,
    /// The next such box above it.
    pub outer_effect: Option<NodeId>,
    /// The box, itself or above it, that fades it inside its tiles, with that box's opacity.
    pub fade: Option<(NodeId, f32)>,
    /// What it cuts its content to, in `space`.
    pub(crate) clip_shape: Option<RoundedRect<SpacePixels>>,
    /// Whether it is a hairline, which keeps one thickness wherever it lies.
    pub is_line: bool,
    /// Whether it is placed apart from the window and the clips in that, as for an export.
    pub is_excerpt: bool,
    /// The space of its containing block's interior.
    pub(crate) outer_space: SpatialId,
    /// Where its own space starts in that one.
    pub(crate) outer_origin: IVec2,
    /// The unrounded top left corner in `space`.
    pub(crate) corner: DVec2,
    pub(crate) interior: Interior,
}

impl Placed {
    /// Whether it is a hairline or touches one, which matters to what lies flush inside it.
    pub(crate) fn has_seams(&self) -> bool {
        self.is_line || self.interior.nudges != Nudges::default()
    }

    /// How far the box lies below its snapped top edge. Baselines are rounded from there, so neighbours agree.
    pub fn text_drop(&self) -> f32 {
        // In steps, so that the rounding errors of a move do not count as a change.
        ((self.corner.y - f64::from(self.rect.min.y)) * 64.0).round() as f32 / 64.0
    }

    /// The border box with the node's rounded corners.
    pub fn outline(&self, node: &Node, scale: f32) -> RoundedRect<SpacePixels> {
        node.paint_style.value.round(self.rect, scale)
    }

    /// Where a part of this box takes the pointer.
    pub(crate) fn hit_region(&self, tree: &Tree, entry: Entry) -> HitRegion {
        let (node, scale) = (&tree.nodes[entry.node], tree.window.scale);
        let shape = match entry.part {
            _ if node.behavior.pointer_transparent => HitShape::None,
            Part::Body | Part::CanvasLayer(_) => HitShape::Outline(self.outline(node, scale)),
            Part::Scrollbar(axis) => node.scrollbar(axis).map_or(HitShape::None, |bar| HitShape::Track {
                rect: bar.track,
                corner: self.corner,
                scale: scale.into(),
            }),
        };
        let Self { space, clip, effect, interior: Interior { wheel_target, .. }, .. } = *self;
        HitRegion {
            entry,
            space,
            shape,
            clip,
            effect,
            wheel_target,
            takes_presses: node.behavior.interest.takes_presses(),
            is_disabled: node.behavior.disabled,
        }
    }

    /// A transform of this box, in `space`.
    pub fn matrix(&self, transform: &Transform, scale: f32) -> DMat4 {
        transform.matrix(self.rect.min.as_dvec2(), self.rect.size().as_dvec2(), scale.into())
    }

    /// What takes the box to its reflection, in `space`.
    pub fn reflection(&self, node: &Node, scale: f32) -> Option<DMat3> {
        let (side, gap) = node.effects().reflection?;
        let (min, max, gap) =
            (self.rect.min.as_dvec2(), self.rect.max.as_dvec2(), f64::from((gap * scale).round()));
        let (flip, shift) = match side {
            Side::Below => (DVec2::new(1.0, -1.0), DVec2::Y * (2.0 * max.y + gap)),
            Side::Above => (DVec2::new(1.0, -1.0), DVec2::Y * (2.0 * min.y - gap)),
            Side::Right => (DVec2::new(-1.0, 1.0), DVec2::X * (2.0 * max.x + gap)),
            Side::Left => (DVec2::new(-1.0, 1.0), DVec2::X * (2.0 * min.x - gap)),
        };
        Some(DMat3::from_translation(shift) * DMat3::from_scale(flip))
    }
}
