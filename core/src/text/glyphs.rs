//! The pixels, outlines and bounds of glyphs.

#[cfg(feature = "colr")]
mod colr;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use swash::scale::image::Content;
use swash::scale::outline::Outline;
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use swash::zeno::{
    Angle, Command, Format, Mask, Origin, PathData, Placement, Point, Scratch, Transform, Vector,
};

use super::file::FaceFile;
use super::soundness::{contained, has_modest_pictures, is_modest};
use crate::geometry::Rect;
use crate::image::unpremultiply;
use crate::shape::{Coverage, Geometry, Path};
use crate::{Color, Lru};

/// The size at which glyphs are outlined and measured.
const REFERENCE_SIZE: f32 = 128.0;
const BITMAP_BYTES: usize = 4 << 20;

/// In degrees, for a font without italics.
const SLANT: f32 = 14.0;
/// The least weight that counts as bold, and how many ems a stem gains in a font that has no such face.
const BOLD: u16 = 600;
const THICKENING: f32 = 1.0 / 24.0;

/// The bits of a font's setting, below its weight.
const IS_SLANTED: u16 = 1;
const IS_THICKENED: u16 = 2;
const WEIGHT_SHIFT: u16 = 2;

/// One face at one weight, upright or slanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct FontId {
    /// Its place among the faces that have been opened.
    pub(super) face: u16,
    /// The weight, and what is synthesised.
    setting: u16,
}

impl FontId {
    pub(super) fn new(face: u16, weight: u16, is_slanted: bool) -> Self {
        Self { face, setting: weight.min(u16::MAX >> WEIGHT_SHIFT) << WEIGHT_SHIFT | u16::from(is_slanted) }
    }

    /// The same with thicker strokes, if bold is `wanted` and its `face` has none. The advances stay, as in browsers,
    /// so monospace columns still line up.
    pub(super) fn emboldened(self, face: &FaceFile, wanted: u16) -> Self {
        let thickens = wanted >= BOLD && face.nearest_weight(self.weight()) < BOLD && !face.has_colors();
        Self { setting: self.setting | if thickens { IS_THICKENED } else { 0 }, ..self }
    }

    pub(super) fn weight(self) -> u16 {
        self.setting >> WEIGHT_SHIFT
    }

    fn slant(self) -> Option<Transform> {
        (self.setting & IS_SLANTED != 0)
            .then(|| Transform::skew(Angle::from_degrees(SLANT), Angle::from_degrees(0.0)))
    }

    /// Thickens and slants an outline of `size` pixels to the em, as far as the face does not.
    fn synthesise(self, outline: &mut Outline, size: f32) {
        if self.setting & IS_THICKENED != 0 {
            // swash grows it rightwards and upwards by twice these. Hairlines gain less, which keeps counters open.
            let half = THICKENING * size / 2.0;
            outline.embolden(half, half / 2.0);
            outline.transform(&Transform::translation(-half, 0.0));
        }
        self.slant().iter().for_each(|slant| outline.transform(slant));
    }
}

/// One glyph of one font at one weight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GlyphId {
    pub(super) font: FontId,
    pub(super) index: u16,
}

impl Hash for GlyphId {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let FontId { face, setting } = self.font;
        state.write_u64(u64::from(face) | u64::from(setting) << 16 | u64::from(self.index) << 32);
    }
}

/// Names a glyph's bitmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlyphKey {
    glyph: GlyphId,
    size_bits: u32,
    quarters: u8,
}

impl Hash for GlyphKey {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.glyph.hash(state);
        state.write_u32(self.size_bits ^ u32::from(self.quarters));
    }
}

impl GlyphKey {
    /// The glyph at `size` pixels to the em, moved right by `quarters` quarter pixels.
    #[inline]
    pub fn new(glyph: GlyphId, size: f32, quarters: u8) -> Self {
        Self { glyph, size_bits: size.to_bits(), quarters }
    }

