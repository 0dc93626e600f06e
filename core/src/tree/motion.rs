//! A node's compositor values over time: transitions, springs and looping keyframes.

use std::time::Duration;

use crate::style::{Animated, Easing, Filter, Interpolate, Resolved, Transform};

/// The values that change how a subtree is composited, without painting it again.
#[derive(Clone, Debug)]
pub struct Motion {
    /// The opacity of the subtree as a group. A spring can take it out of range.
    opacity: Animated<f32>,
    /// The transform of the subtree.
    pub transform: Animated<Transform>,
    /// What is done to the subtree.
    pub filters: Animated<Vec<Filter>>,
    /// What is done to the pixels behind the box.
    pub backdrop: Animated<Vec<Filter>>,
    /// The magnification to raster at: the largest on the way while the transform animates.
    pub magnification: f32,
    /// When its keyframes began.
    looping_since: Option<Duration>,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            opacity: Animated::new(1.0),
            transform: Animated::default(),
            filters: Animated::default(),
            backdrop: Animated::default(),
            magnification: 1.0,
            looping_since: None,
        }
    }
}

/// The transforms that bound a motion, and how far its filters spread.
pub(super) struct Course {
    pub(super) transforms: Vec<Transform>,
    pub(super) spread: f32,
}

fn spread<'a>(lists: impl Iterator<Item = &'a Vec<Filter>>) -> f32 {
    lists.map(|filters| filters.iter().map(Filter::spread).sum()).fold(0.0, f32::max)
}

impl Motion {
    /// The opacity of the subtree as a group.
    pub fn opacity(&self) -> f32 {
        self.opacity.value.clamp(0.0, 1.0)
    }

    /// Whether any value will differ in the next frame.
    pub fn is_running(&self) -> bool {
        self.is_in_transition() || self.looping_since.is_some()
    }

    pub(super) fn is_in_transition(&self) -> bool {
        self.opacity.is_running()
            || self.transform.is_running()
            || self.filters.is_running()
            || self.backdrop.is_running()
    }

    pub(super) fn jump_to(&mut self, style: &Resolved) {
        self.opacity = Animated::new(style.opacity);
        self.transform = Animated::new(style.transform.clone());
        self.filters = Animated::new(style.filters.clone());
        self.backdrop = Animated::new(style.backdrop.clone());
    }

    pub(super) fn head_for(&mut self, style: &Resolved, now: Duration, duration: Duration) -> Course {
        fn head<T: Interpolate>(
            value: &mut Animated<T>,
            target: &T,
            now: Duration,
            duration: Duration,
            easing: Option<Easing>,
        ) {
            value.advance(now);
            value.retarget(target, now, duration, easing.unwrap_or_default());
        }
        self.looping_since = None;
        head(&mut self.opacity, &style.opacity, now, duration, style.easing);
        head(&mut self.transform, &style.transform, now, duration, style.easing);
        head(&mut self.filters, &style.filters, now, duration, style.easing);
        head(&mut self.backdrop, &style.backdrop, now, duration, style.easing);
        self.follow(Course {
            transforms: self.transform.extremes(),
            spread: spread(self.filters.extremes().iter()),
        })
    }

    /// Takes its place between `frames`, whose offsets rise from 0 to 1.
    pub(super) fn loop_through(
        &mut self,
        frames: &[(f32, Resolved)],
        now: Duration,
        period: Duration,
        easing: Easing,
    ) -> Course {
        let elapsed = now.saturating_sub(*self.looping_since.get_or_insert(now));
        let phase = elapsed.div_duration_f64(period).fract() as f32;
        let next = frames.partition_point(|(offset, _)| *offset <= phase).clamp(1, frames.len() - 1);
        let ((start, from), (end, to)) = (&frames[next - 1], &frames[next]);
        let t = easing.apply(((phase - start) / (end - start).max(f32::EPSILON)).clamp(0.0, 1.0));
        self.opacity = Animated::new(from.opacity.interpolate(&to.opacity, t));
        self.transform = Animated::new(from.transform.interpolate(&to.transform, t));
        self.filters = Animated::new(from.filters.interpolate(&to.filters, t));
        self.backdrop = Animated::new(from.backdrop.interpolate(&to.backdrop, t));
        let transforms = frames.iter().map(|(_, frame)| frame.transform.clone()).collect();
        self.follow(Course { transforms, spread: spread(frames.iter().map(|(_, frame)| &frame.filters)) })
    }

    fn follow(&mut self, course: Course) -> Course {
        self.magnification = course.transforms.iter().map(Transform::magnification).fold(0.0, f32::max);
        course
    }

    /// What a coordinate space is worked out from.
    pub(super) fn placing(&self) -> (Transform, f32, bool) {
        (self.transform.value.clone(), self.magnification, self.is_running())
    }

    /// What a group is drawn with.
    pub(super) fn grouping(&self) -> (f32, Vec<Filter>, Vec<Filter>) {
        (self.opacity(), self.filters.value.clone(), self.backdrop.value.clone())
    }
}
