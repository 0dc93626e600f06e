//! A test that is recorded in a real window, compiled and run.

use std::path::{Path, PathBuf};
use std::process::Command;

use image::{RgbaImage, imageops};
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::display::Display;
use crate::process::{CPU, Running, eventually, example, output, succeed};
use crate::twin::expect_picture;

/// The newest build of the library, which is the one that this test has.
fn library(folder: &Path) -> PathBuf {
    let is_it = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libtilepane-") && name.ends_with(".rlib")
    };
    let files = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    files.filter(is_it).max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap()
}

#[test]
fn a_test_that_is_recorded_in_a_real_window_passes() {
    let display = Display::start();
    let _program = Running::start(example("todos").envs([CPU]).env("DISPLAY", &display.name));
    let main = display.find("Todos");
    main.tell("windowfocus", "");
    display.xdotool("key F12");
    let inspector = display.find("Inspector");
    inspector.tell("windowmove", "490 0");

    // It shows where the inspector has its buttons, and when a click on one has been taken.
    let mut twin = Harness::new((), |(), _| ()).with_inspector();
    twin.press(Key::F(12));
    twin.switch_to("Inspector");
    let mut work = |name: &str| {
        inspector.tell("windowfocus", "");
        let point = twin.get(name).rect().center().floor();
        twin.click_at(point.x, point.y);
        twin.advance(ms(1000));
        inspector.tell("mousemove --window", &format!("{} {}", point.x, point.y));
        display.xdotool("click 1");
        let bars = |picture: RgbaImage| imageops::crop_imm(&picture, 0, 0, 820, 96).to_image();
        expect_picture(name, &bars(twin.image()), || bars(inspector.capture()));
    };
    work("Test");
    work("Record");

    main.tell("windowfocus", "");
    let point_at = |place: &str| main.tell("mousemove --window", place);
    point_at("200 68");
    display.xdotool("click 1");
    for title in ["Milk", "Bread", "Eggs"] {
        display.xdotool(&format!("type {title}"));
        display.xdotool("key Return");
    }
    // The first task's box, and the second one's button.
    for place in ["26 106", "432 134"] {
        point_at(place);
        display.xdotool("click 1");
    }
    work("Stop");
    work("Copy");
    let test = eventually("the test on the clipboard", || {
        let copied = output(display.command("xclip").args(["-out", "-selection", "clipboard"])).stdout;
        String::from_utf8(copied).ok().filter(|text| text.starts_with("#[test]"))
    });
    for line in [
        "Harness::new(Todos::default(), Todos::view)",
        r#"app.get("New task").click();"#,
        r#"app.get(named("Delete").within("Bread")).click();"#,
        r#"assert_eq!(app.get("Milk").value(), "true");"#,
        r#"assert!(app.find("2 tasks").is_some());"#,
    ] {
        assert!(test.contains(line), "{line} is not in\n{test}");
    }

    let (folder, tests) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    let (source, program, libraries) =
        (folder.path().join("todos.rs"), folder.path().join("todos"), tests.parent().unwrap());
    std::fs::write(&source, [include_str!("../../examples/todos.rs"), &test].concat()).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["--test", "--edition=2024", "--deny=warnings", "-Cstrip=debuginfo", "-L"]).arg(libraries);
    succeed(
        rustc
            .arg(format!("--extern=tilepane={}", library(libraries).display()))
            .arg(source)
            .arg("-o")
            .arg(&program),
    );
    let report = String::from_utf8(succeed(Command::new(program).arg("recorded"))).unwrap();
    assert!(report.contains("1 passed"), "{report}\n{test}");
}
