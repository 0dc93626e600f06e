//! The layout pass: taffy's flexbox and grid, run on the retained tree.
//!
//! A node's cache holds every question that its parent asked, with the answer. Dirty nodes are taken
//! deepest first and asked those questions again. If every answer is the same, nothing above can have
//! changed and the work stops there. That makes any node a relayout boundary whenever it can be one.
//!
//! The pass only reads the tree. What it finds goes into a [`LayoutResult`], which the tree then accepts.

mod areas;
mod cache;
mod columns;
mod draft;
mod fitting;
mod folding;
mod leaf;
mod runs;
mod seams;
mod solver;
mod spills;
mod stack;
mod style;
mod taffy_tree;
#[cfg(test)]
mod tests;
mod tracks;

use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;
use tilepane_core::glam::Vec2;
use tilepane_core::style::LayoutStyle;
use tilepane_core::tree::{Content, Dirty, LayoutResult, NodeId, Tree};
use tilepane_core::{FrameStats, Length};

use cache::Cache;
use runs::Runs;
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
    /// Whether the size of its containing block matters to it.
    has_percentages: bool,
    cache: Cache,
    runs: Option<Box<Runs>>,
    containing: Option<Box<Containing>>,
    /// The last pass that computed it.
    pass: u32,
    index_in_result: u32,
    /// Its position among the children of the grid that last laid it out.
    index_in_grid: u32,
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

/// The nodes that wait for layout, by their depth. One may be listed twice.
#[derive(Default)]
struct Pending(Vec<Vec<(NodeId, Dirty)>>);

impl Pending {
    fn add(&mut self, tree: &Tree, id: NodeId, dirty: Dirty) {
        let depth = usize::from(tree.nodes[id].depth);
        self.0.resize_with(self.0.len().max(depth + 1), Vec::new);
        match self.0[depth].last_mut() {
            Some((last, bits)) if *last == id => *bits |= dirty,
            _ => self.0[depth].push((id, dirty)),
        }
    }

