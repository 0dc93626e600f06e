//! The coverage of fills and strokes, as Vello's sparse strips.
//!
//! Their rounding depends on where the origin is, so paths are drawn in blocks on a fixed grid in the
//! layer. A pixel is then the same whichever part of its tile is being rastered.

use fearless_simd::Level;
use kurbo::{Affine, BezPath};
use tilepane_core::Lru;
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::{DAffine2, IVec2};
use tilepane_core::shape::FillRule;
use vello_common::geometry::RectU16;
use vello_common::peniko::Fill;
use vello_common::strip::{StripFillSegment, visit_strip_fill_segments};
use vello_common::strip_generator::{StripGenerator, StripStorage};
use vello_common::tile::Tile;

use crate::backend::{Stencil, curve_tolerance};

const BLOCK: IVec2 = IVec2::new(512, 256);
const CELL: IVec2 = IVec2::new(Tile::WIDTH as i32, Tile::HEIGHT as i32);
const CACHE_BYTES: usize = 32 << 20;

pub(super) struct Paths {
    generator: StripGenerator,
    storage: StripStorage,
    /// By geometry and scale.
    polygons: Lru<(u64, u32), (BezPath, Fill)>,
    pub(super) flattened: usize,
}

/// A few rows of pixels that a stencil covers.
pub(super) struct Span<'a> {
    pub(super) rect: LayerRect,
    /// Column after column, unless all of it is covered.
    alphas: Option<&'a [u8]>,
}

impl Span<'_> {
    /// The coverage of a row from a pixel on, unless it is full.
    pub(super) fn row(&self, start: IVec2) -> Option<impl Iterator<Item = u8>> {
        let inside = start - self.rect.min;
        Some(self.alphas?[(inside.x * CELL.y + inside.y) as usize..].iter().step_by(CELL.y as usize).copied())
    }
}

/// Flattened once, since the generator would do it again for each block, and more coarsely than the gpu back end.
fn polygon(Stencil { geometry, scale, .. }: &Stencil) -> (BezPath, Fill) {
    let tolerance = f64::from(curve_tolerance(geometry, *scale));
    let ((area, rule), mut polygon) = (geometry.area(*scale, tolerance), Vec::new());
    kurbo::flatten(area, tolerance, |element| polygon.push(element));
    // The cache counts only the elements.
    polygon.shrink_to_fit();
    (BezPath::from_vec(polygon), if rule == FillRule::EvenOdd { Fill::EvenOdd } else { Fill::NonZero })
}

impl Paths {
    pub(super) fn new(level: Level) -> Self {
        Self {
            generator: StripGenerator::new(BLOCK.x as u16, BLOCK.y as u16, level),
            storage: StripStorage::default(),
            polygons: Lru::new(CACHE_BYTES),
            flattened: 0,
        }
    }

    /// Hands `covered` the spans of a stencil that touch `area`.
    pub(super) fn spans(&mut self, stencil: &Stencil, area: LayerRect, mut covered: impl FnMut(Span)) {
        self.polygons.trim();
        let (polygon, rule) =
            &*self.polygons.get_or_insert_with((stencil.geometry.id, stencil.scale.to_bits()), || {
                self.flattened += 1;
                let polygon = polygon(stencil);
                let bytes = size_of_val(polygon.0.elements());
                (polygon, bytes)
            });
        for corner in area.cells(BLOCK).map(|index| index * BLOCK) {
            let to_block = Affine::new(
                (DAffine2::from_translation(-corner.as_dvec2()) * stencil.to_layer).to_cols_array(),
            );
            self.storage.clear();
            self.generator.generate_filled_path(polygon, *rule, to_block, None, &mut self.storage, None);
            let wanted = area.translated(-corner).intersection(LayerRect::from_size(BLOCK));
            let [min, max] = [wanted.min / CELL, (wanted.max + CELL - 1) / CELL]
                .map(|cells| cells.to_array().map(|n| n as u16));
            let rect = |segment: StripFillSegment| {
                let pixels = segment.pixel_rect();
                LayerRect::new(
                    IVec2::new(pixels.x0.into(), pixels.y0.into()),
                    IVec2::new(pixels.x1.into(), pixels.y1.into()),
                )
                .translated(corner)
            };
            let StripStorage { strips, alphas, .. } = &self.storage;
            visit_strip_fill_segments(
                strips,
                RectU16::new(min[0], min[1], max[0], max[1]),
                &mut covered,
                |covered, edge| {
                    covered(Span { rect: rect(edge.fill), alphas: Some(&alphas[edge.alpha_idx as usize..]) })
                },
                |covered, inside| covered(Span { rect: rect(inside), alphas: None }),
            );
        }
    }
}
