//! The coverage of fills and strokes.

mod cells;
mod stroker;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use kurbo::{Circle, PathEl, Shape};
use tilepane_core::Lru;
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::{DMat2, DVec2, IVec2, Vec2};
use tilepane_core::shape::{Coverage, FillRule};

use super::blend::lanes::{LANES, dispatch, level, over, scaled};
use super::pixmap::{Target, read, write};
use crate::backend::{Stencil, curve_tolerance};
use cells::{BLOCK, Cells, Point};

const CACHE_BYTES: usize = 8 << 20;
/// Edges are culled this many at a time.
const RUN: usize = 32;

/// Closed contours of straight edges, each of which ends with its first point.
struct Polygon {
    points: Box<[Vec2]>,
    runs: Box<[Run]>,
    rule: FillRule,
}

/// Points that follow each other in one contour, and their bounds.
struct Run {
    points: Range<usize>,
    min: Vec2,
    max: Vec2,
}

impl Polygon {
    fn new(Stencil { geometry, scale, .. }: &Stencil) -> Self {
        let tolerance = f64::from(curve_tolerance(geometry, *scale));
        let (mut points, mut runs, mut start) =
            (Vec::with_capacity(2 * geometry.segments.len()), Vec::new(), 0);
        let mut close = |points: &mut Vec<Vec2>| {
            let Some(&first) = points.get(start) else { return };
            points.push(first);
            for from in (start..points.len() - 1).step_by(RUN) {
                let range = from..points.len().min(from + RUN + 1);
                let (min, max) = points[range.clone()]
                    .iter()
                    .fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(min, max), at| {
                        (min.min(*at), max.max(*at))
                    });
                runs.push(Run { points: range, min, max });
            }
            start = points.len();
        };
        let mut add = |element: PathEl| {
            if matches!(element, PathEl::MoveTo(_)) {
                close(&mut points);
            }
            points.extend(element.end_point().map(|end| Vec2::new(end.x as f32, end.y as f32)));
        };
        match geometry.coverage {
            Coverage::Fill(_) => kurbo::flatten(geometry.outline(*scale), tolerance, &mut add),
            // The inner edge of so wide a stroke would turn inside out, and leave a hole.
            Coverage::Stroke(stroke)
                if let Some(radius) = geometry.radius.filter(|radius| stroke.width >= 2.0 * radius) =>
            {
                let disc = Circle::new((0.0, 0.0), f64::from((radius + stroke.width / 2.0) * scale));
                kurbo::flatten(disc.path_elements(tolerance / 4.0), tolerance, &mut add)
            }
            _ if geometry.has_curves() => {
                kurbo::flatten(geometry.area(*scale, tolerance).0, tolerance, &mut add)
            }
            Coverage::Stroke(mut stroke) => {
                stroke.width *= scale;
                if stroke.is_solid() {
                    stroker::outline(geometry.outline(*scale), stroke, tolerance, &mut points, &mut close)
                } else {
                    stroker::outline(
                        geometry.centerline(*scale).into_iter(),
                        stroke,
                        tolerance,
                        &mut points,
                        &mut close,
                    )
                }
            }
        }
        close(&mut points);
        let rule = if let Coverage::Fill(rule) = geometry.coverage { rule } else { FillRule::NonZero };
        Self { points: points.into(), runs: runs.into(), rule }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.points) + size_of_val(&*self.runs)
    }
}

pub(super) struct Paths {
    /// By geometry and scale.
    polygons: Lru<(u64, u32), Polygon>,
    cells: Cells,
    /// The runs that can touch the area being drawn, with their pixels.
    near: Vec<(Range<usize>, LayerRect)>,
    pub(super) flattened: usize,
}

impl Paths {
    pub(super) fn new() -> Self {
        Self { polygons: Lru::new(CACHE_BYTES), cells: Cells::new(), near: Vec::new(), flattened: 0 }
    }

    /// Blends one colour through a stencil. The target's coordinates are the layer's plus `shift`.
    pub(super) fn fill(
        &mut self,
        target: &mut Target,
        stencil: &Stencil,
        area: LayerRect,
        shift: IVec2,
        pixel: u32,
    ) {
        self.blocks(
            stencil,
            area,
            |cells, rule| dispatch!(level(), simd => tint(simd, cells, rule, target, shift, pixel)),
        );
    }

