//! Sixteen pixels at a time, in the widest instructions that the processor has.
//!
//! Every level gives the same bytes: kernels use integers, or only the float operations that IEEE 754 defines
//! exactly, with no fused multiplication and no NaN. Whatever takes a vector has to be inlined into a `dispatch!`,
//! or it is compiled without those instructions.

use std::ops::{Add, Mul};

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u16x32, u32x16};
use tilepane_core::glam::{IVec2, Mat3, Vec4};

#[cfg(test)]
pub(in crate::cpu) use super::levels::same_at_every_level;
pub(in crate::cpu) use super::levels::{dispatch, level};

pub(in crate::cpu) const LANES: usize = 16;
pub(in crate::cpu) const EVEN_BYTES: u32 = 0x00ff_00ff;
const INDICES: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// `first` and the numbers after it.
#[inline(always)]
pub(in crate::cpu) fn counting<S: Simd>(simd: S, first: i32) -> i32x16<S> {
    i32x16::load_array(simd, INDICES) + first
}

/// As many pixels as there are, and then zeros.
#[inline(always)]
pub(in crate::cpu) fn load<S: Simd>(simd: S, pixels: &[u32]) -> u32x16<S> {
    if let Some(chunk) = pixels.first_chunk() {
        return u32x16::load_array_ref(simd, chunk);
    }
    let mut padded = [0; LANES];
    padded[..pixels.len()].copy_from_slice(pixels);
    u32x16::load_array(simd, padded)
}

/// Writes as many pixels as there is room for.
#[inline(always)]
pub(in crate::cpu) fn store<S: Simd>(lanes: u32x16<S>, pixels: &mut [u32]) {
    match pixels.first_chunk_mut() {
        Some(chunk) => lanes.store_array(chunk),
        None => pixels.copy_from_slice(&lanes.to_array()[..pixels.len()]),
    }
}

/// Each chunk of a row, with the centres of its pixels.
#[inline(always)]
pub(in crate::cpu) fn for_each_chunk<S: Simd>(
    simd: S,
    start: IVec2,
    row: &mut [u32],
    mut visit: impl FnMut(Points<S>, &mut [u32]),
) {
    for (index, chunk) in row.chunks_mut(LANES).enumerate() {
        visit(Points::centers(simd, start + IVec2::X * (index * LANES) as i32), chunk);
    }
}

#[inline(always)]
pub(in crate::cpu) fn saturate<S: Simd>(shares: f32x16<S>) -> f32x16<S> {
    shares.max(0.0).min(1.0)
}

/// Shares from 0 to 1 as factors from 0 to 255.
#[inline(always)]
pub(in crate::cpu) fn to_factors<S: Simd>(shares: f32x16<S>) -> u32x16<S> {
    (shares * 255.0 + 0.5).to_int::<i32x16<S>>().bitcast()
}

/// Whole numbers below 2^31 as floats.
#[inline(always)]
pub(in crate::cpu) fn to_floats<S: Simd>(numbers: u32x16<S>) -> f32x16<S> {
    numbers.bitcast::<i32x16<S>>().to_float()
}

/// Red and blue, or after a shift green and alpha, with room for a product.
#[inline(always)]
pub(in crate::cpu) fn even_bytes<S: Simd>(pixels: u32x16<S>) -> u16x32<S> {
    (pixels & EVEN_BYTES).bitcast()
}

#[inline(always)]
fn scale_even_bytes<S: Simd>(pixels: u32x16<S>, factors: u16x32<S>) -> u32x16<S> {
    let product = even_bytes(pixels) * factors + 128;
    ((product + (product >> 8)) >> 8).bitcast()
}

/// Each channel times its pixel's `factor / 255`, rounded to the nearest.
#[inline(always)]
pub(in crate::cpu) fn scaled<S: Simd>(pixels: u32x16<S>, factors: u32x16<S>) -> u32x16<S> {
    let factors = (factors | factors << 16).bitcast();
    scale_even_bytes(pixels, factors) | scale_even_bytes(pixels >> 8, factors) << 8
}

