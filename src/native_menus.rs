//! What the system's menu bar and tray should show, and how a choice there gets back to the view. It names no system,
//! so the harness uses it as a window does.

use std::collections::VecDeque;

use tilepane_core::host::{MenuChoice, NativeItem, NativeItemKind, NativeTray};
use tilepane_core::input::{Chord, EditCommand, InputEvent, Key, KeyPress, Mods};
use tilepane_core::tree::{Tree, WindowId};
use tilepane_widgets::{Locale, Word};

use crate::driver::Driver;

/// What the system reports.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "tray"), allow(dead_code))]
pub(crate) enum MenuEvent {
    /// With the keys that the item shows.
    Chosen(MenuChoice, Option<Chord>),
    /// Whether there is a tray that shows the icon.
    TrayShown(bool),
}

/// What the system should show.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Described {
    pub(crate) bar: Vec<NativeItem>,
    pub(crate) tray: Option<NativeTray>,
}

#[derive(Default)]
pub(crate) struct NativeMenus {
    /// What the application menu is called, where the system has a bar.
    pub(crate) app_name: Option<String>,
    pub(crate) described: Described,
    /// The window that has the keyboard, or that had it last.
    active: WindowId,
    is_tray_shown: bool,
    choices: VecDeque<MenuChoice>,
}

fn application_menu(name: &str, locale: &Locale) -> NativeItem {
    let command = |word: Word, choice, shortcut| {
        let mut item = NativeItem::new(NativeItemKind::Command, &locale.say(word.with("name", name)), choice);
        item.shortcut = shortcut;
        item
    };
    let mut menu = NativeItem::new(NativeItemKind::Menu, name, MenuChoice::Nothing);
    menu.items = vec![
        command(Word::HideApp, MenuChoice::Hide, Some(Mods::COMMAND + Key::Char('h'))),
        command(
            Word::HideOtherApps,
            MenuChoice::HideOthers,
            Some(Mods::COMMAND + Mods::ALT + Key::Char('h')),
        ),
        command(Word::ShowAllApps, MenuChoice::ShowAll, None),
        NativeItem::new(NativeItemKind::Separator, "", MenuChoice::Nothing),
        command(Word::QuitApp, MenuChoice::Quit, Some(Mods::COMMAND + Key::Char('q'))),
    ];
    menu
}

fn find_enabled(items: &[NativeItem], is_wanted: &impl Fn(&NativeItem) -> bool) -> Option<MenuChoice> {
    let mut enabled = items.iter().filter(|item| item.is_enabled);
    enabled.find_map(
        |item| if is_wanted(item) { Some(item.choice) } else { find_enabled(&item.items, is_wanted) },
    )
}

fn tree_of(drivers: &[Driver], id: WindowId) -> Option<&Tree> {
    drivers.iter().find(|driver| driver.id() == id).map(|driver| &driver.tree)
}

/// Asks the main window to close, for the system's Quit.
pub(crate) fn ask_to_quit(drivers: &mut [Driver]) {
    drivers.iter_mut().for_each(|driver| driver.tree.window.is_quitting = true);
    drivers[0].push(InputEvent::CloseRequested);
}

