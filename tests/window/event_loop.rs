//! The window's loop: its pacing, floods of resizes, and the ways in which it can end.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use tilepane::prelude::*;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConfigureWindowAux, ConnectionExt};

use crate::display::Display;
use crate::process::{CPU, GPU, NO_VULKAN, Running, eventually};
use crate::subject::{Subject, expect_spinning, subject};
use crate::sway::Sway;

const BACKENDS: [&[(&str, &str)]; 3] = [&[CPU], &[GPU], &[GPU, NO_VULKAN]];
const SECOND_RUN: &str = "again: Err(cannot open the window";

#[test]
fn of_the_sizes_that_come_during_a_layout_only_the_last_is_laid_out() {
    let display = Display::start();
    let (subject, window) = Subject::open(&display, subject("slow-layout").envs([CPU]));
    subject.expect(&["size 400 400"]);
    for width in 401..=520 {
        display.connection.configure_window(window.id, &ConfigureWindowAux::new().width(width)).unwrap();
        display.connection.flush().unwrap();
        std::thread::sleep(ms(4));
    }
    let stale =
        std::iter::repeat_with(|| subject.next_line()).take_while(|line| line != "size 520 400").count();
    assert!(stale < 60, "{stale} of 119 stale sizes were laid out");
}

#[test]
fn a_window_that_is_destroyed_is_dismissed_and_the_main_one_ends_the_run() {
    let display = Display::start();
    for environment in BACKENDS {
        let (subject, window) = Subject::open(&display, subject("still").envs(environment.iter().copied()));
        window.tell("mousemove --window", "150 20 click 1");
        let second = display.find("second");
        subject.program.expect_asleep();
        second.tell("windowclose", "");
        subject.expect(&["dismissed"]);
        window.tell("windowclose", "");
        subject.expect(&["asked", "dropped", "ended", SECOND_RUN]);
    }
}

#[test]
fn when_the_x_server_ends_the_view_is_asked_its_state_is_dropped_and_the_run_fails() {
    let [cpu, vulkan, opengl] = BACKENDS;
    for (environment, mode) in [(cpu, "still"), (cpu, "spinner"), (vulkan, "spinner"), (opengl, "still")] {
        let display = Display::start();
        let (mut subject, window) = Subject::open(&display, subject(mode).envs(environment.iter().copied()));
        // The handler goes on to its end first.
        window.tell("mousemove --window", "50 20 click 1");
        subject.expect(&["blocked"]);
        if mode == "still" {
            subject.program.expect_asleep();
        }
        drop(display);
        subject.release();
        subject.expect(&["awake", "asked", "dropped", "failed: the display was lost", SECOND_RUN]);
        subject.release();
        subject.program.expect_success();
    }
}

#[test]
fn a_driver_that_hangs_on_a_lost_display_does_not_keep_the_process_alive() {
    let display = Display::start();
    let (mut subject, _) = Subject::open(&display, subject("spinner").envs([GPU, NO_VULKAN]));
    subject.release();
    drop(display);
    eventually("the program to end", || subject.program.0.try_wait().unwrap());
}

#[test]
fn the_run_fails_in_the_same_way_when_the_wayland_compositor_ends() {
    let sway = Sway::start();
    let subject = Subject::start(sway.connect(&mut subject("still")).envs([CPU]));
    eventually("the window", || sway.windows().pop());
    subject.program.expect_asleep();
    drop(sway);
    subject.expect(&["asked", "dropped", "failed: the display was lost", SECOND_RUN]);
}

#[test]
fn a_panic_in_the_view_unwinds_out_of_the_run_and_takes_the_window_and_the_threads_with_it() {
    let display = Display::start();
    let (subject, window) = Subject::open(&display, subject("spinner").envs([CPU]).stderr(Stdio::null()));
    expect_spinning(&window);
    let has_threads = || ["window", "compositor"].map(|name| subject.program.has_thread(name));
    assert_eq!(has_threads(), [true; 2]);
    window.tell("mousemove --window", "250 20 click 1");
    subject.expect(&["dropped", "unwound", SECOND_RUN]);
    eventually("all to go", || (!window.is_shown() && has_threads() == [false; 2]).then_some(()));
}

#[test]
fn a_spinner_wakes_the_window_only_while_it_is_in_view() {
    let display = Display::start();
    let (subject, window) = Subject::open(&display, subject("far-spinner").envs([CPU]));
    subject.program.expect_asleep();

    window.tell("mousemove --window", "100 200 click --repeat 40 --delay 5 5");
    let mut seen = std::collections::HashSet::new();
    eventually("the spinner to turn at the end of the list", || {
        let screen = window.capture();
        if screen.get_pixel(200, 395)[1] != 100 {
            seen.insert(image::imageops::crop_imm(&screen, 0, 360, 380, 40).to_image().into_raw());
        }
        (seen.len() > 10).then_some(())
    });
    display.xdotool("click --repeat 3 --delay 5 4");
    subject.program.expect_asleep();
}

#[test]
fn a_wayland_window_is_paced_by_the_monitor_that_it_comes_onto() {
    let sway = Sway::start();
    sway.tell("output HEADLESS-1 mode --custom 800x600@120Hz");
    // A floating window keeps its size, so no resize follows its opening.
    sway.tell("for_window [title=subject] floating enable");
    let mut command = subject("spinner");
    sway.connect(&mut command).envs([CPU, ("RUST_LOG", "tilepane=debug")]).stderr(Stdio::piped());
    let mut program = Running::start(command.stdout(Stdio::null()));
    let log = BufReader::new(program.0.stderr.take().unwrap());
    let reading =
        std::thread::spawn(|| log.lines().map_while(Result::ok).any(|line| line.contains("120000")));
    eventually("the rate to be logged", || reading.is_finished().then_some(()));
    assert!(reading.join().unwrap());
}
