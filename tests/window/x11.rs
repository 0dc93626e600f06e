//! The gallery under Xvfb, driven by xdotool.

use std::process::Stdio;

use image::RgbaImage;
use tilepane::prelude::*;

use crate::display::Display;
use crate::process::{CPU, GPU, NO_DRIVERS, NO_VULKAN, eventually, fail, gallery};
use crate::twin::{Twin, twin};

/// Hovers, clicks, types, scrolls and resizes, and checks every pixel of the window after each.
fn tour(environment: &[(&str, &str)]) {
    let display = Display::start();
    let window = display.open(gallery().envs(environment.iter().copied()));
    let twin = &mut twin("controls", false);
    let mut last = RgbaImage::new(0, 0);
    let mut expect = |step: &str, twin: &mut Twin| {
        assert!(std::mem::replace(&mut last, twin.image()) != last, "\"{step}\" should change the picture");
        window.expect(step, twin);
    };
    expect("open", twin);

    window.hover(twin, "Save");
    expect("hover", twin);
    let arrow = display.cursor_image();
    window.click(twin, "Save");
    twin.get("Saved once");
    expect("click", twin);

    window.click(twin, "Your name");
    twin.type_text("Ada Lovx");
    twin.press(Key::Backspace);
    display.xdotool("type Ada");
    display.xdotool("key space L o v x BackSpace");
    assert_eq!(twin.get("Your name").value(), "Ada Lov");
    expect("type", twin);
    assert!(display.cursor_image() != arrow, "the pointer should be a text bar");

    window.hover(twin, "Forms");
    twin.scroll_by(0, 5 * 120);
    display.xdotool("click --repeat 5 --delay 10 5");
    expect("scroll the sidebar", twin);
    window.click(twin, "Scrolling");
    window.hover(twin, "Builds");
    expect("change page", twin);
    // winit counts a notch that comes from XTEST as two lines.
    twin.scroll_by(0, 2 * 120);
    display.xdotool("click --repeat 2 --delay 10 5");
    expect("scroll", twin);

    for (width, height) in [(1300, 860), (820, 560)] {
        twin.resize(width, height);
        window.tell("windowsize", &format!("{width} {height}"));
        expect("resize", twin);
    }
    window.hover(twin, "Code editor");
    twin.scroll_by(0, -5 * 120);
    display.xdotool("click --repeat 5 --delay 10 4");
    expect("scroll the sidebar back", twin);
    window.click(twin, "Overlays");
    window.click(twin, "Rename…");
    twin.advance(ms(1000));
    expect("open a dialog", twin);
    twin.press(Key::Escape);
    display.xdotool("key Escape");
    twin.advance(ms(1000));
    expect("close it", twin);
    window.click(twin, "Dark theme");
    window.click(twin, "Structure");
    window.hover(twin, "tilepane");
    expect("change theme", twin);
    window.program.expect_asleep();
}

#[test]
fn the_gallery_works_on_vulkan() {
    tour(&[GPU, ("WGPU_BACKEND", "vulkan")]);
}

#[test]
fn the_gallery_works_on_opengl() {
    tour(&[GPU, NO_VULKAN]);
}

#[test]
fn the_gallery_works_with_no_driver() {
    tour(&NO_DRIVERS);
}

#[test]
fn a_transition_runs_to_its_end_by_itself_and_then_the_window_sleeps() {
    let display = Display::start();
    let window = display.open(gallery().args(["--page", "layers"]));
    let twin = &mut twin("layers", false);
    window.expect("open layers", twin);
    window.click(twin, "Slide");
    twin.advance(ms(1000));
    window.expect("slide", twin);
    window.program.expect_asleep();
}

#[test]
fn the_monitors_scale_is_followed_and_can_be_overridden() {
    let display = Display::start();
    for overridden in [false, true] {
        let mut command = gallery();
        if overridden {
            command.args(["--scale", "1.25"])
        } else {
            command.env("WINIT_X11_SCALE_FACTOR", "1.25")
        };
        let window = display.open(command.args(["--theme", "dark", "--page", "text"]));
        window.expect("open scaled", &mut twin("text", true).scale(1.25));
    }
}

#[test]
fn a_window_comes_back_from_being_minimised_or_tiny_and_closes_when_asked() {
    [CPU, GPU].into_iter().for_each(minimise_shrink_and_close);
}

fn minimise_shrink_and_close(backend: (&str, &str)) {
    let display = Display::start();
    let _manager = display.start_window_manager();
    let mut window = display.open(gallery().envs([backend]));
    let twin = &mut twin("controls", false);
    window.expect("open managed", twin);

    window.tell("windowminimize --sync", "");
    window.program.expect_asleep();
    window.tell("windowactivate --sync", "");
    window.expect("restore", twin);
    window.hover(twin, "Save");
    window.expect("hover after restoring", twin);
    twin.move_pointer(-1, -1);
    display.xdotool("mousemove 1599 999");
    window.tell("windowsize --sync", "1 1");
    window.tell("windowsize --sync", "1080 720");
    window.expect("shrink and grow", twin);

    display.xdotool("key alt+F4");
    window.program.expect_success();
}

#[test]
fn asking_for_the_gpu_without_an_adapter_says_what_is_missing() {
    let display = Display::start();
    let message = fail(gallery().env("DISPLAY", &display.name).envs(NO_DRIVERS).envs([GPU]));
    assert!(message.contains("no graphics adapter") && message.contains("mesa-vulkan-drivers"), "{message}");
}

#[test]
fn without_an_adapter_effects_are_left_out_and_the_reason_is_given_once() {
    let display = Display::start();
    let window = display.open(gallery().args(["--page", "shaders"]).envs(NO_DRIVERS).stderr(Stdio::piped()));
    // The flag's cloth, which is the only large area of its colour.
    let is_rose = |[red, green, blue, _]: [u8; 4]| red > 180 && green < 130 && blue < 170;
    let cloth = || window.capture().pixels().filter(|pixel| is_rose(pixel.0)).count();
    eventually("the flag to be drawn plainly", || (cloth() > 10_000).then_some(()));
    window.program.expect_asleep();
    let log = window.into_log();
    assert_eq!(log.matches("left out").count(), 1, "{log}");
    assert!(log.contains("effects and viewports are left out: no graphics adapter"), "{log}");
}

#[test]
fn the_choice_of_back_end_is_logged_with_its_reason() {
    let display = Display::start();
    // Only a machine with a graphics device asks for an adapter.
    let no_device = "cpu back end, because the machine has no graphics device";
    let cases: [(&[_], _); 4] = [
        (
            &[("VK_LOADER_DRIVERS_SELECT", "*lvp*"), ("LIBGL_ALWAYS_SOFTWARE", "1")],
            "cpu back end, because the only graphics adapter",
        ),
        (&NO_DRIVERS, "cpu back end, because no graphics adapter"),
        (&[("TILEPANE_BACKEND", " GPU ")], "gpu back end, because it was asked for"),
        (&[CPU], "cpu back end, because it was asked for"),
    ];
    for (environment, expected) in cases {
        let window = display.open(
            gallery()
                .env("RUST_LOG", "tilepane=info")
                .envs(environment.iter().copied())
                .stderr(Stdio::piped()),
        );
        let log = window.into_log();
        assert!(log.contains(expected) || (!expected.contains("asked") && log.contains(no_device)), "{log}");
    }
    assert!(
        fail(gallery().env("TILEPANE_BACKEND", "vulkan"))
            .contains("must be `gpu` or `cpu`, but is \"vulkan\"")
    );
}
