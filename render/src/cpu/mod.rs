//! The back end that needs no GPU and no driver.
//!
//! Vello's sparse strips give the coverage of paths. Boxes, shadows and glyphs lie on whole pixels, so they are filled and
//! copied row by row with the formulas of the gpu back end's shader. Blending is integer arithmetic, so
//! its results are the same on every processor.

mod blend;
mod boxes;
mod composite;
mod coverage;
#[cfg(feature = "gpu")]
mod effect;
#[cfg(not(feature = "gpu"))]
#[path = "without_device.rs"]
mod effect;
mod filters;
mod glyphs;
mod instances;
mod mix;
mod paths;
mod pixmap;
mod raster;
mod screen;
mod store;
mod workers;

use image::RgbaImage;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use tilepane_core::text::Fonts;

use crate::backend::{Backend, Plan, RasterJob, RenderError, TileId};
#[cfg(feature = "gpu")]
use crate::gpu::DeviceSource;
use effect::SpareGpu;
use pixmap::Pixmap;
use raster::Rasterizer;
use screen::Presenter;
pub use screen::{Screen, WindowScreen};
use store::TileStore;

/// Beyond this a window image would take over a gigabyte.
const MAX_SIZE: i32 = 16_384;

/// Where frames are composited.
enum Output {
    Image(Pixmap),
    Screen(Presenter),
}

/// Draws on the processor, straight into a screen's buffers or else into its own image.
pub struct CpuBackend {
    rasterizer: Rasterizer,
    store: TileStore,
    size: IVec2,
    output: Output,
    spare: SpareGpu,
}

impl CpuBackend {
    /// A back end with no window. It rasters paths without SIMD, whatever the processor and the compiler's
    /// target, since each level rounds a few pixels differently.
    pub fn headless(fonts: Fonts) -> Self {
        Self::new(fonts, fearless_simd::Level::fallback(), Output::Image(Pixmap::new(IVec2::ZERO)))
    }

    /// A back end that presents to a screen.
    pub fn for_screen(fonts: Fonts, screen: Box<dyn Screen>) -> Self {
        Self::new(fonts, fearless_simd::Level::new(), Output::Screen(Presenter::new(screen)))
    }

    /// Uses this device for what only wgpu can draw, rather than one of its own.
    #[cfg(feature = "gpu")]
    pub fn with_spare(self, spare: SpareGpu) -> Self {
        Self { spare, ..self }
    }

    /// Where its viewports get their device.
    #[cfg(feature = "gpu")]
    pub fn device_source(&self) -> DeviceSource {
        DeviceSource::Spare(self.spare.clone())
    }

    fn new(fonts: Fonts, level: fearless_simd::Level, output: Output) -> Self {
        Self {
            rasterizer: Rasterizer::new(fonts, level),
            store: TileStore::default(),
            size: IVec2::ZERO,
            output,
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

    fn draw_error(&self) -> Option<RenderError> {
        self.spare.draw_error()
    }

    /// It draws from the pictures themselves.
    fn image_bytes(&self) -> usize {
        0
    }

    fn take_tessellated(&mut self) -> usize {
        std::mem::take(&mut self.rasterizer.paths.flattened)
    }

    fn resize(&mut self, size: IVec2) {
        self.size = size;
        if let Output::Image(image) = &mut self.output {
            *image = Pixmap::new(size);
        }
    }

    fn create_tile(&mut self, size: IVec2) -> TileId {
        self.store.create(size)
    }

    fn drop_tile(&mut self, tile: TileId) {
        self.store.remove(tile);
    }

    fn raster(&mut self, job: &RasterJob) {
        self.rasterizer.raster(&mut self.store.tiles[job.tile], job);
    }

    fn wait(&mut self) {}

    fn finish(&mut self, damage: &[DeviceRect], plan: &Plan) {
        let Output::Image(image) = &mut self.output else { return };
        for &area in damage {
            composite::replace(
                &mut image.at(IVec2::ZERO),
                area,
                &self.store.tiles,
                &plan(area),
                &self.spare,
                |_| (),
            );
        }
    }

    fn present(&mut self, damage: &[DeviceRect], plan: &Plan) -> Result<bool, RenderError> {
        if let Output::Screen(presenter) = &mut self.output {
            let (tiles, spare) = (&self.store.tiles, &self.spare);
            presenter.present(self.size, damage, |target, area| {
                composite::replace(target, area, tiles, &plan(area), spare, blend::to_screen_order)
            })?;
        }
        Ok(true)
    }

    fn read_pixels(&mut self, plan: &Plan) -> Result<RgbaImage, RenderError> {
        if let Output::Image(image) = &self.output {
            return Ok(image.to_image());
        }
        let (mut image, all) = (Pixmap::new(self.size), DeviceRect::from_size(self.size));
        composite::replace(
            &mut image.at(IVec2::ZERO),
            all,
            &self.store.tiles,
            &plan(all),
            &self.spare,
            |_| (),
        );
        Ok(image.to_image())
    }
}
