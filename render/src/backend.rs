//! What a back end is asked to do. Everything here is in whole pixels with every decision made, so
//! that back ends share all logic and hold nothing but caches.
//!
//! Pixels are premultiplied sRGB values, blended as they are, as browsers do.

use std::sync::Arc;

use image::RgbaImage;
use tilepane_core::geometry::{DeviceRect, LayerPixels, LayerRect, Rect, RoundedRect, SpacePixels};
use tilepane_core::glam::{Affine2, DAffine2, DVec2, IVec2, Vec2};
use tilepane_core::shape::Geometry;
use tilepane_core::text::GlyphKey;
use tilepane_core::{Color, Image};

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
    /// The window cannot be drawn to.
    #[error("cannot draw to the window: {0}")]
    Surface(String),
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

/// Rasters tiles, composites them into a retained window image, and presents that.
pub trait Backend {
    /// The longest side that a tile, an image or the window image may have.
    fn max_size(&self) -> i32;
    /// Says why the back end can draw no more, as after its device was lost.
    fn check(&self) -> Result<(), RenderError>;
    /// Gives the window image a new size, which is not zero. All of it is composited next.
    fn resize(&mut self, size: IVec2);
    /// Makes a tile. All of it is rastered before it is composited.
    fn create_tile(&mut self, size: IVec2) -> TileId;
    /// Frees a tile.
    fn drop_tile(&mut self, tile: TileId);
    /// Clears part of a tile and draws there. The result must not depend on how the tile is divided into jobs.
    fn raster(&mut self, job: &RasterJob);
    /// Clears part of the window image and draws there.
    fn composite(&mut self, area: DeviceRect, steps: &[CompositeStep]);
    /// Ends a frame.
    fn finish(&mut self);
    /// Shows the window image, of which only `damage` is new. Returns `false` if the window cannot take it now.
    fn present(&mut self, damage: &[DeviceRect]) -> Result<bool, RenderError>;
    /// A copy of the window image.
    fn read_pixels(&mut self) -> Result<RgbaImage, RenderError>;
}

/// Part of a tile to draw.
pub struct RasterJob<'a> {
    /// The tile.
    pub tile: TileId,
    /// The pixels of its layer that the tile holds.
    pub tile_rect: LayerRect,
    /// The pixels to draw.
    pub area: LayerRect,
    /// What touches them, from back to front.
    pub primitives: &'a [Primitive],
}

/// One thing to draw in a layer.
pub struct Primitive {
    /// It is cut to these pixels, which lie in the job's area.
    pub area: LayerRect,
    /// It is cut to each of these too.
    pub clips: Vec<RoundedRect<LayerPixels>>,
    /// What it is.
    pub brush: Brush,
}

/// The kinds of [`Primitive`].
pub enum Brush {
    /// A filled box, with a border over the fill between `outer` and `inner`.
    Box {
        /// The outside of the border.
        outer: RoundedRect<LayerPixels>,
        /// The inside of the border.
        inner: RoundedRect<LayerPixels>,
        /// The colour of the whole box.
        fill: Color,
        /// The colour of the border.
        border: Color,
    },
    /// A blurred box, left out where the box that casts it is.
    Shadow {
        /// The box before blurring.
        outline: RoundedRect<LayerPixels>,
        /// The blur's standard deviation.
        sigma: f32,
        /// Where nothing is drawn.
        hole: RoundedRect<LayerPixels>,
        /// The colour.
        color: Color,
    },
    /// A glyph small enough to cache as a bitmap.
    Glyph {
        /// Which bitmap.
        key: GlyphKey,
        /// The pen's pixel on the baseline.
        pen: IVec2,
        /// The colour of the text.
        color: Color,
    },
    /// A picture, filtered bilinearly.
    Image {
        /// The picture, already reduced to near its size on screen.
        image: Image,
        /// Where all of it would go.
        rect: LayerRect,
    },
    /// Fills and strokes that follow each other.
    Shapes(Vec<PlacedShape>),
}

/// How much to thicken text of this colour: coverage `c` becomes `c + contrast * c * (1 - c)`.
///
/// Blending sRGB values makes light text on a dark ground look thinner than the reverse.
pub fn text_contrast(color: Color) -> f32 {
    let luma = (0.3 * f32::from(color.r) + 0.59 * f32::from(color.g) + 0.11 * f32::from(color.b)) / 255.0;
    0.2 + 0.35 * luma
}

