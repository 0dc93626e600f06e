//! The result of the layout that is under way. Layout reads its own results back from here, since the tree still has
//! the old ones.

use tilepane_core::FrameStats;
use tilepane_core::glam::Vec2;
use tilepane_core::text::ShapedText;
use tilepane_core::tree::{LayoutBox, NodeId, Tree};

use super::{BoxData, Flow};

impl Flow {
    /// Where the node is in the result. An index from an earlier pass leads to another node, or to none.
    fn index_in_result(&self, id: NodeId) -> Option<usize> {
        let index = self.boxes.get(id)?.index_in_result as usize;
        (self.result.boxes.get(index)?.0 == id).then_some(index)
    }

    fn add_to_result(&mut self, id: NodeId, layout_box: LayoutBox) -> usize {
        let index = self.result.boxes.len();
        self.boxes[id].index_in_result = index as u32;
        self.result.boxes.push((id, layout_box, None));
        index
    }

    /// The node's box, as far as layout has got.
    pub(super) fn layout_box<'a>(&'a self, tree: &'a Tree, id: NodeId) -> &'a LayoutBox {
        match self.index_in_result(id) {
            Some(index) => &self.result.boxes[index].1,
            None => &tree.nodes[id].layout_box,
        }
    }

    /// The offsets and sizes of the children in a box's flow.
    pub(super) fn frames(&self, tree: &Tree, id: NodeId) -> impl Iterator<Item = (Vec2, Vec2)> {
        let BoxData { children, runs, .. } = &self.boxes[id];
        children.iter().enumerate().filter_map(move |(index, &child)| {
            runs.as_ref().and_then(|runs| runs.frame(index)).or_else(|| {
                let LayoutBox { offset, size, .. } = *self.layout_box(tree, child);
                (!tree.nodes[child].layout.is_out_of_flow()).then_some((offset, size))
            })
        })
    }

    pub(super) fn set_layout_box(&mut self, tree: &Tree, id: NodeId, new: LayoutBox) {
        match self.index_in_result(id) {
            Some(index) => self.result.boxes[index].1 = new,
            None if tree.nodes[id].layout_box == new => {}
            None => _ = self.add_to_result(id, new),
        }
    }

    /// The node's text, which is shaped here if the tree's is out of date.
    pub(super) fn shaped_text<'a>(
        &'a mut self,
        tree: &'a Tree,
        id: NodeId,
        stats: &mut FrameStats,
    ) -> Option<&'a ShapedText> {
        let node = &tree.nodes[id];
        node.text()?;
        node.shaped_text().or_else(|| {
            let index = self.index_in_result(id).unwrap_or_else(|| self.add_to_result(id, node.layout_box));
            let (.., text) = &mut self.result.boxes[index];
            if text.is_none() {
                *text = node.shape_text(&tree.fonts);
                stats.texts_shaped += 1;
            }
            text.as_deref()
        })
    }
}
