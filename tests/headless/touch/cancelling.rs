//! Touches that are taken away, or whose widgets are.

use tilepane::InputEvent;
use tilepane::prelude::*;

use crate::support::window;

#[test]
fn a_cancelled_touch_puts_back_what_it_dragged_and_a_mouse_keeps_it() {
    let start = (20, 10..=90, 5, Color::rgba(200, 100, 50, 128));
    let mut app = window(start.clone(), |(level, range, number, color), ui| {
        slider(level, 0..=100).name("Level").show(ui);
        range_slider(range, 0..=100).name("Range").show(ui);
        number_input(number).draggable().name("Number").show(ui);
        color_panel(color).show(ui);
    })
    .size(400, 500);
    for name in ["Level", "Range minimum", "Number", "Saturation and brightness", "Hue"] {
        app.get(name).touch(0).move_by(30, 0).move_by(10, 0);
        assert_ne!(*app.state(), start, "{name}");
        app.finger(0).cancel();
        assert_eq!(*app.state(), start, "{name}");
    }
    app.get("Level").hover();
    app.pointer_down();
    app.send([InputEvent::WindowFocus(false)]);
    assert_eq!(app.state().0, 50);
}

#[test]
fn a_pinch_that_starts_on_a_colour_square_leaves_the_colour() {
    let mut app = window(Color::RED, |color, ui| {
        pan_zoom().grow(1).show(ui, |ui| color_panel(color).show(ui));
    });
    let before = app.get("Saturation and brightness").rect().width();
    app.get("Saturation and brightness").pinch(1.5);
    assert!(app.get("Saturation and brightness").rect().width() > before);
    assert_eq!(*app.state(), Color::RED);
}

#[test]
fn a_cancelled_touch_puts_back_a_divider_and_a_column() {
    let mut app = window((), |(), ui| {
        splitter().grow(1).show(ui, |ui, pane| {
            if pane == Pane::First {
                table(1, [Column::new("A").width(60), Column::new("B").width(60)]).show(ui, |_, _| ());
            }
        });
    });
    for name in ["Width of A", "Resize"] {
        let before = app.get(name).rect();
        app.get(name).touch(0).move_by(30, 0);
        assert_ne!(app.get(name).rect(), before, "{name}");
        app.finger(0).cancel();
        assert_eq!(app.get(name).rect(), before, "{name}");
    }
}

#[test]
fn a_slider_that_its_own_value_disables_keeps_that_value() {
    let mut app = window(0, |level, ui| {
        let is_done = *level == 100;
        slider(level, 0..=100).name("Unlock").disabled(is_done).show(ui);
    });
    app.get("Unlock").touch(0).move_by(900, 0).move_by(1, 0).up();
    assert_eq!(*app.state(), 100);
}

#[test]
fn a_long_press_does_not_reach_through_a_dialog_that_has_opened_since() {
    let mut app = window((false, 0), |(open, held), ui| {
        *held += u32::from(button("Act").long_pressable().show(ui).long_pressed());
        if *open {
            dialog("Q").show(ui, |_| ());
        }
    });
    app.get("Act").touch(0);
    app.state_mut().0 = true;
    app.finger(0).hold().up();
    assert_eq!(app.state().1, 0);
}
