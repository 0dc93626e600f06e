//! Averages a large PNG down as its rows come, so that it is never in memory whole.

use std::io::{Cursor, ErrorKind};

use glam::UVec2;
use image::RgbaImage;
use png::{Decoder, DecodingError, Transformations};

/// Gives premultiplied pixels. The file must not be interlaced, nor smaller than `wanted`.
pub(super) fn shrink_png(bytes: &[u8], wanted: UVec2) -> Result<RgbaImage, DecodingError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    let (stored, channels) = (UVec2::from(reader.info().size()), reader.output_color_type().0.samples());
    let (columns, rows) = (shares(stored.x, wanted.x), shares(stored.y, wanted.y));

    let mut image = RgbaImage::new(wanted.x, wanted.y);
    let mut sums = vec![[0; 4]; columns.len()];
    for (pixels, height) in image.rows_mut().zip(rows) {
        for _ in 0..height {
            let mut row = reader.next_row()?.ok_or(std::io::Error::from(ErrorKind::UnexpectedEof))?.data();
            for (sum, width) in sums.iter_mut().zip(&columns) {
                add(sum, row.split_off(..width * channels).unwrap_or_default(), channels);
            }
        }
        for ((pixel, sum), width) in pixels.zip(&mut sums).zip(&columns) {
            let weight = 255 * (width * height) as u64;
            pixel.0 = std::mem::take(sum).map(|total| ((total + weight / 2) / weight) as u8);
        }
    }
    Ok(image)
}

/// Divides `length` into `parts` that differ by at most one.
fn shares(length: u32, parts: u32) -> Vec<usize> {
    let edge = |part: u32| u64::from(part) * u64::from(length) / u64::from(parts);
    (0..parts).map(|part| (edge(part + 1) - edge(part)) as usize).collect()
}

/// Adds up red, green, blue and 255, each times its pixel's alpha.
fn add(sum: &mut [u64; 4], samples: &[u8], channels: usize) {
    for pixel in samples.chunks_exact(channels) {
        let (red, green, blue, alpha) = match *pixel {
            [grey] => (grey, grey, grey, 255),
            [grey, alpha] => (grey, grey, grey, alpha),
            [red, green, blue] => (red, green, blue, 255),
            [red, green, blue, alpha, ..] => (red, green, blue, alpha),
            [] => continue,
        };
        let alpha = u64::from(alpha);
        *sum = [
            sum[0] + u64::from(red) * alpha,
            sum[1] + u64::from(green) * alpha,
            sum[2] + u64::from(blue) * alpha,
            sum[3] + 255 * alpha,
        ];
    }
}
