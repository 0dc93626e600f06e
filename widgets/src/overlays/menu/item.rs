//! The rows of a menu.

use std::fmt::Display;

use tilepane_core::host::NativePart;
use tilepane_core::input::{Chord, EditCommand};
use tilepane_core::style::{Align, BehaviorFlags, Direction, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, TextBuffer, Typeset, Ui};

use super::level::{Place, Surroundings};
use crate::overlays::overlay::{row_height, show_shortcut};
use crate::{Icon, Localized, Theme, Themed, Word, icon};

/// One command of a menu. Made by [`menu_item`], [`menu_checkbox`] or [`edit_menu_item`](crate::edit_menu_item).
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct MenuItem<'a> {
    element: Element,
    text: TextBuffer,
    icon: Option<Icon>,
    shortcut: Option<Chord>,
    is_app_wide: bool,
    checked: Option<bool>,
    value: Option<&'a mut bool>,
    is_dangerous: bool,
    edit: Option<EditCommand>,
}

crate::styled!(MenuItem<'_>);

/// A command in a menu. It is [`clicked`](Response::clicked) when it is chosen, which closes the menu, and when
/// its shortcut is pressed.
///
/// ```
/// # use tilepane_core::{Interactive, Ui, input::{Key, Mods}};
/// # use tilepane_widgets::prelude::*;
/// fn save_item(is_edited: &mut bool, ui: &mut Ui) {
///     let save = menu_item("Save").icon(Icon::Save).shortcut(Mods::COMMAND + Key::Char('s'));
///     if save.disabled(!*is_edited).show(ui).clicked() {
///         *is_edited = false;
///     }
/// }
/// ```
pub fn menu_item(text: impl Display) -> MenuItem<'static> {
    MenuItem {
        element: Element::new(),
        text: TextBuffer::new(text),
        icon: None,
        shortcut: None,
        is_app_wide: false,
        checked: None,
        value: None,
        is_dangerous: false,
        edit: None,
    }
}

/// A [`menu_item`] that is ticked while `value` is true, and turns it on and off.
///
/// ```
/// # use tilepane_core::{Ui, input::{Key, Mods}};
/// # use tilepane_widgets::prelude::*;
/// fn view_menu(wraps: &mut bool, ui: &mut Ui) {
///     menu("View").show(ui, |ui| menu_checkbox(wraps, "Wrap lines").shortcut(Mods::ALT + Key::Char('z')).show(ui));
/// }
/// ```
pub fn menu_checkbox(value: &mut bool, text: impl Display) -> MenuItem<'_> {
    MenuItem { checked: Some(*value), value: Some(value), ..menu_item(text) }
}

