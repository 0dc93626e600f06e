use super::super::parts::card;
use super::super::prelude::*;

struct Mountain {
    name: &'static str,
    range: &'static str,
    metres: u32,
    is_climbed: bool,
}

const MOUNTAINS: [(&str, &str, u32); 8] = [
    ("Aconcagua", "Andes", 6961),
    ("Denali", "Alaska Range", 6190),
    ("Elbrus", "Caucasus", 5642),
    ("Everest", "Himalayas", 8849),
    ("K2", "Karakoram", 8611),
    ("Kosciuszko", "Snowy Mountains", 2228),
    ("Matterhorn", "Alps", 4478),
    ("Vinson", "Sentinel Range", 4892),
];

pub(super) struct Tables {
    mountains: Vec<Mountain>,
    sort: Sort,
    mountain: Option<&'static str>,
    rows: Selection,
}

impl Default for Tables {
    fn default() -> Self {
        let mountain = |(name, range, metres)| Mountain { name, range, metres, is_climbed: metres < 5000 };
        Self {
            mountains: MOUNTAINS.map(mountain).into(),
            sort: Sort::descending(2),
            mountain: Some("K2"),
            rows: Selection::from(1..3),
        }
    }
}

impl Tables {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        card(ui, "Sorted and arranged", "Click a title, drag it or its edge, or open its menu.", |ui| {
            self.mountains(ui)
        });
        card(
            ui,
            "A million rows of 20 columns",
            "Select with Shift and Control, or all with Control+A.",
            |ui| self.products(ui),
        );
    }

    fn mountains(&mut self, ui: &mut Ui) {
        if self.sort.take_change() {
            self.mountains.sort_by(|a, b| {
                self.sort.direct(match self.sort.column() {
                    Some(0) => a.name.cmp(b.name),
                    Some(1) => a.range.cmp(b.range),
                    _ => a.metres.cmp(&b.metres),
                })
            });
        }
        let columns = [
            Column::new(tr("Mountain")).grow(1),
            Column::new(tr("Range")).grow(1),
            Column::new(tr("Height")).align(TextAlign::End).descending_first(),
            Column::new(tr("Climbed")).align(TextAlign::Center).sortable(false),
        ];
        let peaks = table_of(&mut self.mountains, |mountain| mountain.name, columns).sort(&mut self.sort);
        peaks.selection(&mut self.mountain).name(tr("Mountains")).height(210).show(
            ui,
            |ui, row, mountain| {
                row.text(ui, tr(mountain.name));
                row.text(ui, tr(mountain.range));
                row.text(ui, tr(format_args!("{} m", mountain.metres)));
                row.cell(ui, |ui| checkbox(&mut mountain.is_climbed, "").name(tr("Climbed")).show(ui));
            },
        );
    }

    fn products(&mut self, ui: &mut Ui) {
        let column = |factor| Column::new(format_args!("× {factor}")).width(100).align(TextAlign::End);
        let columns = [column(1).pinned(ColumnPin::Start)].into_iter().chain((2..=20).map(column));
        let products = table(1_000_000, columns).selection(&mut self.rows);
        products.name(tr("Products")).height(210).show(ui, |ui, row| {
            for factor in 1..=20 {
                row.text(ui, (row.index() + 1) * factor);
            }
        });
        label(format_args!("{} selected", self.rows.len())).muted().show(ui);
    }
}
