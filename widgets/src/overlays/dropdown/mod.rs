//! Controls that choose one of many options from a list: the select, the combo box and the command palette.

mod combo_box;
mod filter;
mod list;
mod matcher;
mod palette;
mod popup;
mod rows;
mod select;

pub use combo_box::{ComboBox, combo_box};
pub use palette::{CommandPalette, command_palette};
pub use select::{Select, select};
