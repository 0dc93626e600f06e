//! Cuts a text into paragraphs, and those into the words that are shaped.
//!
//! cosmic-text's lines are not used, because they cannot be given a direction, and they leave out the spaces at a
//! wrap, where a caret has to be able to go.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;

use unicode_bidi::Level;
use unicode_linebreak::BreakClass;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::bidi::Levels;
use super::clusters::{Clusters, Paragraph, Traits};
use super::dictionary::word_starts;
use super::families::DEFAULT_FAMILY;
use super::fonts::FontStore;
use super::language::Language;
use super::scripts::{SOFT_HYPHEN, is_unspaced};
use super::shaper::{Setting, Shaper};
use super::style::{TextSpan, TextStyle};

fn is_line_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The first line break, and where it is.
fn find_line_break(text: &str) -> Option<(usize, char)> {
    let mut suspects = text.bytes().enumerate().filter(|&(_, byte)| byte < 0x1f || byte | 0x20 == 0xe2);
    suspects.find_map(|(at, _)| text[at..].chars().next().filter(|&c| is_line_break(c)).map(|c| (at, c)))
}

/// The bytes of each paragraph in a part of a text.
fn paragraphs(text: &str, bytes: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(bytes.start);
    std::iter::from_fn(move || {
        let start = next?;
        let rest = &text[start..bytes.end];
        let found = find_line_break(rest);
        next = found
            .map(|(end, c)| start + end + if rest[end..].starts_with("\r\n") { 2 } else { c.len_utf8() });
        Some(start..start + found.map_or(rest.len(), |(end, _)| end))
    })
}

/// Breaks become spaces. Every byte keeps its offset.
pub(super) fn on_one_line(text: &str) -> Cow<'_, str> {
    if find_line_break(text).is_none() {
        return text.into();
    }
    let space = |c: char| [" ", "\u{a0}", "\u{2005}"][c.len_utf8() - 1];
    let parts = text.split_inclusive(is_line_break);
    parts
        .flat_map(|part| match part.chars().next_back().filter(|&c| is_line_break(c)) {
            Some(c) => [&part[..part.len() - c.len_utf8()], space(c)],
            None => [part, ""],
        })
        .collect::<String>()
        .into()
}

#[inline]
fn first_grapheme(text: &str) -> &str {
    match text.as_bytes() {
        [0..0x80] | [0..0x80, 0..0x80, ..] => &text[..1],
        _ => text.graphemes(true).next().unwrap_or(text),
    }
}

#[inline]
fn is_blank(grapheme: &str) -> bool {
    match grapheme.as_bytes() {
        [byte] => matches!(byte, b' ' | b'\t'),
        _ => grapheme.chars().all(|c| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}')),
    }
}

/// How many of the bytes after a grapheme, up to `most`, can only carry its word on.
#[inline]
fn more_of_word(grapheme: &str, after: &[u8], most: usize) -> usize {
    if !matches!(grapheme.as_bytes(), [byte] if byte.is_ascii_alphanumeric()) {
        return 0;
    }
    let length = after[..most].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    // An accent may follow the last.
    length.saturating_sub(usize::from(after.get(length).is_some_and(|byte| !byte.is_ascii())))
}

/// Whether the grapheme's font, and the breaks after it, owe nothing to what comes before it.
fn is_self_contained(grapheme: &str, font_has_ascii: bool) -> bool {
    use BreakClass::*;
    let mut characters = grapheme.chars();
    match (characters.next(), characters.next()) {
        (Some(c), _) if is_unspaced(c) => c.is_alphabetic() && grapheme.chars().all(is_unspaced),
        (Some(c), None) if c.is_ascii() => c.is_ascii_alphabetic() || (c.is_ascii_digit() && font_has_ascii),
        (Some(c), None) => {
            let class = unicode_linebreak::break_property(c.into());
            matches!(class, Alphabetic | Ideographic | HangulLvSyllable | HangulLvtSyllable)
                && c.script() != Script::Common
        }
        _ => false,
    }
}

/// Finds where the lines of one paragraph may start.
struct Breaks<'a, I> {
    text: &'a str,
    /// Those that Unicode's rules allow.
    rest: I,
    next: usize,
    /// The last run of letters that was looked up in a dictionary, and where its words start in it.
    run: Range<usize>,
    words: Vec<usize>,
}

impl<I: Iterator<Item = usize>> Breaks<'_, I> {
    /// What a break before a grapheme adds to its traits. It is asked in the order of the text.
    #[inline]
    fn before(&mut self, at: usize, grapheme: &str, font_has_ascii: bool) -> Traits {
        while self.next < at {
            self.next = self.rest.next().unwrap_or(usize::MAX);
        }
        if grapheme.len() > 2 && self.starts_word(at) {
            return Traits::MAY_START_LINE;
        }
        if self.next != at {
            // Unicode keeps a Hebrew word whole at its hyphens, but a soft one is there to be broken at.
            let is_hyphenated = grapheme.len() > 1
                && self.text[..at].ends_with(SOFT_HYPHEN)
                && grapheme.starts_with(char::is_alphabetic);
            return if is_hyphenated { Traits::MAY_START_LINE } else { Traits::empty() };
        }
        let before = &self.text[..at];
        // Fonts join and kern signs such as `->`, which a break between them would undo.
        let is_sign = |c: char| c.is_ascii_punctuation();
        if grapheme.starts_with(is_sign) && before.trim_end_matches('\u{200c}').ends_with(is_sign) {
            return Traits::empty();
        }
        // The letters around a soft hyphen are kerned and joined.
        let restarts = is_self_contained(grapheme, font_has_ascii) && !before.ends_with(SOFT_HYPHEN);
        Traits::MAY_START_LINE | if restarts { Traits::RESTARTS } else { Traits::empty() }
    }

    /// Whether a word starts inside a run of letters that has no spaces.
    fn starts_word(&mut self, at: usize) -> bool {
        let rest = &self.text[at..];
        if at >= self.run.end && rest.starts_with(is_unspaced) {
            self.run = at..at + rest.find(|c| !is_unspaced(c)).unwrap_or(rest.len());
            self.words = word_starts(&self.text[self.run.clone()]).unwrap_or_default();
        }
        at < self.run.end && self.words.binary_search(&(at - self.run.start)).is_ok()
    }
}

