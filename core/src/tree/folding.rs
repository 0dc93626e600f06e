//! Boxes that fold away. One takes a share of its height in each frame's layout, so all that is around it follows.

use std::rc::Rc;
use std::time::Duration;

use super::{Dirty, Node, NodeId, Tree};
use crate::Length;
use crate::style::{Animated, Direction, Easing, LayoutStyle, Property};

fn scale(length: &mut Length, share: f32) {
    if let Length::Px(number) | Length::Percent(number) = length {
        *number *= share;
    }
}

impl Node {
    fn fold_duration(&self) -> Option<Duration> {
        let folds =
            self.declarations.all().iter().rev().filter_map(|declaration| match declaration.property {
                Property::Fold(duration) => Some((declaration.level, duration)),
                _ => None,
            });
        folds.min_by_key(|(level, _)| *level).map(|(_, duration)| duration)
    }
}

impl Tree {
    /// Takes a box's fold to the time of this frame, or to its end unless it `is_seen`. Says whether it is under way.
    #[inline(never)]
    pub(super) fn update_fold(&mut self, id: NodeId, is_seen: bool) -> bool {
        let (node, now) = (&self.nodes[id], self.clock.now);
        let Some(duration) = node.fold_duration() else {
            self.folds.remove(&id);
            return false;
        };
        let target = if node.declares.hidden { 0.0 } else { 1.0 };
        let share = self.folds.entry(id).or_insert_with(|| Animated::new(target));
        if node.fresh || !is_seen || self.window.reduced_motion {
            *share = Animated::new(target);
        }
        share.advance(now);
        share.retarget(&target, now, duration, Easing::Out);
        self.animating.extend(share.is_running().then_some(id));
        share.is_running()
    }

    /// Cuts a layout style down to the share that is unfolded, while the box is on its way.
    pub(super) fn fold_layout(&self, id: NodeId, layout: &mut Rc<LayoutStyle>) {
        let Some(share) = self.folds.get(&id).filter(|share| share.is_running()).map(|it| it.value) else {
            return;
        };
        let style = Rc::make_mut(layout);
        (style.unfolded, style.clip) = (Some(share), true);
        let LayoutStyle { size: [_, height], min_size: [_, least], padding, margin, .. } = style;
        let insets = [&mut padding.top, &mut padding.bottom, &mut margin.top, &mut margin.bottom];
        insets.into_iter().chain([height, least]).for_each(|length| scale(length, share));
        style.border.top *= share;
        style.border.bottom *= share;
        style.aspect_ratio = style.aspect_ratio.map(|ratio| ratio / share.max(f32::EPSILON));

        let is_in_column = |&parent: &NodeId| {
            self.nodes[parent].layout.direction == Direction::Column && !style.is_out_of_flow()
        };
        let Some(parent) = self.parent_box(id).filter(is_in_column) else { return };
        style.grow *= share;
        scale(&mut style.basis, share);
        // The gap beside it goes when it does, so a margin takes that away by degrees.
        let mut siblings = Vec::new();
        self.child_boxes(parent, &mut siblings);
        let column = &self.nodes[parent].layout;
        let is_first = siblings.first() == Some(&id);
        // If all of them fold, the others take every gap.
        let has_gap = siblings
            .iter()
            .filter(|&&other| other != id)
            .map(|&other| &self.nodes[other])
            .any(|other| !(other.layout.is_out_of_flow() || (is_first && other.is_folding())));
        let margin =
            if is_first != column.reverse[0] { &mut style.margin.bottom } else { &mut style.margin.top };
        if let (Length::Px(margin), true) = (margin, has_gap) {
            *margin -= self.nodes[parent].gaps().y * (1.0 - share);
        }
    }

    pub(super) fn folding_boxes(&self) -> Vec<NodeId> {
        let is_folding = |&id: &NodeId| self.nodes.get(id).is_some_and(Node::is_folding);
        let mut boxes: Vec<NodeId> = self.animating.iter().copied().filter(is_folding).collect();
        boxes.sort_unstable();
        boxes.dedup();
        boxes
    }

    /// Styles only the boxes that are folding, if any box with a layout animation may have to follow them. Says
    /// whether it did.
    pub fn step_folds(&mut self) -> bool {
        let mut due = if self.sliding.is_in_use() { self.folding_boxes() } else { Vec::new() };
        due.retain(|&id| self.nodes[id].dirty.contains(Dirty::STYLE));
        due.iter().for_each(|&id| self.restyle_subtree(id, false));
        !due.is_empty()
    }

    /// The outermost box that is unfolding and is this node or holds it.
    pub(super) fn unfolding_around(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.get(id).filter(|node| !node.is_closed())?;
        self.path_from(id).filter(|&id| self.nodes[id].is_folding()).last()
    }

    pub(crate) fn is_in_fold(&self, id: NodeId) -> bool {
        self.ancestry(id).any(|id| self.folds.get(&id).is_some_and(|share| share.value < 1.0))
    }

    /// When the last of the boxes that are unfolding around a node will be open.
    pub fn unfolded_at(&self, id: NodeId) -> Option<Duration> {
        self.ancestry(id).filter_map(|id| self.folds.get(&id)?.end()).max()
    }
}
