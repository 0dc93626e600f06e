//! The wgpu back end.
//!
//! Everything is an instanced quad on whole pixels whose shader works from the pixel's position alone.
//! Cutting a quad to the damage therefore changes no pixel inside it, and needs no scissor.

mod atlas;
mod device;

mod meshes;
mod pipelines;
mod quad;
mod recorder;
mod surface;
mod tessellate;

use std::fmt::Debug;

use image::RgbaImage;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use slotmap::SlotMap;
use tilepane_core::geometry::{DeviceRect, LayerRect};
use tilepane_core::glam::IVec2;
use tilepane_core::text::{Fonts, GlyphKey};
use tilepane_core::{Color, Image, Lru};

use crate::backend::{
    Backend, Brush, ClipShape, CompositeStep, PlacedShape, Primitive, RasterJob, RenderError, Sampling,
    TileId,
};
use atlas::{Atlas, AtlasFull};
pub use device::Gpu;
use device::Texture;

use meshes::Meshes;
use quad::Quad;
use recorder::{Pen, Recorder};
use surface::WindowSurface;

const IMAGE_BYTES: usize = 64 << 20;

/// Draws with wgpu, into a window or only into its own image.
pub struct GpuBackend {
    gpu: Gpu,
    recorder: Recorder,
    atlas: Atlas,
    /// By the image's id.
    images: Lru<u64, Texture>,
    meshes: Meshes,
    tiles: SlotMap<TileId, Texture>,
    window_image: Texture,
    /// A surface for groups at each depth of nesting.
    group_surfaces: Vec<Texture>,
    deepest_group: usize,
    surface: Option<WindowSurface>,
}

impl GpuBackend {
    /// A back end with no window.
    pub fn headless(gpu: &Gpu, fonts: Fonts) -> Self {
        Self::new(gpu.clone(), fonts, None)
    }

    /// A back end that presents to `window`, which is on `display`. A software adapter is an error
    /// unless `allow_software` is set.
    pub fn for_window(
        display: impl HasDisplayHandle + Debug + Send + Sync + 'static,
        window: impl HasWindowHandle + HasDisplayHandle + Send + Sync + 'static,
        fonts: Fonts,
        allow_software: bool,
    ) -> Result<Self, RenderError> {
        let (gpu, surface) = WindowSurface::open(display, window, allow_software)?;
        Ok(Self::new(gpu, fonts, Some(surface)))
    }

    fn new(gpu: Gpu, fonts: Fonts, surface: Option<WindowSurface>) -> Self {
        Self {
            recorder: Recorder::new(&gpu),
            atlas: Atlas::new(&gpu, fonts),
            images: Lru::new(IMAGE_BYTES),
            meshes: Meshes::default(),
            tiles: SlotMap::with_key(),
            window_image: gpu.render_target("window image", IVec2::ONE),
            group_surfaces: Vec::new(),
            deepest_group: 0,
            surface,
            gpu,
        }
    }

