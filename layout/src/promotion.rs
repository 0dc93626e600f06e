//! Which boxes get a coordinate space of their own, and why.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use tilepane_core::geometry::{Rect, SpaceRect};
use tilepane_core::glam::Vec2;
use tilepane_core::style::{Blend, Position};
use tilepane_core::tree::{Dirty, Node, NodeId, Tree};

use crate::spatial::{AnimationBounds, Promotion};

/// This many nodes keep their layer after fading or sliding back to rest, since they tend to move again.
const MOST_RESTING: usize = 4;
/// With more nodes than this that are only translucent, they are drawn as groups inside tiles instead.
const TRANSLUCENT_LAYER_BUDGET: usize = 32;

type Changes = Vec<(NodeId, Dirty)>;

/// A box that has a reason to be promoted.
#[derive(Clone, Default)]
struct Candidate {
    /// Why it would be promoted if it were alone.
    reasons: Promotion,
    promotion: Promotion,
    /// Whether it is translucent, transformed or filtered, or on its way to that.
    is_in_motion: bool,
    preserves_3d: bool,
    bounds: AnimationBounds,
}

#[derive(Clone, Default)]
pub(crate) struct Promotions {
    candidates: FxHashMap<NodeId, Candidate>,
    // The promotion of these depends on other nodes.
    resting: VecDeque<NodeId>,
    translucent: FxHashSet<NodeId>,
    blending: FxHashSet<NodeId>,
    isolating: FxHashSet<NodeId>,
    /// Whether `blending` changed since the last review.
    needs_review: bool,
    /// Whether the translucent nodes were over their budget then.
    is_crowded: bool,
}

/// Says whether that changed the set.
fn set_member(set: &mut FxHashSet<NodeId>, id: NodeId, member: bool) -> bool {
    if member { set.insert(id) } else { set.remove(&id) }
}

/// The reasons that no animation gives or takes.
fn standing_reasons(node: &Node) -> Promotion {
    let (mut reasons, effects) = (Promotion::empty(), node.effects());
    reasons.set(Promotion::FIXED, node.layout.position == Position::Fixed);
    reasons.set(Promotion::STICKY, node.layout.position == Position::Sticky);
    reasons.set(Promotion::EXPLICIT, effects.own_layer);
    reasons.set(Promotion::OVERLAY, node.anchor().is_some());
    reasons.set(Promotion::BLEND, effects.blend != Blend::Normal);
    reasons.set(Promotion::MASK, effects.mask.is_some());
    reasons.set(Promotion::REFLECTION, effects.reflection.is_some());
    reasons.set(
        Promotion::DEPTH,
        effects.preserve_3d || effects.backface_hidden || node.compositing.transform.value.is_3d(),
    );
    reasons
}

impl Promotions {
    /// Why a box has a space of its own. Empty if it has none.
    pub(crate) fn of(&self, id: NodeId) -> Promotion {
        self.candidates.get(&id).map_or(Promotion::empty(), |candidate| candidate.promotion)
    }

    /// Whether a box's children keep their depth.
    pub(crate) fn preserves_3d(&self, id: NodeId) -> bool {
        self.candidates.get(&id).is_some_and(|candidate| candidate.preserves_3d)
    }

    /// Whether a box is translucent but drawn inside the tiles around it.
    pub(crate) fn fades_in_place(&self, id: NodeId) -> bool {
        self.translucent.contains(&id) && self.of(id).is_empty()
    }

    pub(crate) fn bounds(&self, id: NodeId) -> AnimationBounds {
        self.candidates.get(&id).map(|candidate| candidate.bounds.clone()).unwrap_or_default()
    }

    fn promoted(&self, id: NodeId) -> Option<&Candidate> {
        self.candidates.get(&id).filter(|candidate| !candidate.promotion.is_empty())
    }

