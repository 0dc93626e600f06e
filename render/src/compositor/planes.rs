//! Sorts the layers of 3D contexts again, after the compositor has turned their planes.

use rustc_hash::FxHashSet;
use tilepane_core::tree::NodeId;
use tilepane_layout::{Plane, SpatialId, far_to_near};

use crate::commit::{Commit, LayerKey};

pub(super) fn sort(Commit { trees, spaces, layers, .. }: &mut Commit) {
    let effects = |key: &LayerKey| trees.effects(key.properties.effect).map(|(id, _)| id);
    let roots: FxHashSet<NodeId> =
        layers.iter().flat_map(|(key, _)| effects(key)).filter_map(|id| trees.context_root(id)).collect();
    for root in roots {
        let plane_of =
            |key: &LayerKey| effects(key).find(|&id| id == root || trees.context_root(id) == Some(root));
        let side = |key: &LayerKey| (plane_of(key).is_some(), key.is_hover_copy);
        for run in layers.chunk_by_mut(|(a, _), (b, _)| side(a) == side(b)) {
            let mut seen = FxHashSet::default();
            let ids = run.iter().filter_map(|(key, _)| plane_of(key)).filter(|&id| seen.insert(id));
            let (ids, planes): (Vec<NodeId>, Vec<Plane>) = ids
                .filter_map(|id| {
                    Some((id, Plane::new(trees.effect(id)?.outline.rect, &spaces.get(SpatialId::Own(id)))))
                })
                .unzip();
            let sorted = far_to_near(&planes);
            run.sort_by_cached_key(|(key, _)| {
                plane_of(key).and_then(|plane| sorted.iter().position(|&index| ids[index] == plane))
            });
        }
    }
}