    /// Hands `covered` the stretches of rows in `area` that a stencil covers, each by its first pixel and its coverage.
    pub(super) fn spans(
        &mut self,
        stencil: &Stencil,
        area: LayerRect,
        mut covered: impl FnMut(IVec2, &[u32]),
    ) {
        let (mut start, mut span) = (area.min, Vec::new());
        let mut finish = |start: IVec2, span: &mut Vec<u32>| {
            let is_covered = |coverage: &u32| *coverage != 0;
            if let Some((first, last)) =
                span.iter().position(is_covered).zip(span.iter().rposition(is_covered))
            {
                covered(start + IVec2::X * first as i32, &span[first..=last]);
            }
            span.clear();
        };
        let mut extend = |at: IVec2, coverage: [u32; LANES]| {
            if at != start + IVec2::X * span.len() as i32 {
                finish(std::mem::replace(&mut start, at), &mut span);
            }
            span.extend(coverage);
        };
        let extend: &mut dyn FnMut(IVec2, [u32; LANES]) = &mut extend;
        self.blocks(stencil, area, |cells, rule| {
            dispatch!(level(), simd => cells.sweep(simd, rule, |at, coverage| extend(at, coverage.to_array())))
        });
        finish(start, &mut span);
    }

    /// Has `sweep` take the cells of each block of `area` that has any edges.
    fn blocks(&mut self, stencil: &Stencil, area: LayerRect, mut sweep: impl FnMut(&mut Cells, FillRule)) {
        self.polygons.trim();
        let polygon =
            &*self.polygons.get_or_insert_with((stencil.geometry.id, stencil.scale.to_bits()), || {
                self.flattened += 1;
                let polygon = Polygon::new(stencil);
                let bytes = polygon.bytes();
                (polygon, bytes)
            });
        let (to_layer, turn) = (stencil.to_layer, stencil.to_layer.matrix2);
        let widening = DMat2::from_cols(turn.x_axis.abs(), turn.y_axis.abs()) * 0.5;
        let (least, most) = (area.min.as_dvec2(), area.max.as_dvec2());
        self.near.clear();
        for run in &polygon.runs {
            let (min, max) = (run.min.as_dvec2(), run.max.as_dvec2());
            let (center, reach) =
                (to_layer.transform_point2((min + max) * 0.5), widening * (max - min) + 2.0);
            let (min, max): (DVec2, DVec2) = (center - reach, center + reach);
            if min.cmplt(most).all() && max.y > least.y {
                self.near.push((run.points.clone(), LayerRect::new(min.as_ivec2(), max.as_ivec2())));
            }
        }
        let place = |point: &Vec2| Point::new(to_layer.transform_point2(point.as_dvec2()));
        for index in LayerRect::from_size(area.size()).cells(BLOCK) {
            let block = LayerRect::from_size(BLOCK).translated(area.min + index * BLOCK).intersection(area);
            self.cells.begin(block);
            for (range, pixels) in &self.near {
                if !pixels.min.cmplt(block.max).all() || pixels.max.y < block.min.y {
                    continue;
                }
                let points = &polygon.points[range.clone()];
                // Left of the block, only how far a run goes up or down counts.
                let rest = if pixels.max.x < block.min.x { points.len() - 1 } else { 1 };
                let mut from = place(&points[0]);
                for to in points[rest..].iter().map(place) {
                    self.cells.add_edge(std::mem::replace(&mut from, to), to);
                }
            }
            sweep(&mut self.cells, polygon.rule);
        }
    }
}

#[inline(always)]
fn tint<S: Simd>(simd: S, cells: &mut Cells, rule: FillRule, target: &mut Target, shift: IVec2, pixel: u32) {
    let color = u32x16::splat(simd, pixel);
    cells.sweep(
        simd,
        rule,
        #[inline(always)]
        |start, coverage| {
            let pixels = target.pixels_from(start + shift);
            let below = u32x16::load_array(simd, read(pixels, 0));
            write(pixels, 0, over(scaled(color, coverage), below).to_array());
        },
    );
}

#[cfg(test)]
mod tests {
    use tilepane_core::glam::DAffine2;
    use tilepane_core::shape::{Geometry, Outline, Path, polygon};

    use super::*;
    use crate::cpu::blend::lanes::same_at_every_level;
    use crate::cpu::pixmap::Pixmap;

    /// Larger than a block each way.
    const AREA: LayerRect = LayerRect::new(IVec2::new(-30, -9), IVec2::new(1010, 70));

    fn stencil(corners: &[Vec2], rule: FillRule) -> Box<Stencil> {
        let mut path = Path::new();
        polygon(corners.iter().copied()).trace(&mut path);
        Stencil::new(&Geometry::new(&path, Coverage::Fill(rule)), DAffine2::IDENTITY)
    }

    fn filled(paths: &mut Paths, stencil: &Stencil, parts: &[LayerRect]) -> Vec<u32> {
        let mut pixmap = Pixmap::new(AREA.size());
        parts
            .iter()
            .for_each(|&part| paths.fill(&mut pixmap.at(AREA.min), stencil, part, IVec2::ZERO, 255 << 24));
        pixmap.pixels().iter().map(|pixel| pixel >> 24).collect()
    }

