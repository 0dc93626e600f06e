//! Shapes a paragraph into clusters, in the order of the text.
//!
//! cosmic-text shapes each word. Its lines are not used, because they cannot be given a direction, and they
//! leave out the spaces at a wrap, where a caret has to be able to go.

use std::ops::Range;

use glam::Vec2;
use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

use super::families::{DEFAULT_FAMILY, FamilyId};
use super::fonts::FontStore;
use super::glyphs::GlyphId;
use super::installed::Pending;
use super::style::{TextSpan, TextStyle};
use super::words::{ShapedGlyph, Word};

const SPACES_PER_TAB: f32 = 4.0;

/// Characters that are drawn together and never split between lines: a grapheme, or a ligature of several.
#[derive(Clone)]
pub(super) struct Cluster {
    pub(super) bytes: Range<usize>,
    /// In the paragraph's list.
    glyphs: Range<u32>,
    pub(super) advance: f32,
    pub(super) size: f32,
    pub(super) span: Option<u32>,
    pub(super) level: Level,
    /// Whether it is a space that may hang past the end of a line.
    pub(super) is_blank: bool,
    pub(super) may_start_line: bool,
}

pub(super) struct Paragraph {
    /// Without the break that ends it.
    pub(super) bytes: Range<usize>,
    pub(super) level: Level,
    pub(super) clusters: Vec<Cluster>,
    /// Each with its pen, from the left end of its cluster's baseline.
    glyphs: Vec<(GlyphId, Vec2)>,
    /// Present if the style limits the lines.
    pub(super) ellipsis: Option<Box<Cluster>>,
}

