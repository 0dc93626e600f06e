//! The rule that sorts the drawings of one root into layers.
//!
//! A drawing joins the lowest layer with its properties that it can reach without passing a layer that it may overlap,
//! wherever that layer can scroll or move to. Taking the lowest means that promoting one widget leaves the others where
//! they were rastered.
//!
//! The outcome depends on no earlier frame, so pixels do not either. It is found without visiting each drawing: a whole
//! block of the list joins a layer at once if its bounds show that everything in it would.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilepane_core::geometry::SpaceRect;
use tilepane_core::tree::NodeId;
use tilepane_layout::{Rank, RankedList, SpatialId, Summarize};

use crate::commit::{Item, Properties};

/// A drawing passes at most this many layers, which keeps the pass linear.
pub(super) const SEARCH_DEPTH: usize = 48;

#[derive(Clone)]
pub(super) struct Drawing {
    pub(super) item: Arc<Item>,
    /// Shared with its neighbours, to save memory.
    pub(super) properties: Arc<Properties>,
}

/// All that layering reads of some neighbouring drawings.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Footprint {
    claim: SpaceRect,
    /// `None` if they differ.
    properties: Option<Properties>,
    /// The node that fades the last of them inside its tiles, and whether it fades them all.
    fade: Option<NodeId>,
    is_one_fade: bool,
}

impl Summarize for Drawing {
    type Summary = Footprint;

    fn summary(&self) -> Footprint {
        let (claim, fade) = (self.item.claim, self.item.fade.map(|(node, _)| node));
        Footprint { claim, properties: Some(*self.properties), fade, is_one_fade: true }
    }

    fn join(a: Footprint, b: Footprint) -> Footprint {
        Footprint {
            claim: a.claim.union(b.claim),
            properties: a.properties.filter(|_| a.properties == b.properties),
            fade: b.fade,
            is_one_fade: a.is_one_fade && b.is_one_fade && a.fade == b.fade,
        }
    }
}

/// Neighbouring drawings that are in one layer.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) first: Rank,
    pub(super) last: Rank,
    pub(super) layer: usize,
}

/// Which drawings go to which layers.
#[derive(Default)]
pub(super) struct Assignment {
    /// Of each layer, from back to front.
    pub(super) properties: Vec<Properties>,
    /// In paint order.
    pub(super) runs: Vec<Run>,
    /// Those of the drawings that start a run or lie across a layer's edge, which no search could have skipped.
    pub(super) overlap_tests: usize,
}

/// What a layer covers so far.
struct Cover {
    bounds: SpaceRect,
    /// Its reach in the space that last asked.
    reach: Option<(SpatialId, SpaceRect)>,
}

struct Choice {
    layer: usize,
    /// Whether every part of the claim would go there too.
    holds_for_parts: bool,
    tests: usize,
}

struct Layering<R> {
    reach: R,
    outcome: Assignment,
    covers: Vec<Cover>,
    by_properties: FxHashMap<Properties, Vec<usize>>,
}

/// `reach` gives everywhere in a second space that a rectangle of a first can be.
pub(super) fn assign(
    drawings: &RankedList<Drawing>,
    reach: impl Fn(SpatialId, SpaceRect, SpatialId) -> SpaceRect,
) -> Assignment {
    let mut layering = Layering {
        reach,
        outcome: Assignment::default(),
        covers: Vec::new(),
        by_properties: FxHashMap::default(),
    };
    let mut cursor = drawings.cursor();
    while let Some(piece) = cursor.next() {
        let (footprint, previous) = (piece.summary(), layering.outcome.runs.last().copied());
        let done = previous.map(|run| run.last);
        if Some(piece.last()) <= done {
            continue;
        }
        let Some(properties) = footprint.properties.filter(|_| Some(piece.first()) > done) else {
            cursor.open(piece);
            continue;
        };
        let (claim, last) = with_rest_of_fade(drawings, footprint, piece.last());
        let choice = layering.choose(properties, claim);
        let continues_run = choice.holds_for_parts && previous.is_some_and(|run| run.layer == choice.layer);
        if continues_run || piece.value().is_some() {
            layering.outcome.overlap_tests += if continues_run { 0 } else { choice.tests };
            layering.add(Run { first: piece.first(), last, layer: choice.layer }, properties, claim);
        } else {
            cursor.open(piece);
        }
    }
    layering.outcome
}

/// Drawings that fade as one inside their tiles have to stay together. So this extends the claim and the `last` rank
/// of some drawings over those that follow and fade with them.
fn with_rest_of_fade(drawings: &RankedList<Drawing>, start: Footprint, mut last: Rank) -> (SpaceRect, Rank) {
    let (mut claim, mut cursor) = (start.claim, drawings.cursor());
    while start.fade.is_some()
        && let Some(piece) = cursor.find(|piece| piece.last() > last)
    {
        let next = piece.summary();
        if piece.first() > last
            && next.is_one_fade
            && (next.fade, next.properties) == (start.fade, start.properties)
        {
            (claim, last) = (claim.union(next.claim), piece.last());
        } else if piece.value().is_some() {
            break;
        } else {
            cursor.open(piece);
        }
    }
    (claim, last)
}

impl<R: Fn(SpatialId, SpaceRect, SpatialId) -> SpaceRect> Layering<R> {
    /// The layer for drawings with this claim. One past the top stands for a new layer.
    fn choose(&mut self, properties: Properties, claim: SpaceRect) -> Choice {
        let top = self.covers.len();
        let alike = self.by_properties.get(&properties).map_or(&[][..], Vec::as_slice);
        let lowest =
            alike.get(alike.partition_point(|&index| index + SEARCH_DEPTH < top)).copied().unwrap_or(top);

        let (mut choice, mut is_blocked) = (Choice { layer: top, holds_for_parts: true, tests: 0 }, false);
        for index in (lowest..top).rev() {
            if self.outcome.properties[index] == properties {
                if is_blocked {
                    return Choice { holds_for_parts: false, ..choice };
                }
                choice.layer = index;
            }
            if index > lowest {
                let reach = self.reach_of(index, properties.space);
                choice.tests += 1;
                if reach.contains(claim) {
                    break;
                }
                is_blocked |= reach.intersects(claim);
            }
        }
        choice
    }

    fn add(&mut self, run: Run, properties: Properties, claim: SpaceRect) {
        if run.layer == self.covers.len() {
            self.covers.push(Cover { bounds: SpaceRect::EMPTY, reach: None });
            self.outcome.properties.push(properties);
            self.by_properties.entry(properties).or_default().push(run.layer);
        }
        let cover = &mut self.covers[run.layer];
        *cover = Cover { bounds: cover.bounds.union(claim), reach: None };
        match self.outcome.runs.last_mut() {
            Some(previous) if previous.layer == run.layer => previous.last = run.last,
            _ => self.outcome.runs.push(run),
        }
    }

    /// Everywhere in `space` that a layer can be.
    fn reach_of(&mut self, index: usize, space: SpatialId) -> SpaceRect {
        let (cover, own_space) = (&mut self.covers[index], self.outcome.properties[index].space);
        cover.reach.take_if(|(asked, _)| *asked != space);
        cover.reach.get_or_insert_with(|| (space, (self.reach)(own_space, cover.bounds, space))).1
    }
}
