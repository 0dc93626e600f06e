//! Picture files that are cut short, damaged, or far larger than they look.

use std::io::{Cursor, Write};

use image::{ImageFormat, Rgb, RgbImage};
use tilepane::ImageError;
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::ImageData;

use super::cap::Cap;
use crate::support::{ShowEmpty, block, pixel, window};

const CAP: Cap = Cap { mebibytes: 192, seconds: 4 };
const FORMATS: [(&str, ImageFormat); 6] = [
    ("PNG", ImageFormat::Png),
    ("JPEG", ImageFormat::Jpeg),
    ("WebP", ImageFormat::WebP),
    ("GIF", ImageFormat::Gif),
    ("BMP", ImageFormat::Bmp),
    ("ICO", ImageFormat::Ico),
];

/// A picture of 100 by 100 above a red box.
pub(super) fn viewer() -> Harness<'static, ImageData> {
    window(ImageData::new(Vec::new()), |data, ui| {
        image(&*data).name("Picture").size(100, 100).show(ui);
        block("Next", 50, 20, Color::RED).empty(ui);
    })
    .size(120, 120)
}

/// Shows a file, and gives the reason that stands in its place, or nothing.
#[track_caller]
pub(super) fn refusal(app: &mut Harness<ImageData>, file: &[u8]) -> String {
    *app.state_mut() = ImageData::new(file.to_vec());
    assert_eq!(pixel(app, 5, 110), Color::RED);
    let reason = app.get("Picture").value();
    assert!(!reason.contains("panicked") && reason != "Loading", "{reason}");
    reason.trim_start_matches("Cannot show the image: ").to_owned()
}

/// Changes one to four bytes.
pub(super) fn damaged(file: &[u8], seed: u64) -> Vec<u8> {
    let (mut rng, mut file) = (fastrand::Rng::with_seed(seed), file.to_vec());
    for _ in 0..rng.usize(1..=4) {
        let at = rng.usize(..file.len());
        file[at] ^= rng.u8(1..);
    }
    file
}

fn sample(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let pixels = RgbImage::from_fn(24, 16, |x, y| Rgb([(x * 10) as u8, (y * 15) as u8, (x * y) as u8]));
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn a_file_that_is_cut_at_any_length_says_so() {
    CAP.run_each(FORMATS, |format| {
        let (file, mut app) = (sample(format), viewer());
        let whole = Image::decode(&file).unwrap();
        for length in 0..file.len() {
            match Image::decode(&file[..length]) {
                // Only what follows the pixels is missing.
                Ok(image) => assert!(image.premultiplied_bytes() == whole.premultiplied_bytes(), "{length}"),
                Err(ImageError::UnknownFormat | ImageError::Unsupported(_)) if length < 12 => {}
                Err(error) => assert!(matches!(error, ImageError::Truncated), "{length}: {error}"),
            }
        }
        for length in (12..file.len() - 20).step_by(23) {
            assert_eq!(refusal(&mut app, &file[..length]), "it is cut short");
        }
    });
}

#[test]
fn a_damaged_file_is_a_picture_or_an_error() {
    CAP.run_each(FORMATS, |format| {
        let (file, mut app) = (sample(format), viewer());
        let refused = (0..3000).filter(|&seed| Image::decode(&damaged(&file, seed)).is_err()).count();
        assert!(refused > if format == ImageFormat::Bmp { 50 } else { 300 }, "{refused}");
        for seed in 0..40 {
            let reason = refusal(&mut app, &damaged(&file, seed));
            assert!(reason.is_empty() || reason.starts_with("it is "), "{reason}");
        }
    });
}

/// A PNG whose header says this, followed by `chunks`.
fn png_of(width: u32, height: u32, chunks: &[([u8; 4], &[u8])]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header().unwrap();
    chunks.iter().for_each(|&(kind, data)| writer.write_chunk(png::chunk::ChunkType(kind), data).unwrap());
    drop(writer);
    file
}

/// The zlib stream of a transparent RGBA picture, which is all zeros.
fn zeros(width: u32, height: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().unwrap();
    let mut stream = writer.stream_writer_with_size(16 << 20).unwrap();
    let row = vec![0; width as usize * 4];
    (0..height).for_each(|_| stream.write_all(&row).unwrap());
    stream.finish().unwrap();
    drop(writer);
    // The signature and the header come before the only chunk of data, and the end after it.
    file[41..file.len() - 16].to_vec()
}

fn jpeg_of(width: u16, height: u16, padding: usize) -> Vec<u8> {
    let mut file = sample(ImageFormat::Jpeg);
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    file[frame + 5..frame + 9].copy_from_slice(&[height.to_be_bytes(), width.to_be_bytes()].concat());
    file.splice(file.len() - 2..file.len() - 2, std::iter::repeat_n(0, padding));
    file
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "the refusal comes from the cap on memory, which only Linux has"
)]
fn a_declared_size_takes_no_memory_until_the_data_bears_it_out() {
    fn hollow(width: u32, height: u32) -> Vec<u8> {
        png_of(width, height, &[(*b"IDAT", &zeros(4, 4))])
    }
    type Make = fn() -> Vec<u8>;
    let files: [(_, (Make, _)); 7] = [
        ("giant PNG", (|| hollow(100_000, 100_000), "it is too large, at 100000 × 100000 pixels")),
        ("widest PNG", (|| hollow(i32::MAX as u32, 1), "it is too large, at 2147483647 × 1 pixels")),
        ("hollow PNG", (|| hollow(16_384, 16_384), "it is cut short")),
        ("hollow strip", (|| hollow(100_000_000, 1), "it is cut short")),
        ("giant JPEG", (|| jpeg_of(65_535, 65_535, 0), "it is too large, at 65535 × 65535 pixels")),
        ("hollow JPEG", (|| jpeg_of(16_384, 16_384, 0), "it is cut short")),
        ("padded JPEG", (|| jpeg_of(16_384, 16_384, 2 << 20), "it is too large, at 16384 × 16384 pixels")),
    ];
    CAP.run_each(files, |(file, expected)| {
        assert_eq!(refusal(&mut viewer(), &file()), expected);
        assert!(Image::decode(&file()).is_err());
    });
}

