//! Turns the display items that touch part of a layer into primitives in the layer's own pixels.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use tilepane_core::geometry::{LayerPixels, LayerRect, Rect, RoundedRect, SpaceRect};
use tilepane_core::glam::{DVec2, IVec2};
use tilepane_core::shape::Geometry;
use tilepane_core::text::{Fonts, GlyphId, GlyphKey};
use tilepane_core::{Color, Image};

use crate::Layer;
use crate::backend::{Brush, PlacedShape, Primitive, Ramp};
use crate::scene::display::{DisplayItem, Outline, Paint, TextRun};
use crate::scene::items::Item;

/// Glyphs with more pixels to the em than this are drawn as outlines, since few would fill an atlas.
const LARGEST_BITMAP_GLYPH: f32 = 128.0;
const MOST_LARGE_GLYPHS: usize = 512;

#[derive(Clone)]
enum LargeGlyph {
    Outline(Arc<Geometry>),
    /// For a glyph in colour. The rectangle is in ems.
    Picture(Image, Rect),
    Blank,
}

pub(super) struct Resolver {
    pub(super) fonts: Fonts,
    max_image_size: u32,
    large_glyphs: FxHashMap<GlyphId, LargeGlyph>,
    primitives: Vec<Primitive>,
}

/// Takes one item's own pixels to its layer's.
#[derive(Clone, Copy)]
struct Mapping<'a> {
    item: &'a Item,
    zoom: f64,
    /// The part of the layer that is being rastered.
    area: LayerRect,
}

impl Mapping<'_> {
    fn point(&self, point: DVec2) -> DVec2 {
        (self.item.origin.as_dvec2() + point) * self.zoom
    }

    fn rect_of_space(&self, rect: SpaceRect) -> LayerRect {
        LayerRect::snapped(rect.min.as_dvec2() * self.zoom, rect.max.as_dvec2() * self.zoom)
    }

    fn outline_of_space(&self, outline: Outline) -> RoundedRect<LayerPixels> {
        RoundedRect::new(
            self.rect_of_space(outline.rect),
            outline.radii.map(|radius| radius * self.zoom as f32),
        )
    }

    fn outline(&self, outline: Outline) -> RoundedRect<LayerPixels> {
        self.outline_of_space(outline.translated(self.item.origin))
    }

    /// The pixels to raster for this ink.
    fn area_of(&self, ink: SpaceRect) -> LayerRect {
        self.rect_of_space(self.item.visible(ink)).intersection(self.area)
    }

    fn primitive(&self, display_item: &DisplayItem, area: LayerRect, brush: Brush) -> Primitive {
        let around = self.item.corners.iter().map(|&outline| self.outline_of_space(outline));
        let clips = around.chain(display_item.corners.map(|outline| self.outline(outline)));
        Primitive { area, clips: clips.filter(|clip| clip.corners_touch(area)).collect(), brush }
    }
}

impl Resolver {
    pub(super) fn new(fonts: Fonts, max_image_size: i32) -> Self {
        Self {
            fonts,
            max_image_size: max_image_size as u32,
            large_glyphs: FxHashMap::default(),
            primitives: Vec::new(),
        }
    }

    pub(super) fn resolve(&mut self, layer: &Layer, area: LayerRect) -> &[Primitive] {
        self.primitives.clear();
        let mut items = layer.items.touching(layer.view.in_space(area)).peekable();
        while let Some(first) = items.next() {
            let start = self.primitives.len();
            let rest =
                std::iter::from_fn(|| items.next_if(|item| first.fade.is_some() && item.fade == first.fade));
            for item in [first].into_iter().chain(rest) {
                let both_shapes = |a: &DisplayItem, b: &DisplayItem| {
                    matches!((&a.paint, &b.paint), (Paint::Shape { .. }, Paint::Shape { .. }))
                };
                item.drawing
                    .chunk_by(both_shapes)
                    .for_each(|run| self.resolve_run(Mapping { item, zoom: layer.view.zoom, area }, run));
            }
            if let Some((_, opacity)) = first.fade.filter(|_| self.primitives.len() > start) {
                let members = self.primitives.split_off(start);
                let area = members.iter().map(|member| member.area).fold(LayerRect::EMPTY, LayerRect::union);
                self.primitives.push(Primitive {
                    area,
                    clips: Vec::new(),
                    brush: Brush::Group(opacity, members),
                });
            }
        }
        &self.primitives
    }

