//! What the file holds.

use serde::{Deserialize, Serialize};
use tilepane_core::check_version;
use tilepane_core::desktop::WindowPlacement;
use tilepane_core::tree::Zoom;

use super::datum::Datum;

const VERSION: u64 = 1;
const VERSION_KEY: &str = "memory_version";

/// What is known of the value's type, without naming it.
pub(super) struct Schema {
    /// The program's own.
    pub(super) version: u64,
    /// The value that the program starts with, for the fields that a file lacks.
    pub(super) initial: Datum,
    /// Why it is not a value of the type.
    pub(super) check: fn(&Datum) -> Result<(), String>,
}

/// What is kept of the main window.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SavedWindow {
    pub(crate) placement: WindowPlacement,
    pub(crate) zoom: f32,
}

/// The parts of a file that could be read.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) value: Option<Datum>,
    pub(super) window: Option<SavedWindow>,
    /// Why the rest could not.
    pub(super) fault: Option<String>,
}

#[derive(Serialize)]
struct Saved<'a> {
    memory_version: u64,
    value_version: u64,
    window: WindowPlacement,
    zoom: f32,
    value: &'a Datum,
}

impl Schema {
    /// The bytes of a file, which have been read once to see that they can be, and the value that this gave.
    pub(super) fn write(
        &self,
        value: &Datum,
        SavedWindow { placement: window, zoom }: SavedWindow,
    ) -> Result<(Vec<u8>, Option<Datum>), String> {
        let saved = Saved { memory_version: VERSION, value_version: self.version, window, zoom, value };
        let mut bytes = serde_json::to_vec_pretty(&saved).map_err(|error| error.to_string())?;
        bytes.push(b'\n');
        let Reading { value, fault, .. } = self.read(&bytes);
        fault.map_or(Ok((bytes, value)), |fault| Err(format!("the value could not be read back: {fault}")))
    }

    pub(super) fn read(&self, bytes: &[u8]) -> Reading {
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let parts = serde_json::from_slice(json)
            .map_err(|error| error.to_string())
            .and_then(|file| self.parts(&file));
        parts.unwrap_or_else(|fault| Reading { fault: Some(fault), ..Reading::default() })
    }

    fn parts(&self, file: &Datum) -> Result<Reading, String> {
        // The bare value, as a program wrote it before it had a memory.
        if file.get(VERSION_KEY).is_none() && file.has_fields_of(&self.initial) {
            return Ok(Reading { value: Some(self.complete(file)?), ..Reading::default() });
        }
        let part = |key| file.get(key).ok_or_else(|| format!("it has no `{key}`"));
        let version = |key, what, newest| {
            check_version(part(key)?, what, newest).map_err(|error| format!("in `{key}`: {error}"))
        };
        version(VERSION_KEY, "the file", VERSION)?;
        let value =
            version("value_version", "the value", self.version).and_then(|_| self.complete(part("value")?));
        let window = window_in(file);
        let fault = value.as_ref().err().or(window.as_ref().err()).cloned();
        Ok(Reading { value: value.ok(), window: window.ok().flatten(), fault })
    }

    /// The type's own defaults come first, since it may leave out a field that has its default.
    fn complete(&self, value: &Datum) -> Result<Datum, String> {
        let mut value = value.clone();
        while let Err(refusal) = (self.check)(&value) {
            if !value.fill_from(&self.initial, &refusal) {
                return Err(refusal);
            }
        }
        Ok(value)
    }
}

fn window_in(file: &Datum) -> Result<Option<SavedWindow>, String> {
    let Some(window) = file.get("window") else { return Ok(None) };
    let placement = WindowPlacement::deserialize(window).map_err(|error| format!("in `window`: {error}"))?;
    let zoom =
        file.get("zoom").map_or(Ok(1.0), f32::deserialize).ok().filter(|zoom| Zoom::FACTORS.contains(zoom));
    let zoom = zoom.ok_or_else(|| format!("`zoom` is not a number within {:?}", Zoom::FACTORS))?;
    Ok(Some(SavedWindow { placement, zoom }))
}
