//! Ordered pointer input, capture, bubbling, the wheel and hit testing.

use tilepane::InputEvent::{PointerLeft, PointerMoved, Wheel, WindowFocus};
use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{InputEvent, KeyPress};

use crate::support::{DOWN, ShowEmpty, UP, block, bounds, pixel, window};

type Log = Vec<&'static str>;

fn note(log: &mut Log, happened: bool, what: &'static str) {
    log.extend(happened.then_some(what));
}

#[test]
fn clicks_and_keys_within_one_frame_arrive_once_each_in_order() {
    let mut app = window(Log::new(), |log, ui| {
        note(log, ui.shortcut(Key::Char('k')), "key");
        note(log, block("A", 50, 50, Color::RED).clickable().empty(ui).clicked(), "a");
        note(log, block("B", 50, 50, Color::RED).clickable().empty(ui).clicked(), "b");
    });
    let key = InputEvent::Key(KeyPress { key: Key::Char('k'), mods: Mods::NONE, text: None, place: None });
    app.send([
        PointerMoved(vec2(5.0, 55.0)),
        DOWN,
        UP,
        DOWN,
        UP,
        key,
        PointerMoved(vec2(5.0, 5.0)),
        DOWN,
        UP,
    ]);
    assert_eq!(*app.state(), ["b", "b", "key", "a"]);
}

#[test]
fn moves_and_wheel_turns_merge_and_their_samples_stay_readable() {
    let mut app = window((Vec::new(), Vec::new()), |(strokes, turns), ui| {
        block("Pad", 100, 100, Color::RED).margin(10).tracks_pointer().tracks_wheel().show(ui, |ui| {
            strokes.extend(
                Some(ui.pointer_samples().map(|p| p.x).collect::<Vec<_>>()).filter(|xs| !xs.is_empty()),
            );
            if ui.response().wheel() != Vec2::ZERO {
                turns.push((ui.response().wheel().y, ui.wheel_samples().len()));
            }
        });
    });
    app.send(
        [20.0, 30.0, 45.0]
            .map(|x| PointerMoved(vec2(x, 50.0)))
            .into_iter()
            .chain([3.0, 4.0].map(|y| Wheel(vec2(0.0, y)))),
    );
    assert_eq!(*app.state(), (vec![vec![10.0, 20.0, 35.0]], vec![(7.0, 2)]));
}

#[test]
fn a_click_bubbles_to_the_first_widget_that_asked_for_it() {
    let mut app = window(Log::new(), |log, ui| {
        let line = row().clickable().show(ui, |ui| {
            label("Text").show(ui);
            note(log, button("Inner").show(ui).clicked(), "inner");
            note(log, button("Off").disabled(true).show(ui).clicked(), "off");
        });
        note(log, line.clicked(), "row");
        note(log, line.double_clicked(), "double");
        note(log, line.right_clicked(), "right");
    });
    for name in ["Text", "Inner", "Off"] {
        app.get(name).click();
    }
    app.get("Text").right_click();
    app.get("Text").double_click();
    assert_eq!(*app.state(), ["row", "inner", "right", "row", "row", "double"]);
}

#[test]
fn a_release_elsewhere_is_no_click_and_pressed_follows_the_pointer() {
    let mut app = window(0, |clicks, ui| {
        *clicks += i32::from(
            block("A", 50, 50, Color::RED)
                .clickable()
                .pressed(|s| s.background(Color::BLUE))
                .empty(ui)
                .clicked(),
        );
        block("B", 50, 50, Color::RED).hover(|s| s.background(Color::GREEN)).empty(ui);
    });
    app.get("A").hover();
    app.pointer_down();
    assert_eq!((app.stats().view_runs, pixel(&mut app, 5, 5)), (0, Color::BLUE));
    app.move_pointer(5, 55);
    assert_eq!(
        [pixel(&mut app, 5, 5), pixel(&mut app, 5, 55)],
        [Color::RED; 2],
        "nothing else lights up during a press"
    );
    app.pointer_up();
    assert_eq!((*app.state(), pixel(&mut app, 5, 55)), (0, Color::GREEN));
    app.send([PointerLeft]);
    assert_eq!(pixel(&mut app, 5, 55), Color::RED);
}

