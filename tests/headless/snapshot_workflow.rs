//! The snapshot workflow as a user meets it. It is steered by the environment, so each step runs this
//! test binary again, on a package folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Interaction, Snapshot};

use crate::support::{ShowEmpty, block, largest_difference, panic_message};

const SCRIPT: &str = "SNAPSHOT_SCRIPT";

fn app(width: i32) -> Harness<'static, ()> {
    Harness::new((), move |(), ui| {
        ui.set_theme(Theme::light());
        block("Box", width, 10, Color::BLUE).margin(5).empty(ui);
    })
    .size(40, 30)
    .backend(Backend::Cpu)
}

/// What the user's test does: `KIND WIDTH NAME`.
fn users_test(script: &str) {
    let [kind, width, name] = script.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("bad script") };
    let width = width.parse().unwrap();
    match kind {
        "window" => app(width).snapshot(name),
        "widget" => app(width).get("Box").snapshot(name),
        "text" => {
            let view = |(): &mut (), ui: &mut Ui| _ = button(format!("Café {width}")).show(ui);
            Harness::new((), view).snapshot(Snapshot::text(name));
        }
        "axes" => {
            let snapshot = Snapshot::new(name).themes([("dark", Theme::dark())]).scales([2]).widths([50]);
            let snapshot = snapshot.directions().pseudo_language().interactions([Interaction::Press]);
            app(width).get("Box").snapshot(snapshot);
        }
        "unchosen" => Harness::new((), |(), _| ()).snapshot(name),
        "lenient" => app(width).snapshot(Snapshot::new(name).tolerance(0, 10)),
        "twice" => [width, width + 1].into_iter().for_each(|width| app(width).snapshot(name)),
        _ => {
            let mut app = app(width);
            let before = app.image();
            app.snapshot(Snapshot::matrix(name));
            assert!(app.image() == before, "the harness is left as it was");
        }
    }
}

#[test]
#[ignore = "the other tests here run it in a process of its own"]
fn user_a() {
    users_test(&std::env::var(SCRIPT).unwrap());
}

#[test]
#[ignore = "the other tests here run it in a process of its own"]
fn user_b() {
    users_test(&std::env::var(SCRIPT).unwrap());
}

struct Package(TempDir);

impl Package {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join("tests/snapshots").join(name)
    }

    fn files(&self) -> Vec<String> {
        let mut names: Vec<_> = std::fs::read_dir(self.file(""))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// The failure's message.
    fn run(&self, tests: &str, script: &str, environment: &[(&str, &str)]) -> Result<(), String> {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["--ignored", &format!("snapshot_workflow::{tests}")])
            .env_clear()
            // Wine's DirectX 12 cannot make a device.
            .envs(std::env::var_os("WGPU_BACKEND").map(|api| ("WGPU_BACKEND", api)))
            .envs(environment.iter().copied());
        let output = command.env("CARGO_MANIFEST_DIR", self.0.path()).env(SCRIPT, script).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        assert!(!printed.contains("running 0 tests"));
        if output.status.success() { Ok(()) } else { Err(printed) }
    }

    fn test(&self, script: &str) -> Result<(), String> {
        self.run("user_a", script, &[])
    }

    fn accept(&self, script: &str) -> Result<(), String> {
        self.run("user_a", script, &[UPDATE])
    }
}

const UPDATE: (&str, &str) = ("UPDATE_SNAPSHOTS", "1");

#[track_caller]
fn assert_says(result: Result<(), String>, phrases: &[&str]) {
    let message = result.expect_err("the test should have failed");
    phrases.iter().for_each(|phrase| assert!(message.contains(phrase), "no {phrase:?} in: {message}"));
}

fn open(path: impl AsRef<Path>) -> image::RgbaImage {
    image::open(path).unwrap().into_rgba8()
}

#[test]
fn a_missing_baseline_fails_until_it_is_accepted() {
    let package = Package::new();
    assert_says(package.test("window 20 box"), &["no baseline yet", "UPDATE_SNAPSHOTS=1"]);
    assert_eq!(package.files(), ["box.new.png", "report.html"]);
    assert_says(package.run("user_a", "window 20 box", &[("UPDATE_SNAPSHOTS", "0")]), &["no baseline yet"]);
    package.accept("window 20 box").unwrap();
    package.test("window 20 box").unwrap();
    assert_eq!(package.files(), ["box.png"]);
}

