//! A Wayland window's id, and the frame that it draws where the compositor does not.

use std::os::unix::fs::PermissionsExt;

use crate::display::Display;
use crate::gallery::{HEIGHT, WIDTH};
use crate::process::{CPU, Running, eventually, example, gallery};
use crate::sway::Sway;
use crate::twin::twin;
use crate::weston::Weston;

#[test]
fn the_app_id_is_the_programs_own_or_else_its_name() {
    let sway = Sway::start();
    for (mut program, id) in [(gallery(), "tilepane-gallery"), (example("counter"), "counter")] {
        let _program = Running::start(sway.connect(&mut program).envs([CPU]));
        eventually(id, || sway.windows().iter().any(|window| window["app_id"] == id).then_some(()));
    }
}

#[test]
fn the_frame_shows_the_title() {
    let sway = Sway::start();
    let _program = Running::start(sway.connect(&mut example("counter")).envs([CPU]));
    eventually("the window", || sway.windows().pop());
    sway.tell("floating enable, border csd");
    eventually("dark text in the middle of a light bar", || {
        let (rect, screen) = (sway.windows().pop()?["rect"].take(), sway.capture());
        let [x, y, width] = ["x", "y", "width"].map(|name| rect[name].as_u64().unwrap() as u32);
        let middle = image::imageops::crop_imm(&screen, x + width / 2 - 40, y + 6, 80, 22).to_image();
        let count = |shades: std::ops::Range<u8>| middle.pixels().filter(|p| shades.contains(&p[0])).count();
        // The page below the bar is lighter still.
        (count(0..180) > 50 && count(230..251) > 1000).then_some(())
    });
}

#[test]
fn a_window_opens_although_the_look_ups_for_its_frame_never_answer() {
    let (display, folder) = (Display::start(), tempfile::tempdir().unwrap());
    // Like GNOME's compositor, weston leaves frames to the programs.
    let weston = Weston::start(&display, WIDTH, HEIGHT, false);

    let programs = ["gsettings", "fc-match", "dbus-send"].map(|name| folder.path().join(name));
    for program in &programs {
        std::fs::write(program, "#!/bin/sh\n: >\"$0.ran\"\n/bin/sleep 60\n").unwrap();
        std::fs::set_permissions(program, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command = gallery();
    command.env("WAYLAND_DISPLAY", weston.socket()).env("PATH", folder.path()).envs([CPU]);
    let program = Running::start(&mut command);
    weston.screen.expect("open under weston", &mut twin("controls", false));
    assert!(programs.iter().all(|program| program.with_extension("ran").exists()));
    program.expect_asleep();
}
