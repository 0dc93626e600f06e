//! A series as a view declares it, and as a plot draws it.

use std::fmt::Display;

use tilepane_core::{BadNumber, Color, Scalar, TextBuffer};

use super::data::{PlotData, SeriesData};
use crate::Theme;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Line,
    Area,
    Scatter,
    Bars,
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
    pub(super) name: TextBuffer,
    pub(super) kind: Kind,
    pub(super) data: SeriesData,
    pub(super) color: Option<Color>,
    pub(super) width: Option<f32>,
    pub(super) bad: BadNumber,
}

impl Series {
    fn new(kind: Kind, name: impl Display, data: impl Into<SeriesData>) -> Self {
        Self {
            name: TextBuffer::new(name),
            kind,
            data: data.into(),
            color: None,
            width: None,
            bad: BadNumber::default(),
        }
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

    /// A bar from zero to each point. Those of several series stand side by side.
    pub fn bars(name: impl Display, data: impl Into<SeriesData>) -> Self {
        Self::new(Kind::Bars, name, data)
    }

    /// Replaces its colour from the theme's [palette](crate::Theme::series).
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets the width of its line or its dots, up to 32 pixels.
    pub fn width(mut self, width: impl Scalar) -> Self {
        let width = self.bad.check("width", width, BadNumber::UNSIGNED).map(|width| width.min(WIDEST));
        Self { width: width.or(self.width), ..self }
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
    pub(super) data: &'a PlotData,
    pub(super) color: Color,
    pub(super) width: f32,
}

impl<'a> Plotted<'a> {
    pub(super) fn new(index: usize, series: &'a Series, data: &'a PlotData, color: Color) -> Self {
        // The more points there are, the smaller their marks, or they would merge into one blot.
        let usual = match (series.kind, data.as_slice().len()) {
            (Kind::Scatter, ..500) => 7.0,
            (Kind::Scatter, ..20_000) => 4.0,
            (Kind::Scatter, _) | (_, ..2000) => 2.0,
            _ => 1.25,
        };
        let width = series.width.unwrap_or(usual);
        Self { index, name: &series.name, kind: series.kind, data, color, width }
    }
}
