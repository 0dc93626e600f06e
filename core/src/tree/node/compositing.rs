//! A node's compositor values over time: transitions, springs and looping keyframes.

use std::sync::LazyLock;
use std::time::Duration;

use super::sharing::Usual;
use crate::style::{
    Animated, AnimationBounds, Easing, EffectSettings, Frames, Interpolate, Keyframes, Resolved, Stage,
    Transform,
};

/// The values that change how a subtree is composited, without painting it again.
#[derive(Clone, Debug)]
pub struct CompositorProperties {
    /// The opacity of the subtree as a group. A spring can take it out of range.
    opacity: Animated<f32>,
    /// The transform of the subtree.
    pub transform: Animated<Transform>,
    /// What is done to the subtree.
    pub filters: Animated<Vec<Stage>>,
    /// What is done to the pixels behind the box.
    pub backdrop: Animated<Vec<Stage>>,
    /// The magnification to raster at: the largest on the way while the transform animates.
    pub magnification: f32,
    /// When its keyframes began.
    looping_since: Option<Duration>,
    /// For how long its effects have read the time.
    pub effect_time: Duration,
    /// When that was last brought up to date, while it runs.
    last_tick: Option<Duration>,
}

impl Usual for CompositorProperties {
    fn usual() -> &'static Self {
        static STILL: LazyLock<CompositorProperties> = LazyLock::new(CompositorProperties::default);
        &STILL
    }
}

impl Usual for AnimationBounds {
    fn usual() -> &'static Self {
        static NONE: LazyLock<AnimationBounds> = LazyLock::new(AnimationBounds::default);
        &NONE
    }
}

impl Default for CompositorProperties {
    fn default() -> Self {
        Self {
            opacity: Animated::new(1.0),
            transform: Animated::default(),
            filters: Animated::default(),
            backdrop: Animated::default(),
            magnification: 1.0,
            looping_since: None,
            effect_time: Duration::ZERO,
            last_tick: None,
        }
    }
}

/// The transforms that bound a motion, and how far its filters spread.
#[derive(Default)]
pub(crate) struct Extremes {
    pub(crate) transforms: Vec<Transform>,
    pub(crate) spread: f32,
}

fn spread<'a>(lists: impl Iterator<Item = &'a Vec<Stage>>) -> f32 {
    lists.map(|filters| filters.iter().map(Stage::spread).sum()).fold(0.0, f32::max)
}

/// The timing of one frame.
struct Timing {
    now: Duration,
    duration: Duration,
    easing: Option<Easing>,
    /// How far through its period the loop is, from 0 to 1.
    phase: f32,
}

impl Timing {
    fn step<T: Interpolate>(&self, value: &mut Animated<T>, target: &T, frames: &Frames<T>) {
        if let Some(looped) = frames.at(self.phase, self.easing.unwrap_or(Easing::Linear)) {
            return *value = Animated::new(looped);
        }
        value.advance(self.now);
        value.retarget(target, self.now, self.duration, self.easing.unwrap_or_default());
    }
}

/// Values that bound the course of one that loops through `frames`, if there are any.
fn extremes<T: Interpolate>(value: &Animated<T>, frames: &Frames<T>) -> Vec<T> {
    let looped = frames.values();
    if looped.is_empty() { value.extremes() } else { looped }
}

impl CompositorProperties {
    /// The opacity of the subtree as a group.
    pub fn opacity(&self) -> f32 {
        self.opacity.value.clamp(0.0, 1.0)
    }

    /// Whether any value will differ in the next frame.
    pub fn is_running(&self) -> bool {
        self.is_moving() || self.last_tick.is_some()
    }

    /// The same, apart from the time that its effects read.
    pub(crate) fn is_moving(&self) -> bool {
        self.is_in_transition() || self.looping_since.is_some()
    }

    pub(crate) fn is_in_transition(&self) -> bool {
        self.opacity.is_running()
            || self.transform.is_running()
            || self.filters.is_running()
            || self.backdrop.is_running()
    }

    pub(crate) fn jump_to(&mut self, style: &Resolved) {
        self.opacity = Animated::new(style.opacity);
        self.transform = Animated::new(style.transform.clone());
        self.filters = Animated::new(style.filters.list.clone());
        self.backdrop = Animated::new(style.backdrop.list.clone());
    }

    /// Takes each value to its place in the loop if keyframes set it, and otherwise towards `style`.
    pub(crate) fn advance(
        &mut self,
        style: &Resolved,
        keyframes: &Keyframes,
        now: Duration,
        duration: Duration,
    ) -> Extremes {
        self.looping_since = (!keyframes.is_empty()).then(|| self.looping_since.unwrap_or(now));
        let phase = |since| now.saturating_sub(since).div_duration_f64(style.period).fract() as f32;
        let timing =
            Timing { now, duration, easing: style.easing, phase: self.looping_since.map_or(0.0, phase) };
        timing.step(&mut self.opacity, &style.opacity, &keyframes.opacity);
        timing.step(&mut self.backdrop, &style.backdrop.list, &keyframes.backdrop);
        timing.step(&mut self.transform, &style.transform, &keyframes.transform);
        timing.step(&mut self.filters, &style.filters.list, &keyframes.filters);
        let transforms = extremes(&self.transform, &keyframes.transform);
        self.magnification = transforms.iter().map(Transform::magnification).fold(0.0, f32::max);
        Extremes { transforms, spread: spread(extremes(&self.filters, &keyframes.filters).iter()) }
    }

    fn effects(&self) -> impl Iterator<Item = &EffectSettings> {
        self.filters
            .value
            .iter()
            .chain(&self.backdrop.value)
            .filter_map(|stage| Some(stage.effect()?.settings()))
    }

    pub(crate) fn reads_pointer(&self) -> bool {
        self.effects().any(|effect| effect.reads_pointer)
    }

    /// Runs the clock of its effects, if any reads it and it `may_run`. Says whether the time changed.
    pub(crate) fn tick(&mut self, now: Duration, may_run: bool) -> bool {
        let tick = (may_run && self.effects().any(|effect| effect.reads_time)).then_some(now);
        let last = std::mem::replace(&mut self.last_tick, tick);
        let passed = last.zip(tick).map_or(Duration::ZERO, |(last, now)| now.saturating_sub(last));
        self.effect_time += passed;
        !passed.is_zero()
    }

    /// What a coordinate space is worked out from.
    pub(crate) fn placing(&self) -> (Transform, f32, bool) {
        (self.transform.value.clone(), self.magnification, self.is_running())
    }

    /// What a group is drawn with.
    pub(crate) fn grouping(&self) -> (f32, Vec<Stage>, Vec<Stage>) {
        (self.opacity(), self.filters.value.clone(), self.backdrop.value.clone())
    }
}
