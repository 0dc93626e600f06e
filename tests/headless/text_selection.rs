//! Selecting text across widgets.
