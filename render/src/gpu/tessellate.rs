use lyon::math::{Point, point};
use lyon::path::Path;
use lyon::tessellation::geometry_builder::{BuffersBuilder, Positions};
use lyon::tessellation::{
    FillOptions, FillTessellator, LineCap, LineJoin, StrokeOptions, StrokeTessellator, VertexBuffers,
};
use tilepane_core::glam::Vec2;
use tilepane_core::shape::{Geometry, Segment, Stroke};

use crate::backend::curve_tolerance;

/// The triangles of a fill or a stroke at `scale` pixels to the unit, three points each.
pub(super) fn tessellate(geometry: &Geometry, scale: f32) -> Vec<[f32; 2]> {
    let scaled = |p: Vec2| point(p.x * scale, p.y * scale);
    let mut builder = Path::svg_builder();
    for segment in &geometry.segments {
        match *segment {
            Segment::Move(p) => _ = builder.move_to(scaled(p)),
            Segment::Line(p) => _ = builder.line_to(scaled(p)),
            Segment::Cubic(a, b, p) => _ = builder.cubic_bezier_to(scaled(a), scaled(b), scaled(p)),
            Segment::Close => builder.close(),
        }
    }
    let path = builder.build();

    let tolerance = curve_tolerance(geometry, scale);
    let mut mesh: VertexBuffers<Point, u32> = VertexBuffers::new();
    let output = &mut BuffersBuilder::new(&mut mesh, Positions);
    let result = match geometry.stroke {
        None => FillTessellator::new().tessellate_path(
            &path,
            &FillOptions::non_zero().with_tolerance(tolerance),
            output,
        ),
        Some(Stroke { width, round }) => {
            let (cap, join) =
                if round { (LineCap::Round, LineJoin::Round) } else { (LineCap::Butt, LineJoin::Miter) };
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
