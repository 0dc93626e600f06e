//! Looking at the lines of a source.

/// The start of the line that holds the byte `at`.
pub(super) fn line_start(text: &str, at: usize) -> usize {
    memchr::memrchr(b'\n', &text.as_bytes()[..at]).map_or(0, |before| before + 1)
}

/// The start of the line before that.
pub(super) fn previous_line(text: &str, at: usize) -> Option<usize> {
    Some(line_start(text, line_start(text, at).checked_sub(1)?))
}

/// The start of the line after it, or the end of the text.
pub(super) fn next_line(text: &str, at: usize) -> usize {
    memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |length| at + length + 1)
}

/// Whether the line before the one at `start` is blank, inside so many quotes.
pub(super) fn follows_blank(text: &str, start: usize, quotes: usize) -> bool {
    let mut markers = 0;
    let mut before = text.as_bytes()[..start].iter().rev().skip(1).take_while(|&&byte| byte != b'\n');
    start > 0
        && before.all(|byte| {
            markers += usize::from(*byte == b'>');
            b" \t\r>".contains(byte) && markers <= quotes
        })
}

/// The length of the marker that a list's item starts with, and of the space after it, if that sets its indent.
pub(super) fn item_opener(item: &str) -> Option<usize> {
    let rest = item.trim_start_matches(|c: char| c.is_ascii_digit()).get(1..)?;
    let content = rest.trim_start_matches([' ', '\t']);
    let is_usual = matches!(&rest[..rest.len() - content.len()], " " | "  " | "   " | "    " | "\t");
    (is_usual && content.starts_with(|c: char| !c.is_whitespace())).then_some(item.len() - content.len())
}

/// Whether a carriage return within these bytes ends a line by itself.
pub(super) fn has_lone_return(text: &str, from: usize, to: usize) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'\r', &bytes[from..to]).any(|at| bytes.get(from + at + 1) != Some(&b'\n'))
}
