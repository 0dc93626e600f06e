//! The place pass: each box gets a whole-pixel rectangle in a coordinate space, a clip and an effect.
//!
//! Edges are rounded from positions that are summed unrounded, so neighbours neither gap nor overlap.
//! Only those of hairlines are not (`flow/seams.rs`).
//! A new space starts on a whole pixel and carries the remainder on, so promotion moves no edge.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use slotmap::SecondaryMap;
use tilepane_core::FrameStats;
use tilepane_core::geometry::{RoundedRect, SpacePixels};
use tilepane_core::tree::{Content, Dirty, Drawing, NodeId, NodeKind, Tree};

use crate::culling::{Culling, Sources};
use crate::excerpt::Excerpt;
use crate::flow::{Flow, Seams};
use crate::order::{Inputs, PaintOrder};
use crate::placed::Placed;
use crate::popups::Pin;
use crate::promotion::Promotions;
use crate::spatial::{PropertyTrees, Spaces, SpatialId};

/// The state of the place pass.
#[derive(Default)]
pub struct Placement {
    /// Behind pointers, since most boxes of a long scroller are culled.
    pub(crate) boxes: SecondaryMap<NodeId, Box<Placed>>,
    pub(crate) culling: Culling,
    pub(crate) promotions: Promotions,
    pub(crate) trees: PropertyTrees,
    pub(crate) spaces: Spaces,
    /// The promoted boxes whose spatial nodes are read from other boxes too, such as popups and sticky ones.
    pub(crate) followers: FxHashSet<NodeId>,
    pub(crate) pins: FxHashMap<NodeId, Pin>,
    pub(crate) order: PaintOrder,
    /// What layout last said of hairlines, for excerpts to place them alike.
    pub(crate) seams: FxHashMap<NodeId, Seams>,
    /// The boxes that something is lifted out of, whose clips do not bound all that moves with them.
    pub(crate) raised: FxHashSet<NodeId>,
    /// Present if this places only one subtree.
    pub(crate) excerpt: Option<Excerpt>,
}

/// What one run of the place pass found.
#[derive(Default)]
pub struct Placing {
    /// Whether anything moved on screen.
    pub moved: bool,
    /// What the passes after it have to catch up with.
    pub changes: Vec<(NodeId, Dirty)>,
    placed: usize,
    is_restructured: bool,
    needs_spaces: bool,
    /// The boxes whose nodes in the property trees may be out of date.
    stale: Vec<NodeId>,
    /// Those whose hit regions may be.
    reshaped: Vec<NodeId>,
    /// Those whose children or stacking may have changed.
    restructured: Vec<NodeId>,
}

impl Placing {
    fn note_children_changed(&mut self, parent: Option<NodeId>) {
        (self.is_restructured, self.moved) = (true, true);
        self.restructured.extend(parent.filter(|parent| self.restructured.last() != Some(parent)));
    }
}

impl Placement {
    /// Where a box is, unless it is hidden or too far out of view to be placed.
    pub fn get(&self, id: NodeId) -> Option<&Placed> {
        self.boxes.get(id).map(Box::as_ref)
    }

    /// The heights in a tall text's box at which lines can come into view. Others need not be painted.
    pub fn text_band(&self, id: NodeId) -> Option<Range<f32>> {
        self.culling.band(id)
    }

    /// Everything that can paint, from back to front.
    pub fn order(&self) -> &PaintOrder {
        &self.order
    }

    /// The clipping box `first`, then the one that clips it, and so on.
    pub fn clips(
        &self,
        first: Option<NodeId>,
    ) -> impl Iterator<Item = (NodeId, SpatialId, RoundedRect<SpacePixels>)> {
        let chain = std::iter::successors(first, |&id| self.boxes.get(id)?.clip);
        chain.filter_map(|id| {
            self.boxes.get(id).and_then(|placed| Some((id, placed.space, placed.clip_shape?)))
        })
    }

    /// Drops what is kept for nodes that died.
    pub fn forget(&mut self, removed: &[NodeId]) {
        for &id in removed {
            if self.boxes.remove(id).is_some_and(|placed| placed.has_properties(id)) {
                self.forget_properties(id);
            }
            self.promotions.forget(id);
            self.culling.forget(id);
            self.order.forget(id);
            self.seams.remove(&id);
        }
    }

