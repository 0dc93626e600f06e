//! When the view runs: first frames, follow-up runs, timers, wakers and memos.

use std::cell::Cell;
use std::sync::mpsc;
use std::time::Duration;

use tilepane::prelude::*;

use crate::support::{ShowEmpty, block, pixel, window};

#[test]
fn a_size_that_the_view_reads_is_right_in_the_first_frame() {
    let mut app = window((), |(), ui| {
        column().grow(1).margin(10).show(ui, |ui| label(ui.size()).name("Size").show(ui));
        canvas().height(100).show(ui, |painter| {
            let size = painter.size();
            painter.fill(Rect::new(size / 2.0, size), Color::RED);
        });
    });
    assert_eq!((app.stats().view_runs, app.stats().frames), (2, 1));
    assert_eq!(app.get("Size").value(), "[380, 180]");
    assert_eq!(pixel(&mut app, 399, 299), Color::RED);
    app.resize(200, 200);
    assert_eq!((app.stats().frames, app.get("Size").value().as_str()), (1, "[180, 80]"));
}

#[test]
fn resizing_runs_only_a_view_that_read_a_size() {
    let mut app = window(false, |reads, ui| {
        _ = label(if *reads { ui.window_size().x } else { 0.0 }).name("Width").show(ui)
    });
    app.resize(300, 300);
    assert_eq!(app.stats().view_runs, 0);
    *app.state_mut() = true;
    app.resize(250, 300);
    assert_eq!(app.get("Width").value(), "250");
}

#[test]
fn what_was_declared_before_an_event_is_not_shown_stale() {
    let mut app = window(0, |count, ui| {
        label(*count).name("Count").show(ui);
        *count += i32::from(button("Add").show(ui).clicked());
    });
    app.get("Add").click();
    assert_eq!((app.stats().frames, app.get("Count").value().as_str()), (1, "1"));
}

#[test]
fn rerun_runs_again_before_anything_is_shown() {
    let mut app = window(0, |count, ui| {
        label(*count).name("Count").show(ui);
        if *count < 3 {
            *count += 1;
            ui.rerun();
        }
    });
    assert_eq!((app.stats().view_runs, app.stats().frames), (4, 1));
    assert_eq!(app.get("Count").value(), "3");
}

#[test]
fn a_view_that_never_settles_is_reported_with_its_call_site_and_still_works() {
    let line = line!() + 2;
    let mut app = window(0, |clicks, ui| {
        ui.rerun();
        *clicks += i32::from(button("Add").show(ui).clicked());
    });
    assert!(app.stats().view_runs <= 16 && app.is_asleep());
    app.get("Add").click();
    assert_eq!(*app.state(), 1);
    let [warning] = app.warnings() else { panic!("{:?}", app.warnings()) };
    assert!(
        warning.contains(&format!("{}:{line}:", file!())) && warning.contains("never settles"),
        "{warning}"
    );
}

#[test]
fn a_size_that_feeds_itself_is_reported() {
    let app = window((), |(), ui| {
        column().shrink(0).show(ui, |ui| column().height(ui.size().y + 1.0).empty(ui));
    });
    assert!(app.warnings()[0].contains(file!()) && app.warnings()[0].contains("never settles"));
}

#[test]
fn a_timer_set_under_an_event_fires_once_and_its_result_is_shown() {
    let mut app = window((None, false), |(due, done): &mut (Option<Duration>, bool), ui| {
        label(*done).name("Done").show(ui);
        *done = due.is_some_and(|due| ui.now() >= due);
        if button("Start").show(ui).clicked() {
            *due = Some(ui.now() + ms(300));
            ui.wake_after(ms(300));
        }
    });
    app.get("Start").click();
    app.advance(ms(200));
    // Starting again moves the deadline, and the later one must not be lost.
    app.get("Start").click();
    app.advance(ms(299));
    assert_eq!(app.get("Done").value(), "false");
    app.advance(ms(1));
    assert_eq!(app.get("Done").value(), "true");
    assert!(app.is_asleep());
}

#[test]
fn a_repeating_timer_keeps_one_rhythm_through_other_runs() {
    let mut app = window(Vec::new(), |times, ui| {
        times.push(ui.now().as_millis());
        ui.wake_after(ms(100));
    });
    app.advance(ms(30));
    app.state_mut();
    app.advance(ms(320));
    app.state_mut().dedup();
    assert_eq!(app.state()[..5], [0, 30, 100, 200, 300]);
}

#[test]
fn a_timer_dies_with_its_node() {
    let mut app = window(true, |shown, ui| {
        if *shown {
            column().show(ui, |ui| ui.wake_after(ms(100)));
        }
    });
    assert!(!app.is_asleep());
    *app.state_mut() = false;
    assert!(app.is_asleep());
}

