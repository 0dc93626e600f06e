//! Keyboard layouts, and keys that are down when the focus comes.

use tilepane::prelude::*;

use crate::display::Display;
use crate::process::{CPU, gallery, succeed};
use crate::subject::{Subject, subject};
use crate::twin::twin;

// xdotool takes a number as the code of a physical key.
const CTRL: u8 = 37;
const ALT_GR: u8 = 108;
const ONE: u8 = 10;
const Q: u8 = 24;
const A: u8 = 38;
const C: u8 = 54;
const V: u8 = 55;

fn set_layout(display: &Display, layout: &str) {
    succeed(display.command("setxkbmap").arg(layout));
}

#[test]
fn shortcuts_work_on_a_russian_layout_and_insert_no_letter() {
    let display = Display::start();
    set_layout(&display, "ru");
    let window = display.open(gallery().envs([CPU]));
    let twin = &mut twin("controls", false);
    window.click(twin, "Your name");

    display.xdotool(&format!("key {C} {V} {CTRL}+{A} {CTRL}+{C}"));
    display.expect_clipboard("см");
    display.xdotool(&format!("key End {CTRL}+{V} {Q}"));
    twin.type_text("смсмй");
    window.expect("paste in Russian", twin);
}

#[test]
fn alt_gr_types_one_character_on_a_german_layout() {
    let display = Display::start();
    set_layout(&display, "de");
    let window = display.open(gallery().envs([CPU]));
    let twin = &mut twin("controls", false);
    window.click(twin, "Your name");

    display.xdotool(&format!("key {Q} {ALT_GR}+{Q} {Q} dead_acute {A}"));
    twin.type_text("q@qá");
    window.expect("type in German", twin);
}

#[test]
fn keys_that_are_held_when_the_focus_comes_do_nothing() {
    let display = Display::start();
    let window = display.open(gallery().envs([CPU]));
    let twin = &mut twin("controls", false);
    window.click(twin, "Your name");

    // With Alt down Tab might be ignored anyway, so it is tried alone too, and so is a letter.
    for (keys, button) in [("Alt_L Tab", "Save"), ("Tab", "Reset"), ("x", "Share")] {
        display.drop_focus();
        display.xdotool(&format!("keydown {keys}"));
        window.tell("windowfocus --sync", "");
        // The window asks which keys are down when it learns of the focus. A hover shows that it has.
        window.hover(twin, button);
        window.expect("regain the focus", twin);
        display.xdotool(&format!("keyup {keys} key a"));
        twin.type_text("a");
        window.expect("type after regaining the focus", twin);
    }

    display.xdotool("key x Tab");
    twin.type_text("x");
    twin.press(Key::Tab);
    assert!(twin.get("Email").is_focused());
    window.expect("press the keys that were held", twin);
}

#[test]
fn a_command_with_a_digit_works_on_a_french_layout() {
    let display = Display::start();
    set_layout(&display, "fr");
    let (program, window) = Subject::open(&display, subject("editing").envs([CPU]));
    display.xdotool(&format!("windowfocus --sync {0} mousemove --window {0} 380 20 click 1", window.id));
    display.xdotool(&format!("key {ONE} {CTRL}+{ONE}"));
    program.expect(&["text &.", "first"]);
}
