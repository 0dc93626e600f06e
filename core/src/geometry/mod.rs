//! Rectangles in logical pixels, and whole-pixel rectangles whose type names their coordinate system.

mod pixels;
mod projection;
mod rounded;

use glam::{Affine2, Mat2, Vec2};

pub use pixels::{
    DevicePixels, DeviceRect, LayerPixels, LayerRect, PixelRect, SpacePixels, SpaceRect, line_pixels, snap,
};
pub use projection::{flatten, invert, project, stretch, transformed_bounds};
pub use rounded::RoundedRect;

/// One of the two directions of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Left to right.
    X,
    /// Top to bottom.
    Y,
}

impl Axis {
    /// Both axes.
    pub const BOTH: [Axis; 2] = [Axis::X, Axis::Y];

    /// The component of a vector that lies along this axis.
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// A value for each side of a box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sides<T> {
    /// The top side.
    pub top: T,
    /// The right side.
    pub right: T,
    /// The bottom side.
    pub bottom: T,
    /// The left side.
    pub left: T,
}

impl<T: Copy> Sides<T> {
    /// The same value on every side.
    pub const fn all(value: T) -> Self {
        Self { top: value, right: value, bottom: value, left: value }
    }

    /// Converts each side.
    pub fn map<U>(self, f: impl Fn(T) -> U) -> Sides<U> {
        Sides { top: f(self.top), right: f(self.right), bottom: f(self.bottom), left: f(self.left) }
    }

    /// The sides clockwise from the top.
    pub const fn to_array(self) -> [T; 4] {
        [self.top, self.right, self.bottom, self.left]
    }
}

/// A rectangle with fractional edges, in logical pixels unless its owner says otherwise.
///
/// ```
/// # use tilepane_core::{geometry::Rect, glam::vec2};
/// let rect = Rect::from_origin_size(vec2(10.0, 10.0), vec2(80.0, 20.0));
/// assert_eq!(rect.center(), vec2(50.0, 20.0));
/// assert!(rect.contains(rect.min) && !rect.contains(rect.max));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Contains nothing, and leaves any rectangle unchanged in a [`union`](Self::union).
    pub const NOTHING: Rect = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// Contains everything that can be drawn.
    pub const EVERYTHING: Rect = Rect { min: Vec2::splat(-1e9), max: Vec2::splat(1e9) };

    /// The rectangle between two corners.
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// The rectangle with this top left corner and size.
    pub fn from_origin_size(origin: Vec2, size: Vec2) -> Self {
        Self { min: origin, max: origin + size }
    }

    /// The width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The horizontal extent.
    pub fn width(self) -> f32 {
        self.max.x - self.min.x
    }

    /// The vertical extent.
    pub fn height(self) -> f32 {
        self.max.y - self.min.y
    }

    /// The middle point.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether the point is inside. The top and left edges are; the bottom and right are not.
    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// The part that both cover, which may be [empty](Self::is_empty).
    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// Moved by `offset`.
    pub fn translated(self, offset: Vec2) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    /// With both corners multiplied by `factor`.
    pub fn scaled(self, factor: f32) -> Self {
        Self::new(self.min * factor, self.max * factor)
    }

    /// Grown by `amount` on every side.
    pub fn inflated(self, amount: f32) -> Self {
        Self::new(self.min - amount, self.max + amount)
    }

    /// The smallest rectangle around this one after a transform.
    pub fn transformed(self, transform: Affine2) -> Self {
        if self.min.cmpgt(self.max).any() {
            return Self::NOTHING;
        }
        if transform.matrix2 == Mat2::IDENTITY {
            return self.translated(transform.translation);
        }
        let corners = [self.min, self.max, self.min.with_x(self.max.x), self.max.with_x(self.min.x)];
        corners
            .into_iter()
            .map(|corner| transform.transform_point2(corner))
            .fold(Self::NOTHING, |all, corner| all.union(Self::new(corner, corner)))
    }

    /// Shrunk by a distance on each side.
    pub fn inset(self, by: Sides<f32>) -> Self {
        Self::new(self.min + Vec2::new(by.left, by.top), self.max - Vec2::new(by.right, by.bottom))
    }
}
