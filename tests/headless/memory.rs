//! Keeping a value and the window's placement from one start to the next.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use tempfile::tempdir;
use tilepane::prelude::*;
use tilepane::testing::{Harness, role};
use tilepane::{Memory, MemoryError, Monitor};

const FIXTURE: &str = include_str!("../fixtures/memory_version_1.json");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Notes {
    text: String,
    view: View,
    cells: BTreeMap<(u8, u8), String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct View {
    gain: f32,
    wraps: bool,
}

#[derive(Default)]
struct Program {
    notes: Notes,
    problems: Vec<MemoryError>,
}

fn memory() -> Memory<'static, Program> {
    Memory::of(|program: &mut Program| &mut program.notes)
        .on_problem(|program, problem, _| program.problems.push(problem.clone()))
}

fn harness(program: Program) -> Harness<'static, Program> {
    Harness::new(program, |program, ui| _ = text_input(&mut program.notes.text).autofocus().show(ui))
}

fn start(folder: &Path) -> Harness<'static, Program> {
    harness(Program::default()).memory(memory(), folder)
}

fn files(folder: &Path) -> Vec<String> {
    let names = folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn saved_text(folder: &Path) -> Option<String> {
    let file: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("state.json")).ok()?).unwrap();
    file["value"]["text"].as_str().map(Into::into)
}

#[test]
fn the_value_and_the_placement_come_back_and_never_off_screen() {
    let folder = tempdir().unwrap();
    let mut place = WindowPlacement::new(500, 400).at(1300, 200);
    place.maximized = true;
    let mut app = start(folder.path());
    app.type_text("milk");
    app.state_mut().notes.view.gain = f32::NAN;
    app.state_mut().notes.cells.insert((1, 2), "x".into());
    app.place_window(place);
    app.press(Mods::COMMAND + Key::Char('+'));
    app.quit().unwrap();

    let app = start(folder.path());
    assert_eq!(app.window().zoom, 1.1);
    let notes = &app.state().notes;
    assert!(notes.text == "milk" && notes.view.gain.is_nan() && notes.cells[&(1, 2)] == "x");
    assert_eq!((app.window().placement, app.window().size), (place, vec2(1920.0, 1080.0)));
    drop(app);
    let small = harness(Program::default()).monitors([Monitor::new((0, 0), (1000, 800), 1)]);
    assert_eq!(small.memory(memory(), folder.path()).window().placement, place.at(250, 200));
    assert_eq!(files(folder.path()), ["state.json"]);
}

#[test]
fn a_file_of_version_1_opens_also_with_a_byte_order_mark() {
    let view = View { gain: f32::INFINITY, wraps: true };
    let notes = Notes { text: "Grüße".into(), view, cells: [((1, 2), "x".into())].into() };
    for mark in ["", "\u{feff}"] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("state.json"), format!("{mark}{FIXTURE}")).unwrap();
        let app = start(folder.path());
        assert_eq!(
            (&app.state().notes, app.window().placement),
            (&notes, WindowPlacement::new(640, 480).at(40, 60))
        );
        assert_eq!(app.window().zoom, 1.25);
        drop(app);
        assert!(
            fs::read_to_string(folder.path().join("state.json")).unwrap().ends_with(FIXTURE),
            "nothing changed"
        );
    }
}

#[test]
fn it_saves_once_the_view_rests_and_now_and_then_if_it_never_does() {
    let folder = tempdir().unwrap();
    let mut app = start(folder.path());
    app.type_text("a");
    app.advance(ms(1900));
    assert_eq!(saved_text(folder.path()), None);
    app.advance(ms(200));
    assert_eq!((saved_text(folder.path()).as_deref(), app.stats().view_runs), (Some("a"), 0));
    for _ in 0..20 {
        app.type_text("b");
        app.advance(ms(1000));
    }
    assert_eq!(saved_text(folder.path()).unwrap().len(), 17);

    app.advance(ms(60_000));
    fs::remove_file(folder.path().join("state.json")).unwrap();
    app.press(Key::Home);
    app.advance(ms(60_000));
    assert_eq!(saved_text(folder.path()), None, "what has not changed is not written");
    app.place_window(WindowPlacement::new(800, 600).at(1, 2));
    app.advance(ms(2000));
    assert_eq!(saved_text(folder.path()).unwrap().len(), 21);
}

#[test]
fn fields_that_the_file_lacks_keep_their_first_values_and_a_map_gets_no_entries() {
    let folder = tempdir().unwrap();
    let older = r#"{"memory_version": 1, "value_version": 1.0, "value": {"gone": 1, "view": {"gain": 2}, "cells": {}}}"#;
    fs::write(folder.path().join("state.json"), older).unwrap();
    let first = Notes {
        text: "new".into(),
        view: View { gain: 1.0, wraps: true },
        cells: [((0, 0), "a".into())].into(),
    };
    let app = harness(Program { notes: first, ..Program::default() }).memory(memory(), folder.path());
    assert_eq!(
        app.state().notes,
        Notes { text: "new".into(), view: View { gain: 2.0, wraps: true }, ..Notes::default() }
    );
    assert_eq!(app.state().problems, []);
}

