//! Turns words into clusters, each in the style of its span.
//!
//! A word is cut where a span ends and at a soft hyphen, so that no ligature reaches across. Its pieces are then
//! kerned against each other, and told of their neighbours so that cursive letters still join.

use std::ops::Range;

use glam::Vec2;
use smallvec::SmallVec;
use unicode_bidi::Level;

use super::boundaries::{next_boundary, previous_boundary};
use super::clusters::{Cluster, Clusters, Hyphen, Part, Traits, to_steps};
use super::families::{DEFAULT_FAMILY, FamilyId};
use super::font::{Piece, ShapedGlyph, Wanted};
use super::fonts::FontStore;
use super::glyphs::GlyphId;
use super::installed::Pending;
use super::scripts::{JOINER, is_cursive, is_transparent, needs_ligatures};
use super::style::{TextSpan, TextStyle, span_at};

const SPACES_PER_TAB: i64 = 4;
/// The shaper looks at this many characters on each side of a word.
const CONTEXT: usize = 5;

/// The family that a style asks for.
pub(super) fn family_of(style: &TextStyle, fonts: &mut FontStore) -> Result<FamilyId, Pending> {
    let found = style.family.map_or(Ok(None), |name| fonts.families.named(name));
    found.map(|family| family.unwrap_or(DEFAULT_FAMILY))
}

/// What the characters of a word have in common, besides their span.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setting {
    /// `None` while the installed fonts are being searched for it.
    pub(super) family: Option<FamilyId>,
    pub(super) level: Level,
}

/// The end of a piece of a word, which the next piece may be kerned against.
struct Seam {
    bytes: Range<usize>,
    font: Wanted,
    /// Its last cluster.
    index: usize,
}

pub(super) struct Shaper<'a> {
    pub(super) fonts: &'a mut FontStore,
    pub(super) text: &'a str,
    pub(super) spans: &'a [TextSpan],
    /// The box's.
    style: TextStyle,
    /// That of the span which is being shaped.
    pub(super) own: TextStyle,
    pub(super) shaped: Clusters,
    /// Of the next cluster.
    edge: i64,
    seam: Option<Seam>,
    /// The last space in the present style, with its width in steps. Every other word of prose is one.
    space: Option<(Setting, Cluster, i64)>,
}

impl<'a> Shaper<'a> {
    pub(super) fn new(
        text: &'a str,
        spans: &'a [TextSpan],
        style: TextStyle,
        fonts: &'a mut FontStore,
    ) -> Self {
        Self {
            fonts,
            text,
            spans,
            style,
            own: style,
            shaped: Clusters::default(),
            edge: 0,
            seam: None,
            space: None,
        }
    }

    pub(super) fn settle(&mut self, family: Result<FamilyId, Pending>) -> Option<FamilyId> {
        self.shaped.is_provisional |= family.is_err();
        family.ok()
    }

    /// Takes the style that the spans ask for at a byte. Gives its family, its span, and the byte up to which it holds.
    pub(super) fn enter_span(&mut self, byte: usize) -> (Option<FamilyId>, Option<&'a TextSpan>, usize) {
        let (span, bytes) = span_at(self.spans, byte);
        let span = span.map(|index| &self.spans[index]);
        let own = span.map_or(self.style, |span| self.style.with(&span.style));
        self.space.take_if(|_| own != self.own);
        self.own = own;
        let family = family_of(&self.own, self.fonts);
        (self.settle(family), span, bytes.end)
    }

    /// Adds a cluster that has no glyph.
    pub(super) fn blank(&mut self, start: usize, level: Level, traits: Traits, width: f32) {
        let size =
            if traits.intersects(Traits::END | Traits::DIP | Traits::BOX) { 0.0 } else { self.own.size };
        let glyph = GlyphId::default();
        self.shaped.list.push(Cluster { edge: self.edge, start: start as u32, size, glyph, level, traits });
        self.edge = self.edge.wrapping_add(to_steps(width));
        self.seam.take_if(|_| !traits.contains(Traits::SOFT_HYPHEN));
    }

    #[inline]
    fn font_for(&self, word: &str, family: Option<FamilyId>) -> Wanted {
        let TextStyle { weight, italic, features, language, letter_spacing, .. } = self.own;
        let family = family.unwrap_or(DEFAULT_FAMILY);
        let listed = &self.fonts.families.list[family];
        let are_asked_for = letter_spacing == 0.0 && self.own.ligatures.unwrap_or(!listed.is_fixed_pitch);
        Wanted {
            family: family as u32,
            weight,
            italic,
            ligatures: are_asked_for || listed.is_colored || (!word.is_ascii() && needs_ligatures(word)),
            // Fonts widen spaces and signs to match, which would spoil the prose between numbers.
            tabular_digits: self.own.tabular_digits && word.contains(char::is_numeric),
            features,
            language,
        }
    }

