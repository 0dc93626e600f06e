//! The gallery under a headless sway.

use image::imageops;
use tilepane::prelude::*;

use crate::gallery::{HEIGHT, WIDTH};
use crate::process::{GPU, NO_DRIVERS, Running, eventually, gallery};
use crate::sway::Sway;
use crate::twin::{expect_screen, twin};

fn tour(environment: &[(&str, &str)]) {
    let sway = Sway::start();
    let program = Running::start(sway.connect(&mut gallery()).envs(environment.iter().copied()));
    let twin = &mut twin("controls", false);
    expect_screen("open on wayland", twin, || sway.capture());

    sway.wtype("-k Tab -k Down");
    twin.press(Key::Tab);
    twin.press(Key::Down);
    twin.get("Sign up");
    expect_screen("keys on wayland", twin, || sway.capture());

    sway.tell("output HEADLESS-1 scale 2");
    twin.resize(WIDTH / 2, HEIGHT / 2);
    twin.rescale(2);
    expect_screen("rescale on wayland", twin, || sway.capture());
    program.expect_asleep();
}

#[test]
fn the_gallery_works_on_vulkan() {
    tour(&[GPU]);
}

#[test]
fn the_gallery_works_with_no_driver() {
    tour(&NO_DRIVERS);
}

#[test]
fn a_window_hides_and_returns_and_a_second_one_opens_beside_it() {
    let sway = Sway::start();
    let program = Running::start(sway.connect(&mut gallery()).args(["--page", "app"]).envs([GPU]));
    let twin = &mut twin("app", false);
    expect_screen("open the app page on wayland", twin, || sway.capture());

    sway.press(twin, "Hide for two seconds");
    eventually("an empty screen", || {
        let screen = sway.capture();
        screen.pixels().all(|pixel| pixel == screen.get_pixel(0, 0)).then_some(())
    });
    twin.advance(ms(2000));
    expect_screen("come back on wayland", twin, || sway.capture());

    sway.press(twin, "Open in a window");
    twin.switch_to("Note");
    twin.resize(WIDTH / 2, HEIGHT);
    expect_screen("open a second window on wayland", twin, || {
        imageops::crop_imm(&sway.capture(), WIDTH / 2, 0, WIDTH / 2, HEIGHT).to_image()
    });
    program.expect_asleep();
}
