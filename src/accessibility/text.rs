//! Text as runs, by which a screen reader follows characters, words, lines and the selection.

use std::ops::Range;

use accesskit::{Node, Rect, Role, TextDirection, TextPosition, TextSelection};
use tilepane_core::glam::Vec2;
use tilepane_core::style;
use tilepane_core::text::Stretch;
use tilepane_core::tree::{NodeId, Tree};
use tilepane_layout::Placement;
use unicode_segmentation::UnicodeSegmentation;

/// Of a longer text, a client is given this many bytes on either side of what is on screen.
const REACH: usize = 64 * 1024;
/// AccessKit counts a run's characters, and each one's bytes, in a `u8`. One is kept for the line break.
const LONGEST_RUN: usize = 254;

/// Which bytes a run has.
pub(super) struct Run {
    start: usize,
    lengths: Vec<u8>,
}

impl Run {
    pub(super) fn offset_of(&self, character: usize) -> usize {
        self.start + self.lengths.iter().take(character).map(|&length| usize::from(length)).sum::<usize>()
    }

    fn character_at(&self, offset: usize) -> usize {
        let starts = self
            .lengths
            .iter()
            .scan(self.start, |next, &length| Some(std::mem::replace(next, *next + usize::from(length))));
        starts.take_while(|&start| start < offset).count()
    }
}

/// A stretch on screen.
struct DescribedText {
    stretch: Stretch,
    /// Where its own text starts in the whole.
    start: usize,
    /// The corner of its text's box, in device pixels.
    corner: Vec2,
}

impl DescribedText {
    fn bytes(&self) -> Range<usize> {
        let (cells, line) = (&self.stretch.cells, &self.stretch.line);
        let own = cells
            .first()
            .zip(cells.last())
            .map_or(line.clone(), |(first, last)| first.bytes.start..last.bytes.end);
        self.start + own.start..self.start + own.end
    }
}

/// The stretches that show `text` as it is, which a hint, bullets or a composition do not.
fn shown(tree: &Tree, placement: &Placement, id: NodeId, text: &str) -> Vec<DescribedText> {
    let corner = |inner: NodeId| {
        let way = tree.path_from(inner).take_while(|&inner| inner != id);
        way.map(|inner| tree.nodes[inner].layout_box.offset).sum::<Vec2>() * tree.window.scale
    };
    // Text that is far out of view is not broken into lines for this.
    let placed = tree.subtree(id).filter(|&id| placement.get(id).is_some());
    let blocks = placed.filter_map(|id| Some((tree.nodes[id].text()?, corner(id))));
    let stretches = blocks.flat_map(|(block, corner)| {
        let start = block.marks().map_or(0, |marks| marks.start_in_passage);
        let is_faithful = text.get(start..).is_some_and(|rest| rest.starts_with(block.text()));
        let stretches = if is_faithful { block.stretches() } else { Vec::new() };
        stretches.into_iter().map(move |stretch| DescribedText { stretch, start, corner })
    });
    stretches.collect()
}

struct Writer<'a, F> {
    text: &'a str,
    scale: f32,
    /// The first byte that is in no run yet.
    next: usize,
    parts: &'a mut Vec<Node>,
    runs: Vec<Run>,
    id_of: F,
}

