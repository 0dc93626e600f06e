//! A declarative immediate-mode GUI toolkit in which a frame costs only what changed.
//!
//! A view is a plain function over your own state. It declares widgets into a [`Ui`], and tilepane
//! keeps the tree, the layout and the pixels between runs, and redraws only what differs.
//!
//! ```no_run
//! use tilepane::prelude::*;
//!
//! fn view(name: &mut String, ui: &mut Ui) {
//!     column().gap(8).padding(16).show(ui, |ui| {
//!         text_input(name).hint("Your name").show(ui);
//!         label(format_args!("Hello, {name}")).show(ui);
//!     });
//! }
//!
//! fn main() -> tilepane::Result<()> {
//!     App::new("Hello").run(String::new(), view)
//! }
//! ```
//!
//! Start with [`App`], the [`widgets`], the style methods of [`Styled`], [`Painted`], [`Typeset`] and
//! [`Interactive`], and [`testing::Harness`].

mod accessibility;
mod app;
mod backend;
mod capture;
mod driver;
mod drivers;
mod embed;
mod error;
mod export;
mod inspector;
mod probe;
mod system;
pub mod testing;
#[cfg(feature = "gpu")]
mod viewport;
mod window;

pub use accesskit;
pub use app::App;
pub use backend::Backend;
pub use capture::{ExportError, Exported};
pub use embed::{Embedded, Nested, nested};
pub use error::{Error, Result};
pub use export::{Export, export};
pub use tilepane_core::geometry::{Axis, Rect};
pub use tilepane_core::input::{Chord, Clipboard, InputEvent, Key, KeyPress, Mods, PointerButton};
pub use tilepane_core::route::Action;
pub use tilepane_core::semantics::{NumberRange, Passage, Request};
pub use tilepane_core::style::{
    Align, Blend, Cursor, Direction, Easing, Effect, EffectError, Filter, Gradient, GridFlow, Justify,
    Position, Role, Shadow, Side, Step, Uniform,
};
pub use tilepane_core::text::{FontError, TextAlign};
pub use tilepane_core::tree::{Dismissal, Loading, Unbuilt, Waker};
pub use tilepane_core::{
    Color, Control, Drawable, Dropping, Element, FrameStats, FrameStream, Image, ImageError, ImageFit,
    Interactive, Length, Memo, MenuRequest, Painted, Painter, PassTimes, Response, Scalar, Shown, State,
    StateStyle, Styled, TextBuffer, Track, TrackSize, Typeset, Ui, fr, glam, memo, minmax, ms, percent, px,
};
#[cfg(feature = "gpu")]
pub use tilepane_render::gpu::{ViewportFrame, wgpu, wgsl};
pub use tilepane_render::{Budget, LayerReason, RenderError, TileSettings};
pub use tilepane_widgets::{Job, Task, Theme, Themed, jiff};
#[cfg(feature = "gpu")]
pub use viewport::{Viewport, viewport};
pub use window::{WinitBridge, winit};

/// What a [`canvas`](widgets::canvas) draws: outlines to fill and stroke, text, pictures, bulks, groups and levels.
pub mod shape {
    pub use tilepane_core::canvas::{Ink, Lines, Marker, Points};
    pub use tilepane_core::figures::*;
    pub use tilepane_core::shape::{
        Cap, FillRule, Join, Outline, Path, PathError, Segment, Stroke, arc, circle, ellipse, line, polygon,
        polyline, ring, rounded_rect, sector, smooth,
    };
}

/// What a widget of your own needs to show styled or editable text.
pub mod text {
    pub use tilepane_core::text::{Caret, MONOSPACE, SpanStyle, TextBlock, TextMarks, TextSpan, TextStyle};
}

/// The built-in widgets. The functions that make them are in the [`prelude`].
pub mod widgets {
    pub use tilepane_widgets::*;
}

/// What most views need: `use tilepane::prelude::*;`.
pub mod prelude {
    pub use crate::glam::{Vec2, vec2};
    pub use crate::testing::named;
    pub use crate::{
        Align, App, Backend, Blend, Color, Cursor, Drawable, Dropping, Easing, Effect, Element, ExportError,
        Exported, Filter, FrameStream, Gradient, GridFlow, Image, ImageFit, Interactive, Justify, Key,
        Length, Mods, Painted, Painter, Position, Rect, Response, Role, Shadow, Side, Step, Styled,
        TextAlign, Typeset, Ui, Waker, export, fr, memo, minmax, ms, percent, px, shape,
    };
    #[cfg(feature = "gpu")]
    pub use crate::{viewport, wgsl};
    pub use tilepane_widgets::prelude::*;
}

/// Compiles and runs the examples in the manual.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/views.md"))]
#[doc = concat!(include_str!("../docs/styling.md"), include_str!("../docs/testing.md"))]
#[doc = include_str!("../docs/themes.md")]
#[doc = concat!(include_str!("../docs/text.md"), include_str!("../docs/accessibility.md"))]
#[doc = include_str!("../docs/controls.md")]
#[doc = include_str!("../docs/app.md")]
#[doc = include_str!("../docs/data.md")]
#[doc = include_str!("../docs/shaders.md")]
#[doc = include_str!("../docs/plots.md")]
#[doc = concat!(include_str!("../docs/pickers.md"), include_str!("../docs/images.md"))]
#[doc = concat!(include_str!("../docs/structure.md"), include_str!("../docs/drag-and-drop.md"))]
#[doc = include_str!("../docs/overlays.md")]
#[doc = include_str!("../docs/export.md")]
#[doc = include_str!("../docs/canvas.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/viewports.md")]
struct Manual;
