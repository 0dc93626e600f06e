//! A series as a view declares it, and as a plot draws it.

use std::fmt::Display;

use tilepane_core::glam::DVec2;
use tilepane_core::{BadNumber, Color, Scalar, TextBuffer};

use super::data::{PlotData, SeriesData};
use super::stack::{Bands, sum_at};
use super::store::Store;
use crate::Theme;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Line,
    Area,
    Scatter,
    Bars,
}

impl Kind {
    pub(super) fn stands_on_zero(self) -> bool {
        matches!(self, Self::Area | Self::Bars)
    }
}

/// Named points with a way to draw them, for [`Plot::series`](crate::Plot::series).
///
/// ```
/// # use tilepane_core::{Color, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn weather(rain: &PlotData, heat: &PlotData, ui: &mut Ui) {
///     plot().series(Series::bars("Rain", rain)).series(Series::line("Heat", heat).color(Color::RED)).show(ui);
/// }
/// ```
#[must_use = "a series does nothing until it is given to a plot"]
pub struct Series {
    pub(super) look: Look,
    pub(super) data: SeriesData,
    pub(super) bad: BadNumber,
}

/// All of a series but its points.
pub(super) struct Look {
    pub(super) name: TextBuffer,
    pub(super) kind: Kind,
    /// Which y axis it is on.
    pub(super) side: usize,
    color: Option<Color>,
    width: Option<f32>,
}

impl Look {
    /// For the series at this place among all.
    pub(super) fn color(&self, index: usize, theme: &Theme) -> Color {
        self.color.unwrap_or(theme.series_color(index))
    }

    /// The more points there are, the smaller their marks, or they would merge into one blot.
    pub(super) fn width(&self, points: usize) -> f32 {
        self.width.unwrap_or(match (self.kind, points) {
            (Kind::Scatter, ..500) => 7.0,
            (Kind::Scatter, ..20_000) => 4.0,
            (Kind::Scatter, _) | (_, ..2000) => 2.0,
            _ => 1.25,
        })
    }
}

impl Series {
    fn new(kind: Kind, name: impl Display, data: impl Into<SeriesData>) -> Self {
        let look = Look { name: TextBuffer::new(name), kind, side: 0, color: None, width: None };
        Self { look, data: data.into(), bad: BadNumber::default() }
    }

    /// A line through the points in their order. A point that is NaN or infinite is a gap.
    pub fn line(name: impl Display, data: impl Into<SeriesData>) -> Self {
        Self::new(Kind::Line, name, data)
    }

    /// A [line](Self::line) that is filled to zero.
    pub fn area(name: impl Display, data: impl Into<SeriesData>) -> Self {
        Self::new(Kind::Area, name, data)
    }

    /// A dot for each point.
    pub fn scatter(name: impl Display, data: impl Into<SeriesData>) -> Self {
        Self::new(Kind::Scatter, name, data)
    }

    /// A bar from zero to each point. Those of several series stand side by side, or are
    /// [stacked](crate::Plot::stacked).
    pub fn bars(name: impl Display, data: impl Into<SeriesData>) -> Self {
        Self::new(Kind::Bars, name, data)
    }

    /// Replaces its colour from the theme's [palette](crate::Theme::series).
    pub fn color(mut self, color: Color) -> Self {
        self.look.color = Some(color);
        self
    }

    /// Measures it on a second y axis, which stands opposite the first.
    pub fn on_y2(mut self) -> Self {
        self.look.side = 1;
        self
    }

    /// Sets the width of its line or its dots, up to 32 pixels.
    pub fn width(mut self, width: impl Scalar) -> Self {
        let width = self.bad.check("width", width, BadNumber::UNSIGNED).map(|width| width.min(WIDEST));
        self.look.width = width.or(self.look.width);
        self
    }
}

/// The colour of a bar or a slice under the pointer.
pub(super) fn highlighted(color: Color, theme: &Theme) -> Color {
    color.mix(theme.text, 0.25)
}

/// The most that a line or a dot measures across.
pub(super) const WIDEST: f32 = 32.0;

/// A series that is not hidden, with all its defaults decided.
pub(super) struct Plotted<'a> {
    /// Its place among all the series.
    pub(super) index: usize,
    pub(super) name: &'a str,
    pub(super) kind: Kind,
    pub(super) side: usize,
    pub(super) color: Color,
    pub(super) width: f32,
    pub(super) data: &'a PlotData,
    /// Its points in coordinates. If it is stacked, their y is still the value.
    pub(super) points: &'a Store,
    /// None unless it is stacked.
    pub(super) bands: Bands<'a>,
}

impl Plotted<'_> {
    /// The points that its outline goes through.
    pub(super) fn outlines(&self) -> impl Iterator<Item = &Store> + Clone {
        self.bands.iter().map(|(_, sums)| *sums).chain(self.bands.is_empty().then_some(self.points))
    }

    /// The coordinates at which a point is drawn.
    pub(super) fn tip(&self, index: usize) -> DVec2 {
        let point = self.points.as_slice()[index];
        let Some((_, sums)) = self.bands.get(usize::from(point.y < 0.0)).or(self.bands.first()) else {
            return point;
        };
        point.with_y(sum_at(sums, point.x, point.y < 0.0 && self.bands.len() > 1))
    }
}
