//! Primitives for glyphs, pictures and surfaces, which boxes and canvases both draw.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use tilepane_core::geometry::{LayerRect, Rect};
use tilepane_core::glam::{DAffine2, DVec2, IVec2, UVec2, Vec2};
use tilepane_core::shape::{Coverage, Geometry, Outline, Path};
use tilepane_core::text::{Fonts, GlyphId, GlyphKey};
use tilepane_core::{Color, Image};

use crate::backend::{Brush, Primitive, Stencil, Surface};

/// Glyphs with more pixels to the em than this are drawn as outlines, since few would fill an atlas.
pub(super) const LARGEST_BITMAP_GLYPH: f32 = 128.0;
const MOST_LARGE_GLYPHS: usize = 512;
/// A COLRv1 glyph is rastered at the next power of two up to this size, and this many of those are kept.
const LARGEST_PAINTED_GLYPH: u32 = 512;
const MOST_PAINTED_GLYPHS: usize = 64;

#[derive(Clone)]
enum LargeGlyph {
    Outline(Arc<Geometry>),
    /// For a glyph in colour. The rectangle is in ems.
    Picture(Image, Rect),
    /// Its picture depends on the size, and may on the text's colour.
    Painted,
    Blank,
}

static UNIT_SQUARE: LazyLock<Arc<Geometry>> = LazyLock::new(|| {
    let mut path = Path::new();
    Rect::new(Vec2::ZERO, Vec2::ONE).trace(&mut path);
    Geometry::new(&path, Coverage::default())
});

pub(super) struct Brushes {
    pub(super) fonts: Fonts,
    max_image_size: u32,
    large_glyphs: FxHashMap<GlyphId, LargeGlyph>,
    painted_glyphs: FxHashMap<(GlyphId, u32, [u8; 4]), LargeGlyph>,
}

/// Replaces the primitives from `start` on with one surface that holds them.
pub(super) fn gather(
    primitives: &mut Vec<Primitive>,
    start: usize,
    opacity: f32,
    stencil: Option<Box<Stencil>>,
) {
    let members = primitives.split_off(start);
    let rect = members.iter().map(|member| member.area).fold(LayerRect::EMPTY, LayerRect::union);
    let brush = Brush::Surface(Box::new(Surface { rect, members, filter: None, opacity }));
    primitives.extend((!rect.is_empty()).then_some(Primitive { stencil, ..Primitive::new(rect, brush) }));
}

