use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::{Content, Dirty, Node, NodeId, Tree};
use crate::FrameStats;

/// Each pass has a queue of the nodes that have any of its bits.
const PASSES: [Dirty; 5] = [Dirty::STYLE, Dirty::LAYOUT, Dirty::PLACING, Dirty::DRAWING, Dirty::COMMIT];
/// These change neither what a node means nor where it is in its parent.
const UNDESCRIBED: Dirty =
    Dirty::ORDER.union(Dirty::EFFECT).union(Dirty::HIT).union(Dirty::MOVED).union(Dirty::COMMIT);

/// A queue gives back what it needed beyond this, as for the first frame.
pub(super) const KEPT_CAPACITY: usize = 512;

/// The length of each pass's queue, and of the list of removed nodes.
pub(super) type QueueLengths = ([usize; PASSES.len()], usize);

/// What the passes have yet to catch up with. Each clears its own part.
#[derive(Default)]
pub struct Changes {
    queues: [Vec<NodeId>; PASSES.len()],
    /// Nodes that died or were hidden, whose cached data can go. Layout keeps that of the hidden ones.
    pub removed: Vec<NodeId>,
    /// While this is `Some`, it collects every node whose meaning or place may have changed.
    pub touched: Option<Vec<NodeId>>,
    /// Meanwhile the boxes that layout has only moved in their parents go here instead.
    pub shifted: Vec<NodeId>,
    /// While a journal is kept, the nodes for its next page, and the one that had the focus on its last.
    pub(super) noted: Option<(Vec<NodeId>, Option<NodeId>)>,
    /// What layout has to do for hidden nodes once they show again.
    pub(super) missed: FxHashMap<NodeId, Dirty>,
}

impl Changes {
    #[inline]
    pub(crate) fn touch(&mut self, id: NodeId) {
        if let Some(touched) = &mut self.touched {
            touched.push(id);
        }
        self.note(id);
    }

    /// Keeps a node for the journal alone.
    #[inline]
    pub(crate) fn note(&mut self, id: NodeId) {
        if let Some((noted, _)) = &mut self.noted {
            noted.push(id);
        }
    }

    pub(super) fn lengths(&self) -> QueueLengths {
        (self.queues.each_ref().map(Vec::len), self.removed.len())
    }

    /// Takes out the nodes that were born and died since the queues had these lengths. No pass has seen them.
    pub(super) fn forget_dead_since(
        &mut self,
        (lengths, removed): QueueLengths,
        nodes: &SlotMap<NodeId, Node>,
    ) {
        self.removed.truncate(removed);
        for (queue, length) in self.queues.iter_mut().zip(lengths) {
            queue.extract_if(length.., |id| !nodes.contains_key(*id)).for_each(drop);
        }
        if let Some(touched) = &mut self.touched {
            while touched.pop_if(|id| !nodes.contains_key(*id)).is_some() {}
        }
    }

    /// The nodes that wait for the pass that these bits belong to. Some may have died.
    pub fn queued(&self, pass: Dirty) -> &[NodeId] {
        PASSES.iter().position(|bits| bits.intersects(pass)).map_or(&[], |index| &self.queues[index])
    }

    /// Whether any node waits for that pass.
    pub fn any(&self, pass: Dirty) -> bool {
        !self.queued(pass).is_empty()
    }
}

impl Tree {
    /// Queues a node for the passes that the bits belong to.
    pub fn mark(&mut self, id: NodeId, dirty: Dirty) {
        if let Some(touched) = &mut self.changes.touched
            && !UNDESCRIBED.contains(dirty)
            && self.nodes.contains_key(id)
        {
            touched.push(id);
        }
        self.queue(id, dirty);
    }

    /// Queues a box that lies elsewhere in its parent, and is otherwise the same.
    pub(super) fn mark_shifted(&mut self, id: NodeId) {
        self.changes.shifted.extend(self.changes.touched.is_some().then_some(id));
        self.queue(id, Dirty::PLACE);
    }

    fn queue(&mut self, id: NodeId, dirty: Dirty) {
        let Some(node) = self.nodes.get_mut(id) else { return };
        for (bits, queue) in PASSES.iter().zip(&mut self.changes.queues) {
            if bits.intersects(dirty) && !bits.intersects(node.dirty) {
                queue.push(id);
            }
        }
        node.dirty |= dirty;
    }

    /// Queues the changes that one pass found for the passes after it.
    pub fn mark_all(&mut self, changes: impl IntoIterator<Item = (NodeId, Dirty)>) {
        changes.into_iter().for_each(|(id, dirty)| self.mark(id, dirty));
    }

    /// Runs a pass that may read the tree, and counts its work.
    pub fn run_pass<R>(&mut self, pass: impl FnOnce(&Self, &mut FrameStats) -> R) -> R {
        let mut stats = self.stats;
        let result = pass(self, &mut stats);
        self.stats = stats;
        result
    }

    /// Empties a pass's queue. Gives each living node in it with its bits, shallowest first. Only the
    /// style pass is given hidden and unseen nodes.
    pub fn take_dirty(&mut self, pass: Dirty) -> Vec<(NodeId, Dirty)> {
        let mut taken = Vec::new();
        for (&bits, queue) in
            PASSES.iter().zip(&mut self.changes.queues).filter(|(bits, _)| pass.contains(**bits))
        {
            taken.reserve(queue.len());
            for id in queue.drain(..) {
                if let Some(node) = self.nodes.get_mut(id) {
                    if bits == Dirty::STYLE || !(node.is_hidden() || node.passed_down.unseen) {
                        taken.push((id, node.dirty & bits, node.depth));
                    } else if bits == Dirty::LAYOUT && node.is_hidden() {
                        *self.changes.missed.entry(id).or_default() |= node.dirty & bits;
                    }
                    node.dirty -= bits;
                }
            }
            queue.shrink_to(KEPT_CAPACITY);
        }
        taken.sort_by_key(|&(.., depth)| depth);
        taken.into_iter().map(|(id, dirty, _)| (id, dirty)).collect()
    }

    pub(super) fn mark_everything(&mut self, dirty: Dirty) {
        let boxes: Vec<NodeId> =
            self.nodes.iter().filter(|(_, node)| node.is_box()).map(|(id, _)| id).collect();
        for id in boxes {
            self.mark(id, dirty);
        }
    }

    /// Forgets shaped text and rectangles, and queues every node for every pass.
    pub fn invalidate(&mut self) {
        for node in self.nodes.values_mut() {
            if !(node.is_hidden() || node.is_shape()) {
                node.layout_box = Default::default();
            }
            if let Content::Text(text) = &mut node.content {
                text.invalidate();
            }
        }
        self.mark_everything(Dirty::all());
    }
}
