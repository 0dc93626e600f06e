use std::fmt;
use std::time::Duration;

use glam::Vec2;

/// Any number that a style method accepts: `i32`, `u32`, `usize`, `f32` or `f64`.
pub trait Scalar: Copy {
    /// The number as an `f32`.
    fn to_f32(self) -> f32;
}

/// A distance: a bare number or [`px`] for logical pixels, [`percent`], or `Length::Auto`.
///
/// Those that come from the content are only for a width, a height, a basis or a grid's track.
///
/// ```
/// # use tilepane_core::{Element, Length, Styled, percent};
/// let panel = Element::new().width(percent(50)).min_width(200).margin_x(Length::Auto);
/// let bubble = Element::new().width(Length::FitContent);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Length {
    /// Left to the layout.
    #[default]
    Auto,
    /// Logical pixels.
    Px(f32),
    /// A share of the containing box, from 0 to 100.
    Percent(f32),
    /// As narrow as the content can be, with its text wrapped at every chance.
    MinContent,
    /// As wide as the content is without wrapping.
    MaxContent,
    /// As wide as the content, which wraps when there is no more room.
    FitContent,
    /// The same in a room of this many logical pixels. Made by [`fit_content`].
    FitContentIn(f32),
}

/// One bound on the size of a grid track.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrackSize {
    /// A length, or the size of the content.
    Length(Length),
    /// A share of the space that is left.
    Fraction(f32),
}

/// The size of a grid's column or row: a [`Length`], [`fr`] or [`minmax`].
///
/// ```
/// # use tilepane_core::{Element, Styled, fr, minmax, px};
/// let page = Element::new().columns([px(200).into(), minmax(120, fr(2)), fr(1)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    /// The least size.
    pub min: Length,
    /// The greatest size.
    pub max: TrackSize,
}

impl<T: Scalar> From<T> for Length {
    fn from(value: T) -> Self {
        Length::Px(value.to_f32())
    }
}

impl<T: Into<Length>> From<T> for Track {
    fn from(length: T) -> Self {
        let length = length.into();
        Track { min: length, max: TrackSize::Length(length) }
    }
}

macro_rules! scalars {
    ($($number:ty),*) => {$(
        impl Scalar for $number {
            #[inline]
            fn to_f32(self) -> f32 {
                self as f32
            }
        }
    )*};
}
scalars!(i32, u32, usize, f32, f64);

impl Length {
    /// The number inside, or else 0.
    #[inline]
    pub(crate) fn number(self) -> f32 {
        match self {
            Length::Px(value) | Length::Percent(value) | Length::FitContentIn(value) => value,
            _ => 0.0,
        }
    }

    /// Whether it is in pixels or a percentage.
    #[inline]
    pub fn is_definite(self) -> bool {
        matches!(self, Length::Px(_) | Length::Percent(_))
    }

    /// Whether it is one of the sizes that come from the content.
    #[inline]
    pub fn is_intrinsic(self) -> bool {
        !self.is_definite() && !matches!(self, Length::Auto)
    }

    /// In logical pixels, if it [is definite](Self::is_definite). A percentage is of `whole`.
    ///
    /// ```
    /// assert_eq!(tilepane_core::percent(25).resolve(200.0), Some(50.0));
    /// ```
    pub fn resolve(self, whole: f32) -> Option<f32> {
        match self {
            Length::Px(pixels) => Some(pixels),
            Length::Percent(percent) => Some(whole * percent / 100.0),
            _ => None,
        }
    }
}

/// A length in logical pixels.
pub fn px(value: impl Scalar) -> Length {
    Length::Px(value.to_f32())
}

/// A length as a share of the containing box: `percent(50)` is half.
pub fn percent(value: impl Scalar) -> Length {
    Length::Percent(value.to_f32())
}

/// As wide as the content, which wraps beyond `limit` logical pixels, like CSS's `fit-content()`.
///
/// ```
/// # use tilepane_core::{Element, Styled, fit_content, fr};
/// let form = Element::new().columns([fit_content(160).into(), fr(1)]);
/// ```
pub fn fit_content(limit: impl Scalar) -> Length {
    Length::FitContentIn(limit.to_f32())
}

/// A grid track that takes a share of the space left over, like CSS's `fr`.
pub fn fr(share: impl Scalar) -> Track {
    Track { min: Length::Auto, max: TrackSize::Fraction(share.to_f32()) }
}

/// A grid track between two sizes: `minmax(120, fr(1))`.
pub fn minmax(min: impl Into<Length>, max: impl Into<Track>) -> Track {
    Track { min: min.into(), max: max.into().max }
}

/// A duration in milliseconds. Negative and non-finite numbers give zero.
///
/// ```
/// # use tilepane_core::ms;
/// assert_eq!(ms(150), std::time::Duration::from_millis(150));
/// ```
pub fn ms(milliseconds: impl Scalar) -> Duration {
    Duration::try_from_secs_f64(f64::from(milliseconds.to_f32()) / 1000.0).unwrap_or_default()
}

/// A [`Length`] that can be interpolated: pixels plus a share of some size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Measure {
    pub(crate) px: f32,
    pub(crate) share: f32,
}

impl From<Length> for Measure {
    #[inline]
    fn from(length: Length) -> Self {
        match length {
            Length::Px(px) => Self { px, share: 0.0 },
            Length::Percent(percent) => Self { px: 0.0, share: percent / 100.0 },
            _ => Self::default(),
        }
    }
}

impl Measure {
    pub(crate) const CENTER: [Measure; 2] = [Measure { px: 0.0, share: 0.5 }; 2];

    /// An x and a y in a box of this size.
    pub fn point([x, y]: [Measure; 2], size: Vec2) -> Vec2 {
        Vec2::new(x.px, y.px) + Vec2::new(x.share, y.share) * size
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Length::Auto => f.write_str("auto"),
            Length::Px(px) => write!(f, "{px}"),
            Length::Percent(percent) => write!(f, "{percent}%"),
            Length::MinContent => f.write_str("min-content"),
            Length::MaxContent => f.write_str("max-content"),
            Length::FitContent => f.write_str("fit-content"),
            Length::FitContentIn(limit) => write!(f, "fit-content({limit})"),
        }
    }
}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.min, self.max) {
            (Length::Auto, TrackSize::Fraction(share)) => write!(f, "{share}fr"),
            (min, TrackSize::Fraction(share)) => write!(f, "minmax({min}, {share}fr)"),
            (min, TrackSize::Length(max)) if min == max => write!(f, "{min}"),
            (min, TrackSize::Length(max)) => write!(f, "minmax({min}, {max})"),
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The share was a percentage, which dividing has left a little out.
        let percent = (self.share * 1e4).round() / 100.0;
        match (self.px, percent) {
            (px, 0.0) => write!(f, "{px}"),
            (0.0, percent) => write!(f, "{percent}%"),
            (px, percent) => write!(f, "{percent}% + {px}"),
        }
    }
}
