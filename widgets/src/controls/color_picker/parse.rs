//! Reads a colour as CSS writes it, and as people copy it from code and from other programs.

use tilepane_core::Color;

use super::hsv::from_library;
use crate::Word;
use crate::controls::draft::{CELL_BREAK, plain, split_label, unquoted};

/// What people and code put between the words of a name.
const JOINERS: [char; 3] = [' ', '-', '_'];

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
        let text = text.replace(" (", "(").replace('°', "deg");
        let text = self.spellings.iter().fold(text, |text, (own, css)| text.replace(own, css));
        Some(from_library(color::parse_color(&text).ok()?.to_alpha_color()))
    }

    /// Red, green and blue up to 255, and perhaps an opacity.
    fn channels(&self, list: &str) -> Result<Color, Word> {
        // With both kinds of separator, as in `0,5 0,5 1`, one may be a decimal mark.
        let parts: Vec<&str> = match list.contains(self.separators) {
            true => list.split(self.separators).map(str::trim).collect(),
            false => list.split_whitespace().collect(),
        };
        let number = |part: &&str| part.parse().ok().filter(|number| (0.0..=255.0).contains(number));
        let numbers: Vec<f32> = parts.iter().map(number).collect::<Option<_>>().ok_or(Word::EnterColor)?;
        let (rgb, alpha) = match numbers[..] {
            [r, g, b] => ([r, g, b], 1.0),
            [r, g, b, a] => ([r, g, b], if a <= 1.0 { a } else { a / 255.0 }),
            _ => return Err(Word::EnterColor),
        };
        let has_fraction = rgb.iter().any(|channel| channel.fract() != 0.0);
        if has_fraction || (rgb.iter().all(|channel| *channel <= 1.0) && rgb != [0.0; 3]) {
            return Err(Word::ChannelsAmbiguous);
        }
        let [r, g, b] = rgb.map(|channel| channel as u8);
        Ok(Color::rgb(r, g, b).with_alpha(alpha))
    }

    /// An opaque colour and its opacity, as in `3b76f0 50%`.
    fn with_opacity(&self, label: &str, text: &str) -> Option<Color> {
        let (color, percent) = text.strip_suffix('%')?.rsplit_once(' ')?;
        let percent: f32 = percent.parse().ok().filter(|percent| (0.0..=100.0).contains(percent))?;
        // Three digits could be a hue, and another percentage a saturation.
        let color = Some(color.trim_end_matches([' ', ',', '/', '·']))
            .filter(|c| c.len() > 3 && !c.ends_with('%'))?;
        self.value(label, color)
            .ok()
            .filter(|color| color.a == u8::MAX)
            .map(|c| c.with_alpha(percent / 100.0))
    }

    pub(super) fn parse(&self, text: &str) -> Result<Color, Word> {
        let text = plain(text).ok_or(Word::ColorTooLong)?.to_lowercase();
        if let Some(numbers) = lettered(&text) {
            return self.channels(&numbers.join(" "));
        }
        let (label, text) = split_label(&text);
        let text = bare(text);
        self.with_opacity(label, text).map_or_else(|| self.value(label, text), Ok)
    }

    fn value(&self, label: &str, text: &str) -> Result<Color, Word> {
        if let Some(color) = self.css(text).or_else(|| self.css(&format!("#{text}"))) {
            return Ok(color);
        }
        if text.contains(CELL_BREAK) {
            return Err(Word::EnterOneColor);
        }
        if let Some(digits) = text.strip_prefix("0x") {
            let color =
                self.css(&format!("#{digits}")).filter(|_| digits.len() >= 6).ok_or(Word::EnterColor)?;
            // Android and Flutter put the opacity first, and others last.
            let is_clear = digits.len() == 6 || color.to_array() == [color.a; 4];
            return is_clear.then_some(color).ok_or(Word::OpacityAmbiguous);
        }
        let is_mark = |c: char| c == ' ' || self.separators.contains(&c);
        let first = text.split_inclusive(')').next().filter(|first| first.ends_with(')'));
        if first.or(text.split(is_mark).next()).is_some_and(|first| self.css(first).is_some()) {
            return Err(Word::EnterOneColor);
        }
        let is_name = text.chars().all(|c| c.is_alphabetic() || JOINERS.contains(&c));
        match label {
            _ if is_name => self.css(&text.replace(JOINERS, "")).ok_or(Word::EnterColor),
            // After another name, such as `hsl`, the numbers are not red, green and blue.
            "" | "rgb" | "rgba" => self.channels(text),
            _ => Err(Word::EnterColor),
        }
    }
}

/// The numbers of `r: 59 g: 118 b: 240`.
fn lettered(text: &str) -> Option<[&str; 3]> {
    let (red, rest) = text.strip_prefix('r')?.split_once('g')?;
    let (green, blue) = rest.split_once('b')?;
    let numbers = [red, green, blue].map(|part| part.trim_matches([' ', ':', '=', ',', ';', CELL_BREAK]));
    numbers.iter().all(|number| number.parse::<f32>().is_ok()).then_some(numbers)
}

/// Without what a style sheet or a style guide writes around a colour.
fn bare(text: &str) -> &str {
    let comment = text
        .split_once("/*")
        .filter(|(_, rest)| rest.split_once("*/").is_some_and(|(_, more)| more.is_empty()));
    let text = unquoted(comment.map_or(text, |(text, _)| text));
    let text =
        ["!important", "!default"].iter().find_map(|flag| text.strip_suffix(flag)).unwrap_or(text).trim_end();
    let fallback = || Some(text.strip_prefix("var(")?.strip_suffix(')')?.split_once(',')?.1);
    let after_notation = ["hex ", "rgb "].iter().find_map(|name| text.strip_prefix(name));
    // In `rgb (1, 2, 3)` it is a function's name.
    after_notation.filter(|rest| !rest.starts_with('(')).or_else(fallback).unwrap_or(text).trim_start()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_language_brings_its_own_names() {
        let german = Vocabulary { spellings: &[("hell", "light"), ("grün", "green")], separators: &[';'] };
        assert_eq!(german.parse("Hellgrün"), Ok(Color::hex(0x90ee90)));
        assert_eq!(german.parse("59; 118; 240"), Ok(Color::hex(0x3b76f0)));
        assert_eq!(german.parse("59, 118, 240"), Err(Word::EnterColor));
    }
}
