//! Runs every test of a package, and makes sure that each one ran to its end.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tilepane::testing::review::UsageLog;

use super::super::wording::counted;
use super::super::workspace::cargo;
use super::Options;

type Progress<'a> = &'a mut dyn FnMut(&str) -> bool;

/// Refuses all but the options that are known to leave no test out.
pub(super) fn check_options(words: &[String]) -> Result<(), String> {
    const SWITCHES: [&str; 7] = ["--release", "--locked", "--offline", "--frozen", "--quiet", "-q", "-r"];
    const WITH_VALUE: [&str; 4] = ["--profile", "--target-dir", "--jobs", "-j"];
    let mut words = words.iter();
    while let Some(word) = words.next() {
        match word.split_once('=') {
            None if SWITCHES.contains(&&**word) => {}
            None if WITH_VALUE.contains(&&**word) => _ = words.next(),
            Some((option, _)) if WITH_VALUE.contains(&option) => {}
            _ => {
                let known = [&SWITCHES[..], &WITH_VALUE].concat().join(", ");
                return Err(format!("`{word}` could leave tests out. The options that cannot are {known}"));
            }
        }
    }
    Ok(())
}

/// What the test programs of one `cargo test` printed about themselves.
#[derive(Default)]
struct Tally {
    started: usize,
    ended: usize,
    ignored: usize,
    filtered: usize,
}

impl Tally {
    fn read(&mut self, line: &str) {
        let words: Vec<_> = line.split([' ', ';']).collect();
        let before = |word| {
            words.windows(2).find(|pair| pair[1] == word).and_then(|pair| pair[0].parse::<usize>().ok())
        };
        if line.contains("test result: ") {
            self.ended += 1;
            self.ignored += before("ignored").unwrap_or(0);
            self.filtered += before("filtered").unwrap_or(0);
        } else if words.len() == 3 && words[0] == "running" && before("test").or(before("tests")).is_some() {
            self.started += 1;
        }
    }
}

fn run(mut command: Command, progress: Progress) -> Result<Tally, String> {
    let failed = |error| format!("cargo cannot be run: {error}");
    let (output, input) = std::io::pipe().map_err(failed)?;
    command.stdin(std::process::Stdio::null()).stderr(input.try_clone().map_err(failed)?).stdout(input);
    let mut child = command.spawn().map_err(failed)?;
    // The command holds the pipe open.
    drop(command);
    let mut tally = Tally::default();
    for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        tally.read(line.trim_end());
        if !progress(line.trim_end()) {
            _ = child.kill();
            break;
        }
    }
    let status = child.wait().map_err(failed)?;
    if !status.success() {
        Err(format!("the tests failed, did not build or were interrupted ({status})"))
    } else if tally.started != tally.ended {
        Err("a test program ended before its last test".into())
    } else if tally.filtered > 0 {
        Err(format!("the run was filtered, which left out {}", counted(tally.filtered, "test")))
    } else {
        Ok(tally)
    }
}

/// Names every target, since `cargo test` passes over examples, and in silence over those that lack a feature.
fn selection(target: &Value, has_all_features: bool) -> Vec<&str> {
    let name = target["name"].as_str().unwrap_or_default();
    match target["kind"][0].as_str().unwrap_or_default() {
        _ if !has_all_features && target["required-features"].as_array().is_some_and(|it| !it.is_empty()) => {
            vec![]
        }
        "custom-build" => vec![],
        "bench" if target["test"] != true => vec![],
        "bench" => vec!["--bench", name],
        "bin" => vec!["--bin", name],
        "example" => vec!["--example", name],
        "test" => vec!["--test", name],
        _ => vec!["--lib"],
    }
}

pub(super) fn all_tests(
    package: &Value,
    manifest: &Path,
    options: &Options,
    log: &UsageLog,
    progress: Progress,
) -> Result<(), String> {
    let targets = || package["targets"].as_array().into_iter().flatten();
    let features = package["features"].as_object().into_iter().flat_map(|features| features.keys());
    let is_default = |name: &str| {
        name == "default"
            || package["features"]["default"].as_array().is_some_and(|on| on.iter().any(|it| it == name))
    };
    // A test may need a feature to be off as well as on.
    let has_others = features.into_iter().any(|name| !is_default(name));
    for has_all_features in has_others.then_some(false).into_iter().chain([true]) {
        let cargo_test = |selection: &[&str]| {
            let mut command = cargo();
            command.arg("test").arg("--manifest-path").arg(manifest).args(["--color", "never"]);
            command.args(["--package", package["id"].as_str().unwrap_or_default()]).args(&options.cargo);
            command.args(has_all_features.then_some("--all-features")).args(selection);
            log.attach(command.env_remove("UPDATE_SNAPSHOTS"));
            command
        };
        let explain = |reason: String| match has_all_features && has_others {
            true => format!("with all features on, {reason}"),
            false => reason,
        };
        let selected: Vec<_> = targets().flat_map(|target| selection(target, has_all_features)).collect();
        let mut command = cargo_test(&selected);
        command.args(options.include_ignored.then_some(["--", "--include-ignored"]).into_iter().flatten());
        let ignored = run(command, progress).map_err(explain)?.ignored;
        if ignored > 0 && !options.disregard_ignored {
            return Err(format!(
                "the run ignored {}. Run them too with --include-ignored, or if they take no snapshots, say so \
                 with --disregard-ignored",
                counted(ignored, "test")
            ));
        }
        // An ignored doctest is no test, but a block of code that need not compile.
        if targets().any(|target| target["doctest"] == true) {
            run(cargo_test(&["--doc"]), progress).map_err(explain)?;
        }
    }
    Ok(())
}
