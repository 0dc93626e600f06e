//! What the program does with no window.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;

use clap::Args;
use tilepane::testing::review::{Failure, FailureGroup, group};

use crate::unused::{self, Options};
use crate::wording::{capitalized, counted};
use crate::workspace::{Verdict, Workspace};

/// The exit code.
#[derive(Clone, Copy)]
pub(crate) enum Status {
    Done = 0,
    Found = 1,
    Error = 2,
    Unknown = 3,
}

#[derive(Args)]
#[group(required = true, multiple = true)]
pub(crate) struct Choice {
    /// Snapshots, by the names that `list` prints or by the paths of their files
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// All the snapshots of a group, by the id that `list` prints. May be repeated
    #[arg(long, value_name = "ID")]
    group: Vec<String>,
    /// Every failed snapshot
    #[arg(long, conflicts_with_all = ["names", "group"])]
    all: bool,
}

/// Unlike `println!`, it goes on when the reader has gone, as `head` does.
fn say(line: impl Display) {
    _ = writeln!(std::io::stdout(), "{line}");
}

/// It comes from the files' contents, so it never stands for other pictures than those that were listed.
fn id(group: &FailureGroup) -> String {
    let mut hasher = DefaultHasher::new();
    group.failures.hash(&mut hasher);
    format!("{:08x}", hasher.finish() >> 32)
}

pub(crate) fn list(workspace: &Workspace, names_only: bool) -> Result<Status, String> {
    let failures = workspace.failures(&[])?;
    let status = if failures.is_empty() { Status::Done } else { Status::Found };
    if names_only {
        failures.iter().for_each(|failure| say(workspace.name_of(failure)));
        return Ok(status);
    }
    let groups = group(&failures);
    for group in &groups {
        say(format_args!("{}  {}", id(group), capitalized(&group.title)));
        for failure in &group.failures {
            say(format_args!("    {}", workspace.name_of(failure)));
            let cause = failure.causes().first().map(ToString::to_string);
            if let Some(cause) = cause.filter(|cause| !group.title.contains(cause)) {
                say(format_args!("        {cause}"));
            }
        }
        say("");
    }
    match failures.len() {
        0 => say("No snapshot has failed."),
        count => {
            say(format_args!("{} in {}.", counted(count, "failed snapshot"), counted(groups.len(), "group")))
        }
    }
    Ok(status)
}

/// One wrong word is an error for all of them, so that nothing is done by halves.
fn chosen(workspace: &Workspace, choice: &Choice) -> Result<Vec<Failure>, String> {
    let failures = workspace.failures(&[])?;
    if choice.all {
        return Ok(failures);
    }
    let (groups, mut chosen) = (group(&failures), HashSet::new());
    for wanted in &choice.group {
        let group = groups.iter().find(|group| id(group) == *wanted).ok_or_else(|| {
            format!("no group has the id {wanted}. An id changes with the group's files, so run `list` again")
        })?;
        chosen.extend(&group.failures);
    }
    for word in &choice.names {
        match &workspace.find(&failures, word)[..] {
            [one] => _ = chosen.insert(one),
            [] => {
                return Err(format!(
                    "no failed snapshot is named {word:?}. `list` shows those that are there"
                ));
            }
            several => {
                let paths: String =
                    several.iter().map(|it| format!("\n  {}", it.new_path().display())).collect();
                return Err(format!(
                    "several failed snapshots are named {word:?}. Give one of these:{paths}"
                ));
            }
        }
    }
    Ok(failures.iter().filter(|failure| chosen.contains(failure)).cloned().collect())
}

pub(crate) fn decide(workspace: &Workspace, choice: &Choice, verdict: Verdict) -> Result<Status, String> {
    let (failures, mut status) = (chosen(workspace, choice)?, Status::Done);
    if failures.is_empty() {
        say("No snapshot has failed.");
    }
    for failure in &failures {
        let (name, done) = (workspace.name_of(failure), verdict.participle());
        match verdict.carry_out(failure) {
            Ok(_) => say(format_args!("{} {name}", capitalized(done))),
            Err(error) => {
                eprintln!("error: {name} was not {done}: {error}");
                status = Status::Error;
            }
        }
    }
    workspace.update_reports()?;
    Ok(status)
}

/// Standard output has only the paths, for other programs to read.
pub(crate) fn unused(workspace: &Workspace, options: &Options, removes: bool) -> Result<Status, String> {
    let show_progress = |line: &str| {
        eprintln!("{line}");
        true
    };
    let found = match unused::find(workspace, options, show_progress) {
        Ok(found) => found,
        Err(reason) => {
            eprintln!("error: which baselines are unused cannot be known: {reason}");
            return Ok(Status::Unknown);
        }
    };
    for (baseline, doubt) in &found.kept {
        eprintln!("Kept {}: no test used it, but {doubt}", baseline.path().display());
    }
    for baseline in &found.unused {
        if removes {
            baseline.remove().map_err(|error| error.to_string())?;
        }
        say(baseline.path().display());
    }
    let count = counted(found.unused.len(), "unused baseline");
    match (found.unused.is_empty(), removes) {
        (true, _) => eprintln!("No baseline is known to be unused."),
        (_, true) => eprintln!("Removed {count}."),
        (_, false) => {
            eprintln!("Found {count}. `unused --remove` deletes them.");
            return Ok(Status::Found);
        }
    }
    workspace.update_reports()?;
    Ok(Status::Done)
}