impl<F: Fn(usize) -> accesskit::NodeId> Writer<'_, F> {
    /// Adds a run up to `end`, with any line break that follows.
    fn push(&mut self, end: usize, joins_line: bool) -> &mut Node {
        let line_break =
            ["\r\n", "\n"].into_iter().find(|line_break| self.text[end..].starts_with(line_break));
        let start = std::mem::replace(&mut self.next, end + line_break.map_or(0, str::len));
        let value = &self.text[start..self.next];
        let mut run = Run { start, lengths: Vec::new() };
        for grapheme in value.graphemes(true) {
            match u8::try_from(grapheme.len()) {
                Ok(length) => run.lengths.push(length),
                Err(_) => run.lengths.extend(grapheme.chars().map(|c| c.len_utf8() as u8)),
            }
        }
        let continues_word = self.text[..start].ends_with(char::is_alphanumeric);
        let words = value
            .split_word_bound_indices()
            .filter(|&(at, word)| !word.trim().is_empty() && (at > 0 || !continues_word));
        let mut node = Node::new(Role::TextRun);
        node.set_word_starts(
            words.filter_map(|(at, _)| u8::try_from(run.character_at(start + at)).ok()).collect::<Vec<_>>(),
        );
        node.set_value(value);
        node.set_character_lengths(run.lengths.clone());
        let index = self.parts.len();
        if joins_line && !self.runs.is_empty() && !self.text[..start].ends_with('\n') {
            node.set_previous_on_line((self.id_of)(index - 1));
            self.parts[index - 1].set_next_on_line((self.id_of)(index));
        }
        self.runs.push(run);
        self.parts.push(node);
        &mut self.parts[index]
    }

    /// Adds text whose place is not known, up to `end`.
    fn unplaced(&mut self, end: usize) {
        while self.next < end {
            let graphemes = self.text[self.next..end].graphemes(true).take(LONGEST_RUN);
            let length: usize =
                graphemes.take_while(|grapheme| !grapheme.ends_with('\n')).map(str::len).sum();
            self.push(self.next + length, true);
        }
    }

    fn placed(&mut self, shown: &DescribedText) {
        let (Stretch { cells, bounds, line }, scale) = (&shown.stretch, self.scale);
        let chunks = cells.chunks(LONGEST_RUN).chain(cells.is_empty().then_some(&[][..]));
        for cells in chunks {
            let right_to_left = cells.first().is_some_and(|cell| cell.right_to_left);
            let edges = cells.iter().flat_map(|cell| [cell.x.start, cell.x.end]);
            let (left, right) =
                edges.fold((bounds.max.x, bounds.min.x), |(left, right), x| (left.min(x), right.max(x)));
            let [min, max] = [bounds.min.with_x(left), bounds.max.with_x(right)]
                .map(|point| (shown.corner + point * scale).as_dvec2());
            let mut positions: Vec<f32> = cells
                .iter()
                .map(|cell| if right_to_left { right - cell.x.end } else { cell.x.start - left } * scale)
                .collect();
            let mut widths: Vec<f32> = cells.iter().map(|cell| (cell.x.end - cell.x.start) * scale).collect();
            let (end, joins_line) =
                (cells.last().map_or(line.end, |cell| cell.bytes.end), self.next > shown.start + line.start);
            let node = self.push((shown.start + end).max(self.next), joins_line);
            positions.resize(node.character_lengths().len(), (right - left) * scale);
            widths.resize(positions.len(), 0.0);
            node.set_bounds(Rect::new(min.x, min.y, max.x, max.y));
            node.set_text_direction(if right_to_left {
                TextDirection::RightToLeft
            } else {
                TextDirection::LeftToRight
            });
            node.set_character_positions(positions);
            node.set_character_widths(widths);
        }
    }

    fn position(&self, offset: usize) -> TextPosition {
        let index = self.runs.partition_point(|run| run.start <= offset).saturating_sub(1);
        let part = self.parts.len() - self.runs.len() + index;
        TextPosition { node: (self.id_of)(part), character_index: self.runs[index].character_at(offset) }
    }
}

/// Adds to `parts` the runs of a label's text or of a passage, and gives the first part the selection.
pub(super) fn add_runs(
    tree: &Tree,
    placement: &Placement,
    id: NodeId,
    parts: &mut Vec<Node>,
    id_of: impl Fn(usize) -> accesskit::NodeId,
) -> Vec<Run> {
    let node = &tree.nodes[id];
    let passage = node.passage().map(|passage| passage.text.borrow());
    let label = node.text().filter(|_| node.behavior.role == style::Role::Label).map(|block| block.text());
    let Some(text) = passage.as_deref().map(String::as_str).or(label) else { return Vec::new() };
    let shown = shown(tree, placement, id, text);
    let caret = node.passage().map_or(0, |passage| passage.caret);
    let (first, last) = shown
        .first()
        .zip(shown.last())
        .map_or((caret, caret), |(first, last)| (first.bytes().start, last.bytes().end));
    // The described range starts at a multiple of `REACH`, so that typing and scrolling seldom change it.
    let next = text.floor_char_boundary(first.saturating_sub(REACH) / REACH * REACH);
    let mut writer = Writer { text, scale: tree.window.scale, next, parts, runs: Vec::new(), id_of };
    for shown in &shown {
        writer.unplaced(shown.bytes().start);
        if writer.next == shown.bytes().start {
            writer.placed(shown);
        }
    }
    writer.unplaced(text.ceil_char_boundary((last + REACH).next_multiple_of(REACH)));
    // The caret needs a run to be in.
    if writer
        .runs
        .last()
        .is_none_or(|run| run.start < text.len() && writer.next == text.len() && text.ends_with('\n'))
    {
        writer.push(writer.next, false);
    }
    if let Some(passage) = node.passage() {
        let selection =
            TextSelection { anchor: writer.position(passage.anchor), focus: writer.position(passage.caret) };
        writer.parts[0].set_text_selection(selection);
    }
    writer.runs
}