#[test]
fn each_file_that_cannot_be_read_is_set_aside_under_a_new_name_with_its_cause() {
    let folder = tempdir().unwrap();
    let cases = [
        (FIXTURE[..90].into(), "EOF while parsing", ""),
        (String::new(), "EOF while parsing", ""),
        ("[".repeat(100_000), "recursion limit", ""),
        (r#"{"name": "another program's", "text": "x"}"#.into(), "it has no `memory_version`", ""),
        (FIXTURE.replace(r#""memory_version": 1"#, r#""memory_version": 2"#), "a newer program", ""),
        (FIXTURE.replace(r#""value_version": 1"#, r#""value_version": 2"#), "the value has version 2", ""),
        (FIXTURE.replace("true", "7"), "in `view`: in `wraps`: invalid type: integer `7`", ""),
        (FIXTURE.replace("\"inf\"", "\"many\""), "`$number` holds what it cannot at line 11", ""),
        (FIXTURE.replace("1.25", "0"), "`zoom` is not a number within", "Grüße"),
        (FIXTURE.replace("640.0", "0"), "no window can have", "Grüße"),
    ];
    for (index, (content, expected, salvaged)) in cases.iter().enumerate() {
        fs::write(folder.path().join("state.json"), content).unwrap();
        let app = start(folder.path());
        let [MemoryError::SetAside { kept_as, cause, .. }] = &app.state().problems[..] else {
            panic!("{content}")
        };
        assert!(cause.contains(expected), "{cause}");
        assert_eq!(*kept_as, folder.path().join(format!("state.unread-{}.json", index + 1)));
        app.quit().unwrap();
        assert_eq!(saved_text(folder.path()).unwrap(), *salvaged);
    }
    for (index, (content, ..)) in cases.iter().enumerate() {
        assert_eq!(
            fs::read_to_string(folder.path().join(format!("state.unread-{}.json", index + 1))).unwrap(),
            *content
        );
    }
}

#[test]
fn by_default_a_toast_tells_the_user() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("state.json"), "{").unwrap();
    let mut app = Harness::new(0, |_, _| ()).memory(Memory::all(), folder.path());
    app.advance(ms(60_000));
    app.get(role(Role::Alert));
    assert!(app.dump().contains("state.unread-1.json"), "{}", app.dump());
}

#[test]
fn an_instance_that_changed_nothing_keeps_what_another_saved_and_a_newer_ones_file_is_set_aside() {
    let folder = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| start(folder.path()));
    first.type_text("first");
    first.advance(ms(2000));
    second.place_window(WindowPlacement::new(300, 300).at(1, 1));
    second.quit().unwrap();
    assert_eq!(saved_text(folder.path()).unwrap(), "first");

    harness(Program::default()).memory(memory().version(2), folder.path()).type_text(" newer");
    first.type_text("!");
    first.advance(ms(2100));
    assert!(matches!(first.state().problems[..], [MemoryError::SetAside { .. }]));
    assert!(fs::read_to_string(folder.path().join("state.unread-1.json")).unwrap().contains("newer"));
    assert_eq!(saved_text(folder.path()).unwrap(), "first!");
}

#[test]
fn a_value_that_would_not_be_read_back_leaves_the_file_as_it_was() {
    let folder = tempdir().unwrap();
    let start = || Harness::new(serde_json::json!(null), |_, _| ()).memory(Memory::all(), folder.path());
    *start().state_mut() = 1.into();
    let mut app = start();
    *app.state_mut() = (0..200).fold(0.into(), |inner: serde_json::Value, _| vec![inner].into());
    let refusal = app.quit().unwrap_err().to_string();
    assert!(refusal.contains("could not be read back: recursion limit"), "{refusal}");
    assert_eq!(*start().state(), 1);
}

#[test]
fn what_cannot_be_written_is_told_once_and_tried_again_at_the_next_change() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("state.json");
    start(folder.path()).type_text("old");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut locked = writable.clone();
    locked.set_readonly(true);
    fs::set_permissions(&path, locked).unwrap();
    let mut app = start(folder.path());
    for _ in 0..3 {
        app.type_text("x");
        app.advance(ms(10_000));
    }
    assert_eq!(
        app.state().problems,
        [MemoryError::Unsaved { path: path.clone(), cause: "it is read-only".into() }]
    );
    assert_eq!(saved_text(folder.path()).unwrap(), "old");
    fs::set_permissions(&path, writable).unwrap();
    app.quit().unwrap();
    assert_eq!(saved_text(folder.path()).unwrap().len(), 6);

    assert!(start(&path.join("under a file")).quit().is_err());
    let on_a_folder =
        harness(Program::default()).memory(memory().file(folder.path()), "").quit().unwrap_err();
    assert!(on_a_folder.to_string().ends_with("it is not a file"), "{on_a_folder}");
    assert_eq!(files(folder.path()), ["state.json"]);
}

#[test]
fn leftovers_go_unless_they_are_being_written() {
    let folder = tempdir().unwrap();
    let names =
        [".state.json.AAAAAA.unfinished", ".state.json.BBBBBB.unfinished", ".state.json.mine.unfinished"];
    let [_, in_use, _] = names.map(|name| fs::File::create(folder.path().join(name)).unwrap());
    in_use.lock().unwrap();
    start(folder.path()).quit().unwrap();
    assert_eq!(files(folder.path()), [names[1], names[2], "state.json"]);
}

#[cfg(unix)]
#[test]
fn a_new_file_is_private_and_an_old_one_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempdir().unwrap();
    let (link, target) = (folder.path().join("state.json"), folder.path().join("dotfiles/notes.json"));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("dotfiles/notes.json", &link).unwrap();
    start(folder.path()).type_text("a");
    assert_eq!((mode(&target), mode(target.parent().unwrap())), (0o600, 0o700));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    start(folder.path()).type_text("b");
    assert_eq!(
        (mode(&target), link.is_symlink(), saved_text(folder.path()).unwrap().len()),
        (0o640, true, 2)
    );
}

