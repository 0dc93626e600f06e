//! What the window system has done with a window: whether it can be seen, and whether it fills its monitor.

use tilepane_core::desktop::WindowPlacement;
use tilepane_core::glam::{IVec2, UVec2};
use winit::event::WindowEvent;

/// A window as it is at one moment. Its position and size are those on screen, whatever its modes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sighting {
    pub(super) bounds: WindowPlacement,
    pub(super) is_minimized: bool,
}

/// What only X11's window manager says.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ManagedState {
    pub(super) is_minimized: bool,
    pub(super) is_fullscreen: bool,
    pub(super) is_maximized: bool,
    pub(super) is_mapped: bool,
    /// Of its frame.
    pub(super) position: IVec2,
    pub(super) pixels: UVec2,
}

impl ManagedState {
    /// `None` while the window is withdrawn or on another desktop, where its position means nothing.
    pub(super) fn sighting(&self, scale: f32) -> Option<Sighting> {
        let size = self.pixels.as_vec2() / scale;
        let mut bounds = WindowPlacement::new(size.x, size.y).at(self.position.x, self.position.y);
        (bounds.maximized, bounds.fullscreen) = (self.is_maximized, self.is_fullscreen);
        (self.is_mapped || self.is_minimized).then_some(Sighting { bounds, is_minimized: self.is_minimized })
    }
}

/// Each system has its own sign for a minimised window, and only the opposite sign is sure to follow.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Visibility {
    /// As on Windows.
    pub(super) is_empty: bool,
    /// As on X11.
    pub(super) is_minimized: bool,
    /// As on macOS, or behind another window.
    is_occluded: bool,
}

impl Visibility {
    pub(super) fn is_hidden(&self) -> bool {
        self.is_empty || self.is_minimized || self.is_occluded
    }

    pub(super) fn observe(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            // A window that is typed in has to draw, whatever else is said of it.
            WindowEvent::Focused(true) => self.is_minimized = false,
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn macos_minimises_and_restores_with_no_resize_or_redraw() {
        let mut window = Visibility::default();
        window.observe(&WindowEvent::Focused(false));
        window.observe(&WindowEvent::Occluded(true));
        assert!(window.is_hidden());
        window.observe(&WindowEvent::Occluded(false));
        assert!(!window.is_hidden());
    }

    #[test]
    fn the_focus_ends_minimising_but_not_the_empty_size_of_windows() {
        let mut window = Visibility { is_minimized: true, ..Visibility::default() };
        window.observe(&WindowEvent::Focused(true));
        assert!(!window.is_hidden());
        window.is_empty = true;
        window.observe(&WindowEvent::Focused(true));
        assert!(window.is_hidden());
    }
}
