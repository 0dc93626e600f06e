use glam::Vec4;

use crate::Scalar;

/// An sRGB colour with straight alpha.
///
/// ```
/// # use tilepane_core::Color;
/// assert_eq!(Color::hex(0x3366ff), Color::rgb(0x33, 0x66, 0xff));
/// assert_eq!(Color::BLACK.with_alpha(0.5), Color::rgba(0, 0, 0, 128));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is invisible and 255 is opaque.
    pub a: u8,
}

/// `#RRGGBB`, and the alpha unless it is opaque.
impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { r, g, b, a } = *self;
        write!(f, "#{r:02X}{g:02X}{b:02X}")?;
        if a == u8::MAX { Ok(()) } else { write!(f, "{a:02X}") }
    }
}

impl Color {
    /// Draws nothing.
    pub const TRANSPARENT: Color = Color::rgba(0, 0, 0, 0);
    /// `#000000`
    pub const BLACK: Color = Color::hex(0x000000);
    /// `#ffffff`
    pub const WHITE: Color = Color::hex(0xffffff);
    /// `#808080`
    pub const GRAY: Color = Color::hex(0x808080);
    /// `#ff0000`
    pub const RED: Color = Color::hex(0xff0000);
    /// `#00ff00`
    pub const GREEN: Color = Color::hex(0x00ff00);
    /// `#0000ff`
    pub const BLUE: Color = Color::hex(0x0000ff);
    /// `#ffff00`
    pub const YELLOW: Color = Color::hex(0xffff00);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A colour with alpha from 0 to 255.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with an alpha from 0 to 1.
    pub fn with_alpha(self, alpha: impl Scalar) -> Self {
        Self { a: (alpha.to_f32() * 255.0).round() as u8, ..self }
    }

    /// Whether drawing it changes anything.
    pub const fn is_visible(self) -> bool {
        self.a > 0
    }

    /// The colour a fraction `amount` of the way to `other`. Mixing with a transparent colour fades
    /// without going grey.
    pub fn mix(self, other: Self, amount: impl Scalar) -> Self {
        Self::from_premultiplied(self.premultiplied().lerp(other.premultiplied(), amount.to_f32()))
    }

    /// This colour drawn on top of `below`.
    pub fn over(self, below: Self) -> Self {
        let top = self.premultiplied();
        if self.is_visible() {
            Self::from_premultiplied(top + below.premultiplied() * (1.0 - top.w))
        } else {
            below
        }
    }

    /// WCAG's contrast ratio between two opaque colours, from 1 to 21. Text needs 4.5, and edges 3.
    pub fn contrast(self, other: Self) -> f32 {
        let linear = |channel: u8| match f32::from(channel) / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        };
        let [a, b] =
            [self, other].map(|c| 0.2126 * linear(c.r) + 0.7152 * linear(c.g) + 0.0722 * linear(c.b) + 0.05);
        a.max(b) / a.min(b)
    }

    /// The channels from 0 to 1, multiplied by alpha.
    pub fn premultiplied(self) -> Vec4 {
        let straight = Vec4::from(self.to_array().map(f32::from)) / 255.0;
        (straight.truncate() * straight.w).extend(straight.w)
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    fn from_premultiplied(color: Vec4) -> Self {
        if color.w <= 0.0 {
            return Self::TRANSPARENT;
        }
        let [r, g, b, a] =
            (color.truncate() / color.w).extend(color.w).to_array().map(|c| (c * 255.0).round() as u8);
        Self { r, g, b, a }
    }
}
