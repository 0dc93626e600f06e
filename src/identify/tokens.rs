//! Splits Rust source just well enough to match its brackets. A full parser would be in every program's build.

use std::ops::Range;

pub(crate) struct Token {
    pub(crate) bytes: Range<usize>,
    /// How many brackets are around it. A bracket is not inside itself.
    pub(crate) depth: usize,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether it is a name, a keyword or a number.
pub(crate) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_in_word)
}

/// The length of the comment that `text` starts with.
fn comment(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let (mut open, mut end) = (0, 0);
    loop {
        let (change, length) = match text.as_bytes()[end..] {
            [b'/', b'*', ..] => (1, 2),
            [b'*', b'/', ..] if open > 0 => (-1, 2),
            [_, ..] if open > 0 => (0, 1),
            _ => return None,
        };
        (open, end) = (open + change, end + length);
        if open == 0 {
            return Some(end);
        }
    }
}

fn raw_string(text: &str) -> Option<usize> {
    let fenced = text.strip_prefix(['b', 'c']).unwrap_or(text).strip_prefix('r')?;
    let inside = fenced.trim_start_matches('#').strip_prefix('"')?;
    let closer = format!("\"{}", &fenced[..fenced.len() - inside.len() - 1]);
    Some(text.len() - inside.len() + inside.find(&closer)? + closer.len())
}

/// The length of a string or a character. A lifetime is neither.
fn quoted(text: &str) -> Option<usize> {
    let (mut characters, mut is_escaped) = (text.chars(), false);
    let quote = match [characters.next()?, characters.next()?, characters.next().unwrap_or_default()] {
        ['"', ..] => '"',
        ['\'', '\\', _] | ['\'', _, '\''] => '\'',
        _ => return None,
    };
    let end = text[1..].find(|character| {
        let ends = character == quote && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        ends
    });
    Some(end.map_or(text.len(), |end| end + 2))
}

/// All but the spaces and the comments.
pub(crate) fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut start, mut depth) = (Vec::new(), 0, 0_usize);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        if let Some(gap) = comment(rest).or(first.is_whitespace().then_some(first.len_utf8())) {
            start += gap;
            continue;
        }
        let length = raw_string(rest).or_else(|| quoted(rest)).unwrap_or_else(|| match first {
            _ if is_in_word(first) => rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()),
            _ if rest.starts_with("::") || rest.starts_with("->") => 2,
            _ => first.len_utf8(),
        });
        depth = depth.saturating_sub(usize::from(")]}".contains(first)));
        tokens.push(Token { bytes: start..start + length, depth });
        depth += usize::from("([{".contains(first));
        start += length;
    }
    tokens
}

/// The text of each token.
pub(crate) fn words(code: &str) -> Vec<&str> {
    tokens(code).into_iter().map(|token| &code[token.bytes]).collect()
}

/// Replaces the start of each line but the first. The lines of a string stay as they are.
pub(crate) fn reindent(code: &str, old: &str, new: &str) -> String {
    let (old, new, mut text, mut end) = (format!("\n{old}"), format!("\n{new}"), String::new(), 0);
    for Token { bytes, .. } in tokens(code) {
        text += &code[end..bytes.start].replace(&old, &new).replace(&format!("{new}\n"), "\n\n");
        text += &code[bytes.clone()];
        end = bytes.end;
    }
    text + &code[end..]
}
