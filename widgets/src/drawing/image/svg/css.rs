//! Splits CSS into rules and declarations. simplecss gives up at a custom property or a nested function.

use simplecss::Declaration;

/// How deep `@media` and the like may nest.
const MOST_GROUPS: usize = 16;

/// The first of the `wanted` bytes that is in neither quotes nor brackets.
pub(super) fn find(text: &str, wanted: &[u8]) -> Option<usize> {
    let (mut depth, mut quote, mut bytes) = (0_usize, None, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            _ if quote.is_some() => _ = quote.take_if(|quote| *quote == byte),
            _ if depth == 0 && wanted.contains(&byte) => return Some(at),
            b'"' | b'\'' => quote = Some(byte),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// The parts before and after the separator that [`find`] finds.
pub(super) fn split_once(text: &str, separator: u8) -> (&str, Option<&str>) {
    find(text, &[separator]).map_or((text, None), |at| (&text[..at], Some(&text[at + 1..])))
}

pub(super) fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let part;
        (part, rest) = split_once(rest?, separator);
        Some(part.trim())
    })
}

pub(super) fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once("/*") {
        kept += before;
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    kept + rest
}

pub(super) fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(block, b';').filter_map(|declaration| {
        let (name, rest) = declaration.split_once(':')?;
        let (value, priority) = split_once(rest, b'!');
        Some(Declaration { name: name.trim(), value: value.trim(), important: priority.is_some() })
    })
}

/// The selectors and the block of each rule that applies on a light or a dark screen.
pub(super) fn rules(sheet: &str, is_dark: bool) -> Vec<(&str, &str)> {
    let (mut rules, mut open) = (Vec::new(), vec![sheet]);
    while let Some(text) = open.pop() {
        let (prelude, Some(rest)) = split_once(text, b'{') else { continue };
        let (block, after) = split_once(rest, b'}');
        open.extend(after);
        // Statements such as `@import` come before it, and are passed over.
        let prelude = split(prelude, b';').last().unwrap_or_default();
        match prelude.strip_prefix('@') {
            None => rules.push((prelude, block)),
            Some(condition) if open.len() < MOST_GROUPS && holds(condition, is_dark) => open.push(block),
            Some(_) => {}
        }
    }
    rules
}

fn holds(condition: &str, is_dark: bool) -> bool {
    let condition: String = condition.to_ascii_lowercase().split_whitespace().collect();
    let scheme = if is_dark { "(prefers-color-scheme:dark)" } else { "(prefers-color-scheme:light)" };
    let is_met =
        |query: &str| query.split("and").all(|term| ["all", "screen", "onlyscreen", scheme].contains(&term));
    match condition.strip_prefix("media") {
        Some(queries) => queries.split(',').any(is_met),
        None => condition.starts_with("supports(") || condition.starts_with("layer"),
    }
}
