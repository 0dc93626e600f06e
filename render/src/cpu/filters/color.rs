//! Filters of single pixels, on rows. `gpu/effects.wgsl` has the same formulas.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};
use tilepane_core::glam::{Mat3, Vec3};

use crate::cpu::blend::lanes::{Colors, LANES, dispatch, level, load, saturate, scaled, store, to_factors};

/// Replaces the pixels that are not transparent.
#[inline(always)]
fn map<S: Simd>(simd: S, row: &mut [u32], change: impl Fn(u32x16<S>) -> u32x16<S>) {
    for chunk in row.chunks_mut(LANES) {
        let pixels = load(simd, chunk);
        if !pixels.simd_eq(0).all_true() {
            store(change(pixels), chunk);
        }
    }
}

pub(super) fn recolor(row: &mut [u32], matrix: Mat3, offset: f32) {
    #[inline(always)]
    fn channel<S: Simd>(old: Colors<S>, weights: Vec3, offset: f32) -> f32x16<S> {
        (old.r * weights.x + old.g * weights.y + old.b * weights.z + old.a * offset).max_precise(0.0)
    }
    let [r, g, b] = [0, 1, 2].map(|index| matrix.row(index));
    dispatch!(level(), simd => map(simd, row, #[inline(always)] |pixels| {
        let old = Colors::unpack(pixels);
        Colors { r: channel(old, r, offset), g: channel(old, g, offset), b: channel(old, b, offset), a: old.a }.pack()
    }))
}

/// Keeps the alpha, and takes the rest from a premultiplied colour.
pub(super) fn silhouette(row: &mut [u32], color: u32) {
    dispatch!(level(), simd => map(simd, row, #[inline(always)] |pixels| {
        scaled(u32x16::splat(simd, color), pixels >> 24)
    }))
}

/// Keeps each pixel's share in a bloom.
pub(super) fn keep_bright(row: &mut [u32], threshold: f32) {
    dispatch!(level(), simd => map(simd, row, #[inline(always)] |pixels| {
        let Colors { r, g, b, a } = Colors::unpack(pixels);
        let shares = (r.max(g).max(b) / a.max(1e-6) - threshold) * (1.0 - threshold).recip();
        scaled(pixels, to_factors(saturate(shares)))
    }))
}

/// Multiplies a glow by `strength`, and adds the original.
pub(super) fn add_to_glow(glow: &mut [u32], strength: f32, original: &[u32]) {
    dispatch!(level(), simd => for (chunk, original) in glow.chunks_mut(LANES).zip(original.chunks(LANES)) {
        let glow = Colors::unpack(load(simd, chunk)) * f32x16::splat(simd, strength);
        store((Colors::unpack(load(simd, original)) + glow).pack(), chunk);
    })
}
