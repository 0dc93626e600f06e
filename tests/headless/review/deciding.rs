//! Accepting and rejecting in the window, while tests may be running.

use std::time::Duration;

use image::{Rgba, RgbaImage};
use tilepane::prelude::*;
use tilepane::testing::review::{Folder, ReviewError};
use tilepane::testing::{Harness, Snapshot, role};

use super::app::Review;
use super::package::{ACCENTED, EVERY_EDIT, Package, wait_for};

const LOOK: Duration = Duration::from_millis(250);

#[track_caller]
fn assert_shows(app: &mut Harness<Review>, name: &str) {
    app.get(named(name).role(Role::Heading));
}

/// One at a time, with a look at the window in between.
fn press_each(app: &mut Harness<Review>, keys: &str) {
    for key in keys.chars() {
        let mods = if key.is_uppercase() { Mods::SHIFT } else { Mods::NONE };
        app.advance(LOOK);
        app.press(mods + Key::Char(key.to_ascii_lowercase()));
    }
}

fn dot(shade: u8) -> RgbaImage {
    RgbaImage::from_pixel(4, 4, Rgba([shade, 0, 0, 255]))
}

#[test]
fn the_window_as_the_manual_shows_it() {
    let package = Package::failed();
    let mut app = package.open();
    app.snapshot(
        Snapshot::new("review").themes([("light", Theme::light()), ("dark", Theme::dark())]).scales([1.25]),
    );
    app.assert_all_named();
    assert_eq!(app.warnings(), [] as [String; 0]);
    assert!(app.is_asleep());
}

#[test]
fn an_audit_finds_nothing_in_it() {
    let (package, mut findings) = (Package::failed(), Vec::new());
    for theme in [Theme::light(), Theme::dark()] {
        let mut app = package.open().theme(theme);
        for key in [Key::Char('2'), Key::Down, Key::Down, Key::Down, Key::Char('?')] {
            app.press(key);
            findings.extend(app.audit().iter().map(ToString::to_string));
        }
    }
    assert!(findings.is_empty(), "{findings:#?}");
}

#[test]
fn the_causes_as_the_manual_shows_them() {
    let package = Package::empty();
    package.update("invite");
    assert!(!package.passes("invite reworked"));
    package.open().backend(Backend::Cpu).size(1100, 570).snapshot("causes");
}

#[test]
fn a_change_of_one_theme_token_is_one_item_that_one_key_accepts() {
    let package = Package::recorded();
    assert!(!package.passes("accent"));
    assert_eq!(package.pending(), ACCENTED);
    let mut app = package.open();
    app.get("4 failures in 1 group");
    let item = app.get(role(Role::Option).within("Groups")).name();
    assert!(item.contains("accent") && item.contains("#0F766E"), "{item}");

    app.press(Mods::SHIFT + Key::Char('a'));
    app.get("Nothing to review");
    app.get("Accepted 4 snapshots");
    assert!(package.files().keys().eq(Package::recorded().files().keys()));
    assert!(package.passes("accent"));
}

#[test]
fn keys_walk_through_the_failures_and_undo_puts_every_file_back() {
    let package = Package::failed();
    let (before, mut app) = (package.files(), package.open());
    app.get(role(Role::Option).within("Groups").nth(1)).click();
    assert_shows(&mut app, "export_button");
    app.press(Key::Up);
    app.press(Key::Right);
    assert_shows(&mut app, "plan");
    app.press(Key::Char('a'));
    assert_shows(&mut app, "sound");
    press_each(&mut app, "r");
    app.advance(LOOK);
    app.get("Accept").click();
    assert_shows(&mut app, "account/sign_in");
    let files = package.files();
    assert!(files["plan.png"] != before["plan.png"] && files["sound.png"] == before["sound.png"]);
    let report = String::from_utf8_lossy(&files["report.html"]);
    assert!(report.contains("sign_in") && !report.contains("upload"));

    press_each(&mut app, "aAaR");
    app.get("Nothing to review");
    assert!(package.pending().is_empty() && !package.file("report.html").exists());
    press_each(&mut app, "uuuuuu");
    app.get("Undo").click();
    assert_shows(&mut app, "plan");
    assert!(package.files() == before && app.find("Undo").is_none());
}

#[test]
fn keys_that_are_typed_ahead_decide_nothing_that_has_not_been_drawn() {
    let package = Package::failed();
    let mut app = package.open();
    assert_shows(&mut app, "account/sign_in");
    app.type_text("aaaaaaaa");
    assert_eq!(package.pending().len(), 6);
}

#[test]
fn a_held_key_does_not_run_through_the_failures() {
    let package = Package::failed();
    let mut app = package.open();
    for _ in 0..12 {
        app.press(Key::Char('a'));
        app.advance(ms(33));
    }
    assert_eq!(package.pending().len(), 6);
    press_each(&mut app, "a");
    assert_eq!(package.pending().len(), 5);
}

