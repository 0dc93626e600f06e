//! Selecting text across widgets.

crate::measure::cases! {}
