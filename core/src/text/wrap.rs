//! Breaks paragraphs into lines, each as full as it can be.

use std::ops::Range;

use super::paragraph::{Cluster, Paragraph};

/// Lets text that was measured at some width fit again after rounding errors in layout.
pub(super) const WRAP_TOLERANCE: f32 = 0.05;

/// Which clusters a line has.
#[derive(Clone)]
pub(super) struct Wrapped {
    pub(super) paragraph: u32,
    pub(super) clusters: Range<usize>,
    /// Without the spaces that hang past its end.
    pub(super) width: f32,
    /// Of the largest text in it, or zero.
    pub(super) font_size: f32,
    pub(super) has_ellipsis: bool,
}

fn width_of(clusters: &[Cluster]) -> f32 {
    clusters.iter().fold(0.0, |width, cluster| width + cluster.advance)
}

pub(super) fn without_trailing_blanks(clusters: &[Cluster]) -> &[Cluster] {
    &clusters[..clusters.iter().rposition(|cluster| !cluster.is_blank).map_or(0, |last| last + 1)]
}

/// How many clusters fit in `room`. Spaces always do.
fn count_fitting(clusters: &[Cluster], room: f32) -> usize {
    let mut width = 0.0;
    let fits = |cluster: &&Cluster| {
        width += cluster.advance;
        cluster.is_blank || width <= room + WRAP_TOLERANCE
    };
    clusters.iter().take_while(fits).count()
}

/// How many clusters the next line takes. A word that is longer than a line is split.
fn line_length(clusters: &[Cluster], room: f32) -> usize {
    let fitting = count_fitting(clusters, room);
    if fitting == clusters.len() {
        return fitting;
    }
    (1..=fitting).rfind(|&index| clusters[index].may_start_line).unwrap_or_else(|| {
        let split = fitting.max(1);
        split + clusters[split..].iter().take_while(|cluster| cluster.is_blank).count()
    })
}

/// The width of the widest stretch that is not split unless it has to be.
pub(super) fn longest_word(paragraphs: &[Paragraph]) -> f32 {
    let words =
        paragraphs.iter().flat_map(|paragraph| paragraph.clusters.chunk_by(|_, next| !next.may_start_line));
    words.map(|word| width_of(without_trailing_blanks(word))).fold(0.0, f32::max)
}

/// The lines in a box that is `room` wide. With `max_lines` above zero, what does not fit is cut.
pub(super) fn lines(
    paragraphs: &[Paragraph],
    room: f32,
    wraps: bool,
    max_lines: usize,
) -> impl Iterator<Item = Wrapped> {
    let (mut index, mut start, mut count) = (0, 0, 0);
    std::iter::from_fn(move || {
        let paragraph = paragraphs.get(index).filter(|_| max_lines == 0 || count < max_lines)?;
        count += 1;
        let (rest, is_last) = (&paragraph.clusters[start..], count == max_lines);
        let mut length = if wraps && !is_last { line_length(rest, room) } else { rest.len() };
        let ends_paragraph = length == rest.len();
        let is_cut = || {
            (is_last && index + 1 < paragraphs.len())
                || (ends_paragraph && count_fitting(rest, room) < length)
        };
        let ellipsis = paragraph
            .ellipsis
            .as_ref()
            .filter(|_| max_lines > 0 && is_cut())
            .map(|ellipsis| ellipsis.advance);
        if let Some(ellipsis) = ellipsis {
            length = without_trailing_blanks(&rest[..count_fitting(rest, room - ellipsis)]).len();
        }
        let clusters = &rest[..length];
        let inked = width_of(without_trailing_blanks(clusters));
        // Spaces that end a paragraph were typed on purpose, and count as far as there is room.
        let width = if ends_paragraph && inked < room { width_of(clusters).min(room) } else { inked };
        let line = Wrapped {
            paragraph: index as u32,
            clusters: start..start + length,
            width: width + ellipsis.unwrap_or(0.0),
            font_size: clusters.iter().map(|cluster| cluster.size).fold(0.0, f32::max),
            has_ellipsis: ellipsis.is_some(),
        };
        (index, start) = if ends_paragraph { (index + 1, 0) } else { (index, start + length) };
        Some(line)
    })
}

/// The start of a line with its paragraph's ellipsis, in `room`.
pub(super) fn shortened(paragraph: &Paragraph, line: &Wrapped, room: f32) -> Wrapped {
    let ellipsis = paragraph.ellipsis.as_ref().map_or(0.0, |ellipsis| ellipsis.advance);
    let all = paragraph.clusters.get(line.clusters.clone()).unwrap_or_default();
    let has_ellipsis = line.has_ellipsis || count_fitting(all, room) < all.len();
    let ellipsis = if has_ellipsis { ellipsis } else { 0.0 };
    let kept = without_trailing_blanks(&all[..count_fitting(all, room - ellipsis)]);
    let clusters = line.clusters.start..line.clusters.start + kept.len();
    Wrapped { clusters, width: width_of(kept) + ellipsis, has_ellipsis, ..*line }
}