    fn take_deepest(&mut self) -> Option<Vec<(NodeId, Dirty)>> {
        let mut level = self.0.pop()?;
        level.sort_by_key(|&(id, _)| id);
        level.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 |= next.1).is_some());
        Some(level)
    }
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

    /// Those of them that may grow, or have a basis or a greatest length.
    fn loose_children(&self, id: NodeId) -> &[NodeId] {
        self.boxes[id].runs.as_ref().map_or(self.children(id), |runs| &runs.loose)
    }

    /// How far the content of a box reaches from the corner of its padding box, where that is beyond the box.
    pub(crate) fn overflow(&self, id: NodeId) -> Option<Vec2> {
        let overflow = self.boxes.get(id)?.cache.applied()?.overflow;
        Some(Vec2::new(overflow.right(), overflow.bottom()))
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

    /// Drops what is kept for those of the `removed` nodes that died. The others are only hidden.
    pub fn forget(&mut self, tree: &Tree, removed: &[NodeId]) {
        for &id in removed.iter().filter(|&&id| !tree.nodes.contains_key(id)) {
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
        let mut pending = Pending::default();
        for id in self.buttons_under_new_clips(tree, queued.iter().map(|&(id, _)| id)) {
            if tree.nodes[id].is_hidden() {
                self.result.outdated.push(id)
            } else {
                pending.add(tree, id, Dirty::LAYOUT_STYLE)
            }
        }
        queued.into_iter().for_each(|(id, dirty)| pending.add(tree, id, dirty));
        while let Some(level) = pending.take_deepest() {
            for (id, dirty) in level {
                self.update_box(tree, (id, dirty), &mut pending, stats);
            }
        }
        self.update_cuts(tree);
        std::mem::take(&mut self.result)
    }

    /// Lays a dirty box out, or leaves that to the boxes that read its answers.
    fn update_box(
        &mut self,
        tree: &Tree,
        (id, dirty): (NodeId, Dirty),
        pending: &mut Pending,
        stats: &mut FrameStats,
    ) {
        if !tree.nodes[id].is_box() || tree.nodes[id].is_shape() {
            return;
        }
        let restyled = self.refresh_structure(tree, id, dirty);
        let questions = self.boxes[id].cache.take();
        if !restyled
            && questions.is_some_and(|questions| Solver::new(self, tree, stats).answers_alike(id, questions))
        {
            return;
        }
        if tree.nodes[id].anchor().is_some() {
            Solver::new(self, tree, stats).fit_popup(id);
        } else if tree.root() == Some(id) {
            Solver::new(self, tree, stats).fill_window(id);
        }
        let parent = tree.parent_box(id);
        if let Some(runs) = parent.and_then(|parent| self.boxes.get_mut(parent)?.runs.as_mut()) {
            runs.changed.push(id);
        }
        // What held a box that has changed parents may now be hidden, or inside it.
        let is_around = |&it: &NodeId| tree.ancestry(id).skip(1).any(|around| around == it);
        let container = self.layout_box(tree, id).container.filter(is_around);
        for reader in parent.into_iter().chain(container) {
            pending.add(tree, reader, if restyled { Dirty::CHILDREN } else { Dirty::MEASURE });
        }
    }

    /// The boxes that can be shortened, inside those of the `dirty` ones that now clip in another way.
    fn buttons_under_new_clips(&self, tree: &Tree, dirty: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
        let differs = |&id: &NodeId| {
            self.boxes.get(id).is_some_and(|data| data.clip_scrolls != clip_scrolls(&tree.nodes[id].layout))
        };
        let (mut open, mut found): (Vec<_>, _) = (dirty.filter(differs).collect(), Vec::new());
        while let Some(id) = open.pop() {
            for &child in &tree.nodes[id].children {
                match self.boxes.get(child) {
                    Some(data) if data.shortens => found.push(child),
                    _ if tree.nodes[child].anchor().is_some() => {}
                    _ => open.push(child),
                }
            }
        }
        found
    }

    /// Lists the box's children again if need be. Says whether the style that its parent reads changed.
    fn refresh_structure(&mut self, tree: &Tree, id: NodeId, dirty: Dirty) -> bool {
        let mut data = self.boxes.remove(id).unwrap_or_default();
        let held = data.traits();
        data.clip_scrolls = clip_scrolls(&tree.nodes[id].layout);
        let (node, is_relisted) = (&tree.nodes[id], dirty.intersects(Dirty::CHILDREN | Dirty::LAYOUT_STYLE));
        let style = &node.layout;
        if is_relisted {
            data.children.clear();
            tree.child_boxes(id, &mut data.children);
            data.has_percentages = style::has_percentages(style);
        }
        if is_relisted || data.children.is_empty() {
            self.gather_traits(tree, id, &mut data);
        }
        if let Some(axis) = runs::axis_of(style, data.children.len()) {
            let mut runs = data.runs.take().unwrap_or_default();
            runs.follow((style, axis), &data.children, |child| {
                (!self.boxes.get(child)?.holds_grower[axis]).then(|| &*tree.nodes[child].layout)
            });
            data.runs = Some(runs);
        } else {
            data.runs = None;
        }
        let restyled = dirty.contains(Dirty::LAYOUT_STYLE) || data.traits() != held;
        self.boxes.insert(id, data);
        restyled
    }

    /// Works out what the parent reads of a box from the same of its children, of which few have any.
    fn gather_traits(&self, tree: &Tree, id: NodeId, data: &mut BoxData) {
        let (node, style) = (&tree.nodes[id], &tree.nodes[id].layout);
        let (mut scroller, mut grower) =
            (style.scroll.map(|scrolls| scrolls && style.yields), [style.grow > 0.0; 2]);
        let mut image = matches!(node.content, Content::Image(..));
        let (may_shorten, mut line) =
            (style.clip && style.size[0] == Length::Auto, node.text().is_some() && !node.text_style.wrap);
        for (&child, inner) in data.children.iter().filter_map(|child| Some((child, self.boxes.get(*child)?)))
        {
            image |= inner.holds_image;
            line |= may_shorten && inner.shortens && tree.nodes[child].layout.min_size[0] == Length::Px(0.0);
            for axis in (0..2).filter(|&axis| inner.holds_scroller[axis]) {
                let style = &tree.nodes[child].layout;
                if !style.is_out_of_flow() && !matches!(style.size[axis], Length::Px(_)) {
                    (scroller[axis], grower[axis]) = (true, grower[axis] | inner.holds_grower[axis]);
                }
            }
        }
        (data.holds_scroller, data.holds_grower) =
            (scroller, [0, 1].map(|axis| scroller[axis] && grower[axis]));
        data.holds_image = image && !style.size[0].is_definite();
        data.shortens = may_shorten && line;
    }
}
