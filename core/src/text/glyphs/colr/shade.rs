//! The colour of a fill at each pixel.

use glam::{Affine2, Vec2, Vec4};
use skrifa::color::{Brush, Extend};
use skrifa::raw::types::Point;

pub(super) enum Shade {
    /// Premultiplied.
    Solid(Vec4),
    Gradient(Box<Gradient>),
}

pub(super) struct Gradient {
    /// From pixels to the font's units, measured from the start or the centre.
    to_units: Affine2,
    form: Form,
    extend: Extend,
    /// In order from 0 to 1, with straight alpha, which is how browsers interpolate them.
    stops: Vec<(f32, Vec4)>,
}

enum Form {
    /// The way to the end, over its squared length.
    Linear(Vec2),
    /// Circles that grow from `radius` as their centres go along `way`.
    Radial { way: Vec2, radius: f32, growth: f32 },
    /// In degrees, clockwise.
    Sweep { start: f32, end: f32 },
}

fn premultiplied(color: Vec4) -> Vec4 {
    color.with_w(1.0) * color.w
}

impl Shade {
    /// `color` gives a place in the palette, at an opacity, with straight alpha. `None` if nothing is painted.
    pub(super) fn new(
        brush: &Brush,
        to_pixels: Affine2,
        mut color: impl FnMut(u16, f32) -> Vec4,
    ) -> Option<Self> {
        let at = |point: Point<f32>| Vec2::new(point.x, point.y);
        let (origin, form, stops, extend) = match *brush {
            Brush::Solid { palette_index, alpha } => {
                return Some(Self::Solid(premultiplied(color(palette_index, alpha))));
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                let way = at(p1) - at(p0);
                (p0, Form::Linear(way / way.length_squared()), color_stops, extend)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                (c0, Form::Radial { way: at(c1) - at(c0), radius: r0, growth: r1 - r0 }, color_stops, extend)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                (c0, Form::Sweep { start: start_angle, end: end_angle }, color_stops, extend)
            }
        };
        let stops: Vec<_> =
            stops.iter().map(|stop| (stop.offset, color(stop.palette_index, stop.alpha))).collect();
        let (Affine2 { matrix2, translation }, corner) = (to_pixels, at(origin));
        (matrix2.determinant() != 0.0 && !stops.is_empty()).then(|| {
            let inverse = matrix2.inverse();
            let to_units = Affine2::from_mat2_translation(inverse, -(inverse * translation) - corner);
            Self::Gradient(Box::new(Gradient { to_units, form, extend, stops }))
        })
    }

    /// Premultiplied.
    #[inline]
    pub(super) fn at(&self, pixel: Vec2) -> Vec4 {
        match self {
            Self::Solid(color) => *color,
            Self::Gradient(gradient) => {
                let share = gradient.form.share_at(gradient.to_units.transform_point2(pixel));
                share.filter(|share| !share.is_nan()).map_or(Vec4::ZERO, |share| gradient.color(share))
            }
        }
    }
}

impl Gradient {
    fn color(&self, share: f32) -> Vec4 {
        let share = match self.extend {
            Extend::Repeat => share - share.floor(),
            Extend::Reflect => 1.0 - (share - 2.0 * (share / 2.0).floor() - 1.0).abs(),
            _ => share,
        };
        let next = self.stops.partition_point(|&(offset, _)| offset <= share);
        let [(from, before), (to, after)] =
            [next.saturating_sub(1), next.min(self.stops.len() - 1)].map(|index| self.stops[index]);
        premultiplied(if to > from {
            before + (after - before) * ((share - from) / (to - from))
        } else {
            after
        })
    }
}

impl Form {
    /// How far along the stops a point is, if it is painted.
    fn share_at(&self, point: Vec2) -> Option<f32> {
        match *self {
            Self::Linear(way) => Some(point.dot(way)),
            Self::Sweep { start, end } => Some((clockwise_degrees(point) - start) / (end - start)),
            Self::Radial { way, radius, growth } => {
                // The last circle through the point whose radius is not negative. Its share solves at² - 2bt + c = 0.
                let (way, point, radius, growth) =
                    (way.as_dvec2(), point.as_dvec2(), f64::from(radius), f64::from(growth));
                let a = way.length_squared() - growth * growth;
                let (b, c) = (point.dot(way) + radius * growth, point.length_squared() - radius * radius);
                // This form of the roots also holds as `a` goes to 0.
                let q = b + (b * b - a * c).sqrt().copysign(b);
                let shares = [q / a, c / q]
                    .into_iter()
                    .filter(|share| share.is_finite() && radius + share * growth >= 0.0);
                shares.reduce(f64::max).map(|share| share as f32)
            }
        }
    }
}

/// From the x axis, with y growing upwards. It is within 0.1°, and unlike `atan2` it is the same on every system.
fn clockwise_degrees(point: Vec2) -> f32 {
    let Vec2 { x, y } = point.abs();
    let slope = x.min(y) / x.max(y).max(f32::MIN_POSITIVE);
    let eighth = slope * (45.0 + (1.0 - slope) * (14.02 + 3.8 * slope));
    let quarter = if y > x { 90.0 - eighth } else { eighth };
    let half = if point.x < 0.0 { 180.0 - quarter } else { quarter };
    if point.y > 0.0 { 360.0 - half } else { half }
}