    /// Submits what was recorded, after which the atlas and the scratch textures can be reused.
    fn flush(&mut self) {
        if self.recorder.is_empty() {
            return;
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        self.meshes.encode(&self.gpu, &mut encoder);
        self.recorder.encode(&self.gpu, &self.atlas, &mut encoder);
        self.gpu.queue.submit([encoder.finish()]);
        self.images.trim();
    }

    /// Draws a primitive in the recorder's target, whose corner is at `origin` in the layer.
    fn primitive(&mut self, primitive: &Primitive, origin: IVec2) {
        let (quad, pen) = match &primitive.brush {
            Brush::Box { outer, inner, fill, border } => (
                Quad::boxed(outer.translated(-origin), inner.translated(-origin), *fill, *border),
                Pen::Shapes,
            ),
            Brush::Shadow { outline, sigma, hole, color } => (
                Quad::shadow(outline.translated(-origin), *sigma, hole.translated(-origin), *color),
                Pen::Shapes,
            ),
            Brush::Glyph { key, pen, color } => return self.glyph(primitive, origin, *key, *pen, *color),
            Brush::Image { image, rect } => {
                (Quad::image(rect.translated(-origin)), Pen::Texture(self.upload(image)))
            }
            Brush::Shapes(shapes) => return self.shapes(primitive, origin, shapes),
        };
        self.draw_in_tile(primitive, origin, primitive.area, quad, pen);
    }

    fn upload(&mut self, image: &Image) -> wgpu::BindGroup {
        if self.images.is_over_budget() {
            self.flush();
        }
        let (gpu, bytes) = (&self.gpu, image.premultiplied_bytes());
        let texture = self.images.get_or_insert_with(image.id(), || {
            let view = gpu.upload_target("image", image.size().as_ivec2(), wgpu::TextureFormat::Rgba8Unorm);
            gpu.write(&view, IVec2::ZERO, image.size().as_ivec2(), bytes);
            (gpu.bind(view), bytes.len())
        });
        texture.binding.clone()
    }

    fn draw_in_tile(&mut self, primitive: &Primitive, origin: IVec2, area: LayerRect, quad: Quad, pen: Pen) {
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
                    Quad::image(block.translated(-origin)),
                    Pen::Texture(texture),
                );
            }
        }
    }

    /// Clears `area` and draws the steps there, in a target whose corner is at `origin` in the window.
    fn composite_into(
        &mut self,
        target: &Texture,
        origin: IVec2,
        area: DeviceRect,
        steps: &[CompositeStep],
        depth: usize,
    ) {
        self.recorder.set_target(target, origin);
        self.recorder.draw(Pen::Erase, area, Quad::default());
        for step in steps {
            match step {
                CompositeStep::Tile { tile, area, sampling, opacity, clips } => {
                    let clips = self.recorder.add_clips(clips.iter().copied());
                    let quad = Quad::tile(*sampling, *opacity).clipped(clips);
                    self.recorder.draw(Pen::Texture(self.tiles[*tile].binding.clone()), *area, quad);
                }
                CompositeStep::Group { area, opacity, steps } => {
                    let surface = self.group_surface(depth, area.size());
                    self.composite_into(&surface, area.min, *area, steps, depth + 1);
                    self.recorder.set_target(target, origin);
                    let quad = Quad::tile(Sampling::Aligned(area.min), *opacity);
                    self.recorder.draw(Pen::Texture(surface.binding), *area, quad);
                }
                CompositeStep::Fill { area, color } => {
                    self.recorder.draw(Pen::Shapes, *area, Quad::fill(*area, *color))
                }
            }
        }
    }

    fn group_surface(&mut self, depth: usize, size: IVec2) -> Texture {
        self.deepest_group = self.deepest_group.max(depth + 1);
        let held = self.group_surfaces.get(depth).map_or(IVec2::ZERO, Texture::size);
        if held.cmplt(size).any() {
            let surface = self.gpu.render_target("group", held.max(size));
            if depth < self.group_surfaces.len() {
                self.group_surfaces[depth] = surface
            } else {
                self.group_surfaces.push(surface)
            }
        }
        self.group_surfaces[depth].clone()
    }
}

impl Backend for GpuBackend {
    fn max_size(&self) -> i32 {
        self.gpu.max_size()
    }

    fn check(&self) -> Result<(), RenderError> {
        self.gpu.check()
    }

    fn resize(&mut self, size: IVec2) {
        self.window_image = self.gpu.render_target("window image", size);
        self.group_surfaces.clear();
    }

    fn create_tile(&mut self, size: IVec2) -> TileId {
        self.tiles.insert(self.gpu.render_target("tile", size))
    }

    fn drop_tile(&mut self, tile: TileId) {
        self.tiles.remove(tile);
    }

    fn raster(&mut self, job: &RasterJob) {
        let origin = job.tile_rect.min;
        self.recorder.set_target(&self.tiles[job.tile], IVec2::ZERO);
        self.recorder.draw(Pen::Erase, job.area.translated(-origin), Quad::default());
        for primitive in job.primitives {
            if self.recorder.is_full() {
                self.flush();
            }
            self.primitive(primitive, origin);
        }
    }

    fn composite(&mut self, area: DeviceRect, steps: &[CompositeStep]) {
        self.composite_into(&self.window_image.clone(), IVec2::ZERO, area, steps, 0);
    }

    fn finish(&mut self) {
        if !self.recorder.is_empty() {
            self.flush();
            // One surface is kept for the next fade; deeper ones only while they are in use.
            self.group_surfaces.truncate(std::mem::take(&mut self.deepest_group).max(1));
        }
    }

    fn present(&mut self, damage: &[DeviceRect]) -> Result<bool, RenderError> {
        self.gpu.check()?;
        self.surface
            .as_mut()
            .map_or(Ok(true), |surface| surface.present(&self.gpu, &self.window_image, damage))
    }

    fn read_pixels(&mut self) -> Result<RgbaImage, RenderError> {
        self.gpu.read(&self.window_image)
    }
}
