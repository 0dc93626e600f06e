//! The command palette.

use fastrand::Rng;
use tilepane::accesskit;
use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot, role};

use crate::dropdowns::{is_open, listed, option, shows};
use crate::number_input::retype;
use crate::screen_reader::ScreenReader;
use crate::support::{assert_calm, assert_final, seeds, window};

const COMMANDS: [(&str, &str); 9] = [
    ("File", "Open a file"),
    ("View", "Toggle word wrap"),
    ("File", "Save"),
    ("File", "Save all"),
    ("View", "Go to folder"),
    ("Git", "Stage everything"),
    ("Git", "Fetch"),
    ("View", "Zoom in on the Café"),
    ("Git", "Unsave"),
];

#[derive(Default)]
struct Editor {
    commands: Vec<(String, String)>,
    disabled: Vec<&'static str>,
    is_open: bool,
    query: String,
    note: String,
    chosen: Vec<String>,
    right_to_left: bool,
}

fn command(key: char) -> tilepane::Chord {
    Mods::COMMAND + Key::Char(key)
}

fn editor(commands: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Harness<'static, Editor> {
    let commands = commands.into_iter().map(|(group, text)| (group.to_string(), text.to_string())).collect();
    let app = window(Editor { commands, ..Editor::default() }, |editor, ui| {
        editor.is_open |= ui.shortcut(command('p'));
        text_input(&mut editor.note).name("Note").show(ui);
        let commands = editor.commands.iter().map(|command| (command, &command.1));
        let palette = command_palette(&mut editor.is_open, commands)
            .query(&mut editor.query)
            .group_by(|command| &command.0)
            .disabled_options(|command| editor.disabled.contains(&&*command.1))
            .icons(|command| command.1.starts_with("Save").then_some(Icon::Save))
            .shortcuts(|(_, text)| (text == "Save").then(|| command('s')));
        let chosen = palette.right_to_left(editor.right_to_left).show(ui);
        editor.chosen.extend(chosen.map(|(group, text)| format!("{group}: {text}")));
    });
    let mut app = app.size(600, 480);
    app.press(Key::Tab);
    app.press(command('p'));
    app
}

fn many(count: usize) -> Harness<'static, Editor> {
    editor((0..count).map(|number| (format!("Group {}", number / 7), format!("Command {number}"))))
}

fn lit<S>(app: &mut Harness<S>) -> Option<String> {
    (0..listed(app).len()).find_map(|index| {
        let row = app.get(role(Role::Option).nth(index));
        row.is_selected().then(|| row.name())
    })
}

#[test]
fn the_keys_choose_a_command_and_the_focus_goes_back() {
    let mut app = editor(COMMANDS);
    assert_eq!(listed(&mut app)[..4], ["Open a file", "Save", "Save all", "Toggle word wrap"]);
    app.press(Key::Tab);
    assert!(app.get("Type a command").is_focused());
    app.assert_all_named();
    [Key::Down, Key::Down, Key::Up, Key::Enter].into_iter().for_each(|key| app.press(key));
    assert_eq!(app.state().chosen, ["File: Save"]);
    assert!(!app.state().is_open && !is_open(&mut app) && app.get("Note").is_focused());

    app.press(command('p'));
    app.type_text("nothing like it\n");
    app.get("No matches");
    app.press(Key::Escape);
    assert!(!app.state().is_open && app.get("Note").is_focused() && app.state().note.is_empty());
    assert_eq!(app.state().chosen.len(), 1);
    assert_calm(&mut app);
}

#[test]
fn a_click_chooses_and_one_outside_only_closes() {
    let mut app = editor(COMMANDS);
    app.get("Go to folder").hover();
    assert_eq!(app.stats().view_runs, 0);
    let panel = app.get(role(Role::Dialog)).rect();
    app.click_at(panel.min.x + 14.0, panel.min.y + 20.0);
    assert!(app.get("Type a command").is_focused());
    app.get("Go to folder").click();
    app.press(command('p'));
    app.click_at(300, 470);
    assert!(!app.state().is_open && app.get("Note").is_focused());
    assert_eq!(app.state().chosen, ["View: Go to folder"]);
}

#[test]
fn matches_are_ranked_by_how_people_abbreviate() {
    let mut app = editor(COMMANDS);
    for (typed, found) in [
        ("save", &["Save", "Save all", "Unsave", "Stage everything"][..]),
        ("gtf", &["Go to folder"]),
        ("wrap tog", &["Toggle word wrap"]),
        ("CAFE", &["Zoom in on the Café"]),
        ("git fe", &["Fetch"]),
        ("sa", &["Save", "Save all", "Unsave", "Stage everything"]),
        ("se", &["Stage everything", "Save", "Unsave", "Save all"]),
    ] {
        retype(&mut app, typed);
        assert_eq!(listed(&mut app), found, "{typed}");
        assert_eq!(lit(&mut app).as_deref(), Some(found[0]));
    }
    let mut app =
        editor([("", "Stop rendering"), ("", "Open Project"), ("", "reopenProfile"), ("", "한국어 입력")]);
    app.type_text("opr");
    assert_eq!(listed(&mut app)[0], "Open Project");
    retype(&mut app, "rp");
    assert_eq!(listed(&mut app)[0], "reopenProfile");
    retype(&mut app, "ㅎㅇ");
    assert_eq!(listed(&mut app), ["한국어 입력"]);
}

