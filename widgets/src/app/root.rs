//! What every window has around its view.

use tilepane_core::style::Role;
use tilepane_core::{Color, Interactive, Painted, Styled, Ui};

use crate::app::title_bar::show_border;
use crate::locale::{LocaleChoice, speaking};
use crate::overlays::menu::show_default_menu;
use crate::overlays::toast::show_toasts;
use crate::theme::follow_theme;
use crate::theme::themed::inheriting;
use crate::{Localized, Themed, column};

/// The themed column that a host shows the view in.
pub(crate) fn show_root(ui: &mut Ui, is_transparent: bool, view: impl FnOnce(&mut Ui)) {
    let theme = ui.theme();
    let background = if is_transparent { Color::TRANSPARENT } else { theme.background };
    // Most programs never say what language they are in, so English is not claimed for their text.
    let locale = ui.locale();
    let root = column().role(Role::Window).when(!locale.is_english(), |root| speaking(root, &locale));
    let forced = ui.shared::<LocaleChoice>().right_to_left.get();
    let root = root.when(forced.is_some(), |root| root.right_to_left(forced == Some(true)));
    inheriting(root, &theme).background(background).show(ui, |ui| {
        view(ui);
        show_border(ui);
        show_default_menu(ui);
        show_toasts(ui);
    });
}

/// The root of the window that the view starts in. If it `is_transparent`, it has no background.
pub fn main_window(ui: &mut Ui, is_transparent: bool, view: impl FnOnce(&mut Ui)) {
    follow_theme(ui, None);
    show_root(ui, is_transparent, view);
}
