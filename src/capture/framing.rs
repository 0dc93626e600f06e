//! The scale, margin and background of a picture, and the limits on its size.

use std::ops::RangeInclusive;

use tilepane_core::Color;
use tilepane_core::geometry::snap;
use tilepane_core::glam::{IVec2, Vec2};

use super::error::ExportError;

pub(crate) const LONGEST_SIDE: u32 = 16_384;
/// 256 MiB, which drawing holds about three times over.
const MOST_PIXELS: u64 = 8192 * 8192;
const SCALES: RangeInclusive<f32> = 0.01..=1000.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    pub(crate) scale: f32,
    pub(crate) margin: f32,
    pub(crate) background: Color,
    /// Whether the margin is measured from the pixels that were drawn, rather than from the box.
    pub(crate) crops_to_ink: bool,
}

impl Default for Framing {
    fn default() -> Self {
        Self { scale: 1.0, margin: 0.0, background: Color::TRANSPARENT, crops_to_ink: false }
    }
}

impl Framing {
    /// The size of the picture of a box, in pixels.
    pub(crate) fn pixels(&self, size: Vec2) -> Result<IVec2, ExportError> {
        self.check(size)?;
        let inner = snap(size.as_dvec2() * f64::from(self.scale));
        let pixels = (inner + 2.0 * f64::from(self.margin_pixels())).as_uvec2();
        if pixels.max_element() > LONGEST_SIDE || u64::from(pixels.x) * u64::from(pixels.y) > MOST_PIXELS {
            Err(ExportError::TooLarge { width: pixels.x, height: pixels.y })
        } else if inner.min_element() < 1.0 {
            Err(ExportError::Empty)
        } else {
            Ok(pixels.as_ivec2())
        }
    }

    /// Refuses numbers that no picture could have.
    fn check(&self, size: Vec2) -> Result<(), ExportError> {
        if !SCALES.contains(&self.scale) {
            return Err(ExportError::BadScale(self.scale));
        }
        let lengths = [("width", size.x), ("height", size.y), ("margin", self.margin)];
        let bad = lengths.into_iter().find(|(_, value)| !(0.0..=f32::MAX).contains(value));
        bad.map_or(Ok(()), |(what, value)| Err(ExportError::BadLength { what, value }))
    }

    pub(super) fn margin_pixels(&self) -> i32 {
        (self.margin * self.scale).round() as i32
    }
}
