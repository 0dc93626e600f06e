//! A run of text as a primitive for each glyph.

use tilepane_core::geometry::{LayerRect, Rect};
use tilepane_core::glam::{IVec2, Vec2, Vec4, Vec4Swizzles};

use super::Resolver;
use crate::backend::Primitive;
use crate::commit::display::{DisplayItem, TextRun};
use crate::compositor::brushes::{LARGEST_BITMAP_GLYPH, bitmap_glyph};
use crate::compositor::mapping::Mapping;

/// Up to here an `f32` holds every whole number, and sums of pixels cannot overflow.
const NEAR: i32 = 1 << 24;

impl Resolver {
    pub(super) fn text(&mut self, mapping: Mapping, display_item: &DisplayItem, text: &TextRun) {
        let size = text.shaped.font_size * text.scale * mapping.zoom as f32;
        let is_near = |point: IVec2| point.abs().max_element() < NEAR;
        if mapping.zoom == 1.0
            && size <= LARGEST_BITMAP_GLYPH
            && [display_item.ink.min, display_item.ink.max].into_iter().all(is_near)
        {
            return self.plain_text(mapping.area_of(display_item.ink), mapping.item.origin, text, size);
        }
        for glyph in &text.shaped.glyphs {
            let area = mapping.area_of(text.pixels(glyph.ink).intersection(display_item.ink));
            if !area.is_empty() {
                let pen = mapping.point((text.origin + glyph.position * text.scale).as_dvec2());
                self.primitives.extend(self.brushes.upright_glyph(glyph.id, size, pen, area, text.color));
            }
        }
    }

    /// The same, with less arithmetic, for bitmap glyphs in a layer that is not zoomed. Their item is at `corner`.
    fn plain_text(&mut self, area: LayerRect, corner: IVec2, text: &TextRun, size: f32) {
        // With the far edges negated, one operation rounds or cuts all four.
        let edges = |rect: Rect| Vec4::from((rect.min, -rect.max));
        let limits = edges(Rect::new((area.min - corner).as_vec2(), (area.max - corner).as_vec2()));
        for glyph in &text.shaped.glyphs {
            let ink = glyph.ink.scaled(text.scale).translated(text.origin);
            let pixels = (edges(ink).floor() - 1.0).max(limits);
            if ink.is_empty() || (pixels.xy() + pixels.zw()).cmpge(Vec2::ZERO).any() {
                continue;
            }
            let area = LayerRect::new(corner + pixels.xy().as_ivec2(), corner - pixels.zw().as_ivec2());
            let pen = corner.as_dvec2() + (text.origin + glyph.position * text.scale).as_dvec2();
            self.primitives.push(Primitive::new(area, bitmap_glyph(glyph.id, size, pen, text.color)));
        }
    }
}
