//! What the user has arranged. Each part carries its own version.

use serde::{Deserialize, Serialize};
use tilepane::prelude::*;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) columns: TableState,
    pub(crate) load: PlotState,
    pub(crate) memory: PlotState,
    pub(crate) network: PlotState,
}
