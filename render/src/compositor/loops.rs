//! Whether keyframes, which never end, can change a pixel. One that cannot must not keep the window awake.

use tilepane_core::geometry::{DeviceRect, SpaceRect};
use tilepane_layout::SpatialId;
use tilepane_layout::spatial::Promotion;

use crate::commit::{Commit, LayerKey};

pub(super) fn any_in_view(commit: &Commit) -> bool {
    commit.trees.has_loops()
        && commit.layers.iter().any(|(key, items)| loops_into_view(commit, key, items.bounds()))
}

fn loops_into_view(Commit { trees, spaces, .. }: &Commit, key: &LayerKey, bounds: SpaceRect) -> bool {
    let effects = trees.effects(key.properties.effect).map(|(id, _)| id);
    let Some(outermost) = effects.clone().filter(|&id| trees.values(id).is_looping()).last() else {
        return false;
    };
    let mut around = effects.clone().skip_while(|&id| id != outermost).skip(1);
    if around.clone().any(|id| trees.values(id).opacity() == 0.0) {
        return false;
    }
    // A blur or a reflection can bring what is out of view into it.
    let spreads = Promotion::FILTER | Promotion::REFLECTION;
    if around.any(|id| trees.promotion(id).intersects(spreads)) {
        return true;
    }
    let in_window = |space, rect: SpaceRect| -> DeviceRect { rect.transformed(&spaces.get(space).to_window) };
    let still_clips = trees.clips(key.properties.clip).filter(|(_, clip)| !spaces.get(clip.space).animating);
    let room = still_clips.fold(DeviceRect::from_size(trees.pixels()), |room, (_, clip)| {
        room.intersection(in_window(clip.space, clip.shape.rect))
    });

    // The layer is taken outwards, through the whole course of each box around it that loops.
    let mut reach = Some((key.properties.space, bounds));
    for id in effects {
        reach = reach
            .filter(|(space, _)| *space == SpatialId::Own(id))
            .and_then(|(_, rect)| trees.sweep(id, rect));
        if id == outermost {
            break;
        }
    }
    reach.map_or(!room.is_empty(), |(space, rect)| {
        !spaces.get(space).hidden && in_window(space, rect).intersects(room)
    })
}
