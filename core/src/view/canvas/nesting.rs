//! Groups and levels, which other shapes are declared in.

use std::panic::Location;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;

use super::painter::{Context, Painter};
use super::shape::{Figure, Shape};
use super::traced::trace;
use crate::Color;
use crate::canvas::Group;
use crate::geometry::Rect;
use crate::pool::Pooled;
use crate::shape::{Coverage, Outline, Path};
use crate::style::Role;
use crate::view::element::Shown;
use crate::view::response::Response;

/// The kind of [`Shape`] that [`group`] makes.
pub struct Grouped(Option<Pooled<Path>>);

impl Figure for Grouped {}

/// Shapes that are transformed, clipped and faded as one, and can take input as one.
///
/// ```
/// # use tilepane_core::{Color, Painter, figures::group, glam::{Vec2, vec2}, shape::{circle, line}};
/// fn dial(painter: &mut Painter, degrees: f32) {
///     group().translate(50, 50).rotate(degrees).clip(circle(Vec2::ZERO, 40)).show(painter, |painter| {
///         painter.stroke(line(Vec2::ZERO, vec2(60.0, 0.0)), 4, Color::RED);
///     });
/// }
/// ```
pub fn group() -> Shape<Grouped> {
    Shape::new(Grouped(None))
}

impl Shape<Grouped> {
    /// Cuts the shapes, and their highlights, to an outline in the group's own coordinates.
    pub fn clip(mut self, outline: impl Outline) -> Self {
        self.figure.0 = Some(trace(outline));
        self
    }

    /// Declares the group, and runs `draw` at once.
    #[track_caller]
    pub fn show<R: Shown>(mut self, painter: &mut Painter, draw: impl FnOnce(&mut Painter) -> R) -> Response {
        let site = Location::caller();
        if !painter.accepts(&self, None, site) {
            self.style = Default::default();
        }
        if self.figure.0.as_ref().is_some_and(|path| path.skipped_points()) {
            painter.ui.tree.report_bad_number(site, "clip");
        }
        let node = painter.open_node(&mut self.options, Role::Group, site);
        let context = Context { owner: node.or(painter.context.owner), ..self.context(painter) };
        let starts = [painter.draft.marks.len(), painter.draft.overlay.len()];
        // A key has to carry the group's shapes with it, also when the group takes no input itself.
        let scope = self.options.key.filter(|_| node.is_none() && !context.in_hover_layer);
        if scope.is_some() {
            let id = painter.ui.tree.declare_scope(site, scope);
            painter.ui.tree.enter(id);
        }
        painter.within(context, |painter| _ = draw(painter));
        if scope.is_some() {
            painter.ui.tree.leave();
        }
        let members = painter.draft.marks[starts[0]..].iter().filter(|_| node.is_some());
        let bounds = members.map(|member| member.mark.bounds).fold(Rect::NOTHING, Rect::union);
        for members in [&mut painter.draft.marks[starts[0]..], &mut painter.draft.overlay[starts[1]..]] {
            if !members.is_sorted_by_key(|member| member.rank) {
                members.sort_by_key(|member| member.rank);
            }
            members.iter_mut().for_each(|member| member.rank = self.options.z_index);
        }
        painter.close_node(node, bounds, None)
    }

    fn context(&self, painter: &mut Painter) -> Context {
        let mut context = painter.context.clone();
        context.transform *= self.style.transform(Vec2::ZERO);
        let (transform, opacity) = (context.transform, self.style.opacity());
        let mut clip = self
            .figure
            .0
            .as_ref()
            .map(|path| (painter.drawing.cache.geometry(path, Coverage::default()), transform));
        let bounds =
            clip.as_ref().map_or(Rect::EVERYTHING, |(geometry, _)| geometry.bounds.transformed(transform));
        // An upright rectangle cuts each shape by itself, on whole pixels. Any other outline needs a surface.
        let is_upright = transform.matrix2.x_axis.y == 0.0 && transform.matrix2.y_axis.x == 0.0;
        clip.take_if(|(geometry, _)| geometry.is_rect && is_upright);
        context.clip = context.clip.intersection(bounds.inflated(if clip.is_some() { 1.0 } else { 0.0 }));
        if clip.is_some() || opacity < 1.0 {
            painter.unkeyed_groups += u64::from(self.options.key.is_none());
            let (id, parent) = (self.options.key.unwrap_or(painter.unkeyed_groups), context.group.take());
            let depth = parent.as_ref().map_or(0, |parent| parent.depth + 1);
            context.group = Some(Arc::new(Group { id, parent, depth, opacity, clip }));
        }
        context
    }
}

/// A layer of a canvas. Made by [`level`].
#[must_use = "a level does nothing until `.show(painter, ..)`"]
pub struct Level {
    number: u32,
    clear: Option<Color>,
    trail: Option<Duration>,
}

/// A layer of its own for some shapes, so that changing them rasters no others. Higher numbers lie above lower
/// ones, and all above the shapes that are in no level. Showing a level again adds to it.
///
/// ```
/// # use tilepane_core::{Color, Painter, figures::level, glam::Vec2, ms, shape::circle};
/// fn comet(painter: &mut Painter, position: Vec2) {
///     level(1).trails(ms(400)).show(painter, |painter| painter.fill(circle(position, 4), Color::WHITE));
/// }
/// ```
pub fn level(number: u32) -> Level {
    Level { number, clear: None, trail: None }
}

impl Level {
    /// Fills the whole level, behind its shapes.
    pub fn clear(self, color: Color) -> Self {
        Self { clear: Some(color), ..self }
    }

    /// Has what one frame showed, and the next does not, fade out over `duration`. That needs no run of the view.
    pub fn trails(self, duration: Duration) -> Self {
        Self { trail: Some(duration), ..self }
    }

    /// Declares the level, and runs `draw` at once.
    #[track_caller]
    pub fn show<R: Shown>(self, painter: &mut Painter, draw: impl FnOnce(&mut Painter) -> R) {
        let levels = &mut painter.draft.levels;
        let index =
            levels.binary_search_by_key(&self.number, |(number, ..)| *number).unwrap_or_else(|index| {
                levels.insert(index, (self.number, Color::TRANSPARENT, Duration::ZERO));
                index
            });
        let (_, clear, trail) = &mut levels[index];
        (*clear, *trail) = (self.clear.unwrap_or(*clear), self.trail.unwrap_or(*trail));
        let context = Context { level: Some(self.number), ..painter.context.clone() };
        painter.within(context, |painter| _ = draw(painter));
    }
}
