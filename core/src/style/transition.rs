use std::time::Duration;

use glam::Vec2;

use super::interpolate::Interpolate;

/// A spring has lost its swing by a factor of e to this power when its time is up.
const SPRING_DECAY: f32 = 7.0;
/// A spring that is interrupted this often in a row forgets its oldest motion.
const MOST_INTERRUPTIONS: u8 = 32;

/// How a transition, or a step between keyframes, spends its time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Easing {
    /// At one speed. It is the default for keyframes.
    Linear,
    /// Starting briskly, so that an interrupted transition does not seem to stall.
    #[default]
    Out,
    /// Ending briskly.
    In,
    /// Starting and ending gently.
    InOut,
    /// As a mass on a spring, with a bounce from 0 to 1. It keeps its speed when it is interrupted.
    Spring(f32),
}

impl Easing {
    /// The share of the way that is covered in a share of the time.
    pub(crate) fn apply(self, t: f32) -> f32 {
        match self {
            Easing::Linear => t,
            Easing::Out => 1.0 - (1.0 - t).powi(3),
            Easing::In => t.powi(3),
            Easing::InOut => t * t * (3.0 - 2.0 * t),
            Easing::Spring(_) => {
                let (decay, frequency) = (Vec2::splat(-SPRING_DECAY * t).exp().x, self.frequency());
                let swing = Vec2::from_angle(frequency * t);
                // What little is left at the end is spread over the run, so that it stops without a jump.
                1.0 - decay * (swing.x + SPRING_DECAY / frequency * swing.y) * (1.0 - t.powi(4))
            }
        }
    }

    /// A spring's angular frequency, over the whole of its time.
    fn frequency(self) -> f32 {
        let damping = if let Easing::Spring(bounce) = self { (1.0 - bounce).clamp(0.1, 0.9999) } else { 1.0 };
        SPRING_DECAY * (1.0 - damping * damping).sqrt() / damping
    }

    /// The furthest share of the way that it reaches.
    pub(crate) fn peak(self) -> f32 {
        if !matches!(self, Easing::Spring(_)) {
            return 1.0;
        }
        let first_swing = -SPRING_DECAY * std::f32::consts::PI / self.frequency();
        1.0 + Vec2::splat(first_swing).exp().x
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
    /// Under a spring this goes on moving, which is what carries its speed over.
    from: Animated<T>,
    /// Where it started, and where it was heading then.
    origins: Vec<T>,

    to: T,
    start: Duration,
    duration: Duration,
    easing: Easing,
}

impl<T: Interpolate> Animated<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value, running: None }
    }

    /// Whether a transition is under way.
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// When the transition ends.
    pub(crate) fn end(&self) -> Option<Duration> {
        self.running.as_ref().map(|transition| transition.start.saturating_add(transition.duration))
    }

    /// The value that it is heading for, or has.
    pub(crate) fn target(&self) -> &T {
        self.running.as_ref().map_or(&self.value, |transition| &transition.to)
    }

    /// Values that bound those that it will have. They stay the same throughout a transition.
    pub(crate) fn extremes(&self) -> Vec<T> {
        self.running.as_ref().map_or_else(
            || vec![self.value.clone()],
            |transition| {
                let mut extremes = transition.origins.clone();
                let overshoots =
                    extremes.iter().map(|from| from.interpolate(&transition.to, transition.easing.peak()));
                extremes.extend(overshoots.chain([transition.to.clone()]).collect::<Vec<_>>());
                extremes
            },
        )
    }

    /// Heads for `target` from the present value, unless it is already heading there.
    pub(crate) fn retarget(&mut self, target: &T, now: Duration, duration: Duration, easing: Easing) {
        if self.target() == target {
            return;
        }
        let keeps_speed = matches!(easing, Easing::Spring(_));

        if duration.is_zero() || (self.value == *target && !(keeps_speed && self.is_running())) {
            return *self = Self::new(target.clone());
        }
        let mut from = std::mem::replace(self, Self::new(self.value.clone()));
        from.keep_latest(if keeps_speed { MOST_INTERRUPTIONS } else { 0 });
        let origins = if from.is_running() {
            vec![from.value.clone(), from.target().clone()]
        } else {
            vec![from.value.clone()]
        };
        self.running =
            Some(Box::new(Transition { from, origins, to: target.clone(), start: now, duration, easing }));
    }

    /// Stops all but this many of the transitions that run under each other.
    fn keep_latest(&mut self, count: u8) {
        match &mut self.running {
            Some(transition) if count > 0 => transition.from.keep_latest(count - 1),
            running => *running = None,
        }
    }

    /// Jumps to the end of any transition.
    fn finish(&mut self) {
        if let Some(transition) = self.running.take() {
            self.value = transition.to;
        }
    }

    pub(crate) fn advance(&mut self, now: Duration) {
        let Some(transition) = &mut self.running else { return };
        let progress = now.saturating_sub(transition.start).div_duration_f32(transition.duration);
        if progress >= 1.0 {
            self.finish();
        } else if progress > 0.0 {
            transition.from.advance(now);
            self.value = transition.from.value.interpolate(&transition.to, transition.easing.apply(progress));
        }
    }
}
