//! The window: the commits on one side, and the chosen one on the other.

mod changes;
mod commit;
mod diff;
mod git;
mod parts;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

use tilepane::prelude::*;

use commit::CommitView;
use git::Commit;
use parts::{bare, note};

/// The commits arrive as Git finds them.
type Reading = (Task<Result<(), String>>, Receiver<Commit>);

pub(crate) struct History {
    folder: PathBuf,
    reading: Option<Reading>,
    failure: Option<String>,
    commits: Vec<Commit>,
    filter: String,
    /// The indices of the commits that match the filter, among the first `filtered`.
    matches: Vec<usize>,
    filtered: usize,
    chosen: Option<usize>,
    shown: CommitView,
}

impl History {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let (reading, failure, commits, filter, matches, chosen, shown) = Default::default();
        Self { folder, reading, failure, commits, filter, matches, filtered: 0, chosen, shown }
    }

    pub(crate) fn view(&mut self, ui: &mut Ui) {
        if let Some(folder) = ui.dropped_files().into_iter().next() {
            *self = Self::new(folder);
        }
        self.read(ui);
        ui.set_window_title(format_args!("{} – History", self.folder.display()));
        self.menus(ui);
        if let Some(failure) = self.failure.as_deref().filter(|_| self.commits.is_empty()) {
            return note(ui, Icon::FolderX, failure);
        }
        splitter().default_share(0.27).min_sizes(220, 400).grow(1).show(ui, |ui, pane| match pane {
            Pane::First => self.list(ui),
            Pane::Second => match self.chosen {
                Some(index) => self.shown.view(ui, &self.folder, &self.commits[index]),
                None => note(ui, Icon::GitCommitVertical, "No commit is chosen"),
            },
        });
    }

    fn read(&mut self, ui: &mut Ui) {
        let (task, found) = self.reading.get_or_insert_with(|| {
            let (folder, (sender, found)) = (self.folder.clone(), channel());
            let task = Task::spawn(ui, move |job| {
                git::commits(&folder, |commit| sender.send(commit).inspect(|()| job.wake()).is_ok())
            });
            (task.awaited(ui), found)
        });
        if let Some(Err(failure)) = task.finished(ui) {
            self.commits.first().inspect(|_| toast(&failure).danger().show(ui));
            self.failure = Some(failure);
        }
        self.commits.extend(found.try_iter());
        self.chosen = self.chosen.or((!self.commits.is_empty()).then_some(0));
    }

    fn menus(&mut self, ui: &mut Ui) {
        menu_bar().show(ui, |ui| {
            menu("File").show(ui, |ui| {
                if menu_item("Read again").icon(Icon::RefreshCw).shortcut(Key::F(5)).show(ui).clicked() {
                    *self = Self::new(self.folder.clone());
                }
                if menu_item("Quit").shortcut(Mods::COMMAND + Key::Char('q')).show(ui).clicked() {
                    ui.close();
                }
            });
            menu("Edit").show(ui, |ui| edit_menu_items(ui))
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        if text_input(&mut self.filter).hint("Filter by subject, author or hash").margin(8).show(ui).changed()
        {
            (self.matches, self.filtered) = Default::default();
        }
        let (wanted, commits) = (self.filter.trim().to_lowercase(), &self.commits);
        let is_match = |&index: &usize| {
            let Commit { hash, subject, author, .. } = &commits[index];
            hash.starts_with(&wanted)
                || [subject, author].iter().any(|text| text.to_lowercase().contains(&wanted))
        };
        self.matches.extend((self.filtered..commits.len()).filter(is_match));
        self.filtered = commits.len();

        let is_reading = self.reading.as_ref().is_some_and(|(task, _)| task.is_running());
        let rows = list_of(&mut self.matches, |&index| index).selection(&mut self.chosen).name("Commits");
        let rows = rows.empty(if is_reading { "Reading…" } else { "No commit matches" });
        bare(rows).grow(1).show(ui, |ui, &mut index| summary(ui, &commits[index]));
    }
}

fn summary(ui: &mut Ui, commit: &Commit) {
    let small = ui.theme().font.caption;
    column().grow(1).min_width(0).padding_y(5).show(ui, |ui| {
        row().gap(6).align_items(Align::Center).show(ui, |ui| {
            label(&commit.subject).ellipsis().grow(1).show(ui);
            if let Some(name) = commit.names.split(", ").next().filter(|name| !name.is_empty()) {
                let name = name.trim_start_matches("HEAD -> ").trim_start_matches("tag: ");
                // Opaque, since a chosen row's tint would add to its own.
                let tint = ui.theme().soft(ui.theme().accent).over(ui.theme().surface);
                badge(name).accent().background(tint).ellipsis().shrink(0).max_width(percent(40)).show(ui);
            }
        });
        row().gap(8).font_size(small).show(ui, |ui| {
            label(&commit.author).muted().ellipsis().grow(1).show(ui);
            label(&commit.date).muted().text_wrap(false).shrink(0).show(ui)
        })
    });
}
