//! Takes what animates to the time of a new frame.

use super::{Dirty, NodeId, Tree};

impl Tree {
    /// Whether something that ends by itself is under way, so that the next frame will differ from this one.
    /// What loops matters only while it is in view, which the compositor knows.
    pub fn is_in_transition(&self) -> bool {
        let mut animating = self.animating.iter().filter_map(|&id| self.nodes.get(id));
        animating.any(|node| node.is_repainting() || node.compositing.is_in_transition())
            || !(self.gliding.is_empty() && self.flings.is_empty() && self.edge_scroll.is_none())
    }

    /// Opacities, transforms and filters know their own course, so only what is painted is styled again.
    pub(super) fn step_transitions(&mut self) {
        self.step_glides();
        for index in 0..self.animating.len() {
            let id = self.animating[index];
            let Some(node) = self.nodes.get_mut(id) else { continue };
            if node.is_repainting() || node.is_shape() || self.window.reduced_motion {
                self.mark(id, Dirty::STYLE);
            } else if node.compositing.is_running() {
                let (could_paint, was_running) = (node.may_paint(), node.compositing.is_style_running());
                let mut dirty = node.compositing.to_mut().advance(self.clock.now);
                if node.may_paint() != could_paint {
                    dirty |= Dirty::PAINT;
                }
                // It has been a stacking context only for the way back from a style that it no longer has.
                if was_running && !node.compositing.is_style_running() && !node.may_move() {
                    dirty |= Dirty::STYLE;
                }
                self.mark_animated(id, dirty);
            }
        }
    }

    /// Queues a node whose transform may be among what changed.
    pub(super) fn mark_animated(&mut self, id: NodeId, dirty: Dirty) {
        if dirty.contains(Dirty::SPACE) {
            match self.nodes[id].compositing.transform.value.is_identity() {
                true => self.transformed.remove(&id),
                false => self.transformed.insert(id),
            };
        }
        self.mark(id, dirty);
    }
}
