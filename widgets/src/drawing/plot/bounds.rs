//! Rectangles of values.

use tilepane_core::glam::{DVec2, dvec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bounds {
    pub(super) min: DVec2,
    pub(super) max: DVec2,
}

impl Bounds {
    pub(super) const NOTHING: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
    pub(super) const EVERYTHING: Self = Self { min: DVec2::MIN, max: DVec2::MAX };

    /// Every y, from one x to another.
    pub(super) fn between(min: f64, max: f64) -> Self {
        Self { min: dvec2(min, f64::MIN), max: dvec2(max, f64::MAX) }
    }

    #[inline]
    pub(super) fn is_nothing(self) -> bool {
        self.min.x > self.max.x
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(super) fn holds(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
    }

    #[inline]
    pub(super) fn intersects(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }
}
