//! What the user has arranged, as a JSON file. Each part carries its own version.

use std::io::ErrorKind;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tilepane::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) columns: TableState,
    pub(crate) load: PlotState,
    pub(crate) memory: PlotState,
    pub(crate) network: PlotState,
}

impl Settings {
    /// A file that is not there yet gives the defaults.
    pub(crate) fn load(path: &Path) -> Result<Self, String> {
        let refuse = |cause: &dyn std::fmt::Display| format!("{} cannot be read: {cause}", path.display());
        match std::fs::read_to_string(path) {
            Ok(text) => {
                serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|cause| refuse(&cause))
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Self::default()),
            Err(cause) => Err(refuse(&cause)),
        }
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), String> {
        let written =
            serde_json::to_vec_pretty(self).map_err(Into::into).and_then(|json| std::fs::write(path, json));
        written.map_err(|cause| format!("{} cannot be written: {cause}", path.display()))
    }
}
