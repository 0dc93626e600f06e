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
    /// The value as the file then gave it, to tell when another has put its own there.
    own: Option<Datum>,
    /// Whether the program started without a value that was there, and may come back.
    has_missed_value: bool,
    /// What the user has yet to be told.
    pub(super) problems: Vec<MemoryError>,
}

impl Store {
    pub(super) fn open(path: PathBuf, schema: Schema) -> (Self, Reading) {
        let mut store = Self {
            path,
            schema,
            value: None,
            window: None,
            own: None,
            has_missed_value: false,
            problems: Vec::new(),
        };
        let file = disk::resolve(&store.path);
        disk::remove_leftovers(&file);
        let (reading, cleared) = store.inspect(&file);
        store.problems.extend(cleared.err());
        store.window = reading.window.filter(|_| reading.fault.is_none());
        store.own.clone_from(&reading.value);
        store.has_missed_value = reading.value.is_none() && reading.fault.is_some();
        (store, reading)
    }

    /// Reads the file, and sets it aside unless all of it could be read. Also says whether it may now be replaced.
    fn inspect(&mut self, file: &Path) -> (Reading, Result<(), MemoryError>) {
        let reading = match disk::read(file) {
            Ok(bytes) => bytes.map(|bytes| self.schema.read(&bytes)).unwrap_or_default(),
            Err(error) => Reading { fault: Some(error.to_string()), ..Reading::default() },
        };
        let cleared = reading.fault.clone().map_or(Ok(()), |cause| self.set_aside(file, cause));
        (reading, cleared)
    }

    fn set_aside(&mut self, file: &Path, cause: String) -> Result<(), MemoryError> {
        let path = self.path.clone();
        let Ok(kept_as) = disk::set_aside(file) else { return Err(MemoryError::Unreadable { path, cause }) };
        self.problems.push(MemoryError::SetAside { path, kept_as, cause });
        Ok(())
    }

    /// Keeps a file whose value this program has never had. Two instances can take turns all day, so of theirs only
    /// the last is kept.
    fn keep_other(&mut self, file: &Path) -> Result<(), MemoryError> {
        if !self.has_missed_value {
            return disk::keep_copy(file).map_err(|error| self.unsaved(error.to_string()));
        }
        self.set_aside(file, "it could be read only after the program had started".into())?;
        self.has_missed_value = false;
        Ok(())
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
        let kept = found.value.as_ref().filter(|_| is_same);
        let (bytes, written) =
            self.schema.write(kept.unwrap_or(&value), window).map_err(|cause| self.unsaved(cause))?;
        if !is_same && found.fault.is_none() && found.value.is_some() && found.value != self.own {
            self.keep_other(&file)?;
        }
        disk::replace(&file, &bytes).map_err(|error| self.unsaved(error.to_string()))?;
        if kept.is_none() {
            self.own = written;
        }
        (self.value, self.window) = (Some(value), Some(window));
        Ok(())
    }

    fn unsaved(&self, cause: String) -> MemoryError {
        MemoryError::Unsaved { path: self.path.clone(), cause }
    }
}
