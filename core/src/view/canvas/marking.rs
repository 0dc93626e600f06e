//! Turns a shape into marks, and into a node if it takes input or has a name.

use glam::{Affine2, Vec2};

use super::painter::Painter;
use super::shape::{Shape, ShapeOptions, Style, is_usable};
use crate::canvas::{Body, Mark, magnification};
use crate::diagnostics::Site;
use crate::geometry::Rect;
use crate::style::{Interest, Property, Role, Shadow};
use crate::tree::{Declared, NodeId, NodeKind};
use crate::view::element::Element;
use crate::view::interactive::Interactive;
use crate::view::response::Response;

impl Painter<'_> {
    /// A mark in the open groups. A highlight's style is given as `over`.
    pub(super) fn mark(&self, body: Body, center: Vec2, style: &Style, over: Option<&Style>) -> Option<Mark> {
        let mut transform = self.context.transform * style.transform(center);
        if let Some(over) = over {
            transform *= over.transform(style.origin.unwrap_or(center));
        }
        let (zoom, ink) = (magnification(transform), body.bounds(transform));
        let shadow =
            over.and_then(|over| over.shadow).or(style.shadow).filter(|shadow| shadow.color.is_visible());
        let shadow =
            shadow.map(|shadow| Shadow { offset: shadow.offset * zoom, blur: shadow.blur * zoom, ..shadow });
        let cast =
            shadow.map_or(ink, |shadow| ink.translated(shadow.offset).inflated(1.5 * shadow.blur + 1.0));
        let bounds = ink.union(cast).intersection(self.context.clip);
        let opacity = over.filter(|over| over.opacity.is_some()).unwrap_or(style).opacity();
        let is_drawn = is_usable(transform)
            && transform.matrix2.determinant() != 0.0
            && ink.min.cmple(ink.max).all()
            && bounds.min.cmple(bounds.max).all();
        is_drawn.then(|| Mark {
            bounds,
            body,
            transform,
            opacity,
            shadow,
            clip: self.context.clip,
            group: self.context.group.clone(),
        })
    }

    /// Reports the first bad number of a shape, and says whether it had none.
    pub(super) fn accepts<F>(
        &mut self,
        shape: &Shape<F>,
        own_fault: Option<&'static str>,
        site: Site,
    ) -> bool {
        let fault =
            own_fault.or_else(|| shape.style.fault()).or_else(|| shape.options.highlight.as_ref()?.fault());
        if let Some(method) = fault.or(shape.options.bad.0) {
            self.ui.tree.report_bad_number(site, method);
        }
        fault.is_none()
    }

    /// Declares the node of a shape that needs one, and leaves it open.
    pub(super) fn open_node(&mut self, options: &mut ShapeOptions, role: Role, site: Site) -> Option<NodeId> {
        let is_own_trigger = options.highlight.is_some() && self.context.owner.is_none();
        let mut element = options
            .element
            .take()
            .or_else(|| is_own_trigger.then(Element::new))
            .filter(|_| !self.context.in_hover_layer)?;
        let wants = |interest| {
            element.has_property(
                |property| matches!(property, Property::Interest(own) if own.contains(interest)),
            )
        };
        self.draft.wants_hover_canvas_layer |= wants(Interest::FOCUS);
        let role = if wants(Interest::CLICK) {
            Role::Button
        } else if element.spec.name.is_some() {
            role
        } else {
            Role::Group
        };
        element.spec.key = options.key.map(crate::tree::Key::Local);
        let id = element.defaults(|element| element.role(role)).declare(&mut self.ui, NodeKind::Shape, site);
        // One that is nested too deep is still drawn, but takes no input.
        if !self.ui.tree.nodes[id].is_shape() {
            return None;
        }
        self.draft.nodes.push(id);
        self.ui.tree.enter(id);
        Some(id)
    }

    /// Where the pointer is in the canvas, if a node has been told.
    pub(super) fn pointer_of(&self, id: NodeId) -> Option<Vec2> {
        let node = &self.ui.tree.nodes[id];
        Some(node.pointer? + node.layout_box.offset)
    }

    pub(super) fn close_node(&mut self, id: Option<NodeId>, bounds: Rect, item: Option<usize>) -> Response {
        let Some(id) = id else { return Response::default() };
        let tree = &mut *self.ui.tree;
        tree.frame_shape(id, self.canvas, bounds);
        let to_local =
            self.context.transform.inverse() * Affine2::from_translation(tree.nodes[id].layout_box.offset);
        let response = Response::of(tree, id).of_shape(to_local, item);
        tree.leave();
        response
    }

    /// Adds a shape with its highlight, and closes its node.
    pub(super) fn add(
        &mut self,
        options: &ShapeOptions,
        node: Option<NodeId>,
        [mark, copy]: [Option<Mark>; 2],
        item: Option<usize>,
    ) -> Response {
        let (owner, &ShapeOptions { key, z_index: rank, margin, .. }) =
            (node.or(self.context.owner), options);
        let bounds = mark
            .as_ref()
            .filter(|_| node.is_some())
            .map_or(Rect::NOTHING, |mark| mark.body.bounds(mark.transform).intersection(mark.clip));
        let level = self.context.level.filter(|_| !self.context.in_hover_layer);
        let list = if self.context.in_hover_layer { &mut self.draft.overlay } else { &mut self.draft.marks };
        list.extend(mark.map(|mark| Declared { mark, level, rank, key, owner, margin }));
        self.draft.wants_hover_canvas_layer |= options.highlight.is_some();
        if let Some(copy) = copy.filter(|_| owner.is_some() || options.is_highlighted) {
            self.draft.mirrors.push(copy);
            self.draft.triggers.push(owner.filter(|_| !options.is_highlighted));
        }
        self.close_node(node, bounds, item)
    }

    /// Declares a shape whose `body` is made from its own style and, for the copy, that of its highlight.
    pub(super) fn show<F>(
        &mut self,
        mut shape: Shape<F>,
        role: Role,
        site: Site,
        body: impl Fn(&mut Self, &Shape<F>, Option<&Style>) -> (Body, Vec2),
    ) -> Response {
        let node = self.open_node(&mut shape.options, role, site);
        let mut mark = |over: Option<&Style>| {
            let (body, center) = body(self, &shape, over);
            self.mark(body, center, &shape.style, over)
        };
        let marks = [mark(None), shape.options.highlight.as_ref().and_then(|over| mark(Some(over)))];
        self.add(&shape.options, node, marks, None)
    }
}
