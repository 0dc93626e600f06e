//! Which boxes are too far out of a scroller's view to be placed, and so to be ordered, painted or layered.
//!
//! A long scroller has a *region* around its viewport, which it hands on to the large boxes in it. A child that can
//! draw nowhere in its parent's region is *culled* with its subtree. The region moves in steps and follows from the
//! offset alone, so what is placed depends on no earlier frame. Of a tall text, only a *band* around the region is painted.

mod ink;
mod whereabouts;

use std::ops::Range;

use rustc_hash::FxHashMap;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::style::Position;
use tilepane_core::tree::{Dirty, Node, NodeId, NodeKind, Tree};

use crate::flow::Flow;
use crate::promotion::Promotions;
use ink::Inks;

/// The region takes in this many windows on either side of the viewport, which the compositor can scroll by alone.
const REACH_IN_WINDOWS: f32 = 1.5;
/// The rest are in logical pixels.
const LEAST_REACH: f32 = 1024.0;
const STEP: f32 = 256.0;
/// The viewport keeps this far from the region's edges, for glyphs that stick out of their lines.
const CLEARANCE: f32 = 64.0;
/// A box that is shorter than the least reach, with no more children than this, is placed or culled whole.
const FEW_CHILDREN: usize = 32;
/// A band moves in long steps, since what shows of it may then be rastered again.
const BAND_STEP: f32 = 4096.0;

#[derive(Clone, Copy)]
pub(crate) struct Sources<'a> {
    pub(crate) tree: &'a Tree,
    pub(crate) flow: &'a Flow,
    pub(crate) promotions: &'a Promotions,
}

struct Region {
    /// From the corner that the box's children are laid out from.
    rect: Rect,
    /// Whether anything has been culled by it.
    cuts: bool,
    /// The heights in a tall text at which lines are painted.
    band: Option<Range<f32>>,
}

#[derive(Default)]
pub(crate) struct Culling {
    regions: FxHashMap<NodeId, Region>,
    inks: Inks,
    /// The anchors of popups and the boxes around them, which are never culled.
    held: Vec<NodeId>,
    reach: Vec2,
    /// The texts whose bands have changed.
    pub(crate) repainted: Vec<NodeId>,
}

fn is_tall_text(node: &Node) -> bool {
    node.layout_box.size.y > 2.0 * BAND_STEP && node.text().is_some() && node.scroll.is_none()
}

impl Culling {
    pub(crate) fn forget(&mut self, id: NodeId) {
        self.inks.forget(id);
        self.drop_region(id);
    }

    pub(crate) fn drop_region(&mut self, id: NodeId) {
        self.regions.remove(&id);
    }

    /// Catches up with the tree's `changes`, and with what waits to be painted. Returns the boxes that have to be
    /// judged again, outermost first. Those include the `scrollers` if the window has another size.
    pub(crate) fn review(
        &mut self,
        tree: &Tree,
        changes: &[(NodeId, Dirty)],
        scrollers: impl FnOnce() -> Vec<NodeId>,
    ) -> Vec<NodeId> {
        let mut due = Vec::new();
        if !self.inks.is_empty() {
            let repainted =
                tree.changes.queued(Dirty::PAINT).iter().filter_map(|&id| {
                    Some(id).filter(|&id| self.inks.knows(id) && tree.nodes.contains_key(id))
                });
            let changed = changes.iter().filter_map(|&(id, dirty)| match &tree.nodes[id] {
                // A move changes only how far the box around it draws.
                node if dirty == Dirty::PLACE && !node.layout.is_out_of_flow() => node.layout_box.container,
                _ => Some(id),
            });
            for id in repainted.chain(changed).collect::<Vec<_>>() {
                self.inks.invalidate(tree, id, |id, parent| {
                    due.extend(self.regions.contains_key(&parent).then_some(id));
                });
            }
        }
        let reach =
            ((tree.window.size * REACH_IN_WINDOWS / STEP).floor() * STEP).max(Vec2::splat(LEAST_REACH));
        if std::mem::replace(&mut self.reach, reach) != reach {
            due.extend(scrollers());
        }
        let anchors =
            |&id: &NodeId| tree.nodes[id].anchor().map(|anchor| anchor.node).into_iter().chain([id]);
        let held = || tree.popups().iter().flat_map(anchors).flat_map(|id| tree.ancestry(id));
        if held().ne(self.held.iter().copied()) {
            let old = std::mem::replace(&mut self.held, held().collect());
            let container = |id: NodeId| tree.nodes.get(id)?.layout_box.container;
            let is_in_region = |id: &NodeId| container(*id).is_some_and(|id| self.regions.contains_key(&id));
            due.extend(old.into_iter().chain(held()).filter(is_in_region));
        }
        due.retain(|&id| tree.nodes.contains_key(id));
        due.sort_by_cached_key(|&id| (tree.nodes[id].depth, id));
        due.dedup();
        due
    }

