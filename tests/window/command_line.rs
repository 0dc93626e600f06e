//! What the gallery does with no display.

use crate::gallery::PAGES;
use crate::process::{NO_DRIVERS, fail, gallery, succeed};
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
    assert!(fail(gallery().args(["--accent", "red"])).contains("six hex digits"));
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

#[test]
fn pictures_are_the_same_bytes_with_no_driver_no_fonts_and_another_locale() {
    let folder = tempfile::tempdir().unwrap();
    let (file, fonts) = (folder.path().join("shot.png"), folder.path().join("fonts.conf"));
    std::fs::write(&fonts, "<fontconfig/>").unwrap();
    for page in ["controls", "text", "images", "canvas"] {
        let mut command = gallery();
        command
            .env_clear()
            .envs(NO_DRIVERS)
            .env("FONTCONFIG_FILE", &fonts)
            .env("LC_ALL", "tr_TR.UTF-8")
            .env("LANG", "ar_EG.UTF-8");
        // The C library then behaves as on a processor without these.
        command.env("GLIBC_TUNABLES", "glibc.cpu.hwcaps=-AVX2,-FMA,-AVX512F");
        succeed(
            command.args(["--page", page, "--theme", "dark", "--scale", "1.25", "--screenshot"]).arg(&file),
        );
        let baseline =
            format!("{}/tests/snapshots/gallery/{page}.dark@1.25x.png", env!("CARGO_MANIFEST_DIR"));
        assert!(
            image::open(&file).unwrap().into_rgba8() == image::open(baseline).unwrap().into_rgba8(),
            "{page}"
        );
    }
}
