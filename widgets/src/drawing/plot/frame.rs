//! The ranges that a plot shows, and where their values are on its canvas.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DAffine2, DVec2, Vec2};

/// Numbers are kept within this, so that their differences and sums are finite.
const LARGEST: f64 = 1e300;
/// The shortest range, as a share of its values. In a shorter one, rounding would show.
const PRECISION: f64 = 1e-12;
const SHORTEST: f64 = 1e-290;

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

    pub(super) fn length(self) -> f64 {
        self.max - self.min
    }

    fn magnitude(self) -> f64 {
        self.min.abs().max(self.max.abs())
    }

    /// The least length of a range of such values.
    pub(super) fn shortest(self) -> f64 {
        (self.magnitude() * PRECISION).max(SHORTEST)
    }
}

/// The ranges of x and y, spread over a rectangle of the canvas that is not empty.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub(super) area: Rect,
    pub(super) spans: [Span; 2],
}

impl Frame {
    /// Pixels to the unit. It is negative for y, which goes up.
    #[inline]
    pub(super) fn scale(&self) -> DVec2 {
        (self.area.max - self.area.min).as_dvec2()
            / DVec2::new(self.spans[0].length(), -self.spans[1].length())
    }

    fn top_left(&self) -> DVec2 {
        DVec2::new(self.spans[0].min, self.spans[1].max)
    }

    /// Where a finite point is on the canvas, which may be very far outside it.
    #[inline]
    pub(super) fn place(&self, point: DVec2) -> DVec2 {
        let position = (point - self.top_left()) * self.scale() + self.area.min.as_dvec2();
        position.clamp(DVec2::splat(-LARGEST), DVec2::splat(LARGEST))
    }

    /// Like [`place`](Self::place), but no further than `margin` outside the area.
    pub(super) fn place_near(&self, point: DVec2, margin: f32) -> Vec2 {
        let Rect { min, max } = self.area.inflated(margin);
        self.place(point).as_vec2().clamp(min, max)
    }

    pub(super) fn shows(&self, point: DVec2) -> bool {
        point.is_finite() && self.area.inflated(0.5).contains(self.place_near(point, 1.0))
    }

    pub(super) fn value_at(&self, position: Vec2) -> DVec2 {
        (position - self.area.min).as_dvec2() / self.scale() + self.top_left()
    }

    pub(super) fn mapping(&self) -> DAffine2 {
        let offset = self.area.min.as_dvec2() - self.top_left() * self.scale();
        DAffine2::from_scale_angle_translation(self.scale(), 0.0, offset)
    }
}
