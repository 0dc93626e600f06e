//! Carries out verdicts, takes them back, and keeps the reports in step.

use tilepane::prelude::*;
use tilepane::testing::review::{Baseline, Failure, ReviewError, Undo};

use super::super::wording::{capitalized, counted};
use super::super::workspace::{Verdict, Workspace};

/// So many snapshots are dealt with between two keys. More are left to another thread.
const FEW: usize = 8;

/// What one key did.
#[derive(Default)]
struct Step {
    description: String,
    undos: Vec<(Undo, Option<Failure>)>,
}

#[derive(Default)]
pub(super) struct Outcome {
    pub(super) decided: Vec<Failure>,
    pub(super) refused: Vec<Failure>,
    pub(super) restored: Vec<Failure>,
    step: Step,
    news: String,
    /// What was not done to the files that have errors.
    participle: &'static str,
    errors: Vec<ReviewError>,
}

fn decide(failures: Vec<Failure>, verdict: Verdict, workspace: &Workspace) -> Outcome {
    let mut outcome = Outcome { participle: verdict.participle(), ..Outcome::default() };
    for failure in failures {
        match verdict.carry_out(&failure) {
            Ok(undo) => {
                outcome.step.undos.push((undo, Some(failure.clone())));
                outcome.decided.push(failure);
            }
            Err(error) => {
                outcome.errors.push(error);
                outcome.refused.push(failure);
            }
        }
    }
    let what = match &outcome.decided[..] {
        [one] => workspace.name_of(one),
        all => counted(all.len(), "snapshot"),
    };
    outcome.described(&what)
}

fn remove(baselines: &[Baseline]) -> Outcome {
    let mut outcome = Outcome { participle: "removed", ..Outcome::default() };
    for baseline in baselines {
        match baseline.remove() {
            Ok(undo) => outcome.step.undos.push((undo, None)),
            Err(error) => outcome.errors.push(error),
        }
    }
    let what = counted(outcome.step.undos.len(), "unused baseline");
    outcome.described(&what)
}

fn take_back(Step { description, undos }: Step) -> Outcome {
    let (count, mut outcome) = (undos.len(), Outcome { participle: "put back", ..Outcome::default() });
    for (undo, failure) in undos {
        match undo.undo() {
            Ok(()) => outcome.restored.extend(failure),
            Err(error) => {
                // It holds the only copy of the old baseline, and a full disk can be put right.
                outcome.step.undos.extend(matches!(error, ReviewError::Io { .. }).then_some((undo, failure)));
                outcome.errors.push(error);
            }
        }
    }
    if outcome.errors.len() < count {
        outcome.news = format!("Undone: {description}");
    }
    outcome.step.description = description;
    outcome
}

impl Outcome {
    fn described(mut self, what: &str) -> Self {
        if !self.step.undos.is_empty() {
            self.step.description = format!("{} {what}", self.participle);
            self.news = capitalized(&self.step.description);
        }
        self
    }
}

pub(super) struct Decisions {
    workspace: Workspace,
    history: Vec<Step>,
    /// The last thing that was done.
    pub(super) news: String,
    work: Task<Outcome>,
    outcome: Option<Outcome>,
    /// A report holds every picture, so it is written in the background.
    reporting: Task<Result<(), String>>,
    reports_are_due: bool,
}

impl Decisions {
    pub(super) fn new(workspace: Workspace) -> Self {
        let (history, news, work, outcome, reporting) = Default::default();
        Self { workspace, history, news, work, outcome, reporting, reports_are_due: false }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.work.is_running() || self.outcome.is_some()
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.history.is_empty() && !self.work.is_running()
    }

    fn start(&mut self, ui: &mut Ui, count: usize, work: impl FnOnce() -> Outcome + Send + 'static) {
        if self.is_busy() {
            return;
        }
        if count <= FEW {
            self.outcome = Some(work());
        } else {
            self.news = format!("Working on {}…", counted(count, "snapshot"));
            self.work = Task::spawn(ui, |_| work()).awaited(ui);
        }
        self.reports_are_due = true;
        ui.rerun();
    }

    pub(super) fn decide(&mut self, ui: &mut Ui, failures: Vec<Failure>, verdict: Verdict) {
        let workspace = self.workspace.clone();
        self.start(ui, failures.len(), move || decide(failures, verdict, &workspace));
    }

    pub(super) fn remove(&mut self, ui: &mut Ui, baselines: Vec<Baseline>) {
        self.start(ui, baselines.len(), move || remove(&baselines));
    }

    pub(super) fn undo(&mut self, ui: &mut Ui) {
        if !self.is_busy()
            && let Some(step) = self.history.pop()
        {
            self.start(ui, step.undos.len(), || take_back(step));
        }
    }

    /// What has just been done to the files. Call it in every run.
    pub(super) fn finished(&mut self, ui: &mut Ui) -> Option<Outcome> {
        let outcome = self.work.finished(ui).or(self.outcome.take());
        self.keep_reports(ui);
        let mut outcome = outcome?;
        if let Some(first) = outcome.errors.first() {
            let files = counted(outcome.errors.len(), "file");
            toast(format_args!("{files} could not be {}: {first}", outcome.participle)).danger().show(ui);
        }
        self.news = std::mem::take(&mut outcome.news);
        self.history.extend(Some(std::mem::take(&mut outcome.step)).filter(|step| !step.undos.is_empty()));
        Some(outcome)
    }

    fn keep_reports(&mut self, ui: &mut Ui) {
        if let Some(Err(error)) = self.reporting.finished(ui) {
            toast(error).danger().show(ui);
        }
        if !self.reporting.is_running() && !self.is_busy() && std::mem::take(&mut self.reports_are_due) {
            let workspace = self.workspace.clone();
            self.reporting = Task::spawn(ui, move |_| workspace.update_reports()).awaited(ui);
        }
    }
}

impl Drop for Decisions {
    fn drop(&mut self) {
        if (self.reports_are_due || self.reporting.is_running())
            && let Err(error) = self.workspace.update_reports()
        {
            eprintln!("error: {error}");
        }
    }
}
