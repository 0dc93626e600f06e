//! A Wayland window's id, and the frame that it draws where the compositor does not.

use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use crate::display::Display;
use crate::gallery::{HEIGHT, WIDTH};
use crate::process::{CPU, Running, eventually, example, gallery};
use crate::sway::Sway;
use crate::twin::twin;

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
    let mut weston = display.command("weston");
    weston.args(["--backend=x11-backend.so", "--use-pixman", "--shell=kiosk-shell.so", "--no-config"]);
    weston.args([
        "--no-input",
        "--socket=weston",
        &format!("--width={WIDTH}"),
        &format!("--height={HEIGHT}"),
    ]);
    let _weston = Running::start(weston.env("XDG_RUNTIME_DIR", folder.path()).stderr(Stdio::null()));
    let screen = display.find_by("--class", "Weston Compositor");

    let programs = ["gsettings", "fc-match", "dbus-send"].map(|name| folder.path().join(name));
    for program in &programs {
        std::fs::write(program, "#!/bin/sh\n: >\"$0.ran\"\n/bin/sleep 60\n").unwrap();
        std::fs::set_permissions(program, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let mut command = gallery();
    command.env("WAYLAND_DISPLAY", folder.path().join("weston")).env("PATH", folder.path()).envs([CPU]);
    let program = Running::start(&mut command);
    screen.expect("open under weston", &mut twin("controls", false));
    assert!(programs.iter().all(|program| program.with_extension("ran").exists()));
    program.expect_asleep();
}
