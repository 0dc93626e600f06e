//! Pictures on the device. A large one goes there in blocks, and only those that are drawn.

use std::borrow::Cow;

use tilepane_core::geometry::{LayerRect, Rect};
use tilepane_core::glam::IVec2;
use tilepane_core::{ExternalTexture, Image};

use super::GpuBackend;
use super::quad::Quad;
use super::recorder::Pen;
use crate::backend::{Brush, Primitive};

/// The side of a block, in the image's pixels.
const BLOCK: i32 = 1024;

impl GpuBackend {
    /// Draws the part of `image`, stretched over `rect`, that is in the primitive's area.
    pub(super) fn image(&mut self, primitive: &Primitive, origin: IVec2, image: &Image, rect: LayerRect) {
        let size = image.size().as_ivec2();
        let zoom = rect.size().as_dvec2() / size.as_dvec2();
        let placed = |pixel: IVec2| rect.min.as_dvec2() + pixel.as_dvec2() * zoom;
        let blocks = (size + BLOCK - 1) / BLOCK;
        for index in (0..blocks.y).flat_map(|y| (0..blocks.x).map(move |x| IVec2::new(x, y))) {
            let (min, max) = (index * BLOCK, ((index + 1) * BLOCK).min(size));
            let area = LayerRect::snapped(placed(min), placed(max));
            if area.intersection(primitive.area).is_empty() {
                continue;
            }
            // The filter reads past each edge.
            let reach = if zoom.min_element() < 0.5 { Brush::WIDEST_FILTER as i32 } else { 2 };
            let (min, max) = ((min - reach).max(IVec2::ZERO), (max + reach).min(size));
            let [from, to] = [min, max].map(|corner| (placed(corner) - origin.as_dvec2()).as_vec2());
            let texture = self.upload(image, min, max);
            self.draw_in_tile(
                primitive,
                origin,
                area,
                Quad::image(Rect::new(from, to)),
                Pen::texture(texture),
            );
        }
    }

    /// Draws a viewport's texture likewise. One from a device that has been replaced is about to be drawn again.
    pub(super) fn external(
        &mut self,
        primitive: &Primitive,
        origin: IVec2,
        texture: &ExternalTexture,
        rect: LayerRect,
    ) {
        if let Some(binding) = self.gpu.binding_of(texture) {
            let quad = Quad::image(rect.translated(-origin).to_rect());
            self.draw_in_tile(primitive, origin, rect, quad, Pen::texture(binding));
        } else if cfg!(not(feature = "cpu"))
            && let Some(image) = super::viewport::read_back(texture)
        {
            // In such a build, exports are drawn on another device than the window's.
            self.image(primitive, origin, image, rect);
        }
    }

    pub(super) fn upload(&mut self, image: &Image, min: IVec2, max: IVec2) -> wgpu::BindGroup {
        if self.images.is_over_budget() {
            self.flush();
        }
        let gpu = &self.gpu;
        let texture = self.images.get_or_insert_with((image.id(), [min, max]), || {
            let (stride, columns) = (4 * image.size().x as usize, 4 * min.x as usize..4 * max.x as usize);
            let rows = &image.premultiplied_bytes()[min.y as usize * stride..max.y as usize * stride];
            let bytes: Cow<[u8]> = if columns.len() == stride {
                rows.into()
            } else {
                rows.chunks_exact(stride).map(|row| &row[columns.clone()]).collect::<Vec<_>>().concat().into()
            };
            let view = gpu.upload_target("image", max - min, wgpu::TextureFormat::Rgba8Unorm);
            gpu.write(&view, IVec2::ZERO, max - min, &bytes);
            (gpu.bind(view), bytes.len())
        });
        texture.binding.clone()
    }
}
