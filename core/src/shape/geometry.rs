//! The area that a fill or a stroke covers.

use std::f32::consts::SQRT_2;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use glam::{DVec2, Vec2};
use kurbo::{BezPath, CubicBez, ParamCurveNearest, PathEl, Point, Shape};

use super::dashes;
use super::outlines::{Outline, circle};
use super::path::{Path, Segment};
use super::stroke::{Cap, Join, Stroke};
use crate::geometry::Rect;
use crate::pool::Pooled;

const HIT_TOLERANCE: f64 = 0.01;

/// Which points count as inside an outline that crosses itself or has holes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillRule {
    /// Those that it winds around.
    #[default]
    NonZero,
    /// Those that it winds around an odd number of times.
    EvenOdd,
}

/// How an outline makes an area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// Its inside.
    Fill(FillRule),
    /// A line along it.
    Stroke(Stroke),
}

impl Default for Coverage {
    fn default() -> Self {
        Self::Fill(FillRule::NonZero)
    }
}

/// The area that a fill or stroke covers. It never changes, so back ends cache meshes by its `id`.
#[derive(Debug)]
pub struct Geometry {
    /// A number that no other geometry has.
    pub id: u64,
    /// The outline.
    pub segments: Box<[Segment]>,
    /// What is made of it.
    pub coverage: Coverage,
    /// The bounds of the outline, which gradients are laid over.
    pub hull: Rect,
    /// Contains all of the area.
    pub bounds: Rect,
    /// Whether the area is all of `bounds`.
    pub is_rect: bool,
    /// The outline's radius, if it is a circle around the origin.
    pub radius: Option<f32>,
    hit_area: OnceLock<BezPath>,
    /// Whether it has too many dashes to make those that cannot be seen.
    pub(crate) needs_window: bool,
    /// Dashes outside this are left out.
    window: Option<Rect>,
}

fn point(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}

fn elements(segments: &[Segment], scale: f32) -> impl Iterator<Item = PathEl> {
    let at = move |unscaled: Vec2| point(unscaled * scale);
    segments.iter().map(move |segment| match *segment {
        Segment::Move(end) => PathEl::MoveTo(at(end)),
        Segment::Line(end) => PathEl::LineTo(at(end)),
        Segment::Cubic(first, second, end) => PathEl::CurveTo(at(first), at(second), at(end)),
        Segment::Close => PathEl::ClosePath,
    })
}

fn hull(segments: &[Segment]) -> Rect {
    let (mut hull, mut pen) = (Rect::NOTHING, Vec2::ZERO);
    for segment in segments {
        let from = pen;
        pen = segment.points().last().unwrap_or(pen);
        let ends = Rect::new(from.min(pen), from.max(pen));
        hull = match *segment {
            Segment::Move(_) | Segment::Close => hull,
            // Most curves do not turn back, and their extrema are costly to find.
            Segment::Cubic(a, b, _) if ends.union(Rect::new(a.min(b), a.max(b))) != ends => {
                let part = CubicBez::new(point(from), point(a), point(b), point(pen)).bounding_box();
                let corner = |x, y| DVec2::new(x, y).as_vec2();
                hull.union(Rect::new(corner(part.x0, part.y0), corner(part.x1, part.y1)))
            }
            Segment::Line(_) | Segment::Cubic(..) => hull.union(ends),
        };
    }
    hull
}

/// The rectangle that some outlines come to, and that needs no tessellation.
fn as_rect(segments: &[Segment], coverage: Coverage, hull: Rect) -> Option<Rect> {
    use Segment::{Close, Line, Move};
    match (segments, coverage) {
        (&[Move(a), Line(b), Line(c), Line(d), Close], Coverage::Fill(_)) => {
            let others = [a.with_x(c.x), a.with_y(c.y)];
            ([b, d] == others || [d, b] == others).then_some(hull)
        }
        (&[Move(a), Line(b)], Coverage::Stroke(stroke)) if (a.x == b.x) != (a.y == b.y) => {
            let reach = Vec2::select(a.cmpeq(b), Vec2::splat(stroke.width / 2.0), Vec2::ZERO);
            (stroke.cap == Cap::Butt && stroke.pattern().is_empty())
                .then(|| Rect::new(hull.min - reach, hull.max + reach))
        }
        _ => None,
    }
}

impl Geometry {
    /// Freezes a path.
    pub fn new(path: &Path, coverage: Coverage) -> Arc<Self> {
        Self::within(path, coverage, None)
    }

    /// Freezes a path of which only the part in `window` can be seen.
    pub(crate) fn within(path: &Path, coverage: Coverage, window: Option<Rect>) -> Arc<Self> {
        Arc::new(Self::of(path, coverage, window))
    }

    /// A circle around the origin.
    pub(crate) fn circle(radius: f32, coverage: Coverage) -> Arc<Self> {
        let mut path = Pooled::<Path>::take();
        circle(Vec2::ZERO, radius).trace(&mut path);
        let hull = Rect::new(Vec2::ZERO, Vec2::ZERO).inflated(radius);
        let reach = if let Coverage::Stroke(stroke) = coverage { stroke.width / 2.0 } else { 0.0 };
        Arc::new(Self {
            radius: Some(radius),
            hull,
            bounds: hull.inflated(reach),
            ..Self::of(&path, coverage, None)
        })
    }

