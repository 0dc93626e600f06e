use glam::{DMat4, DVec2, DVec3, DVec4, Mat4, Vec2, Vec3};

use super::interpolate::{Interpolate, ListItem};
use crate::units::Measure;
use crate::{Length, Scalar};

/// One function of CSS's `transform`. Angles are degrees.
///
/// ```
/// # use tilepane_core::{Element, Painted, percent, style::Step};
/// let tilted = Element::new().transform([Step::perspective(600), Step::rotate_y(30), Step::translate(percent(-50), 0)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step(Function);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Function {
    Translate([Measure; 2], f32),
    Scale(Vec2),
    Skew(Vec2),
    /// About x, y and z, which is the order that the matrices are multiplied in.
    Rotate(Vec3),
    /// One over the distance to the eye, so that no perspective is zero.
    Perspective(f32),
    /// A column of a matrix. The last of four applies it.
    Column(u8, [f32; 4]),
}

impl Step {
    /// The function that makes it, with its arguments.
    pub(super) fn written(self) -> String {
        match self.0 {
            Function::Translate([x, y], 0.0) => format!("translate({x}, {y})"),
            Function::Translate(_, z) => format!("translate_z({z})"),
            Function::Scale(by) => format!("scale({}, {})", by.x, by.y),
            Function::Skew(by) => format!("skew({}, {})", by.x, by.y),
            Function::Rotate(about) if about.x != 0.0 => format!("rotate_x({})", about.x),
            Function::Rotate(about) if about.y != 0.0 => format!("rotate_y({})", about.y),
            Function::Rotate(about) => format!("rotate({})", about.z),
            Function::Perspective(inverse) => format!("perspective({:.0})", 1.0 / inverse),
            Function::Column(0, numbers) => format!("matrix {numbers:?}"),
            Function::Column(_, numbers) => format!("{numbers:?}"),
        }
    }

    /// Moves. Percentages are of the box's own size.
    pub fn translate(x: impl Into<Length>, y: impl Into<Length>) -> Self {
        Self(Function::Translate([x.into().into(), y.into().into()], 0.0))
    }

    /// Moves towards the viewer.
    pub fn translate_z(z: impl Scalar) -> Self {
        Self(Function::Translate(Default::default(), z.to_f32()))
    }

    /// Scales each axis.
    pub fn scale(x: impl Scalar, y: impl Scalar) -> Self {
        Self(Function::Scale(Vec2::new(x.to_f32(), y.to_f32())))
    }

    /// Slants along each axis.
    pub fn skew(x: impl Scalar, y: impl Scalar) -> Self {
        Self(Function::Skew(Vec2::new(x.to_f32(), y.to_f32())))
    }

    /// Turns clockwise.
    pub fn rotate(degrees: impl Scalar) -> Self {
        Self(Function::Rotate(Vec3::Z * degrees.to_f32()))
    }

    /// Tips the top away from the viewer.
    pub fn rotate_x(degrees: impl Scalar) -> Self {
        Self(Function::Rotate(Vec3::X * degrees.to_f32()))
    }

    /// Turns the right side away from the viewer.
    pub fn rotate_y(degrees: impl Scalar) -> Self {
        Self(Function::Rotate(Vec3::Y * degrees.to_f32()))
    }

    /// Shows the later steps to an eye this far away.
    pub fn perspective(distance: impl Scalar) -> Self {
        let distance = distance.to_f32();
        // NaN has the style rejected and reported.
        Self(Function::Perspective(if distance >= 0.0 { 1.0 / distance.max(1.0) } else { f32::NAN }))
    }

    /// Any 4x4 matrix, as steps to pass on together. It works in logical pixels, with y down.
    pub fn matrix(matrix: Mat4) -> [Self; 4] {
        [0, 1, 2, 3].map(|index| Self(Function::Column(index, matrix.col(index.into()).to_array())))
    }

    pub(crate) fn numbers(self) -> [f32; 5] {
        match self.0 {
            Function::Translate([x, y], z) => [x.px, x.share, y.px, y.share, z],
            Function::Scale(v) | Function::Skew(v) => [v.x, v.y, 0.0, 0.0, 0.0],
            Function::Rotate(v) => [v.x, v.y, v.z, 0.0, 0.0],
            Function::Perspective(nearness) => [nearness, 0.0, 0.0, 0.0, 0.0],
            Function::Column(_, [x, y, z, w]) => [x, y, z, w, 0.0],
        }
    }
}

impl ListItem for Step {
    fn neutral(&self) -> Self {
        Self(match self.0 {
            Function::Translate(..) => Function::Translate(Default::default(), 0.0),
            Function::Scale(_) => Function::Scale(Vec2::ONE),
            Function::Skew(_) => Function::Skew(Vec2::ZERO),
            Function::Rotate(_) => Function::Rotate(Vec3::ZERO),
            Function::Perspective(_) => Function::Perspective(0.0),
            Function::Column(index, _) => {
                Function::Column(index, Mat4::IDENTITY.col(index.into()).to_array())
            }
        })
    }

    fn towards(&self, to: &Self, t: f32) -> Self {
        let [a, b, c, d, e] = self.numbers().interpolate(&to.numbers(), t);
        Self(match self.0 {
            Function::Translate(..) => {
                Function::Translate([Measure { px: a, share: b }, Measure { px: c, share: d }], e)
            }
            Function::Scale(_) => Function::Scale(Vec2::new(a, b)),
            Function::Skew(_) => Function::Skew(Vec2::new(a, b)),
            Function::Rotate(_) => Function::Rotate(Vec3::new(a, b, c)),
            Function::Perspective(_) => Function::Perspective(a),
            Function::Column(index, _) => Function::Column(index, [a, b, c, d]),
        })
    }
}

