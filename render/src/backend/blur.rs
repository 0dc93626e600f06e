//! The weights of a blur, and the cells that a wide one is taken over.

use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;

/// A Gaussian blur along one axis, as three passes of a box whose outermost cells count in part.
/// Its variance is exact, so it animates without steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxBlur {
    /// The pixels to a cell: a power of two, which keeps the box a few cells wide at any size.
    cell: i32,
    /// Where one cell starts, so that a pixel's cell does not depend on what is being redrawn.
    phase: i32,
    /// The cells on each side that count in full.
    radius: i32,
    /// How much the next one counts, out of 256.
    edge: i32,
}

impl BoxBlur {
    const LARGEST_SIGMA: f32 = 100.0;
    /// The sum of a channel over a whole cell fits in 16 bits.
    pub(crate) const LARGEST_CELL: i32 = 16;
    /// With this many cells to a standard deviation, a sharp edge comes out within 2 levels of 255 of its
    /// blur at full resolution.
    const LEAST_CELLS: f32 = 2.5;

    pub(crate) fn new(sigma: f32) -> Self {
        let sigma = sigma.min(Self::LARGEST_SIGMA);
        let cell = 1 << ((sigma / Self::LEAST_CELLS) as i32).clamp(1, Self::LARGEST_CELL).ilog2();
        // Taking the means of cells and filtering between them blurs a little already.
        let variance = ((sigma / cell as f32).powi(2) - if cell > 1 { 0.25 } else { 0.0 }) / 3.0;
        let r = (0.5 * (12.0 * variance + 1.0).sqrt() - 0.5).floor();
        let edge =
            (2.0 * r + 1.0) * (r * (r + 1.0) - 3.0 * variance) / (6.0 * (variance - (r + 1.0).powi(2)));
        Self { cell, phase: 0, radius: r as i32, edge: (edge * 256.0).round() as i32 }
    }

    /// Moves the cells of a blur along x and y, so that they can follow what is blurred.
    pub(crate) fn moved(blur: [Self; 2], offset: IVec2) -> [Self; 2] {
        [0, 1].map(|axis| {
            let Self { cell, phase, .. } = blur[axis];
            Self { phase: phase.wrapping_add(offset[axis]).rem_euclid(cell), ..blur[axis] }
        })
    }

    /// How many cells it spreads one over, on each side.
    pub(crate) fn taps(self) -> i32 {
        3 * (self.radius + i32::from(self.edge > 0))
    }

    /// How far it spreads a pixel: within its cell, over the taps, and to the centre of the next.
    pub(crate) fn reach(self) -> i32 {
        self.taps() * self.cell + self.cell * 3 / 2 - 1
    }

    /// The weights of all three passes together, from the centre outwards.
    pub(crate) fn weights(self) -> Vec<f32> {
        let mut one = vec![256.0; 2 * self.radius as usize + 3];
        let last = one.len() - 1;
        (one[0], one[last]) = (self.edge as f32, self.edge as f32);
        let total: f32 = one.iter().sum();
        let all = (0..3).fold(vec![1.0], |so_far: Vec<f32>, _| {
            let overlap = |index: usize| {
                (index.saturating_sub(last)..so_far.len().min(index + 1))
                    .map(|at| so_far[at] * one[index - at] / total)
                    .sum()
            };
            (0..so_far.len() + last).map(overlap).collect()
        });
        all[all.len() / 2..][..=self.taps() as usize].to_vec()
    }
}

/// The cells that the blur of a rectangle is filtered from.
#[derive(Clone, Copy)]
pub(crate) struct BlurGrid {
    /// Where the first cell starts.
    pub(crate) corner: IVec2,
    /// The size of one.
    pub(crate) cell: IVec2,
    /// The columns and rows.
    pub(crate) count: IVec2,
}

impl BlurGrid {
    pub(crate) fn new(rect: DeviceRect, [x, y]: [BoxBlur; 2]) -> Self {
        let (cell, phase) = (IVec2::new(x.cell, y.cell), IVec2::new(x.phase, y.phase));
        let first = (rect.min - cell / 2 - phase).div_euclid(cell);
        let last = (rect.max - 1 + cell / 2 - phase).div_euclid(cell);
        Self { corner: phase + first * cell, cell, count: last - first + 1 }
    }
}