    fn of(path: &Path, coverage: Coverage, window: Option<Rect>) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let (segments, hull) = (path.segments(), hull(path.segments()));
        let reach = match coverage {
            Coverage::Fill(_) => 0.0,
            Coverage::Stroke(Stroke { width, join: Join::Miter, .. }) if segments.len() > 2 => {
                width * Stroke::MITER_LIMIT
            }
            Coverage::Stroke(Stroke { width, cap: Cap::Square, .. }) => width * SQRT_2,
            Coverage::Stroke(stroke) => stroke.width,
        };
        let rect = as_rect(segments, coverage, hull);
        let period: f32 =
            if let Coverage::Stroke(stroke) = coverage { stroke.pattern().iter().sum() } else { 0.0 };
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            segments: segments.into(),
            coverage,
            hull,
            bounds: rect.unwrap_or(hull.inflated(reach / 2.0)),
            is_rect: rect.is_some(),
            radius: None,
            hit_area: OnceLock::new(),
            needs_window: period > 0.0
                && dashes::are_too_many(&elements(segments, 1.0).collect(), period.into()),
            window: window.map(|window| window.inflated(reach)),
        }
    }

    /// Whether any segment is not straight.
    pub fn has_curves(&self) -> bool {
        self.segments.iter().any(|segment| matches!(segment, Segment::Cubic(..)))
    }

    /// The whole outline at `scale` pixels to the unit.
    pub fn outline(&self, scale: f32) -> impl Iterator<Item = PathEl> {
        elements(&self.segments, scale)
    }

    /// The outline at `scale` pixels to the unit, cut into its dashes.
    pub fn centerline(&self, scale: f32) -> BezPath {
        let whole: BezPath = elements(&self.segments, scale).collect();
        let Coverage::Stroke(stroke) = self.coverage else { return whole };
        if stroke.pattern().is_empty() {
            return whole;
        }
        let pattern: Vec<f64> = stroke.pattern().iter().map(|length| f64::from(length * scale)).collect();
        let window = self
            .window
            .map(|window| kurbo::Rect::from_points(point(window.min * scale), point(window.max * scale)));
        dashes::dashed(whole, &pattern, f64::from(stroke.dash_offset) * f64::from(scale), window)
    }

    /// Closed contours around the area at `scale` pixels to the unit, and the rule that fills them.
    pub fn area(&self, scale: f32, tolerance: f64) -> (BezPath, FillRule) {
        let line = self.centerline(scale);
        match self.coverage {
            Coverage::Fill(rule) => (closed(&line), rule),
            Coverage::Stroke(stroke) => (widened(&line, stroke, scale, tolerance), FillRule::NonZero),
        }
    }

    /// Whether a point is in the area, or within `margin` of it. The gaps between dashes count.
    pub(crate) fn contains(&self, at: Vec2, margin: f32) -> bool {
        let is_within = |reach: f32| {
            let mut segments = kurbo::segments(elements(&self.segments, 1.0));
            segments.any(|segment| {
                segment.nearest(point(at), HIT_TOLERANCE).distance_sq <= f64::from(reach).powi(2)
            })
        };
        let winding = || self.hit_area.get_or_init(|| self.area(1.0, HIT_TOLERANCE).0).winding(point(at));
        self.bounds.inflated(margin).contains(at)
            && match self.coverage {
                Coverage::Stroke(stroke) if margin > 0.0 || !stroke.pattern().is_empty() => {
                    is_within(stroke.width / 2.0 + margin)
                }
                Coverage::Stroke(_) => winding() != 0,
                Coverage::Fill(rule) => {
                    let is_inside =
                        if rule == FillRule::EvenOdd { winding() % 2 != 0 } else { winding() != 0 };
                    is_inside || (margin > 0.0 && is_within(margin))
                }
            }
    }
}

fn closed(path: &BezPath) -> BezPath {
    let mut closed = BezPath::new();
    for contour in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        closed.extend(contour.iter().copied().filter(|element| *element != PathEl::ClosePath));
        closed.close_path();
    }
    closed
}

fn widened(line: &BezPath, stroke: Stroke, scale: f32, tolerance: f64) -> BezPath {
    let cap = match stroke.cap {
        Cap::Butt => kurbo::Cap::Butt,
        Cap::Round => kurbo::Cap::Round,
        Cap::Square => kurbo::Cap::Square,
    };
    let join = match stroke.join {
        Join::Miter => kurbo::Join::Miter,
        Join::Round => kurbo::Join::Round,
        Join::Bevel => kurbo::Join::Bevel,
    };
    let style = kurbo::Stroke::new((stroke.width * scale).into()).with_caps(cap).with_join(join);
    kurbo::stroke(line, &style.with_miter_limit(Stroke::MITER_LIMIT.into()), &Default::default(), tolerance)
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
            || ((self.coverage, self.window, self.radius) == (other.coverage, other.window, other.radius)
                && self.segments == other.segments)
    }
}
