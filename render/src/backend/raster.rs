//! What is drawn in a tile.

use std::sync::Arc;

use tilepane_core::geometry::{LayerPixels, LayerRect, RoundedRect, Sides};
use tilepane_core::glam::{DVec2, IVec2};
use tilepane_core::shape::Geometry;
use tilepane_core::text::GlyphKey;
use tilepane_core::{Color, Image};

use super::TileId;
use super::ramp::Ramp;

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
        /// The colour of each side of the border.
        border: Sides<Color>,
    },
    /// A box filled with a gradient.
    Gradient {
        /// The box.
        outline: RoundedRect<LayerPixels>,
        /// Where the ramp's corner is. It repeats from there.
        corner: IVec2,
        /// The colours.
        ramp: Ramp,
    },
    /// Primitives that are drawn on transparency, and then blended as one with this opacity.
    Group(f32, Vec<Primitive>),
    /// A blurred box, left out where the box that casts it is.
    Shadow {
        /// The box before blurring.
        outline: RoundedRect<LayerPixels>,
        /// The blur's standard deviation.
        sigma: f32,
        /// Where nothing is drawn.
        hole: RoundedRect<LayerPixels>,
        /// Whether inside and outside are swapped, for the shadow and the hole alike.
        inset: bool,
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
