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
//! A widget is a value: a function makes it, methods adjust it, and `.show(ui)` declares it and returns a
//! [`Response`]. Most programs import only the [`prelude`]. This is the reference; the manual, which starts with
//! a tutorial, is in the repository's `docs` folder.
//!
//! # Widgets
//!
//! | For | Functions in [`widgets`] |
//! |---|---|
//! | Layout | [`row`](widgets::row()), [`column`](widgets::column()), [`grid`](widgets::grid()), [`scroll`](widgets::scroll()), [`separator`](widgets::separator()) |
//! | Text and pictures | [`label`](widgets::label()), [`heading`](widgets::heading()), [`rich_text`](widgets::rich_text()), [`link`](widgets::link()), [`badge`](widgets::badge()), [`icon`](widgets::icon()), [`image`](widgets::image()), [`video`](widgets::video()) |
//! | Code and documents | [`code_editor`](widgets::code_editor()), [`code_view`](widgets::code_view()), `markdown` |
//! | Buttons and choices | [`button`](widgets::button()), [`checkbox`](widgets::checkbox()), [`switch`](widgets::switch()), [`radio_group`](widgets::radio_group()), [`segmented`](widgets::segmented()), [`select`](widgets::select()), [`combo_box`](widgets::combo_box()) |
//! | Inputs | [`field`](widgets::field()), [`text_input`](widgets::text_input()), [`text_area`](widgets::text_area()), [`password_input`](widgets::password_input()), [`number_input`](widgets::number_input()), [`slider`](widgets::slider()), [`range_slider`](widgets::range_slider()) |
//! | Dates and colours | [`date_picker`](widgets::date_picker()), [`calendar`](widgets::calendar()), [`color_picker`](widgets::color_picker()), [`color_panel`](widgets::color_panel()) |
//! | Progress | [`progress_bar`](widgets::progress_bar()), [`spinner`](widgets::spinner()) |
//! | Many rows | [`list`](widgets::list()), [`list_of`](widgets::list_of()), [`table`](widgets::table()), [`table_of`](widgets::table_of()), [`tree`](widgets::tree()) |
//! | Overlays | [`menu_bar`](widgets::menu_bar()), [`context_menu`](widgets::context_menu()), [`dropdown_menu`](widgets::dropdown_menu()), [`dialog`](widgets::dialog()), [`command_palette`](widgets::command_palette()), [`popover`](widgets::popover()), [`popup`](widgets::popup()), [`toast`](widgets::toast()) |
//! | Structure | [`tabs`](widgets::tabs()), [`collapsible`](widgets::collapsible()), [`splitter`](widgets::splitter()), [`dock`](widgets::dock()), [`dock_in`](widgets::dock_in()), [`pan_zoom`](widgets::pan_zoom()) |
//! | Drag and drop | [`drag_source`](widgets::drag_source()), [`drop_zone`](widgets::drop_zone()), [`reorderable`](widgets::reorderable()) |
//! | Drawing | [`canvas`](widgets::canvas()), [`plot`](widgets::plot()), [`pie`](widgets::pie()) |
//! | The desktop | [`window`](widgets::window()), [`title_bar`](widgets::title_bar()), [`drag_region`](widgets::drag_region()), [`window_buttons`](widgets::window_buttons()), [`resize_handle`](widgets::resize_handle()), [`file_dialog`](widgets::file_dialog()), `tray_icon` |
//!
//! # Styles
//!
//! Every widget has the methods of four traits.
//!
//! | Trait | Sets | With |
//! |---|---|---|
//! | [`Styled`] | layout, position, states and transitions | [`Length`], [`Track`], [`Align`], [`Justify`], [`Easing`] |
//! | [`Painted`] | colours, borders, shadows, transforms and effects | [`Color`], [`Gradient`], [`Shadow`], [`Step`], [`Filter`], [`wgsl`] |
//! | [`Typeset`] | fonts, alignment and wrapping | [`TextAlign`], [`EllipsisAt`] |
//! | [`Interactive`] | the input that it takes, its role and its name | [`Role`], [`Cursor`] |
//!
//! # The rest
//!
//! | To | See |
//! |---|---|
//! | open a window | [`App`], [`Backend`] |
//! | keep the state and the window's place for the next start | [`App::run_remembered`], [`Memory`], [`WindowPlacement`] |
//! | see widgets, layers and the cost of frames, with F12 | [`App::inspector`] |
//! | test a view | [`testing::Harness`], [`testing::Snapshot`], [`testing::Harness::audit`], [`testing::Monkey`] |
//! | change the look of all widgets | [`Theme`], [`Themed`] |
//! | select and copy text | [`Interactive::selectable`], [`Ui::edit`] |
//! | move an input's caret, or edit its text | [`widgets::TextState`], [`widgets::Document`] |
//! | read keys | [`Ui::shortcut`], [`Ui::app_shortcut`], [`Interactive::mnemonic`], [`Ui::key_pressed`], [`Chord`] |
//! | work in the background, or wait | [`Task`], [`Waker`], [`Ui::wake_after`] |
//! | skip a part that has not changed | [`memo()`] |
//! | write a widget | [`Element`], [`Ui::response`], [`Ui::state`], [`text`] |
//! | draw on a canvas | [`Painter`], [`Drawable`], [`shape`] |
//! | show pixels or wgpu passes of your own | [`Image`], [`FrameStream`], [`viewport()`] |
//! | save a picture | [`export()`] |
//! | put a UI in another program, or another UI | [`Embedded`], [`WinitBridge`], [`nested()`] |
//!
//! The crates whose types appear in the API are re-exported, so that the versions match. The cargo features `cpu`,
//! `gpu`, `svg`, `colr`, `dictionaries`, `file-dialogs` and `serde` are on by default, and this reference assumes so.
//! `markdown`, `syntax`, `tray`, `native-menu` and `review` are off.
#![cfg_attr(not(feature = "gpu"), allow(rustdoc::broken_intra_doc_links))]
#![warn(clippy::unwrap_used, clippy::unreachable)]

