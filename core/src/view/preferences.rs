//! The system's settings, for a view.

use super::ui::Ui;
use crate::host::SystemSettings;
use crate::tree::Reads;

impl Ui<'_> {
    /// What the user has chosen in the system's settings. The view runs again when that changes.
    ///
    /// ```
    /// # use tilepane_core::{Color, Element, Painted, Styled, Ui};
    /// fn swatch(ui: &mut Ui) {
    ///     let accent = ui.system_settings().accent.unwrap_or(Color::BLUE);
    ///     Element::new().size(16, 16).background(accent).show(ui, |_| ());
    /// }
    /// ```
    pub fn system_settings(&self) -> SystemSettings {
        self.tree.system_settings()
    }

    /// Whether the system is set to dark. The view runs again when that changes.
    pub fn prefers_dark(&self) -> bool {
        self.system_settings().dark
    }

    /// Whether motion is reduced, by the program's choice or else the system's. The view runs again when that changes.
    pub fn reduced_motion(&mut self) -> bool {
        self.tree.listen().reads |= Reads::MOTION;
        self.tree.window.reduced_motion
    }

    /// While on, transitions, springs and scrolling end at once, and keyframes hold still. `None` follows the system,
    /// as a window does at first.
    pub fn set_reduced_motion(&mut self, reduced: impl Into<Option<bool>>) {
        self.tree.set_reduced_motion(reduced);
    }
}
