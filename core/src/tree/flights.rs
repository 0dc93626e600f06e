//! The layout animation of a box that has come from another parent. On its way it is *lifted*: the boxes between it
//! and the one that holds both its ends do not clip it, and it is painted above their neighbours.

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Dirty, NodeId, Tree};

/// The least `z_index` of a lifted box and of the stacking contexts around it.
const LIFTED: i32 = 1;

/// A box with a layout animation that has a new parent.
#[derive(Clone, Copy)]
pub struct Flight {
    /// The box.
    pub node: NodeId,
    /// The innermost node that holds both its ends.
    within: NodeId,
}

#[derive(Default)]
pub(super) struct Flights {
    /// The nodes that have changed parents since slides were last started, each with what holds all of those.
    arrivals: FxHashMap<NodeId, NodeId>,
    /// The boxes on their way, each with the same.
    lifted: FxHashMap<NodeId, NodeId>,
    /// Those boxes, and the ones that they are lifted out of.
    raised: FxHashSet<NodeId>,
}

impl Tree {
    /// The innermost node that holds both, or else the root.
    fn common_ancestor(&self, a: NodeId, b: NodeId) -> NodeId {
        let around: Vec<NodeId> = self.ancestry(a).collect();
        self.ancestry(b).find(|id| around.contains(id)).unwrap_or(self.view_scope)
    }

    /// Notes that a node is about to pass from one parent to another.
    pub(super) fn note_arrival(&mut self, id: NodeId, from: NodeId, to: NodeId) {
        let from = self.flights.arrivals.get(&id).copied().unwrap_or(from);
        self.flights.arrivals.insert(id, self.common_ancestor(from, to));
        self.sliding.note_change(id);
    }

    /// The outermost animated boxes in what has arrived.
    pub(super) fn take_flights(&mut self) -> FxHashMap<NodeId, Flight> {
        let mut flights = FxHashMap::default();
        let arrivals = std::mem::take(&mut self.flights.arrivals);
        for (&arrival, &within) in arrivals.iter().filter(|(id, _)| self.nodes.contains_key(**id)) {
            let mut pending = vec![arrival];
            while let Some(node) = pending.pop() {
                if self.sliding.tracks(node) {
                    flights.insert(node, Flight { node, within });
                } else {
                    pending.extend(self.nodes[node].children.iter().filter(|id| !arrivals.contains_key(id)));
                }
            }
        }
        flights.keys().for_each(|&id| self.sliding.note_change(id));
        flights
    }

    /// Starts a box on its way from `offset` away, in logical pixels of its containing block.
    pub fn fly(&mut self, Flight { node, mut within }: Flight, offset: Vec2) {
        self.add_slide(node, [offset, Vec2::ZERO]);
        if let Some(&earlier) = self.flights.lifted.get(&node) {
            within = self.common_ancestor(earlier, within);
        }
        self.flights.lifted.insert(node, within);
    }

    /// Sets down the boxes that have arrived, and catches up with what has changed around the others.
    pub fn review_flights(&mut self) {
        if self.flights.lifted.is_empty() {
            return;
        }
        let lifted: Vec<NodeId> = self.flights.lifted.keys().copied().collect();
        let nodes = &self.nodes;
        self.flights
            .lifted
            .retain(|&id, _| nodes.get(id).is_some_and(|it| it.compositing.slide.is_running()));
        let way = |&id: &NodeId| {
            let end = self.lifted_to(id);
            self.path_from(id).take_while(move |&id| Some(id) != end)
        };
        let raised = self.flights.lifted.keys().flat_map(way).collect();
        let old = std::mem::replace(&mut self.flights.raised, raised);
        let restacked: Vec<NodeId> = old.symmetric_difference(&self.flights.raised).copied().collect();
        self.mark_all(restacked.into_iter().map(|id| (id, Dirty::ORDER)));
        // Their clips come from further out than the place pass follows.
        if self.changes.any(Dirty::PLACING) {
            self.mark_all(lifted.into_iter().map(|id| (id, Dirty::PLACE)));
        }
    }

    /// For a lifted box, the innermost box that may clip it.
    pub fn lifted_to(&self, id: NodeId) -> Option<NodeId> {
        let within = self.enclosing_box(*self.flights.lifted.get(&id)?);
        let around = || self.path_from(id).skip(1);
        around().find(|&id| Some(id) == within).or_else(|| around().last())
    }

    /// The lifted boxes, and those that they are lifted out of.
    pub fn raised(&self) -> &FxHashSet<NodeId> {
        &self.flights.raised
    }

    /// A box's rank in its stacking context in this frame, if it is the root of one.
    pub fn z_index(&self, id: NodeId) -> Option<i32> {
        let z = self.nodes[id].stacking?;
        Some(if self.flights.raised.contains(&id) { z.max(LIFTED) } else { z })
    }
}
