//! What is done differently on each system, behind one set of names.

#[cfg(all(feature = "tray", unix, not(target_vendor = "apple")))]
pub(super) use imp::program_name;
pub(super) use imp::{InputServer, WindowManager, create_window, is_wayland, on_lost_display};
use tilepane_core::input::{InputEvent, Key, Mods};
use winit::event_loop::{ActiveEventLoop, EventLoopBuilder};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum WindowSystem {
    X11,
    Wayland,
    Other,
}

pub(super) fn window_system(window: &Window) -> WindowSystem {
    match window.window_handle().map(|handle| handle.as_raw()) {
        Ok(RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)) => WindowSystem::X11,
        Ok(RawWindowHandle::Wayland(_)) => WindowSystem::Wayland,
        _ => WindowSystem::Other,
    }
}

/// What shows the cpu back end's frames in a window.
#[cfg(feature = "cpu")]
pub(super) fn screen(
    window: std::sync::Arc<Window>,
) -> Result<Box<dyn tilepane_render::cpu::Screen>, tilepane_render::RenderError> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    if window_system(&window) == WindowSystem::X11 {
        return super::x11::screen(window);
    }
    Ok(Box::new(tilepane_render::cpu::WindowScreen::new(window.clone(), window)?))
}

/// What macOS's application menu does for a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MenuCommand {
    Quit,
    Hide,
    HideOthers,
}

impl MenuCommand {
    pub(super) fn for_key(event: &InputEvent, is_macos: bool) -> Option<Self> {
        match event {
            _ if !is_macos => None,
            InputEvent::Key(press) if press.is(Mods::SUPER + Key::Char('q')) => Some(Self::Quit),
            InputEvent::Key(press) if press.is(Mods::SUPER + Key::Char('h')) => Some(Self::Hide),
            InputEvent::Key(press) if press.is(Mods::SUPER + Mods::ALT + Key::Char('h')) => {
                Some(Self::HideOthers)
            }
            _ => None,
        }
    }
}

pub(super) fn configure<T>(event_loop: &mut EventLoopBuilder<T>) {
    // winit's menu would take Cmd+Q before the view, and end the process without a question.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(event_loop, false);
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(event_loop, true);
    // Wayland has the same switch.
    #[cfg(all(unix, not(target_vendor = "apple")))]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(event_loop, true);
}

/// Hides this application, or the others.
#[cfg(target_os = "macos")]
pub(super) fn hide(event_loop: &ActiveEventLoop, others: bool) {
    use winit::platform::macos::ActiveEventLoopExtMacOS;
    if others { event_loop.hide_other_applications() } else { event_loop.hide_application() }
}

#[cfg(not(target_os = "macos"))]
pub(super) fn hide(_: &ActiveEventLoop, _: bool) {}

/// AppKit names only the input context that has the keyboard.
#[cfg(target_os = "macos")]
pub(super) fn discard_marked_text(window: &Window) {
    let main_thread = objc2::MainThreadMarker::new().filter(|_| window.has_focus());
    if let Some(context) = main_thread.and_then(objc2_app_kit::NSTextInputContext::currentInputContext) {
        context.discardMarkedText();
    }
}

#[cfg(not(target_os = "macos"))]
pub(super) fn discard_marked_text(_: &Window) {}

#[cfg(all(unix, not(target_vendor = "apple")))]
mod imp {
    use winit::error::OsError;
    use winit::event_loop::ActiveEventLoop;
    use winit::platform::wayland::{ActiveEventLoopExtWayland, WindowAttributesExtWayland};
    use winit::window::{Window, WindowAttributes};

    use crate::window::wayland::with_brief_lookups;
    pub(crate) use crate::window::x11::{InputServer, WindowManager, on_lost_display};

    pub(crate) fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
        event_loop.is_wayland()
    }

    /// What the desktop knows a program by that has set no id.
    pub(crate) fn program_name() -> Option<String> {
        Some(std::env::current_exe().ok()?.file_name()?.to_string_lossy().into_owned())
    }

    /// winit takes the id for X11 from the same place as for Wayland, but has a default only for X11.
    pub(crate) fn create_window(
        event_loop: &ActiveEventLoop,
        mut attributes: WindowAttributes,
        id: Option<&str>,
    ) -> Result<Window, OsError> {
        let is_wayland = event_loop.is_wayland();
        if let Some(id) = id.map(String::from).or_else(|| program_name().filter(|_| is_wayland)) {
            attributes = attributes.with_name(&id, &id);
        }
        let create = || event_loop.create_window(attributes);
        if is_wayland { with_brief_lookups(create) } else { create() }
    }
}

#[cfg(not(all(unix, not(target_vendor = "apple"))))]
mod imp {
    use winit::error::OsError;
    use winit::event_loop::ActiveEventLoop;
    use winit::window::{Window, WindowAttributes};

    use crate::window::managed::ManagedState;

    /// Only X11 has one.
    pub(crate) enum InputServer {}

    impl InputServer {
        pub(crate) fn find() -> Option<Self> {
            None
        }

        pub(crate) fn answers(&mut self) -> bool {
            match *self {}
        }
    }

    /// Only X11 has one.
    pub(crate) enum WindowManager {}

    impl WindowManager {
        pub(crate) fn watch(_: &Window, _: impl Fn()) -> Option<Self> {
            None
        }

        pub(crate) fn change(&self) -> Option<ManagedState> {
            match *self {}
        }

        pub(crate) fn request_fullscreen(&self, _: bool) {
            match *self {}
        }

        pub(crate) fn set_owner(&self, _: &Self, _: bool) {
            match *self {}
        }
    }

    pub(crate) fn is_wayland(_: &ActiveEventLoop) -> bool {
        false
    }

    /// Only Xlib ends the process by itself.
    pub(crate) fn on_lost_display<T>(_: &T, _: impl Fn()) {}

    pub(crate) fn create_window(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        _: Option<&str>,
    ) -> Result<Window, OsError> {
        event_loop.create_window(attributes)
    }
}

#[cfg(test)]
mod tests {
    use tilepane_core::input::{Chord, KeyPress};

    use super::*;

    #[test]
    fn only_macos_has_keys_that_quit_and_hide() {
        let command =
            |chord: Chord, is_macos| MenuCommand::for_key(&InputEvent::Key(KeyPress::new(chord)), is_macos);
        assert_eq!(command(Mods::SUPER + Key::Char('q'), true), Some(MenuCommand::Quit));
        assert_eq!(command(Mods::SUPER + Key::Char('h'), true), Some(MenuCommand::Hide));
        assert_eq!(command(Mods::SUPER + Mods::ALT + Key::Char('h'), true), Some(MenuCommand::HideOthers));
        assert_eq!(command(Mods::SUPER + Mods::SHIFT + Key::Char('q'), true), None);
        assert_eq!(command(Mods::CTRL + Key::Char('q'), true), None);
        assert_eq!(command(Mods::SUPER + Key::Char('q'), false), None);
    }
}
