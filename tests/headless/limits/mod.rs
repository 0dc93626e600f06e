//! Every limit in `docs/limits.md`, each under a cap on memory and time.

mod cap;
mod drawing;
mod fonts;
mod long_content;
mod nesting;
mod numbers;
mod pictures;
mod svg;
mod wide_windows;
