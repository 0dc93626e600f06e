//! Keeps passwords out of a trace. The tree has only their lengths, but a test's source and its failure may quote them.

use std::collections::HashSet;

use unicode_segmentation::UnicodeSegmentation;

pub(super) const MASK: &str = "•••";

#[derive(Clone, Default)]
pub(super) struct Secrets {
    /// What was typed into password inputs.
    pub(super) typed: Vec<String>,
    /// Each length that such an input has had.
    pub(super) lengths: HashSet<usize>,
    /// The names of widgets, which are on screen anyway.
    pub(super) names: HashSet<String>,
}

/// The length in bytes of what a literal holds, given the text after its opening quote.
fn literal_length(rest: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    rest.find(|c| {
        let ends = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        ends
    })
}

impl Secrets {
    /// Masks each quoted text that could be a password. On a line that `types_one`, any could.
    pub(super) fn hide(&self, text: &str, types_one: bool) -> String {
        let (mut shown, mut rest) = (String::new(), text);
        while let Some(start) = rest.find(|c| c == '"' || (c == '\'' && types_one)) {
            let (before, after) = rest.split_at(start + 1);
            let length = literal_length(after, char::from(before.as_bytes()[start])).unwrap_or(after.len());
            let (literal, after) = after.split_at(length);
            let (quote, after) = after.split_at(after.len().min(1));
            let characters =
                literal.graphemes(true).count() - literal.replace("\\\\", "\\").matches('\\').count();
            let is_suspect = types_one || self.lengths.contains(&characters);
            shown.extend([
                before,
                if is_suspect && !self.names.contains(literal) { MASK } else { literal },
                quote,
            ]);
            rest = after;
        }
        // Masking every `a` would tell more than it hides.
        let typed =
            self.typed.iter().flat_map(|typed| typed.split(['\t', '\n'])).filter(|part| part.len() > 2);
        typed.fold(shown + rest, |shown, part| shown.replace(part, MASK))
    }
}
