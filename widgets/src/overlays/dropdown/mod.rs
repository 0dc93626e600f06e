//! Controls that choose one of many options from a list that drops down.

mod combo_box;
mod filter;
mod list;
mod select;

pub use combo_box::{ComboBox, combo_box};
pub use select::{Select, select};
