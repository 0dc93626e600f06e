//! The values nearest to the pointer, and the crosshair that marks them.

use tilepane_core::glam::{DVec2, Vec2, vec2};
use tilepane_core::shape::{circle, line};
use tilepane_core::{Drawable, Painter};

use super::axes::Scale;
use super::bars;
use super::frame::Frame;
use super::series::{Kind, Plotted};
use super::tooltip::{Entry, Tooltip};
use crate::Theme;

/// From how many pixels away the pointer picks a dot.
const REACH: f32 = 24.0;

/// One point, or the points of several series that share an x.
pub(super) struct Reading<'a> {
    x: f64,
    points: Vec<(&'a Plotted<'a>, DVec2)>,
    is_one_point: bool,
}

/// Whether a series has one value for each x, to be read from anywhere above or below it.
pub(super) fn is_read_by_x(series: &Plotted) -> bool {
    series.kind != Kind::Scatter && series.data.is_sorted()
}

impl<'a> Reading<'a> {
    /// It costs `O(log n)` for each series.
    pub(super) fn at(pointer: Vec2, series: &'a [Plotted<'a>], frame: &Frame) -> Option<Self> {
        let column = || Self::column(frame.value_at(pointer).x, series, frame);
        frame.area.contains(pointer).then(|| Self::nearest(pointer, series, frame).or_else(column))?
    }

    pub(super) fn of_point(series: &'a Plotted<'a>, point: DVec2) -> Self {
        Self { x: point.x, points: vec![(series, point)], is_one_point: true }
    }

    fn nearest(pointer: Vec2, series: &'a [Plotted<'a>], frame: &Frame) -> Option<Self> {
        let reach = if series.iter().any(is_read_by_x) { REACH / 3.0 } else { REACH };
        let distance = |point: DVec2| frame.place(point).distance(pointer.as_dvec2());
        let candidates = series.iter().rev().filter(|series| !is_read_by_x(series)).filter_map(|series| {
            let index =
                series.data.points().nearest(pointer, frame.mapping(), reach.max(series.width / 2.0))?;
            Some((series, series.data.as_slice()[index]))
        });
        let visible = candidates.filter(|(_, point)| frame.shows(*point));
        let nearest = visible.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)))?;
        Some(Self::of_point(nearest.0, nearest.1))
    }

    /// The points whose x is nearest to `target`.
    pub(super) fn column(target: f64, series: &'a [Plotted<'a>], frame: &Frame) -> Option<Self> {
        let by_distance = |a: &DVec2, b: &DVec2| (a.x - target).abs().total_cmp(&(b.x - target).abs());
        let candidates = series.iter().filter(|series| is_read_by_x(series)).filter_map(|series| {
            let all = series.data.as_slice();
            let after = all.partition_point(|point| point.x < target);
            let nearest = all[after.saturating_sub(1)..].iter().take(2).copied().min_by(by_distance)?;
            nearest.is_finite().then_some((series, nearest))
        });
        let mut points: Vec<_> = candidates.collect();
        let x = points.iter().map(|(_, point)| *point).min_by(by_distance)?.x;
        points.retain(|(_, point)| (point.x - x).abs() * frame.scale().x < 1.0);
        let is_on_bars = points.iter().any(|(series, _)| series.kind == Kind::Bars);
        let is_visible = (frame.spans[0].min..=frame.spans[0].max).contains(&x);
        (is_visible || (is_on_bars && (x - target).abs() <= bars::slot(series) / 2.0)).then_some(Self {
            x,
            points,
            is_one_point: false,
        })
    }

    /// Where its first point is, or the nearest place in view.
    pub(super) fn place(&self, frame: &Frame) -> Vec2 {
        frame.place_near(self.points[0].1, 0.0)
    }

    pub(super) fn tooltip(&self, [x, y]: &[Scale; 2], frame: &Frame) -> Tooltip<'a> {
        let entry = |&(series, point): &(&Plotted<'a>, DVec2)| Entry {
            color: series.color,
            name: series.name,
            value: y.write(point.y, frame.spans[1]),
        };
        Tooltip { heading: x.write(self.x, frame.spans[0]), entries: self.points.iter().map(entry).collect() }
    }

    pub(super) fn draw_crosshair(&self, painter: &mut Painter, theme: &Theme, frame: &Frame) {
        let (area, color) = (frame.area, theme.strong_border);
        let marked = || self.points.iter().filter(|(series, _)| series.kind != Kind::Bars);
        // Bars have their highlights, and a line would only hide them.
        let Some((_, first)) = marked().next() else { return };
        let at = frame.place_near(*first, 0.0);
        // A dot's lines go only to the axes. Whole ones would cross their last place, and damage far more.
        let top = if self.is_one_point { at.y } else { area.min.y };
        line(vec2(at.x, top), vec2(at.x, area.max.y)).stroke(1, color).crisp().show(painter);
        if self.is_one_point {
            line(vec2(area.min.x, at.y), at).stroke(1, color).crisp().show(painter);
        }
        for (series, point) in marked().filter(|(_, point)| frame.shows(*point)) {
            let (at, radius) = (frame.place_near(*point, 1.0), (series.width / 2.0 + 2.5).max(5.0));
            let dot = circle(Vec2::ZERO, radius).fill(series.color.with_alpha(1)).stroke(2, theme.surface);
            dot.translate(at.x, at.y).show(painter);
        }
    }
}
