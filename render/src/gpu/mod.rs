//! The wgpu back end.
//!
//! Everything is a quad on whole pixels whose shader works from the pixel's position alone.
//! Cutting a quad to the damage therefore changes no pixel inside it, and needs no scissor.

mod atlas;
mod batch;
mod choice;
mod composite;
mod device;
mod effect_cache;
mod ground;
mod host;
mod images;
mod meshes;
mod pipelines;
mod quad;
mod quad_shader;
mod raster;
mod recorder;
mod shader;
mod spare;
mod surface;
mod tessellate;
mod texture;
mod tile;
mod vertex_buffer;
mod viewport;
mod window_image;
mod work;

use std::fmt::Debug;

use image::RgbaImage;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use slotmap::SlotMap;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use tilepane_core::text::Fonts;
use tilepane_core::{FrameStats, Lru};

use crate::backend::{Backend, Plan, RasterJob, RenderError, TileId, Update};
use atlas::Atlas;
pub use choice::may_have_gpu;
use composite::SurfacePool;
pub use device::Gpu;
pub use host::HostPainter;
use meshes::Meshes;
use recorder::Recorder;
pub use shader::wgsl;
pub use spare::SpareGpu;
pub use surface::SharedDevice;
use surface::WindowSurface;
use texture::Texture;
use tile::Tile;
#[cfg(feature = "cpu")]
pub(crate) use viewport::read_back;
pub use viewport::{DeviceSource, Stage, ViewportFrame, refused_texture};
pub use wgpu;

const IMAGE_BYTES: usize = 64 << 20;

/// Draws with wgpu, into a window or only into its own image.
pub struct GpuBackend {
    gpu: Gpu,
    recorder: Recorder,
    atlas: Atlas,
    /// By the image's id and the corners of the block.
    images: Lru<(u64, [IVec2; 2]), Texture>,
    meshes: Meshes,
    tiles: SlotMap<TileId, Tile>,
    window_image: Texture,
    surfaces: SurfacePool,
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
        window: impl HasWindowHandle + HasDisplayHandle + Clone + Send + Sync + 'static,
        fonts: Fonts,
        allow_software: bool,
        shared: &mut SharedDevice,
    ) -> Result<Self, RenderError> {
        let (gpu, surface) = WindowSurface::open(display, window, allow_software, shared)?;
        Ok(Self::new(gpu, fonts, Some(surface)))
    }

    /// Where its viewports get their device.
    pub fn device_source(&self) -> DeviceSource {
        DeviceSource::Own(self.gpu.clone())
    }

    fn new(gpu: Gpu, fonts: Fonts, surface: Option<WindowSurface>) -> Self {
        let gpu = gpu.counting_apart();
        Self {
            recorder: Recorder::new(&gpu),
            atlas: Atlas::new(&gpu, fonts),
            images: Lru::new(IMAGE_BYTES),
            meshes: Meshes::default(),
            tiles: SlotMap::with_key(),
            window_image: gpu.render_target("window image", IVec2::ONE),
            surfaces: SurfacePool::default(),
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
}

impl Backend for GpuBackend {
    fn max_size(&self) -> i32 {
        self.gpu.max_size()
    }

    fn check(&self) -> Result<(), RenderError> {
        self.gpu.check()
    }

    fn image_bytes(&self) -> usize {
        self.images.bytes() + self.gpu.effects().bytes()
    }

    fn report(&mut self, stats: &mut FrameStats) {
        stats.paths_tessellated += std::mem::take(&mut self.meshes.tessellated);
        self.gpu.work.report(stats);
    }

    fn trim(&mut self) {
        self.surfaces = SurfacePool::default();
    }

    fn resize(&mut self, size: IVec2) {
        self.window_image = self.gpu.render_target("window image", size);
    }

    fn create_tile(&mut self, size: IVec2) -> TileId {
        self.tiles.insert(Tile::new(self.gpu.render_target("tile", size)))
    }

    fn drop_tile(&mut self, tile: TileId) {
        self.tiles.remove(tile);
    }

    fn raster(&mut self, job: &RasterJob) {
        let (origin, cleared) = (job.tile_rect.min, if job.adds { Default::default() } else { job.area });
        let tile = &mut self.tiles[job.tile];
        tile.rastered(cleared.translated(-origin), raster::opaque_part(job.primitives).translated(-origin));
        let texture = tile.texture.clone();
        self.raster_into(&texture, origin, cleared, job.primitives);
    }

    fn wait(&mut self) {
        self.flush();
        // A failure here is one that `check` reports.
        let _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
    }

    fn finish(&mut self, update: &Update, plan: &dyn Plan) {
        update.shift.inspect(|shift| self.shift(*shift));
        self.redraw(update.damage.rects(), plan);
        if !self.recorder.is_empty() {
            self.flush();
            self.surfaces.trim();
        }
    }

    fn present(&mut self, update: &Update, is_lost: bool, _: &dyn Plan) -> Result<bool, RenderError> {
        self.gpu.check()?;
        let damage =
            if is_lost { vec![DeviceRect::from_size(self.window_image.size())] } else { update.changed() };
        self.surface
            .as_mut()
            .map_or(Ok(true), |surface| surface.present(&self.gpu, &self.window_image, &damage))
    }

    fn read_pixels(&mut self, _: &dyn Plan) -> Result<RgbaImage, RenderError> {
        self.gpu.read(&self.window_image)
    }
}
