use tilepane_core::Measure;
use tilepane_core::glam::{Affine2, Mat2, Vec2, Vec4};
use tilepane_core::style::{Fill, GradientShape};

/// How a point of the unit space gives an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RampKind {
    /// Its x.
    Linear,
    /// Its distance from the origin.
    Radial,
    /// Its angle clockwise from straight up, in turns.
    Conic,
}

/// A gradient over a rectangle of pixels at the origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Ramp {
    /// How offsets are found.
    pub kind: RampKind,
    /// The rectangle's size.
    pub size: Vec2,
    /// From its pixels to the unit space.
    pub to_unit: Affine2,
    /// At least one offset with its premultiplied colour. Offsets never fall.
    pub stops: Vec<(f32, Vec4)>,
}

impl Ramp {
    /// Lays a gradient over `size` pixels, of which `scale` make a logical one.
    pub(crate) fn new(fill: &Fill, size: Vec2, scale: f32) -> Self {
        let size = size.max(Vec2::ONE);
        let point = |measures| Measure::point(measures, size / scale) * scale;
        let (kind, linear, center) = match fill.shape {
            GradientShape::Linear(degrees) => {
                let along = -Vec2::from_angle(degrees.to_radians()).perp();
                let length = along.abs().dot(size);
                (
                    RampKind::Linear,
                    Mat2::from_cols(along / length, Vec2::ZERO).transpose(),
                    (size - along * length) / 2.0,
                )
            }
            GradientShape::Radial(center, radii) => (
                RampKind::Radial,
                Mat2::from_diagonal(point(radii).max(Vec2::splat(1e-3)).recip()),
                point(center),
            ),
            GradientShape::Conic(center, degrees) => {
                (RampKind::Conic, Mat2::from_angle(-degrees.to_radians()), point(center))
            }
        };
        let mut stops: Vec<_> =
            fill.stops.iter().map(|(offset, color)| (*offset, color.premultiplied())).collect();
        stops.extend(stops.is_empty().then_some((0.0, Vec4::ZERO)));
        Self { kind, size, to_unit: Affine2::from_mat2(linear) * Affine2::from_translation(-center), stops }
    }
}
