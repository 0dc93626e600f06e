//! Real touches under Xorg, and a touchpad's momentum under sway.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::thread::sleep;

use image::RgbaImage;
use tilepane::prelude::*;

use crate::process::{CPU, eventually, gallery};
use crate::subject::{Subject, expect_top_row, subject};
use crate::sway::Sway;
use crate::touch_screen::{Phase, TouchScreen};
use crate::twin::twin;

/// The row at the top of the subject's list.
fn top_row(screen: &RgbaImage) -> u8 {
    screen.get_pixel(10, 41)[0] / 2
}

/// Flicks until the list goes further than the 3 rows of a flick. On a loaded machine one may come too slowly to fling.
fn expect_momentum(subject: &Subject, capture: impl Fn() -> RgbaImage, flick: impl Fn()) {
    eventually("a fling", || {
        let before = top_row(&capture());
        flick();
        let mut last = subject.program.wake_ups();
        eventually("the list to stop", || {
            sleep(ms(300));
            (std::mem::replace(&mut last, subject.program.wake_ups()) == last).then_some(())
        });
        (top_row(&capture()) > before + 5).then_some(())
    });
    subject.program.expect_asleep();
}

#[test]
fn a_finger_taps_swipes_and_flings() {
    let screen = TouchScreen::start();
    let (subject, window) = Subject::open(&screen.display, subject("still").envs([CPU]));
    screen.tap(vec2(100.0, 140.0));
    subject.expect(&["row 2 count 1"]);

    let flick = || {
        screen.touch(0, Phase::Down, vec2(100.0, 300.0));
        for step in 1..=8 {
            sleep(ms(8));
            screen.touch(0, Phase::Moved, vec2(100.0, 300.0 - 15.0 * step as f32));
        }
        screen.touch(0, Phase::Up, vec2(100.0, 180.0));
    };
    screen.touch(0, Phase::Down, vec2(100.0, 300.0));
    screen.touch(0, Phase::Moved, vec2(100.0, 220.0));
    expect_top_row(&window, 2);
    screen.touch(0, Phase::Moved, vec2(100.0, 380.0));
    screen.touch(0, Phase::Up, vec2(100.0, 380.0));
    expect_top_row(&window, 0);
    screen.tap(vec2(100.0, 60.0));
    subject.expect(&["row 0 count 1"]);
    expect_momentum(&subject, || window.capture(), flick);
}

#[test]
fn two_fingers_pinch_and_a_long_press_opens_a_menu_as_in_the_harness() {
    let screen = TouchScreen::start();
    let window = screen.display.open(gallery().args(["--page", "touch"]).envs([CPU]));
    let twin = &mut twin("touch", false);
    window.expect("open the touch page", twin);

    // The photo ends at its greatest size, which hides how the screen rounds positions.
    let center = twin.get("Photo").rect().center().floor();
    for (phase, reach) in [(Phase::Down, 20.0), (Phase::Moved, 120.0), (Phase::Up, 120.0)] {
        screen.touch(0, phase, center - Vec2::X * reach);
        screen.touch(1, phase, center + Vec2::X * reach);
    }
    twin.get("Photo").pinch(6);
    twin.advance(ms(1000));
    let is_photo = |image: &RgbaImage, offset: Vec2| {
        let pixel = image.get_pixel((center + offset).x as u32, (center + offset).y as u32);
        pixel[2] > pixel[0].saturating_add(60)
    };
    let corners = [vec2(-150.0, 80.0), vec2(150.0, -80.0)];
    assert!(corners.iter().all(|&corner| is_photo(&twin.image(), corner)));
    eventually("a larger photo", || {
        corners.iter().all(|&corner| is_photo(&window.capture(), corner)).then_some(())
    });

    let album = twin.get("Album 1").rect().center().floor();
    twin.get("Album 1").long_press();
    twin.advance(ms(1000));
    let inside = twin.get("Favourite").rect().min.as_uvec2() + 6;
    let expected = *twin.image().get_pixel(inside.x, inside.y);
    assert_ne!(*window.capture().get_pixel(inside.x, inside.y), expected);
    screen.touch(0, Phase::Down, album);
    eventually("the menu", || (*window.capture().get_pixel(inside.x, inside.y) == expected).then_some(()));
    screen.touch(0, Phase::Up, album);
    window.program.expect_asleep();
}

