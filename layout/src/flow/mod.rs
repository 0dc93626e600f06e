//! The layout pass: taffy's flexbox and grid, run on the retained tree.
//!
//! A node's cache holds every question that its parent asked, with the answer. Dirty nodes are taken
//! deepest first and asked those questions again. If every answer is the same, nothing above can have
//! changed and the work stops there. That makes any node a relayout boundary whenever it can be one.
//!
//! The pass only reads the tree. What it finds goes into a [`LayoutResult`], which the tree then accepts.

mod cache;
mod draft;
mod fitting;
mod leaf;
mod seams;
mod solver;
mod spills;
mod style;
mod taffy_tree;
#[cfg(test)]
mod tests;
mod tracks;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use tilepane_core::style::LayoutStyle;
use tilepane_core::tree::{Content, Dirty, LayoutResult, NodeId, Tree};
use tilepane_core::{FrameStats, Length};

use cache::Cache;
pub(crate) use seams::{Nudges, Seams};
use solver::Solver;
use spills::Spills;

/// What layout keeps for each box.
#[derive(Default)]
struct BoxData {
    /// The child boxes, looking through scopes and leaving out popups.
    children: Vec<NodeId>,
    /// The axes along which its size comes from a scroller, which can make do with any amount of room.
    holds_scroller: [bool; 2],
    /// Those of them along which that scroller, or a box around it, grows.
    holds_grower: [bool; 2],
    /// Whether, in the layout that is under way, it squeezes such children rather than scroll.
    squeezes: bool,
    /// Whether it ends its text in an ellipsis when it is too narrow, as a button does.
    shortens: bool,
    /// If it clips, whether it scrolls sideways. That decides whether the buttons in it are shortened.
    clip_scrolls: Option<bool>,
    /// Whether it is or has an image with no width of its own.
    holds_image: bool,
    cache: Cache,
    containing: Option<Box<Containing>>,
    /// The last pass that computed it.
    pass: u32,
    index_in_result: u32,
}

/// What only a grid has, or a containing block.
#[derive(Default)]
struct Containing {
    /// The absolute and fixed boxes that it is the containing block of.
    hoisted: Vec<NodeId>,
    grid: Option<taffy::DetailedLayoutInfo>,
}

impl BoxData {
    fn clear_hoisted(&mut self) {
        self.containing.iter_mut().for_each(|containing| containing.hoisted.clear());
    }

    /// What its parent reads, apart from its style and its answers.
    fn traits(&self) -> impl PartialEq + use<> {
        (self.holds_scroller, self.holds_grower, self.holds_image, self.shortens)
    }
}

fn clip_scrolls(style: &LayoutStyle) -> Option<bool> {
    style.clips().then_some(style.scroll[0])
}

/// The state of the layout pass.
#[derive(Default)]
pub struct Flow {
    boxes: SecondaryMap<NodeId, BoxData>,
    /// Of the boxes that are hairlines, or touch one.
    seams: FxHashMap<NodeId, Seams>,
    spills: Spills,
    /// Of the pass that is under way.
    result: LayoutResult,
    pass: u32,
}

impl Flow {
    /// The boxes that `id` lays out, in order.
    pub(crate) fn children(&self, id: NodeId) -> &[NodeId] {
        self.boxes.get(id).map_or(&[], |data| &data.children)
    }

    /// The out-of-flow boxes that `id` is the containing block of.
    pub(crate) fn hoisted(&self, id: NodeId) -> &[NodeId] {
        self.boxes
            .get(id)
            .and_then(|data| data.containing.as_ref())
            .map_or(&[], |containing| &containing.hoisted)
    }

    pub(crate) fn seams(&self, id: NodeId) -> Option<Seams> {
        self.seams.get(&id).copied()
    }

    /// Drops what is kept for nodes that died.
    pub fn forget(&mut self, removed: &[NodeId]) {
        for &id in removed {
            self.boxes.remove(id);
            self.seams.remove(&id);
            self.spills.boxes.remove(&id);
        }
    }

