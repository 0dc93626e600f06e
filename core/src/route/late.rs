//! Input that came while the view was late, and so was aimed at an older frame.

use glam::Vec2;

use super::{Hit, HitTest, Queued, Router, WheelLatch};
use crate::geometry::Rect;
use crate::input::InputEvent;
use crate::tree::{NodeId, Tree, Turn};

/// What an event was aimed at on screen.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// The box.
    pub hit: Hit,
    /// How far the view has moved it since, in logical pixels of the window.
    pub shift: Vec2,
}

/// Answers hit tests as they were answered then.
struct Earlier<'a> {
    screen: &'a dyn HitTest,
    hit: Option<Hit>,
    shift: Vec2,
}

impl HitTest for Earlier<'_> {
    fn hit(&self, _: &Tree, _: Vec2) -> Option<Hit> {
        self.hit
    }

    fn to_local(&self, tree: &Tree, node: NodeId, point: Vec2) -> Vec2 {
        self.screen.to_local(tree, node, point + self.shift)
    }

    fn to_window(&self, tree: &Tree, node: NodeId, part: Rect) -> Option<Rect> {
        Some(self.screen.to_window(tree, node, part)?.translated(-self.shift))
    }

    fn is_hidden(&self, node: NodeId) -> bool {
        self.screen.is_hidden(node)
    }
}

impl Router {
    /// Like [`route`](Self::route), for a pointer event that has had to wait. `aim` is `None` if its target has gone.
    pub fn route_late(
        &mut self,
        tree: &mut Tree,
        screen: &dyn HitTest,
        (input, aim): (Queued, Option<Aim>),
        run_view: &mut dyn FnMut(&mut Tree),
    ) -> bool {
        let (is_press, is_held) =
            (matches!(input.event, InputEvent::PointerDown { .. }), self.pointer.is_held());
        // A hover needs no aim, since it is looked for again at once. But a press must not go to what the user never saw.
        if !is_press && (aim.is_none() || !is_held && matches!(input.event, InputEvent::PointerMoved(_))) {
            return self.route(tree, screen, input, run_view);
        }
        // A drag moves what is under the pointer, such as a slider's thumb. That must not move the pointer in turn.
        let is_dragging = !is_press && is_held && !tree.has_drag_session();
        let shift = if is_dragging { self.press_shift } else { aim.map_or(Vec2::ZERO, |aim| aim.shift) };
        let earlier = Earlier { screen, hit: aim.map(|aim| aim.hit), shift };
        self.pointer.update_hover(tree, &earlier);
        let is_used = self.route(tree, &earlier, input, run_view);
        if is_press {
            self.press_shift = shift;
        }
        is_used
    }

    /// Follows a turn of the wheel that the compositor has already shown, in place of routing its event.
    pub fn follow_turn(&mut self, tree: &mut Tree, scroller: NodeId, turn: Turn) {
        tree.dismiss_tooltip();
        self.pointer.start_sweeping();
        self.wheel.apply(tree, scroller, turn);
    }

    /// The wheel's gesture, for the compositor to go on with.
    pub fn wheel_latch(&self) -> WheelLatch {
        self.wheel
    }
}
