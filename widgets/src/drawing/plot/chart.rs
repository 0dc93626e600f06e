//! The plot widget: what a view can say of it, and how its parts come together.

use std::fmt::Display;
use std::ops::{Bound, RangeBounds};

use tilepane_core::geometry::Axis;
use tilepane_core::style::{Cursor, Role};
use tilepane_core::{Element, Interactive, Painted, Response, Styled, Typeset, Ui};

use super::axes::{self, Scale};
use super::crosshair::Crosshair;
use super::data::{PlotData, SeriesData};
use super::frame::Frame;
use super::legend::Legend;
use super::marks::Marks;
use super::navigation::{Moved, Navigation, home};
use super::notation::write_span;
use super::series::{Plotted, Series};
use crate::{Theme, Themed, canvas};

/// Series over an x and a y axis. Made by [`plot`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Plot<'a> {
    element: Element,
    series: Vec<Series>,
    scales: [Scale<'a>; 2],
    has_legend: Option<bool>,
    is_free: Option<[bool; 2]>,
    always_takes_wheel: bool,
}

crate::styled!(Plot<'_>);

/// What the drawing of a plot keeps between runs.
#[derive(Default)]
struct Kept {
    moved: Moved,
    frame: Option<Frame>,
    marks: Marks,
    crosshair: Crosshair,
}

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
        scales: Default::default(),
        has_legend: None,
        is_free: None,
        always_takes_wheel: false,
    }
}

fn ends(range: impl RangeBounds<f64>) -> [Option<f64>; 2] {
    [range.start_bound(), range.end_bound()].map(|bound| match bound {
        Bound::Included(end) | Bound::Excluded(end) => Some(*end).filter(|end| end.is_finite()),
        Bound::Unbounded => None,
    })
}

impl<'a> Plot<'a> {
    /// Adds a series, above the earlier ones.
    pub fn series(mut self, series: Series) -> Self {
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

    /// Names the places 0, 1, 2 and so on of the x axis, where a series of lone numbers has its points.
    pub fn categories(mut self, names: impl IntoIterator<Item: Display>) -> Self {
        self.scales[0].categories = names.into_iter().map(|name| name.to_string()).collect();
        self
    }

    /// Puts a title under the x axis.
    pub fn x_title(mut self, title: impl Display) -> Self {
        self.scales[0].title = title.to_string();
        self
    }

    /// Puts a title over the y axis.
    pub fn y_title(mut self, title: impl Display) -> Self {
        self.scales[1].title = title.to_string();
        self
    }

    /// Sets what the x axis shows at rest. An end that is left out, or is not finite, fits the data.
    pub fn x_range(mut self, range: impl RangeBounds<f64>) -> Self {
        self.scales[0].ends = ends(range);
        self
    }

    /// Like [`x_range`](Self::x_range), for the y axis.
    pub fn y_range(mut self, range: impl RangeBounds<f64>) -> Self {
        self.scales[1].ends = ends(range);
        self
    }

    /// Sets how x is written, at the ticks and in the tooltip.
    pub fn x_format(mut self, format: impl Fn(f64) -> String + 'a) -> Self {
        self.scales[0].format = Some(Box::new(format));
        self
    }

    /// Like [`x_format`](Self::x_format), for y.
    pub fn y_format(mut self, format: impl Fn(f64) -> String + 'a) -> Self {
        self.scales[1].format = Some(Box::new(format));
        self
    }

    /// Sets whether it has a legend. By default it has one for several series.
    pub fn legend(self, has_legend: bool) -> Self {
        Self { has_legend: Some(has_legend), ..self }
    }

    /// Sets the axes that the user can pan and zoom. By default those are both, or x if it has categories.
    pub fn moves_along(self, axes: &[Axis]) -> Self {
        Self { is_free: Some(Axis::BOTH.map(|axis| axes.contains(&axis))), ..self }
    }

    /// Has the wheel zoom even while the plot lacks the focus. It suits a plot with no scrolling page around it.
    pub fn always_takes_wheel(self) -> Self {
        Self { always_takes_wheel: true, ..self }
    }

    /// Declares the plot. Its value reads its tooltip, or else its ranges.
    #[track_caller]
    pub fn show(mut self, ui: &mut Ui) -> Response {
        for series in &self.series {
            series.bad.report(ui);
        }
        let theme = ui.theme();
        let is_free = self.is_free.unwrap_or([true, self.scales[0].categories.is_empty()]);
        let element = std::mem::take(&mut self.element).defaults(|e| {
            let e = e.role(Role::Canvas).name("Plot").min_width(0).gap(theme.space.tiny).tabular_digits(true);
            e.focusable().radius(theme.radius.small).keyboard_focused(|s| theme.focus_ring(s))
        });
        element.show(ui, |ui| {
            let (mut legend, mut data) = (ui.state::<Legend>(), ui.state::<Vec<PlotData>>());
            let all = || self.series.iter().enumerate();
            *data = all().map(|(index, series)| series.data.share(data.get(index))).collect();
            let color = |index, series: &Series| series.color.unwrap_or(theme.series_color(index));
            let has_legend = self.has_legend.unwrap_or(self.series.len() > 1);
            let hidden = legend.hidden(self.series.iter().map(|series| &*series.name));
            let plotted: Vec<_> = all()
                .filter(|&(index, _)| !(has_legend && hidden[index]))
                .map(|(index, series)| Plotted::new(index, series, &data[index], color(index, series)))
                .collect();
            self.show_drawing(ui, &theme, &plotted, is_free);
            if has_legend {
                legend.show(ui, &theme, all().map(|(index, series)| (&*series.name, color(index, series))));
            }
        })
    }

    fn show_drawing(&self, ui: &mut Ui, theme: &Theme, series: &[Plotted], is_free: [bool; 2]) {
        let mut kept = ui.state::<Kept>();
        let Kept { moved, frame, marks, crosshair } = &mut *kept;
        let mut navigation = Navigation { moved, home: home(&self.scales, series), is_free };
        let mut drawing = canvas().decorative().natural_height(200).min_height(0).grow(1).tracks_pointer();
        if let Some(seen) = frame {
            crosshair.take_keys(ui, series, seen);
        }
        if is_free.contains(&true) {
            navigation.take_keys(ui);
            let takes_wheel = self.always_takes_wheel || ui.response().is_focused();
            drawing = drawing.clickable().draggable().when(takes_wheel, |canvas| canvas.tracks_wheel());
        }
        let (mods, pixel_scale, mut value) = (ui.modifiers(), ui.pixel_scale(), None);
        drawing.cursor(Cursor::Crosshair).show(ui, |painter| {
            let response = painter.response();
            if let Some(seen) = frame {
                navigation.follow_pointer(&response, mods, seen);
            }
            *frame = axes::draw(painter, theme, &self.scales, navigation.spans());
            let Some(frame) = *frame else { return };
            marks.draw(painter, theme, series, &self.scales, frame, pixel_scale);
            painter.hover_layer(|painter| {
                let Some((reading, place)) = crosshair.read(&response, series, &frame) else { return };
                let tooltip = reading.tooltip(&self.scales, &frame);
                reading.draw_crosshair(painter, theme, &frame);
                tooltip.draw(painter, theme, place);
                value = Some(tooltip.to_string());
            });
        });
        ui.set_value(value.unwrap_or_else(|| {
            let [x, y] = navigation.spans().map(write_span);
            format!("x {x}, y {y}")
        }));
    }
}
