//! Gathers the layers and all that the compositor needs to go on alone into a commit.

use tilepane_core::geometry::{Rect, SpaceRect};
use tilepane_core::tree::{Blink, Content, NodeId, Tree};
use tilepane_layout::Placement;

use super::record::picture_area;
use crate::commit::{Commit, HoverCopy, ItemList, LayerKey, LiveItem, Video};

pub(super) fn gather(
    tree: &Tree,
    placement: &Placement,
    layers: Vec<(LayerKey, ItemList)>,
    hover_copy: Option<HoverCopy>,
) -> Commit {
    let (trees, spaces) = placement.trees();
    Commit {
        time: tree.now(),
        trees: trees.clone(),
        spaces: spaces.clone(),
        layers,
        hover_copy,
        contexts_3d: placement.order().contexts_3d().to_vec(),
        hit_regions: placement.order().regions().clone(),
        caret: caret(tree, placement).filter(|_| tree.window.focused),
        videos: tree.videos().filter_map(|id| video(tree, placement, id)).collect(),
        built_offsets: built_offsets(tree, placement).collect(),
        reduces_motion: tree.window.reduced_motion,
    }
}

/// The offsets that each scroller has content for: what its view has built, and what of that is placed.
pub(super) fn built_offsets(tree: &Tree, placement: &Placement) -> impl Iterator<Item = (NodeId, Rect)> {
    tree.watched_offsets().chain(placement.placed_offsets(tree))
}

fn caret(tree: &Tree, placement: &Placement) -> Option<(LiveItem, Blink)> {
    let (node, blink) = tree.caret()?;
    let (caret, placed) = (tree.nodes[node].text()?.caret()?, placement.get(node)?);
    let near =
        SpaceRect::around_rect(caret.inflated(2.0).scaled(tree.window.scale)).translated(placed.rect.min);
    Some((LiveItem { node, near }, blink))
}

fn video(tree: &Tree, placement: &Placement, node: NodeId) -> Option<Video> {
    let (Content::Frames(viewer, fit), placed) = (&tree.nodes.get(node)?.content, placement.get(node)?)
    else {
        return None;
    };
    Some(Video {
        item: LiveItem { node, near: placed.rect },
        area: picture_area(tree, node, placed, *fit),
        playhead: viewer.playhead().clone(),
    })
}
