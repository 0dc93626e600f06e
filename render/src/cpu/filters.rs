//! Filters on a whole surface, with transparency beyond it. Sums are integers, so a pixel does not
//! depend on where the surface starts.

use tilepane_core::geometry::{DeviceRect, project};
use tilepane_core::glam::{DMat3, IVec2, IVec4, Vec2Swizzles, Vec3, Vec4};

use super::blend::{blend_row, pack, scale, to_factor, unpack};
use super::coverage::mask_share;
use super::effect::{self, SpareGpu};
use super::pixmap::{Pixmap, bilinear, positioned};
use crate::backend::{BoxBlur, Cells, FilterStep, GroupEffect};

/// The bits of fraction that are kept between the passes of a blur.
const FRACTION: u32 = 6;

/// `corner` is where the surface starts in the window. Only effects need the `spare` device.
pub(super) fn apply(surface: &mut Pixmap, corner: IVec2, filters: &[FilterStep], spare: Option<&SpareGpu>) {
    for filter in filters {
        match *filter {
            FilterStep::Effect(ref step) => {
                spare.into_iter().for_each(|spare| effect::apply(surface, corner, step, spare))
            }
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
            FilterStep::Mosaic(cells) => mosaic(surface, corner, cells),
            FilterStep::Reflect(ref step) => reflect(surface, corner, step),
            FilterStep::Bloom { blur, threshold, strength } => {
                let glow = blurred(&bright_part(surface, threshold), blur);
                for (pixel, glow) in
                    surface.pixels_mut().iter_mut().zip(glow.pixels()).filter(|(_, glow)| **glow != 0)
                {
                    *pixel = pack((unpack(*pixel) + unpack(*glow) * strength).min(Vec4::ONE));
                }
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

fn channels(pixel: u32) -> IVec4 {
    IVec4::from(pixel.to_le_bytes().map(i32::from))
}

fn from_channels(channels: IVec4) -> u32 {
    u32::from_le_bytes(channels.to_array().map(|channel| channel as u8))
}

fn reflect(surface: &mut Pixmap, corner: IVec2, (mirror, group_effect): &(DMat3, GroupEffect)) {
    let area = DeviceRect::new(corner, corner + surface.size()).intersection(group_effect.clip.rect);
    let mut image = Pixmap::new(surface.size());
    image.at(corner).paint(area, &group_effect.clip.shapes, u8::MAX, |start, row| {
        for (position, pixel) in positioned(start, row) {
            let center = position.as_vec2() + 0.5;
            let color = bilinear(project(mirror, center.as_dvec2()).as_vec2(), |at| surface.get(at - corner));
            *pixel = pack(color * group_effect.mask.as_ref().map_or(1.0, |mask| mask_share(mask, center)));
        }
    });
    let original = std::mem::replace(surface, image);
    blend_row(surface.pixels_mut(), original.pixels(), u8::MAX);
}

fn mosaic(surface: &mut Pixmap, corner: IVec2, cells: Cells) {
    let (whole, width) = (DeviceRect::new(corner, corner + surface.size()), surface.size().x as usize);
    let mut next = corner;
    while next.cmplt(whole.max).all() {
        let cell = cells.around(next);
        let part = cell.intersection(whole).translated(-corner);
        let rows = (part.min.y as usize..part.max.y as usize)
            .map(|y| y * width + part.min.x as usize..y * width + part.max.x as usize);
        let sum: IVec4 =
            rows.clone().flat_map(|row| &surface.pixels()[row]).map(|pixel| channels(*pixel)).sum();
        let count = cell.area() as i32;
        rows.for_each(|row| surface.pixels_mut()[row].fill(from_channels((sum + count / 2) / count)));
        next = if cell.max.x < whole.max.x { next.with_x(cell.max.x) } else { corner.with_y(cell.max.y) };
    }
}

fn bright_part(surface: &Pixmap, threshold: f32) -> Pixmap {
    let mut bright = Pixmap::new(surface.size());
    for (kept, &pixel) in
        bright.pixels_mut().iter_mut().zip(surface.pixels()).filter(|(_, pixel)| **pixel != 0)
    {
        let color = unpack(pixel);
        let share = (color.truncate().max_element() / color.w - threshold) / (1.0 - threshold);
        *kept = scale(pixel, to_factor(share.clamp(0.0, 1.0)));
    }
    bright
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
            padding.clone().chain(row.iter().map(|pixel| channels(*pixel) << FRACTION)).chain(padding),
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
            *pixel = from_channels((value + (1 << (FRACTION - 1))) >> FRACTION);
        }
    }
    result
}
