//! How a view reads and sets the zoom of the whole UI.

use std::panic::Location;

use super::ui::Ui;
use crate::Scalar;
use crate::tree::{Reads, Zoom};

impl Ui<'_> {
    /// How much larger than usual the whole UI is, in every window. The view runs again when that changes.
    ///
    /// ```
    /// # use tilepane_core::{Element, Ui};
    /// fn status(ui: &mut Ui) {
    ///     let percent = format!("{:.0}%", ui.zoom() * 100.0);
    ///     Element::new().show_text(ui, &percent);
    /// }
    /// ```
    pub fn zoom(&mut self) -> f32 {
        self.tree.listen().reads |= Reads::VIEWPORT;
        self.tree.next_zoom().unwrap_or_default().factor
    }

    /// Zooms every window, by a factor from 0.25 to 5. Call it under an event, or it undoes what the keys do.
    #[track_caller]
    pub fn set_zoom(&mut self, factor: impl Scalar) {
        match factor.to_f32() {
            factor if Zoom::FACTORS.contains(&factor) => self.change_zoom(|zoom| Zoom { factor, ..zoom }),
            _ => self.tree.report_bad_number(Location::caller(), "set_zoom"),
        }
    }

    /// Goes one step in, as Ctrl+Plus does.
    pub fn zoom_in(&mut self) {
        self.change_zoom(|zoom| zoom.stepped(true));
    }

    /// Goes one step out, as Ctrl+Minus does.
    pub fn zoom_out(&mut self) {
        self.change_zoom(|zoom| zoom.stepped(false));
    }

    /// Sets whether Ctrl, or Cmd on macOS, zooms with plus, minus and 0. It does at first.
    pub fn set_zoom_keys(&mut self, has_keys: bool) {
        self.tree.change_zoom(|zoom| Zoom { has_keys, ..zoom });
    }

    fn change_zoom(&mut self, change: impl FnOnce(Zoom) -> Zoom) {
        if !self.tree.change_zoom(change) {
            self.warn(format_args!(
                "an embedded or exported UI has its host's scale, so the view cannot zoom it. Change that scale instead"
            ));
        }
    }
}
