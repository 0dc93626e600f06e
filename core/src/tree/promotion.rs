//! Which nodes get a coordinate space of their own, and why.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::node::Extremes;
use super::{Dirty, Node, NodeId, Promotion, Tree};
use crate::style::{AnimationBounds, Blend, Position, Resolved};

/// This many nodes keep their layer after fading or sliding back to rest, since they tend to move again.
const MOST_RESTING: usize = 4;
/// With more nodes than this that are only translucent, they are drawn as groups inside tiles instead.
const TRANSLUCENT_LAYER_BUDGET: usize = 32;

/// The nodes whose promotion depends on other nodes.
#[derive(Default)]
pub(super) struct Promotions {
    resting: VecDeque<NodeId>,
    translucent: FxHashSet<NodeId>,
    blending: FxHashSet<NodeId>,
    isolating: FxHashSet<NodeId>,
    pub(super) transformed: FxHashSet<NodeId>,
    /// A set gained or lost a node since the last review.
    changed: bool,
}

impl Promotions {
    pub(super) fn forget(&mut self, id: NodeId) {
        self.resting.retain(|resting| *resting != id);
        for set in [&mut self.translucent, &mut self.blending, &mut self.isolating, &mut self.transformed] {
            set.remove(&id);
        }
    }
}

fn set_member(set: &mut FxHashSet<NodeId>, id: NodeId, member: bool) -> bool {
    if member { set.insert(id) } else { set.remove(&id) }
}

impl Node {
    fn reasons_to_move(&self) -> Promotion {
        let mut reasons = Promotion::empty();
        reasons.set(Promotion::OPACITY, self.compositing.opacity() < 1.0);
        reasons.set(Promotion::TRANSFORM, !self.compositing.transform.value.is_identity());
        reasons
            .set(Promotion::FILTER, self.compositing.filters.value.iter().any(|filter| filter.has_effect()));
        reasons.set(Promotion::ANIMATION, self.compositing.is_running());
        reasons
    }

    fn standing_reasons(&self, style: &Resolved) -> Promotion {
        let (mut reasons, effects) = (Promotion::empty(), self.effects());
        reasons.set(Promotion::FIXED, style.layout.position == Position::Fixed);
        reasons.set(Promotion::STICKY, style.layout.position == Position::Sticky);
        reasons.set(Promotion::EXPLICIT, style.own_layer);
        reasons.set(Promotion::OVERLAY, self.anchor().is_some());
        reasons.set(Promotion::BACKDROP, !self.compositing.backdrop.value.is_empty());
        reasons.set(Promotion::BLEND, effects.blend != Blend::Normal);
        reasons.set(Promotion::MASK, effects.mask.is_some());
        reasons.set(Promotion::REFLECTION, effects.reflection.is_some());
        reasons.set(
            Promotion::DEPTH,
            effects.preserve_3d || effects.backface_hidden || self.compositing.transform.value.is_3d(),
        );
        reasons
    }

    /// Whether its children keep their depth. As in CSS, whatever needs the subtree as one picture flattens it.
    pub fn preserves_3d(&self) -> bool {
        self.effects().preserve_3d
            && !(self.effects().isolate
                || self.layout.clips()
                || self.promotion.intersects(Promotion::GROUPING))
    }

    /// Whether it is translucent but drawn inside the tiles around it.
    pub fn fades_in_place(&self) -> bool {
        self.reasons == Promotion::OPACITY && self.promotion.is_empty()
    }
}

