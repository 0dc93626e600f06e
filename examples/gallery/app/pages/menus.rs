use super::super::parts::{card, cards, well};
use super::super::prelude::*;

const FILES: [&str; 3] = ["Budget.csv", "Letter.txt", "Plan.md"];
const ORDERS: [&str; 3] = ["Name", "Date", "Size"];

pub(super) struct Menus {
    pub(super) note: String,
    is_bold: bool,
    is_monospaced: bool,
    files: Vec<&'static str>,
    order: usize,
    is_pinned: bool,
    query: String,
    matches_case: bool,
}

impl Default for Menus {
    fn default() -> Self {
        Self {
            note: "The Edit menu acts on this note, and so does a right click in it.".into(),
            is_bold: false,
            is_monospaced: false,
            files: FILES.into(),
            order: 0,
            is_pinned: true,
            query: "note".into(),
            matches_case: false,
        }
    }
}

impl Menus {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        cards().show(ui, |ui| {
            card(ui, "Menu bar", "Alt or F10 reaches it. Shortcuts work while menus are closed.", |ui| {
                column().radius(8).border(1, theme.border).clip().show(ui, |ui| {
                    menu_bar().show(ui, |ui| {
                        menu("File").mnemonic(letter("&File")).show(ui, |ui| self.file_items(ui));
                        menu("Edit").mnemonic(letter("&Edit")).show(ui, edit_menu_items);
                        menu("Format").mnemonic(letter("F&ormat")).show(ui, |ui| {
                            let bold = Mods::COMMAND + Key::Char('b');
                            menu_checkbox(&mut self.is_bold, "Bold")
                                .mnemonic(letter("&Bold"))
                                .shortcut(bold)
                                .show(ui);
                            menu_checkbox(&mut self.is_monospaced, "Monospaced")
                                .mnemonic(letter("&Monospaced"))
                                .show(ui)
                        })
                    });
                    let note = text_area(&mut self.note).name(tr("Note")).height(84).margin(8);
                    note.when(self.is_bold, |note| note.font_weight(700))
                        .when(self.is_monospaced, Typeset::monospace)
                        .show(ui)
                });
            });
            card(ui, "Context menu", "Right-click a file, or press Shift+F10 on it.", |ui| {
                well(&theme).padding(6).show(ui, |ui| {
                    self.files.retain(|name| file_row(ui, name));
                    if self.files.len() < FILES.len() && button("Restore").quiet().show(ui).clicked() {
                        self.files = FILES.into();
                    }
                });
            });
            card(ui, "Menu buttons", "A menu by itself is a button, and any button can open one.", |ui| {
                row().gap(8).show(ui, |ui| {
                    menu(format_args!("Sort by {}", ORDERS[self.order].to_lowercase())).show(ui, |ui| {
                        for (index, order) in ORDERS.into_iter().enumerate() {
                            if menu_item(order).checked(index == self.order).show(ui).clicked() {
                                self.order = index;
                            }
                        }
                    });
                    let more = button("").icon(Icon::Ellipsis).name(tr("More")).show(ui);
                    dropdown_menu(&more).show(ui, |ui| menu_checkbox(&mut self.is_pinned, "Pinned").show(ui))
                });
            });
            card(ui, "Mnemonics", "Hold Alt to see the letters, and press one.", |ui| self.search(ui));
            card(ui, "Zoom", "The whole UI, in every window. Ctrl or Cmd with +, − and 0 does it too.", zoom);
        });
    }

    fn search(&mut self, ui: &mut Ui) {
        field("Search for")
            .mnemonic(letter("&Search for"))
            .show(ui, |ui| text_input(&mut self.query).show(ui));
        row().gap(16).align_items(Align::Center).show(ui, |ui| {
            // As a translator would write it.
            let count = MarkedText::new(tr("&Count"));
            if button(&count).mnemonic(&count).disabled(self.query.is_empty()).show(ui).clicked() {
                let fold = |text: &str| if self.matches_case { text.into() } else { text.to_lowercase() };
                let found = fold(&self.note).matches(&fold(&self.query)).count();
                toast(format_args!("{found} in the note")).show(ui);
            }
            checkbox(&mut self.matches_case, "Match case").mnemonic(letter("&Match case")).show(ui)
        });
    }

    fn file_items(&mut self, ui: &mut Ui) {
        let command = |key| Mods::COMMAND + Key::Char(key);
        if menu_item("New")
            .mnemonic(letter("&New"))
            .icon(Icon::FilePlus)
            .shortcut(command('n'))
            .show(ui)
            .clicked()
        {
            self.note.clear();
        }
        menu("Open recent").mnemonic(letter("Open &recent")).show(ui, |ui| {
            for name in FILES {
                if menu_item(name).show(ui).clicked() {
                    self.note = format!("This is {name}.");
                }
            }
        });
        menu_separator().show(ui);
        let save = menu_item("Save").mnemonic(letter("&Save")).icon(Icon::Save).shortcut(command('s'));
        if save.disabled(self.note.is_empty()).show(ui).clicked() {
            toast("Saved").success().show(ui);
        }
    }
}

fn zoom(ui: &mut Ui) {
    row().gap(8).align_items(Align::Center).show(ui, |ui| {
        if button("").icon(Icon::ZoomOut).tooltip(tr("Zoom out")).show(ui).clicked() {
            ui.zoom_out();
        }
        let factor = ui.zoom();
        label(format_args!("{:.0}%", factor * 100.0)).width(48).text_align(TextAlign::Center).show(ui);
        if button("").icon(Icon::ZoomIn).tooltip(tr("Zoom in")).show(ui).clicked() {
            ui.zoom_in();
        }
        if button("Actual size").quiet().disabled(factor == 1.0).show(ui).clicked() {
            ui.set_zoom(1);
        }
    });
}

/// Says whether the file is kept.
fn file_row(ui: &mut Ui, name: &str) -> bool {
    let theme = ui.theme();
    let file = row().key(name).focusable().gap(8).padding(8).radius(6).align_items(Align::Center);
    let file = file.hover(|s| s.tint(theme.hover_tint)).show(ui, |ui| {
        icon(Icon::File).color(theme.muted_text).show(ui);
        label(name).show(ui)
    });
    let mut is_kept = true;
    context_menu(&file).show(ui, |ui| {
        if menu_item("Copy the name").icon(Icon::Copy).show(ui).clicked() {
            ui.clipboard().set_text(name);
        }
        menu_separator().show(ui);
        is_kept = !menu_item("Delete").icon(Icon::Trash2).danger().shortcut(Key::Delete).show(ui).clicked();
    });
    is_kept
}
