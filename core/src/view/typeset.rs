use super::interactive::{set, set_whole};
use super::styled::Styled;
use crate::Scalar;
use crate::style::Property as P;
use crate::text::{MONOSPACE, TextAlign};

impl<T: Styled> Typeset for T {}

/// The style methods for text. Every [`Styled`] widget has them, and its descendants inherit each.
///
/// ```
/// # use tilepane_core::{Element, Typeset, text::TextAlign};
/// let quote = Element::new().font_size(18).italic(true).text_align(TextAlign::Center).max_lines(3);
/// ```
pub trait Typeset: Styled {
    /// Sets the size of text in logical pixels.
    #[inline]
    fn font_size(self, size: impl Scalar) -> Self {
        set(self, "font_size", P::FontSize(size.to_f32()))
    }

    /// Sets the weight of text, from 100 to 900.
    #[inline]
    fn font_weight(self, weight: impl Scalar) -> Self {
        set_whole(self, "font_weight", (weight.to_f32(), 0.0..=f32::MAX), |weight| {
            P::FontWeight((weight as u16).clamp(100, 900))
        })
    }

    /// Names a bundled, added or installed font. An unknown name gives the default font.
    #[inline]
    fn font_family(self, family: &'static str) -> Self {
        set(self, "font_family", P::FontFamily(family))
    }

    /// Sets the distance between lines as a multiple of the font size.
    #[inline]
    fn line_height(self, factor: impl Scalar) -> Self {
        set(self, "line_height", P::LineHeight(factor.to_f32()))
    }

    /// Aligns lines of text.
    #[inline]
    fn text_align(self, align: TextAlign) -> Self {
        set(self, "text_align", P::TextAlign(align))
    }

    /// Sets whether lines of text break to fit.
    #[inline]
    fn text_wrap(self, wrap: bool) -> Self {
        set(self, "text_wrap", P::TextWrap(wrap))
    }

    /// Sets whether text is italic. A font without italics is slanted.
    #[inline]
    fn italic(self, italic: bool) -> Self {
        set(self, "italic", P::Italic(italic))
    }

    /// Uses the bundled font whose characters are all equally wide.
    #[inline]
    fn monospace(self) -> Self {
        self.font_family(MONOSPACE)
    }

    /// Ends text with an ellipsis after this many lines. 0 is no limit.
    #[inline]
    fn max_lines(self, lines: impl Scalar) -> Self {
        set_whole(self, "max_lines", (lines.to_f32(), 0.0..=f32::MAX), |lines| P::MaxLines(lines as u16))
    }

    /// Keeps text on one line, which shrinks to fit and then ends with an ellipsis.
    #[inline]
    fn ellipsis(self) -> Self {
        self.max_lines(1)
    }
}
