//! How far the content of a box reaches.

use glam::{DMat3, DVec2};
use rustc_hash::FxHashMap;

use super::{Node, NodeId, Tree};
use crate::geometry::{Rect, flatten, transformed_bounds};
use crate::style::{States, resolve};

/// From a box to its containing block. Hovering and animations are left out, so that they move no reader.
fn resting_place(node: &Node) -> DMat3 {
    let offset = DMat3::from_translation(node.layout_box.offset.as_dvec2());
    if !node.declares.contains_fixed {
        return offset;
    }
    let style =
        resolve(node.declarations.all(), States::empty(), node.passed_down.text, node.passed_down.color);
    offset * flatten(&style.transform.matrix(DVec2::ZERO, node.layout_box.size.as_dvec2(), 1.0))
}

impl Tree {
    /// See [`Ui::extent_of`](crate::Ui::extent_of).
    pub(crate) fn extent(&self, root: NodeId) -> Option<Rect> {
        self.laid_out_size(root)?;
        let mut containers = FxHashMap::from_iter([(root, DMat3::IDENTITY)]);
        let mut extent: Option<Rect> = None;
        for (id, node) in self.subtree(root).skip(1).map(|id| (id, &self.nodes[id])) {
            if node.dragging {
                return None;
            }
            let around = node.layout_box.container.and_then(|container| containers.get(&container));
            let Some(&around) = around.filter(|_| !(node.is_inert() || node.is_shape())) else { continue };
            let to_root = around * resting_place(node);
            let (min, max) = transformed_bounds(&to_root, DVec2::ZERO, node.layout_box.size.as_dvec2());
            let bounds = Rect::new(min.as_vec2(), max.as_vec2());
            if bounds.size().is_finite() && !bounds.is_empty() {
                extent = Some(extent.map_or(bounds, |extent| extent.union(bounds)));
            }
            if !(node.children.is_empty() || node.layout.clips()) {
                containers.insert(id, to_root);
            }
        }
        Some(extent.unwrap_or_default())
    }

    /// Whether an extent that was read still holds. Only a run of the view or a layout can change one.
    pub(super) fn has_extent(&self, id: NodeId, extent: Option<Rect>) -> bool {
        self.stats.view_runs + self.stats.nodes_laid_out == 0 || self.extent(id) == extent
    }
}
