//! Number inputs that are dragged.

use std::fmt::Debug;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::Number;

use super::{Adjust, input};
use crate::support::{assert_calm, window};

fn grab<S>(app: &mut Harness<S>) {
    app.move_pointer(100, 16);
    app.pointer_down();
}

/// Drags from where it was grabbed through these distances, with the modifiers, and expects these values.
#[track_caller]
fn assert_drags<T: Number + Debug>(start: T, adjust: Adjust<T>, moves: &[(Mods, i32, T)]) {
    let mut app = input(start, adjust);
    app.press(Key::Tab);
    grab(&mut app);
    for &(mods, distance, expected) in moves {
        app.hold(mods, |app| app.move_pointer(100 + distance, 16));
        assert_eq!(*app.state(), expected, "at {distance}");
    }
    app.pointer_up();
    assert_calm(&mut app);
}

#[test]
fn a_drag_steps_the_number_and_modifiers_change_gear_without_a_jump() {
    let (none, shift, alt) = (Mods::NONE, Mods::SHIFT, Mods::ALT);
    let moves = [(none, 2, 10), (none, 21, 15), (none, 0, 10), (shift, 8, 30), (alt, 28, 30), (alt, 48, 31)];
    assert_drags(10, |input| input.draggable(), &moves);
    let moves = [(none, 8, 0.3), (alt, 20, 0.33), (shift, 24, 1.33)];
    assert_drags(0.1_f32, |input| input.step(0.1).draggable(), &moves);
    assert_drags(0.0, |input| input.drag_speed(0.01), &[(none, 7, 0.07), (none, -13, -0.13)]);
    assert_drags(0.0, |input| input.step(0.1).decimals(1).draggable(), &[(alt, 20, 0.0), (alt, 40, 0.1)]);
}

#[test]
fn a_drag_stops_at_the_limits_and_turns_round_at_once() {
    let none = Mods::NONE;
    assert_drags(8, |input| input.range(0..=10).draggable(), &[(none, 200, 10), (none, 196, 9)]);
    assert_drags(u64::MAX - 3, |input| input.draggable(), &[(none, 4, u64::MAX - 2), (none, 80, u64::MAX)]);
    assert_drags(0, |input| input.drag_speed(f32::MAX), &[(none, 90, i64::MAX)]);
    assert_drags(f64::NAN, |input| input.draggable(), &[(none, -8, -2.0)]);
    assert_drags(5, |input| input.draggable().right_to_left(true), &[(none, -8, 7)]);
}

#[test]
fn escape_takes_a_drag_back_and_leaves_its_dialog_open() {
    let mut app = window((None, true, 0), |(value, is_open, submits): &mut (Option<i32>, _, _), ui| {
        let content = |ui: &mut Ui| {
            button("First").show(ui);
            *submits +=
                u32::from(number_input(value).draggable().suffix("px").name("X").show(ui).submitted());
        };
        *is_open &= !dialog("Move").show(ui, content).dismissed();
    });
    let input = app.get("X").rect();
    app.move_pointer(input.max.x + 4.0, input.center().y);
    app.pointer_down();
    app.move_pointer(input.max.x - 36.0, 0);
    assert_eq!((app.state().0, app.cursor()), (Some(-10), Cursor::EwResize));
    app.press(Key::Escape);
    app.move_pointer(0, 0);
    app.pointer_up();
    assert_eq!(*app.state(), (None, true, 0));
    app.get("X").drag_by(40, 0);
    app.get("X").drag_by(40, 0);
    assert_eq!(*app.state(), (Some(20), true, 2));
    app.press(Key::Escape);
    assert_eq!(*app.state(), (Some(20), false, 2));
}

#[test]
fn a_click_edits_the_text_until_enter_or_leaving() {
    let mut app = input(123, |input| input.draggable());
    app.get("Next").click();
    for leave in [Key::Enter, Key::Tab] {
        app.get("Amount").click();
        assert_eq!(app.cursor(), Cursor::Text);
        app.type_text("45");
        app.get("Amount").drag_by(-80, 0);
        assert_eq!((*app.state(), app.get("Amount").selection()), (45, Some(0..2)));
        app.press(leave);
        app.get("Amount").drag_by(20, 0);
        assert_eq!(*app.state(), 50);
    }
    app.type_text("x\t");
    app.get("Amount").drag_by(4, 0);
    assert!(*app.state() == 51 && !app.get("Amount").is_invalid(), "a drag drops refused text");
}

#[test]
fn a_program_that_rounds_the_value_does_not_hold_a_drag_back() {
    let mut app = window(0, |value, ui| {
        number_input(value).draggable().name("X").show(ui);
        *value -= *value % 5;
    });
    grab(&mut app);
    (1..=11).for_each(|step| app.move_pointer(100 + 4 * step, 16));
    assert_eq!(*app.state(), 10);
}
