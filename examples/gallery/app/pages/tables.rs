use tilepane::prelude::*;

use super::super::parts::card;
use super::file_tree::FileTree;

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
    columns: TableState,
    hours: Selection,
    files: FileTree,
}

impl Default for Tables {
    fn default() -> Self {
        let mountain = |(name, range, metres)| Mountain { name, range, metres, is_climbed: metres < 5000 };
        Self {
            mountains: MOUNTAINS.map(mountain).into(),
            sort: Sort::descending(2),
            mountain: Some("K2"),
            rows: Selection::from(1..3),
            columns: TableState::default(),
            hours: Selection::default(),
            files: FileTree::default(),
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
        card(
            ui,
            "Dense",
            "Stripes, lines, styles and bare cells. Copied rows paste into a spreadsheet.",
            |ui| self.weather(ui),
        );
        card(ui, "A tree with columns", "Drag nodes, or move them with Alt and the arrows.", |ui| {
            self.files.view(ui)
        });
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
            Column::new("Mountain").grow(1),
            Column::new("Range").grow(1),
            Column::new("Height").align(TextAlign::End).descending_first(),
            Column::new("Climbed").align(TextAlign::Center).sortable(false),
        ];
        let peaks = table_of(&mut self.mountains, |mountain| mountain.name, columns).sort(&mut self.sort);
        peaks.selection(&mut self.mountain).name("Mountains").height(210).show(ui, |ui, row, mountain| {
            row.text(ui, mountain.name);
            row.text(ui, mountain.range);
            row.text(ui, format_args!("{} m", mountain.metres));
            row.cell(ui, |ui| checkbox(&mut mountain.is_climbed, "").name("Climbed").show(ui));
        });
    }

    fn products(&mut self, ui: &mut Ui) {
        let column = |factor| Column::new(format_args!("× {factor}")).width(100).align(TextAlign::End);
        let columns = [column(1).pinned(ColumnPin::Start)].into_iter().chain((2..=20).map(column));
        let products = table(1_000_000, columns).selection(&mut self.rows);
        products.name("Products").height(210).show(ui, |ui, row| {
            for factor in 1..=20 {
                row.text(ui, (row.index() + 1) * factor);
            }
        });
        label(format_args!("{} selected", self.rows.len())).muted().show(ui);
    }

    fn weather(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        let celsius = |hour: usize| 3.0 - 6.0 * (hour as f32 * 0.26).cos() + (hour as f32 * 0.05).sin() * 4.0;
        let number = |title| Column::new(title).width(96).align(TextAlign::End);
        let columns = [
            Column::new("Time").width(110).pinned(ColumnPin::Start),
            number("Air, °C"),
            number("Wind, m/s"),
            number("Rain, mm"),
            number("Pressure").hidden(true),
            Column::new("Humidity").grow(1),
        ];
        let hours = table(24 * 365, columns).column_state(&mut self.columns).selection(&mut self.hours);
        let hours =
            hours.row_height(22).striped().grid_lines(GridLines::Columns).font_size(theme.font.caption);
        let hours = hours.row_style(|row, hour| row.when(hour % 24 == 0, |row| row.font_weight(600)));
        hours.name("Weather").height(244).show(ui, |ui, row| {
            let (hour, air) = (row.index(), celsius(row.index()));
            let humidity = 35 + hour * 37 % 60;
            row.text(ui, format_args!("Day {}, {:02}:00", hour / 24 + 1, hour % 24));
            let frost = |cell: Element| cell.color(theme.accent).background(theme.soft(theme.accent));
            row.styled(|cell| cell.when(air < 0.0, frost)).text(ui, format_args!("{air:.1}"));
            row.text(ui, 2 + hour * 7 % 11);
            row.text(ui, format_args!("{:.1}", humidity.saturating_sub(70) as f32 / 10.0));
            row.text(ui, 995 + hour * 3 % 31);
            let bar = column().width(percent(humidity as f32)).background(theme.soft(theme.success));
            let bar = bar.padding_x(theme.space.medium).justify_content(Justify::Center);
            row.bare_cell(ui, |ui| bar.show(ui, |ui| label(format_args!("{humidity}%")).show(ui)));
        });
        row().gap(theme.space.small).show(ui, |ui| {
            if button("Fit columns").show(ui).clicked() {
                self.columns.fit_all();
            }
            if button("Reset columns").show(ui).clicked() {
                self.columns.reset();
            }
        });
    }
}