impl NativeMenus {
    /// Reads the menus from windows that have settled. Says whether the view has to run, since `has_tray` changed.
    pub(crate) fn describe(&mut self, drivers: &mut [Driver], has_tray: &mut bool) -> bool {
        let locale = drivers[0].tree.shared::<Locale>();
        let focused = drivers.iter().rev().map(|driver| &driver.tree).find(|tree| tree.window.focused);
        let active = focused.or(tree_of(drivers, self.active)).unwrap_or(&drivers[0].tree);
        self.active = active.window.id;
        if let Some(name) = &self.app_name {
            // A window without menus has those of the window that declares it.
            let owners = std::iter::successors(Some(active), |tree| tree_of(drivers, tree.window.owner?.0));
            let menus = owners.map(|tree| tree.native_bar(active)).find(|menus| !menus.is_empty());
            self.described.bar =
                [application_menu(name, &locale)].into_iter().chain(menus.unwrap_or_default()).collect();
        }
        let mut trays = drivers.iter().flat_map(|driver| driver.tree.native_trays(active));
        self.described.tray = trays.next();
        let surplus = trays.next().map(|tray| tray.choice);
        drop(trays);
        if let Some(MenuChoice::Click(window, node)) = surplus
            && let Some(driver) = drivers.iter_mut().find(|driver| driver.id() == window)
        {
            driver.tree.report_error(node, "a program has one tray icon, so this second one is not shown");
        }
        let is_news = *has_tray != (self.is_tray_shown && self.described.tray.is_some());
        if is_news {
            *has_tray = !*has_tray;
            drivers.iter_mut().for_each(|driver| driver.tree.notice_tray(*has_tray));
        }
        is_news
    }

    /// Takes an event for the next update, or gives the key press that it stands for.
    ///
    /// macOS gives a key to its menu before the window, and reports only the item. If the item's modifiers are held, it
    /// was the key, which then goes the usual way: to the focused widget first.
    pub(crate) fn hear(&mut self, event: MenuEvent, drivers: &[Driver]) -> Option<(WindowId, InputEvent)> {
        let held = tree_of(drivers, self.active).filter(|tree| tree.window.focused).map(Tree::modifiers);
        let was_pressed = |chord: Chord| {
            held.is_some_and(|held| {
                held - Mods::SHIFT == chord.mods - Mods::SHIFT && held.contains(chord.mods)
            }) && !(chord.mods - Mods::SHIFT).is_empty()
        };
        match event {
            MenuEvent::Chosen(_, Some(chord)) if was_pressed(chord) => {
                return Some((self.active, InputEvent::Key(KeyPress::new(chord))));
            }
            MenuEvent::Chosen(choice, _) => self.choices.push_back(choice),
            MenuEvent::TrayShown(is_shown) => self.is_tray_shown = is_shown,
        }
        None
    }

    /// Chooses the item of the system's bar for a press in a window that shows another's menus, or Quit. Says whether
    /// there is one. The window's own items have had their turn as shortcuts, and edit commands go to the widget.
    pub(crate) fn choose_by_key(&mut self, press: &KeyPress, window: WindowId) -> bool {
        let is_wanted = |item: &NativeItem| {
            let is_left = match item.choice {
                MenuChoice::Click(owner, _) => owner != window,
                choice => choice == MenuChoice::Quit,
            };
            is_left && item.shortcut.is_some_and(|chord| press.is(chord))
        };
        // The application menu comes last, so that the program's own Quit item wins.
        let mut menus = self.described.bar.chunks(1).rev();
        let choice = menus.find_map(|menu| find_enabled(menu, &is_wanted));
        self.choices.extend(choice);
        choice.is_some()
    }

    /// Carries out the oldest choice, unless a paste is awaited. Says whether there was one.
    pub(crate) fn deliver_choice(&mut self, drivers: &mut [Driver], holds_pastes: bool) -> bool {
        // The inspector's windows have an update of their own, without the main one.
        let is_free = |_: &mut MenuChoice| {
            tree_of(drivers, WindowId::MAIN).is_some()
                && !drivers.iter().any(|driver| driver.tree.awaited_paste().is_some())
        };
        let Some(choice) = self.choices.pop_front_if(is_free) else { return false };
        if choice == MenuChoice::Quit {
            ask_to_quit(drivers);
        }
        for driver in drivers {
            match choice {
                MenuChoice::Click(window, node) if window == driver.id() => driver.tree.choose_native(node),
                MenuChoice::Edit(window, command)
                    if window == driver.id() && !driver.tree.window.is_blocked =>
                {
                    driver.tree.order_edit(command, holds_pastes && command == EditCommand::Paste);
                }
                _ => {}
            }
        }
        true
    }
}
