//! The digits and marks of a locale's numbers. Writing and reading both go by these, and so they agree.

use std::fmt::{self, Write};

use tilepane_core::TextBuffer;

/// The zeros of the scripts whose digits are understood. The other nine follow each.
pub(crate) const ZEROS: [char; 22] = [
    '0',
    '\u{660}',
    '\u{6f0}',
    '\u{7c0}',
    '०',
    '০',
    '੦',
    '૦',
    '୦',
    '௦',
    '౦',
    '೦',
    '൦',
    '๐',
    '໐',
    '༠',
    '၀',
    '០',
    '᱐',
    '꯰',
    '\u{11136}',
    '\u{1e950}',
];

pub(crate) struct Marks {
    zero: char,
    pub(crate) decimal: char,
    pub(crate) group: Option<char>,
    /// The digits in the last group, and in each of the others.
    sizes: [usize; 2],
    /// A number with fewer whole digits has no groups.
    least_grouped: usize,
    /// With any characters that keep it on its side of the digits.
    minus: String,
}

impl Default for Marks {
    fn default() -> Self {
        Self { zero: '0', decimal: '.', group: None, sizes: [3; 2], least_grouped: 4, minus: "-".into() }
    }
}

impl Marks {
    /// Finds them in what `write` makes of some numbers. `None` if its digits could not be read back.
    pub(super) fn learn(write: impl Fn(&str) -> Option<String>) -> Option<Self> {
        let zero = write("0")?.parse().ok().filter(|zero| ZEROS.contains(zero))?;
        let sample = write("-1000000000.0")?;
        let (minus, digits) = sample.split_at(sample.find(char::is_numeric)?);
        let mut marks = digits.chars().filter(|c| !c.is_numeric());
        let (decimal, group) = (marks.next_back()?, marks.next());
        let mut sizes = digits.rsplit(|c: char| !c.is_numeric()).skip(1).map(|group| group.chars().count());
        let sizes = [(); 2].map(|()| sizes.next().unwrap_or(3).max(1));
        let is_grouped = |length: &usize| {
            write(&"1".repeat(*length)).is_some_and(|number| number.chars().count() > *length)
        };
        let least_grouped = (1..10).find(is_grouped).unwrap_or(usize::MAX);
        Some(Self { zero, decimal, group, sizes, least_grouped, minus: minus.into() })
    }

    /// Any other character stays.
    pub(super) fn digit(&self, character: char) -> char {
        let own = character.to_digit(10).and_then(|digit| char::from_u32(u32::from(self.zero) + digit));
        own.unwrap_or(character)
    }

    pub(super) fn write(&self, number: &str, has_groups: bool) -> TextBuffer {
        let unsigned = number.trim_start_matches(['-', '+']);
        if !unsigned.starts_with(|c: char| c.is_ascii_digit()) || number.parse::<f64>().is_err() {
            return TextBuffer::new(number);
        }
        let whole = unsigned.bytes().take_while(u8::is_ascii_digit).count();
        let group = self.group.filter(|_| has_groups && whole >= self.least_grouped);
        let ends_group =
            |left: usize| left.checked_sub(self.sizes[0]).is_some_and(|more| more % self.sizes[1] == 0);
        TextBuffer::new(fmt::from_fn(|f| {
            let sign = &number[..number.len() - unsigned.len()];
            f.write_str(if sign == "-" { &self.minus } else { sign })?;
            for (index, character) in unsigned.char_indices() {
                f.write_char(if character == '.' { self.decimal } else { self.digit(character) })?;
                if let Some(group) = group.filter(|_| index < whole && ends_group(whole - 1 - index)) {
                    f.write_char(group)?;
                }
            }
            Ok(())
        }))
    }
}
