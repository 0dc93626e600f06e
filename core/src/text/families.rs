//! Chooses the font for each character.
//!
//! cosmic-text's own fallback ignores emoji presentation, passes over families that lack the exact weight,
//! and opens every file that it knows of. So it is told a family and a weight that exist, and it learns of
//! an installed family only when one is chosen.

use std::sync::Arc;

use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use cosmic_text::{Fallback, FontSystem, PlatformFallback, Style, Weight, fontdb};
use rustc_hash::FxHashMap;
use unicode_properties::emoji::{self, EmojiStatus, UnicodeEmoji};
use unicode_script::{Script, UnicodeScript};

use super::bundled;
use super::file::{Bytes, FaceFile};
use super::installed::{Installed, Pending, family_of};
use super::language::HanForms;
use super::scripts::has_regional_forms;
use super::soundness::is_colored;

/// Names a [`Family`].
pub(super) type FamilyId = usize;

/// The first family that is added stands in for any that is unknown.
pub(super) const DEFAULT_FAMILY: FamilyId = 0;

pub(super) struct Family {
    pub(super) name: Arc<str>,
    /// Its regular face, which speaks for the others.
    regular: Arc<FaceFile>,
    pub(super) is_colored: bool,
    pub(super) has_ascii: bool,
    pub(super) is_fixed_pitch: bool,
    /// The region that it is made for, if it tells.
    han_forms: Option<HanForms>,
}

impl Family {
    fn has(&self, character: char) -> bool {
        self.regular.has(character)
    }

    /// The ascent less the descent, in ems.
    pub(super) fn rise(&self) -> f32 {
        self.regular.rise()
    }
}

pub(super) struct Families {
    pub(super) system: FontSystem,
    pub(super) installed: Installed,
    pub(super) list: Vec<Family>,
    /// Those that have been asked for.
    pub(super) faces: Vec<Arc<FaceFile>>,
    /// Those that the program carries, in the order that they were added.
    carried: Vec<FamilyId>,
    /// In each spelling that has been asked for.
    by_name: FxHashMap<String, Option<FamilyId>>,
    /// By character, whether colour is wanted, and which forms are.
    fallbacks: FxHashMap<(char, bool, Option<HanForms>), Option<FamilyId>>,
}

/// Whether a grapheme is meant to be drawn as a picture in colour.
fn is_emoji(grapheme: &str) -> bool {
    use EmojiStatus::*;
    let is_picture = |c: char| {
        emoji::is_emoji_presentation_selector(c)
            || matches!(
                c.emoji_status(),
                EmojiPresentation
                    | EmojiPresentationAndModifierBase
                    | EmojiPresentationAndEmojiComponent
                    | EmojiPresentationAndModifierAndEmojiComponent
            )
    };
    grapheme.contains(is_picture) && !grapheme.contains(emoji::is_text_presentation_selector)
}

/// Joiners, variation selectors and the marks of direction, which shaping hides whatever the font.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// Many fonts of fixed pitch do not say that they are.
fn has_equal_advances(font: &FontRef) -> bool {
    let (charmap, metrics) = (font.charmap(), font.glyph_metrics(Size::unscaled(), LocationRef::default()));
    let advance = |character: char| metrics.advance_width(charmap.map(character)?);
    "i.W-".chars().all(|character| advance(character) == advance('0'))
}

/// How the fonts write a family's name. Of several that differ only in case, it is the one that was asked for.
fn spelling_in(fonts: &fontdb::Database, name: &str) -> Option<String> {
    let folded = |name| str::chars(name).flat_map(char::to_lowercase);
    let names = fonts.faces().flat_map(|face| &face.families).map(|(family, _)| family);
    names.filter(|family| folded(family).eq(folded(name))).min_by_key(|family| *family != name).cloned()
}

impl Families {
    pub(super) fn new(locale: String, installed: Installed) -> Self {
        let mut families = Self {
            system: FontSystem::new_with_locale_and_db(locale, fontdb::Database::new()),
            installed,
            list: Vec::new(),
            faces: Vec::new(),
            carried: Vec::new(),
            by_name: FxHashMap::default(),
            fallbacks: FxHashMap::default(),
        };
        for (name, faces) in bundled::families() {
            let is_fixed_pitch = faces[0].monospaced;
            let [upright, _] = faces.map(|face| families.system.db_mut().push_face_info(face));
            let Some(regular) = families.file(upright) else { continue };
            families.carried.push(families.list.len());
            families.list.push(Family {
                name: name.into(),
                regular,
                is_colored: false,
                has_ascii: true,
                is_fixed_pitch,
                han_forms: None,
            });
        }
        families
    }

