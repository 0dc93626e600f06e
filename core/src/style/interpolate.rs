use glam::Vec2;

use crate::Color;
use crate::geometry::Sides;
use crate::units::Measure;

/// A value that a transition can pass through.
pub trait Interpolate: Clone + PartialEq {
    /// The value a fraction `t` of the way to `to`. A spring takes `t` past 1.
    fn interpolate(&self, to: &Self, t: f32) -> Self;
}

impl Interpolate for f32 {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        self + (to - self) * t
    }
}

impl Interpolate for Vec2 {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        self + (to - self) * t
    }
}

impl Interpolate for Color {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        if self == to { *to } else { self.mix(*to, t.clamp(0.0, 1.0)) }
    }
}

impl Interpolate for Measure {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        Self { px: self.px.interpolate(&to.px, t), share: self.share.interpolate(&to.share, t) }
    }
}

impl<T: Interpolate, const N: usize> Interpolate for [T; N] {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        std::array::from_fn(|index| self[index].interpolate(&to[index], t))
    }
}

impl<T: Interpolate + Copy> Interpolate for Sides<T> {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        let [top, right, bottom, left] = self.to_array().interpolate(&to.to_array(), t);
        Self { top, right, bottom, left }
    }
}

/// An entry in a list of transform steps, filters or shadows.
pub trait ListItem: Clone + PartialEq {
    /// The entry of the same kind that does nothing.
    fn neutral(&self) -> Self;
    /// Like [`Interpolate::interpolate`], towards an entry of the same kind.
    fn towards(&self, to: &Self, t: f32) -> Self;
}

/// Entries pair up for as long as their kinds match. The rest fade out of one list and into the other.
impl<T: ListItem> Interpolate for Vec<T> {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        let paired = self.iter().zip(to).take_while(|(a, b)| a.neutral() == b.neutral());
        let mut list: Vec<T> = paired.map(|(a, b)| a.towards(b, t)).collect();
        let (leaving, coming) = (&self[list.len()..], &to[list.len()..]);
        list.extend(leaving.iter().map(|entry| entry.towards(&entry.neutral(), t)));
        list.extend(coming.iter().map(|entry| entry.neutral().towards(entry, t)));
        list
    }
}
