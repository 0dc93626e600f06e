//! The pixels, outlines and bounds of glyphs.

use std::sync::Arc;

use cosmic_text::{
    CacheKey, CacheKeyFlags, Command, FontSystem, ShapeGlyph, SubpixelBin, SwashCache, SwashContent, Weight,
    fontdb,
};
use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use swash::scale::Source;

use super::soundness::{contained, is_modest};
use crate::Lru;
use crate::geometry::Rect;
use crate::image::unpremultiply;
use crate::shape::{Coverage, Geometry, Path};

/// The size at which glyphs are outlined and measured.
const REFERENCE_SIZE: f32 = 128.0;
const BITMAP_BYTES: usize = 4 << 20;

/// One glyph of one font at one weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphId {
    font: fontdb::ID,
    index: u16,
    weight: Weight,
    flags: CacheKeyFlags,
}

impl GlyphId {
    pub(super) fn of(glyph: &ShapeGlyph) -> Self {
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

struct Scaler {
    swash: SwashCache,
    /// The faces that are known to be sound, whose glyphs are not measured before they are rastered.
    bundled: Vec<fontdb::ID>,
}

pub(super) struct GlyphCache {
    scaler: Scaler,
    ink: FxHashMap<GlyphId, Rect>,
    bitmaps: Lru<GlyphKey, Option<Arc<GlyphBitmap>>>,
}

impl GlyphCache {
    pub(super) fn new(bundled: Vec<fontdb::ID>) -> Self {
        let scaler = Scaler { swash: SwashCache::new(), bundled };
        Self { scaler, ink: FxHashMap::default(), bitmaps: Lru::new(BITMAP_BYTES) }
    }

    pub(super) fn bitmap(&mut self, system: &mut FontSystem, key: GlyphKey) -> Option<Arc<GlyphBitmap>> {
        self.bitmaps.trim();
        let make = || {
            let bin = SubpixelBin::new(f32::from(key.quarters) / 4.0).1;
            let key = key.glyph.key(f32::from_bits(key.size_bits), bin, CacheKeyFlags::empty());
            let bitmap = rasterize(system, &mut self.scaler, key);
            let bytes = bitmap.as_ref().map_or(0, |bitmap| bitmap.data.len());
            (bitmap.map(Arc::new), bytes)
        };
        self.bitmaps.get_or_insert_with(key, make).clone()
    }

    /// The bounds of a glyph's ink in ems, from the pen on the baseline.
    pub(super) fn ink(&mut self, system: &mut FontSystem, glyph: GlyphId) -> Rect {
        if let Some(&ink) = self.ink.get(&glyph) {
            return ink;
        }
        let ink = self.outline(system, glyph).map(|outline| outline.bounds).or_else(|| {
            let bitmap = rasterize(
                system,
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

    pub(super) fn outline(&mut self, system: &mut FontSystem, glyph: GlyphId) -> Option<Arc<Geometry>> {
        let key = glyph.key(REFERENCE_SIZE, SubpixelBin::Zero, CacheKeyFlags::DISABLE_HINTING);
        let em = |x: f32, y: f32| Vec2::new(x, -y) / REFERENCE_SIZE;
        let mut path = Path::new();
        for command in contained(|| self.scaler.swash.get_outline_commands_uncached(system, key))? {
            match command {
                Command::MoveTo(p) => path.move_to(em(p.x, p.y)),
                Command::LineTo(p) => path.line_to(em(p.x, p.y)),
                Command::QuadTo(a, p) => path.quad_to(em(a.x, a.y), em(p.x, p.y)),
                Command::CurveTo(a, b, p) => path.cubic_to(em(a.x, a.y), em(b.x, b.y), em(p.x, p.y)),
                Command::Close => path.close(),
            };
        }
        (!path.segments().is_empty()).then(|| Geometry::new(&path, Coverage::default()))
    }
}

fn rasterize(system: &mut FontSystem, scaler: &mut Scaler, key: CacheKey) -> Option<GlyphBitmap> {
    if !scaler.bundled.contains(&key.font_id) && !contained(|| is_modest(system, &mut scaler.swash, key)) {
        return None;
    }
    let mut image = contained(|| scaler.swash.get_image_uncached(system, key))?;
    // swash blends layers onto transparent black, which premultiplies them. It leaves a picture straight.
    if matches!(image.source, Source::ColorOutline(_)) {
        unpremultiply(&mut image.data);
    }
    let placement = image.placement;
    (placement.width > 0 && placement.height > 0).then(|| GlyphBitmap {
        offset: IVec2::new(placement.left, -placement.top),
        size: UVec2::new(placement.width, placement.height),
        colored: image.content != SwashContent::Mask,
        data: image.data,
    })
}
