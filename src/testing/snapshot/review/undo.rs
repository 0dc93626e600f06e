//! Takes back what was done to a snapshot's files.

use std::path::PathBuf;

use super::files::{self, ReviewError, Seen};
use super::folder::Folder;

/// The files that were replaced or removed, to put them back. They are kept in memory.
#[derive(Debug)]
pub struct Undo {
    pub(super) folder: Folder,
    /// The baseline as it was left, and what it held before if that is not the same.
    pub(super) baseline: Seen,
    pub(super) replaced: Option<Option<Vec<u8>>>,
    /// The new picture or text, and then the picture of the difference.
    pub(super) evidence: Vec<(PathBuf, Option<Vec<u8>>)>,
}

impl Undo {
    /// Puts the files back. If the test has failed again since, its newer picture stays.
    ///
    /// # Errors
    /// If something else has changed the baseline since, or a file cannot be written.
    pub fn undo(&self) -> Result<(), ReviewError> {
        // An attempt that failed half way has put it back already.
        let is_back = || files::read(&self.baseline.path).is_ok_and(|now| Some(now) == self.replaced);
        self.baseline.read().map(drop).or_else(|error| if is_back() { Ok(()) } else { Err(error) })?;
        self.folder.remove_report();
        if let Some(bytes) = &self.replaced {
            files::write(&self.baseline.path, bytes.as_deref())?;
        }
        match &self.evidence[..] {
            [(new, _), ..] if new.exists() && self.replaced.is_none() => Ok(()),
            // That difference is from the baseline which has just gone.
            [(new, _), rest @ ..] if new.exists() => {
                rest.iter().try_for_each(|(path, _)| files::write(path, None))
            }
            all => all.iter().rev().try_for_each(|(path, bytes)| files::write(path, bytes.as_deref())),
        }
    }
}
