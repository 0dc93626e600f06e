//! The part of tilepane that knows no window and no GPU: geometry, styles, text, the retained
//! [`tree::Tree`], the [`Ui`] that views declare into, and input routing.
//!
//! Applications depend on the `tilepane` crate, which re-exports what they need from here.

#![warn(clippy::unwrap_used, clippy::unreachable)]

pub mod canvas;
mod color;
pub mod desktop;
mod diagnostics;
#[cfg(test)]
mod fixture;
pub mod geometry;
pub mod host;
mod image;
pub mod input;
mod lru;
mod pool;
pub mod route;
pub mod semantics;
pub mod shape;
pub mod slices;
mod stats;
pub mod style;
pub mod text;
pub mod tree;
mod units;
#[cfg(feature = "serde")]
mod versions;
mod view;

pub use glam;

/// This file as the compiler names it, which tells the crate's own call sites from a program's.
pub const SOURCE: &str = file!();

pub use self::image::{
    AnimatedImage, ExternalTexture, FrameStream, Image, ImageError, ImageFit, Playhead, Viewer,
};
pub use color::Color;
pub use diagnostics::{mute_warnings, warn};
pub use lru::Lru;
pub use pool::TextBuffer;
pub use stats::{FrameStats, PassTimes};
pub use units::{Length, Measure, Scalar, Track, TrackSize, fit_content, fr, minmax, ms, percent, px};
#[cfg(feature = "serde")]
pub use versions::check_version;
pub use view::{
    BadNumber, Control, Drawable, Dropping, Element, HostAccess, Interactive, Memo, MenuRequest, Painted,
    Painter, Response, Shown, State, StateStyle, Styled, Typeset, Ui, figures, memo, run_tooltip, run_view,
};
