//! An editor's text: one string, or a rope where lines are counted or the text is never copied whole.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::Range;

use crop::Rope;
use memchr::{memchr, memchr_iter, memrchr};
use tilepane_core::semantics::PassageText;

/// How many edits are remembered one by one. Older ones are merged.
const EDITS: usize = 32;
/// Of a rope, up to this many bytes before the view are kept as a string, and three times as many after its start.
const NEAR: usize = 8192;

/// How many bytes at the start and at the end of a text some edits left alone. The two never overlap.
#[derive(Clone, Copy)]
pub(crate) struct Kept {
    pub(crate) head: usize,
    pub(crate) tail: usize,
}

impl Kept {
    fn and(self, other: Self) -> Self {
        Self { head: self.head.min(other.head), tail: self.tail.min(other.tail) }
    }
}

/// Offsets are bytes. Only `\n` ends a line, and there is always a last line, even an empty one.
#[derive(Default)]
pub(crate) struct Buffer {
    rope: Option<Rope>,
    /// The text from `near_start` on, which is quicker to read than a rope. Without one it is the whole text.
    near: String,
    near_start: usize,
    version: u64,
    /// Each with the version that it led to.
    edits: VecDeque<(u64, Kept)>,
}

impl Buffer {
    /// Makes it a rope, in which any line is found, and any edit made, in a few steps.
    pub(crate) fn index_lines(&mut self) {
        if self.rope.is_none() {
            self.rope = Some(Rope::from(std::mem::take(&mut self.near)));
        }
    }

    /// A copy for another thread, which costs nothing if it is a rope.
    pub(crate) fn snapshot(&self) -> Self {
        match &self.rope {
            Some(rope) => Self { rope: Some(rope.clone()), ..Self::default() },
            None => Self { near: self.near.clone(), ..Self::default() },
        }
    }

