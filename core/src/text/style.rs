use std::ops::Range;

use super::features::FontFeatures;
use super::language::Language;
use crate::Color;

/// The family name of the bundled font whose characters are all equally wide, JetBrains Mono.
pub const MONOSPACE: &str = "JetBrains Mono";

/// Where lines sit in a box that is wider than they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextAlign {
    /// Where reading starts: the left, or the right if the paragraph or the layout is right-to-left.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// Where reading ends.
    End,
    /// On the left in either direction.
    Left,
    /// On the right in either direction.
    Right,
}

/// The part of a line that gives way to an ellipsis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EllipsisAt {
    /// Where reading starts, as suits a path.
    Start,
    /// The middle, as suits a file's name or a hash.
    Middle,
    /// Where reading ends.
    #[default]
    End,
}

/// The direction of an isolated span.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextDirection {
    /// That of its first letter.
    #[default]
    Auto,
    /// As in English.
    LeftToRight,
    /// As in Arabic and Hebrew.
    RightToLeft,
}

/// A blank in a line of text, in logical pixels. [`TextBlock::boxes`](super::TextBlock::boxes) gives its left edge and
/// the baseline that it stands on.
#[derive(Clone, Copy, Debug, Default)]
pub struct InlineBox {
    /// Its width.
    pub width: f32,
    /// Its height. The line grows to hold it.
    pub height: f32,
    /// From its top to the line's baseline.
    pub baseline: f32,
}

impl PartialEq for InlineBox {
    /// One with a NaN equals itself, or its text would change in every run.
    fn eq(&self, other: &Self) -> bool {
        let [a, b] =
            [self, other].map(|inline| [inline.width, inline.height, inline.baseline].map(f32::to_bits));
        a == b
    }
}

impl InlineBox {
    /// The same, with 0 for each number that is NaN or out of range.
    pub(super) fn usable(self) -> Self {
        const LARGEST: f32 = 1e6;
        let within = |number: f32, least| if (least..=LARGEST).contains(&number) { number } else { 0.0 };
        Self {
            width: within(self.width, 0.0),
            height: within(self.height, 0.0),
            baseline: within(self.baseline, -LARGEST),
        }
    }
}

/// The inherited properties that decide the shape and size of text. Colour applies at paint.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// Logical pixels to the em.
    pub size: f32,
    /// From 100 to 900.
    pub weight: u16,
    /// Whether it is italic.
    pub italic: bool,
    /// The family's name, or `None` for the bundled Inter.
    pub family: Option<&'static str>,
    /// The distance between baselines, as a multiple of `size`.
    pub line_height: f32,
    /// The horizontal alignment.
    pub align: TextAlign,
    /// Whether lines break to fit.
    pub wrap: bool,
    /// After this many lines the text ends in an ellipsis. 0 is no limit.
    pub max_lines: u16,
    /// Whether the layout around it runs from right to left.
    pub right_to_left: bool,
    /// The part of a line that is left out when it is too long.
    pub ellipsis_at: EllipsisAt,
    /// Logical pixels that are added after each character.
    pub letter_spacing: f32,
    /// Whether optional ligatures are drawn. With `None` they are, unless the font is of fixed pitch.
    pub ligatures: Option<bool>,
    /// Whether all digits are equally wide.
    pub tabular_digits: bool,
    /// OpenType features, which overrule the two fields before.
    pub features: FontFeatures,
    /// The language, or `None` for the forms of the system's locale.
    pub language: Option<Language>,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            size: 14.0,
            weight: 400,
            italic: false,
            family: None,
            line_height: 1.4,
            align: TextAlign::Start,
            wrap: true,
            max_lines: 0,
            right_to_left: false,
            ellipsis_at: EllipsisAt::End,
            letter_spacing: 0.0,
            ligatures: None,
            tabular_digits: false,
            features: FontFeatures::default(),
            language: None,
        }
    }
}

impl TextStyle {
    /// The distance between baselines, in whole logical pixels so that boxes around text have whole sizes.
    pub fn line_advance(&self) -> f32 {
        (self.size * self.line_height).round().max(1.0)
    }