    /// A face's place in `faces`.
    pub(super) fn open(&mut self, id: fontdb::ID) -> Option<u16> {
        if let Some(known) = self.faces.iter().position(|face| face.id == id) {
            return Some(known as u16);
        }
        let place = u16::try_from(self.faces.len()).ok()?;
        if matches!(self.system.db().face(id)?.source, fontdb::Source::File(_)) {
            // This maps the file into memory.
            self.system.get_font(id, Weight::NORMAL)?;
        }
        let info = self.system.db().face(id)?;
        let (fontdb::Source::Binary(bytes) | fontdb::Source::SharedFile(_, bytes)) = &info.source else {
            return None;
        };
        self.faces.push(Arc::new(FaceFile::new(info, bytes.clone())));
        Some(place)
    }

    pub(super) fn file(&mut self, id: fontdb::ID) -> Option<Arc<FaceFile>> {
        self.open(id).map(|place| self.faces[usize::from(place)].clone())
    }

    /// Adds the faces in a font file, and says whether there were any.
    pub(super) fn load(&mut self, bytes: Bytes) -> bool {
        let faces = self.system.db_mut().load_font_source(fontdb::Source::Binary(bytes));
        (self.by_name, self.fallbacks) = Default::default();
        let mut any = false;
        for id in faces {
            let Some(name) = self.system.db().face(id).and_then(family_of).map(str::to_owned) else {
                continue;
            };
            let family = self.register(&name);
            self.carried.extend(family.filter(|family| !self.carried.contains(family)));
            any |= family.is_some();
        }
        any
    }

    pub(super) fn nearest_face(&self, name: &str, weight: u16, italic: bool) -> Option<fontdb::ID> {
        let style = if italic { Style::Italic } else { Style::Normal };
        let query = fontdb::Query {
            families: &[fontdb::Family::Name(name)],
            weight: Weight(weight),
            style,
            ..Default::default()
        };
        self.system.db().query(&query)
    }

    /// Lists a family whose faces cosmic-text already has, unless it is listed.
    fn register(&mut self, name: &str) -> Option<FamilyId> {
        if let Some(listed) = self.list.iter().position(|family| *family.name == *name) {
            return Some(listed);
        }
        let regular = self.file(self.nearest_face(name, 400, false)?)?;
        regular.for_scaling()?;
        let is_colored = is_colored(&regular.tables()?).ok()?;
        let has_ascii = (' '..='~').all(|character| regular.has(character));
        let is_fixed_pitch = self.system.db().face(regular.id)?.monospaced
            || (has_ascii && has_equal_advances(&regular.tables()?));
        let han_forms = HanForms::of_font(name, &regular.tables()?);
        self.list.push(Family {
            name: name.into(),
            regular,
            is_colored,
            has_ascii,
            is_fixed_pitch,
            han_forms,
        });
        Some(self.list.len() - 1)
    }

    /// The carried or installed family of this name, in any case.
    pub(super) fn named(&mut self, name: &str) -> Result<Option<FamilyId>, Pending> {
        if let Some(&known) = self.by_name.get(name) {
            return Ok(known);
        }
        let mut spelling = spelling_in(self.system.db(), name);
        if spelling.is_none() && name.eq_ignore_ascii_case("Inter") {
            // Its file calls it "Inter Variable".
            spelling = Some(self.list[DEFAULT_FAMILY].name.to_string());
        } else if spelling.is_none() {
            let installed = self.installed.faces()?;
            spelling = spelling_in(installed, name);
            let is_member = |face: &&fontdb::FaceInfo| {
                face.families.iter().any(|(family, _)| Some(family) == spelling.as_ref())
            };
            for face in installed.faces().filter(is_member) {
                self.system.db_mut().push_face_info(face.clone());
            }
        }
        let family = spelling.and_then(|spelling| self.register(&spelling));
        self.by_name.insert(name.to_owned(), family);
        Ok(family)
    }

    /// The family to draw a grapheme in. `wanted` is its style's, and `previous` that of the one before it.
    pub(super) fn for_grapheme(
        &mut self,
        grapheme: &str,
        wanted: FamilyId,
        previous: FamilyId,
    ) -> Result<FamilyId, Pending> {
        self.for_grapheme_in(grapheme, wanted, previous, None)
    }

