//! Touches in embedded and nested UIs.

use tilepane::prelude::*;
use tilepane::{Embedded, InputEvent, Touch, TouchPhase, nested};

use crate::support::{ShowEmpty, block, top, window};

#[test]
fn a_touch_is_the_ui_s_or_the_host_s_by_where_it_lands() {
    let mut ui =
        Embedded::new(0, |count, ui| *count += i32::from(button("Add").size(80, 30).show(ui).clicked()));
    ui.resize(400, 300, 1);
    let mut send = |id, phase, x| ui.input(InputEvent::Touch(Touch::new(id, phase, vec2(x, 15.0), ms(0))));
    assert!(send(0, TouchPhase::Down, 40.0) && !send(1, TouchPhase::Down, 300.0));
    assert!(!send(1, TouchPhase::Moved, 50.0) && !send(1, TouchPhase::Up, 50.0));
    assert!(send(0, TouchPhase::Up, 40.0));
    assert_eq!((*ui.state(), ui.wants_pointer()), (1, false));
}

#[derive(Default)]
struct Inner {
    clicks: u32,
    holds: u32,
    offset: f32,
    camera: Camera,
}

#[test]
fn a_nested_ui_competes_with_the_page_around_it() {
    let inner = Embedded::new(Inner::default(), |inner, ui| {
        let add = button("Add").long_pressable().size(300, 60).show(ui);
        (inner.clicks, inner.holds) =
            (inner.clicks + u32::from(add.clicked()), inner.holds + u32::from(add.long_pressed()));
        scroll().height(100).show(ui, |ui| {
            inner.offset = ui.scroll_offset().y;
            block("Tall", 200, 2000, Color::RED).empty(ui)
        });
        pan_zoom().camera(&mut inner.camera).height(100).show(ui, |_| ());
    });
    let mut app = window(inner, |inner, ui| {
        scroll().grow(1).show(ui, |ui| nested(inner).name("In").size(300, 900).shrink(0).show(ui));
    });
    app.tap_at(50, 30);
    app.finger(0).down(50, 30).hold().up();
    app.finger(0).down(50, 200);
    app.finger(1).down(100, 200).move_by(50, 0).up();
    app.finger(0).up();
    app.finger(0).down(50, 150).fling(0, -1000);
    app.advance(ms(3000));
    assert_eq!(top(&mut app, "In"), 0.0);
    app.finger(0).down(50, 40).move_by(0, -25).up();
    assert_eq!(top(&mut app, "In"), -25.0);
    // Scrolling has not run the inner view.
    app.state_mut().state_mut();
    app.send([]);
    let inner = app.state().state();
    assert_eq!((inner.clicks, inner.holds, inner.offset.round(), inner.camera.zoom()), (1, 1, 492.0, 2.0));
}
