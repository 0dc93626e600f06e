use std::ops::Range;

use cosmic_text::LayoutLine;
use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::{FontStore, GlyphId};
use super::style::TextStyle;
use crate::geometry::Rect;

/// A glyph in a [`TextLine`].
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// What to draw.
    pub id: GlyphId,
    /// The pen's position, from the left end of the baseline.
    pub position: Vec2,
    /// The bounds of its ink, from the same point.
    pub ink: Rect,
    /// The bytes of the text that it stands for.
    cluster: Range<usize>,
    left: f32,
    advance: f32,
    right_to_left: bool,
}

impl Glyph {
    /// The x at a fraction of the way through the cluster, in reading order.
    fn x_at(&self, fraction: f32) -> f32 {
        self.left + self.advance * if self.right_to_left { 1.0 - fraction } else { fraction }
    }

    /// Each caret position in the cluster with its x. A ligature has several.
    fn stops(&self, text: &str) -> impl Iterator<Item = (usize, f32)> {
        let cluster = text.get(self.cluster.clone()).unwrap_or_default();
        let count = cluster.graphemes(true).count().max(1) as f32;
        let offsets = cluster.grapheme_indices(true).map(|(offset, _)| offset).chain([cluster.len()]);
        offsets.enumerate().map(move |(i, offset)| (self.cluster.start + offset, self.x_at(i as f32 / count)))
    }
}

/// One line of shaped text, in logical pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    /// The glyphs.
    pub glyphs: Vec<Glyph>,
    /// Pixels to the em.
    pub font_size: f32,
    /// The sum of the advances.
    pub width: f32,
    /// From the top of the line to its baseline.
    pub baseline: f32,
    /// The bounds of the glyphs' ink, from the left end of the baseline.
    pub ink: Rect,
    pub(super) right_to_left: bool,
    pub(super) start: usize,
}

/// From the top of a line to its baseline, with the glyphs centred in the line's height.
pub(super) fn baseline(line: &LayoutLine, style: &TextStyle) -> f32 {
    // A line without glyphs has no metrics; these are Inter's.
    let rise = if line.glyphs.is_empty() {
        (1984.0 - 494.0) / 2048.0 * style.size
    } else {
        line.max_ascent - line.max_descent
    };
    // Rounded, so that emptying a label does not move its baseline by a rounding error.
    ((style.line_advance() + rise) * 32.0).round() / 64.0
}

impl TextLine {
    pub(super) fn new(
        line: &LayoutLine,
        start: usize,
        rtl: bool,
        style: &TextStyle,
        fonts: &mut FontStore,
    ) -> Self {
        let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
        let glyphs = line.glyphs.iter().map(|glyph| {
            let id = GlyphId::of(glyph);
            let position =
                Vec2::new(glyph.x - left, glyph.y) + Vec2::new(glyph.x_offset, -glyph.y_offset) * style.size;
            Glyph {
                id,
                position,
                ink: fonts.ink(id).scaled(style.size).translated(position),
                cluster: start + glyph.start..start + glyph.end,
                left: glyph.x - left,
                advance: glyph.w,
                right_to_left: glyph.level.is_rtl(),
            }
        });
        let glyphs: Vec<Glyph> = glyphs.collect();
        Self {
            start: glyphs.iter().map(|glyph| glyph.cluster.start).min().unwrap_or(start),
            ink: glyphs.iter().map(|glyph| glyph.ink).fold(Rect::NOTHING, Rect::union),
            glyphs,
            font_size: style.size,
            width: line.w,
            baseline: baseline(line, style),
            right_to_left: rtl,
        }
    }

    /// The x of a caret before the byte `offset`.
    pub(super) fn x_of(&self, text: &str, offset: usize) -> f32 {
        if let Some(glyph) = self.glyphs.iter().find(|glyph| glyph.cluster.contains(&offset)) {
            return glyph.stops(text).find(|(stop, _)| *stop >= offset).map_or(glyph.left, |(_, x)| x);
        }
        self.glyphs.iter().max_by_key(|glyph| glyph.cluster.end).map_or(0.0, |last| last.x_at(1.0))
    }

    /// The caret position nearest to `x`.
    pub(super) fn offset_at(&self, text: &str, x: f32) -> usize {
        let distance = |glyph: &Glyph| (glyph.left - x).max(x - glyph.left - glyph.advance);
        let nearest = self.glyphs.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let stop = nearest
            .and_then(|glyph| glyph.stops(text).min_by(|a, b| (a.1 - x).abs().total_cmp(&(b.1 - x).abs())));
        stop.map_or(self.start, |(offset, _)| offset)
    }

    /// The stretches of the line that the bytes in `range` cover, from left to right.
    pub(super) fn spans(&self, text: &str, range: &Range<usize>) -> Vec<Range<f32>> {
        let mut spans: Vec<Range<f32>> = Vec::new();
        for glyph in self.glyphs.iter().filter(|g| g.cluster.start < range.end && range.start < g.cluster.end)
        {
            let inside = glyph.stops(text).filter(|(stop, _)| (range.start..=range.end).contains(stop));
            let (from, to) = inside.fold((f32::MAX, f32::MIN), |(from, to), (_, x)| (from.min(x), to.max(x)));
            if from < to {
                spans.push(from..to);
            }
        }
        spans.sort_by(|a, b| a.start.total_cmp(&b.start));
        spans.dedup_by(|next, kept| {
            let touching = next.start <= kept.end + 0.01;
            if touching {
                kept.end = kept.end.max(next.end);
            }
            touching
        });
        spans
    }
}
