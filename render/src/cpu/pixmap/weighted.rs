//! Weighted averages of sixteen pixels at a time, for the filters of pictures and tiles.

use fearless_simd::prelude::*;
use fearless_simd::{u16x32, u32x16};

/// What the weights of a [`WeightedSum`] add up to.
pub(super) const WHOLE: u32 = 256;

/// A weighted average of pixels, in the making.
#[derive(Clone, Copy)]
pub(super) struct WeightedSum<S: Simd> {
    even_bytes: u16x32<S>,
    odd_bytes: u16x32<S>,
}

impl<S: Simd> WeightedSum<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let half = u16x32::splat(simd, WHOLE as u16 / 2);
        Self { even_bytes: half, odd_bytes: half }
    }

    /// Each weight is in both halves of its lane.
    #[inline(always)]
    pub(super) fn plus(self, pixels: u32x16<S>, weights: u32x16<S>) -> Self {
        let (pixels, weights): (u16x32<S>, u16x32<S>) = (pixels.bitcast(), weights.bitcast());
        Self {
            even_bytes: self.even_bytes + (pixels & 0xff) * weights,
            odd_bytes: self.odd_bytes + (pixels >> 8) * weights,
        }
    }

    #[inline(always)]
    pub(super) fn average(self) -> u32x16<S> {
        (self.even_bytes >> 8 | self.odd_bytes & 0xff00).bitcast()
    }
}
