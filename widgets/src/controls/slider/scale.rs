//! Where a slider's keys, its pointer and a screen reader take it.

use tilepane_core::Ui;
use tilepane_core::input::{Key, KeyPress};
use tilepane_core::semantics::{NumberRange, Request};

use super::stops::{Stops, distance};
use super::track::Track;
use crate::Number;
use crate::controls::number::closest;

/// The shares of the track that an arrow goes when there is no step, and that a page key goes.
const ARROW: f64 = 0.01;
const PAGE: f64 = 0.1;

/// Converts between values and shares of the track. The start may be above the end.
#[derive(Clone, Copy)]
pub(super) struct Scale<T> {
    start: T,
    end: T,
    step: Option<T>,
}

impl<T: Number> Scale<T> {
    pub(super) fn new(start: T, end: T) -> Self {
        Self { start, end, step: T::IS_WHOLE.then(|| T::from_f64(1.0)) }
    }

    pub(super) fn with_step(self, step: T) -> Self {
        Self { step: Some(step).filter(|step| step.to_f64().is_normal()).or(self.step), ..self }
    }

    fn stops(self) -> Option<Stops<T>> {
        Stops::new(self.start, self.end, self.step)
    }

    /// Where a key or a screen reader sends the enclosing slider, which is at `value`.
    pub(super) fn asked(self, ui: &mut Ui, track: Track, value: T) -> Option<T> {
        let right_to_left = track.is_mirrored(ui);
        ui.take_key(|press| self.after_key(press, value, right_to_left))
            .or_else(|| self.after_request(ui.take_request()?, value))
    }

    /// Where a thumb at `value` goes when it is dragged to `share`, if it moves at all.
    pub(super) fn dragged(self, value: T, share: f64) -> Option<T> {
        (share != self.share_of(value)).then(|| self.stops())?.map(|stops| stops.at(share))
    }

    pub(super) fn share_of(self, value: T) -> f64 {
        let share = distance(self.start, value) / distance(self.start, self.end);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    pub(super) fn describe(self, value: T) -> NumberRange {
        let [value, start, end] = [value, self.start, self.end].map(T::to_f64);
        let step = self.step.map_or(ARROW * (end - start), T::to_f64).abs();
        NumberRange { value, min: start.min(end), max: start.max(end), step }
    }

    /// The stop that is `share` of the track away, or the next one if that is further.
    fn moved(self, value: T, is_onwards: bool, share: f64) -> Option<T> {
        let stops = self.stops()?;
        let next = stops.next(value, is_onwards);
        if share == 0.0 {
            return Some(next);
        }
        let far = stops.at(self.share_of(value) + if is_onwards { share } else { -share });
        Some(if stops.is_before(next, far) == is_onwards { far } else { next })
    }

    fn stepped(self, value: T, is_onwards: bool) -> Option<T> {
        self.moved(value, is_onwards, if self.step.is_some() { 0.0 } else { ARROW })
    }

    fn after_request(self, request: Request, value: T) -> Option<T> {
        let number: Option<T> = match request {
            Request::Increment => return self.stepped(value, self.start <= self.end),
            Request::Decrement => return self.stepped(value, self.start > self.end),
            Request::SetNumber(number) => closest(number),
            Request::SetText(text) => text.trim().parse().ok().or_else(|| closest(text.trim().parse().ok()?)),
            _ => None,
        };
        Some(self.stops()?.nearest(number.filter(|number| number.to_f64().is_finite())?))
    }

    fn after_key(self, press: &KeyPress, value: T, right_to_left: bool) -> Option<T> {
        match press.key {
            _ if !press.mods.is_empty() => None,
            Key::Left | Key::Right => self.stepped(value, (press.key == Key::Right) != right_to_left),
            Key::Up | Key::Down => self.stepped(value, press.key == Key::Up),
            Key::PageUp | Key::PageDown => self.moved(value, press.key == Key::PageUp, PAGE),
            Key::Home => Some(self.stops()?.at(0.0)),
            Key::End => Some(self.stops()?.at(1.0)),
            _ => None,
        }
    }
}
