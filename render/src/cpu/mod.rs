//! The back end that needs no GPU and no driver.
//!
//! Paths get their exact area in each pixel. Boxes, shadows and glyphs lie on whole pixels, so they are filled and copied row
//! by row with the formulas of the gpu back end's shader. Its results are the same on every processor.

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
mod painter;
mod paths;
mod pixmap;
mod raster;
mod screen;
mod store;
mod workers;

use image::RgbaImage;
use tilepane_core::FrameStats;
use tilepane_core::geometry::DeviceRect;
use tilepane_core::glam::IVec2;
use tilepane_core::text::Fonts;

use crate::backend::{Backend, Plan, RasterJob, RenderError, TileId, Update};
#[cfg(feature = "gpu")]
use crate::gpu::DeviceSource;
use effect::SpareGpu;
use painter::Painter;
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
    painter: Painter,
    size: IVec2,
    output: Output,
}

impl CpuBackend {
    /// A back end with no window.
    pub fn headless(fonts: Fonts) -> Self {
        Self::new(fonts, Output::Image(Pixmap::new(IVec2::ZERO)))
    }

    /// A back end that presents to a screen.
    pub fn for_screen(fonts: Fonts, screen: Box<dyn Screen>) -> Self {
        Self::new(fonts, Output::Screen(Presenter::new(screen)))
    }

    /// Uses this device for what only wgpu can draw, rather than one of its own.
    #[cfg(feature = "gpu")]
    pub fn with_spare(self, spare: SpareGpu) -> Self {
        Self { painter: Painter { spare, ..self.painter }, ..self }
    }

    /// Where its viewports get their device.
    #[cfg(feature = "gpu")]
    pub fn device_source(&self) -> DeviceSource {
        DeviceSource::Spare(self.painter.spare.clone())
    }

    fn new(fonts: Fonts, output: Output) -> Self {
        let rasterizer = Rasterizer::new(fonts);
        let painter = Painter { rasterizer, store: TileStore::default(), spare: SpareGpu::default() };
        Self { painter, size: IVec2::ZERO, output }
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
        self.painter.spare.draw_error()
    }

    /// It draws from the pictures themselves.
    fn image_bytes(&self) -> usize {
        0
    }

    fn report(&mut self, stats: &mut FrameStats) {
        stats.paths_tessellated += std::mem::take(&mut self.painter.rasterizer.paths.flattened);
    }

    fn trim(&mut self) {
        self.painter.store.trim();
    }

    fn resize(&mut self, size: IVec2) {
        self.size = size;
        if let Output::Image(image) = &mut self.output {
            *image = Pixmap::reusing(std::mem::replace(image, Pixmap::new(IVec2::ZERO)).into_memory(), size);
        }
    }

    fn create_tile(&mut self, size: IVec2) -> TileId {
        self.painter.store.create(size)
    }

    fn drop_tile(&mut self, tile: TileId) {
        self.painter.store.remove(tile);
    }

    fn raster(&mut self, job: &RasterJob) {
        self.painter.rasterizer.raster(&mut self.painter.store.tiles[job.tile], job);
    }

    fn wait(&mut self) {}

    fn finish(&mut self, update: &Update, plan: &dyn Plan) {
        let Output::Image(image) = &mut self.output else { return };
        update.shift.inspect(|shift| painter::shift(image.pixels_mut(), self.size.x, *shift));
        for &area in update.damage.rects() {
            self.painter.draw(&mut image.at(IVec2::ZERO), area, plan, |_| ());
        }
    }

    fn present(&mut self, update: &Update, is_lost: bool, plan: &dyn Plan) -> Result<bool, RenderError> {
        if let Output::Screen(presenter) = &mut self.output {
            presenter.present(self.size, update, is_lost, |target, area| {
                self.painter.draw(target, area, plan, blend::to_screen_order)
            })?;
        }
        Ok(true)
    }

    fn read_pixels(&mut self, plan: &dyn Plan) -> Result<RgbaImage, RenderError> {
        if let Output::Image(image) = &self.output {
            return Ok(image.to_image());
        }
        let mut image = Pixmap::new(self.size);
        self.painter.draw(&mut image.at(IVec2::ZERO), DeviceRect::from_size(self.size), plan, |_| ());
        Ok(image.to_image())
    }
}
