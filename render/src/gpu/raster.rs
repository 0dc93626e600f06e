//! Primitives into a tile.

use tilepane_core::Color;
use tilepane_core::geometry::{DeviceRect, LayerRect};
use tilepane_core::glam::{Affine2, IVec2, Vec2};
use tilepane_core::text::GlyphKey;

use super::quad::{Quad, ramp_record};
use super::recorder::Pen;
use super::texture::Texture;
use super::{GpuBackend, composite, meshes};
use crate::backend::{
    Brush, ClipShape, InstanceBatch, Primitive, Sampling, Stencil, Surface, clear_of_corners,
};

/// Bulk items go to the device this many at a time.
const INSTANCE_CHUNK: usize = 1 << 16;

/// A calm part with fewer pixels saves less than the quads around it cost.
const LEAST_CALM: u64 = 1024;

/// A part of a primitive that is one colour throughout, and so needs no shader of its own.
fn calm_part(primitive: &Primitive) -> Option<(LayerRect, Color)> {
    let is_uncut = primitive.clips.is_empty() && primitive.stencil.is_none();
    let (rect, color) = match &primitive.brush {
        Brush::Fill(color) if is_uncut => (primitive.area, *color),
        Brush::Box { outer, inner, fill, .. } if is_uncut || !fill.is_visible() => {
            (clear_of_corners(*outer, 0.0).intersection(clear_of_corners(*inner, 0.0)), *fill)
        }
        Brush::Shadow { hole, inset: false, .. } => (clear_of_corners(*hole, 0.0), Color::TRANSPARENT),
        _ => return None,
    };
    let rect = rect.intersection(primitive.area);
    (rect == primitive.area || rect.area() >= LEAST_CALM).then_some((rect, color))
}

/// The largest rectangle that one of the primitives is known to make opaque.
pub(super) fn opaque_part(primitives: &[Primitive]) -> LayerRect {
    let opaque = primitives.iter().filter_map(calm_part).filter(|(_, color)| color.a == u8::MAX);
    opaque.map(|(rect, _)| rect).max_by_key(|rect| rect.area()).unwrap_or_default()
}

impl GpuBackend {
    /// Clears `area` and draws the primitives, in a target whose corner is at `origin` in the layer.
    pub(super) fn raster_into(
        &mut self,
        target: &Texture,
        origin: IVec2,
        area: LayerRect,
        primitives: &[Primitive],
    ) {
        self.recorder.set_target(target, IVec2::ZERO);
        let first = primitives.first().and_then(calm_part);
        if !first.is_some_and(|(rect, color)| color.a == u8::MAX && rect.contains(area)) {
            self.recorder.replace(area.translated(-origin), Color::TRANSPARENT);
        }
        for primitive in primitives {
            if self.recorder.is_full() {
                self.flush();
            }
            self.primitive(target, primitive, origin);
        }
    }

    fn primitive(&mut self, target: &Texture, primitive: &Primitive, origin: IVec2) {
        let surface = match &primitive.brush {
            Brush::Glyph { key, pen, color } => return self.glyph(primitive, origin, *key, *pen, *color),
            Brush::Image { image, rect } => return self.image(primitive, origin, image, *rect),
            Brush::Texture { texture, rect } => return self.external(primitive, origin, texture, *rect),
            &Brush::Disc { anchor, center, radii, color } => {
                return self.disc(primitive, origin, (anchor - origin).as_vec2() + center, radii, color);
            }
            Brush::InstanceBatch(instances) => return self.instances(primitive, origin, instances),
            Brush::Surface(surface) => Some(self.surface(surface, target)),
            _ => None,
        };
        match &primitive.stencil {
            Some(stencil) => self.stenciled(primitive, origin, stencil, surface.as_ref()),
            None => {
                let (quad, pen) = self.quad(&primitive.brush, origin, surface.as_ref());
                match calm_part(primitive) {
                    Some((calm, color)) => self.around_calm(primitive, origin, calm, color, quad),
                    None => self.draw_in_tile(primitive, origin, primitive.area, quad, pen),
                }
            }
        }
        surface.into_iter().for_each(|texture| self.surfaces.give_back(texture));
    }

    fn around_calm(
        &mut self,
        primitive: &Primitive,
        origin: IVec2,
        calm: LayerRect,
        color: Color,
        quad: Quad,
    ) {
        match color.a {
            0 => {}
            u8::MAX => self.recorder.replace(calm.translated(-origin), color),
            _ => self.recorder.draw(Pen::SHAPES, calm.translated(-origin), Quad::fill(color, 1.0)),
        }
        for edge in primitive.area.without(calm).into_iter().filter(|edge| !edge.is_empty()) {
            self.draw_in_tile(primitive, origin, edge, quad, Pen::SHAPES);
        }
    }

