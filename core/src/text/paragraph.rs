//! Cuts paragraphs into words, and shapes those into clusters.
//!
//! cosmic-text's lines are not used, because they cannot be given a direction, and they leave out the spaces at a
//! wrap, where a caret has to be able to go.

use std::borrow::Cow;
use std::ops::Range;

use glam::Vec2;
use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo};
use unicode_linebreak::BreakClass;
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::clusters::{Cluster, Clusters, Paragraph, Part, Traits, to_pixels, to_steps};
use super::families::{DEFAULT_FAMILY, FamilyId};
use super::font::Wanted;
use super::fonts::FontStore;
use super::glyphs::GlyphId;
use super::installed::Pending;
use super::style::{TextSpan, TextStyle, span_at};

const SPACES_PER_TAB: f32 = 4.0;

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

/// Whether any of a text may have another level than a left-to-right paragraph's.
pub(super) fn needs_bidi(text: &str) -> bool {
    use BidiClass::*;
    let turns =
        |c| matches!(unicode_bidi::bidi_class(c), R | AL | AN | LRE | LRO | RLE | RLO | LRI | RLI | FSI);
    !text.is_ascii() && text.chars().any(|c| c >= '\u{590}' && turns(c))
}

/// The first strong character decides. In a right-to-left layout any right-to-left one does, since a
/// sentence there often starts with a Latin name.
fn base_level(text: &str, in_right_to_left: bool) -> Level {
    let is_right_to_left = |c: char| matches!(unicode_bidi::bidi_class(c), BidiClass::R | BidiClass::AL);
    let right_to_left = match unicode_bidi::get_base_direction(text) {
        Direction::Rtl => true,
        Direction::Ltr => in_right_to_left && text.contains(is_right_to_left),
        Direction::Mixed => in_right_to_left,
    };
    if right_to_left { Level::rtl() } else { Level::ltr() }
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
        (Some(c), None) if c.is_ascii() => c.is_ascii_alphabetic() || (c.is_ascii_digit() && font_has_ascii),
        (Some(c), None) => {
            let class = unicode_linebreak::break_property(c.into());
            matches!(class, Alphabetic | Ideographic | HangulLvSyllable | HangulLvtSyllable)
                && c.script() != Script::Common
        }
        _ => false,
    }
}

/// What every character of a word that is shaped in one go has in common.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    /// `None` while the installed fonts are being searched for it.
    family: Option<FamilyId>,
    weight: u16,
    italic: bool,
    size: f32,
    level: Level,
}

/// The family that a style asks for.
pub(super) fn family_of(style: &TextStyle, fonts: &mut FontStore) -> Result<FamilyId, Pending> {
    let found = style.family.map_or(Ok(None), |name| fonts.families.named(name));
    found.map(|family| family.unwrap_or(DEFAULT_FAMILY))
}

/// Shapes some bytes of a text as if they were all of it.
pub(super) fn shape(
    text: &str,
    bytes: Range<usize>,
    spans: &[TextSpan],
    style: TextStyle,
    fonts: &mut FontStore,
) -> Clusters {
    let mut shaper = Shaper { fonts, text, spans, style, shaped: Clusters::default(), edge: 0 };
    // One paragraph past the limit is enough to know that the text goes on.
    let most = if style.max_lines > 0 { usize::from(style.max_lines) + 1 } else { usize::MAX };
    paragraphs(text, bytes).take(most).for_each(|bytes| shaper.paragraph(bytes));
    shaper.shaped.list.shrink_to_fit();
    shaper.shaped
}

struct Shaper<'a> {
    fonts: &'a mut FontStore,
    text: &'a str,
    spans: &'a [TextSpan],
    style: TextStyle,
    shaped: Clusters,
    /// Of the next cluster.
    edge: i64,
}

