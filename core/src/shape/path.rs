//! Lines and curves.

use std::cell::RefCell;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::thread::LocalKey;

use glam::Vec2;

use crate::Scalar;
use crate::pool::{Pool, Reusable};

/// One step of a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    /// Starts a new contour.
    Move(Vec2),
    /// A straight line.
    Line(Vec2),
    /// A cubic Bézier curve: two control points, then the end.
    Cubic(Vec2, Vec2, Vec2),
    /// Joins the contour's end to its start.
    Close,
}

impl Segment {
    #[inline]
    fn is_usable(self) -> bool {
        self.points().all(is_usable_point)
    }

    /// Its control points, and then its end.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Vec2> {
        let points = match self {
            Segment::Move(p) | Segment::Line(p) => [Some(p), None, None],
            Segment::Cubic(a, b, p) => [Some(a), Some(b), Some(p)],
            Segment::Close => [None; 3],
        };
        points.into_iter().flatten()
    }
}

/// Points further out than this are treated like NaN: tessellating them would lose all precision.
pub(crate) const COORDINATE_LIMIT: f32 = 1e7;

#[inline]
pub(crate) fn is_usable_point(point: Vec2) -> bool {
    point.abs().cmple(Vec2::splat(COORDINATE_LIMIT)).all()
}

/// Lines and curves in logical pixels. A step to a NaN or infinite point leaves a gap.
///
/// ```
/// # use tilepane_core::{glam::vec2, shape::Path};
/// let mut triangle = Path::new();
/// triangle.move_to(vec2(0.0, 0.0)).line_to(vec2(10.0, 0.0)).line_to(vec2(5.0, 8.0)).close();
/// assert_eq!(triangle.segments().len(), 4);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    segments: Vec<Segment>,
    /// Where the open contour ends.
    pen: Option<Vec2>,
    skipped_points: bool,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// The steps so far. Every contour starts with a move, and every point is finite.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// Starts a new contour.
    pub fn move_to(&mut self, point: Vec2) -> &mut Self {
        self.push(Segment::Move(point))
    }

    /// Adds a line, or starts a contour if none is open.
    #[inline]
    pub fn line_to(&mut self, point: Vec2) -> &mut Self {
        self.push(Segment::Line(point))
    }

    /// Adds a quadratic Bézier curve.
    pub fn quad_to(&mut self, control: Vec2, end: Vec2) -> &mut Self {
        let start = self.pen.unwrap_or(control);
        self.cubic_to(start.lerp(control, 2.0 / 3.0), end.lerp(control, 2.0 / 3.0), end)
    }

    /// Adds a cubic Bézier curve.
    pub fn cubic_to(&mut self, first: Vec2, second: Vec2, end: Vec2) -> &mut Self {
        self.push(Segment::Cubic(first, second, end))
    }

    /// Adds a line to the start of a circular arc, then the arc. Angles are degrees clockwise from
    /// three o'clock.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: impl Scalar,
        start: impl Scalar,
        sweep: impl Scalar,
    ) -> &mut Self {
        let (radius, start) = (radius.to_f32(), start.to_f32().to_radians());
        let sweep = sweep.to_f32().to_radians().clamp(-TAU, TAU);
        let pieces = (sweep.abs() / FRAC_PI_2 - 1e-4).ceil().max(1.0);
        let quarter = Vec2::from_angle(sweep / pieces / 4.0);
        let handle = 4.0 / 3.0 * quarter.y / quarter.x;
        let spoke = |piece: f32| Vec2::from_angle(start + sweep * piece / pieces) * radius;
        self.line_to(center + Vec2::from_angle(start) * radius);
        for piece in 0..pieces as u32 {
            let (from, to) = (spoke(piece as f32), spoke(piece as f32 + 1.0));
            self.cubic_to(
                center + from + from.perp() * handle,
                center + to - to.perp() * handle,
                center + to,
            );
        }
        self
    }

    /// Joins the contour's end to its start.
    pub fn close(&mut self) -> &mut Self {
        self.push(Segment::Close)
    }

    #[inline]
    fn push(&mut self, segment: Segment) -> &mut Self {
        if !segment.is_usable() {
            self.skip();
            return self;
        }
        let end = segment.points().last();
        match (self.pen, end) {
            (Some(_), _) => self.segments.push(segment),
            (None, Some(end)) => self.segments.push(Segment::Move(end)),
            (None, None) => {}
        }
        self.pen = end;
        self
    }

    /// Adds the contours of another path.
    pub fn append(&mut self, other: &Path) -> &mut Self {
        self.segments.extend_from_slice(&other.segments);
        (self.pen, self.skipped_points) = (other.pen, self.skipped_points || other.skipped_points);
        self
    }

    /// Notes that a number was unusable, so that drawing the path reports it.
    pub(super) fn skip(&mut self) {
        (self.skipped_points, self.pen) = (true, None);
    }

    pub(crate) fn skipped_points(&self) -> bool {
        self.skipped_points
    }
}

impl Reusable for Path {
    fn pool() -> &'static LocalKey<RefCell<Pool<Self>>> {
        thread_local!(static POOL: RefCell<Pool<Path>> = const { Pool::new() });
        &POOL
    }

    fn reset(&mut self) {
        self.segments.clear();
        (self.pen, self.skipped_points) = (None, false);
    }
}
