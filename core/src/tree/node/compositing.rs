//! A node's compositor values over time: transitions, springs and looping keyframes.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use glam::Vec2;

use super::dirty::Dirty;
use super::sharing::Usual;
use super::slide::Slide;
use crate::style::{Animated, EffectSettings, Frames, Interpolate, Keyframes, Resolved, Stage, Transform};

/// The values that change how a subtree is composited, without painting it again. They hold all that
/// their animations need, so the compositor can advance a copy.
#[derive(Clone, Debug)]
pub struct CompositorProperties {
    /// The opacity of the subtree as a group. A spring can take it out of range.
    opacity: Animated<f32>,
    /// The transform of the subtree.
    pub transform: Animated<Transform>,
    /// The layout animation, whose offset adds to the transform.
    pub slide: Slide,
    /// What is done to the subtree.
    pub filters: Animated<Vec<Stage>>,
    /// What is done to the pixels behind the box.
    pub backdrop: Animated<Vec<Stage>>,
    /// The magnification to raster at: the largest on the way while the transform animates.
    pub magnification: f32,
    /// Its keyframes, and when they began.
    looping: Option<(Arc<Keyframes>, Duration)>,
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

impl Default for CompositorProperties {
    fn default() -> Self {
        Self {
            opacity: Animated::new(1.0),
            transform: Animated::default(),
            slide: Slide::default(),
            filters: Animated::default(),
            backdrop: Animated::default(),
            magnification: 1.0,
            looping: None,
            effect_time: Duration::ZERO,
            last_tick: None,
        }
    }
}

/// Values that bound the course of one that loops through `frames`, if there are any.
fn extremes<T: Interpolate>(value: &Animated<T>, frames: Option<&Frames<T>>) -> Vec<T> {
    frames.filter(|frames| !frames.is_empty()).map_or_else(|| value.extremes(), Frames::values)
}

/// Takes a value to its place in the loop if there are `frames` for it, and otherwise along its transition.
fn step<T: Interpolate>(
    value: &mut Animated<T>,
    looping: Option<&(Arc<Keyframes>, Duration)>,
    frames: fn(&Keyframes) -> &Frames<T>,
    now: Duration,
) {
    let looped = looping.and_then(|(keyframes, since)| {
        frames(keyframes).at(keyframes.phase(now.saturating_sub(*since)), keyframes.easing)
    });
    match looped {
        Some(looped) => *value = Animated::new(looped),
        None => value.advance(now),
    }
}

impl CompositorProperties {
    /// The opacity of the subtree as a group.
    pub fn opacity(&self) -> f32 {
        self.opacity.value.clamp(0.0, 1.0)
    }

    /// Whether any of its filters changes a pixel.
    pub fn is_filtered(&self) -> bool {
        self.filters.value.iter().any(Stage::has_effect)
    }

    /// Whether any value will differ in the next frame.
    pub fn is_running(&self) -> bool {
        self.is_style_running() || self.slide.is_running()
    }

    /// The same, leaving the layout animation aside.
    pub fn is_style_running(&self) -> bool {
        self.is_style_in_transition() || self.is_looping() || self.last_tick.is_some()
    }

    /// Whether it goes through keyframes, which never end.
    pub fn is_looping(&self) -> bool {
        self.looping.is_some()
    }

    /// Whether any value is on its way to another.
    pub fn is_in_transition(&self) -> bool {
        self.is_style_in_transition() || self.slide.is_running()
    }

    pub(crate) fn is_style_in_transition(&self) -> bool {
        self.opacity.is_running()
            || self.transform.is_running()
            || self.filters.is_running()
            || self.backdrop.is_running()
    }

    fn keyframes(&self) -> Option<&Keyframes> {
        self.looping.as_ref().map(|(keyframes, _)| &**keyframes)
    }

    /// Transforms that bound those that it will have.
    pub fn extreme_transforms(&self) -> Vec<Transform> {
        extremes(&self.transform, self.keyframes().map(|keyframes| &keyframes.transform))
    }

