//! Several real windows, and what the window system is told of each.

use std::process::Stdio;
use std::thread::sleep;

use tilepane::prelude::*;

use crate::desktop::Desktop;
use crate::display::{Display, Window};
use crate::process::{CPU, GPU, NO_VULKAN, eventually, expect_eventually, gallery};
use crate::screen_reader::ScreenReader;
use crate::twin::{Twin, twin};

/// Opens the gallery's second window, beside the first.
fn open_note<'a>(display: &'a Display, main: &Window, twin: &mut Twin) -> Window<'a, ()> {
    main.click(twin, "Open in a window");
    let note = display.find("Note");
    note.tell("windowmove", "1200 100");
    note.tell("windowfocus", "");
    twin.switch_to("Note");
    note
}

fn share_state(environment: &[(&str, &str)]) {
    let display = Display::start();
    let main = display.open(gallery().args(["--page", "app"]).envs(environment.iter().copied()));
    let twin = &mut twin("app", false);
    main.expect("open the app page", twin);
    let note = open_note(&display, &main, twin);
    note.expect("open a second window", twin);

    note.click(twin, "Note");
    twin.type_text("Milk");
    display.xdotool("type Milk");
    note.expect("type in the second window", twin);
    twin.switch_to_nth(0);
    assert_eq!(twin.get("Note").value(), "Milk");
    main.expect("see it in the first", twin);

    main.tell("windowfocus", "");
    main.click(twin, "Dark theme");
    main.expect("change the first's theme", twin);
    twin.switch_to("Note");
    note.tell("windowfocus", "");
    twin.resize(380, 300);
    note.tell("windowsize", "380 300");
    note.expect("inherit the theme and resize", twin);
    main.program.expect_asleep();
}

#[test]
fn two_windows_share_their_state_on_the_cpu() {
    share_state(&[CPU]);
}

#[test]
fn two_windows_share_their_state_on_vulkan() {
    share_state(&[GPU, ("WGPU_BACKEND", "vulkan")]);
}

#[test]
fn two_windows_share_their_state_on_opengl() {
    share_state(&[GPU, NO_VULKAN]);
}

#[test]
fn two_windows_share_one_gpu_device() {
    let display = Display::start();
    let mut command = gallery();
    command.args(["--page", "app"]).envs([GPU, ("RUST_LOG", "tilepane=info")]).stderr(Stdio::piped());
    let main = display.open(&mut command);
    open_note(&display, &main, &mut twin("app", false));
    let log = main.into_log();
    assert_eq!(["using the gpu", "the gpu device is"].map(|line| log.matches(line).count()), [2, 1], "{log}");
}

#[test]
fn a_screen_reader_opens_reads_and_works_a_second_window() {
    let desktop = Desktop::start();
    let _manager = desktop.display.start_window_manager();
    let mut reader = ScreenReader::start(&desktop);
    let _main = desktop.open_page("app");
    reader.tell("press", ("check box", "Ask before it closes"), &[]);
    reader.tell("press", ("push button", "Open in a window"), &[]);
    reader.expect_state(("frame", "Note"), "active");
    let note = desktop.display.find("Note");
    desktop.display.xdotool("key alt+F4");
    reader.tell("press", ("push button", "Close"), &[]);
    eventually("the second window to go", || (!note.is_shown()).then_some(()));
}

#[test]
fn a_window_has_its_icon_and_minimum_size_and_asks_before_it_closes() {
    let display = Display::start();
    let _manager = display.start_window_manager();
    let mut main = display.open(gallery().args(["--page", "app"]).envs([CPU]));
    main.tell("windowmove --sync", "0 0");
    let twin = &mut twin("app", false);
    main.click(twin, "Ask before it closes");
    let note = open_note(&display, &main, twin);
    assert_eq!(note.property("_NET_WM_ICON")[..3], [32, 32, 0xffb8_580a]);
    twin.resize(10, 10);
    note.tell("windowsize", "10 10");
    assert_eq!(twin.window().size, vec2(320.0, 160.0));
    note.expect("shrink to the minimum", twin);

    for answer in ["Keep open", "Close"] {
        twin.request_close();
        display.xdotool("key alt+F4");
        note.expect("ask before closing", twin);
        note.click(twin, answer);
    }
    eventually("the second window to go", || (!note.is_shown()).then_some(()));
    main.expect("go on without it", twin);

    let note = open_note(&display, &main, twin);
    note.expect("open it again", twin);
    note.tell("windowminimize --sync", "");
    twin.switch_to_nth(0);
    main.click(twin, "Open in a window");
    eventually("the second window to be raised", || note.is_shown().then_some(()));
    main.tell("windowactivate --sync", "");
    display.xdotool("key alt+F4");
    twin.request_close();
    assert!(!twin.is_closed(), "the second window is asked first");
    twin.switch_to_nth(1);
    note.hover(twin, "Close");
    note.expect("ask before the main window closes", twin);
    note.click(twin, "Close");
    eventually("the second window to go again", || (!note.is_shown()).then_some(()));
    main.tell("windowactivate --sync", "");
    display.xdotool("key alt+F4");
    main.program.expect_success();
}

#[test]
fn the_view_changes_the_title_and_enters_and_leaves_full_screen() {
    let display = Display::start();
    let _manager = display.start_window_manager();
    let main = display.open(gallery().args(["--page", "app"]).envs([CPU]));
    let twin = &mut twin("app", false);
    main.click(twin, "Title");
    twin.type_text("Renamed");
    display.xdotool("type Renamed");
    display.find("Renamed");

    for (width, height) in [(1600, 1000), (1080, 720)] {
        main.click(twin, "Full screen");
        expect_eventually("the size", (width, height), || main.capture().dimensions());
        twin.resize(width, height);
        main.hover(twin, "tilepane");
        twin.advance(ms(500));
        main.expect("switch full screen", twin);
    }
}

#[test]
fn a_hidden_window_stops_animating_and_a_timer_brings_it_back() {
    let display = Display::start();
    let _manager = display.start_window_manager();
    let main = display.open(gallery().args(["--page", "app"]).envs([CPU]));
    let twin = &mut twin("app", false);
    main.click(twin, "Spin");
    main.click(twin, "Hide for two seconds");
    eventually("the window to go", || (!main.is_shown()).then_some(()));
    sleep(ms(200));
    let (wake_ups, cpu_time) = (main.program.wake_ups(), main.program.cpu_time());
    sleep(ms(800));
    assert!(main.program.wake_ups() < wake_ups + 8 && main.program.cpu_time() - cpu_time < ms(50));

    eventually("the window to return", || main.is_shown().then_some(()));
    twin.advance(ms(2000));
    main.click(twin, "Spin");
    twin.advance(ms(500));
    main.expect("come back", twin);
    main.program.expect_asleep();
}

#[test]
fn the_title_bar_is_light_or_dark_with_the_windows_theme() {
    let display = Display::start();
    let (window, twin) = (display.open(gallery().envs([CPU])), &mut twin("controls", false));
    let variant = || String::from_utf8(window.raw_property("_GTK_THEME_VARIANT").value).unwrap();
    assert_eq!(variant(), "light", "it is told before it is shown");
    window.click(twin, "Dark theme");
    expect_eventually("the frame's theme", "dark", variant);
}
