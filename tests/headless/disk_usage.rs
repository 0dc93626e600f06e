//! The `disk_usage` example, on folders that the tests make.
#![cfg(unix)]

#[path = "../../examples/disk_usage/app/mod.rs"]
mod app;

use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use app::DiskUsage;
use tempfile::TempDir;
use tilepane::prelude::*;
use tilepane::testing::Harness;

use crate::support::assert_fresh;

type App = Harness<'static, DiskUsage>;

fn write(path: &Path, kilobytes: usize) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    // Random, so that no file system can compress it.
    let mut bytes = vec![0; kilobytes * 1000];
    fastrand::Rng::with_seed(1).fill(&mut bytes);
    fs::write(path, bytes).unwrap();
}

fn home() -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for (path, kilobytes) in [
        ("Videos/2029/lake.mp4", 3000),
        ("Videos/talk.mkv", 2000),
        ("notes.txt", 400),
        ("Archive/été.zip", 1000),
    ] {
        write(&home.path().join(path), kilobytes);
    }
    home
}

fn measured(folder: &Path) -> App {
    let mut app = Harness::new(DiskUsage::new(folder.into()), DiskUsage::view).size(1000, 500);
    app.wait_until(|usage| !usage.is_scanning());
    app
}

/// The names in the table, from the top.
fn names(app: &App) -> Vec<String> {
    let dump = app.dump();
    let rows = dump.split("\n").skip_while(|line| !line.contains("Table")).collect::<Vec<_>>().join("\n");
    let first_label = |row: &str| Some(row.split_once("Label \"")?.1.split('"').next()?.to_owned());
    rows.split(" Row ").skip(2).filter_map(first_label).collect()
}

fn in_table(name: &str) -> tilepane::testing::Query {
    named(name).within("Contents")
}

