//! Finds the topmost box at a point, through transforms, clips and rounded corners.

use tilepane_core::geometry::{RoundedRect, invert, project};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::route::{Hit, HitTest};
use tilepane_core::tree::{NodeId, Tree};

use crate::order::{Entry, Part};
use crate::place::Placement;
use crate::spatial::SpatialId;

const FURTHEST: f64 = 1e12;

impl Placement {
    /// A point in logical pixels of the window, in a space. It is NaN if the space has no such point.
    fn point_in(&self, tree: &Tree, space: SpatialId, point: Vec2) -> DVec2 {
        project(&invert(&self.space(space).to_window), point.as_dvec2() * f64::from(tree.window.scale))
    }

    fn hits(&self, tree: &Tree, entry: Entry, point: Vec2, in_space: DVec2) -> bool {
        let (Some(node), Some(placed)) = (tree.nodes.get(entry.node), self.boxes.get(entry.node)) else {
            return false;
        };
        let on_part = match entry.part {
            Part::Body | Part::CanvasLayer(_) => placed.outline(node, tree.window.scale).contains(in_space),
            Part::Scrollbar(axis) => node
                .scrollbar(axis)
                .is_some_and(|bar| bar.track.contains(self.to_local(tree, entry.node, point))),
        };
        let effects = std::iter::successors(placed.effect, |&id| self.boxes[id].outer_effect);
        let mut masks =
            effects.filter(|&id| tree.nodes[id].effects().mask.is_some()).map(|id| self.boxes[id]);
        on_part
            && masks.all(|mask| RoundedRect::from(mask.rect).contains(self.point_in(tree, mask.space, point)))
            && !node.behavior.pointer_transparent
            && self
                .clips(placed.clip)
                .all(|(_, space, shape)| shape.contains(self.point_in(tree, space, point)))
    }
}

impl HitTest for Placement {
    fn hit(&self, tree: &Tree, point: Vec2) -> Option<Hit> {
        let point_in = |space| (!self.space(space).hidden).then(|| self.point_in(tree, space, point));
        let entry = self
            .hits
            .topmost(&self.order, point_in, |entry, in_space| self.hits(tree, entry, point, in_space))?;
        let scrollbar = if let Part::Scrollbar(axis) = entry.part { Some(axis) } else { None };
        let is_on_canvas = scrollbar.is_none() && tree.nodes[entry.node].drawing().is_some();
        let shape = is_on_canvas.then(|| tree.shape_at(entry.node, self.to_local(tree, entry.node, point)));
        Some(Hit { node: shape.flatten().unwrap_or(entry.node), scrollbar })
    }

    fn is_hidden(&self, node: NodeId) -> bool {
        self.boxes.get(node).is_some_and(|placed| self.space(placed.space).hidden)
    }

    fn to_local(&self, tree: &Tree, node: NodeId, point: Vec2) -> Vec2 {
        let scale = f64::from(tree.window.scale);
        let local = self.boxes.get(node).map(|placed| {
            let at = invert(&self.space(placed.space).to_window) * (point.as_dvec2() * scale).extend(1.0);
            // A drag that passes a plane's horizon stays far out in that direction.
            let in_space = at.truncate() / at.z.max(at.truncate().length() / FURTHEST);
            ((in_space - placed.corner) / scale).as_vec2()
        });
        local.filter(|local| local.is_finite()).unwrap_or_default()
    }
}
