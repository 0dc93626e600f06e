//! A blur at reduced resolution: the mean of each cell, a convolution of those, and bilinear filtering back.
//! `gpu/effects.wgsl` has the same steps.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u16x32, u32x16};
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::{IVec2, Vec4};

use super::Paint;
use crate::backend::{BlurGrid, BoxBlur};
use crate::cpu::blend::lanes::{
    Colors, EVEN_BYTES, LANES, counting, dispatch, even_bytes, level, load, store, to_floats,
};
use crate::cpu::pixmap::{Pixmap, Target, row_starts};
use crate::cpu::workers;

/// The source is painted this many rows at a time, and so stays in the processor's cache.
const STRIP_ROWS: i32 = BoxBlur::LARGEST_CELL;

/// The channels of sixteen cells.
type Chunk = [[f32; LANES]; 4];

pub(super) struct Blurred {
    grid: BlurGrid,
    cells: Pixmap,
}

impl Blurred {
    /// Blurs what `source` paints in `rect`, with transparency beyond.
    pub(super) fn new(source: &Paint, rect: DeviceRect, blur: [BoxBlur; 2]) -> Self {
        let grid = BlurGrid::new(rect, blur);
        let (mut cells, all) = (Pixmap::new(grid.count), DeviceRect::from_size(grid.count));
        let weights = blur.map(BoxBlur::weights);
        let cost = 2 * rect.area() + all.area() * (weights[0].len() + weights[1].len()) as u64;
        workers::share_evenly(&mut cells.at(IVec2::ZERO), all, cost, |target, part| {
            let mut convolution = Convolution::new(grid, &weights);
            let reach = weights[1].len() as i32 - 1;
            let mut strip = Pixmap::new(IVec2::new(convolution.width() as i32 * grid.cell.x, STRIP_ROWS));
            let (rows, at_once) = (part.min.y - reach..part.max.y + reach, STRIP_ROWS / grid.cell.y);
            for first in rows.clone().step_by(at_once as usize) {
                let count = at_once.min(rows.end - first);
                let corner = grid.corner + IVec2::Y * first * grid.cell.y;
                let wanted = DeviceRect::new(corner, corner + strip.size().with_y(count * grid.cell.y));
                let painted = wanted.intersection(rect);
                if painted.size().y < wanted.size().y {
                    strip.pixels_mut().fill(0);
                }
                if !painted.is_empty() {
                    source(&mut strip.at(corner), painted);
                }
                let cell_rows = strip.pixels().chunks_exact((strip.size().x * grid.cell.y) as usize);
                for (y, pixels) in (first..first + count).zip(cell_rows) {
                    convolution.push(pixels);
                    if y - reach >= part.min.y {
                        convolution.pull(target.row_mut(IVec2::Y * (y - reach), grid.count.x as usize));
                    }
                }
            }
        });
        Self { grid, cells }
    }

    /// Replaces an area within the blurred rectangle.
    pub(super) fn paint(&self, target: &mut Target, area: DeviceRect) {
        let (BlurGrid { corner, cell, .. }, width) = (self.grid, area.size().x as usize);
        // Measured from the first pixel that is past the centre of the first cell.
        let from_first = |start: IVec2| start - corner - cell / 2;
        if cell.y == 1 {
            let mut repeated = Vec::new();
            return row_starts(area).for_each(|start| {
                self.widen(from_first(start), target.row_mut(start, width), &mut repeated)
            });
        }
        let (mut upper, mut lower, mut repeated) = (vec![0; width], vec![0; width], Vec::new());
        for start in row_starts(area) {
            let at = from_first(start);
            let (index, within) = (at.y / cell.y, at.y % cell.y);
            if start.y == area.min.y {
                self.widen(at.with_y(index), &mut lower, &mut repeated);
            }
            if start.y == area.min.y || within == 0 {
                std::mem::swap(&mut upper, &mut lower);
                self.widen(at.with_y(index + 1), &mut lower, &mut repeated);
            }
            let (row, share) = (target.row_mut(start, width), ((2 * within + 1) * 128 / cell.y) as u16);
            dispatch!(level(), simd => mix_rows(simd, row, &upper, &lower, u16x32::splat(simd, share)));
        }
    }

    /// Fills in a row of cells at full width. `start` holds the pixel along it, and its index.
    fn widen(&self, start: IVec2, row: &mut [u32], repeated: &mut Vec<u32>) {
        let (cell, side) = (self.grid.cell.x, self.grid.cell.x as usize);
        if cell == 1 {
            return row.copy_from_slice(self.cells.row(start, row.len()));
        }
        let within = (start.x % cell) as usize;
        let cells = self.cells.row(start.with_x(start.x / cell), (within + row.len()).div_ceil(side) + 1);
        repeated.resize(cells.len() * side + LANES, 0);
        dispatch!(level(), simd => {
            for (index, &pixel) in cells.iter().enumerate() {
                u32x16::splat(simd, pixel).store_slice(&mut repeated[index * side..][..LANES]);
            }
            let shares = ((counting(simd, start.x) & (cell - 1)) * 2 + 1) * (128 / cell);
            mix_rows(simd, row, &repeated[within..], &repeated[within + side..], (shares | shares << 16).bitcast())
        })
    }
}

/// Fills in a row with `shares` of `to`, out of 256, and the rest of `from`.
#[inline(always)]
fn mix_rows<S: Simd>(simd: S, row: &mut [u32], from: &[u32], to: &[u32], shares: u16x32<S>) {
    let rest = 256 - shares;
    for ((chunk, from), to) in row.chunks_mut(LANES).zip(from.chunks(LANES)).zip(to.chunks(LANES)) {
        let (from, to) = (load(simd, from), load(simd, to));
        let even = even_bytes(from) * rest + even_bytes(to) * shares + 128;
        let odd = even_bytes(from >> 8) * rest + even_bytes(to >> 8) * shares + 128;
        store((even >> 8).bitcast::<u32x16<S>>() | odd.bitcast::<u32x16<S>>() & !EVEN_BYTES, chunk);
    }
}

