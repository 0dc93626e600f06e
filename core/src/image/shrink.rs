//! Filters a picture down as its rows come, so that a large one is never in memory whole.
//!
//! The filter is Catmull-Rom's cubic, widened by the ratio of the sizes. A plain average would let fine stripes
//! through as moiré. It uses only arithmetic that every processor rounds alike.

use std::collections::VecDeque;
use std::io::{Cursor, ErrorKind};

use glam::{UVec2, Vec4};
use image::RgbaImage;
use png::{Decoder, DecodingError, Transformations};

/// How many of the new pixels along an axis an old one counts towards.
const REACH: usize = 4;

/// Steps through the old pixels along one axis.
#[derive(Clone, Copy)]
struct Walk {
    /// How far the next one's centre is past that of a new pixel, of which `period` is one.
    phase: i64,
    step: i64,
    period: i64,
    unit: f32,
    /// The first of the new pixels that it counts towards. It starts before the edge.
    first: i64,
    /// The weights that those have had.
    totals: Vec4,
}

impl Walk {
    fn new(old: u32, new: u32) -> Self {
        let (old, new) = (i64::from(old), i64::from(new));
        let unit = 0.5 / old as f32;
        Self { phase: old + new, step: 2 * new, period: 2 * old, unit, first: -2, totals: Vec4::ZERO }
    }

    /// Whether the next old pixel is beyond the reach of the first new one.
    #[inline]
    fn is_past_first(&self) -> bool {
        self.phase >= self.period
    }

    /// Goes on to the next new pixel. Returns the total weight of the last, unless that was before the edge.
    #[inline]
    fn advance(&mut self) -> Option<f32> {
        let total = self.totals.x;
        self.totals = Vec4::new(self.totals.y, self.totals.z, self.totals.w, 0.0);
        (self.phase, self.first) = (self.phase - self.period, self.first + 1);
        (self.first > 0).then_some(total)
    }

    /// Takes an old pixel, and returns its weight in each of the new ones.
    #[inline]
    fn weights(&mut self) -> Vec4 {
        const CUBIC: Vec4 = Vec4::new(-0.5, 1.5, -1.5, 0.5);
        const SQUARE: Vec4 = Vec4::new(1.0, -2.5, 2.0, -0.5);
        const LINEAR: Vec4 = Vec4::new(-0.5, 0.0, 0.5, 0.0);
        let share = self.phase as f32 * self.unit;
        let weights = ((CUBIC * share + SQUARE) * share + LINEAR) * share + Vec4::Y;
        self.phase += self.step;
        self.totals += weights;
        weights
    }
}

struct Shrinker {
    size: UVec2,
    across: Walk,
    down: Walk,
    /// The sums for the new rows that are in reach.
    rows: VecDeque<Vec<Vec4>>,
    bytes: Vec<u8>,
    is_premultiplied: bool,
}

impl Shrinker {
    /// The new size must not be larger either way.
    fn new(old: UVec2, size: UVec2, is_premultiplied: bool) -> Self {
        let (across, down) = (Walk::new(old.x, size.x), Walk::new(old.y, size.y));
        let bytes = Vec::with_capacity(4 * size.x as usize * size.y as usize);
        Self { size, across, down, rows: VecDeque::new(), bytes, is_premultiplied }
    }

    fn add_row(&mut self, pixels: impl Iterator<Item = Vec4>) {
        if self.down.is_past_first() {
            self.finish_row();
        }
        let (weights, first) = (self.down.weights().to_array(), self.down.first);
        let count = (first + REACH as i64).min(self.size.y.into()) - first.max(0);
        self.rows.resize_with(count as usize, || vec![Vec4::ZERO; self.size.x as usize]);
        let (rows, weights) = (self.rows.make_contiguous(), &weights[(-first).max(0) as usize..]);
        let (mut across, mut sums) = (self.across, [Vec4::ZERO; REACH]);
        let mut finish_pixel = |across: &mut Walk, sums: &mut [Vec4; REACH]| {
            if let Some(total) = across.advance() {
                let (column, pixel) = (across.first as usize - 1, sums[0] / total);
                rows.iter_mut().zip(weights).for_each(|(row, weight)| row[column] += pixel * *weight);
            }
            *sums = [sums[1], sums[2], sums[3], Vec4::ZERO];
        };
        for pixel in pixels {
            if across.is_past_first() {
                finish_pixel(&mut across, &mut sums);
            }
            let ([a, b, c, d], weights) = (sums, across.weights());
            sums =
                [a + pixel * weights.x, b + pixel * weights.y, c + pixel * weights.z, d + pixel * weights.w];
        }
        while across.first < self.size.x.into() {
            finish_pixel(&mut across, &mut sums);
        }
    }

