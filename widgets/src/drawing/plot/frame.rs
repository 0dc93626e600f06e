//! The ranges that a plot shows, and where their coordinates are on its canvas.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DAffine2, DVec2, Vec2, dvec2};

use super::bounds::Bounds;

/// Ranges are kept within this, so that their differences and sums are finite.
const LARGEST: f64 = f64::MAX / 4.0;
/// The shortest range, as a share of its coordinates. In a shorter one, rounding would show.
const PRECISION: f64 = 1e-12;
/// A shorter range would have more pixels to the unit than a number can say.
const SHORTEST: f64 = 1e-303;

/// A range of one axis that is finite and long enough to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub(super) min: f64,
    pub(super) max: f64,
}

impl Span {
    /// Takes two numbers that are not NaN, in either order.
    pub(super) fn new(a: f64, b: f64) -> Self {
        let [min, max] = [a.min(b), a.max(b)].map(|end| end.clamp(-LARGEST, LARGEST));
        let missing = (Self { min, max }.shortest() - (max - min)).max(0.0);
        Self { min: min - missing / 2.0, max: max + missing / 2.0 }
    }

    #[inline]
    pub(super) fn length(self) -> f64 {
        self.max - self.min
    }

    pub(super) fn contains(self, coordinate: f64) -> bool {
        (self.min..=self.max).contains(&coordinate)
    }

    /// The least length of a range of such coordinates.
    pub(super) fn shortest(self) -> f64 {
        (self.min.abs().max(self.max.abs()) * PRECISION).max(SHORTEST)
    }
}

/// The ranges of x and of one y axis, spread over a rectangle of the canvas that is not empty.
///
/// Marks are worked out as if x ran to the right, and then [turned](Self::turn) if it runs down.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub(super) area: Rect,
    pub(super) spans: [Span; 2],
    pub(super) is_horizontal: bool,
    /// Whether y grows as the canvas's coordinate does: to the right, or down.
    pub(super) is_flipped: bool,
}

impl Frame {
    /// Swaps the coordinates in a horizontal plot, which takes them to the canvas or back.
    #[inline]
    pub(super) fn turn(&self, position: Vec2) -> Vec2 {
        if self.is_horizontal { Vec2::new(position.y, position.x) } else { position }
    }

    /// The same frame before it is turned.
    pub(super) fn upright(&self) -> Self {
        let area = Rect::new(self.turn(self.area.min), self.turn(self.area.max));
        Self { area, is_horizontal: false, ..*self }
    }

    /// Pixels to the unit of x and of y. It is negative for a y that goes up.
    #[inline]
    pub(super) fn scale(&self) -> DVec2 {
        let sign = if self.is_flipped { 1.0 } else { -1.0 };
        self.turn(self.area.size()).as_dvec2() / dvec2(self.spans[0].length(), sign * self.spans[1].length())
    }

    #[inline]
    fn top_left(&self) -> DVec2 {
        dvec2(self.spans[0].min, if self.is_flipped { self.spans[1].min } else { self.spans[1].max })
    }

    /// Where a finite point is on the canvas, which may be very far outside it.
    #[inline]
    pub(super) fn place(&self, point: DVec2) -> DVec2 {
        let offset = (point - self.top_left()) * self.scale();
        let offset = if self.is_horizontal { dvec2(offset.y, offset.x) } else { offset };
        (offset + self.area.min.as_dvec2()).clamp(DVec2::splat(-LARGEST), DVec2::splat(LARGEST))
    }

    /// Like [`place`](Self::place), but no further than `margin` outside the area.
    #[inline]
    pub(super) fn place_near(&self, point: DVec2, margin: f32) -> Vec2 {
        let Rect { min, max } = self.area.inflated(margin);
        self.place(point).as_vec2().clamp(min, max)
    }

    pub(super) fn shows(&self, point: DVec2) -> bool {
        point.is_finite() && self.area.inflated(0.5).contains(self.place_near(point, 1.0))
    }

    pub(super) fn point_at(&self, position: Vec2) -> DVec2 {
        self.turn(position - self.area.min).as_dvec2() / self.scale() + self.top_left()
    }

    /// The coordinates within a rectangle of the canvas.
    pub(super) fn bounds_of(&self, rect: Rect) -> Bounds {
        let [a, b] = [rect.min, rect.max].map(|corner| self.point_at(corner));
        Bounds { min: a.min(b), max: a.max(b) }
    }

    pub(super) fn mapping(&self) -> DAffine2 {
        let (scale, corner) = (self.scale(), self.top_left());
        let [x, y] = [Vec2::X, Vec2::Y].map(|axis| self.turn(axis).as_dvec2());
        let offset = self.area.min.as_dvec2() - x * (corner.x * scale.x) - y * (corner.y * scale.y);
        DAffine2::from_cols(x * scale.x, y * scale.y, offset)
    }
}
