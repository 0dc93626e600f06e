//! Finds the topmost box at a point, through transforms, clips and rounded corners.

use tilepane_core::geometry::{RoundedRect, SpacePixels, invert};
use tilepane_core::glam::Vec2;
use tilepane_core::route::{Hit, HitTest};
use tilepane_core::tree::{NodeId, Tree};

use crate::entry::Part;
use crate::hit_regions::{HitGeometry, HitRegion};
use crate::place::Placement;
use crate::spatial::{SpatialId, SpatialState};

const FURTHEST: f64 = 1e12;

impl HitGeometry for (&Tree, &Placement) {
    fn state(&self, space: SpatialId) -> SpatialState {
        self.1.space(space)
    }

    fn cuts(&self, region: &HitRegion) -> impl Iterator<Item = (SpatialId, RoundedRect<SpacePixels>)> {
        let &(tree, placement) = self;
        let effects = std::iter::successors(region.effect, |&id| placement.get(id)?.outer_effect);
        let masks =
            effects.filter(|&id| tree.nodes[id].effects().mask.is_some()).filter_map(|id| placement.get(id));
        let clips = placement.clips(region.clip).map(|(_, space, shape)| (space, shape));
        masks.map(|mask| (mask.space, mask.rect.into())).chain(clips)
    }
}

impl HitTest for Placement {
    fn hit(&self, tree: &Tree, point: Vec2) -> Option<Hit> {
        let in_pixels = point.as_dvec2() * f64::from(tree.window.scale);
        let entry = self.order().regions().hit(in_pixels, &(tree, self))?.entry;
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
