//! Fingers and pens: taps, and the gestures that compete with them.

mod cancelling;
mod hosting;
mod momentum;
mod pinching;
mod widgets;
mod windows;

use std::time::Duration;

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::{InputEvent, PointerKind, Touch, TouchPhase};

use crate::support::{ShowEmpty, assert_calm, block, pixel, top, window};

#[derive(Default)]
struct Form {
    clicks: Vec<u8>,
    text: String,
    level: i32,
    number: i32,
    has_banner: bool,
    lacks_button: bool,
}

/// A page that scrolls, whose first child is called "Top".
fn form() -> Harness<'static, Form> {
    window(Form { level: 20, text: "one two".into(), ..Form::default() }, |form, ui| {
        scroll().grow(1).padding_x(20).show(ui, |ui| {
            block("Top", 50, if form.has_banner { 140 } else { 100 }, Color::BLUE).empty(ui);
            if !form.lacks_button {
                let tile = block("Tile", 100, 30, Color::RED).clickable().focusable();
                let tile = tile.hover(|s| s.background(Color::GREEN)).pressed(|s| s.background(Color::BLACK));
                let tile = tile.empty(ui);
                form.clicks.extend(tile.clicked().then_some(tile.click_count()));
            }
            text_input(&mut form.text).name("Text").show(ui);
            slider(&mut form.level, 0..=100).name("Level").show(ui);
            number_input(&mut form.number).draggable().name("Number").show(ui);
            label("Some prose").selectable().show(ui);
            block("Rest", 50, 5000, Color::BLUE).empty(ui);
        });
    })
}

#[test]
fn a_tap_clicks_and_leaves_no_hover() {
    let mut app = form();
    app.get("Tile").hover();
    app.get("Tile").tap();
    app.get("Tile").double_tap();
    assert_eq!(app.state().clicks, [1, 1, 2]);
    assert!(app.get("Tile").is_focused() && app.is_asleep());
    assert_eq!(pixel(&mut app, 30, 110), Color::RED);
    // The mouse is still where it was.
    app.pointer_down();
    app.pointer_up();
    assert_eq!((app.state().clicks.len(), pixel(&mut app, 30, 110)), (4, Color::GREEN));
}

#[test]
fn a_finger_may_wobble_and_be_slow_and_shows_its_press_after_a_moment() {
    let mut app = form();
    app.get("Tile").touch(0).move_by(5, -6);
    assert_eq!(pixel(&mut app, 30, 110), Color::RED);
    app.advance(ms(100));
    assert_eq!(pixel(&mut app, 30, 110), Color::BLACK);
    app.finger(0).hold();
    assert!(app.is_asleep());
    app.finger(0).up();
    assert_eq!((app.state().clicks.len(), top(&mut app, "Top")), (1, 0.0));
}

#[test]
fn a_swipe_from_any_control_scrolls_and_does_nothing_else() {
    for name in ["Tile", "Text", "Level", "Number", "Some prose"] {
        let mut app = form();
        // At the top there is nowhere to go, and the swipe is the scroller's all the same.
        app.get(name).swipe(3, 40);
        app.get(name).touch(0).move_by(4, -30).move_by(60, -20).up();
        assert_eq!(top(&mut app, "Top"), -50.0, "{name}");
        assert!(!app.get(name).is_focused() && app.selected_text().is_empty(), "{name}");
        assert_eq!((app.state().clicks.len(), app.state().level, app.state().number), (0, 20, 0), "{name}");
        assert_calm(&mut app);
        assert!(app.is_asleep());
    }
}

#[test]
fn a_sideways_swipe_slides_and_then_goes_anywhere() {
    let mut app = form();
    app.get("Level").touch(0).move_by(20, 3).move_by(900, -80).up();
    app.get("Number").swipe(40, 0);
    assert_eq!((app.state().level, app.state().number, top(&mut app, "Top")), (100, 10, 0.0));
    app.get("Level").tap();
    assert_eq!(app.state().level, 50);
}

#[test]
fn a_cancelled_touch_does_nothing() {
    for name in ["Tile", "Text", "Level"] {
        let mut app = form();
        let before = app.image();
        app.get(name).touch(0);
        app.advance(ms(200));
        app.finger(0).cancel();
        app.get(name).touch(0);
        app.send([InputEvent::WindowFocus(false), InputEvent::WindowFocus(true)]);
        app.finger(0).hold().up();
        assert!(app.image() == before && app.state().clicks.is_empty() && app.is_asleep(), "{name}");
    }
}

