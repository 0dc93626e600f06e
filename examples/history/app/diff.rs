//! Turns what `git log --numstat --patch -z` prints into lines to show.

use std::ops::Range;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Change {
    /// The start of a hunk, or a remark of Git's.
    #[default]
    Note,
    None,
    Added,
    Removed,
}

#[derive(Default)]
pub(super) struct Line {
    pub(super) change: Change,
    /// Its numbers in the old file and in the new.
    pub(super) numbers: [Option<usize>; 2],
    /// The bytes in which it differs from the line that it replaces, or is replaced by.
    pub(super) differing: Range<usize>,
}

#[derive(Default)]
pub(super) struct FileDiff {
    pub(super) path: String,
    pub(super) renamed_from: Option<String>,
    /// The lines that were added and removed. A binary file has none.
    pub(super) counts: Option<[usize; 2]>,
    /// The lines without their signs, so that what is copied is code.
    pub(super) text: String,
    pub(super) lines: Vec<Line>,
}

pub(super) fn parse(changes: &str) -> Vec<FileDiff> {
    let (summary, patch) = changes.split_once("\0\0").unwrap_or((changes, ""));
    let (mut fields, mut files) = (summary.split('\0'), Vec::new());
    while let Some((added, rest)) = fields.next().and_then(|field| field.split_once('\t')) {
        let (removed, path) = rest.split_once('\t').unwrap_or_default();
        // A rename has its two paths in the next fields.
        let renamed_from = if path.is_empty() { fields.next().map(String::from) } else { None };
        let path = if path.is_empty() { fields.next().unwrap_or_default() } else { path }.into();
        let counts = added.parse().ok().zip(removed.parse().ok()).map(Into::into);
        files.push(FileDiff { path, renamed_from, counts, ..FileDiff::default() });
    }
    let lines: Vec<&str> = patch.lines().collect();
    let parts: Vec<&[&str]> = lines.chunk_by(|_, next| !next.starts_with("diff --git ")).collect();
    // A file that became a link has two parts with one title.
    for (file, parts) in files.iter_mut().zip(parts.chunk_by(|a, b| a[0] == b[0])) {
        let hunks = parts.iter().flat_map(|part| part.iter().skip_while(|line| !line.starts_with("@@")));
        file.fill(hunks.copied());
    }
    files
}

/// The first numbers in `@@ -12,7 +14,9 @@`.
fn hunk_start(title: &str) -> [usize; 2] {
    let number = |word: &str| word.get(1..)?.split(',').next()?.parse().ok();
    [1, 2].map(|index| title.split(' ').nth(index).and_then(number).unwrap_or(1))
}

/// What is left of each text without the words that both start and end with, if they share any.
fn differing(old: &str, new: &str) -> [Range<usize>; 2] {
    fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
        unicode_segmentation::UnicodeSegmentation::split_word_bounds(text)
    }
    let shared = |(a, b): (&str, &str)| (a == b).then_some(a.len());
    let head: usize = words(old).zip(words(new)).map_while(shared).sum();
    let tail: usize = words(&old[head..]).rev().zip(words(&new[head..]).rev()).map_while(shared).sum();
    let are_akin = old[..head].trim().len() + tail > old.len().min(new.len()) / 4;
    [old, new].map(|text| if are_akin { head..text.len() - tail } else { 0..0 })
}

impl FileDiff {
    fn fill<'a>(&mut self, hunks: impl Iterator<Item = &'a str>) {
        let (mut next, mut texts) = ([1, 1], Vec::new());
        for line in hunks {
            let (change, text, sides) = match line.split_at_checked(1).unwrap_or((" ", "")) {
                ("+", text) => (Change::Added, text, [false, true]),
                ("-", text) => (Change::Removed, text, [true, false]),
                (" ", text) => (Change::None, text, [true, true]),
                _ => (Change::Note, line, [false, false]),
            };
            let numbers = [0, 1].map(|side| sides[side].then_some(next[side]));
            next = [0, 1].map(|side| next[side] + usize::from(sides[side]));
            if line.starts_with("@@") {
                next = hunk_start(line);
            }
            self.lines.push(Line { change, numbers, differing: 0..0 });
            texts.push(text);
        }
        self.pair_lines(&texts);
        self.text = texts.join("\n");
    }

    /// Where some lines are replaced, each is compared with the one in its place.
    fn pair_lines(&mut self, texts: &[&str]) {
        let is_one_change = |a: &Line, b: &Line| {
            a.change == b.change || (a.change, b.change) == (Change::Removed, Change::Added)
        };
        let mut start = 0;
        for run in self.lines.chunk_by_mut(is_one_change) {
            let (length, removed) = (run.len(), run.partition_point(|line| line.change == Change::Removed));
            for old in 0..removed.min(length - removed) {
                let new = old + removed;
                [run[old].differing, run[new].differing] = differing(texts[start + old], texts[start + new]);
            }
            start += length;
        }
    }
}