    /// `run` is one display item, or all the shapes of a canvas.
    fn resolve_run(&mut self, mapping: Mapping, run: &[DisplayItem]) {
        let area = run.iter().map(|item| mapping.area_of(item.ink)).fold(LayerRect::EMPTY, LayerRect::union);
        if area.is_empty() {
            return;
        }
        let zoom = mapping.zoom as f32;
        let brush = match run[0].paint {
            Paint::Box { outline, fill, border, border_colors } => {
                let outer = mapping.outline(outline);
                let zoomed = |width: i32| ((width as f32 * zoom).round() as i32).max(width.min(1));
                let inner = outer.inset(border.map(zoomed));
                if !fill.is_visible() && covers(inner, area) {
                    return;
                }
                Brush::Box { outer, inner, fill, border: border_colors }
            }
            Paint::Gradient { outline, tile, ref fill, scale } => {
                let tile = mapping.rect_of_space(tile.translated(mapping.item.origin));
                Brush::Gradient {
                    outline: mapping.outline(outline),
                    corner: tile.min,
                    ramp: Ramp::new(fill, tile.size().as_vec2(), scale * zoom),
                }
            }
            Paint::Shadow { hole, inset: false, .. } if covers(mapping.outline(hole), area) => return,
            Paint::Shadow { outline, sigma, color, hole, inset } => Brush::Shadow {
                outline: mapping.outline(outline),
                sigma: sigma * zoom,
                hole: mapping.outline(hole),
                inset,
                color,
            },
            Paint::Text(ref text) => return self.resolve_text(mapping, &run[0], text),
            Paint::Image { ref image, rect } => {
                self.image(image, mapping.rect_of_space(rect.translated(mapping.item.origin)))
            }
            Paint::Shape { .. } => {
                Brush::Shapes(run.iter().filter_map(|item| placed_shape(mapping, item)).collect())
            }
        };
        self.primitives.push(mapping.primitive(&run[0], area, brush));
    }

    /// Halves a picture until bilinear filtering reads every pixel of it.
    fn image(&self, mut image: &Image, rect: LayerRect) -> Brush {
        let wanted = rect.size().max(IVec2::ONE).as_uvec2();
        while image.size().cmpge(wanted * 2).all() || image.size().max_element() > self.max_image_size {
            image = image.halved();
        }
        Brush::Image { image: image.clone(), rect }
    }

    fn resolve_text(&mut self, mapping: Mapping, display_item: &DisplayItem, text: &TextRun) {
        let size = text.shaped.font_size * text.scale * mapping.zoom as f32;
        for glyph in &text.shaped.glyphs {
            let ink = text.pixels(glyph.ink).intersection(display_item.ink);
            let area = mapping.area_of(ink);
            if area.is_empty() {
                continue;
            }
            let pen = mapping.point((text.origin + glyph.position * text.scale).as_dvec2());
            let brush = if size <= LARGEST_BITMAP_GLYPH {
                let quarters = (pen.x * 4.0 + 0.5).floor();
                let key = GlyphKey::new(glyph.id, size, quarters.rem_euclid(4.0) as u8);
                Some(Brush::Glyph {
                    key,
                    pen: DVec2::new(quarters / 4.0, pen.y + 0.5).floor().as_ivec2(),
                    color: text.color,
                })
            } else {
                self.large_glyph(
                    glyph.id,
                    size,
                    pen,
                    mapping.rect_of_space(mapping.item.visible(ink)),
                    text.color,
                )
            };
            self.primitives.extend(brush.map(|brush| {
                let area = if let Brush::Image { rect, .. } = brush { area.intersection(rect) } else { area };
                mapping.primitive(display_item, area, brush)
            }));
        }
    }

    fn large_glyph(
        &mut self,
        glyph: GlyphId,
        size: f32,
        pen: DVec2,
        area: LayerRect,
        color: Color,
    ) -> Option<Brush> {
        if self.large_glyphs.len() > MOST_LARGE_GLYPHS {
            self.large_glyphs.clear();
        }
        match self.large_glyphs.entry(glyph).or_insert_with(|| load_large_glyph(&self.fonts, glyph)).clone() {
            LargeGlyph::Outline(geometry) => {
                Some(Brush::Shapes(vec![PlacedShape { geometry, scale: size, origin: pen, area, color }]))
            }
            LargeGlyph::Picture(image, ems) => {
                let pixels = ems.scaled(size);
                Some(self.image(
                    &image,
                    LayerRect::snapped(pen + pixels.min.as_dvec2(), pen + pixels.max.as_dvec2()),
                ))
            }
            LargeGlyph::Blank => None,
        }
    }
}

/// Whether every pixel of `area` is wholly inside the outline.
fn covers(outline: RoundedRect<LayerPixels>, area: LayerRect) -> bool {
    outline.rect.contains(area) && !outline.corners_touch(area)
}

fn placed_shape(mapping: Mapping, item: &DisplayItem) -> Option<PlacedShape> {
    let Paint::Shape { shape, scale } = &item.paint else { return None };
    let area = mapping.rect_of_space(mapping.item.visible(item.ink));
    area.intersects(mapping.area).then(|| PlacedShape {
        geometry: shape.geometry.clone(),
        scale: scale * mapping.zoom as f32,
        origin: mapping.point(DVec2::ZERO),
        area,
        color: shape.color,
    })
}

fn load_large_glyph(fonts: &Fonts, glyph: GlyphId) -> LargeGlyph {
    let colored = fonts.bitmap(GlyphKey::new(glyph, LARGEST_BITMAP_GLYPH, 0)).filter(|bitmap| bitmap.colored);
    let picture = colored.and_then(|bitmap| {
        let ems = Rect::from_origin_size(bitmap.offset.as_vec2(), bitmap.size.as_vec2())
            .scaled(1.0 / LARGEST_BITMAP_GLYPH);
        Some(LargeGlyph::Picture(
            Image::from_rgba(bitmap.size.x, bitmap.size.y, bitmap.data.clone()).ok()?,
            ems,
        ))
    });
    picture.or_else(|| fonts.outline(glyph).map(LargeGlyph::Outline)).unwrap_or(LargeGlyph::Blank)
}
