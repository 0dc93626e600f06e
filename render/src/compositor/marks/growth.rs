//! What changes when a stroke gains or loses points at its end, as under a pen.

use tilepane_core::canvas::{Body, Ink, Mark};
use tilepane_core::geometry::{Rect, SpaceRect, stretch};
use tilepane_core::shape::{Coverage, Geometry, Segment, Stroke};

use crate::backend::curve_tolerance;

/// The geometry and the pen of a mark that is only a solid line in one colour.
fn plain_stroke(mark: &Mark) -> Option<(&Geometry, Stroke, impl PartialEq)> {
    let Mark { bounds: _, body, transform, opacity, shadow: None, clip, group } = mark else { return None };
    let Body::Path { coats: [None, Some((geometry, Ink::Solid(color)))], offset, .. } = body else {
        return None;
    };
    let Coverage::Stroke(stroke) = geometry.coverage else { return None };
    // The rest of what its pixels depend on. The tolerance is that of a scale at which any curve is huge.
    let rest = (
        stroke,
        color,
        transform,
        opacity,
        clip,
        group,
        geometry.has_curves(),
        curve_tolerance(geometry, 1e9),
    );
    (stroke.is_solid() && !geometry.is_rect && offset.to_array() == [0.0; 2])
        .then_some((geometry, stroke, rest))
}

/// The pixels that differ, if two marks are one stroke with different ends.
pub(in crate::compositor) fn changed_end(old: &Mark, new: &Mark, scale: f32) -> Option<SpaceRect> {
    let ((before, stroke, was), (after, _, is)) = (plain_stroke(old)?, plain_stroke(new)?);
    let shared = before.segments.iter().zip(&after.segments).take_while(|(a, b)| a == b).count();
    let ends = before.segments[shared..].iter().chain(&after.segments[shared..]);
    if was != is || ends.clone().any(|segment| *segment == Segment::Close) {
        return None;
    }
    let with = |bounds: Rect, segment: &Segment| {
        segment.points().fold(bounds, |bounds, point| bounds.union(Rect::new(point, point)))
    };
    // A corner changes the edges that lead to it, and strokers merge points that are close together.
    let close = 1.0f32.max(1.0 / stretch(new.transform.matrix2.as_dmat2()) as f32);
    let (mut bounds, mut last, mut distinct) = (ends.fold(Rect::NOTHING, with), None, 0);
    for segment in before.segments[..shared].iter().rev() {
        bounds = with(bounds, segment);
        let end = segment.points().last()?;
        if last.is_none_or(|last| end.distance(last) > close) {
            (last, distinct) = (Some(end), distinct + 1);
        }
        if distinct > 3 {
            break;
        }
    }
    let bounds = bounds.inflated(stroke.width * Stroke::MITER_LIMIT / 2.0).transformed(new.transform);
    let all = old.pixels(scale).union(new.pixels(scale));
    Some(SpaceRect::around_rect(bounds.scaled(scale).inflated(1.0)).intersection(all))
}
