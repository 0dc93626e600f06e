//! How the window shows two pictures, or two texts.

use std::collections::BTreeMap;

use image::{Rgba, RgbaImage};
use tilepane::prelude::*;
use tilepane::testing::Harness;

use super::app::Review;
use super::package::Package;
use crate::support::{BACKENDS, assert_calm};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The baseline is a chessboard of red and blue pixels, and the new picture one of green and blue.
fn chessboards(old: [u32; 2], new: [u32; 2]) -> Package {
    let package = Package::empty();
    for (name, [width, height], color) in [("board.png", old, RED), ("board.new.png", new, GREEN)] {
        let pixel = |x, y| Rgba(if (x + y) % 2 == 0 { color } else { BLUE });
        package.write_picture(name, &RgbaImage::from_fn(width, height, pixel));
    }
    package
}

fn colors(app: &mut Harness<Review>, pane: &str) -> BTreeMap<[u8; 4], usize> {
    let mut counts = BTreeMap::new();
    app.get(pane).image().pixels().for_each(|pixel| *counts.entry(pixel.0).or_default() += 1);
    counts
}

/// How many pixels are red, and how many green.
fn old_and_new(app: &mut Harness<Review>) -> [usize; 2] {
    let colors = colors(app, "Picture");
    [RED, GREEN].map(|color| colors.get(&color).copied().unwrap_or(0))
}

#[test]
fn both_sides_zoom_and_pan_together_and_their_pixels_stay_square() {
    let package = chessboards([20, 10], [30, 10]);
    for (backend, scale) in BACKENDS.into_iter().zip([1.25, 1.5]) {
        let mut app = package.open().backend(backend).scale(scale);
        app.type_text("o+");
        app.get("Second picture").drag_by(13.3, 7.7);
        let [old, new] = ["Picture", "Second picture"].map(|pane| colors(&mut app, pane));
        assert_eq!(
            [old[&RED], old[&BLUE], new[&GREEN], new[&BLUE]],
            [100, 100, 150, 150].map(|count| count * 64)
        );

        let corner = |app: &mut Harness<Review>, pane: &str, color| {
            app.get(pane)
                .image()
                .enumerate_pixels()
                .find(|it| it.2.0 == color)
                .map(|(x, y, _)| (x, y))
                .unwrap()
        };
        app.turn_wheel(0, -50);
        let [old, new] = [corner(&mut app, "Picture", RED), corner(&mut app, "Second picture", GREEN)];
        // The panes' edges are rounded to pixels, each by itself.
        assert!(old.0.abs_diff(new.0) <= 1 && old.1 == new.1);
        let is_blend = |[r, g, b, _]: &[u8; 4]| *g == 0 && *r > 0 && *b > 0;
        assert!(!colors(&mut app, "Picture").keys().any(is_blend), "at {}", app.get("Picture").value());
        app.press(Key::Home);
        assert_eq!(app.get("Picture").value(), "400%");
        assert_eq!(app.warnings(), [] as [String; 0]);
    }
}

#[test]
fn the_wipe_follows_its_line_and_the_blink_its_clock() {
    let package = chessboards([40, 40], [40, 40]);
    let (mut app, all) = (package.open(), 800 * 16);
    app.type_text("2");
    let [old, new] = old_and_new(&mut app);
    assert!(old > all / 3 && new > all / 3);
    app.get("Wipe line").drag_by(200, 0);
    assert_eq!(old_and_new(&mut app), [all, 0]);
    assert_calm(&mut app);

    app.type_text("3");
    assert_eq!(old_and_new(&mut app), [0, all]);
    app.advance(ms(500));
    assert_eq!(old_and_new(&mut app), [all, 0]);
    app.type_text("b");
    app.advance(ms(700));
    assert_eq!(old_and_new(&mut app), [0, all]);

    app.get("Difference").click();
    assert_eq!(colors(&mut app, "Picture")[&[255, 0, 64, 255]], all);
    app.advance(ms(1000));
    assert!(app.is_asleep());
}

