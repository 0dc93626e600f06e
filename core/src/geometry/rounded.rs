use glam::{DVec2, IVec2, Vec2};

use super::{PixelRect, Sides};

/// A whole-pixel rectangle with elliptical corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundedRect<S> {
    /// The bounds.
    pub rect: PixelRect<S>,
    /// Each corner's horizontal and vertical radius, clockwise from the top left. A square corner has both zero.
    pub radii: [Vec2; 4],
}

impl<S: Copy> From<PixelRect<S>> for RoundedRect<S> {
    fn from(rect: PixelRect<S>) -> Self {
        Self { rect, radii: [Vec2::ZERO; 4] }
    }
}

fn square_if_flat(radius: Vec2) -> Vec2 {
    if radius.min_element() > 0.01 { radius } else { Vec2::ZERO }
}

impl<S: Copy> RoundedRect<S> {
    /// Rounds `rect`. As in CSS, if two corners of a side would overlap, all shrink in proportion.
    pub fn new(rect: PixelRect<S>, radii: [Vec2; 4]) -> Self {
        let [a, b, c, d] = radii.map(|radius| radius.max(Vec2::ZERO));
        let needed = Vec2::new((a.x + b.x).max(c.x + d.x), (a.y + d.y).max(b.y + c.y))
            .max(Vec2::splat(f32::MIN_POSITIVE));
        let factor = (rect.size().max(IVec2::ZERO).as_vec2() / needed).min_element().min(1.0);
        Self { rect, radii: [a, b, c, d].map(|radius| square_if_flat(radius * factor)) }
    }

    /// Whether any corner is round.
    pub fn is_rounded(&self) -> bool {
        self.radii != [Vec2::ZERO; 4]
    }

    /// How far any corner reaches along each axis, in whole pixels.
    pub fn corner_reach(&self) -> IVec2 {
        self.radii.into_iter().fold(Vec2::ZERO, Vec2::max).ceil().as_ivec2()
    }

    /// Moved by `offset`.
    pub fn translated(self, offset: IVec2) -> Self {
        Self { rect: self.rect.translated(offset), ..self }
    }

    /// The inner edge of a border of these widths. Its corners stay concentric with the outer ones.
    pub fn inset(self, by: Sides<i32>) -> Self {
        let taken = [(by.left, by.top), (by.right, by.top), (by.right, by.bottom), (by.left, by.bottom)];
        let radius =
            |corner: usize| square_if_flat(self.radii[corner] - IVec2::from(taken[corner]).as_vec2());
        Self { rect: self.rect.inset(by), radii: std::array::from_fn(radius) }
    }

    /// Grown by `amount` on every side. As for CSS's spread, the sharper a corner is, the less it grows.
    pub fn inflated(self, amount: i32) -> Self {
        let spread = amount as f32;
        let grow = |radius: f32| {
            radius + spread * if radius < spread { 1.0 + (radius / spread - 1.0).powi(3) } else { 1.0 }
        };
        let rect = self.rect.inflated(amount);
        Self::new(
            if rect.is_empty() { PixelRect::EMPTY } else { rect },
            self.radii.map(|radius| radius.map(grow)),
        )
    }

    /// Whether a corner cuts anything from `area`.
    pub fn corners_touch(&self, area: PixelRect<S>) -> bool {
        let PixelRect { min, max, .. } = self.rect;
        let corners = [min, IVec2::new(max.x, min.y), max, IVec2::new(min.x, max.y)];
        corners.into_iter().zip(self.radii).any(|(corner, radius)| {
            let reach = radius.ceil().as_ivec2();
            PixelRect::new(corner - reach, corner + reach).intersects(area)
        })
    }

    /// Whether the point is inside the outline.
    pub fn contains(&self, point: DVec2) -> bool {
        let (before, after) = (point - self.rect.min.as_dvec2(), self.rect.max.as_dvec2() - point);
        let depths = [before, before.with_x(after.x), after, after.with_x(before.x)];
        before.cmpge(DVec2::ZERO).all()
            && after.cmpgt(DVec2::ZERO).all()
            && depths
                .into_iter()
                .zip(self.radii.map(|radius| radius.as_dvec2()))
                .all(|(depth, radius)| !depth.cmplt(radius).all() || (1.0 - depth / radius).length() <= 1.0)
    }
}
