//! Puts the clusters of a line in the order that they are seen in.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use smallvec::SmallVec;
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::fonts::FontStore;
use super::glyphs::GlyphId;
use super::paragraph::{Cluster, Paragraph};
use super::wrap::{Wrapped, without_trailing_blanks};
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
#[derive(Clone, Debug, PartialEq)]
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

pub(super) struct Line {
    pub(super) wrapped: Wrapped,
    pub(super) bytes: Range<usize>,
    /// From the top of the text.
    pub(super) y: Range<f32>,
    /// From the top of the line.
    pub(super) baseline: f32,
    pub(super) runs: SmallVec<[Arc<GlyphRun>; 1]>,
    /// What is drawn in its place, because a clip would cut it.
    pub(super) shortened: Option<Box<Shortened>>,
}

/// A line that ends in an ellipsis.
pub(super) struct Shortened {
    /// To fit its own box.
    pub(super) in_box: Option<Line>,
    /// To fit what the clips around that leave, with its left end.
    pub(super) in_view: Option<(Line, f32)>,
}

/// A cluster with its left edge, and whether it runs from right to left in this line.
type Placed<'a> = (&'a Cluster, f32, bool);

/// The clusters from left to right, and the ellipsis if `with_ellipsis`.
fn in_visual_order<'a>(paragraph: &'a Paragraph, line: &Wrapped, with_ellipsis: bool) -> Vec<Placed<'a>> {
    let own = &paragraph.clusters[line.clusters.clone()];
    let clusters: Vec<&Cluster> =
        own.iter().chain(paragraph.ellipsis.as_deref().filter(|_| line.has_ellipsis)).collect();
    // Spaces at the end of a line go with the paragraph, not with the word before them.
    let inked = without_trailing_blanks(own).len();
    let level = |index: usize| if index < inked { clusters[index].level } else { paragraph.level };
    let levels: Vec<_> = (0..clusters.len()).map(level).collect();
    let total: f32 = clusters.iter().map(|cluster| cluster.advance).sum();
    let mut x = if paragraph.level.is_rtl() { line.width - total } else { 0.0 };
    let placed = ParagraphBidiInfo::reorder_visual(&levels).into_iter().filter_map(|index| {
        let left = x;
        x += clusters[index].advance;
        (with_ellipsis || index < own.len()).then_some((clusters[index], left, levels[index].is_rtl()))
    });
    placed.collect()
}

impl Line {
    pub(super) fn new(
        paragraph: &Paragraph,
        wrapped: Wrapped,
        y: Range<f32>,
        baseline: f32,
        fonts: &mut FontStore,
    ) -> Self {
        let placed = in_visual_order(paragraph, &wrapped, true);
        let runs = placed.chunk_by(|a, b| a.0.span == b.0.span).map(|run| {
            let (font_size, span, mut glyphs) = (run[0].0.size, run[0].0.span, Vec::with_capacity(run.len()));
            for (cluster, left, _) in run {
                glyphs.extend(paragraph.glyphs_of(cluster).iter().map(|&(id, pen)| {
                    let position = pen + Vec2::X * *left;
                    Glyph { id, position, ink: fonts.ink(id).scaled(font_size).translated(position) }
                }));
            }
            let ink = glyphs.iter().map(|glyph| glyph.ink).fold(Rect::NOTHING, Rect::union);
            Arc::new(GlyphRun { glyphs, font_size, ink, span: span.map(|span| span as usize) })
        });
        let edge = |index: usize| {
            paragraph.clusters.get(index).map_or(paragraph.bytes.end, |cluster| cluster.bytes.start)
        };
        Self {
            runs: runs.collect(),
            bytes: edge(wrapped.clusters.start)..edge(wrapped.clusters.end),
            wrapped,
            y,
            baseline,
            shortened: None,
        }
    }

    /// The graphemes from left to right, with the line starting at `left`. A ligature is shared evenly.
    pub(super) fn cells(&self, paragraph: &Paragraph, text: &str, left: f32) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (cluster, x, right_to_left) in in_visual_order(paragraph, &self.wrapped, false) {
            let (first, start) = (cells.len(), cluster.bytes.start);
            let graphemes = text.get(cluster.bytes.clone()).unwrap_or_default().grapheme_indices(true);
            cells.extend(graphemes.map(|(at, grapheme)| Cell {
                bytes: start + at..start + at + grapheme.len(),
                x: 0.0..0.0,
                right_to_left,
            }));
            let parts = &mut cells[first..];
            if right_to_left {
                parts.reverse();
            }
            let width = cluster.advance / parts.len() as f32;
            for (index, cell) in parts.iter_mut().enumerate() {
                cell.x = left + x + width * index as f32..left + x + width * (index + 1) as f32;
            }
        }
        cells
    }
}
