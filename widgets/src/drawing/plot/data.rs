//! The points of a series, as a program keeps them.

use std::collections::VecDeque;
use std::fmt::Debug;
use std::sync::Arc;

use tilepane_core::glam::{DVec2, Vec2};

use super::point::{Exact, PlotPoint, Precision};
use super::store::Store;

/// From this many points in no order, which are most likely dots, indexing them would hold a frame up.
const INDEXED_AHEAD: usize = 100_000;

/// What is known of points beyond their `f64`s.
#[derive(Clone, Debug, Default)]
struct Detail {
    precision: [Precision; 2],
    /// Those of the last points, from the first that has one.
    remainders: VecDeque<Vec2>,
}

impl Detail {
    /// Notes each point as it is taken. The first has this index.
    fn coordinates<P: PlotPoint>(
        &mut self,
        points: impl IntoIterator<Item = P>,
        first: usize,
    ) -> impl Iterator<Item = DVec2> {
        self.precision = [0, 1].map(|axis| self.precision[axis].max(P::PRECISION[axis]));
        points.into_iter().enumerate().map(move |(index, point)| {
            let remainder = point.remainder();
            if remainder != Vec2::ZERO || !self.remainders.is_empty() {
                self.remainders.push_back(remainder);
            }
            point.at(first + index)
        })
    }

    /// Of one of so many points.
    #[inline]
    fn remainder(&self, index: usize, count: usize) -> Vec2 {
        (index + self.remainders.len()).checked_sub(count).map_or(Vec2::ZERO, |index| self.remainders[index])
    }
}

#[derive(Clone, Debug, Default)]
struct Shared {
    store: Store,
    detail: Detail,
}

/// The points of a long or a growing series. Keep it in your state, and pass a reference to the plot.
///
/// Adding and dropping points costs only what changed. Clones share the points and compare equal only to each other,
/// until one of them changes, which copies it.
///
/// ```
/// # use tilepane_widgets::PlotData;
/// let mut squares = PlotData::new((0..10_000).map(|x| (x, x * x)));
/// squares.push((10_000, 100_000_000));
/// squares.drop_before(3.0);
/// assert_eq!((squares.len(), squares.as_slice()[0].y), (9998, 9.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct PlotData(Arc<Shared>);

impl PartialEq for PlotData {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl PlotData {
    /// Copies and indexes the points, on any thread.
    pub fn new(points: impl IntoIterator<Item: PlotPoint>) -> Self {
        let mut data = Self::default();
        data.extend(points);
        if data.len() >= INDEXED_AHEAD && !data.store().is_ordered() {
            data.store().dots();
        }
        data
    }

    /// The points, as they were given but for rounding to `f64`.
    pub fn as_slice(&self) -> &[DVec2] {
        self.store().as_slice()
    }

    /// How many points it has.
    pub fn len(&self) -> usize {
        self.as_slice().len()
    }

    /// Whether it has no points.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a point to the end. The x of a lone number is how many points came before it, dropped ones included.
    pub fn push(&mut self, point: impl PlotPoint) {
        self.extend([point]);
    }

    /// Adds points to the end, like [`push`](Self::push).
    pub fn extend(&mut self, points: impl IntoIterator<Item: PlotPoint>) {
        let Shared { store, detail } = Arc::make_mut(&mut self.0);
        store.extend(detail.coordinates(points, store.version().added));
    }

    /// Drops points from the start, until at most `count` are left.
    pub fn keep_last(&mut self, count: usize) {
        if let Some(excess @ 1..) = self.len().checked_sub(count) {
            let Shared { store, detail } = Arc::make_mut(&mut self.0);
            store.drop_first(excess);
            detail.remainders.drain(..detail.remainders.len().saturating_sub(count));
        }
    }

    /// Drops points from the start, up to the first whose x is at least `x`. A NaN drops none.
    pub fn drop_before(&mut self, x: f64) {
        let old = self.as_slice().iter().take_while(|point| point.x < x || (point.x.is_nan() && !x.is_nan()));
        self.keep_last(self.len() - old.count());
    }

    /// Drops all the points. Lone numbers start at 0 again.
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// A value that changes when the points do. Give a [`memo`](tilepane_core::memo) this rather than a clone, which
    /// would have the next change copy them all.
    pub fn revision(&self) -> impl Copy + Debug + PartialEq + use<> {
        self.store().version()
    }

    pub(super) fn store(&self) -> &Store {
        &self.0.store
    }