    fn finish_row(&mut self) {
        let Some(total) = self.down.advance() else { return };
        for sum in self.rows.pop_front().unwrap_or_default() {
            // The filter overshoots at an edge, and no colour may exceed its alpha.
            let pixel = sum / total + 0.5;
            let pixel = if self.is_premultiplied { pixel.min(Vec4::splat(pixel.w)) } else { pixel };
            self.bytes.extend([pixel.x as u8, pixel.y as u8, pixel.z as u8, pixel.w as u8]);
        }
    }

    /// Takes a row with one to four samples for each pixel: grey or colours, and then any straight alpha.
    fn add_samples(&mut self, samples: &[u8], channels: usize) {
        let faded = |color: [u8; 3], alpha: u8| {
            to_floats([color[0], color[1], color[2], u8::MAX]) * (f32::from(alpha) / 255.0)
        };
        match channels {
            1 => self.add_row(samples.iter().map(|&grey| to_floats([grey, grey, grey, u8::MAX]))),
            2 => self.add_row(samples.as_chunks().0.iter().map(|&[grey, alpha]| faded([grey; 3], alpha))),
            3 => self.add_row(samples.as_chunks().0.iter().map(|&[r, g, b]| to_floats([r, g, b, u8::MAX]))),
            _ => self.add_row(samples.as_chunks().0.iter().map(|&[r, g, b, alpha]| faded([r, g, b], alpha))),
        }
    }

    fn finish(mut self) -> RgbaImage {
        while !self.rows.is_empty() {
            self.finish_row();
        }
        RgbaImage::from_raw(self.size.x, self.size.y, self.bytes).unwrap_or_default()
    }
}

#[inline]
fn to_floats([r, g, b, a]: [u8; 4]) -> Vec4 {
    Vec4::new(r.into(), g.into(), b.into(), a.into())
}

/// Filters each of four channels by itself, unless the last is an alpha that the others are multiplied by.
pub(super) fn shrink_channels(pixels: &RgbaImage, wanted: UVec2, is_premultiplied: bool) -> RgbaImage {
    if pixels.is_empty() {
        return RgbaImage::new(wanted.x, wanted.y);
    }
    let mut shrinker = Shrinker::new(pixels.dimensions().into(), wanted, is_premultiplied);
    for row in pixels.as_chunks().0.chunks_exact(pixels.width() as usize).take(pixels.height() as usize) {
        shrinker.add_row(row.iter().copied().map(to_floats));
    }
    shrinker.finish()
}

/// Takes rows of grey or colours with or without straight alpha, and gives premultiplied pixels.
pub(super) fn shrink_samples(samples: &[u8], size: UVec2, channels: usize, wanted: UVec2) -> RgbaImage {
    let mut shrinker = Shrinker::new(size, wanted, true);
    samples.chunks_exact(size.x as usize * channels).for_each(|row| shrinker.add_samples(row, channels));
    shrinker.finish()
}

/// Gives premultiplied pixels. The file must not be interlaced, nor smaller than `wanted`.
pub(super) fn shrink_png(bytes: &[u8], wanted: UVec2) -> Result<RgbaImage, DecodingError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    let (stored, channels) = (UVec2::from(reader.info().size()), reader.output_color_type().0.samples());
    let mut shrinker = Shrinker::new(stored, wanted, true);
    for _ in 0..stored.y {
        let row = reader.next_row()?.ok_or(std::io::Error::from(ErrorKind::UnexpectedEof))?;
        shrinker.add_samples(row.data(), channels);
    }
    Ok(shrinker.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_colour_stays_itself_at_any_size() {
        let color = image::Rgba([200, 3, 77, 201]);
        for (old, new) in (1..12).flat_map(|old| (1..=old).map(move |new| (old, new))) {
            let shrunk = shrink_channels(&RgbaImage::from_pixel(old, 12, color), UVec2::new(new, old), true);
            assert_eq!(shrunk, RgbaImage::from_pixel(new, old, color));
        }
    }

    #[test]
    fn a_side_that_keeps_its_length_is_not_blurred() {
        let columns =
            |height| RgbaImage::from_fn(9, height, |x, _| image::Rgba([x as u8 % 2 * 255, 0, 0, 255]));
        assert_eq!(shrink_channels(&columns(8), UVec2::new(9, 3), true), columns(3));
    }

    #[test]
    fn overshoot_leaves_no_colour_above_its_alpha() {
        let edge =
            RgbaImage::from_fn(20, 1, |x, _| image::Rgba(if x < 9 { [128; 4] } else { [0, 0, 0, 255] }));
        let shrunk = shrink_channels(&edge, UVec2::new(10, 1), true);
        assert!(shrunk.pixels().all(|pixel| pixel[0] <= pixel[3]), "{shrunk:?}");
    }
}
