//! The code editor.

crate::measure::cases! {}
