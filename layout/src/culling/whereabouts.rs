//! Where a box is, even if it is culled. That of a culled one is worked out when it is asked for, and is not rounded.

use tilepane_core::geometry::{DeviceRect, Rect, flatten, transformed_bounds};
use tilepane_core::glam::{DMat3, DVec2};
use tilepane_core::tree::{NodeId, Tree};

use crate::place::Placement;
use crate::placed::Placed;
use crate::spatial::SpatialId;
use crate::sticky::sticky_offset;

impl Placement {
    fn is_culled(&self, tree: &Tree, id: NodeId) -> bool {
        let canvas = tree.nodes.get(id).filter(|node| node.is_shape()).and_then(|it| it.layout_box.container);
        self.culling.inks.knows(canvas.unwrap_or(id)) && !self.boxes.contains_key(id)
    }

    /// Whether a box is placed, or would be if it were nearer.
    pub(crate) fn is_shown(&self, tree: &Tree, id: NodeId) -> bool {
        self.boxes.contains_key(id) || self.is_culled(tree, id)
    }

    /// The box if it is placed, or else the nearest that is around a culled one.
    pub(crate) fn nearest_placed(&self, id: NodeId) -> Option<&Placed> {
        std::iter::successors(Some(id), |&id| self.culling.inks.container(id)).find_map(|id| self.get(id))
    }

    /// The containing blocks of a culled box, from the inside out, that are culled too.
    fn culled_around(&self, tree: &Tree, id: NodeId) -> impl Iterator<Item = NodeId> {
        let container = |&id: &NodeId| tree.nodes.get(id)?.layout_box.container;
        std::iter::successors(container(&id), container).take_while(|&id| !self.boxes.contains_key(id))
    }

    /// The space that a box is drawn in and its nearest clip, or else those that its outermost culled box would have.
    pub(crate) fn setting(&self, tree: &Tree, id: NodeId) -> Option<(SpatialId, Option<NodeId>)> {
        if let Some(placed) = self.get(id) {
            return Some((placed.space, placed.clip));
        }
        let outermost =
            self.is_culled(tree, id).then(|| self.culled_around(tree, id).last().unwrap_or(id))?;
        let around = self.get(tree.nodes.get(outermost)?.layout_box.container?)?.interior;
        Some((around.space, around.clip))
    }

    /// The clips around a box from the inside out, each with its bounds in the window in logical pixels, and with its
    /// space unless it is culled.
    pub(crate) fn clip_bounds(
        &self,
        tree: &Tree,
        id: NodeId,
    ) -> impl Iterator<Item = (NodeId, Option<SpatialId>, Rect)> {
        let culled = self.is_culled(tree, id).then(|| self.culled_around(tree, id)).into_iter().flatten();
        let culled = culled.filter_map(|id| {
            let node = tree.nodes.get(id).filter(|node| node.layout.clips())?;
            Some((id, None, self.part_in_window(tree, id, node.viewport())?))
        });
        culled.chain(self.clips(self.setting(tree, id).and_then(|(_, clip)| clip)).map(
            |(id, space, shape)| {
                let bounds: DeviceRect = shape.rect.transformed(&self.space(space).to_window);
                (id, Some(space), bounds.to_rect().scaled(1.0 / tree.window.scale))
            },
        ))
    }

    /// A matrix to the window's pixels, and the point that it takes to a box's corner.
    pub(crate) fn corner(&self, tree: &Tree, id: NodeId) -> Option<(DMat3, DVec2)> {
        if let Some(Placed { space, corner, .. }) = self.get(id) {
            return Some((self.space(*space).to_window, *corner));
        }
        let node = tree.nodes.get(id).filter(|_| self.is_culled(tree, id))?;
        let (frame, scale) = (&node.layout_box, f64::from(tree.window.scale));
        let corner =
            (frame.offset + sticky_offset(tree, id) + node.compositing.slide.offset).as_dvec2() * scale;
        let transform = node.compositing.transform.value.matrix(corner, frame.size.as_dvec2() * scale, scale);
        Some((self.content_to_window(tree, frame.container?)? * flatten(&transform), corner))
    }

    /// From pixels that are measured from a box's corner to those of the window.
    pub fn box_to_window(&self, tree: &Tree, id: NodeId) -> Option<DMat3> {
        self.corner(tree, id).map(|(matrix, corner)| matrix * DMat3::from_translation(corner))
    }

    /// The same from the corner that its children are laid out from, which moves as it scrolls.
    pub fn content_to_window(&self, tree: &Tree, id: NodeId) -> Option<DMat3> {
        if let Some(Placed { interior, .. }) = self.get(id) {
            return Some(self.space(interior.space).to_window * DMat3::from_translation(interior.origin));
        }
        let scrolled = tree.nodes.get(id)?.scroll.as_ref().map_or(DVec2::ZERO, |it| it.offset.as_dvec2());
        Some(
            self.box_to_window(tree, id)? * DMat3::from_translation(-scrolled * f64::from(tree.window.scale)),
        )
    }

    /// The bounds in the window, in logical pixels, of part of a box that is given from its corner.
    pub fn part_in_window(&self, tree: &Tree, id: NodeId, part: Rect) -> Option<Rect> {
        let ((matrix, corner), scale) = (self.corner(tree, id)?, f64::from(tree.window.scale));
        let [min, max] = [part.min, part.max].map(|point| corner + point.as_dvec2() * scale);
        let (min, max) = transformed_bounds(&matrix, min, max);
        Some(Rect::new((min / scale).as_vec2(), (max / scale).as_vec2()))
    }

    /// Each scroller that has boxes which are too far out of view to be placed, with the offsets that it can be shown
    /// at without them.
    pub fn placed_offsets(&self, tree: &Tree) -> impl Iterator<Item = (NodeId, Rect)> {
        self.culling.offsets(tree)
    }
}
