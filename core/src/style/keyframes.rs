//! A loop's keyframes, sorted by the value that they set.

use std::time::Duration;

use super::declaration::{Declaration, Property, States};
use super::{Easing, Interpolate, Resolved, Stage, Transform};

/// One value at offsets that rise from 0 to 1. It is empty if no keyframe sets that value.
#[derive(Debug)]
pub(crate) struct Frames<T>(Vec<(f32, T)>);

impl<T: Interpolate> Frames<T> {
    fn new(
        style: &Resolved,
        declarations: &[Declaration],
        sets_value: fn(&Property) -> bool,
        value: fn(Resolved) -> T,
    ) -> Self {
        let (mut frames, mut offset) = (Vec::<(f32, Resolved)>::new(), 0.0);
        for declaration in declarations.iter().filter(|declaration| declaration.condition == States::KEYFRAME)
        {
            match &declaration.property {
                Property::Keyframe(next) => offset = *next,
                property if sets_value(property) => {
                    if frames.last().is_none_or(|(last, _)| *last != offset) {
                        frames.push((offset, style.clone()));
                    }
                    frames.last_mut().into_iter().for_each(|(_, frame)| frame.apply(property, true));
                }
                _ => {}
            }
        }
        for end in [0.0, 1.0] {
            if !frames.is_empty() && frames.iter().all(|(offset, _)| *offset != end) {
                frames.push((end, style.clone()));
            }
        }
        frames.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(frames.into_iter().map(|(offset, frame)| (offset, value(frame))).collect())
    }

    pub(crate) fn at(&self, phase: f32, easing: Easing) -> Option<T> {
        let last = self.0.len().checked_sub(1)?;
        let next = self.0.partition_point(|(offset, _)| *offset <= phase).clamp(1, last);
        let ((start, from), (end, to)) = (&self.0[next - 1], &self.0[next]);
        let share = ((phase - start) / (end - start).max(f32::EPSILON)).clamp(0.0, 1.0);
        Some(from.interpolate(to, easing.apply(share)))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn values(&self) -> Vec<T> {
        self.0.iter().map(|(_, value)| value.clone()).collect()
    }
}

#[derive(Debug)]
pub(crate) struct Keyframes {
    period: Duration,
    pub(crate) easing: Easing,
    pub(crate) opacity: Frames<f32>,
    pub(crate) transform: Frames<Transform>,
    pub(crate) filters: Frames<Vec<Stage>>,
    pub(crate) backdrop: Frames<Vec<Stage>>,
}

impl Keyframes {
    pub(crate) fn new(style: &Resolved, declarations: &[Declaration]) -> Self {
        use Property as P;
        let sets_transform = |property: &P| {
            matches!(
                property,
                P::Translate(..) | P::Rotate(..) | P::Scale(_) | P::ClearSteps | P::Step(_) | P::Origin(_)
            )
        };
        let sets_filters = |property: &P| {
            matches!(property, P::ClearFilters(false) | P::Filter(false, _) | P::Effect(false, _))
        };
        let sets_backdrop = |property: &P| {
            matches!(property, P::ClearFilters(true) | P::Filter(true, _) | P::Effect(true, _))
        };
        Self {
            period: style.period,
            easing: style.easing.unwrap_or(Easing::Linear),
            opacity: Frames::new(style, declarations, |p| matches!(p, P::Opacity(_)), |frame| frame.opacity),
            transform: Frames::new(style, declarations, sets_transform, |frame| frame.transform),
            filters: Frames::new(style, declarations, sets_filters, |frame| frame.filters.list),
            backdrop: Frames::new(style, declarations, sets_backdrop, |frame| frame.backdrop.list),
        }
    }

    /// How far through its period the loop is after `elapsed`, from 0 to 1.
    pub(crate) fn phase(&self, elapsed: Duration) -> f32 {
        elapsed.div_duration_f64(self.period).fract() as f32
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.opacity.is_empty()
            && self.transform.is_empty()
            && self.filters.is_empty()
            && self.backdrop.is_empty()
    }
}
