//! A harness that gets the same input as the real window, and so says what the screen must show.

use std::path::Path;

use image::RgbaImage;
use tilepane::testing::Harness;

use crate::gallery::Gallery;
use crate::process::within_patience;

/// The back ends round blends differently.
const TOLERANCE: u8 = 4;

pub(crate) type Twin = Harness<'static, Gallery>;

/// Unless it is told to be `dark`, it follows the system, as the real gallery does.
pub(crate) fn twin(page: &str, dark: bool) -> Twin {
    Gallery::new(page, dark.then_some(true)).harness().backend(tilepane::Backend::Cpu)
}

#[track_caller]
pub(crate) fn expect_screen(step: &str, twin: &mut Twin, capture: impl FnMut() -> RgbaImage) {
    expect_picture(step, &twin.image(), capture);
}

/// Waits until `capture` gives this picture. A failure saves both.
#[track_caller]
pub(crate) fn expect_picture(step: &str, expected: &RgbaImage, mut capture: impl FnMut() -> RgbaImage) {
    let alike = |actual: &RgbaImage| {
        actual.dimensions() == expected.dimensions()
            && actual.iter().zip(expected.iter()).all(|(a, b)| a.abs_diff(*b) <= TOLERANCE)
    };
    if within_patience(|| alike(&capture()).then_some(())).is_none() {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        capture().save(folder.join(format!("{step} actual.png"))).unwrap();
        expected.save(folder.join(format!("{step} expected.png"))).unwrap();
        panic!("the screen is wrong after \"{step}\". See {}", folder.display());
    }
}