    /// Whether a box can draw nothing in its parent's region.
    pub(crate) fn culls(&mut self, sources: Sources, id: NodeId) -> bool {
        let Some(node) = sources.tree.nodes.get(id) else { return false };
        let Some((parent, region)) =
            node.layout_box.container.and_then(|id| Some((id, self.regions.get(&id)?)))
        else {
            return false;
        };
        let (rect, was_cutting) =
            (Rect::from_origin_size(node.layout_box.offset, node.layout_box.size), region.cuts);
        let gap = (region.rect.min - rect.max).max(rect.min - region.rect.max).max_element();
        let is_culled = gap > 0.0
            && node.layout.position != Position::Sticky
            && node.kind == NodeKind::Box
            && !node.is_hidden()
            && !(node.layout.is_out_of_flow() && sources.tree.parent_box(id) != Some(parent))
            && !self.held.contains(&id)
            && gap > self.inks.beyond(sources, id);
        if is_culled && !was_cutting {
            self.note_cut(sources.tree, parent);
        }
        is_culled
    }

    /// Marks the region of a box as one that has culled something, and so those around it.
    fn note_cut(&mut self, tree: &Tree, id: NodeId) {
        let mut next = Some(id);
        while let Some((id, region)) = next.and_then(|id| Some((id, self.regions.get_mut(&id)?))) {
            (region.cuts, next) = (true, tree.nodes[id].layout_box.container);
        }
    }

    pub(crate) fn band(&self, id: NodeId) -> Option<Range<f32>> {
        self.regions.get(&id)?.band.clone()
    }

    /// Works out the region of a placed box again. Says whether its children have to be judged again.
    pub(crate) fn update_region(&mut self, sources: Sources, id: NodeId) -> bool {
        let (rect, old) = (self.region_of(sources, id), self.regions.get(&id));
        let band = rect.filter(|_| is_tall_text(&sources.tree.nodes[id])).map(|rect| {
            (rect.min.y / BAND_STEP).floor() * BAND_STEP..(rect.max.y / BAND_STEP).ceil() * BAND_STEP
        });
        if band.as_ref() != old.and_then(|old| old.band.as_ref()) {
            self.repainted.push(id);
        }
        let Some(rect) = rect else { return self.regions.remove(&id).is_some() };
        let kept = old.filter(|old| old.rect == rect);
        let (is_new, cuts) = (kept.is_none(), band.is_some() || kept.is_some_and(|old| old.cuts));
        self.regions.insert(id, Region { rect, cuts, band });
        // The region around it can be new even if its own is not, since the box may have moved just as far.
        if cuts {
            self.note_cut(sources.tree, id);
        }
        is_new
    }

    fn region_of(&self, Sources { tree, flow, promotions }: Sources, id: NodeId) -> Option<Rect> {
        let (node, children) = (&tree.nodes[id], flow.children(id).len());
        let (frame, everywhere) = (&node.layout_box, Rect::new(Vec2::NEG_INFINITY, Vec2::INFINITY));
        if children == 0 && !is_tall_text(node) {
            return None;
        }
        let is_large = children > FEW_CHILDREN || frame.size.max_element() > LEAST_REACH;
        let outer = frame.container.filter(|_| is_large).and_then(|id| self.regions.get(&id));
        let inherited = outer
            .and_then(|outer| Some(outer.rect.translated(-frame.offset).inflated(promotions.drift(id)?)));
        let mut rect = inherited.unwrap_or(everywhere);
        if let Some(scroll) = &node.scroll {
            let near = (scroll.offset / STEP).floor() * STEP - self.reach;
            let far = near + (frame.size / STEP).ceil() * STEP + STEP + 2.0 * self.reach;
            let (first, last) = (scroll.least(), scroll.least() + scroll.range + frame.size);
            for axis in (0..2).filter(|&axis| node.layout.scroll[axis]) {
                rect.min[axis] = if near[axis] > first[axis] { near[axis] } else { f32::NEG_INFINITY };
                rect.max[axis] = if far[axis] < last[axis] { far[axis] } else { f32::INFINITY };
            }
        }
        (rect != everywhere).then_some(rect)
    }

    /// Each scroller that has culled something, with the offsets at which that stays out of view.
    pub(crate) fn offsets(&self, tree: &Tree) -> impl Iterator<Item = (NodeId, Rect)> {
        self.regions.iter().filter(|(_, region)| region.cuts).filter_map(|(&id, region)| {
            let node = tree.nodes.get(id).filter(|node| node.scroll.is_some())?;
            let room = region.rect.inflated(-CLEARANCE);
            let scrolls = node.layout.scroll.into();
            let min = Vec2::select(scrolls, room.min, Vec2::MIN).max(Vec2::MIN);
            let max = Vec2::select(scrolls, room.max - node.layout_box.size, Vec2::MAX).min(Vec2::MAX);
            Some((id, Rect::new(min, max)))
        })
    }
}
