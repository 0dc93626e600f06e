//! Shapes a word, and remembers the ones that were shaped last.

use std::sync::Arc;

use cosmic_text::{Attrs, AttrsList, Family, ShapeWord, Shaping, Style};
use glam::Vec2;
use smol_str::SmolStr;
use unicode_bidi::Level;

use super::families::{Families, FamilyId};
use super::glyphs::GlyphId;
use super::soundness::contained;
use crate::Lru;

/// Holds some fifteen thousand ordinary words.
const CACHE_BYTES: usize = 6 << 20;
/// A longer word seldom comes again, and would push out many that do.
const LONGEST_KEPT: usize = 4 << 10;

/// All that the glyphs of a word depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Word {
    pub(super) text: SmolStr,
    pub(super) family: FamilyId,
    pub(super) weight: u16,
    pub(super) italic: bool,
    pub(super) right_to_left: bool,
}

/// A glyph of a word, measured in ems.
pub(super) struct ShapedGlyph {
    pub(super) id: GlyphId,
    /// The first of the word's bytes that it stands for.
    pub(super) start: u32,
    pub(super) offset: Vec2,
    pub(super) advance: Vec2,
}

pub(super) struct WordCache(Lru<Word, Arc<[ShapedGlyph]>>);

impl Default for WordCache {
    fn default() -> Self {
        Self(Lru::new(CACHE_BYTES))
    }
}

impl WordCache {
    /// The word's glyphs, from left to right.
    pub(super) fn shape(&mut self, families: &mut Families, word: Word) -> Arc<[ShapedGlyph]> {
        if word.text.len() > LONGEST_KEPT {
            return shape(families, &word);
        }
        self.0.trim();
        let make = || {
            let glyphs = shape(families, &word);
            let bytes = size_of_val(&*glyphs) + word.text.len();
            (glyphs, bytes)
        };
        self.0.get_or_insert_with(word.clone(), make).clone()
    }
}

fn shape(families: &mut Families, word: &Word) -> Arc<[ShapedGlyph]> {
    let italic = word.italic && !families.list[word.family].is_colored;
    let weight = families.weight_in(word.family, word.weight, italic);
    let attributes = Attrs::new()
        .family(Family::Name(&families.list[word.family].name))
        .weight(weight)
        .style(if italic { Style::Italic } else { Style::Normal });
    let (attributes, text) = (AttrsList::new(&attributes), word.text.as_str());
    let level = if word.right_to_left { Level::rtl() } else { Level::ltr() };
    let glyphs = contained(|| {
        ShapeWord::new(
            &mut families.system,
            text,
            &attributes,
            0..text.len(),
            level,
            false,
            Shaping::Advanced,
        )
        .glyphs
    });
    let glyphs = glyphs.iter().map(|glyph| ShapedGlyph {
        id: GlyphId::of(glyph),
        start: glyph.start as u32,
        offset: Vec2::new(glyph.x_offset, -glyph.y_offset),
        advance: Vec2::new(glyph.x_advance, glyph.y_advance),
    });
    glyphs.collect()
}
