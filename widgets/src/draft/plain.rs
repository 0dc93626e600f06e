//! The first step of every parser: one form for the characters that keyboards and documents write in many.

/// What lies between the cells or the lines of a paste, each of which is a value of its own.
pub(crate) const CELL_BREAK: char = '\t';
/// The zeros of the scripts whose digits are understood. The other nine follow each.
const ZEROS: [char; 14] = ['٠', '۰', '०', '০', '੦', '૦', '୦', '௦', '౦', '೦', '൦', '๐', '໐', '၀'];
/// From the full-width forms to ASCII.
const FULL_WIDTH: u32 = '！' as u32 - '!' as u32;

/// `None` for a character that is not seen, such as one that steers the direction of text.
fn plain_form(character: char) -> Option<char> {
    let digit = |zero: char| char::from_digit(u32::from(character).checked_sub(zero.into())?, 10);
    Some(match character {
        '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => return None,
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => return None,
        '！'..='～' => char::from_u32(u32::from(character) - FULL_WIDTH)?,
        // The en dash stays, since it can join two values.
        '−' | '‐' | '‑' => '-',
        '。' => '.',
        '،' => ',',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        CELL_BREAK => CELL_BREAK,
        _ if character.is_whitespace() => ' ',
        _ => ZEROS.into_iter().find_map(digit).unwrap_or(character),
    })
}

/// Whether it is a space, or is not seen at all.
pub(crate) fn is_blank(character: char) -> bool {
    plain_form(character).is_none_or(char::is_whitespace)
}

/// In lower case, with ASCII's digits and marks, and no space at either end.
pub(crate) fn plain(text: &str) -> String {
    text.chars().filter_map(plain_form).collect::<String>().trim().to_lowercase()
}

/// Without the quotes around it, and the mark after it, that come along from a line of code.
pub(crate) fn unquoted(text: &str) -> &str {
    let text = text.trim_end_matches([';', ',', ' ']);
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    ['"', '\'', '`'].into_iter().find_map(inside).unwrap_or(text).trim()
}
