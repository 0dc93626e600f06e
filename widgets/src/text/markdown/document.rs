//! Keeps a text's blocks up to date by parsing only the lines around a change. The result equals parsing it all.
//!
//! Parsing starts again at the last block that the change cannot reach back to, however deep that lies. The blocks
//! around that one are opened by a few made-up lines. It stops at the first block after the change that starts as it
//! did before.

use std::ops::Range;

use super::block::{Block, Blocks, Kind, MOST_LEVELS};
use super::lines::{has_lone_return, next_line, previous_line};
use super::parse::{Excerpt, parse};
use super::references::References;
use crate::text::text_input::compare::shared_ends;

/// Parsing around one use of a label costs about as much as parsing this many bytes.
const COST_OF_A_USE: usize = 2000;
/// How many blocks after a change are tried as a place to stop, at each depth.
const STOPS_TRIED: usize = 3;

pub(super) struct Document {
    source: String,
    pub(super) blocks: Blocks,
    /// Grows with each change.
    pub(super) version: u64,
    references: References,
    keeps_line_breaks: bool,
    /// The parser handles those only in part, so such a text is parsed whole, from a copy without them.
    has_lone_returns: bool,
}

/// One of the blocks around the place where parsing starts again, or the block there.
#[derive(Clone, Copy, Default)]
struct Step {
    index: usize,
    start: usize,
    /// The start of the sibling before, or of the parent.
    previous: usize,
}

/// The block where parsing stops.
#[derive(Clone, Copy)]
struct Stop {
    /// Its siblings are those of this step.
    depth: usize,
    index: usize,
    old_start: usize,
    new_start: usize,
}

/// Finds the last place up to `limit` where parsing can start again, among the children of a block at `base`.
fn find_restart(blocks: &Blocks, base: usize, limit: usize, path: &mut Vec<Step>) -> bool {
    let (count, mut start) = blocks.first_from(limit + 1 - base);
    start += base;
    for (index, block) in (0..count).rev().filter_map(|index| Some((index, blocks.get(index)?))) {
        path.push(Step { index, start, previous: start - block.gap });
        let can_enter = block.opener.is_some() && (block.is_restart || start == base);
        if (can_enter && find_restart(&block.children, start, limit, path))
            || (block.is_restart && start > base)
        {
            return true;
        }
        path.pop();
        start -= block.gap;
    }
    false
}

/// Each block with its start, given that the gaps count from `base`.
fn with_starts(blocks: Blocks, base: usize) -> impl Iterator<Item = (usize, Block)> {
    blocks.into_vec().into_iter().scan(base, |start, block| {
        *start += block.gap;
        Some((*start, block))
    })
}

/// Puts the blocks of an excerpt that starts at `from` in place of the old ones. Says whether they look different.
fn merge(
    old: &mut Blocks,
    new: Blocks,
    from: usize,
    (path, depth): (&[Step], usize),
    stop: Option<Stop>,
) -> bool {
    let (step, mut new, mut differs) = (path[depth], with_starts(new, from), false);
    let (mut first, mut previous) = (step.index, step.previous);
    if let Some((_, around)) = (depth + 1 < path.len()).then(|| new.next()).flatten() {
        differs = old
            .edit(first, |block| merge(&mut block.children, around.children, from, (path, depth + 1), stop));
        (first, previous) = (first + 1, step.start);
    }
    if let Some(stop) = stop.filter(|stop| stop.depth > depth) {
        let moved = |next: &mut Block| {
            next.gap = next.gap + stop.new_start - stop.old_start;
            false
        };
        return differs | old.edit(first, moved);
    }
    let stop = stop.filter(|stop| stop.depth == depth);
    let new = new.take_while(|(start, _)| stop.is_none_or(|stop| *start < stop.new_start));
    let new =
        new.map(|(start, block)| Block { gap: start - std::mem::replace(&mut previous, start), ..block });
    let new: Vec<_> = new.collect();
    let after = first + new.len();
    differs |= old.splice(first..stop.map_or(old.len(), |stop| stop.index), new);
    if let Some(stop) = stop {
        differs |= old.edit(after, |next| {
            next.gap = stop.new_start - previous;
            false
        });
    }
    differs
}

