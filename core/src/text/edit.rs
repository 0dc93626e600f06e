//! Changes a shaped text by shaping only the words around what changed. The result equals shaping it all again.

use std::ops::Range;

use smol_str::SmolStr;

use super::bidi::needs_bidi;
use super::clusters::{Clusters, Traits};
use super::paragraph::shape;
use super::shaped::{Measures, ShapedText, Spans, UNCUT, as_slice, has_sizes};
use super::shaper::Shaper;
use super::style::{SpanStyle, TextSpan};

/// A shorter text is as quickly shaped whole.
const SHORTEST_EDITED: usize = 256;
/// Bytes that are compared at once.
const CHUNK: usize = 64;

/// Whether two lists of spans give the same glyphs, and differ at most in how those are painted.
pub(super) fn shape_alike(a: &[TextSpan], b: &[TextSpan]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.range == b.range && a.style.shapes_like(&b.style))
}

fn are_in_order(spans: &[TextSpan], length: usize) -> bool {
    spans.iter().flat_map(|span| [span.range.start, span.range.end]).chain([length]).is_sorted()
}

/// For how many bytes two lists of spans agree.
fn agreement<'a, I: Iterator<Item = (Range<usize>, &'a SpanStyle)>>([mut a, mut b]: [I; 2]) -> usize {
    loop {
        match (a.next(), b.next()) {
            (Some((a, one)), Some((b, other))) if a.start == b.start && one.shapes_like(other) => {
                if a.end != b.end {
                    return a.end.min(b.end);
                }
            }
            (a, b) => return a.iter().chain(&b).map(|(range, _)| range.start).min().unwrap_or(usize::MAX),
        }
    }
}

/// How many bytes at their start, and how many others at their end, two texts share along with their spans.
fn common_ends(texts: [(&str, &[TextSpan]); 2]) -> (usize, usize) {
    let [a, b] = texts.map(|(text, _)| text.as_bytes());
    let chunks = a.chunks_exact(CHUNK).zip(b.chunks_exact(CHUNK)).take_while(|(a, b)| a == b).count();
    let bytes = a[chunks * CHUNK..].iter().zip(&b[chunks * CHUNK..]).take_while(|(a, b)| a == b).count();
    let forwards = texts.map(|(_, spans)| spans.iter().map(|span| (span.range.clone(), &span.style)));
    let head = (chunks * CHUNK + bytes).min(agreement(forwards));

    let (a, b) = (&a[head..], &b[head..]);
    let chunks = a.rchunks_exact(CHUNK).zip(b.rchunks_exact(CHUNK)).take_while(|(a, b)| a == b).count();
    let [a, b] = [a, b].map(|text| text[..text.len() - chunks * CHUNK].iter().rev());
    let bytes = a.zip(b).take_while(|(a, b)| a == b).count();
    let backwards = texts.map(|(text, spans)| {
        let mirrored = move |range: &Range<usize>| text.len() - range.end..text.len() - range.start;
        spans.iter().rev().map(move |span| (mirrored(&span.range), &span.style))
    });
    (head, (chunks * CHUNK + bytes).min(agreement(backwards)))
}

impl Clusters {
    /// The clusters to shape again when some bytes are replaced, if their paragraphs can be shaped in parts.
    fn around(&self, bytes: Range<usize>) -> Range<usize> {
        let list = &self.list;
        let [first, after] = [bytes.start, bytes.end]
            .map(|byte| list.partition_point(|cluster| (cluster.start as usize) < byte));
        // What is inserted can join the grapheme before it, and a whole one has to be left before that.
        let start = (1..first.saturating_sub(2))
            .rfind(|&index| list[index].is(Traits::RESTARTS) || list[index - 1].is(Traits::END));
        // The first restart may no longer start a line, but it shields the second from the change.
        let mut restarts = 0;
        let end = (after + 1..list.len()).find(|&index| {
            restarts += usize::from(list[index].is(Traits::RESTARTS));
            restarts == 2 || list[index].is(Traits::END)
        });
        start.unwrap_or(0)..end.unwrap_or(list.len() - 1)
    }
}

