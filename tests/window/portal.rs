//! The system's settings and its file dialogs, from a mock portal on a private bus.

use std::collections::HashMap;
use std::os::unix::fs::PermissionsExt;
use std::sync::mpsc::{Receiver, Sender, channel};

use futures_lite::future::block_on;
use tilepane::prelude::*;
use zbus::message::Header;
use zbus::zvariant::{OwnedObjectPath, OwnedValue, Value};

use crate::desktop::Desktop;
use crate::process::{CPU, Running, eventually, example, expect_eventually, gallery};
use crate::subject::{Subject, subject};
use crate::sway::Sway;
use crate::twin::{expect_screen, twin};

const PATH: &str = "/org/freedesktop/portal/desktop";
const APPEARANCE: &str = "org.freedesktop.appearance";
const MOUSE: &str = "org.gnome.desktop.peripherals.mouse";
const DARK: u32 = 1;
const LIGHT: u32 = 2;

struct Settings;

#[zbus::interface(name = "org.freedesktop.portal.Settings")]
impl Settings {
    fn read_all(&self, namespaces: Vec<String>) -> HashMap<&str, HashMap<&str, Value<'static>>> {
        let all =
            [(APPEARANCE, "color-scheme", Value::U32(DARK)), (MOUSE, "double-click", Value::I32(60_000))];
        let asked =
            all.into_iter().filter(|(namespace, ..)| namespaces.iter().any(|asked| asked == namespace));
        asked.map(|(namespace, key, value)| (namespace, HashMap::from([(key, value)]))).collect()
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

    fn change(&self, key: &str, value: impl Into<Value<'static>>) {
        let body = (APPEARANCE, key, value.into());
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
        portal.change("contrast", 1u32);
        twin.set_system_dark(is_dark);
        window.expect("follow the system", twin);
    }
    window.program.expect_asleep();
}

#[test]
fn the_accent_and_reduced_motion_are_followed() {
    let desktop = Desktop::start();
    let portal = Portal::start(&desktop);
    let window = desktop.open_page("motion");
    portal.change("accent-color", (0.0, 0.6, 0.4));
    portal.change("reduced-motion", 1u32);
    let twin = &mut twin("motion", false);
    twin.change_system_settings(|settings| {
        (settings.dark, settings.reduced_motion) = (true, true);
        settings.accent = Some(Color::rgb(0, 153, 102));
    });
    window.expect("take the accent and hold still", twin);
    window.program.expect_asleep();
}

#[test]
fn a_slow_double_click_counts_if_the_user_has_allowed_that_much_time() {
    let desktop = Desktop::start();
    let _portal = Portal::start(&desktop);
    let (subject, window) = Subject::open(&desktop.display, desktop.join(&mut subject("still")).envs([CPU]));
    for count in 1..=2 {
        std::thread::sleep(ms(600));
        window.tell("mousemove --window", "50 60 click 1");
        subject.expect(&[&format!("row 0 count {count}")]);
    }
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

#[test]
#[cfg_attr(not(feature = "file-dialogs"), ignore = "needs the file-dialogs feature")]
fn a_dialog_that_nothing_can_show_fails_and_zenity_shows_one_once_it_is_there() {
    let (desktop, programs) = (Desktop::start(), tempfile::tempdir().unwrap());
    let portal = Portal::start(&desktop);
    block_on(portal.bus.object_server().remove::<FileChooser, _>(PATH)).unwrap();
    let mut command = gallery();
    desktop.join(&mut command).args(["--page", "app"]).envs([CPU]).env("PATH", programs.path());
    let (window, twin) = (desktop.display.open(&mut command), &mut twin("app", true));
    twin.set_system_dark(true);

    window.click(twin, "Save…");
    twin.fail_file_dialog("no desktop portal offers one, and zenity is not installed");
    twin.advance(ms(500));
    window.expect("fail to show a dialog", twin);

    let zenity = programs.path().join("zenity");
    std::fs::write(&zenity, "#!/bin/sh\necho /notes/milk.txt\n").unwrap();
    std::fs::set_permissions(zenity, PermissionsExt::from_mode(0o755)).unwrap();
    window.click(twin, "Save…");
    twin.choose_files(["/notes/milk.txt"]);
    twin.advance(ms(10_000));
    window.expect("save through zenity", twin);
}

#[test]
#[cfg_attr(not(feature = "file-dialogs"), ignore = "needs the file-dialogs feature")]
fn a_dialog_fails_when_its_portal_ends() {
    let desktop = Desktop::start();
    let portal = Portal::start(&desktop);
    let (window, twin) = (desktop.open_page("app"), &mut twin("app", false));
    twin.set_system_dark(true);
    window.click(twin, "Save…");
    portal.next_dialog();
    window.program.expect_asleep();
    block_on(portal.bus.close()).unwrap();
    twin.fail_file_dialog("the desktop portal has ended");
    twin.advance(ms(500));
    window.expect("lose the portal", twin);
}

#[test]
#[cfg_attr(not(feature = "file-dialogs"), ignore = "needs the file-dialogs feature")]
fn on_wayland_a_dialog_has_a_parent_which_lives_until_the_answer() {
    let (desktop, sway) = (Desktop::start(), Sway::start());
    let portal = Portal::start(&desktop);
    let mut command = gallery();
    let mut program =
        Running::start(sway.connect(desktop.join(&mut command)).args(["--page", "app"]).envs([CPU]));
    let twin = &mut twin("app", false);
    twin.set_system_dark(true);
    expect_screen("open for a dialog on wayland", twin, || sway.capture());
    let windows = || sway.windows().iter().map(|window| window["id"].clone()).collect::<Vec<_>>();
    let first = windows();

    sway.press(twin, "Save…");
    let dialog = portal.next_dialog();
    assert!(
        dialog.parent.strip_prefix("wayland:").is_some_and(|handle| !handle.is_empty()),
        "{}",
        dialog.parent
    );
    // Hiding would otherwise destroy the window.
    sway.press(twin, "Hide for two seconds");
    twin.advance(ms(2000));
    std::thread::sleep(ms(2500));
    assert_eq!(windows(), first);
    portal.answer(&dialog, &["/notes/milk.txt"]);
    twin.choose_files(["/notes/milk.txt"]);

    sway.press(twin, "Hide for two seconds");
    eventually("another window", || windows().pop().filter(|id| *id != first[0]));
    twin.advance(ms(2000));
    sway.press(twin, "Save…");
    portal.next_dialog();
    sway.tell("kill");
    program.expect_success();
}