    pub(crate) fn with(self, span: &SpanStyle) -> Self {
        Self {
            size: span
                .size
                .filter(|size| (f32::MIN_POSITIVE..=LARGEST_FONT).contains(size))
                .unwrap_or(self.size),
            weight: span.weight.map_or(self.weight, |weight| weight.clamp(100, 900)),
            italic: span.italic.unwrap_or(self.italic),
            family: span.family.or(self.family),
            letter_spacing: span
                .letter_spacing
                .filter(|spacing| spacing.abs() <= LARGEST_FONT)
                .unwrap_or(self.letter_spacing),
            ligatures: span.ligatures.or(self.ligatures),
            tabular_digits: span.tabular_digits.unwrap_or(self.tabular_digits),
            features: self.features.under(span.features),
            language: span.language.or(self.language),
            ..self
        }
    }
}

pub(crate) const LARGEST_FONT: f32 = 1e4;

/// How part of a text differs from the rest. What is `None` comes from the box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SpanStyle {
    /// Logical pixels to the em.
    pub size: Option<f32>,
    /// From 100 to 900.
    pub weight: Option<u16>,
    /// Whether it is italic.
    pub italic: Option<bool>,
    /// The family's name.
    pub family: Option<&'static str>,
    /// The colour of the glyphs and of the lines through and under them.
    pub color: Option<Color>,
    /// The colour behind them.
    pub background: Color,
    /// Whether a line runs under it.
    pub underline: bool,
    /// Whether a line runs through it.
    pub strikethrough: bool,
    /// Logical pixels that are added after each character.
    pub letter_spacing: Option<f32>,
    /// Whether optional ligatures are drawn.
    pub ligatures: Option<bool>,
    /// Whether all digits are equally wide.
    pub tabular_digits: Option<bool>,
    /// OpenType features, which are added to the box's.
    pub features: FontFeatures,
    /// The language.
    pub language: Option<Language>,
    /// Orders it by itself in this direction, as HTML's `<bdi>` does. To the text around, it is then like a sign.
    pub isolate: Option<TextDirection>,
    /// Makes it one blank in place of its text. With U+FFFC as the text, a line may break on either side.
    pub inline_box: Option<InlineBox>,
}

impl SpanStyle {
    /// Whether two styles differ at most in how their glyphs are painted.
    pub(super) fn shapes_like(&self, other: &Self) -> bool {
        let Self { color, background, underline, strikethrough, .. } = *other;
        Self { color, background, underline, strikethrough, ..*self } == *other
    }

    /// An inline box is isolated too, so that the text that it hides has no say in the order.
    pub(super) fn isolation(&self) -> Option<TextDirection> {
        self.isolate.or(self.inline_box.map(|_| TextDirection::Auto))
    }
}

/// Some bytes of a text, with their style.
#[derive(Clone, Debug, PartialEq)]
pub struct TextSpan {
    /// The bytes. Spans are in order, and do not overlap.
    pub range: Range<usize>,
    /// Their style.
    pub style: SpanStyle,
}

/// The index of the span that a byte is in, if any, and the bytes around it of which the same is true.
pub(super) fn span_at(spans: &[TextSpan], byte: usize) -> (Option<usize>, Range<usize>) {
    let index = spans.partition_point(|span| span.range.end <= byte);
    let gap_start = index.checked_sub(1).map_or(0, |before| spans[before].range.end.min(byte));
    match spans.get(index).map(|span| &span.range) {
        Some(range) if range.contains(&byte) => (Some(index), range.clone()),
        next => (None, gap_start..next.map_or(usize::MAX, |range| range.start.max(byte + 1))),
    }
}

/// The spans that have some of these bytes.
pub(super) fn spans_in(spans: &[TextSpan], bytes: Range<usize>) -> impl Iterator<Item = &TextSpan> {
    let first = spans.partition_point(|span| span.range.end <= bytes.start);
    spans[first..]
        .iter()
        .take_while(move |span| span.range.start < bytes.end)
        .filter(|span| !span.range.is_empty())
}