impl ShapedText {
    /// Makes it another text, and says how many bytes that had to shape. Changes nothing if little could be kept.
    pub(super) fn edit(&mut self, text: &SmolStr, spans: &Spans) -> Option<usize> {
        let (old_length, old_spans, new_spans) = (self.text.len(), as_slice(&self.spans), as_slice(spans));
        let is_editable = text.len() >= SHORTEST_EDITED
            && self.style.max_lines == 0
            && !self.is_provisional()
            && are_in_order(old_spans, old_length)
            && are_in_order(new_spans, text.len());
        let clusters = self.clusters.get_mut().filter(|_| is_editable)?;
        let (head, tail) = common_ends([(&self.text, old_spans), (text, new_spans)]);
        let new_bytes = |clusters: &Clusters, old: &Range<usize>| {
            let bytes = clusters.bytes(old.clone());
            bytes.start..bytes.end + text.len() - old_length
        };

        let mut old = clusters.around(head..old_length - tail);
        let [first, last] = [old.start, old.end].map(|cluster| clusters.paragraph_of(cluster));
        // Directions depend on the whole paragraph.
        if self.style.right_to_left
            || [first, last].iter().any(|&index| clusters.paragraphs[index].needs_bidi)
            || needs_bidi(text, new_bytes(clusters, &old), new_spans)
        {
            old = clusters.start_of(first)..clusters.paragraphs[last].end as usize;
        }
        let bytes = Some(new_bytes(clusters, &old)).filter(|bytes| bytes.len() <= text.len() / 2)?;
        let mut piece = shape(text, bytes.clone(), new_spans, self.style, &mut self.fonts.lock());
        if old.start != clusters.start_of(first) {
            piece.list[0].traits |= Traits::MAY_START_LINE | Traits::RESTARTS;
        }

        let (mut new, longest) =
            (old.start..old.start + piece.list.len() - 1, self.measures.longest_word.get());
        let mut keeps_longest = clusters.longest_word(old.clone()) < longest;
        clusters.is_provisional = piece.is_provisional;
        clusters.splice(old.clone(), piece);
        let rest = new.start..clusters.paragraphs[clusters.paragraph_of(new.end)].end as usize;
        if text[clusters.bytes(rest.clone())].contains('\t')
            && let Some(end) =
                Shaper::new(text, new_spans, self.style, &mut self.fonts.lock()).align_tabs(clusters, rest)
        {
            let more = end.saturating_sub(new.end);
            (old.end, new.end, keeps_longest) = (old.end + more, new.end + more, false);
        }
        self.measures = Measures::default();
        if keeps_longest {
            self.measures.longest_word.set(longest.max(clusters.longest_word(new.clone())));
        }
        // Runs name their spans by index.
        self.keep_lines(old, (old_spans.len() == new_spans.len()).then_some(new.end));
        (self.text, self.spans, self.has_sizes) = (text.clone(), spans.clone(), has_sizes(spans));
        (self.room, self.in_view) = (f32::NAN, UNCUT);
        Some(bytes.len())
    }

    /// Keeps the lines before some clusters that were replaced, and those after them if it is told where those
    /// start now.
    fn keep_lines(&mut self, replaced: Range<usize>, new_end: Option<usize>) {
        let mut lines = self.lines.take().unwrap_or_else(|| self.former_lines.take()).into_vec();
        lines.retain_mut(|line| {
            let clusters = &mut line.wrapped.clusters;
            let Some(new_end) = new_end.filter(|_| clusters.start >= replaced.end) else {
                return clusters.end <= replaced.start;
            };
            *clusters = clusters.start - replaced.end + new_end..clusters.end - replaced.end + new_end;
            true
        });
        self.former_lines.set(lines.into());
    }
}
