use tilepane::widgets::Writer;

use super::super::parts::{AMBER, card, cards, setting, well};
use super::super::prelude::*;

const PARAGRAPH: &str = "A view says what the window should look like now. The tree remembers what it looked like \
    before, and the difference is all that gets drawn.";

pub(super) struct Text {
    width: i32,
    leading: i32,
    lines: i32,
    followed: Option<&'static str>,
}

impl Default for Text {
    fn default() -> Self {
        Self { width: 100, leading: 160, lines: 2, followed: None }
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
            card(ui, "Spans and links", "Several styles wrap as one paragraph.", |ui| self.spans(ui, &theme));
            card(ui, "Italics, code and selection", "Drag across any of it, and copy.", |ui| {
                faces(ui, &theme)
            });
            card(ui, "Line height", "A multiple of the font size.", |ui| {
                setting(ui, "Height", &mut self.leading, 100..=220, "%");
                well(&theme)
                    .line_height(f64::from(self.leading) / 100.0)
                    .show(ui, |ui| label(PARAGRAPH).show(ui));
            });
            card(ui, "Ellipsis", "Text that does not fit says so.", |ui| self.truncation(ui, &theme));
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

    fn spans(&mut self, ui: &mut Ui, theme: &Theme) {
        rich_text().line_height(1.6).show(ui, |text| {
            text.add("Mix ").add(span("bold").bold()).add(", ").add(span("italic").italic()).add(", ");
            text.add(span("colour").color(theme.success).font_weight(600)).add(" and ");
            text.add(span("code()").monospace().font_size(13).background(theme.border)).add(". ");
            text.add(span("Mark").background(AMBER.with_alpha(0.25))).add(" a word, or ");
            text.add(span("strike").strikethrough().color(theme.danger)).add(" it. Then open the ");
            let mut link = |text: &mut Writer, name| {
                if text.link(name).clicked() {
                    self.followed = Some(name);
                }
            };
            link(text, "guide");
            text.add(", or follow ");
            link(text, "a link that is long enough to wrap onto the next line");
            text.add(".");
        });
        match self.followed {
            Some(name) => label(format_args!("You followed “{name}”")),
            None => label("No link followed yet"),
        }
        .muted()
        .font_size(13)
        .ellipsis()
        .announced()
        .show(ui);
    }

    fn truncation(&mut self, ui: &mut Ui, theme: &Theme) {
        setting(ui, "Lines", &mut self.lines, 1..=4, "");
        well(theme).gap(6).show(ui, |ui| {
            row().gap(8).align_items(Align::Center).show(ui, |ui| {
                icon(Icon::FileText).color(theme.accent).show(ui);
                label("Notes on drawing only what has changed, third draft.md")
                    .font_weight(600)
                    .ellipsis()
                    .show(ui);
                label("12 kB").muted().font_size(12).shrink(0).show(ui)
            });
            label(PARAGRAPH).muted().max_lines(self.lines).show(ui)
        });
    }
}

fn faces(ui: &mut Ui, theme: &Theme) {
    column().selectable().gap(12).show(ui, |ui| {
        label("The fastest pixel is the one that is already on the screen, and stays there.")
            .italic(true)
            .font_size(16)
            .padding_start(12)
            .border_start(3, theme.accent)
            .show(ui);
        well(theme).monospace().right_to_left(false).font_size(13).gap(0).show(ui, |ui| {
            for (number, code) in (1..).zip(["let total = 0x1F + items.len();", "", "label(total).show(ui);"])
            {
                row().gap(12).show(ui, |ui| {
                    label(number).muted().unselectable().show(ui);
                    label(code).grow(1).show(ui)
                });
            }
        })
    });
}