    /// Lays out the `queued` nodes, which were taken from the tree's queue for [`Dirty::LAYOUT`], and what depends on
    /// them. The tree has to accept the result before the next call.
    #[must_use]
    pub fn update(
        &mut self,
        tree: &Tree,
        queued: Vec<(NodeId, Dirty)>,
        stats: &mut FrameStats,
    ) -> LayoutResult {
        self.pass = self.pass.wrapping_add(1);
        let mut pending: BTreeMap<_, _> =
            queued.into_iter().map(|(id, dirty)| ((tree.nodes[id].depth, id), dirty)).collect();
        for id in self.buttons_under_new_clips(tree, pending.keys().map(|&(_, id)| id)) {
            *pending.entry((tree.nodes[id].depth, id)).or_default() |= Dirty::LAYOUT_STYLE;
        }
        while let Some(((_, id), dirty)) = pending.pop_last() {
            if !tree.nodes[id].is_box() || tree.nodes[id].is_shape() {
                continue;
            }
            let restyled = self.refresh_structure(tree, id, dirty);
            let questions = self.boxes[id].cache.take();
            if !restyled
                && questions
                    .is_some_and(|questions| Solver::new(self, tree, stats).answers_alike(id, questions))
            {
                continue;
            }
            if tree.nodes[id].anchor().is_some() {
                Solver::new(self, tree, stats).fit_popup(id);
            } else if tree.root() == Some(id) {
                Solver::new(self, tree, stats).fill_window(id);
            }
            let container = self.layout_box(tree, id).container.filter(|&id| tree.nodes.contains_key(id));
            for reader in tree.parent_box(id).into_iter().chain(container) {
                let dirty = if restyled { Dirty::CHILDREN } else { Dirty::MEASURE };
                *pending.entry((tree.nodes[reader].depth, reader)).or_default() |= dirty;
            }
        }
        self.update_cuts(tree);
        std::mem::take(&mut self.result)
    }

    /// The boxes that can be shortened, inside those of the `dirty` ones that now clip in another way.
    fn buttons_under_new_clips(&self, tree: &Tree, dirty: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let differs = |&id: &NodeId| {
            self.boxes.get(id).is_some_and(|data| data.clip_scrolls != clip_scrolls(&tree.nodes[id].layout))
        };
        let (mut open, mut found): (Vec<_>, _) = (dirty.filter(differs).collect(), Vec::new());
        while let Some(id) = open.pop() {
            for &child in self.children(id) {
                let Some(data) = self.boxes.get(child) else { continue };
                if data.shortens { &mut found } else { &mut open }.push(child);
            }
        }
        found
    }

    /// Lists the box's children again if need be. Says whether the style that its parent reads changed.
    fn refresh_structure(&mut self, tree: &Tree, id: NodeId, dirty: Dirty) -> bool {
        let mut data = self.boxes.remove(id).unwrap_or_default();
        let held = data.traits();
        data.clip_scrolls = clip_scrolls(&tree.nodes[id].layout);
        if dirty.intersects(Dirty::CHILDREN | Dirty::LAYOUT_STYLE) {
            data.children.clear();
            tree.child_boxes(id, &mut data.children);
            let style = &tree.nodes[id].layout;
            let any_child = |axis: usize, holds: fn(&BoxData) -> [bool; 2]| {
                data.children.iter().any(|&child| {
                    let style = &tree.nodes[child].layout;
                    self.boxes.get(child).is_some_and(|data| holds(data)[axis])
                        && !style.is_out_of_flow()
                        && !matches!(style.size[axis], Length::Px(_))
                })
            };
            data.holds_scroller = [0, 1].map(|axis| {
                (style.yields && style.scroll[axis]) || any_child(axis, |data| data.holds_scroller)
            });
            data.holds_grower = [0, 1].map(|axis| {
                data.holds_scroller[axis] && (style.grow > 0.0 || any_child(axis, |data| data.holds_grower))
            });
        }
        if data.children.is_empty() || dirty.intersects(Dirty::CHILDREN | Dirty::LAYOUT_STYLE) {
            let passes_up = |&child: &NodeId| self.boxes.get(child).is_some_and(|data| data.holds_image);
            let node = &tree.nodes[id];
            data.holds_image = node.layout.size[0] == Length::Auto
                && (matches!(node.content, Content::Image(..)) || data.children.iter().any(passes_up));
            let is_caption = |&child: &NodeId| {
                self.boxes.get(child).is_some_and(|data| data.shortens)
                    && tree.nodes[child].layout.min_size[0] == Length::Px(0.0)
            };
            let is_line = node.text().is_some() && !node.text_style.wrap;
            data.shortens = node.layout.clip
                && node.layout.size[0] == Length::Auto
                && (is_line || data.children.iter().any(is_caption));
        }
        let restyled = dirty.contains(Dirty::LAYOUT_STYLE) || data.traits() != held;
        self.boxes.insert(id, data);
        restyled
    }
}
