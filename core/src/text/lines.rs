//! Puts the clusters of a line in the order that they are seen in.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::clusters::{Hyphen, Traits};
use super::glyphs::GlyphId;
use super::shaped::{ShapedText, as_slice};
use super::style::span_at;
use super::wrap::Wrapped;
use crate::geometry::Rect;

/// A glyph in a [`GlyphRun`].
#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    /// What to draw.
    pub id: GlyphId,
    /// The pen's position, from the left end of the line's baseline.
    pub position: Vec2,
    /// The bounds of its ink, from the same point.
    pub ink: Rect,
}

/// Neighbouring glyphs of one style, in logical pixels.
#[derive(Clone, Debug)]
pub struct GlyphRun {
    /// The glyphs.
    pub glyphs: Vec<Glyph>,
    /// Pixels to the em.
    pub font_size: f32,
    /// The bounds of the glyphs' ink, from the left end of the line's baseline.
    pub ink: Rect,
    /// The index of the text's span that they belong to.
    pub span: Option<usize>,
}

impl PartialEq for GlyphRun {
    /// A run that an edit has left alone is the very same one, and its glyphs are not compared.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let Self { glyphs, font_size, ink, span } = self;
        std::ptr::eq(self, other)
            || (ink, font_size, span, glyphs) == (&other.ink, &other.font_size, &other.span, &other.glyphs)
    }
}

/// The place of one grapheme in its line.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    /// Its bytes in the text.
    pub bytes: Range<usize>,
    /// Its left and right edges.
    pub x: Range<f32>,
    /// Whether it is read from right to left.
    pub right_to_left: bool,
}

pub(super) type Runs = SmallVec<[Arc<GlyphRun>; 2]>;

pub(super) struct Line {
    pub(super) wrapped: Wrapped,
    /// Without the spaces that hang past its end.
    pub(super) width: f32,
    pub(super) bytes: Range<usize>,
    /// From the top of the text.
    pub(super) y: Range<f32>,
    /// From the top of the line.
    pub(super) baseline: f32,
    pub(super) runs: OnceCell<Runs>,
}

impl Line {
    pub(super) fn is_right_to_left(&self) -> bool {
        self.wrapped.level.is_rtl()
    }
}

/// A cluster's place in its line.
struct Placed {
    /// `None` for the ellipsis.
    index: Option<usize>,
    left: f32,
    right_to_left: bool,
}

impl ShapedText {
    /// Calls `each` with the clusters of a line and its ellipsis, from left to right. It may leave out those that
    /// are not among the `wanted`.
    #[inline]
    fn in_visual_order(&self, line: &Line, wanted: Range<usize>, mut each: impl FnMut(Placed)) {
        let (clusters, Wrapped { clusters: own, level, needs_bidi, has_ellipsis, .. }) =
            (self.clusters(), &line.wrapped);
        let gap = line.wrapped.gap();
        if !needs_bidi && gap.is_empty() {
            let mut left = clusters.width(own.start..wanted.start);
            for index in wanted.clone() {
                each(Placed { index: Some(index), left, right_to_left: false });
                left = clusters.width_from(left, own.start..index + 1);
            }
            if *has_ellipsis && wanted.end == own.end {
                each(Placed { index: None, left, right_to_left: false });
            }
            return;
        }
        // Spaces at the end of a line go with the paragraph, not with the word before them.
        let inked = clusters.without_trailing_blanks(own.clone()).end;
        let level_of = |index: usize| if index < inked { clusters.list[index].level } else { *level };
        let ellipsis = has_ellipsis.then(|| {
            let is_inside = own.start < gap.start && gap.end < own.end;
            (None, if is_inside { level_of(gap.start - 1).min(level_of(gap.end)) } else { *level })
        });
        let [head, tail] = [own.start..gap.start, gap.end..own.end]
            .map(|part| part.map(|index| (Some(index), level_of(index))));
        let (shown, levels): (Vec<_>, Vec<_>) = head.chain(ellipsis).chain(tail).unzip();
        let advance = |index: Option<usize>| {
            index.map_or_else(|| self.ellipsis_width(), |at| self.advance_in(line, at))
        };
        let mut left =
            if level.is_rtl() { line.width - shown.iter().copied().map(advance).sum::<f32>() } else { 0.0 };
        for at in ParagraphBidiInfo::reorder_visual(&levels) {
            each(Placed { index: shown[at], left, right_to_left: levels[at].is_rtl() });
            left += advance(shown[at]);
        }
    }

    /// What a cluster shows if it is the soft hyphen that a line is broken at.
    #[inline]
    fn hyphen_of(&self, line: &Line, index: usize) -> Option<&Hyphen> {
        let Wrapped { clusters, has_hyphen, .. } = &line.wrapped;
        (*has_hyphen && index + 1 == clusters.end).then(|| self.clusters().hyphen_before(clusters.end))?
    }

