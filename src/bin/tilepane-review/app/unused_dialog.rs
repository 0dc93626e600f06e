//! Runs the tests to find the unused baselines, and offers to remove them.

use std::sync::{Arc, Mutex, PoisonError};

use tilepane::prelude::*;

use super::super::unused::{self, Found, Options};
use super::super::wording::{capitalized, counted};
use super::super::workspace::Workspace;
use super::decisions::Decisions;

#[derive(Default)]
pub(super) struct UnusedDialog {
    options: Options,
    search: Task<Result<Found, String>>,
    /// What the tests printed last.
    progress: Arc<Mutex<String>>,
    result: Option<Result<Found, String>>,
}

impl UnusedDialog {
    /// Says whether it stays open.
    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace, decisions: &mut Decisions) -> bool {
        self.result = self.search.finished(ui).or(self.result.take());
        let dialog = dialog("Unused baselines").width(560).show(ui, |ui| {
            match &self.result {
                _ if self.search.is_running() => self.show_progress(ui),
                Some(Ok(found)) => show_found(ui, found),
                _ => self.show_start(ui),
            }
            row().gap(8).justify_content(Justify::End).shrink(0).show(ui, |ui| {
                if button(if self.search.is_running() { "Stop" } else { "Close" }).show(ui).clicked() {
                    ui.dismiss();
                }
                match &self.result {
                    _ if self.search.is_running() => {}
                    Some(Ok(Found { unused, .. })) => {
                        let remove = button(format_args!("Remove {}", counted(unused.len(), "baseline")));
                        if !unused.is_empty() && remove.danger().show(ui).clicked() {
                            decisions.remove(ui, unused.clone());
                            ui.dismiss();
                        }
                    }
                    _ if button("Run the tests").primary().show(ui).clicked() => self.start(ui, workspace),
                    _ => {}
                }
            })
        });
        !dialog.dismissed()
    }

    fn start(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let (workspace, options, progress) = (workspace.clone(), self.options.clone(), self.progress.clone());
        self.search = Task::spawn(ui, move |job| {
            unused::find(&workspace, &options, |line| {
                eprintln!("{line}");
                if !line.is_empty() {
                    line.trim().clone_into(&mut progress.lock().unwrap_or_else(PoisonError::into_inner));
                    job.wake();
                }
                !job.is_cancelled()
            })
        });
    }

    fn show_start(&mut self, ui: &mut Ui) {
        let theme = ui.theme();
        label("This runs every test, with every feature, and lists the baselines that none of them used.")
            .show(ui);
        if let Some(Err(reason)) = &self.result {
            let reason = label(format_args!("Nothing can be listed. {}.", capitalized(reason))).selectable();
            let reason = reason.announced().padding(12).radius(theme.radius.control);
            reason.color(theme.danger).background(theme.soft(theme.danger)).show(ui);
        }
        let Options { include_ignored, disregard_ignored, .. } = &mut self.options;
        let mut ignored = (*include_ignored, *disregard_ignored);
        let choices = [
            ((false, false), "List nothing if there are any"),
            ((true, false), "Run them too"),
            ((false, true), "Disregard them: they take no snapshots"),
        ];
        field("Ignored tests").show(ui, |ui| radio_group(&mut ignored, choices).show(ui));
        (*include_ignored, *disregard_ignored) = ignored;
    }

    fn show_progress(&self, ui: &mut Ui) {
        row().gap(12).align_items(Align::Center).show(ui, |ui| {
            spinner().name("Running the tests").shrink(0).show(ui);
            let line = self.progress.lock().unwrap_or_else(PoisonError::into_inner).clone();
            label(line).muted().ellipsis().min_width(0).show(ui)
        });
    }
}

fn show_found(ui: &mut Ui, Found { unused, kept }: &Found) {
    let theme = ui.theme();
    let verdict = match unused.len() {
        0 => "Every test passed, and no baseline is known to be unused.".to_owned(),
        count => format!("Every test passed, and left {} unused.", counted(count, "baseline")),
    };
    label(verdict).announced().show(ui);
    if unused.len() + kept.len() == 0 {
        return;
    }
    let rows = list(unused.len() + kept.len()).name("Baselines").max_height(300).padding(8).gap(6);
    rows.border(1, theme.border).radius(theme.radius.control).show(ui, |ui, index| {
        let (baseline, doubt) = match unused.get(index) {
            Some(baseline) => (baseline, None),
            None => (&kept[index - unused.len()].0, Some(&kept[index - unused.len()].1)),
        };
        row().gap(12).align_items(Align::Center).tooltip(baseline.path().display()).show(ui, |ui| {
            label(baseline.name()).grow(1).min_width(0).ellipsis_at(EllipsisAt::Middle).show(ui);
            match doubt {
                Some(doubt) => badge(format_args!("Kept: {doubt}")).show(ui),
                None => badge("Unused").warning().show(ui),
            }
        })
    });
}
