//! Splices entries into a root's list, under labels that lie between those of their neighbours.
//!
//! Where no labels are left, a stretch around the place is spread out again. A longer stretch has to end up sparser,
//! which keeps the average cost of an insertion logarithmic, even if all go to one place.

use std::collections::VecDeque;
use std::ops::Range;

use super::stacking::Paths;
use crate::entry::Entry;
use crate::hit_regions::HitRegion;
use crate::ranked::{Rank, RankedList, Summarize};

/// Between the labels of a new list, and of what is added at either end.
const WIDE_GAP: u64 = 1 << 26;
/// A stretch that is spread out gets this many labels for each of its entries, times their number.
const LEAST_GAP: u64 = 1 << 6;

/// The label after which `count` values start, and the distance between them, which is zero if they do not fit.
fn spacing(before: Option<Rank>, after: Option<Rank>, count: usize) -> (u64, u64) {
    let gaps = count as u64 + 1;
    let room = WIDE_GAP * gaps;
    let low = match (before, after) {
        (Some(before), _) => before.label(),
        (None, Some(after)) => after.label().saturating_sub(room),
        (None, None) => Rank::LAST_LABEL / 2,
    };
    (low, (after.map_or((low + room).min(Rank::LAST_LABEL), Rank::label) - low) / gaps)
}

/// Insertions into a list from front to back, made in as few edits as can be.
struct Splice<'a, T: Summarize> {
    list: &'a mut RankedList<T>,
    edits: Vec<(Rank, Option<T>)>,
}

impl<T: Summarize> Splice<'_, T> {
    /// Puts `run` between two neighbours, and reports each value that gets a rank.
    fn insert(
        &mut self,
        mut run: VecDeque<T>,
        (mut before, mut after): (Option<Rank>, Option<Rank>),
        ranked: &mut impl FnMut(&T, Rank),
    ) {
        let is_full = spacing(before, after, run.len()).1 == 0;
        if is_full {
            self.finish();
            let is_dense = |before, after, count| spacing(before, after, count).1 < LEAST_GAP * count as u64;
            while before.or(after).is_some() && is_dense(before, after, run.len()) {
                for _ in 0..run.len().div_ceil(2) {
                    if let Some(rank) = before {
                        self.take(rank).into_iter().for_each(|value| run.push_front(value));
                        before = self.list.before(rank).map(|(rank, _)| rank);
                    }
                    if let Some(rank) = after {
                        run.extend(self.take(rank));
                        after = self.list.after(after).next().map(|(rank, _)| rank);
                    }
                }
            }
        }
        let (low, gap) = spacing(before, after, run.len());
        for (value, index) in run.into_iter().zip(1..) {
            let rank = Rank::new(low + gap * index);
            ranked(&value, rank);
            self.edits.push((rank, Some(value)));
        }
        if is_full {
            // The next insertion has to see the new ranks of its neighbours.
            self.finish();
        }
    }

    fn take(&mut self, rank: Rank) -> Option<T> {
        self.edits.push((rank, None));
        self.list.get(rank).cloned()
    }

    fn finish(&mut self) {
        self.list.edit(std::mem::take(&mut self.edits));
    }
}

/// Adds regions to a list whose entries are all in order. Reports each entry that gets a rank, old ones included.
pub(super) fn insert(
    list: &mut RankedList<HitRegion>,
    regions: &[HitRegion],
    paths: &mut Paths,
    mut ranked: impl FnMut(Entry, Rank),
) {
    let mut steps = Vec::new();
    let with_path = |region| -> (Range<usize>, &HitRegion) {
        let (start, &HitRegion { entry, .. }) = (steps.len(), region);
        paths.write(entry, &mut steps);
        (start..steps.len(), region)
    };
    let sorted: Vec<_> = regions.iter().map(with_path).collect();
    let mut sorted: Vec<_> = sorted.into_iter().map(|(path, region)| (&steps[path], region)).collect();
    sorted.sort_by_key(|(path, _)| *path);

    let (mut splice, mut rest, mut other) = (Splice { list, edits: Vec::new() }, &sorted[..], Vec::new());
    while let [(first, _), later @ ..] = rest {
        let before = splice.list.partition(|region| {
            other.clear();
            paths.write(region.entry, &mut other);
            *other < **first
        });
        let after = splice.list.after(before).next().map(|(rank, region)| (rank, paths.of(region.entry)));
        let count = later.partition_point(|(path, _)| after.as_ref().is_none_or(|(_, end)| **path < **end));
        let run = rest[..=count].iter().map(|(_, region)| **region).collect();
        let neighbours = (before, after.map(|(rank, _)| rank));
        splice.insert(run, neighbours, &mut |region, rank| ranked(region.entry, rank));
        rest = &later[count..];
    }
    splice.finish();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Clone)]
    struct Value(usize);

    impl Summarize for Value {
        type Summary = ();

        fn summary(&self) {}

        fn join((): (), (): ()) {}
    }

    #[test]
    fn insertions_at_one_place_keep_their_order_and_rank_few_others() {
        const COUNT: usize = 4000;
        // Before the last value, after the first, and in the middle.
        let places: [fn(usize) -> usize; 3] = [|length| length - 1, |_| 1, |length| length / 2];
        for place in places {
            let (mut list, mut model, mut ranks) = (RankedList::default(), Vec::new(), vec![None; COUNT]);
            let mut ranked = 0;
            for value in 0..COUNT {
                let index = if value < 2 { value } else { place(value) };
                let rank = |index: Option<usize>| ranks[*model.get(index?)?];
                let neighbours = (rank(index.checked_sub(1)), rank(Some(index)));
                let mut splice = Splice { list: &mut list, edits: Vec::new() };
                splice.insert([Value(value)].into(), neighbours, &mut |value, rank| {
                    (ranks[value.0], ranked) = (Some(rank), ranked + 1);
                });
                splice.finish();
                model.insert(index, value);
            }
            assert!(list.iter().map(|(_, value)| value.0).eq(model));
            assert!(ranked < 30 * COUNT, "{ranked}");
        }
    }
}
