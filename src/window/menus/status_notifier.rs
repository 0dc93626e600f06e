//! The tray of X11 and Wayland desktops: a StatusNotifierItem on the session bus.
//!
//! Every call to the bus can wait for ever, so all are made on threads that nothing waits for.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use futures_lite::StreamExt;
use ksni::blocking::{Handle, TrayMethods};
use ksni::menu::{CheckmarkItem, StandardItem, SubMenu};
use tilepane_core::host::{NativeItem, NativeItemKind, NativeTray};
use zbus::message::Type;
use zbus::{MatchRule, MessageStream};

use crate::native_menus::{Described, MenuEvent};
use crate::window::platform::program_name;
use crate::window::settings::icon_pixels;

const WATCHER: &str = "org.kde.StatusNotifierWatcher";

pub(in crate::window) type SystemMenuEvent = MenuEvent;

/// The icon shows only while the watcher has it, and a panel has told the watcher that it shows icons.
#[derive(Default)]
struct Presence {
    is_registered: bool,
    has_panel: bool,
}

struct Link {
    report: Box<dyn Fn(MenuEvent) + Send + Sync>,
    presence: Mutex<Presence>,
    id: String,
}

impl Link {
    fn change(&self, change: impl FnOnce(&mut Presence)) {
        let mut presence = self.presence.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut presence);
        (self.report)(MenuEvent::TrayShown(presence.is_registered && presence.has_panel));
    }
}

pub(in crate::window) struct SystemMenus {
    link: Arc<Link>,
    /// To the thread that serves the icon, which the first one starts.
    updates: Option<Sender<Option<NativeTray>>>,
}

fn spawn(name: &str, work: impl FnOnce() + Send + 'static) {
    if let Err(error) = std::thread::Builder::new().name(name.into()).spawn(work) {
        log::warn!("cannot show a tray icon: {error}");
    }
}

impl SystemMenus {
    pub(in crate::window) fn new(
        report: impl Fn(MenuEvent) + Send + Sync + 'static,
        id: Option<String>,
    ) -> Self {
        let id = id.or_else(program_name).unwrap_or_default();
        Self {
            link: Arc::new(Link { report: Box::new(report), presence: Mutex::default(), id }),
            updates: None,
        }
    }

    pub(in crate::window) fn show(&mut self, described: Described) {
        if self.updates.is_none() && described.tray.is_some() {
            let ((sender, updates), [served, watched]) = (channel(), [self.link.clone(), self.link.clone()]);
            spawn("tray icon", move || serve(&served, &updates));
            spawn("tray watcher", move || {
                if let Err(error) = futures_lite::future::block_on(watch_for_panel(&watched)) {
                    log::debug!("there is no tray: {error}");
                }
                watched.change(|presence| presence.has_panel = false);
            });
            self.updates = Some(sender);
        }
        self.updates.iter().for_each(|updates| _ = updates.send(described.tray.clone()));
    }

    pub(in crate::window) fn translate(&self, event: MenuEvent) -> Option<MenuEvent> {
        Some(event)
    }
}

fn serve(link: &Arc<Link>, updates: &Receiver<Option<NativeTray>>) {
    let mut item: Option<Handle<Item>> = None;
    while let Ok(first) = updates.recv() {
        match (updates.try_iter().last().unwrap_or(first), &item) {
            (Some(tray), Some(handle)) => _ = handle.update(|item| item.show(tray)),
            (Some(tray), None) => item = register(link, tray),
            (None, _) => {
                link.change(|presence| presence.is_registered = false);
                item.take().into_iter().for_each(|handle| handle.shutdown().wait());
            }
        }
    }
}

fn register(link: &Arc<Link>, tray: NativeTray) -> Option<Handle<Item>> {
    let item = Item { link: link.clone(), pixmap: pixmap(&tray), tray, was_refused: false.into() };
    // A sandbox may not let it own a name, and a panel that starts later takes it then.
    let spawned = item.disable_dbus_name(true).assume_sni_available(true).spawn();
    let handle = spawned.inspect_err(|error| log::debug!("there is no tray: {error}")).ok()?;
    handle.update(|item| link.change(|presence| presence.is_registered = !item.was_refused.get()));
    Some(handle)
}