/// Shapes some bytes of a text as if they were all of it.
pub(super) fn shape(
    text: &str,
    bytes: Range<usize>,
    spans: &[TextSpan],
    style: TextStyle,
    fonts: &mut FontStore,
) -> Clusters {
    let mut shaper = Shaper::new(text, spans, style, fonts);
    // One paragraph past the limit is enough to know that the text goes on.
    let most = if style.max_lines > 0 { usize::from(style.max_lines) + 1 } else { usize::MAX };
    paragraphs(text, bytes).take(most).for_each(|bytes| shaper.paragraph(bytes, style.right_to_left));
    let mut shaped = std::mem::take(&mut shaper.shaped);
    let all = 0..shaped.list.len() - 1;
    if text[shaped.bytes(all.clone())].contains('\t') {
        shaper.align_tabs(&mut shaped, all);
    }
    shaped.list.shrink_to_fit();
    shaped
}

impl Shaper<'_> {
    /// `bytes` must hold no paragraph separator.
    fn paragraph(&mut self, bytes: Range<usize>, in_right_to_left: bool) {
        let levels = Levels::of(self.text, bytes.clone(), self.spans, in_right_to_left);
        self.shaped.list.reserve(self.text[bytes.clone()].chars().count() + 1);
        self.words(bytes.clone(), &levels);
        let end = self.shaped.list.len() as u32;
        self.shaped.paragraphs.push(Paragraph { end, level: levels.base, needs_bidi: levels.needs_bidi });
        self.blank(bytes.end, Level::ltr(), Traits::END, 0.0);
    }

    fn words(&mut self, bytes: Range<usize>, Levels { of_bytes: levels, dips, .. }: &Levels) {
        let text = &self.text[bytes.clone()];
        let mut rest = unicode_linebreak::linebreaks(text).map(|(offset, _)| offset);
        let mut breaks =
            Breaks { text, next: rest.next().unwrap_or(usize::MAX), rest, run: 0..0, words: Vec::new() };
        let (mut at, mut previous, mut dips) = (0, DEFAULT_FAMILY, dips.iter().peekable());
        let level_at = |at: usize| levels.get(at).copied().unwrap_or(Level::ltr());
        while at < text.len() {
            let (wanted, span, until) = self.enter_span(bytes.start + at);
            let until = text.ceil_char_boundary((until - bytes.start).min(text.len()));
            while let Some(&(_, level)) = dips.next_if(|(edge, _)| *edge <= at) {
                self.blank(bytes.start + at, level, Traits::DIP | Traits::BLANK, 0.0);
            }
            if let Some(inline) = span.and_then(|span| span.style.inline_box) {
                let traits = breaks.before(at, first_grapheme(&text[at..]), false) - Traits::RESTARTS;
                self.blank(bytes.start + at, level_at(at), traits | Traits::BOX, inline.usable().width);
                at = until;
                continue;
            }
            let has_ascii = wanted.is_some_and(|family| self.fonts.families.list[family].has_ascii);
            let (forms, mut word) = (OnceCell::new(), None::<(usize, Setting, Traits)>);
            while at < until {
                let grapheme = first_grapheme(&text[at..]);
                let mut setting = Setting { family: wanted, level: level_at(at) };
                let mut traits = breaks.before(at, grapheme, has_ascii);
                if let Some(family) = wanted.filter(|_| !(has_ascii && grapheme.len() == 1)) {
                    let forms = *forms.get_or_init(|| self.own.language.and_then(Language::han_forms));
                    let found = self.fonts.families.for_grapheme_in(grapheme, family, previous, forms);
                    setting.family = self.settle(found);
                    if grapheme.starts_with(SOFT_HYPHEN) {
                        if let Some((start, setting, traits)) = word.take() {
                            self.word(start..bytes.start + at, setting, traits, true);
                        }
                        self.soft_hyphen(bytes.start + at, setting, traits);
                        at += grapheme.len();
                        continue;
                    }
                }
                previous = setting.family.unwrap_or(previous);
                traits.set(Traits::BLANK, is_blank(grapheme));
                let goes_on = |&(_, same, first): &(_, Setting, Traits)| {
                    same == setting && !first.contains(Traits::BLANK)
                };
                if !(traits.is_empty() && word.as_ref().is_some_and(goes_on))
                    && let Some((start, setting, traits)) = word.replace((bytes.start + at, setting, traits))
                {
                    self.word(start..bytes.start + at, setting, traits, false);
                }
                at += grapheme.len();
                if has_ascii && levels.is_empty() && at < until {
                    at += more_of_word(grapheme, &text.as_bytes()[at..], until - at);
                }
            }
            if let Some((start, setting, traits)) = word {
                self.word(start..bytes.start + at, setting, traits, at < text.len());
            }
        }
    }
}
