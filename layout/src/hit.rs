//! Finds the topmost box at a point, through transforms, clips and rounded corners.

use tilepane_core::geometry::{Rect, invert};
use tilepane_core::glam::Vec2;
use tilepane_core::route::{Hit, HitTest};
use tilepane_core::tree::{NodeId, Tree};

use crate::entry::{Entry, Part};
use crate::place::Placement;

const FURTHEST: f64 = 1e12;

impl Placement {
    /// What is at a point of the window that is known to be on `entry`.
    pub(crate) fn hit_on(&self, tree: &Tree, entry: Entry, point: Vec2) -> Hit {
        let scrollbar = if let Part::Scrollbar(axis) = entry.part { Some(axis) } else { None };
        let is_on_canvas = scrollbar.is_none() && tree.nodes[entry.node].drawing().is_some();
        let shape = is_on_canvas.then(|| tree.shape_at(entry.node, self.to_local(tree, entry.node, point)));
        Hit { node: shape.flatten().unwrap_or(entry.node), scrollbar }
    }
}

impl HitTest for Placement {
    fn hit(&self, tree: &Tree, point: Vec2) -> Option<Hit> {
        let in_pixels = point.as_dvec2() * f64::from(tree.window.scale);
        let entry = self.order().regions().hit(in_pixels, &self.trees, &self.spaces)?.entry;
        Some(self.hit_on(tree, entry, point))
    }

    fn is_hidden(&self, node: NodeId) -> bool {
        self.nearest_placed(node).is_some_and(|placed| self.space(placed.space).hidden)
    }

    fn to_window(&self, tree: &Tree, node: NodeId, part: Rect) -> Option<Rect> {
        self.part_in_window(tree, node, part)
    }

    fn to_local(&self, tree: &Tree, node: NodeId, point: Vec2) -> Vec2 {
        let scale = f64::from(tree.window.scale);
        let local = self.corner(tree, node).map(|(to_window, corner)| {
            let at = invert(&to_window) * (point.as_dvec2() * scale).extend(1.0);
            // A drag that passes a plane's horizon stays far out in that direction.
            let in_space = at.truncate() / at.z.max(at.truncate().length() / FURTHEST);
            ((in_space - corner) / scale).as_vec2()
        });
        local.filter(|local| local.is_finite()).unwrap_or_default()
    }
}
