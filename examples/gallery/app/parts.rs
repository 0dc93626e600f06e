//! Pieces that several pages use.

use super::prelude::*;
use super::source;

// White text can be read on each of these five.
pub(super) const INDIGO: Color = Color::hex(0x4c63e6);
pub(super) const TEAL: Color = Color::hex(0x0b8075);
pub(super) const AMBER: Color = Color::hex(0xb8580a);
pub(super) const ROSE: Color = Color::hex(0xd12d5e);
pub(super) const VIOLET: Color = Color::hex(0x7f4ef0);
pub(super) const PEACH: Color = Color::hex(0xffc58a);
pub(super) const NIGHT: Color = Color::hex(0x1e1a47);
pub(super) const PALETTE: [Color; 5] = [INDIGO, TEAL, AMBER, ROSE, VIOLET];

/// Lays cards out in as many columns as fit.
pub(super) fn cards() -> Element {
    grid().columns_of(340).gap(16)
}

/// A panel with a title and a line that says what it shows. Its source is the statement that calls this.
#[track_caller]
pub(super) fn card(ui: &mut Ui, title: &str, caption: &str, content: impl FnOnce(&mut Ui)) {
    let (theme, line) = (ui.theme(), std::panic::Location::caller().line());
    column()
        .relative()
        .min_width(0)
        .padding(20)
        .gap(14)
        .radius(12)
        .background(theme.surface)
        .border(1, theme.border)
        .show(ui, |ui| {
            column().gap(2).show(ui, |ui| {
                heading(title).font_size(15).margin_end(28).show(ui);
                label(caption).muted().font_size(13).show(ui)
            });
            content(ui);
            ui.scope(|ui| source::viewer(ui, title, line));
        });
}

/// A recessed area for a demonstration to play in.
pub(super) fn well(theme: &Theme) -> Element {
    column().padding(12).radius(8).background(theme.sunken)
}

/// A coloured block with a word on it.
pub(super) fn swatch(text: impl std::fmt::Display, color: Color) -> tilepane::widgets::Label {
    let block = label(text).background(color).color(Color::WHITE).radius(6).padding_x(12).padding_y(6);
    block.font_size(13).font_weight(600).text_align(TextAlign::Center).align_items(Align::Center)
}

/// A colour that is lit from above.
pub(super) fn sheen(color: Color) -> Gradient<[(f32, Color); 2]> {
    Gradient::linear(165, [(0.0, color), (1.0, color.mix(NIGHT, 0.25))])
}

/// A rounded square for an icon to sit in.
pub(super) fn app_icon(color: Color) -> Element {
    column().size(52, 52).shrink(0).center().radius(14).gradient(sheen(color)).color(Color::WHITE)
}

/// A specimen with its name underneath.
#[track_caller]
pub(super) fn captioned(ui: &mut Ui, name: impl std::fmt::Display, specimen: impl FnOnce(&mut Ui)) {
    column().gap(4).show(ui, |ui| {
        specimen(ui);
        label(name).muted().font_size(12).text_wrap(false).text_align(TextAlign::Center).show(ui)
    });
}

/// A slider with its name on the left and its value on the right.
#[track_caller]
pub(super) fn setting(
    ui: &mut Ui,
    name: &str,
    value: &mut i32,
    range: std::ops::RangeInclusive<i32>,
    unit: &str,
) {
    row().gap(12).align_items(Align::Center).show(ui, |ui| {
        label(name).width(72).shrink(0).show(ui);
        slider(value, range).name(tr(name)).grow(1).show(ui);
        let value = ui.locale().plain_number(*value);
        label(format_args!("{value}{unit}")).muted().size(48, 20).text_align(TextAlign::End).show(ui)
    });
}
