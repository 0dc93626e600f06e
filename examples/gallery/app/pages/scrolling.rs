use tilepane::jiff::civil::date;
use tilepane::widgets::DateStyle;

use super::super::parts::{PALETTE, card, cards, swatch};
use super::super::prelude::*;

pub(super) fn view(ui: &mut Ui) {
    let theme = ui.theme();
    let framed = || scroll().radius(8).border(1, theme.border).background(theme.background);
    cards().show(ui, |ui| {
        card(ui, "A list", "500 rows in a memo, so the view skips them.", |ui| {
            framed().name(tr("Builds")).height(252).show(ui, |ui| {
                memo(()).show(ui, |ui| (0..500).for_each(|index| build_row(ui, &theme, index)))
            });
        });
        card(ui, "Both ways", "Hold Shift to wheel sideways, or drag a scrollbar.", |ui| {
            framed()
                .name(tr("Products"))
                .both_ways()
                .height(252)
                .padding(12)
                .show(ui, |ui| memo(()).show(ui, |ui| products(ui, &theme)));
        });
    });
    card(ui, "A strip", "A gesture stays with the scroller where it began.", |ui| {
        scroll().name(tr("Months")).horizontal().gap(10).padding_bottom(16).show(ui, |ui| {
            for (month, color) in (1..=12).zip(PALETTE.into_iter().cycle()) {
                let name = ui.locale().date_as(date(2026, month, 1), DateStyle::Month);
                swatch(name, color).size(124, 76).radius(10).show(ui);
            }
        });
    });
}

fn build_row(ui: &mut Ui, theme: &Theme, index: usize) {
    let line = row().padding_y(9).padding_start(12).padding_end(20).gap(10).border_bottom(1, theme.border);
    line.hover(|s| s.background(theme.hover_tint)).show(ui, |ui| {
        let (symbol, color) =
            if index % 7 == 3 { (Icon::CircleX, PALETTE[3]) } else { (Icon::CircleCheck, PALETTE[1]) };
        icon(symbol).color(color).show(ui);
        label(format_args!("Build {}", 500 - index)).grow(1).show(ui);
        label(format_args!("{} min {:02} s", 2 + index % 3, index * 37 % 60)).muted().show(ui)
    });
}

fn products(ui: &mut Ui, theme: &Theme) {
    grid().columns([44; 16]).gap(4).font_size(12).text_align(TextAlign::Center).show(ui, |ui| {
        for (across, down) in (1..=16).flat_map(|down| (1..=16).map(move |across| (across, down))) {
            let fill = theme.accent.with_alpha(0.08 + f64::from(across * down).sqrt() / 36.0);
            label(across * down).height(30).align_items(Align::Center).radius(4).background(fill).show(ui);
        }
    });
}
