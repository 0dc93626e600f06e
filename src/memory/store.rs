//! One file of a memory. It is looked at again before each write, since other programs may have written it.

use std::path::{Path, PathBuf};

use super::datum::Datum;
use super::disk;
use super::format::{Reading, SavedWindow, Schema};
use super::problem::MemoryError;

/// What is to be saved.
pub(super) struct Snapshot {
    pub(super) value: Datum,
    pub(super) window: SavedWindow,
}

pub(super) struct Store {
    path: PathBuf,
    schema: Schema,
    /// The value as this program last loaded or saved it.
    pub(super) value: Option<Datum>,
    /// The window likewise, if the file is known to hold both.
    window: Option<SavedWindow>,
    /// What the user has yet to be told.
    pub(super) problems: Vec<MemoryError>,
}

impl Store {
    pub(super) fn open(path: PathBuf, schema: Schema) -> (Self, Reading) {
        let mut store = Self { path, schema, value: None, window: None, problems: Vec::new() };
        let file = disk::resolve(&store.path);
        disk::remove_leftovers(&file);
        let (reading, cleared) = store.inspect(&file);
        store.problems.extend(cleared.err());
        store.window = reading.window.filter(|_| reading.fault.is_none());
        (store, reading)
    }

    /// Reads the file, and sets it aside unless all of it could be read. Also says whether it may now be replaced.
    fn inspect(&mut self, file: &Path) -> (Reading, Result<(), MemoryError>) {
        let reading = match disk::read(file) {
            Ok(bytes) => bytes.map(|bytes| self.schema.read(&bytes)).unwrap_or_default(),
            Err(error) => Reading { fault: Some(error.to_string()), ..Reading::default() },
        };
        let (Some(cause), path) = (reading.fault.clone(), self.path.clone()) else {
            return (reading, Ok(()));
        };
        let Ok(kept_as) = disk::set_aside(file) else {
            return (reading, Err(MemoryError::Unreadable { path, cause }));
        };
        self.problems.push(MemoryError::SetAside { path, kept_as, cause });
        (reading, Ok(()))
    }

    /// Writes nothing if nothing has changed.
    pub(super) fn save(&mut self, Snapshot { value, window }: Snapshot) -> Result<(), MemoryError> {
        let is_same = self.value.as_ref() == Some(&value);
        if is_same && self.window == Some(window) {
            return Ok(());
        }
        let file = disk::resolve(&self.path);
        let (found, cleared) = self.inspect(&file);
        cleared?;
        // An instance whose window has only moved must not undo what another has saved.
        let newest = found.value.as_ref().filter(|_| is_same).unwrap_or(&value);
        let bytes = self.schema.write(newest, window);
        let written = bytes.and_then(|bytes| disk::replace(&file, &bytes).map_err(|error| error.to_string()));
        written.map_err(|cause| self.unsaved(cause))?;
        (self.value, self.window) = (Some(value), Some(window));
        Ok(())
    }

    fn unsaved(&self, cause: String) -> MemoryError {
        MemoryError::Unsaved { path: self.path.clone(), cause }
    }
}
