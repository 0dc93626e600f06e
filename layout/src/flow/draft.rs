//! The result of the layout that is under way. Layout reads its own results back from here, since the tree still has
//! the old ones.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use tilepane_core::FrameStats;
use tilepane_core::text::ShapedText;
use tilepane_core::tree::{LayoutBox, LayoutResult, NodeId, Tree};

#[derive(Default)]
pub(super) struct Draft {
    pub(super) result: LayoutResult,
    /// Where each node is in the result's boxes, and in its texts.
    boxes: FxHashMap<NodeId, usize>,
    texts: FxHashMap<NodeId, usize>,
}

impl Draft {
    /// The node's box, as far as layout has got.
    pub(super) fn layout_box<'a>(&'a self, tree: &'a Tree, id: NodeId) -> &'a LayoutBox {
        self.boxes.get(&id).map_or(&tree.nodes[id].layout_box, |&index| &self.result.boxes[index].1)
    }

    pub(super) fn set_layout_box(&mut self, tree: &Tree, id: NodeId, new: LayoutBox) {
        match self.boxes.entry(id) {
            Entry::Occupied(index) => self.result.boxes[*index.get()].1 = new,
            Entry::Vacant(_) if tree.nodes[id].layout_box == new => {}
            Entry::Vacant(index) => {
                index.insert(self.result.boxes.len());
                self.result.boxes.push((id, new));
            }
        }
    }

    /// The node's text, which is shaped here if the tree's is out of date.
    pub(super) fn shaped_text<'a>(
        &'a mut self,
        tree: &'a Tree,
        id: NodeId,
        stats: &mut FrameStats,
    ) -> Option<&'a ShapedText> {
        let (node, texts) = (&tree.nodes[id], &mut self.result.texts);
        node.text()?;
        node.shaped_text().or_else(|| {
            let index = *self.texts.entry(id).or_insert(texts.len());
            if index == texts.len() {
                texts.push((id, node.shape_text(&tree.fonts)?));
                stats.texts_shaped += 1;
            }
            Some(&*texts[index].1)
        })
    }
}
