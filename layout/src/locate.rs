//! Works out one box's place from those of the boxes around it.

use tilepane_core::geometry::{SpaceRect, line_pixels, snap};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::tree::{NodeId, Tree};

use crate::flow::{Nudges, Seams};
use crate::place::Placement;
use crate::placed::{Interior, Placed};
use crate::spatial::SpatialId;

impl Placement {
    /// The interior of a box's containing block, and the effect of its parent.
    fn surroundings(&self, tree: &Tree, id: NodeId) -> Option<(Interior, Option<NodeId>)> {
        let in_window = |origin| Interior {
            space: SpatialId::Window,
            origin,
            clip: None,
            nudges: Nudges::default(),
            wheel_target: None,
        };
        let (parent, container) = (tree.parent_box(id), tree.nodes[id].layout_box.container);
        let placed = |id: Option<NodeId>| self.boxes.get(id?);
        match self.excerpt {
            Some(excerpt) if placed(container).is_none() => Some((
                in_window(excerpt.origin_of(tree, container)),
                placed(parent).and_then(|parent| parent.effect),
            )),
            _ if parent.is_none() => Some((in_window(DVec2::ZERO), None)),
            _ => Some((placed(container)?.interior, placed(parent)?.effect)),
        }
    }

    /// Works out a box's place from those of its parent and its containing block.
    pub(crate) fn locate(&self, tree: &Tree, id: NodeId, seams: Option<Seams>) -> Option<Placed> {
        let node = tree.nodes.get(id).filter(|node| node.is_box() && !node.is_hidden())?;
        let (mut around, outer_effect) = self.surroundings(tree, id)?;
        if let Some(outer) = tree.lifted_to(id) {
            around.clip = self.get(outer).and_then(|outer| outer.interior.clip);
        }
        let scale = f64::from(tree.window.scale);
        let mut corner = around.origin + node.layout_box.offset.as_dvec2() * scale;
        // Summed as taffy sums them, so that this edge is the next sibling's exactly.
        let mut far_corner = around.origin + (node.layout_box.offset + node.drawn_size()).as_dvec2() * scale;

        let promoted = !self.promotions.of(id).is_empty();
        let outer_origin = if promoted { snap(corner) } else { DVec2::ZERO };
        corner -= outer_origin;
        far_corner -= outer_origin;
        let container = node.layout_box.container.filter(|&id| self.get(id).is_some_and(Placed::has_seams));
        let (mut nudges, mut is_line) = (Nudges::default(), false);
        if (seams.is_some() || container.is_some()) && !node.is_shape() {
            let (size, seams) = (
                container.map_or(Vec2::ZERO, |id| tree.nodes[id].layout_box.size),
                seams.unwrap_or_default(),
            );
            nudges = around.nudges.of_child(size, &node.layout_box, seams, around.origin, tree.window.scale);
            is_line = seams.is_line
                || container.is_some_and(|id| self.boxes[id].is_line && Seams::fills(&node.layout_box, size));
        }
        let [near, far] = nudges.corners();
        let space = if promoted { SpatialId::Own(id) } else { around.space };
        let clip = if node.cuts_content() { Some(id) } else { around.clip };
        let takes_wheel = node.layout.scrolls() || node.tracks_wheel();
        let wheel_target = if takes_wheel { Some(id) } else { around.wheel_target };
        let origin = corner + node.content_shift().as_dvec2() * scale;
        let mut placed = Placed {
            space,
            rect: SpaceRect::snapped(corner + near, (far_corner + far).max(corner + near)),
            clip: around.clip,
            effect: if promoted { Some(id) } else { outer_effect },
            outer_effect,
            fade: self
                .promotions
                .fades_in_place(id)
                .then(|| (id, node.compositing.opacity()))
                .or_else(|| self.boxes.get(tree.parent_box(id)?)?.fade),
            clip_shape: None,
            is_line,
            is_excerpt: self.excerpt.is_some(),
            outer_space: around.space,
            outer_origin: outer_origin.as_ivec2(),
            corner,
            interior: if node.layout.scrolls() {
                Interior {
                    space: SpatialId::Content(id),
                    origin: origin - snap(corner) - near,
                    clip,
                    nudges,
                    wheel_target,
                }
            } else {
                Interior { space, origin, clip, nudges, wheel_target }
            },
        };
        let border = node.layout.border.map(|width| line_pixels(width * tree.window.scale));
        placed.clip_shape =
            node.cuts_content().then(|| placed.outline(node, tree.window.scale).inset(border));
        Some(placed)
    }
}
