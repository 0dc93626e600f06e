//! Where spaces and boxes are in the window.

use tilepane_core::geometry::{Rect, SpaceRect, invert, project};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::tree::{NodeId, Tree};

use crate::place::Placement;
use crate::spatial::{PropertyTrees, Spaces, SpatialId, SpatialState};

impl Placement {
    /// Where a space is in this frame.
    pub fn space(&self, space: SpatialId) -> SpatialState {
        self.spaces.get(space)
    }

    /// The property trees, and where their spaces are in this frame.
    pub fn trees(&self) -> (&PropertyTrees, &Spaces) {
        (&self.trees, &self.spaces)
    }

    /// The space that this one moves with.
    pub fn parent_space(&self, space: SpatialId) -> Option<SpatialId> {
        let placed = self.boxes.get(space.owner()?)?;
        Some(if matches!(space, SpatialId::Own(_)) { placed.outer_space } else { placed.space })
    }

    /// Everywhere in the parent space that `rect` can get to by scrolling or by its owner's transform.
    pub fn reach_in_parent(&self, space: SpatialId, rect: SpaceRect) -> SpaceRect {
        let Some(id) = space.owner().filter(|_| !rect.is_empty()) else { return rect };
        let placed = &self.boxes[id];
        match space {
            SpatialId::Content(_) if self.raised.contains(&id) => SpaceRect::EVERYTHING,
            SpatialId::Content(_) => placed.clip_shape.map_or(placed.rect, |shape| shape.rect),
            SpatialId::Thumb(..) => placed.rect,
            _ => self.trees.sweep(id, rect).map_or(SpaceRect::EVERYTHING, |(_, swept)| swept),
        }
    }

    /// The bounds of a box in the window, in logical pixels, before rounding and clipping.
    pub fn window_rect(&self, tree: &Tree, id: NodeId) -> Option<Rect> {
        self.part_in_window(tree, id, Rect::new(Default::default(), tree.nodes.get(id)?.drawn_size()))
    }

    /// The pixel of the window that a box's corner is drawn at, if any of the box is in view.
    pub fn drawn_corner(&self, tree: &Tree, id: NodeId) -> Option<DVec2> {
        self.get(id).and(self.visible_rect(tree, id))?;
        Some(project(&self.box_to_window(tree, id)?, DVec2::ZERO))
    }

    /// From a placed box's corner to a pixel of the window, in logical pixels of its containing block.
    pub fn offset_to(&self, tree: &Tree, id: NodeId, pixel: DVec2) -> Option<Vec2> {
        let around = invert(&self.space(self.get(id)?.outer_space).to_window);
        let corner = project(&self.box_to_window(tree, id)?, DVec2::ZERO);
        Some(((project(&around, pixel) - project(&around, corner)) / f64::from(tree.window.scale)).as_vec2())
    }

    /// The part of [`window_rect`](Self::window_rect) that the window and the bounds of clips let through.
    pub fn visible_rect(&self, tree: &Tree, id: NodeId) -> Option<Rect> {
        let clips = self.clip_bounds(tree, id).map(|(.., bounds)| bounds);
        let window = Rect::new(Default::default(), tree.window.size);
        Some(clips.fold(self.window_rect(tree, id)?.intersection(window), Rect::intersection))
            .filter(|rect| !rect.is_empty())
    }
}
