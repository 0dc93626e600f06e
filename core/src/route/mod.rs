//! The route pass: input becomes states and signals on nodes.

mod aim;
mod assist;
mod dismissal;
mod drag_session;
mod focusing;
mod keyboard;
mod late;
mod mnemonics;
mod motion;
mod pinch;
mod pointer;
mod queue;
mod scrollbar;
mod selecting;
#[cfg(test)]
mod tests;
mod toolbar;
mod touch;
mod wheel;

use glam::Vec2;

pub use aim::Aim;
pub use assist::{Action, assist};
pub use keyboard::PassedKey;
pub use motion::{Heading, Motion, Platform, Unit};
pub use queue::{InputQueue, Queued, Ticket};
pub use wheel::{WheelLatch, WheelUse, scroll_delta};

use crate::geometry::{Axis, Rect};
use crate::input::{InputEvent, Key, Mods, PointerKind};
use crate::style::Cursor;
use crate::tree::{NodeId, Tree};

/// What is at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// The topmost box.
    pub node: NodeId,
    /// Its scrollbar, if the point is on one.
    pub scrollbar: Option<Axis>,
}

/// Where things are on screen. The layout crate knows.
pub trait HitTest {
    /// What is at a point in the window.
    fn hit(&self, tree: &Tree, point: Vec2) -> Option<Hit>;
    /// A point in the window as seen from a box's corner, through its transforms.
    fn to_local(&self, tree: &Tree, node: NodeId, point: Vec2) -> Vec2;
    /// The bounds in the window of a part of a box that is given from its corner.
    fn to_window(&self, tree: &Tree, node: NodeId, part: Rect) -> Option<Rect>;
    /// Whether a box is not drawn at all, as on a hidden back face.
    fn is_hidden(&self, node: NodeId) -> bool;
}

/// Remembers gestures from one event to the next.
#[derive(Default)]
pub struct Router {
    pointer: pointer::Pointer,
    touches: touch::Touches,
    wheel: WheelLatch,
    selection_keys: selecting::SelectionKeys,
    /// How far the target of the last press had moved since the frame that it was aimed at.
    press_shift: Vec2,
}

