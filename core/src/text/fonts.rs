use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cosmic_text::{
    Attrs, AttrsList, CacheKey, CacheKeyFlags, Command, Family, FontSystem, LayoutGlyph, ShapeLine, Shaping,
    SubpixelBin, SwashCache, SwashContent, Weight, fontdb,
};
use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::style::TextStyle;
use crate::Lru;
use crate::geometry::Rect;
use crate::shape::{Geometry, Path};

const BUNDLED_FAMILY: &str = "Inter Variable";
const SPACES_PER_TAB: u16 = 4;
/// The size at which glyphs are outlined and measured.
const REFERENCE_SIZE: f32 = 128.0;
/// Words that were not shaped in this many paragraphs leave the cache.
const SHAPES_PER_TRIM: u32 = 4096;

const BITMAP_BYTES: usize = 4 << 20;

/// The bytes given as a font hold no font.
#[derive(Debug, thiserror::Error)]
#[error("the {0} bytes given are not a TrueType or OpenType font")]
pub struct FontError(usize);

/// One glyph of one font at one weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphId {
    font: fontdb::ID,
    index: u16,
    weight: Weight,
    flags: CacheKeyFlags,
}

impl GlyphId {
    pub(super) fn of(glyph: &LayoutGlyph) -> Self {
        Self {
            font: glyph.font_id,
            index: glyph.glyph_id,
            weight: glyph.font_weight,
            flags: glyph.cache_key_flags,
        }
    }

    fn key(self, size: f32, x_bin: SubpixelBin, flags: CacheKeyFlags) -> CacheKey {
        CacheKey {
            font_id: self.font,
            glyph_id: self.index,
            font_size_bits: size.to_bits(),
            x_bin,
            y_bin: SubpixelBin::Zero,
            font_weight: self.weight,
            flags: self.flags | flags,
        }
    }
}

/// Names a glyph's bitmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    glyph: GlyphId,
    size_bits: u32,
    quarters: u8,
}

impl GlyphKey {
    /// The glyph at `size` pixels to the em, moved right by `quarters` quarter pixels.
    pub fn new(glyph: GlyphId, size: f32, quarters: u8) -> Self {
        Self { glyph, size_bits: size.to_bits(), quarters }
    }
}

/// A rastered glyph.
pub struct GlyphBitmap {
    /// From the pen on the baseline to the top left pixel.
    pub offset: IVec2,
    /// The width and height.
    pub size: UVec2,
    /// Whether `data` is RGBA with straight alpha, rather than a byte of coverage for each pixel.
    pub colored: bool,
    /// The rows.
    pub data: Vec<u8>,
}

/// A set of fonts with their caches. Clones share them, across windows and threads.
#[derive(Clone)]
pub struct Fonts(Arc<Mutex<FontStore>>);

pub(super) struct FontStore {
    system: FontSystem,
    scaler: SwashCache,
    ink: FxHashMap<GlyphId, Rect>,
    bitmaps: Lru<GlyphKey, Option<Arc<GlyphBitmap>>>,
    shaped: u32,
}

impl Fonts {
    /// Only the bundled Inter, so that text is the same on every machine.
    pub fn bundled() -> Self {
        Self::from_system(FontSystem::new_with_locale_and_db("en-US".into(), fontdb::Database::new()))
    }

    /// The bundled Inter, and the installed fonts for other families and for what Inter lacks.
    pub fn with_installed() -> Self {
        Self::from_system(FontSystem::new())
    }

    fn from_system(mut system: FontSystem) -> Self {
        let inter = Arc::new(damascene_fonts_inter::INTER_VARIABLE);
        system.db_mut().load_font_source(fontdb::Source::Binary(inter));
        system.db_mut().set_sans_serif_family(BUNDLED_FAMILY);
        Self(Arc::new(Mutex::new(FontStore {
            system,
            scaler: SwashCache::new(),
            ink: FxHashMap::default(),
            bitmaps: Lru::new(BITMAP_BYTES),
            shaped: 0,
        })))
    }

