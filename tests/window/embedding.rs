//! The `embed` example: a host with its own event loop and device.

#[path = "../../examples/embed/panel.rs"]
mod panel;

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::display::Display;
use crate::process::{Running, eventually, example};

#[test]
fn the_panel_and_the_scene_each_get_their_own_input() {
    let display = Display::start();
    let program = Running::start(example("embed").env("DISPLAY", &display.name));
    let window = display.find("tilepane embedded");
    window.tell("windowfocus", "");
    let mut twin = Harness::new(panel::Controls::default(), panel::view).size(800, 600).theme(Theme::dark());
    let move_to =
        |point: Vec2| window.tell("mousemove --window", &format!("{} {}", point.x as i32, point.y as i32));
    let drag = |from: Vec2, to: Vec2| {
        move_to(from);
        display.xdotool("mousedown 1");
        move_to(to);
        display.xdotool("mouseup 1");
    };
    let scene = || image::imageops::crop_imm(&window.capture(), 400, 400, 200, 100).to_image();
    let first =
        eventually("the scene", || Some(scene()).filter(|image| image.pixels().any(|pixel| pixel[2] > 60)));
    eventually("the scene to move", || (scene() != first).then_some(()));

    let (switch, field) = (twin.get("Moving").rect(), twin.get("Name").rect());
    move_to(switch.min + 10.0);
    display.xdotool("click 1");
    move_to(vec2(700.0, 50.0));
    program.expect_asleep();
    let still = scene();

    drag(twin.get("Panel").rect().min + 8.0, vec2(500.0, 300.0));
    move_to(field.center());
    display.xdotool("click 4 click 1 key ctrl+a key h key i key ctrl+a key ctrl+c");
    display.expect_clipboard("hi");
    assert!(scene() == still, "what starts on the panel is not the scene's");

    drag(vec2(600.0, 300.0), field.center());
    eventually("the scene to be dragged", || (scene() != still).then_some(()));
    program.expect_asleep();
}
