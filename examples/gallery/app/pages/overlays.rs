use std::cell::LazyCell;

use super::super::parts::{card, cards, setting, well};
use super::super::prelude::*;
use super::palette::Palette;

const SIZES: [(u32, &str); 4] = [(12, "Small"), (14, "Medium"), (18, "Large"), (24, "Huge")];
const STATUSES: [(&str, &str); 5] = [
    ("Active", "Planned"),
    ("Active", "In progress"),
    ("Active", "In review"),
    ("Closed", "Done"),
    ("Closed", "Dropped"),
];
const CITIES: [&str; 10] =
    ["Århus", "Berlin", "Bogotá", "Kraków", "Łódź", "Málaga", "Montréal", "Reykjavík", "São Paulo", "Zürich"];

pub(super) struct Overlays {
    size: u32,
    status: usize,
    palette: Palette,
    has_sheet: bool,
    address: Option<usize>,
    addresses: LazyCell<Vec<String>>,
    project: String,
    /// The name being typed, while the dialog is open.
    draft: Option<String>,
    is_discarding: bool,
    hidden_files: bool,
    zoom: i32,
    messages: u32,
}

impl Default for Overlays {
    fn default() -> Self {
        Self {
            size: 14,
            status: 1,
            palette: Palette::default(),
            has_sheet: false,
            address: None,
            addresses: LazyCell::new(|| {
                (1..=1000).flat_map(|gate| CITIES.map(|city| format!("{city}, gate {gate}"))).collect()
            }),
            project: "Apollo".into(),
            draft: None,
            is_discarding: false,
            hidden_files: false,
            zoom: 100,
            messages: 12,
        }
    }
}

/// How many messages were archived.
struct Unarchive(u32);

impl Overlays {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Select", "Open it, or just type an option's first letters.", |ui| {
                select(&mut self.size, SIZES).name(tr("Text size")).show(ui);
                select(&mut self.status, STATUSES.map(|(_, text)| text).into_iter().enumerate())
                    .group_by(|&index| tr(STATUSES[index].0))
                    .disabled_options(|&index| index == 2)
                    .name(tr("Status"))
                    .show_custom(ui, |ui, &index| {
                        let dot = column().size(8, 8).radius(4).background(theme.series_color(index));
                        dot.when_disabled(|s| s.background(theme.disabled_text)).show(ui, |_| ());
                        label(STATUSES[index].1).show(ui)
                    });
            });
            card(ui, "Combo box", "Ten thousand options. Try \"lodz 42\".", |ui| {
                let options = self.addresses.iter().enumerate().map(|(index, text)| (Some(index), text));
                combo_box(&mut self.address, options).hint(tr("Destination")).show(ui);
            });
            card(ui, "Dialogs", "They keep the focus, and nest. Change the name, then press Escape.", |ui| {
                row().gap(12).align_items(Align::Center).show(ui, |ui| {
                    if button("Rename…").show(ui).clicked() {
                        self.draft = Some(self.project.clone());
                    }
                    label(&self.project).muted().ellipsis().show(ui)
                });
                self.rename_dialog(ui);
            });
            card(ui, "Command palette", "Twenty thousand commands. Try \"tts\" or \"w7 p58\".", |ui| {
                self.palette.show(ui);
            });
            card(ui, "Bare dialog", "Modal, with only your content, and where you put it.", |ui| {
                self.has_sheet |= button("Filters…").hugging().show(ui).clicked();
                if self.has_sheet {
                    let sheet = dialog("Filters").bare().place(Align::End, Align::Stretch);
                    let sheet =
                        sheet.dismiss_on_click_outside().width(300).padding(20).gap(16).show(ui, |ui| {
                            heading("Filters").show(ui);
                            checkbox(&mut self.hidden_files, "Include hidden files").show(ui);
                            if button("Done").primary().margin_top(Length::Auto).show(ui).clicked() {
                                ui.dismiss();
                            }
                        });
                    self.has_sheet = !sheet.dismissed();
                }
            });
            card(ui, "Toasts", "One call, from anywhere. Their time stops under the pointer.", |ui| {
                row().gap(8).wrap().show(ui, |ui| {
                    if button("Save").show(ui).clicked() {
                        toast("Saved").success().show(ui);
                    }
                    if button("Send").show(ui).clicked() {
                        for number in 1..=9 {
                            toast(format_args!("Could not send message {number}")).danger().show(ui);
                        }
                    }
                    if button(format_args!("Archive {}", self.messages)).show(ui).clicked() {
                        let undo = Unarchive(std::mem::take(&mut self.messages));
                        toast("Messages archived").action(tr("Undo"), undo).show(ui);
                    }
                });
                if let Some(Unarchive(count)) = toast_action(ui) {
                    self.messages += count;
                }
            });
            card(ui, "Popover", "This box clips its content, but not what floats above it.", |ui| {
                well(&theme).clip().align_items(Align::Start).show(ui, |ui| {
                    let opener = button("View options").icon(Icon::Eye).show(ui);
                    popover(&opener).width(320).show(ui, |ui| {
                        checkbox(&mut self.hidden_files, "Show hidden files").show(ui);
                        setting(ui, "Zoom", &mut self.zoom, 50..=200, "%");
                    })
                });
            });
            card(ui, "Tooltips", "Rest the pointer or the focus on a button.", |ui| {
                let tools = [
                    (Icon::Bold, "Bold"),
                    (Icon::Italic, "Italic"),
                    (Icon::Link, "Insert a link"),
                    (Icon::List, "Bulleted list"),
                    (Icon::Code, "Code"),
                ];
                well(&theme).show(ui, |ui| {
                    row().gap(4).show(ui, |ui| {
                        for (symbol, tip) in tools {
                            button("").icon(symbol).quiet().tooltip(tr(tip)).show(ui);
                        }
                    })
                });
            });
        });
    }

    fn rename_dialog(&mut self, ui: &mut Ui) {
        let Some(draft) = &mut self.draft else { return };
        let renaming = dialog("Rename the project").show(ui, |ui| {
            let is_submitted = text_input(draft).hint(tr("Name")).show(ui).submitted();
            row().gap(8).justify_content(Justify::End).show(ui, |ui| {
                if button("Cancel").show(ui).clicked() {
                    ui.dismiss();
                }
                if button("Rename").primary().show(ui).clicked() || is_submitted {
                    self.project.clone_from(draft);
                    ui.dismiss();
                }
            })
        });
        if renaming.dismissed() {
            self.is_discarding = self.draft.take_if(|draft| *draft == self.project).is_none();
        }
        if self.is_discarding {
            let question = dialog("Discard the new name?").width(340).show(ui, |ui| {
                row().gap(8).justify_content(Justify::End).show(ui, |ui| {
                    if button("Keep editing").show(ui).clicked() {
                        ui.dismiss();
                    }
                    if button("Discard").primary().show(ui).clicked() {
                        self.draft = None;
                        ui.dismiss();
                    }
                })
            });
            self.is_discarding = !question.dismissed();
        }
    }
}