/// Takes rows of cells from the top down, and keeps those that the next blurred row needs.
struct Convolution<'a> {
    cell: IVec2,
    weights: &'a [Vec<f32>; 2],
    /// Each channel of the newest row, between margins of zeros.
    line: [Vec<f32>; 4],
    /// The last rows, blurred along themselves, the oldest first.
    rows: Vec<Vec<Chunk>>,
}

impl<'a> Convolution<'a> {
    fn new(grid: BlurGrid, weights: &'a [Vec<f32>; 2]) -> Self {
        let chunks = (grid.count.x as usize).div_ceil(LANES);
        Self {
            cell: grid.cell,
            weights,
            line: std::array::from_fn(|_| vec![0.0; chunks * LANES + 2 * (weights[0].len() - 1)]),
            rows: vec![vec![[[0.0; LANES]; 4]; chunks]; 2 * weights[1].len() - 1],
        }
    }

    /// In cells, rounded up to whole vectors.
    fn width(&self) -> usize {
        self.rows[0].len() * LANES
    }

    /// Takes the pixels of one row of cells.
    fn push(&mut self, pixels: &[u32]) {
        let (weights, side, pixels) = (&self.weights[0], self.cell.x as usize, pixels.as_chunks().0);
        let (reach, stride) = (weights.len() - 1, self.rows[0].len() * side);
        self.rows.rotate_left(1);
        let (last, share) = (self.rows.len() - 1, 1.0 / (255 * self.cell.element_product()) as f32);
        let (row, [r, g, b, a]) = (&mut self.rows[last], &mut self.line);
        dispatch!(level(), simd => {
            let mut columns = [[u32x16::splat(simd, 0); 2]; BoxBlur::LARGEST_CELL as usize];
            for index in 0..row.len() {
                let means = cell_sums(simd, &pixels[index * side..], stride, &mut columns[..side])
                    * f32x16::splat(simd, share);
                let at = reach + index * LANES..reach + (index + 1) * LANES;
                means.r.store_slice(&mut r[at.clone()]);
                means.g.store_slice(&mut g[at.clone()]);
                means.b.store_slice(&mut b[at.clone()]);
                means.a.store_slice(&mut a[at]);
            }
            for (index, chunk) in row.iter_mut().enumerate() {
                let sums = weighted(simd, weights, #[inline(always)] |tap| {
                    let at = index * LANES + tap..(index + 1) * LANES + tap;
                    colors(simd, [&r[at.clone()], &g[at.clone()], &b[at.clone()], &a[at]])
                });
                *chunk = [sums.r.to_array(), sums.g.to_array(), sums.b.to_array(), sums.a.to_array()];
            }
        })
    }

    /// Fills in the blurred row that is in the middle of those kept.
    fn pull(&self, row: &mut [u32]) {
        dispatch!(level(), simd => for (index, chunk) in row.chunks_mut(LANES).enumerate() {
            let sums = weighted(simd, &self.weights[1], #[inline(always)] |tap| {
                let [r, g, b, a] = &self.rows[tap][index];
                colors(simd, [r, g, b, a])
            });
            store(sums.pack(), chunk);
        })
    }
}

#[inline(always)]
fn colors<S: Simd>(simd: S, [r, g, b, a]: [&[f32]; 4]) -> Colors<S> {
    Colors {
        r: f32x16::from_slice(simd, r),
        g: f32x16::from_slice(simd, g),
        b: f32x16::from_slice(simd, b),
        a: f32x16::from_slice(simd, a),
    }
}

/// The sum of the taps, which count from the first within reach, under weights that count from the middle one.
#[inline(always)]
fn weighted<S: Simd>(simd: S, weights: &[f32], tap: impl Fn(usize) -> Colors<S>) -> Colors<S> {
    let (mut sums, middle) = (Colors::splat(simd, Vec4::ZERO), weights.len() - 1);
    for (step, &weight) in weights.iter().enumerate().skip(1) {
        sums = sums + (tap(middle - step) + tap(middle + step)) * f32x16::splat(simd, weight);
    }
    sums + tap(middle) * f32x16::splat(simd, weights[0])
}

/// The sums of sixteen cells, which are as many vectors wide as there are `columns` to work in.
#[inline(always)]
fn cell_sums<S: Simd>(
    simd: S,
    pixels: &[[u32; LANES]],
    stride: usize,
    columns: &mut [[u32x16<S>; 2]],
) -> Colors<S> {
    for (index, sums) in columns.iter_mut().enumerate() {
        let (mut even, mut odd, mut at) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0), index);
        while let Some(chunk) = pixels.get(at) {
            let chunk = u32x16::load_array_ref(simd, chunk);
            (even, odd, at) = (even + (chunk & EVEN_BYTES), odd + ((chunk >> 8) & EVEN_BYTES), at + stride);
        }
        *sums = [even, odd];
    }
    let mut count = columns.len();
    while count > 1 {
        count /= 2;
        for index in 0..count {
            let [a, b] = [columns[2 * index], columns[2 * index + 1]];
            columns[index] =
                [a[0].unzip_low(b[0]) + a[0].unzip_high(b[0]), a[1].unzip_low(b[1]) + a[1].unzip_high(b[1])];
        }
    }
    let [even, odd] = columns[0];
    Colors {
        r: to_floats(even & 0xffff),
        g: to_floats(odd & 0xffff),
        b: to_floats(even >> 16),
        a: to_floats(odd >> 16),
    }
}
