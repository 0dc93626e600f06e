//! Notices two tests that use one snapshot, which would otherwise overwrite each other's baseline.
//!
//! Cargo runs each test binary, and nextest each test, in a process of its own. Their claims meet in a
//! file in the build folder, named after the run that they belong to. A search for unused baselines also has them
//! written to a log of its own.

use std::fs::{DirEntry, File};
use std::io::{self, Read, Write};
use std::panic::Location;
use std::path::Path;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use crate::testing::runner;

/// The variable that names that log.
pub(super) const USAGE_LOG: &str = "TILEPANE_SNAPSHOT_LOG";

#[derive(PartialEq)]
pub(super) enum Claim {
    First,
    /// The same test has used the snapshot before, at this call site.
    Again(String),
}

impl Claim {
    /// What to do about a picture or a text that differs.
    pub(super) fn advice(&self, kind: &str) -> String {
        match self {
            Self::First => format!(
                "To accept the new {kind}, use `tilepane-review`, or run the test again with UPDATE_SNAPSHOTS=1."
            ),
            Self::Again(first) => {
                format!("This test already took this snapshot, at {first}. Give each {kind} its own name.")
            }
        }
    }
}

/// What the processes of one run of the tests have in common, where that can be known.
static RUN: LazyLock<Option<String>> = LazyLock::new(|| {
    // Field 22 of a process's status is its start time, which tells it from an earlier one with its id.
    let field = |process: &str, number: usize| {
        let status = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
        Some(status.rsplit_once(')')?.1.split_whitespace().nth(number - 3)?.to_owned())
    };
    std::env::var("NEXTEST_RUN_ID").ok().or_else(|| {
        let parent = field("self", 4)?;
        let is_cargo = std::fs::read_to_string(format!("/proc/{parent}/comm")).ok()?.trim() == "cargo";
        Some(format!("{parent} {}", field(&parent, 22).filter(|_| is_cargo)?))
    })
});

/// The test and the call site that claimed `key`.
fn find(claims: &str, key: &str) -> Option<(String, String)> {
    let rest = claims.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('\t'))?;
    rest.split_once('\t').map(|(test, site)| (test.to_owned(), site.to_owned()))
}

fn remove_old_runs(folder: &Path) -> io::Result<()> {
    const DAY: Duration = Duration::from_secs(24 * 60 * 60);
    let is_old = |entry: &DirEntry| {
        entry
            .metadata()
            .and_then(|about| about.modified())
            .is_ok_and(|time| time.elapsed().unwrap_or_default() > DAY)
    };
    // Another run may be removing the same ones.
    std::fs::read_dir(folder)?
        .flatten()
        .filter(is_old)
        .for_each(|entry| _ = std::fs::remove_file(entry.path()));
    Ok(())
}

/// Adds `line` to the run's file, unless another process has claimed `key`.
fn claim_in_run(run: &str, key: &str, line: &str) -> io::Result<Option<(String, String)>> {
    let program = std::env::current_exe()?;
    let build_folder = program
        .ancestors()
        .nth(2)
        .filter(|folder| folder.join("deps").is_dir())
        .ok_or(io::ErrorKind::NotFound)?;
    let folder = build_folder.join("tilepane-snapshot-claims");
    std::fs::create_dir_all(&folder)?;
    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(folder.join(run.replace(|c: char| !c.is_alphanumeric(), "-")))?;
    file.lock()?;
    let mut claims = String::new();
    if file.read_to_string(&mut claims)? == 0 {
        remove_old_runs(&folder)?;
    }
    find(&claims, key)
        .map_or_else(|| file.write_all(line.as_bytes()).map(|()| None), |earlier| Ok(Some(earlier)))
}

/// The same line for every spelling of a file's path.
pub(super) fn identity(baseline: &Path) -> String {
    format!("{:?}", baseline.canonicalize().as_deref().unwrap_or(baseline)).to_lowercase()
}

/// An error fails the test, since a baseline that the log lacks could be deleted.
fn log_usage(baseline: &Path) -> Result<(), String> {
    let Some(log) = std::env::var_os(USAGE_LOG).filter(|log| !log.is_empty()) else { return Ok(()) };
    let append = || {
        let mut file = File::options().read(true).append(true).create(true).open(&log)?;
        file.lock()?;
        file.write_all(format!("{}\n", identity(baseline)).as_bytes())
    };
    append().map_err(|error| format!("cannot write {}, which {USAGE_LOG} names: {error}", log.display()))
}

pub(super) fn claim(baseline: &Path, site: &Location) -> Result<Claim, String> {
    static IN_PROCESS: Mutex<String> = Mutex::new(String::new());
    log_usage(baseline)?;
    // Names that differ only in case are one file on macOS and Windows.
    let key = format!("{baseline:?}").to_lowercase();
    let test = match runner::test() {
        Some(name) => format!("`{name}` in `{}`", runner::binary()),
        None => format!("the code at {site}"),
    };
    let line = format!("{key}\t{test}\t{site}\n");

    let mut in_process = IN_PROCESS.lock().unwrap_or_else(PoisonError::into_inner);
    let earlier = find(&in_process, &key).or_else(|| {
        // Without a build folder to write in, only this process's tests are compared.
        let earlier = RUN.as_ref().and_then(|run| claim_in_run(run, &key, &line).ok().flatten());
        in_process.push_str(if earlier.is_none() { &line } else { "" });
        earlier
    });
    match earlier {
        None => Ok(Claim::First),
        Some((owner, first_site)) if owner == test => Ok(Claim::Again(first_site)),
        Some((owner, owners_site)) => Err(format!(
            "two tests claim this name: {owner} at {owners_site}, and {test} at {site}. Give each its own"
        )),
    }
}
