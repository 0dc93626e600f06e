//! A finished survey: the tree of its folders, and a table and a treemap of the one that is open.

use tilepane::jiff::ZonedDateTime;
use tilepane::prelude::*;

use super::scan::{Entry, EntryId, ROOT, Summary, Survey, size};
use super::treemap::{Pick, treemap};

/// The path bar shows one folder for each such width, and puts those above them in a menu.
const CRUMB_WIDTH: f32 = 180.0;

pub(super) struct Browser {
    survey: Survey,
    folder: EntryId,
    tree: TreeState<EntryId>,
    /// What is in the folder, in the table's order.
    rows: Vec<EntryId>,
    summary: Summary,
    sort: Sort,
    chosen: Option<EntryId>,
    row_to_show: Option<usize>,
    /// The page that a scan shows took the focus with it.
    wants_focus: bool,
    /// The folder to open once the widgets that asked for it are declared.
    wanted: Option<EntryId>,
    shows_problems: bool,
}

impl Browser {
    /// After another scan it keeps the place and the order of the `earlier` one, unless a folder was `entered`
    /// meanwhile.
    pub(super) fn new(survey: Survey, earlier: Option<Self>, entered: EntryId) -> Self {
        let kept = earlier.as_ref().filter(|_| entered == ROOT);
        let folder = kept.map_or(entered, |old| survey.nearest(&old.survey.path(old.folder)));
        let sort = earlier.map_or(Sort::descending(1), |old| old.sort);
        let (tree, rows, summary, chosen, row_to_show, wanted, shows_problems) = Default::default();
        let mut browser = Self {
            survey,
            folder,
            tree,
            rows,
            summary,
            sort,
            chosen,
            row_to_show,
            wants_focus: true,
            wanted,
            shows_problems,
        };
        browser.open(folder);
        browser
    }

    fn open(&mut self, folder: EntryId) {
        self.rows.clone_from(&self.survey.entries[folder].children);
        self.arrange();
        // On the way up, the folder that was left stays in hand.
        let left = self.survey.trail(self.folder);
        let index = self.rows.iter().position(|row| left.contains(row)).unwrap_or(0);
        (self.chosen, self.row_to_show) = (self.rows.get(index).copied(), Some(index));
        (self.folder, self.summary) = (folder, self.survey.summary(folder));
        self.tree.reveal(self.survey.trail(folder));
        self.tree.set_open(ROOT, true);
    }

    fn arrange(&mut self) {
        let (entries, sort) = (&self.survey.entries, &self.sort);
        match sort.column() {
            Some(0) => self.rows.sort_by_cached_key(|&id| entries[id].name.to_string_lossy().to_lowercase()),
            Some(3) => self.rows.sort_by_key(|&id| entries[id].items),
            Some(4) => self.rows.sort_by_key(|&id| entries[id].modified),
            _ => self.rows.sort_by_key(|&id| entries[id].bytes),
        }
        if sort.is_descending() {
            self.rows.reverse();
        }
    }

    pub(super) fn go_menu(&mut self, ui: &mut Ui) {
        let parent = self.survey.entries[self.folder].parent;
        let places = [
            ("Up", Icon::ArrowUp, Key::Up, parent),
            ("Top folder", Icon::House, Key::Home, parent.and(Some(ROOT))),
        ];
        for (name, symbol, key, place) in places {
            if menu_item(name)
                .icon(symbol)
                .shortcut(Mods::ALT + key)
                .disabled(place.is_none())
                .show(ui)
                .clicked()
            {
                self.wanted = place;
            }
        }
    }

    pub(super) fn view(&mut self, ui: &mut Ui) {
        if let Some(folder) = self.wanted.take() {
            self.open(folder);
        }
        if self.sort.take_change() {
            self.arrange();
        }
        self.path_bar(ui);
        splitter().default_share(0.28).min_sizes(200, 300).grow(1).show(ui, |ui, pane| match pane {
            Pane::First => self.folders(ui),
            Pane::Second => {
                let halves = splitter().vertical().default_share(0.55).min_sizes(100, 60).grow(1);
                halves.show(ui, |ui, pane| match pane {
                    Pane::First => self.contents(ui),
                    Pane::Second => self.map(ui),
                });
            }
        });
        self.status_bar(ui);
        if self.shows_problems {
            self.shows_problems =
                !dialog("Could not be read").width(620).show(ui, |ui| self.problems(ui)).dismissed();
        }
    }