mod accessibility;
mod app;
mod app_shortcuts;
mod backend;
mod capture;
mod decimals;
#[cfg(feature = "gpu")]
mod devices;
mod driver;
mod drivers;
mod embed;
mod error;
mod export;
mod fonts;
mod host;
mod identify;
mod inspector;
#[cfg(feature = "serde")]
mod memory;
mod modal;
mod native_menus;
mod pipeline;
mod probe;
#[cfg(feature = "serde")]
mod remembering;
mod script;
mod system;
pub mod testing;
mod update;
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
pub use image;
#[cfg(feature = "serde")]
pub use memory::{Memory, MemoryError};
#[cfg(feature = "serde")]
pub use tilepane_core::check_version;
pub use tilepane_core::desktop::{Monitor, WindowEdge, WindowFrame, WindowPlacement, WindowRelation};
pub use tilepane_core::geometry::{Axis, Rect, Sides};
pub use tilepane_core::host::{
    FileDialogKind, FileReply, FileRequest, HAS_PRIMARY_SELECTION, NativePart, SystemSettings,
};
pub use tilepane_core::input::{
    Chord, Clipboard, EditCommand, InputEvent, Key, KeyPress, MarkedText, Mnemonic, Mods, Pinch,
    PointerButton, PointerKind, Touch, TouchPhase,
};
pub use tilepane_core::route::Action;
pub use tilepane_core::semantics::{NumberRange, Passage, PassageText, Request};
pub use tilepane_core::style::{
    Align, BehaviorFlags, Blend, Cursor, Direction, Easing, Effect, EffectError, Filter, Gradient, GridFlow,
    Justify, Position, Role, Shadow, Side, Step, TouchAction, Uniform,
};
pub use tilepane_core::text::{EllipsisAt, FontError, TextAlign};
pub use tilepane_core::tree::{
    Dismissal, Loading, NodeId, ObservedScroller, ScrollMetrics, ScrolledBox, SelectionEdge, Trial, Unbuilt,
    Waker,
};
pub use tilepane_core::{
    AnimatedImage, BadNumber, Color, Control, Drawable, Dropping, Element, FrameStats, FrameStream, Image,
    ImageError, ImageFit, Interactive, Length, Lru, Memo, MenuRequest, Painted, Painter, PassTimes, Response,
    Scalar, Shown, State, StateStyle, Styled, TextBuffer, Track, TrackSize, Typeset, Ui, fit_content, fr,
    glam, memo, minmax, ms, percent, px,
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
    pub use tilepane_core::route::{Heading, Motion, Platform, Unit};
    pub use tilepane_core::text::{
        Caret, Face, FontFeature, FontFeatures, Fonts, InlineBox, Language, MONOSPACE, SpanStyle, TextBlock,
        TextDirection, TextMarks, TextSpan, TextStyle, backspace_start, next_boundary, paragraph_at,
        previous_boundary, spreadsheet_field, word_at, word_edge_after, word_start_before,
    };
}

