//! Input that came while the view was late, and so was aimed at an older frame.

use glam::Vec2;

use super::aim::{Aim, Earlier};
use super::{HitTest, Queued, Router, WheelLatch};
use crate::input::InputEvent;
use crate::tree::{NodeId, Tree, Turn};

impl Router {
    /// Like [`route`](Self::route), for a pointer event that has had to wait. `aim` is `None` if its target has gone.
    pub fn route_late(
        &mut self,
        tree: &mut Tree,
        screen: &dyn HitTest,
        (input, aim): (Queued, Option<Aim>),
        run_view: &mut dyn FnMut(&mut Tree),
    ) -> bool {
        if let InputEvent::Touch(touch) = input.event {
            let Some(Aim { hit, shift }) = aim else {
                // It can still scroll what is there now.
                let is_used = self.route(tree, screen, input, run_view);
                self.touches.forbid_tap(tree, touch.id);
                return is_used;
            };
            return self.route(tree, &Earlier { screen, hit: Some(hit), shift }, input, run_view);
        }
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
