use std::rc::Rc;
use std::sync::Arc;

use glam::Vec2;

use super::gradient::Fill;
use super::interpolate::{Interpolate, ListItem};
use crate::geometry::{RoundedRect, Sides, SpacePixels, SpaceRect};
use crate::units::Measure;
use crate::{Color, Scalar};

/// A box's shadow, with the meanings of CSS's `box-shadow`.
///
/// ```
/// # use tilepane_core::{Color, Element, Painted, style::Shadow};
/// let well = Element::new().shadows([Shadow::new(0, 2, 4, Color::GRAY).inset(), Shadow::new(0, 0, 0, Color::BLUE).spread(2)]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shadow {
    /// How far it is moved.
    pub offset: Vec2,
    /// Twice the standard deviation of its blur.
    pub blur: f32,
    /// How far it is grown before it is blurred.
    pub spread: f32,
    /// Its colour.
    pub color: Color,
    /// Whether it falls inside the box.
    pub inset: bool,
}

impl Shadow {
    /// A shadow outside the box.
    pub fn new(x: impl Scalar, y: impl Scalar, blur: impl Scalar, color: Color) -> Self {
        Self { offset: Vec2::new(x.to_f32(), y.to_f32()), blur: blur.to_f32(), color, ..Self::default() }
    }

    /// Grows it, or shrinks it by a negative amount.
    pub fn spread(self, spread: impl Scalar) -> Self {
        Self { spread: spread.to_f32(), ..self }
    }

    /// Makes it fall inside the box.
    pub fn inset(self) -> Self {
        Self { inset: true, ..self }
    }
}

impl ListItem for Shadow {
    fn neutral(&self) -> Self {
        Self { inset: self.inset, ..Self::default() }
    }

    fn towards(&self, to: &Self, t: f32) -> Self {
        Self {
            offset: self.offset.interpolate(&to.offset, t),
            blur: self.blur.interpolate(&to.blur, t).max(0.0),
            spread: self.spread.interpolate(&to.spread, t),
            color: self.color.interpolate(&to.color, t),
            inset: self.inset,
        }
    }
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PaintStyle {
    /// The fill of the border box.
    pub background: Color,
    /// Drawn over the background.
    pub gradient: Option<Arc<Fill>>,
    /// The painted widths of the border, which a state may change without moving anything.
    pub border: Sides<f32>,
    /// The border's colours.
    pub border_colors: Sides<Color>,
    /// The horizontal and vertical radius of each corner, clockwise from the top left.
    pub radii: [[Measure; 2]; 4],
    /// The shadows, topmost first.
    pub shadows: Vec<Shadow>,
    /// The outline.
    pub outline: Ring,
    /// The colour of text.
    pub color: Color,
}

impl PaintStyle {
    /// A border box with its corners, in pixels of which `scale` make a logical one.
    pub fn round(&self, rect: SpaceRect, scale: f32) -> RoundedRect<SpacePixels> {
        let size = rect.size().as_vec2() / scale;
        RoundedRect::new(rect, self.radii.map(|radius| Measure::point(radius, size) * scale))
    }
}

impl Interpolate for Rc<PaintStyle> {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        Self::new(PaintStyle::interpolate(self, to, t))
    }
}

impl Interpolate for PaintStyle {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        Self {
            background: self.background.interpolate(&to.background, t),
            gradient: if t < 0.5 { &self.gradient } else { &to.gradient }.clone(),
            border: self.border.interpolate(&to.border, t),
            border_colors: self.border_colors.interpolate(&to.border_colors, t),
            radii: self.radii.interpolate(&to.radii, t),
            shadows: self.shadows.interpolate(&to.shadows, t),
            outline: Ring {
                width: self.outline.width.interpolate(&to.outline.width, t),
                offset: self.outline.offset.interpolate(&to.outline.offset, t),
                color: self.outline.color.interpolate(&to.outline.color, t),
            },
            color: self.color.interpolate(&to.color, t),
        }
    }
}
