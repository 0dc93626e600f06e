//! A spatial index: a balanced tree of boxes, built once by splitting at medians.

use glam::{DAffine2, DVec2};

const LEAF: usize = 16;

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

    pub(crate) fn intersects(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    /// A corner that overflows goes as far as a number can, so that the rest is still inside.
    pub(crate) fn mapped(self, mapping: &DAffine2) -> Self {
        if self.is_nothing() {
            return self;
        }
        let corners = [self.min, self.max, self.min.with_x(self.max.x), self.max.with_x(self.min.x)];
        Self::around(corners.map(|corner| mapping.transform_point2(corner).clamp(DVec2::MIN, DVec2::MAX)))
    }

    pub(crate) fn distance(self, point: DVec2) -> f64 {
        (self.min - point).max(point - self.max).max(DVec2::ZERO).length()
    }
}

#[derive(Debug)]
pub(crate) struct BoxIndex {
    /// Each node has half of its parent's part of these.
    items: Box<[u32]>,
    /// The children of node `n` are `2n + 1` and `2n + 2`.
    nodes: Vec<Bounds>,
}

impl BoxIndex {
    /// Indexes those of `count` items that have bounds. It costs `O(n log n)`.
    pub(crate) fn new(count: usize, bounds: impl Fn(usize) -> Bounds) -> Self {
        let located =
            (0..count).map(|item| (bounds(item), item as u32)).filter(|(bounds, _)| !bounds.is_nothing());
        let mut centers: Vec<_> =
            located.map(|(bounds, item)| (bounds.min.midpoint(bounds.max), item)).collect();
        let mut nodes = vec![Bounds::NOTHING; 2 * centers.len().div_ceil(LEAF).next_power_of_two()];
        split(&mut centers, 0, &mut nodes, &bounds);
        Self { items: centers.into_iter().map(|(_, item)| item).collect(), nodes }
    }

    /// Visits the items in boxes whose `distance` is within `limit`, nearer boxes first. `visit` may lower the limit.
    pub(crate) fn search(
        &self,
        mut limit: f64,
        distance: impl Fn(Bounds) -> f64,
        mut visit: impl FnMut(usize, &mut f64),
    ) {
        let mut pending = vec![(distance(self.nodes[0]), 0, &self.items[..])];
        while let Some((away, node, items)) = pending.pop() {
            if away > limit {
                continue;
            }
            if items.len() <= LEAF {
                items.iter().for_each(|&item| visit(item as usize, &mut limit));
                continue;
            }
            let (low, high) = items.split_at(items.len() / 2);
            let [a, b] = [(2 * node + 1, low), (2 * node + 2, high)]
                .map(|(node, items)| (distance(self.nodes[node]), node, items));
            pending.extend(if a.0 < b.0 { [b, a] } else { [a, b] });
        }
    }
}

fn split(items: &mut [(DVec2, u32)], node: usize, nodes: &mut [Bounds], bounds: &impl Fn(usize) -> Bounds) {
    nodes[node] = if items.len() <= LEAF {
        items.iter().map(|(_, item)| bounds(*item as usize)).fold(Bounds::NOTHING, Bounds::union)
    } else {
        // Axes take turns, because the two may be in different units.
        let (axis, half) = ((node + 1).ilog2() as usize % 2, items.len() / 2);
        items.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        let (low, high) = items.split_at_mut(half);
        split(low, 2 * node + 1, nodes, bounds);
        split(high, 2 * node + 2, nodes, bounds);
        nodes[2 * node + 1].union(nodes[2 * node + 2])
    };
}