    fn shift(self) -> Vector {
        Vector::new(f32::from(self.quarters % 4) / 4.0, 0.0)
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
    /// Whether it is coloured, but has parts in the text's colour. See [`Fonts::bitmap_in`](super::Fonts::bitmap_in).
    pub takes_color: bool,
    /// The rows.
    pub data: Vec<u8>,
}

impl GlyphBitmap {
    fn new(placement: Placement, colored: bool, data: Vec<u8>) -> Option<Self> {
        let (offset, size) =
            (IVec2::new(placement.left, -placement.top), UVec2::new(placement.width, placement.height));
        (size.min_element() > 0).then_some(Self { offset, size, colored, takes_color: false, data })
    }
}

/// With the colour of the text, if it matters.
type BitmapKey = (GlyphKey, Option<[u8; 3]>);

pub(super) struct GlyphCache {
    scaling: Scaling,
    ink: FxHashMap<GlyphId, Rect>,
    bitmaps: Lru<BitmapKey, Option<Arc<GlyphBitmap>>>,
}

impl Default for GlyphCache {
    fn default() -> Self {
        Self { scaling: Scaling::default(), ink: FxHashMap::default(), bitmaps: Lru::new(BITMAP_BYTES) }
    }
}

impl GlyphCache {
    pub(super) fn bitmap(
        &mut self,
        faces: &[Arc<FaceFile>],
        key: GlyphKey,
        color: Option<Color>,
    ) -> Option<Arc<GlyphBitmap>> {
        self.bitmaps.trim();
        let color = color.map(|color| [color.r, color.g, color.b]);
        let make = || {
            let [r, g, b] = color.unwrap_or_default();
            let bitmap = contained(|| self.scaling.bitmap(faces, key, Color::rgb(r, g, b)));
            let bytes = bitmap.as_ref().map_or(0, |bitmap| bitmap.data.len());
            (bitmap.map(Arc::new), bytes)
        };
        self.bitmaps.get_or_insert_with((key, color), make).clone()
    }

    /// The bounds of a glyph's ink in ems, from the pen on the baseline.
    #[inline]
    pub(super) fn ink(&mut self, faces: &[Arc<FaceFile>], glyph: GlyphId) -> Rect {
        if let Some(&ink) = self.ink.get(&glyph) {
            return ink;
        }
        let ink = contained(|| self.scaling.ink(faces, glyph));
        *self.ink.entry(glyph).or_insert(ink.unwrap_or(Rect::NOTHING))
    }

    pub(super) fn outline(&mut self, faces: &[Arc<FaceFile>], glyph: GlyphId) -> Option<Arc<Geometry>> {
        contained(|| self.scaling.load_unhinted(faces, glyph))?;
        let mut path = Path::new();
        for command in self.scaling.outline.path().commands() {
            match command {
                Command::MoveTo(p) => path.move_to(in_ems(p)),
                Command::LineTo(p) => path.line_to(in_ems(p)),
                Command::QuadTo(a, p) => path.quad_to(in_ems(a), in_ems(p)),
                Command::CurveTo(a, b, p) => path.cubic_to(in_ems(a), in_ems(b), in_ems(p)),
                Command::Close => path.close(),
            };
        }
        (!path.segments().is_empty()).then(|| Geometry::new(&path, Coverage::default()))
    }
}

/// Whether the glyph is a COLRv1 drawing.
pub(super) fn is_painted(faces: &[Arc<FaceFile>], GlyphId { font, index }: GlyphId) -> bool {
    #[cfg(feature = "colr")]
    let has = colr::has;
    #[cfg(not(feature = "colr"))]
    let has = |_: &FaceFile, _: u16| false;
    faces.get(usize::from(font.face)).is_some_and(|face| face.has_colors() && contained(|| has(face, index)))
}

#[cfg(feature = "colr")]
fn record(faces: &[Arc<FaceFile>], key: GlyphKey, color: Color) -> Option<colr::Drawing> {
    let GlyphId { font, index } = key.glyph;
    let face = faces.get(usize::from(font.face)).filter(|face| face.has_colors())?;
    colr::record(face, (index, font.weight()), (f32::from_bits(key.size_bits), key.shift().x), color)
}

fn in_ems(point: Point) -> Vec2 {
    Vec2::new(point.x, -point.y) / REFERENCE_SIZE
}

fn scaler<'a>(
    context: &'a mut ScaleContext,
    face: &'a FaceFile,
    weight: u16,
    size: f32,
    hints: bool,
) -> Option<Scaler<'a>> {
    let (font, _) = face.for_scaling()?;
    let coordinates = font.variations().normalized_coords([("wght", f32::from(weight))]);
    Some(context.builder(font).size(size).hint(hints).normalized_coords(coordinates).build())
}

/// The buffers in which a glyph is scaled and rastered.
#[derive(Default)]
struct Scaling {
    context: ScaleContext,
    outline: Outline,
    scratch: Scratch,
}

