//! What is drawn in a tile.

use std::sync::Arc;

use tilepane_core::geometry::{LayerPixels, LayerRect, RoundedRect, Sides, stretch};
use tilepane_core::glam::{Affine2, DAffine2, DVec2, IVec2, Vec2};
use tilepane_core::shape::Geometry;
use tilepane_core::text::GlyphKey;
use tilepane_core::{Color, ExternalTexture, Image};

use super::TileId;
use super::composite::FilterStep;
use super::ramp::Ramp;

/// Part of a tile to draw.
pub struct RasterJob<'a> {
    /// The tile.
    pub tile: TileId,
    /// The pixels of its layer that the tile holds.
    pub tile_rect: LayerRect,
    /// The pixels to draw.
    pub area: LayerRect,
    /// Whether the primitives go over what is there, rather than replace it.
    pub adds: bool,
    /// What touches them, from back to front.
    pub primitives: &'a [Primitive],
}

/// One thing to draw in a layer.
pub struct Primitive {
    /// It is cut to these pixels, which lie in the job's area.
    pub area: LayerRect,
    /// It is cut to each of these too.
    pub clips: Vec<RoundedRect<LayerPixels>>,
    /// It is cut to this as well, if it is a fill, a gradient, a warped image or a surface.
    pub stencil: Option<Box<Stencil>>,
    /// What it is.
    pub brush: Brush,
}

impl Primitive {
    pub(crate) fn new(area: LayerRect, brush: Brush) -> Self {
        Self { area, clips: Vec::new(), stencil: None, brush }
    }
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
    /// One colour all over.
    Fill(Color),
    /// Other primitives as one.
    Surface(Box<Surface>),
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
    /// A picture, through a triangle filter that is as wide as its pixels or the layer's, whichever are larger.
    Image {
        /// The picture, already reduced to near its size on screen.
        image: Image,
        /// Where all of it would go.
        rect: LayerRect,
    },
    /// What a viewport drew, filtered likewise.
    Texture {
        /// Its pixels.
        texture: ExternalTexture,
        /// Where all of it would go.
        rect: LayerRect,
    },
    /// A picture under any transform, filtered like a tile. Its edges go on for ever.
    Warped {
        /// The picture, already reduced to near its size on screen.
        image: Image,
        /// A pixel near it.
        anchor: IVec2,
        /// From pixels, measured from the anchor, to the picture's.
        to_image: Affine2,
    },
    /// A disc or a ring, which covers each pixel by its distance from the centre.
    Disc {
        /// The pixel that the centre is in.
        anchor: IVec2,
        /// From that pixel's corner, in steps so few that an `f32` is exact anywhere in a tile.
        center: Vec2,
        /// Its radius, which is at least half a pixel, and that of a ring's inside or else 0.
        radii: [f32; 2],
        /// The colour.
        color: Color,
    },
    /// Bulk points or lines.
    InstanceBatch(InstanceBatch),
}

impl Brush {
    /// The filter of an upright picture reaches at most this many of its pixels each way.
    pub(crate) const WIDEST_FILTER: u32 = 8;
}

/// How much to thicken text of this colour: coverage `c` becomes `c + contrast * c * (1 - c)`.
///
/// Blending sRGB values makes light text on a dark ground look thinner than the reverse.
pub(crate) fn text_contrast(color: Color) -> f32 {
    let luma = (0.3 * f32::from(color.r) + 0.59 * f32::from(color.g) + 0.11 * f32::from(color.b)) / 255.0;
    0.2 + 0.35 * luma
}

/// A blur has no effect beyond this many standard deviations.
pub(crate) const BLUR_REACH: f32 = 3.0;
/// A shadow whose standard deviation is no more than this is drawn sharp.
pub(crate) const SHARPEST_BLUR: f32 = 0.25;

/// The part of an outline that is at least `reach` from its edges and corners.
pub(crate) fn clear_of_corners(outline: RoundedRect<LayerPixels>, reach: f32) -> LayerRect {
    let margin = outline.corner_reach().saturating_add(IVec2::splat(reach.ceil() as i32));
    LayerRect::new(outline.rect.min.saturating_add(margin), outline.rect.max.saturating_sub(margin))
}

/// How far, in pixels, a flattened curve may stray from the true one.
pub(crate) fn curve_tolerance(geometry: &Geometry, scale: f32) -> f32 {
    // An `f32` cannot follow a huge curve to a fraction of a pixel, and trying would take very long.
    // Going by powers of two keeps the tolerance of a stroke that grows.
    let extent = geometry.bounds.min.abs().max(geometry.bounds.max.abs()).max_element();
    let power_of_two = f32::from_bits(extent.to_bits() & f32::INFINITY.to_bits());
    (power_of_two * scale * 2e-6).max(0.04)
}

/// A fill or a stroke whose coverage multiplies a primitive.
pub struct Stencil {
    /// The area that it covers, in its own units.
    pub geometry: Arc<Geometry>,
    /// The pixels to the unit that it is tessellated at. It is a power of two, so that zooming keeps meshes.
    pub scale: f32,
    /// From those pixels to the layer's.
    pub to_layer: DAffine2,
}

impl Stencil {
    /// `to_layer` starts from the geometry's own units.
    pub(crate) fn new(geometry: &Arc<Geometry>, to_layer: DAffine2) -> Box<Self> {
        const FURTHEST_POWER: f64 = 40.0;
        // A rotation's rounding must not pass for magnification.
        let power =
            (libm::log2(stretch(to_layer.matrix2)) - 1e-4).ceil().clamp(-FURTHEST_POWER, FURTHEST_POWER);
        let scale = libm::exp2(power);
        Box::new(Self {
            geometry: geometry.clone(),
            scale: scale as f32,
            to_layer: to_layer * DAffine2::from_scale(DVec2::splat(1.0 / scale)),
        })
    }
}

/// Primitives that are drawn on transparency, filtered, and then blended as one.
pub struct Surface {
    /// The pixels that they are drawn on, which contain the primitive's area.
    pub rect: LayerRect,
    /// The primitives.
    pub members: Vec<Primitive>,
    /// What is done to them.
    pub filter: Option<FilterStep>,
    /// What the result is multiplied by.
    pub opacity: f32,
}

/// Points or lines of one size and colour, each blended in turn.
pub struct InstanceBatch {
    /// A point's centre or a line's two ends, in steps of which [`STEPS`](Self::STEPS) make a pixel.
    pub ends: Vec<IVec2>,
    /// Whether each item is a line with round ends.
    pub has_lines: bool,
    /// Whether points are squares rather than discs.
    pub is_square: bool,
    /// Half the width of an item, and at least half a pixel.
    pub radius: f32,
    /// The colour.
    pub color: Color,
}

impl InstanceBatch {
    /// So few steps keep every position exact in an `f32`, and need few pictures of a point.
    pub(crate) const STEPS: i32 = 4;

    /// Both ends of each item, which are the same for a point.
    pub(crate) fn items(&self) -> impl ExactSizeIterator<Item = [IVec2; 2]> {
        self.ends.chunks_exact(1 + usize::from(self.has_lines)).map(|ends| [ends[0], ends[ends.len() - 1]])
    }
}
