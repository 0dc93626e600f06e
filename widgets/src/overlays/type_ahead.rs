//! Finding items by typing, whatever their case and accents.

use std::time::Duration;

use unicode_normalization::UnicodeNormalization;

/// After this long, a key starts another search.
const PAUSE: Duration = Duration::from_millis(800);

/// Appends `text` in the form that searches compare.
pub(crate) fn fold_into(folded: &mut String, text: &str) {
    if text.is_ascii() {
        return folded.extend(text.chars().map(|letter| letter.to_ascii_lowercase()));
    }
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        match letter {
            // Accents, and the optional vowels of Hebrew and Arabic. Other scripts' marks make other letters.
            '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5bd}' | '\u{64b}'..='\u{652}' => {}
            // Invisible characters that often come with pasted text.
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => {}
            // These do not decompose.
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            'ς' => folded.push('σ'),
            _ => folded.push(letter),
        }
    }
}

pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::new();
    fold_into(&mut folded, text);
    folded
}

/// What has been typed at a list lately.
#[derive(Default)]
pub(crate) struct TypeAhead {
    typed: String,
    at: Duration,
}

impl TypeAhead {
    pub(crate) fn is_under_way(&self, now: Duration) -> bool {
        !self.typed.is_empty() && now.saturating_sub(self.at) < PAUSE
    }

    /// Adds to the search, and finds the item that starts with it. One letter, also when it is repeated, goes
    /// on to the next item.
    pub(crate) fn find(
        &mut self,
        typed: &str,
        now: Duration,
        (current, count): (Option<usize>, usize),
        name: impl Fn(usize) -> String,
    ) -> Option<usize> {
        if !self.is_under_way(now) {
            self.typed.clear();
        }
        fold_into(&mut self.typed, typed);
        self.at = now;
        let search = |start: &str, skipped: usize| {
            let from = current.map_or(0, |current| current + skipped);
            (from..from + count)
                .map(|index| index % count)
                .find(|&index| fold(name(index).trim()).starts_with(start))
        };
        let first = self.typed.chars().next()?;
        let letter = &self.typed[..first.len_utf8()];
        let whole = (self.typed != letter).then(|| search(&self.typed, 0)).flatten();
        whole.or_else(|| self.typed.chars().all(|other| other == first).then(|| search(letter, 1))?)
    }
}
