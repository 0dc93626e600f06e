//! Shaped text: one flat list of clusters, in the order of the text.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;
use unicode_bidi::Level;

use super::glyphs::GlyphId;

/// Edges are whole numbers of these steps, so the distance between two does not depend on what comes before them.
const STEPS_PER_PIXEL: f32 = (1 << 24) as f32;

/// Up to this many advances are added one by one. More would take long, and their rounding would add up.
const MOST_SUMMED: usize = 256;

pub(super) fn to_steps(pixels: f32) -> i64 {
    (pixels * STEPS_PER_PIXEL) as i64
}

pub(super) fn to_pixels(steps: i64) -> f32 {
    steps as f32 / STEPS_PER_PIXEL
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(super) struct Traits: u8 {
        /// It is a space that may hang past the end of a line.
        const BLANK = 1;
        const MAY_START_LINE = 1 << 1;
        /// It may start a line, and text that is shaped from here on comes out as it does in its whole paragraph.
        const RESTARTS = 1 << 2;
        /// It has just one glyph, whose pen is at its left end.
        const SIMPLE = 1 << 3;
        /// It stands for the end of a paragraph, and has no width.
        const END = 1 << 4;
        /// It has no width, but for its [`Hyphen`] when it ends a line.
        const SOFT_HYPHEN = 1 << 5;
        /// It is an inline box.
        const BOX = 1 << 6;
        /// It has no bytes and no width. Its level keeps an isolated span from being reversed with its neighbour.
        const DIP = 1 << 7;
    }
}

/// Characters that are drawn together and never split between lines: a grapheme, or a ligature of several.
/// It ends where the next one starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cluster {
    /// The width of all that come before it, in steps. It may wrap around.
    pub(super) edge: i64,
    /// Its first byte.
    pub(super) start: u32,
    pub(super) size: f32,
    /// If it is simple.
    pub(super) glyph: GlyphId,
    pub(super) level: Level,
    pub(super) traits: Traits,
}

impl Cluster {
    pub(super) fn is(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    pub(super) fn steps_to(&self, later: &Self) -> i64 {
        later.edge.wrapping_sub(self.edge)
    }
}

/// A glyph of a cluster that is not simple.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    /// The cluster's first byte.
    pub(super) start: u32,
    pub(super) glyph: GlyphId,
    /// From the left end of the cluster's baseline.
    pub(super) pen: Vec2,
}

