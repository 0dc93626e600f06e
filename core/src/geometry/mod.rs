//! Rectangles in logical pixels, and whole-pixel rectangles whose type names their coordinate system.

mod rounded;

use std::marker::PhantomData;

use glam::{Affine2, DMat2, DMat3, DMat4, DVec2, IVec2, Mat2, Vec2, Vec4Swizzles};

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

/// What a 3D transform does to the plane z = 0, as seen on the screen.
pub fn flatten(matrix: &DMat4) -> DMat3 {
    DMat3::from_cols(matrix.x_axis.xyw(), matrix.y_axis.xyw(), matrix.w_axis.xyw())
}

/// Where a projective matrix takes a point. It is NaN if that is behind the eye.
pub fn project(matrix: &DMat3, point: DVec2) -> DVec2 {
    let moved = *matrix * point.extend(1.0);
    if moved.z > 0.0 { moved.truncate() / moved.z } else { DVec2::NAN }
}

/// The inverse, or a matrix that puts everything behind the eye if there is none.
pub fn invert(matrix: &DMat3) -> DMat3 {
    if matrix.determinant().abs() > 1e-12 { matrix.inverse() } else { DMat3::ZERO }
}

/// The bounds, after `matrix`, of the part of the box from `min` to `max` that is in front of the eye.
pub fn transformed_bounds(matrix: &DMat3, min: DVec2, max: DVec2) -> (DVec2, DVec2) {
    const NEAREST: f64 = 1e-7;
    let corners = [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
        .map(|corner| *matrix * corner.extend(1.0));
    let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for (index, &from) in corners.iter().enumerate() {
        let to = corners[(index + 1) % 4];
        let crossing = ((from.z >= NEAREST) != (to.z >= NEAREST))
            .then(|| from.lerp(to, (NEAREST - from.z) / (to.z - from.z)).with_z(NEAREST));
        for point in (from.z >= NEAREST).then_some(from).into_iter().chain(crossing) {
            (low, high) = (low.min(point.truncate() / point.z), high.max(point.truncate() / point.z));
        }
    }
    (low, high)
}

/// The most that a matrix lengthens any vector.
pub fn stretch(matrix: DMat2) -> f64 {
    let [a, b, c, d] = matrix.to_cols_array();
    (DVec2::new(a + d, b - c).length() + DVec2::new(a - d, b + c).length()) / 2.0
}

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

    fn clamped(min: DVec2, max: DVec2) -> Self {
        let clamp = |p: DVec2| p.as_ivec2().clamp(Self::EVERYTHING.min, Self::EVERYTHING.max);
        Self::new(clamp(min), clamp(max))
    }

    /// Every pixel that the box from `min` to `max` touches.
    pub fn around(min: DVec2, max: DVec2) -> Self {
        Self::clamped(min.floor(), max.ceil())
    }

    /// Every pixel that `rect`, given in pixels, touches.
    pub fn around_rect(rect: Rect) -> Self {
        if rect.is_empty() { Self::EMPTY } else { Self::around(rect.min.as_dvec2(), rect.max.as_dvec2()) }
    }

    /// The box with each edge moved to the nearest pixel boundary.
    pub fn snapped(min: DVec2, max: DVec2) -> Self {
        Self::clamped(snap(min), snap(max))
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
