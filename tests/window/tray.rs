//! The tray icon, against a mock StatusNotifierWatcher on a private bus.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use futures_lite::future::block_on;
use serde::Serialize;
use zbus::zvariant::{DynamicType, OwnedValue, Value};

use crate::commands::open;
use crate::desktop::Desktop;
use crate::display::{Display, Window};
use crate::process::{eventually, example, expect_eventually};
use crate::subject::Subject;

const WATCHER: &str = "org.kde.StatusNotifierWatcher";
const ITEM: (&str, &str) = ("/StatusNotifierItem", "org.kde.StatusNotifierItem");
const MENU: (&str, &str) = ("/MenuBar", "com.canonical.dbusmenu");

struct Watcher {
    items: Sender<String>,
    has_panel: Arc<AtomicBool>,
}

#[zbus::interface(name = "org.kde.StatusNotifierWatcher")]
impl Watcher {
    fn register_status_notifier_item(&self, service: String) {
        self.items.send(service).unwrap();
    }

    #[zbus(property)]
    fn is_status_notifier_host_registered(&self) -> bool {
        self.has_panel.load(Ordering::SeqCst)
    }
}

type Row = (i32, HashMap<String, OwnedValue>, Vec<OwnedValue>);
type Pixmaps = Vec<(i32, i32, Vec<u8>)>;

struct Tray {
    bus: zbus::Connection,
    items: Receiver<String>,
    item: String,
    has_panel: Arc<AtomicBool>,
}

impl Tray {
    fn start(desktop: &Desktop, has_panel: bool) -> Self {
        let ((sender, items), has_panel) = (channel(), Arc::new(AtomicBool::new(has_panel)));
        let bus = zbus::connection::Builder::address(&*desktop.bus_address()).unwrap();
        let bus =
            bus.serve_at("/StatusNotifierWatcher", Watcher { items: sender, has_panel: has_panel.clone() });
        let bus = block_on(bus.unwrap().name(WATCHER).unwrap().build()).unwrap();
        Self { bus, items, item: String::new(), has_panel }
    }

    fn await_item(&mut self) {
        self.item = eventually("an icon", || self.items.try_recv().ok());
    }

    fn add_panel(&self) {
        self.has_panel.store(true, Ordering::SeqCst);
        let signal = "StatusNotifierHostRegistered";
        block_on(self.bus.emit_signal(None::<()>, "/StatusNotifierWatcher", WATCHER, signal, &())).unwrap();
    }

    fn call(
        &self,
        (path, interface): (&str, &str),
        method: &str,
        body: &(impl Serialize + DynamicType),
    ) -> zbus::Result<zbus::Message> {
        block_on(self.bus.call_method(Some(&*self.item), path, Some(interface), method, body))
    }

    fn property(&self, name: &str) -> OwnedValue {
        let answer = self.call((ITEM.0, "org.freedesktop.DBus.Properties"), "Get", &(ITEM.1, name));
        answer.unwrap().body().deserialize().unwrap()
    }

    fn tooltip(&self) -> String {
        <(String, Pixmaps, String, String)>::try_from(self.property("ToolTip")).unwrap().2
    }

    fn row(&self, label: &str) -> Row {
        let answer = self.call(MENU, "GetLayout", &(0, -1, Vec::<String>::new())).unwrap();
        let (_, (.., rows)): (u32, Row) = answer.body().deserialize().unwrap();
        let mut rows = rows.into_iter().map(|row| Row::try_from(row).unwrap());
        rows.find(|row| *row.1["label"] == Value::from(label)).unwrap()
    }

    /// The program may have left the bus before it answers.
    fn choose(&self, label: &str) {
        _ = self.call(MENU, "Event", &(self.row(label).0, "clicked", Value::from(0), 0u32));
    }
}

fn open_with_icon(desktop: &Desktop) -> (Subject, Window<'_, ()>) {
    open(&desktop.display, desktop.join(example("window_commands").arg("tray")))
}

fn close(display: &Display, window: &Window<()>) {
    window.tell("windowactivate --sync", "");
    display.xdotool("key alt+F4");
    expect_eventually("the window to go", false, || window.is_shown());
}

#[test]
fn the_icon_has_its_picture_tooltip_and_menu_and_brings_the_window_back() {
    let desktop = Desktop::start();
    let (_manager, mut tray) = (desktop.display.start_window_manager(), Tray::start(&desktop, true));
    let (program, window) = open_with_icon(&desktop);
    tray.await_item();
    program.expect(&["tray true"]);
    assert_eq!(*tray.property("Id"), Value::from("org.example.Radio"));
    assert_eq!(Pixmaps::try_from(tray.property("IconPixmap")).unwrap(), [(2, 1, [128, 255, 0, 0].repeat(2))]);
    assert_eq!(tray.tooltip(), "<On air>");

    close(&desktop.display, &window);
    tray.choose("_Mute__all");
    expect_eventually("the tooltip", "Muted", || tray.tooltip());
    expect_eventually("the tick", true, || *tray.row("_Mute__all").1["toggle-state"] == Value::from(1));
    program.program.expect_asleep();
    tray.call(ITEM, "Activate", &(0, 0)).unwrap();
    expect_eventually("the window to come back", true, || window.is_shown());

    close(&desktop.display, &window);
    tray.choose("Remove");
    expect_eventually("the window to come back without its icon", true, || window.is_shown());
    expect_eventually("the icon to leave the bus", true, || tray.call(ITEM, "Activate", &(0, 0)).is_err());
}

#[test]
fn a_program_knows_when_a_panel_comes_and_comes_back_when_it_goes() {
    let desktop = Desktop::start();
    let _manager = desktop.display.start_window_manager();
    let (mut program, window) = open_with_icon(&desktop);
    let mut tray = Tray::start(&desktop, false);
    tray.await_item();
    tray.choose("_Mute__all");
    expect_eventually("the tooltip", "Muted", || tray.tooltip());
    assert!(!program.has_said("tray true"), "a watcher without a panel shows nothing");
    tray.add_panel();
    program.expect(&["tray true"]);

    close(&desktop.display, &window);
    block_on(tray.bus.close()).unwrap();
    program.expect(&["tray false"]);
    expect_eventually("the window to come back", true, || window.is_shown());
    close(&desktop.display, &window);
    program.program.expect_success();
}

#[test]
fn a_hidden_program_comes_back_and_rests_when_the_bus_ends() {
    let mut desktop = Desktop::start();
    let (_manager, _tray) = (desktop.display.start_window_manager(), Tray::start(&desktop, true));
    let (program, window) = open_with_icon(&desktop);
    program.expect(&["tray true"]);
    close(&desktop.display, &window);
    desktop.end_buses();
    program.expect(&["tray false"]);
    desktop.display.find("commands");
    // So that no caret blinks.
    desktop.display.drop_focus();
    program.program.expect_asleep();
}

#[test]
fn a_missing_or_stopped_bus_holds_nothing_up() {
    let desktop = Desktop::start();
    let _manager = desktop.display.start_window_manager();
    desktop.stop();
    let [mut with_stopped, mut with_none] = ["tray"; 2].map(|mode| {
        let mut command = example("window_commands");
        command.arg(mode);
        command
    });
    for command in [desktop.join(&mut with_stopped), &mut with_none] {
        let (mut program, window) = open(&desktop.display, command);
        desktop.display.xdotool("key a");
        program.expect(&["text a."]);
        close(&desktop.display, &window);
        program.program.expect_success();
    }
}
