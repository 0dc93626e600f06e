use std::iter::once;
use std::time::Duration;

use super::element::Element;
use crate::style::{
    Condition, Easing, Edges, Effect, FillTarget, Filter, Gradient, Property as P, Ring, Shadow, Step,
};
use crate::{Color, Length, Scalar};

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

#[cfg_attr(not(debug_assertions), inline(always))]
fn paint<T: Painted>(mut target: T, method: &'static str, property: P) -> T {
    let StateStyle { element, condition } = target.state_style();
    element.push(method, condition, property);
    target
}

fn paint_all<T: Painted>(target: T, method: &'static str, properties: impl IntoIterator<Item = P>) -> T {
    properties.into_iter().fold(target, |target, property| paint(target, method, property))
}

pub(super) fn fill<T: Painted>(
    widget: T,
    method: &'static str,
    target: FillTarget,
    gradient: Gradient<impl IntoIterator<Item = (impl Scalar, Color)>>,
) -> T {
    let stops = gradient.stops.into_iter().map(|(offset, color)| P::Stop(target, offset.to_f32(), color));
    paint_all(widget, method, once(P::Gradient(target, gradient.shape)).chain(stops))
}

/// The style methods that change paint but not layout. Every [`Styled`](crate::Styled) widget has
/// them, and so does each of its states.
///
/// ```
/// # use tilepane_core::{Color, Element, Painted, Styled};
/// let card = Element::new().background(Color::WHITE).radius(8).shadow(0, 2, 8, Color::GRAY);
/// let card = card.pressed(|s| s.scale(0.98).opacity(0.9));
/// ```
pub trait Painted: Sized {
    /// The element and the state that the methods write to. A [`Styled`](crate::Styled) widget need not implement it.
    fn state_style(&mut self) -> StateStyle<'_>;

    /// Fills the border box.
    #[inline]
    fn background(self, color: Color) -> Self {
        paint(self, "background", P::Background(color))
    }

    /// Lays a translucent colour over the background, whatever that is. It suits hover and pressed states.
    #[inline]
    fn tint(self, color: Color) -> Self {
        paint(self, "tint", P::Tint(color))
    }

    /// Draws a border on every side. It takes room, except where only a state declares it.
    #[inline]
    fn border(self, width: impl Scalar, color: Color) -> Self {
        paint(
            paint(self, "border", P::BorderWidth(Edges::SIDES, width.to_f32())),
            "border",
            P::BorderColor(Edges::SIDES, color),
        )
    }

    /// Changes the border's colour alone.
    #[inline]
    fn border_color(self, color: Color) -> Self {
        paint(self, "border_color", P::BorderColor(Edges::SIDES, color))
    }

    /// Colours each side of the border, clockwise from the top.
    #[inline]
    fn border_colors(self, [top, right, bottom, left]: [Color; 4]) -> Self {
        paint_all(
            self,
            "border_colors",
            [
                P::BorderColor(Edges::TOP, top),
                P::BorderColor(Edges::RIGHT, right),
                P::BorderColor(Edges::BOTTOM, bottom),
                P::BorderColor(Edges::LEFT, left),
            ],
        )
    }

    /// Draws a gradient over the background. It is sized to the padding box, and repeats under the border.
    #[inline]
    fn gradient(self, gradient: Gradient<impl IntoIterator<Item = (impl Scalar, Color)>>) -> Self {
        fill(self, "gradient", FillTarget::Background, gradient)
    }

    /// Rounds every corner. A large radius makes a pill, and `percent(50)` an ellipse.
    #[inline]
    fn radius(self, radius: impl Into<Length>) -> Self {
        paint(self, "radius", P::Radius(None, [radius.into().into(); 2]))
    }

    /// Rounds each corner, clockwise from the top left.
    #[inline]
    fn radii(self, radii: [impl Into<Length>; 4]) -> Self {
        let radii: [Length; 4] = radii.map(Into::into);
        self.elliptical_radii(radii, radii)
    }

    /// Gives each corner, clockwise from the top left, a horizontal and a vertical radius.
    #[inline]
    fn elliptical_radii(self, x: [impl Into<Length>; 4], y: [impl Into<Length>; 4]) -> Self {
        let corners = (0..).zip(x.into_iter().zip(y));
        paint_all(
            self,
            "radii",
            corners.map(|(corner, (x, y))| P::Radius(Some(corner), [x.into().into(), y.into().into()])),
        )
    }

    /// Casts one shadow outside the box, like CSS's `box-shadow`.
    #[inline]
    fn shadow(self, x: impl Scalar, y: impl Scalar, blur: impl Scalar, color: Color) -> Self {
        paint(paint(self, "shadow", P::ClearShadows), "shadow", P::Shadow(Shadow::new(x, y, blur, color)))
    }

    /// Casts any number of outer and inset shadows, topmost first.
    #[inline]
    fn shadows(self, shadows: impl IntoIterator<Item = Shadow>) -> Self {
        paint_all(self, "shadows", once(P::ClearShadows).chain(shadows.into_iter().map(P::Shadow)))
    }