#[test]
fn a_tap_leaves_no_hover() {
    let screen = TouchScreen::start();
    let window = screen.display.open(gallery().envs([CPU]));
    let twin = &mut twin("controls", false);
    window.expect("open for a tap", twin);
    for page in ["Forms", "Menus", "Dark theme"] {
        screen.tap(twin.get(named(page).nth(0)).rect().center());
        twin.get(named(page).nth(0)).tap();
        twin.advance(ms(1000));
        window.expect("tap a page", twin);
    }
}

/// A pointer of wlroots's virtual pointer protocol.
struct Touchpad(UnixStream);

impl Touchpad {
    const MANAGER: &[u8; 32] = b"zwlr_virtual_pointer_manager_v1\0";
    /// The objects, after the display, and the pointer's requests.
    const REGISTRY: u32 = 2;
    const POINTER: u32 = 4;
    const MOVE_TO: u32 = 1;
    const AXIS: u32 = 3;
    const FRAME: u32 = 4;
    const AXIS_SOURCE: u32 = 5;
    const AXIS_STOP: u32 = 6;

    fn plug_into(sway: &Sway) -> Self {
        let (pad, mut heard) = (Self(sway.socket()), Vec::new());
        pad.request(1, 1, &[Self::REGISTRY]);
        let at = eventually("the protocol", || {
            let mut bytes = [0; 4096];
            let count = (&pad.0).read(&mut bytes).unwrap();
            heard.extend(&bytes[..count]);
            heard.windows(32).position(|name| name == Self::MANAGER)
        });
        let words =
            |bytes: &[u8]| bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes).collect::<Vec<_>>();
        pad.request(Self::REGISTRY, 0, &[words(&heard[at - 8..at + 32]), vec![1, 3]].concat());
        pad.request(3, 0, &[0, Self::POINTER]);
        pad
    }

    fn request(&self, object: u32, opcode: u32, arguments: &[u32]) {
        let header = [object, (8 + 4 * arguments.len() as u32) << 16 | opcode];
        let bytes: Vec<u8> = header.iter().chain(arguments).flat_map(|word| word.to_ne_bytes()).collect();
        (&self.0).write_all(&bytes).unwrap();
    }

    /// One frame of scrolling by fingers.
    fn scroll(&self, opcode: u32, arguments: &[u32]) {
        self.request(Self::POINTER, opcode, arguments);
        self.request(Self::POINTER, Self::AXIS_SOURCE, &[1]);
        self.request(Self::POINTER, Self::FRAME, &[]);
    }
}

#[test]
fn a_touchpad_has_momentum_on_wayland() {
    let sway = Sway::start();
    let pad = Touchpad::plug_into(&sway);
    let subject = Subject::start(sway.connect(&mut subject("still")).envs([CPU]));
    eventually("the list", || (sway.capture().get_pixel(10, 41).0 == [0, 100, 200, 255]).then_some(()));
    expect_momentum(
        &subject,
        || sway.capture(),
        || {
            pad.request(Touchpad::POINTER, Touchpad::MOVE_TO, &[0, 1, 5, 10, 10]);
            pad.request(Touchpad::POINTER, Touchpad::FRAME, &[]);
            for _ in 0..8 {
                sleep(ms(8));
                pad.scroll(Touchpad::AXIS, &[0, 0, 15 * 256]);
            }
            pad.scroll(Touchpad::AXIS_STOP, &[0, 0]);
        },
    );
}
