//! What every kind of shape has: a style, a place among the others, and a part in input.

use std::hash::Hash;

use glam::{Affine2, Vec2};

use crate::canvas::Ink;
use crate::shape::{COORDINATE_LIMIT, Stroke};
use crate::style::{Property, Shadow};
use crate::view::bad_number::BadNumber;
use crate::view::element::Element;
use crate::view::interactive::Interactive;
use crate::view::ui::hash_key;
use crate::{Color, Scalar};

/// What was said of a shape's looks.
#[derive(Default)]
pub(super) struct Style {
    pub(super) fill: Option<Ink>,
    pub(super) stroke: Option<(Stroke, Ink)>,
    pub(super) shadow: Option<Shadow>,
    pub(super) opacity: Option<f32>,
    translation: Vec2,
    degrees: f32,
    pub(super) scale: Option<f32>,
    pub(super) origin: Option<Vec2>,
    matrix: Option<Affine2>,
}

impl Style {
    /// `center` is what it turns and grows about, unless it names an origin.
    pub(super) fn transform(&self, center: Vec2) -> Affine2 {
        let mut own = Affine2::from_translation(self.translation);
        if self.degrees != 0.0 || self.scale.is_some() {
            let (origin, scale) = (self.origin.unwrap_or(center), Vec2::splat(self.scale.unwrap_or(1.0)));
            own *= Affine2::from_scale_angle_translation(scale, self.degrees.to_radians(), origin)
                * Affine2::from_translation(-origin);
        }
        self.matrix.map_or(own, |matrix| own * matrix)
    }

    pub(super) fn opacity(&self) -> f32 {
        self.opacity.unwrap_or(1.0).clamp(0.0, 1.0)
    }

    pub(super) fn color(&self) -> Option<Color> {
        if let Some(Ink::Solid(color)) = self.fill { Some(color) } else { None }
    }

    /// The name of a method that was given a bad number.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let is_bad = |ink: &Ink| matches!(ink, Ink::Gradient(fill) if !fill.is_valid());
        let faults = [
            ("fill", self.fill.as_ref().is_some_and(is_bad)),
            ("stroke", self.stroke.as_ref().is_some_and(|(stroke, ink)| !stroke.is_valid() || is_bad(ink))),
            ("shadow", self.shadow.is_some_and(|shadow| !Property::Shadow(shadow).is_valid())),
            ("opacity", self.opacity().is_nan()),
            ("transform", !is_usable(self.transform(Vec2::ZERO))),
        ];
        faults.into_iter().find(|(_, is_bad)| *is_bad).map(|(method, _)| method)
    }
}

pub(super) fn is_usable(transform: Affine2) -> bool {
    transform.to_cols_array().iter().all(|number| number.abs() <= COORDINATE_LIMIT * 100.0)
}

/// Something to draw on a canvas, adjusted by chained methods and declared by `.show(painter)`.
///
/// It takes input and a name through the methods of [`Interactive`], and is then hit by its true outline. Any
/// other shape lets the pointer through.
#[must_use = "a shape does nothing until `.show(painter)`"]
pub struct Shape<F> {
    pub(super) figure: F,
    pub(super) style: Style,
    pub(super) options: ShapeOptions,
}

#[derive(Default)]
pub(super) struct ShapeOptions {
    pub(super) highlight: Option<Style>,
    pub(super) is_highlighted: bool,
    pub(super) key: Option<u64>,
    pub(super) z_index: i32,
    pub(super) margin: f32,
    /// A method that ignored its number. The shape is drawn all the same.
    pub(super) bad: BadNumber,
    pub(super) element: Option<Element>,
}

/// A kind of [`Shape`] that can be shown.
pub trait Figure {}

/// A kind of [`Shape`] that has a fill and a stroke.
pub trait Filled {}

/// A kind of [`Shape`] that has one colour.
pub trait Colored {}

/// The kind of [`Shape`] that a [highlight](Shape::highlight) is styled as.
pub struct Mirror;

impl Filled for Mirror {}
impl Colored for Mirror {}

impl<F: Figure> Interactive for Shape<F> {
    fn interaction(&mut self) -> &mut Element {
        self.options.element.get_or_insert_default()
    }
}

impl<F> Shape<F> {
    pub(super) fn new(figure: F) -> Self {
        Self { figure, style: Style::default(), options: ShapeOptions::default() }
    }

