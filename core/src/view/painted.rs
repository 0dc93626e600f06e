use std::time::Duration;

use glam::Vec2;

use super::element::Element;
use crate::style::{Condition, Edges, Property as P, Ring, Shadow};
use crate::{Color, Scalar};

/// The style of a widget in one state, such as [`hover`](crate::Styled::hover). It has the methods of
/// [`Painted`] only, since a state never changes layout.
pub struct StateStyle<'a> {
    pub(super) element: &'a mut Element,
    pub(super) condition: Condition,
}

impl Painted for StateStyle<'_> {
    #[inline]
    fn state_style(&mut self) -> StateStyle<'_> {
        StateStyle { element: self.element, condition: self.condition }
    }
}

#[inline]
fn paint<T: Painted, const N: usize>(mut target: T, method: &'static str, properties: [P; N]) -> T {
    let StateStyle { element, condition } = target.state_style();
    for property in properties {
        element.push(method, condition, property);
    }
    target
}

/// The style methods that change paint but not layout. Every [`Styled`](crate::Styled) widget has
/// them, and so does each of its states.
pub trait Painted: Sized {
    #[doc(hidden)]
    fn state_style(&mut self) -> StateStyle<'_>;

    /// Fills the border box.
    fn background(self, color: Color) -> Self {
        paint(self, "background", [P::Background(color)])
    }

    /// Lays a translucent colour over the background, whatever that is. It suits hover and pressed states.
    fn tint(self, color: Color) -> Self {
        paint(self, "tint", [P::Tint(color)])
    }

    /// Draws a border on every side. It takes room, except where only a state declares it.
    fn border(self, width: impl Scalar, color: Color) -> Self {
        paint(self, "border", [P::BorderWidth(Edges::all(), width.to_f32()), P::BorderColor(color)])
    }

    /// Changes the border's colour alone.
    fn border_color(self, color: Color) -> Self {
        paint(self, "border_color", [P::BorderColor(color)])
    }

    /// Rounds every corner. A radius of half the shorter side or more makes a pill.
    fn radius(self, radius: impl Scalar) -> Self {
        paint(self, "radius", [P::Radii([radius.to_f32(); 4])])
    }

    /// Rounds each corner, clockwise from the top left.
    fn radii(self, radii: [impl Scalar; 4]) -> Self {
        paint(self, "radii", [P::Radii(radii.map(Scalar::to_f32))])
    }

    /// Casts a shadow outside the box, like CSS's `box-shadow`.
    fn shadow(self, x: impl Scalar, y: impl Scalar, blur: impl Scalar, color: Color) -> Self {
        paint(
            self,
            "shadow",
            [P::Shadow(Shadow { offset: Vec2::new(x.to_f32(), y.to_f32()), blur: blur.to_f32(), color })],
        )
    }

    /// Draws a line `offset` outside the box, taking no room. It suits focus rings.
    fn outline(self, width: impl Scalar, offset: impl Scalar, color: Color) -> Self {
        paint(self, "outline", [P::Outline(Ring { width: width.to_f32(), offset: offset.to_f32(), color })])
    }

    /// Sets the colour of text, here and in descendants.
    fn color(self, color: Color) -> Self {
        paint(self, "color", [P::Color(color)])
    }

    /// Makes the subtree translucent as one group, from 0 to 1.
    fn opacity(self, opacity: impl Scalar) -> Self {
        paint(self, "opacity", [P::Opacity(opacity.to_f32())])
    }

    /// Moves the subtree after layout.
    fn translate(self, x: impl Scalar, y: impl Scalar) -> Self {
        paint(self, "translate", [P::Translate(Vec2::new(x.to_f32(), y.to_f32()))])
    }

    /// Turns the subtree clockwise about its centre.
    fn rotate(self, degrees: impl Scalar) -> Self {
        paint(self, "rotate", [P::Rotate(degrees.to_f32())])
    }

    /// Scales the subtree about its centre.
    fn scale(self, factor: impl Scalar) -> Self {
        paint(self, "scale", [P::Scale(factor.to_f32())])
    }

    /// Eases every change to these properties over `duration`, without running the view.
    fn transition(self, duration: Duration) -> Self {
        paint(self, "transition", [P::Transition(duration)])
    }
}
