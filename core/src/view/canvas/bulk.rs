//! Bulk points and lines as shapes.

use std::panic::Location;
use std::sync::Arc;

use glam::{DAffine2, Vec2};

use super::painter::Painter;
use super::shape::{Colored, Drawn, Figure, Shape};
use crate::canvas::{Batch, Body, Bulk, Lines, Marker, Points};
use crate::shape::COORDINATE_LIMIT;
use crate::style::Role;
use crate::view::interactive::Interactive;
use crate::view::response::Response;
use crate::{Color, Scalar};

/// The kind of [`Shape`] that [`points`] and [`lines`] make.
pub struct Many(Bulk);

impl Figure for Many {}
impl Drawn for Many {}
impl Colored for Many {}

fn many(batch: &Arc<Batch>, size: f32, color: Color) -> Shape<Many> {
    Shape::new(Many(Bulk {
        batch: batch.clone(),
        items: 0..batch.count(),
        mapping: DAffine2::IDENTITY,
        size,
        marker: Marker::Circle,
        color,
        progressive: false,
    }))
}

/// Points that are each `size` wide. Declaring them costs the same however many there are.
///
/// ```
/// # use tilepane_core::{Color, Painter, canvas::Points, figures};
/// fn stars(painter: &mut Painter, stars: &Points) -> Option<usize> {
///     let sky = figures::points(stars, 3, Color::WHITE).progressive();
///     sky.highlight(|s| s.color(Color::YELLOW).scale(3)).show(painter).item()
/// }
/// ```
pub fn points(points: &Points, size: impl Scalar, color: Color) -> Shape<Many> {
    many(&points.0, size.to_f32(), color)
}

/// Lines with round ends that are each `width` wide. Declaring them costs the same however many there are.
///
/// ```
/// # use tilepane_core::{Color, Painter, canvas::Lines, figures::lines};
/// fn map(roads: &Lines, painter: &mut Painter) {
///     lines(roads, 1.5, Color::GRAY).show(painter);
/// }
/// ```
pub fn lines(lines: &Lines, width: impl Scalar, color: Color) -> Shape<Many> {
    many(&lines.0, width.to_f32(), color)
}

impl Shape<Many> {
    /// Takes the items' coordinates to pixels, as a chart's axes do. Unlike a transform, it leaves their size alone.
    pub fn mapped(mut self, mapping: DAffine2) -> Self {
        self.figure.0.mapping = mapping;
        self
    }

    /// Sets the form of points.
    pub fn marker(mut self, marker: Marker) -> Self {
        self.figure.0.marker = if self.figure.0.batch.has_lines() { Marker::Circle } else { marker };
        self
    }

    /// Lets thousands of items take several frames to draw, so that no frame is late. The picture ends the same.
    pub fn progressive(mut self) -> Self {
        self.figure.0.progressive = true;
        self
    }

    /// Declares the shape. A highlight shows only the [item](Response::item) under the pointer, and its `scale`
    /// grows that in place. The view then runs as the pointer moves over the items.
    #[track_caller]
    pub fn show(mut self, painter: &mut Painter) -> Response {
        let (Many(bulk), site) = (&self.figure, Location::caller());
        let is_usable = (0.0..=COORDINATE_LIMIT).contains(&bulk.size) && bulk.mapping.is_finite();
        if !painter.accepts(&self, (!is_usable).then_some("points or lines"), site) {
            return Response::default();
        }
        if self.options.highlight.is_some() {
            self = self.tracks_pointer();
        }
        let Shape { figure: Many(mut bulk), style, mut options } = self;
        let node = painter.open_node(&mut options, Role::Image, site);
        bulk.color = style.color().unwrap_or(bulk.color);
        let mark = painter.mark(Body::Bulk(bulk.clone()), Vec2::ZERO, &style, None);
        let item = node.and_then(|node| mark.as_ref()?.hit(painter.pointer_of(node)?, options.margin));
        let lit =
            if options.is_highlighted { Some(bulk.items.clone()) } else { item.map(|item| item..item + 1) };
        let copy = options.highlight.as_mut().zip(lit).and_then(|(over, items)| {
            let (size, color) =
                (bulk.size * over.scale.take().unwrap_or(1.0).abs(), over.color().unwrap_or(bulk.color));
            painter.mark(
                Body::Bulk(Bulk { items, size, color, progressive: false, ..bulk }),
                Vec2::ZERO,
                &style,
                Some(over),
            )
        });
        painter.add(&options, node, [mark, copy], item)
    }
}
