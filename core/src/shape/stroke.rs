use super::path::COORDINATE_LIMIT;
use crate::Scalar;

const LONGEST_PATTERN: usize = 6;

/// The ends of a stroke and of its dashes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cap {
    /// Flat, at the end point.
    #[default]
    Butt,
    /// Half a circle.
    Round,
    /// Flat, half the width beyond the end point.
    Square,
}

/// The corners of a stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Join {
    /// Sharp, up to [`Stroke::MITER_LIMIT`].
    #[default]
    Miter,
    /// Round.
    Round,
    /// Cut off.
    Bevel,
}

/// How an outline is stroked. A bare number is a width, with flat ends and sharp corners.
///
/// ```
/// # use tilepane_core::shape::{Cap, Stroke};
/// let dotted = Stroke::new(3).cap(Cap::Round).dashes([0, 6]);
/// assert_eq!(dotted.width, 3.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Stroke {
    /// The width in logical pixels.
    pub width: f32,
    /// The ends.
    pub cap: Cap,
    /// The corners.
    pub join: Join,
    pattern: [f32; LONGEST_PATTERN],
    pattern_length: u8,
    pub(super) dash_offset: f32,
}

impl Stroke {
    /// A sharp corner that would reach further than this many half-widths is cut off, as in SVG.
    pub const MITER_LIMIT: f32 = 4.0;

    /// A solid stroke with flat ends and sharp corners.
    pub fn new(width: impl Scalar) -> Self {
        Self {
            width: width.to_f32(),
            cap: Cap::Butt,
            join: Join::Miter,
            pattern: [0.0; LONGEST_PATTERN],
            pattern_length: 0,
            dash_offset: 0.0,
        }
    }

    /// A stroke with round ends and corners.
    pub fn round(width: impl Scalar) -> Self {
        Self::new(width).cap(Cap::Round).join(Join::Round)
    }

    /// Sets the ends.
    pub fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the corners.
    pub fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Sets the lengths of dashes and gaps in turn, up to six, like SVG's `stroke-dasharray`.
    pub fn dashes<const N: usize>(mut self, lengths: [impl Scalar; N]) -> Self {
        const { assert!(N <= LONGEST_PATTERN, "a dash pattern has at most six lengths") };
        self.pattern = std::array::from_fn(|index| lengths.get(index).map_or(0.0, |length| length.to_f32()));
        Self { pattern_length: N as u8, ..self }
    }

    /// Starts this far into the pattern of dashes.
    pub fn dash_offset(self, offset: impl Scalar) -> Self {
        Self { dash_offset: offset.to_f32(), ..self }
    }

    /// Whether it has no dashes.
    pub fn is_solid(&self) -> bool {
        self.pattern_length == 0
    }

    pub(super) fn pattern(&self) -> &[f32] {
        &self.pattern[..self.pattern_length.into()]
    }

    pub(crate) fn is_valid(&self) -> bool {
        let is_length = |length: &f32| (0.0..=COORDINATE_LIMIT).contains(length);
        is_length(&self.width) && self.pattern.iter().all(is_length) && self.dash_offset.is_finite()
    }
}

impl<T: Scalar> From<T> for Stroke {
    fn from(width: T) -> Self {
        Self::new(width)
    }
}