    /// How far from where it was laid out any point of a box can be drawn. `None` if there is no simple limit.
    pub(crate) fn drift(&self, id: NodeId) -> Option<f32> {
        let wanders = Promotion::STICKY | Promotion::FILTER | Promotion::REFLECTION | Promotion::DEPTH;
        self.promoted(id)
            .map_or(Some(0.0), |it| it.bounds.drift().filter(|_| !it.promotion.intersects(wanders)))
    }

    /// How far beyond a box of this size its transforms and filters can take what is drawn up to `ink` beyond it.
    pub(crate) fn swept_beyond(&self, id: NodeId, size: Vec2, ink: f32) -> f32 {
        let Some(candidate) = self.promoted(id) else { return ink };
        if candidate.promotion.intersects(Promotion::REFLECTION | Promotion::DEPTH) || !ink.is_finite() {
            return f32::INFINITY;
        }
        let own = Rect::new(Vec2::ZERO, size);
        let [drawn, whole] = [own.inflated(ink + 1.0), own].map(SpaceRect::around_rect);
        let swept = candidate.bounds.sweep(drawn, whole, 1.0).to_rect();
        (-swept.min).max(swept.max - size).max_element().max(0.0)
    }

    pub(crate) fn forget(&mut self, id: NodeId) {
        if self.candidates.remove(&id).is_some() {
            self.resting.retain(|resting| *resting != id);
            self.translucent.remove(&id);
            self.needs_review |= self.blending.remove(&id) | self.isolating.remove(&id);
        }
    }

    /// Catches up with the tree's changes, and returns those that follow from them.
    pub(crate) fn update(&mut self, tree: &Tree, changes: &[(NodeId, Dirty)]) -> Changes {
        let mut found = Vec::new();
        let restyled =
            changes.iter().filter(|(_, dirty)| dirty.intersects(Dirty::ORDER | Dirty::SPACE | Dirty::EFFECT));
        let mut considered = Vec::new();
        for &(id, dirty) in restyled {
            considered.push(id);
            self.needs_review |= dirty.contains(Dirty::ORDER);
            self.consider(tree, id, &mut found);
            if dirty.contains(Dirty::EFFECT) && self.fades_in_place(id) {
                found.push((id, Dirty::PLACE));
            }
        }
        while let Some(oldest) =
            (self.resting.len() > MOST_RESTING).then(|| self.resting.pop_front()).flatten()
        {
            considered.push(oldest);
            self.consider(tree, oldest, &mut found);
        }
        if std::mem::take(&mut self.needs_review) {
            self.review_isolation(tree, &mut found);
        }
        self.review_budget(tree, &considered, &mut found);
        found
    }

    fn consider(&mut self, tree: &Tree, id: NodeId, found: &mut Changes) {
        let node = &tree.nodes[id];
        if !node.is_box() || node.is_shape() {
            return self.forget(id);
        }
        let values = &*node.compositing;
        let mut reasons = Promotion::of_values(values);
        // A box that has only slid keeps no layer afterwards.
        let is_in_motion =
            values.is_style_running() || !(reasons - Promotion::BACKDROP - Promotion::ANIMATION).is_empty();
        reasons |= standing_reasons(node);
        if reasons.is_empty() && !self.candidates.contains_key(&id) {
            return;
        }
        let candidate = self.candidates.entry(id).or_default();
        let was_in_motion = std::mem::replace(&mut candidate.is_in_motion, is_in_motion);
        if is_in_motion || !node.may_move() {
            self.resting.retain(|resting| *resting != id);
        } else if was_in_motion {
            self.resting.push_back(id);
        }
        if self.resting.contains(&id) {
            reasons |= Promotion::ANIMATION;
        }

        let (is_new, transform, old_bounds) =
            (candidate.promotion.is_empty(), &values.transform.value, candidate.bounds.clone());
        if is_new {
            candidate.bounds = AnimationBounds::at(transform);
        }
        candidate.bounds.include(
            values.extreme_transforms().iter().chain([transform]),
            values.spread(),
            is_new,
        );
        candidate.bounds.slide = values.slide.reach();
        if candidate.bounds != old_bounds {
            found.push((id, Dirty::LAYERS | Dirty::SPACE));
        }
        let is_kept_flat = candidate.reasons == reasons && candidate.promotion.is_empty();
        candidate.reasons = reasons;
        set_member(&mut self.translucent, id, reasons == Promotion::OPACITY);
        self.needs_review |= set_member(&mut self.blending, id, reasons.contains(Promotion::BLEND));
        self.promote(tree, id, is_kept_flat, found);
    }