    /// The furthest that its filters will spread it, in logical pixels.
    pub fn spread(&self) -> f32 {
        let lists = extremes(&self.filters, self.keyframes().map(|keyframes| &keyframes.filters));
        lists.iter().map(|filters| filters.iter().map(Stage::spread).sum()).fold(0.0, f32::max)
    }

    /// Takes the transform away, as for the root of an export.
    pub fn straighten(&mut self) {
        (self.transform, self.slide, self.magnification) = (Animated::default(), Slide::default(), 1.0);
    }

    pub(crate) fn jump_to(&mut self, style: &Resolved) {
        self.opacity = Animated::new(style.opacity);
        self.transform = Animated::new(style.transform.clone());
        self.slide = Slide::default();
        self.filters = Animated::new(style.filters.list.clone());
        self.backdrop = Animated::new(style.backdrop.list.clone());
    }

    /// Loops the values that `keyframes` set, and heads for `style` with the others. Its effects' clock runs only if
    /// it `may_tick`.
    pub(crate) fn retarget(
        &mut self,
        style: &Resolved,
        keyframes: Keyframes,
        (now, duration): (Duration, Duration),
        may_tick: bool,
    ) {
        if style.layout_duration.is_zero() {
            self.slide = Slide::default();
        }
        let since = self.looping.take().map_or(now, |(_, since)| since);
        self.step(now);
        let easing = style.easing.unwrap_or_default();
        self.opacity.retarget(&style.opacity, now, duration, easing);
        self.transform.retarget(&style.transform, now, duration, easing);
        self.filters.retarget(&style.filters.list, now, duration, easing);
        self.backdrop.retarget(&style.backdrop.list, now, duration, easing);
        self.looping = (!keyframes.is_empty()).then(|| (Arc::new(keyframes), since));
        self.step(now);
        self.tick(now, may_tick);
    }

    fn step(&mut self, now: Duration) {
        let looping = self.looping.as_ref();
        step(&mut self.opacity, looping, |keyframes| &keyframes.opacity, now);
        step(&mut self.transform, looping, |keyframes| &keyframes.transform, now);
        step(&mut self.filters, looping, |keyframes| &keyframes.filters, now);
        step(&mut self.backdrop, looping, |keyframes| &keyframes.backdrop, now);
        self.slide.advance(now);
        self.magnification =
            self.extreme_transforms().iter().map(Transform::magnification).fold(0.0, f32::max);
    }

    /// Takes every animation to the time `now`, and says what that changed.
    pub fn advance(&mut self, now: Duration) -> Dirty {
        let old = self.values();
        self.step(now);
        // Motion that is reduced does not run, and so is never advanced.
        self.tick(now, true);
        self.changes_since(&old)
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

    /// Runs the clock of its effects, if any reads it and it `may_run`.
    fn tick(&mut self, now: Duration, may_run: bool) {
        let tick = (may_run && self.effects().any(|effect| effect.reads_time)).then_some(now);
        let last = std::mem::replace(&mut self.last_tick, tick);
        self.effect_time += last.zip(tick).map_or(Duration::ZERO, |(last, now)| now.saturating_sub(last));
    }

    pub(crate) fn values(&self) -> Values {
        Values {
            space: (self.transform.value.clone(), self.slide.offset, self.magnification, self.is_running()),
            stretch: self.slide.stretch,
            effect: (
                self.opacity(),
                self.filters.value.clone(),
                self.backdrop.value.clone(),
                self.effect_time,
            ),
        }
    }

    pub(crate) fn changes_since(&self, old: &Values) -> Dirty {
        let (new, mut dirty) = (self.values(), Dirty::empty());
        dirty.set(Dirty::SPACE, new.space != old.space);
        dirty.set(Dirty::PLACE | Dirty::PAINT, new.stretch != old.stretch);
        dirty.set(Dirty::EFFECT, new.effect != old.effect);
        dirty
    }
}

/// What a coordinate space and a group are worked out from.
pub(crate) struct Values {
    space: (Transform, Vec2, f32, bool),
    stretch: Vec2,
    effect: (f32, Vec<Stage>, Vec<Stage>, Duration),
}
