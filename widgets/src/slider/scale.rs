use tilepane_core::Ui;
use tilepane_core::input::{Key, KeyPress};
use tilepane_core::semantics::{NumberRange, Request};

use crate::Number;

/// Converts between values and shares of the track.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    start: f64,
    end: f64,
    step: Option<f64>,
}

impl Scale {
    pub(super) fn new<T: Number>(start: T, end: T) -> Self {
        Self { start: start.to_f64(), end: end.to_f64(), step: T::IS_WHOLE.then_some(1.0) }
    }

    pub(super) fn with_step(self, step: impl Number) -> Self {
        Self { step: Some(step.to_f64().abs()).filter(|step| step.is_normal()).or(self.step), ..self }
    }

    /// Where a key or a screen reader sends the enclosing slider, which is at `share`.
    pub(super) fn asked(self, ui: &mut Ui, share: f64) -> Option<f64> {
        let right_to_left = ui.is_right_to_left();
        ui.take_key(|press| self.after_key(press, share, right_to_left))
            .or_else(|| self.after_request(ui.take_request()?, share))
    }

    /// The number for a thumb that goes from one share to another, if it moves at all.
    pub(super) fn moved<T: Number>(self, from: f64, to: f64) -> Option<T> {
        Some(self.value_at(to)).filter(|value| from != to && value.is_finite()).map(T::from_f64)
    }

    pub(super) fn share_of(self, value: f64) -> f64 {
        let share = (value - self.start) / (self.end - self.start);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }

    fn value_at(self, share: f64) -> f64 {
        let span = self.end - self.start;
        if share <= 0.0 || share >= 1.0 || span == 0.0 {
            return if share >= 1.0 { self.end } else { self.start };
        }
        let offset = self.step.map_or(span * share, |step| (span * share / step).round() * step);
        // Drops digits that no pointer could mean, and sums such as 0.30000000000000004.
        let finest = self.step.map_or(span.abs() / 1e3, |step| step / 1e6);
        let precision = 10f64.powf((-finest.log10().floor()).max(0.0));
        (((self.start + offset) * precision).round() / precision)
            .max(self.start.min(self.end))
            .min(self.start.max(self.end))
            + 0.0
    }

    /// One step, as a share of the track.
    fn small(self) -> f64 {
        self.step.map_or(0.01, |step| step / (self.end - self.start).abs())
    }

    pub(super) fn describe(self, value: f64) -> NumberRange {
        let step = self.step.unwrap_or(self.small() * (self.end - self.start).abs());
        NumberRange { value, min: self.start.min(self.end), max: self.start.max(self.end), step }
    }

    fn after_request(self, request: Request, share: f64) -> Option<f64> {
        let up = self.small().copysign(self.end - self.start);
        match request {
            Request::SetNumber(number) => number.is_finite().then(|| self.share_of(number)),
            Request::SetText(text) => {
                self.after_request(Request::SetNumber(text.trim().parse().ok()?), share)
            }
            Request::Increment => Some(share + up),
            Request::Decrement => Some(share - up),
            _ => None,
        }
    }

    fn after_key(self, press: &KeyPress, share: f64, right_to_left: bool) -> Option<f64> {
        let small = self.small();
        match press.key {
            _ if !press.mods.is_empty() => None,
            Key::Left | Key::Right if (press.key == Key::Right) != right_to_left => Some(share + small),
            Key::Left | Key::Right | Key::Down => Some(share - small),
            Key::Up => Some(share + small),
            Key::PageDown => Some(share - small.max(0.1)),
            Key::PageUp => Some(share + small.max(0.1)),
            Key::Home => Some(0.0),
            Key::End => Some(1.0),
            _ => None,
        }
    }
}
