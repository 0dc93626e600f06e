//! Premultiplied pixels, with red in the lowest byte and alpha in the highest, blended sixteen at a time.

pub(super) mod lanes;
mod levels;

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use tilepane_core::glam::Vec4;
use wide::{u16x8, u32x4};

use lanes::{EVEN_BYTES, LANES, dispatch, level, over, scaled};

const ALPHA: u32 = 0xff00_0000;

/// A share from 0 to 1 as a factor from 0 to 255.
pub(super) fn to_factor(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

pub(super) fn pack(color: Vec4) -> u32 {
    u32::from_le_bytes(color.to_array().map(to_factor))
}

#[cfg(test)]
pub(super) fn unpack(pixel: u32) -> Vec4 {
    Vec4::from(pixel.to_le_bytes().map(f32::from)) / 255.0
}

/// Each channel times `factor / 255`, rounded to the nearest.
pub(super) fn scale(pixel: u32, factor: u8) -> u32 {
    let pair = |channels: u32| {
        let product = (channels & EVEN_BYTES) * u32::from(factor) + 0x0080_0080;
        ((product + ((product >> 8) & EVEN_BYTES)) >> 8) & EVEN_BYTES
    };
    pair(pixel) | pair(pixel >> 8) << 8
}

/// Draws four pixels over four others.
#[inline(always)]
pub(super) fn blend_four(below: &mut [u32; 4], above: [u32; 4]) {
    let above = u32x4::from(above);
    let kept: u32x4 = (above >> 24u32) ^ u32x4::splat(255);
    let factors: u16x8 = cast(kept | kept << 16);
    let pair = |channels: u32x4| -> u32x4 {
        let product = cast::<_, u16x8>(channels & u32x4::splat(EVEN_BYTES)) * factors + u16x8::splat(128);
        cast((product + (product >> 8)) >> 8)
    };
    let old = u32x4::from(*below);
    *below = (above + (pair(old) | pair(old >> 8u32) << 8u32)).to_array();
}

/// Draws `source`, times `opacity / 255`, over `target`.
pub(super) fn blend_row(target: &mut [u32], source: &[u32], opacity: u8) {
    dispatch!(level(), simd => blend_span(simd, target, source, opacity))
}

/// Draws one colour over a row.
pub(super) fn tint_row(row: &mut [u32], pixel: u32) {
    dispatch!(level(), simd => tint_span(simd, row, pixel))
}

/// [`blend_row`] within a kernel. What is left after the whole vectors is done as one more vector that overlaps them,
/// and is read before they are written.
#[inline(always)]
pub(super) fn blend_span<S: Simd>(simd: S, target: &mut [u32], source: &[u32], opacity: u8) {
    let source = &source[..target.len()];
    let (Some(below), Some(above)) = (target.last_chunk(), source.last_chunk()) else {
        return blend_few(target, source, opacity);
    };
    let (is_faded, factors) = (opacity != u8::MAX, u32x16::splat(simd, opacity.into()));
    let above = u32x16::load_array_ref(simd, above);
    let last =
        over(if is_faded { scaled(above, factors) } else { above }, u32x16::load_array_ref(simd, below));
    let end = target.len();
    for (below, above) in target[..end - 1].as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
        let mut above = u32x16::load_array_ref(simd, above);
        // Most of a typical tile is either opaque or empty.
        if above.simd_eq(0).all_true() {
            continue;
        } else if is_faded {
            above = scaled(above, factors);
        } else if above.simd_ge(ALPHA).all_true() {
            above.store_array(below);
            continue;
        }
        over(above, u32x16::load_array_ref(simd, below)).store_array(below);
    }
    last.store_slice(&mut target[end - LANES..]);
}

/// Blends less than a vector.
#[inline(always)]
fn blend_few(target: &mut [u32], source: &[u32], opacity: u8) {
    let faded = |above: u32| if opacity == u8::MAX { above } else { scale(above, opacity) };
    let faded_four = |above: &[u32; 4]| if opacity == u8::MAX { *above } else { above.map(faded) };
    let (Some(mut last), Some(above)) = (target.last_chunk().copied(), source.last_chunk()) else {
        for (below, &above) in target.iter_mut().zip(source) {
            let above = faded(above);
            *below = above + scale(*below, !(above >> 24) as u8);
        }
        return;
    };
    blend_four(&mut last, faded_four(above));
    let end = target.len();
    for (below, above) in target[..end - 1].as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
        blend_four(below, faded_four(above));
    }
    target[end - 4..].copy_from_slice(&last);
}

/// [`tint_row`] within a kernel.
#[inline(always)]
pub(super) fn tint_span<S: Simd>(simd: S, row: &mut [u32], pixel: u32) {
    let (above, end) = (u32x16::splat(simd, pixel), row.len());
    match row.last_chunk() {
        _ if pixel == 0 => {}
        None => blend_few(row, &[pixel; LANES][..end], u8::MAX),
        Some(_) if pixel >= ALPHA => {
            for below in row[..end - 1].as_chunks_mut().0 {
                above.store_array(below);
            }
            above.store_slice(&mut row[end - LANES..]);
        }
        Some(below) => {
            let last = over(above, u32x16::load_array_ref(simd, below));
            for below in row[..end - 1].as_chunks_mut().0 {
                over(above, u32x16::load_array_ref(simd, below)).store_array(below);
            }
            last.store_slice(&mut row[end - LANES..]);
        }
    }
}

pub(super) fn fill_row(row: &mut [u32], pixel: u32) {
    dispatch!(level(), _ => row.fill(pixel))
}

/// Turns pixels into the `0x00RRGGBB` that screens take.
pub(super) fn to_screen_order(row: &mut [u32]) {
    dispatch!(level(), _ => for pixel in row {
        *pixel = pixel.swap_bytes() >> 8
    })
}

#[cfg(test)]
mod tests {
    use super::lanes::same_at_every_level;
    use super::*;

    fn blended(above: u32, below: u32, opacity: u8) -> u32 {
        let times = |value: u8, factor: u8| ((u32::from(value) * u32::from(factor) * 2 + 255) / 510) as u8;
        let [above, below] = [above, below].map(u32::to_le_bytes);
        let channel = |at: usize| times(above[at], opacity) + times(below[at], !times(above[3], opacity));
        u32::from_le_bytes(std::array::from_fn(channel))
    }

    #[test]
    fn blending_rounds_to_the_nearest_at_any_length_and_simd_level() {
        let below: Vec<_> =
            (0..=255).map(|value| u32::from_le_bytes([value, value / 3, !value, value])).collect();
        same_at_every_level(|| {
            for (alpha, length) in
                (0..=255).flat_map(|alpha| [1, 3, 4, 7, 15, 16, 21, 256].map(|n| (alpha, n)))
            {
                let above = u32::from_le_bytes([alpha, alpha / 2, 0, alpha]);
                let check = |opacity, draw: &dyn Fn(&mut [u32])| {
                    let mut row = below.clone();
                    row.chunks_mut(length).for_each(draw);
                    assert!(row.into_iter().eq(below.iter().map(|&below| blended(above, below, opacity))));
                };
                check(255, &|row| tint_row(row, above));
                for opacity in [255, 100] {
                    check(opacity, &|row| blend_row(row, &[above; 256], opacity));
                }
            }
        });
    }
}
