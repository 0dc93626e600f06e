//! The back end that needs no GPU and no driver.
//!
//! Vello's sparse strips give the coverage of paths. Boxes, shadows and glyphs lie on whole pixels, so they are filled and
//! copied row by row with the formulas of the gpu back end's shader. Blending is integer arithmetic, so
//! its results are the same on every processor.

mod blend;
mod composite;
mod coverage;
mod effect;
mod filters;
mod mix;
mod paths;
mod pixmap;
mod raster;
mod screen;
mod swarm;

use image::RgbaImage;
use slotmap::SlotMap;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use tilepane_core::text::Fonts;

use crate::backend::{Backend, CompositeStep, RasterJob, RenderError, TileId};
use crate::gpu::{DeviceSource, SpareGpu};
use pixmap::Pixmap;
use raster::Rasterizer;
use screen::Presenter;
pub use screen::{Screen, WindowScreen};

/// Beyond this a window image would take over a gigabyte.
const MAX_SIZE: i32 = 16_384;

/// Draws on the processor, into a window or only into its own image.
pub struct CpuBackend {
    rasterizer: Rasterizer,
    tiles: SlotMap<TileId, Pixmap>,
    window_image: Pixmap,
    presenter: Option<Presenter>,
    spare: SpareGpu,
}

impl CpuBackend {
    /// A back end with no window. It rasters paths without SIMD, whatever the processor and the compiler's
    /// target, since each level rounds a few pixels differently.
    pub fn headless(fonts: Fonts) -> Self {
        Self::new(fonts, fearless_simd::Level::fallback(), None)
    }

    /// A back end that presents to a screen.
    pub fn for_screen(fonts: Fonts, screen: Box<dyn Screen>) -> Self {
        Self::new(fonts, fearless_simd::Level::new(), Some(Presenter::new(screen)))
    }

    /// Uses this device for what only wgpu can draw, rather than one of its own.
    pub fn with_spare(self, spare: SpareGpu) -> Self {
        Self { spare, ..self }
    }

    /// A copy of the window image as a window would show it, even if effects had to be left out.
    pub fn window_image(&self) -> RgbaImage {
        let size = self.window_image.size().as_uvec2();
        let mut image = RgbaImage::new(size.x, size.y);
        for (bytes, pixel) in image.as_chunks_mut().0.iter_mut().zip(self.window_image.pixels()) {
            *bytes = pixel.to_le_bytes();
        }
        image
    }

    /// Where its viewports get their device.
    pub fn device_source(&self) -> DeviceSource {
        DeviceSource::Spare(self.spare.clone())
    }

    fn new(fonts: Fonts, level: fearless_simd::Level, presenter: Option<Presenter>) -> Self {
        Self {
            rasterizer: Rasterizer::new(fonts, level),
            tiles: SlotMap::with_key(),
            window_image: Pixmap::new(IVec2::ZERO),
            presenter,
            spare: SpareGpu::default(),
        }
    }
}

impl Backend for CpuBackend {
    fn max_size(&self) -> i32 {
        MAX_SIZE
    }

    fn check(&self) -> Result<(), RenderError> {
        Ok(())
    }

    fn refusal(&self) -> Option<RenderError> {
        self.spare.refusal()
    }

    /// It draws from the pictures themselves.
    fn image_bytes(&self) -> usize {
        0
    }

    fn take_tessellated(&mut self) -> usize {
        std::mem::take(&mut self.rasterizer.paths.flattened)
    }

    fn resize(&mut self, size: IVec2) {
        self.window_image = Pixmap::new(size);
    }

    fn create_tile(&mut self, size: IVec2) -> TileId {
        self.tiles.insert(Pixmap::new(size))
    }

    fn drop_tile(&mut self, tile: TileId) {
        self.tiles.remove(tile);
    }

    fn raster(&mut self, job: &RasterJob) {
        self.rasterizer.raster(&mut self.tiles[job.tile], job);
    }

    fn composite(&mut self, area: DeviceRect, steps: &[CompositeStep]) {
        let mut target = self.window_image.at(IVec2::ZERO);
        target.clear(area);
        composite::draw(&mut target, &self.tiles, steps, &self.spare);
    }

    fn wait(&mut self) {}

    fn finish(&mut self) {}

    fn present(&mut self, damage: &[DeviceRect]) -> Result<bool, RenderError> {
        self.presenter.as_mut().map_or(Ok(()), |presenter| presenter.present(&self.window_image, damage))?;
        Ok(true)
    }

    fn read_pixels(&mut self) -> Result<RgbaImage, RenderError> {
        Ok(self.window_image())
    }
}
