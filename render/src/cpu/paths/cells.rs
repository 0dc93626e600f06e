//! The exact area that a polygon covers in each pixel of a block.
//!
//! Each edge adds, to the pixels that it crosses, how the winding changes there, and a running sum along the row
//! is then the coverage. Every term is an integer that depends only on its edge and its pixel, so the sum is the
//! same wherever the block begins.

use fearless_simd::prelude::*;
use fearless_simd::{i32x16, u32x16};
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::{DVec2, IVec2};
use tilepane_core::shape::FillRule;

use crate::cpu::blend::lanes::{LANES, counting};

/// The steps in a pixel.
const STEPS: i64 = 256;
/// The area of a pixel that an outline winds around once.
const FULL: i32 = (2 * STEPS * STEPS) as i32;
const ROWS: usize = 64;
/// The largest block. A row has one bit for every sixteen pixels, and edges reach one pixel past its end.
pub(super) const BLOCK: IVec2 = IVec2::new(((u64::BITS as usize - 1) * LANES) as i32, ROWS as i32);

/// A point in the layer, in steps.
#[derive(Clone, Copy)]
pub(super) struct Point {
    x: i64,
    y: i64,
}

/// The nearest integer, to a number within 2^51. It is quicker than a cast, which has to saturate.
#[inline(always)]
fn nearest(value: f64) -> i64 {
    const LIFT: f64 = (3u64 << 51) as f64;
    (value + LIFT).to_bits().wrapping_sub(LIFT.to_bits()) as i64
}

impl Point {
    #[inline(always)]
    pub(super) fn new(pixels: DVec2) -> Self {
        const FURTHEST: f64 = (1u64 << 49) as f64;
        let steps = |pixels: f64| nearest((pixels * STEPS as f64).clamp(-FURTHEST, FURTHEST));
        if pixels.is_nan() { Self { x: 0, y: 0 } } else { Self { x: steps(pixels.x), y: steps(pixels.y) } }
    }
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// The area that the edges left of the block add to every pixel.
    entering: i32,
    /// Which of its runs of sixteen pixels have changes.
    touched: u64,
}

/// All its changes are zero between one sweep and the next edge.
pub(super) struct Cells {
    block: LayerRect,
    stride: usize,
    changes: Vec<i32>,
    rows: [Row; ROWS],
}

impl Cells {
    pub(super) fn new() -> Self {
        Self { block: LayerRect::EMPTY, stride: 0, changes: Vec::new(), rows: [Row::default(); ROWS] }
    }

    /// Starts on a block that is no larger than [`BLOCK`].
    pub(super) fn begin(&mut self, block: LayerRect) {
        // An odd number of cache lines keeps a steep edge from falling in a few of the cache's sets.
        (self.block, self.stride) = (block, ((block.size().x as usize / LANES + 1) | 1) * LANES);
        self.changes.resize(self.changes.len().max(self.stride * block.size().y as usize), 0);
    }

    #[inline(always)]
    pub(super) fn add_edge(&mut self, from: Point, to: Point) {
        let (upper, lower, sign) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let ([left, top], size) =
            (self.block.min.to_array().map(|at| i64::from(at) * STEPS), self.block.size());
        let (mut y, end) = (upper.y.max(top) - top, (lower.y - top).min(i64::from(size.y) * STEPS));
        if y >= end || upper.x.min(lower.x) - left >= i64::from(size.x) * STEPS {
            return;
        }
        if y + top == upper.y && end + top == lower.y && y ^ (end - 1) < STEPS {
            let (least, most) = (upper.x.min(lower.x) - left, upper.x.max(lower.x) - left);
            return self.cross_row(y as usize / STEPS as usize, least, most, (end - y) * sign);
        }
        let slope = (lower.x - upper.x) as f64 / (lower.y - upper.y) as f64;
        let x_at = |y: i64| upper.x - left + nearest((y + top - upper.y) as f64 * slope);
        let mut x = x_at(y);
        while y < end {
            let next_y = ((y | (STEPS - 1)) + 1).min(end);
            let next_x = x_at(next_y);
            self.cross_row(y as usize / STEPS as usize, x.min(next_x), x.max(next_x), (next_y - y) * sign);
            (x, y) = (next_x, next_y);
        }
    }

