//! The pieces that the inspector's pages share.

use std::fmt::Display;

use tilepane_core::style::{Align, Justify, Role};
use tilepane_core::{Element, Interactive, Painted, Shown, Styled, Typeset, Ui};
use tilepane_widgets::Label;
use tilepane_widgets::prelude::*;

const NAME_WIDTH: f32 = 150.0;

/// Two panes that fill the page. The second scrolls, and holds sections.
#[track_caller]
pub(super) fn panes(ui: &mut Ui, share: f32, mut content: impl FnMut(&mut Ui, Pane)) {
    let space = ui.theme().space;
    splitter().default_share(share).min_sizes(180, 320).grow(1).basis(0).show(ui, |ui, pane| match pane {
        Pane::First => {
            column().grow(1).basis(0).padding(space.small).gap(space.small).show(ui, |ui| content(ui, pane))
        }
        Pane::Second => scroll()
            .name("Details")
            .grow(1)
            .padding(space.large)
            .gap(space.large)
            .show(ui, |ui| content(ui, pane)),
    });
}

#[track_caller]
pub(super) fn title(ui: &mut Ui, text: impl Display) {
    heading(text).font_size(ui.theme().font.title).ellipsis().show(ui);
}

#[track_caller]
pub(super) fn section<R: Shown>(ui: &mut Ui, name: &str, content: impl FnOnce(&mut Ui) -> R) {
    let theme = ui.theme();
    column().name(name).gap(theme.space.tiny).font_size(theme.font.caption).show(ui, |ui| {
        let caption = row().padding_bottom(theme.space.tiny).margin_bottom(2).border_bottom(1, theme.border);
        caption.show(ui, |ui| label(name).font_weight(600).decorative().show(ui));
        content(ui)
    });
}

/// A row that starts with a name, and reads as that name with `value`.
#[track_caller]
pub(super) fn entry<R: Shown>(ui: &mut Ui, name: Label, said: (&str, &str), rest: impl FnOnce(&mut Ui) -> R) {
    let entry = row().role(Role::Label).name(said.0).gap(ui.theme().space.small).align_items(Align::Start);
    entry.show(ui, |ui| {
        ui.set_value(said.1);
        name.width(NAME_WIDTH).shrink(0).show(ui);
        rest(ui)
    });
}

#[track_caller]
pub(super) fn fact(ui: &mut Ui, name: &str, value: impl Display) {
    let value = value.to_string();
    entry(ui, label(name).muted(), (name, &value), |ui| label(&value).grow(1).basis(0).show(ui));
}

/// What a pane shows while it has nothing else.
#[track_caller]
pub(super) fn vacant(ui: &mut Ui, symbol: Icon, text: &str) {
    let theme = ui.theme();
    let pane = column().grow(1).align_items(Align::Center).justify_content(Justify::Center);
    pane.gap(theme.space.small).color(theme.muted_text).show(ui, |ui| {
        icon(symbol).font_size(28).show(ui);
        label(text).max_width(260).text_align(tilepane_core::text::TextAlign::Center).show(ui)
    });
}

/// A small square of colour, level with a line of caption text.
pub(super) fn swatch(color: tilepane_core::Color, theme: &Theme) -> Element {
    Element::new()
        .size(12, 12)
        .shrink(0)
        .margin_top(3)
        .radius(3)
        .background(color)
        .border(1, theme.control_border)
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
