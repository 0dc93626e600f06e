//! Finds the baselines that no test uses. One that is listed wrongly is lost data, so every doubt counts for it.

mod mentions;
mod run;

use clap::Args;
use tilepane::testing::review::{Baseline, UsageLog};

use super::workspace::Workspace;
use mentions::Mentions;

#[derive(Args, Clone, Default)]
pub(crate) struct Options {
    /// Runs the `#[ignore]`d tests too
    #[arg(long)]
    pub(crate) include_ignored: bool,
    /// Takes your word that the `#[ignore]`d tests use no baseline of their own
    #[arg(long, conflicts_with = "include_ignored")]
    pub(crate) disregard_ignored: bool,
    /// Options for `cargo test` that leave no test out, such as --release or --locked
    #[arg(last = true, value_name = "CARGO OPTIONS")]
    pub(crate) cargo: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Found {
    pub(crate) unused: Vec<Baseline>,
    /// Those that no test used here, each with the reason why one may elsewhere.
    pub(crate) kept: Vec<(Baseline, String)>,
}

/// Runs the tests, and gives each line that they print to `progress`, which stops them with `false`. The error says
/// why nothing can be known.
pub(crate) fn find(
    workspace: &Workspace,
    options: &Options,
    mut progress: impl FnMut(&str) -> bool,
) -> Result<Found, String> {
    run::check_options(&options.cargo)?;
    let file =
        tempfile::NamedTempFile::new().map_err(|error| format!("cannot make a temporary file: {error}"))?;
    let log = UsageLog::new(file.path());
    let mut candidates = Vec::new();
    for member in &workspace.members {
        let (Some(package), Some(manifest)) = (&member.package, member.manifest()) else {
            return Err("a --folder has no tests to run. Run this in the package, without that option".into());
        };
        // They are read first, so that one which arrives during the run is not among them.
        let baselines = member.folder.baselines().map_err(|error| error.to_string())?;
        if baselines.is_empty() {
            continue;
        }
        if member.folder.path().is_symlink() {
            return Err(format!(
                "{} is a link, so other packages may share it",
                member.folder.path().display()
            ));
        }
        run::all_tests(package, manifest, options, &log, &mut progress)
            .map_err(|reason| format!("in `{}`, {reason}", member.name))?;
        candidates.push((member, manifest, baselines));
    }

    let mut found = Found::default();
    for (member, manifest, baselines) in candidates {
        let unused = log.unused(&baselines).map_err(|error| error.to_string())?;
        let used: Vec<_> = baselines.iter().filter(|it| !unused.contains(it)).collect();
        if used.is_empty() {
            return Err(format!(
                "no test of `{}` used any of its baselines. They may be another tool's, or the package's tilepane \
                 may be older than this program",
                member.name
            ));
        }
        let mentions = Mentions::under(manifest.parent().unwrap_or(manifest))?;
        for baseline in unused.into_iter().filter(Baseline::is_unchanged) {
            match mentions.doubt(&baseline, &used) {
                Some(doubt) => found.kept.push((baseline, doubt)),
                None => found.unused.push(baseline),
            }
        }
    }
    Ok(found)
}
