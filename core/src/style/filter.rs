//! The built-in filters.

use glam::{Mat3, Vec2, Vec3};

use super::interpolate::{Interpolate, ListItem};
use crate::{Color, Scalar};

/// One function of CSS's `filter`, a mosaic or a bloom.
///
/// ```
/// # use tilepane_core::{Element, Painted, style::Filter};
/// let frosted = Element::new().backdrop_filter([Filter::blur(12), Filter::saturate(1.5)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    kind: Kind,
    pub(crate) amount: f32,
    pub(crate) offset: Vec2,
    color: Color,
    pub(crate) threshold: f32,
    pub(crate) strength: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Blur,
    DropShadow,
    Mosaic,
    Bloom,
    Brightness,
    Contrast,
    Grayscale,
    HueRotate,
    Invert,
    Saturate,
    Sepia,
}

/// What a [`Filter`] does to pixels. Lengths are logical pixels.
pub enum FilterAction {
    /// A Gaussian blur with this standard deviation.
    Blur(f32),
    /// A moved, blurred and coloured copy of the alpha, underneath.
    DropShadow(Vec2, f32, Color),
    /// Each square cell with this side takes the mean of its pixels.
    Mosaic(f32),
    /// A blurred copy of what is bright is added.
    Bloom {
        /// The blur's standard deviation.
        sigma: f32,
        /// The brightness at which a pixel starts to glow, under 1.
        threshold: f32,
        /// What the copy is multiplied by.
        strength: f32,
    },
    /// Red, green and blue, not premultiplied, times a matrix and plus a number.
    Recolor(Mat3, f32),
}

impl Filter {
    fn new(kind: Kind, amount: impl Scalar) -> Self {
        let (amount, color) = (amount.to_f32(), Color::TRANSPARENT);
        Self { kind, amount, offset: Vec2::ZERO, color, threshold: 1.0, strength: 0.0 }
    }

    /// Blurs with this standard deviation, of which at most 100 device pixels count.
    pub fn blur(sigma: impl Scalar) -> Self {
        Self::new(Kind::Blur, sigma)
    }

    /// Casts a shadow in the shape of what is drawn.
    pub fn drop_shadow(x: impl Scalar, y: impl Scalar, sigma: impl Scalar, color: Color) -> Self {
        Self { offset: Vec2::new(x.to_f32(), y.to_f32()), color, ..Self::new(Kind::DropShadow, sigma) }
    }

    /// Gives each square cell with this side the mean colour of its pixels. Cells start at the box's top left
    /// corner and are cut at its edges. The side is rounded to whole device pixels, of which at most 256 count.
    pub fn mosaic(cell: impl Scalar) -> Self {
        Self::new(Kind::Mosaic, cell)
    }

    /// Makes what is bright glow, by adding a copy of it that is blurred by `sigma` and multiplied by `strength`.
    ///
    /// A pixel's brightness is its greatest channel, from 0 to 1. At `threshold` none of it goes into the
    /// copy, and at 1 all of it.
    pub fn bloom(sigma: impl Scalar, threshold: impl Scalar, strength: impl Scalar) -> Self {
        Self { threshold: threshold.to_f32(), strength: strength.to_f32(), ..Self::new(Kind::Bloom, sigma) }
    }

    /// Multiplies colours: 0 is black, and 1 changes nothing.
    pub fn brightness(factor: impl Scalar) -> Self {
        Self::new(Kind::Brightness, factor)
    }

    /// Moves colours away from grey: 0 is grey, and 1 changes nothing.
    pub fn contrast(factor: impl Scalar) -> Self {
        Self::new(Kind::Contrast, factor)
    }

    /// Takes the colour out, from 0 to 1.
    pub fn grayscale(amount: impl Scalar) -> Self {
        Self::new(Kind::Grayscale, amount)
    }

    /// Turns hues around the colour wheel.
    pub fn hue_rotate(degrees: impl Scalar) -> Self {
        Self::new(Kind::HueRotate, degrees)
    }

    /// Goes towards the negative, from 0 to 1.
    pub fn invert(amount: impl Scalar) -> Self {
        Self::new(Kind::Invert, amount)
    }