#[test]
fn the_letters_that_match_are_marked() {
    let accent = Theme::light().accent;
    let mut app = editor([("", "ß É mmmmmmmmmm World")]);
    let mut marked = |typed| {
        retype(&mut app, typed);
        let (row, image) = (app.get(role(Role::Option)).rect(), app.image());
        let is_marked = |x: &u32| {
            let is_accent =
                |y| image.get_pixel(*x, y).0.iter().zip(accent.to_array()).all(|(a, b)| a.abs_diff(b) < 30);
            (row.min.y as u32..row.max.y as u32).any(is_accent)
        };
        let columns: Vec<u32> = (row.min.x as u32..row.max.x as u32).filter(is_marked).collect();
        columns.first().zip(columns.last()).map(|(first, last)| (first - row.min.x as u32, last - first))
    };
    assert_eq!(marked(""), None);
    let [(sharp, _), (accented, narrow), (last, wide)] =
        ["ss", "e", "world"].map(|typed| marked(typed).unwrap());
    assert!(sharp + 8 < accented && accented + 120 < last, "{sharp} {accented} {last}");
    assert!(narrow < 10 && (30..48).contains(&wide), "{narrow} {wide}");
}

#[test]
fn a_disabled_command_is_found_but_cannot_be_chosen() {
    let mut app = editor(COMMANDS);
    app.state_mut().disabled = vec!["Open a file", "Save"];
    assert_eq!(lit(&mut app).as_deref(), Some("Save all"));
    app.press(Key::Up);
    app.press(command('s'));
    app.get(option("Save")).click();
    assert!(lit(&mut app).as_deref() == Some("Save all") && app.get(option("Save")).is_disabled());
    app.type_text("save\n");
    assert!(app.state().is_open && lit(&mut app).is_none(), "its whole name does not mean another");
    app.state_mut().disabled.clear();
    app.press(command('s'));
    assert_eq!(app.state().chosen, ["File: Save"]);
}

#[test]
fn commands_may_come_and_go_while_it_is_open() {
    let mut app = editor([("A", "Run"), ("B", "Run"), ("B", "Rest")]);
    app.type_text("r");
    app.state_mut().commands.push(("C".into(), "R".into()));
    assert_eq!(lit(&mut app).as_deref(), Some("R"), "the best match is lit until the keys move");
    app.press(Key::Down);
    app.press(Key::Down);
    app.state_mut().commands.remove(0);
    app.press(Key::Enter);
    assert_eq!(app.state().chosen, ["B: Run"]);

    app.press(command('p'));
    app.get("Rest").hover();
    app.pointer_down();
    app.state_mut().commands[1].1 = "Ruin".into();
    app.pointer_up();
    app.state_mut().commands.clear();
    [Key::Down, Key::PageUp, Key::Enter].into_iter().for_each(|key| app.press(key));
    assert!(app.state().is_open && app.state().chosen.len() == 1);
    assert_calm(&mut app);
}

#[test]
fn the_program_reads_and_sets_the_query() {
    let mut app = editor(COMMANDS);
    app.type_text("fet");
    assert_eq!(app.state().query, "fet");
    app.press(Key::Escape);
    app.press(command('p'));
    app.type_text("z");
    assert_eq!(app.state().query, "z", "what was left is typed over");
    app.state_mut().query = "wrap".into();
    assert_eq!(listed(&mut app), ["Toggle word wrap"]);
    app.press(Key::Escape);
    app.state_mut().query = "git ".into();
    app.press(command('p'));
    app.type_text("fe\n");
    assert_eq!(app.state().chosen, ["Git: Fetch"]);

    let mut app = window((true, String::new(), None), |(is_open, query, line), ui| {
        let asked = query.strip_prefix(':').and_then(|number| number.parse::<u32>().ok());
        let commands = asked.map(|number| (number, format!("Go to line {number}")));
        *line = command_palette(is_open, commands).query(query).unfiltered().show(ui).or(*line);
    });
    app.type_text(":42\n");
    assert_eq!(app.state().2, Some(42));
}