/// A blur has no effect beyond this many standard deviations.
pub(crate) const BLUR_REACH: f32 = 3.0;
/// A shadow whose standard deviation is no more than this is drawn sharp.
pub(crate) const SHARPEST_BLUR: f32 = 0.25;

/// How far, in pixels, a flattened curve may stray from the true one.
pub(crate) fn curve_tolerance(geometry: &Geometry, scale: f32) -> f32 {
    // An `f32` cannot follow a huge curve to a fraction of a pixel, and trying would take very long.
    let extent = geometry.bounds.min.abs().max(geometry.bounds.max.abs()).max_element() * scale;
    (extent * 1e-6).max(0.04)
}

/// A fill or a stroke in a layer.
pub struct PlacedShape {
    /// The area that it covers, in its own units.
    pub geometry: Arc<Geometry>,
    /// Layer pixels to the unit.
    pub scale: f32,
    /// Where its origin is in the layer.
    pub origin: DVec2,
    /// It is cut to these pixels, of which some lie in its primitive's area.
    pub area: LayerRect,
    /// Its colour.
    pub color: Color,
}

/// A rounded or turned rectangle that cuts what is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipShape {
    /// From the pixels being drawn to the rectangle's own, which are as large.
    pub to_local: Affine2,
    /// The rectangle.
    pub rect: Rect,
    /// Its corners' radii, clockwise from the top left.
    pub radii: [f32; 4],
}

impl ClipShape {
    pub(crate) fn upright(clip: RoundedRect<LayerPixels>) -> Self {
        Self { to_local: Affine2::IDENTITY, rect: clip.rect.to_rect(), radii: clip.radii }
    }

    pub(crate) fn transformed(shape: RoundedRect<SpacePixels>, to_window: &DAffine2) -> Self {
        let scale = to_window.matrix2.x_axis.length();
        let from_corner = DAffine2::from_translation(-shape.rect.min.as_dvec2()) * to_window.inverse();
        Self {
            to_local: (DAffine2::from_scale(DVec2::splat(scale)) * from_corner).as_affine2(),
            rect: Rect::new(Vec2::ZERO, shape.rect.size().as_vec2() * scale as f32),
            radii: shape.radii.map(|radius| radius * scale as f32),
        }
    }
}

/// How device pixels find their place in a tile.
#[derive(Clone, Copy, Debug)]
pub enum Sampling {
    /// Each is one pixel of the tile, whose corner is at this point in the window.
    Aligned(IVec2),
    /// Each is filtered bilinearly, with transparency outside the tile.
    Filtered {
        /// From device pixels to the layer. It is the same for all of a layer's tiles, so that each
        /// pixel belongs to exactly one of them.
        to_layer: Affine2,
        /// Where in those coordinates a pixel's centre must fall for this tile to draw it.
        owned: Rect,
        /// Where in those coordinates the tile's corner is.
        corner: Vec2,
    },
}

/// One step in drawing the window image. Each `area` lies in the area being composited.
pub enum CompositeStep<'a> {
    /// Blends a tile.
    Tile {
        /// The tile.
        tile: TileId,
        /// The pixels to draw.
        area: DeviceRect,
        /// Where they come from.
        sampling: Sampling,
        /// What they are multiplied by.
        opacity: f32,
        /// What they are cut to.
        clips: &'a [ClipShape],
    },
    /// Draws steps on a transparent surface, and blends that.
    Group {
        /// The pixels that the steps touch.
        area: DeviceRect,
        /// What the surface is multiplied by.
        opacity: f32,
        /// The steps.
        steps: Vec<CompositeStep<'a>>,
    },
    /// Blends a plain colour.
    Fill {
        /// The pixels to draw.
        area: DeviceRect,
        /// The colour.
        color: Color,
    },
}

impl CompositeStep<'_> {
    /// The pixels that the step touches.
    pub fn area(&self) -> DeviceRect {
        match self {
            Self::Tile { area, .. } | Self::Group { area, .. } | Self::Fill { area, .. } => *area,
        }
    }
}
