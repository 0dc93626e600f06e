//! A heat map in one run: its colours, where its cells are, and what they say.

use std::ops::Range;

use tilepane_core::Color;
use tilepane_core::geometry::Rect;
use tilepane_core::glam::{DVec2, IVec2, dvec2};

use super::fit::{Extent, Fitter};
use super::frame::Frame;
use super::heat_map::HeatMap;
use super::point::Exact;
use super::projection::Projection;
use super::scale::Ruler;
use super::state::{PlotReading, ReadPoint};
use super::tooltip::{Entry, Tooltip};
use crate::{Locale, Theme};

/// Stands for the value of a missing cell.
const MISSING: &str = "–";

pub(super) struct Heat<'a> {
    pub(super) map: &'a HeatMap<'a>,
    /// Of its values.
    pub(super) ruler: Ruler<'a>,
    /// Evenly spread over those.
    pub(super) stops: Vec<Color>,
}

impl<'a> Heat<'a> {
    pub(super) fn new(map: &'a HeatMap<'a>, theme: &Theme, locale: &'a Locale) -> Self {
        let cells = &map.data.0;
        let fitter = Fitter::new(&map.scale, cells.extent, cells.precision, true);
        let least =
            if fitter.projection == Projection::Log { cells.least_positive } else { cells.extent.min };
        let span = fitter.span(Extent { min: least, ..cells.extent }.projected(fitter.projection), [0.0; 2]);
        // The higher the value, the more it stands out from the surface.
        let tone = theme.series_color(0);
        let usual = || {
            vec![
                theme.surface.mix(tone, 0.1),
                theme.surface.mix(tone, 0.55),
                tone,
                tone.mix(theme.text, 0.65),
            ]
        };
        let stops = if map.colors.is_empty() { usual() } else { map.colors.clone() };
        Self { map, ruler: Ruler { scale: &map.scale, locale, projection: fitter.projection, span }, stops }
    }

    /// How far along the colours a value is.
    #[inline]
    pub(super) fn share(&self, value: f64) -> f64 {
        ((self.ruler.projection.coordinate(value) - self.ruler.span.min) / self.ruler.span.length())
            .clamp(0.0, 1.0)
    }

    pub(super) fn color_at(&self, share: f64) -> Color {
        let along = share * (self.stops.len() - 1) as f64;
        let from = self.stops[along as usize];
        self.stops.get(along as usize + 1).map_or(from, |to| from.mix(*to, along.fract()))
    }

    pub(super) fn count(&self, axis: usize) -> usize {
        self.map.data.0.size[axis]
    }

    /// The values at the outer edges of the first and the last cell.
    pub(super) fn edges(&self, axis: usize) -> [f64; 2] {
        self.map.edges[axis].unwrap_or([-0.5, self.count(axis) as f64 - 0.5])
    }

    /// The values or coordinates that it covers.
    pub(super) fn extent(&self, axis: usize, projection: Projection) -> Extent {
        // A log axis has no place for an edge at zero, so the map starts in the first cell that it has one for.
        let places = [0.0, 0.5, 1.0, self.count(axis) as f64].into_iter().filter(|_| self.count(1) > 0);
        places
            .filter_map(|cells| projection.place(self.value_after(axis, cells)))
            .fold(Extent::NOTHING, Extent::with)
    }

    fn value_after(&self, axis: usize, cells: f64) -> f64 {
        let ([start, end], count) = (self.edges(axis), self.count(axis) as f64);
        if cells == count { end } else { start + (end - start) / count * cells }
    }

    /// How many cells come before a coordinate.
    pub(super) fn cells_before(&self, axis: usize, coordinate: f64, ruler: Ruler) -> f64 {
        let [start, end] = self.edges(axis);
        (ruler.projection.value(coordinate) - start) / (end - start) * self.count(axis) as f64
    }

    /// The columns or rows that are in view.
    pub(super) fn in_view(&self, axis: usize, ruler: Ruler) -> Range<usize> {
        let [a, b] = [ruler.span.min, ruler.span.max].map(|end| self.cells_before(axis, end, ruler));
        a.min(b) as usize..(a.max(b).ceil() as usize).min(self.count(axis))
    }

    pub(super) fn shows(&self, cell: [usize; 2], rulers: [Ruler; 2]) -> bool {
        (0..2).all(|axis| self.in_view(axis, rulers[axis]).contains(&cell[axis]))
    }

    pub(super) fn cell_at(&self, point: DVec2, rulers: [Ruler; 2]) -> Option<[usize; 2]> {
        let places = [0, 1].map(|axis| self.cells_before(axis, point[axis], rulers[axis]));
        let is_inside = (0..2).all(|axis| (0.0..self.count(axis) as f64).contains(&places[axis]));
        is_inside.then(|| places.map(|place| place as usize))
    }

    /// The cell in view that is a step of at least a pixel along the axes from another, or the first.
    pub(super) fn step(
        &self,
        from: Option<[usize; 2]>,
        step: IVec2,
        rulers: [Ruler; 2],
        frame: &Frame,
    ) -> Option<[usize; 2]> {
        let along = |axis: usize| {
            let (shown, [start, end]) = (self.in_view(axis, rulers[axis]), self.edges(axis));
            let stride = (shown.len() as f32 / frame.upright().area.size()[axis]).ceil() as isize;
            let distance = step[axis] as isize * stride * if start < end { 1 } else { -1 };
            let next = from.map_or(0, |from| from[axis].saturating_add_signed(distance));
            Some(next.max(shown.start).min(shown.last()?))
        };
        Some([along(0)?, along(1)?])
    }

    /// In values.
    pub(super) fn middle(&self, cell: [usize; 2]) -> DVec2 {
        [0, 1].map(|axis| self.value_after(axis, cell[axis] as f64 + 0.5)).into()
    }

    /// The part of a cell that is in view.
    pub(super) fn rect(&self, cell: [usize; 2], rulers: [Ruler; 2], frame: &Frame) -> Rect {
        let [a, b] = [0, 1].map(|far| {
            let edge = |axis: usize| {
                rulers[axis].projection.coordinate(self.value_after(axis, (cell[axis] + far) as f64))
            };
            frame.place_near(dvec2(edge(0), edge(1)), 0.0)
        });
        Rect::new(a.min(b), a.max(b))
    }

    pub(super) fn describe(
        &self,
        cell @ [column, row]: [usize; 2],
        rulers: [Ruler; 2],
    ) -> (Tooltip<'a>, PlotReading) {
        let place = |axis: usize| {
            let edge =
                |far: usize| rulers[axis].write(Exact::of(self.value_after(axis, (cell[axis] + far) as f64)));
            match self.map.edges[axis] {
                Some(_) => rulers[axis].write_span([0, 1].map(edge)),
                None => rulers[axis].write(Exact::of(cell[axis])),
            }
        };
        let value =
            self.map.data.get(column, row).map(|value| Exact::new(value, 0.0, self.map.data.0.precision));
        let (name, x) = (&self.map.scale.title, self.middle(cell).x);
        let entry = Entry {
            color: value.map_or(Color::TRANSPARENT, |value| self.color_at(self.share(value.value))),
            name,
            value: value.map_or(MISSING.into(), |value| self.ruler.write(value)),
        };
        let point = dvec2(x, value.map_or(f64::NAN, |value| value.value));
        let read = ReadPoint { name: name.clone(), index: row * self.count(0) + column, point };
        (
            Tooltip { heading: format!("{}, {}", place(0), place(1)), entries: vec![entry] },
            PlotReading { x, points: vec![read] },
        )
    }
}