impl Tree {
    pub(super) fn update_promotion(&mut self, id: NodeId, style: &Resolved, extremes: Extremes) {
        let (node, sets) = (&mut self.nodes[id], &mut self.promotions);
        let declares_motion = node.declares.motion;
        let mut reasons = node.reasons_to_move();
        let was_in_motion = std::mem::replace(&mut node.in_motion, !reasons.is_empty());
        if node.in_motion {
            sets.resting.retain(|resting| *resting != id);
        } else if was_in_motion && declares_motion && !node.fresh {
            sets.resting.push_back(id);
        }
        reasons.set(
            Promotion::ANIMATION,
            node.compositing.is_running() || (declares_motion && sets.resting.contains(&id)),
        );
        reasons |= node.standing_reasons(style);

        if node.compositing.is_own() {
            let (is_new, transform) =
                (node.promotion.is_empty() || node.fresh, &node.compositing.transform.value);
            let animation_bounds = node.animation_bounds.to_mut();
            let old_bounds = animation_bounds.clone();
            if is_new {
                *animation_bounds = AnimationBounds::at(transform);
            }
            animation_bounds.include(extremes.transforms.iter().chain([transform]), extremes.spread, is_new);
            self.changes.layering |= *animation_bounds != old_bounds;
        }

        // Declaring an opacity, a transform or a filter makes a stacking context whatever its value, so
        // that a transition never changes what is on top.
        let stacking =
            style.z_index.or((declares_motion || node.effects.is_some() || !reasons.is_empty()).then_some(0));
        self.changes.order |= std::mem::replace(&mut node.stacking, stacking) != stacking;
        let old = std::mem::replace(&mut node.reasons, reasons);
        if old != reasons {
            set_member(&mut sets.transformed, id, reasons.contains(Promotion::TRANSFORM));
            sets.changed |= set_member(&mut sets.translucent, id, reasons == Promotion::OPACITY)
                | set_member(&mut sets.blending, id, reasons.contains(Promotion::BLEND));
            self.promote(id, false);
        }
        if self.promotions.resting.len() > MOST_RESTING
            && let Some(oldest) = self.promotions.resting.pop_front()
        {
            self.mark(oldest, Dirty::STYLE);
        }
    }

    fn promote(&mut self, id: NodeId, over_budget: bool) {
        let node = &mut self.nodes[id];
        let mut promotion = if over_budget { Promotion::empty() } else { node.reasons };
        promotion.set(Promotion::ISOLATION, self.promotions.isolating.contains(&id));
        let (preserved, old) = (node.preserves_3d(), std::mem::replace(&mut node.promotion, promotion));
        self.changes.compositing |= old != promotion;
        self.changes.order |= preserved != node.preserves_3d();
        if old.is_empty() != promotion.is_empty() {
            self.changes.order = true;
            self.mark(id, Dirty::PLACE);
        }
    }

    /// Settles the promotions that depend on the tree's structure, if that changed.
    pub(super) fn review_promotions(&mut self) {
        if !(std::mem::take(&mut self.promotions.changed) || self.changes.order) {
            return;
        }
        // Blending that reaches the root mixes with the window itself, which needs no group.
        let context = |id: NodeId| {
            let mut above = std::iter::successors(self.parent_box(id), |&id| self.parent_box(id));
            above.find(|&id| self.nodes[id].stacking.is_some())
        };
        let blending = self.promotions.blending.iter().filter(|&&id| !self.nodes[id].is_hidden());
        let isolating = blending.filter_map(|&id| context(id)).collect();
        let old = std::mem::replace(&mut self.promotions.isolating, isolating);
        let changed: Vec<NodeId> = old.symmetric_difference(&self.promotions.isolating).copied().collect();
        changed.into_iter().for_each(|id| self.promote(id, false));

        let is_crowded = self.promotions.translucent.len() > TRANSLUCENT_LAYER_BUDGET;
        for id in self.promotions.translucent.iter().copied().collect::<Vec<_>>() {
            self.promote(id, is_crowded && self.is_one_picture(id));
        }
    }

    /// Whether all of a subtree lies in one space under one clip, and so can be one group in a tile.
    fn is_one_picture(&self, root: NodeId) -> bool {
        let holds_absolute = self.nodes[root].layout.position != Position::Static;
        self.subtree(root).all(|id| {
            let node = &self.nodes[id];
            let stays =
                id == root || (node.reasons.is_empty() && (holds_absolute || !node.layout.is_out_of_flow()));
            stays
                && !node.layout.scrolls()
                && !node.content.is_external()
                && node.drawing().is_none_or(|drawing| drawing.canvas_layers().is_empty())
        })
    }
}
