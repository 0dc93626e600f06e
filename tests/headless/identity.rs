//! Stable identity, and state that dies with its node.

use std::cell::Cell;
use std::rc::Rc;

use tilepane::prelude::*;

use crate::support::{ShowEmpty, block, panic_message, window};

/// A button that counts its own clicks in private state.
#[track_caller]
fn counter(ui: &mut Ui, name: impl std::fmt::Display) {
    ui.scope(|ui| {
        let mut count = ui.state::<u32>();
        *count += u32::from(button(format_args!("{name} {}", *count)).show(ui).clicked());
    });
}

#[test]
fn a_widget_that_appears_above_a_field_does_not_take_its_focus() {
    let mut app = window((String::new(), String::new()), |(first, second), ui| {
        if !second.is_empty() {
            text_input(first).name("First").show(ui);
        }
        text_input(second).name("Second").show(ui);
    });
    app.get("Second").click();
    app.type_text("abc");
    assert_eq!(*app.state(), (String::new(), "abc".into()));
    assert!(app.get("Second").is_focused() && !app.get("First").is_focused());
}

#[test]
fn each_caller_of_a_scoped_helper_keeps_its_own_state() {
    let mut app = window(true, |both, ui| {
        if *both {
            counter(ui, "a");
        }
        counter(ui, "b");
    });
    app.get("b 0").click();
    *app.state_mut() = false;
    assert_eq!(app.get("b 1").rect().min, Vec2::ZERO, "a scope adds no box");
}

#[test]
fn keyed_state_follows_its_item_and_unkeyed_state_its_position() {
    let mut app = window(["x", "y"], |names, ui| {
        for name in *names {
            ui.keyed(name, |ui| counter(ui, format_args!("keyed {name}")));
            counter(ui, format_args!("plain {name}"));
        }
    });
    app.get("keyed x 0").click();
    app.get("plain x 0").click();
    app.state_mut().reverse();
    assert!(app.get("keyed x 1").rect().min.y > app.get("keyed y 0").rect().min.y);
    assert!(app.find("plain y 1").is_some() && app.find("plain x 0").is_some());
}

#[test]
fn equal_keys_are_reported_once_with_both_sites_and_both_widgets_work() {
    let first_line = line!() + 2;
    let mut app = window([0, 0], |clicks, ui| {
        clicks[0] += i32::from(button("One").key(1).show(ui).clicked());
        clicks[1] += i32::from(button("Two").key(1).show(ui).clicked());
    });
    app.get("One").click();
    app.get("Two").click();
    app.get("Two").click();
    assert_eq!(*app.state(), [1, 2]);
    let [warning] = app.warnings() else { panic!("{:?}", app.warnings()) };
    for line in [first_line, first_line + 1] {
        assert!(warning.contains(&format!("{}:{line}:", file!())), "{warning}");
    }
}

#[test]
fn state_is_dropped_with_its_node_and_starts_afresh() {
    let token = Rc::new(());
    let mut app = window(true, |shown, ui| {
        if *shown {
            column().show(ui, |ui| {
                ui.state_or(|| token.clone());
                counter(ui, "n");
            });
        }
    });
    app.get("n 0").click();
    assert_eq!(Rc::strong_count(&token), 2);
    *app.state_mut() = false;
    assert!(app.find("n 1").is_none());
    assert_eq!(Rc::strong_count(&token), 1);
    *app.state_mut() = true;
    app.get("n 0");
}

#[test]
fn an_early_return_after_a_click_destroys_nothing() {
    let mut app = window((), |(), ui| {
        if button("Leave").show(ui).clicked() {
            return;
        }
        counter(ui, "n");
        block("Ghost", 10, 10, Color::RED).exit(|s| s.opacity(0)).transition(ms(100)).empty(ui);
        scroll().name("List").height(100).show(ui, |ui| block("Tall", 50, 1000, Color::BLUE).empty(ui));
    });
    app.get("n 0").click();
    app.get("List").hover();
    app.scroll_by(0, 300);
    let scrolled = app.get("Tall").rect();
    app.get("Leave").click();
    assert!(app.find("n 1").is_some() && app.is_asleep());
    assert_eq!(app.get("Tall").rect(), scrolled);
}

#[test]
fn children_can_be_shown_while_state_is_held_but_it_cannot_be_held_twice() {
    let seen = Cell::new(0);
    let app = window((), |(), ui| {
        let mut outer = ui.state::<u32>();
        *outer = 5;
        column().show(ui, |ui| seen.set(*outer + *ui.state::<u32>()));
    });
    app.state();
    assert_eq!(seen.get(), 5);

    let twice = window((), |(), ui| drop((ui.state::<u32>(), ui.state::<u32>())));
    assert!(panic_message(|| _ = twice.state()).contains("`u32` state is already held"));
}
