use tilepane_core::ImageError;
use tilepane_core::text::FontError;
use tilepane_render::RenderError;

use crate::capture::ExportError;

/// Why an application could not start or go on.
///
/// Its `Debug` form is its message, so returning it from `main` prints a sentence.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No display server could be reached.
    #[error(
        "no display was found. Start an X11 or Wayland session, and check DISPLAY or WAYLAND_DISPLAY ({0})"
    )]
    NoDisplay(String),
    /// The display server has ended, or closed the connection. The view has had a last run in which to save.
    #[error("the display was lost: {0}")]
    DisplayLost(String),
    /// The window system refused.
    #[error("cannot open the window: {0}")]
    Window(String),
    /// `TILEPANE_BACKEND` names no back end.
    #[error("TILEPANE_BACKEND must be `gpu` or `cpu`, but is {0:?}")]
    UnknownBackend(String),
    /// Nothing can be drawn.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// A font was not one.
    #[error(transparent)]
    Font(#[from] FontError),
    /// An image could not be loaded.
    #[error(transparent)]
    Image(#[from] ImageError),
    /// What the program remembers could not be saved at its end.
    #[cfg(feature = "serde")]
    #[error(transparent)]
    Memory(#[from] crate::memory::MemoryError),
    /// A picture could not be exported.
    #[error(transparent)]
    Export(#[from] ExportError),
}

impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;
