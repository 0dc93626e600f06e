//! A pseudo-language, which shows what a translation would do to a layout and can still be read.

use std::ops::Range;

use super::style::TextSpan;

/// What stands for each letter from A to Z. Both bundled fonts have them all.
const UPPER: &str = "ÅBÇĎÉFĜĤÎĴĶĹMÑÖPQŔŠŢÛVŴXÝŽ";
const LOWER: &str = "åbçđéfĝĥîĵķĺmñöpqŕšţûvŵxýž";
/// One letter is doubled for this many characters.
const STRIDE: i32 = 3;

/// A text with accents on its letters, and with some of them doubled.
pub(crate) struct Translation {
    pub(crate) text: String,
    /// For each byte of the original and for its end, the byte in `text`.
    offsets: Vec<usize>,
}

fn accented(letter: char) -> char {
    let (table, first) = if letter.is_ascii_uppercase() { (UPPER, 'A') } else { (LOWER, 'a') };
    let index = letter.is_ascii_alphabetic().then(|| letter as usize - first as usize);
    index.and_then(|index| table.chars().nth(index)).unwrap_or(letter)
}

impl Translation {
    pub(crate) fn of(original: &str) -> Self {
        let (mut text, mut offsets, mut owed) = (String::new(), Vec::new(), 0);
        for (at, letter) in original.char_indices() {
            offsets.resize(at + letter.len_utf8(), text.len());
            text.push(accented(letter));
            owed = (owed + 1).min(2 * STRIDE);
            // Scripts without case have marks and joins that doubling would break.
            let is_cased = letter.is_lowercase() || letter.is_uppercase();
            let reads_well = "aeiouAEIOU".contains(letter) || offsets.len() == original.len();
            if is_cased && owed >= if reads_well { STRIDE - 1 } else { STRIDE + 1 } {
                text.push(accented(letter));
                owed -= STRIDE;
            }
        }
        offsets.push(text.len());
        Self { text, offsets }
    }

    /// Where these bytes of the original are.
    pub(crate) fn range(&self, bytes: &Range<usize>) -> Range<usize> {
        let offset = |at: usize| self.offsets.get(at).copied().unwrap_or(self.text.len());
        offset(bytes.start)..offset(bytes.end)
    }

    pub(crate) fn spans(&self, spans: &[TextSpan]) -> Vec<TextSpan> {
        spans.iter().map(|span| TextSpan { range: self.range(&span.range), ..*span }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_get_accents_and_grow_by_a_third() {
        let translated =
            ["OK", "Save", "Cancel", "M", "12:30", "Отмена"].map(|text| Translation::of(text).text);
        assert_eq!(translated, ["ÖĶĶ", "Šååvé", "Çååñçééĺ", "M", "12:30", "Отмеенаа"]);
        let sentence = "Changes that you have not saved will be lost when the window closes.";
        let growth = Translation::of(sentence).text.chars().count() as f32 / sentence.len() as f32;
        assert!((1.3..1.37).contains(&growth), "{growth}");
    }

    #[test]
    fn a_part_keeps_its_letters() {
        let translation = Translation::of("Read é the terms");
        assert_eq!(&translation.text[translation.range(&(12..17))], "ţééŕmšš");
    }
}
