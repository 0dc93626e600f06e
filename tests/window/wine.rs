//! Programs as they are built for Windows, under Wine.

use std::path::Path;
use std::process::{Command, Stdio};

use tilepane::prelude::*;
use x11rb::protocol::xproto::ConnectionExt;

use crate::blocking::{scroll_and_click, spin};
use crate::display::Display;
use crate::process::{CPU, GPU, eventually, isolated, output, succeed};
use crate::subject::{Subject, expect_spinning};
use crate::twin::twin;

/// Ends what Wine leaves running in its prefix, which is tied to one display.
struct Server;

impl Drop for Server {
    fn drop(&mut self) {
        output(Command::new("wineserver").arg("--kill"));
    }
}

/// Runs one of the examples that were built for Windows.
fn wine(example: &str) -> Command {
    let [examples, _] = ["TILEPANE_WINDOWS_EXAMPLES", "WINEPREFIX"]
        .map(|name| std::env::var_os(name).unwrap_or_else(|| panic!("scripts/check-platforms sets {name}")));
    let mut wine = isolated(Path::new("wine"));
    wine.arg(Path::new(&examples).join(example).with_extension("exe")).envs([CPU]);
    wine
}

#[test]
#[ignore = "`scripts/check-platforms windows` builds the program for it, and runs it"]
fn a_window_scrolls_spins_and_keeps_its_clicks_while_its_view_blocks() {
    let display = Display::start();
    let (_manager, _server) = (display.start_window_manager(), Server);
    let (mut subject, window) = Subject::open(&display, wine("window_subject").arg("spinner"));
    // A notch is 100 pixels on Windows.
    scroll_and_click(&mut subject, &window, 5);
    spin(&subject, &window);
    display.xdotool("key alt+F4");
    subject.release();
    subject.expect(&["awake", "asked", "dropped", "ended"]);
}

#[test]
#[ignore = "`scripts/check-platforms windows` builds the program for it, and runs it"]
fn the_deepest_nesting_fits_although_the_main_thread_has_one_mebibyte() {
    let (display, _server) = (Display::start(), Server);
    Subject::start(wine("window_subject").arg("deep").env("DISPLAY", &display.name))
        .expect(&["dropped", "ended"]);
}

/// With no window manager, and told to draw title bars itself, Wine moves a window in a modal loop as Windows does.
#[test]
#[ignore = "`scripts/check-platforms windows` builds the program for it, and runs it"]
fn frames_go_on_while_the_title_bar_is_held() {
    const SETTINGS: &str = r"HKCU\Software\Wine\AppDefaults\window_subject.exe\X11 Driver";
    let (display, _server) = (Display::start(), Server);
    succeed(display.command("wine").args(["reg", "add", SETTINGS, "/v", "Decorated", "/d", "N", "/f"]));
    let _subject = Subject::start(wine("window_subject").arg("spinner").env("DISPLAY", &display.name));
    let window = display.find("subject");
    succeed(display.command("wine").args(["reg", "delete", SETTINGS, "/f"]));
    expect_spinning(&window);

    let place = || display.connection.get_geometry(window.id).unwrap().reply().unwrap().y;
    let before = place();
    window.tell("mousemove --window", "150 12 mousedown 1 sleep 0.5 mousemove_relative 0 100 sleep 0.5");
    expect_spinning(&window);
    display.xdotool("mouseup 1");
    eventually("the window to have been dragged", || (place() > before + 50).then_some(()));
}

/// Draws, takes input, uses the clipboard and closes. Returns the program's log.
fn use_the_gallery(environment: &[(&str, &str)]) -> String {
    let display = Display::start();
    let (_manager, _server) = (display.start_window_manager(), Server);
    // Wine's services would hold a pipe open after the program has ended.
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut gallery = wine("gallery");
    gallery.args(["--theme", "light"]).envs(environment.iter().copied()).env("RUST_LOG", "tilepane=info");
    let mut window = display.open(gallery.stdin(Stdio::null()).stderr(log.reopen().unwrap()));
    let twin = &mut twin("controls", false);
    window.expect("open under wine", twin);

    window.click(twin, "Save");
    window.expect("click under wine", twin);
    window.click(twin, "Your name");
    display.xdotool("type Ada");
    twin.type_text("Ada");
    window.expect("type under wine", twin);
    display.xdotool("key ctrl+a ctrl+x ctrl+v ctrl+v");
    twin.commit("Ada");
    window.expect("cut and paste under wine", twin);
    display.expect_clipboard("Ada");

    // Wine does not always give a restored window its focus back, on which a caret would depend.
    window.click(twin, "Save");
    window.expect("leave the input under wine", twin);
    window.tell("windowminimize --sync", "");
    window.tell("windowactivate --sync", "");
    twin.resize(900, 600);
    window.tell("windowsize", "900 600");
    twin.move_pointer(-1, -1);
    display.xdotool("mousemove 1599 999");
    window.expect("restore and resize under wine", twin);
    window.click(twin, "Dark theme");
    twin.advance(ms(500));
    window.expect("click after a restore under wine", twin);

    display.xdotool("key alt+F4");
    window.program.expect_success();
    std::fs::read_to_string(log).unwrap()
}

/// A back end that fails is replaced and the pictures stay the same, so only the log tells which one drew them.
#[track_caller]
fn assert_used_only(backend: &str, log: &str) {
    let chosen = format!("using the {backend} back end, because it was asked for");
    assert!(log.contains(&chosen) && log.matches("back end, because").count() == 1, "{log}");
}

#[test]
#[ignore = "`scripts/check-platforms windows` builds the gallery for it, and runs it"]
fn the_gallery_works_on_cpu() {
    assert_used_only("cpu", &use_the_gallery(&[CPU]));
}

/// Wine offers DirectX 12 too, but cannot compile shaders for it.
#[test]
#[ignore = "`scripts/check-platforms windows` builds the gallery for it, and runs it"]
fn the_gallery_works_on_vulkan() {
    let log = use_the_gallery(&[GPU, ("WGPU_BACKEND", "vulkan")]);
    assert_used_only("gpu", &log);
    assert!(log.contains(" on vulkan"), "{log}");
}

#[test]
#[ignore = "`scripts/check-platforms windows` builds the gallery for it, and runs it"]
fn the_gallery_works_on_opengl() {
    let log = use_the_gallery(&[GPU, ("WGPU_BACKEND", "gl")]);
    assert_used_only("gpu", &log);
    assert!(log.contains(" on gl"), "{log}");
}
