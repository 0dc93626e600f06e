//! Gives usvg the fonts that the rest of the program's text has.

use std::sync::{Mutex, MutexGuard, PoisonError};

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontStyle};
use tilepane_core::text::{Face, Fonts, MONOSPACE};

/// None is bundled.
const SERIF: &[&str] = &["Times New Roman", "Times", "Liberation Serif", "Noto Serif", "DejaVu Serif"];

pub(super) struct FontLender<'a> {
    fonts: &'a Fonts,
    /// By key.
    lent: Mutex<Vec<Face>>,
}

impl<'a> FontLender<'a> {
    pub(super) fn new(fonts: &'a Fonts) -> Self {
        Self { fonts, lent: Mutex::default() }
    }

    fn lent(&self) -> MutexGuard<'_, Vec<Face>> {
        self.lent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lend(&self, face: Face) -> FontKey {
        let mut lent = self.lent();
        let index = lent.iter().position(|known| *known == face).unwrap_or_else(|| {
            lent.push(face);
            lent.len() - 1
        });
        FontKey(index as u64)
    }
}

impl FontResolver for FontLender<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let mut names = Vec::new();
        for family in font.families() {
            match family {
                FontFamily::Named(name) => names.push(name.as_str()),
                FontFamily::SansSerif => names.push("Inter"),
                FontFamily::Monospace => names.push(MONOSPACE),
                FontFamily::Serif => names.extend(SERIF),
                FontFamily::Cursive | FontFamily::Fantasy => {}
            }
        }
        self.fonts.face(&names, font.weight(), font.style() != FontStyle::Normal).map(|face| self.lend(face))
    }

    fn select_fallback(&self, character: char, font: &Font, _used: &[FontKey]) -> Option<FontKey> {
        let face = self.fonts.face_with(character, font.weight(), font.style() != FontStyle::Normal);
        face.map(|face| self.lend(face))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.lent().get(key.0 as usize).map(|face| FontData::new(face.clone(), face.index()))
    }
}
