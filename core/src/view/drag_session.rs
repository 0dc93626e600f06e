//! Drag and drop: how a widget starts to carry a payload, shows it, and takes one.

use glam::Vec2;

use super::element::{Element, Shown};
use super::interactive::Interactive;
use super::ui::Ui;
use crate::style::Side;

/// From the pointer to the corner of a preview, in logical pixels.
const PREVIEW_GAP: f32 = 12.0;

/// What a drag means to a [target](Ui::drop_target). Positions are from the target's corner, through any
/// scrolling and transforms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dropping<T> {
    /// Nothing that it accepts is being dragged.
    Idle,
    /// Something that it accepts is being dragged, but not over it.
    Elsewhere,
    /// A release would drop the payload here.
    Over(Vec2),
    /// The payload was dropped here. One run of the view sees this.
    Dropped(T, Vec2),
}

impl Ui<'_> {
    /// Makes the drag of the enclosing [source](Interactive::drag_source) carry `payload`. Call it when the
    /// drag has [started](crate::Response::drag_started); outside a drag it does nothing.
    ///
    /// The drag then lasts until a release, Escape or the loss of the window's focus, even if the source goes.
    pub fn start_drag<T: 'static>(&mut self, payload: T) {
        let source = self.enclosing_box();
        if self.tree.nodes[source].dragging {
            self.tree.start_drag_session(source, Box::new(payload));
        }
    }

    /// Shows `element` beside the pointer, in the overlay layer, while the enclosing node's payload is dragged.
    /// At other times it does nothing. If the source goes, the preview stays as it last was.
    #[track_caller]
    pub fn drag_preview<R: Shown>(&mut self, element: Element, content: impl FnOnce(&mut Ui) -> R) {
        let scope = self.tree.drag_session.scope;
        if self.tree.has_drag_session() && self.tree.nodes[scope].parent == Some(self.enclosing_box()) {
            let element = element.anchored(&self.response(), Side::Below, PREVIEW_GAP, false);
            self.tree.enter(scope);
            element.ignores_pointer().show(self, content);
            self.tree.leave();
        }
    }

    /// The payload that is being dragged, if it is a `T`. The view runs when a drag starts and ends.
    pub fn drag_payload<T: 'static>(&mut self) -> Option<&T> {
        self.tree.listen().watches_drag = true;
        self.tree.drag_session.payload.as_ref().filter(|_| self.tree.has_drag_session())?.downcast_ref()
    }

    /// Makes the enclosing node a target for the payloads of type `T` that it `accepts`. Others pass on to
    /// the targets around it. The view runs whenever one moves over it.
    pub fn drop_target<T: 'static>(&mut self, accepts: impl FnOnce(&T) -> bool) -> Dropping<T> {
        self.tree.listen().watches_drag = true;
        let payload = self.tree.drag_session.payload.as_ref().and_then(|payload| payload.downcast_ref());
        if !self.tree.nodes[self.enclosing_box()].is_enabled() || !payload.is_some_and(accepts) {
            return Dropping::Idle;
        }
        self.tree.listen().accepts_drop = true;
        let (node, drag_session) = (self.current_node(), &mut self.tree.drag_session);
        match (drag_session.target.filter(|(target, _)| *target == node), drag_session.is_dropped) {
            (None, false) => Dropping::Elsewhere,
            (None, true) => Dropping::Idle,
            (Some((_, at)), false) => Dropping::Over(at),
            (Some((_, at)), true) => {
                let payload = drag_session.payload.take().and_then(|payload| payload.downcast().ok());
                payload.map_or(Dropping::Idle, |payload| Dropping::Dropped(*payload, at))
            }
        }
    }
}