fn draggable_box() -> Harness<'static, (Vec2, Log)> {
    window((Vec2::ZERO, Log::new()), |(offset, log), ui| {
        let handle =
            block("Box", 80, 80, Color::RED).translate(offset.x, offset.y).draggable().cursor(Cursor::Grab);
        let handle = handle.show(ui, |ui| note(log, button("In").show(ui).clicked(), "click"));
        *offset += handle.drag_delta();
        note(log, handle.drag_started(), "start");
        note(log, handle.drag_ended(), "end");
    })
}

#[test]
fn a_drag_holds_the_pointer_outside_the_window_and_ends_once() {
    for ending in [UP, WindowFocus(false)] {
        let mut app = draggable_box();
        app.send([PointerMoved(vec2(40.0, 60.0)), DOWN, PointerMoved(vec2(60.0, 70.0))]);
        app.send([PointerLeft, PointerMoved(vec2(-10.0, 400.0))]);
        assert_eq!(app.cursor(), Cursor::Grab);
        app.send([ending, UP, PointerMoved(vec2(30.0, 30.0))]);
        assert_eq!(*app.state(), (vec2(-50.0, 340.0), vec!["start", "end"]));
        assert_eq!(app.cursor(), Cursor::Default);
    }
}

#[test]
fn dragging_from_a_button_drags_what_contains_it_and_a_wobble_still_clicks() {
    let mut app = draggable_box();
    app.get("In").drag_by(2, 1);
    app.get("In").drag_by(30, 0);
    assert_eq!(*app.state(), (vec2(30.0, 0.0), vec!["click", "start", "end"]));
}

#[test]
fn hits_go_through_transforms_and_give_local_positions() {
    let mut app = window(None, |clicked, ui| {
        let turned = block("Bar", 100, 20, Color::RED).margin(100).rotate(90).scale(2).clickable().empty(ui);
        *clicked = turned.pointer().filter(|_| turned.clicked()).or(*clicked);
    });
    assert_eq!(bounds(&mut app, "Bar"), [130.0, 10.0, 40.0, 200.0]);
    app.click_at(105, 110);
    assert_eq!(*app.state(), None);
    app.click_at(160, 20);
    assert!(app.state().unwrap().abs_diff_eq(vec2(5.0, 5.0), 1e-3), "{:?}", app.state());
}

#[test]
fn hits_respect_clips_corners_and_stacking() {
    let mut app = window(Log::new(), |log, ui| {
        let mut target = |ui: &mut Ui, element: Element, name| {
            note(log, element.key(name).clickable().empty(ui).clicked(), name)
        };
        column()
            .size(100, 100)
            .radius(40)
            .clip()
            .show(ui, |ui| target(ui, block("", 200, 200, Color::RED), "clipped"));
        let sheet = || block("", 50, 50, Color::BLUE).absolute().left(200).top(0);
        target(ui, sheet().z_index(1), "raised");
        target(ui, sheet(), "later");
        target(ui, sheet().z_index(2).ignores_pointer(), "ghost");
    });
    for (x, y) in [(150, 50), (2, 2), (50, 50), (210, 10)] {
        app.click_at(x, y);
    }
    assert_eq!(*app.state(), ["clipped", "raised"]);
}

fn nested_scrollers() -> Harness<'static, ()> {
    window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            block("Top", 300, 100, Color::RED).hover(|s| s.background(Color::GREEN)).empty(ui);
            scroll()
                .name("Inner")
                .size(300, 100)
                .show(ui, |ui| block("Inside", 300, 150, Color::BLUE).empty(ui));
            block("Rest", 300, 1000, Color::GRAY).hover(|s| s.background(Color::YELLOW)).empty(ui)
        });
    })
}

#[test]
fn a_wheel_gesture_stays_with_the_scroller_where_it_began() {
    let mut app = nested_scrollers();
    app.move_pointer(50, 50);
    app.scroll_by(0, 70);
    app.scroll_by(0, 10);
    assert_eq!([bounds(&mut app, "Inner")[1], bounds(&mut app, "Inside")[1]], [20.0, 20.0]);

    app.advance(ms(1000));
    app.scroll_by(0, 60);
    app.scroll_by(0, 60);
    assert_eq!([bounds(&mut app, "Inner")[1], bounds(&mut app, "Inside")[1]], [20.0, -30.0]);
    app.move_pointer(51, 50);
    app.scroll_by(0, 15);
    assert_eq!(bounds(&mut app, "Inner")[1], 5.0, "a new gesture passes a scroller that is at its end");
}

