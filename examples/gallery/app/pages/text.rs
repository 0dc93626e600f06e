use tilepane::prelude::*;

use super::super::parts::{card, cards, setting, well};

const PARAGRAPH: &str = "A view says what the window should look like now. The tree remembers what it looked like \
    before, and the difference is all that gets drawn.";

pub(super) struct Text {
    width: i32,
}

impl Default for Text {
    fn default() -> Self {
        Self { width: 100 }
    }
}

impl Text {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Sizes", "Inter is bundled, so text is the same everywhere.", |ui| {
                for size in [28, 20, 14, 11] {
                    row().gap(12).align_items(Align::Baseline).show(ui, |ui| {
                        label(size).muted().font_size(12).width(20).show(ui);
                        label("Sphinx of black quartz").font_size(size).show(ui)
                    });
                }
            });
            card(ui, "Weights and alphabets", "One variable font, from light to bold.", |ui| {
                let samples = [
                    (300, "Zwölf Boxkämpfer jagen Viktor"),
                    (400, "Ξεσκεπάζω την ψυχοφθόρα"),
                    (600, "Съешь же ещё этих булок"),
                    (800, "Tiếng Việt có sáu thanh điệu"),
                ];
                for (weight, sample) in samples {
                    label(sample).font_size(17).font_weight(weight).show(ui);
                }
            });
            card(ui, "Wrapping", "The box follows the height of its lines.", |ui| {
                setting(ui, "Width", &mut self.width, 30..=100, "%");
                well(&theme).width(percent(self.width)).show(ui, |ui| label(PARAGRAPH).show(ui));
            });
            card(ui, "Alignment", "Text style is inherited from the boxes around it.", |ui| {
                well(&theme).gap(8).grow(1).justify_content(Justify::SpaceAround).show(ui, |ui| {
                    label("At the start").show(ui);
                    label("In the centre").text_align(TextAlign::Center).color(theme.accent).show(ui);
                    label("At the end").text_align(TextAlign::End).show(ui)
                });
            });
        });
    }
}