#[test]
fn a_mismatch_says_how_many_pixels_and_where_and_leaves_the_evidence() {
    let package = Package::new();
    package.accept("window 20 box").unwrap();
    let baseline = std::fs::read(package.file("box.png")).unwrap();
    assert_says(
        package.test("window 21 box"),
        &["10 of 1200 pixels differ", "x 25 to 25 and y 5 to 14", "box.diff.png", "report.html"],
    );
    assert_eq!(std::fs::read(package.file("box.png")).unwrap(), baseline);
    assert!(open(package.file("box.new.png")) == app(21).image());
    assert_eq!(open(package.file("box.diff.png")).pixels().filter(|pixel| pixel[1] == 0).count(), 10);

    package.test("lenient 21 box").unwrap();
    assert_eq!(package.files(), ["box.png"], "passing clears the evidence");
    assert_says(package.test("lenient 22 box"), &["20 of 1200"]);
}

#[test]
fn one_level_in_one_pixel_fails_but_another_encoding_does_not() {
    let package = Package::new();
    package.accept("window 20 box").unwrap();
    let mut rgb = image::open(package.file("box.png")).unwrap().into_rgb8();
    rgb.save(package.file("box.png")).unwrap();
    package.test("window 20 box").unwrap();
    rgb.get_pixel_mut(3, 4).0[0] -= 1;
    rgb.save(package.file("box.png")).unwrap();
    assert_says(package.test("window 20 box"), &["1 of 1200 pixels differ, by up to 1 of 255"]);
}

#[test]
fn a_widget_is_cut_out_and_a_new_size_is_reported() {
    let package = Package::new();
    package.accept("widget 20 parts/box").unwrap();
    assert_eq!(open(package.file("parts/box.png")).dimensions(), (20, 10));
    assert_says(package.test("widget 25 parts/box"), &["size changed from 20x10 to 25x10"]);
}

#[test]
fn a_matrix_overrides_the_views_theme_and_reports_every_picture_in_one_page() {
    let package = Package::new();
    package.accept("matrix 20 a&b").unwrap();
    assert_eq!(
        package.files(),
        ["a&b.dark@1.25x.png", "a&b.dark@1x.png", "a&b.light@1.25x.png", "a&b.light@1x.png"]
    );
    assert_eq!(open(package.file("a&b.dark@1.25x.png")).dimensions(), (50, 38));
    assert!(
        largest_difference(&open(package.file("a&b.dark@1x.png")), &open(package.file("a&b.light@1x.png")))
            > 200
    );

    assert_says(package.test("matrix 24 a&b"), &["a&b.light@1x\"", "a&b.dark@1.25x\""]);
    assert_says(package.test("window 24 deep/other"), &["no baseline yet"]);
    let report = std::fs::read_to_string(package.file("report.html")).unwrap();
    assert!(
        report.contains("5 failed snapshots")
            && report.contains("<h2>a&amp;b.dark@1x</h2>")
            && report.contains("deep/other")
    );
    assert_eq!([report.matches("src=").count(), report.matches("src=\"data:image/png").count()], [13, 13]);
}

