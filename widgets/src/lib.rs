//! tilepane's theme and controls. They use only what the core crate offers to every user, so each
//! is also an example of how to write a widget.
//!
//! Applications depend on the `tilepane` crate, which re-exports these.

#![warn(clippy::unwrap_used, clippy::unreachable)]

mod badge;
mod button;
mod canvas;
mod choice;
mod collapsible;
mod color_picker;
mod containers;
mod data;
mod date;
mod dialog;
mod dock;
mod draft;
mod drag;
mod dropdown;
mod field;
mod file_dialog;
mod icon;
mod image;
mod label;
mod link;
mod menu;
mod number;
mod number_input;
mod overlay;
mod pan_zoom;
mod plot;
mod popover;
mod popup;
mod progress;
mod rich_text;
mod root;
mod roving;
mod separator;
mod slider;
mod splitter;
mod states;
mod tabs;
mod task;
mod text_input;
mod theme;
mod themed;
mod toast;
mod toggle;
mod type_ahead;
mod video;
mod virtual_rows;
mod window;

pub use api::*;

/// Every widget and its types. Unlike the root, it has no modules of this crate, so `tilepane` re-exports it whole.
pub mod api {
    pub use jiff;

    pub use crate::badge::{Badge, badge};
    pub use crate::button::{Button, button};
    pub use crate::canvas::{Canvas, canvas};
    pub use crate::choice::{Choice, radio_group, segmented};
    pub use crate::collapsible::{Collapsible, collapsible};
    pub use crate::color_picker::{ColorPicker, color_panel, color_picker};
    pub use crate::containers::{Scroll, column, grid, row, scroll};
    pub use crate::data::{
        Column, Items, Keyed, List, Numbered, Selectable, Selection, SelectionEdit, Sort, Table, TableRow,
        TreeNode, TreeState, TreeView, list, list_of, table, table_of, tree,
    };
    pub use crate::date::{
        Calendar, DateError, DateFormat, DatePicker, DateValue, Today, calendar, date_picker,
    };
    pub use crate::dialog::{Dialog, dialog};
    pub use crate::dock::{Dock, DockLayout, DockPlace, dock};
    pub use crate::drag::{DragSource, DropZone, Reorder, Reorderable, drag_source, drop_zone, reorderable};
    pub use crate::dropdown::{ComboBox, Select, combo_box, select};
    pub use crate::field::{Field, field};
    pub use crate::file_dialog::{FileDialog, FileDialogKind, file_dialog};
    pub use crate::icon::{Icon, IconView, icon};
    pub use crate::image::{ImageCache, ImageData, ImageSource, ImageView, image};
    pub use crate::label::{Label, heading, label};
    pub use crate::link::{Link, link};
    pub use crate::menu::{
        Menu, MenuBar, MenuItem, MenuSeparator, PopupMenu, context_menu, dropdown_menu, menu, menu_bar,
        menu_checkbox, menu_item, menu_separator,
    };
    pub use crate::number::Number;
    pub use crate::number_input::{NumberInput, number_input};
    pub use crate::pan_zoom::{Camera, PanZoom, pan_zoom};
    pub use crate::plot::{Pie, Plot, PlotData, PlotPoint, Series, SeriesData, pie, plot};
    pub use crate::popover::{Popover, popover};
    pub use crate::popup::{Popup, popup};
    pub use crate::progress::{ProgressBar, Spinner, progress_bar, spinner};
    pub use crate::rich_text::{RichText, Span, Writer, rich_text, span};
    pub use crate::separator::{Separator, separator};
    pub use crate::slider::{RangeSlider, Slider, range_slider, slider};
    pub use crate::splitter::{Pane, Splitter, splitter};
    pub use crate::tabs::{TabPanel, Tabs, tab_panel, tabs};
    pub use crate::task::{Job, Task};
    pub use crate::text_input::{TextInput, password_input, text_area, text_input};
    pub use crate::theme::{Radii, Spacing, Theme, Themed, TypeScale};
    pub use crate::themed::{ThemedBox, themed};
    pub use crate::toast::{Toast, toast, toast_action};
    pub use crate::toggle::{Toggle, checkbox, switch};
    pub use crate::video::{Video, video};
    pub use crate::window::{Window, window};
}

/// The functions that make widgets, and the few types that views name.
pub mod prelude {
    pub use jiff::civil::{Date, Weekday};

    pub use crate::badge::badge;
    pub use crate::button::button;
    pub use crate::canvas::canvas;
    pub use crate::choice::{radio_group, segmented};
    pub use crate::collapsible::collapsible;
    pub use crate::color_picker::{color_panel, color_picker};
    pub use crate::containers::{column, grid, row, scroll};
    pub use crate::data::{
        Column, Selection, Sort, TreeNode, TreeState, list, list_of, table, table_of, tree,
    };
    pub use crate::date::{calendar, date_picker};
    pub use crate::dialog::dialog;
    pub use crate::dock::{DockLayout, DockPlace, dock};
    pub use crate::drag::{Reorder, drag_source, drop_zone, reorderable};
    pub use crate::dropdown::{combo_box, select};
    pub use crate::field::field;
    pub use crate::file_dialog::file_dialog;
    pub use crate::icon::{Icon, icon};
    pub use crate::image::image;
    pub use crate::label::{heading, label};
    pub use crate::link::link;
    pub use crate::menu::{
        context_menu, dropdown_menu, menu, menu_bar, menu_checkbox, menu_item, menu_separator,
    };
    pub use crate::number_input::number_input;
    pub use crate::pan_zoom::{Camera, pan_zoom};
    pub use crate::plot::{PlotData, Series, pie, plot};
    pub use crate::popover::popover;
    pub use crate::popup::popup;
    pub use crate::progress::{progress_bar, spinner};
    pub use crate::rich_text::{rich_text, span};
    pub use crate::separator::separator;
    pub use crate::slider::{range_slider, slider};
    pub use crate::splitter::{Pane, splitter};
    pub use crate::tabs::{tab_panel, tabs};
    pub use crate::task::Task;
    pub use crate::text_input::{password_input, text_area, text_input};
    pub use crate::theme::{Theme, Themed};
    pub use crate::themed::themed;
    pub use crate::toast::{toast, toast_action};
    pub use crate::toggle::{checkbox, switch};
    pub use crate::video::video;
    pub use crate::window::window;
}

/// What a host needs, and a view does not.
#[doc(hidden)]
pub mod host {
    pub use crate::file_dialog::FileRequest;
    pub use crate::icon::ICON_FONT;
    pub use crate::overlay::tooltip;
    pub use crate::root::{SeeThrough, main_window};
    pub use crate::theme::choose_themes;
    pub use crate::toast::hand_over_toasts;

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
