//! The text of a paragraph, a heading or a cell, with its styles, links and pictures.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use unicode_bidi::{Direction, get_base_direction};

/// Where a link leads, or where a picture comes from.
#[derive(PartialEq)]
pub(super) struct Target {
    pub(super) address: Rc<str>,
    pub(super) title: String,
}

pub(super) struct Picture {
    pub(super) source: Rc<Target>,
    /// As it was last laid out, for the width of a table's column.
    pub(super) width: Cell<f32>,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Marks {
    pub(super) is_emphasised: bool,
    pub(super) is_strong: bool,
    pub(super) is_struck: bool,
    pub(super) is_code: bool,
    pub(super) is_html: bool,
}

/// Text in one style. A picture's is its description.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Run {
    pub(super) bytes: Range<usize>,
    pub(super) marks: Marks,
    pub(super) link: Option<Rc<Target>>,
    pub(super) picture: Option<Rc<Picture>>,
}

fn are_same<T>(a: &Option<Rc<T>>, b: &Option<Rc<T>>) -> bool {
    a.as_ref().map(Rc::as_ptr) == b.as_ref().map(Rc::as_ptr)
}

impl Run {
    pub(super) fn shares_link(&self, other: &Self) -> bool {
        are_same(&self.link, &other.link)
    }
}

#[derive(Default, PartialEq)]
pub(super) struct Prose {
    pub(super) text: String,
    /// They cover the text.
    pub(super) runs: Vec<Run>,
}

impl Prose {
    /// Adds text in the style of `run`.
    pub(super) fn push(&mut self, text: &str, run: Run) {
        let start = self.text.len();
        self.text.push_str(text);
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last)
                if last.shares_link(&run)
                    && are_same(&last.picture, &run.picture)
                    && (last.marks == run.marks || run.picture.is_some()) =>
            {
                last.bytes.end = self.text.len()
            }
            _ => self.runs.push(Run { bytes: start..self.text.len(), ..run }),
        }
    }

    /// Whether its first letter outside code is a right-to-left one, if it has any.
    pub(super) fn is_right_to_left(&self) -> Option<bool> {
        let words = self.runs.iter().filter(|run| !run.marks.is_code);
        let mut directions = words.map(|run| get_base_direction(&self.text[run.bytes.clone()]));
        directions.find(|direction| *direction != Direction::Mixed).map(|first| first == Direction::Rtl)
    }

    /// Makes links of the web addresses in its plain text.
    pub(super) fn with_bare_links(mut self) -> Self {
        if !(self.text.contains("://") || self.text.contains("www.")) {
            return self;
        }
        for mut run in std::mem::take(&mut self.runs) {
            let is_plain = !run.marks.is_code && run.link.is_none() && run.picture.is_none();
            while let Some(bytes) = is_plain.then(|| find_address(&self.text, run.bytes.clone())).flatten() {
                let written = &self.text[bytes.clone()];
                let scheme = if written.starts_with("www.") { "https://" } else { "" };
                let link = Target { address: format!("{scheme}{written}").into(), title: String::new() };
                let before = Run { bytes: run.bytes.start..bytes.start, ..run.clone() };
                run.bytes.start = bytes.end;
                self.runs.extend([before, Run { bytes, link: Some(Rc::new(link)), ..run.clone() }]);
            }
            self.runs.push(run);
        }
        self.runs.retain(|run| !run.bytes.is_empty());
        self
    }
}

/// The first web address within some bytes of a text.
fn find_address(text: &str, within: Range<usize>) -> Option<Range<usize>> {
    let candidates = memchr::memchr2_iter(b'h', b'w', &text.as_bytes()[within.clone()]);
    candidates.map(|at| within.start + at).find_map(|start| {
        let rest = &text[start..within.end];
        let host =
            ["https://", "http://", "www."].into_iter().find_map(|prefix| rest.strip_prefix(prefix))?;
        let is_in_word = text[..start].ends_with(|c: char| c.is_ascii_alphanumeric() || "./@".contains(c));
        (!is_in_word && host.starts_with(char::is_alphanumeric)).then(|| start..start + address_length(rest))
    })
}

/// An address ends at a space or at a bracket that it did not open, and leaves punctuation to its sentence.
fn address_length(text: &str) -> usize {
    let mut open = 0usize;
    let is_end = |c: char| match c {
        '(' | '[' => {
            open += 1;
            false
        }
        ')' | ']' => open.checked_sub(1).map(|rest| open = rest).is_none(),
        c => c.is_whitespace() || "<>\"“”«»、。，；：！？（）「」".contains(c),
    };
    let written = &text[..text.find(is_end).unwrap_or(text.len())];
    written.trim_end_matches(['.', ',', ':', ';', '!', '?', '\'', '’', '*', '_', '~', '…', '(', '[']).len()
}
