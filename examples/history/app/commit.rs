//! One commit: its message, its files, and the changes to one of them.

use std::path::Path;

use tilepane::prelude::*;

use super::changes::Changes;
use super::diff::FileDiff;
use super::git::{self, Commit, Details};
use super::parts::{bare, note};

#[derive(Default)]
pub(super) struct CommitView {
    hash: String,
    reading: Task<Result<Details, String>>,
    details: Option<Result<Details, String>>,
    file: Option<usize>,
    changes: Option<Changes>,
}

impl CommitView {
    pub(super) fn view(&mut self, ui: &mut Ui, folder: &Path, commit: &Commit) {
        if self.hash != commit.hash {
            let (folder, hash) = (folder.to_owned(), commit.hash.clone());
            self.hash.clone_from(&hash);
            self.reading = Task::spawn(ui, move |_| git::details(&folder, &hash)).awaited(ui);
        }
        // The last commit's changes stay until then, so that the panes do not flash.
        if let Some(details) = self.reading.finished(ui) {
            (self.details, self.file, self.changes) = (Some(details), Some(0), None);
        }
        let body = self.details.iter().flatten().find(|_| !self.reading.is_running());
        message(ui, commit, body.map_or("", |details| &details.body));
        separator().show(ui);
        let files = match &self.details {
            None => return,
            Some(Err(failure)) => return note(ui, Icon::TriangleAlert, failure),
            Some(Ok(details)) if details.files.is_empty() => return note(ui, Icon::File, "No file changed"),
            Some(Ok(details)) => &details.files,
        };
        splitter().default_share(0.27).min_sizes(140, 240).grow(1).basis(0).show(ui, |ui, pane| match pane {
            Pane::First => {
                let rows = list(files.len())
                    .selection(&mut self.file)
                    .name("Files")
                    .scroll_to(self.changes.is_none().then_some(0));
                if bare(rows).grow(1).show(ui, |ui, index| file_row(ui, &files[index])).changed() {
                    self.changes = None;
                }
            }
            Pane::Second => {
                let file = &files[self.file.unwrap_or(0)];
                self.changes.get_or_insert_with(|| Changes::new(file)).view(ui, file);
            }
        });
    }
}

fn message(ui: &mut Ui, commit: &Commit, body: &str) {
    let theme = ui.theme();
    scroll().key(&commit.hash).max_height(percent(35)).shrink(0).padding(16).gap(6).selectable().show(
        ui,
        |ui| {
            heading(&commit.subject).show(ui);
            rich_text().color(theme.muted_text).show(ui, |text| {
                text.add(span(&commit.author).isolated().color(theme.text));
                text.add(format_args!("  ·  {}  ·  ", commit.date))
                    .add(span(&commit.hash).monospace().font_size(12));
            });
            if !body.is_empty() {
                label(body).margin_top(4).show(ui);
            }
        },
    );
}

fn file_row(ui: &mut Ui, file: &FileDiff) {
    let theme = ui.theme();
    let path = label(&file.path).font_size(theme.font.caption).ellipsis_at(EllipsisAt::Start);
    path.grow(1).show(ui);
    let counts = file.counts.unwrap_or_default().into_iter().zip([('+', theme.success), ('−', theme.danger)]);
    for (count, (sign, tone)) in counts.filter(|(count, _)| *count > 0) {
        let count = label(format_args!("{sign}{count}")).font_size(12).tabular_digits(true);
        count.color(tone).text_wrap(false).shrink(0).show(ui);
    }
}
