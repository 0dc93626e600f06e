//! Reduces a line of any length to what shows of it.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DVec2, Vec2, dvec2};

use super::data::PlotData;
use super::frame::Frame;
use super::series::WIDEST;

/// With more points than this to a column of pixels, searching for its end beats placing each.
const DENSE: f32 = 8.0;

/// A line on the canvas, with no point far outside the area.
#[derive(Default)]
pub(super) struct Trace {
    /// The stretches between gaps.
    pub(super) runs: Vec<Vec<Vec2>>,
    /// The stretches that are too short to see as lines.
    pub(super) dots: Vec<Vec2>,
}

/// Points that follow each other in one column of pixels.
struct Column {
    number: f64,
    first: DVec2,
    top: DVec2,
    bottom: DVec2,
    last: DVec2,
}

struct Tracer {
    trace: Trace,
    /// Beyond this, nothing of a line reaches the area.
    guard: Rect,
    column: Option<Column>,
    run: Vec<Vec2>,
    /// The end of `run`, before it was brought inside the guard.
    pen: Option<DVec2>,
    /// Stretches that lie wholly in one column. Where gaps are dense, they merge.
    slivers: Vec<Column>,
}

/// Keeps the first, highest, lowest and last point of each column of device pixels, so that spikes survive.
pub(super) fn trace(data: &PlotData, frame: &Frame, pixel_scale: f32) -> Trace {
    let guard = frame.area.inflated(WIDEST);
    let mut tracer = Tracer {
        trace: Trace::default(),
        guard,
        column: None,
        run: Vec::new(),
        pen: None,
        slivers: Vec::new(),
    };
    let (left, right) = (f64::from(guard.min.x), f64::from(guard.max.x));
    let number =
        |position: DVec2| (position.x.clamp(left - 1.0, right + 1.0) * f64::from(pixel_scale)).floor();
    let mut rest = &data.as_slice()[data.around(frame.spans[0].min, frame.spans[0].max)];
    let is_dense = data.is_sorted() && rest.len() as f32 > DENSE * guard.width() * pixel_scale;
    while let Some(&first) = rest.first() {
        let column = number(frame.place(first));
        let count = if is_dense { leading(rest, |point| number(frame.place(point)) == column) } else { 1 };
        let points = rest.split_off(..count).unwrap_or_default();
        let extremes = extremes(points);
        for &point in extremes.as_ref().map_or(points, |extremes| extremes) {
            if point.is_finite() { tracer.add(frame.place(point), column) } else { tracer.end_run() }
        }
    }
    tracer.end_run();
    tracer.merge_slivers();
    tracer.trace
}

/// How many points at the start pass a test, which those after them all fail. It is at least one.
fn leading(points: &[DVec2], passes: impl Fn(DVec2) -> bool) -> usize {
    let mut known = 1;
    while points.get(2 * known).is_some_and(|point| passes(*point)) {
        known *= 2;
    }
    known + points[known..points.len().min(2 * known)].partition_point(|point| passes(*point))
}

/// The first, lowest, highest and last of many sorted points, unless there is a gap among them.
fn extremes(points: &[DVec2]) -> Option<[DVec2; 4]> {
    let &[first, _, _, _, .., last] = points else { return None };
    let (mut lowest, mut highest) = (first, first);
    for &point in points {
        if (lowest.y..=highest.y).contains(&point.y) {
        } else if point.y < lowest.y {
            lowest = point;
        } else if point.y > highest.y {
            highest = point;
        } else {
            return None;
        }
    }
    Some([first, lowest, highest, last]).filter(|ends| ends.iter().all(|end| end.is_finite()))
}

impl Tracer {
    fn add(&mut self, point: DVec2, number: f64) {
        match &mut self.column {
            Some(column) if column.number == number => {
                column.last = point;
                if point.y < column.top.y {
                    column.top = point;
                } else if point.y > column.bottom.y {
                    column.bottom = point;
                }
            }
            slot => {
                let next = Column { number, first: point, top: point, bottom: point, last: point };
                if let Some(column) = slot.replace(next) {
                    self.cross(&column);
                }
            }
        }
    }

    fn cross(&mut self, &Column { first, top, bottom, last, .. }: &Column) {
        let [earlier, later] = if top.x <= bottom.x { [top, bottom] } else { [bottom, top] };
        [first, earlier, later, last].into_iter().for_each(|point| self.line_to(point));
    }

    /// Outside the guard the line goes along its edge, which leaves both the stroke and the fill right within.
    fn line_to(&mut self, to: DVec2) {
        let (min, max) = (self.guard.min.as_dvec2(), self.guard.max.as_dvec2());
        let from = self.pen.replace(to).unwrap_or(to);
        let mut stops = [(1.0, to); 5];
        let mut crosses = false;
        for (stop, (axis, edge)) in stops.iter_mut().zip([(0, min.x), (0, max.x), (1, min.y), (1, max.y)]) {
            if (from[axis] < edge) != (to[axis] < edge) {
                let share = (edge - from[axis]) / (to[axis] - from[axis]);
                *stop = (share, from + (to - from) * share);
                (stop.1[axis], crosses) = (edge, true);
            }
        }
        let stops = if crosses { &mut stops[..] } else { &mut stops[..1] };
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, stop) in stops {
            let point = stop.clamp(min, max).as_vec2();
            if self.run.last() != Some(&point) {
                self.run.push(point);
            }
        }
    }

    fn end_run(&mut self) {
        let Some(column) = self.column.take() else { return };
        if self.pen.is_some() {
            self.cross(&column);
            self.pen = None;
            return self.trace.runs.push(std::mem::take(&mut self.run));
        }
        if self.slivers.last().is_some_and(|last| last.number != column.number) {
            self.merge_slivers();
        }
        self.slivers.push(column);
    }

    fn merge_slivers(&mut self) {
        self.slivers.sort_unstable_by(|a, b| a.top.y.total_cmp(&b.top.y));
        self.slivers.dedup_by(|next, kept| {
            let touches = next.top.y <= kept.bottom.y + 2.0;
            if touches {
                kept.bottom.y = kept.bottom.y.max(next.bottom.y);
            }
            touches
        });
        for Column { top, bottom, .. } in self.slivers.drain(..) {
            let [top, bottom] =
                [top, dvec2(top.x, bottom.y)].map(|end| end.as_vec2().clamp(self.guard.min, self.guard.max));
            if bottom.y - top.y < 1.0 {
                self.trace.dots.push(top);
            } else {
                self.trace.runs.push(vec![top, bottom]);
            }
        }
    }
}