    /// Makes it translucent as one, from 0 to 1.
    pub fn opacity(mut self, opacity: impl Scalar) -> Self {
        self.style.opacity = Some(opacity.to_f32());
        self
    }

    /// Moves it. That keeps its mesh, which tracing it elsewhere would not.
    pub fn translate(mut self, x: impl Scalar, y: impl Scalar) -> Self {
        self.style.translation = Vec2::new(x.to_f32(), y.to_f32());
        self
    }

    /// Turns it clockwise about its [origin](Self::origin).
    pub fn rotate(mut self, degrees: impl Scalar) -> Self {
        self.style.degrees = degrees.to_f32();
        self
    }

    /// Scales it about its [origin](Self::origin).
    pub fn scale(mut self, factor: impl Scalar) -> Self {
        self.style.scale = Some(factor.to_f32());
        self
    }

    /// Sets the point that turning and scaling leave in place. It is otherwise the middle of an outline or a
    /// picture, the position of a text, and zero for a group or a bulk.
    pub fn origin(mut self, point: Vec2) -> Self {
        self.style.origin = Some(point);
        self
    }

    /// Transforms it, inside any `translate`, `rotate` and `scale`.
    pub fn transform(mut self, transform: Affine2) -> Self {
        self.style.matrix = Some(transform);
        self
    }

    /// Applies `adjust` only if `condition` holds.
    pub fn when(self, condition: bool, adjust: impl FnOnce(Self) -> Self) -> Self {
        if condition { adjust(self) } else { self }
    }
}

impl<F: Filled> Shape<F> {
    /// Fills it with a colour or a gradient.
    pub fn fill(mut self, ink: impl Into<Ink>) -> Self {
        self.style.fill = Some(ink.into());
        self
    }

    /// Draws a line along its outline, over any fill. `stroke` is a width or a [`Stroke`].
    pub fn stroke(mut self, stroke: impl Into<Stroke>, ink: impl Into<Ink>) -> Self {
        self.style.stroke = Some((stroke.into(), ink.into()));
        self
    }
}

impl<F: Colored> Shape<F> {
    /// Sets its colour.
    pub fn color(mut self, color: Color) -> Self {
        self.style.fill = Some(color.into());
        self
    }
}

impl<F: Figure> Shape<F> {
    /// Identifies it by `key` rather than by its place in the code, so that a drag or the focus follows it.
    pub fn key(mut self, key: impl Hash) -> Self {
        self.options.key = Some(hash_key(key));
        self
    }

    /// Puts it above the shapes of its group and level that have a lower number. The default is 0.
    pub fn z_index(mut self, z: impl Scalar) -> Self {
        if let Some(z) = self.options.bad.check("z_index", z, f32::MIN..=f32::MAX) {
            self.options.z_index = z as i32;
        }
        self
    }
}

/// A kind of [`Shape`] that draws something itself, which a group does not.
pub trait Drawn {}

impl Drawn for Mirror {}

impl<F: Drawn> Shape<F> {
    /// Casts a shadow in the form of what it draws. `blur` is as in CSS's `box-shadow`.
    pub fn shadow(mut self, x: impl Scalar, y: impl Scalar, blur: impl Scalar, color: Color) -> Self {
        self.style.shadow = Some(Shadow::new(x, y, blur, color));
        self
    }
}

impl<F: Drawn + Figure> Shape<F> {
    /// Draws a restyled copy of it in the hover layer while the pointer or the keyboard's focus is on it. That
    /// needs no run of the view, and rasters nothing below. In a group that takes input, the copy of a shape that
    /// takes none shows with the group's.
    pub fn highlight(mut self, style: impl FnOnce(Shape<Mirror>) -> Shape<Mirror>) -> Self {
        self.options.highlight = Some(style(Shape::new(Mirror)).style);
        self
    }

    /// Shows its [highlight](Self::highlight) wherever the pointer is.
    pub fn highlighted(mut self, highlighted: bool) -> Self {
        self.options.is_highlighted = highlighted;
        self
    }

    /// Lets the pointer hit it from this many pixels away.
    pub fn hit_margin(mut self, margin: impl Scalar) -> Self {
        if let Some(margin) = self.options.bad.check("hit_margin", margin, 0.0..=f32::MAX) {
            self.options.margin = margin.min(COORDINATE_LIMIT);
        }
        self
    }
}