    /// Adds the fonts in a TrueType or OpenType file. Do it before any text is shaped.
    pub fn add(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<(), FontError> {
        let length = bytes.as_ref().len();
        let added = self.lock().system.db_mut().load_font_source(fontdb::Source::Binary(Arc::new(bytes)));
        if added.is_empty() { Err(FontError(length)) } else { Ok(()) }
    }

    /// A glyph's pixels, if it has any. The most recently used are cached.
    pub fn bitmap(&self, key: GlyphKey) -> Option<Arc<GlyphBitmap>> {
        let FontStore { system, scaler, bitmaps, .. } = &mut *self.lock();
        bitmaps.trim();
        let make = || {
            let bin = SubpixelBin::new(f32::from(key.quarters) / 4.0).1;
            let bitmap = rasterize(
                system,
                scaler,
                key.glyph.key(f32::from_bits(key.size_bits), bin, CacheKeyFlags::empty()),
            );
            let bytes = bitmap.as_ref().map_or(0, |bitmap| bitmap.data.len());
            (bitmap.map(Arc::new), bytes)
        };
        bitmaps.get_or_insert_with(key, make).clone()
    }

    /// A glyph's outline in ems, with y growing downwards, or `None` if it is a bitmap.
    pub fn outline(&self, glyph: GlyphId) -> Option<Arc<Geometry>> {
        self.lock().outline(glyph)
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, FontStore> {
        // The store holds only caches, which a panic elsewhere cannot leave wrong.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl FontStore {
    /// `paragraph` must hold no paragraph separator: cosmic-text panics on some.
    pub(super) fn shape(&mut self, paragraph: &str, style: &TextStyle) -> ShapeLine {
        self.shaped += 1;
        if self.shaped == SHAPES_PER_TRIM {
            self.shaped = 0;
            self.system.shape_run_cache.trim(0);
        }
        let installed =
            |name: &&str| self.system.db().faces().any(|face| face.families.iter().any(|f| f.0 == *name));
        let family = style.family.filter(installed).map_or(Family::SansSerif, Family::Name);
        let attributes = AttrsList::new(&Attrs::new().family(family).weight(Weight(style.weight)));
        ShapeLine::new(&mut self.system, paragraph, &attributes, Shaping::Advanced, SPACES_PER_TAB)
    }

    /// The bounds of a glyph's ink in ems, from the pen on the baseline.
    pub(super) fn ink(&mut self, glyph: GlyphId) -> Rect {
        if let Some(&ink) = self.ink.get(&glyph) {
            return ink;
        }
        let ink = self.outline(glyph).map(|outline| outline.bounds).or_else(|| {
            let bitmap = rasterize(
                &mut self.system,
                &mut self.scaler,
                glyph.key(REFERENCE_SIZE, SubpixelBin::Zero, CacheKeyFlags::empty()),
            )?;
            Some(
                Rect::from_origin_size(bitmap.offset.as_vec2(), bitmap.size.as_vec2())
                    .scaled(1.0 / REFERENCE_SIZE),
            )
        });
        *self.ink.entry(glyph).or_insert(ink.unwrap_or(Rect::NOTHING))
    }

    fn outline(&mut self, glyph: GlyphId) -> Option<Arc<Geometry>> {
        let key = glyph.key(REFERENCE_SIZE, SubpixelBin::Zero, CacheKeyFlags::DISABLE_HINTING);
        let em = |x: f32, y: f32| Vec2::new(x, -y) / REFERENCE_SIZE;
        let mut path = Path::new();
        for command in self.scaler.get_outline_commands_uncached(&mut self.system, key)? {
            match command {
                Command::MoveTo(p) => path.move_to(em(p.x, p.y)),
                Command::LineTo(p) => path.line_to(em(p.x, p.y)),
                Command::QuadTo(a, p) => path.quad_to(em(a.x, a.y), em(p.x, p.y)),
                Command::CurveTo(a, b, p) => path.cubic_to(em(a.x, a.y), em(b.x, b.y), em(p.x, p.y)),
                Command::Close => path.close(),
            };
        }
        (!path.segments().is_empty()).then(|| Geometry::new(&path, None))
    }
}

fn rasterize(system: &mut FontSystem, scaler: &mut SwashCache, key: CacheKey) -> Option<GlyphBitmap> {
    let image = scaler.get_image_uncached(system, key)?;
    let placement = image.placement;
    (placement.width > 0 && placement.height > 0).then(|| GlyphBitmap {
        offset: IVec2::new(placement.left, -placement.top),
        size: UVec2::new(placement.width, placement.height),
        colored: image.content != SwashContent::Mask,
        data: image.data,
    })
}
