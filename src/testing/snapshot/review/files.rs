//! Reads and writes files that a running test may be replacing.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::super::report::write_whole;

/// Why a snapshot's files could not be read or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// Something else has written or removed the file since it was read, so it was left alone.
    #[error("{} has changed since it was read", .0.display())]
    Changed(PathBuf),
    /// The new picture or text cannot be a baseline.
    #[error("{} is corrupt. Reject it, and run its test again", .0.display())]
    Corrupt(PathBuf),
    /// The system refused.
    #[error("{}: {source}", .path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

pub(super) fn failed(path: &Path) -> impl Fn(io::Error) -> ReviewError {
    |source| ReviewError::Io { path: path.to_owned(), source }
}

/// Takes a file that is not there for `None`.
pub(super) fn if_found<T>(path: &Path, result: io::Result<T>) -> Result<Option<T>, ReviewError> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(failed(path)),
    }
}

pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, ReviewError> {
    if_found(path, std::fs::read(path))
}

/// Removes the file if there are no bytes.
pub(super) fn write(path: &Path, bytes: Option<&[u8]>) -> Result<(), ReviewError> {
    match bytes {
        Some(bytes) => write_whole(path, bytes).map_err(failed(path)),
        None => if_found(path, std::fs::remove_file(path)).map(drop),
    }
}

/// A file's length and time, which show most changes without reading it.
pub(super) type Stamp = Option<(u64, Option<SystemTime>)>;

pub(super) fn stamp(path: &Path) -> Stamp {
    path.metadata().ok().map(|about| (about.len(), about.modified().ok()))
}

/// A file as it was when it was read, or that it was not there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Seen {
    pub(super) path: PathBuf,
    pub(super) digest: Option<u64>,
}

impl Seen {
    pub(super) fn new(path: PathBuf, bytes: Option<&[u8]>) -> Self {
        let digest = bytes.map(|bytes| {
            let mut hasher = DefaultHasher::new();
            bytes.hash(&mut hasher);
            hasher.finish()
        });
        Self { path, digest }
    }

    /// The same bytes again, or an error.
    pub(super) fn read(&self) -> Result<Option<Vec<u8>>, ReviewError> {
        let bytes = read(&self.path)?;
        match Self::new(self.path.clone(), bytes.as_deref()) == *self {
            true => Ok(bytes),
            false => Err(ReviewError::Changed(self.path.clone())),
        }
    }
}
