use tilepane::widgets::TreeMove;

use super::super::parts::card;
use super::super::prelude::*;

type Name = &'static str;

/// A name, the folder that it is in, and a size in bytes. Folders have none.
type Entry = (Name, Option<Name>, Option<u32>);

const ENTRIES: [Entry; 11] = [
    ("Drawings", None, None),
    ("Harbour.svg", Some("Drawings"), Some(48_200)),
    ("Lighthouse.png", Some("Drawings"), Some(912_400)),
    ("Sketches", Some("Drawings"), None),
    ("Gull.png", Some("Sketches"), Some(230_100)),
    ("Letters", None, None),
    ("To Ada.txt", Some("Letters"), Some(2_300)),
    ("To Grace.txt", Some("Letters"), Some(4_100)),
    ("Archive", None, None),
    ("Budget.ods", None, Some(58_000)),
    ("Notes.md", None, Some(12_700)),
];

pub(super) struct Dense {
    columns: TableState,
    hours: Selection,
    entries: Vec<Entry>,
    pub(super) tree: TreeState<Name>,
}

impl Default for Dense {
    fn default() -> Self {
        let mut tree = TreeState::default();
        tree.set_open("Drawings", true);
        tree.select_many(["Harbour.svg", "Lighthouse.png"]);
        Self { columns: TableState::default(), hours: Selection::default(), entries: ENTRIES.into(), tree }
    }
}

fn children(entries: &[Entry], parent: Option<Name>) -> impl Iterator<Item = &Entry> {
    entries.iter().filter(move |entry| entry.1 == parent)
}

fn bytes(entries: &[Entry], &(name, _, size): &Entry) -> u32 {
    size.unwrap_or_else(|| children(entries, Some(name)).map(|child| bytes(entries, child)).sum())
}

impl Dense {
    pub(super) fn view(&mut self, ui: &mut Ui) {
        card(ui, "A year by the hour", "Copied rows paste into a spreadsheet.", |ui| self.weather(ui));
        card(ui, "A tree with columns", "Drag nodes, or move them with Alt and the arrows.", |ui| {
            self.files(ui)
        });
    }

    fn weather(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        let celsius = |hour: usize| 3.0 - 6.0 * (hour as f32 * 0.26).cos() + (hour as f32 * 0.05).sin() * 4.0;
        let locale = ui.locale();
        let number = |title| Column::new(tr(title)).width(96).align(TextAlign::End);
        let columns = [
            Column::new(tr("Time")).width(110).pinned(ColumnPin::Start),
            number("Air, °C"),
            number("Wind, m/s"),
            number("Rain, mm"),
            number("Pressure").hidden(true),
            Column::new(tr("Humidity")).grow(1),
        ];
        let hours = table(24 * 365, columns).column_state(&mut self.columns).selection(&mut self.hours);
        let hours =
            hours.row_height(24).striped().grid_lines(GridLines::Columns).font_size(theme.font.caption);
        let hours = hours.row_style(|row, hour| row.when(hour % 24 == 0, |row| row.font_weight(600)));
        hours.name(tr("Weather")).height(244).show(ui, |ui, row| {
            let (hour, air) = (row.index(), celsius(row.index()));
            let humidity = 35 + hour * 37 % 60;
            row.text(ui, tr(format_args!("Day {}, {:02}:00", hour / 24 + 1, hour % 24)));
            let frost = |cell: Element| cell.color(theme.accent).background(theme.soft(theme.accent));
            row.styled(|cell| cell.when(air < 0.0, frost)).text(ui, locale.number(format_args!("{air:.1}")));
            row.text(ui, 2 + hour * 7 % 11);
            row.text(ui, locale.number(format_args!("{:.1}", humidity.saturating_sub(70) as f32 / 10.0)));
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

    fn files(&mut self, ui: &mut Ui) {
        let (entries, muted) = (&self.entries, ui.theme().muted_text);
        let node = |&(name, _, size): &Entry| match size {
            Some(_) => TreeNode::leaf(name, name).icon(Icon::File),
            None => TreeNode::branch(name, tr(name)).icon(Icon::Folder),
        };
        let files =
            tree(&mut self.tree, |_, parent| Some(children(entries, parent.copied()).map(node).collect()));
        let columns = [
            Column::new(tr("Name")).width(200).grow(1),
            Column::new(tr("Kind")),
            Column::new(tr("Size")).align(TextAlign::End),
        ];
        files.multiple().movable().columns(columns).name(tr("Files")).height(290).show(
            ui,
            |ui, row, name| {
                let Some(entry) = entries.iter().find(|entry| entry.0 == *name) else { return };
                let (kind, bytes) =
                    (name.rsplit_once('.').map(|(_, kind)| kind.to_uppercase()), bytes(entries, entry));
                row.styled(|cell| cell.color(muted)).text(ui, tr(kind.as_deref().unwrap_or("Folder")));
                row.copied_as(bytes).text(ui, tr(format_args!("{} kB", bytes / 1000)));
            },
        );
        if let Some(TreeMove { nodes, parent, before, .. }) = self.tree.take_move() {
            let moved: Vec<Entry> = self.entries.extract_if(.., |entry| nodes.contains(&entry.0)).collect();
            let at =
                self.entries.iter().position(|entry| Some(entry.0) == before).unwrap_or(self.entries.len());
            self.entries.splice(at..at, moved.into_iter().map(|(name, _, size)| (name, parent, size)));
        }
    }
}
