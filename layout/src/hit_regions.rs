//! The paint order as plain data that answers hit tests, on any thread.

#![forbid(clippy::disallowed_types)]

use std::sync::Arc;

use tilepane_core::geometry::{Rect, RoundedRect, SpacePixels, SpaceRect, invert, project, snap};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::tree::NodeId;

use crate::entry::Entry;
use crate::ranked::{RankedList, Summarize};
use crate::spatial::{PropertyTrees, Spaces, SpatialId, SpatialState};

/// Where an entry takes the pointer, before clips and masks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum HitShape {
    /// It lets the pointer through, or is a scrollbar that does not show.
    None,
    Outline(RoundedRect<SpacePixels>),
    /// A scrollbar's track in logical pixels from its scroller's corner, with that corner and the window's scale.
    Track {
        rect: Rect,
        corner: DVec2,
        scale: f64,
    },
}

impl HitShape {
    fn bounds(&self) -> SpaceRect {
        match *self {
            Self::None => SpaceRect::EMPTY,
            Self::Outline(outline) => outline.rect,
            Self::Track { rect, corner, scale } => {
                let [min, max] = [rect.min, rect.max].map(|point| corner + point.as_dvec2() * scale);
                SpaceRect::around(min, max).inflated(1)
            }
        }
    }

    fn contains(&self, point: DVec2) -> bool {
        match *self {
            Self::None => false,
            Self::Outline(outline) => outline.contains(point),
            Self::Track { rect, corner, scale } => rect.contains(((point - corner) / scale).as_vec2()),
        }
    }
}

/// One entry of the paint order, with all that a hit test needs of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitRegion {
    /// The part of a node.
    pub entry: Entry,
    /// The space of the node's box. A scrollbar's track is in that too.
    pub space: SpatialId,
    pub(crate) shape: HitShape,
    /// The nearest box that clips it.
    pub clip: Option<NodeId>,
    /// The nearest promoted box, itself included, whose effects apply to it.
    pub effect: Option<NodeId>,
    /// The nearest box along its containing blocks, itself included, that scrolls or tracks the wheel.
    pub wheel_target: Option<NodeId>,
    pub(crate) takes_presses: bool,
    pub(crate) is_disabled: bool,
}

/// What the pointer was on in a frame that was on screen.
#[derive(Clone, Copy, Debug)]
pub struct EarlierHit {
    /// Where it was, in logical pixels of the window.
    pub(crate) position: Vec2,
    /// The topmost entry there, and the topmost that takes presses, since a button may replace its caption.
    /// Each has the point in pixels from the corner of its box.
    pub(crate) targets: [Option<(Entry, DVec2)>; 2],
    /// The latter, if it was disabled.
    pub(crate) disabled: Option<NodeId>,
}

/// Where some neighbours in the paint order take the pointer.
#[derive(Clone, Copy, PartialEq)]
pub enum HitBounds {
    Nowhere,
    Within(SpatialId, SpaceRect),
    SeveralSpaces,
}

impl Summarize for HitRegion {
    type Summary = HitBounds;

    fn summary(&self) -> HitBounds {
        let bounds = self.shape.bounds();
        if bounds.is_empty() { HitBounds::Nowhere } else { HitBounds::Within(self.space, bounds) }
    }

    fn join(earlier: HitBounds, later: HitBounds) -> HitBounds {
        match (earlier, later) {
            (HitBounds::Nowhere, bounds) | (bounds, HitBounds::Nowhere) => bounds,
            (HitBounds::Within(space, a), HitBounds::Within(other, b)) if space == other => {
                HitBounds::Within(space, a.union(b))
            }
            _ => HitBounds::SeveralSpaces,
        }
    }
}

impl HitRegion {
    /// The bounds of its shape in its space. They are empty if it lets the pointer through.
    pub fn bounds(&self) -> SpaceRect {
        self.shape.bounds()
    }

    /// A point in device pixels, from the corner of the node's box.
    fn point_in_box(&self, point: DVec2, spaces: &Spaces) -> DVec2 {
        let corner = match self.shape {
            HitShape::None => DVec2::ZERO,
            HitShape::Outline(outline) => outline.rect.min.as_dvec2(),
            HitShape::Track { corner, .. } => snap(corner),
        };
        project(&invert(&spaces.get(self.space).to_window), point) - corner
    }
}

/// The regions of the window and then of each popup, from back to front. A clone is a pointer.
#[derive(Clone, Default)]
pub struct HitRegions(pub(crate) Arc<[RankedList<HitRegion>]>);

const _: fn(&HitRegions) -> &(dyn Send + Sync) = |regions| regions;

impl HitRegions {
    /// Every region, from back to front.
    pub fn iter(&self) -> impl Iterator<Item = &HitRegion> {
        self.0.iter().flat_map(|root| root.iter().map(|(_, region)| region))
    }

    /// The topmost region at a point, which is in device pixels.
    pub fn hit(&self, point: DVec2, trees: &PropertyTrees, spaces: &Spaces) -> Option<&HitRegion> {
        self.0.iter().rev().find_map(|root| topmost(root, point, (trees, spaces), |_| true))
    }

    /// Notes what is at a position in the window, for an event that has to wait.
    pub fn note(&self, position: Vec2, trees: &PropertyTrees, spaces: &Spaces) -> EarlierHit {
        let point = position.as_dvec2() * f64::from(trees.scale);
        let found = self.0.iter().rev().find_map(|root| {
            let top = topmost(root, point, (trees, spaces), |_| true)?;
            Some([Some(top), topmost(root, point, (trees, spaces), |region| region.takes_presses)])
        });
        let target = |region: &HitRegion| (region.entry, region.point_in_box(point, spaces));
        let found = found.unwrap_or_default();
        let disabled = found[1].filter(|region| region.is_disabled).map(|region| region.entry.node);
        EarlierHit { position, targets: found.map(|region| region.map(target)), disabled }
    }
}

/// The topmost region of one root that is at a point and that `counts`.
fn topmost<'a>(
    root: &'a RankedList<HitRegion>,
    point: DVec2,
    (trees, spaces): (&PropertyTrees, &Spaces),
    counts: impl Fn(&HitRegion) -> bool,
) -> Option<&'a HitRegion> {
    // It is NaN if the space has no such point.
    let point_in = |state: SpatialState| project(&invert(&state.to_window), point);
    let is_uncut = |region: &HitRegion| {
        trees
            .cuts(region.clip, region.effect)
            .all(|(space, shape)| shape.contains(point_in(spaces.get(space))))
    };
    // Neighbours mostly share a space, so the point in the last one is kept.
    let mut last: Option<(SpatialId, Option<DVec2>)> = None;
    let found = root.search_back(|piece| match piece.summary() {
        HitBounds::Nowhere => false,
        HitBounds::SeveralSpaces => true,
        HitBounds::Within(space, bounds) => {
            last.take_if(|(known, _)| *known != space);
            let shown = || Some(spaces.get(space)).filter(|state| !state.hidden);
            last.get_or_insert_with(|| (space, shown().map(point_in))).1.is_some_and(|point| {
                RoundedRect::from(bounds).contains(point)
                    && piece.value().is_none_or(|region| {
                        counts(region) && region.shape.contains(point) && is_uncut(region)
                    })
            })
        }
    });
    found.map(|(_, region)| region)
}
