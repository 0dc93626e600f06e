//! One font's part in shaping: the shaper itself, and a way round it for words that are only kerned.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;
use harfrust::{Buffer, Direction, ShapeOptions, ShapePlan, ShaperFont};
use smallvec::SmallVec;

use super::families::Families;
use super::features::{FontFeature, FontFeatures, set_in};
use super::file::FaceFile;
use super::glyphs::{FontId, GlyphId};
use super::language::Language;
use super::rules::Rules;
use super::soundness::contained;

/// Reading a face's rules costs about as much as shaping this many words.
const WORDS_BEFORE_RULES: u32 = 200;
/// The printable ASCII characters, and one more that stands for none.
const CHARACTERS: usize = 96;

/// The font that a word asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Wanted {
    pub(super) family: u32,
    pub(super) weight: u16,
    pub(super) italic: bool,
    /// Whether the optional ones are on.
    pub(super) ligatures: bool,
    pub(super) tabular_digits: bool,
    pub(super) features: FontFeatures,
    pub(super) language: Option<Language>,
}

impl Hash for Wanted {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let flags =
            u64::from(self.italic) | u64::from(self.ligatures) << 1 | u64::from(self.tabular_digits) << 2;
        let numbers =
            u64::from(self.weight) | u64::from(self.features.0) << 16 | u64::from(self.family) << 32;
        state.write_u64((numbers << 3 | flags) ^ self.language.map_or(0, Language::to_bits));
    }
}

impl Wanted {
    /// The features that differ from the shaper's own choice.
    pub(super) fn all_features(&self) -> Vec<FontFeature> {
        // Fonts for code draw their arrows as contextual alternates.
        let optional = [b"liga", b"clig", b"calt"].into_iter().filter(|_| !self.ligatures);
        let digits = self.tabular_digits.then_some(FontFeature::known(b"tnum", 1));
        let mut all = Vec::new();
        for feature in
            optional.map(|tag| FontFeature::known(tag, 0)).chain(digits).chain(self.features.to_vec())
        {
            set_in(&mut all, feature);
        }
        all
    }
}

/// A word, or a piece of one, with the letters beside it that it may join.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) text: &'a str,
    /// How many bytes at each end of the text are those letters'.
    pub(super) context: [u8; 2],
    pub(super) right_to_left: bool,
}

impl<'a> Piece<'a> {
    #[inline]
    pub(super) fn alone(text: &'a str, right_to_left: bool) -> Self {
        Self { text, context: [0; 2], right_to_left }
    }

    fn own_bytes(&self) -> Range<usize> {
        usize::from(self.context[0])..self.text.len() - usize::from(self.context[1])
    }

