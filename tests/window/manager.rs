//! What an X11 window manager does to a window by itself.

use tilepane::prelude::*;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode};
use x11rb::wrapper::ConnectionExt as _;

use crate::display::{Display, Window};
use crate::process::{CPU, eventually, expect_eventually, gallery};
use crate::twin::twin;

/// Minimises or restores as GNOME does, which leaves the window mapped, so that no redraw follows.
fn mark_hidden(display: &Display, window: &Window, is_hidden: bool) {
    let states = Vec::from_iter(is_hidden.then(|| display.atom("_NET_WM_STATE_HIDDEN")));
    let (connection, list) = (&display.connection, display.atom("_NET_WM_STATE"));
    let change = connection.change_property32(PropMode::REPLACE, window.id, list, AtomEnum::ATOM, &states);
    change.unwrap().check().unwrap();
}

/// As the window manager's own key does.
fn switch_fullscreen(display: &Display, window: &Window, on: bool) {
    let request = [on.into(), display.atom("_NET_WM_STATE_FULLSCREEN"), 0, 2, 0];
    let message = ClientMessageEvent::new(32, window.id, display.atom("_NET_WM_STATE"), request);
    let root = display.connection.setup().roots[0].root;
    let sent = display.connection.send_event(false, root, EventMask::SUBSTRUCTURE_REDIRECT, message);
    sent.unwrap().check().unwrap();
}

#[test]
fn a_window_that_stayed_mapped_while_minimised_draws_again_once_restored() {
    let display = Display::start();
    let window = display.open(gallery().envs([CPU]));
    let twin = &mut twin("controls", false);
    window.expect("open to minimise", twin);
    // The focus can come before the mark goes, or after.
    for focus_comes_first in [false, true] {
        mark_hidden(&display, &window, true);
        display.drop_focus();
        window.program.expect_asleep();
        mark_hidden(&display, &window, focus_comes_first);
        window.tell("windowfocus --sync", "");
        window.click(twin, "Save");
        window.expect("click after a restore", twin);
    }
}

#[test]
fn an_animation_rests_while_minimised_and_goes_on_after_a_restore_without_the_focus() {
    let display = Display::start();
    let window = display.open(gallery().args(["--page", "app"]).envs([CPU]));
    window.click(&mut twin("app", false), "Spin");
    display.drop_focus();
    mark_hidden(&display, &window, true);
    window.program.expect_asleep();
    let still = window.capture();
    mark_hidden(&display, &window, false);
    eventually("the spinner to turn", || (window.capture() != still).then_some(()));
}

#[test]
fn the_threads_for_pictures_sleep_and_a_gif_rests_while_minimised() {
    let display = Display::start();
    let window = display.open(gallery().args(["--page", "images"]).envs([CPU]));
    let twin = &mut twin("images", false);
    window.expect("open the pictures", twin);
    window.hover(twin, "Fit");
    twin.scroll_by(0, 4 * 120);
    display.xdotool("click --repeat 4 --delay 10 5");
    twin.advance(ms(5000));
    window.program.expect_asleep();
    assert!(window.program.has_thread("image decoder"));

    window.click(twin, "Play");
    eventually("the GIF to play", || window.program.has_thread("image player").then_some(()));
    display.drop_focus();
    mark_hidden(&display, &window, true);
    window.program.expect_asleep();
    mark_hidden(&display, &window, false);
    let mut pictures = std::collections::HashSet::new();
    eventually("the GIF to go on", || {
        pictures.insert(window.capture());
        (pictures.len() > 5).then_some(())
    });
}

#[test]
fn the_view_knows_of_a_full_screen_that_the_manager_began_or_ended_and_can_undo_it() {
    let display = Display::start();
    let _manager = display.start_window_manager();
    let window = display.open(gallery().args(["--page", "app"]).envs([CPU]));
    let twin = &mut twin("app", false);
    window.expect("open for full screen", twin);
    // Each state is reached by both, and left by both.
    let steps = [(true, true), (false, false), (false, true), (true, false), (false, true), (false, false)];
    for (by_manager, on) in steps {
        if by_manager {
            switch_fullscreen(&display, &window, on);
            twin.get("Full screen").click();
        } else {
            window.click(twin, "Full screen");
        }
        let (width, height) = if on { (1600, 1000) } else { (1080, 720) };
        expect_eventually("the size", (width, height), || window.capture().dimensions());
        twin.resize(width, height);
        window.hover(twin, "tilepane");
        twin.advance(ms(500));
        window.expect("follow the full screen", twin);
    }
}

#[test]
fn the_class_is_the_programs_id() {
    let display = Display::start();
    let window = display.open(gallery().envs([CPU]));
    let class =
        display.connection.get_property(false, window.id, AtomEnum::WM_CLASS, AtomEnum::STRING, 0, 64);
    assert_eq!(class.unwrap().reply().unwrap().value, b"tilepane-gallery\0tilepane-gallery\0");
}