    /// Draws a line `offset` outside the box, taking no room. It suits focus rings.
    #[inline]
    fn outline(self, width: impl Scalar, offset: impl Scalar, color: Color) -> Self {
        paint(self, "outline", P::Outline(Ring { width: width.to_f32(), offset: offset.to_f32(), color }))
    }

    /// Changes the colour of the outline, if another state draws one.
    #[inline]
    fn outline_color(self, color: Color) -> Self {
        paint(self, "outline_color", P::OutlineColor(color))
    }

    /// Sets the colour of text, here and in descendants.
    #[inline]
    fn color(self, color: Color) -> Self {
        paint(self, "color", P::Color(color))
    }

    /// Makes the subtree translucent as one group, from 0 to 1.
    #[inline]
    fn opacity(self, opacity: impl Scalar) -> Self {
        paint(self, "opacity", P::Opacity(opacity.to_f32()))
    }

    /// Moves the subtree after layout.
    #[inline]
    fn translate(self, x: impl Scalar, y: impl Scalar) -> Self {
        paint(paint(self, "translate", P::Translate(0, x.to_f32())), "translate", P::Translate(1, y.to_f32()))
    }

    /// Moves the subtree towards the viewer, which shows under a [`perspective`](crate::Styled::perspective).
    #[inline]
    fn translate_z(self, z: impl Scalar) -> Self {
        paint(self, "translate_z", P::Translate(2, z.to_f32()))
    }

    /// Turns the subtree clockwise about its origin.
    #[inline]
    fn rotate(self, degrees: impl Scalar) -> Self {
        paint(self, "rotate", P::Rotate(2, degrees.to_f32()))
    }

    /// Tips the subtree's top away from the viewer.
    #[inline]
    fn rotate_x(self, degrees: impl Scalar) -> Self {
        paint(self, "rotate_x", P::Rotate(0, degrees.to_f32()))
    }

    /// Turns the subtree's right side away from the viewer.
    #[inline]
    fn rotate_y(self, degrees: impl Scalar) -> Self {
        paint(self, "rotate_y", P::Rotate(1, degrees.to_f32()))
    }

    /// Scales the subtree about its origin.
    #[inline]
    fn scale(self, factor: impl Scalar) -> Self {
        paint(self, "scale", P::Scale(factor.to_f32()))
    }

    /// Transforms the subtree like CSS's `transform`, inside any `translate`, `rotate` and `scale`.
    #[inline]
    fn transform(self, steps: impl IntoIterator<Item = Step>) -> Self {
        paint_all(self, "transform", once(P::ClearSteps).chain(steps.into_iter().map(P::Step)))
    }

    /// Sets the point that transforms leave in place. It is the centre by default.
    #[inline]
    fn origin(self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        paint(self, "origin", P::Origin([x.into().into(), y.into().into()]))
    }

    /// Filters the subtree as one picture, in order.
    #[inline]
    fn filter(self, filters: impl IntoIterator<Item = Filter>) -> Self {
        paint_all(
            self,
            "filter",
            once(P::ClearFilters(false)).chain(filters.into_iter().map(|filter| P::Filter(false, filter))),
        )
    }

    /// Blurs the subtree with this standard deviation. It is short for a [`filter`](Self::filter).
    #[inline]
    fn blur(self, sigma: impl Scalar) -> Self {
        self.filter([Filter::blur(sigma)])
    }

    /// Filters what is behind the border box.
    #[inline]
    fn backdrop_filter(self, filters: impl IntoIterator<Item = Filter>) -> Self {
        paint_all(
            self,
            "backdrop_filter",
            once(P::ClearFilters(true)).chain(filters.into_iter().map(|filter| P::Filter(true, filter))),
        )
    }

    /// Runs a shader over the subtree, after the effects and filters set so far. In a state or a keyframe it takes
    /// the place of an effect with the same WGSL, so that a [`transition`](Self::transition) eases its uniforms.
    #[inline]
    fn effect(self, effect: Effect) -> Self {
        paint(self, "effect", P::Effect(false, effect))
    }

    /// Like [`effect`](Self::effect), over what is behind the border box.
    #[inline]
    fn backdrop_effect(self, effect: Effect) -> Self {
        paint(self, "backdrop_effect", P::Effect(true, effect))
    }

    /// Eases every change to these properties over `duration`, without running the view.
    #[inline]
    fn transition(self, duration: Duration) -> Self {
        paint(self, "transition", P::Transition(duration))
    }

    /// Sets how transitions and keyframes spend their time.
    #[inline]
    fn easing(self, easing: Easing) -> Self {
        paint(self, "easing", P::Easing(easing))
    }

    /// Makes transitions a spring that settles in `duration`, with a `bounce` from 0 to 1.
    #[inline]
    fn spring(self, duration: Duration, bounce: impl Scalar) -> Self {
        paint(
            paint(self, "spring", P::Transition(duration)),
            "spring",
            P::Easing(Easing::Spring(bounce.to_f32())),
        )
    }
}