/// As in CSS, the translation, the rotation and the scale go before the list of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Transform {
    /// In logical pixels.
    pub translate: Vec3,
    /// In degrees about x, y and z.
    pub rotate: Vec3,
    /// A factor for both axes.
    pub scale: f32,
    /// The rest.
    pub steps: Vec<Step>,
    /// The point of the box that stays put.
    pub origin: [Measure; 2],
}

impl Default for Transform {
    fn default() -> Self {
        Self {
            translate: Vec3::ZERO,
            rotate: Vec3::ZERO,
            scale: 1.0,
            steps: Vec::new(),
            origin: Measure::CENTER,
        }
    }
}

impl Interpolate for Transform {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        Self {
            translate: self.translate.to_array().interpolate(&to.translate.to_array(), t).into(),
            rotate: self.rotate.to_array().interpolate(&to.rotate.to_array(), t).into(),
            scale: self.scale.interpolate(&to.scale, t),
            steps: self.steps.interpolate(&to.steps, t),
            origin: self.origin.interpolate(&to.origin, t),
        }
    }
}

fn rotation(degrees: Vec3) -> DMat4 {
    let [x, y, z] = degrees.as_dvec3().to_array().map(f64::to_radians);
    DMat4::from_rotation_x(x) * DMat4::from_rotation_y(y) * DMat4::from_rotation_z(z)
}

/// The view of an eye that is `1 / nearness` in front of the origin.
pub fn perspective(nearness: f64) -> DMat4 {
    DMat4 { z_axis: DVec4::new(0.0, 0.0, 1.0, -nearness), ..DMat4::IDENTITY }
}

/// `matrix`, given in logical pixels about `origin`, in pixels of which `pixel_scale` make a logical one.
pub fn about(matrix: DMat4, origin: DVec2, pixel_scale: f64) -> DMat4 {
    let to_pixels = DMat4::from_scale(DVec3::splat(pixel_scale));
    let in_pixels = to_pixels * matrix * DMat4::from_scale(DVec3::splat(pixel_scale.recip()));
    DMat4::from_translation(origin.extend(0.0)) * in_pixels * DMat4::from_translation(-origin.extend(0.0))
}

impl Transform {
    /// Whether it moves nothing.
    /// Whether it moves nothing.
    pub fn is_identity(&self) -> bool {
        self.is_simple() && (self.translate, self.rotate, self.scale) == (Vec3::ZERO, Vec3::ZERO, 1.0)
    }

    /// Whether it is no more than a translation, a rotation and a scale in the plane.
    pub(crate) fn is_simple(&self) -> bool {
        self.translate.z == 0.0
            && self.rotate.truncate() == Vec2::ZERO
            && self.steps.iter().all(|step| *step == step.neutral())
    }

    /// The matrix about the origin, for a box of `size` logical pixels.
    fn bare_matrix(&self, size: Vec2) -> DMat4 {
        let scale = |factors: Vec2| DMat4::from_scale(factors.as_dvec2().extend(1.0));
        let mut matrix = DMat4::from_translation(self.translate.as_dvec3())
            * rotation(self.rotate)
            * scale(Vec2::splat(self.scale));
        let mut columns = DMat4::IDENTITY;
        for step in &self.steps {
            matrix *= match step.0 {
                Function::Translate(offset, z) => {
                    DMat4::from_translation(Measure::point(offset, size).extend(z).as_dvec3())
                }
                Function::Scale(factors) => scale(factors),
                Function::Skew(degrees) => {
                    let [x, y] =
                        degrees.as_dvec2().to_array().map(|angle| DVec2::from_angle(angle.to_radians()));
                    DMat4 {
                        x_axis: DVec4::new(1.0, y.y / y.x, 0.0, 0.0),
                        y_axis: DVec4::new(x.y / x.x, 1.0, 0.0, 0.0),
                        ..DMat4::IDENTITY
                    }
                }
                Function::Rotate(degrees) => rotation(degrees),
                Function::Perspective(nearness) => perspective(nearness.into()),
                Function::Column(index, column) => {
                    *columns.col_mut(index.into()) = column.map(f64::from).into();
                    if index == 3 { columns } else { DMat4::IDENTITY }
                }
            };
        }
        matrix
    }

    /// The matrix for a box with this corner and size, all in pixels of which `pixel_scale` make a logical one.
    pub fn matrix(&self, corner: DVec2, size: DVec2, pixel_scale: f64) -> DMat4 {
        if self.is_identity() {
            return DMat4::IDENTITY;
        }
        let size = (size / pixel_scale).as_vec2();
        about(
            self.bare_matrix(size),
            corner + Measure::point(self.origin, size).as_dvec2() * pixel_scale,
            pixel_scale,
        )
    }

    /// Whether it leaves the plane of the screen.
    /// Whether it takes the box out of its plane.
    pub fn is_3d(&self) -> bool {
        !self.is_simple() && {
            let matrix = self.bare_matrix(Vec2::ONE);
            matrix.row(2) != DVec4::Z || matrix.row(3) != DVec4::W
        }
    }

    /// The most that it stretches either axis, leaving perspective aside.
    pub fn magnification(&self) -> f32 {
        if self.is_simple() {
            return self.scale.abs();
        }
        let matrix = self.bare_matrix(Vec2::ONE);
        matrix.x_axis.truncate().length().max(matrix.y_axis.truncate().length()) as f32
    }
}
