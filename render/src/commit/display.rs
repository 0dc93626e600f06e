//! What a node draws, in device pixels from its own corner. Moving the node changes none of it.

use std::sync::Arc;

use tilepane_core::canvas::Marks;
use tilepane_core::geometry::{Rect, RoundedRect, Sides, SpacePixels, SpaceRect};
use tilepane_core::glam::Vec2;
use tilepane_core::style::Fill;
use tilepane_core::text::GlyphRun;
use tilepane_core::{Color, ExternalTexture, Image, ImageFit};

pub(crate) type Outline = RoundedRect<SpacePixels>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DisplayItem {
    /// Nothing is drawn outside these pixels.
    pub(crate) ink: SpaceRect,
    /// Rounded corners that cut it.
    pub(crate) corners: Option<Outline>,
    pub(crate) paint: Paint,
    /// Whether it is a caret or a video's frame, which the compositor changes without the view.
    pub(crate) is_live: bool,
}

/// Where in a box its picture goes.
#[derive(Clone, Copy)]
pub(crate) struct PictureArea {
    pub(crate) content_box: SpaceRect,
    pub(crate) padding_box: Outline,
    pub(crate) fit: ImageFit,
}

impl DisplayItem {
    pub(crate) fn new(ink: SpaceRect, clip: Option<Outline>, paint: Paint) -> Self {
        let ink = clip.map_or(ink, |clip| ink.intersection(clip.rect));
        Self { ink, corners: clip.filter(Outline::is_rounded), paint, is_live: false }
    }
}

impl PictureArea {
    /// `None` if nothing of the picture shows.
    pub(crate) fn show(&self, image: &Image) -> Option<DisplayItem> {
        let (area, fit) = (self.content_box, self.fit);
        let (room, natural) = (area.size().as_vec2(), image.natural_size());
        if image.size().min_element() == 0 || (natural.min_element() == 0.0 && fit != ImageFit::Fill) {
            return None;
        }
        let size = match fit {
            ImageFit::Contain => natural * (room / natural).min_element(),
            ImageFit::Cover => natural * (room / natural).max_element(),
            ImageFit::Fill => room,
        };
        // Snapping the box can put it a pixel out of the image's proportions, which should not show.
        let size = Vec2::select((size - room).abs().cmplt(Vec2::splat(2.0)), room, size).as_dvec2();
        let corner = area.min.as_dvec2() + (room.as_dvec2() - size) / 2.0;
        let rect = SpaceRect::snapped(corner, corner + size);
        let item = DisplayItem::new(
            rect.intersection(area),
            Some(self.padding_box),
            Paint::Image { image: image.clone(), rect },
        );
        Some(item).filter(|item| !item.ink.is_empty())
    }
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
