//! Many points or lines that are drawn alike, from geometry that is shared and compared by address.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use glam::{DAffine2, DVec2, Vec2};

use super::index::{Bounds, BoxIndex};
use crate::Color;
use crate::geometry::Rect;

/// Items are culled this many at a time.
const CHUNK: usize = 512;
/// From this many items, building the index at the first hover would drop a frame.
const INDEXED_AHEAD: usize = 100_000;

/// The items behind [`Points`] or [`Lines`].
pub struct Batch {
    ends: Box<[DVec2]>,
    ends_per_item: usize,
    chunks: Box<[Bounds]>,
    bounds: Bounds,
    index: OnceLock<BoxIndex>,
}

impl Batch {
    fn new(ends: Box<[DVec2]>, ends_per_item: usize) -> Arc<Self> {
        let chunks: Box<[Bounds]> =
            ends.chunks(CHUNK * ends_per_item).map(|chunk| Bounds::around(chunk.iter().copied())).collect();
        let bounds = chunks.iter().copied().fold(Bounds::NOTHING, Bounds::union);
        let batch = Self { ends, ends_per_item, chunks, bounds, index: OnceLock::new() };
        if batch.count() >= INDEXED_AHEAD {
            batch.index();
        }
        Arc::new(batch)
    }

    pub(crate) fn count(&self) -> usize {
        self.ends.len() / self.ends_per_item
    }

    /// The memory that its items take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.ends)
    }

    /// Whether each item is a line rather than a point.
    #[inline]
    pub fn has_lines(&self) -> bool {
        self.ends_per_item == 2
    }

    /// Both ends of an item, which are the same for a point.
    #[inline]
    fn item(&self, index: usize) -> [DVec2; 2] {
        let first = index * self.ends_per_item;
        [self.ends[first], self.ends[first + self.ends_per_item - 1]]
    }

    fn index(&self) -> &BoxIndex {
        self.index.get_or_init(|| BoxIndex::new(self.count(), |index| Bounds::around(self.item(index))))
    }

    /// Gives `visit` the mapped ends of the items in a range that may touch the box from `min` to `max`, in order.
    #[inline]
    pub fn visit(
        &self,
        items: Range<usize>,
        mapping: &DAffine2,
        (min, max): (DVec2, DVec2),
        mut visit: impl FnMut([DVec2; 2]),
    ) {
        for chunk in items.start / CHUNK..items.end.div_ceil(CHUNK) {
            if !self.chunks[chunk].mapped(mapping).intersects(Bounds { min, max }) {
                continue;
            }
            for index in (chunk * CHUNK).max(items.start)..((chunk + 1) * CHUNK).min(items.end) {
                let [a, b] = self.item(index).map(|end| mapping.transform_point2(end));
                if (Bounds { min: a.min(b), max: a.max(b) }).intersects(Bounds { min, max })
                    && (a + b).is_finite()
                {
                    visit([a, b]);
                }
            }
        }
    }

    /// The first of the items nearest to `point` after `mapping`, with the way from it to the point.
    fn nearest(&self, point: DVec2, mapping: &DAffine2, within: f64) -> Option<(usize, DVec2)> {
        let mut best: Option<(usize, DVec2)> = None;
        self.index().search(
            within,
            |bounds| bounds.mapped(mapping).distance(point),
            |index, limit| {
                let [a, b] = self.item(index).map(|end| mapping.transform_point2(end));
                let share = if a == b {
                    0.0
                } else {
                    ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)
                };
                let away = point - (a + (b - a) * share);
                let distance = away.length();
                if distance < *limit || (distance == *limit && best.is_none_or(|(other, _)| index < other)) {
                    (best, *limit) = (Some((index, away)), distance);
                }
            },
        );
        best
    }
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} items", self.count())
    }
}

/// Any number of points, to draw in bulk. Clones share them and compare equal only to each other, so make them
/// once and keep them in your state. A point that is NaN or infinite is left out.
///
/// ```
/// # use tilepane_core::{canvas::Points, glam::{DAffine2, vec2}};
/// let points = Points::new([(0.0, 0.0), (10.0, 5.0)]);
/// assert_eq!(points.nearest(vec2(9.0, 5.0), DAffine2::IDENTITY, 4.0), Some(1));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Points(pub(crate) Arc<Batch>);

impl Points {
    /// Takes `Vec2`s, `DVec2`s, or pairs of `f64`. A million take about a tenth of a second, on any thread.
    pub fn new(points: impl IntoIterator<Item = impl Into<DVec2>>) -> Self {
        Self(Batch::new(points.into_iter().map(Into::into).collect(), 1))
    }

    /// The points, as they were given.
    pub fn as_slice(&self) -> &[DVec2] {
        &self.0.ends
    }

    /// The least and the greatest coordinates, unless no point is finite.
    pub fn bounds(&self) -> Option<(DVec2, DVec2)> {
        let Bounds { min, max } = self.0.bounds;
        (!self.0.bounds.is_nothing()).then_some((min, max))
    }

    /// The index of the point that `mapping` puts nearest to `position`, if one is `within` that distance. Of
    /// equally near ones it is the first. It costs `O(log n)`.
    pub fn nearest(&self, position: Vec2, mapping: DAffine2, within: f32) -> Option<usize> {
        Some(self.0.nearest(position.as_dvec2(), &mapping, within.into())?.0)
    }
}

/// Any number of straight lines, to draw in bulk. They are shared like [`Points`].
#[derive(Clone, Debug, PartialEq)]
pub struct Lines(pub(crate) Arc<Batch>);

impl Lines {
    /// Takes the two ends of each line. A line with a NaN or infinite end is left out.
    pub fn new(lines: impl IntoIterator<Item = [impl Into<DVec2>; 2]>) -> Self {
        Self(Batch::new(lines.into_iter().flatten().map(Into::into).collect(), 2))
    }

    /// The ends of each line, as they were given.
    pub fn as_slice(&self) -> &[[DVec2; 2]] {
        self.0.ends.as_chunks().0
    }
}

/// The form of bulk points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marker {
    /// A disc.
    #[default]
    Circle,
    /// An upright square.
    Square,
}

/// Some items of a batch, with how they are drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Bulk {
    /// The items.
    pub batch: Arc<Batch>,
    /// Which of them.
    pub items: Range<usize>,
    /// From their coordinates to the mark's.
    pub mapping: DAffine2,
    /// The width of a point or a line.
    pub size: f32,
    /// The form of a point.
    pub marker: Marker,
    /// The colour of each item.
    pub color: Color,
    /// Whether they may take several frames to draw.
    pub progressive: bool,
}

impl Bulk {
    /// The bounds of the items' centres after `mapping`.
    pub(crate) fn hull(&self) -> Rect {
        let bounds = if self.items.len() == 1 {
            Bounds::around(self.batch.item(self.items.start))
        } else {
            self.batch.bounds
        };
        let Bounds { min, max } = bounds.mapped(&self.mapping);
        Rect::new(min.as_vec2(), max.as_vec2()).intersection(Rect::EVERYTHING)
    }

    /// The item at a point, where items are `size` wide after `transform`.
    pub(crate) fn item_at(&self, point: Vec2, transform: DAffine2, size: f32, margin: f32) -> Option<usize> {
        let (half, margin) = (f64::from(size) / 2.0, f64::from(margin));
        let corner = if self.marker == Marker::Square { half * std::f64::consts::SQRT_2 } else { half };
        let (index, away) =
            self.batch.nearest(point.as_dvec2(), &(transform * self.mapping), corner.max(half + margin))?;
        (away.length() <= half + margin || away.abs().max_element() <= half).then_some(index)
    }
}
