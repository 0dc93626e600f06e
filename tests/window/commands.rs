//! Mnemonics, zoom and program-wide shortcuts, with real keys.

use std::process::Command;

use tilepane::prelude::*;

use crate::display::{Display, Window};
use crate::process::{CPU, example, expect_eventually, gallery, succeed};
use crate::subject::Subject;
use crate::twin::twin;

pub(crate) fn open<'a>(display: &'a Display, command: &mut Command) -> (Subject, Window<'a, ()>) {
    let subject = Subject::start(command.env("DISPLAY", &display.name).envs([CPU]));
    let window = display.find("commands");
    window.tell("windowfocus --sync", "");
    subject.expect(&["zoom 1"]);
    (subject, window)
}

#[test]
fn alt_shows_the_underlines_and_the_keys_zoom_as_in_the_harness() {
    let display = Display::start();
    let window = display.open(gallery().args(["--page", "menus"]).envs([CPU]));
    let twin = &mut twin("menus", false);
    window.expect("open the menus", twin);
    display.xdotool("keydown Alt_L");
    twin.hold(Mods::ALT, |twin| {
        window.expect("hold Alt", twin);
        display.xdotool("key f keyup Alt_L");
        twin.press(Key::Char('f'));
    });
    window.expect("open a menu with Alt", twin);
    display.xdotool("key Alt_L ctrl+minus ctrl+KP_Subtract");
    twin.press(Key::Alt);
    for _ in 0..2 {
        twin.press(Mods::CTRL + Key::Char('-'));
    }
    window.expect("zoom out", twin);
}

#[test]
fn alt_enters_the_bar_only_when_it_is_alone() {
    let display = Display::start();
    let _manager = display.start_window_manager();
    let (program, window) = open(&display, &mut example("window_commands"));
    display.xdotool("key Alt_L f n a");
    program.expect(&["new", "text a."]);
    display.xdotool("key shift+Alt_L b Alt_L+Shift_L c");
    program.expect(&["text ab.", "text abc."]);
    // The window manager takes both of these for itself.
    window.tell("mousemove --window", "300 300");
    display.xdotool("keydown Alt_L click 1 keyup Alt_L key d");
    program.expect(&["text abcd."]);
    display.xdotool("keydown Alt_L key Tab keyup Alt_L");
    // It keeps the keyboard for a moment.
    expect_eventually("Ctrl+N to be heard", true, || {
        display.xdotool("key ctrl+n");
        program.has_said("new")
    });
    display.xdotool("key e");
    expect_eventually("the input to have kept the focus", true, || program.has_said("text abcde."));
}

#[test]
fn mnemonics_and_zoom_work_on_russian_and_french_layouts_and_alt_gr_types() {
    let display = Display::start();
    succeed(display.command("setxkbmap").arg("ru"));
    let (program, _) = open(&display, &mut example("window_commands"));
    // xdotool takes a number as the code of a physical key: 64 is Alt, 41 and 57 are F and N, and 37 is Ctrl.
    display.xdotool("key 64+41 57");
    program.expect(&["new"]);
    drop(program);
    succeed(display.command("setxkbmap").arg("fr"));
    let (program, _) = open(&display, &mut example("window_commands"));
    // 21, 15 and 19 have =, - and à, 86 is the keypad's plus, and 108 is AltGr.
    display.xdotool("key 37+21 37+86 37+15 37+19 108 108+19");
    program.expect(&["zoom 1.1", "zoom 1.25", "zoom 1.1", "zoom 1", "text @."]);
}

#[test]
fn a_zoomed_window_keeps_its_size_and_its_pointer_and_others_follow() {
    let display = Display::start();
    let (program, window) = open(&display, &mut example("window_commands"));
    window.tell("mousemove --window", "300 180 click 1");
    program.expect(&["third"]);
    display.xdotool("key --repeat 5 ctrl+equal");
    program.expect(&["zoom 1.1", "zoom 1.25", "zoom 1.5", "zoom 1.75", "zoom 2"]);
    let least = || window.property("WM_NORMAL_HINTS")[5..7].to_vec();
    expect_eventually("the minimum size", [400, 320], least);
    assert_eq!(window.capture().dimensions(), (400, 400));
    display.xdotool("click 1");
    window.tell("mousemove --window", "300 280 click 1");
    program.expect(&["first", "second"]);

    display.xdotool("key alt+f w");
    let second = display.find("second");
    assert_eq!(second.capture().dimensions(), (400, 200));
    second.tell("windowfocus --sync", "");
    display.xdotool("key ctrl+n ctrl+0");
    program.expect(&["new", "zoom 1"]);
    expect_eventually("the minimum size", [200, 160], least);
}
