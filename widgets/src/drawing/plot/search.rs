//! Finds points in a store, whatever their order. Where x is more or less in order, it costs `O(log n)`.

use std::ops::Range;

use tilepane_core::glam::DVec2;

use super::bounds::Bounds;
use super::store::Store;

/// Values of x that are nearer than this share of themselves differ only by rounding.
pub(super) const SAME_X: f64 = 4.0 * f64::EPSILON;

impl Store {
    /// Gives `visit` stretches of indices that together are the points in `window`, with their bounds.
    fn stretches(&self, window: Bounds, mut visit: impl FnMut(Range<usize>, Bounds)) {
        self.walk(|indices, block| {
            let is_inside = !block.has_gap && window.holds(block.bounds);
            if is_inside {
                visit(indices, block.bounds);
            }
            !is_inside && window.intersects(block.bounds)
        });
    }

    pub(super) fn bounds_within(&self, window: Bounds) -> Bounds {
        let mut all = Bounds::NOTHING;
        self.walk(|_, block| {
            let is_inside = window.holds(block.bounds);
            if is_inside {
                all = all.union(block.bounds);
            }
            !is_inside && window.intersects(block.bounds)
        });
        all
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.bounds_within(Bounds::EVERYTHING)
    }

    pub(super) fn count_within(&self, window: Bounds) -> usize {
        let mut count = 0;
        self.stretches(window, |indices, _| count += indices.len());
        count
    }

    /// Visits the points in `window` in their order, with their indices.
    pub(super) fn each_within(&self, window: Bounds, mut visit: impl FnMut(usize, DVec2)) {
        self.stretches(window, |indices, _| indices.for_each(|index| visit(index, self.as_slice()[index])));
    }

    /// The index of the first of the points in `window` that have the least `distance`.
    pub(super) fn nearest_within(&self, window: Bounds, distance: impl Fn(DVec2) -> f64) -> Option<usize> {
        let mut best: Option<(usize, f64)> = None;
        self.each_within(window, |index, point| {
            let distance = distance(point);
            if best.is_none_or(|(_, least)| distance < least) {
                best = Some((index, distance));
            }
        });
        best.map(|(index, _)| index)
    }

    /// The index of the point from `min` to `max` whose x is nearest to the target's, and of those the one whose y
    /// is. There is none if a gap is nearer.
    pub(super) fn nearest_by_x(&self, target: DVec2, [min, max]: [f64; 2]) -> Option<usize> {
        let before = self.bounds_within(Bounds::between(min, target.x.min(max))).max.x;
        let after = self.bounds_within(Bounds::between(target.x.max(min), max)).min.x;
        let x = if target.x - before <= after - target.x { before } else { after };
        let window = Some(Bounds::between(x, x)).filter(|_| x.is_finite())?;
        let index = self.nearest_within(window, |point| (point.y - target.y).abs())?;
        let is_nearer_gap =
            |point: &DVec2| !point.y.is_finite() && (point.x - target.x).abs() < (x - target.x).abs();
        let mut is_in_gap = self.as_slice()[index.saturating_sub(1)..].iter().take(3).any(is_nearer_gap);
        if !self.is_ordered() {
            // The gap that is next along x may be anywhere among the points.
            self.walk(|indices, block| {
                is_in_gap |= block.has_gap && is_nearer_gap(&self.as_slice()[indices.start]);
                block.has_gap && !is_in_gap
            });
        }
        (!is_in_gap).then_some(index)
    }

    /// The y of each line between neighbours where it crosses `x`.
    pub(super) fn crossings(&self, x: f64, mut visit: impl FnMut(f64)) {
        let points = self.as_slice();
        self.walk(|indices, block| {
            if let Some((&from, &to)) = points.get(indices.end - 1).zip(points.get(indices.end))
                && (from.x < x) != (to.x < x)
                && from.is_finite()
                && to.is_finite()
            {
                visit(height_at(from, to, x));
            }
            block.bounds.min.x < x && x <= block.bounds.max.x
        });
    }

    /// The least distance between two different values of x.
    pub(super) fn spacing(&self) -> Option<f64> {
        fn least(points: &[DVec2]) -> Option<f64> {
            let gaps =
                points.windows(2).map(|pair| ((pair[1].x - pair[0].x).abs(), pair[0].x.abs() * SAME_X));
            gaps.filter(|(gap, rounding)| gap.is_normal() && gap > rounding)
                .map(|(gap, _)| gap)
                .reduce(f64::min)
        }
        if self.is_ordered() { least(self.as_slice()) } else { least(&self.sorted()) }
    }

    /// The points by ascending x. One without an x stays as a gap after the point before it.
    pub(super) fn sorted(&self) -> Vec<DVec2> {
        let mut last = None;
        let placed = self.as_slice().iter().filter_map(|point| {
            last = Some(point.x).filter(|x| x.is_finite()).or(last);
            Some(if point.x.is_finite() { *point } else { DVec2::new(last?, f64::NAN) })
        });
        let mut points: Vec<_> = placed.collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        points
    }
}

/// The y at `x` of the line through two points. Halves keep the differences finite.
#[inline]
pub(super) fn height_at(from: DVec2, to: DVec2, x: f64) -> f64 {
    let share = (x / 2.0 - from.x / 2.0) / (to.x / 2.0 - from.x / 2.0);
    from.y * (1.0 - share) + to.y * share
}

#[cfg(test)]
mod tests {
    use tilepane_core::glam::dvec2;

    use super::*;

    #[test]
    fn a_store_that_changes_at_both_ends_answers_as_a_plain_list_does() {
        let (mut rng, mut store, mut list) = (fastrand::Rng::with_seed(1), Store::default(), Vec::new());
        let mut x = 0.0;
        for _ in 0..400 {
            let point = |_| {
                x += if rng.u16(..900) == 0 { -3.0 } else { 1.0 };
                dvec2(x, if rng.u8(..50) == 0 { f64::NAN } else { rng.f64() })
            };
            let new: Vec<_> = (0..list.len() % 97 + 1).map(point).collect();
            list.extend(&new);
            store.extend(new);
            let dropped = rng.usize(..=list.len().min(90));
            list.drain(..dropped);
            store.drop_first(dropped);
            assert_eq!(store.is_ascending(), list.is_sorted_by_key(|point: &DVec2| point.x));

            let window = Bounds { min: dvec2(x - rng.f64() * 900.0, 0.0), max: dvec2(x - 5.0, 0.9) };
            let inside =
                list.iter().map(|&min| Bounds { min, max: min }).filter(|point| window.holds(*point));
            assert_eq!(store.count_within(window), inside.clone().count());
            assert_eq!(store.bounds_within(window), inside.fold(Bounds::NOTHING, Bounds::union));
        }
    }

    #[test]
    fn a_search_among_a_million_points_visits_few_blocks() {
        let store = Store::new((0..1_000_000).map(|x| dvec2(f64::from(-x), 0.0)).collect());
        let (window, mut visited) = (Bounds::between(-777_777.0, -123_456.0), 0);
        store.stretches(window, |_, _| visited += 1);
        assert!(visited < 100 && store.count_within(window) == 654_322, "{visited}");
    }
}