    fn advance_in(&self, line: &Line, index: usize) -> f32 {
        self.hyphen_of(line, index).map_or_else(|| self.clusters().advance(index), |hyphen| hyphen.width)
    }

    /// A line's glyphs, from left to right.
    pub(super) fn runs<'a>(&self, line: &'a Line) -> &'a Runs {
        line.runs.get_or_init(|| self.place_glyphs(line))
    }

    fn place_glyphs(&self, line: &Line) -> Runs {
        let (clusters, spans) = (self.clusters(), as_slice(&self.spans));
        // Shaping the ellipsis takes the lock too.
        let ellipsis = if line.wrapped.has_ellipsis { self.ellipsis() } else { clusters };
        let (mut fonts, mut runs, mut run) = (self.fonts.lock(), Runs::new(), None::<GlyphRun>);
        let (mut span, mut span_bytes) = (None, 0..0);
        self.in_visual_order(line, line.wrapped.clusters.clone(), |Placed { index, left, .. }| {
            let (source, cluster) =
                index.map_or((ellipsis, &ellipsis.list[0]), |at| (clusters, &clusters.list[at]));
            if cluster.traits.intersects(Traits::BOX | Traits::DIP) {
                return;
            }
            if index.is_none() {
                (span, span_bytes) = (None, 0..0);
            } else if !span_bytes.contains(&(cluster.start as usize)) {
                (span, span_bytes) = span_at(spans, cluster.start as usize);
            }
            if let Some(done) = run.take_if(|run| run.span != span) {
                runs.push(Arc::new(done));
            }
            let run = run.get_or_insert_with(|| {
                let bytes =
                    span_bytes.end.min(line.bytes.end).saturating_sub(span_bytes.start.max(line.bytes.start));
                let glyphs = Vec::with_capacity(bytes.min(line.wrapped.clusters.len()));
                GlyphRun { glyphs, font_size: cluster.size, ink: Rect::NOTHING, span }
            });
            let mut place = |id, pen: Vec2| {
                let position = pen + Vec2::X * left;
                let ink = fonts.ink(id).scaled(run.font_size).translated(position);
                run.ink = run.ink.union(ink);
                run.glyphs.push(Glyph { id, position, ink });
            };
            match index
                .filter(|_| cluster.is(Traits::SOFT_HYPHEN))
                .and_then(|index| self.hyphen_of(line, index))
            {
                Some(hyphen) => place(hyphen.glyph, Vec2::X * hyphen.pen),
                None => source.for_glyphs_of(cluster, place),
            }
        });
        runs.extend(run.map(Arc::new));
        runs
    }

    /// The graphemes of a line that starts at `left`, from left to right. Those that are not in or beside `bytes`
    /// may be left out. A ligature is shared evenly. What an ellipsis stands for has no width, and lies on its two sides.
    pub(super) fn cells(&self, line: &Line, bytes: Range<usize>, text: &str, left: f32) -> Vec<Cell> {
        let (clusters, own) = (self.clusters(), line.wrapped.clusters.clone());
        let [from, to] = [bytes.start, bytes.end].map(|byte| {
            clusters.list[own.clone()].partition_point(|cluster| (cluster.start as usize) < byte)
        });
        let wanted = own.start + from.saturating_sub(1)..own.end.min(own.start + to + 1);
        let mut cells = Vec::with_capacity(wanted.len());
        self.in_visual_order(line, wanted, |Placed { index, left: x, right_to_left }| {
            let bytes = clusters.bytes(index.map_or(line.wrapped.gap(), |index| index..index + 1));
            let (first, x) = (cells.len(), left + x);
            let cell = |bytes| Cell { bytes, x: 0.0..0.0, right_to_left };
            if bytes.len() == 1 {
                cells.push(cell(bytes));
            } else {
                let graphemes = text.get(bytes.clone()).unwrap_or_default().grapheme_indices(true);
                cells.extend(
                    graphemes.map(|(at, part)| cell(bytes.start + at..bytes.start + at + part.len())),
                );
            }
            let parts = &mut cells[first..];
            if right_to_left {
                parts.reverse();
            }
            let Some(index) = index else {
                let (middle, right) = (parts.len().div_ceil(2), x + self.ellipsis_width());
                parts[..middle].iter_mut().for_each(|cell| cell.x = x..x);
                return parts[middle..].iter_mut().for_each(|cell| cell.x = right..right);
            };
            let width = self.advance_in(line, index) / parts.len() as f32;
            for (index, cell) in parts.iter_mut().enumerate() {
                cell.x = x + width * index as f32..x + width * (index + 1) as f32;
            }
        });
        cells
    }
}