#[test]
fn the_largest_come_first_and_links_count_once() {
    let home = home();
    fs::hard_link(home.path().join("Videos/talk.mkv"), home.path().join("Videos/same.mkv")).unwrap();
    std::os::unix::fs::symlink(home.path(), home.path().join("loop")).unwrap();
    write(&home.path().join(std::ffi::OsStr::from_bytes(b"caf\xe9")), 100);
    let mut app = measured(home.path());
    assert_eq!(names(&app), ["Videos", "Archive", "notes.txt", "caf\u{fffd}", "loop"]);
    app.get(in_table("5.0 MB"));
    app.get("6.5 MB in 10 items");
    app.get("Name").click();
    assert_eq!(names(&app), ["Archive", "caf\u{fffd}", "loop", "notes.txt", "Videos"]);
    app.assert_all_named();
    assert_fresh(&mut app);
    assert!(app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn folders_open_from_the_table_the_tree_and_the_keyboard_and_a_new_scan_keeps_the_place() {
    let home = home();
    let mut app = measured(home.path());
    app.get(in_table("Videos")).double_click();
    assert_eq!(names(&app), ["2029", "talk.mkv"]);
    app.press(Key::Enter);
    assert_eq!(names(&app), ["lake.mp4"]);
    app.press(Mods::ALT + Key::Up);
    write(&home.path().join("Videos/new.webm"), 9000);
    app.press(Key::F(5));
    app.wait_until(|usage| !usage.is_scanning());
    assert_eq!(names(&app), ["new.webm", "2029", "talk.mkv"]);
    app.get(named("Archive").role(Role::TreeItem)).click();
    assert_eq!(names(&app), ["été.zip"]);
}

#[test]
fn a_path_is_copied_from_the_context_menu_or_by_its_shortcut() {
    let home = home();
    let mut app = measured(home.path());
    app.get(in_table("notes.txt")).right_click();
    app.get("Copy path").click();
    assert_eq!(app.clipboard().as_deref(), home.path().join("notes.txt").to_str());
    app.press(Key::Up);
    app.press(Mods::COMMAND + Key::Char('c'));
    assert_eq!(app.clipboard().as_deref(), home.path().join("Archive").to_str());
}

#[test]
fn a_folder_that_cannot_be_read_is_reported_and_the_rest_is_measured() {
    let home = home();
    // Permissions do not stop the superuser, but a path that is too long stops anyone.
    let (inner, outer) = (home.path().join("deep"), home.path().join("outer"));
    fs::create_dir(&inner).unwrap();
    for _ in 0..20 {
        fs::create_dir(&outer).unwrap();
        fs::rename(&inner, outer.join("d".repeat(250))).unwrap();
        fs::rename(&outer, &inner).unwrap();
    }
    let mut app = measured(home.path());
    assert_eq!(names(&app)[0], "Videos");
    app.get("1 could not be read").click();
    assert!(app.dump().contains("File name too long"));
}

#[test]
fn a_missing_folder_is_explained_and_another_can_be_chosen() {
    let home = home();
    let mut app = measured(&home.path().join("gone"));
    assert!(app.dump().contains("gone: No such file or directory"));
    app.press(Mods::COMMAND + Key::Char('o'));
    app.choose_files([home.path().join("Archive")]);
    app.wait_until(|usage| !usage.is_scanning());
    assert_eq!(names(&app), ["été.zip"]);
}

#[test]
fn a_scan_shows_progress_and_stopping_it_keeps_what_was_found() {
    let home = home();
    (0..3000).for_each(|index| fs::create_dir(home.path().join(index.to_string())).unwrap());
    let mut app = measured(home.path());
    // The scan races the key that stops it, and now and then it wins.
    let stopped = (0..50).any(|_| {
        app.send([Key::F(5), Key::Escape].map(|key| tilepane::InputEvent::Key(tilepane::KeyPress::new(key))));
        app.wait_until(|usage| !usage.is_scanning());
        app.find("Stopped early, so sizes are too low").is_some()
    });
    assert!(stopped);
    let shows_progress = (0..50).any(|_| {
        app.press(Key::F(5));
        app.find(named("Scan").role(Role::ProgressBar)).is_some()
    });
    assert!(shows_progress);
}

#[test]
fn another_folder_starts_at_its_first_row() {
    let home = tempfile::tempdir().unwrap();
    for index in 100..160 {
        ["a", "b"].iter().for_each(|folder| write(&home.path().join(format!("{folder}/{folder}{index}")), 0));
    }
    let mut app = measured(home.path());
    for folder in ["a", "b"] {
        app.get(named(folder).role(Role::TreeItem)).click();
        let first = app.get(in_table(&format!("{folder}159"))).rect();
        assert!(app.get("Contents").rect().contains(first.min));
        app.get("Contents").hover();
        app.scroll_by(0, 1000);
    }
}

#[test]
fn a_deep_path_shows_its_end_and_has_the_rest_in_a_menu() {
    let home = tempfile::tempdir().unwrap();
    let path: std::path::PathBuf = (0..16).map(|level| format!("level {level}")).collect();
    write(&home.path().join(path).join("end"), 1);
    let mut app = measured(home.path());
    app.get(in_table("level 0")).click();
    (0..16).for_each(|_| app.press(Key::Enter));
    app.resize(560, 320);
    let last = app.get(named("level 15").role(Role::Button)).rect();
    assert!(last.width() > 60.0 && last.max.x <= 560.0, "{last:?}");
    app.get("Folders above").click();
    app.get(named("level 10").role(Role::MenuItem)).click();
    assert_eq!(names(&app), ["level 11"]);
    assert!(app.warnings().is_empty());
}

#[test]
fn the_keyboard_is_in_the_table_after_each_scan() {
    let home = home();
    let mut app = measured(home.path());
    app.press(Key::Enter);
    assert_eq!(names(&app), ["2029", "talk.mkv"]);
    app.press(Key::F(5));
    app.wait_until(|usage| !usage.is_scanning());
    app.press(Key::Enter);
    assert_eq!(names(&app), ["lake.mp4"]);
}

#[test]
fn the_treemap_has_squarish_tiles_in_proportion_and_hovering_rasters_none_of_them() {
    let home = home();
    let mut app = measured(home.path());
    let area = |rect: Rect| rect.width() * rect.height();
    let whole = area(app.get("Treemap").rect().inflated(-6.0));
    for (name, kilobytes) in
        [("Videos, 5.0 MB", 5000.0), ("Archive, 1.0 MB", 1000.0), ("notes.txt, 401.4 kB", 400.0)]
    {
        let rect = app.get(name).rect().inflated(1.0);
        assert!((area(rect) / whole - kilobytes / 6400.0).abs() < 0.01, "{name}: {rect:?}");
        assert!(rect.size().max_element() < 4.0 * rect.size().min_element(), "{name}: {rect:?}");
    }
    let before = app.image();
    app.get("Archive, 1.0 MB").hover();
    let stats = app.stats();
    assert_eq!((stats.view_runs, stats.nodes_laid_out), (0, 0));
    // The highlight shows, so that one tile is the hover layer's.
    assert!(crate::support::reasons(&app).contains(&tilepane::LayerReason::Hover));
    assert_eq!(stats.tiles_rastered, 1);
    assert!(app.image() != before);
    app.advance(ms(1000));
    app.get(named("Archive, 1.0 MB").role(Role::Tooltip));
    assert_fresh(&mut app);
}

#[test]
fn the_treemap_is_in_step_with_the_table_by_pointer_and_by_keyboard() {
    let home = home();
    let mut app = measured(home.path());
    app.get("Videos, 5.0 MB").double_click();
    assert_eq!(names(&app), ["2029", "talk.mkv"]);
    app.press(Key::Right);
    assert!(app.get("talk.mkv, 2.0 MB").is_focused());
    assert!(app.get(tilepane::testing::role(Role::Row).nth(2)).is_selected());
    app.press(Key::Left);
    app.press(Key::Enter);
    assert_eq!(names(&app), ["lake.mp4"]);
    app.press(Mods::ALT + Key::Home);
    app.get(in_table("Archive")).click();
    assert!(app.get("Archive, 1.0 MB").is_selected());
    (0..2).for_each(|_| app.press(Key::Tab));
    assert!(app.get("Archive, 1.0 MB").is_focused());
    assert_fresh(&mut app);
    assert!(app.warnings().is_empty());
}

#[test]
fn tiny_entries_share_a_tile() {
    let home = home();
    (0..2000).for_each(|index| write(&home.path().join(index.to_string()), 1));
    let mut app = measured(home.path());
    assert!(app.dump().contains("2000 smaller items"));
    app.get("Archive, 1.0 MB").click();
    assert_eq!(names(&app), ["été.zip"]);
}

#[test]
fn a_treemap_without_tiles_keeps_the_focus() {
    let home = tempfile::tempdir().unwrap();
    write(&home.path().join("outer/empty"), 0);
    write(&home.path().join("outer/full"), 100);
    let mut app = measured(home.path());
    app.get("Treemap").click();
    fs::remove_file(home.path().join("outer/full")).unwrap();
    app.press(Key::F(5));
    app.wait_until(|usage| !usage.is_scanning());
    app.get("Treemap").click();
    assert_eq!(names(&app), ["empty"]);
    assert!(app.get("Treemap").is_focused() && app.is_asleep() && app.warnings().is_empty());
}

#[test]
fn an_audit_finds_nothing() {
    let home = home();
    for theme in [Theme::light(), Theme::dark()] {
        assert_eq!(measured(home.path()).theme(theme).audit(), []);
    }
}