    /// The text without its context.
    pub(super) fn own(&self) -> &'a str {
        &self.text[self.own_bytes()]
    }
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
    features: Vec<harfrust::Feature>,
    language: Option<harfrust::Language>,
    /// The rules under those, once they are read. Without features or a language, the face's serve.
    own_rules: Option<Box<Rules>>,
    /// One for each script and direction that it has met.
    plans: Vec<ShapePlan>,
    /// How many words the shaper has been given.
    words_shaped: u32,
    /// What the shaper has given each character before each other, or 0. It is empty until the rules are read.
    advances: Vec<u16>,
    /// The glyph that it has given each character, in the same two tables.
    glyphs: [u16; 2 * CHARACTERS],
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

    pub(super) fn new(families: &mut Families, wanted: Wanted) -> Option<Self> {
        let Wanted { family, weight, italic, .. } = wanted;
        let family = &families.list[family as usize];
        let italic = italic && !family.is_colored;
        let place = families.open(families.nearest_face(&family.name, weight, italic)?)?;
        let face = families.faces[usize::from(place)].clone();
        let id = FontId::new(place, face.nearest_weight(weight), italic && face.is_upright)
            .emboldened(&face, weight);
        let instance = face.for_shaping(id.weight())?;
        let units_per_em = instance.units_per_em().max(1).into();
        let for_shaper = |feature: FontFeature| {
            harfrust::Feature::new(harfrust::Tag::new(&feature.tag_bytes()), feature.value(), ..)
        };
        Some(Self {
            id,
            face,
            instance,
            units_per_em,
            features: wanted.all_features().into_iter().map(for_shaper).collect(),
            language: wanted.language.and_then(|language| harfrust::Language::new(language.to_string())),
            own_rules: None,
            plans: Vec::new(),
            words_shaped: 0,
            advances: Vec::new(),
            glyphs: [0; 2 * CHARACTERS],
        })
    }

    fn rules_for(&self, word: &str) -> Option<&Rules> {
        (!self.advances.is_empty())
            .then(|| self.own_rules.as_deref().or_else(|| self.face.rules()))?
            .filter(|rules| rules.leave_alone(word.as_bytes()))
    }

    /// Gives a left-to-right word's glyphs without the shaper, if they are only kerned and that has met each pair.
    #[inline]
    pub(super) fn recall(&self, word: &str, glyphs: &mut Vec<ShapedGlyph>) -> Option<()> {
        let rules = self.rules_for(word)?;
        for (start, place) in (0..).zip(places(rules, word.as_bytes())) {
            let advance =
                f32::from(Some(self.advances[place]).filter(|&units| units > 0)?) / self.units_per_em;
            let id = GlyphId { font: self.id, index: self.glyphs[place / CHARACTERS] };
            glyphs.push(ShapedGlyph { id, start, offset: Vec2::ZERO, advance });
        }
        Some(())
    }

    /// Gives a word's glyphs from left to right.
    pub(super) fn shape(
        &mut self,
        piece: Piece,
        buffer: &mut Buffer,
        glyphs: &mut Vec<ShapedGlyph>,
    ) -> Option<()> {
        let (word, own, right_to_left) = (piece.own(), piece.own_bytes(), piece.right_to_left);
        let direction = if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.clear();
        buffer.set_direction(direction);
        buffer.push_str(if word == "\t" { " " } else { word });
        buffer.set_pre_context(&piece.text[..own.start]);
        buffer.set_post_context(&piece.text[own.end..]);
        buffer.set_language(self.language.clone());
        buffer.guess_segment_properties();
        let script = buffer.script();
        let known =
            self.plans.iter().position(|plan| (plan.script(), plan.direction()) == (script, direction));
        let plan = known.unwrap_or_else(|| {
            self.plans.push(ShapePlan::new(
                &self.instance,
                direction,
                script,
                self.language.as_ref(),
                &self.features,
            ));
            self.plans.len() - 1
        });
        let options = ShapeOptions::new().plan(self.plans.get(plan)).features(&self.features);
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

    /// Says whether they can be read.
    fn read_rules(&mut self) -> bool {
        if self.features.is_empty() && self.language.is_none() {
            return self.face.rules().is_some();
        }
        self.own_rules =
            contained(|| Rules::under(&self.face.tables()?, &self.features, self.language.as_ref()));
        self.own_rules.is_some()
    }

    fn learn(&mut self, word: &str, shaped: &Buffer) {
        self.words_shaped = self.words_shaped.saturating_add(1);
        if self.words_shaped == WORDS_BEFORE_RULES && self.read_rules() {
            self.advances = vec![0; 2 * CHARACTERS * CHARACTERS];
        }
        let Some(rules) = self.rules_for(word).filter(|_| shaped.len() == word.len()) else { return };
        let places: SmallVec<[usize; 32]> = places(rules, word.as_bytes()).collect();
        for (place, (info, position)) in
            places.into_iter().zip(shaped.glyph_infos().iter().zip(shaped.glyph_positions()))
        {
            if let Ok(glyph @ 1..) = u16::try_from(info.glyph_id)
                && (position.x_offset, position.y_offset) == (0, 0)
            {
                self.glyphs[place / CHARACTERS] = glyph;
                self.advances[place] = position.x_advance.try_into().unwrap_or(0);
            }
        }
    }
}
