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

use crate::backend::{Backend, CompositeStep, Direct, Plan, RasterJob, RenderError, TileId};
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

/// Draws on the processor, straight into a screen's buffers or else into its own image.
pub struct CpuBackend {
    rasterizer: Rasterizer,
    store: TileStore,
    size: IVec2,
    /// Empty if there is a screen.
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
    #[cfg(feature = "gpu")]
    pub fn with_spare(self, spare: SpareGpu) -> Self {
        Self { spare, ..self }
    }

    /// Where its viewports get their device.
    #[cfg(feature = "gpu")]
    pub fn device_source(&self) -> DeviceSource {
        DeviceSource::Spare(self.spare.clone())
    }

    fn new(fonts: Fonts, level: fearless_simd::Level, presenter: Option<Presenter>) -> Self {
        Self {
            rasterizer: Rasterizer::new(fonts, level),
            store: TileStore::default(),
            size: IVec2::ZERO,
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
        if self.presenter.is_none() {
            self.window_image = Pixmap::new(size);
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

    fn composite(&mut self, area: DeviceRect, steps: &[CompositeStep]) {
        let mut target = self.window_image.at(IVec2::ZERO);
        composite::replace(&mut target, area, &self.store.tiles, steps, &self.spare, |_| ());
    }

    fn wait(&mut self) {}

    fn finish(&mut self) {}

    fn present(&mut self, _: &[DeviceRect]) -> Result<bool, RenderError> {
        Ok(true)
    }

    fn read_pixels(&mut self) -> Result<RgbaImage, RenderError> {
        Ok(self.window_image.to_image())
    }

    fn direct(&mut self) -> Option<&mut dyn Direct> {
        self.presenter.is_some().then_some(self)
    }
}

impl Direct for CpuBackend {
    fn present_plan(&mut self, damage: &[DeviceRect], plan: &Plan) -> Result<(), RenderError> {
        let Some(presenter) = &mut self.presenter else { return Ok(()) };
        presenter.present(self.size, damage, |target, area| {
            composite::replace(
                target,
                area,
                &self.store.tiles,
                &plan(area),
                &self.spare,
                blend::to_screen_order,
            )
        })
    }

    fn read_plan(&mut self, plan: &Plan) -> RgbaImage {
        let (mut pixels, all) = (Pixmap::new(self.size), DeviceRect::from_size(self.size));
        composite::replace(
            &mut pixels.at(IVec2::ZERO),
            all,
            &self.store.tiles,
            &plan(all),
            &self.spare,
            |_| (),
        );
        pixels.to_image()
    }
}