    /// The quad of a brush that needs only one. A surface has been drawn in `texture`.
    fn quad(&mut self, brush: &Brush, origin: IVec2, texture: Option<&Texture>) -> (Quad, Pen) {
        let quad = match brush {
            Brush::Box { outer, inner, fill, border } => {
                Quad::boxed(outer.translated(-origin), inner.translated(-origin), *fill, *border)
            }
            Brush::Fill(color) => Quad::fill(*color, 1.0),
            Brush::Gradient { outline, corner, ramp } => Quad::gradient(
                outline.translated(-origin),
                corner - origin,
                self.recorder.add_record(ramp_record(ramp)),
            ),
            Brush::Shadow { outline, sigma, hole, inset, color } => {
                Quad::shadow(outline.translated(-origin), *sigma, hole.translated(-origin), *inset, *color)
            }
            Brush::Surface(surface) => {
                Quad::tile(Sampling::Aligned(surface.rect.min - origin), surface.opacity)
            }
            Brush::Warped { image, anchor, to_image } => {
                let to_texture = Affine2::from_scale(image.size().as_vec2().recip()) * *to_image;
                return (
                    Quad::warped(anchor - origin, to_texture),
                    Pen::texture(self.upload(image, IVec2::ZERO, image.size().as_ivec2())),
                );
            }
            Brush::Glyph { .. }
            | Brush::Image { .. }
            | Brush::Texture { .. }
            | Brush::Disc { .. }
            | Brush::InstanceBatch(_) => Quad::default(),
        };
        (quad, texture.map_or(Pen::SHAPES, |texture| Pen::texture(texture.binding.clone())))
    }

    /// Draws a surface in a texture from the pool, and goes back to `target`.
    fn surface(&mut self, Surface { rect, members, filter, .. }: &Surface, target: &Texture) -> Texture {
        let texture = self.surfaces.take(&self.gpu, rect.size());
        self.raster_into(&texture, rect.min, *rect, members);
        let filter = filter.clone().map(|filter| filter.with_cells_moved(-rect.min));
        let filtered = self.filter(
            composite::Surface { texture, rect: DeviceRect::from_size(rect.size()) },
            filter.as_slice(),
        );
        self.recorder.set_target(target, IVec2::ZERO);
        filtered.texture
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
        let slot = self.atlas.slot(&self.gpu, key, color).unwrap_or_else(|full| {
            self.flush();
            self.atlas.make_room(&self.gpu, key, color, full)
        });
        if let Some(slot) = slot {
            let rect = LayerRect::from_size(slot.size).translated(pen + slot.offset);
            let quad = Quad::glyph(slot.position - (rect.min - origin), slot.colored, color);
            self.draw_in_tile(primitive, origin, rect, quad, Pen::SHAPES);
        }
    }

    fn stenciled(
        &mut self,
        primitive: &Primitive,
        origin: IVec2,
        stencil: &Stencil,
        texture: Option<&Texture>,
    ) {
        for block in meshes::blocks(primitive.area) {
            if self.meshes.is_full() {
                self.flush();
            }
            // Making the quad can submit, which would free the stencil's place.
            let (quad, pen) = self.quad(&primitive.brush, origin, texture);
            if let Some((stencils, channel, area)) =
                self.meshes.draw(&self.gpu, stencil, block, block.intersection(primitive.area))
            {
                let pen = pen.stenciled(stencils, matches!(primitive.brush, Brush::Fill(_)));
                self.draw_in_tile(
                    primitive,
                    origin,
                    area,
                    quad.stenciled(block.translated(-origin), channel),
                    pen,
                );
            }
        }
    }

    fn disc(&mut self, primitive: &Primitive, origin: IVec2, center: Vec2, radii: [f32; 2], color: Color) {
        let record = self.recorder.add_record([[center.x, center.y, center.x, center.y]].into_iter());
        let quad = Quad::disc(radii, color, primitive.area.translated(-origin), record);
        self.draw_in_tile(primitive, origin, primitive.area, quad, Pen::instances(1));
    }

    fn instances(&mut self, primitive: &Primitive, origin: IVec2, instances: &InstanceBatch) {
        let placed =
            |end: IVec2| (end - origin * InstanceBatch::STEPS).as_vec2() / InstanceBatch::STEPS as f32;
        let mut items = instances.items().map(|ends| ends.map(placed)).map(|[a, b]| [a.x, a.y, b.x, b.y]);
        while items.len() > 0 {
            if self.recorder.is_full() {
                self.flush();
            }
            let count = items.len().min(INSTANCE_CHUNK);
            let quad = Quad::instances(
                instances,
                primitive.area.translated(-origin),
                self.recorder.add_record(items.by_ref().take(count)),
            );
            self.draw_in_tile(primitive, origin, primitive.area, quad, Pen::instances(count));
        }
    }
}
