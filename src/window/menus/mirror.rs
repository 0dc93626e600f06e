//! Keeps a muda menu equal to its description. Rows that stay are changed in place, so a menu that is open stays open.

use std::mem::discriminant;

use muda::accelerator::{self, KeyAccelerator, Modifiers, NamedKey};
use muda::{CheckMenuItem, IsMenuItem, Menu, MenuId, MenuItem, MenuItemKind, PredefinedMenuItem, Submenu};
use tilepane_core::host::{MenuChoice, NativeItem, NativeItemKind};
use tilepane_core::input::{Chord, Key, Mods};
use tilepane_core::slices::common_ends;

pub(super) struct Mirror {
    pub(super) menu: Menu,
    items: Vec<NativeItem>,
}

/// muda has no trait for what holds rows.
#[derive(Clone, Copy)]
enum Parent<'a> {
    Top(&'a Menu),
    Submenu(&'a Submenu),
}

impl Parent<'_> {
    fn rows(self) -> Vec<MenuItemKind> {
        match self {
            Self::Top(menu) => menu.items(),
            Self::Submenu(menu) => menu.items(),
        }
    }

    fn insert(self, row: &dyn IsMenuItem, index: usize) -> muda::Result<()> {
        match self {
            Self::Top(menu) => menu.insert(row, index),
            Self::Submenu(menu) => menu.insert(row, index),
        }
    }

    fn remove(self, index: usize) {
        match self {
            Self::Top(menu) => menu.remove_at(index),
            Self::Submenu(menu) => menu.remove_at(index),
        };
    }
}

/// The keys that the system may take for an item. It would take any other from a text input, and those of a disabled item
/// from the rest of the view. They all still work, as the window's shortcuts.
fn accelerator(item: &NativeItem) -> Option<KeyAccelerator> {
    let Chord { mods, key } = item.shortcut.filter(|_| item.is_enabled)?;
    let key = match key {
        _ if !mods.intersects(Mods::SUPER | Mods::CTRL) => return None,
        Key::Char(letter) => accelerator::Key::Character(letter.to_lowercase().collect()),
        Key::F(number) => format!("F{number}").parse().ok()?,
        key => accelerator::Key::Named(match key {
            Key::Enter => NamedKey::Enter,
            Key::Tab => NamedKey::Tab,
            Key::Escape => NamedKey::Escape,
            Key::Backspace => NamedKey::Backspace,
            Key::Delete => NamedKey::Delete,
            Key::Left => NamedKey::ArrowLeft,
            Key::Right => NamedKey::ArrowRight,
            Key::Up => NamedKey::ArrowUp,
            Key::Down => NamedKey::ArrowDown,
            Key::Home => NamedKey::Home,
            Key::End => NamedKey::End,
            Key::PageUp => NamedKey::PageUp,
            Key::PageDown => NamedKey::PageDown,
            _ => return None,
        }),
    };
    let mut held = Modifiers::empty();
    held.set(Modifiers::SHIFT, mods.contains(Mods::SHIFT));
    held.set(Modifiers::CONTROL, mods.contains(Mods::CTRL));
    held.set(Modifiers::ALT, mods.contains(Mods::ALT));
    held.set(Modifiers::META, mods.contains(Mods::SUPER));
    Some(KeyAccelerator::new(held, key))
}

/// muda's own Quit would end the process without a question, and its edit commands would go to AppKit.
fn new_row(item: &NativeItem) -> Box<dyn IsMenuItem> {
    match (item.kind, item.choice) {
        (NativeItemKind::Separator, _) => Box::new(PredefinedMenuItem::separator()),
        (_, MenuChoice::Hide) => Box::new(PredefinedMenuItem::hide(None)),
        (_, MenuChoice::HideOthers) => Box::new(PredefinedMenuItem::hide_others(None)),
        (_, MenuChoice::ShowAll) => Box::new(PredefinedMenuItem::show_all(None)),
        (NativeItemKind::Command, _) => Box::new(MenuItem::new("", true, None)),
        (NativeItemKind::Check(_), _) => Box::new(CheckMenuItem::new("", true, false, None)),
        (NativeItemKind::Menu, _) => Box::new(Submenu::new("", true)),
    }
}

