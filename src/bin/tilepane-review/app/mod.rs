//! The window: the causes on one side, and a snapshot that failed for one of them on the other.

mod causes;
mod decisions;
mod detail;
mod keys;
mod parts;
mod queue;
mod sidebar;
mod stage;
mod strip;
mod text_diff;
mod unused_dialog;
mod watch;

use std::time::Duration;

use tilepane::prelude::*;

use super::workspace::Workspace;
use decisions::Decisions;
use detail::Detail;
use parts::note;
use queue::Queue;
use unused_dialog::UnusedDialog;
use watch::Watch;

/// Verdicts that come quicker than this are a held key's, which would decide each picture in its first frame.
const SHORTEST_LOOK: Duration = Duration::from_millis(200);

/// What a key or a button asks for.
#[derive(Clone, Copy)]
enum Intent {
    Decide(super::workspace::Verdict),
    DecideGroup(super::workspace::Verdict),
    Undo,
    StepGroup(isize),
    StepSnapshot(isize),
    Reload,
    FindUnused,
}

pub(crate) struct Review {
    workspace: Workspace,
    watch: Watch,
    queue: Queue,
    detail: Detail,
    decisions: Decisions,
    unused: Option<UnusedDialog>,
    shows_keys: bool,
    /// When a verdict was last asked for, whether or not it was given.
    last_verdict: Option<Duration>,
}

impl Review {
    pub(crate) fn new(workspace: Workspace) -> Self {
        let (watch, queue, detail, unused) = Default::default();
        let decisions = Decisions::new(workspace.clone());
        Self { workspace, watch, queue, detail, decisions, unused, shows_keys: false, last_verdict: None }
    }

    /// Takes in what the verdicts and the tests have done to the files.
    fn follow_files(&mut self, ui: &mut Ui) {
        if let Some(outcome) = self.decisions.finished(ui) {
            self.queue.remove(&outcome.decided, &self.workspace);
            self.queue.restore(outcome.restored, &self.workspace);
            self.watch.read_again(outcome.refused);
        }
        if !self.decisions.is_busy()
            && let Some(failures) = self.watch.poll(ui, &self.workspace, self.queue.failures())
        {
            self.queue.set_failures(failures, &self.workspace);
            if self.queue.place().is_some() {
                self.detail.retry();
            }
        }
        self.detail.follow(ui, self.queue.current());
        if std::mem::take(&mut self.detail.found_change) {
            self.watch.read_again(self.queue.current().cloned());
        }
    }

    pub(crate) fn view(&mut self, ui: &mut Ui) {
        self.follow_files(ui);
        if ui.close_requested() && self.decisions.is_busy() {
            ui.keep_open();
            toast("The window can close when the files have been written").show(ui);
        }
        let mut intent = keys::pressed(ui);
        self.shows_keys |= ui.shortcut(Key::Char('?'));
        splitter().default_share(0.24).min_sizes(230, 600).grow(1).basis(0).show(ui, |ui, pane| match pane {
            Pane::First => sidebar::show(ui, &mut self.queue, &self.workspace),
            Pane::Second => intent = intent.or(self.show_main(ui)),
        });
        intent = intent.or(self.show_status(ui));
        if self.shows_keys {
            self.shows_keys = keys::show_all(ui);
        }
        if let Some(dialog) = &mut self.unused
            && !dialog.show(ui, &self.workspace, &mut self.decisions)
        {
            self.unused = None;
        }
        if let Some(intent) = intent {
            self.act(ui, intent);
            ui.rerun();
        }
    }

    fn show_main(&mut self, ui: &mut Ui) -> Option<Intent> {
        let theme = ui.theme();
        let (symbol, tone, title, text) = match &self.watch.error {
            _ if self.queue.current().is_some() => {
                return self.detail.show(ui, &mut self.queue, &self.workspace);
            }
            Some(error) => (Icon::FolderX, theme.danger, "The snapshots cannot be read", &**error),
            None if !self.watch.has_read => (Icon::Hourglass, theme.muted_text, "Reading the snapshots…", ""),
            None if self.queue.failures().is_empty() => (
                Icon::CircleCheck,
                theme.success,
                "Nothing to review",
                "A snapshot that fails will show up here.",
            ),
            None => (Icon::SearchX, theme.muted_text, "Nothing matches the filter", ""),
        };
        note(ui, symbol, tone, title, text);
        None
    }

    fn show_status(&mut self, ui: &mut Ui) -> Option<Intent> {
        let (theme, mut intent) = (ui.theme(), None);
        let bar = parts::bar(&theme).border_top(1, theme.border).height(34).font_size(theme.font.caption);
        bar.padding_end(4).show(ui, |ui| {
            label(&self.decisions.news).muted().announced().ellipsis().min_width(0).show(ui);
            let undo = parts::small(button("Undo").icon(Icon::Undo2)).tooltip("Undo (U)");
            if self.decisions.can_undo() && undo.color(theme.accent).show(ui).clicked() {
                intent = Some(Intent::Undo);
            }
            parts::spacer(ui);
            let unused = parts::small(button("Unused baselines…").icon(Icon::Archive));
            if unused.color(theme.muted_text).show(ui).clicked() {
                intent = Some(Intent::FindUnused);
            }
            let keys = parts::small(button("Keys").icon(Icon::Keyboard)).tooltip("Keys (?)");
            self.shows_keys |= keys.color(theme.muted_text).show(ui).clicked();
        });
        intent
    }

    fn act(&mut self, ui: &mut Ui, intent: Intent) {
        match intent {
            Intent::Decide(verdict) | Intent::DecideGroup(verdict) => {
                let is_held =
                    self.last_verdict.replace(ui.now()).is_some_and(|last| ui.now() < last + SHORTEST_LOOK);
                let is_shown = self.queue.current().is_some_and(|current| self.detail.shows(ui, current));
                let chosen = match intent {
                    _ if is_held || !is_shown || self.queue.place().is_none() => return,
                    Intent::Decide(_) => self.queue.current().into_iter().cloned().collect(),
                    _ => self.queue.met_in_group(),
                };
                self.decisions.decide(ui, chosen, verdict);
            }
            Intent::Undo => self.decisions.undo(ui),
            Intent::StepGroup(step) => self.queue.step_group(step),
            Intent::StepSnapshot(step) => self.queue.step_snapshot(step),
            Intent::Reload => {
                self.queue.catch_up();
                self.detail.retry();
                self.watch.read_again(self.queue.current().cloned());
            }
            Intent::FindUnused => self.unused = Some(UnusedDialog::default()),
        }
    }
}