impl Shaper<'_> {
    fn settle(&mut self, family: Result<FamilyId, Pending>) -> Option<FamilyId> {
        self.shaped.is_provisional |= family.is_err();
        family.ok()
    }

    /// `bytes` must hold no paragraph separator.
    fn paragraph(&mut self, bytes: Range<usize>) {
        let (text, first) = (&self.text[bytes.clone()], self.shaped.list.len());
        let (is_mixed, in_right_to_left) = (needs_bidi(text), self.style.right_to_left);
        let level =
            if is_mixed || in_right_to_left { base_level(text, in_right_to_left) } else { Level::ltr() };
        let (needs_bidi, has_tabs) = (is_mixed || level.is_rtl(), text.as_bytes().contains(&b'\t'));
        let levels =
            needs_bidi.then(|| ParagraphBidiInfo::new(text, Some(level)).reordered_levels(0..text.len()));
        self.shaped.list.reserve(text.chars().count() + 1);
        self.words(bytes.clone(), &levels.unwrap_or_default());
        self.shaped.paragraphs.push(Paragraph {
            end: self.shaped.list.len() as u32,
            level,
            needs_bidi,
            has_tabs,
        });
        self.shaped.list.push(Cluster {
            edge: self.edge,
            start: bytes.end as u32,
            size: 0.0,
            glyph: GlyphId::default(),
            level: Level::ltr(),
            traits: Traits::END,
        });
        if has_tabs {
            self.widen_tabs(first);
        }
    }

    /// The setting that the spans ask for at a byte, and the byte up to which they do.
    fn setting_at(&mut self, byte: usize) -> (Setting, usize) {
        let (span, until) = span_at(self.spans, byte);
        let style = span.map_or(self.style, |index| self.style.with(&self.spans[index].style));
        let family = family_of(&style, self.fonts);
        let TextStyle { weight, italic, size, .. } = style;
        (Setting { family: self.settle(family), weight, italic, size, level: Level::ltr() }, until.end)
    }

    /// `levels` has that of each byte, or none if all are left to right.
    fn words(&mut self, bytes: Range<usize>, levels: &[Level]) {
        let text = &self.text[bytes.clone()];
        let mut breaks = unicode_linebreak::linebreaks(text).map(|(offset, _)| offset);
        // Fonts join signs such as `->`, which a break between them would undo.
        let joins_signs =
            |at: usize| text.as_bytes()[at.saturating_sub(1)..=at].iter().all(u8::is_ascii_punctuation);
        let (mut at, mut next_break, mut previous) = (0, breaks.next().unwrap_or(usize::MAX), DEFAULT_FAMILY);
        let mut word = None::<(usize, Setting, Traits)>;
        while at < text.len() {
            let (wanted, until) = self.setting_at(bytes.start + at);
            let until = (until - bytes.start).min(text.len());
            let has_ascii = wanted.family.is_some_and(|family| self.fonts.families.list[family].has_ascii);
            while at < until {
                let (grapheme, mut setting) = (first_grapheme(&text[at..]), wanted);
                if let Some(family) = wanted.family.filter(|_| !(has_ascii && grapheme.len() == 1)) {
                    let found = self.fonts.families.for_grapheme(grapheme, family, previous);
                    setting.family = self.settle(found);
                }
                previous = setting.family.unwrap_or(previous);
                setting.level = levels.get(at).copied().unwrap_or(setting.level);
                while next_break < at {
                    next_break = breaks.next().unwrap_or(usize::MAX);
                }
                let mut traits = if is_blank(grapheme) { Traits::BLANK } else { Traits::empty() };
                if next_break == at && !joins_signs(at) {
                    traits |= Traits::MAY_START_LINE;
                    traits.set(Traits::RESTARTS, is_self_contained(grapheme, has_ascii));
                }
                let goes_on = |&(_, same, first): &(_, Setting, Traits)| {
                    same == setting && !first.contains(Traits::BLANK)
                };
                if !(traits.is_empty() && word.as_ref().is_some_and(goes_on))
                    && let Some((start, setting, traits)) = word.replace((bytes.start + at, setting, traits))
                {
                    self.word(start..bytes.start + at, setting, traits);
                }
                at += grapheme.len();
                if has_ascii && levels.is_empty() && at < until {
                    at += more_of_word(grapheme, &text.as_bytes()[at..], until - at);
                }
            }
        }
        if let Some((start, setting, traits)) = word {
            self.word(start..bytes.end, setting, traits);
        }
    }

    /// `traits` are those of its first cluster.
    fn word(&mut self, bytes: Range<usize>, setting: Setting, traits: Traits) {
        let Setting { family, weight, italic, size, level } = setting;
        let font = Wanted { family: family.unwrap_or(DEFAULT_FAMILY) as u32, weight, italic };
        let glyphs =
            self.fonts.words.shape(&mut self.fonts.families, &self.text[bytes.clone()], font, level.is_rtl());
        let (first, glyph) = (self.shaped.list.len(), GlyphId::default());
        let plain = Cluster {
            edge: self.edge,
            start: bytes.start as u32,
            size,
            glyph,
            level,
            traits: Traits::empty(),
        };
        // Graphemes without glyphs of their own are part of a ligature.
        for group in glyphs.chunk_by(|a, b| a.start == b.start) {
            let offset = if self.shaped.list.len() == first { 0 } else { group[0].start };
            let mut cluster = Cluster { edge: self.edge, start: plain.start + offset, ..plain };
            let mut pen = 0.0;
            for glyph in group {
                if family.is_some() && group.len() == 1 && glyph.offset == Vec2::ZERO {
                    (cluster.glyph, cluster.traits) = (glyph.id, Traits::SIMPLE);
                } else if family.is_some() {
                    let pen = Vec2::X * pen + glyph.offset * size;
                    self.shaped.parts.push(Part { start: cluster.start, glyph: glyph.id, pen });
                }
                pen += glyph.advance * size;
            }
            self.shaped.list.push(cluster);
            self.edge = self.edge.wrapping_add(to_steps(pen.max(0.0)));
        }
        if glyphs.is_empty() {
            self.shaped.list.push(plain);
        }
        self.shaped.list[first].traits |= traits;
    }

    /// A tab is shaped as a space, and reaches to the next stop. `first` is its paragraph's first cluster.
    fn widen_tabs(&mut self, first: usize) {
        let (list, mut x) = (&mut self.shaped.list[first..], 0.0);
        self.edge = list[0].edge;
        for index in 1..list.len() {
            let cluster = list[index - 1];
            let mut advance = to_pixels(cluster.steps_to(&list[index]));
            if self.text.as_bytes()[cluster.start as usize] == b'\t' && advance > 0.0 {
                let stop = advance * SPACES_PER_TAB;
                advance = ((x / stop + 1e-3).floor() + 1.0) * stop - x;
            }
            list[index - 1].edge = self.edge;
            self.edge = self.edge.wrapping_add(to_steps(advance));
            x += advance;
        }
        list[list.len() - 1].edge = self.edge;
    }
}
