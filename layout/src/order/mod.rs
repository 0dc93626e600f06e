//! The order pass: keeps a list of entries in paint order for the window and for each popup, by splicing.
//!
//! `stacking` says which boxes have moved and how any two entries compare, `planes` sorts 3D contexts, and `labels`
//! gives an entry a rank between its neighbours. The lists hold hit regions, so they also answer hit tests.

mod inputs;
mod labels;
mod planes;
mod stacking;

use rustc_hash::FxHashMap;
use tilepane_core::geometry::Axis;
use tilepane_core::tree::NodeId;

use crate::entry::{Entry, Part};
use crate::hit_regions::{HitRegion, HitRegions};
use crate::ranked::{Rank, RankedList};
pub(crate) use inputs::Inputs;
use planes::Planes;
use stacking::Stacking;

/// What one update does to the list of a root.
#[derive(Default)]
struct Batch {
    edits: Vec<(Rank, Option<HitRegion>)>,
    arrivals: Vec<HitRegion>,
}

/// The order that boxes are painted in.
#[derive(Default)]
pub struct PaintOrder {
    stacking: Stacking,
    planes: Planes,
    /// The root and the rank of each box's body, and of each scrollbar.
    bodies: FxHashMap<NodeId, (NodeId, Rank)>,
    scrollbars: FxHashMap<(NodeId, Axis), (NodeId, Rank)>,
    lists: FxHashMap<NodeId, RankedList<HitRegion>>,
    regions: HitRegions,
}

impl PaintOrder {
    /// The window's root and then each popup, from back to front.
    pub fn roots(&self) -> &[NodeId] {
        &self.stacking.roots
    }

    /// The root that an entry is painted in, and its rank there. `None` if it is not painted.
    pub fn rank(&self, entry: Entry) -> Option<(NodeId, Rank)> {
        match entry.part {
            Part::Body => self.bodies.get(&entry.node).copied(),
            Part::CanvasLayer(index) => {
                self.bodies.get(&entry.node).map(|&(root, rank)| (root, rank.follower(index)))
            }
            Part::Scrollbar(axis) => self.scrollbars.get(&(entry.node, axis)).copied(),
        }
    }

    /// The entries of a root by their ranks. Comparing two versions of it shows what was spliced.
    pub fn list(&self, root: NodeId) -> RankedList<HitRegion> {
        self.lists.get(&root).cloned().unwrap_or_default()
    }

    /// The boxes that are painted, in no order.
    pub fn boxes(&self) -> impl Iterator<Item = NodeId> {
        self.bodies.keys().copied()
    }

    /// The planes of each 3D context, in the order that [`far_to_near`](crate::far_to_near) takes them.
    pub fn contexts_3d(&self) -> &[Vec<NodeId>] {
        &self.planes.contexts
    }

    /// All entries, as data for hit tests.
    pub fn regions(&self) -> &HitRegions {
        &self.regions
    }

    pub(crate) fn forget(&mut self, id: NodeId) {
        self.stacking.detach(id);
    }

    /// Whether a box that was painted has been forgotten since the last update.
    pub(crate) fn has_lost_boxes(&self) -> bool {
        !self.stacking.displaced.is_empty()
    }

    /// Catches up with the boxes whose children or stacking may have changed, those whose regions may have, and
    /// with 3D planes if any space `has_moved`. Returns the number of entries that were given a rank.
    pub(crate) fn update(
        &mut self,
        inputs: Inputs,
        restructured: impl Iterator<Item = NodeId> + Clone,
        reshaped: &[NodeId],
        has_moved: bool,
    ) -> usize {
        let Inputs { tree, boxes, .. } = inputs;
        let has_new_roots = self.stacking.update(inputs, restructured);
        let mut changed = [&self.stacking.displaced, reshaped].concat();
        // These are a few lists that are nearly in order, which suits the stable sort.
        changed.sort();
        changed.dedup();
        changed.iter().for_each(|&id| self.planes.review(inputs, id, self.stacking.entries(id).is_some()));
        let known = self.stacking.displaced.len();
        self.planes.sort(inputs, &mut self.stacking, has_moved);
        let displaced = std::mem::take(&mut self.stacking.displaced);
        if displaced.len() > known {
            changed.extend(&displaced[known..]);
            changed.sort();
            changed.dedup();
        }

        let (mut batches, mut ranked) = (FxHashMap::<NodeId, Batch>::default(), 0);
        for id in displaced {
            let bars = Axis::BOTH.map(|axis| self.scrollbars.remove(&(id, axis)));
            for (root, rank) in bars.into_iter().chain([self.bodies.remove(&id)]).flatten() {
                batches.entry(root).or_default().edits.push((rank, None));
            }
        }
        for id in changed {
            let Some(((root, entries), placed)) = self.stacking.entries(id).zip(boxes.get(id)) else {
                continue;
            };
            for region in entries.map(|entry| placed.hit_region(tree, entry)) {
                match self.rank(region.entry) {
                    Some((_, rank)) if self.lists[&root].get(rank) == Some(&region) => {}
                    Some((_, rank)) => batches.entry(root).or_default().edits.push((rank, Some(region))),
                    None => batches.entry(root).or_default().arrivals.push(region),
                }
            }
        }

        if has_new_roots || !batches.is_empty() {
            batches.into_iter().for_each(|(root, batch)| self.apply(root, batch, &mut ranked));
            let lists = self.stacking.roots.iter().filter_map(|root| self.lists.get(root));
            self.regions = HitRegions(lists.cloned().collect());
        }
        ranked
    }

    fn apply(&mut self, root: NodeId, batch: Batch, ranked: &mut usize) {
        let list = self.lists.entry(root).or_default();
        list.edit(batch.edits);
        let note = |entry: Entry, rank| {
            match entry.part {
                Part::Scrollbar(axis) => self.scrollbars.insert((entry.node, axis), (root, rank)),
                Part::Body | Part::CanvasLayer(_) => self.bodies.insert(entry.node, (root, rank)),
            };
            *ranked += 1;
        };
        labels::insert(list, &batch.arrivals, &mut self.stacking.paths(&self.planes.depths), note);
        if list.summary().is_none() {
            self.lists.remove(&root);
        }
    }
}
