//! What is known of a text's highlighting, and which lines to highlight next.
//!
//! A mark holds the highlighter's state at the start of a line. The wanted lines have one each, with their tokens,
//! and the others one every [`STRIDE`] lines. An edit casts doubt on one mark only. The doubt moves on to the next
//! for as long as the states turn out to differ.

use std::ops::Range;

use super::highlighter::Token;

const STRIDE: usize = 64;
/// If more lines than this are in doubt above the wanted ones, those are first highlighted from a guess.
const LONGEST_WAIT: usize = 512;
/// How many lines keep their tokens on either side of the wanted ones.
const MARGIN: usize = 512;

struct Mark<S> {
    line: usize,
    state: Box<S>,
    /// Whether the lines from the mark before are known to lead to this state.
    follows: bool,
    /// Of this line. Outdated ones are shown until there are others.
    tokens: Vec<Token>,
    has_fresh_tokens: bool,
}

impl<S> Mark<S> {
    fn new(line: usize, state: S, follows: bool) -> Self {
        Self { line, state: Box::new(state), follows, tokens: Vec::new(), has_fresh_tokens: false }
    }
}

/// A line, and a byte in it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) line: usize,
    pub(super) byte: usize,
}

/// The text from `start` to `old_end` was replaced by text that reaches to `new_end`.
#[derive(Clone, Copy)]
pub(super) struct Edit {
    pub(super) start: Place,
    pub(super) old_end: Place,
    pub(super) new_end: Place,
}

pub(super) struct Marks<S> {
    /// In order. The first is at line 0.
    list: Vec<Mark<S>>,
    /// No mark before this line is in doubt.
    sure_before: usize,
    /// The wanted lines before this one need no work.
    done_before: usize,
    wanted: Range<usize>,
    /// How many marks there were after they were last thinned out.
    thinned: usize,
}

impl<S: Clone + PartialEq> Marks<S> {
    pub(super) fn new(start: S) -> Self {
        Self {
            list: vec![Mark::new(0, start, true)],
            sure_before: 0,
            done_before: 0,
            wanted: 0..0,
            thinned: 0,
        }
    }

    /// The index of the last mark at or before a line.
    fn index(&self, line: usize) -> usize {
        self.list.partition_point(|mark| mark.line <= line) - 1
    }

    pub(super) fn tokens(&self, line: usize) -> &[Token] {
        let mark = &self.list[self.index(line)];
        if mark.line == line { &mark.tokens } else { &[] }
    }

    pub(super) fn want(&mut self, lines: Range<usize>) {
        if lines.start < self.wanted.start {
            self.done_before = 0;
        }
        self.wanted = lines;
    }

    /// Moves marks and tokens with their text, so that colours stay in place until they are known again.
    pub(super) fn edit(&mut self, Edit { start, old_end, new_end }: Edit) {
        let tail = self.tokens(old_end.line).iter().filter(|token| token.range.end > old_end.byte);
        let moved = |byte: usize| byte.saturating_sub(old_end.byte) + new_end.byte;
        let tail: Vec<Token> = tail
            .map(|token| Token { range: moved(token.range.start)..moved(token.range.end), ..*token })
            .collect();
        let (index, after) = (self.index(start.line), self.index(old_end.line) + 1);
        self.list.drain(index + 1..after);
        if new_end.line != old_end.line {
            self.list[index + 1..]
                .iter_mut()
                .for_each(|mark| mark.line = mark.line - old_end.line + new_end.line);
        }
        self.doubt(index + 1);
        self.sure_before = self.sure_before.min(start.line);
        self.done_before = self.done_before.min(start.line);

        let mark = &mut self.list[index];
        if mark.line < start.line {
            return;
        }
        mark.has_fresh_tokens = false;
        mark.tokens.retain(|token| token.range.start < start.byte);
        let is_one_line = new_end.line == start.line;
        if let Some(last) = mark.tokens.last_mut().filter(|last| last.range.end >= start.byte) {
            last.range.end = if is_one_line { new_end.byte } else { start.byte };
        }
        if is_one_line {
            tail.into_iter().for_each(|token| append(&mut mark.tokens, token));
        } else if !tail.is_empty() {
            let last = Mark { tokens: tail, ..Mark::new(new_end.line, (*mark.state).clone(), false) };
            self.list.insert(index + 1, last);
        }
    }

    fn doubt(&mut self, index: usize) {
        if let Some(mark) = self.list.get_mut(index) {
            mark.follows = false;
            self.sure_before = self.sure_before.min(mark.line);
            self.done_before = self.done_before.min(mark.line);
        }
    }

