//! Fingers in windows that are zoomed, have a custom frame or own a modal one.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{ShowEmpty, block, top, window};

#[test]
fn a_finger_may_wobble_as_far_on_screen_at_any_zoom() {
    for (zoom, wobble, is_tap) in [(0.5, 18, true), (0.5, 22, false), (2.0, 4, true), (2.0, 6, false)] {
        let mut app = window(false, |clicked, ui| {
            *clicked |= block("Tile", 100, 100, Color::RED).clickable().empty(ui).clicked();
        })
        .zoom(zoom);
        app.get("Tile").touch(0).move_by(wobble, 0).up();
        assert_eq!(*app.state(), is_tap, "{zoom} {wobble}");
    }
}

fn framed() -> Harness<'static, (u32, bool)> {
    window((0, false), |(clicks, was_dragged), ui| {
        let bar =
            title_bar().title("Letter").show(ui, |ui| *clicks += u32::from(button("Run").show(ui).clicked()));
        *was_dragged |= bar.drag_started();
        scroll().grow(1).show(ui, |ui| {
            drag_region().name("Grip").height(100).shrink(0).show(ui, |_| ());
            block("Tall", 300, 900, Color::RED).empty(ui)
        });
    })
    .frame(WindowFrame::Custom)
}

#[test]
fn a_swipe_on_a_custom_frame_never_hands_the_mouse_to_the_system() {
    let mut app = framed();
    let placement = app.window().placement;
    app.get("Run").swipe(60, 0);
    assert_eq!(*app.state(), (0, false));
    app.move_pointer(200, 200);
    app.pointer_down();
    app.finger(0).down(200, 298).move_by(0, -20).up();
    app.get("Letter").swipe(60, 0);
    app.move_pointer(230, 230);
    app.pointer_up();
    assert_eq!(app.window().placement, placement);
}

#[test]
fn a_finger_scrolls_from_a_drag_region_and_from_the_window_s_edge() {
    let mut app = framed();
    let before = top(&mut app, "Tall");
    app.finger(0).down(200, 100).move_by(0, -20).up();
    app.finger(0).down(2, 200).move_by(0, -20).up();
    assert_eq!(top(&mut app, "Tall"), before - 40.0);
    app.move_pointer(2, 200);
    assert_eq!(app.cursor(), Cursor::WResize);
    app.tap_at(200, 200);
    app.tap_at(397, 3);
    assert!(app.is_closed());
}

#[test]
fn a_modal_window_takes_the_fingers_off_its_owner() {
    let mut app = window((false, 0, 0), |(is_asking, level, clicks), ui| {
        slider(level, 0..=100).name("Level").show(ui);
        *clicks += u32::from(button("Act").show(ui).clicked());
        if *is_asking {
            tilepane::prelude::window("Question").modal().show(ui, |_| ());
        }
    });
    app.get("Level").touch(0).move_by(40, 0);
    app.get("Act").touch(1);
    app.state_mut().0 = true;
    app.finger(0).move_by(40, 0);
    app.get("Act").tap();
    app.state_mut().0 = false;
    app.finger(0).move_by(40, 0).up();
    app.finger(1).hold().up();
    assert_eq!(*app.state(), (false, 0, 0));
    app.get("Act").tap();
    assert_eq!(app.state().2, 1);
}
