use std::ops::Range;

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
