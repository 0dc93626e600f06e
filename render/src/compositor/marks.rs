//! The marks of a canvas as primitives.
//!
//! Each mark is blended by itself, so a pixel depends only on the marks that touch it, and changing one damages
//! no other.

mod growth;

use std::ops::Range;
use std::sync::Arc;

use tilepane_core::Color;
use tilepane_core::canvas::{Body, Bulk, Ink, Label, Mark, Marker};
use tilepane_core::geometry::{LayerRect, Rect, SpaceRect, snap, stretch};
use tilepane_core::glam::{DAffine2, DMat2, DVec2, Vec2};
use tilepane_core::shape::{Coverage, Geometry};
use tilepane_core::style::Shadow;

use super::brushes::{Brushes, gather, is_upright};
use super::mapping::Mapping;
use crate::backend::{BoxBlur, Brush, FilterStep, InstanceBatch, Primitive, Ramp, Stencil, Surface};
pub(super) use growth::changed_end;

/// A shadow falls at most this many pixels away, which bounds its surface.
const FURTHEST_SHADOW: f64 = 512.0;
/// Bulk lines are cut off this far from the layer's origin, where an `f32` still tells their steps apart.
const BULK_REACH: f64 = (1 << 21) as f64;

pub(super) struct MarkResolver<'a> {
    mapping: Mapping<'a>,
    /// Of the display item.
    ink: SpaceRect,
    scale: f32,
    text_color: Color,
    batch: Range<usize>,
    from_canvas: DAffine2,
    /// A mark outside this part of the canvas cannot touch the area that is being rastered.
    near: Rect,
    brushes: &'a mut Brushes,
    out: &'a mut Vec<Primitive>,
}

/// Where one mark goes.
#[derive(Clone, Copy)]
struct Place {
    to_layer: DAffine2,
    /// All that it may touch, whichever part of that is being rastered.
    whole: LayerRect,
    area: LayerRect,
    opacity: f32,
}

fn mapped(rect: Rect, to_layer: DAffine2) -> (DVec2, DVec2) {
    let DAffine2 { matrix2: DMat2 { x_axis, y_axis }, translation } = to_layer;
    let [left, right] = [rect.min.x, rect.max.x].map(|x| x_axis * f64::from(x));
    let [top, bottom] = [rect.min.y, rect.max.y].map(|y| y_axis * f64::from(y));
    (left.min(right) + top.min(bottom) + translation, left.max(right) + top.max(bottom) + translation)
}

fn around(rect: Rect, to_layer: DAffine2) -> LayerRect {
    let (min, max) = mapped(rect, to_layer);
    if min.cmple(max).all() && rect.min.cmple(rect.max).all() {
        LayerRect::around(min - 1.0, max + 1.0)
    } else {
        LayerRect::EMPTY
    }
}

fn faded(color: Color, opacity: f32) -> Color {
    color.with_alpha(f32::from(color.a) / 255.0 * opacity)
}

impl<'a> MarkResolver<'a> {
    pub(super) fn new(
        mapping: Mapping<'a>,
        ink: SpaceRect,
        (scale, text_color): (f32, Color),
        batch: Range<usize>,
        brushes: &'a mut Brushes,
        out: &'a mut Vec<Primitive>,
    ) -> Self {
        let pixel = f64::from(scale) * mapping.zoom;
        let from_canvas =
            DAffine2::from_scale_angle_translation(DVec2::splat(pixel), 0.0, mapping.point(DVec2::ZERO));
        let [min, max] = [mapping.area.min, mapping.area.max]
            .map(|corner| ((corner.as_dvec2() - from_canvas.translation) / pixel).as_vec2());
        let near = Rect::new(min, max).inflated(3.0 / scale + (1.0 / pixel) as f32);
        Self { mapping, ink, scale, text_color, batch, from_canvas, near, brushes, out }
    }

