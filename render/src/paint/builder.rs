use tilepane_core::FrameStats;
use tilepane_core::geometry::Rect;
use tilepane_core::tree::{Dirty, NodeId, Tree};
use tilepane_layout::Placement;
use tracing::debug_span;

use super::gather::{built_offsets, gather};
use super::layers::Layers;
use crate::commit::{Commit, HoverCopy};

/// Keeps each node's drawing and each layer's items from one frame to the next.
#[derive(Default)]
pub struct CommitBuilder {
    layers: Layers,
    hover_root: Option<NodeId>,
    built_offsets: Vec<(NodeId, Rect)>,
}

impl CommitBuilder {
    /// Paints what changed and commits it, unless that would be the last commit again.
    /// `changes` is what the tree had queued for this pass.
    pub fn commit(
        &mut self,
        tree: &Tree,
        placement: &Placement,
        changes: &[(NodeId, Dirty)],
        stats: &mut FrameStats,
    ) -> Option<Commit> {
        let hover_copy = HoverCopy::find(tree, placement);
        let has_new_hover_copy =
            std::mem::replace(&mut self.hover_root, hover_copy.as_ref().map(|hover_copy| hover_copy.root))
                != self.hover_root;
        let span = debug_span!("paint").entered();
        self.layers.draw(tree, placement, changes, stats);
        let is_recomposited = changes.iter().any(|(_, dirty)| dirty.intersects(Dirty::COMMIT));
        let has_new_offsets = built_offsets(tree, placement).ne(self.built_offsets.iter().copied());
        if !(is_recomposited || has_new_offsets || has_new_hover_copy || self.layers.has_changes()) {
            return None;
        }
        stats.nodes_painted += self.layers.draw_hover_copy(tree, placement, hover_copy.as_ref());
        span.exit();
        debug_span!("layer").in_scope(|| self.layers.update(placement, stats));
        let commit = self.gather(tree, placement, hover_copy);
        self.built_offsets.clone_from(&commit.built_offsets);
        Some(commit)
    }

    /// A commit of all that `placement` holds, without hover layers.
    pub fn still(tree: &Tree, placement: &Placement) -> Commit {
        Self { layers: Layers::still(tree, placement), ..Self::default() }.gather(tree, placement, None)
    }

    fn gather(&self, tree: &Tree, placement: &Placement, hover_copy: Option<HoverCopy>) -> Commit {
        let _span = debug_span!("commit").entered();
        gather(tree, placement, self.layers.iter(placement).cloned().collect(), hover_copy)
    }
}
