//! One font's part in shaping: the shaper itself, and a way round it for words that are only kerned.

use std::sync::Arc;

use glam::Vec2;
use harfrust::{Buffer, Direction, ShapeOptions, ShapePlan, ShaperFont};

use super::families::Families;
use super::file::FaceFile;
use super::glyphs::{FontId, GlyphId};
use super::rules::Rules;

/// Reading a face's rules costs about as much as shaping this many words.
const WORDS_BEFORE_RULES: u32 = 200;
/// The printable ASCII characters, and one more that stands for none.
const CHARACTERS: usize = 96;

/// The font that a word asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Wanted {
    pub(super) family: u32,
    pub(super) weight: u16,
    pub(super) italic: bool,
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

/// A font that is ready to shape with.
pub(super) struct Font {
    pub(super) id: FontId,
    face: Arc<FaceFile>,
    instance: harfrust::Font,
    units_per_em: f32,
    /// One for each script and direction that it has met.
    plans: Vec<ShapePlan>,
    /// How many words the shaper has been given.
    words_shaped: u32,
    /// What the shaper has given each character before each other, or 0. It is empty until the rules are read.
    advances: Vec<u16>,
}

/// Where each character of a word that the rules leave alone has its advance.
#[inline]
fn places<'a>(rules: &'a Rules, word: &'a [u8]) -> impl Iterator<Item = usize> {
    // A word without letters has no script, and so may have other lookups.
    let table = usize::from(word.iter().any(u8::is_ascii_alphabetic)) * CHARACTERS;
    word.iter().enumerate().map(move |(at, &character)| {
        let next = word.get(at + 1).filter(|_| rules.may_kern(character));
        (table + usize::from(character - b' ')) * CHARACTERS
            + next.map_or(CHARACTERS - 1, |next| (next - b' ').into())
    })
}

impl Font {
    /// About what one takes, with its plans and advances.
    pub(super) const BYTES: usize = 56 << 10;

    pub(super) fn new(families: &mut Families, Wanted { family, weight, italic }: Wanted) -> Option<Self> {
        let family = &families.list[family as usize];
        let italic = italic && !family.is_colored;
        let place = families.open(families.nearest_face(&family.name, weight, italic)?)?;
        let face = families.faces[usize::from(place)].clone();
        let id = FontId::new(place, face.nearest_weight(weight), italic && face.is_upright);
        let instance = face.for_shaping(id.weight())?;
        let units_per_em = instance.units_per_em().max(1).into();
        Some(Self {
            id,
            face,
            instance,
            units_per_em,
            plans: Vec::new(),
            words_shaped: 0,
            advances: Vec::new(),
        })
    }

    fn rules_for(&self, word: &str) -> Option<&Rules> {
        (!self.advances.is_empty())
            .then(|| self.face.rules())?
            .filter(|rules| rules.leave_alone(word.as_bytes()))
    }

    /// Gives a left-to-right word's glyphs without the shaper, if they are only kerned and that has met each pair.
    #[inline]
    pub(super) fn recall(&self, word: &str, glyphs: &mut Vec<ShapedGlyph>) -> Option<()> {
        let rules = self.rules_for(word)?;
        for ((start, character), place) in (0..).zip(word.bytes()).zip(places(rules, word.as_bytes())) {
            let advance =
                f32::from(Some(self.advances[place]).filter(|&units| units > 0)?) / self.units_per_em;
            let id = GlyphId { font: self.id, index: rules.glyphs[usize::from(character)] };
            glyphs.push(ShapedGlyph { id, start, offset: Vec2::ZERO, advance });
        }
        Some(())
    }

    /// Gives a word's glyphs from left to right.
    pub(super) fn shape(
        &mut self,
        word: &str,
        right_to_left: bool,
        buffer: &mut Buffer,
        glyphs: &mut Vec<ShapedGlyph>,
    ) -> Option<()> {
        let direction = if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.clear();
        buffer.set_direction(direction);
        buffer.push_str(if word == "\t" { " " } else { word });
        buffer.guess_segment_properties();
        let script = buffer.script();
        let known =
            self.plans.iter().position(|plan| (plan.script(), plan.direction()) == (script, direction));
        let plan = known.unwrap_or_else(|| {
            self.plans.push(ShapePlan::new(&self.instance, direction, script, None, &[]));
            self.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(self.plans.get(plan));
        harfrust::shape(&ShaperFont::new(&self.instance), buffer, options).ok()?;
        let em = self.units_per_em;
        glyphs.extend(buffer.glyph_infos().iter().zip(buffer.glyph_positions()).map(|(info, place)| {
            ShapedGlyph {
                id: GlyphId { font: self.id, index: info.glyph_id.try_into().unwrap_or(0) },
                start: info.cluster,
                offset: Vec2::new(place.x_offset as f32 / em, -(place.y_offset as f32 / em)),
                advance: place.x_advance as f32 / em,
            }
        }));
        if !right_to_left && word.is_ascii() {
            self.learn(word, buffer);
        }
        Some(())
    }

    fn learn(&mut self, word: &str, shaped: &Buffer) {
        self.words_shaped = self.words_shaped.saturating_add(1);
        if self.words_shaped == WORDS_BEFORE_RULES && self.face.rules().is_some() {
            self.advances = vec![0; 2 * CHARACTERS * CHARACTERS];
        }
        let is_left_alone = self.rules_for(word).is_some() && shaped.len() == word.len();
        let Some(rules) = is_left_alone.then(|| self.face.rules()).flatten() else { return };
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions());
        for ((character, place), (info, position)) in
            word.bytes().zip(places(rules, word.as_bytes())).zip(glyphs)
        {
            let is_own_glyph =
                info.glyph_id != 0 && info.glyph_id == rules.glyphs[usize::from(character)].into();
            if is_own_glyph && (position.x_offset, position.y_offset) == (0, 0) {
                self.advances[place] = position.x_advance.try_into().unwrap_or(0);
            }
        }
    }
}
