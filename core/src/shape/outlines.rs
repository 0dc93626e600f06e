//! The common outlines. Angles are degrees clockwise from three o'clock.

use glam::Vec2;

use super::path::{Path, is_usable_point};
use crate::Scalar;
use crate::geometry::Rect;

/// Anything that a canvas can fill or stroke: a [`Rect`], a `&Path`, the result of a function such as
/// [`circle`], or a closure `|path: &mut Path| ..`.
///
/// ```
/// # use tilepane_core::{Color, Painter, glam::vec2, shape::{arc, polygon}};
/// fn gauge(share: f32, painter: &mut Painter) {
///     painter.stroke(arc(vec2(50.0, 50.0), 40, 180, 180.0 * share), 6, Color::BLUE);
///     painter.fill(polygon([vec2(45.0, 50.0), vec2(50.0, 20.0), vec2(55.0, 50.0)]), Color::BLACK);
/// }
/// ```
pub trait Outline {
    /// Adds the outline to an empty path.
    fn trace(self, path: &mut Path);

    /// The centre and the radius, if it is a circle, which a canvas draws without tracing it.
    fn as_circle(&self) -> Option<(Vec2, f32)> {
        None
    }
}

impl<F: FnOnce(&mut Path)> Outline for F {
    fn trace(self, path: &mut Path) {
        self(path);
    }
}

impl Outline for &Path {
    fn trace(self, path: &mut Path) {
        path.append(self);
    }
}

impl Outline for Rect {
    fn trace(self, path: &mut Path) {
        polygon([self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]).trace(path);
    }
}

/// A rectangle with round corners. A large radius makes a pill.
pub fn rounded_rect(rect: Rect, radius: impl Scalar) -> impl Outline {
    move |path: &mut Path| {
        let rect = if rect.size().is_nan() {
            rect
        } else {
            Rect::new(rect.min.min(rect.max), rect.min.max(rect.max))
        };
        let radius = radius.to_f32().min(rect.size().min_element() / 2.0);
        if radius <= 0.0 {
            return rect.trace(path);
        }
        let Rect { min, max } = rect.inflated(-radius);
        for (center, start) in [(min, 180), (min.with_x(max.x), 270), (max, 0), (max.with_x(min.x), 90)] {
            path.arc(center, radius, start, 90);
        }
        path.close();
    }
}

/// A circle.
pub fn circle(center: Vec2, radius: impl Scalar) -> impl Outline {
    Circle(center, radius.to_f32())
}

struct Circle(Vec2, f32);

impl Outline for Circle {
    fn trace(self, path: &mut Path) {
        path.arc(self.0, self.1, 0, 360).close();
    }

    fn as_circle(&self) -> Option<(Vec2, f32)> {
        let Self(center, radius) = *self;
        (radius > 0.0 && is_usable_point(center.abs() + radius)).then_some((center, radius))
    }
}

/// An upright ellipse.
pub fn ellipse(center: Vec2, x_radius: impl Scalar, y_radius: impl Scalar) -> impl Outline {
    /// The handles that make a cubic curve closest to a quarter of a circle.
    const HANDLE: f32 = 0.552_284_8;
    move |path: &mut Path| {
        let at = |unit: Vec2| center + unit * Vec2::new(x_radius.to_f32(), y_radius.to_f32());
        path.move_to(at(Vec2::X));
        for from in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let to = from.perp();
            path.cubic_to(at(from + to * HANDLE), at(to + from * HANDLE), at(to));
        }
        path.close();
    }
}

/// Part of a circle. Angles are degrees clockwise from three o'clock.
pub fn arc(center: Vec2, radius: impl Scalar, start: impl Scalar, sweep: impl Scalar) -> impl Outline {
    move |path: &mut Path| _ = path.arc(center, radius, start, sweep)
}

/// The area between two circles.
pub fn ring(center: Vec2, inner_radius: impl Scalar, outer_radius: impl Scalar) -> impl Outline {
    move |path: &mut Path| {
        path.arc(center, outer_radius, 0, 360).close();
        if inner_radius.to_f32() != 0.0 {
            path.arc(center, inner_radius, 0, -360).close();
        }
    }
}

/// A slice of a [`ring`], or of a pie if the inner radius is 0. Angles are as for an [`arc`].
pub fn sector(
    center: Vec2,
    inner_radius: impl Scalar,
    outer_radius: impl Scalar,
    start: impl Scalar,
    sweep: impl Scalar,
) -> impl Outline {
    move |path: &mut Path| {
        let (start, sweep) = (start.to_f32(), sweep.to_f32());
        if sweep.abs() >= 360.0 {
            return ring(center, inner_radius, outer_radius).trace(path);
        }
        path.arc(center, outer_radius, start, sweep);
        if inner_radius.to_f32() == 0.0 {
            path.line_to(center)
        } else {
            path.arc(center, inner_radius, start + sweep, -sweep)
        }
        .close();
    }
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

/// A curve without corners through the points in turn. Uneven spacing makes no loops.
pub fn smooth(points: impl IntoIterator<Item = Vec2>) -> impl Outline {
    move |path: &mut Path| {
        let mut points = points.into_iter().peekable();
        // The last point, with the direction in which the curve leaves it.
        let mut last: Option<(Vec2, Vec2)> = None;
        while let Some(point) = points.next() {
            if !is_usable_point(point) {
                path.skip();
                last = None;
                continue;
            }
            let next = points.peek().copied().filter(|&next| is_usable_point(next)).unwrap_or(point);
            let before = last.map_or(point, |(before, _)| before);
            let heading =
                (next - before) / (point.distance(before) + point.distance(next)).max(f32::MIN_POSITIVE);
            let reach = point.distance(before) / 3.0;
            match last.replace((point, heading)) {
                Some((from, leaving)) => {
                    path.cubic_to(from + leaving * reach, point - heading * reach, point)
                }
                None => path.move_to(point),
            };
        }
    }
}
