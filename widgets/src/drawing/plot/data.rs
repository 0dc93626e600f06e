//! The points of a series.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use tilepane_core::canvas::Points;
use tilepane_core::glam::{DVec2, Vec2};

use crate::Number;

/// A dense line is reduced this many points at a time.
pub(super) const BLOCK: usize = 64;

/// One item of a series: a pair of numbers, a vector, or a lone number whose x is its index.
pub trait PlotPoint {
    /// Its coordinates, as the item at `index`.
    fn at(&self, index: usize) -> DVec2;
}

impl<X: Number, Y: Number> PlotPoint for (X, Y) {
    fn at(&self, _: usize) -> DVec2 {
        DVec2::new(self.0.to_f64(), self.1.to_f64())
    }
}

impl<T: Number> PlotPoint for [T; 2] {
    fn at(&self, index: usize) -> DVec2 {
        (self[0], self[1]).at(index)
    }
}

impl PlotPoint for DVec2 {
    fn at(&self, _: usize) -> DVec2 {
        *self
    }
}

impl PlotPoint for Vec2 {
    fn at(&self, _: usize) -> DVec2 {
        self.as_dvec2()
    }
}

impl<T: PlotPoint> PlotPoint for &T {
    fn at(&self, index: usize) -> DVec2 {
        T::at(self, index)
    }
}

macro_rules! lone_numbers {
    ($($number:ty),*) => {$(
        impl PlotPoint for $number {
            fn at(&self, index: usize) -> DVec2 {
                (index, *self).at(index)
            }
        }
    )*};
}

lone_numbers!(f32, f64, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

fn coordinates(points: impl IntoIterator<Item: PlotPoint>) -> impl Iterator<Item = DVec2> {
    points.into_iter().enumerate().map(|(index, point)| point.at(index))
}

/// The points of a long series. Clones share them and compare equal only to each other, so make them once and
/// keep them in your state.
///
/// ```
/// # use tilepane_widgets::PlotData;
/// let squares = PlotData::new((0..10_000).map(|x| (x, x * x)));
/// assert_eq!(squares.as_slice()[3].y, 9.0);
/// ```
#[derive(Clone, Debug)]
pub struct PlotData(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    points: Points,
    is_sorted: bool,
    spacing: OnceLock<Option<f64>>,
    extremes: OnceLock<Box<[Option<[DVec2; 4]>]>>,
}

impl PartialEq for PlotData {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Default for PlotData {
    fn default() -> Self {
        Self::new([0.0; 0])
    }
}

impl PlotData {
    /// Copies and indexes the points. A million take about a tenth of a second, on any thread.
    pub fn new(points: impl IntoIterator<Item: PlotPoint>) -> Self {
        let points = Points::new(coordinates(points));
        let is_sorted = points.as_slice().is_sorted_by_key(|point| point.x);
        Self(Arc::new(Shared { points, is_sorted, spacing: OnceLock::new(), extremes: OnceLock::new() }))
    }

    /// The points, as they were given.
    pub fn as_slice(&self) -> &[DVec2] {
        self.0.points.as_slice()
    }

    pub(super) fn points(&self) -> &Points {
        &self.0.points
    }

    pub(super) fn is_sorted(&self) -> bool {
        self.0.is_sorted
    }

    /// Covers the points from `min` to `max` along x, and their neighbours on both sides.
    pub(super) fn around(&self, min: f64, max: f64) -> Range<usize> {
        let points = self.as_slice();
        if !self.is_sorted() {
            return 0..points.len();
        }
        let start = points.partition_point(|point| point.x < min).saturating_sub(1);
        start..(points.partition_point(|point| point.x <= max) + 1).clamp(start, points.len())
    }

    /// The first, lowest, highest and last point of each whole block that has no gap. They are all that shows of
    /// one that lies in a column of pixels.
    pub(super) fn extremes(&self) -> &[Option<[DVec2; 4]>] {
        let of_block = |points: &[DVec2; BLOCK]| {
            let lowest =
                points.iter().fold(points[0], |best, point| if point.y < best.y { *point } else { best });
            let highest =
                points.iter().fold(points[0], |best, point| if point.y > best.y { *point } else { best });
            points.iter().all(|point| point.is_finite()).then_some([
                points[0],
                lowest,
                highest,
                points[BLOCK - 1],
            ])
        };
        self.0.extremes.get_or_init(|| self.as_slice().as_chunks().0.iter().map(of_block).collect())
    }

    /// The least distance between two different values of x.
    pub(super) fn spacing(&self) -> Option<f64> {
        *self.0.spacing.get_or_init(|| {
            let mut xs: Vec<f64> = self.as_slice().iter().map(|point| point.x).collect();
            xs.sort_unstable_by(f64::total_cmp);
            xs.windows(2).map(|pair| pair[1] - pair[0]).filter(|gap| gap.is_normal()).reduce(f64::min)
        })
    }
}

/// What a series is made from: a [`PlotData`], or any array, slice or iterator of [`PlotPoint`]s. Those are
/// copied and compared in every run of the view, which suits a few thousand.
pub struct SeriesData(Source);

enum Source {
    Shared(PlotData),
    Copied(Vec<DVec2>),
}

impl From<&PlotData> for SeriesData {
    fn from(data: &PlotData) -> Self {
        Self(Source::Shared(data.clone()))
    }
}

impl<I: IntoIterator<Item: PlotPoint>> From<I> for SeriesData {
    fn from(points: I) -> Self {
        Self(Source::Copied(coordinates(points).collect()))
    }
}

impl SeriesData {
    /// Keeps the address of the `last` run's data if the points are the same, and so all that is cached by it.
    pub(super) fn share(&self, last: Option<&PlotData>) -> PlotData {
        let bits = |point: &DVec2| point.to_array().map(f64::to_bits);
        match &self.0 {
            Source::Shared(data) => data.clone(),
            Source::Copied(points) => last
                .filter(|last| last.as_slice().iter().map(bits).eq(points.iter().map(bits)))
                .map_or_else(|| PlotData::new(points), PlotData::clone),
        }
    }
}