impl Default for Document {
    fn default() -> Self {
        let blocks = Blocks { levels: MOST_LEVELS, ..Blocks::default() };
        let (source, references) = Default::default();
        Self { source, blocks, version: 0, references, keeps_line_breaks: false, has_lone_returns: false }
    }
}

impl Document {
    /// Makes it this text, and returns how many bytes that had to parse.
    pub(super) fn set(&mut self, text: &str, keeps_line_breaks: bool) -> usize {
        // Half of a line break may have arrived.
        let text = text.strip_suffix('\r').unwrap_or(text);
        let is_same_mode =
            std::mem::replace(&mut self.keeps_line_breaks, keeps_line_breaks) == keeps_line_breaks;
        if is_same_mode && self.source == text {
            return 0;
        }
        self.version += 1;
        let (old_length, (head, tail)) = (self.source.len(), shared_ends(&self.source, text));
        let end = text.ceil_char_boundary(text.len() - tail.min(old_length.min(text.len()) - head));
        let old_end = old_length - (text.len() - end);
        self.source.replace_range(head..old_end, &text[head..end]);
        self.has_lone_returns |= has_lone_return(text, head.saturating_sub(1), end);

        let mut parsed = 0;
        let is_local = is_same_mode && old_length > 0 && !self.has_lone_returns;
        let stale = is_local.then(|| self.parse_around(head..end, old_end, &mut parsed)).flatten();
        let is_done = stale.filter(|uses| uses.len() <= 1 + text.len() / COST_OF_A_USE).is_some_and(|uses| {
            uses.into_iter()
                .all(|at| self.parse_around(at..at, at, &mut parsed).is_some_and(|more| more.is_empty()))
        });
        if !is_done {
            self.parse_all();
            parsed += text.len();
        }
        parsed
    }

    fn parse_all(&mut self) {
        self.has_lone_returns = has_lone_return(&self.source, 0, self.source.len());
        // It has to keep its length, since tasks are known by their offsets.
        let mended = self.has_lone_returns.then(|| {
            let lines: Vec<_> = self.source.split("\r\n").map(|line| line.replace('\r', "\n")).collect();
            lines.join("\r\n")
        });
        let source = mended.as_deref().unwrap_or(&self.source);
        self.references = References::default();
        let excerpt = Excerpt {
            source,
            bytes: 0..source.len(),
            openers: "",
            keeps_line_breaks: self.keeps_line_breaks,
        };
        let (blocks, mentions) = parse(&excerpt, &self.references);
        self.references.update(0..usize::MAX, mentions, usize::MAX);
        if self.blocks.len() == 0 {
            self.blocks = blocks;
        } else {
            self.blocks.splice(0..self.blocks.len(), blocks.into_vec());
        }
    }

