//! The harness as the system's menu bar and its tray.

use tilepane_core::host::{NativeItem, NativeItemKind, NativeTray};

use super::harness::Harness;
use super::trace::Detail;
use crate::native_menus::MenuEvent;

/// The item at the end of a path of labels, as a user could reach it.
#[track_caller]
fn reach<'a>(mut items: &'a [NativeItem], path: &[&str]) -> &'a NativeItem {
    let mut found = None;
    for label in path {
        let Some(item) = items.iter().find(|item| item.label == *label) else {
            let labels: Vec<_> = items.iter().map(|item| &item.label).collect();
            panic!("no item is called {label:?}. The menu has {labels:?}");
        };
        assert!(item.is_enabled, "{label:?} is disabled");
        (found, items) = (Some(item), &item.items);
    }
    match found {
        Some(item) if !matches!(item.kind, NativeItemKind::Menu | NativeItemKind::Separator) => item,
        _ => panic!("{path:?} does not lead to a command"),
    }
}

impl<S> Harness<'_, S> {
    /// Acts as a system that shows the menu bar itself, as macOS does, for a program of this name.
    ///
    /// ```
    /// # use tilepane::{prelude::*, testing::Harness};
    /// let mut app = Harness::new(false, |wraps, ui| {
    ///     menu_bar().show(ui, |ui| menu("View").show(ui, |ui| menu_checkbox(wraps, "Wrap").show(ui)));
    /// })
    /// .native_menu_bar("Notes");
    /// app.choose_in_menu_bar(&["View", "Wrap"]);
    /// assert!(*app.state());
    /// ```
    pub fn native_menu_bar(mut self, name: &str) -> Self {
        self.unsettle().drivers.use_native_menu_bar(name);
        self
    }

    /// The menus of [that bar](Self::native_menu_bar), from the application menu on.
    pub fn menu_bar(&self) -> &[NativeItem] {
        &self.session().drivers.host.menus.described.bar
    }

    /// Chooses an item of that bar, by the labels that lead to it.
    ///
    /// # Panics
    /// If there is no such item, or it is disabled.
    #[track_caller]
    pub fn choose_in_menu_bar(&mut self, path: &[&str]) {
        let item = reach(self.menu_bar(), path);
        self.report(MenuEvent::Chosen(item.choice, item.shortcut), "Choose {} in the menu bar", path);
    }

    /// The icon that the view declares for the tray.
    pub fn tray(&self) -> Option<&NativeTray> {
        self.session().drivers.host.menus.described.tray.as_ref()
    }

    /// Takes the system's tray away, or brings it back. There is one at first, whatever the machine has.
    #[track_caller]
    pub fn set_system_tray(&mut self, is_there: bool) {
        let drivers = &mut self.unsettle_for("Change the system's tray").drivers;
        drivers.hear_menus(MenuEvent::TrayShown(is_there));
    }

    /// Clicks the [tray icon](Self::tray).
    ///
    /// # Panics
    /// If none is shown.
    #[track_caller]
    pub fn click_tray(&mut self) {
        self.report(MenuEvent::Chosen(self.shown_tray().choice, None), "Click the tray icon", &[]);
    }

    /// Chooses an item of its menu, by the labels that lead to it.
    ///
    /// # Panics
    /// If there is no such item, or it is disabled.
    #[track_caller]
    pub fn choose_in_tray(&mut self, path: &[&str]) {
        self.report(
            MenuEvent::Chosen(reach(&self.shown_tray().items, path).choice, None),
            "Choose {} in the tray",
            path,
        );
    }

    #[track_caller]
    fn shown_tray(&self) -> &NativeTray {
        let tray = self.tray().expect("the view declares no tray icon");
        assert!(self.session().drivers.host.input.has_tray, "the system has no tray");
        tray
    }

    #[track_caller]
    fn report(&mut self, event: MenuEvent, pattern: &'static str, path: &[&str]) {
        let session = self.act(pattern, Detail::name(&path.join(" › ")));
        let key = session.drivers.hear_menus(event);
        session.send(key.map(|(_, press)| press));
    }
}
