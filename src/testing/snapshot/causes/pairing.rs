//! Finds which box of one record is which of another, from their names, styles and order alone.
//!
//! Subtrees that are unique and the same in both are paired first, wherever they are. Then the children of each pair
//! are: the unique ones, and between those the others, in order and by likeness.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use similar::{Algorithm, DiffOp};

use super::record::Record;

/// With more ways than this to pair some siblings, they are paired by their places.
const MOST_COMPARISONS: usize = 20_000;
/// How many of the boxes in a subtree count towards its likeness to another.
const FURTHEST_LOOK: usize = 48;

pub(super) struct Pairs {
    pub(super) new_of: Vec<Option<usize>>,
    pub(super) old_of: Vec<Option<usize>>,
    /// The new entries that changed places with a sibling.
    pub(super) reordered: FxHashSet<usize>,
}

/// The hashes of a subtree.
#[derive(Clone, Copy, Default)]
struct Print {
    whole: u64,
    /// Leaves the styles out.
    words: u64,
    /// How many of its boxes have a name or a text.
    named: usize,
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

fn words(record: &Record, index: usize) -> (&str, [Option<&str>; 3]) {
    let entry = &record.entries[index];
    (entry.kind(), [entry.name(), entry.own("text"), entry.own("icon")])
}

fn styles(record: &Record, index: usize) -> impl Iterator<Item = u64> {
    record.entries[index].values.iter().map(|(property, value)| hash((property.name, value)))
}

fn prints(record: &Record) -> Vec<Print> {
    let mut prints = vec![Print::default(); record.entries.len()];
    for index in (0..prints.len()).rev() {
        let words = words(record, index);
        let whole = hash((words, styles(record, index).collect::<Vec<_>>()));
        let own = Print { whole, words: hash(words), named: usize::from(words.1 != [None; 3]) };
        prints[index] = record.children(index).map(|child| prints[child]).fold(own, |own, child| Print {
            whole: hash((own.whole, child.whole, 1)),
            words: hash((own.words, child.words, 1)),
            named: own.named + child.named,
        });
    }
    prints
}

/// The share of their items that two lists have in common.
fn overlap(a: &[u64], b: &[u64]) -> f32 {
    let shared = |a: &[u64], b: &[u64]| a.iter().filter(|item| b.binary_search(item).is_ok()).count();
    (shared(a, b) + shared(b, a) + 1) as f32 / (a.len() + b.len() + 1) as f32
}

struct Pairing<'a> {
    /// The old and the new, as in each such array.
    records: [&'a Record; 2],
    prints: [Vec<Print>; 2],
    pairs: Pairs,
    /// The pairs whose children are yet to be paired.
    pending: Vec<[usize; 2]>,
}

pub(super) fn pair(old: &Record, new: &Record) -> Pairs {
    let records = [old, new];
    let [new_of, old_of] = records.map(|record| vec![None; record.entries.len()]);
    let pairs = Pairs { new_of, old_of, reordered: FxHashSet::default() };
    let mut pairing = Pairing { records, prints: records.map(prints), pairs, pending: Vec::new() };
    let all = records.map(|record| record.subtree(0).collect::<Vec<_>>());
    pairing.join([0, 0]);
    // One label is too little to go by: it may only have taken another's text.
    for found in pairing.unique(&all, |print| (print.named > 1).then_some(print.whole)) {
        pairing.join(found);
    }
    pairing.descend();
    // What is left may have been wrapped in a new box, or moved to another.
    for found in pairing.unique(&all, |print| (print.named > 0).then_some(print.words)) {
        let has_paired_parent = |side: usize| {
            records[side].entries[found[side]].parent.is_some_and(|parent| !pairing.is_free(side, parent))
        };
        if (0..2).all(|side| pairing.is_free(side, found[side])) && (0..2).any(has_paired_parent) {
            pairing.join(found);
            pairing.descend();
        }
    }
    pairing.pairs
}

impl Pairing<'_> {
    fn is_free(&self, side: usize, index: usize) -> bool {
        [&self.pairs.new_of, &self.pairs.old_of][side][index].is_none()
    }

    fn free(&self, side: usize, indices: &[usize]) -> Vec<usize> {
        indices.iter().copied().filter(|&index| self.is_free(side, index)).collect()
    }

    fn join(&mut self, [old, new]: [usize; 2]) {
        (self.pairs.new_of[old], self.pairs.old_of[new]) = (Some(new), Some(old));
        self.pending.push([old, new]);
    }

    /// The free entries that are alone in having their key, on both sides.
    fn unique(&self, indices: &[Vec<usize>; 2], key: impl Fn(Print) -> Option<u64>) -> Vec<[usize; 2]> {
        let mut holders: FxHashMap<u64, [Vec<usize>; 2]> = FxHashMap::default();
        for (side, indices) in indices.iter().enumerate() {
            for index in self.free(side, indices) {
                if let Some(key) = key(self.prints[side][index]) {
                    holders.entry(key).or_default()[side].push(index);
                }
            }
        }
        let alone = holders.into_values().filter(|sides| sides.iter().all(|side| side.len() == 1));
        let mut found: Vec<[usize; 2]> = alone.map(|sides| sides.map(|side| side[0])).collect();
        found.sort_unstable();
        found
    }

