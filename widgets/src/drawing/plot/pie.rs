//! Shares of a whole.

use std::fmt::Display;

use tilepane_core::figures::text;
use tilepane_core::glam::Vec2;
use tilepane_core::shape::{Outline, Path, sector};
use tilepane_core::style::Role;
use tilepane_core::{
    Color, Drawable, Element, Interactive, Painter, Response, Styled, TextBuffer, Typeset, Ui,
};

use super::axes::Format;
use super::legend::Legend;
use super::notation::{SURE_DIGITS, round, write_number};
use super::series::highlighted;
use super::tooltip::{Entry, Tooltip};
use crate::{Number, Theme, Themed, canvas};

/// The radius of a donut's hole, as a share of its own.
const HOLE: f32 = 0.58;

/// A circle cut into named slices. Made by [`pie`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Pie<'a> {
    element: Element,
    slices: Vec<(TextBuffer, f64)>,
    is_donut: bool,
    format: Option<Format<'a>>,
}

crate::styled!(Pie<'_>);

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
    let slices = slices.into_iter().map(|(name, value)| (TextBuffer::new(name), value.to_f64())).collect();
    Pie { element: Element::new(), slices, is_donut: false, format: None }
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

    /// Declares the pie.
    #[track_caller]
    pub fn show(mut self, ui: &mut Ui) -> Response {
        let theme = ui.theme();
        let element = std::mem::take(&mut self.element);
        element
            .defaults(|e| {
                e.role(Role::Canvas)
                    .name("Pie chart")
                    .min_width(0)
                    .gap(theme.space.small)
                    .tabular_digits(true)
            })
            .show(ui, |ui| {
                let mut legend = ui.state::<Legend>();
                let names = self
                    .slices
                    .iter()
                    .enumerate()
                    .map(|(index, (name, _))| (&**name, theme.series_color(index)));
                let slices: Vec<_> = names
                    .clone()
                    .zip(&self.slices)
                    .zip(legend.hidden(names.clone().map(|(name, _)| name)))
                    .filter(|&((_, (_, value)), is_hidden)| value.is_finite() && *value > 0.0 && !is_hidden)
                    .map(|(((name, color), (_, value)), _)| (name, color, *value))
                    .collect();
                let drawing =
                    canvas().decorative().natural_height(200).min_height(0).grow(1).tracks_pointer();
                drawing.show(ui, |painter| self.draw(painter, &theme, &slices));
                legend.show(ui, &theme, names);
            })
    }

    fn write(&self, value: f64) -> String {
        self.format.as_ref().map_or_else(|| write_number(value, 1.0), |format| format(value))
    }

    fn draw(&self, painter: &mut Painter, theme: &Theme, slices: &[(&str, Color, f64)]) {
        let center = painter.size() / 2.0;
        let outer = (center.min_element() - 1.0).max(0.0);
        let inner = if self.is_donut { outer * HOLE } else { 0.0 };
        // In units of the largest value, the sum cannot overflow.
        let unit = slices.iter().map(|(.., value)| *value).fold(0.0, f64::max);
        let total: f64 = slices.iter().map(|(.., value)| value / unit).sum();
        if slices.is_empty() {
            return painter.fill(sector(center, inner, outer, 0, 360), theme.sunken);
        }
        let (mut start, mut tooltip) = (-90.0, None);
        for &(name, color, value) in slices {
            let share = (value / unit / total) as f32;
            let (sweep, percent, value) =
                (share * 360.0, format!("{:.0}%", share * 100.0), self.write(value));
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
                tooltip = Some(Tooltip { heading: percent, entries: vec![Entry { color, name, value }] });
            }
            start += sweep;
        }
        if inner > theme.font.title {
            let sum =
                text(self.write(round(slices.iter().map(|(.., value)| value).sum(), SURE_DIGITS)), center)
                    .anchor(0.5, 0.5)
                    .max_width(inner * 1.8);
            sum.font_size(theme.font.title).font_weight(600).show(painter);
        }
        if let Some((tooltip, pointer)) = tooltip.zip(painter.response().pointer()) {
            painter.hover_layer(|painter| tooltip.draw(painter, theme, pointer));
        }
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
