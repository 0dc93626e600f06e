//! tilepane's theme and controls. They use only what the core crate offers to every user, so each
//! is also an example of how to write a widget.
//!
//! Applications depend on the `tilepane` crate, which re-exports these.

#![warn(clippy::unwrap_used, clippy::unreachable)]

mod app;
mod controls;
mod data;
mod drawing;
mod locale;
mod overlays;
mod structure;
mod text;
mod theme;

pub use api::*;

/// Every widget and its types. Unlike the root, it has no modules of this crate, so `tilepane` re-exports it whole.
pub mod api {
    pub use jiff;
    pub use tilepane_core::host::FileDialogKind;

    pub use crate::app::file_dialog::{FileDialog, file_dialog};
    pub use crate::app::task::{Job, Task};
    pub use crate::app::title_bar::{
        DragRegion, ResizeHandle, TitleBar, WindowButton, WindowButtons, close_button, drag_region,
        maximize_button, minimize_button, resize_edges, resize_handle, title_bar, window_buttons,
    };
    pub use crate::app::window::{Window, window};
    pub use crate::controls::badge::{Badge, badge};
    pub use crate::controls::button::{Button, button};
    pub use crate::controls::choice::{Choice, radio_group, segmented};
    pub use crate::controls::color_picker::{ColorPicker, color_panel, color_picker};
    pub use crate::controls::date::{
        Calendar, DateError, DateFormat, DatePicker, DateValue, Today, calendar, date_picker,
    };
    pub use crate::controls::field::{Field, field};
    pub use crate::controls::number::{Number, NumberValue};
    pub use crate::controls::number_input::{NumberInput, number_input};
    pub use crate::controls::progress::{ProgressBar, Spinner, progress_bar, spinner};
    pub use crate::controls::separator::{Separator, separator};
    pub use crate::controls::slider::{RangeSlider, Slider, range_slider, slider};
    pub use crate::controls::toggle::{Toggle, checkbox, switch};
    pub use crate::data::{
        Column, ColumnPin, GridLines, Items, Keyed, List, Numbered, Selectable, Selection, SelectionEdit,
        Sort, Table, TableRow, TableState, TreeMove, TreeNode, TreeState, TreeTable, TreeView, list, list_of,
        table, table_of, tree,
    };
    pub use crate::data::{ScrollAlign, ScrollPlace, ScrollState};
    pub use crate::drawing::canvas::{Canvas, canvas};
    pub use crate::drawing::icon::{Icon, IconView, icon};
    pub use crate::drawing::image::{ImageCache, ImageData, ImageSource, ImageView, image};
    pub use crate::drawing::plot::{
        HeatData, HeatMap, LinkedPlots, Pie, Plot, PlotData, PlotPoint, PlotReading, PlotState, Precision,
        ReadPoint, Series, SeriesData, TimeUnit, linked_plots, pie, plot,
    };
    pub use crate::drawing::video::{Video, video};
    pub use crate::locale::{
        Argument, DateStyle, Locale, Localized, LocalizedBox, PatternError, Phrase, Word, localized,
    };
    pub use crate::overlays::dialog::{Dialog, dialog};
    pub use crate::overlays::dropdown::{
        ComboBox, CommandPalette, Select, combo_box, command_palette, select,
    };
    pub use crate::overlays::menu::{
        Menu, MenuBar, MenuItem, MenuSeparator, PopupMenu, context_menu, dropdown_menu, edit_menu_item,
        edit_menu_items, menu, menu_bar, menu_checkbox, menu_item, menu_separator,
    };
    #[cfg(feature = "tray")]
    pub use crate::overlays::menu::{TrayIcon, tray_icon};
    pub use crate::overlays::popover::{Popover, popover};
    pub use crate::overlays::popup::{Popup, popup};
    pub use crate::overlays::toast::{Toast, toast, toast_action};
    pub use crate::structure::collapsible::{Collapsible, collapsible};
    pub use crate::structure::containers::{Scroll, column, grid, row, scroll};
    pub use crate::structure::dock::{Dock, DockIn, DockLayout, DockPlace, dock, dock_in};
    pub use crate::structure::drag::{
        DragSource, DropZone, Reorder, Reorderable, drag_source, drop_zone, reorderable,
    };
    pub use crate::structure::pan_zoom::{Camera, PanZoom, pan_zoom};
    pub use crate::structure::splitter::{Pane, Splitter, splitter};
    pub use crate::structure::tabs::{TabPanel, Tabs, tab_panel, tabs};
    pub use crate::text::code::{CodeEditor, CodeLine, CodeText, code_editor, code_view};
    #[cfg(feature = "syntax")]
    pub use crate::text::highlight::Syntax;
    pub use crate::text::highlight::{Highlighter, Token, TokenKind};
    pub use crate::text::label::{Label, heading, label};
    pub use crate::text::link::{Link, link};
    #[cfg(feature = "markdown")]
    pub use crate::text::markdown::{Markdown, MarkdownPicture, markdown, markdown_mut};
    pub use crate::text::rich_text::{RichText, Writer, rich_text};
    pub use crate::text::span::{Span, span};
    pub use crate::text::text_input::{
        Document, EditorBar, Indent, Paste, Search, TextInput, TextState, password_input, text_area,
        text_input,
    };
    pub use crate::theme::themed::{ThemedBox, themed};
    pub use crate::theme::{Radii, Sizes, Spacing, SyntaxColors, Theme, Themed, TypeScale};
}

