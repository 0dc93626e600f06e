//! Selecting text with the pointer and the keys. None of it runs the view.

mod keys;
mod nearest;
mod sweep;

pub(super) use keys::{SelectionKeys, Turn, head_in_text};
pub(super) use sweep::{Sweep, press, shows_text_cursor, starts_selection};
