//! The plot widget: what a view can say of it.

use std::fmt::Display;
use std::ops::RangeBounds;

use jiff::tz::TimeZone;
use tilepane_core::geometry::Axis;
use tilepane_core::style::Role;
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use super::data::{PlotData, SeriesData};
use super::fit::Extent;
use super::heat_map::HeatMap;
use super::scale::Spacing;
use super::series::Series;
use super::settings::Settings;
use super::staging::Given;
use super::state::{PlotState, numbered};
use super::time::{TimeAxis, TimeUnit};
use super::{legend, run};
use crate::{Localized, Number, Themed, Word};

/// Series over an x and a y axis. Made by [`plot`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Plot<'a> {
    element: Element,
    series: Vec<Series>,
    settings: Settings<'a>,
    has_legend: Option<bool>,
    state: Option<&'a mut PlotState>,
}

crate::styled!(Plot<'_>);

/// A plot of lines, areas, dots and bars, which fits its data until the user pans or zooms.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::plot;
/// fn weather(rain: &[f64], ui: &mut Ui) {
///     let normal = [(0, 2.5), (15, 3.0), (30, 2.0)];
///     plot().name("Rain").x_title("Day").y_title("mm").bars("This June", rain).line("Normal", normal).show(ui);
/// }
/// ```
pub fn plot<'a>() -> Plot<'a> {
    Plot {
        element: Element::new(),
        series: Vec::new(),
        settings: Settings::default(),
        has_legend: None,
        state: None,
    }
}

impl<'a> Plot<'a> {
    /// Adds a series, above the earlier ones.
    pub fn series(mut self, series: Series) -> Self {
        self.settings.has_second |= series.look.side == 1;
        self.series.push(series);
        self
    }

    /// Adds a [`Series::line`].
    pub fn line(self, name: impl Display, data: impl Into<SeriesData>) -> Self {
        self.series(Series::line(name, data))
    }

    /// Adds a [`Series::area`].
    pub fn area(self, name: impl Display, data: impl Into<SeriesData>) -> Self {
        self.series(Series::area(name, data))
    }

    /// Adds a [`Series::scatter`].
    pub fn scatter(self, name: impl Display, data: impl Into<SeriesData>) -> Self {
        self.series(Series::scatter(name, data))
    }

    /// Adds [`Series::bars`].
    pub fn bars(self, name: impl Display, data: impl Into<SeriesData>) -> Self {
        self.series(Series::bars(name, data))
    }

    /// Puts a heat map below the series, with a bar that explains its colours.
    pub fn heat_map(mut self, heat_map: HeatMap<'a>) -> Self {
        for (scale, edges) in self.settings.scales.iter_mut().zip(heat_map.edges) {
            scale.counts_cells = edges.is_none();
        }
        self.settings.heat_map = Some(heat_map);
        self
    }

    /// Has each area stand on the areas before it, and each bar on the bars. Negative values stack below zero.
    pub fn stacked(mut self) -> Self {
        self.settings.is_stacked = true;
        self
    }

    /// Turns the plot, so that x runs down its left side and bars grow to the right.
    pub fn horizontal(mut self) -> Self {
        self.settings.is_horizontal = true;
        self
    }

    fn spaced(mut self, axis: usize, spacing: Spacing) -> Self {
        self.settings.scales[axis].spacing = spacing;
        self
    }

    fn named(self, axis: usize, names: impl IntoIterator<Item: Display>) -> Self {
        let names: Vec<_> = names.into_iter().map(|name| name.to_string()).collect();
        self.spaced(axis, if names.is_empty() { Spacing::Linear } else { Spacing::Categories(names) })
    }

    /// Names the places 0, 1, 2 and so on of the x axis, where a series of lone numbers has its points.
    pub fn categories(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.named(0, names)
    }

    /// Like [`categories`](Self::categories), for y from the top down, where a heat map has its rows.
    pub fn y_categories(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.named(1, names)
    }

    /// Takes x as seconds since 1970, and puts its ticks on the clock and the calendar of `zone`.
    pub fn x_time(self, zone: TimeZone) -> Self {
        self.x_time_in(TimeUnit::Seconds, zone)
    }

    /// Like [`x_time`](Self::x_time), for another unit.
    pub fn x_time_in(self, unit: TimeUnit, zone: TimeZone) -> Self {
        self.spaced(0, Spacing::Time(TimeAxis { unit, zone }))
    }

    /// Gives each power of ten the same room along x. A point whose x is not positive is left out.
    pub fn x_log(self) -> Self {
        self.spaced(0, Spacing::Log)
    }

    /// Gives each power of ten the same room along y. Zero and negative values lie below every range.
    pub fn y_log(self) -> Self {
        self.spaced(1, Spacing::Log)
    }

    /// Like [`y_log`](Self::y_log), for the [second y axis](Series::on_y2).
    pub fn y2_log(self) -> Self {
        self.spaced(2, Spacing::Log)
    }

    /// Has x at rest show so much before the newest point, in the place of its [range](Self::x_range). A length is
    /// ignored unless it is finite and positive.
    pub fn follow(mut self, length: impl Number) -> Self {
        self.settings.latest = Some(length.to_f64()).filter(|length| length.is_finite() && *length > 0.0);
        self
    }

    /// Keeps its ranges, hidden series and crosshair in the program's state.
    pub fn state(self, state: &'a mut PlotState) -> Self {
        Self { state: Some(state), ..self }
    }

    /// Puts a title under the x axis.
    pub fn x_title(mut self, title: impl Display) -> Self {
        self.settings.scales[0].title = title.to_string();
        self
    }

    /// Puts a title over the y axis.
    pub fn y_title(mut self, title: impl Display) -> Self {
        self.settings.scales[1].title = title.to_string();
        self
    }

    /// Puts a title over the [second y axis](Series::on_y2).
    pub fn y2_title(mut self, title: impl Display) -> Self {
        self.settings.scales[2].title = title.to_string();
        self
    }

    /// Sets what the x axis shows at rest. An end that is left out, or is not finite, fits the data.
    pub fn x_range(mut self, range: impl RangeBounds<f64>) -> Self {
        self.settings.scales[0].set_range(range);
        self
    }

    /// Like [`x_range`](Self::x_range), for the y axis.
    pub fn y_range(mut self, range: impl RangeBounds<f64>) -> Self {
        self.settings.scales[1].set_range(range);
        self
    }

    /// Like [`x_range`](Self::x_range), for the [second y axis](Series::on_y2).
    pub fn y2_range(mut self, range: impl RangeBounds<f64>) -> Self {
        self.settings.scales[2].set_range(range);
        self
    }

    /// Sets how x is written, at the ticks and in the tooltip.
    pub fn x_format(mut self, format: impl Fn(f64) -> String + 'a) -> Self {
        self.settings.scales[0].format = Some(Box::new(format));
        self
    }

    /// Like [`x_format`](Self::x_format), for y.
    pub fn y_format(mut self, format: impl Fn(f64) -> String + 'a) -> Self {
        self.settings.scales[1].format = Some(Box::new(format));
        self
    }

    /// Like [`x_format`](Self::x_format), for the [second y axis](Series::on_y2).
    pub fn y2_format(mut self, format: impl Fn(f64) -> String + 'a) -> Self {
        self.settings.scales[2].format = Some(Box::new(format));
        self
    }

    /// Sets whether it has a legend. By default it has one for several series.
    pub fn legend(self, has_legend: bool) -> Self {
        Self { has_legend: Some(has_legend), ..self }
    }

    /// Sets the axes that the user can pan and zoom. By default those are both, or x if it has categories, follows
    /// its data or is linked.
    pub fn moves_along(mut self, axes: &[Axis]) -> Self {
        self.settings.is_free = Some(Axis::BOTH.map(|axis| axes.contains(&axis)));
        self
    }

    /// Has the wheel zoom even while the plot lacks the focus. It suits a plot with no scrolling page around it.
    pub fn always_takes_wheel(mut self) -> Self {
        self.settings.always_takes_wheel = true;
        self
    }

    /// Declares the plot. Its value reads its tooltip, or else its ranges. It has [`changed`](Response::changed) when
    /// the user moves it, or hides or shows a series.
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, series, mut settings, has_legend, state } = self;
        for series in &series {
            series.bad.report(ui);
        }
        let theme = ui.theme();
        settings.locale = ui.locale();
        let element = element.defaults(|e| {
            let e = e
                .role(Role::Canvas)
                .name(ui.say(Word::Plot))
                .min_width(0)
                .gap(theme.space.tiny)
                .tabular_digits(true);
            e.focusable().radius(theme.radius.small).keyboard_focused(|s| theme.focus_ring(s))
        });
        element.show(ui, |ui| {
            let (mut own, mut copies) = (ui.state::<PlotState>(), ui.state::<Vec<Option<PlotData>>>());
            copies.resize(series.len(), None);
            let all: Vec<_> = series
                .into_iter()
                .zip(&mut *copies)
                .map(|(one, copy)| (one.look, one.data.share(copy)))
                .collect();
            let has_legend = has_legend.unwrap_or(all.len() > 1);
            // Without a legend, only the program could show a series again.
            let can_hide = has_legend || state.is_some();
            let state = state.unwrap_or(&mut own);
            let entries =
                all.iter().enumerate().map(|(index, (look, _))| (&*look.name, look.color(index, &theme)));
            let given: Vec<_> = (all.iter().enumerate().zip(numbered(entries.clone().map(|(name, _)| name))))
                .filter(|(_, entry)| !(can_hide && state.hidden.has(*entry)))
                .map(|((index, (look, data)), _)| Given {
                    index,
                    look,
                    color: look.color(index, &theme),
                    data,
                })
                .collect();
            if given.is_empty() && settings.heat_map.is_none() {
                let extents = all.iter().map(|(_, data)| Extent::of(data.store().bounds(), 0));
                settings.hidden_x = extents.fold(Extent::NOTHING, Extent::union);
            }
            run::show(ui, &theme, &settings, &given, state);
            if has_legend {
                legend::show(ui, &theme, &mut state.hidden, entries);
            }
        })
    }
}
