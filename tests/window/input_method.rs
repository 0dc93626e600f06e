//! Typing through a real input method.

use image::RgbaImage;

use crate::desktop::Desktop;
use crate::display::Window;
use crate::glyphs::{expect_picture, expect_system_glyphs, is_ink};
use crate::process::eventually;
use crate::screen_reader::{FIELD, GREETING, ScreenReader, Target};
use crate::twin::{Twin, twin};

const EMAIL: Target = ("entry", "Email");
/// No stroke of one character is this long.
const TWO_CHARACTERS: usize = 24;
/// Nor is any stroke of ㄱ.
const ONE_SYLLABLE: usize = 12;

/// Opens the gallery with the focus in its first field.
fn open<'a>(desktop: &'a Desktop, engine: &str) -> (Window<'a>, Twin) {
    let (window, mut twin) = (desktop.open(&[("XMODIFIERS", "@im=ibus")]), twin("controls", false));
    window.click(&mut twin, "Your name");
    window.expect("focus with ibus", &mut twin);
    desktop.choose_engine(engine);
    (window, twin)
}

/// Waits for the line under a composition.
#[track_caller]
fn expect_underline(step: &str, window: &Window, twin: &mut Twin, length: usize) {
    let field = twin.get("Your name").rect();
    let (min, max) = ((field.min + 4.0).as_uvec2(), (field.max - 4.0).as_uvec2());
    let has_line = |screen: &RgbaImage, y| {
        let row: Vec<bool> = (min.x..max.x).map(|x| is_ink(screen.get_pixel(x, y))).collect();
        row.split(|inked| !inked).any(|run| run.len() >= length)
    };
    expect_picture(step, window, |screen| (min.y.midpoint(max.y) + 4..max.y).any(|y| has_line(screen, y)));
}

#[test]
fn ibus_types_chinese_which_a_system_font_draws() {
    let mut desktop = Desktop::start();
    let mut reader = ScreenReader::start(&desktop);
    desktop.start_ibus();
    let (_monitor, log) = desktop.monitor_ibus("SetCursorLocation");
    let (window, mut twin) = open(&desktop, "libpinyin");

    desktop.display.xdotool("type nihao");
    expect_underline("compose Chinese", &window, &mut twin, TWO_CHARACTERS);
    assert_eq!(reader.read(FIELD, "text"), "");
    assert_eq!(reader.read(GREETING, "name"), "Hello, stranger");

    desktop.display.xdotool("key space");
    reader.expect(FIELD, "text", "你好");
    twin.commit("你好");
    expect_system_glyphs("你好", &window, &mut reader, &mut twin);

    desktop.display.xdotool("key BackSpace");
    reader.expect(FIELD, "text", "你");
    reader.expect(GREETING, "name", "Hello, 你");

    // The candidates would open under the caret.
    let [[x, y, width, height]]: [[i32; 4]; 1] =
        serde_json::from_value(reader.read(FIELD, "characters")).unwrap();
    eventually("ibus to hear of the caret", || {
        let log = std::fs::read_to_string(&log).unwrap();
        let numbers: Vec<i32> =
            log.lines().filter_map(|line| line.trim().strip_prefix("int32 ")?.parse().ok()).collect();
        let &[left, top, _, _] = numbers.last_chunk()?;
        (left.abs_diff(x + width) <= 2 && top.abs_diff(y + height) <= 2).then_some(())
    });
}

#[test]
fn korean_that_is_typed_fast_arrives_in_order() {
    let mut desktop = Desktop::start();
    let mut reader = ScreenReader::start(&desktop);
    desktop.start_ibus();
    let _window = open(&desktop, "hangul");

    // Each digit ends a syllable, so that a commit and a key come together.
    desktop.display.xdotool(&format!("key shift+space type {}", "gks1rmf2".repeat(8)));
    reader.expect(FIELD, "text", "한1글2".repeat(8));
}

#[test]
fn an_unfinished_syllable_stays_in_its_field_however_the_focus_leaves() {
    let mut desktop = Desktop::start();
    let mut reader = ScreenReader::start(&desktop);
    desktop.start_ibus();
    let (display, (window, mut twin)) = (&desktop.display, open(&desktop, "hangul"));
    display.xdotool("key shift+space");

    // One key, so that the line shows only once the input method has had them all.
    let compose = |twin: &mut Twin| {
        display.xdotool("key r");
        expect_underline("compose Korean", &window, twin, ONE_SYLLABLE);
    };
    compose(&mut twin);
    display.drop_focus();
    reader.expect(FIELD, "text", "ㄱ");
    window.tell("windowfocus --sync", "");
    reader.expect_state(FIELD, "focused");

    compose(&mut twin);
    window.click(&mut twin, "Email");
    reader.expect(FIELD, "text", "ㄱㄱ");
    window.click(&mut twin, "Your name");
    reader.expect_state(FIELD, "focused");

    compose(&mut twin);
    display.xdotool("key Tab");
    reader.expect_state(EMAIL, "focused");
    assert_eq!(reader.read(FIELD, "text"), "ㄱㄱㄱ");
    assert_eq!(reader.read(EMAIL, "text"), "you@example.com");
}

#[test]
fn the_window_goes_on_while_ibus_is_stopped_and_composes_again_afterwards() {
    let mut desktop = Desktop::start();
    desktop.start_ibus();
    let (window, mut twin) = open(&desktop, "libpinyin");
    window.program.expect_asleep();

    // Leaving the field would turn it off, and entering one would turn it on and tell it of the caret.
    desktop.stop();
    for name in ["Save", "Wrap lines", "Your name", "Sounds"] {
        window.click(&mut twin, name);
        twin.advance(tilepane::prelude::ms(300));
        window.expect("click with ibus stopped", &mut twin);
    }
    desktop.resume();
    window.program.expect_asleep();

    desktop.stop();
    window.click(&mut twin, "Your name");
    window.expect("focus with ibus stopped", &mut twin);
    desktop.display.xdotool("type ok");
    twin.type_text("ok");
    window.expect("type without ibus", &mut twin);

    desktop.resume();
    window.program.expect_asleep();
    desktop.choose_engine("libpinyin");
    desktop.display.xdotool("type nihao");
    expect_underline("compose once ibus is back", &window, &mut twin, TWO_CHARACTERS);
}
