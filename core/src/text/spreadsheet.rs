//! A cell's text in the form that spreadsheets take from the clipboard.

use std::borrow::Cow;

/// A cell's text as one field of tab-separated values, which a spreadsheet pastes into one cell and never runs.
///
/// Text that could be taken for a formula gets a leading apostrophe, unless it is a plain number or a lone
/// dash. Text with a tab, a line break or a quote is quoted.
///
/// ```
/// # use tilepane_core::text::spreadsheet_field;
/// assert_eq!(["-5", "=A1", "a\tb"].map(spreadsheet_field), ["-5", "'=A1", "\"a\tb\""]);
/// ```
pub fn spreadsheet_field(text: &str) -> Cow<'_, str> {
    let text: Cow<str> = if may_be_formula(text) { format!("'{text}").into() } else { text.into() };
    if text.contains(['\t', '\n', '\r', '"']) {
        format!("\"{}\"", text.replace('"', "\"\"")).into()
    } else {
        text
    }
}

fn may_be_formula(text: &str) -> bool {
    // Spreadsheets may trim what cannot be seen, and read full-width signs as ASCII's.
    let is_unseen = |c: char| {
        c.is_whitespace() || c.is_control() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
    };
    let seen = text.trim_matches(is_unseen);
    text.starts_with(['\t', '\r'])
        || (seen.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) && seen != "-" && !is_number(seen))
}

/// It may have an exponent, a percent sign, and the separators of any locale.
fn is_number(text: &str) -> bool {
    let text = &text.replace(['\u{a0}', '\u{202f}', '’', '\'', '،', '⹁'], "");
    let text = &if text.matches('.').count() > 1 { text.replace('.', ",") } else { text.clone() };
    let digits = text.strip_suffix('%').unwrap_or(text).replace(',', "");
    // In a list such as `-1,2,3` they separate nothing, and the sign would start a formula.
    let is_group = |part: &str| matches!(part.len(), 2 | 3);
    text.split(',').all(|part| part.contains(|c: char| c.is_ascii_digit()))
        && text.rsplit_once(',').is_none_or(|(groups, _)| groups.split(',').skip(1).all(is_group))
        && digits.parse::<f64>().is_ok()
}