#[test]
fn the_next_new_picture_shows_however_the_last_was_left() {
    let package = chessboards([40, 40], [40, 40]);
    package.files().into_iter().for_each(|(name, bytes)| package.write(&format!("next_{name}"), bytes));
    let mut app = package.open();
    app.type_text("b");
    app.type_text("b");
    assert_eq!(old_and_new(&mut app)[1], 0);
    app.type_text("j");
    assert_eq!(old_and_new(&mut app)[0], 0);

    app.type_text("2");
    app.get("Wipe line").drag_by(200, 0);
    app.type_text("k");
    assert!(old_and_new(&mut app)[1] > 0);
}

#[test]
fn the_longest_picture_fits_and_zooms_to_its_pixels() {
    let package = chessboards([16_384, 8], [8, 8]);
    let mut app = package.open();
    assert_eq!(app.get("Picture").value(), "2%");
    app.type_text("0++++++");
    assert_eq!(app.get("Picture").value(), "6400%");
    assert!(old_and_new(&mut app)[0] > 50_000);
    app.get("Picture").hover();
    assert!(app.dump().contains(" at 819"), "{}", app.dump());
    assert_calm(&mut app);
}

#[test]
fn a_cause_names_its_line_and_a_click_zooms_to_its_outline() {
    let package = Package::failed();
    let mut app = package.open();
    app.press(Key::Down);
    let mark = [0xd6, 0x18, 0x7c, 255];
    assert!(colors(&mut app, "Second picture").contains_key(&mark));
    let line =
        include_str!("subject.rs").lines().position(|line| line.contains("padding_x(padding)")).unwrap() + 1;
    let place = format!("tests/headless/review/subject.rs:{line}");
    let cause = format!("Button “Export” at {place}: padding 5 12 → 5 20");
    app.type_text("0");
    app.get(named(&cause).role(Role::Button)).click();
    assert_ne!(app.get("Picture").value(), "100%");
    app.get(named("Copy the location").nth(0)).click();
    assert_eq!(app.clipboard(), Some(place));
    app.type_text("o");
    assert!(!colors(&mut app, "Second picture").contains_key(&mark));
}

#[test]
fn a_missing_or_corrupt_baseline_shows_the_new_picture_alone_and_says_why() {
    let package = chessboards([8, 8], [8, 8]);
    package.write("board.png", "not a picture");
    let mut app = package.open();
    assert!(app.dump().contains("The baseline is corrupt") && app.find("Second picture").is_none());
    assert_eq!(old_and_new(&mut app), [0, 32 * 16]);

    std::fs::remove_file(package.file("board.png")).unwrap();
    let mut app = package.open();
    assert!(app.dump().contains("no baseline yet"));
    app.type_text("2");
    assert_eq!(old_and_new(&mut app), [0, 32 * 16]);
}

#[test]
fn a_text_shows_the_lines_that_went_and_came() {
    let package = Package::empty();
    let text = |middle: &str| format!("{0}{middle}\n{0}", "same\n".repeat(200));
    package.write("menu.txt", text("Button <Delete>").replace('\n', "\r\n"));
    package.write("menu.new.txt", text("Button <Discard>"));
    let mut app = package.open();
    assert!(app.get("Changed lines").value().contains("same\nButton <Delete>\nButton <Discard>\nsame"));
    // The change is in view, in the colours of what went and what came.
    let (shown, theme) = (app.get("Changed lines").image(), Theme::light());
    let top_of = |tone| {
        let wanted = theme.soft(tone).over(theme.field).to_array();
        let is_near = |pixel: &Rgba<u8>| pixel.0.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1);
        (0..shown.height()).find(|&y| is_near(shown.get_pixel(600, y))).unwrap()
    };
    assert!(top_of(theme.danger) < top_of(theme.success));
}