/// The built-in widgets. The functions that make them are in the [`prelude`].
pub mod widgets {
    pub use tilepane_widgets::api::*;
}

/// What most views need: `use tilepane::prelude::*;`.
pub mod prelude {
    pub use crate::glam::{Vec2, vec2};
    pub use crate::testing::named;
    pub use crate::{
        Align, App, Backend, Blend, Color, Cursor, Drawable, Dropping, Easing, EditCommand, Effect, Element,
        EllipsisAt, ExportError, Exported, Filter, FrameStream, Gradient, GridFlow, Image, ImageFit,
        Interactive, Justify, Key, Length, MarkedText, Mods, Painted, Painter, Position, Rect, Response,
        Role, Shadow, Side, Step, Styled, TextAlign, TouchAction, Typeset, Ui, Waker, WindowEdge,
        WindowFrame, WindowPlacement, export, fit_content, fr, memo, minmax, ms, percent, px, shape,
    };
    #[cfg(feature = "gpu")]
    pub use crate::{viewport, wgsl};
    pub use tilepane_widgets::prelude::*;
}

/// Compiles and runs the examples in the manual.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/views.md"))]
#[doc = concat!(include_str!("../docs/styling.md"), include_str!("../docs/testing.md"))]
#[doc = include_str!("../docs/snapshots.md")]
#[doc = include_str!("../docs/layout-animation.md")]
#[doc = concat!(include_str!("../docs/themes.md"), include_str!("../docs/settings.md"))]
#[doc = concat!(include_str!("../docs/text.md"), include_str!("../docs/accessibility.md"))]
#[doc = concat!(include_str!("../docs/selection.md"), include_str!("../docs/inputs.md"))]
#[doc = concat!(include_str!("../docs/code.md"), include_str!("../docs/markdown.md"))]
#[doc = concat!(include_str!("../docs/clipboard.md"), include_str!("../docs/audit.md"))]
#[doc = concat!(include_str!("../docs/controls.md"), include_str!("../docs/languages.md"))]
#[doc = include_str!("../docs/app.md")]
#[doc = concat!(include_str!("../docs/windows.md"), include_str!("../docs/remembering.md"))]
#[doc = concat!(include_str!("../docs/data.md"), include_str!("../docs/scrolling.md"))]
#[doc = concat!(include_str!("../docs/tables.md"), include_str!("../docs/trees.md"))]
#[doc = include_str!("../docs/shaders.md")]
#[doc = include_str!("../docs/plots.md")]
#[doc = concat!(include_str!("../docs/pickers.md"), include_str!("../docs/images.md"))]
#[doc = concat!(include_str!("../docs/structure.md"), include_str!("../docs/drag-and-drop.md"))]
#[doc = include_str!("../docs/overlays.md")]
#[doc = concat!(include_str!("../docs/commands.md"), include_str!("../docs/tray.md"))]
#[doc = include_str!("../docs/export.md")]
#[doc = include_str!("../docs/review.md")]
#[doc = include_str!("../docs/canvas.md")]
#[doc = include_str!("../docs/touch.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/viewports.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/from-egui-and-iced.md")]
#[doc = concat!(include_str!("../docs/traces.md"), include_str!("../docs/matrices.md"))]
#[doc = include_str!("../docs/inspector.md")]
#[doc = include_str!("../docs/monkey.md")]
struct Manual;
