//! Selecting text across widgets.

mod keys;
mod long_label;
mod pointer;
mod program;
mod random;
mod rows;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{InputEvent, PointerButton};

use crate::support::window;

/// A selectable column with a label for each text.
fn page(texts: &'static [&'static str]) -> Harness<'static, ()> {
    window((), move |(), ui| {
        column()
            .selectable()
            .padding(10)
            .gap(10)
            .show(ui, |ui| texts.iter().for_each(|text| _ = label(text).show(ui)));
    })
}

/// Just inside the left edge of a widget.
fn start_of<S>(app: &mut Harness<S>, name: &str) -> Vec2 {
    let rect = app.get(name).rect();
    vec2(rect.min.x + 1.0, rect.center().y)
}

fn end_of<S>(app: &mut Harness<S>, name: &str) -> Vec2 {
    let rect = app.get(name).rect();
    vec2(rect.max.x - 1.0, rect.center().y)
}

/// Presses, and moves without letting go.
fn sweep<S>(app: &mut Harness<S>, from: Vec2, to: Vec2) {
    app.move_pointer(from.x, from.y);
    app.pointer_down();
    app.move_pointer(to.x, to.y);
}

fn drag<S>(app: &mut Harness<S>, from: Vec2, to: Vec2) {
    sweep(app, from, to);
    app.pointer_up();
}

/// Drags from the start of one widget to the end of another.
fn drag_over<S>(app: &mut Harness<S>, first: &str, last: &str) {
    let (from, to) = (start_of(app, first), end_of(app, last));
    drag(app, from, to);
}

/// The last press of a click of this many, which is held.
fn press_times<S>(app: &mut Harness<S>, point: Vec2, times: u8) {
    let button = PointerButton::Primary;
    app.move_pointer(point.x, point.y);
    for count in 1..=times {
        app.send((count > 1).then_some(InputEvent::PointerUp(button)));
        app.send([InputEvent::PointerDown { button, count }]);
    }
}

fn copied<S>(app: &mut Harness<S>) -> String {
    app.set_clipboard("");
    app.press(Mods::COMMAND + Key::Char('c'));
    app.clipboard().unwrap_or_default()
}

fn rest<S>(app: &mut Harness<S>, frames: usize) {
    (0..frames).for_each(|_| app.advance(ms(16)));
}
