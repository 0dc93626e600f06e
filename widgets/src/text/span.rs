//! Part of a rich text, with its own style.

use std::fmt::Display;

use tilepane_core::text::{MONOSPACE, SpanStyle, TextDirection};
use tilepane_core::{BadNumber, Color, Scalar, TextBuffer};

/// Part of a [`rich_text`](crate::rich_text), with its own style. Made by [`span`].
#[must_use = "a span does nothing until it is added to a text"]
pub struct Span {
    pub(super) text: TextBuffer,
    pub(super) style: SpanStyle,
    pub(super) bad: BadNumber,
}

/// Text in the style of what is around it, until its methods say otherwise.
///
/// ```
/// # use tilepane_core::Ui;
/// # use tilepane_widgets::prelude::*;
/// fn hint(ui: &mut Ui) {
///     rich_text().show(ui, |text| {
///         text.add("Run ").add(span("cargo test").monospace().bold()).add(" first.");
///     });
/// }
/// ```
pub fn span(text: impl Display) -> Span {
    Span { text: TextBuffer::new(text), style: SpanStyle::default(), bad: BadNumber::default() }
}

impl<T: Display> From<T> for Span {
    fn from(text: T) -> Self {
        span(text)
    }
}

impl Span {
    fn with(mut self, change: impl FnOnce(&mut SpanStyle)) -> Self {
        change(&mut self.style);
        self
    }

    /// Makes it bold.
    pub fn bold(self) -> Self {
        self.font_weight(700)
    }

    /// Makes it italic.
    pub fn italic(self) -> Self {
        self.with(|style| style.italic = Some(true))
    }

    /// Uses the bundled font whose characters are all equally wide.
    pub fn monospace(self) -> Self {
        self.font_family(MONOSPACE)
    }

    /// Draws a line under it.
    pub fn underline(self) -> Self {
        self.with(|style| style.underline = true)
    }

    /// Draws a line through it.
    pub fn strikethrough(self) -> Self {
        self.with(|style| style.strikethrough = true)
    }

    /// Sets its weight, from 100 to 900.
    pub fn font_weight(mut self, weight: impl Scalar) -> Self {
        let weight = self.bad.check("font_weight", weight, BadNumber::UNSIGNED).map(|weight| weight as u16);
        self.with(|style| style.weight = weight.or(style.weight))
    }

    /// Sets its size in logical pixels. Its line grows to fit.
    pub fn font_size(mut self, size: impl Scalar) -> Self {
        let size = self.bad.check("font_size", size, f32::MIN_POSITIVE..=f32::MAX);
        self.with(|style| style.size = size.or(style.size))
    }

    /// Names its font.
    pub fn font_family(self, family: &'static str) -> Self {
        self.with(|style| style.family = Some(family))
    }

    /// Adds logical pixels after each of its characters, or takes them away.
    pub fn letter_spacing(mut self, pixels: impl Scalar) -> Self {
        let spacing = self.bad.check("letter_spacing", pixels, -1e4..=1e4);
        self.with(|style| style.letter_spacing = spacing.or(style.letter_spacing))
    }

    /// Sets whether the font may [join its characters](tilepane_core::Typeset::ligatures).
    pub fn ligatures(self, ligatures: bool) -> Self {
        self.with(|style| style.ligatures = Some(ligatures))
    }

    /// Sets whether all its digits are equally wide.
    pub fn tabular_digits(self, tabular: bool) -> Self {
        self.with(|style| style.tabular_digits = Some(tabular))
    }

    /// Sets an [OpenType feature](tilepane_core::Typeset::font_feature).
    pub fn font_feature(mut self, tag: &str, value: u32) -> Self {
        let feature = self.bad.check_font_feature(tag, value);
        self.with(|style| style.features = feature.map_or(style.features, |own| style.features.with(own)))
    }

    /// Names its [language](tilepane_core::Typeset::language).
    pub fn language(mut self, tag: &str) -> Self {
        let language = self.bad.check_language(tag);
        self.with(|style| style.language = language.or(style.language))
    }

    /// Orders it by itself, in the direction of its first letter, as HTML's `<bdi>` does. A right-to-left name then
    /// neither draws the numbers and signs beside it to its other side, nor turns its paragraph.
    pub fn isolated(self) -> Self {
        self.with(|style| style.isolate = style.isolate.or(Some(TextDirection::Auto)))
    }

    /// Makes it [`isolated`](Self::isolated), in the direction given.
    pub fn right_to_left(self, right_to_left: bool) -> Self {
        let direction = if right_to_left { TextDirection::RightToLeft } else { TextDirection::LeftToRight };
        self.with(|style| style.isolate = Some(direction))
    }

    /// Sets its colour.
    pub fn color(self, color: Color) -> Self {
        self.with(|style| style.color = Some(color))
    }

    /// Sets the colour behind it.
    pub fn background(self, color: Color) -> Self {
        self.with(|style| style.background = color)
    }
}