fn update_row(row: &MenuItemKind, old_items: &[NativeItem], item: &NativeItem) {
    let label = item.marked_label('&');
    let keyed = match row {
        MenuItemKind::MenuItem(row) => {
            row.set_text(label);
            row.set_enabled(item.is_enabled);
            row.set_key_accelerator(accelerator(item))
        }
        MenuItemKind::Check(row) => {
            row.set_text(label);
            row.set_enabled(item.is_enabled);
            row.set_checked(item.kind == NativeItemKind::Check(true));
            row.set_key_accelerator(accelerator(item))
        }
        MenuItemKind::Submenu(row) => {
            row.set_text(label);
            row.set_enabled(item.is_enabled);
            return update(Parent::Submenu(row), old_items, &item.items);
        }
        MenuItemKind::Predefined(row) if item.kind != NativeItemKind::Separator => {
            return row.set_text(label);
        }
        _ => return,
    };
    if let Err(error) = keyed {
        log::warn!("the system's menu cannot show the keys of {:?}: {error}", item.label);
    }
}

fn update(parent: Parent, old: &[NativeItem], new: &[NativeItem]) {
    let is_same_row = |a: &NativeItem, b: &NativeItem| {
        a.choice == b.choice && discriminant(&a.kind) == discriminant(&b.kind)
    };
    let (before, after) = common_ends(old, new, is_same_row);
    let rows = parent.rows();
    let [old_kept, new_kept] = [old, new].map(|items| (0..before).chain(items.len() - after..items.len()));
    for (was, is) in old_kept.zip(new_kept).filter(|&(was, is)| old[was] != new[is]) {
        rows.get(was).into_iter().for_each(|row| update_row(row, &old[was].items, &new[is]));
    }
    (before..old.len() - after).rev().for_each(|index| parent.remove(index));
    for (index, item) in new.iter().enumerate().take(new.len() - after).skip(before) {
        let row = new_row(item);
        update_row(&row.kind(), &[], item);
        if let Err(error) = parent.insert(&*row, index) {
            log::warn!("the system's menu cannot show {:?}: {error}", item.label);
        }
    }
}

fn find<'a>(parent: Parent, items: &'a [NativeItem], id: &MenuId) -> Option<&'a NativeItem> {
    parent.rows().iter().zip(items).find_map(|(row, item)| match row {
        MenuItemKind::Submenu(menu) => find(Parent::Submenu(menu), &item.items, id),
        // muda has turned its tick over, which is for the view to decide.
        _ => (row.id() == id).then(|| update_row(row, &[], item)).map(|()| item),
    })
}

impl Mirror {
    pub(super) fn new() -> Self {
        Self { menu: Menu::new(), items: Vec::new() }
    }

    pub(super) fn show(&mut self, items: Vec<NativeItem>) {
        update(Parent::Top(&self.menu), &self.items, &items);
        self.items = items;
    }

    /// The item whose row was chosen, unless that has gone since.
    pub(super) fn chosen(&self, id: &MenuId) -> Option<&NativeItem> {
        find(Parent::Top(&self.menu), &self.items, id)
    }
}

// macOS makes menus only on the main thread, which tests do not run on.
#[cfg(all(test, not(target_os = "macos")))]
mod tests {
    use super::*;
    use crate::prelude::*;
    use crate::testing::Harness;

    fn outline(rows: &[MenuItemKind]) -> Vec<String> {
        let line = |row: &MenuItemKind| match row {
            MenuItemKind::Submenu(row) => format!("{} {:?}", row.text(), outline(&row.items())),
            MenuItemKind::MenuItem(row) => format!("{} {}", row.text(), row.is_enabled()),
            MenuItemKind::Check(row) => format!("{} {} {}", row.text(), row.is_enabled(), row.is_checked()),
            _ => "-".into(),
        };
        rows.iter().map(line).collect()
    }