    fn path_bar(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        row().padding(8).gap(2).align_items(Align::Center).border_bottom(1, theme.border).show(ui, |ui| {
            let parent = self.survey.entries[self.folder].parent;
            if button("")
                .icon(Icon::ArrowUp)
                .tooltip("Up one folder")
                .margin_end(6)
                .disabled(parent.is_none())
                .show(ui)
                .clicked()
            {
                self.wanted = parent;
            }
            let trail = self.survey.trail(self.folder);
            let room = ((ui.size().x / CRUMB_WIDTH) as usize).max(1);
            let (above, near) = trail.split_at(trail.len().saturating_sub(room));
            if !above.is_empty() {
                menu("…").name("Folders above").shrink(0).show(ui, |ui| {
                    for &id in above.iter().rev() {
                        if menu_item(self.survey.entries[id].title()).key(id).show(ui).clicked() {
                            self.wanted = Some(id);
                        }
                    }
                });
            }
            for &id in near {
                if id != ROOT {
                    icon(Icon::ChevronRight).color(theme.muted_text).show(ui);
                }
                if button(self.survey.entries[id].title())
                    .key(id)
                    .quiet()
                    .ellipsis()
                    .padding_x(8)
                    .show(ui)
                    .clicked()
                {
                    self.wanted = Some(id);
                }
            }
        });
    }

    fn folders(&mut self, ui: &mut Ui) {
        let (survey, theme) = (&self.survey, ui.theme());
        let folders_in = |id: EntryId| {
            survey.entries[id].children.iter().copied().filter(|&id| survey.entries[id].is_folder)
        };
        let node = |id| {
            let (entry, is_branch) = (&survey.entries[id], folders_in(id).next().is_some());
            if is_branch { TreeNode::branch(id, entry.title()) } else { TreeNode::leaf(id, entry.title()) }
                .icon(symbol(entry))
        };
        let folders = tree(&mut self.tree, |_, parent| {
            Some(parent.map_or_else(|| vec![node(ROOT)], |&id| folders_in(id).map(node).collect()))
        });
        let folders =
            folders.name("Folders").grow(1).border(0, theme.border).radius(0).show_rows(ui, |ui, &id| {
                label(size(survey.entries[id].bytes))
                    .muted()
                    .font_size(theme.font.caption)
                    .shrink(0)
                    .text_wrap(false)
                    .margin_start(Length::Auto)
                    .show(ui);
                context_menu(&ui.response()).show(ui, |ui| actions(survey, id, ui));
            });
        if folders.changed() {
            self.wanted = self.tree.selected().copied();
        }
    }

