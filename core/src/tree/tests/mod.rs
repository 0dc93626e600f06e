//! The build and style passes, each without the passes after it.

mod build;
mod style;
