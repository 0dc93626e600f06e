//! What a drag carries. The tree holds the payload and its preview, so that both outlive the source.

use std::any::Any;
use std::time::Duration;

use glam::Vec2;

use super::{Dirty, NodeId, Tree};

/// A frame that comes later than this scrolls no further for it.
const LONGEST_STEP: Duration = Duration::from_millis(100);

pub(crate) struct DragSession {
    /// The scope that the preview is declared in. The source is its parent for as long as that lives, so
    /// that it inherits styles, but it is none of the source's children, so that it does not die with them.
    pub(crate) scope: NodeId,
    /// The node that was dragged, alive or not. It tells which of several pointers has the payload.
    pub(crate) source: NodeId,
    /// In the window.
    pub(crate) pointer: Vec2,
    pub(crate) payload: Option<Box<dyn Any>>,
    /// Whether it has been let go of, and only waits for the target to take it.
    pub(crate) is_dropped: bool,
    /// The node whose code accepts it under the pointer, and the pointer from the corner of that node's box.
    pub(crate) target: Option<(NodeId, Vec2)>,
}

impl DragSession {
    pub(super) fn new(scope: NodeId) -> Self {
        Self { scope, source: scope, pointer: Vec2::ZERO, payload: None, is_dropped: false, target: None }
    }
}

impl Tree {
    /// Whether a payload is being dragged.
    pub(crate) fn has_drag_session(&self) -> bool {
        self.drag_session.payload.is_some() && !self.drag_session.is_dropped
    }

    /// Where the pointer is in the window, if this popup is the preview of a drag and so follows it.
    pub fn followed_pointer(&self, popup: NodeId) -> Option<Vec2> {
        (self.nodes[popup].parent == Some(self.drag_session.scope)).then_some(self.drag_session.pointer)
    }

    pub(crate) fn start_drag_session(&mut self, source: NodeId, payload: Box<dyn Any>) {
        // Another finger has one already.
        if self.has_drag_session() && self.drag_session.source != source {
            return;
        }
        (self.drag_session.payload, self.drag_session.source) = (Some(payload), source);
        self.nodes[self.drag_session.scope].parent = Some(source);
        self.mark(self.drag_session.scope, Dirty::STYLE);
        self.wake_drag_watchers();
    }

    /// Moves the preview, and tells the old and the new target.
    pub(crate) fn move_drag_session(&mut self, pointer: Vec2, target: Option<(NodeId, Vec2)>) {
        if std::mem::replace(&mut self.drag_session.pointer, pointer) != pointer {
            self.mark(self.drag_session.scope, Dirty::SPACE);
        }
        let old = std::mem::replace(&mut self.drag_session.target, target);
        if old != target {
            old.into_iter().chain(target).for_each(|(id, _)| self.wake(id));
        }
    }

    /// Ends the drag. The target, if it is to `drop` there, has until the next commit to take the payload.
    pub(crate) fn end_drag_session(&mut self, drop: bool) {
        if !self.has_drag_session() {
            return;
        }
        (self.drag_session.is_dropped, self.edge_scroll) = (true, None);
        self.drag_session.target.take_if(|_| !drop);
        self.begin_run(self.drag_session.scope);
        self.leave();
        self.wake_drag_watchers();
    }

    fn wake_drag_watchers(&mut self) {
        let watchers = self.listeners().filter(|(.., subscriptions)| subscriptions.watches_drag);
        watchers.map(|(id, ..)| id).collect::<Vec<_>>().into_iter().for_each(|id| self.wake(id));
    }

    pub(super) fn release_drag_session(&mut self) {
        let DragSession { scope, is_dropped, payload, target, .. } = &mut self.drag_session;
        if std::mem::take(is_dropped) {
            (*payload, *target) = (None, None);
        }
        self.nodes[*scope].parent = self.nodes[*scope].parent.filter(|&id| self.nodes.contains_key(id));
    }

    pub(super) fn scroll_under_drag(&mut self, elapsed: Duration) {
        if let Some((id, speed)) = self.edge_scroll {
            self.scroll_by(id, speed * elapsed.min(LONGEST_STEP).as_secs_f32());
        }
    }
}
