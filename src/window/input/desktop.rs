//! The systems whose events differ.

use crate::window::platform::WindowSystem;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Desktop {
    Windows,
    Mac,
    X11,
    Wayland,
}

impl Desktop {
    pub(super) fn of(system: WindowSystem) -> Self {
        match system {
            WindowSystem::X11 => Self::X11,
            WindowSystem::Wayland => Self::Wayland,
            WindowSystem::Other if cfg!(target_os = "macos") => Self::Mac,
            WindowSystem::Other => Self::Windows,
        }
    }
}
