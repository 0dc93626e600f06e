//! The outline of a stroke along straight lines.
//!
//! A gentle corner gets one point on each side, where the general stroker for curves makes five. A long line is
//! nearly all such corners.

use kurbo::PathEl;
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::shape::{Cap, Join, Stroke};

#[derive(Clone, Copy)]
struct Leg {
    from: DVec2,
    to: DVec2,
    direction: DVec2,
    length: f64,
}

impl Leg {
    fn reversed(&self) -> Self {
        Self { from: self.to, to: self.from, direction: -self.direction, length: self.length }
    }
}

struct Stroker<'a> {
    stroke: Stroke,
    half_width: f64,
    tolerance: f64,
    /// The cosine and the sine of one step of an arc.
    step: DVec2,
    points: &'a mut Vec<Vec2>,
}

/// Adds the points around a path without curves, and calls `close` after those of each contour.
pub(super) fn outline(
    path: impl Iterator<Item = PathEl>,
    stroke: Stroke,
    tolerance: f64,
    points: &mut Vec<Vec2>,
    mut close: impl FnMut(&mut Vec<Vec2>),
) {
    let half_width = f64::from(stroke.width) / 2.0;
    let cosine = 2.0 * (1.0 - tolerance / half_width).max(0.9).powi(2) - 1.0;
    let step = DVec2::new(cosine, -(1.0 - cosine * cosine).sqrt());
    let mut stroker = Stroker { stroke, half_width, tolerance, step, points };
    let (mut legs, mut start, mut pen) = (Vec::with_capacity(path.size_hint().0), DVec2::ZERO, DVec2::ZERO);
    for element in path {
        let to = element.end_point().map_or(start, |end| DVec2::new(end.x, end.y));
        let (from, length) = (pen, pen.distance(to));
        if matches!(element, PathEl::MoveTo(_)) {
            stroker.contour(&mut legs, false, &mut close);
            start = to;
        } else if length > 0.0 {
            legs.push(Leg { from, to, direction: (to - from) / length, length });
        }
        if matches!(element, PathEl::ClosePath) {
            stroker.contour(&mut legs, true, &mut close);
        }
        pen = to;
    }
    stroker.contour(&mut legs, false, &mut close);
}

impl Stroker<'_> {
    /// Goes along one side of the legs and back along the other, and empties them.
    fn contour(&mut self, legs: &mut Vec<Leg>, is_closed: bool, close: &mut impl FnMut(&mut Vec<Vec2>)) {
        let (Some(&first), Some(&last)) = (legs.first(), legs.last()) else { return };
        legs.windows(2).for_each(|pair| self.corner(pair[0], pair[1]));
        if is_closed {
            self.corner(last, first);
            close(self.points);
        } else {
            self.cap(last);
        }
        legs.windows(2).rev().for_each(|pair| self.corner(pair[1].reversed(), pair[0].reversed()));
        if is_closed {
            self.corner(first.reversed(), last.reversed())
        } else {
            self.cap(first.reversed())
        }
        close(self.points);
        legs.clear();
    }

    fn add(&mut self, point: DVec2) {
        self.points.push(point.as_vec2());
    }

    #[inline]
    fn corner(&mut self, before: Leg, after: Leg) {
        let (at, half_width) = (before.to, self.half_width);
        let [from, to] = [before, after].map(|leg| leg.direction.perp() * half_width);
        let (sine, cosine) =
            (before.direction.perp_dot(after.direction), before.direction.dot(after.direction));
        let is_inner = sine > 0.0;
        let is_sharp = match self.stroke.join {
            // The two edges have to meet well within both legs.
            _ if is_inner => 2.0 * half_width * sine < before.length.min(after.length) * (1.0 + cosine),
            Join::Miter => (1.0 + cosine) * f64::from(Stroke::MITER_LIMIT).powi(2) >= 2.0,
            Join::Round | Join::Bevel => cosine > 0.5 && half_width * (1.0 - cosine) < 2.0 * self.tolerance,
        };
        if is_sharp {
            return self.add(at + (from + to) / (1.0 + cosine));
        }
        self.add(at + from);
        if is_inner {
            self.add(at);
        } else if self.stroke.join == Join::Round {
            self.arc(at, from, to);
        }
        self.add(at + to);
    }

    fn cap(&mut self, Leg { to: end, direction, .. }: Leg) {
        let side = direction.perp() * self.half_width;
        let end = if self.stroke.cap == Cap::Square { end + direction * self.half_width } else { end };
        self.add(end + side);
        if self.stroke.cap == Cap::Round {
            self.arc(end, side, -side);
        }
        self.add(end - side);
    }

    /// Adds the points between two spokes, which are at most half a turn apart.
    fn arc(&mut self, center: DVec2, mut from: DVec2, to: DVec2) {
        while from.dot(to) < self.step.x * self.half_width * self.half_width {
            from = self.step.rotate(from);
            self.add(center + from);
        }
    }
}
