use tilepane_core::geometry::{Rect, SpaceRect, flatten};
use tilepane_core::glam::{DVec2, Vec2};
use tilepane_core::style::Transform;

/// The range of transforms and blurs that a node has had or is heading for.
///
/// Layers are assigned against all of it, so moving within it changes no layer and rasters nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AnimationBounds {
    low: Transform,
    high: Transform,
    /// How far its filters spread it, in logical pixels.
    spread: f32,
    growths: u8,
    /// The range of the offsets of its layout animation, in logical pixels.
    pub(crate) slide: Rect,
}

impl AnimationBounds {
    /// A node that outgrows its range more often than this is assumed to go anywhere.
    const MOST_GROWTHS: u8 = 2;

    pub(crate) fn at(transform: &Transform) -> Self {
        Self { low: transform.clone(), high: transform.clone(), ..Self::default() }
    }

    /// Widens it. Unless the node `is_new` to moving, that counts towards giving up.
    pub(crate) fn include<'a>(
        &mut self,
        transforms: impl Iterator<Item = &'a Transform>,
        spread: f32,
        is_new: bool,
    ) {
        if self.growths > Self::MOST_GROWTHS {
            return;
        }
        let before = self.clone();
        let Self { low, high, growths, .. } = self;
        for t in transforms {
            // Only the simple parts have a range. Anything else must stay as it is.
            if (&t.steps, t.origin) != (&low.steps, low.origin) || t.is_3d() {
                *growths = Self::MOST_GROWTHS + 1;
            }
            (low.translate, low.rotate, low.scale) =
                (low.translate.min(t.translate), low.rotate.min(t.rotate), low.scale.min(t.scale));
            (high.translate, high.rotate, high.scale) =
                (high.translate.max(t.translate), high.rotate.max(t.rotate), high.scale.max(t.scale));
        }
        self.spread = self.spread.max(spread);
        self.growths += u8::from(!is_new && *self != before);
    }

    /// How far it can take any point, in logical pixels, if all that it does is move the node as a whole.
    pub(crate) fn drift(&self) -> Option<f32> {
        let only_moves =
            |it: &Transform| Transform { translate: Default::default(), ..it.clone() }.is_identity();
        let is_plain = self.growths <= Self::MOST_GROWTHS && self.spread == 0.0;
        let slide = self.slide.max.max(-self.slide.min).max_element();
        (is_plain && only_moves(&self.low) && only_moves(&self.high))
            .then(|| self.low.translate.abs().max(self.high.translate.abs()).max_element() + slide)
    }

    /// Everywhere that `rect` can be, inside a node whose box is `own`.
    pub(crate) fn sweep(&self, rect: SpaceRect, own: SpaceRect, pixel_scale: f64) -> SpaceRect {
        if self.growths > Self::MOST_GROWTHS {
            return SpaceRect::EVERYTHING;
        }
        let place = |transform: &Transform| {
            flatten(&transform.matrix(own.min.as_dvec2(), own.size().as_dvec2(), pixel_scale))
        };
        let still = Transform { origin: self.low.origin, ..Transform::default() };
        let mut rect =
            rect.transformed(&place(&Transform { steps: self.low.steps.clone(), ..still.clone() }));
        let mut rotate = self.low.rotate;
        if self.low.rotate != self.high.rotate {
            let origin = place(&Transform { scale: 0.0, ..still.clone() }).transform_point2(DVec2::ZERO);
            let radius =
                (rect.min.as_dvec2() - origin).abs().max((rect.max.as_dvec2() - origin).abs()).length();
            (rect, rotate) = (SpaceRect::around(origin - radius, origin + radius), Default::default());
        }
        let mut swept = SpaceRect::EMPTY;
        for translate in [self.low.translate, self.high.translate] {
            for scale in [self.low.scale, self.high.scale] {
                // A scale of exactly zero has empty bounds, which would leave its position out.
                let scale = if scale == 0.0 { 1e-3 } else { scale };
                swept = swept.union(rect.transformed(&place(&Transform {
                    translate,
                    rotate,
                    scale,
                    ..still.clone()
                })));
            }
        }
        let resampled = !(self.low.is_identity() && self.high.is_identity());
        let largest = Vec2::new(self.low.magnification(), self.high.magnification()).max_element();
        // Blurs round their reach up, a little for each filter.
        let spread = if self.spread > 0.0 {
            (f64::from(self.spread * largest) * pixel_scale * 1.5 + 16.0).min(1e8) as i32
        } else {
            0
        };
        let swept = swept.inflated(spread + if resampled { 2 } else { 0 });
        if swept.is_empty() || self.slide == Rect::default() {
            return swept;
        }
        let [low, high] = [self.slide.min, self.slide.max].map(|offset| offset.as_dvec2() * pixel_scale);
        SpaceRect::around(swept.min.as_dvec2() + low - 1.0, swept.max.as_dvec2() + high + 1.0)
    }
}
