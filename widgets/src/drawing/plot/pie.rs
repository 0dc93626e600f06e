//! Shares of a whole.

use std::fmt::Display;

use tilepane_core::figures::text;
use tilepane_core::glam::{Vec2, dvec2};
use tilepane_core::shape::{Outline, Path, sector};
use tilepane_core::style::Role;
use tilepane_core::{
    Color, Drawable, Element, Interactive, Painter, Response, Styled, TextBuffer, Typeset, Ui,
};

use super::legend;
use super::notation::{SURE_DIGITS, round, write_number};
use super::point::{Exact, Precision};
use super::scale::Format;
use super::series::highlighted;
use super::state::{PlotReading, PlotState, ReadPoint, Shown, numbered};
use super::tooltip::{Entry, Tooltip};
use crate::{Locale, Localized, Number, Theme, Themed, Word, canvas};

/// The radius of a donut's hole, as a share of its own.
const HOLE: f32 = 0.58;

/// A circle cut into named slices. Made by [`pie`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Pie<'a> {
    element: Element,
    slices: Vec<(TextBuffer, Exact)>,
    is_donut: bool,
    locale: Locale,
    format: Option<Format<'a>>,
    state: Option<&'a mut PlotState>,
}

crate::styled!(Pie<'_>);

/// One that is shown.
struct Slice<'a> {
    index: usize,
    name: &'a str,
    color: Color,
    amount: Exact,
}

/// The sum of the slices, with the digits that they have.
fn total(slices: &[Slice]) -> Exact {
    let amounts = slices.iter().map(|slice| slice.amount);
    if amounts.clone().all(|amount| amount.precision == Precision::Whole) {
        let sum: i128 = amounts.map(|amount| amount.value as i128 + amount.remainder as i128).sum();
        return Exact::new(sum as f64, (sum - sum as f64 as i128) as f32, Precision::Whole);
    }
    // Each addition's error goes into the next, or those of many slices would add up.
    let (sum, _) = amounts.fold((0.0, 0.0), |(sum, error): (f64, f64), amount| {
        let next = sum + (amount.value - error);
        (next, if next.is_finite() { (next - sum) - (amount.value - error) } else { 0.0 })
    });
    Exact::of(round(sum, SURE_DIGITS))
}

/// Only nothing is 0%, and only the whole is 100%.
fn write_share(share: f64, is_alone: bool, locale: &Locale) -> String {
    match (share * 100.0).round() {
        0.0 => format!("<{}", locale.percent(1)),
        100.0 if !is_alone => format!(">{}", locale.percent(99)),
        percent => locale.percent(percent).to_string(),
    }
}

/// A pie of names and values, clockwise from the top. A value that is not finite and positive has no slice.
///
/// ```
/// # use tilepane_core::{Interactive, Ui};
/// # use tilepane_widgets::pie;
/// fn storage(ui: &mut Ui) {
///     pie([("Photos", 48), ("Music", 21)]).name("Storage").donut().format(|gb| format!("{gb} GB")).show(ui);
/// }
/// ```
pub fn pie<'a>(slices: impl IntoIterator<Item = (impl Display, impl Number)>) -> Pie<'a> {
    let slices = slices.into_iter().map(|(name, value)| (TextBuffer::new(name), Exact::of(value))).collect();
    Pie {
        element: Element::new(),
        slices,
        is_donut: false,
        format: None,
        state: None,
        locale: Locale::default(),
    }
}

impl<'a> Pie<'a> {
    /// Leaves a hole in the middle, which shows the total.
    pub fn donut(self) -> Self {
        Self { is_donut: true, ..self }
    }

    /// Sets how values are written.
    pub fn format(self, format: impl Fn(f64) -> String + 'a) -> Self {
        Self { format: Some(Box::new(format)), ..self }
    }

    /// Keeps its hidden slices, and the slice under the pointer, in the program's state.
    pub fn state(self, state: &'a mut PlotState) -> Self {
        Self { state: Some(state), ..self }
    }

    /// Declares the pie. It has [`changed`](Response::changed) when the user hides or shows a slice.
    #[track_caller]
    pub fn show(mut self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        self.locale = ui.locale();
        let (element, state) = (std::mem::take(&mut self.element), self.state.take());
        element
            .defaults(|e| {
                e.role(Role::Canvas)
                    .name(self.locale.say(Word::PieChart))
                    .min_width(0)
                    .gap(theme.space.small)
                    .tabular_digits(true)
            })
            .show(ui, |ui| {
                let mut own = ui.state::<PlotState>();
                let state = state.unwrap_or(&mut own);
                let entries = self
                    .slices
                    .iter()
                    .enumerate()
                    .map(|(index, (name, _))| (&**name, theme.series_color(index)));
                let slices: Vec<_> =
                    (self.slices.iter().enumerate().zip(numbered(entries.clone().map(|(name, _)| name))))
                        .filter(|&((_, (_, amount)), id)| {
                            amount.value.is_finite() && amount.value > 0.0 && !state.hidden.has(id)
                        })
                        .map(|((index, (name, amount)), _)| Slice {
                            index,
                            name,
                            color: theme.series_color(index),
                            amount: *amount,
                        })
                        .collect();
                let (window, mut told, mut floating) = (ui.window_size(), None, None);
                let drawing =
                    canvas().decorative().natural_height(200).min_height(0).grow(1).tracks_pointer();
                let drawn = drawing.show(ui, |painter| {
                    told = self.draw(painter, &theme, &slices);
                    if let Some(((tooltip, _), pointer)) = told.as_ref().zip(painter.response().pointer()) {
                        painter
                            .hover_layer(|painter| floating = tooltip.draw(painter, &theme, pointer, window));
                    }
                });
                if let Some(((tooltip, _), floating)) = told.as_ref().zip(floating) {
                    tooltip.float(ui, &theme, &drawn, floating);
                }
                state.note(
                    ui,
                    Shown { reading: told.map(|(_, reading)| reading), ..Shown::default() },
                    false,
                );
                legend::show(ui, &theme, &mut state.hidden, entries);
            })
    }

