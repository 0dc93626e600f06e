//! A window's frame and its tie to an owner, as each system wants them.

use tilepane_core::desktop::{FrameAction, WindowEdge, WindowFrame};
use winit::dpi::PhysicalPosition;
use winit::window::{ResizeDirection, Window, WindowAttributes};

pub(super) fn with_frame(attributes: WindowAttributes, frame: WindowFrame) -> WindowAttributes {
    let is_custom = frame == WindowFrame::Custom;
    #[cfg(target_os = "macos")]
    let attributes = {
        use winit::platform::macos::WindowAttributesExtMacOS;
        let attributes = attributes.with_titlebar_transparent(is_custom).with_title_hidden(is_custom);
        attributes.with_fullsize_content_view(is_custom)
    };
    #[cfg(windows)]
    let attributes =
        winit::platform::windows::WindowAttributesExtWindows::with_undecorated_shadow(attributes, is_custom);
    attributes.with_decorations(frame == WindowFrame::System || (is_custom && cfg!(target_os = "macos")))
}

/// winit can make macOS's title bar transparent only as a window opens.
pub(super) fn change_frame(window: &Window, frame: WindowFrame) {
    #[cfg(windows)]
    winit::platform::windows::WindowExtWindows::set_undecorated_shadow(window, frame == WindowFrame::Custom);
    if !cfg!(target_os = "macos") {
        window.set_decorations(frame == WindowFrame::System);
    }
}

/// X11 is told once the window is there. For Wayland and macOS, winit has no way without `unsafe`.
#[cfg_attr(not(windows), expect(unused_variables))]
pub(super) fn with_owner(attributes: WindowAttributes, owner: &Window) -> WindowAttributes {
    #[cfg(windows)]
    {
        use winit::platform::windows::WindowAttributesExtWindows;
        use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
        if let Ok(RawWindowHandle::Win32(handle)) = owner.window_handle().map(|handle| handle.as_raw()) {
            return attributes.with_owner_window(handle.hwnd.get());
        }
    }
    attributes
}

/// On Windows a modal window's owner is disabled, so that its frame takes no input either.
#[cfg_attr(not(windows), expect(unused_variables))]
pub(super) fn set_enabled(window: &Window, is_enabled: bool) {
    #[cfg(windows)]
    winit::platform::windows::WindowExtWindows::set_enable(window, is_enabled);
}

/// Does it if it can be done. Says whether the system has taken the pointer, and so may keep the release to itself.
///
/// A late view can ask after the button is up, and the window would then stick to the pointer.
pub(super) fn perform(window: &Window, action: FrameAction, is_pressed: bool, scale: f32) -> bool {
    match action {
        FrameAction::Move => is_pressed && window.drag_window().is_ok(),
        FrameAction::Resize(edge) => is_pressed && window.drag_resize_window(direction(edge)).is_ok(),
        FrameAction::Menu(point) => {
            window.show_window_menu(PhysicalPosition::new(point.x * scale, point.y * scale));
            false
        }
    }
}

fn direction(edge: WindowEdge) -> ResizeDirection {
    match edge {
        WindowEdge::Top => ResizeDirection::North,
        WindowEdge::Right => ResizeDirection::East,
        WindowEdge::Bottom => ResizeDirection::South,
        WindowEdge::Left => ResizeDirection::West,
        WindowEdge::TopLeft => ResizeDirection::NorthWest,
        WindowEdge::TopRight => ResizeDirection::NorthEast,
        WindowEdge::BottomRight => ResizeDirection::SouthEast,
        WindowEdge::BottomLeft => ResizeDirection::SouthWest,
    }
}