#[test]
fn a_waker_runs_the_view_from_another_thread() {
    let (sender, results) = mpsc::channel();
    let mut app = window(0, |answer, ui| {
        label(*answer).name("Answer").show(ui);
        *answer = results.try_recv().unwrap_or(*answer);
        if button("Ask").show(ui).clicked() {
            let (sender, waker) = (sender.clone(), ui.waker().clone());
            std::thread::spawn(move || {
                std::thread::sleep(ms(20));
                sender.send(42).unwrap();
                waker.wake();
            });
        }
    });
    app.get("Ask").click();
    app.wait_until(|answer| *answer == 42);
    assert_eq!(app.get("Answer").value(), "42");
}

#[test]
fn a_memo_keeps_its_subtree_until_its_dependencies_change() {
    let runs = Cell::new(0);
    let mut app = window(1, |number, ui| {
        memo(*number).show(ui, |ui| {
            runs.set(runs.get() + 1);
            block(&number.to_string(), 50, 50, Color::RED).hover(|s| s.background(Color::BLUE)).empty(ui)
        });
    });
    app.state_mut();
    app.get("1").hover();
    assert_eq!((runs.get(), pixel(&mut app, 5, 5)), (1, Color::BLUE));
    *app.state_mut() = 2;
    app.get("2");
    assert_eq!(runs.get(), 2);
}

#[test]
fn input_reopens_nested_memos_for_the_follow_up_run_too() {
    let other_runs = Cell::new(0);
    let mut app = window(0, |count, ui| {
        memo(()).show(ui, |_| other_runs.set(other_runs.get() + 1));
        memo(()).show(ui, |ui| {
            memo(()).show(ui, |ui| {
                label(*count).name("Count").show(ui);
                *count +=
                    i32::from(button("Add").show(ui).clicked()) + 10 * i32::from(ui.shortcut(Key::F(5)));
            });
        });
    });
    app.get("Add").click();
    app.state_mut();
    app.press(Key::F(5));
    assert_eq!((app.get("Count").value().as_str(), other_runs.get()), ("11", 1));
}

#[test]
fn a_timer_a_size_and_the_theme_reopen_a_memo() {
    let mut app = window(false, |dark, ui| {
        ui.set_theme(if *dark { Theme::dark() } else { Theme::light() });
        memo(()).show(ui, |ui| {
            ui.wake_after(ms(100));
            label(ui.now().as_millis()).name("Time").show(ui)
        });
        memo(()).show(ui, |ui| label(ui.size().x).name("Width").show(ui));
        memo(()).show(ui, |ui| label(ui.theme().is_dark).name("Dark").show(ui));
    });
    app.advance(ms(100));
    assert_eq!(app.get("Time").value(), "100");
    app.resize(123, 300);
    assert_eq!(app.get("Width").value(), "123");
    *app.state_mut() = true;
    assert_eq!(app.get("Dark").value(), "true");
}

#[test]
fn a_skipped_memo_still_inherits() {
    let mut app = window(false, |large, ui| {
        column()
            .font_size(if *large { 30 } else { 10 })
            .disabled(*large)
            .show(ui, |ui| memo(()).show(ui, |ui| button("Kept").show(ui)));
    });
    let small = app.get("Kept").rect().height();
    *app.state_mut() = true;
    assert!(app.get("Kept").rect().height() > small + 20.0 && app.get("Kept").is_disabled());
}

#[test]
fn a_request_to_close_can_be_refused() {
    let mut app = window(true, |unsaved, ui| {
        if ui.close_requested() && *unsaved {
            ui.keep_open();
        }
    });
    app.request_close();
    assert!(!app.is_closed());
    *app.state_mut() = false;
    app.request_close();
    assert!(app.is_closed());
}

#[test]
fn every_timer_that_one_call_sets_under_events_fires() {
    let mut app = window(Vec::new(), |toasts, ui| {
        toasts.retain(|end| *end > ui.now());
        if button("Toast").show(ui).clicked() {
            toasts.push(ui.now() + ms(3000));
            ui.wake_after(ms(3000));
        }
    });
    for _ in 0..3 {
        app.get("Toast").click();
        app.advance(ms(1000));
    }
    for left in [2, 1, 0] {
        assert_eq!(app.state().len(), left);
        app.advance(ms(1000));
    }
}

#[test]
fn a_wake_reopens_the_memo_that_took_the_waker() {
    let (waker, result) = (Cell::new(None), Cell::new(0));
    let mut app = window((), |(), ui| {
        memo(()).show(ui, |ui| {
            if button("Start").show(ui).clicked() {
                waker.set(Some(ui.waker()));
            }
            label(result.get()).name("Result").show(ui)
        });
    });
    app.get("Start").click();
    result.set(7);
    waker.take().unwrap().wake();
    assert_eq!(app.get("Result").value(), "7");
}

#[test]
fn a_key_that_passes_to_another_memo_shows_that_one() {
    let mut app = window(true, |first, ui| match *first {
        true => memo(1).key(5).show(ui, |ui| label("First").show(ui)),
        false => memo(1).key(5).show(ui, |ui| label("Second").show(ui)),
    });
    *app.state_mut() = false;
    assert!(app.find("First").is_none() && app.find("Second").is_some());
}
