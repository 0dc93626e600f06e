//! Colouring code.

mod highlighter;
mod highlights;
mod marks;
#[cfg(feature = "syntax")]
mod syntax;
#[cfg(test)]
mod tests;

pub use highlighter::{Highlighter, Token, TokenKind};
pub(crate) use highlights::{AnyHighlighter, Highlights};
#[cfg(feature = "syntax")]
pub use syntax::Syntax;
