use std::time::Duration;

use glam::{DVec2, FloatExt};

use super::look::{Look, Ring, Shadow, Transform};
use crate::Color;
use crate::geometry::{Sides, SpaceRect};

/// A value that a transition can pass through.
pub trait Interpolate: Copy + PartialEq {
    /// The value a fraction `t` of the way to `to`.
    fn interpolate(&self, to: &Self, t: f32) -> Self;
}

impl Interpolate for f32 {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        if self == to { *to } else { FloatExt::lerp(*self, *to, t) }
    }
}

impl Interpolate for Color {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        if self == to { *to } else { self.mix(*to, t) }
    }
}

impl Interpolate for Transform {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        Self {
            translate: self.translate.lerp(to.translate, t),
            rotate: self.rotate.interpolate(&to.rotate, t),
            scale: self.scale.interpolate(&to.scale, t),
        }
    }
}

impl Interpolate for Look {
    fn interpolate(&self, to: &Self, t: f32) -> Self {
        let each = |a: [f32; 4], b: [f32; 4]| std::array::from_fn(|i| a[i].interpolate(&b[i], t));
        let [top, right, bottom, left] = each(self.border.to_array(), to.border.to_array());
        Self {
            background: self.background.interpolate(&to.background, t),
            border: Sides { top, right, bottom, left },
            border_color: self.border_color.interpolate(&to.border_color, t),
            radii: each(self.radii, to.radii),
            shadow: Shadow {
                offset: self.shadow.offset.lerp(to.shadow.offset, t),
                blur: self.shadow.blur.interpolate(&to.shadow.blur, t),
                color: self.shadow.color.interpolate(&to.shadow.color, t),
            },
            outline: Ring {
                width: self.outline.width.interpolate(&to.outline.width, t),
                offset: self.outline.offset.interpolate(&to.outline.offset, t),
                color: self.outline.color.interpolate(&to.outline.color, t),
            },
            color: self.color.interpolate(&to.color, t),
        }
    }
}

/// A style value, and the transition that it is in.
#[derive(Clone, Debug, Default)]
pub struct Animated<T> {
    /// The value in this frame.
    pub value: T,
    running: Option<Box<Transition<T>>>,
}

#[derive(Clone, Debug)]
struct Transition<T> {
    from: T,
    to: T,
    start: Duration,
    duration: Duration,
}

impl<T: Interpolate> Animated<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value, running: None }
    }

    /// Whether a transition is under way.
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The values that the transition runs between, or the value twice.
    pub fn ends(&self) -> (T, T) {
        self.running.as_ref().map_or((self.value, self.value), |transition| (transition.from, transition.to))
    }

    /// Heads for `target` from the present value, unless it is already heading there.
    pub(crate) fn retarget(&mut self, target: T, now: Duration, duration: Duration) {
        if self.ends().1 == target {
            return;
        }
        if duration.is_zero() || self.value == target {
            *self = Self::new(target);
        } else {
            self.running = Some(Box::new(Transition { from: self.value, to: target, start: now, duration }));
        }
    }

    pub(crate) fn advance(&mut self, now: Duration) {
        let Some(transition) = &self.running else { return };
        let progress = now.saturating_sub(transition.start).div_duration_f32(transition.duration);
        if progress >= 1.0 {
            *self = Self::new(transition.to);
        } else if progress > 0.0 {
            // Easing out starts briskly, so an interrupted transition does not seem to stall.
            self.value = transition.from.interpolate(&transition.to, 1.0 - (1.0 - progress).powi(3));
        }
    }
}

/// The range of transforms that a node has had or is heading for.
///
/// Layers are assigned against all of it, so moving within it changes no layer and rasters nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel {
    low: Transform,
    high: Transform,
    growths: u8,
}

impl Travel {
    /// A node that outgrows its range more often than this is assumed to go anywhere.
    const MOST_GROWTHS: u8 = 2;

    pub(crate) fn between(from: Transform, to: Transform) -> Self {
        Self { growths: 0, ..Self { low: from, high: from, growths: 0 }.including(to) }
    }

    pub(crate) fn including(self, t: Transform) -> Self {
        let Self { low, high, growths } = self;
        let low = Transform {
            translate: low.translate.min(t.translate),
            rotate: low.rotate.min(t.rotate),
            scale: low.scale.min(t.scale),
        };
        let high = Transform {
            translate: high.translate.max(t.translate),
            rotate: high.rotate.max(t.rotate),
            scale: high.scale.max(t.scale),
        };
        let grown = (low, high) != (self.low, self.high);
        if grown && growths <= Self::MOST_GROWTHS { Self { low, high, growths: growths + 1 } } else { self }
    }

    /// Everywhere that `rect` can be, in a box centred on `center`.
    pub fn sweep(&self, rect: SpaceRect, center: DVec2, pixel_scale: f64) -> SpaceRect {
        if self.growths > Self::MOST_GROWTHS {
            return SpaceRect::EVERYTHING;
        }
        let (mut rect, mut rotate) = (rect, self.low.rotate);
        if self.low.rotate != self.high.rotate {
            let radius =
                (rect.min.as_dvec2() - center).abs().max((rect.max.as_dvec2() - center).abs()).length();
            (rect, rotate) = (SpaceRect::around(center - radius, center + radius), 0.0);
        }
        let mut swept = SpaceRect::EMPTY;
        for translate in [self.low.translate, self.high.translate] {
            for scale in [self.low.scale, self.high.scale] {
                // A scale of exactly zero has empty bounds, which would leave its position out.
                let scale = if scale == 0.0 { 1e-3 } else { scale };
                let matrix = Transform { translate, rotate, scale }.matrix(center, pixel_scale);
                swept = swept.union(rect.transformed(&matrix));
            }
        }
        let resampled = self.low != Transform::IDENTITY || self.high != Transform::IDENTITY;
        swept.inflated(if resampled { 2 } else { 0 })
    }
}
