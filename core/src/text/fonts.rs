use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::families::Families;
use super::glyphs::{GlyphBitmap, GlyphCache, GlyphId, GlyphKey, is_painted};
use super::installed::Installed;
use super::soundness::{Flaw, check_file};
use super::words::WordCache;
use crate::Color;
use crate::geometry::Rect;
use crate::shape::Geometry;

/// The bytes given as a font hold no font that can be drawn.
#[derive(Debug, thiserror::Error)]
#[error("the {0} bytes given are {1}")]
pub struct FontError(usize, Flaw);

/// A set of fonts with their caches. Clones share them, across windows and threads.
#[derive(Clone)]
pub struct Fonts(Arc<Mutex<FontStore>>);

pub(super) struct FontStore {
    pub(super) families: Families,
    glyphs: GlyphCache,
    pub(super) words: WordCache,
}

/// The part of a locale by which cosmic-text chooses between the forms of Han characters.
fn han_locale(locale: &str) -> &str {
    let has = |tag| locale.split(['-', '_']).any(|part| part == tag);
    match () {
        _ if has("ja") => "ja",
        _ if has("ko") => "ko",
        _ if has("HK") => "zh-HK",
        _ if has("TW") || has("Hant") => "zh-TW",
        _ => locale,
    }
}

impl Fonts {
    /// Only the bundled Inter and JetBrains Mono, so that text is the same on every machine.
    pub fn bundled() -> Self {
        Self::new("en-US", Installed::none())
    }

    /// The bundled fonts, and the installed ones for other families and for what those lack.
    ///
    /// The installed ones are listed on another thread once text needs one. That text is left blank
    /// meanwhile, and `wake` is called from that thread when it can be drawn.
    pub fn with_installed(wake: impl Fn() + Send + 'static) -> Self {
        Self::new(han_locale(&sys_locale::get_locale().unwrap_or_default()), Installed::new(wake))
    }

    fn new(locale: &str, installed: Installed) -> Self {
        let (families, glyphs) = (Families::new(locale.into(), installed), GlyphCache::default());
        Self(Arc::new(Mutex::new(FontStore { families, glyphs, words: WordCache::default() })))
    }

    /// Adds the fonts in a TrueType or OpenType file. Do it before any text is shaped.
    pub fn add(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<(), FontError> {
        let length = bytes.as_ref().len();
        check_file(bytes.as_ref()).map_err(|flaw| FontError(length, flaw))?;
        let mut store = self.lock();
        store.words = WordCache::default();
        store.families.load(Arc::new(bytes)).then_some(()).ok_or(FontError(length, Flaw::Damaged))
    }

    /// A glyph's pixels, if it has any. The most recently used are cached.
    pub fn bitmap(&self, key: GlyphKey) -> Option<Arc<GlyphBitmap>> {
        let FontStore { families, glyphs, .. } = &mut *self.lock();
        glyphs.bitmap(&families.faces, key, None)
    }

    /// The same for text in a colour, whose opacity is left to the caller. It differs only for a glyph that
    /// [takes the colour](GlyphBitmap::takes_color).
    pub fn bitmap_in(&self, key: GlyphKey, color: Color) -> Option<Arc<GlyphBitmap>> {
        let FontStore { families, glyphs, .. } = &mut *self.lock();
        let in_black = glyphs.bitmap(&families.faces, key, None)?;
        if in_black.takes_color { glyphs.bitmap(&families.faces, key, Some(color)) } else { Some(in_black) }
    }

    /// Whether a glyph is a COLRv1 drawing, which is sharp at any size that it is rastered at.
    pub fn is_painted(&self, glyph: GlyphId) -> bool {
        is_painted(&self.lock().families.faces, glyph)
    }

    /// A glyph's outline in ems, with y growing downwards, or `None` if it is a bitmap.
    pub fn outline(&self, glyph: GlyphId) -> Option<Arc<Geometry>> {
        let FontStore { families, glyphs, .. } = &mut *self.lock();
        glyphs.outline(&families.faces, glyph)
    }

    /// Whether it is known that no family of this name can be drawn.
    pub(crate) fn lacks(&self, family: &str) -> bool {
        matches!(self.lock().families.named(family), Ok(None))
    }

    /// Grows when more is known of the installed fonts.
    pub(crate) fn search_progress(&self) -> u8 {
        self.lock().families.installed.findings.progress()
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, FontStore> {
        // The store holds only caches, which a panic elsewhere cannot leave wrong.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FontStore {
    /// The bounds of a glyph's ink in ems, from the pen on the baseline.
    #[inline]
    pub(super) fn ink(&mut self, glyph: GlyphId) -> Rect {
        self.glyphs.ink(&self.families.faces, glyph)
    }
}