    /// Adds marks that share their first `depth` groups.
    pub(super) fn marks(&mut self, marks: &[Mark], depth: usize) {
        // The id is not enough: a trail keeps the group that it was in, whose clip may have moved since.
        let share_group = |a: &Mark, b: &Mark| match (a.group_at(depth), b.group_at(depth)) {
            (Some(a), Some(b)) => std::ptr::eq(a, b) || a == b,
            (a, b) => a.or(b).is_none(),
        };
        for run in marks.chunk_by(share_group) {
            let Some(group) = run[0].group_at(depth) else {
                let near = self.near;
                let is_near = |mark: &&Mark| {
                    mark.bounds.min.cmple(near.max).all() && mark.bounds.max.cmpge(near.min).all()
                };
                run.iter().filter(is_near).for_each(|mark| self.mark(mark));
                continue;
            };
            let start = self.out.len();
            self.marks(run, depth + 1);
            let stencil = group.clip.as_ref().map(|(geometry, transform)| {
                Stencil::new(geometry, self.from_canvas * transform.as_daffine2())
            });
            gather(self.out, start, group.opacity, stencil);
        }
    }

    fn mark(&mut self, mark: &Mark) {
        let whole = self
            .mapping
            .rect_of_space(self.mapping.item.visible(mark.pixels(self.scale).intersection(self.ink)));
        let (to_layer, area) =
            (self.from_canvas * mark.transform.as_daffine2(), whole.intersection(self.mapping.area));
        let (place, start) = (Place { to_layer, whole, area, opacity: 1.0 }, self.out.len());
        let is_one_coat =
            !matches!(mark.body, Body::Path { coats: [Some(_), Some(_)], .. } | Body::Image(..));
        match mark.shadow {
            _ if area.is_empty() || mark.opacity == 0.0 => {}
            Some(shadow) => self.with_shadow(mark, shadow, place),
            None if is_one_coat || mark.opacity == 1.0 => {
                self.body(&mark.body, Place { opacity: mark.opacity, ..place })
            }
            None => {
                self.body(&mark.body, place);
                gather(self.out, start, mark.opacity, None);
            }
        }
    }

    fn with_shadow(&mut self, mark: &Mark, shadow: Shadow, place: Place) {
        let pixel = self.from_canvas.matrix2.x_axis.x;
        let offset = snap(shadow.offset.as_dvec2() * pixel).clamp_length_max(FURTHEST_SHADOW).as_ivec2();
        let blur = [BoxBlur::new(shadow.blur * pixel as f32 / 2.0); 2];
        let blur = BoxBlur::moved(blur, snap(self.from_canvas.translation).as_ivec2());
        let filter = FilterStep::DropShadow(offset, blur, shadow.color);
        let whole = around(mark.body.bounds(mark.transform), self.from_canvas)
            .intersection(FilterStep::spread(std::slice::from_ref(&filter), place.whole, -1));
        let rect = FilterStep::spread(std::slice::from_ref(&filter), place.area, -1)
            .intersection(FilterStep::spread(std::slice::from_ref(&filter), whole, 1));
        if rect.intersects(place.area) && rect.intersects(whole) {
            let start = self.out.len();
            self.body(&mark.body, Place { whole, area: rect.intersection(whole), ..place });
            let surface = Surface {
                rect,
                members: self.out.split_off(start),
                filter: Some(filter),
                opacity: mark.opacity,
            };
            self.out.push(Primitive::new(place.area.intersection(rect), Brush::Surface(Box::new(surface))));
        }
    }

    fn body(&mut self, body: &Body, place: Place) {
        match body {
            Body::Path { coats, offset, crisp } => {
                let to_layer = place.to_layer * DAffine2::from_translation(offset.as_dvec2());
                for (geometry, ink) in coats.iter().flatten() {
                    self.out.extend(coat(geometry, ink, *crisp, Place { to_layer, ..place }));
                }
            }
            Body::Text(label, corner, color) => {
                self.text(label, *corner, faded(color.unwrap_or(self.text_color), place.opacity), place)
            }
            Body::Image(image, rect) => {
                self.out.extend(self.brushes.picture(image, *rect, place.to_layer, place.area))
            }
            Body::Bulk(bulk) => self
                .out
                .push(Primitive::new(place.area, Brush::InstanceBatch(instances(bulk, &self.batch, place)))),
        }
    }