#[test]
#[cfg_attr(
    not(target_os = "linux"),
    ignore = "the refusal comes from the cap on memory, which only Linux has"
)]
fn a_small_png_that_inflates_beyond_the_memory_is_shown_small_or_refused() {
    CAP.run(|| {
        // Two colours with alpha, at one bit a pixel: 256 MiB once they are RGBA.
        const SIDE: u32 = 8192;
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::One);
        encoder.set_palette(vec![0, 0, 255, 0, 255, 0]);
        encoder.set_trns(vec![255, 0]);
        encoder.set_compression(png::Compression::Fastest);
        // Blue above, and below it stripes of blue and of a green that is invisible.
        let half = (SIDE * SIDE / 16) as usize;
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&[vec![0; half], vec![0x55; half]].concat())
            .unwrap();

        let mut app = viewer();
        assert_eq!(refusal(&mut app, &file), "");
        assert_eq!(pixel(&mut app, 50, 20), Color::rgb(0, 0, 255));
        crate::support::assert_near(pixel(&mut app, 50, 80), Color::rgb(127, 127, 255));
        assert_eq!(refusal(&mut app, &file[..file.len() - 500]), "it is cut short");
        assert!(matches!(Image::decode(&file), Err(ImageError::TooLarge { width: SIDE, height: SIDE })));
    });
}

#[test]
fn data_that_inflates_beside_the_pixels_is_not_kept() {
    CAP.run(|| {
        let (bomb, pixels) = (zeros(8192, 8192), zeros(4, 4));
        let named = [&b"name\0\0"[..], &bomb].concat();
        for extra in [*b"iCCP", *b"zTXt"] {
            assert_eq!(refusal(&mut viewer(), &png_of(4, 4, &[(extra, &named), (*b"IDAT", &pixels)])), "");
        }
        assert_eq!(refusal(&mut viewer(), &png_of(4, 4, &[(*b"IDAT", &bomb)])), "");
    });
}

#[test]
fn a_few_bytes_cannot_ask_for_a_giant_canvas_or_frame() {
    fn gif(canvas: u16, frame: u16, frames: usize) -> Vec<u8> {
        let [canvas, frame] = [canvas, frame].map(|side| side.to_le_bytes().repeat(2));
        let frame = [b",\0\0\0\0", &frame[..], b"\0\x02\x02\x44\x01\0"].concat();
        [b"GIF89a", &canvas[..], b"\x80\0\0\0\0\xff\0\0\0", &frame.repeat(frames), b";"].concat()
    }
    fn bmp() -> Vec<u8> {
        let mut file = sample(ImageFormat::Bmp);
        file[18..26].copy_from_slice(&16_000_u32.to_le_bytes().repeat(2));
        file
    }
    type Make = fn() -> Vec<u8>;
    let files: [(_, (Make, _)); 5] = [
        ("giant GIF", (|| gif(65_535, 1, 2), "it is too large, at 65535 × 65535 pixels")),
        ("hollow GIF", (|| gif(16_000, 1, 2), "it is too large, at 16000 × 16000 pixels")),
        ("giant frame", (|| gif(1, 10_000, 2), "it is damaged. ")),
        ("endless GIF", (|| gif(1000, 1, 100_000), "")),
        ("hollow BMP", (bmp, "it is too large, at 16000 × 16000 pixels")),
    ];
    CAP.run_each(files, |(file, expected)| {
        let reason = refusal(&mut viewer(), &file());
        assert!(reason.starts_with(expected) && reason.is_empty() == expected.is_empty(), "{reason}");
    });
}
