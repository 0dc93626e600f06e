//! Scrolling after the fingers lift.

use tilepane::InputEvent;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::form;
use crate::support::{ShowEmpty, assert_calm, block, top, window};

fn frames<S>(app: &mut Harness<S>, count: u32) {
    (0..count).for_each(|_| app.advance(ms(16)));
}

#[test]
fn a_fling_slows_down_to_the_same_place_at_any_rate_and_the_window_sleeps() {
    let [mut smooth, mut late] = [form(), form()];
    [&mut smooth, &mut late].into_iter().for_each(|app| app.get("Tile").fling(0, -1000));
    let mut places = vec![top(&mut smooth, "Top")];
    for _ in 0..3 {
        frames(&mut smooth, 10);
        places.push(top(&mut smooth, "Top"));
    }
    let steps: Vec<f32> = places.windows(2).map(|pair| pair[0] - pair[1]).collect();
    assert!(steps.is_sorted_by(|a, b| a > b) && steps[2] > 0.0, "{steps:?}");
    frames(&mut smooth, 100);
    late.advance(ms(3000));
    assert_eq!([top(&mut smooth, "Top"), top(&mut late, "Top")], [-492.0; 2]);
    assert!(smooth.is_asleep() && late.is_asleep() && smooth.state().clicks.is_empty());
    assert_calm(&mut smooth);
}

#[test]
fn a_finger_that_rested_or_a_fling_that_meets_the_end_leaves_nothing_running() {
    let mut app = form();
    app.get("Tile").touch(0);
    for _ in 0..3 {
        app.advance(ms(16));
        app.finger(0).move_by(0, -30);
    }
    app.advance(ms(100));
    app.finger(0).up();
    assert!(app.is_asleep());
    app.get("Text").fling(0, 600);
    frames(&mut app, 8);
    assert!(app.is_asleep() && top(&mut app, "Top") == 0.0);
}

#[test]
fn a_touch_that_stops_a_fling_clicks_nothing() {
    let mut app = form();
    app.get("Tile").fling(0, -300);
    frames(&mut app, 2);
    let caught = top(&mut app, "Top");
    app.get("Tile").tap();
    assert!(app.is_asleep() && app.state().clicks.is_empty() && top(&mut app, "Top") == caught);
    app.get("Tile").tap();
    assert_eq!(app.state().clicks, [1]);
}

#[test]
fn a_touchpad_s_momentum_ends_when_the_fingers_are_back() {
    let mut app = form();
    app.move_pointer(300, 20);
    app.fling_touchpad(0, 1000);
    app.advance(ms(3000));
    assert_eq!(top(&mut app, "Top"), -492.0);
    let returns: [fn(&mut Harness<super::Form>); 3] =
        [|app| app.move_pointer(301, 20), |app| app.scroll_by(0, 1), |app| app.pointer_down()];
    for back in returns {
        app.fling_touchpad(0, 1000);
        frames(&mut app, 2);
        assert!(!app.is_asleep());
        back(&mut app);
        assert!(app.is_asleep());
    }
}

#[test]
fn a_touchpad_s_momentum_reaches_a_widget_that_tracks_the_wheel() {
    let mut app = window(Camera::default(), |camera, ui| {
        pan_zoom().camera(camera).wheel_pans().grow(1).show(ui, |_| ());
    });
    app.move_pointer(100, 100);
    app.fling_touchpad(0, 1000);
    frames(&mut app, 120);
    assert!(app.is_asleep() && app.state().offset().round() == vec2(0.0, -492.0));
}

fn rows(count: u32) -> Harness<'static, (Vec<u32>, Option<u32>)> {
    window(((0..count).collect(), None), |(items, chosen): &mut (Vec<u32>, _), ui| {
        let rows = list_of(items, |item| *item).selection(chosen).name("Rows").grow(1);
        rows.show(ui, |ui, item| label(format_args!("Row {item}")).height(20).show(ui));
    })
}