#[test]
fn a_command_acts_on_the_window_and_not_on_the_palette() {
    let mut app = window((false, false, String::from("Milk")), |(is_open, is_asking, note), ui| {
        *is_open |= ui.shortcut(command('p'));
        text_input(note).name("Note").show(ui);
        let other = button("Other").show(ui);
        let commands = ["Select", "Focus", "Ask", "More"].map(|name| (name, name));
        match is_open.then(|| command_palette(is_open, commands).show(ui)).flatten() {
            Some("Select") => _ = ui.edit(EditCommand::SelectAll),
            Some("Focus") => ui.focus(&other),
            Some("Ask") => *is_asking = true,
            Some(_) => *is_open = true,
            None => {}
        }
        if *is_asking {
            *is_asking = !dialog("Sure?").show(ui, |ui| button("Yes").show(ui)).dismissed();
        }
    });
    let run = |app: &mut Harness<_>, typed| {
        app.press(command('p'));
        app.type_text(typed);
    };
    app.press(Key::Tab);
    app.press(Key::End);
    run(&mut app, "sel\n");
    assert_eq!(app.get("Note").selection(), Some(0..4));
    run(&mut app, "ask\n");
    assert!(app.get("Yes").is_focused());
    app.press(Key::Escape);
    assert!(app.get("Note").is_focused());
    run(&mut app, "more\n");
    assert!(app.get("Type a command").is_focused() && app.get("Type a command").value().is_empty());
    app.type_text("foc\n");
    assert!(app.get("Other").is_focused());
    assert_calm(&mut app);
}

#[test]
fn a_screen_reader_follows_the_lit_command() {
    let mut app = editor(COMMANDS);
    let mut client = ScreenReader::connect(&mut app);
    assert!(client.get("Commands").is_modal() && client.get("Open a file").is_focused());
    assert_eq!(client.get("Type a command").role(), accesskit::Role::EditableComboBox);
    app.press(Key::Down);
    client.listen(&mut app);
    let (save, filter) = (client.get("Save"), &accesskit_consumer::common_filter);
    assert!(save.is_focused() && save.description() == Some(command('s').to_string()));
    assert_eq!((save.position_in_set(), save.size_of_set_from_container(filter)), (Some(1), Some(3)));
    assert_eq!(save.filtered_parent(filter).unwrap().label().as_deref(), Some("File"));
    app.type_text("fet");
    client.listen(&mut app);
    assert!(client.get("Fetch").is_focused() && client.get("Fetch").description().as_deref() == Some("Git"));
    client.ask(&mut app, "Fetch", accesskit::Action::Click, None);
    assert_eq!(app.state().chosen, ["Git: Fetch"]);
    assert!(client.get("Note").is_focused());
}

#[test]
fn tens_of_thousands_of_commands_build_only_a_few_rows() {
    let mut app = many(30_000);
    (0..4).for_each(|_| app.press(Key::PageDown));
    assert!(shows(&mut app, "Command 36") && listed(&mut app).len() < 30);
    app.get("Command 36").hover();
    app.scroll_by(0, 1e7);
    assert!(shows(&mut app, "Command 29999"));
    app.type_text("c 29");
    app.state();
    app.type_text("9");
    assert!(app.stats().texts_shaped < 60 && app.stats().view_runs <= 4, "{:?}", app.stats());
    assert!(shows(&mut app, "Command 299") && lit(&mut app).as_deref() == Some("Command 299"));
    assert_calm(&mut app);
}

#[test]
fn in_a_short_window_the_list_scrolls_under_the_field() {
    let mut app = many(50);
    app.resize(300, 200);
    app.press(Key::PageDown);
    let [panel, field, list] =
        [Role::Dialog, Role::ComboBox, Role::ListBox].map(|it| app.get(role(it)).rect());
    assert!(
        panel.max.cmple(vec2(300.0, 200.0)).all() && panel.min.y < field.min.y && list.max.y < panel.max.y
    );
    assert!(shows(&mut app, "Command 9"));
}

#[test]
fn random_use_chooses_what_was_lit_and_leaves_no_stale_pixel() {
    for seed in seeds("PALETTE_SEEDS", 2) {
        let (mut rng, mut app) = (Rng::with_seed(seed), many(150));
        app.state_mut().disabled = vec!["Command 0", "Command 1", "Command 10", "Command 149"];
        for _ in 0..50 {
            match rng.u8(..10) {
                0 | 1 => app.type_text(rng.choice(["1", "m", " ", "4", "é"]).unwrap()),
                2 => app.press(Key::Backspace),
                3..6 => app.press(rng.choice([Key::Down, Key::Up, Key::PageDown, Key::PageUp]).unwrap()),
                6 => _ = app.state_mut().commands.remove(rng.usize(..40)),
                7 => {
                    app.get(role(Role::ListBox)).hover();
                    app.scroll_by(0, rng.i32(-900..900));
                }
                8 => app.state_mut().right_to_left ^= true,
                _ if let Some(meant) = lit(&mut app) => {
                    app.press(Key::Enter);
                    assert!(app.state().chosen.last().unwrap().ends_with(&meant), "seed {seed}");
                    app.press(command('p'));
                }
                _ => app.state_mut().query.clear(),
            }
            assert_calm(&mut app);
            assert_final(&mut app);
        }
    }
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "the baselines show shortcuts as other systems write them")]
fn snapshots() {
    for (name, typed) in [("palette", ""), ("palette_search", "sa")] {
        let mut app = editor(COMMANDS);
        app.state_mut().disabled = vec!["Save all"];
        app.type_text(typed);
        app.snapshot(Snapshot::matrix(format!("widgets/{name}")));
    }
}
