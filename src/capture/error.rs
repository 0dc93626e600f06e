use std::path::PathBuf;

use tilepane_core::text::FontError;
use tilepane_render::RenderError;

/// Why a picture could not be [exported](crate::export()) or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The scale is not from 0.01 to 1,000.
    #[error("cannot export at the scale {0}: it must be from 0.01 to 1000")]
    BadScale(f32),
    /// A width, a height or the margin is negative or not finite.
    #[error("cannot export with the {what} {value}: it must be finite and not negative")]
    BadLength {
        /// Which it is.
        what: &'static str,
        /// What was given.
        value: f32,
    },
    /// The picture would have a side of more than 16,384 pixels, or more pixels than 8,192 by 8,192.
    #[error(
        "cannot export {width}x{height} pixels: the limits are 16384 on a side, and as many as 8192x8192 in all"
    )]
    TooLarge {
        /// Its width in pixels.
        width: u32,
        /// Its height in pixels.
        height: u32,
    },
    /// The picture would have no pixels.
    #[error("there is nothing to export: the picture would have no pixels")]
    Empty,
    /// The widget is hidden or has left the view, or the response is that of a shape or of no widget.
    #[error("cannot export this: it is not a widget that the window shows")]
    NotShown,
    /// A font was not one.
    #[error(transparent)]
    Font(#[from] FontError),
    /// The back end failed.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// The PNG encoder failed.
    #[error("cannot encode the picture: {0}")]
    Encode(#[from] image::ImageError),
    /// The file could not be written.
    #[error("cannot write the picture to {}: {source}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
}