    /// Each number is a row, whose kind, label and state follow from it and from the second.
    fn rows(numbers: &[(u8, u8)], ui: &mut Ui) {
        for (index, &(number, state)) in numbers.iter().enumerate() {
            ui.keyed((number, numbers[..index].iter().filter(|other| other.0 == number).count()), |ui| {
                let item = menu_item(format_args!("{number} & {}", state / 4)).disabled(state % 2 == 0);
                match number % 4 {
                    0 => menu_separator().show(ui),
                    1 => item.show(ui),
                    2 => item.checked(state % 4 < 2).show(ui),
                    _ => menu(number)
                        .show(ui, |ui| rows(&numbers[index + 1..][..(numbers.len() - index) / 2], ui)),
                }
            });
        }
    }

    fn bar(numbers: Vec<(u8, u8)>) -> Harness<'static, Vec<(u8, u8)>> {
        let view = |numbers: &mut Vec<_>, ui: &mut Ui| {
            _ = menu_bar().show(ui, |ui| menu("Rows").show(ui, |ui| rows(numbers, ui)))
        };
        Harness::new(numbers, view).size(10, 10).native_menu_bar("Test")
    }

    #[test]
    fn a_menu_that_was_changed_equals_one_that_is_new() {
        let (mut random, mut app, mut mirror) = (fastrand::Rng::with_seed(1), bar(Vec::new()), Mirror::new());
        for _ in 0..300 {
            let (numbers, new) = (app.state_mut(), (random.u8(..12), random.u8(..8)));
            match random.usize(..=numbers.len()) {
                index if index == numbers.len() || (random.bool() && numbers.len() < 9) => {
                    numbers.insert(index, new)
                }
                index if random.bool() => _ = numbers.remove(index),
                index => numbers[index].1 = new.1,
            }
            let mut fresh = Mirror::new();
            mirror.show(app.menu_bar().to_vec());
            fresh.show(app.menu_bar().to_vec());
            assert_eq!(outline(&mirror.menu.items()), outline(&fresh.menu.items()));
        }
    }

    #[test]
    fn a_row_that_stays_is_the_same_row_and_its_tick_is_the_views() {
        let (mut app, mut mirror) = (bar(vec![(2, 1)]), Mirror::new());
        mirror.show(app.menu_bar().to_vec());
        let row =
            mirror.menu.items()[1].as_submenu_unchecked().items()[0].as_check_menuitem_unchecked().clone();
        *app.state_mut() = vec![(1, 1), (2, 5)];
        mirror.show(app.menu_bar().to_vec());
        assert_eq!(row.text(), "2 && 1");
        row.set_checked(false);
        assert_eq!(mirror.chosen(row.id()).map(|item| &*item.label), Some("2 & 1"));
        assert!(row.is_checked());
    }

    #[test]
    fn the_system_is_given_only_the_keys_of_enabled_commands() {
        let keys = |chord: Chord, is_enabled| {
            let mut item = NativeItem::new(NativeItemKind::Command, "", MenuChoice::Nothing);
            (item.shortcut, item.is_enabled) = (Some(chord), is_enabled);
            accelerator(&item)
        };
        let save_as =
            KeyAccelerator::new(Modifiers::META | Modifiers::SHIFT, accelerator::Key::Character("s".into()));
        assert_eq!(keys(Mods::SUPER + Mods::SHIFT + Key::Char('S'), true), Some(save_as));
        assert!(keys(Mods::CTRL + Key::F(5), true).is_some());
        assert_eq!(keys(Mods::SUPER + Key::Char('s'), false), None);
        assert_eq!(keys(Key::Delete.into(), true), None);
        assert_eq!(keys(Mods::ALT + Key::Char('z'), true), None);
    }
}
