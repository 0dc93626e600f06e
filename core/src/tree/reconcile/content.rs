//! What a run puts in the open box and says about it, apart from its children.

use super::{Content, Dirty, NodeId, Semantics, Stated, Tree};
use crate::text::TextBlock;

impl Tree {
    /// Whether entering a node, setting `text` and leaving would change nothing. If so, that counts as done.
    #[inline(always)]
    pub(crate) fn keeps_only_text(&mut self, id: NodeId, text: &str) -> bool {
        let node = &mut self.nodes[id];
        let is_same =
            |block: &TextBlock| block.text() == text && block.spans().is_empty() && block.marks().is_none();
        let keeps = node.children.is_empty()
            && node.subscriptions.is_none()
            && node.has_nothing_to_forget()
            && node.text().is_some_and(is_same)
            && self.staging.originals.is_none();
        node.runs = node.runs.wrapping_add(keeps.into());
        keeps
    }

    /// The open box, noted as having content in this run.
    #[inline]
    pub(crate) fn claim_content(&mut self) -> NodeId {
        if let Some(open) = self.builder.current_box_mut() {
            open.has_content = true;
        }
        self.builder.current().enclosing_box
    }

    pub(crate) fn replace_content(&mut self, id: NodeId, content: Content) {
        let is_text = |content: &Content| matches!(content, Content::Text(_));
        // The parent lays text out differently from other boxes.
        let relayout = if is_text(&self.nodes[id].content) == is_text(&content) {
            Dirty::MEASURE
        } else {
            Dirty::LAYOUT_STYLE
        };
        if self.nodes[id].content.is_external() != content.is_external() {
            self.mark(id, Dirty::ORDER);
        }
        self.nodes[id].content = content;
        self.changes.note(id);
        self.mark(id, relayout | Dirty::PAINT);
    }

    /// Says something about the open box. `update` returns whether that is news.
    pub(crate) fn state(&mut self, what: Stated, update: impl FnOnce(&mut Semantics) -> bool) {
        if let Some(open) = self.builder.current_box_mut() {
            open.stated |= what;
            if update(self.nodes[open.node].semantics.get_or_insert_default()) {
                self.changes.touch(open.node);
            }
        }
    }
}
