//! A colour as the picker's controls hold it.

use color::{AlphaColor, Hwb, Rgba8, Srgb};
use tilepane_core::Color;

/// Hue, saturation, value and alpha, each from 0 to 1. A grey has no hue and black no saturation, so these
/// cannot always be had back from the colour.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Hsv {
    pub(super) hue: f32,
    pub(super) saturation: f32,
    pub(super) value: f32,
    pub(super) alpha: f32,
}

pub(super) fn from_library(color: AlphaColor<Srgb>) -> Color {
    let Rgba8 { r, g, b, a } = color.to_rgba8();
    Color::rgba(r, g, b, a)
}

impl Hsv {
    pub(super) fn pure(hue: f32) -> Color {
        Self { hue, saturation: 1.0, value: 1.0, alpha: 1.0 }.color()
    }

    pub(super) fn color(self) -> Color {
        let (white, black) = ((1.0 - self.saturation) * self.value, 1.0 - self.value);
        from_library(
            AlphaColor::<Hwb>::new([self.hue * 360.0, white * 100.0, black * 100.0, self.alpha]).convert(),
        )
    }

    /// Moves to `color`, and keeps whatever that does not decide.
    pub(super) fn follow(&mut self, color: Color) {
        let Color { r, g, b, a } = color;
        if self.color().a != a {
            self.alpha = f32::from(a) / 255.0;
        }
        if self.color() == color {
            return;
        }
        let (least, most) = (f32::from(r.min(g).min(b)), f32::from(r.max(g).max(b)));
        self.value = most / 255.0;
        if most > 0.0 {
            self.saturation = 1.0 - least / most;
        }
        if most > least {
            self.hue = AlphaColor::<Srgb>::from_rgb8(r, g, b).convert::<Hwb>().components[0] / 360.0;
        }
    }
}