#[test]
fn a_tap_goes_to_what_the_finger_landed_on_or_to_nothing() {
    let mut app = form();
    app.get("Tile").touch(0);
    app.state_mut().has_banner = true;
    app.finger(0).up();
    assert_eq!(app.state().clicks, [1]);

    app.get("Tile").touch(0);
    app.state_mut().lacks_button = true;
    app.finger(0).hold().up();
    assert!(!app.get("Text").is_focused());

    app.state_mut().lacks_button = false;
    app.get("Tile").touch(0);
    app.state_mut().lacks_button = true;
    app.finger(0).move_by(0, -30).up();
    assert_eq!((app.state().clicks.len(), top(&mut app, "Top")), (1, -30.0));
}

#[test]
fn a_late_view_tells_a_tap_from_a_long_press_by_the_touch_s_own_times() {
    let report = |phase, time| InputEvent::Touch(Touch::new(9, phase, vec2(40.0, 145.0), ms(time)));
    let mut app = form();
    app.send([report(TouchPhase::Down, 0), report(TouchPhase::Up, 700)]);
    assert_eq!(app.get("Text").selection(), Some(0..3));
}

#[test]
fn nested_scrollers_share_out_swipes_by_direction_and_by_room() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            scroll()
                .horizontal()
                .name("Strip")
                .height(100)
                .shrink(0)
                .show(ui, |ui| block("Wide", 900, 80, Color::RED).empty(ui));
            scroll()
                .name("Inner")
                .height(100)
                .shrink(0)
                .show(ui, |ui| block("Tall", 300, 130, Color::GREEN).empty(ui));
            block("Rest", 50, 900, Color::BLUE).empty(ui);
        });
    });
    app.get("Strip").swipe(-40, -10);
    assert_eq!(app.get("Wide").rect().min, vec2(-40.0, 0.0));
    app.get("Strip").swipe(-4, -20);
    assert_eq!(app.get("Wide").rect().min, vec2(-40.0, -20.0));
    // A swipe stays with its scroller, and the next goes on to the one around.
    app.get("Inner").swipe(0, -60);
    assert_eq!([top(&mut app, "Inner"), top(&mut app, "Tall")], [80.0, 50.0]);
    app.get("Inner").swipe(0, -15);
    assert_eq!([top(&mut app, "Inner"), top(&mut app, "Tall")], [65.0, 35.0]);
}

#[test]
fn touch_action_says_which_swipes_a_draggable_leaves_to_the_scroller() {
    use TouchAction::{Auto, Pan, PanX, PanY};
    for (action, is_kept) in
        [(Auto, true), (TouchAction::None, true), (PanX, true), (PanY, false), (Pan, false)]
    {
        let mut app = window(Vec2::ZERO, move |moved, ui| {
            scroll().grow(1).show(ui, |ui| {
                *moved += block("Pad", 200, 900, Color::RED)
                    .draggable()
                    .touch_action(action)
                    .empty(ui)
                    .drag_delta();
            });
        });
        app.get("Pad").swipe(0, -30);
        // Nothing scrolls sideways.
        app.get("Pad").swipe(20, 0);
        let (dragged, scrolled) = if is_kept { (-30.0, 0.0) } else { (0.0, -30.0) };
        assert_eq!((*app.state(), top(&mut app, "Pad")), (vec2(20.0, dragged), scrolled), "{action:?}");
    }
}

#[test]
fn two_fingers_drag_two_widgets_in_one_run_and_scroll_one_scroller_once() {
    let mut app = window([Vec2::ZERO; 2], |moved, ui| {
        for moved in moved {
            *moved += block("Pad", 200, 100, Color::RED).draggable().empty(ui).drag_delta();
        }
    });
    let report = |id, phase, x, y| InputEvent::Touch(Touch::new(id, phase, vec2(x, y), Duration::ZERO));
    app.send([report(0, TouchPhase::Down, 50.0, 50.0), report(1, TouchPhase::Down, 50.0, 150.0)]);
    app.send([report(0, TouchPhase::Moved, 55.0, 50.0)]);
    let runs = app.stats().view_runs;
    app.send((1..=8).flat_map(|step| {
        [
            report(0, TouchPhase::Moved, 55.0 + step as f32, 50.0),
            report(1, TouchPhase::Moved, 50.0, 150.0 + step as f32),
        ]
    }));
    assert_eq!((*app.state(), app.stats().view_runs), ([vec2(13.0, 0.0), vec2(0.0, 8.0)], runs));

    let mut app = form();
    app.finger(0).down(300, 290).move_by(0, -20);
    app.get("Tile").touch(1).move_by(0, -30);
    app.finger(0).move_by(0, -30).up();
    app.finger(1).up();
    assert_eq!((top(&mut app, "Top"), app.state().clicks.len()), (-50.0, 0));
}