/// Asks the watcher whether there is a panel, again whenever it says something or changes hands, until the bus goes.
async fn watch_for_panel(link: &Link) -> zbus::Result<()> {
    let bus = zbus::Connection::session().await?;
    let signals = || MatchRule::builder().msg_type(Type::Signal);
    let owners = signals().interface("org.freedesktop.DBus")?.member("NameOwnerChanged")?.arg(0, WATCHER)?;
    let owners = MessageStream::for_match_rule(owners.build(), &bus, None).await?;
    let panels = MessageStream::for_match_rule(signals().interface(WATCHER)?.build(), &bus, None).await?;
    let mut news = owners.or(panels);
    loop {
        let property = (WATCHER, "IsStatusNotifierHostRegistered");
        let interface = Some("org.freedesktop.DBus.Properties");
        let answer =
            bus.call_method(Some(WATCHER), "/StatusNotifierWatcher", interface, "Get", &property).await;
        let has_panel = answer.is_ok_and(|answer| {
            answer.body().deserialize::<zbus::zvariant::Value>().is_ok_and(|value| value == true.into())
        });
        link.change(|presence| presence.has_panel = has_panel);
        if news.next().await.transpose()?.is_none() {
            return Ok(());
        }
    }
}

struct Item {
    link: Arc<Link>,
    tray: NativeTray,
    pixmap: Vec<ksni::Icon>,
    was_refused: std::cell::Cell<bool>,
}

fn pixmap(tray: &NativeTray) -> Vec<ksni::Icon> {
    let icons = icon_pixels(&tray.icon).map(|(mut data, size)| {
        // The bus takes alpha first.
        data.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.rotate_right(1));
        ksni::Icon { width: size.x as i32, height: size.y as i32, data }
    });
    icons.into_iter().collect()
}

fn rows(items: &[NativeItem]) -> Vec<ksni::MenuItem<Item>> {
    let row = |item: &NativeItem| {
        let (label, enabled, choice) = (item.marked_label('_'), item.is_enabled, item.choice);
        let activate = Box::new(move |item: &mut Item| (item.link.report)(MenuEvent::Chosen(choice, None)));
        match item.kind {
            NativeItemKind::Command => StandardItem { label, enabled, activate, ..Default::default() }.into(),
            NativeItemKind::Check(checked) => {
                CheckmarkItem { label, enabled, checked, activate, ..Default::default() }.into()
            }
            NativeItemKind::Separator => ksni::MenuItem::Separator,
            NativeItemKind::Menu => {
                SubMenu { label, enabled, submenu: rows(&item.items), ..Default::default() }.into()
            }
        }
    };
    items.iter().map(row).collect()
}

impl Item {
    fn show(&mut self, tray: NativeTray) {
        if tray.icon != self.tray.icon {
            self.pixmap = pixmap(&tray);
        }
        self.tray = tray;
    }

    fn note_registration(&self, is_registered: bool) {
        self.was_refused.set(!is_registered);
        self.link.change(|presence| presence.is_registered = is_registered);
    }
}

impl ksni::Tray for Item {
    fn id(&self) -> String {
        self.link.id.clone()
    }

    fn title(&self) -> String {
        if self.tray.tooltip.is_empty() { self.id() } else { self.tray.tooltip.clone() }
    }

    fn icon_pixmap(&self) -> Vec<ksni::Icon> {
        self.pixmap.clone()
    }

    /// The text is the tooltip's title, since its description is read as markup.
    fn tool_tip(&self) -> ksni::ToolTip {
        ksni::ToolTip { title: self.tray.tooltip.clone(), ..Default::default() }
    }

    fn menu(&self) -> Vec<ksni::MenuItem<Self>> {
        rows(&self.tray.items)
    }

    fn activate(&mut self, _: i32, _: i32) {
        (self.link.report)(MenuEvent::Chosen(self.tray.choice, None));
    }

    fn watcher_online(&self) {
        self.note_registration(true);
    }

    fn watcher_offline(&self, _: ksni::OfflineReason) -> bool {
        self.note_registration(false);
        true
    }
}
