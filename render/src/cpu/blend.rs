//! Premultiplied pixels, with red in the lowest byte and alpha in the highest, blended sixteen at a time.
//!
//! Rows use the widest instructions that the processor has. All of them give the same bytes.

use bytemuck::cast;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u16x32, u32x16};
use tilepane_core::glam::Vec4;
use wide::{u16x8, u32x4};

const LANES: usize = 16;
const EVEN_BYTES: u32 = 0x00ff_00ff;
const ALPHA: u32 = 0xff00_0000;

/// A share from 0 to 1 as a factor from 0 to 255.
pub(super) fn to_factor(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

pub(super) fn pack(color: Vec4) -> u32 {
    u32::from_le_bytes(color.to_array().map(to_factor))
}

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

#[inline(always)]
fn scale_even_bytes<S: Simd>(channels: u32x16<S>, factors: u16x32<S>) -> u32x16<S> {
    let product = (channels & EVEN_BYTES).bitcast::<u16x32<S>>() * factors + 128;
    ((product + (product >> 8)) >> 8).bitcast()
}

#[inline(always)]
fn scale_lanes<S: Simd>(pixels: u32x16<S>, factors: u32x16<S>) -> u32x16<S> {
    let factors = (factors | factors << 16).bitcast();
    scale_even_bytes(pixels, factors) | scale_even_bytes(pixels >> 8, factors) << 8
}

/// Draws four pixels over four others.
#[inline]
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
    blend_row_at(Level::new(), target, source, opacity)
}

fn blend_row_at(level: Level, target: &mut [u32], source: &[u32], opacity: u8) {
    let ((target_chunks, target_rest), (source_chunks, source_rest)) =
        (target.as_chunks_mut(), source.as_chunks());
    if !target_chunks.is_empty() {
        dispatch!(level, simd => blend_chunks(simd, target_chunks, source_chunks, opacity));
    }
    let faded = |above: u32| if opacity == u8::MAX { above } else { scale(above, opacity) };
    let ((target_fours, target_rest), (source_fours, source_rest)) =
        (target_rest.as_chunks_mut(), source_rest.as_chunks());
    for (below, above) in target_fours.iter_mut().zip(source_fours) {
        blend_four(below, if opacity == u8::MAX { *above } else { above.map(faded) });
    }
    for (below, &above) in target_rest.iter_mut().zip(source_rest) {
        let above = faded(above);
        *below = above + scale(*below, !(above >> 24) as u8);
    }
}

#[inline(always)]
fn blend_chunks<S: Simd>(simd: S, target: &mut [[u32; LANES]], source: &[[u32; LANES]], opacity: u8) {
    for (below, above) in target.iter_mut().zip(source) {
        let mut above = u32x16::load_array_ref(simd, above);
        // Most of a typical tile is either opaque or empty.
        if opacity != u8::MAX {
            above = scale_lanes(above, u32x16::splat(simd, opacity.into()));
        } else if above.simd_ge(ALPHA).all_true() {
            above.store_array(below);
            continue;
        }
        if !above.simd_eq(0).all_true() {
            (above + scale_lanes(u32x16::load_array_ref(simd, below), (above >> 24) ^ 255))
                .store_array(below);
        }
    }
}

pub(super) fn fill_row(row: &mut [u32], pixel: u32) {
    dispatch!(Level::new(), _ => row.fill(pixel))
}

/// Turns pixels into the `0x00RRGGBB` that screens take.
pub(super) fn to_screen_order(row: &mut [u32]) {
    dispatch!(Level::new(), _ => for pixel in row {
        *pixel = pixel.swap_bytes() >> 8
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every level that this processor has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        let levels = [Level::fallback(), best].into_iter();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = levels
            .chain(best.as_sse2().map(Level::Sse2))
            .chain(best.as_sse4_2().map(Level::Sse4_2))
            .chain(best.as_avx2().map(Level::Avx2));
        levels.collect()
    }

    #[test]
    fn blending_rounds_to_the_nearest_at_every_simd_level() {
        // Long enough for a whole vector, four more and one alone.
        const LENGTH: usize = LANES + 5;
        let times = |value: u8, factor: u8| ((u32::from(value) * u32::from(factor) * 2 + 255) / 510) as u8;
        for (level, opacity) in
            levels().into_iter().flat_map(|level| [255, 100].map(|opacity| (level, opacity)))
        {
            for (alpha, value) in (0..=255).flat_map(|alpha| (0..=255).map(move |value| (alpha, value))) {
                let (above, below) = ([alpha, alpha / 2, 0, alpha], [value, value / 3, !value, value]);
                let mut row = [u32::from_le_bytes(below); LENGTH];
                blend_row_at(level, &mut row, &[u32::from_le_bytes(above); LENGTH], opacity);
                let channel =
                    |at: usize| times(above[at], opacity) + times(below[at], !times(alpha, opacity));
                assert_eq!(row, [u32::from_le_bytes(std::array::from_fn(channel)); LENGTH], "{level:?}");
            }
        }
    }
}
