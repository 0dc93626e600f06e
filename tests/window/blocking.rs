//! What a window does while its view blocks.

use std::thread::sleep;

use tilepane::prelude::*;

use crate::display::{Display, Window};
use crate::process::{CPU, GPU, NO_VULKAN};
use crate::subject::{Subject, expect_spinning, expect_top_row, subject};
use crate::weston::Weston;

/// Makes the handler sleep for 2 s, and then until it is released.
#[track_caller]
fn block(subject: &Subject, window: &Window<()>) {
    window.tell("mousemove --window", "50 20 click 1");
    subject.expect(&["blocked"]);
}

/// Scrolls and clicks during a block. Two notches of the wheel move by `rows`.
pub(crate) fn scroll_and_click(subject: &mut Subject, window: &Window<()>, rows: u8) {
    let at = |y: u32, actions: &str| window.tell("mousemove --window", &format!("300 {y} {actions}"));
    block(subject, window);
    at(140, "click 1");
    at(140, "click --repeat 4 --delay 10 5");
    expect_top_row(window, 2 * rows);
    // Too far apart for a double click, though the view gets them together.
    for _ in 0..2 {
        sleep(ms(600));
        at(140, "click 1");
    }
    at(140, "click --repeat 2 --delay 10 4");
    expect_top_row(window, rows);
    at(220, "click --repeat 2 --delay 20 1");

    subject.release();
    subject.expect(&["awake"]);
    for (row, count) in [(2, 1), (2 * rows + 2, 1), (2 * rows + 2, 1), (rows + 4, 1), (rows + 4, 2)] {
        subject.expect(&[&format!("row {row} count {count}")]);
    }
    at(140, "click --repeat 2 --delay 10 5");
    expect_top_row(window, 2 * rows);
}

pub(crate) fn spin(subject: &Subject, window: &Window<()>) {
    block(subject, window);
    expect_spinning(window);
}

fn on_x11(environment: &[(&str, &str)]) {
    let display = Display::start();
    let open = |mode| Subject::open(&display, subject(mode).envs(environment.iter().copied()));
    let (mut still, window) = open("still");
    // winit counts a notch that comes from XTEST as two lines.
    scroll_and_click(&mut still, &window, 6);
    still.program.expect_asleep();
    drop(still);

    let (spinning, window) = open("spinner");
    spin(&spinning, &window);
}

fn on_wayland(environment: &[(&str, &str)]) {
    let display = Display::start();
    let open = |mode| {
        let weston = Weston::start(&display, 400, 400, true);
        let mut command = subject(mode);
        let subject =
            Subject::start(command.env("WAYLAND_DISPLAY", weston.socket()).envs(environment.iter().copied()));
        expect_top_row(&weston.screen, 0);
        (subject, weston)
    };
    let (mut still, weston) = open("still");
    scroll_and_click(&mut still, &weston.screen, 3);
    still.program.expect_asleep();
    drop((still, weston));

    let (spinning, weston) = open("spinner");
    spin(&spinning, &weston.screen);
}

#[test]
fn it_scrolls_spins_and_keeps_its_clicks_on_x11() {
    on_x11(&[CPU]);
}

#[test]
fn it_does_so_on_vulkan() {
    on_x11(&[GPU, ("WGPU_BACKEND", "vulkan")]);
}

#[test]
fn it_does_so_on_opengl() {
    on_x11(&[GPU, NO_VULKAN]);
}

#[test]
fn it_does_so_on_wayland() {
    on_wayland(&[CPU]);
}

#[test]
fn it_does_so_on_wayland_and_vulkan() {
    on_wayland(&[GPU]);
}

#[test]
fn a_video_goes_on() {
    let display = Display::start();
    let (subject, window) = Subject::open(&display, subject("video").envs([CPU]));
    spin(&subject, &window);
}

#[test]
fn a_still_window_repaints_what_the_server_lost_and_otherwise_sleeps() {
    let display = Display::start();
    let (subject, window) = Subject::open(&display, subject("still").envs([CPU]));
    block(&subject, &window);
    window.tell("windowunmap --sync", "");
    window.tell("windowmap --sync", "");
    expect_top_row(&window, 0);
    subject.program.expect_asleep();
}
