//! Reduces a line of any length to what shows of it, in an upright frame.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DVec2, Vec2, dvec2};

use super::columns::{Column, Envelope, Grid, touch, union};
use super::series::WIDEST;

/// A dense line that turns back by more than so many device pixels within a column is drawn as that column.
const ROUGH: f64 = 0.5;
/// A dense line is straightened by up to so many device pixels.
const TOLERANCE: f32 = 0.1;

/// A line on the canvas, with no point far outside the area.
pub(super) struct Trace {
    /// The stretches between gaps.
    pub(super) runs: Vec<Vec<Vec2>>,
    /// The stretches that are too short to see as lines.
    pub(super) dots: Vec<Vec2>,
    /// The columns in which it goes up and down.
    pub(super) rough: Envelope,
}

struct Tracer {
    trace: Trace,
    /// Beyond this, nothing of a line reaches the area.
    guard: Rect,
    run: Vec<Vec2>,
    /// The end of `run`, before it was brought inside the guard.
    pen: Option<DVec2>,
    /// Stretches that lie wholly in one column. Where gaps are dense, they merge.
    slivers: Vec<Column>,
}

/// Keeps the first, highest, lowest and last point of each column, so that spikes survive.
pub(super) fn trace(columns: &[Column], grid: &Grid, is_dense: bool) -> Trace {
    let trace = Trace { runs: Vec::new(), dots: Vec::new(), rough: grid.empty() };
    let guard = grid.frame.area.inflated(WIDEST);
    let mut tracer = Tracer { trace, guard, run: Vec::new(), pen: None, slivers: Vec::new() };
    for stretch in columns.chunk_by(|_, next| next.is_joined) {
        if let [sliver] = stretch {
            if tracer.slivers.last().is_some_and(|last| last.number != sliver.number) {
                tracer.merge_slivers();
            }
            tracer.slivers.push(*sliver);
            continue;
        }
        for (index, column) in stretch.iter().enumerate() {
            let [before, after] = [index.wrapping_sub(1), index + 1].map(|index| stretch.get(index));
            match is_dense && grid.is_inside(column.number) {
                true => tracer.cross_densely([before, after], column, grid),
                false => tracer.cross(column),
            }
        }
        tracer.end_run();
    }
    tracer.merge_slivers();
    for run in tracer.trace.runs.iter_mut().filter(|_| is_dense) {
        straighten(run, TOLERANCE / grid.pixel_scale);
    }
    tracer.trace
}

impl Tracer {
    fn cross(&mut self, &Column { first, last, top, bottom, .. }: &Column) {
        self.line_to(first);
        for turn in if first.y <= last.y { [top, bottom] } else { [bottom, top] } {
            if turn != first.y && turn != last.y {
                self.line_to(dvec2(first.x.midpoint(last.x), turn));
            }
        }
        self.line_to(last);
    }

    /// A column has half of each line to a neighbouring one. Filling it is far cheaper than drawing those lines.
    fn cross_densely(&mut self, [before, after]: [Option<&Column>; 2], column: &Column, grid: &Grid) {
        let is_beside =
            |other: &&Column| other.number.abs_diff(column.number) == 1 && grid.is_inside(other.number);
        let entry =
            before.filter(is_beside).map_or(column.first, |before| before.last.midpoint(column.first));
        let exit = after.filter(is_beside).map_or(column.last, |after| after.first.midpoint(column.last));
        let (top, bottom) = (column.top.min(entry.y).min(exit.y), column.bottom.max(entry.y).max(exit.y));
        let (ends, held) = ([grid.near(top), grid.near(bottom)], &mut self.trace.rough.0[column.number]);
        if (bottom - top - (exit.y - entry.y).abs()) * f64::from(grid.pixel_scale) <= ROUGH {
            self.line_to(entry);
        } else if touch(*held, ends) {
            *held = union(*held, ends);
            self.line_to(entry);
            self.end_run();
        } else {
            self.line_to(entry);
            self.cross(column);
        }
        self.line_to(exit);
    }

    /// Outside the guard the line goes along its edge, which leaves both the stroke and the fill right within.
    #[inline]
    fn line_to(&mut self, to: DVec2) {
        let (min, max) = (self.guard.min.as_dvec2(), self.guard.max.as_dvec2());
        let from = self.pen.replace(to).unwrap_or(to);
        let mut crossings = Vec::new();
        for (axis, edge) in [(0, min.x), (0, max.x), (1, min.y), (1, max.y)] {
            if (from[axis] < edge) != (to[axis] < edge) {
                // Measured from the far end, the crossing would be lost in rounding.
                let (near, far) = if (from[axis] - edge).abs() <= (to[axis] - edge).abs() {
                    (from, to)
                } else {
                    (to, from)
                };
                let mut crossing = near + (far - near) * ((edge - near[axis]) / (far[axis] - near[axis]));
                crossing[axis] = edge;
                crossings.push(crossing.clamp(min, max));
            }
        }
        let direction = (to - from).signum();
        crossings.sort_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        for point in crossings.into_iter().chain([to.clamp(min, max)]).map(|point| point.as_vec2()) {
            if self.run.last() != Some(&point) {
                self.run.push(point);
            }
        }
    }

    fn end_run(&mut self) {
        if self.run.len() > 1 {
            self.trace.runs.push(std::mem::take(&mut self.run));
        }
        self.run.clear();
        self.pen = None;
    }

    fn merge_slivers(&mut self) {
        self.slivers.sort_unstable_by(|a, b| a.top.total_cmp(&b.top));
        self.slivers.dedup_by(|next, kept| {
            let touches = next.top <= kept.bottom + 2.0;
            if touches {
                kept.bottom = kept.bottom.max(next.bottom);
            }
            touches
        });
        for Column { first, top, bottom, .. } in self.slivers.drain(..) {
            let [top, bottom] =
                [top, bottom].map(|y| first.with_y(y).as_vec2().clamp(self.guard.min, self.guard.max));
            if bottom.y - top.y < 1.0 {
                self.trace.dots.push(top);
            } else {
                self.trace.runs.push(vec![top, bottom]);
            }
        }
    }
}

/// Drops the corners that are within about `tolerance` of the line between those that stay, in one pass.
fn straighten(run: &mut Vec<Vec2>, tolerance: f32) {
    const ANY: [f32; 2] = [f32::NEG_INFINITY, f32::INFINITY];
    // The slopes from the last corner that stays which pass near all those since.
    let (mut kept, mut slopes) = (0, ANY);
    for index in 1..run.len() - 1 {
        let [here, next] = [run[index], run[index + 1]].map(|corner| corner - run[kept]);
        let (slope, slack) = (here.y / here.x, tolerance * here.length() / (here.x * here.x));
        slopes = [slopes[0].max(slope - slack), slopes[1].min(slope + slack)];
        let goes_on = here.x * next.x > here.x * here.x && here.dot(next) > here.length_squared();
        if !(goes_on && here.x != 0.0 && (slopes[0]..=slopes[1]).contains(&(next.y / next.x))) {
            (kept, slopes) = (kept + 1, ANY);
            run[kept] = run[index];
        }
    }
    run.drain(kept + 1..run.len() - 1);
}