    pub(crate) fn rope(&self) -> Cow<'_, Rope> {
        self.rope.as_ref().map_or_else(|| Cow::Owned(Rope::from(&*self.near)), Cow::Borrowed)
    }

    /// Makes what is shown from `offset` on quick to read.
    pub(super) fn keep_near(&mut self, offset: usize) {
        let needed = offset.saturating_sub(NEAR / 2)..(offset + 2 * NEAR).min(self.len());
        if self.in_near(needed).is_none() {
            let bytes = self.floor(offset.saturating_sub(NEAR))..self.floor(offset + 3 * NEAR);
            (self.near, self.near_start) = (self.get(bytes.clone()).into_owned(), bytes.start);
        }
    }

    fn in_near(&self, bytes: Range<usize>) -> Option<Range<usize>> {
        let (start, end) =
            (bytes.start.checked_sub(self.near_start)?, bytes.end.checked_sub(self.near_start)?);
        (end <= self.near.len()).then_some(start..end)
    }

    pub(crate) fn len(&self) -> usize {
        self.rope.as_ref().map_or(self.near.len(), Rope::byte_len)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn byte(&self, offset: usize) -> Option<u8> {
        let near = self.near.as_bytes().get(offset.wrapping_sub(self.near_start)).copied();
        near.or_else(|| {
            self.rope.as_ref().filter(|rope| offset < rope.byte_len()).map(|rope| rope.byte(offset))
        })
    }

    fn is_inside_char(&self, offset: usize) -> bool {
        self.byte(offset).is_some_and(|byte| byte & 0xc0 == 0x80)
    }

    /// The last boundary between characters at or before any `offset`.
    pub(crate) fn floor(&self, offset: usize) -> usize {
        (0..=offset.min(self.len())).rfind(|&offset| !self.is_inside_char(offset)).unwrap_or(0)
    }

    /// The first one at or after it.
    pub(crate) fn ceil(&self, offset: usize) -> usize {
        (offset..self.len()).find(|&offset| !self.is_inside_char(offset)).unwrap_or(self.len())
    }

    /// The bytes must start and end between characters.
    pub(crate) fn get(&self, bytes: Range<usize>) -> Cow<'_, str> {
        match self.in_near(bytes.clone()) {
            Some(near) => Cow::Borrowed(&self.near[near]),
            None => {
                let mut text = String::with_capacity(bytes.len());
                text.extend(self.chunks(bytes));
                Cow::Owned(text)
            }
        }
    }

    /// The text within about `reach` bytes of `offset`, and where that starts.
    pub(crate) fn around(&self, offset: usize, reach: usize) -> (Cow<'_, str>, usize) {
        let start = self.floor(offset.saturating_sub(reach));
        (self.get(start..self.ceil(offset + reach)), start)
    }

    pub(crate) fn chunks(&self, bytes: Range<usize>) -> impl DoubleEndedIterator<Item = &str> {
        let whole = self.rope.is_none().then(|| &self.near[bytes.clone()]);
        let parts = self.rope.as_ref().map(|rope| rope.byte_slice(bytes).chunks());
        whole.into_iter().chain(parts.into_iter().flatten())
    }

    pub(super) fn equals(&self, text: &str) -> bool {
        self.rope.as_ref().map_or_else(|| self.near == text, |rope| rope == text)
    }

    pub(crate) fn line_count(&self) -> usize {
        self.line_of(self.len()) + 1
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        match &self.rope {
            Some(rope) => rope.line_of_byte(offset),
            None => memchr_iter(b'\n', &self.near.as_bytes()[..offset]).count(),
        }
    }

    /// Past the last line, it is the end of the text.
    pub(crate) fn line_start(&self, line: usize) -> usize {
        match (&self.rope, line.checked_sub(1)) {
            (_, None) => 0,
            (Some(rope), _) => rope.byte_of_line(line.min(rope.line_len())),
            (None, Some(before)) => {
                memchr_iter(b'\n', self.near.as_bytes()).nth(before).map_or(self.len(), |at| at + 1)
            }
        }
    }

    /// The line that `offset` is in, with its break, as far as it lies within `reach` bytes.
    pub(crate) fn paragraph_at(&self, offset: usize, reach: usize) -> Range<usize> {
        let within = offset.saturating_sub(reach)..offset.saturating_add(reach).min(self.len());
        let (near, base) = (self.near.as_bytes(), self.near_start);
        let (before, after) =
            self.in_near(offset..offset).map_or((None, None), |Range { start: at, .. }| {
                let (from, to) = (within.start.saturating_sub(base), (within.end - base).min(near.len()));
                (
                    memrchr(b'\n', &near[from..at]).map(|found| base + from + found + 1),
                    memchr(b'\n', &near[at..to]).map(|found| offset + found + 1),
                )
            });
        let by_index =
            |next| self.rope.as_ref().map(|rope| self.line_start(rope.line_of_byte(offset) + next));
        before.or_else(|| by_index(0)).unwrap_or(0).max(within.start)
            ..after.or_else(|| by_index(1)).unwrap_or(usize::MAX).min(within.end)
    }

    /// The same bytes without the line break at their end.
    pub(crate) fn without_break(&self, bytes: Range<usize>) -> Range<usize> {
        let strip =
            |end: usize, byte| (end > bytes.start && self.byte(end - 1) == Some(byte)).then(|| end - 1);
        bytes.start..strip(bytes.end, b'\n').map_or(bytes.end, |end| strip(end, b'\r').unwrap_or(end))
    }

    /// The line that `offset` is in, without its break.
    pub(crate) fn line_at(&self, offset: usize) -> Range<usize> {
        self.without_break(self.paragraph_at(offset, usize::MAX))
    }

    pub(super) fn replace(&mut self, bytes: Range<usize>, new: &str) {
        let kept = Kept { head: bytes.start, tail: self.len() - bytes.end };
        let stays_small = self.rope.is_none() || self.near.len() + new.len() < 8 * NEAR;
        match self.in_near(bytes.clone()).filter(|_| stays_small) {
            Some(near) => self.near.replace_range(near, new),
            None if bytes.start >= self.near_start + self.near.len() => {}
            None => (self.near, self.near_start) = Default::default(),
        }
        match &mut self.rope {
            Some(rope) if bytes.len() == rope.byte_len() => *rope = new.into(),
            Some(rope) => rope.replace(bytes, new),
            None => {}
        }
        self.version += 1;
        if self.edits.len() == EDITS
            && let Some((_, oldest)) = self.edits.pop_front()
        {
            self.edits[0].1 = self.edits[0].1.and(oldest);
        }
        self.edits.push_back((self.version, kept));
    }

    /// Grows with each edit.
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    /// What is left of the text of an earlier version, or `None` if nothing has changed.
    pub(crate) fn kept_since(&self, version: u64) -> Option<Kept> {
        let later = self.edits.iter().rev().take_while(|edit| edit.0 > version);
        later.map(|edit| edit.1).reduce(Kept::and)
    }
}

impl PassageText for Buffer {
    fn char_start(&self, offset: usize) -> usize {
        self.floor(offset)
    }

    fn slice(&self, bytes: Range<usize>) -> Cow<'_, str> {
        self.get(bytes)
    }
}
