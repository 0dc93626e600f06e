//! Markdown.

crate::measure::cases! {}
