//! The system's settings as a window has them, and what the program chooses in their place.

use super::{Dirty, Reads, Tree, WindowState};
use crate::host::SystemSettings;

#[derive(Clone, Debug, Default)]
pub(super) struct Preferences {
    system: SystemSettings,
    /// The program's choice. Without one the system decides.
    reduces_motion: Option<bool>,
    /// The owner's choice, when it was last passed on.
    owner_reduces_motion: Option<bool>,
}

impl Tree {
    /// What the host last passed on.
    pub fn system_settings(&self) -> SystemSettings {
        self.window.preferences.system
    }

    /// Passes on the system's settings. After a change the view runs, and skips no memo.
    pub fn set_system_settings(&mut self, settings: SystemSettings) {
        if std::mem::replace(&mut self.window.preferences.system, settings) != settings {
            self.shared_version += 1;
            self.request_run();
            self.update_motion();
        }
    }

    /// Passes on only the light or dark setting.
    pub fn set_prefers_dark(&mut self, dark: bool) {
        self.set_system_settings(SystemSettings { dark, ..self.system_settings() });
    }

    /// Makes transitions, layout animations and scrolling end at once, and holds keyframes still. `None` follows the
    /// system.
    pub fn set_reduced_motion(&mut self, reduced: impl Into<Option<bool>>) {
        self.window.preferences.reduces_motion = reduced.into();
        self.update_motion();
    }

    /// Takes over the preferences of the window that declares this one.
    pub(crate) fn follow_owner(&mut self, owner: &WindowState) {
        let (own, owner) = (&mut self.window.preferences, &owner.preferences);
        if std::mem::replace(&mut own.owner_reduces_motion, owner.reduces_motion) != owner.reduces_motion {
            self.set_reduced_motion(owner.reduces_motion);
        }
        self.set_system_settings(owner.system);
    }

    fn update_motion(&mut self) {
        let Preferences { system, reduces_motion, .. } = self.window.preferences;
        let reduced = reduces_motion.unwrap_or(system.reduced_motion);
        if std::mem::replace(&mut self.window.reduced_motion, reduced) != reduced {
            self.mark_everything(Dirty::STYLE);
            self.step_transitions();
            self.notify(Reads::MOTION);
        }
    }
}
