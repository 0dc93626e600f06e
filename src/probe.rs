//! What a window's driver and the inspector tell each other.

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::Vec2;
use tilepane_core::input::{InputEvent, Key, Mods, PointerButton, TouchPhase};
use tilepane_core::{Color, FrameStats, PassTimes};

/// What the user asks of the inspector from inside a window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InspectorRequest {
    Toggle,
    StartPicking,
    /// For the widget at this point.
    Pick(Vec2),
}

#[derive(Default)]
pub(crate) struct Probe {
    /// Whether there is an inspector to take the requests.
    pub(crate) has_inspector: bool,
    pub(crate) requests: Vec<InspectorRequest>,
    /// Whether the inspector is open on this window.
    pub(crate) is_watched: bool,
    /// Whether the next press chooses a widget, and is kept from the view.
    pub(crate) is_picking: bool,
    pub(crate) pointer: Option<Vec2>,
    /// The button whose press picked, until its release.
    picked_with: Option<PointerButton>,
    pub(crate) marks: Vec<(DeviceRect, Color)>,
    pub(crate) shows_damage: bool,
    /// Whether a frame has been drawn that the inspector has yet to record.
    pub(crate) has_news: bool,
    /// The tree's counts and times, as far as the inspector has recorded them.
    pub(crate) reported: (FrameStats, PassTimes),
}

impl Probe {
    /// What an event asks for, should the view have no use for it.
    pub(crate) fn request_of(event: &InputEvent) -> Option<InspectorRequest> {
        match event {
            InputEvent::Key(press) if press.is(Key::F(12)) => Some(InspectorRequest::Toggle),
            InputEvent::Key(press) if press.is(Mods::SHIFT + Key::F(12)) => {
                Some(InspectorRequest::StartPicking)
            }
            _ => None,
        }
    }

    /// Says whether an event belongs to picking. Moves and the wheel go on to the view, so that it still scrolls.
    pub(crate) fn takes(&mut self, event: &InputEvent) -> bool {
        match *event {
            InputEvent::PointerMoved(point) => self.pointer = Some(point),
            InputEvent::PointerLeft => self.pointer = None,
            // The rest of a touch that never came down does nothing.
            InputEvent::Touch(touch) if self.is_picking && touch.phase == TouchPhase::Down => {
                self.requests.push(InspectorRequest::Pick(touch.position));
                self.is_picking = false;
                return true;
            }
            InputEvent::PointerDown { button, .. } if self.is_picking => {
                self.requests.extend(self.pointer.map(InspectorRequest::Pick));
                (self.is_picking, self.picked_with) = (false, Some(button));
                return true;
            }
            InputEvent::PointerDown { button, .. } => _ = self.picked_with.take_if(|held| *held == button),
            InputEvent::PointerUp(button) => {
                return self.picked_with.take_if(|held| *held == button).is_some();
            }
            InputEvent::Key(ref press) if press.is(Key::Escape) => {
                return std::mem::take(&mut self.is_picking);
            }
            _ => {}
        }
        false
    }

    /// A frame is news if it did the program's work, and not just that of moving the marks.
    pub(crate) fn drew(&mut self, has_new_scene: bool, stats: &FrameStats) {
        self.has_news |= self.is_watched && (has_new_scene || stats.view_runs != self.reported.0.view_runs);
    }

    /// Takes away all that the inspector does to the window.
    pub(crate) fn release(&mut self) {
        (self.is_watched, self.is_picking, self.shows_damage, self.has_news) = Default::default();
        self.marks.clear();
    }
}
