//! The gallery as a real AT-SPI client finds it.

use serde_json::json;
use tilepane::prelude::*;

use crate::desktop::Desktop;
use crate::screen_reader::{FIELD, GREETING, ScreenReader, Target};
use crate::twin::twin;

const SAVE: Target = ("push button", "Save");
const VOLUME: Target = ("slider", "Volume");

#[test]
fn a_screen_reader_finds_the_controls_where_they_are_and_works_them() {
    const SCALE: f32 = 1.25;
    let desktop = Desktop::start();
    let mut reader = ScreenReader::start(&desktop);
    let window = desktop.open(&[("WINIT_X11_SCALE_FACTOR", &SCALE.to_string())]);
    window.tell("windowmove --sync", "30 20");
    let twin = &mut twin("controls", false).scale(SCALE);

    let roles = [Role::Button, Role::Slider, Role::TextInput, Role::Label];
    for (target, role) in [SAVE, VOLUME, FIELD, ("label", "Not saved yet")].into_iter().zip(roles) {
        let rect = twin.get(named(target.1).role(role)).rect();
        let [x, y, width, height] = [rect.min.x, rect.min.y, rect.width(), rect.height()]
            .map(|length| (length * SCALE).round() as i32);
        reader.expect_rect(target, "bounds", [x, y, width, height]);
        reader.expect_rect(target, "screen bounds", [x + 30, y + 20, width, height]);
    }

    reader.tell("press", SAVE, &[]);
    reader.expect(("label", "Saved"), "name", "Saved once");

    reader.expect(VOLUME, "value", 60.0);
    reader.expect(VOLUME, "range", [0.0, 100.0]);
    reader.tell("set", VOLUME, &[25]);
    reader.expect(VOLUME, "value", 25.0);
    reader.expect(("label", "25%"), "text", "25%");

    assert!(reader.has_state(SAVE, "enabled"));
    assert!(!reader.has_state(("push button", "Publish"), "enabled"));
    assert!(reader.has_state(("check box", "Check spelling"), "checked"));
    assert!(reader.has_state(FIELD, "editable"));
    window.program.expect_asleep();
}

#[test]
fn a_screen_reader_follows_the_text_the_caret_and_the_selection() {
    let desktop = Desktop::start();
    let mut reader = ScreenReader::start(&desktop);
    let _window = desktop.open(&[]);
    reader.expect(GREETING, "name", "Hello, stranger");
    reader.expect(FIELD, "text", "");

    reader.tell("focus", FIELD, &[]);
    reader.expect_event("Your name: object:state-changed:focused 1");
    let _owner = desktop.display.copy("Zoë Ada");
    desktop.display.xdotool("key ctrl+v");
    reader.expect_event("Your name: object:text-changed:insert Zoë Ada");
    reader.expect(FIELD, "text", "Zoë Ada");
    reader.expect(GREETING, "name", "Hello, Zoë Ada");
    reader.expect(FIELD, "caret", 7);

    desktop.display.xdotool("key Left");
    reader.expect_event("Your name: object:text-caret-moved 6");
    desktop.display.xdotool("key shift+Left shift+Left");
    reader.expect(FIELD, "selections", json!([[4, 6]]));
    reader.expect(FIELD, "caret", 4);

    reader.tell("select", FIELD, &[2, 3]);
    reader.expect(FIELD, "selections", json!([[2, 3]]));
    desktop.display.xdotool("key e");
    reader.expect(GREETING, "name", "Hello, Zoe Ada");
}