/// What a soft hyphen shows at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hyphen {
    /// The cluster's first byte.
    pub(super) start: u32,
    pub(super) glyph: GlyphId,
    /// From the cluster's left end.
    pub(super) pen: f32,
    pub(super) width: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Paragraph {
    /// The index of the cluster that stands for its end.
    pub(super) end: u32,
    pub(super) level: Level,
    /// Whether any of it may run from right to left.
    pub(super) needs_bidi: bool,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Clusters {
    pub(super) list: Vec<Cluster>,
    pub(super) parts: Vec<Part>,
    pub(super) hyphens: Vec<Hyphen>,
    pub(super) paragraphs: SmallVec<[Paragraph; 2]>,
    /// Whether something was left blank until the installed fonts are known.
    pub(super) is_provisional: bool,
}

impl Clusters {
    pub(super) fn advance(&self, index: usize) -> f32 {
        to_pixels(self.list[index].steps_to(&self.list[index + 1]))
    }

    /// The width of some clusters, which is also where a glyph after them is placed.
    pub(super) fn width(&self, clusters: Range<usize>) -> f32 {
        if clusters.len() > MOST_SUMMED {
            return to_pixels(self.list[clusters.start].steps_to(&self.list[clusters.end]));
        }
        let pairs = self.list[clusters.start..=clusters.end].array_windows();
        pairs.fold(0.0, |width, [cluster, next]| width + to_pixels(cluster.steps_to(next)))
    }

    /// The [`width`](Self::width) of some clusters, given that of all but the last.
    #[inline]
    pub(super) fn width_from(&self, before: f32, clusters: Range<usize>) -> f32 {
        if clusters.len() > MOST_SUMMED {
            self.width(clusters)
        } else {
            before + self.advance(clusters.end - 1)
        }
    }

    pub(super) fn bytes(&self, clusters: Range<usize>) -> Range<usize> {
        self.list[clusters.start].start as usize..self.list[clusters.end].start as usize
    }

    pub(super) fn without_trailing_blanks(&self, clusters: Range<usize>) -> Range<usize> {
        let blanks = self.list[clusters.clone()].iter().rev().take_while(|cluster| cluster.is(Traits::BLANK));
        clusters.start..clusters.end - blanks.count()
    }

    /// Calls `each` with a cluster's glyphs and their pens, from the left end of its baseline.
    #[inline]
    pub(super) fn for_glyphs_of(&self, cluster: &Cluster, mut each: impl FnMut(GlyphId, Vec2)) {
        if cluster.is(Traits::SIMPLE) {
            return each(cluster.glyph, Vec2::ZERO);
        }
        let parts = &self.parts[self.parts.partition_point(|part| part.start < cluster.start)..];
        parts
            .iter()
            .take_while(|part| part.start == cluster.start)
            .for_each(|part| each(part.glyph, part.pen));
    }

    /// What shows if a line is broken before a cluster.
    #[inline]
    pub(super) fn hyphen_before(&self, index: usize) -> Option<&Hyphen> {
        let last = self.list[..index].last().filter(|last| last.is(Traits::SOFT_HYPHEN))?;
        let at = self.hyphens.binary_search_by_key(&last.start, |hyphen| hyphen.start).ok()?;
        (!self.list[index].is(Traits::END)).then(|| &self.hyphens[at])
    }

    #[inline]
    pub(super) fn hyphen_width(&self, index: usize) -> f32 {
        self.hyphen_before(index).map_or(0.0, |hyphen| hyphen.width)
    }

    /// The index of the paragraph that a cluster is in or ends.
    pub(super) fn paragraph_of(&self, cluster: usize) -> usize {
        self.paragraphs.partition_point(|paragraph| (paragraph.end as usize) < cluster)
    }

    pub(super) fn start_of(&self, paragraph: usize) -> usize {
        paragraph.checked_sub(1).map_or(0, |before| self.paragraphs[before].end as usize + 1)
    }

    /// Puts `piece` in the place of some clusters. Its last paragraph goes on with what followed them.
    pub(super) fn splice(&mut self, old: Range<usize>, mut piece: Self) {
        let Some(end) = piece.list.pop() else { return };
        let (first, after) = (self.list[old.start], self.list[old.end]);
        let more_steps = end.edge.wrapping_sub(first.steps_to(&after));
        let more_bytes = end.start.wrapping_sub(after.start);
        let more_clusters = (piece.list.len() as u32).wrapping_sub(old.len() as u32);

        let [from, to] = [old.start, old.end].map(|cluster| self.paragraph_of(cluster));
        let later = &mut self.paragraphs[to..];
        later.iter_mut().for_each(|paragraph| paragraph.end = paragraph.end.wrapping_add(more_clusters));
        piece.paragraphs.iter_mut().for_each(|paragraph| paragraph.end += old.start as u32);
        if let Some(last) = piece.paragraphs.pop() {
            later[0] = Paragraph { end: later[0].end, ..last };
        }
        self.paragraphs.drain(from..to);
        self.paragraphs.insert_from_slice(from, &piece.paragraphs);

        let bytes = first.start..after.start;
        splice_by_byte(&mut self.parts, bytes.clone(), piece.parts, more_bytes, |part| &mut part.start);
        splice_by_byte(&mut self.hyphens, bytes, piece.hyphens, more_bytes, |hyphen| &mut hyphen.start);

        for cluster in &mut self.list[old.end..] {
            cluster.edge = cluster.edge.wrapping_add(more_steps);
            cluster.start = cluster.start.wrapping_add(more_bytes);
        }
        let moved = |cluster: Cluster| Cluster { edge: cluster.edge.wrapping_add(first.edge), ..cluster };
        self.list.splice(old, piece.list.into_iter().map(moved));
    }
}

/// Puts `new` in the place of the items that start in some bytes, and moves those after them.
fn splice_by_byte<T: Copy>(
    items: &mut Vec<T>,
    bytes: Range<u32>,
    new: Vec<T>,
    more_bytes: u32,
    start: impl Fn(&mut T) -> &mut u32,
) {
    let [from, to] =
        [bytes.start, bytes.end].map(|byte| items.partition_point(|&(mut item)| *start(&mut item) < byte));
    items[to..].iter_mut().map(&start).for_each(|start| *start = start.wrapping_add(more_bytes));
    items.splice(from..to, new);
}
