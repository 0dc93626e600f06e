//! Points under a tree of bounds, which both ends can change at the cost of the change.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use tilepane_core::canvas::Points;
use tilepane_core::glam::DVec2;

use super::bounds::Bounds;

/// A block has two to this power of points, or of blocks of the level below.
const BITS: usize = 3;
const FAN: usize = 1 << BITS;

/// Points that follow each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    /// Of those that are finite.
    pub(super) bounds: Bounds,
    pub(super) has_gap: bool,
}

impl Block {
    const NOTHING: Self = Self { bounds: Bounds::NOTHING, has_gap: false };

    #[inline]
    fn of(point: DVec2) -> Self {
        match point.is_finite() {
            true => Self { bounds: Bounds { min: point, max: point }, has_gap: false },
            false => Self { has_gap: true, ..Self::NOTHING },
        }
    }

    #[inline]
    fn around(points: &[DVec2]) -> Self {
        // A sum is finite only if all its terms are, which saves asking each.
        let (mut bounds, mut sum) = (Bounds::NOTHING, DVec2::ZERO);
        for &point in points {
            (bounds, sum) = (bounds.union(Bounds { min: point, max: point }), sum + point);
        }
        match sum.is_finite() {
            true => Self { bounds, has_gap: false },
            false => points.iter().copied().map(Self::of).fold(Self::NOTHING, Self::union),
        }
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), has_gap: self.has_gap | other.has_gap }
    }
}

/// Stores with equal versions have equal points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Version {
    /// It stays while points are only added to the end and dropped from the start.
    lineage: u64,
    /// How many points have been dropped, and how many were ever added.
    pub(super) dropped: usize,
    pub(super) added: usize,
}

impl Version {
    /// Whether it came of adding to `earlier` and dropping from it.
    pub(super) fn continues(self, earlier: Self) -> bool {
        self.lineage == earlier.lineage
    }
}

fn new_lineage() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

#[derive(Debug)]
pub(super) struct Store {
    /// Those before `start` have been dropped, and go once they are the greater part.
    points: Vec<DVec2>,
    start: usize,
    /// The whole blocks of each size.
    levels: Vec<Vec<Block>>,
    /// The last points whose x is not at least, and not at most, that of the one before.
    last_turns: [usize; 2],
    lineage: u64,
    dropped: usize,
    dots: OnceLock<Points>,
}

impl Default for Store {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

/// A copy may go on differently, so it starts a lineage.
impl Clone for Store {
    fn clone(&self) -> Self {
        Self { dropped: self.dropped, ..Self::new(self.as_slice().to_vec()) }
    }
}

impl Store {
    pub(super) fn new(points: Vec<DVec2>) -> Self {
        let (levels, lineage, dots) = (Vec::new(), new_lineage(), OnceLock::new());
        let mut store = Self { points, start: 0, levels, last_turns: [0; 2], lineage, dropped: 0, dots };
        store.summarize(0..store.points.len());
        store
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[DVec2] {
        &self.points[self.start..]
    }

    pub(super) fn version(&self) -> Version {
        Version { lineage: self.lineage, dropped: self.dropped, added: self.dropped + self.as_slice().len() }
    }

    /// Whether no x is NaN or less than the one before.
    pub(super) fn is_ascending(&self) -> bool {
        self.last_turns[0] <= self.start
    }

    /// Whether x ascends or descends throughout.
    pub(super) fn is_ordered(&self) -> bool {
        self.last_turns.iter().any(|turn| *turn <= self.start)
    }

    /// The points as a bulk, which has a spatial index.
    pub(super) fn dots(&self) -> &Points {
        self.dots.get_or_init(|| Points::new(self.as_slice().iter().copied()))
    }

    pub(super) fn extend(&mut self, points: impl IntoIterator<Item = DVec2>) {
        let from = self.points.len();
        self.points.extend(points);
        if from < self.points.len() {
            self.summarize(from..self.points.len());
        }
    }

    pub(super) fn drop_first(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        (self.start, self.dropped, self.dots) = (self.start + count, self.dropped + count, OnceLock::new());
        if self.start > self.points.len() / 2 {
            self.points.drain(..std::mem::take(&mut self.start));
            self.last_turns = [0; 2];
            self.summarize(0..self.points.len());
        }
    }

    /// Puts `points` in the place of the first `count`. The order of x has to stay as it is.
    pub(super) fn replace_first(&mut self, count: usize, points: &[DVec2]) {
        let Some(start) = (self.start + count).checked_sub(points.len()) else {
            *self = Self::new([points, &self.as_slice()[count..]].concat());
            return;
        };
        self.points[start..][..points.len()].copy_from_slice(points);
        self.summarize_blocks(start..start + points.len());
        (self.start, self.lineage) = (0, new_lineage());
        self.drop_first(start);
    }

    /// Puts `points` in the place of all but the first `count`. The order of x has to stay as it is.
    pub(super) fn replace_after(&mut self, count: usize, points: &[DVec2]) {
        let from = self.start + count;
        self.points.truncate(from);
        self.points.extend(points);
        self.summarize(from..self.points.len());
        self.lineage = new_lineage();
    }

    /// Takes in new points at the end.
    fn summarize(&mut self, new: Range<usize>) {
        let first = new.start.max(1).min(new.end);
        let pairs = self.points[first.saturating_sub(1)..].windows(2);
        let keeps_order: [fn(&[DVec2]) -> bool; 2] =
            [|pair| pair[0].x <= pair[1].x, |pair| pair[0].x >= pair[1].x];
        let turns = [
            pairs.clone().rposition(|pair| !keeps_order[0](pair)),
            pairs.clone().rposition(|pair| !keeps_order[1](pair)),
        ];
        for (last, turn) in self.last_turns.iter_mut().zip(turns) {
            *last = turn.map_or(*last, |turn| first + turn);
        }
        self.summarize_blocks(new);
    }

    fn summarize_blocks(&mut self, mut changed: Range<usize>) {
        self.dots = OnceLock::new();
        let depth = self.points.len().max(1).ilog2() as usize / BITS;
        self.levels.resize_with(depth, Vec::new);
        for level in 0..depth {
            let count = self.points.len() >> (BITS * (level + 1));
            changed = (changed.start / FAN).min(count)..changed.end.div_ceil(FAN).min(count);
            let (lower, upper) = self.levels.split_at_mut(level);
            upper[0].resize(count, Block::NOTHING);
            for (index, block) in changed.clone().zip(&mut upper[0][changed.clone()]) {
                *block = match lower.last() {
                    Some(lower) => {
                        lower[index * FAN..][..FAN].iter().copied().fold(Block::NOTHING, Block::union)
                    }
                    None => Block::around(&self.points[index * FAN..][..FAN]),
                };
            }
        }
    }

    /// Gives `opens` the largest blocks in their order, with their indices, and then the parts of each for which
    /// it returns true. The smallest are single points.
    #[inline]
    pub(super) fn walk(&self, mut opens: impl FnMut(Range<usize>, Block) -> bool) {
        let mut at = self.start;
        while let Some(&point) = self.points.get(at) {
            let (index, mut size) = (at - self.start, 1);
            for level in (0..self.levels.len().min(at.trailing_zeros() as usize / BITS)).rev() {
                let bits = BITS * (level + 1);
                if self.levels[level]
                    .get(at >> bits)
                    .is_some_and(|block| !opens(index..index + (1 << bits), *block))
                {
                    size = 1 << bits;
                    break;
                }
            }
            if size == 1 {
                opens(index..index + 1, Block::of(point));
            }
            at += size;
        }
    }
}