    /// It is written finely enough to show a difference of `resolution`.
    fn write(&self, amount: Exact, resolution: f64) -> String {
        let plainly = || self.locale.plain_number(write_number(amount, resolution)).to_string();
        self.format.as_ref().map_or_else(plainly, |format| format(amount.value))
    }

    /// Tells of the slice under the pointer.
    fn draw<'s>(
        &self,
        painter: &mut Painter,
        theme: &Theme,
        slices: &[Slice<'s>],
    ) -> Option<(Tooltip<'s>, PlotReading)> {
        let center = painter.size() / 2.0;
        let outer = (center.min_element() - 1.0).max(0.0);
        let inner = if self.is_donut { outer * HOLE } else { 0.0 };
        // In units of the largest value, the sum cannot overflow.
        let values = slices.iter().map(|slice| slice.amount.value);
        let unit = values.clone().fold(0.0, f64::max);
        let whole: f64 = values.clone().map(|value| value / unit).sum();
        // Slices that are nearly equal get the digits that tell them apart, unless those are only rounding.
        let spread = unit - values.fold(unit, f64::min);
        let resolution = if spread > unit * 1e-13 { spread / 10.0 } else { f64::INFINITY };
        if slices.is_empty() {
            painter.fill(sector(center, inner, outer, 0, 360), theme.sunken);
            return None;
        }
        let (mut before, mut told) = (0.0, None);
        for &Slice { index, name, color, amount } in slices {
            let share = amount.value / unit / whole;
            let (start, sweep) = ((before * 360.0 - 90.0) as f32, (share * 360.0) as f32);
            let (percent, value) =
                (write_share(share, slices.len() == 1, &self.locale), self.write(amount, resolution));
            let slice = parted_sector(center, inner, outer, start, sweep).fill(color);
            let slice = slice.name(format_args!("{name}: {value} ({percent})")).tracks_hover();
            let is_hovered =
                slice.highlight(|s| s.fill(highlighted(color, theme))).show(painter).is_hovered();

            let radius = if self.is_donut { inner.midpoint(outer) } else { outer * 0.64 };
            let at = center + Vec2::from_angle((start + sweep / 2.0).to_radians()) * radius;
            let label =
                text(&percent, at).anchor(0.5, 0.5).font_size(theme.font.caption - 1.0).font_weight(600);
            if label.measure(painter).x + 4.0 <= (sweep.to_radians() * radius).min(outer - inner) {
                // The slice's highlight would cover the label, so the label is drawn again above it.
                label
                    .color(theme.on_accent)
                    .highlight(|s| s)
                    .highlighted(is_hovered)
                    .ignores_pointer()
                    .decorative()
                    .show(painter);
            }
            if is_hovered {
                let read = ReadPoint { name: name.into(), index, point: dvec2(index as f64, amount.value) };
                let reading = PlotReading { x: read.point.x, points: vec![read] };
                told = Some((
                    Tooltip { heading: percent, entries: vec![Entry { color, name, value }] },
                    reading,
                ));
            }
            before += share;
        }
        if inner > theme.font.title && total(slices).value.is_finite() {
            let sum =
                text(self.write(total(slices), resolution), center).anchor(0.5, 0.5).max_width(inner * 1.8);
            sum.font_size(theme.font.title).font_weight(600).show(painter);
        }
        told
    }
}

/// A [`sector`] whose straight sides are moved in by a pixel, which parts it from its neighbours.
fn parted_sector(center: Vec2, inner: f32, outer: f32, start: f32, sweep: f32) -> impl Outline {
    move |path: &mut Path| {
        let opening = (sweep / 2.0).min(90.0).to_radians().sin();
        if sweep >= 360.0 || outer * opening < 2.0 {
            return sector(center, inner, outer, start, sweep).trace(path);
        }
        // The sides meet before they reach the middle.
        let inner = inner.max(1.0 / opening);
        let [outer_cut, inner_cut] = [outer, inner].map(|radius| radius.recip().asin().to_degrees());
        path.arc(center, outer, start + outer_cut, sweep - 2.0 * outer_cut);
        path.arc(center, inner, start + sweep - inner_cut, 2.0 * inner_cut - sweep).close();
    }
}
