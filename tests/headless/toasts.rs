//! Toasts.

use std::time::Duration;

use tilepane::accesskit::Live;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};

use crate::screen_reader::ScreenReader;
use crate::support::{assert_fresh, window};

struct Undo(u32);

#[derive(Default)]
struct Mail {
    sent: u32,
    undone: Vec<u32>,
    is_asking: bool,
}

fn mail() -> Harness<'static, Mail> {
    let app = window(Mail::default(), |mail, ui| {
        memo(()).show(ui, |ui| mail.undone.extend(toast_action(ui).map(|Undo(serial)| serial)));
        row().show(ui, |ui| {
            if button("Save").show(ui).clicked() {
                toast("Saved").success().show(ui);
            }
            if button("Fail").show(ui).clicked() {
                toast("Failed").danger().duration(Duration::MAX).show(ui);
            }
            if button("Send").show(ui).clicked() {
                mail.sent += 1;
                toast(format_args!("Sent {}", mail.sent)).action("Undo", Undo(mail.sent)).show(ui);
            }
        });
        if mail.is_asking {
            mail.is_asking = !dialog("Sure?").show(ui, |ui| button("Yes").show(ui)).dismissed();
        }
    });
    app.size(600, 400)
}

#[test]
fn a_toast_goes_after_its_time_which_stops_under_the_pointer() {
    let mut app = mail();
    app.get("Save").click();
    assert_eq!(app.get("Saved").rect().max, vec2(584.0, 384.0));
    assert!(app.get("Save").is_focused());
    let update = app.accessibility_update().unwrap();
    assert!(
        update
            .nodes
            .iter()
            .any(|(_, node)| node.label() == Some("Saved") && node.live() == Some(Live::Polite))
    );
    app.advance(ms(3000));
    assert_eq!(app.stats().view_runs, 0);
    app.get("Save").click();
    app.advance(ms(4000));
    app.get("Saved").hover();
    app.advance(ms(60_000));
    app.move_pointer(0, 200);
    app.advance(ms(999));
    app.get("Saved");
    app.advance(ms(1));
    assert!(app.find("Saved").is_none() && app.is_asleep() && app.warnings().is_empty());
    assert_fresh(&mut app);
}

#[test]
fn an_action_reaches_the_view_once_and_the_rest_wait_their_turn() {
    let mut app = mail();
    (0..6).for_each(|_| app.get("Send").click());
    assert!(app.find("Sent 4").is_some() && app.find("Sent 5").is_none());
    app.get(named("Undo").within("Sent 2")).click();
    assert_eq!(app.state().undone, [2]);
    assert!(app.get("Send").is_focused() && app.find("Sent 5").is_some());
    app.move_pointer(0, 200);
    app.press(Key::Tab);
    app.advance(ms(60_000));
    app.press(Key::Enter);
    assert_eq!(app.state().undone, [2, 1]);
    app.assert_all_named();
    app.advance(ms(10_000));
    assert!(app.find(role(Role::Alert)).is_none());
}

#[test]
fn toasts_stay_above_dialogs_and_leave_escape_alone() {
    let mut app = mail();
    app.get("Fail").click();
    app.get("Save").click();
    app.state_mut().is_asking = true;
    app.get(named("Dismiss").within("Saved")).click();
    assert!(app.get("Yes").is_focused() && app.find("Saved").is_none());
    app.press(Key::Escape);
    app.press(Key::Escape);
    app.move_pointer(0, 200);
    app.advance(ms(100_000));
    assert!(!app.state().is_asking && app.is_asleep());
    app.resize(150, 80);
    let toast = app.get("Failed").rect();
    assert!(toast.min.min_element() >= 0.0 && toast.max.cmple(vec2(150.0, 80.0)).all(), "{toast:?}");
}

fn failures(count: usize, text: &'static str) -> Harness<'static, bool> {
    let app = window(true, move |has_failed, ui| {
        if std::mem::take(has_failed) {
            (0..count).for_each(|i| toast(format_args!("{text} {i}.")).danger().duration(ms(1000)).show(ui));
        }
    });
    app.size(400, 400)
}

#[test]
fn error_toasts_are_not_dropped() {
    let (mut app, mut unseen) = (failures(50, "failed"), Vec::from_iter(0..50));
    app.get("46 more");
    for _ in 0..14 {
        let dump = app.dump();
        unseen.retain(|i| !dump.contains(&format!("failed {i}.")));
        app.advance(ms(1000));
    }
    assert_eq!(unseen, [] as [usize; 0]);
}

#[test]
fn a_backlog_is_dismissed_at_once() {
    let mut app = failures(500, "failed");
    app.get("Dismiss all").click();
    assert!(app.find(role(Role::Alert)).is_none() && app.is_asleep());
}

#[test]
fn a_long_text_scrolls_to_its_end() {
    let mut app = failures(1, "one\ntwo\nthree\nfour\nfive\nsix");
    app.get(role(Role::Alert)).hover();
    let (height, before) = (app.get(role(Role::Alert)).rect().height(), app.image());
    app.scroll_by(0, 100);
    assert!(height < 120.0 && app.image() != before);
}

#[test]
fn a_screen_reader_announces_the_text_and_not_the_buttons() {
    let mut app = mail();
    app.get("Send").click();
    let reader = ScreenReader::connect(&mut app);
    assert_eq!(
        ["Sent 1", "Undo", "Dismiss"].map(|name| reader.get(name).live()),
        [Live::Polite, Live::Off, Live::Off]
    );
}

#[test]
fn repeats_are_found_among_very_many_toasts_and_not_among_those_that_have_gone() {
    let mut app = window(20_000, |failures, ui| {
        let files = 0..std::mem::take(failures);
        files.clone().chain(files).for_each(|file| toast(format_args!("{file} failed")).show(ui));
    });
    assert!(app.find("19997 more").is_some());
    app.get("Dismiss all").click();
    *app.state_mut() = 1;
    assert!(app.find("0 failed").is_some());
}

#[test]
fn the_toasts_of_a_window_that_closes_move_to_the_main_one() {
    let mut app = window(true, |is_open, ui| {
        if *is_open {
            tilepane::widgets::window("Settings").show(ui, |ui| {
                if button("Apply").show(ui).clicked() {
                    toast("Could not save the settings").danger().action("Retry", ()).show(ui);
                    *is_open = false;
                }
            });
        }
    });
    app.switch_to("Settings");
    app.get("Apply").click();
    assert_eq!(app.windows().len(), 1);
    app.switch_to_nth(0);
    app.get("Could not save the settings");
    assert!(app.find("Retry").is_none());
    app.advance(ms(5000));
    assert!(app.find(role(Role::Alert)).is_none());
}
