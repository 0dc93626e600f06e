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
mod window_image;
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
use pixmap::Target;
use raster::Rasterizer;
use screen::Presenter;
pub use screen::{Screen, WindowScreen};
use store::TileStore;
use window_image::WindowImage;

/// Beyond this a window image would take over a gigabyte.
const MAX_SIZE: i32 = 16_384;

/// Where frames are composited.
enum Output {
    Image(WindowImage),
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
        Self::new(fonts, Output::Image(WindowImage::default()))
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
            image.resize(size);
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
        update.shift.inspect(|shift| painter::shift(image.pixels(), self.size.x, *shift));
        for &area in update.damage.rects() {
            self.painter.draw(&mut Target::new(image.pixels(), self.size, IVec2::ZERO), area, plan, |_| ());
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
        let mut drawn;
        let pixels = match &mut self.output {
            Output::Image(image) => image.pixels(),
            Output::Screen(_) => {
                drawn = vec![0; self.size.x as usize * self.size.y as usize];
                let mut target = Target::new(&mut drawn, self.size, IVec2::ZERO);
                self.painter.draw(&mut target, DeviceRect::from_size(self.size), plan, |_| ());
                &mut drawn
            }
        };
        let mut image = RgbaImage::new(self.size.x as u32, self.size.y as u32);
        image
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(pixels)
            .for_each(|(bytes, pixel)| *bytes = pixel.to_le_bytes());
        Ok(image)
    }
}