    /// Scales saturation: 0 is grey, and 1 changes nothing.
    pub fn saturate(factor: impl Scalar) -> Self {
        Self::new(Kind::Saturate, factor)
    }

    /// Goes towards an old photograph's browns, from 0 to 1.
    pub fn sepia(amount: impl Scalar) -> Self {
        Self::new(Kind::Sepia, amount)
    }

    /// The function that makes it, with its arguments.
    pub(super) fn written(&self) -> String {
        let Self { kind, amount, offset, color, threshold, strength } = self;
        match kind {
            Kind::DropShadow => format!("drop_shadow({}, {}, {amount}, {color})", offset.x, offset.y),
            Kind::Bloom => format!("bloom({amount}, {threshold}, {strength})"),
            Kind::HueRotate => format!("hue_rotate({amount})"),
            _ => format!("{kind:?}({amount})").to_lowercase(),
        }
    }

    pub(crate) fn may_be_negative(&self) -> bool {
        self.kind == Kind::HueRotate
    }

    /// Whether it changes any pixel.
    pub fn has_effect(&self) -> bool {
        *self != self.neutral()
    }

    /// How far it can spread a pixel, in logical pixels, before rounding.
    pub(crate) fn spread(&self) -> f32 {
        match self.kind {
            Kind::Blur | Kind::DropShadow | Kind::Bloom => 3.0 * self.amount + self.offset.length(),
            Kind::Mosaic => self.amount,
            _ => 0.0,
        }
    }

    /// What it does, with the coefficients of the Filter Effects specification.
    pub fn action(&self) -> FilterAction {
        let rows = |rows: [[f32; 3]; 3]| Mat3::from_cols_array_2d(&rows).transpose();
        let (gray, amount) = (rows([[0.213, 0.715, 0.072]; 3]), self.amount.max(0.0));
        let (share, uniform) = (amount.min(1.0), |factor: f32| Mat3::from_diagonal(Vec3::splat(factor)));
        let towards =
            |full: Mat3, share: f32| FilterAction::Recolor(uniform(1.0 - share) + full * share, 0.0);
        match self.kind {
            Kind::Blur => FilterAction::Blur(amount),
            Kind::DropShadow => FilterAction::DropShadow(self.offset, amount, self.color),
            Kind::Mosaic => FilterAction::Mosaic(amount),
            Kind::Bloom => FilterAction::Bloom {
                sigma: amount,
                threshold: self.threshold.clamp(0.0, 0.999),
                strength: if self.threshold < 1.0 { self.strength.clamp(0.0, 255.0) } else { 0.0 },
            },
            Kind::Brightness => FilterAction::Recolor(uniform(amount), 0.0),
            Kind::Contrast => FilterAction::Recolor(uniform(amount), 0.5 - 0.5 * amount),
            Kind::Invert => FilterAction::Recolor(uniform(1.0 - 2.0 * share), share),
            Kind::Grayscale => towards(gray, share),
            Kind::Saturate => towards(gray, 1.0 - amount),
            Kind::Sepia => {
                towards(rows([[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]]), share)
            }
            Kind::HueRotate => {
                let turn = Vec2::from_angle(self.amount.to_radians());
                let across = rows([[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]]);
                FilterAction::Recolor(gray + (Mat3::IDENTITY - gray) * turn.x + across * turn.y, 0.0)
            }
        }
    }
}

impl ListItem for Filter {
    fn neutral(&self) -> Self {
        Self::new(
            self.kind,
            i32::from(matches!(self.kind, Kind::Brightness | Kind::Contrast | Kind::Saturate)),
        )
    }

    fn towards(&self, to: &Self, t: f32) -> Self {
        Self {
            kind: self.kind,
            amount: self.amount.interpolate(&to.amount, t),
            offset: self.offset.interpolate(&to.offset, t),
            color: self.color.interpolate(&to.color, t),
            threshold: self.threshold.interpolate(&to.threshold, t),
            strength: self.strength.interpolate(&to.strength, t),
        }
    }
}