fn row_at(app: &mut Harness<(Vec<u32>, Option<u32>)>) -> u32 {
    app.tap_at(100, 150);
    app.state().1.unwrap()
}

#[test]
fn a_fling_through_a_virtual_list_is_no_more_work_than_the_wheel() {
    let work = |app: &Harness<_>| {
        let it = app.stats();
        [it.view_runs, it.nodes_declared, it.nodes_laid_out, it.nodes_painted, it.pixels_rastered]
    };
    let [mut flung, mut wheeled] = [rows(100_000), rows(100_000)];
    flung.finger(0).down(100, 290).fling(0, -3000);
    // The pointer is on the scrollbar, so that no row is hovered.
    wheeled.move_pointer(396, 290);
    (0..5).for_each(|_| wheeled.scroll_by(0, 60));
    let (mut speed, mut totals) = (3000.0, [[0; 5]; 2]);
    for _ in 0..60 {
        flung.advance(ms(16));
        let left = (-0.016_f32 / 0.4).exp();
        wheeled.scroll_by(0, speed * 0.4 * (1.0 - left));
        speed *= left;
        for (total, app) in totals.iter_mut().zip([&flung, &wheeled]) {
            total.iter_mut().zip(work(app)).for_each(|(total, more)| *total += more);
        }
    }
    assert!(totals[0].iter().zip(totals[1]).all(|(flung, wheeled)| *flung <= wheeled), "{totals:?}");
    assert_calm(&mut flung);
    flung.tap_at(100, 150);
    assert_eq!(row_at(&mut flung), row_at(&mut wheeled));
}

#[test]
fn a_fling_keeps_its_course_when_rows_come_above_and_ends_when_all_go() {
    let [mut still, mut growing] = [rows(5000), rows(5000)];
    [&mut still, &mut growing].into_iter().for_each(|app| app.get("Rows").fling(0, -8000));
    for new in 0..200 {
        growing.state_mut().0.insert(0, 9000 + new);
        [&mut still, &mut growing].into_iter().for_each(|app| frames(app, 1));
    }
    assert_eq!(row_at(&mut growing), row_at(&mut still));
    assert!(row_at(&mut still) > 100);
    still.get("Rows").fling(0, -8000);
    still.state_mut().0.clear();
    frames(&mut still, 30);
    assert!(still.is_asleep());
}

#[test]
fn a_menu_opens_beside_a_fling_and_a_key_in_the_scroller_ends_it() {
    let mut app = window((), |(), ui| {
        menu_bar().show(ui, |ui| menu("File").show(ui, |ui| menu_item("New").show(ui)));
        scroll()
            .name("List")
            .grow(1)
            .show(ui, |ui| block("Tall", 300, 9000, Color::RED).focusable().empty(ui));
    });
    app.get("List").fling(0, -3000);
    app.get("File").tap();
    let before = top(&mut app, "Tall");
    (0..30).for_each(|_| app.advance(ms(16)));
    assert!(app.find("New").is_some() && top(&mut app, "Tall") < before);

    app.press(Key::Escape);
    (0..2).for_each(|_| app.tap_at(200, 200));
    app.get("List").fling(0, -3000);
    app.press(Key::Char('a'));
    let before = top(&mut app, "Tall");
    app.advance(ms(100));
    assert_eq!(top(&mut app, "Tall"), before);
}

#[test]
fn a_modifier_key_ends_a_touchpad_s_momentum() {
    let mut app = window(0.0, |turned, ui| {
        *turned += block("Pad", 200, 200, Color::RED).tracks_wheel().empty(ui).wheel().y;
    });
    app.get("Pad").hover();
    app.fling_touchpad(0, 1000);
    app.send([InputEvent::Modifiers(Mods::CTRL)]);
    app.advance(ms(100));
    assert_eq!(*app.state(), 100.0);
}
