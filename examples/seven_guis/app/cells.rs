use tilepane::prelude::*;

use super::formula::{Address, COLUMNS, ROWS};
use super::sheet::{Sheet, Value};

#[derive(Default)]
pub(super) struct Cells {
    sheet: Sheet,
    editing: Option<(Address, String)>,
}

impl Cells {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        label("Type or double-click to edit. Try =A0*2 or =sum(A0:A9).").muted().show(ui);
        let letters = (0..COLUMNS).map(|column| Column::new(Address::letter(column)).width(104));
        let columns = [Column::new("Row").width(56)].into_iter().chain(letters);
        table(ROWS, columns).cell_cursor().name("Sheet").grow(1).show(ui, |ui, row| {
            let index = row.index();
            row.cell(ui, |ui| label(index).muted().show(ui));
            (0..COLUMNS).for_each(|column| row.cell(ui, |ui| self.cell(Address { column, row: index }, ui)));
        });
    }

    fn cell(&mut self, address: Address, ui: &mut Ui) {
        if let Some((_, draft)) = self.editing.as_mut().filter(|(edited, _)| *edited == address) {
            let input = text_input(draft).name(address).grow(1).margin_x(-8).padding_y(2).show(ui);
            if ui.key_pressed(Key::Escape) {
                self.editing = None;
            } else if input.submitted() || input.lost_focus() {
                self.sheet.set(address, draft);
                self.editing = None;
            } else {
                ui.focus(&input);
            }
            return;
        }
        if let Some(typed) = ui.take_key(|press| press.typed().map(str::to_owned)) {
            self.editing = Some((address, typed));
        } else if ui.response().submitted() {
            self.editing = Some((address, self.sheet.source(address).into()));
        } else if ui.key_pressed(Key::Delete) {
            self.sheet.set(address, "");
        }
        let (value, theme) = (self.sheet.value(address), ui.theme());
        let shown = label(value).ellipsis().grow(1);
        match value {
            Value::Number(_) => shown.text_align(TextAlign::End).show(ui),
            Value::Fault(_) => shown.color(theme.danger).show(ui),
            _ => shown.show(ui),
        };
    }
}