    fn contents(&mut self, ui: &mut Ui) {
        let (survey, theme) = (&self.survey, ui.theme());
        let number = |title, width| Column::new(title).width(width).align(TextAlign::End).descending_first();
        let columns = [
            Column::new("Name").width(140).grow(1),
            number("Size", 96),
            Column::new("Share").width(150).sortable(false),
            number("Items", 84),
            number("Modified", 116),
        ];
        let whole = survey.entries[self.folder].bytes.max(1);
        let contents = table_of(&mut self.rows, |id| *id, columns)
            .sort(&mut self.sort)
            .selection(&mut self.chosen)
            .scroll_to(self.row_to_show.take());
        contents.name("Contents").empty("Nothing here").grow(1).border(0, theme.border).radius(0).show(
            ui,
            |ui, row, &mut id| {
                let entry = &survey.entries[id];
                if row.is_selected() && std::mem::take(&mut self.wants_focus) {
                    ui.focus(&row.response());
                }
                row.cell(ui, |ui| {
                    let tone = if entry.is_folder { theme.accent } else { theme.muted_text };
                    icon(symbol(entry))
                        .color(if entry.is_unreadable { theme.warning } else { tone })
                        .show(ui);
                    label(entry.name.display()).ellipsis().show(ui)
                });
                row.text(ui, size(entry.bytes));
                row.cell(ui, |ui| {
                    let share = entry.bytes as f64 / whole as f64;
                    progress_bar(share).name("Share").grow(1).show(ui);
                    label(format_args!("{:.0}%", share * 100.0))
                        .muted()
                        .width(40)
                        .shrink(0)
                        .text_align(TextAlign::End)
                        .show(ui)
                });
                row.text(ui, if entry.is_folder { entry.items.to_string() } else { String::new() });
                row.text(
                    ui,
                    entry
                        .modified
                        .and_then(|time| ZonedDateTime::try_from(time).ok())
                        .map(|time| time.date().to_string())
                        .unwrap_or_default(),
                );
                let mut opens = row.activated();
                context_menu(&row.response()).show(ui, |ui| {
                    opens |= entry.is_folder && menu_item("Open").icon(Icon::FolderOpen).show(ui).clicked();
                    actions(survey, id, ui);
                });
                if opens && entry.is_folder {
                    self.wanted = Some(id);
                }
            },
        );
    }

    fn map(&mut self, ui: &mut Ui) {
        match treemap(ui, &self.summary, self.chosen) {
            Some(Pick::Open(id)) => self.wanted = Some(id),
            Some(Pick::Choose(id)) => {
                (self.chosen, self.row_to_show) = (Some(id), self.rows.iter().position(|&row| row == id));
            }
            None => {}
        }
    }

    fn status_bar(&mut self, ui: &mut Ui) {
        let (Entry { bytes, items, .. }, theme) = (&self.survey.entries[self.folder], ui.theme());
        let bar = row()
            .height(36)
            .shrink(0)
            .padding_x(12)
            .gap(12)
            .align_items(Align::Center)
            .border_top(1, theme.border);
        bar.font_size(theme.font.caption).show(ui, |ui| {
            let noun = if *items == 1 { "item" } else { "items" };
            label(format_args!("{} in {items} {noun}", size(*bytes))).muted().announced().grow(1).show(ui);
            if self.survey.was_stopped {
                badge("Stopped early, so sizes are too low").warning().show(ui);
            }
            if let count @ 1.. = self.survey.problems.len() {
                self.shows_problems |=
                    link(format_args!("{count} could not be read")).color(theme.warning).show(ui).clicked();
            }
        });
    }

    fn problems(&self, ui: &mut Ui) {
        label("The sizes leave out what is in these.").muted().show(ui);
        list(self.survey.problems.len()).name("Problems").max_height(300).gap(12).show(ui, |ui, index| {
            let (path, reason) = &self.survey.problems[index];
            label(path.display()).selectable().max_lines(2).show(ui);
            label(reason).color(ui.theme().warning).show(ui)
        });
    }
}

fn symbol(entry: &Entry) -> Icon {
    match entry {
        Entry { is_unreadable: true, .. } => Icon::FolderLock,
        Entry { is_folder: true, .. } => Icon::Folder,
        _ => Icon::File,
    }
}

fn actions(survey: &Survey, id: EntryId, ui: &mut Ui) {
    if menu_item("Copy path").icon(Icon::Copy).shortcut(Mods::COMMAND + Key::Char('c')).show(ui).clicked() {
        ui.clipboard().set_text(&survey.path(id).to_string_lossy());
        toast("Path copied").show(ui);
    }
    if menu_item("Show in file manager").icon(Icon::ExternalLink).show(ui).clicked() {
        let entry = &survey.entries[id];
        if let Err(error) =
            open::that_detached(survey.path(entry.parent.filter(|_| !entry.is_folder).unwrap_or(id)))
        {
            toast(format_args!("Cannot start a file manager: {error}")).danger().show(ui);
        }
    }
}