#[test]
fn a_canvas_reads_each_touch_until_a_scroller_takes_it() {
    let mut app = window((Vec::new(), 0), |(events, down), ui| {
        scroll().grow(1).padding(10).show(ui, |ui| {
            canvas().size(300, 900).shrink(0).tracks_touches().touch_action(TouchAction::PanY).show(
                ui,
                |painter| {
                    events.extend(
                        painter
                            .touch_events()
                            .iter()
                            .map(|it| (it.phase, it.kind, it.position.x, it.pressure)),
                    );
                    *down = painter.touches().len();
                },
            );
        });
    });
    app.pen().pressure(0.25).down(30, 100).pressure(7).move_by(50, 0);
    app.finger(0).down(110, 100);
    assert_eq!(app.state().1, 2);
    app.pen().up();
    app.finger(0).move_by(0, -40).move_by(0, -10).up();
    use {PointerKind::*, TouchPhase::*};
    let expected = [
        (Down, Pen, 20.0, Some(0.25)),
        (Moved, Pen, 70.0, Some(1.0)),
        (Down, Finger, 100.0, None),
        (Up, Pen, 70.0, Some(1.0)),
        (Cancelled, Finger, 100.0, None),
    ];
    assert_eq!(*app.state(), (expected.to_vec(), 0));
}

#[test]
fn a_long_press_opens_a_menu_shows_a_tooltip_or_is_read_and_then_is_no_click() {
    let mut app = window(Vec::new(), |log, ui| {
        let (file, tip) = (button("File").show(ui), button("Tip").tooltip("More").show(ui));
        context_menu(&file)
            .show(ui, |ui| log.extend(menu_item("Rename").show(ui).clicked().then_some("rename")));
        let own = button("Own").long_pressable().show(ui);
        log.extend(own.long_pressed().then_some("held"));
        log.extend([file, tip, own].iter().any(Response::clicked).then_some("click"));
    });
    app.get("File").touch(0).hold();
    app.get("Rename");
    app.finger(0).up();
    app.get("Rename").tap();
    app.get("Tip").touch(0).hold();
    app.get(named("More").role(Role::Tooltip));
    app.finger(0).up();
    assert!(app.find(named("More").role(Role::Tooltip)).is_none());
    app.get("Own").long_press();
    assert_eq!(*app.state(), ["rename", "held"]);
}

#[test]
fn a_long_press_selects_words_and_offers_to_copy_them() {
    let mut app = form();
    app.finger(0).down(40, 145).hold();
    assert_eq!(app.get("Text").selection(), Some(0..3));
    app.finger(0).move_by(200, 0).up();
    app.get("Copy").tap();
    assert_eq!(app.clipboard().as_deref(), Some("one two"));

    let prose = app.get("Some prose").rect();
    app.finger(0).down(prose.min.x + 10.0, prose.center().y).hold().up();
    app.get("Copy").tap();
    assert_eq!((app.clipboard().as_deref(), top(&mut app, "Top")), (Some("Some"), 0.0));
}

#[test]
fn reports_that_make_no_sense_leave_no_finger_down() {
    let mut app = form();
    let report = |id, phase, x| InputEvent::Touch(Touch::new(id, phase, vec2(x, 110.0), Duration::MAX));
    app.send([
        report(1, TouchPhase::Up, 30.0),
        report(1, TouchPhase::Moved, 30.0),
        report(2, TouchPhase::Down, f32::NAN),
        report(3, TouchPhase::Down, 30.0),
        report(3, TouchPhase::Down, 30.0),
        report(3, TouchPhase::Moved, f32::INFINITY),
        report(3, TouchPhase::Up, f32::NAN),
        InputEvent::Fling(Vec2::NAN),
        InputEvent::Pinch { scale: -1.0, rotation: 0.0 },
    ]);
    assert!(app.state().clicks.is_empty() && app.is_asleep());
}

#[test]
fn a_drag_that_the_system_or_a_pinch_takes_over_is_cancelled() {
    let mut app = window(Vec::new(), |ends, ui| {
        let pad = block("Pad", 300, 200, Color::RED).draggable().pinchable().empty(ui);
        ends.extend(pad.drag_ended().then_some(pad.drag_cancelled()));
    });
    app.get("Pad").swipe(20, 0);
    app.get("Pad").touch(0).move_by(20, 0).cancel();
    app.get("Pad").pinch(2);
    assert_eq!(*app.state(), [false, true, true]);
}

