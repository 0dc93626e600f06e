//! Menus. A bar or an open menu is a [`level`], which the items and menus inside it report to.

mod aim;
mod bar;
mod detached;
mod item;
mod level;
mod nested;
mod panel;

pub use bar::{MenuBar, menu_bar};
pub use detached::{PopupMenu, context_menu, dropdown_menu};
pub use item::{MenuItem, MenuSeparator, menu_checkbox, menu_item, menu_separator};
pub(crate) use level::outside;
pub use nested::{Menu, menu};
