//! Reduces a line of any length to what shows of it.

use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DVec2, Vec2, dvec2};

use super::data::{BLOCK, PlotData};
use super::frame::Frame;
use super::series::WIDEST;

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
    let across = |position: DVec2| position.x.clamp(left - 1.0, right + 1.0) * f64::from(pixel_scale);
    let mut add = |point: &DVec2| match point.is_finite().then(|| frame.place(*point)) {
        Some(position) => tracer.add(position, across(position)),
        None => tracer.end_run(),
    };
    let (points, shown) = (data.as_slice(), data.around(frame.spans[0].min, frame.spans[0].max));
    let is_dense = data.is_sorted() && shown.len() as f32 > 2.0 * BLOCK as f32 * guard.width() * pixel_scale;
    let blocks = if is_dense { shown.start.div_ceil(BLOCK)..shown.end / BLOCK } else { 0..0 };
    let mut next = shown.start;
    for block in blocks {
        let column = |point: DVec2| across(frame.place(point)).floor();
        if let Some(extremes) =
            data.extremes()[block].filter(|[first, .., last]| column(*first) == column(*last))
        {
            points[next..block * BLOCK].iter().chain(&extremes).for_each(&mut add);
            next = (block + 1) * BLOCK;
        }
    }
    points[next..shown.end].iter().for_each(add);
    tracer.end_run();
    tracer.merge_slivers();
    tracer.trace
}

impl Tracer {
    /// `across` is where it is in device pixels.
    #[inline]
    fn add(&mut self, point: DVec2, across: f64) {
        match &mut self.column {
            Some(column) if (column.number..column.number + 1.0).contains(&across) => {
                column.last = point;
                if point.y < column.top.y {
                    column.top = point;
                } else if point.y > column.bottom.y {
                    column.bottom = point;
                }
            }
            slot => {
                let next =
                    Column { number: across.floor(), first: point, top: point, bottom: point, last: point };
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

#[cfg(test)]
mod tests {
    use super::super::frame::Span;
    use super::*;

    #[test]
    fn a_dense_line_is_reduced_by_blocks_as_it_is_point_by_point() {
        let noise = |x: u32| {
            if x.is_multiple_of(9001) { f64::NAN } else { f64::from(x.wrapping_mul(2_654_435_761) >> 8) }
        };
        let points = || (0..60_000).map(|x| (f64::from(x), noise(x)));
        let spans = [Span::new(-700.0, 60_500.0), Span::new(0.0, 1.7e7)];
        let frame = Frame { area: Rect::new(Vec2::ZERO, Vec2::splat(100.0)), spans };
        // A gap that is out of order draws nothing, but takes the short cut away.
        let [sorted, unsorted] = [6e4, -1.0].map(|x| PlotData::new(points().chain([(x, f64::NAN)])));
        assert!(sorted.is_sorted() && !unsorted.is_sorted());
        let [quick, plain] = [sorted, unsorted].map(|data| trace(&data, &frame, 1.25));
        assert!(quick.runs.len() == 7 && (quick.runs, quick.dots) == (plain.runs, plain.dots));
    }
}
