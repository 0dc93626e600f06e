//! A window's place on the desktop: what the system says of it, what the view asks for, and how the two agree.

mod agreement;
mod native;
mod tracker;

use tilepane_core::desktop::WindowPlacement;

pub(super) use agreement::Agreement;
pub(super) use native::{Placer, native_size};

/// A placement but for full screen, which is among the settings, and whether the window is minimised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Standing {
    placement: WindowPlacement,
    is_minimized: bool,
}

impl Standing {
    fn new(mut placement: WindowPlacement, is_minimized: bool) -> Self {
        placement.fullscreen = false;
        Self { placement, is_minimized }
    }
}
