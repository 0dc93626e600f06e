//! Shaping a whole text, and measuring it.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;

use super::families::DEFAULT_FAMILY;
use super::fonts::Fonts;
use super::lines::Line;
use super::paragraph::{Paragraph, Shaper};
use super::style::{TextSpan, TextStyle};
use super::wrap::{self, WRAP_TOLERANCE, Wrapped};

pub(super) const UNCUT: Range<f32> = f32::NEG_INFINITY..f32::INFINITY;

/// A text as glyphs, which can be measured at any width.
pub struct ShapedText {
    pub(super) style: TextStyle,
    pub(super) paragraphs: SmallVec<[Paragraph; 1]>,
    /// The ascent less the descent of the style's own font. Other fonts never move the baseline.
    rise: f32,
    pub(super) is_provisional: bool,
    /// The size when no line wraps.
    unwrapped: Vec2,
    /// The least width, or NaN until it is first needed.
    narrowest: Cell<f32>,
    pub(super) lines: SmallVec<[Line; 1]>,
    /// The width that `lines` were wrapped to; infinite if they did not need it, and NaN before there are any.
    pub(super) wrapped_to: f32,
    /// The stretch that the clips around its box leave.
    pub(super) in_view: Range<f32>,
}

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The bytes of each paragraph.
fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..];
        let found = rest.char_indices().find(|&(_, c)| is_line_break(c));
        next = found
            .map(|(end, c)| start + end + if rest[end..].starts_with("\r\n") { 2 } else { c.len_utf8() });
        Some(start..start + found.map_or(rest.len(), |(end, _)| end))
    })
}

/// Breaks become spaces. Every byte keeps its offset.
pub(super) fn on_one_line(text: &str) -> Cow<'_, str> {
    if !text.contains(is_line_break) {
        return text.into();
    }
    let space = |c: char| [" ", "\u{a0}", "\u{2005}"][c.len_utf8() - 1];
    let parts = text.split_inclusive(is_line_break);
    parts
        .flat_map(|part| match part.chars().next_back().filter(|&c| is_line_break(c)) {
            Some(c) => [&part[..part.len() - c.len_utf8()], space(c)],
            None => [part, ""],
        })
        .collect::<String>()
        .into()
}

impl ShapedText {
    pub(super) fn new(text: &str, spans: &[TextSpan], style: TextStyle, fonts: &Fonts) -> Self {
        let mut fonts = fonts.lock();
        let mut shaper = Shaper { fonts: &mut fonts, text, spans, style, is_provisional: false };
        // One paragraph past the limit is enough to know that the text goes on.
        let most = if style.max_lines > 0 { usize::from(style.max_lines) + 1 } else { usize::MAX };
        let paragraphs = paragraphs(text).take(most).map(|bytes| shaper.paragraph(bytes)).collect();
        let family = shaper.family(&style).unwrap_or(DEFAULT_FAMILY);
        let shaped = Self {
            style,
            paragraphs,
            is_provisional: shaper.is_provisional,
            rise: fonts.families.list[family].rise(),
            unwrapped: Vec2::ZERO,
            narrowest: Cell::new(f32::NAN),
            lines: SmallVec::new(),
            wrapped_to: f32::NAN,
            in_view: UNCUT,
        };
        Self { unwrapped: shaped.extent(f32::INFINITY), ..shaped }
    }

    pub(super) fn wrap(&self, width: f32) -> impl Iterator<Item = Wrapped> {
        wrap::lines(&self.paragraphs, width, self.style.wrap, self.style.max_lines.into())
    }

    /// The height of a line, and from its top to its baseline, with the glyphs centred in that height.
    pub(super) fn metrics(&self, line: &Wrapped) -> (f32, f32) {
        let style = TextStyle { size: self.style.size.max(line.font_size), ..self.style };
        (style.line_advance(), ((style.line_advance() + self.rise * style.size) * 32.0).round() / 64.0)
    }

    fn extent(&self, width: f32) -> Vec2 {
        self.wrap(width).fold(Vec2::ZERO, |size, line| {
            Vec2::new(size.x.max(line.width.ceil()), size.y + self.metrics(&line).0)
        })
    }

    /// The width to break or cut lines at in a box this wide; infinite if none need it.
    pub(super) fn wrap_width(&self, width: f32) -> f32 {
        let yields = self.style.wrap || self.style.max_lines > 0;
        if yields && width + WRAP_TOLERANCE < self.unwrapped.x { width.max(0.0) } else { f32::INFINITY }
    }

    fn narrowest(&self) -> f32 {
        if self.narrowest.get().is_nan() {
            self.narrowest.set(match self.paragraphs.first().and_then(|first| first.ellipsis.as_ref()) {
                Some(ellipsis) if self.style.max_lines > 0 => ellipsis.advance.ceil().min(self.unwrapped.x),
                _ => wrap::longest_word(&self.paragraphs).ceil(),
            });
        }
        self.narrowest.get()
    }

    /// The width that it takes when `available` is on offer, like CSS's `fit-content`.
    pub fn fit_width(&self, available: f32) -> f32 {
        if self.wrap_width(available).is_infinite() {
            self.unwrapped.x
        } else {
            available.max(self.narrowest())
        }
    }

    /// Its height at this width.
    pub fn height_at(&self, width: f32) -> f32 {
        let width = self.wrap_width(width);
        if width.is_finite() { self.extent(width).y } else { self.unwrapped.y }
    }

    /// From its top to its first baseline, at this width.
    pub fn first_baseline(&self, width: f32) -> f32 {
        self.wrap(self.wrap_width(width)).next().map_or(0.0, |line| self.metrics(&line).1)
    }
}