    fn text(&mut self, label: &Label, corner: Vec2, color: Color, Place { to_layer, area, .. }: Place) {
        let (across, down) = (to_layer.matrix2.x_axis.x, to_layer.matrix2.y_axis.y);
        let is_plain = is_upright(&to_layer) && (across - down).abs() <= across * 1e-6;
        for (origin, run) in &label.runs {
            let to_layer = to_layer * DAffine2::from_translation((corner + origin).as_dvec2());
            for glyph in &run.glyphs {
                // Hinting, and the baseline's move to a whole pixel, reach beyond the ink.
                let area = around(glyph.ink, to_layer).inflated(1).intersection(area);
                let (pen, em) = (glyph.position.as_dvec2(), DVec2::splat(run.font_size.into()));
                self.out.extend(match is_plain {
                    _ if area.is_empty() => None,
                    true => self.brushes.upright_glyph(
                        glyph.id,
                        run.font_size * across as f32,
                        to_layer.transform_point2(pen),
                        area,
                        color,
                    ),
                    false => self.brushes.glyph(
                        glyph.id,
                        to_layer * DAffine2::from_scale_angle_translation(em, 0.0, pen),
                        area,
                        color,
                    ),
                });
            }
        }
    }
}

/// The whole pixels that a fill or stroke comes to, if it is an upright rectangle on them or may be moved there.
fn on_pixels(geometry: &Geometry, crisp: bool, to_layer: DAffine2) -> Option<LayerRect> {
    let bounds = (geometry.is_rect && is_upright(&to_layer)).then(|| mapped(geometry.bounds, to_layer));
    let (min, max) = bounds.filter(|(min, max)| min.cmplt(*max).all())?;
    // A thin line keeps one width wherever it lies.
    let width = (max - min + 0.01).floor().max(DVec2::ONE);
    let start = snap((min + max - width) / 2.0);
    let is_thin = (max - min).cmplt(DVec2::splat(4.0));
    let rect =
        LayerRect::snapped(DVec2::select(is_thin, start, min), DVec2::select(is_thin, start + width, max));
    (crisp || (rect.min.as_dvec2(), rect.max.as_dvec2()) == (min, max)).then_some(rect)
}

/// A circle that is drawn from its formula: one that stays round, and is not so large that most of its pixels are
/// far from an edge.
fn as_disc(geometry: &Geometry, to_layer: DAffine2, color: Color) -> Option<Brush> {
    const LARGEST: f32 = 64.0;
    const STEPS: i64 = 64;
    let DMat2 { x_axis, y_axis } = to_layer.matrix2;
    let (radius, zoom) = (geometry.radius?, x_axis.length());
    let skew = x_axis.perp().distance_squared(y_axis).min(x_axis.perp().distance_squared(-y_axis));
    let half = if let Coverage::Stroke(stroke) = geometry.coverage { Some(stroke.width / 2.0) } else { None };
    // Fading the edge over one pixel adds this to the square of a radius.
    const EXCESS: f32 = 1.0 / 12.0;
    let square = |radius: f32| (radius * zoom as f32).powi(2);
    let outer = square(radius + half.unwrap_or(0.0));
    let inner = half.filter(|half| *half < radius).map(|half| square(radius - half));
    if skew > zoom * zoom * 1e-8 || outer > LARGEST * LARGEST || inner.is_some_and(|inner| inner < 0.5) {
        return None;
    }
    // A cast rounds towards zero, so the number is made positive first.
    const LIFT: i64 = STEPS << 31;
    let center = to_layer.translation.to_array().map(|at| (at * STEPS as f64 + (LIFT as f64 + 0.5)) as i64);
    // What is smaller than a pixel is drawn a pixel wide, and fainter.
    let drawn = outer.max(0.25 + EXCESS);
    Some(Brush::Disc {
        anchor: center.map(|steps| (steps / STEPS - LIFT / STEPS) as i32).into(),
        center: center.map(|steps| (steps % STEPS) as f32 / STEPS as f32).into(),
        radii: [(drawn - EXCESS).sqrt(), inner.map_or(0.0, |inner| (inner - EXCESS).sqrt())],
        color: faded(color, outer / drawn),
    })
}