    fn descend(&mut self) {
        while let Some(parents) = self.pending.pop() {
            self.pair_children(parents);
        }
    }

    fn pair_children(&mut self, parents: [usize; 2]) {
        let children = [0, 1].map(|side| self.records[side].children(parents[side]).collect::<Vec<_>>());
        self.unique(&children, |print| Some(print.whole)).into_iter().for_each(|found| self.join(found));
        let by_words = self.unique(&children, |print| (print.named > 0).then_some(print.words));
        by_words.into_iter().for_each(|found| self.join(found));

        let is_sibling = |old: &usize| self.records[0].entries[*old].parent == Some(parents[0]);
        let now: Vec<usize> =
            children[1].iter().filter_map(|&new| self.pairs.old_of[new].filter(is_sibling)).collect();
        let mut before = now.clone();
        before.sort_unstable();
        let mut steady = Vec::new();
        for operation in similar::capture_diff_slices(Algorithm::Myers, &before, &now) {
            let found =
                now[operation.new_range()].iter().filter_map(|&old| Some([old, self.pairs.new_of[old]?]));
            match operation {
                DiffOp::Equal { .. } => steady.extend(found),
                _ => self.pairs.reordered.extend(found.map(|[_, new]| new)),
            }
        }

        let has_scrolled = self.records[0].scrolling(parents[0]) != self.records[1].scrolling(parents[1]);
        let mut rest = children.each_ref().map(Vec::as_slice);
        for end in steady.into_iter().chain([[usize::MAX; 2]]) {
            let gap = [0, 1].map(|side| {
                let gap;
                (gap, rest[side]) =
                    rest[side].split_at(rest[side].partition_point(|&index| index < end[side]));
                self.free(side, gap)
            });
            self.pair_in_order(&gap[0], &gap[1], has_scrolled);
        }
    }

    /// Pairs as many of the siblings, and as like ones, as can be without crossing.
    fn pair_in_order(&mut self, old: &[usize], new: &[usize], has_scrolled: bool) {
        if old.is_empty() || new.is_empty() {
            return;
        }
        let looks = [(0, old), (1, new)].map(|(side, indices)| {
            let record = self.records[side];
            let look = |&index: &usize| {
                let inside =
                    record.subtree(index).take(FURTHEST_LOOK).map(|index| hash(words(record, index)));
                let mut lists = [styles(record, index).collect::<Vec<_>>(), inside.collect()];
                lists.iter_mut().for_each(|list| list.sort_unstable());
                lists
            };
            indices.iter().map(look).collect::<Vec<_>>()
        });
        // After scrolling, rows with other words are other rows.
        let needs_same_words = has_scrolled && old.len() + new.len() > 2;
        let likeness = |i: usize, j: usize| {
            let (a, b) = (&self.records[0].entries[old[i]], &self.records[1].entries[new[j]]);
            let is_same_kind = a.kind() == b.kind() || (a.name().is_some() && a.name() == b.name());
            let has_same_words = self.prints[0][old[i]].words == self.prints[1][new[j]].words;
            let ([own, inside], [other_own, other_inside]) = (&looks[0][i], &looks[1][j]);
            (is_same_kind && a.is_popup == b.is_popup && (has_same_words || !needs_same_words)).then(|| {
                overlap(own, other_own)
                    + 2.0 * overlap(inside, other_inside)
                    + 0.1 * f32::from(a.rect == b.rect)
            })
        };

        let mut found = Vec::new();
        if old.len() * new.len() > MOST_COMPARISONS {
            let places = (0..old.len().min(new.len())).filter(|&i| likeness(i, i).is_some());
            found.extend(places.map(|i| [old[i], new[i]]));
        } else {
            // `best[i][j]` is the most likeness that the siblings from there on can have.
            let mut best = vec![vec![0.0_f32; new.len() + 1]; old.len() + 1];
            for (i, j) in (0..old.len()).rev().flat_map(|i| (0..new.len()).rev().map(move |j| (i, j))) {
                let paired = likeness(i, j).map_or(0.0, |likeness| likeness + best[i + 1][j + 1]);
                best[i][j] = paired.max(best[i + 1][j]).max(best[i][j + 1]);
            }
            let (mut i, mut j) = (0, 0);
            while i < old.len() && j < new.len() {
                if likeness(i, j).is_some_and(|likeness| likeness + best[i + 1][j + 1] >= best[i][j]) {
                    found.push([old[i], new[j]]);
                    (i, j) = (i + 1, j + 1);
                } else if best[i + 1][j] >= best[i][j + 1] {
                    i += 1;
                } else {
                    j += 1;
                }
            }
        }
        found.into_iter().for_each(|found| self.join(found));
    }
}
