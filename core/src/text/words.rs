//! Shapes a word, and remembers the ones that were shaped last.

use std::ops::Range;

use cosmic_text::{Attrs, AttrsList, CacheKeyFlags, Family, ShapeWord, Shaping, Style, Weight};
use glam::Vec2;
use harfrust::{Buffer, Direction, ShapeOptions, ShapePlan, ShaperFont};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;
use unicode_bidi::Level;
use unicode_segmentation::UnicodeSegmentation;

use super::families::Families;
use super::glyphs::{FontId, GlyphId};
use super::soundness::contained;
use crate::Lru;

/// Holds some fifteen thousand ordinary words.
const CACHE_BYTES: usize = 3 << 20;
/// A longer word seldom comes again, and would push out many that do.
const LONGEST_KEPT: usize = 4 << 10;
/// For fonts that are ready to shape with, of which an animated weight makes hundreds.
const FONT_BYTES: usize = 2 << 20;
/// About what one of them takes, with its plans and its cache of advances.
const BYTES_OF_A_FONT: usize = 16 << 10;

/// The font that a word asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wanted {
    pub(super) family: u32,
    pub(super) weight: u16,
    pub(super) italic: bool,
}

/// All that the glyphs of a word depend on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Word {
    pub(super) text: SmolStr,
    pub(super) font: Wanted,
    pub(super) right_to_left: bool,
}

/// A glyph of a word, measured in ems.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ShapedGlyph {
    pub(super) id: GlyphId,
    /// Where in the word the first grapheme that it stands for starts.
    pub(super) start: u32,
    pub(super) offset: Vec2,
    pub(super) advance: f32,
}

pub(super) struct WordCache {
    /// Where each word is in `glyphs`. Both are emptied when they are full, so no word needs an allocation.
    words: FxHashMap<Word, Range<u32>>,
    glyphs: Vec<ShapedGlyph>,
    bytes: usize,
    /// The glyphs of the last word that was shaped.
    newest: Vec<ShapedGlyph>,
    fonts: Lru<Wanted, Option<ReadyFont>>,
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
    pub(super) fn shape(&mut self, families: &mut Families, word: Word) -> &[ShapedGlyph] {
        match self.words.get(&word) {
            Some(known) => &self.glyphs[known.start as usize..known.end as usize],
            None => self.shape_new(families, word),
        }
    }

    fn shape_new(&mut self, families: &mut Families, word: Word) -> &[ShapedGlyph] {
        if self.newest.capacity() > LONGEST_KEPT {
            (self.newest, self.buffer) = (Vec::new(), Buffer::new());
        }
        self.newest.clear();
        self.fonts.trim();
        let ready = || (contained(|| ReadyFont::new(families, word.font)), BYTES_OF_A_FONT);
        if let Some(font) = self.fonts.get_or_insert_with(word.font, ready) {
            contained(|| font.shape(&word, &mut self.buffer, &mut self.newest));
            if self.newest.iter().any(|glyph| glyph.id.index == 0) {
                self.newest = contained(|| shape_in_any_font(families, &word, font.id.weight()));
            }
        }
        sort_by_grapheme(&word.text, &mut self.newest);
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

/// A font that is ready to shape with.
struct ReadyFont {
    id: FontId,
    font: harfrust::Font,
    /// One for each script and direction that it has met.
    plans: Vec<ShapePlan>,
}

impl ReadyFont {
    fn new(families: &mut Families, Wanted { family, weight, italic }: Wanted) -> Option<Self> {
        let family = &families.list[family as usize];
        let italic = italic && !family.is_colored;
        let place = families.open(families.nearest_face(&family.name, weight, italic)?)?;
        let face = &families.faces[usize::from(place)];
        let id = FontId::new(place, face.nearest_weight(weight), italic && face.is_upright);
        Some(Self { id, font: face.for_shaping(id.weight())?, plans: Vec::new() })
    }

    fn shape(&mut self, word: &Word, buffer: &mut Buffer, glyphs: &mut Vec<ShapedGlyph>) -> Option<()> {
        let direction = if word.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.clear();
        buffer.set_direction(direction);
        buffer.push_str(if word.text == "\t" { " " } else { &word.text });
        buffer.guess_segment_properties();
        let script = buffer.script();
        let known =
            self.plans.iter().position(|plan| (plan.script(), plan.direction()) == (script, direction));
        let plan = known.unwrap_or_else(|| {
            self.plans.push(ShapePlan::new(&self.font, direction, script, None, &[]));
            self.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(self.plans.get(plan));
        harfrust::shape(&ShaperFont::new(&self.font), buffer, options).ok()?;
        let em = f32::from(self.font.units_per_em().max(1));
        glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, place)| {
            ShapedGlyph {
                id: GlyphId { font: self.id, index: info.glyph_id.try_into().unwrap_or(0) },
                start: info.cluster,
                offset: Vec2::new(place.x_offset as f32 / em, -(place.y_offset as f32 / em)),
                advance: place.x_advance as f32 / em,
            }
        }));
        Some(())
    }
}

/// Takes what the word's own face lacks from any other. A family is chosen by its regular face, and an italic or
/// a bold one may have fewer characters.
pub(super) fn shape_in_any_font(families: &mut Families, word: &Word, weight: u16) -> Vec<ShapedGlyph> {
    let family = &families.list[word.font.family as usize];
    let attributes = Attrs::new()
        .family(Family::Name(&family.name))
        .weight(Weight(weight))
        .style(if word.font.italic && !family.is_colored { Style::Italic } else { Style::Normal });
    let (attributes, text) = (AttrsList::new(&attributes), word.text.as_str());
    let level = if word.right_to_left { Level::rtl() } else { Level::ltr() };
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
        let font = FontId::new(families.open(glyph.font_id)?, glyph.font_weight.0, is_slanted);
        Some(ShapedGlyph {
            id: GlyphId { font, index: glyph.glyph_id },
            start: glyph.start as u32,
            offset: Vec2::new(glyph.x_offset, -glyph.y_offset),
            advance: glyph.x_advance,
        })
    });
    glyphs.collect()
}
