//! Filters on a whole surface, with transparency beyond it. Sums are integers, so a pixel does not
//! depend on where the surface starts.

use tilepane_core::glam::{IVec2, IVec4, Vec2Swizzles, Vec3};

use super::blend::{blend_row, pack, scale, unpack};
use super::pixmap::Pixmap;
use crate::backend::{BoxBlur, FilterStep};

/// The bits of fraction that are kept between the passes of a blur.
const FRACTION: u32 = 6;

pub(super) fn apply(surface: &mut Pixmap, filters: &[FilterStep]) {
    for filter in filters {
        match *filter {
            FilterStep::Blur(blur) => *surface = blurred(surface, blur),
            FilterStep::DropShadow(offset, blur, color) => {
                let (mut shadow, color) = (Pixmap::new(surface.size()), pack(color.premultiplied()));
                let positions =
                    (0..surface.size().y).flat_map(|y| (0..surface.size().x).map(move |x| IVec2::new(x, y)));
                for (position, pixel) in positions.zip(shadow.pixels_mut()) {
                    *pixel = scale(color, (surface.get(position - offset) >> 24) as u8);
                }
                let original = std::mem::replace(surface, blurred(&shadow, blur));
                blend_row(surface.pixels_mut(), original.pixels(), u8::MAX);
            }
            FilterStep::Recolor(matrix, offset) => {
                for pixel in surface.pixels_mut().iter_mut().filter(|pixel| **pixel != 0) {
                    let color = unpack(*pixel);
                    let recolored = (matrix * color.truncate() + offset * color.w)
                        .clamp(Vec3::ZERO, Vec3::splat(color.w));
                    *pixel = pack(recolored.extend(color.w));
                }
            }
        }
    }
}

fn blurred(surface: &Pixmap, [across, down]: [BoxBlur; 2]) -> Pixmap {
    blurred_and_transposed(&blurred_and_transposed(surface, across), down)
}

/// Blurs each row, and writes it as a column.
fn blurred_and_transposed(surface: &Pixmap, blur: BoxBlur) -> Pixmap {
    let (width, height) = (surface.size().x as usize, surface.size().y as usize);
    let (mut result, reach) = (Pixmap::new(surface.size().yx()), blur.radius as usize + 1);
    // Each pass leaves a line shorter by its reach at both ends.
    let (mut line, mut next) = (Vec::new(), Vec::new());
    let share = 1.0 / ((2 * blur.radius + 1) * 256 + 2 * blur.edge) as f32;
    for (y, row) in surface
        .pixels()
        .chunks_exact(width)
        .enumerate()
        .filter(|(_, row)| row.iter().any(|pixel| *pixel != 0))
    {
        let padding = std::iter::repeat_n(IVec4::ZERO, 3 * reach);
        line.clear();
        line.extend(
            padding
                .clone()
                .chain(row.iter().map(|pixel| IVec4::from(pixel.to_le_bytes().map(i32::from)) << FRACTION))
                .chain(padding),
        );
        for _ in 0..3 {
            let mut sum: IVec4 = line[..2 * reach - 1].iter().sum();
            next.clear();
            next.extend(line.windows(2 * reach + 1).map(|window| {
                let (first, last) = (window[0], window[2 * reach]);
                sum += window[2 * reach - 1] - first;
                ((sum * 256 + (first + last) * blur.edge).as_vec4() * share + 0.5).as_ivec4()
            }));
            std::mem::swap(&mut line, &mut next);
        }
        for (pixel, value) in result.pixels_mut()[y..].iter_mut().step_by(height).zip(&line) {
            *pixel = u32::from_le_bytes(
                ((value + (1 << (FRACTION - 1))) >> FRACTION).to_array().map(|channel| channel as u8),
            );
        }
    }
    result
}
