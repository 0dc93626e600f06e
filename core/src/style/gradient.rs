use crate::units::Measure;
use crate::{Color, Length, Scalar};

/// How a gradient's stops are laid over a box. Angles are degrees clockwise from straight up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    /// Along a line at this angle, from corner to corner.
    Linear(f32),
    /// Outwards from a centre to an ellipse with these radii.
    Radial([Measure; 2], [Measure; 2]),
    /// Around a centre, starting at this angle.
    Conic([Measure; 2], f32),
}

/// A gradient with CSS's meanings. Its stops are pairs of an offset from 0 to 1 and a colour.
///
/// ```
/// # use tilepane_core::{Color, Element, Painted, style::Gradient};
/// let sky = Element::new().gradient(Gradient::linear(180, [(0.0, Color::BLUE), (1.0, Color::WHITE)]));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Gradient<Stops> {
    pub(crate) shape: GradientShape,
    pub(crate) stops: Stops,
}

impl<N: Scalar, Stops: IntoIterator<Item = (N, Color)>> Gradient<Stops> {
    /// Runs at an angle: 0 is upwards, and 90 to the right.
    pub fn linear(degrees: impl Scalar, stops: Stops) -> Self {
        Self { shape: GradientShape::Linear(degrees.to_f32()), stops }
    }

    /// Runs from the centre to an ellipse with these radii. Percentages are of the box's size.
    pub fn radial(x_radius: impl Into<Length>, y_radius: impl Into<Length>, stops: Stops) -> Self {
        Self {
            shape: GradientShape::Radial(Measure::CENTER, [x_radius.into().into(), y_radius.into().into()]),
            stops,
        }
    }

    /// Runs clockwise around the centre, from an angle.
    pub fn conic(degrees: impl Scalar, stops: Stops) -> Self {
        Self { shape: GradientShape::Conic(Measure::CENTER, degrees.to_f32()), stops }
    }

    /// Moves the centre of a radial or conic gradient.
    pub fn at(mut self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        if let GradientShape::Radial(center, _) | GradientShape::Conic(center, _) = &mut self.shape {
            *center = [x.into().into(), y.into().into()];
        }
        self
    }
}

/// A [`Gradient`] as a node keeps it. Its offsets never fall.
#[derive(Clone, Debug, PartialEq)]
pub struct Fill {
    /// How the stops are laid out.
    pub shape: GradientShape,
    /// The stops.
    pub stops: Vec<(f32, Color)>,
}

impl Fill {
    /// Adds a stop, no earlier than the last.
    pub(crate) fn push(&mut self, offset: f32, color: Color) {
        self.stops.push((self.stops.last().map_or(offset, |last| offset.max(last.0)), color));
    }
}
