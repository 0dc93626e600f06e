//! Two fingers, on a screen or a touchpad.

use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::{ShowEmpty, assert_calm, block, top, window};

#[derive(Default)]
struct Board {
    camera: Camera,
    levels: [i32; 2],
    clicks: u32,
}

fn board() -> Harness<'static, Board> {
    window(Board::default(), |board, ui| {
        pan_zoom().camera(&mut board.camera).grow(1).show(ui, |ui| {
            board.clicks += u32::from(button("Go").size(100, 100).show(ui).clicked());
            slider(&mut board.levels[0], 0..=10).name("A").show(ui);
            slider(&mut board.levels[1], 0..=10).name("B").show(ui);
        });
    })
}

#[test]
fn what_is_under_each_finger_stays_there_and_is_not_clicked() {
    let mut app = board();
    app.finger(0).down(50, 50);
    app.finger(1).down(250, 50).move_to(390, 70);
    app.finger(0).move_to(90, 70);
    let camera = app.state().camera;
    assert!((camera.zoom() - 1.5).abs() < 0.01, "{}", camera.zoom());
    assert!(camera.to_content(vec2(240.0, 70.0)).distance(vec2(150.0, 50.0)) < 0.1);
    app.finger(1).up();
    app.finger(0).move_by(0, 20).hold().up();
    assert_eq!((app.state().camera.offset() - camera.offset()).round(), vec2(0.0, 20.0));
    assert_eq!(app.state().clicks, 0);
    assert_calm(&mut app);
}

#[test]
fn one_finger_pans_from_a_button_and_two_slide_two_sliders() {
    let mut app = board();
    app.get("Go").swipe(30, 20);
    app.get("A").swipe(0, 15);
    app.get("A").touch(0);
    app.get("B").touch(1).move_by(200, 0);
    app.finger(0).move_by(200, 0).up();
    app.finger(1).up();
    app.get("Go").tap();
    let Board { camera, levels, clicks } = *app.state();
    assert_eq!((camera.offset(), camera.zoom(), levels, clicks), (vec2(30.0, 35.0), 1.0, [10, 10], 1));
}

#[test]
fn any_view_reads_the_centre_scale_and_angle_from_a_screen_or_a_touchpad() {
    let mut app = window(Vec::new(), |steps, ui| {
        let pinch = block("Photo", 300, 280, Color::RED).margin(10).pinchable().empty(ui).pinch();
        steps.extend(pinch.map(|it| (it.center, it.pan, it.scale, it.rotation.round())));
    });
    app.finger(0).down(110, 110);
    app.finger(1).down(160, 110).move_to(110, 210).up();
    app.finger(0).up();
    app.move_pointer(30, 40);
    app.pinch_touchpad(1.5, -5);
    app.hold(Mods::CTRL, |app| app.scroll_by(0, 240));
    let (at, still) = (vec2(20.0, 30.0), Vec2::ZERO);
    let expected =
        [(vec2(100.0, 150.0), vec2(-25.0, 50.0), 2.0, 90.0), (at, still, 1.5, -5.0), (at, still, 0.5, 0.0)];
    assert_eq!(*app.state(), expected);
}

#[test]
fn a_plot_in_a_page_pinches_and_pans_and_is_read_by_a_long_press() {
    let mut app = window(PlotState::new(), |state, ui| {
        scroll().grow(1).show(ui, |ui| {
            plot().state(state).line("Up", (0..=100).map(|x| (x, x))).height(250).shrink(0).show(ui);
            block("Rest", 10, 900, Color::RED).empty(ui);
        });
    });
    app.get("Plot").swipe(0, -20);
    assert!(top(&mut app, "Plot") == -20.0 && app.state().is_at_rest());
    app.get("Plot").touch(0).hold().move_by(60, 0);
    assert!(app.state().crosshair().is_some() && app.state().is_at_rest());
    app.finger(0).up();
    assert!(app.state().crosshair().is_none());
    let whole = app.state().x_range().unwrap();
    app.get("Plot").pinch(2);
    let half = app.state().x_range().unwrap();
    assert!(((whole.end - whole.start) / (half.end - half.start) - 2.0).abs() < 1e-3, "{half:?}");
    app.get("Plot").swipe(-40, 0);
    assert!(app.state().x_range().unwrap().start > half.start);
    app.get("Plot").double_tap();
    assert!(app.state().is_at_rest());
}
