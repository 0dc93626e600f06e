//! What the gallery does with no display.

use crate::gallery::PAGES;
use crate::process::{fail, gallery, succeed};
use crate::twin::twin;

#[test]
fn pages_are_listed_one_a_line() {
    let listed = String::from_utf8(succeed(gallery().arg("--list-pages"))).unwrap();
    assert_eq!(listed.lines().collect::<Vec<_>>(), PAGES.iter().map(|page| page.name).collect::<Vec<_>>());
}

#[test]
fn a_screenshot_has_the_page_theme_and_scale_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a shot.png");
    succeed(
        gallery().args(["--page", "Canvas", "--theme", "dark", "--scale", "1.25", "--screenshot"]).arg(&file),
    );
    assert!(image::open(file).unwrap().into_rgba8() == twin("canvas", true).scale(1.25).image());
}

#[test]
fn bad_arguments_are_named() {
    assert!(fail(gallery().args(["--page", "nowhere"])).contains("controls"));
    assert!(fail(gallery().args(["--scale", "NaN"])).contains("from 0.25 to 7"));
    assert!(
        fail(gallery().args(["--screenshot", "/no/such/folder.png"]))
            .contains("cannot write /no/such/folder.png")
    );
}

#[test]
fn without_a_display_the_error_says_so() {
    let message = fail(&mut gallery());
    assert!(message.contains("no display was found") && !message.contains(".rs"), "{message}");
}