/// What a program starts with that finds this file.
fn loaded<T: Clone + Serialize + serde::de::DeserializeOwned>(first: T, file: &str) -> T {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("state.json"), file).unwrap();
    let app = Harness::new(first, |_, _| ()).memory(Memory::all(), folder.path());
    app.state().clone()
}

#[test]
fn a_new_field_leaves_alone_those_that_were_renamed_or_left_out_and_can_be_flattened() {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Newer {
        #[serde(alias = "text")]
        body: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        feeds: Vec<u8>,
        #[serde(flatten)]
        view: View,
    }
    let first = Newer { body: "Welcome".into(), feeds: vec![1], view: View { gain: 1.0, wraps: true } };
    let file = r#"{"memory_version": 1, "value_version": 1, "value": {"text": "mine", "gain": 2}}"#;
    let expected = Newer { body: "mine".into(), feeds: vec![], view: View { gain: 2.0, wraps: true } };
    assert_eq!(loaded(first, file), expected);
}

#[test]
fn a_file_that_serde_json_wrote_opens_whatever_its_maps_have_as_keys() {
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    struct Id(i64);
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    struct Maps {
        widths: BTreeMap<usize, u8>,
        names: BTreeMap<Id, u8>,
        sides: BTreeMap<bool, u8>,
        texts: BTreeMap<String, u8>,
    }
    let maps = Maps {
        widths: [(3, 1)].into(),
        names: [(Id(-7), 2)].into(),
        sides: [(true, 3)].into(),
        texts: [("007".into(), 4)].into(),
    };
    assert_eq!(loaded(Maps::default(), &serde_json::to_string(&maps).unwrap()), maps);
}

#[test]
fn what_on_load_changes_is_saved() {
    let folder = tempdir().unwrap();
    let starts = [(); 4].map(|()| {
        let app = Harness::new(1, |_, _| ())
            .memory(Memory::all().on_load(|starts: &mut i32| *starts += 1), folder.path());
        *app.state()
    });
    assert_eq!(starts, [1, 2, 3, 4]);
}

#[test]
fn a_file_that_can_be_read_only_after_the_start_is_never_overwritten() {
    // One that is in the way, and one that is set aside, which the user then mends and puts back.
    let obstacles: [fn(&Path); 2] =
        [|path| fs::create_dir(path).unwrap(), |path| fs::write(path, "{").unwrap()];
    for obstruct in obstacles {
        let folder = tempdir().unwrap();
        let path = folder.path().join("state.json");
        obstruct(&path);
        let mut app = start(folder.path());
        app.advance(ms(2100));
        fs::remove_file(&path).or_else(|_| fs::remove_dir(&path)).unwrap();
        fs::write(&path, FIXTURE).unwrap();
        app.place_window(WindowPlacement::new(300, 300).at(1, 1));
        app.advance(ms(2100));
        assert_eq!(saved_text(folder.path()).unwrap(), "Grüße");
        app.type_text("new");
        app.advance(ms(2100));
        let [_, MemoryError::SetAside { kept_as, .. }] = &app.state().problems[..] else {
            panic!("{:?}", app.state().problems)
        };
        assert!(fs::read_to_string(kept_as).unwrap().contains("Grüße"));
        assert_eq!(saved_text(folder.path()).unwrap(), "new");
    }
}

#[test]
fn an_instance_copies_anothers_value_before_it_replaces_it() {
    let folder = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| start(folder.path()));
    first.type_text("essay");
    first.quit().unwrap();
    for _ in 0..2 {
        second.type_text("x");
        second.advance(ms(2100));
    }
    assert_eq!(saved_text(folder.path()).unwrap(), "xx");
    assert!(fs::read_to_string(folder.path().join("state.replaced.json")).unwrap().contains("essay"));
    assert_eq!(second.state().problems, []);
}