    pub(super) fn precision(&self, axis: usize) -> Precision {
        self.0.detail.precision[axis]
    }

    pub(super) fn has_remainders(&self) -> bool {
        !self.0.detail.remainders.is_empty()
    }

    #[inline]
    pub(super) fn remainder(&self, index: usize) -> Vec2 {
        self.0.detail.remainder(index, self.len())
    }

    /// How many of its last points the `new` ones start with, if they do.
    fn overlap(&self, new: &[DVec2], detail: &Detail) -> Option<usize> {
        // Bits make a NaN equal to itself.
        let bits = |point: &DVec2| point.to_array().map(f64::to_bits);
        let (old, first) = (self.as_slice(), new.first().map(bits));
        let start =
            old.iter().position(|point| Some(bits(point)) == first).or(old.is_empty().then_some(0))?;
        let kept = old.len() - start;
        let is_as_exact = |index| self.remainder(start + index) == detail.remainder(index, new.len());
        let is_same = self.0.detail.precision == detail.precision
            && old[start..].iter().zip(new.get(..kept)?).all(|(old, new)| bits(old) == bits(new))
            && (!self.has_remainders() && detail.remainders.is_empty() || (0..kept).all(is_as_exact));
        is_same.then_some(kept)
    }

    pub(super) fn exact(&self, index: usize, axis: usize) -> Exact {
        Exact::new(self.as_slice()[index][axis], self.remainder(index)[axis], self.precision(axis))
    }
}

/// What a series is made from: a [`PlotData`], or any array, slice or iterator of [`PlotPoint`]s. Those are
/// copied and compared in every run of the view.
pub struct SeriesData(Source);

enum Source {
    Shared(PlotData),
    Copied(Vec<DVec2>, Detail),
}

impl From<&PlotData> for SeriesData {
    fn from(data: &PlotData) -> Self {
        Self(Source::Shared(data.clone()))
    }
}

impl<I: IntoIterator<Item: PlotPoint>> From<I> for SeriesData {
    fn from(points: I) -> Self {
        let mut detail = Detail::default();
        let points = detail.coordinates(points, 0).collect();
        Self(Source::Copied(points, detail))
    }
}

impl SeriesData {
    /// Takes the `last` run's copy on to the new points if they continue it, and so keeps all that is cached of it.
    /// A program's own data is not kept, or changing it would copy it.
    pub(super) fn share(self, last: &mut Option<PlotData>) -> PlotData {
        let (points, detail) = match self.0 {
            Source::Shared(data) => {
                *last = None;
                return data;
            }
            Source::Copied(points, detail) => (points, detail),
        };
        let continued = last.take().and_then(|data| Some((data.overlap(&points, &detail)?, data)));
        let data = match continued {
            Some((kept, mut data)) => {
                data.keep_last(kept);
                let shared = Arc::make_mut(&mut data.0);
                shared.store.extend(points[kept..].iter().copied());
                shared.detail = detail;
                data
            }
            None => PlotData(Arc::new(Shared { store: Store::new(points), detail })),
        };
        last.insert(data).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_continued_only_by_points_that_start_as_it_ends() {
        let mut last = None;
        let mut share = |points: &[(i64, i64)]| {
            let data = SeriesData::from(points).share(&mut last);
            let given = (0..data.len()).map(|index| data.exact(index, 0));
            assert!(
                given.map(|x| x.value as i64 + x.remainder as i64).eq(points.iter().map(|point| point.0))
            );
            assert!(
                data.as_slice().iter().map(|point| point.y as i64).eq(points.iter().map(|point| point.1))
            );
            data.store().version()
        };
        let far = 1 << 60;
        let first = share(&[(0, 5), (1, 6), (2, 7)]);
        assert_eq!(share(&[(0, 5), (1, 6), (2, 7)]), first);
        let moved = share(&[(1, 6), (2, 7), (3, 8), (far + 1, 9)]);
        assert!(moved.continues(first) && (moved.dropped, moved.added) == (1, 5));
        let nudged = share(&[(2, 7), (3, 8), (far + 2, 9)]);
        let edited = share(&[(2, 7), (3, 0), (far + 2, 9)]);
        let shortened = share(&[(2, 7), (3, 0)]);
        assert!(!nudged.continues(moved) && !edited.continues(nudged) && !shortened.continues(edited));
        assert_eq!(share(&[]), share(&[]));
    }
}
