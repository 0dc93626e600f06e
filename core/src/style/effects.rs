//! What is done to a subtree as a whole, after it is drawn.

use super::gradient::Fill;
use super::layout::Side;
use crate::units::Measure;

/// How a subtree's colours mix with what is behind it in its stacking context, like CSS's `mix-blend-mode`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Blend {
    /// Covers it.
    #[default]
    Normal,
    /// Darkens, as inks do.
    Multiply,
    /// Lightens, as lights do.
    Screen,
    /// Multiplies where the backdrop is dark, and screens where it is light.
    Overlay,
    /// Takes the darker of each channel.
    Darken,
    /// Takes the lighter of each channel.
    Lighten,
    /// Brightens the backdrop.
    ColorDodge,
    /// Darkens the backdrop.
    ColorBurn,
    /// Multiplies where the subtree is dark, and screens where it is light.
    HardLight,
    /// A gentler hard light.
    SoftLight,
    /// Subtracts the darker from the lighter.
    Difference,
    /// A gentler difference.
    Exclusion,
    /// Takes only the subtree's hue.
    Hue,
    /// Takes only its saturation.
    Saturation,
    /// Takes its hue and saturation.
    Color,
    /// Takes only its lightness.
    Luminosity,
}

impl Blend {
    /// Every mode.
    pub const ALL: [Blend; 16] = {
        use Blend::*;
        [
            Normal, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight,
            Difference, Exclusion, Hue, Saturation, Color, Luminosity,
        ]
    };
}

/// The effects that do not animate. Few nodes have any.
#[derive(Clone, Debug, PartialEq)]
pub struct Effects {
    /// How it mixes with what is behind it.
    pub blend: Blend,
    /// Its alpha multiplies the subtree's.
    pub mask: Option<Fill>,
    /// The side and the gap of a mirror image.
    pub reflection: Option<(Side, f32)>,
    /// The mask of that image, laid on the box and mirrored with it.
    pub reflection_mask: Option<Fill>,
    /// The distance of the eye that its children are seen by.
    pub perspective: Option<f32>,
    /// The point that the eye is in front of.
    pub perspective_origin: [Measure; 2],
    /// Whether it asks for its children to keep their depth.
    pub preserve_3d: bool,
    /// Whether it vanishes while it faces away.
    pub backface_hidden: bool,
    /// Whether blending inside stops at it.
    pub isolate: bool,
    /// Whether it asks for a layer of its own.
    pub own_layer: bool,
}

impl Effects {
    /// No effect.
    pub const NONE: Self = Self {
        blend: Blend::Normal,
        mask: None,
        reflection: None,
        reflection_mask: None,
        perspective: None,
        perspective_origin: Measure::CENTER,
        preserve_3d: false,
        backface_hidden: false,
        isolate: false,
        own_layer: false,
    };
}

impl Default for Effects {
    fn default() -> Self {
        Self::NONE
    }
}
