//! The directions within a paragraph, by Unicode's bidirectional algorithm.

use std::ops::Range;

use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo};

use super::style::{TextDirection, TextSpan, spans_in};

const POP_ISOLATE: char = '\u{2069}';

/// Whether any of some bytes may have another level than a left-to-right paragraph's.
pub(super) fn needs_bidi(text: &str, bytes: Range<usize>, spans: &[TextSpan]) -> bool {
    use BidiClass::*;
    let turns =
        |c| matches!(unicode_bidi::bidi_class(c), R | AL | AN | LRE | LRO | RLE | RLO | LRI | RLI | FSI);
    let text = &text[bytes.clone()];
    (!text.is_ascii() && text.chars().any(|c| c >= '\u{590}' && turns(c)))
        || spans_in(spans, bytes).any(|span| span.style.isolate == Some(TextDirection::RightToLeft))
}

/// Whether it has a right-to-left letter that is not isolated.
fn has_right_to_left(text: &str) -> bool {
    use BidiClass::*;
    let mut depth = 0_usize;
    text.chars().map(unicode_bidi::bidi_class).any(|class| {
        depth =
            (depth + usize::from(matches!(class, LRI | RLI | FSI))).saturating_sub(usize::from(class == PDI));
        depth == 0 && matches!(class, R | AL)
    })
}

/// The first strong character decides. In a right-to-left layout any right-to-left one does, since a
/// sentence there often starts with a Latin name.
fn base_level(text: &str, in_right_to_left: bool) -> Level {
    let right_to_left = match unicode_bidi::get_base_direction(text) {
        Direction::Rtl => true,
        Direction::Ltr => in_right_to_left && has_right_to_left(text),
        Direction::Mixed => in_right_to_left,
    };
    if right_to_left { Level::rtl() } else { Level::ltr() }
}

/// The levels of one paragraph. Offsets count from its start.
pub(super) struct Levels {
    pub(super) base: Level,
    /// It is empty if all run from left to right.
    pub(super) of_bytes: Vec<Level>,
    /// The edges of isolated spans that are lower than the text on both sides, which they keep from being reversed
    /// as one.
    pub(super) dips: Vec<(usize, Level)>,
    pub(super) needs_bidi: bool,
}

impl Levels {
    #[inline]
    pub(super) fn of(text: &str, bytes: Range<usize>, spans: &[TextSpan], in_right_to_left: bool) -> Self {
        let is_mixed = needs_bidi(text, bytes.clone(), spans);
        let mut levels =
            Self { base: Level::ltr(), of_bytes: Vec::new(), dips: Vec::new(), needs_bidi: is_mixed };
        if is_mixed || in_right_to_left {
            levels.resolve(&text[bytes.clone()], &isolate_edges(text, bytes, spans), in_right_to_left);
        }
        levels
    }

    fn resolve(&mut self, text: &str, edges: &[(usize, char)], in_right_to_left: bool) {
        let (mut marked, mut copied) = (String::new(), 0);
        for &(at, control) in edges {
            marked.push_str(&text[std::mem::replace(&mut copied, at)..at]);
            marked.push(control);
        }
        let marked = if edges.is_empty() { text } else { &(marked + &text[copied..]) };
        self.base = base_level(marked, in_right_to_left);
        self.needs_bidi |= self.base.is_rtl();
        if !self.needs_bidi {
            return;
        }
        let all = ParagraphBidiInfo::new(marked, Some(self.base)).reordered_levels(0..marked.len());
        if edges.is_empty() {
            self.of_bytes = all;
            return;
        }
        let mut next = 0;
        for together in edges.chunk_by(|a, b| a.0 == b.0) {
            let (at, start) = (together[0].0, next + together[0].0 - self.of_bytes.len());
            self.of_bytes.extend(&all[next..start]);
            next = start + together.len() * POP_ISOLATE.len_utf8();
            let beside = self.of_bytes.last().min(all.get(next));
            let lowest = all[start..next].iter().min().filter(|&lowest| Some(lowest) < beside);
            self.dips.extend(lowest.map(|&lowest| (at, lowest)));
        }
        self.of_bytes.extend(&all[next..]);
    }
}

/// The control characters that stand for a paragraph's isolated spans, each with its offset, in order.
fn isolate_edges(text: &str, bytes: Range<usize>, spans: &[TextSpan]) -> Vec<(usize, char)> {
    let (mut edges, mut last) = (Vec::new(), bytes.start);
    for span in spans_in(spans, bytes.clone()) {
        let opening = match span.style.isolation() {
            None => continue,
            Some(TextDirection::LeftToRight) => '\u{2066}',
            Some(TextDirection::RightToLeft) => '\u{2067}',
            Some(TextDirection::Auto) => '\u{2068}',
        };
        for (at, control) in [(span.range.start, opening), (span.range.end, POP_ISOLATE)] {
            last = text.ceil_char_boundary(at.clamp(last, bytes.end));
            edges.push((last - bytes.start, control));
        }
    }
    edges
}