    #[test]
    fn a_triangle_covers_its_area_in_each_pixel() {
        let corners = [Vec2::new(-50.3, 2.6), Vec2::new(1020.9, 40.2), Vec2::new(7.7, 75.1)];
        let coverage = filled(&mut Paths::new(), &stencil(&corners, FillRule::NonZero), &[AREA]);
        for (pixel, covered) in AREA.cells(IVec2::ONE).zip(coverage).step_by(7) {
            let depth = |point: Vec2| {
                let sides = (0..3).map(|at| {
                    (corners[(at + 1) % 3] - corners[at]).normalize().perp_dot(point - corners[at])
                });
                sides.fold(f32::MAX, f32::min)
            };
            let side = if depth(pixel.as_vec2() + 0.5).abs() < 1.0 { 64 } else { 1 };
            let samples = LayerRect::from_size(IVec2::splat(side)).cells(IVec2::ONE);
            let inside =
                samples.filter(|at| depth(pixel.as_vec2() + (at.as_vec2() + 0.5) / side as f32) > 0.0);
            let wanted = inside.count() as u32 * 255 / (side * side) as u32;
            assert!(covered.abs_diff(wanted) <= 3, "{covered} for {wanted} at {pixel}");
        }
    }

    #[test]
    fn polygons_that_cross_themselves_agree_with_kurbos_winding_under_both_rules() {
        use kurbo::{BezPath, ParamCurveNearest, Point};
        let (mut rng, mut paths, mut edge_pixels) = (fastrand::Rng::with_seed(5), Paths::new(), 0);
        let point = |at: Vec2| Point::new(at.x.into(), at.y.into());
        for rule in [FillRule::NonZero, FillRule::EvenOdd].repeat(5) {
            let corners: Vec<_> = (0..9).map(|_| Vec2::new(rng.f32(), rng.f32()) * 70.0 - 15.0).collect();
            let mut reference = BezPath::from_vec(vec![PathEl::MoveTo(point(corners[8]))]);
            corners.iter().for_each(|corner| reference.line_to(point(*corner)));
            let is_inside = |at: Vec2| match rule {
                FillRule::NonZero => reference.winding(point(at)) != 0,
                FillRule::EvenOdd => reference.winding(point(at)) % 2 != 0,
            };
            let coverage = filled(&mut paths, &stencil(&corners, rule), &[AREA]);
            for (pixel, covered) in AREA.cells(IVec2::ONE).zip(coverage).filter(|(pixel, _)| pixel.x < 60) {
                let center = point(pixel.as_vec2() + 0.5);
                let side = match reference
                    .segments()
                    .filter(|edge| edge.nearest(center, 0.01).distance_sq < 0.51)
                    .count()
                {
                    0 => 1,
                    1 => 16,
                    // Where edges share a pixel, areas that overlap are added up.
                    _ => continue,
                };
                edge_pixels += usize::from(side > 1);
                let samples = LayerRect::from_size(IVec2::splat(side)).cells(IVec2::ONE);
                let inside =
                    samples.filter(|at| is_inside(pixel.as_vec2() + (at.as_vec2() + 0.5) / side as f32));
                let wanted = inside.count() as u32 * 255 / (side * side) as u32;
                let tolerance = if side > 1 { 10 } else { 0 };
                assert!(
                    covered.abs_diff(wanted) <= tolerance,
                    "{covered} for {wanted} at {pixel} by {rule:?}"
                );
            }
        }
        assert!(edge_pixels > 2000);
    }

    #[test]
    fn coverage_is_the_same_in_any_part_and_at_every_simd_level() {
        let (mut rng, mut paths) = (fastrand::Rng::with_seed(3), Paths::new());
        for rule in [FillRule::NonZero, FillRule::EvenOdd].repeat(4) {
            let mut walk = Vec2::new(rng.f32() * 1000.0, 30.0);
            let step = |_| {
                walk += (Vec2::new(rng.f32(), rng.f32()) - 0.5) * [3.0, 40.0][rng.usize(..2)];
                walk
            };
            let stencil = stencil(&(0..200).map(step).collect::<Vec<_>>(), rule);
            let whole = filled(&mut paths, &stencil, &[AREA]);
            let middle = LayerRect::from_size(IVec2::new(32, 21)).translated(IVec2::new(walk.x as i32, 20));
            let parts = [AREA.without(middle).as_slice(), &[middle.intersection(AREA)]].concat();
            assert!(same_at_every_level(|| filled(&mut paths, &stencil, &parts)) == whole);
            let mut from_spans = Pixmap::new(AREA.size());
            paths.spans(&stencil, AREA, |start, span| {
                from_spans.at(AREA.min).row_mut(start, span.len()).copy_from_slice(span)
            });
            assert!(from_spans.pixels() == whole);
        }
    }
}
