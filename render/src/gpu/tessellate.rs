use kurbo::PathEl;
use lyon::math::{Point, point};
use lyon::path::Path;
use lyon::tessellation::geometry_builder::{BuffersBuilder, Positions};
use lyon::tessellation::{
    FillOptions, FillTessellator, LineCap, LineJoin, StrokeOptions, StrokeTessellator, VertexBuffers,
};
use tilepane_core::shape::{Cap, Coverage, FillRule, Geometry, Join, Stroke};

use crate::backend::curve_tolerance;

/// The triangles of a fill or a stroke at `scale` pixels to the unit, three points each.
pub(super) fn tessellate(geometry: &Geometry, scale: f32) -> Vec<[f32; 2]> {
    let at = |p: kurbo::Point| point(p.x as f32, p.y as f32);
    let mut builder = Path::svg_builder();
    for element in geometry.centerline(scale) {
        match element {
            PathEl::MoveTo(p) => _ = builder.move_to(at(p)),
            PathEl::LineTo(p) => _ = builder.line_to(at(p)),
            PathEl::QuadTo(a, p) => _ = builder.quadratic_bezier_to(at(a), at(p)),
            PathEl::CurveTo(a, b, p) => _ = builder.cubic_bezier_to(at(a), at(b), at(p)),
            PathEl::ClosePath => builder.close(),
        }
    }
    let path = builder.build();

    let tolerance = curve_tolerance(geometry, scale);
    let mut mesh: VertexBuffers<Point, u32> = VertexBuffers::new();
    let output = &mut BuffersBuilder::new(&mut mesh, Positions);
    let result = match geometry.coverage {
        Coverage::Fill(rule) => {
            let options =
                if rule == FillRule::EvenOdd { FillOptions::even_odd() } else { FillOptions::non_zero() };
            FillTessellator::new().tessellate_path(&path, &options.with_tolerance(tolerance), output)
        }
        Coverage::Stroke(Stroke { width, cap, join, .. }) => {
            let cap = match cap {
                Cap::Butt => LineCap::Butt,
                Cap::Round => LineCap::Round,
                Cap::Square => LineCap::Square,
            };
            let join = match join {
                Join::Miter => LineJoin::Miter,
                Join::Round => LineJoin::Round,
                Join::Bevel => LineJoin::Bevel,
            };
            // lyon measures its limit in whole widths from the path, where SVG measures in halves.
            let options = StrokeOptions::tolerance(tolerance).with_miter_limit(Stroke::MITER_LIMIT / 2.0);
            let options = options.with_line_width(width * scale).with_line_cap(cap).with_line_join(join);
            StrokeTessellator::new().tessellate_path(&path, &options, output)
        }
    };
    if let Err(error) = result {
        log::warn!("a shape cannot be tessellated, and is left out: {error}");
        return Vec::new();
    }
    mesh.indices.iter().map(|&index| mesh.vertices[index as usize].to_array()).collect()
}
