//! Shapes a word, and remembers the ones that were shaped last.

use std::ops::Range;

use cosmic_text::{
    Attrs, AttrsList, CacheKeyFlags, Family, FeatureTag, FontFeatures, ShapeWord, Shaping, Style, Weight,
};
use glam::Vec2;
use harfrust::Buffer;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use unicode_bidi::Level;
use unicode_segmentation::UnicodeSegmentation;

use super::families::Families;
use super::font::{Font, Piece, ShapedGlyph, Wanted};
use super::glyphs::{FontId, GlyphId};
use super::soundness::contained;
use crate::Lru;

/// Holds some fifteen thousand ordinary words.
const CACHE_BYTES: usize = 3 << 20;
/// A longer word seldom comes again, and would push out many that do.
const LONGEST_KEPT: usize = 4 << 10;
/// For fonts that are ready to shape with, of which an animated weight makes hundreds.
const FONT_BYTES: usize = 4 << 20;

/// All that the glyphs of a word depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Word {
    text: SmolStr,
    font: Wanted,
    /// The piece's context and its direction, which are hashed at once.
    sides: u32,
}

pub(super) struct WordCache {
    /// Where each word is in `glyphs`. Both are emptied when they are full, so no word needs an allocation.
    words: FxHashMap<Word, Range<u32>>,
    glyphs: Vec<ShapedGlyph>,
    bytes: usize,
    /// The glyphs of the last word that was shaped.
    newest: Vec<ShapedGlyph>,
    fonts: Lru<Wanted, Option<Font>>,
    buffer: Buffer,
}

impl Default for WordCache {
    fn default() -> Self {
        Self {
            words: FxHashMap::default(),
            glyphs: Vec::new(),
            bytes: 0,
            newest: Vec::new(),
            fonts: Lru::new(FONT_BYTES),
            buffer: Buffer::new(),
        }
    }
}

impl WordCache {
    /// The word's glyphs in the order of its graphemes, and those of one grapheme from left to right.
    #[inline]
    pub(super) fn shape(&mut self, families: &mut Families, piece: Piece, font: Wanted) -> &[ShapedGlyph] {
        let Piece { text, context: [before, after], right_to_left } = piece;
        self.newest.clear();
        if let Some(Some(font)) = self.fonts.get(font)
            && !right_to_left
            && text.len() <= LONGEST_KEPT
            && font.recall(text, &mut self.newest).is_some()
        {
            return &self.newest;
        }
        let word = Word {
            text: text.into(),
            font,
            sides: u32::from_le_bytes([before, after, right_to_left.into(), 0]),
        };
        match self.words.get(&word) {
            Some(known) => &self.glyphs[known.start as usize..known.end as usize],
            None => self.shape_new(families, piece, word),
        }
    }

    fn shape_new(&mut self, families: &mut Families, piece: Piece, word: Word) -> &[ShapedGlyph] {
        if self.newest.capacity() > LONGEST_KEPT {
            (self.newest, self.buffer) = (Vec::new(), Buffer::new());
        }
        self.newest.clear();
        self.fonts.trim();
        let ready = || (contained(|| Font::new(families, word.font)), Font::BYTES);
        if let Some(font) = self.fonts.get_or_insert_with(word.font, ready) {
            contained(|| font.shape(piece, &mut self.buffer, &mut self.newest));
            if self.newest.iter().any(|glyph| glyph.id.index == 0) {
                self.newest = contained(|| shape_in_any_font(families, piece, word.font, font.id.weight()));
            }
        }
        sort_by_grapheme(piece.own(), &mut self.newest);
        if word.text.len() <= LONGEST_KEPT {
            self.keep(word);
        }
        &self.newest
    }

    fn keep(&mut self, word: Word) {
        if self.bytes > CACHE_BYTES {
            self.words.clear();
            self.glyphs.clear();
            self.bytes = 0;
        }
        // The table is at worst half empty.
        self.bytes += 2 * size_of::<(Word, Range<u32>)>() + word.text.len() + size_of_val(&*self.newest);
        let start = self.glyphs.len() as u32;
        self.glyphs.extend_from_slice(&self.newest);
        self.words.insert(word, start..self.glyphs.len() as u32);
    }
}

pub(super) fn sort_by_grapheme(text: &str, glyphs: &mut [ShapedGlyph]) {
    if !text.is_ascii() {
        let starts: Vec<u32> = text.grapheme_indices(true).map(|(at, _)| at as u32).collect();
        for glyph in glyphs.iter_mut() {
            glyph.start = starts[starts.partition_point(|&start| start <= glyph.start) - 1];
        }
    }
    // Stable, so the glyphs of one grapheme stay in the order that they are drawn in.
    glyphs.sort_by_key(|glyph| glyph.start);
}

/// Takes what the word's own face lacks from any other. A family is chosen by its regular face, and an italic or
/// a bold one may have fewer characters.
pub(super) fn shape_in_any_font(
    families: &mut Families,
    piece: Piece,
    font: Wanted,
    weight: u16,
) -> Vec<ShapedGlyph> {
    let (family, mut features) = (&families.list[font.family as usize], FontFeatures::new());
    for feature in font.all_features() {
        features.set(FeatureTag::new(&feature.tag_bytes()), feature.value());
    }
    let attributes = Attrs::new()
        .family(Family::Name(&family.name))
        .weight(Weight(weight))
        .font_features(features)
        .style(if font.italic && !family.is_colored { Style::Italic } else { Style::Normal });
    let (attributes, text) = (AttrsList::new(&attributes), piece.own());
    let level = if piece.right_to_left { Level::rtl() } else { Level::ltr() };
    let shaped = ShapeWord::new(
        &mut families.system,
        text,
        &attributes,
        0..text.len(),
        level,
        false,
        Shaping::Advanced,
    );
    let glyphs = shaped.glyphs.iter().filter_map(|glyph| {
        let is_slanted = glyph.cache_key_flags.contains(CacheKeyFlags::FAKE_ITALIC);
        let id = FontId::new(families.open(glyph.font_id)?, glyph.font_weight.0, is_slanted);
        let font = id.emboldened(&families.faces[usize::from(id.face)], font.weight);
        Some(ShapedGlyph {
            id: GlyphId { font, index: glyph.glyph_id },
            start: glyph.start as u32,
            offset: Vec2::new(glyph.x_offset, -glyph.y_offset),
            advance: glyph.x_advance,
        })
    });
    glyphs.collect()
}
