//! What several panes show alike.

use tilepane::prelude::*;
use tilepane::widgets::Button;

/// Takes the frame off a widget that fills a pane.
pub(super) fn frameless<W: Styled>(widget: W) -> W {
    widget.background(Color::TRANSPARENT).border(0, Color::TRANSPARENT).radius(0)
}

/// A strip across a pane.
pub(super) fn bar(theme: &Theme) -> Element {
    row().align_items(Align::Center).gap(8).padding_x(16).shrink(0).background(theme.surface)
}

pub(super) fn small(button: Button) -> Button {
    button.quiet().padding_x(8).padding_y(3).shrink(0)
}

#[track_caller]
pub(super) fn spacer(ui: &mut Ui) {
    column().grow(1).show(ui, |_| ());
}

/// Fills a pane that has nothing else to show.
pub(super) fn note(ui: &mut Ui, symbol: Icon, tone: Color, title: &str, text: &str) {
    let theme = ui.theme();
    column().grow(1).center().padding(24).gap(6).text_align(TextAlign::Center).show(ui, |ui| {
        let disc = column().size(56, 56).radius(28).center().margin_bottom(8).background(theme.soft(tone));
        disc.shrink(0).show(ui, |ui| icon(symbol).font_size(26).color(tone).show(ui));
        label(title).announced().font_size(theme.font.title).font_weight(600).show(ui);
        if !text.is_empty() {
            label(text).muted().selectable().max_width(460).show(ui);
        }
    });
}

pub(super) fn swatch(ui: &mut Ui, color: Color) {
    let square = column().size(12, 12).shrink(0).radius(3).background(color);
    square.border(1, ui.theme().control_border).show(ui, |_| ());
}