    /// Catches up with layout, scrolling and transforms. `changes` is what the tree had queued for this pass.
    pub fn update(
        &mut self,
        tree: &Tree,
        flow: &Flow,
        mut changes: Vec<(NodeId, Dirty)>,
        stats: &mut FrameStats,
    ) -> Placing {
        // A popup leaves without a mark on any box.
        let mut pass = Placing { is_restructured: self.order.has_lost_boxes(), ..Placing::default() };
        let promoted = self.promotions.update(tree, &changes);
        if !promoted.is_empty() {
            changes.extend(promoted);
            changes.sort_by_cached_key(|&(id, _)| (tree.nodes[id].depth, id));
            changes.dedup_by(|next, kept| (next.0 == kept.0).then(|| kept.1 |= next.1).is_some());
        }
        let due = self.culling.review(tree, &changes, || self.trees.scrollers.keys().copied().collect());
        if changes.is_empty() && due.is_empty() && !pass.is_restructured {
            return pass;
        }
        self.raised.clone_from(tree.raised());
        (self.trees.size, self.trees.scale) = (tree.window.size, tree.window.scale);
        for &(id, dirty) in &changes {
            if dirty.intersects(Dirty::ORDER | Dirty::LAYERS) && self.boxes.contains_key(id) {
                pass.changes.push((id, Dirty::LAYERS));
            }
            pass.is_restructured |= dirty.contains(Dirty::ORDER);
            pass.needs_spaces |= dirty.contains(Dirty::SPACE);
            if !tree.nodes[id].is_box() {
                self.forget(&[id]);
            } else if dirty.contains(Dirty::PLACE) {
                pass.moved = true;
                self.place(tree, flow, id, false, &mut pass);
            } else if self.boxes.contains_key(id) {
                self.follow_region(tree, flow, id, &mut pass);
            }
            let Some(placed) = self.boxes.get(id) else { continue };
            pass.stale.extend(placed.has_properties(id).then_some(id));
            pass.reshaped.extend(dirty.intersects(Dirty::ORDER | Dirty::HIT).then_some(id));
            pass.restructured.extend(dirty.contains(Dirty::ORDER).then_some(id));
        }
        due.into_iter().for_each(|id| self.judge(tree, flow, id, &mut pass));
        pass.changes.extend(self.culling.repainted.drain(..).map(|id| (id, Dirty::PAINT)));
        stats.nodes_placed += pass.placed;
        self.update_trees(tree, &mut pass);

        let (promotions, boxes, spaces) = (&self.promotions, &self.boxes, &self.spaces);
        let roots: Vec<NodeId> = tree.root().into_iter().chain(tree.popups().iter().copied()).collect();
        let children = &|id| flow.children(id).iter().copied().filter(|&id| boxes.contains_key(id)).collect();
        let inputs = Inputs { tree, roots: &roots, children, promotions, boxes, spaces };
        pass.restructured.sort_by_cached_key(|&id| (tree.nodes[id].depth, id));
        pass.restructured.dedup();
        stats.nodes_ordered +=
            self.order.update(inputs, pass.restructured.iter().copied(), &pass.reshaped, pass.needs_spaces);
        if pass.needs_spaces {
            pass.changes.extend(tree.root().map(|root| (root, Dirty::COMPOSITING)));
        }
        pass
    }

    fn update_trees(&mut self, tree: &Tree, pass: &mut Placing) {
        pass.stale.sort_unstable();
        pass.stale.dedup();
        for id in std::mem::take(&mut pass.stale) {
            let dirty = self.update_properties(tree, id);
            pass.needs_spaces |= dirty.contains(Dirty::SPACE);
            pass.changes.extend(dirty.contains(Dirty::COMPOSITING).then_some((id, Dirty::COMPOSITING)));
        }
        // A change of structure can make any space a follower, as by giving its parent a perspective.
        let followers: Vec<NodeId> = match pass.is_restructured {
            true => self.trees.spaces.keys().copied().collect(),
            false if pass.moved || pass.needs_spaces => self.followers.iter().copied().collect(),
            false => Vec::new(),
        };
        pass.needs_spaces |= pass.is_restructured;
        for id in followers {
            pass.needs_spaces |= self.update_space(tree, id);
        }
        if pass.needs_spaces {
            (self.spaces, pass.moved) = (self.trees.resolve(), true);
        }
    }

