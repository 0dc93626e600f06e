//! Checks on text that the twin cannot draw, because its font is the system's.

use std::path::Path;

use image::imageops::crop_imm;
use image::{Rgba, RgbaImage};

use crate::display::Window;
use crate::process::within_patience;
use crate::screen_reader::{GREETING, ScreenReader};
use crate::twin::Twin;

pub(crate) fn is_ink(pixel: &Rgba<u8>) -> bool {
    pixel[1] < 200
}

/// Waits until `holds` accepts the window's picture. That is saved either way, to be looked at.
#[track_caller]
pub(crate) fn expect_picture(step: &str, window: &Window, mut holds: impl FnMut(&RgbaImage) -> bool) {
    let mut screen = RgbaImage::new(0, 0);
    let held = within_patience(|| {
        screen = window.capture();
        holds(&screen).then_some(())
    });
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{step}.png"));
    screen.save(&file).unwrap();
    assert!(held.is_some(), "the screen is wrong after \"{step}\". See {}", file.display());
}

/// The pixels of each character of the name in the greeting.
pub(crate) fn greeted(screen: &RgbaImage, reader: &mut ScreenReader) -> Vec<RgbaImage> {
    let boxes: Vec<[u32; 4]> = serde_json::from_value(reader.read(GREETING, "characters")).unwrap();
    let crop = |[x, y, width, height]: [u32; 4]| crop_imm(screen, x, y, width, height).to_image();
    boxes.into_iter().skip(GREETING.1.len()).map(crop).collect()
}

/// Waits until each character of the name in the greeting is neither blank nor as the twin has it, which
/// is the box for a missing glyph.
#[track_caller]
pub(crate) fn expect_system_glyphs(name: &str, window: &Window, reader: &mut ScreenReader, twin: &mut Twin) {
    let greeting = format!("Hello, {name}");
    reader.expect(GREETING, "name", greeting.as_str());
    twin.get(greeting.as_str());
    let boxes = twin.image();
    expect_picture(&format!("greet {name}"), window, |screen| {
        let (drawn, missing) = (greeted(screen, reader), greeted(&boxes, reader));
        drawn.len() == name.chars().count()
            && drawn
                .iter()
                .zip(&missing)
                .all(|(drawn, missing)| drawn.pixels().any(is_ink) && drawn != missing)
    });
}
