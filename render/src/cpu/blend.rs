//! Premultiplied pixels, with red in the lowest byte and alpha in the highest, blended eight at a time.

use bytemuck::cast;
use tilepane_core::glam::Vec4;
use wide::{u16x8, u16x16, u32x4, u32x8};

const LANES: usize = 8;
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

#[inline]
fn scale_lanes(pixels: u32x8, factors: u32x8) -> u32x8 {
    let factors: u16x16 = cast(factors | factors << 16);
    let pair = |channels: u32x8| -> u32x8 {
        let product = cast::<_, u16x16>(channels & u32x8::splat(EVEN_BYTES)) * factors + u16x16::splat(128);
        cast((product + (product >> 8)) >> 8)
    };
    pair(pixels) | pair(pixels >> 8) << 8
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
    let ((target_chunks, target_rest), (source_chunks, source_rest)) =
        (target.as_chunks_mut::<LANES>(), source.as_chunks::<LANES>());
    for (below, above) in target_chunks.iter_mut().zip(source_chunks) {
        // Most of a typical tile is either opaque or empty.
        let (all, any) = above.iter().fold((!0, 0), |(all, any), pixel| (all & pixel, any | pixel));
        if opacity == u8::MAX && all >= ALPHA {
            *below = *above;
        } else if any != 0 {
            let above = u32x8::from(*above);
            let above =
                if opacity == u8::MAX { above } else { scale_lanes(above, u32x8::splat(opacity.into())) };
            *below = (above + scale_lanes(u32x8::from(*below), (above >> 24) ^ u32x8::splat(255))).to_array();
        }
    }
    for (below, &above) in target_rest.iter_mut().zip(source_rest) {
        let above = if opacity == u8::MAX { above } else { scale(above, opacity) };
        *below = above + scale(*below, !(above >> 24) as u8);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_and_scalar_blending_both_round_to_the_nearest() {
        for alpha in 0..=255u32 {
            for value in 0..=255u32 {
                let mut row = [value * 0x0101_0101; LANES + 1];
                blend_row(&mut row, &[alpha << 24; LANES + 1], u8::MAX);
                let kept = (value * (255 - alpha) * 2 + 255) / 510;
                assert_eq!(row, [kept * 0x0101_0101 + (alpha << 24); LANES + 1]);
            }
        }
    }
}
