use std::panic::Location;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::canvas::Group;
use crate::diagnostics::Site;
use crate::geometry::Rect;
use crate::input::Touch;
use crate::text::TextStyle;
use crate::tree::{Content, Dirty, Draft, Drawing, NodeId};
use crate::view::response::{Response, of_node};
use crate::view::ui::Ui;

/// What the open groups and level do to the shapes that are declared in them.
#[derive(Clone)]
pub(super) struct Context {
    pub(super) transform: Affine2,
    pub(super) clip: Rect,
    pub(super) group: Option<Arc<Group>>,
    pub(super) level: Option<u32>,
    pub(super) in_hover_layer: bool,
    /// The node of the innermost group that has one.
    pub(super) owner: Option<NodeId>,
}

/// Draws the shapes of a canvas, in logical pixels from its top left corner.
///
/// Shapes are compared by value with those of the last run, wherever they were in its order. Only those that
/// differ are drawn again.
///
/// ```
/// # use tilepane_core::{Color, Painter, glam::Vec2, shape};
/// fn crossed_out(painter: &mut Painter) {
///     let size = painter.size();
///     painter.fill(shape::circle(size / 2.0, 20), Color::YELLOW);
///     painter.stroke(shape::line(Vec2::ZERO, size), 2, Color::RED);
/// }
/// ```
pub struct Painter<'tree> {
    pub(super) ui: Ui<'tree>,
    pub(super) canvas: NodeId,
    pub(super) drawing: Box<Drawing>,
    pub(super) draft: Draft,
    pub(super) context: Context,
    pub(super) unkeyed_groups: u64,
    /// How many groups and levels are open.
    depth: usize,
    response: Response,
    /// Reads are recorded at the end, when the canvas is the enclosing node again.
    size_read_at: Option<Site>,
    text_style: Option<TextStyle>,
}

impl Ui<'_> {
    /// Draws shapes in the enclosing box, clipped to it. Call it once, directly in the box's own closure.
    #[track_caller]
    pub fn draw<R>(&mut self, draw: impl FnOnce(&mut Painter) -> R) -> R {
        let canvas = self.tree.claim_content();
        let mut drawing = match std::mem::take(&mut self.tree.nodes[canvas].content) {
            Content::Canvas(drawing) => drawing,
            other => {
                self.tree.nodes[canvas].content = other;
                self.tree.replace_content(canvas, Content::Empty);
                Box::default()
            }
        };
        drawing.declared_in = Some(self.current_node());
        let mut painter = Painter {
            response: self.response(),
            ui: Ui { tree: self.tree, other_windows: Vec::new(), input: self.input, output: self.output },
            canvas,
            draft: drawing.begin(),
            drawing,
            context: Context {
                transform: Affine2::IDENTITY,
                clip: Rect::EVERYTHING,
                group: None,
                level: None,
                in_hover_layer: false,
                owner: None,
            },
            unkeyed_groups: 0,
            depth: 0,
            size_read_at: None,
            text_style: None,
        };
        let result = draw(&mut painter);
        painter.finish(Location::caller());
        result
    }
}

impl Painter<'_> {
    fn finish(self, site: Site) {
        let Self { ui: Ui { tree, .. }, canvas, mut drawing, draft, .. } = self;
        let layout_box = tree.nodes[canvas].layout_box;
        if let Some(site) = self.size_read_at {
            tree.read(site).size = Some((layout_box.size, layout_box.content));
        }
        if self.text_style.is_some() {
            tree.read(site).text_style = self.text_style;
        }
        let had_layers = !drawing.canvas_layers().is_empty();
        if drawing.finish(draft, tree.now()) {
            // The style pass is what keeps trails fading, and one with layers cannot fade inside a tile.
            tree.mark(canvas, if drawing.has_trails() { Dirty::PAINT | Dirty::STYLE } else { Dirty::PAINT });
            if had_layers == drawing.canvas_layers().is_empty() {
                tree.mark(canvas, Dirty::ORDER);
            }
        }
        tree.nodes[canvas].content = Content::Canvas(drawing);
    }

    /// The size of the canvas. If layout changes it, the view runs again before anything is shown.
    #[track_caller]
    pub fn size(&mut self) -> Vec2 {
        let node = &self.ui.tree.nodes[self.canvas];
        self.ui.tree.builder.read_unknown_size |= node.fresh || node.is_hidden();
        self.size_read_at = Some(Location::caller());
        node.layout_box.size
    }

    /// What happened to the canvas.
    pub fn response(&mut self) -> Response {
        self.response
    }

    /// The fingers and pens that are down on a canvas that [tracks them](crate::Interactive::tracks_touches).
    pub fn touches(&self) -> Vec<Touch> {
        of_node(&self.ui.tree.gesture.touches, self.canvas)
    }

    /// What they [did in this event](Ui::touch_events).
    pub fn touch_events(&self) -> Vec<Touch> {
        let events = if self.response.was_touched() { &self.ui.tree.gesture.touch_events[..] } else { &[] };
        of_node(events, self.canvas)
    }

    /// Draws above every shape and highlight of the canvas, in a layer of its own, so that what follows the
    /// pointer rasters nothing below. Nothing there takes input.
    #[track_caller]
    pub fn hover_layer(&mut self, draw: impl FnOnce(&mut Self)) {
        self.draft.wants_hover_canvas_layer = true;
        self.within(Context { in_hover_layer: true, ..self.context.clone() }, draw);
    }

    #[track_caller]
    pub(super) fn within(&mut self, context: Context, draw: impl FnOnce(&mut Self)) {
        if !self.ui.tree.admits_group(self.depth, Location::caller()) {
            return;
        }
        self.depth += 1;
        let outer = std::mem::replace(&mut self.context, context);
        draw(self);
        self.context = outer;
        self.depth -= 1;
    }

    pub(super) fn text_style(&mut self) -> TextStyle {
        *self.text_style.get_or_insert_with(|| self.ui.tree.text_style_at(self.canvas))
    }
}
