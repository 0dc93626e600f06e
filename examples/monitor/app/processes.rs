//! The table of processes, which is filtered and sorted again for each sample.

use bytesize::ByteSize;
use tilepane::prelude::*;

use super::sampler::{Process, ProcessKey};

const LOAD_COLUMN: usize = 4;

pub(super) struct Processes {
    all: Vec<Process>,
    /// Those that match the filter, in order.
    shown: Vec<Process>,
    is_stale: bool,
    filter: String,
    sort: Sort,
    chosen: Option<ProcessKey>,
    scroll: ScrollState<ProcessKey>,
}

fn columns() -> [Column; 7] {
    let number = |title, width| Column::new(title).width(width).align(TextAlign::End);
    [
        Column::new("Name").width(200).pinned(ColumnPin::Start).hideable(false),
        number("ID", 80),
        Column::new("User").width(110),
        Column::new("Status").width(100),
        number("Load", 80).descending_first(),
        number("Resident", 100).descending_first(),
        Column::new("Command").width(320).grow(1),
    ]
}

impl Processes {
    pub(super) fn new() -> Self {
        let (all, shown, filter, chosen, scroll) = Default::default();
        Self { all, shown, is_stale: false, filter, sort: Sort::descending(LOAD_COLUMN), chosen, scroll }
    }

    pub(super) fn take(&mut self, processes: Vec<Process>) {
        (self.all, self.is_stale) = (processes, true);
    }

    pub(super) fn chosen(&self) -> Option<&Process> {
        self.all.iter().find(|process| Some(process.key) == self.chosen)
    }

    fn arrange(&mut self) {
        let wanted = self.filter.trim().to_lowercase();
        let is_match = |process: &&Process| {
            let texts = [&process.name, &process.user, &process.command, &process.key.0.to_string()];
            texts.iter().any(|text| text.to_lowercase().contains(&wanted))
        };
        self.shown = self.all.iter().filter(is_match).cloned().collect();
        self.shown.sort_by(|a, b| {
            let order = match self.sort.column() {
                Some(0) => a.name.to_lowercase().cmp(&b.name.to_lowercase()),
                Some(2) => a.user.cmp(&b.user),
                Some(3) => a.status.cmp(&b.status),
                Some(LOAD_COLUMN) => a.load.total_cmp(&b.load),
                Some(5) => a.memory.cmp(&b.memory),
                Some(6) => a.command.cmp(&b.command),
                _ => a.key.cmp(&b.key),
            };
            // Rows that tie would otherwise change places with each sample.
            self.sort.direct(order).then(a.key.cmp(&b.key))
        });
    }

    /// Declares the filter, the count and the way back to the chosen row.
    pub(super) fn controls(&mut self, ui: &mut Ui) {
        let filter = text_input(&mut self.filter).hint("Filter by name, user, ID or command").width(280);
        let is_filtered = filter.show(ui).changed();
        if self.sort.take_change() | std::mem::take(&mut self.is_stale) | is_filtered {
            self.arrange();
        }
        let count = match (self.shown.len(), self.all.len()) {
            (shown, all) if shown == all => format!("{all} processes"),
            (shown, all) => format!("{shown} of {all} processes"),
        };
        label(count).muted().ellipsis().grow(1).show(ui);

        let index = self.shown.iter().position(|process| Some(process.key) == self.chosen);
        if let Some(process) = index.filter(|index| !self.scroll.visible_range().contains(index)) {
            let Process { key, name, .. } = &self.shown[process];
            if button(format_args!("Show {name}")).icon(Icon::Crosshair).show(ui).clicked() {
                self.scroll.scroll_to_key(*key, ScrollAlign::Center);
            }
        }
    }

    pub(super) fn view(&mut self, ui: &mut Ui, state: &mut TableState) {
        let (heat, muted) = (ui.theme().accent, ui.theme().muted_text);
        let table = table_of(&mut self.shown, |process| process.key, columns()).name("Processes");
        let table = table.column_state(state).sort(&mut self.sort).selection(&mut self.chosen);
        let table = table.scroll_state(&mut self.scroll).row_height(24).grid_lines(GridLines::None).striped();
        let table = table.empty(if self.all.is_empty() { "Reading…" } else { "No process matches" });
        table.margin_x(12).margin_bottom(12).grow(1).show(ui, |ui, row, process| {
            row.text(ui, &process.name);
            row.text(ui, process.key.0);
            row.text(ui, &process.user);
            row.text(ui, &process.status);
            let tint = heat.with_alpha((process.load / 100.0).clamp(0.0, 1.0).sqrt() * 0.4);
            row.styled(|cell| cell.background(tint)).text(ui, format_args!("{:.1}%", process.load));
            row.copied_as(process.memory).text(ui, ByteSize(process.memory).display().si());
            row.styled(|cell| cell.color(muted)).text(ui, &process.command);
        });
    }
}