#[test]
fn nothing_is_decided_behind_a_dialog() {
    let package = Package::failed();
    for opener in ["Keys", "Unused baselines…"] {
        let mut app = package.open();
        app.get(opener).click();
        press_each(&mut app, "aArR");
        assert_eq!(package.pending().len(), 7);
    }
}

#[test]
fn a_filter_takes_the_letters_and_narrows_what_a_group_key_decides() {
    let package = Package::failed();
    let mut app = package.open();
    app.press(Key::Char('/'));
    app.type_text("UPLOAD");
    app.get("1 of 7 failures");
    assert_eq!(package.pending().len(), 7);
    app.press(Key::Enter);
    app.press(Mods::SHIFT + Key::Char('r'));
    app.get("Nothing matches the filter");
    assert_eq!(package.pending().len(), 6);
}

#[test]
fn a_picture_that_a_test_replaces_is_not_accepted_until_it_has_been_shown() {
    let package = Package::empty();
    package.write_picture("a.new.png", &dot(1));
    package.write_picture("b.new.png", &dot(2));
    let mut app = package.open();
    assert_shows(&mut app, "a");
    package.write_picture("a.new.png", &dot(3));
    // The window may or may not have heard yet.
    app.press(Key::Char('a'));
    wait_for(&mut app, "Show the latest");
    press_each(&mut app, "aA");
    assert!(app.get("Accept").is_disabled() && package.pending() == ["a", "b"]);
    app.press(Key::F(5));
    press_each(&mut app, "a");
    assert!(image::open(package.file("a.png")).unwrap().into_rgba8() == dot(3));
}

#[test]
fn a_verdict_on_a_group_leaves_out_what_has_come_to_it_unseen() {
    let package = Package::empty();
    ["a", "b", "c"].iter().for_each(|name| package.write_picture(&format!("{name}.new.png"), &dot(1)));
    let mut app = package.open();
    app.get("Accept all 3");
    ["c", "d"].iter().for_each(|name| package.write_picture(&format!("{name}.new.png"), &dot(2)));
    wait_for(&mut app, "Accept 2 of 4");
    app.press(Mods::SHIFT + Key::Char('a'));
    assert_eq!(package.pending(), ["c", "d"]);

    package.write_picture("e.new.png", &dot(3));
    wait_for(&mut app, "Include 1 that came since");
    app.press(Key::F(5));
    app.advance(LOOK);
    app.get("Reject all 3").click();
    assert!(package.files().keys().eq(["a.png", "b.png"]));
}

#[test]
fn failures_come_and_go_as_tests_run_and_a_key_never_lands_on_the_next_one() {
    let package = Package::recorded();
    let mut app = package.open();
    app.get("Nothing to review");
    assert!(!package.passes("padding"));
    wait_for(&mut app, "1 failure in 1 group");
    assert!(!package.passes("accent"));
    wait_for(&mut app, "4 failures in 1 group");
    app.get("This snapshot no longer fails.");
    press_each(&mut app, "aA");
    assert_eq!(package.pending(), ACCENTED);
    app.get("Go on").click();
    assert_shows(&mut app, "account/sign_in");
}

#[test]
fn neither_a_verdict_nor_its_undoing_overwrites_what_has_changed_since() {
    let package = Package::failed();
    let (before, failures) = (package.files(), Folder::of_package(package.root()).failures().unwrap());
    let [plan, sound, upload] =
        ["plan", "sound", "upload"].map(|name| failures.iter().find(|it| it.name() == name).unwrap());
    package.write_picture("plan.new.png", &dot(1));
    package.write_picture("sound.png", &dot(2));
    for refused in [plan.accept(), plan.reject(), sound.accept()] {
        assert!(matches!(refused, Err(ReviewError::Changed(_))), "{refused:?}");
    }

    let undo = upload.accept().unwrap();
    let accepted = package.files().remove("upload.png").unwrap();
    package.write_picture("upload.png", &dot(3));
    assert!(matches!(undo.undo(), Err(ReviewError::Changed(_))));
    package.write("upload.png", accepted);
    package.write("upload.new.png", "newer");
    undo.undo().unwrap();
    let files = package.files();
    assert!(files["upload.png"] == before["upload.png"] && files["upload.new.png"] == b"newer");
}

#[test]
fn of_a_thousand_failures_only_those_in_view_are_built() {
    let package = Package::empty();
    (0..1000).for_each(|n| package.write(&format!("{n:03}.new.txt"), format!("{}\n", n.min(500))));
    (0..1000).for_each(|n| package.write(&format!("{n:03}.txt"), "old\n"));
    let mut app = package.open();
    app.get("1000 failures in 501 groups");
    assert!(app.dump().lines().count() < 400);
    app.press(Mods::SHIFT + Key::Char('a'));
    app.get("500 failures in 500 groups");
    assert_eq!(package.files()["999.txt"], b"500\n");
    app.press(Key::Char('u'));
    app.get("1000 failures in 501 groups");
}

#[test]
fn undone_failures_can_be_accepted_again() {
    let package = Package::failed();
    let mut app = package.open();
    press_each(&mut app, "RuAAAA");
    assert!(package.passes(EVERY_EDIT));
}
