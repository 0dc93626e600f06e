//! Spares a frame from visiting every watched box. Those that move as one are looked at only once they have moved far
//! enough for one of them to change sides.

use glam::{DMat3, Vec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::tree::{Dirty, NodeId, Sighting, Tree};

type Key = [Option<NodeId>; 2];

/// The watched boxes, as the last full survey found them.
#[derive(Default)]
pub(super) struct Cohorts {
    cohorts: FxHashMap<Key, Cohort>,
    /// Each box's cohort if it was placed, and the nodes that watch it.
    boxes: FxHashMap<NodeId, (Option<Key>, SmallVec<[NodeId; 1]>)>,
}

struct Cohort {
    members: Vec<NodeId>,
    /// Of the first member, when something last moved.
    last: Sighting,
    /// How far they can move, in window sizes, before one of them may have to change sides.
    slack: f32,
}

impl Cohorts {
    pub(super) fn add(&mut self, id: NodeId, watcher: NodeId, sighting: Option<Sighting>) {
        let key = sighting.as_ref().map(|sighting| sighting.cohort);
        self.boxes.entry(id).or_insert((key, SmallVec::new())).1.push(watcher);
        if let Some(last) = sighting {
            let new = || Cohort { members: Vec::new(), last, slack: 0.0 };
            self.cohorts.entry(key.unwrap_or_default()).or_insert_with(new).members.push(id);
        }
    }

    /// Catches up with what has moved, and says whether that takes a full survey. `slack` says how far a watcher's
    /// box is from changing sides, and is negative if it has to.
    pub(super) fn follow(
        &mut self,
        tree: &Tree,
        sight: impl Fn(NodeId) -> Option<Sighting>,
        slack: impl Fn(NodeId, &Sighting) -> f32,
    ) -> bool {
        let Self { cohorts, boxes } = self;
        let slack_of = |id: NodeId| {
            let (Some((key, watchers)), Some(sighting)) = (boxes.get(&id), sight(id)) else {
                return f32::INFINITY;
            };
            let slacks = watchers.iter().map(|&watcher| slack(watcher, &sighting));
            if *key == Some(sighting.cohort) { slacks.fold(f32::INFINITY, f32::min) } else { -1.0 }
        };
        for (key, cohort) in cohorts.iter_mut() {
            let Some(now) = sight(cohort.members[0]).filter(|now| now.cohort == *key) else { return true };
            cohort.slack -= drift(tree, &cohort.last, &now);
            cohort.last = now;
            if cohort.slack <= 0.0 {
                cohort.slack = cohort.members.iter().map(|&id| slack_of(id)).fold(f32::INFINITY, f32::min);
            }
            if cohort.slack < 0.0 {
                return true;
            }
        }
        // The place pass has queued the boxes that it moved within their spaces.
        tree.changes.queued(Dirty::DRAWING).iter().any(|&id| {
            let Some((key, _)) = boxes.get(&id) else { return false };
            let own = slack_of(id);
            if let Some(cohort) = key.and_then(|key| cohorts.get_mut(&key)) {
                cohort.slack = cohort.slack.min(own);
            }
            own < 0.0
        })
    }
}

/// The most that the distance of any box in a cohort can have changed between two sightings of it.
fn drift(tree: &Tree, old: &Sighting, new: &Sighting) -> f32 {
    let shift = (new.to_window.z_axis - old.to_window.z_axis).truncate();
    let has_only_shifted = (DMat3::from_translation(shift) * old.to_window).abs_diff_eq(new.to_window, 1e-6)
        && (old.zoom, old.outer_clips.len()) == (new.zoom, new.outer_clips.len())
        && old.outer_clips.last() == new.outer_clips.last();
    if !has_only_shifted {
        return f32::MAX;
    }
    let edges =
        old.outer_clips.iter().zip(&new.outer_clips).flat_map(|(a, b)| [a.min - b.min, a.max - b.max]);
    let of_clips = edges.fold(Vec2::ZERO, |most, moved| most.max(moved.abs()));
    let of_boxes = shift.as_vec2().abs() / tree.window.scale;
    ((of_clips + of_clips.max(of_boxes)) / tree.window.size.max(Vec2::ONE)).max_element()
}
