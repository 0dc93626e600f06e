//! Outlines and pictures as shapes.

use std::panic::Location;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::painter::Painter;
use super::shape::{Drawn, Figure, Filled, Shape, Style};
use crate::Image;
use crate::canvas::{Body, Ink};
use crate::geometry::Rect;
use crate::pool::Pooled;
use crate::shape::{Coverage, FillRule, Geometry, Outline, Path, Stroke, circle, is_usable_point};
use crate::style::Role;
use crate::view::response::Response;

/// The kind of [`Shape`] that an [`Outline`] makes.
pub struct Traced {
    form: Form,
    rule: FillRule,
    crisp: bool,
}

enum Form {
    Path(Pooled<Path>),
    /// A centre and a radius.
    Circle(Vec2, f32),
}

impl Traced {
    fn new(outline: impl Outline) -> Self {
        let form = match outline.as_circle() {
            Some((center, radius)) => Form::Circle(center, radius),
            None => Form::Path(trace(outline)),
        };
        Self { form, rule: FillRule::NonZero, crisp: false }
    }
}

impl Figure for Traced {}
impl Drawn for Traced {}
impl Filled for Traced {}

pub(super) fn trace(outline: impl Outline) -> Pooled<Path> {
    let mut path = Pooled::take();
    outline.trace(&mut path);
    path
}

/// Makes a [`Shape`] of any [`Outline`].
///
/// ```
/// # use tilepane_core::{Color, Drawable, Interactive, Painter, glam::vec2, shape::circle};
/// fn sun(painter: &mut Painter) -> bool {
///     let disc = circle(vec2(40.0, 40.0), 30).fill(Color::YELLOW).stroke(2, Color::RED);
///     disc.name("Sun").clickable().highlight(|s| s.scale(1.1)).show(painter).clicked()
/// }
/// ```
pub trait Drawable: Outline + Sized {
    /// The outline, filled with a colour or a gradient.
    fn fill(self, ink: impl Into<Ink>) -> Shape<Traced> {
        Shape::new(Traced::new(self)).fill(ink)
    }

    /// A line along the outline. `stroke` is a width or a [`Stroke`].
    fn stroke(self, stroke: impl Into<Stroke>, ink: impl Into<Ink>) -> Shape<Traced> {
        Shape::new(Traced::new(self)).stroke(stroke, ink)
    }
}

impl<T: Outline> Drawable for T {}

impl Shape<Traced> {
    /// Sets which points count as inside. The default is [`FillRule::NonZero`].
    pub fn fill_rule(mut self, rule: FillRule) -> Self {
        self.figure.rule = rule;
        self
    }

    /// Moves the edges of an upright filled rectangle, or of one upright solid line, to whole pixels at any scale.
    pub fn crisp(mut self) -> Self {
        self.figure.crisp = true;
        self
    }

    /// Declares the shape.
    #[track_caller]
    pub fn show(self, painter: &mut Painter) -> Response {
        let site = Location::caller();
        if matches!(&self.figure.form, Form::Path(path) if path.skipped_points()) {
            painter.ui.tree.report_bad_number(site, "Path");
        }
        if !painter.accepts(&self, None, site) {
            return Response::default();
        }
        painter.show(self, Role::Image, site, |painter, Shape { figure, style, .. }, over| {
            let fill = over.and_then(|over| over.fill.as_ref()).or(style.fill.as_ref());
            let stroke = over.and_then(|over| over.stroke.as_ref()).or(style.stroke.as_ref());
            let is_dashed = stroke.is_some_and(|(stroke, _)| !stroke.is_solid());
            let traced;
            // Which dashes can be seen depends on where a circle is.
            let form = match figure.form {
                Form::Circle(center, radius) if is_dashed => {
                    traced = Form::Path(trace(circle(center, radius)));
                    &traced
                }
                ref form => form,
            };
            let coats = [
                fill.map(|ink| (painter.geometry(form, Coverage::Fill(figure.rule), style), ink.clone())),
                stroke.map(|(stroke, ink)| {
                    (painter.geometry(form, Coverage::Stroke(*stroke), style), ink.clone())
                }),
            ];
            let offset = if let Form::Circle(center, _) = *form { center } else { Vec2::ZERO };
            let center = coats.iter().flatten().next().map(|(geometry, _)| geometry.hull.center() + offset);
            (Body::Path { coats, offset, crisp: figure.crisp }, center.unwrap_or_default())
        })
    }
}

impl Painter<'_> {
    fn geometry(&mut self, form: &Form, coverage: Coverage, style: &Style) -> Arc<Geometry> {
        let path = match form {
            Form::Circle(_, radius) => return self.drawing.cache.circle(*radius, coverage),
            Form::Path(path) => path,
        };
        let geometry = self.drawing.cache.geometry(path, coverage);
        if !geometry.needs_window {
            return geometry;
        }
        Geometry::within(path, coverage, self.surroundings(style.transform(geometry.hull.center())))
    }

    /// The canvas, with room around it for shadows and highlights, to a shape that has this transform.
    fn surroundings(&mut self, transform: Affine2) -> Option<Rect> {
        let size = self.size();
        let around =
            Rect::new(-0.25 * size, 1.25 * size).transformed((self.context.transform * transform).inverse());
        Some(around).filter(|around| around.size().is_finite())
    }

    /// Fills an outline. It is short for `outline.fill(ink).show(painter)`.
    #[track_caller]
    pub fn fill(&mut self, outline: impl Outline, ink: impl Into<Ink>) {
        outline.fill(ink).show(self);
    }

    /// Draws a line along an outline. It is short for `outline.stroke(stroke, ink).show(painter)`.
    #[track_caller]
    pub fn stroke(&mut self, outline: impl Outline, stroke: impl Into<Stroke>, ink: impl Into<Ink>) {
        outline.stroke(stroke, ink).show(self);
    }
}

/// The kind of [`Shape`] that [`picture`] makes.
pub struct Picture(Image, Rect);

impl Figure for Picture {}
impl Drawn for Picture {}

/// An image, stretched over a rectangle.
///
/// ```
/// # use tilepane_core::{Image, Painter, figures::picture, geometry::Rect, glam::Vec2};
/// fn backdrop(map: &Image, painter: &mut Painter) {
///     picture(map, Rect::new(Vec2::ZERO, painter.size())).opacity(0.5).show(painter);
/// }
/// ```
pub fn picture(image: &Image, rect: Rect) -> Shape<Picture> {
    Shape::new(Picture(image.clone(), rect))
}

impl Shape<Picture> {
    /// Declares the shape.
    #[track_caller]
    pub fn show(self, painter: &mut Painter) -> Response {
        let (Picture(image, rect), site) = (&self.figure, Location::caller());
        let is_usable = is_usable_point(rect.min) && is_usable_point(rect.max);
        if !painter.accepts(&self, (!is_usable).then_some("picture"), site)
            || rect.is_empty()
            || image.size().min_element() == 0
        {
            return Response::default();
        }
        painter.show(self, Role::Image, site, |_, Shape { figure: Picture(image, rect), .. }, _| {
            (Body::Image(image.clone(), *rect), rect.center())
        })
    }
}
