//! macOS's menu bar, and the tray of macOS and Windows. Both belong to the event loop's thread.

use std::sync::Arc;

use super::mirror::Mirror;
use crate::native_menus::{Described, MenuEvent};

pub(in crate::window) enum SystemMenuEvent {
    Row(muda::MenuId),
    #[cfg(feature = "tray")]
    IconClicked,
    #[cfg(feature = "tray")]
    IconShown(bool),
}

type Report = Arc<dyn Fn(SystemMenuEvent) + Send + Sync>;

pub(in crate::window) struct SystemMenus {
    report: Report,
    is_listening: bool,
    bar: Option<Mirror>,
    #[cfg(target_os = "macos")]
    is_bar_installed: bool,
    #[cfg(feature = "tray")]
    tray: Option<tray::Tray>,
}

impl SystemMenus {
    pub(in crate::window) fn new(
        report: impl Fn(SystemMenuEvent) + Send + Sync + 'static,
        _: Option<String>,
    ) -> Self {
        Self {
            report: Arc::new(report),
            is_listening: false,
            bar: None,
            #[cfg(target_os = "macos")]
            is_bar_installed: false,
            #[cfg(feature = "tray")]
            tray: None,
        }
    }

    pub(in crate::window) fn show(&mut self, described: Described) {
        if !std::mem::replace(&mut self.is_listening, true) {
            let report = self.report.clone();
            let hear = move |event: muda::MenuEvent| report(SystemMenuEvent::Row(event.id));
            muda::MenuEvent::set_event_handler(Some(Arc::new(hear)));
        }
        if !described.bar.is_empty() {
            let bar = self.bar.get_or_insert_with(Mirror::new);
            bar.show(described.bar);
            #[cfg(target_os = "macos")]
            if !std::mem::replace(&mut self.is_bar_installed, true) {
                bar.menu.init_for_nsapp();
            }
        }
        #[cfg(feature = "tray")]
        tray::show(&mut self.tray, described.tray, &self.report);
    }

    pub(in crate::window) fn translate(&self, event: SystemMenuEvent) -> Option<MenuEvent> {
        match event {
            SystemMenuEvent::Row(id) => {
                let mirrors = self.bar.iter();
                #[cfg(feature = "tray")]
                let mirrors = mirrors.chain(self.tray.iter().map(|tray| &tray.mirror));
                let item = { mirrors }.find_map(|mirror| mirror.chosen(&id))?;
                Some(MenuEvent::Chosen(item.choice, item.shortcut))
            }
            #[cfg(feature = "tray")]
            SystemMenuEvent::IconClicked => Some(MenuEvent::Chosen(self.tray.as_ref()?.shown.choice, None)),
            #[cfg(feature = "tray")]
            SystemMenuEvent::IconShown(is_shown) => Some(MenuEvent::TrayShown(is_shown)),
        }
    }
}

#[cfg(feature = "tray")]
mod tray {
    use tilepane_core::host::NativeTray;
    use tray_icon::{Icon, MouseButton, MouseButtonState, TrayIcon, TrayIconBuilder, TrayIconEvent};

    use super::{Mirror, Report, SystemMenuEvent};
    use crate::window::settings::icon_pixels;

    pub(super) struct Tray {
        icon: TrayIcon,
        pub(super) mirror: Mirror,
        pub(super) shown: NativeTray,
    }

    fn picture(tray: &NativeTray) -> Option<Icon> {
        icon_pixels(&tray.icon).and_then(|(bytes, size)| Icon::from_rgba(bytes, size.x, size.y).ok())
    }

    pub(super) fn show(slot: &mut Option<Tray>, wanted: Option<NativeTray>, report: &Report) {
        let was_shown = slot.is_some();
        let outcome = wanted.map(|wanted| Tray::update(slot.take(), wanted, report)).transpose();
        *slot = outcome.inspect_err(|error| log::warn!("cannot show a tray icon: {error}")).ok().flatten();
        if slot.is_some() != was_shown {
            report(SystemMenuEvent::IconShown(slot.is_some()));
        }
    }

    impl Tray {
        fn update(old: Option<Self>, wanted: NativeTray, report: &Report) -> tray_icon::Result<Self> {
            let (icon, mut mirror, shown) = match old {
                Some(Self { icon, mirror, shown }) => (icon, mirror, Some(shown)),
                None => {
                    let (report, mirror) = (report.clone(), Mirror::new());
                    TrayIconEvent::set_event_handler(Some(move |event| {
                        use {MouseButton::Left, MouseButtonState::Up};
                        if matches!(event, TrayIconEvent::Click { button: Left, button_state: Up, .. }) {
                            report(SystemMenuEvent::IconClicked);
                        }
                    }));
                    (TrayIconBuilder::new().with_menu(Box::new(mirror.menu.clone())).build()?, mirror, None)
                }
            };
            if shown.as_ref().is_none_or(|shown| shown.icon != wanted.icon) {
                icon.set_icon(picture(&wanted))?;
            }
            if shown.as_ref().is_none_or(|shown| shown.tooltip != wanted.tooltip) {
                icon.set_tooltip(Some(&wanted.tooltip))?;
            }
            // On macOS any click opens an icon's menu.
            icon.set_show_menu_on_left_click(cfg!(target_os = "macos") && !wanted.items.is_empty());
            mirror.show(wanted.items.clone());
            Ok(Self { icon, mirror, shown: wanted })
        }
    }
}
