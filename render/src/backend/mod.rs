//! What a back end is asked to do. Everything here is in whole pixels with every decision made, so
//! that back ends share all logic and hold nothing but caches.
//!
//! Pixels are premultiplied sRGB values, blended as they are, as browsers do.

mod blur;
mod cells;
mod composite;
mod effect;
mod ramp;
mod raster;
mod update;

use image::RgbaImage;
use tilepane_core::FrameStats;
use tilepane_core::geometry::{DeviceRect, LayerRect};
use tilepane_core::glam::IVec2;

pub(crate) use blur::{BlurGrid, BoxBlur};
pub(crate) use cells::Cells;
pub(crate) use composite::{
    Backdrop, Clip, ClipShape, CompositeStep, FilterStep, GroupEffect, Mask, Sampling,
};
pub(crate) use effect::EffectStep;
pub(crate) use ramp::Ramp;
#[cfg(feature = "cpu")]
pub(crate) use ramp::RampKind;
pub(crate) use raster::{
    BLUR_REACH, Brush, InstanceBatch, Primitive, RasterJob, SHARPEST_BLUR, Stencil, Surface,
    clear_of_corners, curve_tolerance, text_contrast,
};
pub(crate) use update::{Shift, Update};

/// Why nothing can be drawn.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// wgpu found no adapter.
    #[error(
        "no graphics adapter was found ({0}). Install a Vulkan or OpenGL driver; on Debian or Ubuntu without a \
         GPU, the package is mesa-vulkan-drivers"
    )]
    NoAdapter(String),
    /// The only adapter runs on the processor.
    #[error("the only graphics adapter, {0}, is a software one")]
    SoftwareAdapter(String),
    /// The back end that was asked for is not in this build.
    #[error("this program was built without tilepane's `{0}` feature")]
    LeftOut(&'static str),
    /// The window cannot be drawn to.
    #[error("cannot draw to the window: {0}")]
    Surface(String),
    /// A host's texture cannot be drawn on.
    #[error("cannot draw on the texture: {0}")]
    Target(String),
    /// The device went away, as it can at a driver reset or a suspend.
    #[error("the graphics device was lost ({0})")]
    DeviceLost(String),
    /// The adapter refused a device, or the device failed.
    #[error("the graphics device failed: {0}")]
    Device(String),
}

slotmap::new_key_type! {
    /// A tile's pixels in a back end.
    pub struct TileId;
}

/// Rasters primitives into a tile of exactly these pixels, which lasts until the steps that name it have been drawn.
pub(crate) type Scratch<'a> = dyn FnMut(LayerRect, &[Primitive]) -> TileId + 'a;

/// How to draw any area of the window.
pub trait Plan {
    /// Cuts an area into parts that each need about `pixels` of scratch tiles for a layer.
    fn strips(&self, area: DeviceRect, pixels: i32) -> Vec<DeviceRect>;
    /// The steps that draw it, over nothing. Layers that keep no textures are rastered meanwhile.
    fn steps(&self, area: DeviceRect, scratch: &mut Scratch) -> Vec<CompositeStep<'_>>;
}

/// Rasters tiles, and composites them into the window.
///
/// When to composite is its own choice, so each method that needs the window's pixels comes with the plan. One that
/// keeps an image of the window brings that up to date in `finish`. One that draws straight into the window system's
/// buffers waits for `present`, since only then does it know what a buffer lacks.
pub trait Backend: std::any::Any + Send {
    /// The longest side that a tile, an image or the window image may have.
    fn max_size(&self) -> i32;
    /// Says why the back end can draw no more, as after its device was lost.
    fn check(&self) -> Result<(), RenderError>;
    /// Why it had to leave out an effect.
    fn draw_error(&self) -> Option<RenderError> {
        None
    }

    /// The memory of the copies of pictures that it keeps.
    fn image_bytes(&self) -> usize;
    /// Adds the work that only it knows of, since the last call.
    fn report(&mut self, stats: &mut FrameStats);
    /// Frees the memory that it keeps for frames to come.
    fn trim(&mut self);

    /// Gives the window a new size, which is not zero. All of it is damaged in this frame.
    fn resize(&mut self, size: IVec2);
    /// Makes a tile. All of it is rastered before it is composited.
    fn create_tile(&mut self, size: IVec2) -> TileId;
    /// Frees a tile.
    fn drop_tile(&mut self, tile: TileId);
    /// Draws in part of a tile. The result must not depend on how the tile is divided into jobs.
    fn raster(&mut self, job: &RasterJob);
    /// Returns once all that was asked of it has been done, so that the time for that can be measured.
    fn wait(&mut self);

    /// Ends a frame that differs from the last by `update`.
    fn finish(&mut self, update: &Update, plan: &dyn Plan);
    /// Shows the last frame, which differs from the one on screen by `update`, unless the window system has lost that.
    /// Returns `false` if the window cannot take it now.
    fn present(&mut self, update: &Update, is_lost: bool, plan: &dyn Plan) -> Result<bool, RenderError>;
    /// A copy of the last frame.
    fn read_pixels(&mut self, plan: &dyn Plan) -> Result<RgbaImage, RenderError>;
}
