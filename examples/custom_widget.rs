//! A knob, written exactly as the built-in widgets are: `cargo run --example custom_widget`.

use tilepane::prelude::*;
use tilepane::{NumberRange, Request};

/// In degrees, clockwise from three o'clock.
const START: f32 = 135.0;
const SWEEP: f32 = 270.0;
const STEP: f32 = 0.05;

#[must_use]
struct Knob<'a>(Element, &'a mut f32);

/// Edits a level from 0 to 1. Drag it up or down, or use the arrow keys.
fn knob(level: &mut f32) -> Knob<'_> {
    Knob(Element::new(), level)
}

impl Styled for Knob<'_> {
    fn element(&mut self) -> &mut Element {
        &mut self.0
    }
}

impl Knob<'_> {
    #[track_caller]
    fn show(self, ui: &mut Ui) -> Response {
        let (Knob(element, level), theme) = (self, ui.theme());
        let element = element.defaults(|e| {
            let e = e.role(Role::Slider).draggable().focusable().cursor(Cursor::NsResize);
            e.size(72, 72).radius(36).hover(|s| s.background(theme.hover_tint))
        });
        element.show(ui, |ui| {
            let wanted = match ui.take_request() {
                Some(Request::SetNumber(number)) => number as f32,
                Some(Request::Increment) => *level + STEP,
                Some(Request::Decrement) => *level - STEP,
                _ if ui.key_pressed(Key::Up) || ui.key_pressed(Key::Right) => *level + STEP,
                _ if ui.key_pressed(Key::Down) || ui.key_pressed(Key::Left) => *level - STEP,
                _ => *level - ui.response().drag_delta().y / 200.0,
            };
            if wanted.is_finite() && wanted.clamp(0.0, 1.0) != *level {
                *level = wanted.clamp(0.0, 1.0);
                ui.mark_changed();
            }
            ui.set_value(format_args!("{:.0}%", *level * 100.0));
            ui.set_number_range(NumberRange {
                value: (*level).into(),
                min: 0.0,
                max: 1.0,
                step: STEP.into(),
            });
            let ink = if ui.is_disabled() { theme.disabled_text } else { theme.accent };
            ui.draw(|painter| {
                let (center, radius) = (painter.size() / 2.0, painter.size().min_element() / 2.0 - 8.0);
                let (pen, turned) = (shape::Stroke::round(5), SWEEP * *level);
                painter.stroke(shape::arc(center, radius, START, SWEEP), pen, theme.track);
                painter.stroke(shape::arc(center, radius, START, turned), pen, ink);
                let tip = Vec2::from_angle((START + turned).to_radians()) * radius;
                painter.stroke(
                    shape::line(center + tip * 0.2, center + tip * 0.65),
                    shape::Stroke::round(3),
                    ink,
                );
            });
        })
    }
}

pub(crate) fn view(levels: &mut [f32; 3], ui: &mut Ui) {
    row().grow(1).center().gap(24).show(ui, |ui| {
        for (name, level) in ["Bass", "Middle", "Treble"].into_iter().zip(levels) {
            column().width(84).align_items(Align::Center).show(ui, |ui| {
                knob(level).name(name).show(ui);
                label(format_args!("{name} {:.0}%", *level * 100.0)).show(ui)
            });
        }
    });
}

fn main() -> tilepane::Result<()> {
    App::new("Knobs").size(360, 160).run([0.7, 0.5, 0.25], view)
}
