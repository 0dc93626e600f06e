//! The dashes of a stroke, or of the part of a very long one that can be seen.

use kurbo::{BezPath, Line, ParamCurve, PathEl, Point, Rect, Shape};

/// So many dashes are made wherever they lie.
const FEW_DASHES: f64 = 100_000.0;
/// This many take about half a gigabyte to draw.
const MOST_DASHES: f64 = 1_000_000.0;
/// In pixels.
const TOLERANCE: f64 = 0.05;

/// Whether a path has too many dashes of this period to make them all.
pub(super) fn are_too_many(path: &BezPath, period: f64) -> bool {
    path.perimeter(0.1) > period * FEW_DASHES
}

/// The shares of a line at which it enters and leaves a rectangle.
fn crossing(line: Line, window: Rect) -> Option<(f64, f64)> {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (from, to, least, most) in
        [(line.p0.x, line.p1.x, window.x0, window.x1), (line.p0.y, line.p1.y, window.y0, window.y1)]
    {
        if from != to {
            let [a, b] = [least, most].map(|edge| (edge - from) / (to - from));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        } else if !(least..=most).contains(&from) {
            return None;
        }
    }
    (enters < leaves).then_some((enters, leaves))
}

/// The stretches of a path inside `window`, each with how far along its contour it starts.
fn stretches(path: &BezPath, window: Rect) -> Vec<(f64, BezPath)> {
    let mut stretches: Vec<(f64, BezPath)> = Vec::new();
    let (mut start, mut pen, mut distance, mut goes_on) = (Point::ZERO, Point::ZERO, 0.0, false);
    kurbo::flatten(path, TOLERANCE, |element| {
        if let PathEl::MoveTo(point) = element {
            (start, pen, distance, goes_on) = (point, point, 0.0, false);
            return;
        }
        let line = Line::new(pen, element.end_point().unwrap_or(start));
        let inside = crossing(line, window);
        if let Some((enters, leaves)) = inside {
            if !goes_on {
                let first = BezPath::from_vec(vec![PathEl::MoveTo(line.eval(enters))]);
                stretches.push((distance + enters * line.length(), first));
            }
            stretches.last_mut().into_iter().for_each(|(_, stretch)| stretch.line_to(line.eval(leaves)));
        }
        goes_on = inside.is_some_and(|(_, leaves)| leaves == 1.0);
        (pen, distance) = (line.p1, distance + line.length());
    });
    stretches
}

/// Cuts a path into dashes. With a `window`, those outside it are left out.
pub(super) fn dashed(path: BezPath, pattern: &[f64], offset: f64, window: Option<Rect>) -> BezPath {
    let period: f64 = pattern.iter().sum();
    let parts = match window {
        Some(window) => stretches(&path, window),
        None => vec![(0.0, path.clone())],
    };
    // A dash and its gap take two pixels. More than there is room for run together.
    let room = window.map_or(0.0, |window| window.intersect(path.bounding_box()).area() / 2.0);
    let length: f64 = parts.iter().map(|(_, part)| part.perimeter(0.1)).sum();
    if period == 0.0 || length > period * room.clamp(FEW_DASHES, MOST_DASHES) {
        return path;
    }
    // A dash of no length would have no direction for its caps.
    let pattern: Vec<f64> = pattern.iter().map(|length| length.max(0.01)).collect();
    // An odd number of lengths repeats only after two rounds.
    let cycle = 2.0 * pattern.iter().sum::<f64>();
    parts
        .iter()
        .flat_map(|(start, part)| kurbo::dash(part.iter(), offset + start % cycle, &pattern))
        .collect()
}
