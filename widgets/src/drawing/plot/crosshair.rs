//! Where the crosshair is: under the pointer, or at the point that the keyboard has stepped to.

use tilepane_core::glam::Vec2;
use tilepane_core::input::{Key, Mods};
use tilepane_core::{Response, Ui};

use super::frame::Frame;
use super::reading::{Reading, is_read_by_x};
use super::series::Plotted;

/// A place that the keyboard can step to. They are ordered from left to right.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Stop {
    x: f64,
    /// The indices of a series and of its point, unless it stands for all that are read by x.
    dot: Option<(usize, usize)>,
}

#[derive(Default)]
pub(super) struct Crosshair {
    stop: Option<Stop>,
    pointer: Option<Vec2>,
}

impl Crosshair {
    /// `frame` is the one that the user saw.
    pub(super) fn take_keys(&mut self, ui: &mut Ui, series: &[Plotted], frame: &Frame) {
        for (key, is_forward) in [(Key::Left, false), (Key::Right, true)] {
            if ui.key_pressed(Mods::SHIFT + key) {
                self.step(is_forward, series, frame);
            }
        }
        if self.stop.is_some() && (!ui.response().is_focused() || ui.key_pressed(Key::Escape)) {
            self.stop = None;
        }
    }

    fn step(&mut self, is_forward: bool, series: &[Plotted], frame: &Frame) {
        let all = series.iter().flat_map(|series| stops(series, frame));
        // On a dense line the keys move by whole pixels, as the pointer does.
        let is_apart = |from: Stop, to: &Stop| {
            from.dot.or(to.dot).is_some() || (to.x - from.x).abs() * frame.scale().x >= 1.0
        };
        let precedes = |a: &Stop, b: &Stop| if is_forward { a < b } else { a > b };
        let ahead = all.filter(|to| self.stop.is_none_or(|from| precedes(&from, to) && is_apart(from, to)));
        self.stop = ahead.reduce(|a, b| if precedes(&b, &a) { b } else { a }).or(self.stop);
    }

    /// What it reads, and the place that its tooltip is beside. The pointer takes it back by moving.
    pub(super) fn read<'a>(
        &mut self,
        response: &Response,
        series: &'a [Plotted<'a>],
        frame: &Frame,
    ) -> Option<(Reading<'a>, Vec2)> {
        let pointer = response.pointer();
        let has_moved = std::mem::replace(&mut self.pointer, pointer) != pointer && pointer.is_some();
        let stepped = self.stop.filter(|_| !has_moved).and_then(|stop| match stop.dot {
            Some((owner, index)) => {
                let owner = series.iter().find(|series| series.index == owner)?;
                let point = *owner.data.as_slice().get(index)?;
                frame.shows(point).then(|| Reading::of_point(owner, point))
            }
            None => Reading::column(stop.x, series, frame),
        });
        if let Some(reading) = stepped {
            let place = reading.place(frame);
            return Some((reading, place));
        }
        self.stop = None;
        let pointer = pointer.filter(|_| !response.is_dragging())?;
        Some((Reading::at(pointer, series, frame)?, pointer))
    }
}

/// Those of one series that are in view.
fn stops<'a>(series: &'a Plotted, frame: &'a Frame) -> impl Iterator<Item = Stop> + 'a {
    let (span, is_dots) = (frame.spans[0], !is_read_by_x(series));
    series.data.around(span.min, span.max).filter_map(move |index| {
        let point = series.data.as_slice()[index];
        let is_in_view = if is_dots { frame.shows(point) } else { (span.min..=span.max).contains(&point.x) };
        (point.is_finite() && is_in_view)
            .then_some(Stop { x: point.x, dot: is_dots.then_some((series.index, index)) })
    })
}
