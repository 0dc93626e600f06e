//! Changing the number by dragging sideways.

use tilepane_core::Ui;
use tilepane_core::input::{Key, Mods};

use super::rules::Rules;
use crate::Number;
use crate::controls::cancelled_touch::is_touch_cancelled;

/// Without a speed, this much of a drag is one step.
const PIXELS_A_STEP: f64 = 4.0;
/// Makes up for the rounding of distances, so that a drag back to its start gives the number from before.
const SLACK: f64 = 1e-4;

/// A drag that is under way.
pub(super) struct Drag<T> {
    before: Option<T>,
    /// Its own count, which a program that rounds the value or stores it late cannot hold back.
    number: T,
    /// What the pointer has moved, but is too little to change the number.
    rest: f64,
}

impl<T: Number> Drag<T> {
    /// Answers the input of the enclosing frame, and gives the new value if there is one.
    pub(super) fn follow(
        drag: &mut Option<Self>,
        ui: &mut Ui,
        value: Option<T>,
        rules: &Rules<T>,
        speed: Option<f64>,
    ) -> Option<Option<T>> {
        let frame = ui.response();
        if frame.drag_started() {
            *drag = Some(Self { before: value, number: rules.start(value), rest: 0.0 });
        }
        let escape = ui.take_key(|press| (drag.is_some() && press.key == Key::Escape).then_some(()));
        if escape.is_some() || is_touch_cancelled(ui) {
            return drag.take().map(|drag| drag.before);
        }
        let forwards = if ui.is_right_to_left() { -1.0 } else { 1.0 };
        let moved = drag.as_mut().filter(|_| frame.dragged()).and_then(|drag| {
            let speed = speed.unwrap_or(rules.step.to_f64().abs() / PIXELS_A_STEP) * gear(ui.modifiers());
            drag.advance(f64::from(frame.drag_delta().x * forwards), speed, rules)
        });
        if drag.take_if(|_| !frame.is_dragging()).is_some() {
            ui.mark_submitted();
        }
        moved.map(Some)
    }

    fn advance(&mut self, pixels: f64, speed: f64, rules: &Rules<T>) -> Option<T> {
        let notch = notch(speed, rules);
        let size = notch.to_f64().abs();
        // What is left over from a coarser gear must not come out as many notches of this one.
        self.rest = self.rest.clamp(-size, size) + pixels * speed;
        let count = (self.rest / size + SLACK.copysign(self.rest)).trunc();
        self.rest -= count * size;
        (count != 0.0 && count.is_finite()).then(|| {
            self.number = rules.moved(self.number, notch, count);
            self.number
        })
    }
}

/// Shift is coarse, as it is with the keys of other widgets. Control is fine too, since window managers may take Alt.
fn gear(mods: Mods) -> f64 {
    match mods {
        _ if mods.intersects(Mods::ALT | Mods::COMMAND) => 0.1,
        _ if mods.contains(Mods::SHIFT) => 10.0,
        _ => 1.0,
    }
}

/// The least change that a drag makes: the step, or a power of ten if the drag is slower than that.
fn notch<T: Number>(speed: f64, rules: &Rules<T>) -> T {
    let reach = speed * PIXELS_A_STEP * (1.0 + SLACK);
    let decimals = if T::IS_WHOLE { Some(0) } else { rules.decimals };
    let exponent =
        (reach.log10().floor() as i32).max(decimals.map_or(f32::MIN_10_EXP, |most| -(most as i32)));
    let power = format!("1e{exponent}").parse().unwrap_or(1.0);
    if reach.max(power) >= rules.step.to_f64().abs() { rules.step } else { T::from_f64(power) }
}
