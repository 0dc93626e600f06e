//! Text that sticks out of a box around it, as in a row of too many buttons, and that a clip would cut.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::glam::Vec2;
use tilepane_core::tree::{LayoutBox, Node, NodeId, Tree};

use super::Flow;

/// A box that sticks out by less has only a rounding error.
const TOLERANCE: f32 = 0.1;

/// For each text, the stretch of its box that can be seen.
type Cuts = FxHashMap<NodeId, Range<f32>>;

#[derive(Default)]
pub(super) struct Spills {
    /// Those with a child that sticks out at a side.
    pub(super) boxes: FxHashSet<NodeId>,
    cuts: Cuts,
}

/// An icon is no word, and plain text that was told not to wrap is cut as in CSS.
fn may_be_shortened(node: &Node) -> bool {
    let is_words = node.text().is_some_and(|text| text.text().chars().nth(1).is_some());
    is_words && (node.layout.clip || node.text_style.wrap || node.text_style.max_lines > 0)
}

fn overlap(a: &Range<f32>, b: &Range<f32>) -> Range<f32> {
    a.start.max(b.start)..a.end.min(b.end)
}

impl Flow {
    /// The stretch of a box that the clips around it leave. What scrolls or is transformed can still come into view.
    fn in_view(&self, tree: &Tree, id: NodeId) -> Range<f32> {
        let (mut seen, mut offset, mut next) = (f32::NEG_INFINITY..f32::INFINITY, 0.0, Some(id));
        while let Some(id) = next.filter(|&id| tree.nodes.get(id).is_some_and(|node| !node.layout.scroll[0]))
        {
            let (style, layout_box) = (&tree.nodes[id].layout, self.layout_box(tree, id));
            if style.clips() || next == tree.root() {
                let clip = style.border.left..layout_box.size.x - style.border.right;
                seen = overlap(&seen, &(clip.start - offset..clip.end - offset));
            }
            offset += layout_box.offset.x;
            next = layout_box.container.filter(|_| !style.transformable);
        }
        seen
    }

    fn in_flow<'a>(&'a self, tree: &'a Tree, id: NodeId) -> impl Iterator<Item = (NodeId, &'a LayoutBox)> {
        let is_in_flow =
            |&&child: &&NodeId| tree.nodes.get(child).is_some_and(|node| !node.layout.is_out_of_flow());
        self.children(id).iter().filter(is_in_flow).map(|&child| (child, self.layout_box(tree, child)))
    }

    /// Notes whether any child sticks out of a box of this width, which has just placed them.
    pub(super) fn note_spill(&mut self, tree: &Tree, id: NodeId, width: f32) {
        let sticks_out =
            |(offset, size): (Vec2, Vec2)| offset.x < -TOLERANCE || offset.x + size.x > width + TOLERANCE;
        if !tree.nodes[id].layout.scroll[0] && self.frames(tree, id).any(sticks_out) {
            self.spills.boxes.insert(id);
        } else if !self.spills.boxes.is_empty() {
            self.spills.boxes.remove(&id);
        }
    }

    /// Finds how much can be seen of each text that lies across a clip's edge.
    pub(super) fn update_cuts(&mut self, tree: &Tree) {
        let mut cuts = Cuts::default();
        let mut open: Vec<_> = self
            .spills
            .boxes
            .iter()
            .filter(|&&id| tree.nodes.get(id).is_some_and(|node| !node.is_hidden()))
            .map(|&id| (id, self.in_view(tree, id)))
            .collect();
        while let Some((id, seen)) = open.pop() {
            for (id, layout_box) in self.in_flow(tree, id) {
                let node = &tree.nodes[id];
                let seen = seen.start - layout_box.offset.x..seen.end - layout_box.offset.x;
                let is_cut = [seen.start, seen.end].iter().any(|&x| x > 0.0 && x < layout_box.size.x);
                if !is_cut || node.layout.transformable || node.layout.scroll[0] {
                    continue;
                }
                if node.text().is_none() {
                    open.push((id, seen));
                } else if may_be_shortened(node) {
                    cuts.entry(id).and_modify(|other| *other = overlap(other, &seen)).or_insert(seen);
                }
            }
        }
        let concerned = self.spills.cuts.keys().chain(cuts.keys());
        self.result.cuts.extend(concerned.map(|id| (*id, cuts.get(id).cloned())));
        self.spills.cuts = cuts;
    }
}
