//! Reads a repository through `git`. None of the programs that its settings may name is run.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use super::diff::{self, FileDiff};

pub(super) struct Commit {
    pub(super) hash: String,
    pub(super) author: String,
    pub(super) date: String,
    /// The branches and tags that point at it.
    pub(super) names: String,
    pub(super) subject: String,
}

/// What a commit says below its subject, and what it changes from its first parent.
pub(super) struct Details {
    pub(super) body: String,
    pub(super) files: Vec<FileDiff>,
}

fn log(folder: &Path, arguments: &[&str]) -> Result<Child, String> {
    let mut git = Command::new("git");
    git.arg("-C").arg(folder).args(["log", "-z", "--no-color", "--no-show-signature", "--encoding=UTF-8"]);
    git.args(arguments).arg("--").env("GIT_NO_LAZY_FETCH", "1");
    let piped = git.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    piped.spawn().map_err(|error| format!("Cannot run git: {error}"))
}

fn finish(git: Child) -> Result<Vec<u8>, String> {
    let output = git.wait_with_output().map_err(|error| format!("Cannot read from git: {error}"))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    Err(format!("Git says: {}", String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ")))
}

/// Hands over the commits, newest first, for as long as `take` returns true.
pub(super) fn commits(folder: &Path, mut take: impl FnMut(Commit) -> bool) -> Result<(), String> {
    let mut git = log(folder, &["--format=%H%n%aN%n%ad%n%D%n%s", "--date=format:%Y-%m-%d %H:%M"])?;
    for record in git.stdout.take().into_iter().flat_map(|output| BufReader::new(output).split(0)) {
        let record = record.map_err(|error| format!("Cannot read from git: {error}"))?;
        let record = String::from_utf8_lossy(&record);
        let mut fields = record.splitn(5, '\n');
        let [hash, author, date, names, subject] = [(); 5].map(|()| fields.next().unwrap_or_default().into());
        if !take(Commit { hash, author, date, names, subject }) {
            break;
        }
    }
    finish(git).map(drop)
}

pub(super) fn details(folder: &Path, hash: &str) -> Result<Details, String> {
    let options = "-1 --format=%b --numstat --patch --root --find-renames --diff-merges=first-parent --no-relative \
                   --no-ext-diff --no-textconv --submodule=short";
    let output = finish(log(folder, &options.split(' ').chain([hash]).collect::<Vec<_>>())?)?;
    let output = String::from_utf8_lossy(&output);
    let (body, changes) = output.split_once('\0').unwrap_or((&output, ""));
    Ok(Details { body: body.trim_end().into(), files: diff::parse(changes.trim_start_matches('\n')) })
}