impl Paragraph {
    pub(super) fn glyphs_of(&self, cluster: &Cluster) -> &[(GlyphId, Vec2)] {
        &self.glyphs[cluster.glyphs.start as usize..cluster.glyphs.end as usize]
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

/// One grapheme, before shaping.
struct Letter {
    bytes: Range<usize>,
    setting: Setting,
    span: Option<usize>,
    is_blank: bool,
    may_start_line: bool,
}

pub(super) struct Shaper<'a> {
    pub(super) fonts: &'a mut FontStore,
    pub(super) text: &'a str,
    pub(super) spans: &'a [TextSpan],
    pub(super) style: TextStyle,
    /// Set when something was left blank until the installed fonts are known.
    pub(super) is_provisional: bool,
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

fn is_blank(grapheme: &str) -> bool {
    grapheme.chars().all(|c| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}'))
}

impl Shaper<'_> {
    /// The family that a style asks for.
    pub(super) fn family(&mut self, style: &TextStyle) -> Option<FamilyId> {
        let found = style.family.map_or(Ok(None), |name| self.fonts.families.named(name));
        self.settle(found.map(|family| family.unwrap_or(DEFAULT_FAMILY)))
    }

    fn settle(&mut self, family: Result<FamilyId, Pending>) -> Option<FamilyId> {
        self.is_provisional |= family.is_err();
        family.ok()
    }

    /// `bytes` must hold no paragraph separator.
    pub(super) fn paragraph(&mut self, bytes: Range<usize>) -> Paragraph {
        let level = base_level(&self.text[bytes.clone()], self.style.right_to_left);
        let letters = self.letters(bytes.clone(), level);
        let clusters = Vec::with_capacity(letters.len());
        let mut paragraph =
            Paragraph { bytes, level, clusters, glyphs: Vec::with_capacity(letters.len()), ellipsis: None };
        let same_word = |a: &Letter, b: &Letter| {
            a.setting == b.setting && !(b.may_start_line || a.is_blank || b.is_blank)
        };
        for word in letters.chunk_by(same_word) {
            self.word(self.text, word, &mut paragraph);
        }
        self.widen_tabs(&mut paragraph.clusters);
        if self.style.max_lines > 0 {
            paragraph.ellipsis = self.ellipsis(&mut paragraph).map(Box::new);
        }
        paragraph
    }

    fn letters(&mut self, bytes: Range<usize>, base: Level) -> Vec<Letter> {
        let text = &self.text[bytes.clone()];
        let levels = (base.is_rtl() || !text.is_ascii())
            .then(|| ParagraphBidiInfo::new(text, Some(base)).reordered_levels(0..text.len()));
        let mut breaks = unicode_linebreak::linebreaks(text).map(|(offset, _)| offset).peekable();
        // Fonts join signs such as `->`, which a break between them would undo.
        let joins_signs =
            |at: usize| text.as_bytes()[at.saturating_sub(1)..=at].iter().all(u8::is_ascii_punctuation);
        let (mut style, mut wanted, mut styled_span) = (self.style, self.family(&self.style.clone()), None);
        let mut previous = DEFAULT_FAMILY;
        let letters = text.grapheme_indices(true).map(|(at, grapheme)| {
            let start = bytes.start + at;
            let span = Some(self.spans.partition_point(|span| span.range.end <= start))
                .filter(|&index| self.spans.get(index).is_some_and(|span| span.range.start <= start));
            if std::mem::replace(&mut styled_span, span) != span {
                style = span.map_or(self.style, |index| self.style.with(&self.spans[index].style));
                wanted = self.family(&style);
            }
            let family = wanted.and_then(|wanted| self.family_for(grapheme, wanted, previous));
            previous = family.unwrap_or(previous);
            while breaks.next_if(|&offset| offset < at).is_some() {}
            let level = levels.as_ref().map_or(base, |levels| levels[at]);
            Letter {
                bytes: start..start + grapheme.len(),
                setting: Setting {
                    family,
                    weight: style.weight,
                    italic: style.italic,
                    size: style.size,
                    level,
                },
                span,
                is_blank: is_blank(grapheme),
                may_start_line: breaks.peek() == Some(&at) && !joins_signs(at),
            }
        });
        letters.collect()
    }

    fn family_for(&mut self, grapheme: &str, wanted: FamilyId, previous: FamilyId) -> Option<FamilyId> {
        if grapheme.len() == 1 && self.fonts.families.list[wanted].has_ascii {
            return Some(wanted);
        }
        let found = self.fonts.families.for_grapheme(grapheme, wanted, previous);
        self.settle(found)
    }

    fn word(&mut self, text: &str, letters: &[Letter], paragraph: &mut Paragraph) {
        let (setting, bytes) =
            (letters[0].setting, letters[0].bytes.start..letters[letters.len() - 1].bytes.end);
        let word = Word {
            text: text[bytes.clone()].into(),
            family: setting.family.unwrap_or(DEFAULT_FAMILY),
            weight: setting.weight,
            italic: setting.italic,
            right_to_left: setting.level.is_rtl(),
        };
        let glyphs = self.fonts.words.shape(&mut self.fonts.families, word);
        let letter_of = |glyph: &ShapedGlyph| {
            let start = bytes.start + glyph.start as usize;
            letters.partition_point(|letter| letter.bytes.end <= start).min(letters.len() - 1)
        };
        let mut groups: Vec<(usize, &ShapedGlyph)> =
            glyphs.iter().map(|glyph| (letter_of(glyph), glyph)).collect();
        // Stable, so the glyphs of one letter stay in the order that they are drawn in.
        groups.sort_by_key(|(letter, _)| *letter);
        let mut groups = groups.chunk_by(|a, b| a.0 == b.0).peekable();
        let mut next_letter = 0;
        while let Some(first) = letters.get(next_letter) {
            let (first_glyph, mut pen) = (paragraph.glyphs.len(), Vec2::ZERO);
            for (_, glyph) in groups.next().unwrap_or_default() {
                if setting.family.is_some() {
                    paragraph.glyphs.push((glyph.id, pen + glyph.offset * setting.size));
                }
                pen += glyph.advance * setting.size;
            }
            // Letters without glyphs of their own are part of a ligature.
            next_letter = groups.peek().map_or(letters.len(), |group| group[0].0);
            paragraph.clusters.push(Cluster {
                bytes: first.bytes.start..letters[next_letter - 1].bytes.end,
                glyphs: first_glyph as u32..paragraph.glyphs.len() as u32,
                advance: pen.x.max(0.0),
                size: setting.size,
                span: first.span.map(|span| span as u32),
                level: setting.level,
                is_blank: first.is_blank,
                may_start_line: first.may_start_line,
            });
        }
    }

    /// A tab is shaped as a space, and reaches to the next stop.
    fn widen_tabs(&self, clusters: &mut [Cluster]) {
        let mut x = 0.0;
        for cluster in clusters {
            if cluster.is_blank && &self.text[cluster.bytes.clone()] == "\t" && cluster.advance > 0.0 {
                let stop = cluster.advance * SPACES_PER_TAB;
                cluster.advance = ((x / stop + 1e-3).floor() + 1.0) * stop - x;
            }
            x += cluster.advance;
        }
    }

    fn ellipsis(&mut self, paragraph: &mut Paragraph) -> Option<Cluster> {
        let (text, style) = ("…", self.style);
        let family = self.family(&style).and_then(|wanted| self.family_for(text, wanted, wanted));
        let setting = Setting {
            family,
            weight: style.weight,
            italic: style.italic,
            size: style.size,
            level: paragraph.level,
        };
        let letter =
            Letter { bytes: 0..text.len(), setting, span: None, is_blank: false, may_start_line: false };
        self.word(text, &[letter], paragraph);
        paragraph.clusters.pop()
    }
}
