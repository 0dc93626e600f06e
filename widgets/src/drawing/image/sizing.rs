//! How many pixels a picture is decoded to, and in which colours.

use tilepane_core::glam::{UVec2, Vec2};
use tilepane_core::{Color, ImageFit};

/// Leaves a 48-megapixel photo whole.
const MOST_RASTER_PIXELS: f32 = 50e6;
const MOST_VECTOR_PIXELS: f32 = 4096.0 * 4096.0;
const LONGEST_VECTOR_SIDE: f32 = 16_384.0;

/// What a file says of its picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Extent {
    pub(super) natural: Vec2,
    pub(super) is_vector: bool,
    pub(super) follows: Follows,
}

/// Which parts of the [`Palette`] a drawing uses.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Follows {
    pub(super) color: bool,
    pub(super) scheme: bool,
}

/// The text colour and the kind of theme around a picture.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Palette {
    pub(super) color: Color,
    pub(super) is_dark: bool,
}

/// All that tells apart the pixels which one file gives.
pub(super) type Variant = (UVec2, Palette);

impl Extent {
    pub(super) fn of_pixels(size: UVec2) -> Self {
        Self { natural: size.as_vec2(), is_vector: false, follows: Follows::default() }
    }
}

/// The smallest half, quarter and so on that covers `shown`. A box that is being resized seldom needs another.
pub(super) fn halved_to_cover(natural: Vec2, shown: Vec2) -> UVec2 {
    let mut size = natural.max(Vec2::ONE);
    while size.max_element() > 1.0
        && (size.cmpge(shown * 2.0).all() || size.element_product() > MOST_RASTER_PIXELS)
    {
        size = (size / 2.0).ceil();
    }
    size.as_uvec2()
}

/// The box that a picture is to fill.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Room {
    /// In device pixels. A side that waits for the picture to say how large it is, is zero.
    pub(super) size: UVec2,
    pub(super) fit: ImageFit,
    pub(super) pixel_scale: f32,
    pub(super) palette: Palette,
}

impl Room {
    pub(super) fn variant(self, extent: Extent) -> Variant {
        let color = if extent.follows.color { self.palette.color } else { Color::default() };
        (self.pixels_for(extent), Palette { color, is_dark: extent.follows.scheme && self.palette.is_dark })
    }

    pub(super) fn pixels_for(self, Extent { natural, is_vector, .. }: Extent) -> UVec2 {
        let shown = self.shown(natural);
        if is_vector {
            let excess = (shown.element_product() / MOST_VECTOR_PIXELS).sqrt();
            let excess = excess.max(shown.max_element() / LONGEST_VECTOR_SIDE).max(1.0);
            return (shown / excess).round().as_uvec2().max(UVec2::ONE);
        }
        halved_to_cover(natural, shown)
    }

    fn shown(self, natural: Vec2) -> Vec2 {
        let room = self.size.as_vec2();
        let zoom = room / natural;
        let shown = match self.fit {
            _ if self.size == UVec2::ZERO => natural * self.pixel_scale,
            _ if self.size.min_element() == 0 => natural * zoom.max_element(),
            ImageFit::Contain => natural * zoom.min_element(),
            ImageFit::Cover => natural * zoom.max_element(),
            ImageFit::Fill => room,
        };
        // Painting stretches a picture that is this close to its box.
        Vec2::select((shown - room).abs().cmplt(Vec2::splat(2.0)), room, shown)
    }
}
