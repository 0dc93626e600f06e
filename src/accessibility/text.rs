//! Text as runs, by which a screen reader follows characters, words, lines and the selection.

use std::ops::Range;

use accesskit::{Node, Rect, Role, TextDirection, TextPosition, TextSelection};
use tilepane_core::glam::Vec2;
use tilepane_core::semantics::PassageText;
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
fn shown(tree: &Tree, placement: &Placement, id: NodeId, text: &dyn PassageText) -> Vec<DescribedText> {
    let corner = |inner: NodeId| {
        let way = tree.path_from(inner).take_while(|&inner| inner != id);
        way.map(|inner| tree.nodes[inner].layout_box.offset).sum::<Vec2>() * tree.window.scale
    };
    // Text that is far out of view is not broken into lines for this.
    let placed = tree.subtree(id).filter(|&id| placement.get(id).is_some());
    // What has no marks, such as a line's number, is no part of the passage.
    let blocks = placed.filter_map(|inner| {
        let block = tree.nodes[inner].text().filter(|block| inner == id || block.marks().is_some())?;
        Some((block, corner(inner)))
    });
    let stretches = blocks.flat_map(|(block, corner)| {
        let start = block.marks().map_or(0, |marks| marks.start_in_passage);
        let is_faithful = text.char_start(start) == start
            && text.slice(start..text.char_start(start + block.text().len())) == block.text();
        let stretches = if is_faithful { block.stretches() } else { Vec::new() };
        stretches.into_iter().map(move |stretch| DescribedText { stretch, start, corner })
    });
    let mut stretches: Vec<_> = stretches.collect();
    stretches.sort_by_key(|shown| shown.start);
    stretches
}

struct Writer<'a, F> {
    text: &'a str,
    /// Where that part starts in the whole.
    start: usize,
    scale: f32,
    /// The first byte that is in no run yet.
    next: usize,
    parts: &'a mut Vec<Node>,
    runs: &'a mut Vec<Run>,
    id_of: F,
}

impl<F: Fn(usize) -> accesskit::NodeId> Writer<'_, F> {
    /// Adds a run up to `end`, with any line break that follows.
    fn push(&mut self, end: usize, joins_line: bool) -> &mut Node {
        let line_break = ["\r\n", "\n"]
            .into_iter()
            .find(|line_break| self.text[end - self.start..].starts_with(line_break));
        let start = std::mem::replace(&mut self.next, end + line_break.map_or(0, str::len));
        let (before, value) = self.text[..self.next - self.start].split_at(start - self.start);
        let mut run = Run { start, lengths: Vec::new() };
        for grapheme in value.graphemes(true) {
            match u8::try_from(grapheme.len()) {
                Ok(length) => run.lengths.push(length),
                Err(_) => run.lengths.extend(grapheme.chars().map(|c| c.len_utf8() as u8)),
            }
        }
        let continues_word = before.ends_with(char::is_alphanumeric);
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
        if joins_line && !self.runs.is_empty() && !before.ends_with('\n') {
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
            let graphemes =
                self.text[self.next - self.start..end - self.start].graphemes(true).take(LONGEST_RUN);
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
    let label = node.text().filter(|_| node.behavior.role == style::Role::Label).or(node.selectable_text());
    let label = label.filter(|_| passage.is_none()).map(|block| block.text().to_owned());
    let text: &dyn PassageText = match (&passage, &label) {
        (Some(passage), _) => &**passage,
        (None, Some(label)) => label,
        (None, None) => return Vec::new(),
    };
    let (shown, length) = (shown(tree, placement, id, text), text.char_start(usize::MAX));
    let caret = node.passage().map_or(0, |passage| passage.caret);
    // Of several long lines, only what lies around the part of each that is on screen is described.
    let groups = shown.chunk_by(|a, b| b.bytes().start < a.bytes().end + 4 * REACH);
    let groups: Vec<_> = groups.chain(shown.is_empty().then_some(&[][..])).collect();
    let reach = (REACH / groups.len().next_power_of_two()).max(1);
    let (scale, mut runs) = (tree.window.scale, Vec::new());
    for group in groups {
        let ends = group.first().zip(group.last());
        let (first, last) =
            ends.map_or((caret, caret), |(first, last)| (first.bytes().start, last.bytes().end));
        // The described range starts at a multiple of `reach`, so that typing and scrolling seldom change it.
        let start = text.char_start(first.saturating_sub(reach) / reach * reach);
        let end = text.char_start((last + reach).next_multiple_of(reach));
        let part = text.slice(start..end);
        let mut writer =
            Writer { text: &part, start, scale, next: start, parts, runs: &mut runs, id_of: &id_of };
        for shown in group {
            writer.unplaced(shown.bytes().start);
            if writer.next == shown.bytes().start {
                writer.placed(shown);
            }
        }
        writer.unplaced(end);
        // The caret needs a run to be in.
        if writer.runs.last().is_none_or(|run| run.start < length && end == length && part.ends_with('\n')) {
            writer.push(writer.next, false);
        }
    }
    if let Some([anchor, caret]) = tree.selection_in(id) {
        let position = |offset: usize| {
            let index = runs.partition_point(|run| run.start <= offset).saturating_sub(1);
            let node = id_of(parts.len() - runs.len() + index);
            TextPosition { node, character_index: runs[index].character_at(offset) }
        };
        let selection = TextSelection { anchor: position(anchor), focus: position(caret) };
        parts[0].set_text_selection(selection);
    }
    runs
}
