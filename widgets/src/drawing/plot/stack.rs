//! Sums series, so that each stands on those before it.
//!
//! Positive values are summed above zero and negative ones below it, at every x that any series has. An area counts
//! with its line between its points, and as nothing in its gaps and beyond its ends.

use tilepane_core::glam::{DVec2, dvec2};

use super::bounds::Bounds;
use super::cached::{Cached, slot};
use super::projection::Projection;
use super::search::{SAME_X, height_at};
use super::store::{Store, Version};

/// Where one series lies in a stack: for each side of zero, the sums without it, unless it is the first, and with it.
pub(super) type Bands<'a> = Vec<(Option<&'a Store>, &'a Store)>;

#[derive(Clone, Copy, PartialEq)]
struct Rules {
    is_bars: bool,
    /// 2 if there are negative values.
    sides: usize,
    y: Projection,
}

/// What a series was when it was last summed.
#[derive(Clone, Copy)]
struct Summed {
    version: Version,
    last_x: Option<f64>,
}

#[derive(Default)]
pub(super) struct Stack {
    rules: Option<Rules>,
    summed: Vec<Summed>,
    /// For each side, those of each series.
    sums: Vec<Store>,
    sorted: Vec<Cached<Version, Store>>,
}

impl Stack {
    /// Takes series whose x is in coordinates and whose y is not. Only the ends that changed are summed again.
    pub(super) fn update(&mut self, series: &[&Store], is_bars: bool, y: Projection) {
        slot(&mut self.sorted, series.len());
        let is_usable = |one: &Store| {
            let ends = [one.as_slice().first(), one.as_slice().last()];
            one.is_ascending() && ends.into_iter().flatten().all(|end| end.x.is_finite())
        };
        let in_order = series.iter().zip(&mut self.sorted).map(|(&one, sorted)| match is_usable(one) {
            true => one,
            false => &*sorted.get(one.version(), || Store::new(one.sorted())),
        });
        let series: Vec<&Store> = in_order.collect();
        let has_negatives = series.iter().any(|one| one.bounds().min.y < 0.0);
        let rules = Rules { is_bars, sides: 1 + usize::from(has_negatives && y != Projection::Log), y };
        let is_same = self.rules.replace(rules) == Some(rules) && self.summed.len() == series.len();
        match is_same.then(|| unchanged(&self.summed, &series)).flatten() {
            Some([from, to]) => {
                let count = |store: &Store, x: f64| store.as_slice().partition_point(|point| point.x < x);
                for (store, rows) in self.sums.iter_mut().zip(rules.sum(&series, to, f64::INFINITY)) {
                    if to.is_finite() {
                        store.replace_after(count(store, to), &rows);
                    }
                }
                for (store, rows) in self.sums.iter_mut().zip(rules.sum(&series, f64::NEG_INFINITY, from)) {
                    if from.is_finite() {
                        store.replace_first(count(store, from), &rows);
                    }
                }
            }
            None => {
                self.sums.clear();
                let all = rules
                    .sum_aligned(&series)
                    .unwrap_or_else(|| rules.sum(&series, f64::NEG_INFINITY, f64::INFINITY));
                self.sums.extend(all.into_iter().map(Store::new));
            }
        }
        let summed = |one: &&Store| Summed {
            version: one.version(),
            last_x: one.as_slice().last().map(|last| last.x),
        };
        self.summed = series.iter().map(summed).collect();
    }

    pub(super) fn bands(&self, index: usize) -> Bands<'_> {
        let sides = self.sums.chunks(self.summed.len());
        sides.map(|sums| (index.checked_sub(1).map(|below| &sums[below]), &sums[index])).collect()
    }
}

/// The y of the sums at the x of one of their points. Of a step, it is the end that is further from zero.
pub(super) fn sum_at(sums: &Store, x: f64, is_negative: bool) -> f64 {
    let there = sums.bounds_within(Bounds::between(x - 2.0 * SAME_X * x.abs(), x));
    if is_negative { there.min.y } else { there.max.y }
}

/// The range of x in which the sums still hold, if there is one.
fn unchanged(summed: &[Summed], series: &[&Store]) -> Option<[f64; 2]> {
    let (mut from, mut to) = (f64::NEG_INFINITY, f64::INFINITY);
    for (old, one) in summed.iter().zip(series).filter(|(old, one)| old.version != one.version()) {
        let (first, last) = (one.as_slice().first()?.x, old.last_x?);
        let version = Some(one.version()).filter(|version| version.continues(old.version))?;
        if version.dropped != old.version.dropped {
            from = from.max((first + 2.0 * SAME_X * first.abs()).next_up());
        }
        if version.added != old.version.added {
            to = to.min(last - 2.0 * SAME_X * last.abs());
        }
    }
    (from <= to).then_some([from, to])
}

fn or_zero(value: f64) -> f64 {
    if value.is_finite() { value } else { 0.0 }
}

