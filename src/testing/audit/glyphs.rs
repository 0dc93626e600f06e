//! Characters that no font has.

use rustc_hash::FxHashSet;

use super::finding::{Fault, FindingKind};
use super::subject::Subject;

const MOST_NAMED: usize = 8;

pub(super) fn check(subject: &Subject) -> impl Iterator<Item = Fault> {
    subject.boxes.iter().filter_map(|&id| {
        let labels = subject.labels(id);
        let mut missing = subject.tree.nodes[id].text().map(|text| text.missing()).unwrap_or_default();
        missing
            .extend(labels.iter().flat_map(|(label, ..)| &label.missing).map(|grapheme| grapheme.as_str()));
        let mut seen = FxHashSet::default();
        missing.retain(|&grapheme| seen.insert(grapheme));
        let named: Vec<String> = missing.iter().take(MOST_NAMED).map(|grapheme| spelled(grapheme)).collect();
        let more = match missing.len().checked_sub(1)?.saturating_sub(MOST_NAMED - 1) {
            0 => String::new(),
            more => format!(" and {more} more"),
        };
        let which = if subject.is_secret(id) { "some characters".into() } else { named.join(", ") + &more };
        let problem = format!("has no glyph for {which}. Add a font with `.font(..)`");
        Some(Fault::new(FindingKind::MissingGlyphs, id, problem))
    })
}

/// With its code points, since the terminal may lack it too.
fn spelled(grapheme: &str) -> String {
    let points: Vec<String> = grapheme.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
    format!("“{}” ({})", grapheme.replace(char::is_control, " "), points.join(" "))
}
