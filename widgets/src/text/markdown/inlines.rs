//! Turns the parser's inline events into [`Prose`], and finds where a long paragraph can be cut into pieces.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::prose::{Marks, Picture, Prose, Run, Target};

/// A text is laid out whole. So a piece ends at the next hard break once it has this many bytes. A cut anywhere else
/// would show as a line break.
const UNTIL_HARD_BREAK: usize = 512;

pub(super) struct Piece {
    pub(super) prose: Prose,
    /// The start of its line in the source.
    pub(super) start: usize,
    /// Whether it starts that line, and no later text can close anything that is open before it.
    pub(super) is_restart: bool,
}

/// The inline content of one block, so far.
#[derive(Default)]
pub(super) struct Inlines {
    done: Vec<Piece>,
    prose: Prose,
    start: usize,
    is_restart: bool,
    may_be_cut: bool,
    /// The style before each tag that is open.
    outer: Vec<Run>,
    style: Run,
    /// Whether a delimiter was left as text that a later one could still close.
    has_open_delimiter: bool,
    open_brackets: usize,
}

impl Inlines {
    /// A block that can be in pieces gives the first one's `start` and `is_restart`.
    pub(super) fn new(first: Option<(usize, bool)>) -> Self {
        let (start, is_restart) = first.unwrap_or_default();
        Self { start, is_restart, may_be_cut: first.is_some(), ..Self::default() }
    }

    /// Opens emphasis, a link or a picture. In a picture they only add to its description.
    pub(super) fn open(&mut self, tag: &Tag, target: Option<Rc<Target>>) {
        self.outer.push(self.style.clone());
        let Run { marks, link, picture, .. } = &mut self.style;
        match tag {
            _ if picture.is_some() => {}
            Tag::Emphasis => marks.is_emphasised = true,
            Tag::Strong => marks.is_strong = true,
            Tag::Strikethrough => marks.is_struck = true,
            Tag::Link { .. } => *link = target,
            _ => *picture = target.map(|source| Rc::new(Picture { source, width: Cell::new(0.0) })),
        }
    }

    /// Takes any other inline event, which comes from these bytes of `source`. `next_line` is where the line after
    /// a break starts.
    pub(super) fn add(&mut self, event: &Event, source: &str, bytes: Range<usize>, next_line: usize) {
        match event {
            Event::Text(text) => {
                self.note_delimiters(source.as_bytes(), bytes);
                self.push(text);
            }
            Event::InlineHtml(text) => {
                let marks = Marks { is_html: true, ..self.style.marks };
                self.prose
                    .push(&text.replace("\r\n", " ").replace('\n', " "), Run { marks, ..self.style.clone() });
            }
            Event::Code(text) => {
                let marks = Marks { is_code: true, ..self.style.marks };
                self.prose.push(text, Run { marks, ..self.style.clone() });
            }
            Event::SoftBreak => self.push(" "),
            Event::HardBreak => self.break_line(next_line),
            Event::End(tag) => {
                let inner = std::mem::replace(&mut self.style, self.outer.pop().unwrap_or_default());
                let last = self.prose.runs.last().and_then(|run| run.picture.as_ref());
                if let Some(picture) = inner.picture.clone().filter(|_| self.style.picture.is_none())
                    && *tag == TagEnd::Image
                    && !last.is_some_and(|last| Rc::ptr_eq(last, &picture))
                {
                    // It has no description, so its file's name stands in.
                    let name =
                        picture.source.address.rsplit('/').find(|name| !name.is_empty()).unwrap_or("?");
                    self.prose.push(&name[..name.floor_char_boundary(80)], inner);
                }
            }
            _ => {}
        }
    }

    fn push(&mut self, text: &str) {
        self.prose.push(text, self.style.clone());
    }

    fn break_line(&mut self, next_line: usize) {
        if self.may_be_cut && self.outer.is_empty() && self.prose.text.len() >= UNTIL_HARD_BREAK {
            self.cut(next_line, !self.has_open_delimiter && self.open_brackets == 0);
        } else {
            self.push("\n");
        }
    }

    fn cut(&mut self, next_start: usize, is_restart: bool) {
        let prose = std::mem::take(&mut self.prose).with_bare_links();
        self.done.push(Piece { prose, start: self.start, is_restart: self.is_restart });
        (self.start, self.is_restart) = (next_start, is_restart);
    }

    fn note_delimiters(&mut self, source: &[u8], bytes: Range<usize>) {
        for at in bytes.filter(|&at| source[at].is_ascii_punctuation()) {
            let (before, after) = (source[..at].last().unwrap_or(&b' '), source.get(at + 1).unwrap_or(&b' '));
            let is_escaped = || source[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
            let opens = match source[at] {
                b'[' if !is_escaped() => {
                    self.open_brackets += 1;
                    false
                }
                b']' if !is_escaped() => {
                    self.open_brackets = self.open_brackets.saturating_sub(1);
                    false
                }
                b'(' | b':' => *before == b']',
                b'*' | b'~' => !after.is_ascii_whitespace() && !is_escaped(),
                b'_' => !(after.is_ascii_whitespace() || before.is_ascii_alphanumeric() || is_escaped()),
                b'<' => after.is_ascii_alphabetic() || b"/!?".contains(after),
                b'`' => true,
                _ => false,
            };
            self.has_open_delimiter |= opens;
        }
    }

    pub(super) fn finish(mut self) -> Vec<Piece> {
        self.cut(0, false);
        self.done
    }
}