    fn promote(&mut self, tree: &Tree, id: NodeId, over_budget: bool, found: &mut Changes) {
        let (node, candidate) = (&tree.nodes[id], self.candidates.entry(id).or_default());
        let mut promotion = if over_budget { Promotion::empty() } else { candidate.reasons };
        promotion.set(Promotion::ISOLATION, self.isolating.contains(&id));
        // As in CSS, whatever needs the subtree as one picture flattens it.
        let preserves_3d = node.effects().preserve_3d
            && !(node.effects().isolate || node.layout.clips() || promotion.intersects(Promotion::GROUPING));
        let old = std::mem::replace(&mut candidate.promotion, promotion);
        let preserved = std::mem::replace(&mut candidate.preserves_3d, preserves_3d);
        if old.is_empty() != promotion.is_empty() || preserved != preserves_3d {
            found.push((id, Dirty::PLACE | Dirty::ORDER));
        } else if old != promotion {
            found.push((id, Dirty::EFFECT));
        }
        if (candidate.reasons | promotion).is_empty() {
            self.candidates.remove(&id);
            // It may have faded in place until now.
            found.push((id, Dirty::PLACE));
        }
    }

    /// Promotes the stacking contexts that blending stops at.
    fn review_isolation(&mut self, tree: &Tree, found: &mut Changes) {
        // Blending that reaches the root mixes with the window itself, which needs no group.
        let context = |&id: &NodeId| tree.path_from(id).skip(1).find(|&id| tree.nodes[id].stacking.is_some());
        let isolating = self.blending.iter().filter_map(context).collect();
        let old = std::mem::replace(&mut self.isolating, isolating);
        let changed: Vec<NodeId> = old.symmetric_difference(&self.isolating).copied().collect();
        changed.into_iter().for_each(|id| self.promote(tree, id, false, found));
    }

    /// Decides again for the translucent boxes around those that `changed`, or for all if they have passed the budget.
    fn review_budget(&mut self, tree: &Tree, changed: &[NodeId], found: &mut Changes) {
        let is_crowded = self.translucent.len() > TRANSLUCENT_LAYER_BUDGET;
        let affected: FxHashSet<NodeId> = match std::mem::replace(&mut self.is_crowded, is_crowded) {
            was_crowded if was_crowded != is_crowded => self.translucent.clone(),
            true => changed
                .iter()
                .flat_map(|&id| tree.ancestry(id))
                .filter(|id| self.translucent.contains(id))
                .collect(),
            false => return,
        };
        for id in affected {
            self.promote(tree, id, is_crowded && self.is_one_picture(tree, id), found);
        }
    }

    /// Whether all of a subtree lies in one space under one clip, and so can be one group in a tile.
    fn is_one_picture(&self, tree: &Tree, root: NodeId) -> bool {
        let holds_absolute = tree.nodes[root].layout.position != Position::Static;
        tree.subtree(root).all(|id| {
            let (node, has_reasons) =
                (&tree.nodes[id], self.candidates.get(&id).is_some_and(|own| !own.reasons.is_empty()));
            let stays = id == root || (!has_reasons && (holds_absolute || !node.layout.is_out_of_flow()));
            stays
                && !node.layout.scrolls()
                && !node.content.is_external()
                && node.drawing().is_none_or(|drawing| drawing.canvas_layers().is_empty())
        })
    }
}
