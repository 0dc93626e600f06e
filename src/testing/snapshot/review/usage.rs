//! Which baselines a run of the tests has used.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::super::claims::{USAGE_LOG, identity};
use super::super::report::BASELINE;
use super::files::{self, ReviewError, Seen};
use super::folder::Folder;
use super::undo::Undo;

/// A stored picture or text, as it was when [`Folder::baselines`] read it.
#[derive(Clone, Debug, PartialEq)]
pub struct Baseline {
    name: String,
    file: Seen,
    folder: Folder,
}

impl Baseline {
    pub(super) fn read(folder: &Folder, file: &str) -> Result<Self, ReviewError> {
        let bytes = files::read(&folder.file(file))?;
        let name = file.strip_suffix(BASELINE).unwrap_or(file).to_owned();
        Ok(Self { name, file: Seen::new(folder.file(file), bytes.as_deref()), folder: folder.clone() })
    }

    /// As `form.dark@1x` for a picture, and `form.txt` for a text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its file.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Whether the file is there, and still holds the same bytes.
    pub fn is_unchanged(&self) -> bool {
        matches!(self.file.read(), Ok(Some(_)))
    }

    /// Deletes the file.
    ///
    /// # Errors
    /// If it has changed since it was read, or cannot be deleted.
    pub fn remove(&self) -> Result<Undo, ReviewError> {
        let replaced = Some(self.file.read()?);
        self.folder.remove_report();
        files::write(self.path(), None)?;
        let baseline = Seen::new(self.path().to_owned(), None);
        Ok(Undo { folder: self.folder.clone(), baseline, replaced, evidence: Vec::new() })
    }
}

/// A file in which tests note each baseline that they use.
#[derive(Debug)]
pub struct UsageLog {
    file: PathBuf,
}

impl UsageLog {
    /// `file` has to be an absolute path, since each package's tests run in its own folder, and empty or not there.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into() }
    }

    /// Has the tests that this command runs write to the log. One that cannot fails.
    pub fn attach(&self, command: &mut Command) {
        command.env(USAGE_LOG, &self.file);
    }

    /// Those of `baselines` that are not in the log. They are only unused if every test ran and passed, which is
    /// for the caller to make sure of.
    ///
    /// # Errors
    /// If the log cannot be read.
    pub fn unused(&self, baselines: &[Baseline]) -> Result<Vec<Baseline>, ReviewError> {
        let log = files::read(&self.file)?.unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let used: HashSet<_> = log.lines().collect();
        Ok(baselines.iter().filter(|baseline| !used.contains(&*identity(baseline.path()))).cloned().collect())
    }
}
