//! Reads a colour as CSS writes it, and as people copy it from code and from other programs.

use tilepane_core::Color;

use super::hsv::from_library;
use crate::draft::{CELL_BREAK, plain, unquoted};

const UNREADABLE: &str = "Enter a colour such as #3B76F0, rgb(59, 118, 240) or teal";
const SEVERAL: &str = "Enter only one colour";
const ALPHA_AT_EITHER_END: &str = "The opacity could be first or last. Enter it as #RRGGBBAA";
const EITHER_SCALE: &str = "These could be out of 1 or of 255. Write them in rgb(), up to 255 or with %";

/// The words and marks of a language. CSS's are understood in all.
pub(super) struct Vocabulary {
    /// Names or parts of names, each with CSS's spelling of it.
    pub(super) spellings: &'static [(&'static str, &'static str)],
    /// What lies between the numbers of a list, besides spaces.
    pub(super) separators: &'static [char],
}

impl Vocabulary {
    pub(super) const ENGLISH: Self = Self { spellings: &[("grey", "gray")], separators: &[',', ';'] };

    fn css(&self, text: &str) -> Option<Color> {
        let text =
            self.spellings.iter().fold(text.replace(" (", "("), |text, (own, css)| text.replace(own, css));
        Some(from_library(color::parse_color(&text).ok()?.to_alpha_color()))
    }

    /// Red, green and blue up to 255, and perhaps an opacity.
    fn channels(&self, text: &str) -> Result<Color, &'static str> {
        let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        let list = [('(', ')'), ('[', ']')].into_iter().find_map(inside).unwrap_or(text).trim();
        // With both kinds of separator, as in `0,5 0,5 1`, one may be a decimal mark.
        let parts: Vec<&str> = match list.contains(self.separators) {
            true => list.split(self.separators).map(str::trim).collect(),
            false => list.split_whitespace().collect(),
        };
        let number = |part: &&str| part.parse().ok().filter(|number| (0.0..=255.0).contains(number));
        let numbers: Vec<f32> = parts.iter().map(number).collect::<Option<_>>().ok_or(UNREADABLE)?;
        let (rgb, alpha) = match numbers[..] {
            [r, g, b] => ([r, g, b], 1.0),
            [r, g, b, a] => ([r, g, b], if a <= 1.0 { a } else { a / 255.0 }),
            _ => return Err(UNREADABLE),
        };
        if rgb.iter().all(|channel| *channel <= 1.0) && rgb != [0.0; 3] {
            return Err(EITHER_SCALE);
        }
        let [r, g, b] = rgb.map(|channel| channel.round() as u8);
        Ok(Color::rgb(r, g, b).with_alpha(alpha))
    }

    pub(super) fn parse(&self, text: &str) -> Result<Color, &'static str> {
        let text = plain(text);
        let (property, text) = split_property(&text);
        let text = unquoted(text);
        let text = text.strip_suffix("!important").unwrap_or(text).trim_end();
        if let Some(color) = self.css(text).or_else(|| self.css(&format!("#{text}"))) {
            return Ok(color);
        }
        if text.contains(CELL_BREAK) {
            return Err(SEVERAL);
        }
        if let Some(digits) = text.strip_prefix("0x") {
            let color = self.css(&format!("#{digits}")).filter(|_| digits.len() >= 6).ok_or(UNREADABLE)?;
            // Android and Flutter put the opacity first, and others last.
            let is_clear = digits.len() == 6 || color.to_array() == [color.a; 4];
            return is_clear.then_some(color).ok_or(ALPHA_AT_EITHER_END);
        }
        let is_mark = |c: char| c == ' ' || self.separators.contains(&c);
        let first = text.split_inclusive(')').next().filter(|first| first.ends_with(')'));
        if first.or(text.split(is_mark).next()).is_some_and(|first| self.css(first).is_some()) {
            return Err(SEVERAL);
        }
        let is_name = text.chars().all(|c| c.is_alphabetic() || c == ' ');
        match property {
            _ if is_name => self.css(&text.replace(' ', "")).ok_or(UNREADABLE),
            // After another name, such as `hsl`, the numbers are not red, green and blue.
            "" | "rgb" | "rgba" => self.channels(text),
            _ => Err(UNREADABLE),
        }
    }
}

/// Splits a declaration such as `--accent: teal`. Other text has an empty property.
fn split_property(text: &str) -> (&str, &str) {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "-_$@\"' ".contains(c));
    text.split_once(':')
        .filter(|(name, _)| is_name(name))
        .map_or(("", text), |(name, value)| (name, value.trim_start()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_language_brings_its_own_names() {
        let german = Vocabulary { spellings: &[("hell", "light"), ("grün", "green")], separators: &[';'] };
        assert_eq!(german.parse("Hellgrün"), Ok(Color::hex(0x90ee90)));
        assert_eq!(german.parse("59; 118; 240"), Ok(Color::hex(0x3b76f0)));
        assert_eq!(german.parse("59, 118, 240"), Err(UNREADABLE));
    }
}
