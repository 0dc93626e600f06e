//! The gallery under a headless sway.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use image::{RgbaImage, imageops};
use tempfile::TempDir;
use tilepane::prelude::*;

use crate::gallery::{HEIGHT, WIDTH};
use crate::process::{GPU, NO_DRIVERS, Running, eventually, gallery, succeed};
use crate::twin::{Twin, expect_screen, twin};

const NOBODY: u32 = 65534;
const SOCKET: &str = "wayland-1";

struct Sway {
    _server: Running,
    runtime: TempDir,
}

impl Sway {
    fn start() -> Self {
        let runtime = tempfile::tempdir().unwrap();
        let config = runtime.path().join("config");
        std::fs::write(
            &config,
            format!("output HEADLESS-1 resolution {WIDTH}x{HEIGHT}\ndefault_border none\nxwayland disable\n"),
        )
        .unwrap();
        let mut sway = Command::new("sway");
        sway.arg("-c").arg(&config).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
        sway.env("XDG_RUNTIME_DIR", runtime.path()).env("SWAYSOCK", runtime.path().join("ipc"));
        sway.envs([
            ("WLR_BACKENDS", "headless"),
            ("WLR_RENDERER", "pixman"),
            ("WLR_LIBINPUT_NO_DEVICES", "1"),
        ]);
        // sway does not run as root, so there it is started as an ordinary user.
        if config.metadata().unwrap().uid() == 0 {
            chown(runtime.path(), Some(NOBODY), Some(NOBODY)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let server = Running::start(&mut sway);
        eventually("sway", || {
            [SOCKET, "ipc"].iter().all(|name| runtime.path().join(name).exists()).then_some(())
        });
        Self { _server: server, runtime }
    }

    fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("XDG_RUNTIME_DIR", self.runtime.path())
            .env("WAYLAND_DISPLAY", SOCKET)
            .env("SWAYSOCK", self.runtime.path().join("ipc"))
    }

    fn capture(&self) -> RgbaImage {
        let png = succeed(self.connect(&mut Command::new("grim")).args(["-l", "0", "-"]));
        image::load_from_memory(&png).unwrap().into_rgba8()
    }
}

fn tour(environment: &[(&str, &str)]) {
    let sway = Sway::start();
    let program = Running::start(sway.connect(&mut gallery()).envs(environment.iter().copied()));
    let twin = &mut twin("controls", false);
    expect_screen("open on wayland", twin, || sway.capture());

    // The pause lets the window learn of the new keyboard before its first key.
    succeed(
        sway.connect(&mut Command::new("wtype")).args(["-s", "1000", "-k", "Tab", "-k", "Down", "-s", "200"]),
    );
    twin.press(Key::Tab);
    twin.press(Key::Down);
    twin.get("Sign up");
    expect_screen("keys on wayland", twin, || sway.capture());

    succeed(sway.connect(&mut Command::new("swaymsg")).args(["output", "HEADLESS-1", "scale", "2"]));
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

/// Tabs to a button and presses it, in the twin and for real.
fn press_by_keyboard(sway: &Sway, twin: &mut Twin, name: &str) {
    let mut wtype = Command::new("wtype");
    wtype.args(["-s", "1000"]);
    while !twin.get(name).is_focused() {
        twin.press(Key::Tab);
        wtype.args(["-k", "Tab"]);
    }
    twin.press(Key::Enter);
    succeed(sway.connect(&mut wtype).args(["-k", "Return", "-s", "200"]));
}

#[test]
fn a_window_hides_and_returns_and_a_second_one_opens_beside_it() {
    let sway = Sway::start();
    let program = Running::start(sway.connect(&mut gallery()).args(["--page", "app"]).envs([GPU]));
    let twin = &mut twin("app", false);
    expect_screen("open the app page on wayland", twin, || sway.capture());

    press_by_keyboard(&sway, twin, "Hide for two seconds");
    eventually("an empty screen", || {
        let screen = sway.capture();
        screen.pixels().all(|pixel| pixel == screen.get_pixel(0, 0)).then_some(())
    });
    twin.advance(ms(2000));
    expect_screen("come back on wayland", twin, || sway.capture());

    press_by_keyboard(&sway, twin, "Open in a window");
    twin.switch_to("Note");
    twin.resize(WIDTH / 2, HEIGHT);
    expect_screen("open a second window on wayland", twin, || {
        imageops::crop_imm(&sway.capture(), WIDTH / 2, 0, WIDTH / 2, HEIGHT).to_image()
    });
    program.expect_asleep();
}