    /// How many bytes there are up to and with the first letter of `beside`, if a word may join that one.
    fn reach(&self, word: usize, beside: impl Iterator<Item = (usize, char)>) -> u8 {
        let isolate_at =
            |byte| span_at(self.spans, byte).0.filter(|&at| self.spans[at].style.isolation().is_some());
        let mut length = 0;
        for (at, c) in beside.take(CONTEXT) {
            length += c.len_utf8() as u8;
            if !is_transparent(c) {
                return if (is_cursive(c) || c == JOINER) && isolate_at(at) == isolate_at(word) {
                    length
                } else {
                    0
                };
            }
        }
        0
    }

    /// `traits` are those of its first cluster. With `is_cut`, the next word may be another piece of this one.
    #[inline]
    pub(super) fn word(&mut self, bytes: Range<usize>, setting: Setting, traits: Traits, is_cut: bool) {
        let (is_space, first) = (self.text.as_bytes()[bytes.clone()] == *b" ", self.shaped.list.len());
        if is_space && let Some((_, space, steps)) = self.space.filter(|(known, ..)| *known == setting) {
            let (start, traits) = (bytes.start as u32, traits | Traits::SIMPLE);
            self.shaped.list.push(Cluster { edge: self.edge, start, traits, ..space });
            (self.edge, self.seam) = (self.edge.wrapping_add(steps), None);
            return;
        }
        self.shape_word(bytes, setting, traits, is_cut);
        if is_space
            && let space = self.shaped.list[first]
            && space.is(Traits::SIMPLE)
        {
            self.space = Some((setting, space, self.edge.wrapping_sub(space.edge)));
        }
    }

