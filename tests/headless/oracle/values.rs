//! Random values that widgets and shapes are both made of.

use std::sync::LazyLock;

use fastrand::Rng;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};
use tilepane::prelude::*;
use tilepane::widgets::ImageData;

pub(super) const TEXTS: [&str; 11] = [
    "",
    "a",
    "Hello",
    "Hello, world",
    "Wrap\u{ad}ping text of quite a few words",
    "fjÅg\nÇ",
    "1 -> 2",
    "Wide",
    "abc سلام (12) שלום",
    "😀 한글\tภาษาไทย",
    "1\n2\n3 and a longer line\n4\n5\n6",
];

pub(super) static PICTURE: LazyLock<Image> = LazyLock::new(|| {
    Image::from_fn(37, 23, |x, y| Color::rgba((x * 7) as u8, (y * 11) as u8, 160, 255 - (x * y / 4) as u8))
});

/// A bar that crosses a clear ground.
pub(super) static ANIMATION: LazyLock<ImageData> = LazyLock::new(|| {
    let frames = (0..4).map(|frame| {
        let pixel = |x, y| [200, y as u8 * 9, 40, if x / 10 == frame { 255 } else { 0 }].into();
        Frame::from_parts(RgbaImage::from_fn(37, 23, pixel), 0, 0, Delay::from_numer_denom_ms(30, 1))
    });
    let mut file = Vec::new();
    let mut encoder = GifEncoder::new(&mut file);
    encoder.set_repeat(Repeat::Infinite).unwrap();
    encoder.encode_frames(frames).unwrap();
    drop(encoder);
    ImageData::new(file)
});

pub(super) fn random_text(rng: &mut Rng) -> String {
    TEXTS[rng.usize(..TEXTS.len())].into()
}

pub(super) fn color(rng: &mut Rng) -> Color {
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), if rng.bool() { 255 } else { rng.u8(40..) })
}

pub(super) fn fraction(rng: &mut Rng, most: f32) -> f32 {
    if rng.bool() { (rng.f32() * most).round() } else { rng.f32() * most }
}

pub(super) fn gradient(rng: &mut Rng) -> Gradient<Vec<(f32, Color)>> {
    let stops = vec![(0.0, color(rng)), (rng.f32(), color(rng)), (1.0, color(rng).with_alpha(rng.f32()))];
    match rng.u8(..3) {
        0 => Gradient::linear(rng.i32(0..360), stops),
        1 => Gradient::radial(percent(70), rng.i32(5..60), stops).at(percent(30), 10),
        _ => Gradient::conic(rng.i32(0..360), stops),
    }
}

pub(super) static STREAM: LazyLock<FrameStream> = LazyLock::new(|| {
    let stream = FrameStream::new();
    stream.send_image(PICTURE.clone());
    stream
});
