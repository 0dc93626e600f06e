//! A title bar of the program's own, whole and in parts.

mod buttons;
mod edges;

use std::cell::Cell;
use std::fmt::Display;

use tilepane_core::desktop::WindowFrame;
use tilepane_core::style::{Align, BehaviorFlags, Direction, Role, TouchAction};
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, TextBuffer, Typeset, Ui};

use crate::{Theme, Themed, label, row};
pub use buttons::{
    WindowButton, WindowButtons, close_button, maximize_button, minimize_button, window_buttons,
};
pub use edges::{ResizeHandle, resize_edges, resize_handle};

/// The width that macOS's buttons take at the left, with the space after them.
const TRAFFIC_LIGHTS: f32 = 78.0;
/// What is always left to move the window by.
const LEAST_GRIP: f32 = 32.0;

/// A box that moves its window. Made by [`drag_region`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct DragRegion {
    element: Element,
}

crate::styled!(DragRegion);

/// A row that acts as a title bar does: a drag moves the window, a double click maximises it, and a right click shows
/// the system's menu where there is one. Widgets in it keep their own presses.
///
/// ```
/// # use tilepane_core::{Styled, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn header(ui: &mut Ui) {
///     drag_region().height(48).show(ui, |ui| {
///         heading("Player").grow(1).margin_start(16).show(ui);
///         close_button().show(ui)
///     });
/// }
/// ```
pub fn drag_region() -> DragRegion {
    DragRegion { element: Element::new() }
}

impl DragRegion {
    /// Declares the region with its content.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let element = self.element.defaults(|e| {
            let e = e.direction(Direction::Row).align_items(Align::Center).decorative().spares_focus();
            // A finger cannot move the window, so it scrolls what is around.
            let e = e.touch_action(TouchAction::Pan);
            e.clickable().draggable().unselectable().behavior(BehaviorFlags::DRAGS_BY_BACKGROUND)
        });
        let response = element.show(ui, content);
        if response.drag_started() {
            ui.start_window_move();
        } else if response.clicked() && response.click_count().is_multiple_of(2) && ui.is_window_resizable() {
            buttons::toggle_size(ui);
        } else if response.right_clicked()
            && let Some((bounds, point)) = ui.bounds_of(&response).zip(response.pointer())
        {
            ui.show_window_menu(bounds.min + point);
        }
        response
    }
}

/// A window's title, buttons and whatever else the program puts there. Made by [`title_bar`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct TitleBar {
    element: Element,
    title: Option<TextBuffer>,
}

crate::styled!(TitleBar);
crate::shows_with!(TitleBar, always);

/// The window's last title bar, for a dialog to leave usable. It is one of the window's shared values.
#[derive(Default)]
struct ShownBar {
    bar: Cell<Option<Response>>,
    right_to_left: Cell<bool>,
}

/// The top of a window with a [custom frame](WindowFrame::Custom): your content, the window's title, and buttons that
/// minimise, maximise and close it. It is a [`drag_region`], and it dims while the window is not active.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn top(ui: &mut Ui) {
///     title_bar().show(ui, |ui| {
///         menu_bar().show(ui, |ui| {
///             menu("File").show(ui, |ui| {
///                 if menu_item("Quit").show(ui).clicked() {
///                     ui.request_close();
///                 }
///             })
///         })
///     });
/// }
/// ```
pub fn title_bar() -> TitleBar {
    TitleBar { element: Element::new(), title: None }
}

/// Tells a menu bar that it is in a title bar, which has the background and the line.
#[derive(Default, PartialEq)]
pub(crate) struct InTitleBar(pub(crate) bool);

fn height(theme: &Theme) -> f32 {
    theme.size.control + theme.space.small
}

impl TitleBar {
    /// Shows this in place of the window's title. With an empty one, content that grows has the whole bar.
    pub fn title(self, title: impl Display) -> Self {
        Self { title: Some(TextBuffer::new(title)), ..self }
    }

    /// Declares the bar. `content` is a row at its start, for menus, tabs or a search field.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let (theme, is_active, has_lights) = (ui.theme(), ui.is_window_active(), ui.has_traffic_lights());
        let title = self.title.unwrap_or_else(|| TextBuffer::new(ui.window_title()));
        let element = self.element.defaults(|e| {
            let e = e.shrink(0).min_height(height(&theme)).border_bottom(1, theme.border);
            let e = e.background(if is_active { theme.surface } else { theme.background });
            e.when(!is_active, |e| e.color(theme.muted_text))
                .when(has_lights, |e| e.padding_left(TRAFFIC_LIGHTS))
        });
        let shown = ui.shared::<ShownBar>();
        let bar = DragRegion { element }.show(ui, |ui| {
            shown.right_to_left.set(ui.is_right_to_left());
            // With as much before the title as after it, it keeps to the middle of the window while it has room.
            let before = if has_lights { TRAFFIC_LIGHTS } else { 0.0 };
            let lead = buttons::row_width(ui) + LEAST_GRIP - before;
            let across = || row().grow(1).align_self(Align::Stretch).align_items(Align::Center);
            // That room goes before any of the title does.
            let spacer = |room: f32| across().basis(room.max(0.0)).shrink(1e6);
            across().basis(0).min_width(0).clip().margin_end(LEAST_GRIP).show(ui, |ui| {
                let start = spacer(lead).gap(theme.space.small).padding_start(theme.space.tiny);
                let start = start.when(title.is_empty(), |e| e.min_width(0));
                start.show(ui, |ui| _ = ui.with_shared(InTitleBar(true), content));
                if !title.is_empty() {
                    let text =
                        label(&title).role(Role::Heading).font_size(theme.font.caption).font_weight(600);
                    text.min_width(0).ellipsis().margin_x(theme.space.medium).show(ui);
                    spacer(-lead).show(ui, |_| ());
                }
            });
            window_buttons().show(ui)
        });
        shown.bar.set(Some(bar));
        bar
    }
}

/// The border of a window with a custom frame.
pub(crate) fn show_border(ui: &mut Ui) {
    if ui.window_frame() == WindowFrame::Custom {
        ui.scope(resize_edges);
    }
}

/// Keeps such a window movable, resizable and closable through a dialog's backdrop, with unseen copies of the parts.
pub(crate) fn show_over_backdrop(ui: &mut Ui) {
    if ui.window_frame() == WindowFrame::System {
        return;
    }
    let shown = ui.shared::<ShownBar>();
    if let Some(bounds) = shown.bar.get().and_then(|bar| ui.bounds_of(&bar)) {
        let copy = drag_region().absolute().left(bounds.min.x).top(bounds.min.y);
        copy.size(bounds.size().x, bounds.size().y).right_to_left(shown.right_to_left.get()).show(ui, |ui| {
            Element::new().grow(1).show(ui, |_| ());
            window_buttons().unseen().show(ui)
        });
    }
    show_border(ui);
}
