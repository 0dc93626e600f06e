//! How a widget gives its box a picture or shapes to show. Call these directly in the box's own closure.

use std::panic::Location;

use glam::Vec2;

use super::ui::Ui;
use crate::diagnostics::Site;
use crate::shape::{Geometry, Outline, Shape, Stroke};

use crate::tree::{Content, Dirty, NodeId};
use crate::{Color, Image, ImageFit};

impl Ui<'_> {
    /// Shows a picture in the enclosing box, which takes its [natural size](Image::natural_size).
    pub fn set_image(&mut self, image: &Image, fit: ImageFit) {
        let id = self.tree.claim_content();
        if !matches!(&self.tree.nodes[id].content, Content::Image(old, old_fit) if old == image && *old_fit == fit)
        {
            self.tree.replace_content(id, Content::Image(image.clone(), fit));
        }
    }

    /// Draws shapes in the enclosing box, clipped to it.
    pub fn draw<R>(&mut self, draw: impl FnOnce(&mut Painter) -> R) -> R {
        let node = self.tree.claim_content();
        if !matches!(self.tree.nodes[node].content, Content::Canvas(_)) {
            self.tree.replace_content(node, Content::Canvas(Vec::new()));
        }
        let mut painter = Painter { ui: Ui { tree: self.tree, other_windows: Vec::new() }, node, drawn: 0 };
        let result = draw(&mut painter);
        let drawn = painter.drawn;
        if let Content::Canvas(shapes) = &mut self.tree.nodes[node].content
            && shapes.len() > drawn
        {
            shapes.truncate(drawn);
            self.tree.mark(node, Dirty::PAINT);
        }
        result
    }
}

/// Draws the shapes of a canvas, in logical pixels from its top left corner.
///
/// Each shape is compared with the one drawn in its place last time, so only those that differ are
/// tessellated and rastered again.
pub struct Painter<'tree> {
    ui: Ui<'tree>,
    node: NodeId,
    drawn: usize,
}

impl Painter<'_> {
    /// The size of the canvas. If layout changes it, the view runs again before anything is shown.
    #[track_caller]
    pub fn size(&mut self) -> Vec2 {
        self.ui.size()
    }

    /// What happened to the canvas.
    pub fn response(&mut self) -> super::Response {
        self.ui.response()
    }

    /// Fills an outline, by the non-zero rule.
    #[track_caller]
    pub fn fill(&mut self, outline: impl Outline, color: Color) {
        outline.trace(self.blank_path());
        self.add(None, color, Location::caller());
    }

    /// Draws a line along an outline. `stroke` is a width or a [`Stroke`].
    #[track_caller]
    pub fn stroke(&mut self, outline: impl Outline, stroke: impl Into<Stroke>, color: Color) {
        outline.trace(self.blank_path());
        self.add(Some(stroke.into()), color, Location::caller());
    }

    fn blank_path(&mut self) -> &mut crate::shape::Path {
        self.ui.tree.scratch_path.clear();
        &mut self.ui.tree.scratch_path
    }

    fn add(&mut self, stroke: Option<Stroke>, color: Color, site: Site) {
        let tree = &mut *self.ui.tree;
        if stroke.is_some_and(|stroke| !stroke.is_valid()) {
            return tree.report_bad_number(site, "stroke");
        }
        if tree.scratch_path.skipped_points() {
            tree.report_bad_number(site, "Path");
        }
        let Content::Canvas(shapes) = &mut tree.nodes[self.node].content else { return };
        let index = self.drawn;
        self.drawn += 1;
        let path = &tree.scratch_path;
        match shapes.get_mut(index) {
            Some(old) if old.geometry.stroke == stroke && *old.geometry.segments == *path.segments() => {
                if std::mem::replace(&mut old.color, color) == color {
                    return;
                }
            }
            Some(old) => *old = Shape { geometry: Geometry::new(path, stroke), color },
            None => shapes.push(Shape { geometry: Geometry::new(path, stroke), color }),
        }
        tree.mark(self.node, Dirty::PAINT);
    }
}
