//! A row of menus.

use std::rc::Rc;

use tilepane_core::input::{Key, KeyPress, Mods};
use tilepane_core::style::{Align, Role};
use tilepane_core::{Control, Element, Interactive, Painted, Response, Shown, Styled, Ui};

use super::level::{self, Entry, Level, Place};
use crate::app::title_bar::InTitleBar;
use crate::overlays::type_ahead::TypeAhead;
use crate::{Themed, row};

/// A row of menus. Made by [`menu_bar`].
#[must_use = "a widget does nothing until `.show(ui, ..)`"]
pub struct MenuBar {
    element: Element,
    is_in_window: bool,
}

crate::styled!(MenuBar);
crate::shows_with!(MenuBar, always);

/// A row of [`menu`](crate::menu)s. F10 or Alt alone brings the focus to it, and choosing an item gives that back.
///
/// With the cargo feature `native-menu`, macOS shows the menus in its own bar. Anything else in the row stays here.
///
/// ```
/// # use tilepane_core::{Ui, input::{Key, Mods}};
/// # use tilepane_widgets::prelude::*;
/// fn menus(text: &mut String, wraps: &mut bool, ui: &mut Ui) {
///     menu_bar().show(ui, |ui| {
///         menu("File").show(ui, |ui| {
///             if menu_item("New").shortcut(Mods::COMMAND + Key::Char('n')).show(ui).clicked() {
///                 text.clear();
///             }
///         });
///         menu("View").show(ui, |ui| menu_checkbox(wraps, "Wrap lines").show(ui))
///     });
/// }
/// ```
pub fn menu_bar() -> MenuBar {
    MenuBar { element: row(), is_in_window: false }
}

#[derive(Default)]
struct Bar {
    level: Rc<Level>,
    /// What had the focus before the bar, which may be nothing. `None` if Tab brought it here.
    origin: Option<Option<Response>>,
    /// Whether the focus was on a title when a menu opened.
    is_in_use: bool,
    type_ahead: TypeAhead,
}

enum Command {
    Go(Option<usize>),
    Find(String),
    Open(Entry),
    Leave,
}

impl MenuBar {
    /// Keeps the menus in the window even where the system has a bar of its own, as those of one pane should be.
    pub fn in_window(self) -> Self {
        Self { is_in_window: true, ..self }
    }

    /// Declares the bar with its menus.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> Response {
        if ui.has_native_menu_bar() && !self.is_in_window {
            let element = self.element.defaults(|e| e.shrink(0).align_items(Align::Center));
            return element.show(ui, |ui| level::at(ui, Place::NativeBar, content));
        }
        let (theme, stands_alone) = (ui.theme(), !ui.shared::<InTitleBar>().0);
        let element = self.element.defaults(|e| {
            let e = e
                .role(Role::MenuBar)
                .spares_focus()
                .shrink(0)
                .align_items(Align::Center)
                .padding(theme.space.tiny);
            e.when(stands_alone, |e| e.wrap().background(theme.surface).border_bottom(1, theme.border))
        });
        element.show(ui, |ui| {
            let mut bar = ui.state::<Bar>();
            let (level, has_focus) = (bar.level.clone(), ui.holds_focus());
            let is_summoned = ui.shortcut(Key::F(10)) | ui.shortcut(Key::Alt);
            let is_idle = !(has_focus || is_summoned) && level.opener.get().is_none();
            let titles = if is_idle { Vec::new() } else { ui.controls() };
            bar.note_origin(ui, &titles, has_focus);
            match titles.first() {
                Some(_) if is_summoned && has_focus => bar.leave(ui),
                Some(first) if is_summoned => ui.focus(&first.response),
                _ if has_focus => bar.follow_keys(ui, &titles),
                _ => {}
            }
            level::inside(ui, Place::Bar { has_focus }, &level, content);

            let is_dismissed = level.is_dismissed.take();
            if level.is_finished.take() || (is_dismissed && !bar.is_in_use) {
                bar.leave(ui);
            } else if is_dismissed {
                ui.rest_focus(level.close());
            }
        })
    }
}

impl Bar {
    fn note_origin(&mut self, ui: &mut Ui, titles: &[Control], has_focus: bool) {
        // A menu that was removed or disabled is not open.
        if !titles.iter().any(|title| self.level.is_open(&title.response)) {
            if self.level.close().is_some() && (has_focus || ui.dropped_focus()) {
                return self.leave(ui);
            }
            self.is_in_use = has_focus;
            if !has_focus {
                self.origin = Some(ui.focused_widget());
            } else if titles.iter().any(|title| title.response.tabbed_to()) {
                self.origin = None;
            }
        }
    }

    fn leave(&mut self, ui: &mut Ui) {
        let title = self.level.close();
        if let Some(origin) = self.origin.or(title.map(Some)) {
            ui.rest_focus(origin);
        }
    }

    fn follow_keys(&mut self, ui: &mut Ui, titles: &[Control]) {
        let (is_open, count) = (self.level.opener.get().is_some(), titles.len());
        let is_current = |title: &Control| title.response.is_focused() || self.level.is_open(&title.response);
        let current = titles.iter().position(is_current);
        let [back, onwards] = level::sideways_keys(ui);
        let command = |press: &KeyPress| match press.key {
            // The focus is in a dialog that is declared in a menu.
            _ if current.is_none() => None,
            _ if press.is(back) || press.is(onwards) => {
                Some(Command::Go(level::step(current, count, press.key == onwards)))
            }
            _ if is_open => None,
            _ if press.typed().is_some() => press.typed().map(|text| Command::Find(text.into())),
            _ if press.mods != Mods::NONE => None,
            Key::Home | Key::End => Some(Command::Go(level::step(None, count, press.key == Key::Home))),
            Key::Down => Some(Command::Open(Entry::First)),
            Key::Up => Some(Command::Open(Entry::Last)),
            Key::Escape => self.origin.map(|_| Command::Leave),
            _ => None,
        };
        let (destination, entry) = match ui.take_key(command) {
            Some(Command::Go(index)) => (index, is_open.then_some(Entry::First)),
            Some(Command::Find(text)) => {
                let name = |index: usize| ui.name_of(&titles[index].response);
                (self.type_ahead.find(&text, ui.now(), (current, count), name), None)
            }
            Some(Command::Open(entry)) => (current, Some(entry)),
            Some(Command::Leave) => return self.leave(ui),
            None => return,
        };
        match destination.map(|index| titles[index]) {
            Some(title) if entry.is_some() && title.expanded.is_some() => {
                self.level.open(title.response, entry)
            }
            Some(title) => {
                self.level.close();
                ui.focus(&title.response);
            }
            None => {}
        }
    }
}
