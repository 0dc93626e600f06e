//! Text that only the system's fonts can draw.

use std::process::Command;

use image::Rgba;
use tilepane::prelude::*;

use crate::desktop::Desktop;
use crate::display::Display;
use crate::glyphs::{expect_picture, expect_system_glyphs, greeted};
use crate::process::{CPU, eventually, gallery, succeed};
use crate::screen_reader::{FIELD, ScreenReader};
use crate::subject::{Subject, subject};
use crate::twin::twin;

fn is_yellow(&Rgba([red, green, blue, _]): &Rgba<u8>) -> bool {
    red > 220 && green > 160 && blue < 100
}

#[test]
fn scripts_that_the_program_has_no_font_for_are_drawn_and_then_the_window_sleeps() {
    let desktop = Desktop::start();
    let mut reader = ScreenReader::start(&desktop);
    let window = desktop.open(&[]);
    let twin = &mut twin("controls", false);
    window.click(twin, "Your name");
    let paste = |reader: &mut ScreenReader, text: &str| {
        let _owner = desktop.display.copy(text);
        desktop.display.xdotool("key ctrl+a ctrl+v");
        reader.expect(FIELD, "text", text);
    };

    // One at a time, so that a missing glyph would be just where the twin has it.
    for name in ["कमल", "ไทย"] {
        paste(&mut reader, name);
        twin.press(Mods::CTRL + Key::Char('a'));
        twin.commit(name);
        expect_system_glyphs(name, &window, &mut reader, twin);
    }

    paste(&mut reader, "नमस्ते क्षत्रिय น้ำที่ مرحبا 😀");
    expect_picture("paste four scripts", &window, |screen| {
        greeted(screen, &mut reader)
            .last()
            .is_some_and(|emoji| emoji.pixels().filter(|it| is_yellow(it)).count() > 40)
    });

    // Or the caret would blink for some seconds yet.
    window.click(twin, "Save");
    window.program.expect_asleep();
}

#[test]
fn the_search_for_fonts_starts_only_when_one_is_needed_and_holds_nothing_up() {
    // A search stops at a configuration that is a pipe, so its thread cannot come and go unseen.
    let folder = tempfile::tempdir().unwrap();
    let configuration = folder.path().join("fonts.conf");
    succeed(Command::new("mkfifo").arg(&configuration));
    let display = Display::start();
    let window = display.open(gallery().envs([CPU]).env("FONTCONFIG_FILE", &configuration));
    let twin = &mut twin("controls", false);
    window.click(twin, "Your name");
    window.expect("open with the bundled fonts", twin);
    assert!(!window.program.has_thread("fonts"));

    let _owner = display.copy("ไทย");
    display.xdotool("key ctrl+v");
    eventually("the search", || window.program.has_thread("fonts").then_some(()));
    display.xdotool("key ctrl+a a");
    twin.type_text("a");
    window.expect("type during the search", twin);

    // A system with no fonts gives the twin's boxes, with no further input to prompt a frame.
    display.xdotool("key ctrl+v");
    twin.commit("ไทย");
    window.click(twin, "Save");
    window.program.expect_asleep();
    std::fs::write(configuration, format!("<fontconfig><dir>{}</dir></fontconfig>", folder.path().display()))
        .unwrap();
    window.expect("find no fonts", twin);
}

#[test]
fn an_installed_colrv1_font_is_found_for_an_emoji() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("paints.ttf"), include_bytes!("../fixtures/fonts/paints_colr1.ttf"))
        .unwrap();
    let configuration = folder.path().join("fonts.conf");
    std::fs::write(
        &configuration,
        format!("<fontconfig><dir>{}</dir></fontconfig>", folder.path().display()),
    )
    .unwrap();
    let display = Display::start();
    let (_program, window) =
        Subject::open(&display, subject("editing").envs([CPU]).env("FONTCONFIG_FILE", &configuration));
    let _owner = display.copy("😊");
    display.xdotool(&format!(
        "windowfocus --sync {0} mousemove --window {0} 380 20 click 1 key ctrl+v",
        window.id
    ));
    let is_blue = |&&Rgba([red, green, blue, _]): &&Rgba<u8>| red < 9 && green < 9 && blue > 240;
    eventually("the emoji", || (window.capture().pixels().filter(is_blue).count() > 40).then_some(()));
}