fn coat(
    geometry: &Arc<Geometry>,
    ink: &Ink,
    crisp: bool,
    Place { to_layer, whole, area, opacity }: Place,
) -> Option<Primitive> {
    if let Ink::Solid(color) = ink
        && let Some(disc) = as_disc(geometry, to_layer, faded(*color, opacity))
    {
        return Some(Primitive::new(area, disc));
    }
    let rect = on_pixels(geometry, crisp, to_layer);
    let area = Some(area.intersection(rect.unwrap_or_else(|| around(geometry.bounds, to_layer))))
        .filter(|area| !area.is_empty())?;
    let brush = match ink {
        Ink::Solid(color) => Brush::Fill(Some(faded(*color, opacity)).filter(|color| color.is_visible())?),
        Ink::Gradient(fill) => {
            let pixel = stretch(to_layer.matrix2);
            let mut ramp = Ramp::new(fill, geometry.hull.size() * pixel as f32, pixel as f32);
            let from_hull = to_layer
                * DAffine2::from_scale_angle_translation(
                    DVec2::splat(1.0 / pixel),
                    0.0,
                    geometry.hull.min.as_dvec2(),
                );
            ramp.to_unit *=
                (from_hull.inverse() * DAffine2::from_translation(whole.min.as_dvec2())).as_affine2();
            ramp.size = whole.size().as_vec2();
            ramp.stops.iter_mut().for_each(|(_, color)| *color *= opacity);
            Brush::Gradient { outline: whole.into(), corner: whole.min, ramp }
        }
    };
    Some(Primitive {
        stencil: rect.is_none().then(|| Stencil::new(geometry, to_layer)),
        ..Primitive::new(area, brush)
    })
}

fn instances(
    bulk: &Bulk,
    batch: &Range<usize>,
    Place { to_layer, area, opacity, .. }: Place,
) -> InstanceBatch {
    let (width, has_lines) = (bulk.size * stretch(to_layer.matrix2) as f32, bulk.batch.has_lines());
    // What is thinner than a pixel is drawn a pixel wide, and fainter.
    let (radius, share) =
        (width.clamp(1.0, BULK_REACH as f32) / 2.0, width.min(1.0).powi(if has_lines { 1 } else { 2 }));
    let reach = f64::from(radius) + 1.0;
    let items = bulk.items.start.max(batch.start)..bulk.items.end.min(batch.end);
    // A cast rounds towards zero and is far quicker than `floor`, so the number is made positive first.
    const LIFT: i32 = 1 << 26;
    let step =
        |end: DVec2| (end * f64::from(InstanceBatch::STEPS) + (f64::from(LIFT) + 0.5)).as_ivec2() - LIFT;
    let mut ends = Vec::new();
    bulk.batch.visit(
        items,
        &(to_layer * bulk.mapping),
        (area.min.as_dvec2() - reach, area.max.as_dvec2() + reach),
        |item| match has_lines {
            true => ends.extend(within_reach(item).into_iter().flatten().map(step)),
            false => ends.push(step(item[0])),
        },
    );
    InstanceBatch {
        ends,
        has_lines,
        is_square: bulk.marker == Marker::Square,
        radius,
        color: faded(bulk.color, opacity * share),
    }
}

/// The part of a line that is within [`BULK_REACH`].
fn within_reach([a, b]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    if a.abs().max(b.abs()).max_element() <= BULK_REACH {
        return Some([a, b]);
    }
    let [low, high] = [-BULK_REACH, BULK_REACH].map(|edge| (edge - a) / (b - a));
    let (enters, leaves) = (low.min(high).max_element().max(0.0), low.max(high).min_element().min(1.0));
    (enters <= leaves).then(|| {
        [enters, leaves]
            .map(|share| (a + (b - a) * share).clamp(DVec2::splat(-BULK_REACH), DVec2::splat(BULK_REACH)))
    })
}