    /// Adds the part of an edge that is in one row, between `least` and `most` steps from the block's left.
    #[inline(always)]
    fn cross_row(&mut self, row: usize, least: i64, most: i64, height: i64) {
        let (changes, row) = (&mut self.changes[row * self.stride..], &mut self.rows[row]);
        let width = i64::from(self.block.size().x) * STEPS;
        let mut enter = |height: i64| row.entering = row.entering.wrapping_add((height * 2 * STEPS) as i32);
        let mut cross_pixel = |from: i64, to: i64, height: i64| {
            let column = from as usize / STEPS as usize;
            let after = from + to - 2 * (from & !(STEPS - 1));
            changes[column] = changes[column].wrapping_add((height * (2 * STEPS - after)) as i32);
            changes[column + 1] = changes[column + 1].wrapping_add((height * after) as i32);
            row.touched |= 1 << (column / LANES) | 1 << ((column + 1) / LANES);
        };
        if most < 0 {
            enter(height)
        } else if least >= width {
        } else if least ^ most < STEPS && least >= 0 {
            cross_pixel(least, most, height)
        } else {
            let steepness = height as f64 / (most - least) as f64;
            let height_at = |x: i64| nearest((x - least) as f64 * steepness);
            let mut x = least.max(0);
            let mut reached = height_at(x);
            enter(reached);
            while x < most.min(width) {
                let next = ((x | (STEPS - 1)) + 1).min(most);
                let before = std::mem::replace(&mut reached, height_at(next));
                cross_pixel(x, next, reached - before);
                x = next;
            }
        }
    }

    /// Hands `covered` sixteen pixels at a time, by their first and their coverage from 0 to 255. That is 0 past
    /// the block. It leaves out most that are not covered at all.
    #[inline(always)]
    pub(super) fn sweep<S: Simd>(
        &mut self,
        simd: S,
        rule: FillRule,
        mut covered: impl FnMut(IVec2, u32x16<S>),
    ) {
        let (width, none) = (self.block.size().x as usize, i32x16::splat(simd, 0));
        let (places, runs) = (counting(simd, 0), width.div_ceil(LANES));
        for (index, y) in (self.block.min.y..self.block.max.y).enumerate() {
            let Row { entering: mut area, mut touched } = std::mem::take(&mut self.rows[index]);
            let changes = self.changes[index * self.stride..][..self.stride].as_chunks_mut().0;
            let mut run = 0;
            loop {
                if area == 0 {
                    run = touched.trailing_zeros() as usize;
                }
                if run >= runs {
                    break;
                }
                let mut areas = i32x16::splat(simd, area);
                if touched >> run & 1 != 0 {
                    areas += running_sum(i32x16::load_array(simd, std::mem::take(&mut changes[run])));
                    (area, touched) = (areas[LANES - 1], touched & (touched - 1));
                }
                let x = (run * LANES) as i32;
                let coverage = places.simd_lt(width as i32 - x).select(coverage(areas, rule), none);
                covered(IVec2::new(self.block.min.x + x, y), coverage.bitcast());
                run += 1;
            }
            if touched != 0 {
                changes[runs] = [0; LANES];
            }
        }
    }
}

#[inline(always)]
fn running_sum<S: Simd>(mut values: i32x16<S>) -> i32x16<S> {
    values += values.shift_elements_right::<1>(0);
    values += values.shift_elements_right::<2>(0);
    values += values.shift_elements_right::<4>(0);
    values + values.shift_elements_right::<8>(0)
}

#[inline(always)]
fn coverage<S: Simd>(areas: i32x16<S>, rule: FillRule) -> i32x16<S> {
    let inside = match rule {
        FillRule::NonZero => areas.max(-FULL).min(FULL).abs(),
        FillRule::EvenOdd => (((areas + FULL) & (2 * FULL - 1)) - FULL).abs(),
    };
    ((inside << 8) - inside + FULL / 2) >> FULL.ilog2()
}
