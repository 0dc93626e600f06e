//! What a program implements to colour a language.

use std::ops::Range;

use tilepane_core::Color;

use crate::Theme;

/// Finds the tokens of a language, a line at a time.
///
/// It runs on another thread, and only as far as the lines that are shown. After an edit it starts at the edited
/// line, and stops where the state is again what it was. Giving a widget a highlighter that is unequal to the last
/// one starts afresh.
///
/// ```
/// # use tilepane_widgets::{Highlighter, Token, TokenKind};
/// /// Lines from `=begin` to `=end` are a comment.
/// #[derive(PartialEq)]
/// struct Blocks;
///
/// impl Highlighter for Blocks {
///     type State = bool;
///
///     fn start(&self) -> bool {
///         false
///     }
///
///     fn highlight(&self, line: &str, in_comment: &mut bool, tokens: &mut Vec<Token>) {
///         if *in_comment || line == "=begin" {
///             tokens.push(Token { range: 0..line.len(), kind: TokenKind::Comment });
///             *in_comment = line != "=end";
///         }
///     }
/// }
/// ```
pub trait Highlighter: PartialEq + Send + Sync + 'static {
    /// What a line needs to know of those before it.
    type State: Clone + PartialEq + Send;

    /// The state before the first line.
    fn start(&self) -> Self::State;

    /// Adds the tokens of `line`, which has no line break, in order. Leaves `state` as the next line finds it.
    fn highlight(&self, line: &str, state: &mut Self::State, tokens: &mut Vec<Token>);
}

/// A part of a line that has a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// Its bytes in the line.
    pub range: Range<usize>,
    /// What it is.
    pub kind: TokenKind,
}

/// What a [`Token`] is. The [theme](Theme::syntax) has a colour for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// A comment.
    Comment,
    /// A reserved word, a tag or a heading.
    Keyword,
    /// A string or a character.
    String,
    /// A number, an escape or a named constant.
    Constant,
    /// The name of a function or a macro.
    Function,
    /// The name of a type.
    Type,
    /// An attribute, an annotation or a key.
    Attribute,
    /// What a diff adds.
    Inserted,
    /// What a diff removes.
    Deleted,
}

impl TokenKind {
    /// Its colour in a theme.
    pub fn color(self, theme: &Theme) -> Color {
        match self {
            Self::Comment => theme.syntax.comment,
            Self::Keyword => theme.syntax.keyword,
            Self::String => theme.syntax.string,
            Self::Constant => theme.syntax.constant,
            Self::Function => theme.syntax.function,
            Self::Type => theme.syntax.type_name,
            Self::Attribute => theme.syntax.attribute,
            Self::Inserted => theme.success,
            Self::Deleted => theme.danger,
        }
    }
}
