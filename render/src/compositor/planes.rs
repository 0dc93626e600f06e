//! Sorts the layers of 3D contexts again, after the compositor has turned their planes.

use rustc_hash::FxHashMap;
use tilepane_core::tree::NodeId;
use tilepane_layout::{Plane, SpatialId, far_to_near};

use crate::commit::{Commit, LayerKey};

pub(super) fn sort(Commit { trees, spaces, layers, contexts_3d, .. }: &mut Commit) {
    for ids in contexts_3d {
        let rect = |id| trees.effect(id).map(|effect| effect.outline.rect).unwrap_or_default();
        let planes: Vec<Plane> =
            ids.iter().map(|&id| Plane::new(rect(id), &spaces.get(SpatialId::Own(id)))).collect();
        let depths: FxHashMap<NodeId, usize> =
            far_to_near(&planes).into_iter().map(|index| ids[index]).zip(0..).collect();
        let depth = |key: &LayerKey| trees.effects(key.properties.effect).find_map(|(id, _)| depths.get(&id));
        let side = |key: &LayerKey| (depth(key).is_some(), key.is_hover_copy);
        for run in layers.chunk_by_mut(|(a, _), (b, _)| side(a) == side(b)) {
            run.sort_by_cached_key(|(key, _)| depth(key));
        }
    }
}