/// A glyph at the nearest quarter of a pixel across, and the nearest whole one down.
#[inline]
pub(super) fn bitmap_glyph(glyph: GlyphId, size: f32, pen: DVec2, color: Color) -> Brush {
    // Without a call, which `f64::floor` is on the oldest processors.
    let floor = |value: f64| (value as i64).saturating_sub((value as i64 as f64 > value).into());
    let quarters = floor(pen.x * 4.0 + 0.5);
    let pen = [quarters >> 2, floor(pen.y + 0.5)].map(|at| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    Brush::Glyph { key: GlyphKey::new(glyph, size, (quarters & 3) as u8), pen: pen.into(), color }
}

/// Whether a transform only moves and stretches along the axes.
pub(super) fn is_upright(transform: &DAffine2) -> bool {
    let [a, b, c, d] = transform.matrix2.to_cols_array();
    a > 0.0 && d > 0.0 && b == 0.0 && c == 0.0
}

impl Brushes {
    pub(super) fn new(fonts: Fonts, max_image_size: i32) -> Self {
        Self {
            fonts,
            max_image_size: max_image_size as u32,
            large_glyphs: FxHashMap::default(),
            painted_glyphs: FxHashMap::default(),
        }
    }

    /// Halves a picture until it has fewer than `ratio` pixels each way for one of `size`.
    fn reduced<'a>(&self, mut image: &'a Image, size: IVec2, ratio: u32) -> &'a Image {
        let too_large = size.max(IVec2::ONE).as_uvec2().saturating_mul(UVec2::splat(ratio));
        let too_large = too_large.min(UVec2::splat(self.max_image_size + 1));
        while image.size().cmpge(too_large).any() {
            image = image.halved_along(image.size().cmpge(too_large));
        }
        image
    }

    /// A picture that `is_live` is drawn only once, so a wider filter costs less than halving it.
    pub(super) fn image(&self, image: &Image, rect: LayerRect, is_live: bool) -> Brush {
        let ratio = if is_live { Brush::WIDEST_FILTER } else { 2 };
        Brush::Image { image: self.reduced(image, rect.size(), ratio).clone(), rect }
    }

    /// The part in `area` of a picture that is stretched over `rect` and then transformed.
    pub(super) fn picture(
        &self,
        image: &Image,
        rect: Rect,
        to_layer: DAffine2,
        area: LayerRect,
    ) -> Option<Primitive> {
        let from_unit = to_layer
            * DAffine2::from_scale_angle_translation(rect.size().as_dvec2(), 0.0, rect.min.as_dvec2());
        let corner = from_unit.translation;
        if is_upright(&from_unit) {
            let rect = LayerRect::snapped(corner, from_unit.transform_point2(DVec2::ONE));
            return area
                .intersects(rect)
                .then(|| Primitive::new(area.intersection(rect), self.image(image, rect, false)));
        }
        let sides = DVec2::new(from_unit.matrix2.x_axis.length(), from_unit.matrix2.y_axis.length());
        // The filter for any transform is narrower than that for upright pictures, so these are halved sooner.
        let sides = sides * 0.75;
        let (image, anchor) =
            (self.reduced(image, sides.as_ivec2(), 2).clone(), LayerRect::snapped(corner, corner).min);
        let to_image = DAffine2::from_scale(image.size().as_dvec2())
            * from_unit.inverse()
            * DAffine2::from_translation(anchor.as_dvec2());
        let brush = Brush::Warped { image, anchor, to_image: to_image.as_affine2() };
        Some(Primitive {
            stencil: Some(Stencil::new(&UNIT_SQUARE, from_unit)),
            ..Primitive::new(area, brush)
        })
    }

    /// The part in `area` of a glyph with `size` pixels to the em.
    #[inline]
    pub(super) fn upright_glyph(
        &mut self,
        glyph: GlyphId,
        size: f32,
        pen: DVec2,
        area: LayerRect,
        color: Color,
    ) -> Option<Primitive> {
        if size > LARGEST_BITMAP_GLYPH {
            return self.glyph(
                glyph,
                DAffine2::from_scale_angle_translation(DVec2::splat(size.into()), 0.0, pen),
                area,
                color,
            );
        }
        Some(Primitive::new(area, bitmap_glyph(glyph, size, pen, color)))
    }

    /// The same under any transform from ems to the layer.
    pub(super) fn glyph(
        &mut self,
        glyph: GlyphId,
        to_layer: DAffine2,
        area: LayerRect,
        color: Color,
    ) -> Option<Primitive> {
        if self.large_glyphs.len() > MOST_LARGE_GLYPHS {
            self.large_glyphs.clear();
        }
        let mut large =
            self.large_glyphs.entry(glyph).or_insert_with(|| load_large_glyph(&self.fonts, glyph)).clone();
        if matches!(large, LargeGlyph::Painted) {
            large = self.painted_glyph(glyph, to_layer, color);
        }
        match large {
            LargeGlyph::Outline(geometry) => Some(Primitive {
                stencil: Some(Stencil::new(&geometry, to_layer)),
                ..Primitive::new(area, Brush::Fill(color))
            }),
            LargeGlyph::Picture(image, ems) => self.picture(&image, ems, to_layer, area),
            LargeGlyph::Painted | LargeGlyph::Blank => None,
        }
    }

    fn painted_glyph(&mut self, glyph: GlyphId, to_layer: DAffine2, color: Color) -> LargeGlyph {
        if self.painted_glyphs.len() > MOST_PAINTED_GLYPHS {
            self.painted_glyphs.clear();
        }
        let em = to_layer.x_axis.length().max(to_layer.y_axis.length()) as u32;
        let size = em.clamp(LARGEST_BITMAP_GLYPH as u32, LARGEST_PAINTED_GLYPH).next_power_of_two();
        let load = || picture_of(&self.fonts, glyph, size as f32, color).unwrap_or(LargeGlyph::Blank);
        self.painted_glyphs.entry((glyph, size, color.to_array())).or_insert_with(load).clone()
    }
}

fn picture_of(fonts: &Fonts, glyph: GlyphId, size: f32, color: Color) -> Option<LargeGlyph> {
    let bitmap = fonts.bitmap_in(GlyphKey::new(glyph, size, 0), color).filter(|bitmap| bitmap.colored)?;
    let ems = Rect::from_origin_size(bitmap.offset.as_vec2(), bitmap.size.as_vec2()).scaled(1.0 / size);
    let mut data = bitmap.data.clone();
    for [.., alpha] in data.as_chunks_mut::<4>().0 {
        *alpha = (u16::from(*alpha) * u16::from(color.a) / 255) as u8;
    }
    Some(LargeGlyph::Picture(Image::from_rgba(bitmap.size.x, bitmap.size.y, data).ok()?, ems))
}

fn load_large_glyph(fonts: &Fonts, glyph: GlyphId) -> LargeGlyph {
    let takes_color = || {
        fonts.bitmap(GlyphKey::new(glyph, LARGEST_BITMAP_GLYPH, 0)).is_some_and(|bitmap| bitmap.takes_color)
    };
    if fonts.is_painted(glyph) || takes_color() {
        return LargeGlyph::Painted;
    }
    let picture = picture_of(fonts, glyph, LARGEST_BITMAP_GLYPH, Color::BLACK);
    picture.or_else(|| fonts.outline(glyph).map(LargeGlyph::Outline)).unwrap_or(LargeGlyph::Blank)
}