    /// Follows a change to these bytes, which used to end at `old_end`. Returns the offsets of the links whose
    /// definitions that changed, or `None` if everything has to be parsed.
    fn parse_around(
        &mut self,
        changed: Range<usize>,
        old_end: usize,
        parsed: &mut usize,
    ) -> Option<Vec<usize>> {
        let (source, mut path) = (&*self.source, Vec::new());
        // It takes two lines to know a table, which can cut a paragraph short.
        let limit = previous_line(source, changed.start).and_then(|line| previous_line(source, line));
        if !limit.is_some_and(|limit| find_restart(&self.blocks, 0, limit, &mut path)) {
            path.push(Step::default());
        }
        let (around, openers) = self.blocks_around(&path)?;
        // A block is only as it was if the line before it is too.
        let unchanged_from = next_line(source, next_line(source, changed.end));
        let old_offset = unchanged_from - changed.end + old_end;
        let stops = (0..path.len()).rev().filter(|_| unchanged_from < source.len()).flat_map(|depth| {
            let parent = depth.checked_sub(1).map(|outer| (around[outer], path[outer].start));
            let (siblings, base) =
                parent.map_or((&self.blocks, 0), |(block, start)| (&block.children, start));
            let (first, before) = siblings.first_from(old_offset - base);
            // What is open in a paragraph can change all the rest of it.
            let count =
                if parent.is_some_and(|(block, _)| block.kind == Kind::Paragraph) { 0 } else { STOPS_TRIED };
            (first..).zip(siblings.slice(first..first + count)).scan(
                base + before,
                move |start, (index, block)| {
                    *start += block.gap;
                    Some((
                        Stop { depth, index, old_start: *start, new_start: *start + changed.end - old_end },
                        block,
                    ))
                },
            )
        });

        let from = path.last()?.start;
        let mut attempts = stops.filter(|(_, block)| block.is_restart).map(Some).chain([None]);
        let (blocks, mentions, stop) = attempts.find_map(|stop| {
            let to =
                stop.map_or(source.len(), |(stop, _)| next_line(source, next_line(source, stop.new_start)));
            let keeps_line_breaks = self.keeps_line_breaks;
            let excerpt = Excerpt { source, bytes: from..to, openers: &openers, keeps_line_breaks };
            *parsed += to - from;
            let (blocks, mentions) = parse(&excerpt, &self.references);
            fits(&blocks, from, &around, stop).then(|| (blocks, mentions, stop.map(|(stop, _)| stop)))
        })?;
        drop(attempts);
        merge(&mut self.blocks, blocks, from, (&path, 0), stop);
        let (old_end, new_end) =
            stop.map_or((usize::MAX, usize::MAX), |stop| (stop.old_start, stop.new_start));
        self.references.update(from..old_end, mentions, new_end)
    }

    /// The blocks that hold the last step of a path, and Markdown that opens them.
    fn blocks_around(&self, path: &[Step]) -> Option<(Vec<&Block>, String)> {
        let (mut around, mut openers, mut last) = (Vec::<&Block>::new(), String::new(), None);
        for step in &path[..path.len() - 1] {
            let block = around.last().map_or(&self.blocks, |parent| &parent.children).get(step.index)?;
            let (length, ending) = block.opener?;
            around.push(block);
            if matches!(block.kind, Kind::List(_)) {
                continue;
            }
            // Of the blocks that start in one line, the innermost opens all.
            let same_line = last.filter(|&(start, _)| start == step.start);
            openers.truncate(same_line.map_or(openers.len(), |(_, length)| length));
            last = Some((step.start, openers.len()));
            openers.extend([self.source.get(step.start..step.start + length)?, ending]);
        }
        Some((around, openers))
    }
}

/// Whether an excerpt starts inside the same kinds of block as before, and comes to the same block at its stop.
fn fits(blocks: &Blocks, from: usize, around: &[&Block], stop: Option<(Stop, &Block)>) -> bool {
    let stops_alike = |(stop, old): (Stop, &Block)| {
        let (index, before) = blocks.first_from(stop.new_start - from);
        blocks.get(index).is_some_and(|new| {
            from + before + new.gap == stop.new_start && new.is_restart && new.kind.is_like(&old.kind)
        })
    };
    let inner_stop =
        stop.and_then(|(stop, old)| Some((Stop { depth: stop.depth.checked_sub(1)?, ..stop }, old)));
    stop.filter(|(stop, _)| stop.depth == 0).is_none_or(stops_alike)
        && around.split_first().is_none_or(|(old, around)| {
            blocks.get(0).is_some_and(|new| {
                new.gap == 0 && new.kind.is_like(&old.kind) && fits(&new.children, from, around, inner_stop)
            })
        })
}
