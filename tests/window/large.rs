//! Windows that are larger than the screen, and than any texture.

use image::{RgbaImage, imageops};
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, GcontextWrapper, Rectangle};

use crate::display::{Display, Window};
use crate::process::{CPU, GPU, NO_VULKAN, eventually, gallery};
use crate::twin::{Twin, expect_picture, twin};

/// Waits until the part of the window that is on the screen is right.
#[track_caller]
fn expect_corner(step: &str, window: &Window, twin: &mut Twin) -> RgbaImage {
    let (width, height) = window.capture().dimensions();
    let expected = imageops::crop_imm(&twin.image(), 0, 0, width, height).to_image();
    expect_picture(step, &expected, || window.capture());
    expected
}

fn resize(window: &Window, twin: &mut Twin, width: u32, height: u32) {
    twin.resize(width, height);
    window.tell("windowsize --sync", &format!("{width} {height}"));
}

/// Mesa's drivers allow 16,384 pixels, and a window that outgrows them goes on with the cpu back end.
fn outgrow_every_texture(name: &str, environment: &[(&str, &str)]) {
    let display = Display::start();
    let window = display.open(gallery().envs(environment.iter().copied()));
    let twin = &mut twin("controls", false);
    window.expect(&format!("open on {name}"), twin);
    for (width, height, page) in [(8193, 400, "Forms"), (400, 17_000, "Controls"), (17_000, 400, "Forms")] {
        resize(&window, twin, width, height);
        expect_corner(&format!("grow to {width}x{height} on {name}"), &window, twin);
        window.click(twin, page);
        expect_corner(&format!("click at {width}x{height} on {name}"), &window, twin);
    }
    resize(&window, twin, 900, 600);
    window.expect(&format!("shrink on {name}"), twin);
    window.program.expect_asleep();
}

#[test]
fn a_window_outgrows_every_texture_on_vulkan() {
    outgrow_every_texture("Vulkan", &[GPU, ("WGPU_BACKEND", "vulkan")]);
}

#[test]
fn a_window_outgrows_every_texture_on_opengl() {
    outgrow_every_texture("OpenGL", &[GPU, NO_VULKAN]);
}

#[test]
fn a_caret_and_a_letter_send_only_their_own_pixels_of_a_4k_window() {
    const GREEN: [u8; 4] = [0, 255, 0, 255];
    let display = Display::start();
    let window = display.open(gallery().envs([CPU]));
    let twin = &mut twin("controls", false);
    resize(&window, twin, 3840, 2160);
    window.click(twin, "Your name");
    let with_caret = expect_corner("focus in a 4K window", &window, twin);

    // Another client's ink stays on the window until the program presents over it.
    let field = twin.get("Your name").rect().union(twin.get("Hello, stranger").rect()).inflated(4.0);
    let [top, bottom] = [field.min.y, field.max.y].map(|y| y as u16);
    let above = Rectangle { x: 0, y: 0, width: 3840, height: top };
    let below = Rectangle { y: bottom as i16, height: 2160, ..above };
    let pen = CreateGCAux::new().foreground(0x00ff00);
    let pen = GcontextWrapper::create_gc(&display.connection, window.id, &pen).unwrap();
    display
        .connection
        .poly_fill_rectangle(window.id, pen.gcontext(), &[above, below])
        .unwrap()
        .check()
        .unwrap();
    let strip = |image: &RgbaImage| {
        imageops::crop_imm(image, 0, top.into(), image.width(), (bottom - top).into()).to_image()
    };

    eventually("the caret to blink", || (strip(&window.capture()) != strip(&with_caret)).then_some(()));
    display.xdotool("key a");
    twin.type_text("a");
    let typed = imageops::crop_imm(&twin.image(), 0, 0, with_caret.width(), with_caret.height()).to_image();
    expect_picture("type in a 4K window", &strip(&typed), || strip(&window.capture()));
    display.drop_focus();
    window.program.expect_asleep();
    let shown = window.capture();
    let others = shown.enumerate_pixels().filter(|&(_, y, _)| !(top.into()..bottom.into()).contains(&y));
    assert_eq!(others.filter(|(.., pixel)| pixel.0 != GREEN).count(), 0);
}