#[inline(always)]
pub(in crate::cpu) fn over<S: Simd>(above: u32x16<S>, below: u32x16<S>) -> u32x16<S> {
    above + scaled(below, (above >> 24) ^ 255)
}

#[derive(Clone, Copy)]
pub(in crate::cpu) struct Points<S: Simd> {
    pub(in crate::cpu) x: f32x16<S>,
    pub(in crate::cpu) y: f32x16<S>,
}

impl<S: Simd> Points<S> {
    /// The centres of the pixels from `start` rightwards.
    #[inline(always)]
    pub(in crate::cpu) fn centers(simd: S, start: IVec2) -> Self {
        let x = counting(simd, start.x).to_float::<f32x16<S>>() + 0.5;
        Self { x, y: f32x16::splat(simd, start.y as f32 + 0.5) }
    }

    /// Where a projective matrix takes them. One that is behind the eye goes far outside everything.
    #[inline(always)]
    pub(in crate::cpu) fn projected(self, matrix: &Mat3) -> Self {
        const FAR: f32 = 1e12;
        let Mat3 { x_axis, y_axis, z_axis } = *matrix;
        let mut x = self.x * x_axis.x + self.y * y_axis.x + z_axis.x;
        let mut y = self.x * x_axis.y + self.y * y_axis.y + z_axis.y;
        if [x_axis.z, y_axis.z, z_axis.z] != [0.0, 0.0, 1.0] {
            let depth = self.x * x_axis.z + self.y * y_axis.z + z_axis.z;
            x = depth.simd_gt(0.0).select(x / depth, f32x16::splat(x.simd, -FAR));
            y /= depth;
        }
        Self { x: x.max_precise(-FAR).min(FAR), y: y.max_precise(-FAR).min(FAR) }
    }
}

/// Premultiplied colours, with channels from 0 to 1.
#[derive(Clone, Copy)]
pub(in crate::cpu) struct Colors<S: Simd> {
    pub(in crate::cpu) r: f32x16<S>,
    pub(in crate::cpu) g: f32x16<S>,
    pub(in crate::cpu) b: f32x16<S>,
    pub(in crate::cpu) a: f32x16<S>,
}

impl<S: Simd> Colors<S> {
    #[inline(always)]
    pub(in crate::cpu) fn splat(simd: S, color: Vec4) -> Self {
        Self {
            r: f32x16::splat(simd, color.x),
            g: f32x16::splat(simd, color.y),
            b: f32x16::splat(simd, color.z),
            a: f32x16::splat(simd, color.w),
        }
    }

    #[inline(always)]
    pub(in crate::cpu) fn unpack(pixels: u32x16<S>) -> Self {
        let bytes = Self {
            r: to_floats(pixels & 255),
            g: to_floats((pixels >> 8) & 255),
            b: to_floats((pixels >> 16) & 255),
            a: to_floats(pixels >> 24),
        };
        bytes * f32x16::splat(pixels.simd, 1.0 / 255.0)
    }

    /// No channel comes out above alpha, where blending would carry it into the next.
    #[inline(always)]
    pub(in crate::cpu) fn pack(self) -> u32x16<S> {
        let a = self.a.min(1.0);
        to_factors(self.r.min(a))
            | to_factors(self.g.min(a)) << 8
            | to_factors(self.b.min(a)) << 16
            | to_factors(a) << 24
    }

    /// These where `mask` is set, and `other` elsewhere.
    #[inline(always)]
    pub(in crate::cpu) fn or(self, other: Self, mask: fearless_simd::mask32x16<S>) -> Self {
        Self {
            r: mask.select(self.r, other.r),
            g: mask.select(self.g, other.g),
            b: mask.select(self.b, other.b),
            a: mask.select(self.a, other.a),
        }
    }
}

impl<S: Simd> Add for Colors<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { r: self.r + other.r, g: self.g + other.g, b: self.b + other.b, a: self.a + other.a }
    }
}

impl<S: Simd> Mul<f32x16<S>> for Colors<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, shares: f32x16<S>) -> Self {
        Self { r: self.r * shares, g: self.g * shares, b: self.b * shares, a: self.a * shares }
    }
}
