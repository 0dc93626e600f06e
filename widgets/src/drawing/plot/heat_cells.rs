//! Draws a heat map: a few cells as named shapes, and many as a picture whose cost follows its pixels.

use tilepane_core::figures::picture;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::Vec2;
use tilepane_core::shape::rounded_rect;
use tilepane_core::style::Gradient;
use tilepane_core::{Color, Drawable, Image, Interactive, Painter};

use super::cached::Cached;
use super::frame::{Frame, Span};
use super::heat::Heat;
use super::heat_map::HeatData;
use super::projection::Projection;
use super::scale::Ruler;

/// Up to so many cells in view are shapes with names.
const MOST_NAMED: usize = 600;
/// Cells of so many pixels or more have a hairline between them.
const PARTED: f32 = 8.0;
const SHADES: usize = 255;
/// A picture has no more pixels than this along a side.
const LONGEST_SIDE: f32 = 8192.0;

/// The cells as shades, each standing for a block of so many columns and rows. [`SHADES`] is a missing one.
struct Shades {
    block: [usize; 2],
    columns: usize,
    values: Vec<u8>,
}

#[derive(Clone, PartialEq)]
struct Shading {
    data: HeatData,
    projection: Projection,
    span: Span,
    block: [usize; 2],
}

#[derive(PartialEq)]
struct Placing {
    shading: Shading,
    stops: Vec<Color>,
    edges: [[f64; 2]; 2],
    projections: [Projection; 2],
    frame: Frame,
    pixel_scale: f32,
}

impl Shades {
    /// A block shows its value that is furthest from the mean, so that a single odd cell survives.
    fn new(heat: &Heat, block: [usize; 2]) -> Self {
        let cells = &heat.map.data.0;
        let (columns, mut values) = (cells.size[0].div_ceil(block[0]), Vec::new());
        for band in cells.values.chunks(cells.size[0].saturating_mul(block[1])) {
            let mut oddest = vec![(-1.0, f64::NAN); columns];
            for row in band.chunks(cells.size[0]) {
                for (part, oddest) in row.chunks(block[0]).zip(&mut oddest) {
                    for &value in part {
                        let distance = (value - cells.mean).abs();
                        *oddest = if distance > oddest.0 && value.is_finite() {
                            (distance, value)
                        } else {
                            *oddest
                        };
                    }
                }
            }
            let shade = |value: f64| {
                if value.is_nan() { SHADES as f64 } else { heat.share(value) * (SHADES - 1) as f64 + 0.5 }
            };
            values.extend(oddest.into_iter().map(|(_, value)| shade(value) as u8));
        }
        Self { block, columns, values }
    }

    fn picture(&self, heat: &Heat, rulers: [Ruler; 2], frame: &Frame, size: Vec2) -> Option<Image> {
        let mut palette = [[0; 4]; SHADES + 1];
        for (shade, bytes) in palette[..SHADES].iter_mut().enumerate() {
            let color = heat.color_at(shade as f64 / (SHADES - 1) as f64).premultiplied();
            *bytes = (color * 255.0).round().to_array().map(|channel| channel as u8);
        }
        // For each pixel along a side of the canvas, how far into the shades its column or row is.
        let [across, down] = [0, 1].map(|side| {
            let axis = side ^ usize::from(frame.is_horizontal);
            let offset = |pixel: usize| {
                let at =
                    frame.point_at(frame.area.min + frame.area.size() * ((pixel as f32 + 0.5) / size[side]));
                let cells = heat.cells_before(axis, at[axis], rulers[axis]);
                let is_inside = (0.0..heat.count(axis) as f64).contains(&cells);
                if is_inside {
                    cells as usize / self.block[axis] * [1, self.columns][axis]
                } else {
                    self.values.len()
                }
            };
            (0..size[side] as usize).map(offset).collect::<Vec<_>>()
        });
        let mut pixels: Vec<[u8; 4]> = Vec::with_capacity(across.len() * down.len());
        for same in down.chunk_by(|a, b| a == b) {
            let (start, shades) = (pixels.len(), &self.values[same[0]..]);
            pixels.extend(
                across
                    .iter()
                    .map(|offset| shades.get(*offset).map_or([0; 4], |shade| palette[usize::from(*shade)])),
            );
            (1..same.len()).for_each(|_| pixels.extend_from_within(start..start + across.len()));
        }
        Image::from_premultiplied_rgba(size.x as u32, size.y as u32, pixels.into_flattened()).ok()
    }
}

/// What the last run made.
#[derive(Default)]
pub(super) struct HeatCells {
    shades: Cached<Shading, Shades>,
    picture: Cached<Placing, Option<Image>>,
}

impl HeatCells {
    pub(super) fn draw(
        &mut self,
        painter: &mut Painter,
        heat: &Heat,
        rulers: [Ruler; 2],
        frame: &Frame,
        pixel_scale: f32,
    ) {
        let [columns, rows] = [0, 1].map(|axis| heat.in_view(axis, rulers[axis]));
        let snap = |rect: Rect| {
            Rect::new(
                (rect.min * pixel_scale).round() / pixel_scale,
                (rect.max * pixel_scale).round() / pixel_scale,
            )
        };
        if columns.len().saturating_mul(rows.len()) <= MOST_NAMED {
            for cell in rows
                .filter(|_| !columns.is_empty())
                .flat_map(|row| columns.clone().map(move |column| [column, row]))
            {
                let Some(value) = heat.map.data.get(cell[0], cell[1]) else { continue };
                let rect = snap(heat.rect(cell, rulers, frame));
                let gap = if rect.size().min_element() >= PARTED {
                    pixel_scale.round().max(1.0) / pixel_scale
                } else {
                    0.0
                };
                let shape = rounded_rect(Rect::new(rect.min, rect.max - gap), 2.0 * gap)
                    .fill(heat.color_at(heat.share(value)));
                shape.key(cell).name(heat.describe(cell, rulers).0).show(painter);
            }
            return;
        }
        let frame = Frame { area: snap(frame.area), ..*frame };
        let size = (frame.area.size() * pixel_scale).round().clamp(Vec2::ONE, Vec2::splat(LONGEST_SIDE));
        // A block is no smaller than a pixel, so none falls between two.
        let block = [0, 1].map(|axis| {
            let [a, b] = [rulers[axis].span.min, rulers[axis].span.max]
                .map(|end| heat.cells_before(axis, end, rulers[axis]));
            let cells = ((b - a).abs() / f64::from(frame.turn(size)[axis])).ceil();
            (cells as usize).clamp(1, heat.count(axis))
        });
        let shading = Shading {
            data: heat.map.data.clone(),
            projection: heat.ruler.projection,
            span: heat.ruler.span,
            block,
        };
        let (edges, projections) =
            ([0, 1].map(|axis| heat.edges(axis)), rulers.map(|ruler| ruler.projection));
        let placing = Placing {
            shading: shading.clone(),
            stops: heat.stops.clone(),
            edges,
            projections,
            frame,
            pixel_scale,
        };
        let make =
            || self.shades.get(shading, || Shades::new(heat, block)).picture(heat, rulers, &frame, size);
        if let Some(image) = self.picture.get(placing, make) {
            picture(image, frame.area).show(painter);
        }
    }
}

pub(super) fn draw_color_bar(painter: &mut Painter, heat: &Heat, bar: Rect) {
    let last = (heat.stops.len() - 1).max(1);
    let stops =
        (0..=last).map(|index| index as f32 / last as f32).map(|share| (share, heat.color_at(share.into())));
    painter.fill(rounded_rect(bar, 2), Gradient::linear(0, stops));
}
