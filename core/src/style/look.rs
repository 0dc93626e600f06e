use glam::{DAffine2, DVec2, Vec2};

use crate::Color;
use crate::geometry::Sides;

/// A box's shadow, with the meanings of CSS's `box-shadow`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shadow {
    /// How far it is moved.
    pub offset: Vec2,
    /// Twice the standard deviation of its blur.
    pub blur: f32,
    /// Its colour.
    pub color: Color,
}

/// A line around the outside of a box, like CSS's `outline`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ring {
    /// Its thickness.
    pub width: f32,
    /// The gap between it and the box.
    pub offset: f32,
    /// Its colour.
    pub color: Color,
}

/// Everything that decides how a node is painted in its rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// The fill of the border box.
    pub background: Color,
    /// The painted widths of the border, which a state may change without moving anything.
    pub border: Sides<f32>,
    /// The border's colour.
    pub border_color: Color,
    /// Corner radii, clockwise from the top left.
    pub radii: [f32; 4],
    /// The shadow.
    pub shadow: Shadow,
    /// The outline.
    pub outline: Ring,
    /// The colour of text.
    pub color: Color,
}

/// Scaling, then rotation, about a box's centre, and then translation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// In logical pixels.
    pub translate: Vec2,
    /// In degrees, clockwise.
    pub rotate: f32,
    /// A factor for both axes.
    pub scale: f32,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Transform = Transform { translate: Vec2::ZERO, rotate: 0.0, scale: 1.0 };

    /// The matrix for a box centred on `center`, in pixels of which `pixel_scale` make a logical one.
    pub fn matrix(&self, center: DVec2, pixel_scale: f64) -> DAffine2 {
        let moved = center + self.translate.as_dvec2() * pixel_scale;
        let angle = f64::from(self.rotate).to_radians();
        DAffine2::from_scale_angle_translation(DVec2::splat(self.scale.into()), angle, moved)
            * DAffine2::from_translation(-center)
    }
}
