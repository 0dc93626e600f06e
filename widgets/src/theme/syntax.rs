//! The theme's colours for code.

use tilepane_core::Color;

/// A colour for each [kind of token](crate::TokenKind). Those of a diff are the theme's `success` and `danger`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SyntaxColors {
    /// Comments.
    pub comment: Color,
    /// Reserved words, tags and headings.
    pub keyword: Color,
    /// Strings and characters.
    pub string: Color,
    /// Numbers, escapes and named constants.
    pub constant: Color,
    /// Functions and macros.
    pub function: Color,
    /// Types.
    pub type_name: Color,
    /// Attributes, annotations and keys.
    pub attribute: Color,
}

impl SyntaxColors {
    pub(super) fn light() -> Self {
        Self::from_hex([0x5b6373, 0x8233c4, 0x14703c, 0xa3460a, 0x2450c8, 0x096b77, 0xb0245e])
    }

    pub(super) fn dark() -> Self {
        Self::from_hex([0xa0a8b8, 0xcba2ff, 0x8fd69b, 0xf7b271, 0x8fb4ff, 0x62d2d8, 0xf795b9])
    }

    pub(super) fn inks(&mut self) -> [&mut Color; 7] {
        let Self { comment, keyword, string, constant, function, type_name, attribute } = self;
        [comment, keyword, string, constant, function, type_name, attribute]
    }

    fn from_hex(colors: [u32; 7]) -> Self {
        let [comment, keyword, string, constant, function, type_name, attribute] = colors.map(Color::hex);
        Self { comment, keyword, string, constant, function, type_name, attribute }
    }
}