    /// The first wanted line whose tokens are missing, or come from a state that is in doubt among the wanted.
    fn first_outdated(&mut self) -> Option<usize> {
        let Range { start, end } = self.wanted;
        let from = self.done_before.max(start);
        let mut marks = self.list[self.index(from)..].iter();
        let found = (from..end).find_map(|line| match marks.next() {
            Some(mark) if mark.line != line => Some(line.saturating_sub(1).max(start)),
            Some(mark) if !mark.follows && line > start => Some(line - 1),
            Some(mark) => (!mark.has_fresh_tokens).then_some(line),
            None => Some(line.saturating_sub(1).max(start)),
        });
        self.done_before = found.unwrap_or(from.max(end));
        found
    }

    /// The last mark whose state is sure, as far as the first wanted line.
    fn last_sure(&mut self) -> usize {
        let (from, to) = (self.index(self.sure_before.saturating_sub(1)), self.index(self.wanted.start));
        let index = (from + 1..=to).find(|&index| !self.list[index].follows).map_or(to, |index| index - 1);
        self.sure_before = self.sure_before.max(self.list[index].line + 1);
        index
    }

    /// The lines to highlight next, and the state before them. A wanted line comes by itself.
    pub(super) fn next(&mut self) -> Option<(Range<usize>, S)> {
        if self.wanted.is_empty() {
            return None;
        }
        let (sure, outdated, start) = (self.last_sure(), self.first_outdated(), self.wanted.start);
        let index = match (start - self.list[sure].line, outdated) {
            (0, outdated) => self.index(outdated?),
            (1..=LONGEST_WAIT, _) | (_, None) => sure,
            (_, Some(line)) if line - self.list[self.index(line)].line <= STRIDE => self.index(line),
            (_, Some(line)) => {
                let (index, guess) = (self.index(line) + 1, (*self.list[0].state).clone());
                self.list.insert(index, Mark::new(line, guess, false));
                self.doubt(index);
                self.doubt(index + 1);
                index
            }
        };
        let mark = &self.list[index];
        let next = self.list.get(index + 1).map_or(usize::MAX, |next| next.line);
        let end = start.clamp(mark.line + 1, mark.line + STRIDE).min(next);
        Some((mark.line..end, (*mark.state).clone()))
    }

    /// Takes the tokens of the first of these lines, and the state after the last. Says whether the tokens are new.
    pub(super) fn learn(&mut self, lines: Range<usize>, tokens: Vec<Token>, state: S) -> bool {
        let index = self.index(lines.start);
        let mark = &mut self.list[index];
        let is_new = mark.tokens != tokens;
        (mark.tokens, mark.has_fresh_tokens) = (tokens, true);
        match self.list.get_mut(index + 1).filter(|next| next.line == lines.end) {
            Some(next) if *next.state == state => next.follows = true,
            Some(next) => {
                (*next.state, next.follows, next.has_fresh_tokens) = (state, true, false);
                self.done_before = self.done_before.min(lines.end);
                self.doubt(index + 2);
            }
            None => self.list.insert(index + 1, Mark::new(lines.end, state, true)),
        }
        if self.list.len() > self.thinned + self.thinned / 4 + 4 * MARGIN {
            self.thin_out();
        }
        is_new
    }

    /// Forgets the marks of single lines far from the wanted ones.
    fn thin_out(&mut self) {
        let near = self.wanted.start.saturating_sub(MARGIN)..self.wanted.end + MARGIN;
        let (mut due, mut follows) = (0, true);
        self.list.retain_mut(|mark| {
            // The last that is sure stays, or the work that led to it would be done again.
            let stays = mark.line >= due || near.contains(&mark.line) || mark.line + 1 == self.sure_before;
            follows &= mark.follows;
            if stays {
                (mark.follows, follows, due) = (follows, true, mark.line + STRIDE);
            }
            stays
        });
        self.thinned = self.list.len();
    }

    #[cfg(test)]
    pub(super) fn len(&self) -> usize {
        self.list.len()
    }
}

/// Adds a token, without the part that overlaps the last, and as part of that if it carries it on.
pub(super) fn append(tokens: &mut Vec<Token>, Token { range, kind }: Token) {
    match tokens.last_mut() {
        Some(last) if last.kind == kind && last.range.end >= range.start => {
            last.range.end = last.range.end.max(range.end);
        }
        last => {
            let range = range.start.max(last.map_or(0, |last| last.range.end))..range.end;
            tokens.extend((!range.is_empty()).then_some(Token { range, kind }));
        }
    }
}
