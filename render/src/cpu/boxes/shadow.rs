//! A blurred box, as the sum of horizontal bands that are each blurred exactly. `gpu/quad.wgsl` has the same bands.
//!
//! All the pixels of a row share their bands, and those that no corner shortens add up to one. So most rows are
//! one profile times a number, whatever the blur.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use tilepane_core::Color;
use tilepane_core::geometry::{LayerRect, Rect};
use tilepane_core::glam::{IVec2, Vec2};

use super::{Outline, Shape, calm_in_both};
use crate::backend::{BLUR_REACH, SHARPEST_BLUR, clear_of_corners};
use crate::cpu::blend::lanes::{Colors, LANES, Points, counting, dispatch, level, saturate, store};
use crate::cpu::coverage::{odd_polynomial, rounded_rect};

const BANDS: usize = 8;
/// A band counts as straight if its weight, times what corners cut from it in reaches, is no more than this.
/// That moves no pixel by more than a sixteenth of a level.
const NEGLIGIBLE: f32 = 2e-4;

/// The fields of [`Brush::Shadow`](crate::backend::Brush::Shadow).
#[derive(Clone, Copy)]
pub(in crate::cpu) struct Shadow {
    pub(in crate::cpu) outline: Outline,
    pub(in crate::cpu) sigma: f32,
    pub(in crate::cpu) hole: Outline,
    pub(in crate::cpu) inset: bool,
    pub(in crate::cpu) color: Color,
}

impl Shape for Shadow {
    fn outlines(&mut self) -> [&mut Outline; 2] {
        [&mut self.outline, &mut self.hole]
    }

    fn style(&self) -> Option<[u32; 3]> {
        Some([1 + u32::from(self.inset), self.sigma.to_bits(), u32::from_le_bytes(self.color.to_array())])
    }

    fn bounds(&self) -> LayerRect {
        if self.inset { self.hole.rect } else { self.outline.rect.inflated(self.reach().ceil() as i32) }
    }

    fn calm(&self) -> LayerRect {
        calm_in_both(clear_of_corners(self.outline, self.reach()), clear_of_corners(self.hole, 0.0))
    }

    fn shader(&self, columns: Range<i32>) -> impl Fn(i32, &mut [u32]) {
        let blur = Blur { rect: self.outline.rect.to_rect(), radii: self.outline.radii, reach: self.reach() };
        let mut profile = vec![[0.0; LANES]; columns.len().div_ceil(LANES)];
        if self.sigma > SHARPEST_BLUR {
            dispatch!(level(), simd => for (index, shares) in profile.iter_mut().enumerate() {
                let at = Points::centers(simd, IVec2::X * (columns.start + (index * LANES) as i32));
                blur.across(at.x, 0.0, 0.0).store_array(shares);
            })
        }
        move |y, row| dispatch!(level(), simd => self.shade(simd, &blur, &profile, IVec2::new(columns.start, y), row))
    }
}

impl Shadow {
    fn reach(&self) -> f32 {
        (BLUR_REACH * self.sigma).min(f32::MAX)
    }

    /// `profile` is the blur of a straight band.
    #[inline(always)]
    fn shade<S: Simd>(&self, simd: S, blur: &Blur, profile: &[[f32; LANES]], start: IVec2, row: &mut [u32]) {
        let (color, hole) = (Colors::splat(simd, self.color.premultiplied()), self.hole.rect.to_rect());
        let bands =
            if self.sigma > SHARPEST_BLUR { Some(blur.bands(simd, start.y as f32 + 0.5)) } else { None };
        let (min, max) = (self.hole.rect.min, self.hole.rect.max);
        let has_hole = (min.y..max.y).contains(&start.y);
        for (index, (chunk, profile)) in row.chunks_mut(LANES).zip(profile).enumerate() {
            let x = start.x + (index * LANES) as i32;
            let (at, meets_hole) =
                (Points::centers(simd, start.with_x(x)), has_hole && x < max.x && min.x < x + LANES as i32);
            let in_hole =
                if meets_hole { rounded_rect(at, hole, &self.hole.radii) } else { f32x16::splat(simd, 0.0) };
            let shown = if self.inset { in_hole } else { 1.0 - in_hole };
            let cast = match &bands {
                _ if (meets_hole || self.inset) && shown.simd_eq(0.0).all_true() => shown,
                Some(Bands { straight, curved, count }) => {
                    let mut sum = f32x16::load_array_ref(simd, profile) * *straight;
                    for &[weight, left, right] in &curved[..*count] {
                        sum += blur.across(at.x, left, right) * weight;
                    }
                    saturate(sum)
                }
                None => rounded_rect(at, blur.rect, &blur.radii),
            };
            store((color * (shown * if self.inset { 1.0 - cast } else { cast })).pack(), chunk);
        }
    }
}

struct Blur {
    rect: Rect,
    radii: [Vec2; 4],
    reach: f32,
}

/// The bands within reach of one row.
struct Bands {
    /// The weight of all those that span the box.
    straight: f32,
    /// The weight of each other one, and what corners cut from its left and its right.
    curved: [[f32; 3]; BANDS],
    count: usize,
}

impl Blur {
    /// The share of the blur that lies before a distance, to within 0.0004. It is exactly 0 and 1 beyond the reach.
    #[inline(always)]
    fn before<S: Simd>(&self, distance: f32x16<S>) -> f32x16<S> {
        const NORMAL: [f32; 5] = [0.365125, -1.29578, 1.95889, -1.72474, 1.19654];
        saturate(odd_polynomial((distance * self.reach.recip()).max(-1.0).min(1.0), NORMAL) + 0.5)
    }

    /// The blur along a band that lacks this much at each end.
    #[inline(always)]
    fn across<S: Simd>(&self, x: f32x16<S>, left: f32, right: f32) -> f32x16<S> {
        self.before(self.rect.max.x - x - right) - self.before(self.rect.min.x - x + left)
    }

    /// Each lane takes one band.
    #[inline(always)]
    fn bands<S: Simd>(&self, simd: S, y: f32) -> Bands {
        let (min, max) = (self.rect.min.y - y, self.rect.max.y - y);
        let top = min.max(-self.reach).min(self.reach);
        let height = (max.max(-self.reach).min(self.reach) - top) / BANDS as f32;
        let starts = counting(simd, 0).min(BANDS as i32).to_float::<f32x16<S>>() * height + top;
        let before = self.before(starts);
        let weights = (before.rotate_elements_left::<1>() - before).max(0.0);
        let mut bands = Bands { straight: before[BANDS] - before[0], curved: [[0.0; 3]; BANDS], count: 0 };
        let (below_top, above_bottom) = (starts + height / 2.0 - min, max - (starts + height / 2.0));
        let left = cut(self.radii[0], below_top).max(cut(self.radii[3], above_bottom));
        let right = cut(self.radii[1], below_top).max(cut(self.radii[2], above_bottom));
        let mut curved = (weights * left.max(right)).simd_gt(NEGLIGIBLE * self.reach).to_bitmask() as u8;
        while curved != 0 {
            let band = curved.trailing_zeros() as usize;
            bands.curved[bands.count] = [weights[band], left[band], right[band]];
            bands.straight -= weights[band];
            bands.count += 1;
            curved &= curved - 1;
        }
        bands
    }
}

/// What a corner cuts from the rows at these depths.
#[inline(always)]
fn cut<S: Simd>(radius: Vec2, depth: f32x16<S>) -> f32x16<S> {
    let rise = saturate(1.0 - depth * radius.y.max(1e-3).recip());
    (1.0 - (1.0 - rise * rise).sqrt()) * radius.x
}
