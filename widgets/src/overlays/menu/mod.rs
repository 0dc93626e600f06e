//! Menus. A bar or an open menu is a [`level`], which the items and menus inside it report to.

mod aim;
mod bar;
mod detached;
mod edit;
mod item;
mod level;
mod nested;
mod panel;
#[cfg(feature = "tray")]
mod tray;

pub use bar::{MenuBar, menu_bar};
pub(crate) use detached::show_default_menu;
pub use detached::{PopupMenu, context_menu, dropdown_menu};
pub use edit::{edit_menu_item, edit_menu_items};
pub use item::{MenuItem, MenuSeparator, menu_checkbox, menu_item, menu_separator};
pub(crate) use level::outside;
pub use nested::{Menu, menu};
#[cfg(feature = "tray")]
pub use tray::{TrayIcon, tray_icon};
