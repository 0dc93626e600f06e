//! Makes text from elsewhere fit an editor.

use tilepane_core::Image;
use tilepane_core::input::Clipboard;

use crate::controls::draft::CELL_BREAK;

/// What the user is pasting. See [`TextInput::on_paste`](crate::TextInput::on_paste).
pub struct Paste<'a> {
    /// The text, as it is on the clipboard. Change it to paste something else, or empty it to paste nothing.
    pub text: String,
    /// Absent for the primary selection, which is only text.
    pub(super) clipboard: Option<&'a mut dyn Clipboard>,
}

impl Paste<'_> {
    /// The picture that is on the clipboard, if there is one. A middle click pastes none.
    pub fn image(&mut self) -> Option<Image> {
        self.clipboard.as_mut()?.image()
    }
}

pub(super) fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// How many bytes come before the first that may start a control character or a line break.
fn plain_length(bytes: &[u8]) -> usize {
    let is_suspect = |byte: u8| (byte < b' ') | (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2);
    // Without a branch for each byte, a chunk is tested at once.
    let is_plain = |chunk: &&[u8; 16]| !chunk.iter().fold(false, |any, &byte| any | is_suspect(byte));
    let start = bytes.as_chunks().0.iter().take_while(is_plain).count() * 16;
    start + bytes[start..].iter().take_while(|&&byte| !is_suspect(byte)).count()
}

/// Every kind of line break becomes `line_break`, tabs become `tab`, and other control characters and a byte
/// order mark go.
fn clean(text: &str, line_break: &str, tab: char) -> String {
    let (mut cleaned, mut rest) = (String::with_capacity(text.len()), text.trim_start_matches('\u{feff}'));
    loop {
        let plain = plain_length(rest.as_bytes());
        cleaned.push_str(&rest[..plain]);
        let mut characters = rest[plain..].chars();
        match characters.next() {
            None => break,
            // The line feed stands for both.
            Some('\r') if characters.as_str().starts_with('\n') => {}
            Some(c) if is_break(c) => cleaned.push_str(line_break),
            Some('\t') => cleaned.push(tab),
            Some(c) if c.is_control() => {}
            Some(c) => cleaned.push(c),
        }
        rest = characters.as_str();
    }
    cleaned
}

pub(super) fn for_lines(text: &str, line_break: &str) -> String {
    clean(text, line_break, '\t')
}

/// Breaks at either end go, and the others and tabs become spaces, as in a browser's field.
pub(super) fn for_one_line(text: &str) -> String {
    clean(text.trim_matches(['\r', '\n']), " ", ' ')
}

/// For text that is parsed. A space could make one value of two cells or lines, as in `100 200`.
pub(super) fn for_draft(text: &str) -> String {
    let text = text.trim_matches(['\r', '\n']).replace("\r\n", "\n");
    text.chars().map(|c| if is_break(c) || c.is_control() { CELL_BREAK } else { c }).collect()
}
