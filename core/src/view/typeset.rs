use super::bad_number::BadNumber;
use super::interactive::{Interactive, set, set_whole};
use super::styled::Styled;
use crate::Scalar;
use crate::style::Property as P;
use crate::text::{EllipsisAt, FontFeature, Language, MONOSPACE, TextAlign};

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

    /// Like [`ellipsis`](Self::ellipsis), and says which part of the line gives way. A later
    /// [`max_lines`](Self::max_lines) allows more lines, of which the last is shortened.
    #[inline]
    fn ellipsis_at(self, place: EllipsisAt) -> Self {
        set(self.ellipsis(), "ellipsis_at", P::EllipsisAt(place))
    }

    /// Adds logical pixels after each character, or takes them away. Any but 0 turns optional ligatures off. Letters
    /// that join, as Arabic ones do, are not parted.
    #[inline]
    fn letter_spacing(self, pixels: impl Scalar) -> Self {
        set(self, "letter_spacing", P::LetterSpacing(pixels.to_f32()))
    }

    /// Sets whether the font may join characters, as in `fi` and `->`. By default it may, except in an input or a
    /// font of fixed pitch. Emoji, and scripts that need their ligatures, always keep them.
    #[inline]
    fn ligatures(self, ligatures: bool) -> Self {
        set(self, "ligatures", P::Ligatures(ligatures))
    }

    /// Sets whether all digits are equally wide, so that numbers line up and keep still as they change. They are by
    /// default in number inputs, tables and plots.
    #[inline]
    fn tabular_digits(self, tabular: bool) -> Self {
        set(self, "tabular_digits", P::TabularDigits(tabular))
    }

    /// Sets an OpenType feature, such as `"zero"` or `"ss01"`: 0 is off, 1 is on, and a higher value chooses among
    /// alternates. Features with other tags are still inherited.
    #[inline]
    fn font_feature(self, tag: &str, value: u32) -> Self {
        set_parsed(self, FONT_FEATURE, FontFeature::new(tag, value).map(P::FontFeature))
    }

    /// Names the text's language, as in `"ja"`, `"zh-TW"` or `"sr"`. It chooses the font for Han characters, and a
    /// font's local forms of letters.
    #[inline]
    fn language(self, tag: &str) -> Self {
        set_parsed(self, LANGUAGE, Language::new(tag).map(P::Language))
    }
}

const FONT_FEATURE: &str = "font_feature";
const LANGUAGE: &str = "language";

#[inline]
fn set_parsed<T: Interactive>(mut widget: T, method: &'static str, property: Option<P>) -> T {
    if let Some(property) = property {
        return set(widget, method, property);
    }
    widget.interaction().spec.rejected = Some(method);
    widget
}

impl BadNumber {
    /// The feature, if its tag is well formed.
    pub fn check_font_feature(&mut self, tag: &str, value: u32) -> Option<FontFeature> {
        FontFeature::new(tag, value).or_else(|| self.refuse(FONT_FEATURE))
    }

    /// The language, if its tag is well formed.
    pub fn check_language(&mut self, tag: &str) -> Option<Language> {
        Language::new(tag).or_else(|| self.refuse(LANGUAGE))
    }

    fn refuse<T>(&mut self, method: &'static str) -> Option<T> {
        self.0.get_or_insert(method);
        None
    }
}
