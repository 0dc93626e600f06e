use tilepane::widgets::Label;

use super::super::parts::{card, cards, well};
use super::super::prelude::*;

const AMOUNTS: [(&str, &str); 4] =
    [("Rent", "1,171.10"), ("Travel", "4,080.96"), ("Supplies", "1,111.17"), ("Total", "6,363.23")];
/// Each with what it does, and characters that it changes.
const FEATURES: [(&str, &str, &str); 4] = [
    ("zero", "Slashed zero", "O0 2080"),
    ("ss02", "Distinct letters", "Illinois 1l"),
    ("cv11", "One-storey a", "Panama"),
    ("frac", "Fractions", "3/4 cup"),
];
const ELLIPSES: [(EllipsisAt, &str); 3] = [
    (EllipsisAt::Start, "/home/ann/projects/harbour/reports/2024/summary.txt"),
    (EllipsisAt::Middle, "Minutes of the annual general meeting, second draft.pdf"),
    (EllipsisAt::End, "The chair opened the meeting at nine, and closed it at ten."),
];
const GERMAN: &str = "Die Kran\u{ad}ken\u{ad}ver\u{ad}si\u{ad}che\u{ad}rung über\u{ad}nimmt die Be\u{ad}hand\u{ad}lungs\u{ad}\
    kos\u{ad}ten nach Vor\u{ad}la\u{ad}ge der Auf\u{ad}ent\u{ad}halts\u{ad}be\u{ad}schei\u{ad}ni\u{ad}gung.";
const POSTS: [(&str, u8); 2] = [("ليلى", 12), ("דנה", 3)];

pub(super) struct Typography {
    tabular: bool,
    ligatures: bool,
    spacing: f32,
    room: f32,
    measure: f32,
}

impl Default for Typography {
    fn default() -> Self {
        Self { tabular: true, ligatures: false, spacing: 2.0, room: 75.0, measure: 70.0 }
    }
}

impl Typography {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Tabular digits", "The default in tables, plots and number inputs.", |ui| {
                switch(&mut self.tabular, "Equal widths").show(ui);
                well(&theme).grow(1).gap(4).tabular_digits(self.tabular).show(ui, |ui| {
                    for (name, amount) in AMOUNTS {
                        let line = row().justify_content(Justify::SpaceBetween);
                        line.when(name == "Total", |line| line.font_weight(600)).show(ui, |ui| {
                            label(name).show(ui);
                            label(amount).show(ui)
                        });
                    }
                });
            });
            card(ui, "Ligatures", "Off in code by default, and never across spans.", |ui| {
                switch(&mut self.ligatures, "Join signs").show(ui);
                well(&theme).grow(1).gap(4).monospace().right_to_left(false).ligatures(self.ligatures).show(
                    ui,
                    |ui| {
                        label("fn fits(size: u32) -> bool {").show(ui);
                        label("    size != 0 && size <= LIMIT").show(ui);
                        rich_text().show(ui, |text| {
                            text.add("        && size ")
                                .add(span(">").color(theme.danger))
                                .add(span("=").color(theme.success))
                                .add(" LEAST");
                        });
                        label("}").show(ui)
                    },
                );
            });
            card(ui, "Font features", "Any OpenType tag, without it and with it.", |ui| {
                for (tag, effect, sample) in FEATURES {
                    row().gap(12).align_items(Align::Baseline).font_size(16).show(ui, |ui| {
                        caption(effect).width(96).show(ui);
                        label(sample).muted().grow(1).basis(0).show(ui);
                        label(sample).font_feature(tag, 1).grow(1).basis(0).show(ui)
                    });
                }
            });
            card(ui, "Letter spacing", "Letters that join stay joined.", |ui| {
                slider(&mut self.spacing, -1.0..=6.0).name(tr("Spacing")).show(ui);
                well(&theme)
                    .grow(1)
                    .justify_content(Justify::Center)
                    .gap(4)
                    .letter_spacing(self.spacing)
                    .ellipsis()
                    .show(ui, |ui| {
                        label("CHAPTER ONE").font_size(12).font_weight(600).color(theme.accent).show(ui);
                        label("The harbour · الميناء").font_size(20).show(ui)
                    });
            });
            card(ui, "Ellipses", "At the start, in the middle or at the end.", |ui| {
                slider(&mut self.room, 20.0..=100.0).name(tr("Room")).show(ui);
                well(&theme).width(percent(self.room)).gap(6).show(ui, |ui| {
                    for (place, sample) in ELLIPSES {
                        label(sample).ellipsis_at(place).show(ui);
                    }
                });
            });
            card(ui, "Soft hyphens", "A hyphen shows only where a line breaks.", |ui| {
                slider(&mut self.measure, 30.0..=100.0).name(tr("Measure")).show(ui);
                well(&theme)
                    .width(percent(self.measure))
                    .show(ui, |ui| label(GERMAN).language("de").show(ui));
            });
            card(ui, "Isolated spans", "A right-to-left name leaves its sentence in order.", |ui| {
                row().gap(12).show(ui, |ui| {
                    posts(ui, &theme, false);
                    posts(ui, &theme, true);
                });
            });
            card(ui, "Synthetic bold", "A family without a bold face is thickened.", |ui| {
                for weight in [400, 700] {
                    label("Peace · שלום · سلام · 평화").font_size(20).font_weight(weight).show(ui);
                }
            });
            card(ui, "Languages", "A font draws some letters as each language does.", |ui| {
                for (name, tag, sample) in
                    [("Turkish", "tr", "Şişli, Beşiktaş"), ("Romanian", "ro", "Iaşi, Braşov")]
                {
                    row().gap(12).align_items(Align::Baseline).show(ui, |ui| {
                        caption(name).width(96).show(ui);
                        label(sample).language(tag).font_size(24).show(ui)
                    });
                }
            });
        });
    }
}

fn caption(text: &str) -> Label {
    label(text).muted().font_size(12).shrink(0)
}

fn posts(ui: &mut Ui, theme: &Theme, isolates: bool) {
    well(theme).right_to_left(false).grow(1).basis(0).gap(4).show(ui, |ui| {
        caption(if isolates { "Isolated" } else { "Plain" }).show(ui);
        for (name, count) in POSTS {
            let name = span(name).color(theme.accent);
            rich_text().show(ui, |text| {
                text.add(if isolates { name.isolated() } else { name }).add(format_args!(": {count} posts"));
            });
        }
    });
}
