//! The gallery's own texts in German and Arabic, from `translations.txt`.
//!
//! Texts are looked up by their English, so that the pages read as plain examples. A program would use Fluent or
//! gettext, which also know plurals. Widgets translate their own words.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::sync::LazyLock;

use tilepane::prelude::Locale;

/// In the order of the table's columns, each with its own name.
pub(crate) const LANGUAGES: [(&str, &str); 3] = [("en", "English"), ("de", "Deutsch"), ("ar", "العربية")];

type Line = Vec<&'static str>;

pub(crate) fn lines() -> impl Iterator<Item = Line> {
    let is_text = |line: &&str| !line.is_empty() && !line.starts_with("# ");
    include_str!("translations.txt").lines().filter(is_text).map(|line| line.split(" | ").collect())
}

static WHOLE: LazyLock<HashMap<&str, Line>> = LazyLock::new(|| lines().map(|line| (line[0], line)).collect());
static WITH_GAPS: LazyLock<Vec<Line>> =
    LazyLock::new(|| lines().filter(|line| line.len() > 1 && line[0].contains("{}")).collect());

thread_local!(static CURRENT: RefCell<(Locale, usize)> = RefCell::default());

/// The locale's place among [`LANGUAGES`].
pub(super) fn column_of(locale: &Locale) -> usize {
    let language = locale.language();
    LANGUAGES.iter().position(|(code, _)| language.split('-').next() == Some(code)).unwrap_or(0)
}

pub(super) fn speak(locale: Locale) {
    let column = column_of(&locale);
    CURRENT.set((locale, column));
}

/// What `text` has in the gaps of `form`, if it is of that form.
pub(crate) fn gaps<'a>(form: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let (start, form) = form.split_once("{}")?;
    let (middle, end) = form.rsplit_once("{}").map_or((None, form), |(middle, end)| (Some(middle), end));
    let (mut rest, mut found) = (text.strip_prefix(start)?.strip_suffix(end)?, Vec::new());
    for part in middle.into_iter().flat_map(|middle| middle.split("{}")) {
        let (gap, after) = rest.split_once(part)?;
        found.push(gap);
        rest = after;
    }
    found.push(rest);
    Some(found)
}

fn translate(text: &str, locale: &Locale, column: usize) -> String {
    let trimmed = text.trim();
    let filled = |line: &Line| {
        let mut gaps = gaps(line[0], trimmed)?.into_iter().map(|gap| translate(gap, locale, column));
        Some(
            line[column].split("{}").map(|part| part.to_owned() + &gaps.next().unwrap_or_default()).collect(),
        )
    };
    let whole = WHOLE.get(trimmed).map(|line| line.get(column).unwrap_or(&trimmed).to_string());
    match whole.or_else(|| WITH_GAPS.iter().find_map(filled)) {
        Some(translated) => text.replacen(trimmed, &translated, 1),
        None => locale.plain_number(text).to_string(),
    }
}

/// The text in the gallery's language, if the table has it.
pub(super) fn tr(text: impl Display) -> impl Display {
    fmt::from_fn(move |f| {
        CURRENT.with_borrow(|(locale, column)| match column {
            0 => text.fmt(f),
            _ => f.pad(&translate(&text.to_string(), locale, *column)),
        })
    })
}

/// Translates the lines of an input's text that are still as the table has them, in any language.
pub(super) fn translate_sample(text: &mut String) {
    let column = CURRENT.with_borrow(|(_, column)| *column);
    let translated = |own| {
        WHOLE.values().find(|line| line.len() > 1 && line.contains(&own)).map_or(own, |line| line[column])
    };
    // A long text is no sample.
    if text.len() < 1000 {
        *text = text.split('\n').map(translated).collect::<Vec<_>>().join("\n");
    }
}