#[test]
fn a_corrupt_baseline_is_named_and_kept_until_it_is_replaced() {
    let package = Package::new();
    package.accept("window 20 box").unwrap();
    let whole = std::fs::read(package.file("box.png")).unwrap();
    let cases: [(&[u8], _); 3] = [
        (&whole[..whole.len() / 2], "corrupt"),
        (b"", "corrupt"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ];
    for (bytes, phrase) in cases {
        std::fs::write(package.file("box.png"), bytes).unwrap();
        assert_says(package.test("window 20 box"), &[phrase, "box.png"]);
        assert_eq!(std::fs::read(package.file("box.png")).unwrap(), bytes);
    }
    package.accept("window 20 box").unwrap();
    package.test("window 20 box").unwrap();
}

#[test]
fn names_cannot_leave_the_folder() {
    let package = Package::new();
    let absolute = package.0.path().join("outside").display().to_string();
    for name in [
        "../outside",
        "a/../../outside",
        &absolute,
        "..\\outside",
        "C:outside",
        "",
        "a//b",
        "box.new",
        "aux/box",
        "NUL",
        "dir./box",
        "line\nbreak",
    ] {
        assert_says(package.accept(&format!("window 20 {name}")), &["this name cannot be used"]);
    }
    assert_eq!(std::fs::read_dir(package.0.path()).unwrap().count(), 0);
}

#[test]
fn two_tests_that_claim_one_name_are_told_so_even_from_two_processes() {
    let package = Package::new();
    let both =
        ["two tests claim this name", "snapshot_workflow::user_a", "snapshot_workflow::user_b", file!()];
    assert_says(package.run("user_", "window 20 box", &[UPDATE]), &both);

    let run = [("NEXTEST_RUN_ID", package.0.path().file_name().unwrap().to_str().unwrap())];
    package.run("user_a", "window 20 box", &run).unwrap();
    assert_says(package.run("user_b", "window 20 BOX", &run), &both);
    package.run("user_b", "window 20 box", &[("NEXTEST_RUN_ID", "a later run")]).unwrap();
}

#[test]
fn one_test_cannot_record_two_pictures_under_one_name() {
    assert_says(
        Package::new().accept("twice 20 box"),
        &["10 of 1200 pixels differ", "already took this snapshot"],
    );
}

#[test]
fn an_empty_or_cropped_picture_is_refused() {
    assert!(panic_message(|| app(20).size(0, 10).snapshot("empty")).contains("nothing to record"));
    assert!(panic_message(|| app(20).size(4, 20_000).snapshot("tall")).contains("only 4x16384 can be drawn"));
}

#[test]
fn the_environment_cannot_make_the_gpu_record_a_baseline() {
    let package = Package::new();
    assert_says(
        package.run("user_a", "unchosen 0 box", &[UPDATE, ("TILEPANE_BACKEND", "gpu")]),
        &["TILEPANE_BACKEND=gpu is set"],
    );
    package.run("user_a", "window 20 box", &[UPDATE, ("TILEPANE_BACKEND", "nonsense")]).unwrap();
}

#[test]
fn a_text_is_recorded_compared_by_its_lines_and_read_as_git_and_editors_save_it() {
    let package = Package::new();
    assert!(package.test("text 1 a").unwrap_err().contains("there is no baseline yet"));
    assert_eq!(package.files(), ["a.new.txt"]);
    package.accept("text 1 a").unwrap();
    assert_eq!(package.files(), ["a.txt"]);
    let text = std::fs::read_to_string(package.file("a.txt")).unwrap();
    assert_eq!(text, "Window\n  Button \"Café 1\"\n");

    let failure = package.test("text 2 a").unwrap_err();
    assert!(failure.contains("\n Window\n-  Button \"Café 1\"\n+  Button \"Café 2\"\n"), "{failure}");
    assert_eq!(std::fs::read_to_string(package.file("a.new.txt")).unwrap(), text.replace('1', "2"));
    std::fs::write(package.file("a.txt"), format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")))
        .unwrap();
    package.test("text 1 a").unwrap();
    assert_eq!(package.files(), ["a.txt"]);

    std::fs::write(package.file("a.txt"), b"Window\n  Button \"Caf\xe9 1\"\n").unwrap();
    assert!(package.test("text 1 a").unwrap_err().contains("not UTF-8"));
    assert!(
        package
            .run("user_", "text 1 b", &[("UPDATE_SNAPSHOTS", "1")])
            .unwrap_err()
            .contains("two tests claim")
    );
}

#[test]
fn axes_multiply_into_names_that_tell_them() {
    let package = Package::new();
    package.accept("axes 10 a").unwrap();
    let names = ["ltr.50w.pseudo", "ltr.50w", "rtl.50w.pseudo", "rtl.50w"];
    assert_eq!(package.files(), names.map(|axes| format!("a.dark.press.{axes}@2x.png")));
}
