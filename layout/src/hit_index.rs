//! Bounds over the paint order, so that a hit test skips most of it.

use std::ops::Range;

use slotmap::SecondaryMap;
use tilepane_core::geometry::{RoundedRect, SpaceRect};
use tilepane_core::glam::DVec2;
use tilepane_core::tree::NodeId;

use crate::order::{Entry, Part};
use crate::placed::Placed;
use crate::spatial::SpatialId;

const LONGEST_RUN: usize = 64;

/// Neighbours in the paint order that share a space, so that one test rules them all out.
struct Run {
    parts: Range<usize>,
    space: SpatialId,
    bounds: SpaceRect,
}

#[derive(Default)]
pub(crate) struct HitIndex {
    runs: Vec<Run>,
    /// Runs of those runs.
    groups: Vec<Run>,
}

/// Joins neighbours that are in one space, each given with its bounds.
fn runs_of(parts: impl Iterator<Item = (SpatialId, SpaceRect)>) -> Vec<Run> {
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

    /// The topmost entry of `order` that `hits` accepts, among those whose bounds are near the point. `point_in` gives
    /// that point in a space, or `None` for a space that is hidden.
    pub(crate) fn topmost(
        &self,
        order: &[Entry],
        point_in: impl Fn(SpatialId) -> Option<DVec2>,
        hits: impl Fn(Entry, DVec2) -> bool,
    ) -> Option<Entry> {
        self.groups.iter().rev().find_map(|group| {
            let point = point_in(group.space)?;
            let is_near = |run: &&Run| RoundedRect::from(run.bounds).contains(point);
            let runs = self.runs[Some(group).filter(is_near)?.parts.clone()].iter().filter(is_near);
            runs.flat_map(|run| &order[run.parts.clone()]).copied().rfind(|&entry| hits(entry, point))
        })
    }
}
