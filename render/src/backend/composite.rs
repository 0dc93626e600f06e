//! What is drawn in the window image.

use tilepane_core::Color;
use tilepane_core::geometry::{DeviceRect, LayerPixels, PixelRect, Rect, RoundedRect};
use tilepane_core::glam::{DMat3, IVec2, Mat3, Vec2};
use tilepane_core::style::Blend;

use super::TileId;
use super::blur::BoxBlur;
use super::cells::Cells;
use super::effect::EffectStep;
use super::ramp::Ramp;

/// A rounded or transformed rectangle that cuts what is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipShape {
    /// Projects the pixels being drawn to the rectangle's own, which are about as large.
    pub to_local: Mat3,
    /// The rectangle.
    pub rect: Rect,
    /// Its corners' radii, clockwise from the top left.
    pub radii: [Vec2; 4],
}

impl ClipShape {
    pub(crate) fn upright(clip: RoundedRect<LayerPixels>) -> Self {
        Self { to_local: Mat3::IDENTITY, rect: clip.rect.to_rect(), radii: clip.radii }
    }
}

/// Everything that cuts something in the window.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Nothing outside is drawn.
    pub rect: DeviceRect,
    /// The clips that are not upright rectangles.
    pub shapes: Vec<ClipShape>,
}

/// How device pixels find their place in a tile.
#[derive(Clone, Copy, Debug)]
pub enum Sampling {
    /// Each is one pixel of the tile, whose corner is at this point in the window.
    Aligned(IVec2),
    /// Each is filtered bilinearly, with transparency outside the tile.
    Filtered {
        /// Projects device pixels to the layer. It is the same for all of a layer's tiles, so that each
        /// pixel belongs to exactly one of them.
        to_layer: Mat3,
        /// Where in those coordinates a pixel's centre must fall for this tile to draw it.
        owned: Rect,
        /// Where in those coordinates the tile's corner is.
        corner: Vec2,
    },
}

/// One filter, in device pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum FilterStep {
    /// Along x, and then along y.
    Blur([BoxBlur; 2]),
    /// A moved, blurred and coloured copy of the alpha goes underneath.
    DropShadow(IVec2, [BoxBlur; 2], Color),
    /// Each cell takes the mean of its pixels.
    Mosaic(Cells),
    /// A blurred copy of what is bright is added.
    Bloom {
        /// Spreads the copy.
        blur: [BoxBlur; 2],
        /// A pixel's share in the copy rises from none, where its greatest channel is this, to all at 1.
        threshold: f32,
        /// What the copy is multiplied by.
        strength: f32,
    },
    /// Red, green and blue, not premultiplied, times a matrix and plus a number.
    Recolor(Mat3, f32),
    /// The user's shader.
    Effect(Box<EffectStep>),
    /// A mirror image goes underneath, cut and masked by the finish. The matrix is its own inverse.
    Reflect(Box<(DMat3, GroupEffect)>),
}

impl FilterStep {
    /// Moves the cells of its blur, for a surface that is measured from another origin.
    #[cfg(feature = "gpu")]
    pub(crate) fn with_cells_moved(mut self, offset: IVec2) -> Self {
        if let Self::Blur(blur) | Self::DropShadow(_, blur, _) | Self::Bloom { blur, .. } = &mut self {
            *blur = BoxBlur::moved(*blur, offset);
        }
        self
    }

    /// The pixels that `rect` affects (`direction` 1), or that affect it (-1), through all the filters.
    pub(crate) fn spread<S: Copy>(filters: &[Self], rect: PixelRect<S>, direction: i32) -> PixelRect<S> {
        let blurred = |rect: PixelRect<S>, blur: [BoxBlur; 2]| {
            let reach = IVec2::from(blur.map(BoxBlur::reach));
            PixelRect::new(rect.min - reach, rect.max + reach).translated(IVec2::ZERO)
        };
        let through = |rect: PixelRect<S>, filter: &Self| match *filter {
            _ if rect.is_empty() => rect,
            Self::Blur(blur) | Self::Bloom { blur, .. } => blurred(rect, blur),
            Self::Mosaic(cells) => cells.cover(rect),
            Self::DropShadow(offset, blur, _) => {
                // The copy is moved before it is blurred, so the surface needs room for it around the result.
                let unmoved = if direction < 0 { blurred(rect, blur) } else { rect };
                unmoved.union(blurred(rect.translated(offset * direction), blur))
            }
            Self::Recolor(..) => rect,
            Self::Effect(ref step) => step.spread(rect),
            Self::Reflect(ref step) => {
                // Only a perspective makes a pixel's image smaller than what filtering reads for it.
                let bleed = i32::from(step.0.x_axis.z != 0.0 || step.0.y_axis.z != 0.0);
                let image: PixelRect<S> = rect.inflated(bleed).transformed(&step.0);
                rect.union(image.inflated(bleed))
            }
        };
        if direction < 0 { filters.iter().rfold(rect, through) } else { filters.iter().fold(rect, through) }
    }
}

