//! A snapshot folder, and its report.

use std::path::{Path, PathBuf};

use super::super::report;
use super::files::{self, ReviewError};

/// A folder of baselines, with the files that their failures have left. It need not exist.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Folder {
    path: PathBuf,
}

impl Folder {
    /// The folder at this path.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into() }
    }

    /// Where the tests of the package in this folder keep their snapshots.
    pub fn of_package(package: impl AsRef<Path>) -> Self {
        Self::new(package.as_ref().join("tests").join("snapshots"))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `report.html` for the failures that are left, if any are. Accepting, rejecting and undoing only remove
    /// the old one, since writing it reads every failure's pictures.
    ///
    /// # Errors
    /// If the folder cannot be read or written.
    pub fn update_report(&self) -> Result<(), ReviewError> {
        let written = if self.path.is_dir() { report::write(&self.path).map(drop) } else { Ok(()) };
        written.map_err(|reason| files::failed(&self.path)(std::io::Error::other(reason)))
    }

    pub(super) fn remove_report(&self) {
        // One that is left is written again by `update_report`, which then has the error.
        _ = std::fs::remove_file(self.path.join("report.html"));
    }

    /// The file with this name, whose folders are parted by `/`.
    pub(super) fn file(&self, name: &str) -> PathBuf {
        name.split('/').fold(self.path.clone(), |path, part| path.join(part))
    }

    /// The names of all its files, in order. Links to folders are not followed.
    pub(super) fn file_names(&self) -> Result<Vec<String>, ReviewError> {
        let (mut names, mut folders) = (Vec::new(), vec![(self.path.clone(), String::new())]);
        while let Some((folder, prefix)) = folders.pop() {
            for entry in files::if_found(&folder, folder.read_dir())?.into_iter().flatten() {
                let entry = entry.map_err(files::failed(&folder))?;
                // A snapshot's name is text.
                let Ok(name) = entry.file_name().into_string() else { continue };
                match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    true => folders.push((entry.path(), format!("{prefix}{name}/"))),
                    false => names.push(format!("{prefix}{name}")),
                }
            }
        }
        names.sort();
        Ok(names)
    }
}
