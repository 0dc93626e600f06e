//! The system's light or dark setting and its file dialogs, from a mock portal on a private bus.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};

use futures_lite::future::block_on;
use tilepane::prelude::*;
use zbus::message::Header;
use zbus::zvariant::{OwnedObjectPath, OwnedValue, Value};

use crate::desktop::Desktop;
use crate::process::{CPU, Running, eventually, example, expect_eventually};
use crate::twin::twin;

const PATH: &str = "/org/freedesktop/portal/desktop";
const DARK: u32 = 1;
const LIGHT: u32 = 2;

struct Settings;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Settings {
    fn read(&self, namespace: &str, key: &str) -> Value<'static> {
        let is_scheme = (namespace, key) == ("org.freedesktop.appearance", "color-scheme");
        Value::Value(Box::new(Value::U32(if is_scheme { DARK } else { 0 })))
    }
}

type Options = HashMap<String, OwnedValue>;

struct Dialog {
    handle: OwnedObjectPath,
    parent: String,
    title: String,
    options: Options,
}

struct FileChooser(Sender<Dialog>);

#[zbus::interface(name = "org.freedesktop.portal.FileChooser")]
impl FileChooser {
    fn open_file(
        &self,
        #[zbus(header)] header: Header<'_>,
        parent: String,
        title: String,
        options: Options,
    ) -> OwnedObjectPath {
        let sender = header.sender().unwrap().trim_start_matches(':').replace('.', "_");
        let token: &str = options["handle_token"].downcast_ref().unwrap();
        let handle = OwnedObjectPath::try_from(format!("{PATH}/request/{sender}/{token}")).unwrap();
        self.0.send(Dialog { handle: handle.clone(), parent, title, options }).unwrap();
        handle
    }

    fn save_file(
        &self,
        #[zbus(header)] header: Header<'_>,
        parent: String,
        title: String,
        options: Options,
    ) -> OwnedObjectPath {
        self.open_file(header, parent, title, options)
    }
}

struct Portal {
    bus: zbus::Connection,
    dialogs: Receiver<Dialog>,
}

impl Portal {
    /// With the setting at dark.
    fn start(desktop: &Desktop) -> Self {
        let (sender, dialogs) = channel();
        let bus = zbus::connection::Builder::address(&*desktop.bus_address()).unwrap();
        let bus = bus.serve_at(PATH, Settings).unwrap().serve_at(PATH, FileChooser(sender)).unwrap();
        Self { bus: block_on(bus.name("org.freedesktop.portal.Desktop").unwrap().build()).unwrap(), dialogs }
    }

    fn change(&self, key: &str, value: u32) {
        let body = ("org.freedesktop.appearance", key, Value::U32(value));
        block_on(self.bus.emit_signal(
            None::<()>,
            PATH,
            "org.freedesktop.portal.Settings",
            "SettingChanged",
            &body,
        ))
        .unwrap();
    }

    fn next_dialog(&self) -> Dialog {
        eventually("a file dialog", || self.dialogs.try_recv().ok())
    }

    /// With no paths, it cancels.
    fn answer(&self, dialog: &Dialog, paths: &[&str]) {
        let uris: Vec<String> = paths.iter().map(|path| format!("file://{path}")).collect();
        let body = (u32::from(paths.is_empty()), HashMap::from([("uris", Value::from(uris))]));
        block_on(self.bus.emit_signal(
            None::<()>,
            &dialog.handle,
            "org.freedesktop.portal.Request",
            "Response",
            &body,
        ))
        .unwrap();
    }
}

#[test]
fn the_setting_is_read_at_the_start_and_followed_without_polling() {
    let desktop = Desktop::start();
    let portal = Portal::start(&desktop);
    let window = desktop.open_page("app");
    let twin = &mut twin("app", false);
    twin.set_system_dark(true);
    twin.get("The system is set to dark.");
    window.expect("start in the dark", twin);

    for (value, is_dark) in [(LIGHT, false), (DARK, true), (0, false)] {
        portal.change("color-scheme", value);
        portal.change("contrast", 1);
        twin.set_system_dark(is_dark);
        window.expect("follow the system", twin);
    }
    window.program.expect_asleep();
}

#[test]
fn a_program_that_sets_no_theme_follows_the_system() {
    let desktop = Desktop::start();
    let portal = Portal::start(&desktop);
    let _program = Running::start(desktop.join(&mut example("todos")).envs([CPU]));
    let window = desktop.display.find("Todos");
    for theme in [Theme::dark(), Theme::light()] {
        expect_eventually("the background", theme.background.to_array(), || {
            window.capture().get_pixel(0, 0).0
        });
        portal.change("color-scheme", LIGHT);
    }
}

#[test]
#[cfg_attr(not(feature = "file-dialogs"), ignore = "needs the file-dialogs feature")]
fn frames_go_on_while_a_file_dialog_is_open_and_its_answer_arrives() {
    let desktop = Desktop::start();
    let portal = Portal::start(&desktop);
    let window = desktop.open_page("app");
    let twin = &mut twin("app", false);
    twin.set_system_dark(true);

    let cases: [(_, _, _, &[&str]); 3] = [
        ("Pictures…", "multiple", Value::from(true), &["/pictures/a.png", "/pictures/b.jpg"]),
        ("Folder…", "directory", Value::from(true), &[]),
        ("Save…", "current_name", Value::from("note.txt"), &["/notes/milk.txt"]),
    ];
    for (button, option, expected, paths) in cases {
        window.click(twin, button);
        let dialog = portal.next_dialog();
        assert_eq!(dialog.title, twin.file_dialog().unwrap().title);
        assert_eq!(*dialog.options[option], expected);
        assert_eq!(
            u32::from_str_radix(dialog.parent.trim_start_matches("x11:").trim_start_matches("0x"), 16),
            Ok(window.id)
        );
        window.click(twin, "Dark theme");
        twin.advance(ms(500));
        window.expect("draw behind a dialog", twin);
        portal.answer(&dialog, paths);
        twin.choose_files(paths);
        twin.advance(ms(500));
        window.expect("answer a dialog", twin);
    }
    twin.get("milk.txt");
}
