//! A menu with a title of its own: in a bar, in another menu, or by itself.

use std::fmt::Display;

use tilepane_core::host::NativePart;
use tilepane_core::style::{Align, BehaviorFlags, Direction, Role, Side};
use tilepane_core::{Element, Interactive, Painted, Response, Shown, Styled, TextBuffer, Typeset, Ui};

use super::detached::dropdown_menu;
use super::item;
use super::level::{self, Entry, Level, Place, Surroundings};
use super::panel::{self, Exit, Parent};
use crate::controls::states::target;
use crate::overlays::overlay::{faint, row_height};
use crate::{Button, Icon, Theme, Themed, button, icon};

/// A titled list of commands. Made by [`menu`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct Menu {
    element: Element,
    title: TextBuffer,
    icon: Option<Icon>,
}

crate::styled!(Menu);
crate::shows_with!(Menu, if_run);

/// A menu of a [`menu_bar`](crate::menu_bar), a submenu inside another menu, or anywhere else a button that
/// opens a menu. Its styles are those of its title.
///
/// Its content also runs while it is closed, unseen, so that the items' shortcuts work.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn recent_files(paths: &[String], opened: &mut usize, ui: &mut Ui) {
///     menu("Open recent").icon(Icon::History).show(ui, |ui| {
///         for (index, path) in paths.iter().enumerate() {
///             if menu_item(path).show(ui).clicked() {
///                 *opened = index;
///             }
///         }
///     });
/// }
/// ```
pub fn menu(title: impl Display) -> Menu {
    Menu { element: Element::new(), title: TextBuffer::new(title), icon: None }
}

impl Menu {
    /// Puts an icon before the title.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Declares the menu with its items. The response is its title's.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        let (theme, around) = (ui.theme(), ui.shared::<Surroundings>());
        match around.place {
            Place::ClosedMenu => self.element.show(ui, content),
            Place::NativeMenu => self.element.role(Role::Menu).name(&self.title).show(ui, content),
            Place::NativeBar => self
                .element
                .role(Role::Menu)
                .name(&self.title)
                .scoped(ui, |ui, element| level::native(ui, element, NativePart::BarMenu, content)),
            Place::Outside => {
                let mut opener = button(&self.title);
                *opener.element() = self.element;
                let opener = self.icon.into_iter().fold(opener, Button::icon);
                let opener = opener.trailing_icon(Icon::ChevronDown).show(ui);
                dropdown_menu(&opener).show(ui, content);
                opener
            }
            Place::Bar { .. } => {
                let title = self.show_title(ui, &theme, &around);
                let popup =
                    |_: &mut Ui| Element::new().anchored(&title, Side::Below, 2, false).clear_of_anchor();
                show_items(ui, &around.level, (title, Parent::Bar), popup, content);
                title
            }
            Place::OpenMenu => {
                let row = self.show_row(ui, &theme, &around);
                let popup = |ui: &mut Ui| {
                    let side = if ui.text_style().right_to_left { Side::Left } else { Side::Right };
                    // Its first item is level with the row.
                    Element::new()
                        .anchored(&row, side, theme.space.tiny, false)
                        .anchor_shift(-theme.space.tiny - 1.0)
                };
                show_items(ui, &around.level, (row, Parent::Menu), popup, content);
                row
            }
        }
    }

    #[track_caller]
    fn show_title(self, ui: &mut Ui, theme: &Theme, around: &Surroundings) -> Response {
        let level = &around.level;
        let element = self.element.defaults(|e| {
            let e = e
                .role(Role::MenuItem)
                .behavior(BehaviorFlags::MENU_ITEM | BehaviorFlags::ROW)
                .name(&self.title)
                .clickable()
                .focusable()
                .spares_focus();
            let e = e
                .when(level.opener.get().is_some(), Interactive::tracks_pointer)
                // Tab comes to the nearest title, and the next Tab leaves the bar.
                .when(around.place == Place::Bar { has_focus: true }, |e| e.tab_index(-1))
                .direction(Direction::Row)
                .align_items(Align::Center)
                .gap(6)
                .relative()
                .min_width(0)
                .min_height(row_height(theme) - 2.0)
                .padding_x(theme.space.small + 2.0)
                .radius(theme.radius.control);
            target(e, theme).when_disabled(|s| s.color(theme.disabled_text))
        });
        element.show(ui, |ui| {
            let (title, has_moved) = (ui.response(), ui.pointer_samples().next().is_some());
            let is_open = level.is_open(&title);
            // A click that comes straight after the pointer has opened the menu was meant to open it.
            if title.clicked() && is_open && !level.by_hover.get() {
                level.is_finished.set(true);
            } else if title.clicked() {
                level.open(title, Some(Entry::after(&title)));
            } else if has_moved && title.pointer().is_some() && level.opener.get().is_some() && !is_open {
                level.open(title, Some(Entry::Panel));
                level.by_hover.set(true);
            }
            show_open_state(ui, theme, level);
            self.icon.inspect(|&symbol| _ = icon(symbol).show(ui));
            Element::new().ellipsis().show(ui, |ui| ui.set_text(&self.title));
        })
    }

    #[track_caller]
    fn show_row(self, ui: &mut Ui, theme: &Theme, around: &Surroundings) -> Response {
        self.element.defaults(|e| item::row(e, theme, &self.title).relative()).show(ui, |ui| {
            let row = ui.response();
            if row.clicked() {
                around.level.open(row, row.pointer().is_none().then_some(Entry::First));
            }
            if !row.is_focused() {
                show_open_state(ui, theme, &around.level);
            }
            item::show_mark_and_text(ui, theme, around, self.icon, &self.title);
            let arrow = if ui.text_style().right_to_left { Icon::ChevronLeft } else { Icon::ChevronRight };
            faint(icon(arrow), theme).font_size(14).show(ui);
        })
    }
}

/// Shades the enclosing title or row while its menu is open.
fn show_open_state(ui: &mut Ui, theme: &Theme, level: &Level) {
    if level.is_open(&ui.response()) {
        let shade = Element::new().absolute().inset(0).radius(theme.radius.control);
        shade.background(theme.hover_tint).show(ui, |_| ());
    }
}

fn show_items<R>(
    ui: &mut Ui,
    level: &Level,
    (opener, parent): (Response, Parent),
    popup: impl FnOnce(&mut Ui) -> Element,
    content: impl FnOnce(&mut Ui) -> R,
) {
    ui.set_expanded(&opener, level.is_open(&opener));
    ui.keyed(("menu", opener.id()), |ui| {
        if ui.is_widget_disabled(&opener) {
            if level.is_open(&opener) {
                level.is_finished.set(true);
                ui.rerun();
            }
            return;
        }
        if !level.is_open(&opener) {
            return level::closed(ui, content);
        }
        let popup = popup(ui);
        let (shown, exit) = panel::show(ui, popup, (parent, level.entry.take()), content);
        level.panel.set(Some(shown));
        match exit {
            Some(Exit::Finished) => level.is_finished.set(true),
            // A bar decides where the focus goes. From a submenu it goes to the anchor by itself.
            Some(Exit::Dismissed) if matches!(parent, Parent::Bar) => level.is_dismissed.set(true),
            Some(_) => _ = level.close(),
            None => {}
        }
    });
}