/// The functions that make widgets, and the few types that views name.
pub mod prelude {
    pub use jiff::civil::{Date, Weekday};

    pub use crate::app::file_dialog::file_dialog;
    pub use crate::app::task::Task;
    pub use crate::app::title_bar::{
        close_button, drag_region, maximize_button, minimize_button, resize_edges, resize_handle, title_bar,
        window_buttons,
    };
    pub use crate::app::window::window;
    pub use crate::controls::badge::badge;
    pub use crate::controls::button::button;
    pub use crate::controls::choice::{radio_group, segmented};
    pub use crate::controls::color_picker::{color_panel, color_picker};
    pub use crate::controls::date::{calendar, date_picker};
    pub use crate::controls::field::field;
    pub use crate::controls::number_input::number_input;
    pub use crate::controls::progress::{progress_bar, spinner};
    pub use crate::controls::separator::separator;
    pub use crate::controls::slider::{range_slider, slider};
    pub use crate::controls::toggle::{checkbox, switch};
    pub use crate::data::{
        Column, ColumnPin, GridLines, Selection, Sort, TableState, TreeNode, TreeState, list, list_of, table,
        table_of, tree,
    };
    pub use crate::data::{ScrollAlign, ScrollState};
    pub use crate::drawing::canvas::canvas;
    pub use crate::drawing::icon::{Icon, icon};
    pub use crate::drawing::image::image;
    pub use crate::drawing::plot::{HeatData, HeatMap, PlotData, PlotState, Series, linked_plots, pie, plot};
    pub use crate::drawing::video::video;
    pub use crate::locale::{Locale, Localized, localized};
    pub use crate::overlays::dialog::dialog;
    pub use crate::overlays::dropdown::{combo_box, command_palette, select};
    #[cfg(feature = "tray")]
    pub use crate::overlays::menu::tray_icon;
    pub use crate::overlays::menu::{
        context_menu, dropdown_menu, edit_menu_item, edit_menu_items, menu, menu_bar, menu_checkbox,
        menu_item, menu_separator,
    };
    pub use crate::overlays::popover::popover;
    pub use crate::overlays::popup::popup;
    pub use crate::overlays::toast::{toast, toast_action};
    pub use crate::structure::collapsible::collapsible;
    pub use crate::structure::containers::{column, grid, row, scroll};
    pub use crate::structure::dock::{DockLayout, DockPlace, dock, dock_in};
    pub use crate::structure::drag::{Reorder, drag_source, drop_zone, reorderable};
    pub use crate::structure::pan_zoom::{Camera, pan_zoom};
    pub use crate::structure::splitter::{Pane, splitter};
    pub use crate::structure::tabs::{tab_panel, tabs};
    pub use crate::text::code::{code_editor, code_view};
    pub use crate::text::label::{heading, label};
    pub use crate::text::link::link;
    #[cfg(feature = "markdown")]
    pub use crate::text::markdown::{markdown, markdown_mut};
    pub use crate::text::rich_text::rich_text;
    pub use crate::text::span::span;
    pub use crate::text::text_input::{password_input, text_area, text_input};
    pub use crate::theme::themed::themed;
    pub use crate::theme::{Theme, Themed};
}

/// What a host puts around a view. The `tilepane` crate is the host, and does not re-export these.
pub mod host {
    pub use crate::app::root::main_window;
    pub use crate::drawing::icon::ICON_FONT;
    pub use crate::locale::LocaleChoice;
    pub use crate::overlays::overlay::tooltip;
    pub use crate::overlays::toast::ToastBoard;
    pub use crate::theme::ThemeChoice;
    pub use crate::theme::themed::BoxThemes;

    /// This file as the compiler names it, which tells the crate's own call sites from a program's.
    pub const SOURCE: &str = file!();
}

/// Gives a widget the style methods, which apply to its `element` field.
macro_rules! styled {
    ($widget:ty $(, $generic:ident)*) => {
        impl<$($generic),*> tilepane_core::Styled for $widget {
            #[inline]
            fn element(&mut self) -> &mut tilepane_core::Element {
                &mut self.element
            }
        }
    };
}
use styled;

/// Gives a container `show_with`, by way of its `show`.
macro_rules! shows_with {
    ($widget:ty, always) => {
        impl $widget {
            /// Like [`show`](Self::show), but returns what `content` returns.
            #[track_caller]
            pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
                let (mut content, mut result) = (Some(content), None);
                self.show(ui, |ui| result = content.take().map(|content| content(ui)));
                match content {
                    // It was nested too deep to be shown, and its result is needed all the same.
                    Some(content) => tilepane_core::Styled::hidden(tilepane_core::Element::new(), true)
                        .show_with(ui, content),
                    None => result.expect("content that was taken has run"),
                }
            }
        }
    };
    ($widget:ty, if_run) => {
        impl $widget {
            /// Like [`show`](Self::show), but returns what `content` returns, or `None` if that was skipped.
            #[track_caller]
            pub fn show_with<R>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Option<R> {
                let mut result = None;
                self.show(ui, |ui| result = Some(content(ui)));
                result
            }
        }
    };
}
use shows_with;
