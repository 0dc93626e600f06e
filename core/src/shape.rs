//! Outlines that a canvas fills and strokes.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;

use crate::geometry::Rect;
use crate::{Color, Scalar};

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
    fn points(self) -> impl Iterator<Item = Vec2> {
        let points = match self {
            Segment::Move(p) | Segment::Line(p) => [Some(p), None, None],
            Segment::Cubic(a, b, p) => [Some(a), Some(b), Some(p)],
            Segment::Close => [None; 3],
        };
        points.into_iter().flatten()
    }
}

/// Points further out than this are treated like NaN: tessellating them would lose all precision.
const COORDINATE_LIMIT: f32 = 1e7;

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

    fn push(&mut self, segment: Segment) -> &mut Self {
        if !segment.points().all(|point| point.abs().cmple(Vec2::splat(COORDINATE_LIMIT)).all()) {
            self.skipped_points = true;
            self.pen = None;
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

    pub(crate) fn clear(&mut self) {
        self.segments.clear();
        self.pen = None;
        self.skipped_points = false;
    }

    pub(crate) fn skipped_points(&self) -> bool {
        self.skipped_points
    }
}

/// Anything that a canvas can fill or stroke: a [`Rect`], a `&Path`, the result of [`circle`],
/// [`arc`], [`line()`], [`polyline`] or [`polygon`], or a closure `|path: &mut Path| ..`.
pub trait Outline {
    /// Adds the outline to an empty path.
    fn trace(self, path: &mut Path);
}

impl<F: FnOnce(&mut Path)> Outline for F {
    fn trace(self, path: &mut Path) {
        self(path);
    }
}

impl Outline for &Path {
    fn trace(self, path: &mut Path) {
        path.segments.extend_from_slice(&self.segments);
        path.skipped_points |= self.skipped_points;
    }
}

impl Outline for Rect {
    fn trace(self, path: &mut Path) {
        polygon([self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]).trace(path);
    }
}

/// A circle.
pub fn circle(center: Vec2, radius: impl Scalar) -> impl Outline {
    move |path: &mut Path| _ = path.arc(center, radius, 0, 360).close()
}

/// Part of a circle. Angles are degrees clockwise from three o'clock.
pub fn arc(center: Vec2, radius: impl Scalar, start: impl Scalar, sweep: impl Scalar) -> impl Outline {
    move |path: &mut Path| _ = path.arc(center, radius, start, sweep)
}

/// A straight line.
pub fn line(from: Vec2, to: Vec2) -> impl Outline {
    polyline([from, to])
}

/// Lines through the points in turn.
pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> impl Outline {
    move |path: &mut Path| points.into_iter().for_each(|point| _ = path.line_to(point))
}

/// Lines through the points and back to the first.
pub fn polygon(points: impl IntoIterator<Item = Vec2>) -> impl Outline {
    move |path: &mut Path| {
        polyline(points).trace(path);
        path.close();
    }
}

/// How an outline is stroked. A bare number is a width, with flat ends and sharp corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// The width in logical pixels.
    pub width: f32,
    /// Whether ends and corners are round.
    pub round: bool,
}

impl Stroke {
    /// A sharp corner that would reach further than this many half-widths is cut off, as in SVG.
    pub const MITER_LIMIT: f32 = 4.0;

    /// A stroke with round ends and corners.
    pub fn round(width: impl Scalar) -> Self {
        Self { width: width.to_f32(), round: true }
    }

    pub(crate) fn is_valid(self) -> bool {
        (0.0..=COORDINATE_LIMIT).contains(&self.width)
    }
}

impl<T: Scalar> From<T> for Stroke {
    fn from(width: T) -> Self {
        Self { width: width.to_f32(), round: false }
    }
}

/// The area that a fill or stroke covers. It never changes, so back ends cache meshes by its `id`.
#[derive(Debug)]
pub struct Geometry {
    /// A number that no other geometry has.
    pub id: u64,
    /// The outline.
    pub segments: Box<[Segment]>,
    /// How the outline is stroked, or `None` if it is filled by the non-zero rule.
    pub stroke: Option<Stroke>,
    /// Contains all of the area.
    pub bounds: Rect,
}

impl Geometry {
    /// Freezes a path.
    pub fn new(path: &Path, stroke: Option<Stroke>) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let points = path.segments.iter().flat_map(|segment| segment.points());
        let hull = points.fold(Rect::NOTHING, |hull, point| hull.union(Rect::new(point, point)));
        let reach = stroke.map_or(0.0, |s| s.width / 2.0 * if s.round { 1.0 } else { Stroke::MITER_LIMIT });
        Arc::new(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            segments: path.segments.as_slice().into(),
            stroke,
            bounds: hull.inflated(reach),
        })
    }
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id || (self.stroke == other.stroke && self.segments == other.segments)
    }
}

/// Geometry in a colour: one entry in a canvas.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The area.
    pub geometry: Arc<Geometry>,
    /// Its colour.
    pub color: Color,
}
