//! What several panes show alike.

use tilepane::prelude::*;

/// Takes the frame off a widget that fills a pane.
pub(super) fn bare<W: Styled>(widget: W) -> W {
    widget.border(0, Color::TRANSPARENT).radius(0).background(Color::TRANSPARENT)
}

/// Fills a pane that has nothing else to show.
pub(super) fn note(ui: &mut Ui, picture: Icon, text: &str) {
    column().grow(1).center().padding(24).gap(12).color(ui.theme().muted_text).show(ui, |ui| {
        icon(picture).font_size(32).show(ui);
        label(text).announced().selectable().text_align(TextAlign::Center).show(ui)
    });
}