    fn shape_word(&mut self, bytes: Range<usize>, setting: Setting, traits: Traits, is_cut: bool) {
        let (Setting { family, level }, text) = (setting, self.text);
        let (word, size, spacing) = (&text[bytes.clone()], self.own.size, self.own.letter_spacing);
        let font = self.font_for(word, family);
        let is_fixed_pitch = self.fonts.families.list[font.family as usize].is_fixed_pitch;
        let mut piece = Piece::alone(word, level.is_rtl());
        let joins = !word.is_ascii() && word.contains(is_cursive);
        if joins {
            let after = text[bytes.end..].char_indices().map(|(at, c)| (bytes.end + at, c));
            let [before, after] = [
                self.reach(bytes.start, text[..bytes.start].char_indices().rev()),
                self.reach(bytes.start, after),
            ];
            piece.text = &text[bytes.start - usize::from(before)..bytes.end + usize::from(after)];
            piece.context = [before, after];
        }
        let glyphs = self.fonts.words.shape(&mut self.fonts.families, piece, font);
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
            if spacing != 0.0 && pen > 0.0 && !(joins && word[offset as usize..].starts_with(is_cursive)) {
                pen += spacing;
            }
            self.shaped.list.push(cluster);
            self.edge = self.edge.wrapping_add(to_steps(pen.max(0.0)));
        }
        if glyphs.is_empty() {
            self.shaped.list.push(plain);
        }
        self.shaped.list[first].traits |= traits;
        if self.seam.is_some()
            && let Some(seam) = self.seam.take()
            && !joins
        {
            self.kern_across(&seam, first, font);
        }
        if is_cut && !joins && !is_fixed_pitch && !traits.contains(Traits::BLANK) {
            self.seam = Some(Seam { bytes, font, index: self.shaped.list.len() - 1 });
        }
    }

    /// How much wider two graphemes are together than apart, in pixels.
    fn kerning(&mut self, pair: [&str; 2], font: Wanted, level: Level) -> f32 {
        let (both, font) =
            (smol_str::format_smolstr!("{}{}", pair[0], pair[1]), Wanted { ligatures: false, ..font });
        let [together, first, second] = [&both, pair[0], pair[1]].map(|text| {
            let glyphs =
                self.fonts.words.shape(&mut self.fonts.families, Piece::alone(text, level.is_rtl()), font);
            SmallVec::<[ShapedGlyph; 4]>::from_slice(glyphs)
        });
        let apart = || first.iter().chain(&second);
        if !together.iter().map(|glyph| glyph.id).eq(apart().map(|glyph| glyph.id)) {
            return 0.0;
        }
        together.iter().zip(apart()).map(|(a, b)| a.advance - b.advance).sum::<f32>() * self.own.size
    }

    /// The last grapheme before a seam, if the font may kern it with what starts in `font` at `level`.
    fn kerned_at(&self, seam: &Seam, font: Wanted, level: Level) -> Option<&'a str> {
        let (last, piece) = (self.shaped.list[seam.index], &self.text[seam.bytes.clone()]);
        let Wanted { ligatures, tabular_digits, .. } = font;
        let is_alike = Wanted { ligatures, tabular_digits, ..seam.font } == font
            && (last.size, last.level) == (self.own.size, level);
        is_alike.then(|| &piece[previous_boundary(piece, piece.len())..])
    }

    /// `first` is the first cluster after the seam.
    fn kern_across(&mut self, seam: &Seam, first: usize, font: Wanted) {
        let (next, has_hyphen) = (self.shaped.list[first], first > seam.index + 1);
        let is_same_word = !next.is(Traits::BLANK) && (has_hyphen || !next.is(Traits::MAY_START_LINE));
        let Some(last) = self.kerned_at(seam, font, next.level).filter(|_| is_same_word) else { return };
        let (rest, tabular_digits) =
            (&self.text[next.start as usize..], font.tabular_digits || seam.font.tabular_digits);
        let kerning = self.kerning(
            [last, &rest[..next_boundary(rest, 0)]],
            Wanted { tabular_digits, ..font },
            next.level,
        );
        // A cluster's spare room is on its right.
        let left = if next.level.is_rtl() { first } else { seam.index };
        let (cluster, later) = (self.shaped.list[left], &mut self.shaped.list[left + 1..]);
        let advance = later.first().map_or(self.edge, |next| next.edge).wrapping_sub(cluster.edge);
        let steps = to_steps(kerning).max(-advance);
        later.iter_mut().for_each(|cluster| cluster.edge = cluster.edge.wrapping_add(steps));
        self.edge = self.edge.wrapping_add(steps);
        if let Some(hyphen) = self.shaped.hyphens.last_mut().filter(|_| has_hyphen && next.level.is_ltr()) {
            (hyphen.pen, hyphen.width) = (hyphen.pen - kerning, hyphen.width - kerning);
        }
    }

    /// Adds a soft hyphen, and notes the glyph that it has at the end of a line.
    pub(super) fn soft_hyphen(&mut self, start: usize, Setting { family, level }: Setting, traits: Traits) {
        const HYPHEN: &str = "-";
        let wanted = family.unwrap_or(DEFAULT_FAMILY);
        let family = self.fonts.families.for_grapheme(HYPHEN, wanted, wanted);
        let family = self.settle(family);
        let font = self.font_for(HYPHEN, family);
        let before = self.seam.as_ref().and_then(|seam| self.kerned_at(seam, font, Level::ltr()));
        let pen = before.map_or(0.0, |last| self.kerning([last, HYPHEN], font, level));
        let glyphs = self.fonts.words.shape(&mut self.fonts.families, Piece::alone(HYPHEN, false), font);
        if let Some(glyph) = glyphs.first() {
            let width = pen + glyph.advance * self.own.size;
            self.shaped.hyphens.push(Hyphen { start: start as u32, glyph: glyph.id, pen, width });
        }
        self.blank(start, level, traits | Traits::SOFT_HYPHEN, 0.0);
    }

    /// The distance between the stops of a tab at this byte, in steps.
    fn tab_size(&mut self, byte: usize) -> i64 {
        let (family, ..) = self.enter_span(byte);
        let font = self.font_for("\t", family);
        let space = self.fonts.words.shape(&mut self.fonts.families, Piece::alone("\t", false), font);
        let advance =
            space.first().map_or(0.0, |glyph| glyph.advance * self.own.size + self.own.letter_spacing);
        to_steps(advance) * SPACES_PER_TAB
    }

    /// Makes each tab among some clusters reach to its next stop. Gives the index after the last that this changes.
    pub(super) fn align_tabs(&mut self, clusters: &mut Clusters, among: Range<usize>) -> Option<usize> {
        let mut margin = clusters.list[clusters.start_of(clusters.paragraph_of(among.start))].edge;
        let (list, mut shift, mut changed) = (&mut clusters.list, 0_i64, None);
        // The tabs of one span have the same stops.
        let (mut stop, mut stop_until) = (0, 0);
        for index in among.clone() {
            let (cluster, byte) = (list[index], list[index].start as usize);
            let edge = cluster.edge.wrapping_add(shift);
            list[index].edge = edge;
            if cluster.is(Traits::END) {
                margin = edge;
            } else if cluster.is(Traits::BLANK)
                && !cluster.is(Traits::DIP)
                && self.text.as_bytes()[byte] == b'\t'
            {
                if byte >= stop_until {
                    (stop, stop_until) = (self.tab_size(byte), span_at(self.spans, byte).1.end);
                }
                let x = edge.wrapping_sub(margin);
                // Text that ends a rounding error short of a stop has reached it.
                let width = if stop > 0 { ((x + stop / 1000) / stop + 1) * stop - x } else { 0 };
                let more = width - cluster.steps_to(&list[index + 1]);
                shift = shift.wrapping_add(more);
                changed = if more == 0 { changed } else { Some(index + 1) };
            }
        }
        if shift != 0 {
            list[among.end..].iter_mut().for_each(|cluster| cluster.edge = cluster.edge.wrapping_add(shift));
        }
        changed
    }
}
