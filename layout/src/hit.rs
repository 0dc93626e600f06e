//! Finds the topmost box at a point, through transforms, clips and rounded corners.

use std::ops::Range;

use slotmap::SecondaryMap;
use tilepane_core::geometry::{RoundedRect, SpaceRect, invert, project};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::route::{Hit, HitTest};
use tilepane_core::tree::{NodeId, Tree};

use crate::order::{Entry, Part};
use crate::place::{Placed, Placement};
use crate::spaces::Space;

const LONGEST_RUN: usize = 64;
const FURTHEST: f64 = 1e12;

/// Neighbours in the paint order that share a space, so that one test rules them all out.
struct Run {
    parts: Range<usize>,
    space: Space,
    bounds: SpaceRect,
}

#[derive(Default)]
pub(crate) struct HitIndex {
    runs: Vec<Run>,
    /// Runs of those runs.
    groups: Vec<Run>,
}

/// Joins neighbours that are in one space, each given with its bounds.
fn runs_of(parts: impl Iterator<Item = (Space, SpaceRect)>) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (index, (space, bounds)) in parts.enumerate() {
        match runs.last_mut().filter(|run| run.space == space && run.parts.len() < LONGEST_RUN) {
            Some(run) => (run.parts.end, run.bounds) = (index + 1, run.bounds.union(bounds)),
            None => runs.push(Run { parts: index..index + 1, space, bounds }),
        }
    }
    runs
}

impl HitIndex {
    pub(crate) fn new(order: &[Entry], boxes: &SecondaryMap<NodeId, Placed>) -> Self {
        let runs = runs_of(order.iter().map(|entry| {
            let Placed { space, rect, .. } = boxes[entry.node];
            // Only a body is told of when it moves.
            (space, if entry.part == Part::Body { rect } else { SpaceRect::EVERYTHING })
        }));
        Self { groups: runs_of(runs.iter().map(|run| (run.space, run.bounds))), runs }
    }

    /// Makes room for the entry at `index` of the paint order to be at `rect`.
    pub(crate) fn include(&mut self, index: u32, rect: SpaceRect) {
        let mut index = index as usize;
        for level in [&mut self.runs, &mut self.groups] {
            index = level.partition_point(|run| run.parts.end <= index);
            let Some(run) = level.get_mut(index) else { return };
            run.bounds = run.bounds.union(rect);
        }
    }
}

impl Placement {
    /// A point in logical pixels of the window, in a space. It is NaN if the space has no such point.
    fn point_in(&self, tree: &Tree, space: Space, point: Vec2) -> DVec2 {
        project(&invert(&self.space(space).to_window), point.as_dvec2() * f64::from(tree.window.scale))
    }

    fn hits(&self, tree: &Tree, entry: Entry, point: Vec2, in_space: DVec2) -> bool {
        let (Some(node), Some(placed)) = (tree.nodes.get(entry.node), self.boxes.get(entry.node)) else {
            return false;
        };
        let on_part = match entry.part {
            Part::Body | Part::Sheet(_) => placed.outline(node, tree.window.scale).contains(in_space),
            Part::Scrollbar(axis) => node
                .scrollbar(axis)
                .is_some_and(|bar| bar.track.contains(self.to_local(tree, entry.node, point))),
        };
        let effects = std::iter::successors(placed.effect, |&id| self.boxes[id].outer_effect);
        let mut masks =
            effects.filter(|&id| tree.nodes[id].effects().mask.is_some()).map(|id| self.boxes[id]);
        on_part
            && masks.all(|mask| RoundedRect::from(mask.rect).contains(self.point_in(tree, mask.space, point)))
            && !node.behavior.pointer_transparent
            && self
                .clips(placed.clip)
                .all(|(_, space, shape)| shape.contains(self.point_in(tree, space, point)))
    }
}

impl HitTest for Placement {
    fn hit(&self, tree: &Tree, point: Vec2) -> Option<Hit> {
        let entry = self.hits.groups.iter().rev().find_map(|group| {
            let in_space = self.point_in(tree, group.space, point);
            let is_near = |run: &&Run| RoundedRect::from(run.bounds).contains(in_space);
            let group = Some(group).filter(is_near).filter(|group| !self.space(group.space).hidden)?;
            let runs = self.hits.runs[group.parts.clone()].iter().filter(is_near);
            runs.flat_map(|run| &self.order[run.parts.clone()])
                .rfind(|&&entry| self.hits(tree, entry, point, in_space))
        })?;
        let scrollbar = if let Part::Scrollbar(axis) = entry.part { Some(axis) } else { None };
        let is_on_canvas = scrollbar.is_none() && tree.nodes[entry.node].drawing().is_some();
        let shape = is_on_canvas.then(|| tree.shape_at(entry.node, self.to_local(tree, entry.node, point)));
        Some(Hit { node: shape.flatten().unwrap_or(entry.node), scrollbar })
    }

    fn is_hidden(&self, node: NodeId) -> bool {
        self.boxes.get(node).is_some_and(|placed| self.space(placed.space).hidden)
    }

    fn to_local(&self, tree: &Tree, node: NodeId, point: Vec2) -> Vec2 {
        let scale = f64::from(tree.window.scale);
        let local = self.boxes.get(node).map(|placed| {
            let at = invert(&self.space(placed.space).to_window) * (point.as_dvec2() * scale).extend(1.0);
            // A drag that passes a plane's horizon stays far out in that direction.
            let in_space = at.truncate() / at.z.max(at.truncate().length() / FURTHEST);
            ((in_space - placed.corner) / scale).as_vec2()
        });
        local.filter(|local| local.is_finite()).unwrap_or_default()
    }
}
