//! Finds the 3D contexts, and keeps the depth of each of their planes.

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::tree::NodeId;

use super::inputs::Inputs;
use super::stacking::{Depths, Stacking};
use crate::depth::{Plane, context_root, far_to_near};
use crate::entry::{Entry, Part};
use crate::spatial::SpatialId;

#[derive(Default)]
pub(super) struct Planes {
    members: FxHashSet<NodeId>,
    /// Whether a member came, went or moved since they were grouped.
    is_stale: bool,
    /// The planes of each context in CSS's order, which starts with its root.
    pub(super) contexts: Vec<Vec<NodeId>>,
    pub(super) depths: Depths,
}

impl Planes {
    /// Looks again at a box that changed. A plane is painted and has a space of its own.
    pub(super) fn review(
        &mut self,
        Inputs { tree, promotions, boxes, .. }: Inputs,
        id: NodeId,
        is_painted: bool,
    ) {
        let is_promoted =
            is_painted && boxes.get(id).is_some_and(|placed| placed.space == SpatialId::Own(id));
        if is_promoted && (promotions.preserves_3d(id) || context_root(tree, promotions, id) != id) {
            self.members.insert(id);
            self.is_stale = true;
        } else {
            self.is_stale |= self.members.remove(&id);
        }
    }

    /// Sorts every context if anything `has_moved`, and displaces those whose order changed.
    pub(super) fn sort(&mut self, inputs: Inputs, stacking: &mut Stacking, has_moved: bool) {
        let plane = |id| Plane::new(inputs.boxes[id].rect, &inputs.spaces.get(SpatialId::Own(id)));
        if std::mem::take(&mut self.is_stale) {
            self.group(inputs, stacking);
        } else if !has_moved {
            return;
        }
        let old = std::mem::take(&mut self.depths);
        let mut old_counts: FxHashMap<NodeId, usize> = FxHashMap::default();
        old.values().for_each(|(root, _)| *old_counts.entry(*root).or_default() += 1);
        for ids in &self.contexts {
            let (root, planes) = (ids[0], ids.iter().map(|&id| plane(id)).collect::<Vec<_>>());
            let sorted = far_to_near(&planes).into_iter().enumerate();
            self.depths.extend(sorted.map(|(depth, index)| (ids[index], (root, depth))));
            if old_counts.get(&root) != Some(&ids.len())
                || ids.iter().any(|id| old.get(id) != self.depths.get(id))
            {
                stacking.displace(root);
            }
        }
    }

    fn group(&mut self, Inputs { tree, promotions, .. }: Inputs, stacking: &Stacking) {
        let flat = Depths::default();
        let mut paths = stacking.paths(&flat);
        let with_path =
            |&node| (context_root(tree, promotions, node), paths.of(Entry { node, part: Part::Body }), node);
        let mut planes: Vec<_> = self.members.iter().map(with_path).collect();
        planes.sort_unstable();
        let contexts = planes.chunk_by(|a, b| a.0 == b.0);
        self.contexts = contexts.map(|planes| planes.iter().map(|(.., id)| *id).collect()).collect();
    }
}
