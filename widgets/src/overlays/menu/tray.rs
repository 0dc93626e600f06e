//! The program's icon in the system's tray.

use std::fmt::Display;

use tilepane_core::host::NativePart;
use tilepane_core::{Element, Image, Interactive, Response, Shown, Ui};

use super::level;

/// An icon in the system's tray. Made by [`tray_icon`].
#[must_use = "a tray icon does not appear until `.show(ui, ..)`"]
pub struct TrayIcon {
    element: Element,
    icon: Image,
}

crate::shows_with!(TrayIcon, always);

/// An icon that is in the system's tray for as long as it is declared. Its content is its menu, which the system draws.
///
/// Keep the picture in your state: a new one is sent to the system again. Some desktops open the menu at any click, so
/// give it an item for what a click does. Others have no tray, which [`Ui::has_tray`] tells.
///
/// ```
/// # use tilepane_core::{Image, Ui};
/// # use tilepane_widgets::prelude::*;
/// fn tray(icon: &Image, is_muted: &mut bool, ui: &mut Ui) {
///     let mut shows = false;
///     let tray = tray_icon(icon).tooltip("Radio").show(ui, |ui| {
///         shows = menu_item("Show Radio").show(ui).clicked();
///         menu_checkbox(is_muted, "Mute").show(ui)
///     });
///     if shows || tray.clicked() {
///         ui.set_window_visible(true);
///         ui.raise_window();
///     }
/// }
/// ```
pub fn tray_icon(icon: &Image) -> TrayIcon {
    TrayIcon { element: Element::new(), icon: icon.clone() }
}

impl TrayIcon {
    /// Sets the text that shows while the pointer rests on it.
    pub fn tooltip(self, text: impl Display) -> Self {
        Self { element: self.element.name(text), ..self }
    }

    /// Declares the icon with its menu. The response is [`clicked`](Response::clicked) when the icon is.
    #[track_caller]
    pub fn show<R: Shown>(self, ui: &mut Ui, menu: impl FnOnce(&mut Ui) -> R) -> Response {
        ui.scope(|ui| level::native(ui, self.element, NativePart::Tray(self.icon), menu))
    }
}
