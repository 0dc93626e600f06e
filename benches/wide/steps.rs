//! The windows that cases open, and what they do in them.

use tilepane::InputEvent;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::options::OPTIONS;

pub(crate) fn app<'v, S>(state: S, view: impl FnMut(&mut S, &mut Ui) + 'v) -> Harness<'v, S> {
    Harness::new(state, view).size(1600, 900).backend(OPTIONS.backend())
}

/// A harness whose view gets the number of the frame.
pub(crate) fn framed<'v, R>(mut view: impl FnMut(usize, &mut Ui) -> R + 'v) -> Harness<'v, usize> {
    app(0, move |frame, ui| _ = view(*frame, ui))
}

pub(crate) fn still<'v, R>(mut view: impl FnMut(&mut Ui) -> R + 'v) -> Harness<'v, usize> {
    framed(move |_, ui| view(ui))
}

pub(crate) fn at_4k<S>(app: Harness<S>) -> Harness<S> {
    app.size(1920, 1080).scale(2)
}

pub(crate) fn next_frame(app: &mut Harness<usize>, _: usize) {
    *app.state_mut() += 1;
}

pub(crate) fn tick<S>(app: &mut Harness<S>, _: usize) {
    app.advance(ms(16));
}

pub(crate) fn rest<S>(app: &mut Harness<S>, _: usize) {
    app.advance(ms(1000));
}

pub(crate) fn wheel<S>(app: &mut Harness<S>, i: usize) {
    app.send([
        InputEvent::PointerMoved(vec2(700.0, 400.0)),
        InputEvent::Wheel(vec2(0.0, if i % 40 < 20 { 60.0 } else { -60.0 })),
    ]);
}

/// Brings a good part of a window into view, with the pointer over no widget.
pub(crate) fn far_wheel<S>(app: &mut Harness<S>, i: usize) {
    let distance = if i % 32 < 16 { 260.0 } else { -260.0 };
    app.send([InputEvent::PointerMoved(vec2(1583.0, 400.0)), InputEvent::Wheel(vec2(0.0, distance))]);
}

pub(crate) fn narrow<S>(app: &mut Harness<S>, i: usize) {
    app.resize(1600 - 7 * (i % 60 + 1), 900);
}

pub(crate) fn key<S>(app: &mut Harness<S>, _: usize) {
    app.type_text("x");
}

pub(crate) fn focused<S>(mut app: Harness<S>) -> Harness<S> {
    app.click_at(20, 12);
    app
}