    /// The same, in a language that has its own forms of Han characters.
    pub(super) fn for_grapheme_in(
        &mut self,
        grapheme: &str,
        wanted: FamilyId,
        previous: FamilyId,
        forms: Option<HanForms>,
    ) -> Result<FamilyId, Pending> {
        let mut visible = grapheme.chars().filter(|&character| !is_invisible(character));
        if let Some(first) = visible.clone().next().filter(|_| is_emoji(grapheme))
            && !(self.list[wanted].is_colored && self.list[wanted].has(first))
            && let Some(colored) = self.fallback(first, true, None)?
        {
            return Ok(colored);
        }
        let Some(lacking) = visible.find(|&character| !self.list[wanted].has(character)) else {
            return Ok(wanted);
        };
        // Punctuation should match the words that it belongs to.
        if lacking.script() == Script::Common
            && !self.list[previous].is_colored
            && self.list[previous].has(lacking)
            && forms.is_none_or(|_| !has_regional_forms(lacking))
        {
            return Ok(previous);
        }
        match self.fallback(lacking, false, forms)? {
            Some(family) => Ok(family),
            None => Ok(self.fallback(lacking, true, None)?.unwrap_or(wanted)),
        }
    }

    fn fallback(
        &mut self,
        character: char,
        colored: bool,
        forms: Option<HanForms>,
    ) -> Result<Option<FamilyId>, Pending> {
        if let Some(&known) = self.fallbacks.get(&(character, colored, forms)) {
            return Ok(known);
        }
        let regional =
            forms.filter(|_| has_regional_forms(character)).map(|forms| self.search_region(character, forms));
        let found = match regional.transpose()?.flatten() {
            None => self.search(character, colored)?,
            found => found,
        };
        Ok(*self.fallbacks.entry((character, colored, forms)).or_insert(found))
    }

    /// Tries the carried families that are made for a region or for none, then those that the platform prefers there.
    fn search_region(&mut self, character: char, forms: HanForms) -> Result<Option<FamilyId>, Pending> {
        let suits = |family: &Family| !family.is_colored && family.has(character);
        let carried = |forms| {
            self.carried.iter().copied().find(|&id| self.list[id].han_forms == forms && suits(&self.list[id]))
        };
        let traditional = || carried(Some(HanForms::Traditional)).filter(|_| forms == HanForms::HongKong);
        if let Some(family) = carried(Some(forms)).or_else(traditional).or_else(|| carried(None)) {
            return Ok(Some(family));
        }
        for name in with_stand_ins(PlatformFallback.script_fallback(Script::Han, forms.locale())) {
            if let Some(family) = self.named(name)?.filter(|&family| suits(&self.list[family])) {
                return Ok(Some(family));
            }
        }
        Ok(None)
    }

    /// Tries the carried families, then those that the platform prefers for the script, then any.
    fn search(&mut self, character: char, colored: bool) -> Result<Option<FamilyId>, Pending> {
        let suits = |family: &Family| family.is_colored == colored && family.has(character);
        if let Some(&carried) = self.carried.iter().find(|&&family| suits(&self.list[family])) {
            return Ok(Some(carried));
        }
        let locale = self.system.locale().to_owned();
        let for_script = |script| with_stand_ins(PlatformFallback.script_fallback(script, &locale));
        // Full-width forms belong to no script.
        let preferred = (character.script_extension().iter().flat_map(for_script))
            .chain(PlatformFallback.common_fallback().iter().copied())
            .chain(for_script(Script::Han));
        for name in preferred {
            if let Some(family) = self.named(name)?.filter(|&family| suits(&self.list[family])) {
                return Ok(Some(family));
            }
        }
        self.installed.family_with(character, colored)?.map_or(Ok(None), |name| self.named(&name))
    }
}

/// Since macOS 15, PingFang is not among the installed fonts until it is downloaded. These older families are.
fn with_stand_ins<'a>(preferred: &'a [&'static str]) -> impl Iterator<Item = &'static str> + 'a {
    let stand_ins = preferred.iter().flat_map(|name| match *name {
        "PingFang SC" => &["Hiragino Sans GB", "Heiti SC"][..],
        "PingFang TC" | "PingFang HK" => &["Heiti TC"],
        _ => &[],
    });
    preferred.iter().chain(stand_ins).copied()
}

#[cfg(test)]
mod tests {
    use super::with_stand_ins;

    #[test]
    fn chinese_on_macos_keeps_its_regions_forms_without_pingfang() {
        let names = |preferred| with_stand_ins(&[preferred]).collect::<Vec<_>>();
        assert_eq!(names("PingFang SC"), ["PingFang SC", "Hiragino Sans GB", "Heiti SC"]);
        assert_eq!(names("PingFang HK"), ["PingFang HK", "Heiti TC"]);
        assert_eq!(names("Hiragino Sans"), ["Hiragino Sans"]);
    }
}
