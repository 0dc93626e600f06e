use std::fmt::Display;
use std::ops::RangeInclusive;

use tilepane_core::input::{Key, KeyPress};
use tilepane_core::semantics::{NumberRange, Request};
use tilepane_core::style::{Align, Justify, Role};
use tilepane_core::{Color, Element, Interactive, Painted, Response, Styled, Ui};

use crate::{Theme, Themed, column, row};

const THUMB: f32 = 18.0;

/// A type of number that a [`slider`] can edit: any of the primitive ones up to 64 bits.
pub trait Number: Copy + PartialEq + Display {
    /// Whether it has no fractions.
    const IS_WHOLE: bool;
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
    /// The number for an `f64` that is in range, and whole if it has to be.
    fn from_f64(value: f64) -> Self;
}

macro_rules! numbers {
    ($whole:literal: $($number:ty),*) => {$(
        impl Number for $number {
            const IS_WHOLE: bool = $whole;

            fn to_f64(self) -> f64 {
                self as f64
            }

            fn from_f64(value: f64) -> Self {
                value as Self
            }
        }
    )*};
}
numbers!(true: i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);
numbers!(false: f32, f64);

/// Chooses a number in a range. Made by [`slider`].
#[must_use = "a widget does nothing until `.show(ui)`"]
pub struct Slider<'a, T> {
    element: Element,
    value: &'a mut T,
    scale: Scale,
}

crate::styled!(Slider<'_, T>, T);

/// A slider that is dragged, clicked, or moved with the arrow, page, Home and End keys.
///
/// A value outside the range is shown at the nearer end, and left alone until the user moves it.
pub fn slider<T: Number>(value: &mut T, range: RangeInclusive<T>) -> Slider<'_, T> {
    let scale =
        Scale { start: range.start().to_f64(), end: range.end().to_f64(), step: T::IS_WHOLE.then_some(1.0) };
    Slider { element: Element::new(), value, scale }
}

/// Converts between values and shares of the track.
#[derive(Clone, Copy)]
struct Scale {
    start: f64,
    end: f64,
    step: Option<f64>,
}

impl Scale {
    fn share_of(self, value: f64) -> f64 {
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

    fn describe(self, value: f64) -> NumberRange {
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

/// From the thumb's centre to where it was grabbed.
#[derive(Default)]
struct Grip(f32);

impl<T: Number> Slider<'_, T> {
    /// Allows only multiples of `step` from the start of the range, and its end.
    pub fn step(mut self, step: T) -> Self {
        self.scale.step = Some(step.to_f64().abs()).filter(|step| step.is_normal()).or(self.scale.step);
        self
    }

    /// Declares the slider. Its response says whether the value [`changed`](Response::changed).
    #[track_caller]
    pub fn show(self, ui: &mut Ui) -> Response {
        let Self { element, value, scale } = self;
        let theme = ui.theme();
        let element = element.defaults(|e| {
            let e = e.role(Role::Slider).draggable().focusable().lend_states();
            e.min_width(2.0 * THUMB).justify_content(Justify::Center)
        });
        element.show(ui, |ui| {
            let (share, right_to_left) = (scale.share_of(value.to_f64()), ui.is_right_to_left());
            let moved_to = ui
                .take_key(|press| scale.after_key(press, share, right_to_left))
                .or_else(|| scale.after_request(ui.take_request()?, share))
                .or_else(|| dragged_to(ui, share, right_to_left));
            let new = moved_to.filter(|moved| *moved != share).map(|share| scale.value_at(share));
            if let Some(new) = new.filter(|new| new.is_finite()).map(T::from_f64).filter(|new| new != value) {
                *value = new;
                ui.mark_changed();
            }
            ui.set_value(*value);
            ui.set_number_range(scale.describe(value.to_f64()));
            track(ui, &theme, scale.share_of(value.to_f64()));
        })
    }
}

fn dragged_to(ui: &mut Ui, share: f64, right_to_left: bool) -> Option<f64> {
    let response = ui.response();
    let x = response.pointer().filter(|_| response.dragged())?.x;
    let area = ui.content_box();
    let x = if right_to_left { area.min.x + area.max.x - x } else { x };
    let (start, length) = (area.min.x + THUMB / 2.0, (area.width() - THUMB).max(1.0));
    let mut grip = ui.state::<Grip>();
    if response.drag_started() {
        // Taking hold of the thumb does not move it; pressing the track brings it there.
        let from_thumb = x - (start + length * share as f32);
        let on_thumb = from_thumb.abs() <= THUMB / 2.0;
        grip.0 = if on_thumb { from_thumb } else { 0.0 };
        if on_thumb {
            return None;
        }
    }
    Some(f64::from((x - grip.0 - start) / length))
}

fn track(ui: &mut Ui, theme: &Theme, share: f64) {
    // The bars take their lengths from the slider, so this alone says how long it would like to be.
    column().natural_width(160).show(ui, |_| ());
    row().align_items(Align::Center).padding_y(3).show(ui, |ui| {
        let bar = |share: f64, fill: Color| column().grow(share).height(4).radius(2).background(fill);
        bar(share, theme.accent)
            .margin_end(-3)
            .when_disabled(|s| s.background(theme.disabled_text))
            .show(ui, |_| ());
        let thumb = column().relative().size(THUMB, THUMB).shrink(0).radius(THUMB);
        let thumb = thumb.background(theme.surface).border(2, theme.accent);
        thumb
            .hover(|s| s.outline(4, 0, theme.accent.with_alpha(0.18)))
            .pressed(|s| s.background(theme.accent).outline(4, 0, theme.accent.with_alpha(0.28)))
            .keyboard_focused(|s| theme.focus_ring(s))
            .when_disabled(|s| s.border_color(theme.disabled_text))
            .show(ui, |_| ());
        bar(1.0 - share, theme.track)
            .margin_start(-3)
            .when_disabled(|s| s.background(theme.border))
            .show(ui, |_| ());
    });
}