    /// Places a box, and what depends on it if it changed. `reclipped` says that a clip above changed shape.
    fn place(&mut self, tree: &Tree, flow: &Flow, id: NodeId, reclipped: bool, pass: &mut Placing) {
        let seams =
            flow.seams(id).filter(|_| tree.nodes.get(id).is_some_and(|node| node.kind == NodeKind::Box));
        match seams {
            Some(seams) => _ = self.seams.insert(id, seams),
            None if self.seams.is_empty() => {}
            None => _ = self.seams.remove(&id),
        }
        let is_culled = self.culling.culls(Sources { tree, flow, promotions: &self.promotions }, id);
        let Some(new) = (!is_culled).then(|| self.locate(tree, id, seams)).flatten() else {
            return self.unplace(tree, id, pass);
        };
        pass.placed += 1;
        let old = self.get(id).copied();
        if old == Some(new) && !reclipped {
            // Where it passes the wheel on to is no part of its place.
            pass.stale.extend(tree.nodes[id].layout.scrolls().then_some(id));
            // A change of size within a pixel can make a child flush with an edge that a line has moved.
            if new.has_seams() {
                self.place_children(tree, flow, id, false, pass);
            } else {
                self.follow_region(tree, flow, id, pass);
            }
            return;
        }
        match self.boxes.get_mut(id) {
            Some(placed) => **placed = new,
            None => {
                self.boxes.insert(id, Box::new(new));
                pass.note_children_changed(tree.parent_box(id));
            }
        }
        let changed = |differs: fn(&Placed, &Placed) -> bool| old.is_none_or(|old| differs(&old, &new));

        let has_text = matches!(tree.nodes[id].content, Content::Text(_));
        let looks_different = changed(|a, b| (a.rect.size(), a.is_line) != (b.rect.size(), b.is_line))
            || (has_text && changed(|a, b| a.text_drop() != b.text_drop()));
        pass.changes.push((id, if looks_different { Dirty::PAINT } else { Dirty::MOVED }));
        if old.into_iter().chain([new]).any(|placed| placed.has_properties(id)) {
            pass.stale.push(id);
        }
        pass.is_restructured |= changed(|a, b| (a.space, a.interior.space) != (b.space, b.interior.space));
        if new.space.owner() == Some(id) || (new.clip_shape.is_some() && !flow.children(id).is_empty()) {
            // Layers in its spaces, or under its clip, now lie elsewhere.
            pass.changes.push((id, Dirty::LAYERS));
        }
        pass.reshaped.push(id);

        let reclipped = reclipped
            || (changed(|a, b| a.clip_shape != b.clip_shape || (b.clip_shape.is_some() && a.clip != b.clip))
                && !tree.nodes[id].layout.scrolls());
        let affects_children = changed(|a, b| {
            (a.interior, a.effect, a.fade, a.is_line) != (b.interior, b.effect, b.fade, b.is_line)
        });
        if reclipped || affects_children || new.has_seams() {
            self.place_children(tree, flow, id, reclipped, pass);
        } else {
            self.follow_region(tree, flow, id, pass);
        }
    }

    /// Judges the children of a placed box again, if it has another region.
    fn follow_region(&mut self, tree: &Tree, flow: &Flow, id: NodeId, pass: &mut Placing) {
        if self.culling.update_region(Sources { tree, flow, promotions: &self.promotions }, id) {
            flow.children(id).iter().for_each(|&child| self.judge(tree, flow, child, pass));
        }
    }

    /// Places or culls a box that has not moved itself.
    fn judge(&mut self, tree: &Tree, flow: &Flow, id: NodeId, pass: &mut Placing) {
        if self.culling.culls(Sources { tree, flow, promotions: &self.promotions }, id) {
            self.unplace(tree, id, pass);
        } else if self.boxes.contains_key(id) && tree.nodes.contains_key(id) {
            self.follow_region(tree, flow, id, pass);
        } else {
            self.place(tree, flow, id, false, pass);
        }
    }

    /// Takes a subtree off the screen, if it is on it.
    fn unplace(&mut self, tree: &Tree, root: NodeId, pass: &mut Placing) {
        if !(self.boxes.contains_key(root) && tree.nodes.contains_key(root)) {
            return;
        }
        pass.note_children_changed(tree.parent_box(root));
        let mut pending = vec![root];
        while let Some(id) = pending.pop() {
            let node = &tree.nodes[id];
            if let Some(placed) = self.boxes.remove(id) {
                placed.has_properties(id).then(|| self.forget_properties(id));
                self.culling.drop_region(id);
                // A screen reader is given the places of characters only for text that is placed.
                pass.changes.push((id, if node.text().is_some() { Dirty::PAINT } else { Dirty::MOVED }));
            } else if node.is_box() {
                continue;
            }
            pending.extend(node.children.iter().filter(|&&child| tree.nodes[child].anchor().is_none()));
        }
    }

    fn place_children(&mut self, tree: &Tree, flow: &Flow, id: NodeId, reclipped: bool, pass: &mut Placing) {
        self.culling.update_region(Sources { tree, flow, promotions: &self.promotions }, id);
        let from_deeper = flow
            .hoisted(id)
            .iter()
            .filter(|&&child| tree.nodes.contains_key(child) && tree.parent_box(child) != Some(id));
        let shapes = tree.nodes[id].drawing().map_or(&[][..], Drawing::nodes);
        for child in flow.children(id).iter().chain(from_deeper).chain(shapes).copied().collect::<Vec<_>>() {
            self.place(tree, flow, child, reclipped, pass);
        }
    }
}
