//! Tells items that were inserted and removed, which the view follows, from items that were reordered.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::items::{Items, Model, around};

/// How many items on each side of the view are all remembered.
const NEIGHBOURS: usize = 1024;
/// How many are remembered from the rest of a longer list.
const SAMPLES: usize = 64;
/// How many built items are compared in each run.
const MOST_COMPARED: usize = 256;

/// What has become of the first item in view.
#[derive(Debug, PartialEq)]
pub(super) enum Change {
    /// It is at this index, or what took its place is.
    Moved(usize),
    /// Items have passed it or each other, or none is left.
    Reordered,
}

/// The order that items had when the built ones last changed.
#[derive(Default)]
pub(super) struct Landmarks {
    count: usize,
    /// The items that are all remembered.
    near: Range<usize>,
    /// Indices and digests of keys, in order.
    marks: Vec<(usize, u64)>,
    /// Whether the last change was a reordering, as in a live table.
    was_reordered: bool,
}

impl Landmarks {
    fn among(&self, items: &Range<usize>) -> &[(usize, u64)] {
        let [start, end] = [items.start, items.end].map(|at| self.marks.partition_point(|mark| mark.0 < at));
        &self.marks[start..end.clamp(start, start + MOST_COMPARED)]
    }

    /// Remembers the items around the `built` ones, unless it has already.
    pub(super) fn note<I: Items>(&mut self, model: &Model<I>, built: Range<usize>) {
        let (count, known) = (model.count(), self.among(&built));
        let is_whole = known.len() == built.len().min(MOST_COMPARED);
        if !I::MOVES || (count == self.count && is_whole && are_in_place(model, known)) {
            return;
        }
        let near = around(built.start, NEIGHBOURS, count);
        let sample = |items: Range<usize>| items.step_by(count.div_ceil(SAMPLES).max(1));
        let last = (near.end < count).then(|| count - 1);
        let later = sample(near.end..last.unwrap_or(count)).chain(last);
        let indices = sample(0..near.start).chain(near.clone()).chain(later);
        (self.count, self.near) = (count, near);
        self.marks.clear();
        self.marks.extend(indices.map(|index| (index, model.digest(index))));
    }

    /// What has happened to the items that were in `view`, if anything has.
    pub(super) fn compare<I: Items>(&mut self, model: &Model<I>, view: Range<usize>) -> Option<Change> {
        let change = self.find_change(model, view)?;
        self.was_reordered = change == Change::Reordered;
        Some(change)
    }

    fn find_change<I: Items>(&self, model: &Model<I>, view: Range<usize>) -> Option<Change> {
        let shown = self.among(&view);
        if are_in_place(model, shown) {
            return None;
        }
        let (first, last) = (shown.first()?.0, shown.last()?.0);
        let survivors = self.survivors(model, shown);
        let [start, end] = [first, last + 1].map(|at| survivors.partition_point(|&(old, _)| old < at));
        let (earlier, seen, later) = (&survivors[..start], &survivors[start..end], &survivors[end..]);
        let Some(&(old, new)) = survivors.get(start) else {
            return Some(
                earlier.last().map_or(Change::Reordered, |&(old, new)| Change::Moved(new + first - old)),
            );
        };
        // Items can swap places out of sight and go unnoticed until now, but then as many went up as down.
        // Among items that are sorted again and again, that is more likely to be chance.
        let went_down = earlier.iter().filter(|other| other.1 > new).count();
        let went_up = survivors[start..].iter().filter(|other| other.1 < new).count();
        let stretch = new..seen.last().map_or(new, |last| last.1);
        let has_come_between = earlier.iter().chain(later).any(|other| stretch.contains(&other.1));
        if went_down != went_up
            || (went_up > 0 && self.was_reordered)
            || !seen.is_sorted_by_key(|item| item.1)
            || (has_come_between && !seen.is_empty())
        {
            return Some(Change::Reordered);
        }
        // New items take the places of those that went from the top of the view, and otherwise the rest move up.
        let least = earlier.last().map_or(0, |before| before.1 + 1);
        Some(Change::Moved(new.saturating_sub(old - first).max(least).min(new)))
    }

    /// The old and the new index of each remembered item that is found. The search keeps near the `shown` ones and
    /// the ends, if most of them are there and those that are not can have been removed.
    fn survivors<I: Items>(&self, model: &Model<I>, shown: &[(usize, u64)]) -> Vec<(usize, usize)> {
        let (count, (first, digest)) = (model.count(), shown[0]);
        let mut found: FxHashMap<u64, Option<usize>> = self.marks.iter().map(|mark| (mark.1, None)).collect();
        let search = |found: &mut FxHashMap<_, _>, items: Range<usize>| {
            for index in items {
                if let Some(place) = found.get_mut(&model.digest(index)) {
                    *place = Some(index);
                }
            }
        };
        // That is where it is if all the edits were before it.
        let pushed =
            (first + count).checked_sub(self.count).filter(|&at| are_in_place(model, &[(at, digest)]));
        let near = around(pushed.unwrap_or(first), 2 * NEIGHBOURS, count);
        search(&mut found, near.clone());
        let is_lost = |mark: &&(usize, u64)| self.near.contains(&mark.0) && found[&mark.1].is_none();
        let may_have_moved = self.marks.iter().filter(is_lost).count() > self.count.saturating_sub(count);
        let shifts: Vec<_> = shown.iter().filter_map(|mark| Some(found[&mark.1]?.abs_diff(mark.0))).collect();
        // Items that went from one end to the other have shifted the view by their number.
        let reach = if may_have_moved || 2 * shifts.len() <= shown.len() { count } else { shifts[0] };
        search(&mut found, 0..near.start.min(reach));
        search(&mut found, near.end.max(count.saturating_sub(reach))..count);
        self.marks.iter().filter_map(|(old, digest)| Some((*old, found[digest]?))).collect()
    }
}

fn are_in_place<I: Items>(model: &Model<I>, marks: &[(usize, u64)]) -> bool {
    marks.iter().all(|&(index, digest)| index < model.count() && model.digest(index) == digest)
}
