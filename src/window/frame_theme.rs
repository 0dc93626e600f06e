//! Keeps the system's title bar light or dark with the window's theme.

use tilepane_core::route::Platform;
use tilepane_core::tree::Tree;
use winit::event::WindowEvent;
use winit::window::{Theme, Window};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct FrameTheme {
    is_dark: bool,
    is_system_dark: bool,
}

impl FrameTheme {
    pub(super) fn of(tree: &mut Tree) -> Self {
        Self {
            is_dark: tree.shared::<tilepane_widgets::Theme>().is_dark,
            is_system_dark: tree.system_settings().dark,
        }
    }

    /// macOS reports the system's setting only to a window that has no theme. X11 would take none for dark.
    fn native(self, platform: Platform) -> Option<Theme> {
        let is_left_alone = platform == Platform::Mac && self.is_dark == self.is_system_dark;
        (!is_left_alone).then_some(if self.is_dark { Theme::Dark } else { Theme::Light })
    }

    pub(super) fn apply(self, window: &Window) {
        window.set_theme(self.native(Platform::HOST));
    }

    /// On Windows winit goes back to the system's theme whenever any of the system's settings changes, and says so
    /// only if that one did. The user has been in another window to change it.
    pub(super) fn may_be_undone_by(event: &WindowEvent, platform: Platform) -> bool {
        platform == Platform::Windows
            && matches!(event, WindowEvent::ThemeChanged(_) | WindowEvent::Focused(true))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_macos_leaves_a_frame_that_agrees_with_the_system_to_the_system() {
        let native = |is_dark, is_system_dark| {
            [Platform::Mac, Platform::Windows, Platform::Other]
                .map(|on| FrameTheme { is_dark, is_system_dark }.native(on))
        };
        assert_eq!(native(false, false), [None, Some(Theme::Light), Some(Theme::Light)]);
        assert_eq!(native(true, true), [None, Some(Theme::Dark), Some(Theme::Dark)]);
        assert_eq!(native(true, false), [Some(Theme::Dark); 3]);
        assert_eq!(native(false, true), [Some(Theme::Light); 3]);
    }
}
