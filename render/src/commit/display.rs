//! What a node draws, in device pixels from its own corner. Moving the node changes none of it.

use std::sync::Arc;

use tilepane_core::canvas::Marks;
use tilepane_core::geometry::{Rect, RoundedRect, Sides, SpacePixels, SpaceRect};
use tilepane_core::glam::Vec2;
use tilepane_core::style::Fill;
use tilepane_core::text::GlyphRun;
use tilepane_core::{Color, ExternalTexture, Image};

pub(crate) type Outline = RoundedRect<SpacePixels>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DisplayItem {
    /// Nothing is drawn outside these pixels.
    pub(crate) ink: SpaceRect,
    /// Rounded corners that cut it.
    pub(crate) corners: Option<Outline>,
    pub(crate) paint: Paint,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Paint {
    Box {
        outline: Outline,
        fill: Color,
        border: Sides<i32>,
        border_colors: Sides<Color>,
    },
    Gradient {
        outline: Outline,
        tile: SpaceRect,
        fill: Arc<Fill>,
        scale: f32,
    },
    Shadow {
        outline: Outline,
        sigma: f32,
        color: Color,
        hole: Outline,
        inset: bool,
    },
    Text(TextRun),
    Image {
        image: Image,
        rect: SpaceRect,
    },
    Texture {
        texture: ExternalTexture,
        rect: SpaceRect,
    },
    /// The colour is that of text that has none of its own.
    Marks {
        marks: Marks,
        scale: f32,
        color: Color,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TextRun {
    pub(crate) shaped: Arc<GlyphRun>,
    /// The left end of the baseline, which lies on a pixel boundary.
    pub(crate) origin: Vec2,
    pub(crate) scale: f32,
    pub(crate) color: Color,
}

impl TextRun {
    /// The pixels that ink in the line can touch, allowing for hinting.
    pub(crate) fn pixels(&self, ink: Rect) -> SpaceRect {
        SpaceRect::around_rect(ink.scaled(self.scale).translated(self.origin)).inflated(1)
    }
}
