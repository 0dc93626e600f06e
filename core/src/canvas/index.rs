//! Finding shapes and points by their bounds.

use glam::{DAffine2, DVec2};
use smallvec::SmallVec;
use static_aabb2d_index::{AABB, StaticAABB2DIndex, StaticAABB2DIndexBuilder};

use crate::geometry::Rect;

/// A rectangle precise enough for data such as timestamps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) min: DVec2,
    pub(crate) max: DVec2,
}

impl Bounds {
    pub(crate) const NOTHING: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub(crate) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points
            .into_iter()
            .filter(|point| point.is_finite())
            .fold(Self::NOTHING, |all, point| all.union(Self { min: point, max: point }))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn is_nothing(self) -> bool {
        self.min.x > self.max.x
    }

    fn holds(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    /// A corner that overflows goes as far as a number can, so that the rest is still inside.
    #[inline]
    pub(crate) fn mapped(self, mapping: &DAffine2) -> Self {
        if self.is_nothing() {
            return self;
        }
        let [left, right] = [self.min.x, self.max.x].map(|x| mapping.x_axis * x);
        let [top, bottom] = [self.min.y, self.max.y].map(|y| mapping.y_axis * y);
        let min = left.min(right) + top.min(bottom) + mapping.translation;
        let max = left.max(right) + top.max(bottom) + mapping.translation;
        if (max - min).is_finite() {
            return Self { min, max };
        }
        let corners = [self.min, self.max, self.min.with_x(self.max.x), self.max.with_x(self.min.x)];
        Self::around(corners.map(|corner| mapping.transform_point2(corner).clamp(DVec2::MIN, DVec2::MAX)))
    }

    #[inline]
    pub(crate) fn distance(self, point: DVec2) -> f64 {
        (self.min - point).max(point - self.max).max(DVec2::ZERO).length()
    }
}

/// Finds rectangles by where they are.
///
/// A tree sorts its items on a grid of 65,536 cells a side. One far outlier would put all the others in one cell, so
/// the outliers have a tree of their own.
#[derive(Debug)]
pub struct BoxIndex(Vec<PackedTree>);

#[derive(Debug)]
struct PackedTree {
    /// In the order that the tree was given them.
    items: Vec<u32>,
    tree: StaticAABB2DIndex<f64>,
}

/// Where the items that are no outliers lie: within so many interquartile ranges of the middle half of a sample.
fn usual_range(items: &[u32], bounds: &impl Fn(usize) -> Bounds) -> Bounds {
    const RANGES: f64 = 32.0;
    let [x, y] = [0, 1].map(|axis| {
        let sample = items.iter().step_by(items.len() / 256 + 1);
        let mut places: Vec<f64> = sample.map(|&item| bounds(item as usize).min[axis]).collect();
        places.sort_unstable_by(f64::total_cmp);
        let [low, high] =
            [1, 3].map(|quarter| places.get(places.len() * quarter / 4).copied().unwrap_or(0.0));
        (low - RANGES * (high - low), high + RANGES * (high - low))
    });
    Bounds { min: DVec2::new(x.0, y.0), max: DVec2::new(x.1, y.1) }
}

impl BoxIndex {
    /// Indexes those of `count` items that have bounds.
    pub(crate) fn new(count: usize, bounds: impl Fn(usize) -> Bounds) -> Self {
        let items: Vec<u32> = (0..count as u32).filter(|&item| !bounds(item as usize).is_nothing()).collect();
        let usual = usual_range(&items, &bounds);
        let (near, far) = items.into_iter().partition(|&item| usual.holds(bounds(item as usize)));
        Self([near, far].into_iter().filter_map(|items| PackedTree::new(items, &bounds)).collect())
    }

    /// Indexes some rectangles.
    pub fn of_rects(rects: &[Rect]) -> Self {
        Self::new(rects.len(), |item| Bounds {
            min: rects[item].min.as_dvec2(),
            max: rects[item].max.as_dvec2(),
        })
    }

    /// The items whose bounds touch a rectangle, in no order.
    pub fn touching(&self, rect: Rect) -> impl Iterator<Item = usize> {
        self.within(rect.min.as_dvec2(), rect.max.as_dvec2())
    }

    /// The items whose bounds hold a point, in no order.
    pub(crate) fn at(&self, point: DVec2) -> impl Iterator<Item = usize> {
        self.within(point, point)
    }

    fn within(&self, min: DVec2, max: DVec2) -> impl Iterator<Item = usize> {
        self.0.iter().flat_map(move |part| {
            part.tree.query_iter(min.x, min.y, max.x, max.y).map(|at| part.items[at] as usize)
        })
    }

    /// Visits the items in boxes whose `distance` is within `limit`, nearer boxes first. `visit` may lower the limit.
    pub(crate) fn search(
        &self,
        mut limit: f64,
        distance: impl Fn(Bounds) -> f64,
        mut visit: impl FnMut(usize, &mut f64),
    ) {
        self.0.iter().for_each(|part| part.search(&mut limit, &distance, &mut visit));
    }
}

impl PackedTree {
    fn new(items: Vec<u32>, bounds: &impl Fn(usize) -> Bounds) -> Option<Self> {
        let mut tree = StaticAABB2DIndexBuilder::new(items.len());
        for Bounds { min, max } in items.iter().map(|&item| bounds(item as usize)) {
            tree.add(min.x, min.y, max.x, max.y);
        }
        Some(Self { tree: tree.build().ok().filter(|_| !items.is_empty())?, items })
    }

    /// The library's own search takes both axes to be in one unit, which those of a plot are not.
    fn search(
        &self,
        limit: &mut f64,
        distance: &impl Fn(Bounds) -> f64,
        visit: &mut impl FnMut(usize, &mut f64),
    ) {
        let tree = &self.tree;
        let (boxes, links, level_ends) = (tree.all_boxes(), tree.all_box_indices(), tree.level_bounds());
        let away = |AABB { min_x, min_y, max_x, max_y }| {
            distance(Bounds { min: DVec2::new(min_x, min_y), max: DVec2::new(max_x, max_y) })
        };
        // Each box with its distance and its level. The items are at level 0.
        let mut pending = SmallVec::<[_; 32]>::from_elem((0.0, boxes.len() - 1, level_ends.len() - 1), 1);
        while let Some((distance, at, level)) = pending.pop() {
            if distance > *limit {
                continue;
            }
            let children = links[at]..level_ends[level - 1].min(links[at] + tree.node_size());
            if level == 1 {
                children.for_each(|at| visit(self.items[links[at]] as usize, limit));
            } else {
                let first = pending.len();
                let children = children.map(|at| (away(boxes[at]), at, level - 1));
                pending.extend(children.filter(|(distance, ..)| distance <= limit));
                pending[first..].sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_does_not_make_a_search_visit_everything() {
        let point = |item: usize| match item {
            5000 => DVec2::splat(1e9),
            _ => DVec2::new((item * 7919 % 10_007) as f64, (item * 104_729 % 9973) as f64),
        };
        let index = BoxIndex::new(10_000, |item| Bounds::around([point(item)]));
        for wanted in [17, 5000, 9000] {
            let (mut visited, mut found) = (0, Vec::new());
            index.search(
                1.0,
                |bounds| bounds.distance(point(wanted)),
                |item, _| {
                    visited += 1;
                    found.extend((point(item) == point(wanted)).then_some(item));
                },
            );
            assert!(found == [wanted] && visited < 100, "{found:?} among {visited}");
        }
    }
}
