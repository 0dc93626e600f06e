//! How a view reaches the system's menu bar and its tray.

use super::ui::Ui;
use crate::host::NativePart;

impl Ui<'_> {
    /// Whether the system shows the menu bar, outside the window, as macOS does with the feature `native-menu`.
    pub fn has_native_menu_bar(&self) -> bool {
        self.input.has_native_menu_bar
    }

    /// Hands the enclosing [unseen](Self::unseen) box to the system. Say it in each run. `menu_bar` and `tray_icon`
    /// are made of this.
    ///
    /// The boxes inside become rows by their roles, names and values, and are clicked when those are chosen.
    pub fn set_native_part(&mut self, part: NativePart) {
        self.tree.set_native_part(part);
    }

    /// Whether the system shows the program's `tray_icon`. That is known a moment after the icon is first declared,
    /// and the view runs again when it changes.
    pub fn has_tray(&self) -> bool {
        self.input.has_tray
    }

    /// Hides the window if the program [has a tray](Self::has_tray), and says whether it did. The window comes back
    /// by itself if the icon goes, and otherwise with [`set_window_visible`](Self::set_window_visible). It does not
    /// hide for macOS's Quit.
    ///
    /// ```
    /// # use tilepane_core::Ui;
    /// fn stay_running(ui: &mut Ui) {
    ///     if ui.close_requested() && ui.hide_to_tray() {
    ///         ui.keep_open();
    ///     }
    /// }
    /// ```
    pub fn hide_to_tray(&mut self) -> bool {
        let hides = self.has_tray() && !self.tree.window.is_quitting;
        if hides {
            self.set_window_visible(false);
            self.tree.native_menus.is_in_tray = true;
        }
        hides
    }

    /// Whether the window is [hidden to the tray](Self::hide_to_tray). A change alone does not run the view.
    pub fn is_in_tray(&self) -> bool {
        self.tree.native_menus.is_in_tray
    }
}
