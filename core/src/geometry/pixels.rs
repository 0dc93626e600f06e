//! Whole-pixel rectangles, whose type names their coordinate system.

use std::marker::PhantomData;

use glam::{DMat3, DVec2, IVec2};

use super::projection::transformed_bounds;
use super::{Rect, Sides};

/// Rounds halves upwards, so that moving by whole pixels before or after rounding is the same.
pub fn snap(point: DVec2) -> DVec2 {
    (point + 0.5).floor()
}

/// Pixels at the window's scale, measured from the origin of a scroller's content, a promoted node
/// or a node's own box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpacePixels {}

/// The pixels that a layer is rastered in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerPixels {}

/// The pixels of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DevicePixels {}

/// Whole pixels in a coordinate space.
pub type SpaceRect = PixelRect<SpacePixels>;
/// Whole pixels in a layer.
pub type LayerRect = PixelRect<LayerPixels>;
/// Whole pixels in the window.
pub type DeviceRect = PixelRect<DevicePixels>;

/// Pixel coordinates are clamped to this, so that sums and differences fit in an `i32`.
const PIXEL_LIMIT: i32 = 1 << 29;

/// A rectangle of whole pixels in the coordinate system `S`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PixelRect<S> {
    /// The first pixel inside.
    pub min: IVec2,
    /// One past the last pixel inside.
    pub max: IVec2,
    system: PhantomData<S>,
}

impl<S: Copy> Default for PixelRect<S> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<S: Copy> PixelRect<S> {
    /// Covers nothing.
    pub const EMPTY: Self = Self::new(IVec2::ZERO, IVec2::ZERO);
    /// Covers every pixel.
    pub const EVERYTHING: Self = Self::new(IVec2::splat(-PIXEL_LIMIT), IVec2::splat(PIXEL_LIMIT));

    /// The rectangle between two corners.
    pub const fn new(min: IVec2, max: IVec2) -> Self {
        Self { min, max, system: PhantomData }
    }

    /// The rectangle of this size at the origin.
    pub const fn from_size(size: IVec2) -> Self {
        Self::new(IVec2::ZERO, size)
    }

    /// Rounds down by casts, since `floor` is a call on processors that a build cannot assume more of.
    #[inline]
    fn floor(point: DVec2) -> IVec2 {
        let whole = point.as_ivec2().clamp(Self::EVERYTHING.min, Self::EVERYTHING.max);
        (whole - IVec2::from(whole.as_dvec2().cmpgt(point))).max(Self::EVERYTHING.min)
    }

    /// Every pixel that the box from `min` to `max` touches.
    pub fn around(min: DVec2, max: DVec2) -> Self {
        Self::new(Self::floor(min), -Self::floor(-max))
    }

    /// Every pixel that `rect`, given in pixels, touches.
    pub fn around_rect(rect: Rect) -> Self {
        if rect.is_empty() { Self::EMPTY } else { Self::around(rect.min.as_dvec2(), rect.max.as_dvec2()) }
    }

    /// The box with each edge moved to the nearest pixel boundary.
    pub fn snapped(min: DVec2, max: DVec2) -> Self {
        Self::new(Self::floor(min + 0.5), Self::floor(max + 0.5))
    }

    /// Every pixel of another system that this rectangle touches after `matrix`.
    pub fn transformed<T: Copy>(self, matrix: &DMat3) -> PixelRect<T> {
        if self.is_empty() {
            return PixelRect::EMPTY;
        }
        let (min, max) = transformed_bounds(matrix, self.min.as_dvec2(), self.max.as_dvec2());
        if min.cmple(max).all() { PixelRect::around(min, max) } else { PixelRect::EMPTY }
    }

    /// The same numbers as a fractional rectangle.
    pub fn to_rect(self) -> Rect {
        Rect::new(self.min.as_vec2(), self.max.as_vec2())
    }

    /// The width and height.
    pub fn size(self) -> IVec2 {
        self.max - self.min
    }

    /// The number of pixels.
    pub fn area(self) -> u64 {
        if self.is_empty() { 0 } else { self.size().x as u64 * self.size().y as u64 }
    }

    /// Whether it has no pixels.
    pub fn is_empty(self) -> bool {
        self.min.x >= self.max.x || self.min.y >= self.max.y
    }

    /// Whether the two share a pixel.
    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// Whether every pixel of `other` is inside.
    pub fn contains(self, other: Self) -> bool {
        other.is_empty() || (self.min.cmple(other.min).all() && self.max.cmpge(other.max).all())
    }

    /// The shared pixels, or [`EMPTY`](Self::EMPTY).
    pub fn intersection(self, other: Self) -> Self {
        let shared = Self::new(self.min.max(other.min), self.max.min(other.max));
        if shared.is_empty() { Self::EMPTY } else { shared }
    }

    /// The smallest rectangle around the pixels of both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.min.min(other.min), self.max.max(other.max)),
        }
    }

    /// Moved by `offset`.
    pub fn translated(self, offset: IVec2) -> Self {
        let moved = |p: IVec2| p.saturating_add(offset).clamp(Self::EVERYTHING.min, Self::EVERYTHING.max);
        Self::new(moved(self.min), moved(self.max))
    }

    /// Grown by `amount` on every side. An empty rectangle stays empty.
    pub fn inflated(self, amount: i32) -> Self {
        if self.is_empty() {
            Self::EMPTY
        } else {
            Self::new(
                self.min.saturating_sub(IVec2::splat(amount)),
                self.max.saturating_add(IVec2::splat(amount)),
            )
            .translated(IVec2::ZERO)
        }
    }

    /// What is left when `other` is taken out: the strips above, below, left and right of it. Some may be empty.
    pub fn without(self, other: Self) -> [Self; 4] {
        let (min, max) = (other.min.max(self.min).min(self.max), other.max.max(self.min).min(self.max));
        [
            Self::new(self.min, self.max.with_y(min.y)),
            Self::new(self.min.with_y(max.y), self.max),
            Self::new(min.with_x(self.min.x), max.with_x(min.x)),
            Self::new(min.with_x(max.x), max.with_x(self.max.x)),
        ]
    }

    /// The column and row of each cell that it touches, in a grid of cells of this size.
    pub fn cells(self, cell_size: IVec2) -> impl Iterator<Item = IVec2> {
        let first = self.min.div_euclid(cell_size);
        let last = if self.is_empty() { first - 1 } else { (self.max - 1).div_euclid(cell_size) };
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }

    /// Shrunk by a number of pixels on each side.
    pub fn inset(self, by: Sides<i32>) -> Self {
        let min = self.min.saturating_add(IVec2::new(by.left, by.top)).min(self.max);
        Self::new(min, self.max.saturating_sub(IVec2::new(by.right, by.bottom)).max(min))
    }
}

/// The whole pixels that a line of this width takes. As in browsers, a hairline never vanishes.
pub fn line_pixels(width: f32) -> i32 {
    if width > 0.0 { ((width + 0.01).floor() as i32).clamp(1, PIXEL_LIMIT) } else { 0 }
}
