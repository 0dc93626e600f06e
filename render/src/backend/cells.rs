//! The cells of a mosaic.

use tilepane_core::geometry::{DeviceRect, PixelRect};
use tilepane_core::glam::{IVec2, Vec2};

/// A grid over the whole window, so that a pixel's cell does not depend on what is being redrawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cells {
    /// A corner of one cell.
    pub anchor: IVec2,
    /// The size of a whole cell.
    pub size: IVec2,
    /// No cell crosses the line of one of these edges, so that a box keeps its outline.
    pub edges: DeviceRect,
}

impl Cells {
    const LARGEST: f32 = 256.0;

    /// Cells that start at the corner of `edges`.
    pub(crate) fn new(edges: DeviceRect, size: Vec2) -> Self {
        let size = size.round().min(Vec2::splat(Self::LARGEST)).as_ivec2().max(IVec2::ONE);
        Self { anchor: edges.min.rem_euclid(size), size, edges }
    }

    /// The cell that holds a pixel. `gpu/effects.wgsl` has the same formula.
    pub(crate) fn around(&self, pixel: IVec2) -> DeviceRect {
        let start = pixel - (pixel - self.anchor).rem_euclid(self.size);
        [self.edges.min, self.edges.max].into_iter().fold(
            DeviceRect::new(start, start + self.size),
            |cell, edge| {
                let is_before = pixel.cmplt(edge);
                DeviceRect::new(
                    IVec2::select(is_before, cell.min, cell.min.max(edge)),
                    IVec2::select(is_before, cell.max.min(edge), cell.max),
                )
            },
        )
    }

    /// All of the cells that a rectangle touches.
    pub(crate) fn cover<S: Copy>(&self, rect: PixelRect<S>) -> PixelRect<S> {
        PixelRect::new(self.around(rect.min).min, self.around(rect.max - 1).max).translated(IVec2::ZERO)
    }
}