/// What an area is just before `x`, at it, and just after it. It passes the point that is there, if any.
fn area_at(points: &[DVec2], next: &mut usize, x: f64) -> [f64; 3] {
    let before = next.checked_sub(1).map(|index| points[index]);
    let Some(&point) = points.get(*next) else { return [0.0; 3] };
    if point.x > x {
        return [before.map_or(0.0, |before| or_zero(height_at(before, point, x))); 3];
    }
    *next += 1;
    let joined =
        |other: Option<DVec2>| if other.is_some_and(DVec2::is_finite) { or_zero(point.y) } else { 0.0 };
    [joined(before), or_zero(point.y), joined(points.get(*next).copied())]
}

impl Rules {
    /// The part of a value that is on a side of zero.
    #[inline]
    fn part(value: f64, side: usize) -> f64 {
        if (value > 0.0) == (side == 0) { value } else { 0.0 }
    }

    /// Adds a point to each list of `sums`, given a series' part on a side.
    fn add_row(self, sums: &mut [Vec<DVec2>], x: f64, part: impl Fn(usize, usize) -> f64) {
        for (side, sums) in sums.chunks_mut(sums.len() / self.sides).enumerate() {
            let mut sum = 0.0;
            for (index, list) in sums.iter_mut().enumerate() {
                sum = (sum + part(index, side)).clamp(f64::MIN, f64::MAX);
                list.push(dvec2(x, self.y.coordinate(sum)));
            }
        }
    }

    /// The sums from one x up to another.
    fn sum(self, series: &[&Store], from: f64, to: f64) -> Vec<Vec<DVec2>> {
        let mut sums = vec![Vec::new(); series.len() * self.sides];
        let start = |points: &[DVec2]| points.partition_point(|point| point.x < from);
        let mut cursors: Vec<_> = series.iter().map(|one| (one.as_slice(), start(one.as_slice()))).collect();
        let mut values = vec![[0.0; 3]; series.len()];
        loop {
            let upcoming = cursors.iter().filter_map(|(points, next)| Some(points.get(*next)?.x));
            let Some(x) = upcoming.reduce(f64::min).filter(|x| *x < to) else { return sums };
            for ((points, next), value) in cursors.iter_mut().zip(&mut values) {
                if !self.is_bars {
                    *value = area_at(points, next, x);
                    continue;
                }
                *value = [0.0; 3];
                while let Some(bar) = points.get(*next).filter(|bar| bar.x - x <= SAME_X * x.abs()) {
                    value[usize::from(bar.y < 0.0)] += or_zero(bar.y);
                    *next += 1;
                }
            }
            if self.is_bars {
                self.add_row(&mut sums, x, |index, side| values[index][side]);
                continue;
            }
            // Where an area starts or ends, the sums take an upright step.
            for moment in (0..3).filter(|&moment| moment == 1 || values.iter().any(|at| at[moment] != at[1]))
            {
                self.add_row(&mut sums, x, |index, side| Self::part(values[index][moment], side));
            }
        }
    }

    /// All the sums in one quick pass, for areas that share every x and have no gap.
    fn sum_aligned(self, series: &[&Store]) -> Option<Vec<Vec<DVec2>>> {
        let first = series.first().filter(|_| !self.is_bars && self.y == Projection::PLAIN)?.as_slice();
        let mut sums: Vec<Vec<DVec2>> = Vec::new();
        for side in 0..self.sides {
            for (index, one) in series.iter().map(|one| one.as_slice()).enumerate() {
                let (below, weight) =
                    sums.last().filter(|_| index > 0).map_or((first, 0.0), |below| (below, 1.0));
                let mut is_aligned = one.len() == first.len() && one.len() > 1;
                let mut list = Vec::with_capacity(one.len() + 2);
                list.push(dvec2(first.first()?.x, 0.0));
                list.extend(one.iter().zip(&below[index.min(1)..]).map(|(point, below)| {
                    let sum = below.y * weight + Self::part(point.y, side);
                    is_aligned &= (point.x == below.x) & (point.y - sum).is_finite();
                    dvec2(point.x, sum)
                }));
                list.push(dvec2(first.last()?.x, 0.0));
                sums.push(is_aligned.then_some(list)?);
            }
        }
        Some(sums)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sums_that_follow_their_series_equal_those_made_at_once() {
        for (seed, is_bars) in (0..12).zip([false, true].into_iter().cycle()) {
            let (mut rng, mut stack) = (fastrand::Rng::with_seed(seed), Stack::default());
            let (mut series, mut xs) = ([(); 3].map(|()| Store::default()), [0.0; 3]);
            for _ in 0..150 {
                for (one, x) in series.iter_mut().zip(&mut xs) {
                    for _ in 0..rng.u8(..4) {
                        *x += f64::from(rng.u8(..3));
                        one.extend([dvec2(*x, if rng.u8(..9) == 0 { f64::NAN } else { rng.f64() - 0.2 })]);
                    }
                    one.drop_first(one.as_slice().len().saturating_sub(rng.usize(60..70)));
                }
                stack.update(&series.each_ref(), is_bars, Projection::PLAIN);
                let fresh = stack.rules.map(|rules| rules.sum(&series.each_ref(), f64::MIN, f64::MAX));
                for (kept, fresh) in stack.sums.iter().zip(fresh.into_iter().flatten().map(Store::new)) {
                    assert_eq!(
                        (kept.as_slice(), kept.bounds()),
                        (fresh.as_slice(), fresh.bounds()),
                        "seed {seed}"
                    );
                }
            }
        }
    }
}
