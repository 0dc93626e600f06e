//! What a widget needs to show another tree, which has a host's part to play for it.

use super::ui::Ui;
use crate::tree::Tree;

impl Ui<'_> {
    /// Gives `guest` this window's preferences and modifier keys, counts its loads as this window's, and
    /// takes over its warnings.
    #[doc(hidden)]
    pub fn look_after(&mut self, guest: &mut Tree) {
        guest.follow_owner(&self.tree.window);
        (guest.mods, guest.clock.loads) = (self.tree.mods, self.tree.clock.loads.clone());
        self.tree.take_warnings(guest);
    }

    /// Lends this window's clipboard to `guest`. A second call takes it back.
    #[doc(hidden)]
    pub fn swap_clipboard(&mut self, guest: &mut Tree) {
        std::mem::swap(&mut self.tree.clipboard, &mut guest.clipboard);
    }

    /// Whether Tab last moved the focus backwards, for a widget that is [tabbed to](crate::Response::tabbed_to).
    #[doc(hidden)]
    pub fn tabbed_backwards(&self) -> bool {
        self.tree.focus.tabbed_backwards
    }
}