impl Scaling {
    /// Puts the glyph's outline, or else its layers, in `outline` at the reference size.
    fn load_unhinted(&mut self, faces: &[Arc<FaceFile>], GlyphId { font, index }: GlyphId) -> Option<()> {
        let face = faces.get(usize::from(font.face))?;
        let mut scaler = scaler(&mut self.context, face, font.weight(), REFERENCE_SIZE, false)?;
        let outline = &mut self.outline;
        (scaler.scale_outline_into(index, outline) || scaler.scale_color_outline_into(index, outline))
            .then(|| font.synthesise(outline, REFERENCE_SIZE))
    }

    fn ink(&mut self, faces: &[Arc<FaceFile>], glyph: GlyphId) -> Option<Rect> {
        #[cfg(feature = "colr")]
        if let Some(drawing) = record(faces, GlyphKey::new(glyph, REFERENCE_SIZE, 0), Color::BLACK) {
            return Some(drawing.bounds.scaled(1.0 / REFERENCE_SIZE));
        }
        if self.load_unhinted(faces, glyph).is_some() && !self.outline.points().is_empty() {
            let points = self.outline.points().iter().map(|&point| in_ems(point));
            return Some(points.fold(Rect::NOTHING, |ink, point| ink.union(Rect::new(point, point))));
        }
        let picture = self.picture(faces, GlyphKey::new(glyph, REFERENCE_SIZE, 0), Color::BLACK)?;
        let pixels = Rect::from_origin_size(picture.offset.as_vec2(), picture.size.as_vec2());
        Some(pixels.scaled(1.0 / REFERENCE_SIZE))
    }

    fn bitmap(&mut self, faces: &[Arc<FaceFile>], key: GlyphKey, color: Color) -> Option<GlyphBitmap> {
        #[cfg(feature = "colr")]
        if let Some(drawing) = record(faces, key, color) {
            return drawing.raster(&mut self.scratch);
        }
        self.picture(faces, key, color).or_else(|| self.mask(faces, key))
    }

    /// The glyph in colour, from its layers or the nearest of its pictures.
    fn picture(&mut self, faces: &[Arc<FaceFile>], key: GlyphKey, color: Color) -> Option<GlyphBitmap> {
        let (GlyphId { font, index }, size) = (key.glyph, f32::from_bits(key.size_bits));
        let face = faces.get(usize::from(font.face)).filter(|face| face.has_colors())?;
        let mut scaler = scaler(&mut self.context, face, font.weight(), size, true)?;
        let has_layers = scaler.scale_color_outline_into(index, &mut self.outline);
        if (has_layers && !is_modest(&self.outline, size)) || !has_modest_pictures(&face.tables()?, index) {
            return None;
        }
        let mut layers = (0..self.outline.len()).filter_map(|layer| self.outline.get(layer));
        let takes_color = has_layers && layers.any(|layer| layer.color_index().is_none());
        let mut image = Render::new(&[Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit)])
            .default_color(color.to_array())
            .offset(key.shift())
            .transform(font.slant())
            .render(&mut scaler, index)?;
        // swash blends layers onto transparent black, which premultiplies them. It leaves a picture straight.
        if matches!(image.source, Source::ColorOutline(_)) {
            unpremultiply(&mut image.data);
        }
        let bitmap = GlyphBitmap::new(image.placement, image.content != Content::Mask, image.data)?;
        Some(GlyphBitmap { takes_color, ..bitmap })
    }

    fn mask(&mut self, faces: &[Arc<FaceFile>], key: GlyphKey) -> Option<GlyphBitmap> {
        let (GlyphId { font, index }, size) = (key.glyph, f32::from_bits(key.size_bits));
        let face = faces.get(usize::from(font.face))?;
        let mut scaler = scaler(&mut self.context, face, font.weight(), size, true)?;
        if !(scaler.scale_outline_into(index, &mut self.outline) && is_modest(&self.outline, size)) {
            return None;
        }
        font.synthesise(&mut self.outline, size);
        let mut data = Vec::new();
        let placement = Mask::with_scratch(self.outline.path(), &mut self.scratch)
            .format(Format::Alpha)
            .origin(Origin::BottomLeft)
            .offset(key.shift())
            .render_offset(key.shift())
            .inspect(|format, width, height| data.resize(format.buffer_size(width, height), 0))
            .render_into(&mut data, None);
        GlyphBitmap::new(placement, false, data)
    }
}
