//! Fills and strokes, by vello_cpu.
//!
//! Its rounding depends on where the origin is, so paths are drawn in blocks on a fixed grid in the
//! layer. A pixel is then the same whichever part of its tile is being rastered.

use tilepane_core::Lru;
use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::{IVec2, Vec2};
use tilepane_core::shape::{Geometry, Segment, Stroke};
use vello_cpu::kurbo::{self, Affine, BezPath, Cap, Join, Point};
use vello_cpu::{Level, PixmapMut, RasterizerSettings, RenderContext, RenderSettings, Resources, color};

use super::pixmap::Pixmap;
use crate::backend::{PlacedShape, curve_tolerance};

const BLOCK: IVec2 = IVec2::new(512, 256);
const CACHE_BYTES: usize = 32 << 20;

pub(super) struct Paths {
    level: Level,
    /// Many windows never draw a path.
    context: Option<Box<(RenderContext, Resources)>>,
    /// By geometry and scale.
    outlines: Lru<(u64, u32), BezPath>,
}

/// The area of a fill or a stroke at `scale` pixels to the unit, as a polygon.
fn outline(geometry: &Geometry, scale: f32) -> BezPath {
    let point = |p: Vec2| Point::new(f64::from(p.x * scale), f64::from(p.y * scale));
    let path = geometry.segments.iter().map(|segment| match *segment {
        Segment::Move(p) => kurbo::PathEl::MoveTo(point(p)),
        Segment::Line(p) => kurbo::PathEl::LineTo(point(p)),
        Segment::Cubic(a, b, p) => kurbo::PathEl::CurveTo(point(a), point(b), point(p)),
        Segment::Close => kurbo::PathEl::ClosePath,
    });
    let tolerance = f64::from(curve_tolerance(geometry, scale));
    let area = match geometry.stroke {
        None => path.collect(),
        Some(Stroke { width, round }) => {
            let (cap, join) = if round { (Cap::Round, Join::Round) } else { (Cap::Butt, Join::Miter) };
            let style = kurbo::Stroke::new((width * scale).into()).with_caps(cap).with_join(join);
            kurbo::stroke(
                path,
                &style.with_miter_limit(Stroke::MITER_LIMIT.into()),
                &Default::default(),
                tolerance,
            )
        }
    };
    // vello_cpu would flatten it again for each block, and more coarsely than the gpu back end does.
    let mut polygon = BezPath::new();
    kurbo::flatten(area, tolerance, |element| polygon.push(element));
    polygon
}

impl Paths {
    pub(super) fn new(level: Level) -> Self {
        Self { level, context: None, outlines: Lru::new(CACHE_BYTES) }
    }

    /// Draws the shapes on transparency, and hands `done` each part of `area` with its pixels.
    pub(super) fn draw(
        &mut self,
        shapes: &[PlacedShape],
        area: LayerRect,
        mut done: impl FnMut(LayerRect, &Pixmap),
    ) {
        let (context, resources) = &mut **self.context.get_or_insert_with(|| {
            let settings = RenderSettings { level: self.level, num_threads: 0 };
            Box::new((RenderContext::new_with(BLOCK.x as u16, BLOCK.y as u16, settings), Resources::new()))
        });
        for block in area.cells(BLOCK).map(|index| LayerRect::from_size(BLOCK).translated(index * BLOCK)) {
            context.reset();
            let mut drawn = LayerRect::EMPTY;
            for shape in shapes.iter().filter(|shape| shape.area.intersects(block)) {
                drawn = drawn.union(shape.area.intersection(block));
                let polygon =
                    self.outlines.get_or_insert_with((shape.geometry.id, shape.scale.to_bits()), || {
                        let polygon = outline(&shape.geometry, shape.scale);
                        let bytes = size_of_val(polygon.elements());
                        (polygon, bytes)
                    });
                let (cut, origin) = (
                    shape.area.intersection(block).translated(-block.min),
                    shape.origin - block.min.as_dvec2(),
                );
                context.reset_transform();
                context.push_clip_rect(&kurbo::Rect::new(
                    cut.min.x.into(),
                    cut.min.y.into(),
                    cut.max.x.into(),
                    cut.max.y.into(),
                ));
                context.set_transform(Affine::translate((origin.x, origin.y)));
                let [r, g, b, a] = shape.color.to_array();
                context.set_paint(color::AlphaColor::<color::Srgb>::from_rgba8(r, g, b, a));
                context.fill_path(polygon);
                context.pop_clip();
            }
            let drawn = drawn.intersection(area);
            let (size, offset) = (drawn.size(), block.min - drawn.min);
            let mut bytes = vec![0; drawn.area() as usize * 4];
            if let Some(target) =
                PixmapMut::new(size.x as u16, size.y as u16, &mut bytes).filter(|_| !drawn.is_empty())
            {
                context.flush();
                context.render_with(
                    target,
                    resources,
                    RasterizerSettings { offset: offset.into(), ..Default::default() },
                );
                done(drawn, &Pixmap::from_rgba(size, &bytes));
            }
        }
        self.outlines.trim();
    }
}