#[test]
fn hover_follows_content_that_scrolls_under_a_still_pointer() {
    let mut app = nested_scrollers();
    app.move_pointer(50, 50);
    app.scroll_by(0, 400);
    assert_eq!(pixel(&mut app, 50, 50), Color::YELLOW);
}

#[test]
fn a_scrollbar_is_drawn_dragged_and_paged() {
    let mut app = nested_scrollers();
    assert_ne!(pixel(&mut app, 394, 30), Color::WHITE);
    assert_eq!(pixel(&mut app, 394, 280), Color::WHITE);
    app.click_at(394, 280);
    assert_eq!(bounds(&mut app, "Top")[1].round(), -263.0);
    app.send([PointerMoved(vec2(394.0, 100.0)), DOWN, PointerMoved(vec2(200.0, 900.0)), UP]);
    assert_eq!(app.get("Rest").rect().max.y, 300.0);
    assert_ne!(pixel(&mut app, 394, 280), Color::WHITE);
}

/// One pixel of track is one unit, from x = 9. The state also counts the drags that ended, and the clicks.
fn slider_and_counter() -> Harness<'static, (i32, u32, u32)> {
    window((50, 0, 0), |(value, ends, clicks), ui| {
        *ends += u32::from(slider(value, 0..=200).name("Level").width(218).show(ui).drag_ended());
        *clicks += u32::from(button("Count").show(ui).clicked());
    })
}

#[test]
fn whole_clicks_between_two_frames_move_a_slider_and_count_twice() {
    let mut app = slider_and_counter();
    let counter = app.get("Count").rect().center();
    app.send([PointerMoved(vec2(159.0, 12.0)), DOWN, UP, PointerMoved(counter), DOWN, UP, DOWN, UP]);
    assert_eq!((*app.state(), app.stats().frames), ((150, 1, 2), 1));
}

#[test]
fn a_slider_lets_go_after_a_release_outside_or_a_loss_of_focus() {
    for ending in [UP, WindowFocus(false)] {
        let mut app = slider_and_counter();
        app.send([PointerMoved(vec2(59.0, 12.0)), DOWN, PointerLeft, PointerMoved(vec2(109.0, 900.0))]);
        app.send([ending]);
        app.send([WindowFocus(true), PointerMoved(vec2(20.0, 12.0))]);
        app.move_pointer(200, 12);
        assert_eq!(app.stats().view_runs, 0);
        app.pointer_up();
        assert_eq!(*app.state(), (100, 1, 0));
    }
}

#[test]
fn a_click_counts_when_its_press_moves_the_button_away() {
    let mut app = window((String::new(), false, 0), |(text, is_wrong, clicks), ui| {
        *is_wrong |= text_input(text).show(ui).lost_focus();
        if *is_wrong {
            label("An error").height(60).show(ui);
        }
        *clicks += i32::from(button("Cancel").show(ui).clicked());
    });
    app.press(Key::Tab);
    app.get("Cancel").click();
    assert_eq!((app.state().1, app.state().2), (true, 1));
}

#[test]
fn the_host_is_told_which_input_was_used_even_within_one_frame() {
    let mut app = window((0, 0), |(level, clicks), ui| {
        slider(level, 0..=10).show(ui);
        *clicks += i32::from(button("Count").show(ui).clicked());
    });
    let key = |key| InputEvent::Key(KeyPress::new(key));
    let cases = [
        (vec![PointerMoved(vec2(395.0, 12.0)), DOWN, UP], true),
        (vec![PointerMoved(vec2(200.0, 40.0)), DOWN, UP, DOWN, UP], true),
        (vec![key(Key::Enter)], true),
        (vec![key(Key::Char('w'))], false),
        (vec![PointerMoved(vec2(200.0, 200.0)), DOWN, UP, InputEvent::Wheel(Vec2::Y)], false),
    ];
    for (events, is_used) in cases {
        app.send(events.clone());
        assert_eq!(app.used_input(), is_used, "{events:?}");
    }
    assert_eq!(*app.state(), (10, 3));
}

#[test]
fn a_move_to_the_same_place_does_not_end_a_wheel_gesture() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            label("Above").height(200).show(ui);
            scroll().name("Inner").height(200).show(ui, |ui| label("Long").height(900).show(ui));
            label("Below").height(900).show(ui)
        });
    });
    for _ in 0..6 {
        app.move_pointer(100, 150);
        app.scroll_by(0, 25);
    }
    assert_eq!(["Inner", "Long"].map(|name| app.get(name).rect().min.y), [50.0; 2]);
}
