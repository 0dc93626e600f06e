//! Back ends for what has no window, from among those in the build.

use image::RgbaImage;
use tilepane_core::FrameStats;
use tilepane_core::glam::IVec2;
use tilepane_core::text::Fonts;

use crate::backend::{Backend, Plan, RasterJob, RenderError, TileId, Update};

/// The processor's back end, or in a build without it, the gpu one on the program's spare device.
pub fn drawing(fonts: Fonts) -> Box<dyn Backend> {
    cfg_select! {
        feature = "cpu" => Box::new(crate::cpu::CpuBackend::headless(fonts)),
        _ => match crate::gpu::SpareGpu::default().open() {
            Ok(gpu) => Box::new(crate::gpu::GpuBackend::headless(&gpu, fonts)),
            Err(reason) => Box::new(Absent(reason)),
        },
    }
}

/// One that is quick to make, to hold the place of another. In a build without the cpu back end it is [`Absent`].
pub fn standby(fonts: Fonts) -> Box<dyn Backend> {
    if cfg!(feature = "cpu") { drawing(fonts) } else { Box::new(Absent(RenderError::LeftOut("cpu"))) }
}

/// Draws nothing, and gives its reason to whatever asks for pixels.
pub struct Absent(RenderError);

impl Backend for Absent {
    fn max_size(&self) -> i32 {
        i32::from(i16::MAX)
    }

    fn check(&self) -> Result<(), RenderError> {
        Ok(())
    }

    fn image_bytes(&self) -> usize {
        0
    }

    fn report(&mut self, _: &mut FrameStats) {}

    fn trim(&mut self) {}

    fn resize(&mut self, _: IVec2) {}

    fn create_tile(&mut self, _: IVec2) -> TileId {
        TileId::default()
    }

    fn drop_tile(&mut self, _: TileId) {}

    fn raster(&mut self, _: &RasterJob) {}

    fn wait(&mut self) {}

    fn finish(&mut self, _: &Update, _: &dyn Plan) {}

    fn present(&mut self, _: &Update, _: bool, _: &dyn Plan) -> Result<bool, RenderError> {
        Err(self.0.clone())
    }

    fn read_pixels(&mut self, _: &dyn Plan) -> Result<RgbaImage, RenderError> {
        Err(self.0.clone())
    }
}
