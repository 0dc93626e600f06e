//! The `seven_guis` example.

#[path = "../../examples/seven_guis/app/mod.rs"]
mod app;

use app::SevenGuis;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot, role};
use tilepane::{InputEvent, PointerButton};

use crate::support::assert_calm;

type App = Harness<'static, SevenGuis>;

fn open(task: &str) -> App {
    let mut app =
        Harness::new(SevenGuis::new(tilepane::jiff::civil::date(2030, 4, 4)), SevenGuis::view).size(680, 400);
    app.get(named(task).role(Role::Tab)).click();
    app
}

fn retype(app: &mut App, name: &str, text: &str) {
    app.get(name).click();
    app.press(Mods::COMMAND + Key::Char('a'));
    app.type_text(text);
}

#[track_caller]
fn finish(mut app: App, name: &str) {
    app.advance(ms(1000));
    assert_eq!(app.audit(), []);
    assert_calm(&mut app);
    app.snapshot(Snapshot::new(format!("seven_guis/{name}")).themes([("light", Theme::light())]).scales([1]));
}

#[test]
fn the_counter_counts() {
    let mut app = open("Counter");
    app.get("Count").double_click();
    assert_eq!(app.get(role(Role::Heading)).name(), "2");
}

#[test]
fn each_temperature_follows_the_other_unless_that_is_no_number() {
    let mut app = open("Temperature");
    retype(&mut app, "Celsius", "37,5");
    assert_eq!(app.get("Fahrenheit").value(), "99.5");
    retype(&mut app, "Fahrenheit", "-40x");
    assert_eq!(app.get("Celsius").value(), "37.5");
    retype(&mut app, "Fahrenheit", "-40\n");
    app.type_text("x");
    assert_eq!(app.get("Celsius").value(), "-40");
    finish(app, "temperature");
}

#[test]
fn a_flight_is_booked_only_with_dates_that_make_sense() {
    let mut app = open("Flight");
    assert!(app.get("Return").is_disabled());
    app.get("Trip").click();
    app.get("Return flight").click();
    for (field, text, is_refused) in [
        ("Return", "2030-04-03", true),
        ("Return", "9 April 2030", false),
        ("Departure", "2030-02-30", true),
        ("Departure", "2030-04-10\t", true),
        ("Departure", "2030-04-05\n", false),
    ] {
        retype(&mut app, field, text);
        assert_eq!(app.get("Book").is_disabled(), is_refused, "{text}");
    }
    app.get("Book").click();
    app.get("You fly out on 2030-04-05, and back on 2030-04-09.");
    finish(app, "flight");
}

#[test]
fn the_timer_stops_at_its_duration_and_goes_on_when_that_grows() {
    let mut app = open("Timer");
    app.advance(ms(20_000));
    app.get("15.0 s");
    assert!(app.is_asleep());
    app.get("Duration").drag_by(500, 0);
    app.advance(ms(2500));
    app.get("17.5 s");
    app.get("Reset").click();
    app.advance(ms(9000));
    app.get("9.0 s");
    finish(app, "timer");
}

#[test]
fn people_are_created_filtered_updated_and_deleted() {
    let mut app = open("CRUD");
    retype(&mut app, "Name", "Hedy\tLamarr\t\n");
    retype(&mut app, "Filter by surname", " l");
    assert!(app.find("Turing, Alan").is_none() && app.get("Delete").is_disabled());
    app.get("Lovelace, Ada").click();
    app.get("Delete").click();
    app.get("Lamarr, Hedy").click();
    retype(&mut app, "Name", "Hedwig");
    app.get("Update").click();
    app.get("Lamarr, Hedwig");
    assert!(app.find("Lovelace, Ada").is_none());
    finish(app, "crud");
}

#[test]
fn a_whole_adjustment_of_a_circle_is_undone_in_one_step() {
    let mut app = open("Circles");
    let drawing = |app: &mut App| {
        app.move_pointer(600, 360);
        image::imageops::crop_imm(&app.image(), 40, 140, 600, 200).to_image()
    };
    app.click_at(200, 240);
    let one = drawing(&mut app);
    app.click_at(300, 260);
    let two = drawing(&mut app);
    let button = PointerButton::Secondary;
    app.send([
        InputEvent::PointerMoved(vec2(205.0, 240.0)),
        InputEvent::PointerDown { button, count: 1 },
        InputEvent::PointerUp(button),
    ]);
    app.get("Adjust diameter…").click();
    for key in [Key::PageUp, Key::PageUp, Key::PageUp, Key::Escape] {
        app.press(key);
    }
    let adjusted = drawing(&mut app);
    assert!(one != two && two != adjusted);
    for (button, expected) in [("Undo", &two), ("Undo", &one), ("Redo", &two), ("Redo", &adjusted)] {
        app.get(button).click();
        assert!(drawing(&mut app) == *expected, "{button}");
    }
    finish(app, "circles");
}

#[test]
fn cells_follow_what_they_depend_on_and_report_cycles() {
    let mut app = open("Cells");
    app.get(named("0").role(Role::Label)).click();
    let enter = |app: &mut App, step: Key, text: &str| {
        app.press(step);
        app.type_text(text);
        app.press(Key::Enter);
    };
    enter(&mut app, Key::Right, "0.1");
    for text in ["0.2", "=sum(a0:A1) * -(4 - 6)", "=A2/(A1-0.2)", "=A100", "=1+", "Total"] {
        enter(&mut app, Key::Down, text);
    }
    for shown in ["0.6", "#Not finite", "#No such cell", "#Syntax", "Total"] {
        app.get(shown);
    }
    (0..4).for_each(|_| app.press(Key::Up));
    enter(&mut app, Key::Up, "=A3");
    app.get(named("#Cycle").nth(2));
    app.type_text("0.7\n");
    app.get("1.6");
    app.get("3.2");
    finish(app, "cells");
}