#[test]
fn whatever_three_fingers_do_while_the_data_changes_nothing_is_held_once_they_have_gone() {
    for seed in crate::support::seeds("TOUCH_SEEDS", 40) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let mut app = window(
            (Vec::from_iter(0..30), String::from("a b"), 5, false),
            |(items, text, level, is_held), ui| {
                *is_held = false;
                splitter().grow(1).show(ui, |ui, pane| {
                    let area =
                        scroll().grow(1).tracks_touches().touch_action(TouchAction::Pan).show(ui, |ui| {
                            *is_held |= !ui.touches().is_empty();
                            if pane == Pane::First {
                                reorderable(items, |item| *item).show(ui, |ui, item| {
                                    *is_held |= ui.response().is_dragging();
                                    label(item).selectable().show(ui)
                                });
                                return;
                            }
                            *is_held |= text_input(text).show(ui).is_dragging();
                            let board = pan_zoom().height(600).shrink(0).show(ui, |ui| {
                                *is_held |= slider(level, 0..=9).show(ui).is_dragging();
                                *is_held |= button("Go").tooltip("Now").show(ui).pointer().is_some();
                            });
                            *is_held |= board.is_dragging();
                        });
                    context_menu(&area).show(ui, |ui| menu_item("Item").show(ui));
                });
            },
        );
        let mut are_down = [false; 3];
        for step in 0..80 {
            let (number, point) = (rng.u32(..3), vec2(rng.f32() * 400.0, rng.f32().powi(2) * 300.0));
            let (finger, was_down, choice) = (app.finger(number), are_down[number as usize], rng.u8(..10));
            match choice {
                _ if !was_down => _ = finger.down(point.x, point.y),
                0 | 1 => finger.up(),
                2 => finger.cancel(),
                3 => finger.fling(0, point.x * 5.0 - 1000.0),
                4 | 5 => _ = finger.hold(),
                _ => _ = finger.move_by(rng.i32(-40..40), rng.i32(-40..40)),
            }
            are_down[number as usize] = !was_down || choice > 3;
            if rng.u8(..5) == 0 {
                app.state_mut().0[rng.usize(..10)] = 100 + step;
            }
        }
        (0..3).filter(|&number| are_down[number as usize]).for_each(|number| app.finger(number).up());
        app.state_mut();
        app.send([]);
        assert!(!app.state().3, "seed {seed}");
        // No caret blinks then.
        app.send([InputEvent::WindowFocus(false)]);
        (0..2).for_each(|_| app.advance(ms(5000)));
        assert!(app.is_asleep(), "seed {seed}");
        assert_calm(&mut app);
    }
}

#[test]
fn a_rotated_scroller_takes_the_swipes_along_it() {
    let mut app = window((), |(), ui| {
        _ = scroll()
            .name("List")
            .size(200, 200)
            .rotate(90)
            .show(ui, |ui| block("Tall", 200, 900, Color::RED).empty(ui))
    });
    let before = app.get("Tall").rect();
    app.finger(0).down(100, 100).move_by(40, 0).up();
    assert_eq!((app.get("Tall").rect().min - before.min).round(), vec2(40.0, 0.0));
}

#[test]
fn a_finger_that_has_rested_on_what_tracks_hover_can_still_scroll() {
    let mut app = window((), |(), ui| {
        scroll().grow(1).show(ui, |ui| {
            block("Tall", 300, 200, Color::RED).tracks_hover().clickable().empty(ui);
            block("Rest", 300, 900, Color::RED).empty(ui)
        });
    });
    app.get("Tall").touch(0).hold().move_by(0, -50).up();
    assert_eq!(top(&mut app, "Tall"), -50.0);
}

#[test]
fn swipes_and_flings_follow_the_finger_from_right_to_left() {
    let mut app = window(50, |level, ui| {
        column().right_to_left(true).grow(1).show(ui, |ui| {
            slider(level, 0..=100).name("Level").show(ui);
            scroll()
                .horizontal()
                .name("Strip")
                .height(100)
                .show(ui, |ui| block("Wide", 3000, 80, Color::RED).empty(ui));
        });
    })
    .scale(1.25);
    let x = app.get("Wide").rect().max.x;
    app.get("Strip").swipe(40, 0);
    assert_eq!(app.get("Wide").rect().max.x, x + 40.0);
    app.get("Strip").fling(1000, 0);
    (0..200).for_each(|_| app.advance(ms(16)));
    assert!(app.get("Wide").rect().max.x > x + 500.0);
    app.get("Level").swipe(-900, 0);
    assert_eq!(*app.state(), 100);
}
