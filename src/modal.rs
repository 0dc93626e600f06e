//! Keeps input from a window while one that it owns is modal.

use tilepane_core::desktop::WindowRelation;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Touch, TouchPhase};
use tilepane_core::tree::{WindowId, WindowState};

/// The window that this one blocks.
pub(crate) fn blocked_by(window: &WindowState) -> Option<WindowId> {
    let is_modal = window.settings.relation == WindowRelation::Modal && !window.settings.hidden;
    window.owner.filter(|_| is_modal).map(|(owner, _)| owner)
}

/// What the window system has told a window, which a blocked one is brought up to date with afterwards.
#[derive(Default)]
pub(crate) struct Gate {
    pointer: Option<Vec2>,
    focused: Option<bool>,
    /// Whether the user has tried to use the window while it was blocked, until the modal one is raised for that.
    pub(crate) was_tried: bool,
}

impl Gate {
    /// Whether an event reaches the window.
    pub(crate) fn admits(&mut self, event: &InputEvent, is_blocked: bool) -> bool {
        use InputEvent::{Modifiers, PointerDown, PointerLeft, PointerMoved, WindowFocus};
        match *event {
            PointerMoved(position) => self.pointer = Some(position),
            PointerLeft => self.pointer = None,
            WindowFocus(focused) => self.focused = Some(focused),
            _ => {}
        }
        self.was_tried |= is_blocked
            && matches!(
                event,
                PointerDown { .. }
                    | WindowFocus(true)
                    | InputEvent::Touch(Touch { phase: TouchPhase::Down, .. })
            );
        !is_blocked || matches!(event, Modifiers(_) | WindowFocus(false))
    }

    /// What a window is told as it is blocked or let go. Losing the focus ends its presses and closes its menus.
    pub(crate) fn events_for(&mut self, window: &WindowState) -> Vec<InputEvent> {
        use InputEvent::{FilesHovered, FinishComposition, PointerLeft, PointerMoved, WindowFocus};
        let focused = *self.focused.get_or_insert(window.focused);
        if window.is_blocked {
            return vec![FinishComposition, PointerLeft, FilesHovered(Vec::new()), WindowFocus(false)];
        }
        self.pointer.map(PointerMoved).into_iter().chain([WindowFocus(focused)]).collect()
    }
}
