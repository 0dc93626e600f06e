//! Snapshots are steered by the environment, so a test runs itself again for each step, in a package of its own.

use std::path::PathBuf;
use std::process::Command;

use tilepane::Backend;
use tilepane::testing::{Harness, Snapshot};

use crate::support::panic_message;

const STAGE: &str = "SNAPSHOT_STAGE";

/// Calls `stage` with 0, 1 and so on, each time in a process with the next of these values of `UPDATE_SNAPSHOTS`.
/// `test` is the caller's own name.
pub(crate) fn stages(test: &str, updates: &[&str], stage: impl FnOnce(usize)) {
    if let Ok(number) = std::env::var(STAGE) {
        return stage(number.parse().unwrap());
    }
    let package = tempfile::tempdir().unwrap();
    for (number, update) in updates.iter().enumerate() {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.arg(format!("::{test}")).env("CARGO_MANIFEST_DIR", package.path());
        command.env(STAGE, number.to_string()).env("UPDATE_SNAPSHOTS", update).env("RUST_BACKTRACE", "0");
        let output = command.env_remove("NEXTEST_RUN_ID").output().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        let last_panic = printed.rsplit("panicked at").next().unwrap();
        assert!(
            output.status.success() && printed.contains(" 1 passed"),
            "stage {number} failed at{last_panic}"
        );
    }
}

/// Records the baselines with `false`, and then tests with `true`.
pub(crate) fn before_and_after(test: &str, stage: impl FnOnce(bool)) {
    stages(test, &["1", "0"], |number| stage(number == 1));
}

pub(crate) fn file(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("tests/snapshots").join(name)
}

pub(crate) fn harness<'view, S>(
    state: S,
    view: impl FnMut(&mut S, &mut tilepane::Ui) + 'view,
) -> Harness<'view, S> {
    Harness::new(state, view).size(320, 200).backend(Backend::Cpu)
}

/// The lines of a failure's message between its summary and its files.
pub(crate) fn explanation(take: impl FnOnce()) -> Vec<String> {
    let message = panic_message(take);
    let lines = message.lines().skip(1).map(str::trim).take_while(|line| !line.starts_with("baseline:"));
    lines.map(str::to_owned).collect()
}

/// A line without its ` at file:line`.
pub(crate) fn unlocated(line: &str) -> String {
    let Some((before, after)) = line.split_once(" at tests/") else { return line.to_owned() };
    format!("{before}{}", after.find(": ").map_or("", |end| &after[end..]))
}

/// The causes that a snapshot fails with, without their locations.
pub(crate) fn causes_of(take: impl FnOnce()) -> Vec<String> {
    explanation(take).iter().filter(|line| !line.ends_with('.')).map(|line| unlocated(line)).collect()
}

/// Records the snapshot, or if the view `is_edited`, expects it to fail for just these causes.
#[track_caller]
pub(crate) fn expect<S>(
    is_edited: bool,
    app: &mut Harness<S>,
    snapshot: impl Into<Snapshot>,
    causes: &[&str],
) {
    if is_edited { assert_eq!(causes_of(|| app.snapshot(snapshot)), causes) } else { app.snapshot(snapshot) }
}

/// The size and the title of each group in the report.
pub(crate) fn groups() -> Vec<(usize, String)> {
    let report = std::fs::read_to_string(file("report.html")).unwrap();
    let group = |rest: &str| {
        let (count, title) = rest.split_once("</summary>").unwrap().0.split_once("</b>").unwrap();
        (count.parse().unwrap(), title.split("; ").map(unlocated).collect::<Vec<_>>().join("; "))
    };
    report.split("<summary><b>").skip(1).map(group).collect()
}

/// Forgets the failures so far.
pub(crate) fn clear_failures() {
    let paths = std::fs::read_dir(file("")).unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.to_string_lossy().ends_with(".new.png"))
        .for_each(|path| std::fs::remove_file(path).unwrap());
}
