//! Which boxes are near enough to the viewport to hold their pictures, and how much they are enlarged.
//!
//! Boxes change sides in batches, once one of them has to, so that scrolling runs the view about once a screen rather
//! than once a picture.

mod cohorts;

use std::cell::Cell;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::{NodeId, Sighting, Tree};
use crate::diagnostics::Site;
use cohorts::Cohorts;

/// A box this close has to be near, and then every box within `NEAR` becomes so.
const MUST_BE_NEAR: f32 = 1.0;
const NEAR: f32 = 2.0;
/// A box this distant has to be far, and then every box beyond `FAR` becomes so.
const MUST_BE_FAR: f32 = 5.0;
const FAR: f32 = 3.5;

/// Pixels may be stretched this much before twice as many are wanted, as under a hover's slight growth.
const MOST_STRETCH: f32 = 1.15;

/// Counts the boxes in a subtree as on screen, until it is dropped. It is how an export gets their pictures.
#[must_use = "the boxes are let go when this is dropped"]
pub struct KeptNear(#[expect(dead_code, reason = "only its life matters")] Arc<()>);

#[derive(Default)]
pub(crate) struct Proximity {
    watches: FxHashMap<NodeId, Watch>,
    cohorts: Cohorts,
    kept: Vec<(NodeId, Weak<()>)>,
    /// Whether there is news other than that something moved.
    is_stale: bool,
}

/// What the code in a node asked and said when it last ran.
#[derive(Default)]
struct Watch {
    /// The node's count of runs then. With another, the code has run since and no longer watches.
    runs: u32,
    /// Where it asked whether it is near.
    asked_at: Option<Site>,
    had_asked: bool,
    is_near: bool,
    /// `None` until it has been placed.
    distance: Option<f32>,
    /// How many times its transforms double its size.
    doublings: u8,
    awaits_content: bool,
}

impl Watch {
    /// How far its box is from having to change sides. It is negative if it has to, or needs other pixels.
    fn slack(&self, sighting: &Sighting) -> f32 {
        match self.is_near {
            true if self.doublings != doublings(sighting.zoom) => -1.0,
            true => MUST_BE_FAR - sighting.distance,
            false => (sighting.distance - MUST_BE_NEAR).next_down(),
        }
    }
}

fn doublings(zoom: f32) -> u8 {
    if zoom > MOST_STRETCH { (zoom / MOST_STRETCH).log2().ceil() as u8 } else { 0 }
}

impl Tree {
    fn watch(&mut self) -> &mut Watch {
        let id = self.builder.current().node;
        self.proximity.is_stale |= !self.proximity.watches.contains_key(&id);
        let (runs, watch) = (self.nodes[id].runs, self.proximity.watches.entry(id).or_default());
        if watch.runs != runs {
            watch.had_asked = watch.asked_at.take().is_some() && watch.runs.wrapping_add(1) == runs;
            (watch.runs, watch.awaits_content) = (runs, false);
        }
        watch
    }

    pub(crate) fn read_proximity(&mut self, site: Site) -> bool {
        let watch = self.watch();
        watch.asked_at = Some(site);
        if !watch.had_asked {
            (watch.is_near, watch.distance) = (false, None);
            self.proximity.is_stale = true;
            return false;
        }
        watch.is_near
    }

    pub(crate) fn read_magnification(&mut self, site: Site) -> f32 {
        self.read_proximity(site);
        f32::from(self.watch().doublings).exp2()
    }

    pub(crate) fn await_content(&mut self) {
        self.watch().awaits_content = true;
    }

    /// Makes the boxes in `root` near, apart from those that are scrolled away inside it.
    pub fn keep_near(&mut self, root: NodeId) -> KeptNear {
        let token = Arc::new(());
        self.proximity.kept.push((root, Arc::downgrade(&token)));
        self.proximity.is_stale = true;
        KeptNear(token)
    }

    /// Whether a box in `root` has said that its content is [on its way](crate::Ui::await_content).
    pub fn awaits_content(&self, root: NodeId) -> bool {
        self.proximity.watches.iter().any(|(&id, watch)| {
            watch.awaits_content
                && self.nodes.get(id).is_some_and(|node| node.runs == watch.runs && !node.is_hidden())
                && self.is_present(id)
                && self.ancestry(id).any(|id| id == root)
        })
    }

    /// Catches up with where the boxes are. `sight` finds a placed box, in the window or in a picture of one of its
    /// ancestors.
    pub fn survey_distances(
        &mut self,
        has_moved: bool,
        sight: impl Fn(&Self, NodeId, Option<NodeId>) -> Option<Sighting>,
    ) {
        let count = Cell::new(0);
        let sight = |tree: &Self, id, within| {
            count.update(|count| count + 1);
            sight(tree, id, within)
        };
        self.review_playbacks(has_moved, |tree, id| {
            sight(tree, id, None).is_some_and(|it| it.distance < 0.0)
        });
        let mut kept = std::mem::take(&mut self.proximity.kept);
        let is_let_go = kept.extract_if(.., |(_, token)| token.strong_count() == 0).count() > 0;
        if std::mem::take(&mut self.proximity.is_stale)
            || is_let_go
            || (has_moved && (!kept.is_empty() || self.follow_cohorts(|tree, id| sight(tree, id, None))))
        {
            self.update_watches(|tree, id| {
                let roots =
                    kept.iter().map(|(root, _)| *root).filter(|&root| tree.ancestry(id).any(|id| id == root));
                let sightings = roots.map(Some).chain([None]).filter_map(|root| sight(tree, id, root));
                sightings.min_by(|a, b| a.distance.total_cmp(&b.distance))
            });
        }
        self.proximity.kept = kept;
        self.stats.nodes_surveyed += count.get();
    }

    /// Says whether what has moved takes a survey of every box.
    fn follow_cohorts(&mut self, sight: impl Fn(&Self, NodeId) -> Option<Sighting>) -> bool {
        let mut cohorts = std::mem::take(&mut self.proximity.cohorts);
        let slack = |watcher, sighting: &Sighting| {
            self.proximity.watches.get(&watcher).map_or(f32::INFINITY, |watch| watch.slack(sighting))
        };
        let is_due = cohorts.follow(self, |id| sight(self, id), slack);
        self.proximity.cohorts = cohorts;
        is_due
    }

    fn update_watches(&mut self, sight: impl Fn(&Self, NodeId) -> Option<Sighting>) {
        let (mut watches, mut cohorts) = (std::mem::take(&mut self.proximity.watches), Cohorts::default());
        watches.retain(|&id, watch| self.nodes.get(id).is_some_and(|node| node.runs == watch.runs));
        let (mut is_due, mut lacks_one_that_shows) = (false, false);
        for (&id, watch) in &mut watches {
            let (Some(site), Some(watched)) = (watch.asked_at, self.enclosing_box(id)) else { continue };
            let sighting = sight(self, watched);
            let old = std::mem::replace(&mut watch.distance, sighting.as_ref().map(|it| it.distance));
            // A hidden box is not placed, and stays as it is.
            if let Some(sighting) = &sighting {
                let doublings = doublings(sighting.zoom);
                if std::mem::replace(&mut watch.doublings, doublings) != doublings
                    && watch.is_near
                    && self.is_present(id)
                {
                    self.request_rerun(id, site);
                }
                let is_new_and_near = old.is_none() && !watch.is_near && sighting.distance <= NEAR;
                is_due |= is_new_and_near || watch.slack(sighting) < 0.0;
                lacks_one_that_shows |= !watch.is_near && sighting.distance < 0.0;
            }
            cohorts.add(watched, id, sighting);
        }
        for (&id, watch) in watches.iter_mut().filter(|_| is_due) {
            let (Some(site), Some(distance)) = (watch.asked_at, watch.distance) else { continue };
            let is_near = distance <= if watch.is_near { FAR } else { NEAR };
            if is_near && !watch.is_near && lacks_one_that_shows && distance >= 0.0 {
                // It waits for the next survey, so that the boxes that show are first in the queue.
                (watch.distance, self.proximity.is_stale) = (None, true);
            } else if std::mem::replace(&mut watch.is_near, is_near) != is_near && self.is_present(id) {
                self.request_rerun(id, site);
            }
        }
        (self.proximity.watches, self.proximity.cohorts) = (watches, cohorts);
    }
}