impl MenuItem<'_> {
    /// Puts an icon before the text.
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Shows a key in the platform's notation, and has it choose the item, also while its menu is closed.
    pub fn shortcut(self, chord: impl Into<Chord>) -> Self {
        Self { shortcut: Some(chord.into()), is_app_wide: false, ..self }
    }

    /// Like [`shortcut`](Self::shortcut), for a key that works in [any of the program's windows](Ui::app_shortcut).
    pub fn app_shortcut(self, chord: impl Into<Chord>) -> Self {
        Self { is_app_wide: true, ..self.shortcut(chord) }
    }

    /// Says that the item is on or off, and ticks it while it is on.
    pub fn checked(self, checked: bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Shows it in the theme's colour for actions that destroy something.
    pub fn danger(self) -> Self {
        Self { is_dangerous: true, ..self }
    }

    pub(super) fn editing(self, command: EditCommand) -> Self {
        Self { edit: Some(command), ..self }
    }

    /// Declares the item.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self {
            mut element,
            mut text,
            icon,
            shortcut,
            is_app_wide,
            mut checked,
            value,
            is_dangerous,
            edit,
        } = self;
        let (theme, around) = (ui.theme(), ui.shared::<Surroundings>());
        let is_native = around.place == Place::NativeMenu;
        let is_seen = around.place != Place::ClosedMenu && !is_native;
        if let Some(command) = edit.filter(|_| is_seen || is_native || shortcut.is_some()) {
            text = ui.say(Word::from(command));
            // The system's menu goes by whichever window has the keyboard.
            element = element.disabled(!is_native && !ui.can_edit(command));
        }
        if is_native {
            let role = if checked.is_some() { Role::MenuCheckbox } else { Role::MenuItem };
            element = element.defaults(|e| e.role(role).name(&text).clickable());
        }
        let shown_keys = shortcut.or(edit.map(EditCommand::chord));
        let keys = shown_keys.filter(|_| is_seen).map(|chord| ui.locale().shortcut(chord));
        // An edit command's key is the focused widget's to take, unless this menu has the keyboard.
        let shortcut = if around.place == Place::OpenMenu { shown_keys } else { shortcut };
        if around.place == Place::OpenMenu {
            let (locale, covered) = (ui.locale(), around.level.covered_edits.get());
            let covers = |command| {
                covered[command as usize] || edit.is_some() || *locale.say(Word::from(command)) == *text
            };
            around.level.covered_edits.set(EditCommand::ALL.map(covers));
        }
        let dress = |e: Element| {
            let e = row(e, &theme, &text).when(checked.is_some(), |e| e.role(Role::MenuCheckbox));
            let e = e.when(keys.is_some(), |e| e.description(keys.as_deref().unwrap_or_default()));
            // With no menu around it, nothing else would bring the focus to it.
            e.when(is_dangerous, |e| e.color(theme.danger))
                .when(around.place != Place::OpenMenu, |e| e.tab_index(0))
        };
        element.when(is_seen, |e| e.defaults(dress)).show(ui, |ui| {
            if shortcut
                .is_some_and(|chord| if is_app_wide { ui.app_shortcut(chord) } else { ui.shortcut(chord) })
            {
                ui.mark_clicked();
            }
            let item = ui.response();
            if item.clicked() {
                around.level.is_finished.set(around.place == Place::OpenMenu);
                edit.inspect(|&command| _ = ui.edit(command));
                if let Some(value) = value {
                    *value = !*value;
                    checked = Some(*value);
                    ui.mark_changed();
                }
            }
            if is_native {
                ui.set_native_part(NativePart::Item { shortcut: shown_keys, edit });
            }
            checked.filter(|_| is_seen || is_native).inspect(|&checked| ui.set_value(checked));
            if !is_seen {
                return;
            }
            if checked.is_some() {
                around.level.has_marks.set(true);
            }
            let mark = if checked == Some(true) { Some(Icon::Check) } else { icon };
            show_mark_and_text(ui, &theme, &around, mark, &text);
            keys.inspect(|keys| show_shortcut(ui, &theme, keys));
        })
    }
}

/// The look and the input of a row, which is lit while it has the focus.
pub(super) fn row(element: Element, theme: &Theme, name: &str) -> Element {
    let element = element
        .role(Role::MenuItem)
        .behavior(BehaviorFlags::MENU_ITEM | BehaviorFlags::ROW)
        .name(name)
        .clickable()
        .focusable()
        .tab_index(-1);
    element
        .direction(Direction::Row)
        .align_items(Align::Center)
        .gap(theme.space.small)
        .min_height(row_height(theme))
        .padding_x(theme.space.small)
        .radius(theme.radius.control)
        .focused(|s| s.background(theme.chosen))
        .pressed(|s| s.tint(theme.hover_tint))
        .when_disabled(|s| s.color(theme.disabled_text))
}

pub(super) fn show_mark_and_text(
    ui: &mut Ui,
    theme: &Theme,
    around: &Surroundings,
    mark: Option<Icon>,
    text: &str,
) {
    match mark {
        Some(mark) => {
            around.level.has_marks.set(true);
            icon(mark).width(16).show(ui);
        }
        None if around.level.has_marks.get() => _ = Element::new().width(16).shrink(0).show(ui, |_| ()),
        None => {}
    }
    Element::new().grow(1).ellipsis().margin_end(theme.space.large).show(ui, |ui| ui.set_text(text));
}

/// A line between groups of items. Made by [`menu_separator`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct MenuSeparator {
    element: Element,
}

crate::styled!(MenuSeparator);

/// A line across a menu.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn items(ui: &mut Ui) {
///     menu_item("Rename").show(ui);
///     menu_separator().show(ui);
///     menu_item("Delete").danger().show(ui);
/// }
/// ```
pub fn menu_separator() -> MenuSeparator {
    MenuSeparator { element: Element::new() }
}

impl MenuSeparator {
    /// Declares the line.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        let line = self.element.defaults(|e| {
            let e = e.role(Role::Separator).shrink(0).margin_y(theme.space.tiny).margin_x(-theme.space.tiny);
            e.border_top(1, theme.text.with_alpha(0.1))
        });
        line.show(ui, |_| ())
    }
}
