//! Buttons, choices, sliders, typed values and their pickers.

pub(crate) mod badge;
pub(crate) mod button;
pub(crate) mod cancelled_touch;
pub(crate) mod choice;
pub(crate) mod color_picker;
pub(crate) mod date;
pub(crate) mod draft;
pub(crate) mod field;
pub(crate) mod number;
pub(crate) mod number_input;
pub(crate) mod options;
pub(crate) mod progress;
pub(crate) mod roving;
pub(crate) mod separator;
pub(crate) mod slider;
pub(crate) mod states;
pub(crate) mod toggle;
