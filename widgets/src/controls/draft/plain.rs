//! The first step of every parser: one form for the characters that keyboards and documents write in many.

use crate::locale::ZEROS;

/// What lies between the cells or the lines of a paste, each of which is a value of its own.
pub(crate) const CELL_BREAK: char = '\t';
/// No value takes more bytes than this. Longer text is refused unread, since a draft is read in every run.
const LONGEST: usize = 1024;
/// From the full-width forms to ASCII.
const FULL_WIDTH: u32 = '！' as u32 - '!' as u32;

/// `None` for a character that is not seen, such as one that steers the direction of text.
pub(crate) fn plain_form(character: char) -> Option<char> {
    let digit = |zero: char| char::from_digit(u32::from(character).checked_sub(zero.into())?, 10);
    Some(match character {
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => return None,
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH)?,
        // The en dash stays, since it can join two values.
        '−' | '‐' | '‑' => '-',
        '。' => '.',
        '،' | '⹁' => ',',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        CELL_BREAK => CELL_BREAK,
        _ if character.is_whitespace() => ' ',
        _ => ZEROS.into_iter().find_map(digit).unwrap_or(character),
    })
}

/// With ASCII's digits and marks, and no space at either end. `None` if it is too long to be a value.
pub(crate) fn plain(text: &str) -> Option<String> {
    (text.len() <= LONGEST).then(|| text.chars().filter_map(plain_form).collect::<String>().trim().into())
}

/// Without the quotes or brackets around it, and the mark after it, that come along from code or a log.
pub(crate) fn unquoted(text: &str) -> &str {
    let text = text.trim_end_matches([';', ',', ' ']);
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let pairs = [('"', '"'), ('\'', '\''), ('`', '`'), ('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];
    pairs.into_iter().find_map(inside).unwrap_or(text).trim()
}

/// Splits off the name in `--accent: teal` or `due = 2026-03-15`. Other text has an empty one.
pub(crate) fn split_label(text: &str) -> (&str, &str) {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_$@\"' ".contains(c));
    text.split_once([':', '='])
        .filter(|(name, _)| is_name(name))
        .map_or(("", text), |(name, value)| (name.trim_end(), value.trim_start()))
}
