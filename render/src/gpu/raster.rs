//! Primitives into a tile.

use tilepane_core::Color;
use tilepane_core::geometry::{LayerRect, Rect};
use tilepane_core::glam::IVec2;
use tilepane_core::text::GlyphKey;

use super::atlas::AtlasFull;
use super::device::Texture;
use super::quad::{Quad, ramp_record};
use super::recorder::Pen;
use super::{GpuBackend, meshes};
use crate::backend::{Brush, ClipShape, PlacedShape, Primitive, Sampling};

impl GpuBackend {
    /// Clears `area` and draws the primitives there, in a target whose corner is at `origin` in the layer.
    pub(super) fn raster_into(
        &mut self,
        target: &Texture,
        origin: IVec2,
        area: LayerRect,
        primitives: &[Primitive],
    ) {
        self.recorder.set_target(target, IVec2::ZERO);
        self.recorder.draw(Pen::Erase, area.translated(-origin), Quad::default());
        for primitive in primitives {
            if self.recorder.is_full() {
                self.flush();
            }
            self.primitive(target, primitive, origin);
        }
    }

    fn primitive(&mut self, target: &Texture, primitive: &Primitive, origin: IVec2) {
        let (quad, pen) = match &primitive.brush {
            Brush::Box { outer, inner, fill, border } => (
                Quad::boxed(outer.translated(-origin), inner.translated(-origin), *fill, *border),
                Pen::Shapes,
            ),
            Brush::Gradient { outline, corner, ramp } => (
                Quad::gradient(
                    outline.translated(-origin),
                    corner - origin,
                    self.recorder.add_record(ramp_record(ramp)),
                ),
                Pen::Shapes,
            ),
            Brush::Group(opacity, members) => {
                let surface = self.surfaces.take(&self.gpu, primitive.area.size());
                self.raster_into(&surface, primitive.area.min, primitive.area, members);
                self.recorder.set_target(target, IVec2::ZERO);
                let pen = Pen::Texture(surface.binding.clone());
                self.surfaces.give_back(surface);
                (Quad::tile(Sampling::Aligned(primitive.area.min - origin), *opacity), pen)
            }
            Brush::Shadow { outline, sigma, hole, inset, color } => (
                Quad::shadow(outline.translated(-origin), *sigma, hole.translated(-origin), *inset, *color),
                Pen::Shapes,
            ),
            Brush::Glyph { key, pen, color } => return self.glyph(primitive, origin, *key, *pen, *color),
            Brush::Image { image, rect } => return self.image(primitive, origin, image, *rect),
            Brush::Shapes(shapes) => return self.shapes(primitive, origin, shapes),
        };
        self.draw_in_tile(primitive, origin, primitive.area, quad, pen);
    }

    pub(super) fn draw_in_tile(
        &mut self,
        primitive: &Primitive,
        origin: IVec2,
        area: LayerRect,
        quad: Quad,
        pen: Pen,
    ) {
        let clips = self
            .recorder
            .add_clips(primitive.clips.iter().map(|clip| ClipShape::upright(clip.translated(-origin))));
        self.recorder.draw(pen, area.intersection(primitive.area).translated(-origin), quad.clipped(clips));
    }

    fn glyph(&mut self, primitive: &Primitive, origin: IVec2, key: GlyphKey, pen: IVec2, color: Color) {
        let slot = self.atlas.slot(&self.gpu, key).unwrap_or_else(|AtlasFull| {
            self.flush();
            self.atlas.evict_for(&self.gpu, key)
        });
        if let Some(slot) = slot {
            let rect = LayerRect::from_size(slot.size).translated(pen + slot.offset);
            let quad = Quad::glyph(slot.position - (rect.min - origin), slot.colored, color);
            self.draw_in_tile(primitive, origin, rect, quad, Pen::Shapes);
        }
    }

    fn shapes(&mut self, primitive: &Primitive, origin: IVec2, shapes: &[PlacedShape]) {
        for block in meshes::blocks(primitive.area) {
            if self.meshes.is_full() {
                self.flush();
            }
            if let Some((texture, area)) =
                self.meshes.draw_block(&self.gpu, block, block.intersection(primitive.area), shapes)
            {
                self.draw_in_tile(
                    primitive,
                    origin,
                    area,
                    Quad::image(Rect::from_origin_size(
                        (block.min - origin).as_vec2(),
                        block.size().as_vec2(),
                    )),
                    Pen::Texture(texture),
                );
            }
        }
    }
}