impl Router {
    /// Applies one event to the tree, which the caller then settles. Says whether a widget used it, so that a host
    /// with input of its own should not.
    ///
    /// A key press is offered to one listener after another, and `run_view` is called for each.
    pub fn route(
        &mut self,
        tree: &mut Tree,
        screen: &dyn HitTest,
        input: Queued,
        run_view: &mut dyn FnMut(&mut Tree),
    ) -> bool {
        use InputEvent::{Commit, PointerDown, PointerMoved, PointerUp, Preedit, Wheel, WheelNotch};
        let is_pointing = matches!(input.event, PointerMoved(_) | PointerDown { .. } | PointerUp(_));
        let is_wheeling = matches!(input.event, Wheel(_) | WheelNotch(_));
        let is_composed = matches!(input.event, Preedit { .. } | Commit(_)) && tree.composer().is_some();
        let was_held = self.pointer.is_held();
        if is_pointing || is_wheeling || matches!(input.event, InputEvent::Pinch { .. }) {
            tree.set_pointer_kind(PointerKind::Mouse);
            tree.stop_touchpad_flings();
            if !matches!(input.event, PointerMoved(_)) {
                self.pointer.set_parked(tree, screen, false);
            }
        }
        match input.event {
            InputEvent::PointerMoved(position) => {
                // macOS repeats the position before each turn of the wheel.
                if !input.samples.iter().all(|&sample| self.pointer.is_at(sample)) {
                    self.wheel.release();
                    tree.tooltip.visited = None;
                }
                self.pointer.move_to(tree, screen, position, &input.samples);
            }
            InputEvent::PointerLeft => self.pointer.leave(tree, screen),
            InputEvent::PointerDown { button, count } => {
                self.press_shift = Vec2::ZERO;
                tree.finish_composition();
                tree.hovered.clone().into_iter().for_each(|id| _ = tree.stop_fling(id));
                self.pointer.press(tree, screen, button, count);
            }
            InputEvent::PointerUp(button) => self.pointer.release(tree, screen, button),
            InputEvent::Touch(_) => {
                self.pointer.set_parked(tree, screen, true);
                return self.touches.route(tree, screen, &input.touches);
            }
            InputEvent::Pinch { scale, rotation } => {
                return pinch::at_pointer(tree, screen, self.pointer.position(), scale, rotation);
            }
            InputEvent::Fling(velocity) => {
                let Some((id, at)) = self.wheel.latched(tree).zip(self.pointer.position()) else {
                    return false;
                };
                let velocity = if self.wheel.tracker(tree).is_some() {
                    velocity
                } else {
                    scroll_delta(velocity, tree.mods)
                };
                tree.fling(id, velocity, Some(screen.to_local(tree, id, at)));
                return true;
            }
            InputEvent::Wheel(delta) if let Some(scale) = pinch::of_wheel(tree, delta) => {
                return pinch::at_pointer(tree, screen, self.pointer.position(), scale, 0.0);
            }
            InputEvent::Wheel(delta) | InputEvent::WheelNotch(delta) => {
                self.pointer.start_sweeping();
                self.wheel.route(tree, delta, input.samples, matches!(input.event, WheelNotch(_)));
                if let Some(id) = self.wheel.tracker(tree) {
                    self.pointer.inform(tree, screen, id);
                }
            }
            InputEvent::Key(press) if press.key == Key::Escape && tree.has_drag_session() => {
                self.pointer.cancel(tree, screen);
                self.touches.cancel_all(tree);
                return true;
            }
            InputEvent::Key(press) => {
                tree.stop_flings_around_focus();
                return keyboard::press(tree, screen, press, &mut self.selection_keys, run_view);
            }
            InputEvent::Preedit { text, selection } => tree.compose(text, selection),
            InputEvent::Commit(text) => tree.commit_composition(text),
            InputEvent::FinishComposition => tree.finish_composition(),
            InputEvent::Modifiers(mods) => {
                // What is left of a pan must not become a zoom.
                if std::mem::replace(&mut tree.mods, mods) != mods {
                    tree.stop_touchpad_flings();
                }
            }
            InputEvent::WindowFocus(focused) => {
                tree.set_window_focus(focused);
                if !focused {
                    tree.mods = Mods::NONE;
                    tree.dismiss_tooltip();
                    tree.dismiss_menus(None);
                    self.pointer.cancel(tree, screen);
                    self.touches.cancel_all(tree);
                }
            }
            InputEvent::CloseRequested => tree.request_close(),
            InputEvent::FilesHovered(paths) => tree.hover_files(paths),
            InputEvent::FilesDropped(paths) => tree.drop_files(paths),
        }
        is_composed
            || (is_pointing && (was_held || self.pointer.is_held()))
            || (is_wheeling && self.wheel.has_target())
    }

    /// Whether [`resume`](Self::resume) has anything to do.
    pub fn can_resume(&self, tree: &Tree) -> bool {
        self.touches.can_resume(tree)
    }

    /// Goes on with a gesture that takes several runs of the view, such as the press and release of a tap. Call it before
    /// each event, and settle the tree if it says that it did something. A finger counts as resting only once no event
    /// `is_waiting`, since its lift may be among them.
    pub fn resume(&mut self, tree: &mut Tree, screen: &dyn HitTest, is_waiting: bool) -> bool {
        self.touches.resume(tree, screen, is_waiting)
    }

    /// The pointer that the hover follows.
    fn leading_pointer(&mut self, tree: &Tree) -> &mut pointer::Pointer {
        self.touches.leading_pointer(tree).unwrap_or(&mut self.pointer)
    }

    /// Looks again at what is under the pointer, after something changed. Says whether that needs
    /// another tooltip.
    pub fn recheck_hover(&mut self, tree: &mut Tree, screen: &dyn HitTest) -> bool {
        let tooltip = tree.tooltip;
        self.leading_pointer(tree).update_hover(tree, screen);
        tooltip != tree.tooltip
    }

    /// Moves the selected text's end, which needs a tree that has settled. Says whether that has to settle again.
    pub fn follow_up(&mut self, tree: &mut Tree, screen: &dyn HitTest) -> bool {
        self.selection_keys.follow_up(tree, screen)
            || self.leading_pointer(tree).sweep(tree, screen)
            || tree.wants_run()
            || mnemonics::follow_up(tree)
            || (!(self.leading_pointer(tree).is_held() || tree.mods.contains(Mods::SHIFT))
                && tree.finish_selecting())
    }

    /// The shape that the pointer should have.
    pub fn cursor(&self, tree: &Tree) -> Cursor {
        self.pointer.cursor(tree)
    }
}
