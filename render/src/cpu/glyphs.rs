//! Glyphs in their colour, ready to be blended.

use tilepane_core::geometry::LayerRect;
use tilepane_core::glam::IVec2;
use tilepane_core::text::{Fonts, GlyphBitmap, GlyphKey};
use tilepane_core::{Color, Lru};

use super::blend::{pack, scale};
use super::pixmap::{Pixmap, Target};
use crate::backend::{ClipShape, text_contrast};

const CACHE_BYTES: usize = 4 << 20;

struct Stamp {
    /// Measured from the pen, without the padding of `pixels`.
    ink: LayerRect,
    pixels: Pixmap,
}

pub(super) struct Glyphs {
    fonts: Fonts,
    stamps: Lru<(GlyphKey, Color), Option<Stamp>>,
    /// The pixel for each coverage, in the colour of the last stamp made.
    ramp: Option<(Color, Box<[u32; 256]>)>,
}

fn ramp(color: Color) -> Box<[u32; 256]> {
    let (contrast, full) = (text_contrast(color), color.premultiplied());
    let thickened = |coverage: f32| coverage + contrast * coverage * (1.0 - coverage);
    Box::new(std::array::from_fn(|level| pack(full * thickened(level as f32 / 255.0))))
}

impl Stamp {
    fn new(bitmap: &GlyphBitmap, ramp: &[u32; 256]) -> Self {
        let (size, alpha) = (bitmap.size.as_ivec2(), (ramp[255] >> 24) as u8);
        let mut pixels = Pixmap::for_stamp(size);
        let (width, stride) = (size.x as usize, pixels.size().x as usize);
        for y in 0..size.y as usize {
            let row = pixels.pixels_mut()[y * stride..][..width].iter_mut();
            if bitmap.colored {
                for (pixel, &[r, g, b, a]) in row.zip(&bitmap.data.as_chunks().0[y * width..]) {
                    *pixel = scale(pack(Color::rgba(r, g, b, a).premultiplied()), alpha);
                }
            } else {
                row.zip(&bitmap.data[y * width..])
                    .for_each(|(pixel, &coverage)| *pixel = ramp[usize::from(coverage)]);
            }
        }
        Self { ink: LayerRect::from_size(size).translated(bitmap.offset), pixels }
    }
}

impl Glyphs {
    pub(super) fn new(fonts: Fonts) -> Self {
        Self { fonts, stamps: Lru::new(CACHE_BYTES), ramp: None }
    }

    /// Draws the part of a glyph that is in `area`.
    pub(super) fn draw(
        &mut self,
        target: &mut Target,
        (key, color): (GlyphKey, Color),
        pen: IVec2,
        area: LayerRect,
        clips: &[ClipShape],
    ) {
        self.stamps.trim();
        let stamp = self.stamps.get_or_insert_with((key, color), || {
            self.ramp.take_if(|(last, _)| *last != color);
            let (_, ramp) = self.ramp.get_or_insert_with(|| (color, ramp(color)));
            let stamp = self.fonts.bitmap(key).map(|bitmap| Stamp::new(&bitmap, ramp));
            let bytes = stamp.as_ref().map_or(0, |stamp| size_of_val(stamp.pixels.pixels()));
            (stamp, bytes)
        });
        let Some(Stamp { ink, pixels }) = stamp else { return };
        let ink = ink.translated(pen);
        let padded = LayerRect::new(ink.min, ink.min + pixels.size());
        if clips.is_empty() && !ink.is_empty() && area.contains(ink) && target.rect().contains(padded) {
            target.stamp(pixels, ink.min);
        } else {
            target.copy(area.intersection(ink), clips, u8::MAX, pixels, ink.min);
        }
    }
}