/// Multiplies by a gradient's alpha, and by nothing outside its rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Mask {
    /// Projects device pixels to the ramp's.
    pub to_local: Mat3,
    /// The gradient.
    pub ramp: Ramp,
}

/// A filtered copy of what is behind a group, which the group's own steps are drawn over.
#[derive(Clone, Debug, PartialEq)]
pub struct Backdrop {
    /// The pixels that may be read. Beyond its edges they are mirrored.
    pub source: DeviceRect,
    /// What is done to them.
    pub filters: Vec<FilterStep>,
    /// What the result is cut to.
    pub clip: Clip,
}

impl Backdrop {
    pub(crate) fn new(source: DeviceRect, mut filters: Vec<FilterStep>, clip: Clip) -> Self {
        for filter in &mut filters {
            if let FilterStep::Mosaic(cells) = filter {
                cells.edges = source;
            }
        }
        Self { source, filters, clip }
    }

    /// The pixels that `rect` affects or depends on. Mirroring at the edges turns a drop shadow's offset both ways.
    pub(crate) fn reach_of(&self, rect: DeviceRect) -> DeviceRect {
        let reach =
            FilterStep::spread(&self.filters, rect, 1).union(FilterStep::spread(&self.filters, rect, -1));
        // Another filter can read cells beyond the edges, whose mirror images are off the grid.
        let is_alone =
            self.filters.iter().filter(|filter| !matches!(filter, FilterStep::Recolor(..))).count() < 2;
        self.filters.iter().fold(reach, |reach, filter| match filter {
            FilterStep::Mosaic(cells) if !is_alone => reach.inflated(cells.size.max_element()),
            _ => reach,
        })
    }

    /// The pixels to filter for `area` to be right.
    pub(crate) fn input_for(&self, area: DeviceRect) -> DeviceRect {
        const FURTHEST: i32 = 512;
        FilterStep::spread(&self.filters, area, -1).intersection(self.source.inflated(FURTHEST)).union(area)
    }
}

/// What happens to a group's surface, in the order of the fields.
#[derive(Clone, Debug, PartialEq)]
pub struct GroupEffect {
    /// Goes in first.
    pub backdrop: Option<Backdrop>,
    /// Are applied after its steps.
    pub filters: Vec<FilterStep>,
    /// Multiplies the result.
    pub mask: Option<Mask>,
    /// Cuts it.
    pub clip: Clip,
    /// Multiplies it.
    pub opacity: f32,
    /// Mixes it with what is behind.
    pub blend: Blend,
}

impl GroupEffect {
    /// Only blends the surface.
    pub(crate) const PLAIN: Self = Self {
        backdrop: None,
        filters: Vec::new(),
        mask: None,
        clip: Clip { rect: DeviceRect::EVERYTHING, shapes: Vec::new() },
        opacity: 1.0,
        blend: Blend::Normal,
    };
}

/// One step in drawing the window image. Each `area` lies in the surface that it is drawn on.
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
    /// Draws steps on a transparent surface, and blends part of that.
    Group {
        /// The surface. Filters find transparency beyond it.
        surface: DeviceRect,
        /// The part to blend.
        area: DeviceRect,
        /// The steps.
        steps: Vec<CompositeStep<'a>>,
        /// What else happens.
        group_effect: &'a GroupEffect,
    },
    /// Blends a plain colour, exactly as a tile of that colour would be.
    Fill {
        /// The pixels to draw.
        area: DeviceRect,
        /// The colour.
        color: Color,
        /// What it is multiplied by.
        opacity: f32,
        /// What it is cut to.
        clips: &'a [ClipShape],
    },
}

impl CompositeStep<'_> {
    /// The pixels that the step touches.
    pub(crate) fn area(&self) -> DeviceRect {
        match self {
            Self::Tile { area, .. } | Self::Group { area, .. } | Self::Fill { area, .. } => *area,
        }
    }
}
