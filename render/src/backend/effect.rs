//! The user's shader, placed in the window.

use tilepane_core::geometry::{DeviceRect, PixelRect};
use tilepane_core::glam::{DMat3, IVec2, Vec2};
use tilepane_core::style::Effect;

/// One effect, in device pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct EffectStep {
    /// The shader and its values.
    pub effect: Effect,
    /// Projects the box's UV to device pixels.
    pub from_uv: DMat3,
    /// Nothing outside is read, and the result is transparent there.
    pub bounds: DeviceRect,
    /// How far from itself a pixel reads. `None` for anywhere in the bounds.
    pub reach: Option<IVec2>,
    /// Of the box, in logical pixels.
    pub size: Vec2,
    /// The window's scale.
    pub scale: f32,
    /// In seconds.
    pub time: f32,
    /// In UV, while it is over the box.
    pub pointer: Option<Vec2>,
}

impl EffectStep {
    /// `rect`, and the pixels that it affects or that affect it.
    pub(super) fn spread<S: Copy>(&self, rect: PixelRect<S>) -> PixelRect<S> {
        let bounds = PixelRect::new(self.bounds.min, self.bounds.max);
        let inside = rect.intersection(bounds);
        match self.reach {
            _ if inside.is_empty() => rect,
            Some(reach) => {
                rect.union(PixelRect::new(inside.min - reach, inside.max + reach).intersection(bounds))
            }
            None => rect.union(bounds),
        }
    }

    /// The pixels to shade for `surface`. They start at even coordinates, since derivatives are taken in pairs.
    #[cfg(feature = "gpu")]
    pub(crate) fn target_for(&self, surface: DeviceRect, longest_side: i32) -> Option<DeviceRect> {
        let area = self.bounds.intersection(surface);
        let corner = area.min & !1;
        (!area.is_empty()).then(|| DeviceRect::new(corner, area.max.min(corner + longest_side)))
    }
}
