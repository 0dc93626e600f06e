//! Whether the pointer is the UI's or the host's. A press decides that until the last release.

use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, PointerButton};

#[derive(Default)]
pub(super) struct Claims {
    held: Vec<PointerButton>,
    /// Whether the first of those presses was the UI's.
    is_ours: bool,
    /// Where the host's drag has taken the pointer, unseen by the UI.
    unseen: Option<Vec2>,
}

impl Claims {
    /// While a button is held, whether it is the UI's.
    pub(super) fn holder(&self) -> Option<bool> {
        (!self.held.is_empty()).then_some(self.is_ours)
    }

    /// What the UI gets in place of an event. Nothing in it lights up under the host's drag.
    pub(super) fn admit(&mut self, event: &InputEvent) -> Option<InputEvent> {
        if self.holder() != Some(false) {
            return Some(event.clone());
        }
        match *event {
            InputEvent::PointerMoved(position) => {
                self.unseen.replace(position).is_none().then_some(InputEvent::PointerLeft)
            }
            InputEvent::PointerUp(button) if self.held == [button] => {
                self.unseen.take().map(InputEvent::PointerMoved)
            }
            InputEvent::PointerDown { .. }
            | InputEvent::PointerUp(_)
            | InputEvent::Wheel(_)
            | InputEvent::WheelNotch(_)
            | InputEvent::Fling(_)
            | InputEvent::Pinch { .. } => None,
            _ => Some(event.clone()),
        }
    }

    /// Says whether an event was used. `was_on_ui` is where the pointer was for it, and `was_taken` whether a
    /// widget acted on it.
    pub(super) fn settle(&mut self, event: &InputEvent, was_on_ui: bool, was_taken: bool) -> bool {
        let is_ours = self.holder().unwrap_or(was_on_ui || was_taken);
        match *event {
            InputEvent::PointerDown { button, .. } => {
                self.held.push(button);
                self.is_ours = is_ours;
            }
            InputEvent::PointerUp(button) => self.held.retain(|held| *held != button),
            InputEvent::PointerMoved(_)
            | InputEvent::Wheel(_)
            | InputEvent::WheelNotch(_)
            | InputEvent::Pinch { .. } => {}
            InputEvent::WindowFocus(false) => {
                *self = Self::default();
                return false;
            }
            _ => return was_taken,
        }
        is_ours
    }

    /// Forgets a press whose release was lost, as a second press of the same button shows.
    pub(super) fn recover(&mut self, event: &InputEvent) -> Option<InputEvent> {
        let is_repeated =
            matches!(event, InputEvent::PointerDown { button, .. } if self.held.contains(button));
        is_repeated.then(|| std::mem::take(self).unseen).flatten().map(InputEvent::PointerMoved)
    }
}
