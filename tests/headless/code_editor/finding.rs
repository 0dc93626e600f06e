//! Finding, replacing and going to a line.

use tilepane::prelude::*;
use tilepane::testing::Harness;
use tilepane::widgets::{Document, EditorBar, Search, code_editor, code_view};

use super::{command, editor, numbered};
use crate::support::{assert_calm, window};

fn open_replace<S>(app: &mut Harness<S>) {
    if cfg!(target_os = "macos") {
        app.press(Mods::COMMAND + Mods::ALT + Key::Char('f'));
    } else {
        command(app, 'h');
    }
}

#[track_caller]
fn assert_says(app: &mut Harness<Document>, count: &str, selection: std::ops::Range<usize>) {
    assert!(app.find(count).is_some(), "{}", app.dump());
    assert_eq!(app.state().selection(), selection);
}

#[test]
fn the_bar_finds_as_it_is_typed_in_and_steps_both_ways_round() {
    let mut app = editor("Cat cats\ncat");
    let plain = app.image();
    app.state_mut().select(2..2);
    command(&mut app, 'f');
    app.type_text("cat");
    assert_says(&mut app, "2 of 3", 4..7);
    for (key, count, found) in [
        (Key::Enter.into(), "3 of 3", 9..12),
        (Key::F(3).into(), "1 of 3", 0..3),
        (Mods::SHIFT + Key::Enter, "3 of 3", 9..12),
        (Mods::SHIFT + Key::F(3), "2 of 3", 4..7),
    ] {
        app.press(key);
        assert_says(&mut app, count, found);
    }
    app.get("Whole word").click();
    assert_says(&mut app, "2 of 2", 9..12);
    app.get("Match case").click();
    assert_says(&mut app, "1 of 1", 9..12);
    command(&mut app, 'f');
    app.type_text("dog");
    assert_says(&mut app, "No matches", 9..12);
    assert_calm(&mut app);
    app.press(Key::Escape);
    assert!(app.get("Code").is_focused() && app.state().bar().is_none());
    app.press(Mods::COMMAND + Key::Home);
    app.send([tilepane::InputEvent::PointerLeft]);
    app.advance(ms(20_000));
    assert!(app.image() == plain, "the marks are gone");
}

#[test]
fn replacing_all_is_one_step_and_is_reported() {
    let mut app = window((String::from("a.b a.b\r\na.b"), 0), |(text, changes), ui| {
        *changes += i32::from(code_editor(text).name("Code").autofocus().grow(1).show(ui).changed());
    });
    (0..3).for_each(|_| app.press(Mods::SHIFT + Key::Right));
    open_replace(&mut app);
    assert_eq!(app.get("Find").value(), "a.b");
    app.get("Replace with").click();
    app.type_text("(a.b)\n");
    assert_eq!(*app.state(), ("(a.b) a.b\r\na.b".into(), 1));
    app.get("Replace all").click();
    assert_eq!(*app.state(), ("((a.b)) (a.b)\r\n(a.b)".into(), 2));
    command(&mut app, 'z');
    assert_eq!(app.state().0, "(a.b) a.b\r\na.b");
    app.get("Close").click();
    command(&mut app, 'z');
    assert_eq!(*app.state(), ("a.b a.b\r\na.b".into(), 4));
    assert_calm(&mut app);
}

#[test]
fn a_read_only_editor_finds_but_does_not_replace() {
    let mut app = window((), |(), ui| _ = code_view("one two").name("Code").autofocus().grow(1).show(ui));
    open_replace(&mut app);
    command(&mut app, 'f');
    app.type_text("two");
    assert_eq!(app.get("Code").selection(), Some(4..7));
    assert!(app.find("Replace all").is_none() && app.find("Show replace").is_none());
}

#[test]
fn matches_are_whole_characters_in_either_case_and_do_not_overlap() {
    for (text, search, expected) in [
        ("aaaaa", Search::new("aa"), vec![0..2, 2..4]),
        ("Éé e\u{301} e", Search::new("é"), vec![0..2, 2..4]),
        ("e\u{301} e E", Search::new("e"), vec![4..5, 6..7]),
        ("ΟΔΟΣ οδος", Search::new("οδος"), vec![0..8, 9..17]),
        ("x_a a (a) aé", Search::new("a").whole_word(true), vec![4..5, 7..8]),
        ("a\nb a\nB a\nb", Search::new("a\nb").match_case(true), vec![0..3, 8..11]),
        ("👍🏽 👍👍", Search::new("👍"), vec![9..13, 13..17]),
        ("👨\u{200d}👩 👩👩", Search::new("👩"), vec![12..16, 16..20]),
        ("🇩🇪🇸🇪 🇪🇸🇪🇸", Search::new("🇪🇸"), vec![17..25, 25..33]),
        ("a\r\nb\r\n", Search::new("\r"), vec![1..2, 4..5]),
        ("text", Search::new(""), vec![]),
    ] {
        let mut document = Document::from(text);
        document.set_search(search);
        assert_eq!(document.matches(), expected, "{text}");
    }
}

#[test]
fn no_match_is_lost_between_the_blocks_of_a_long_text() {
    let text = "字needle ".repeat(30_001);
    let mut document = Document::from(&*text);
    document.set_search("字NEEDLE");
    let expected: Vec<_> = text.match_indices("字needle").map(|(at, found)| at..at + found.len()).collect();
    assert!(document.matches() == expected);
    assert!(document.find_previous() && Some(&document.selection()) == expected.last());
    assert_eq!(document.replace_all("x"), 30_001);
    assert!(document.to_string() == "x ".repeat(30_001));
    document.undo();
    assert!(document.to_string() == text);
}

#[test]
fn a_far_match_in_a_long_file_is_counted_and_shown() {
    let mut app = editor(&numbered(100_000));
    app.state_mut().open_bar(EditorBar::Find);
    app.type_text("e 9999");
    let start = app.state().line_range(9999).start + 3;
    assert_says(&mut app, "1 of 11", start..start + 6);
    app.press(Key::Enter);
    assert!(app.find("2 of 11").is_some() && app.state().caret_rect().is_some());
    assert!((99_980..99_990).contains(&app.state().top_line()));
    assert_calm(&mut app);
}

#[test]
fn go_to_line_takes_a_line_and_a_column_and_stops_at_the_end() {
    let mut app = editor(&numbered(5000));
    for (typed, line, column) in
        [("3000", 2999, 0), (" 12:4", 11, 3), ("0", 0, 0), ("99999999999999999999999", 5000, 0)]
    {
        app.press(Mods::CTRL + Key::Char('g'));
        app.type_text(typed);
        app.press(Key::Enter);
        assert_eq!((app.state().caret_line(), app.state().caret_column()), (line, column));
        assert!(app.get("Code").is_focused() && app.state().caret_rect().is_some());
    }
    app.press(Mods::CTRL + Key::Char('g'));
    app.type_text("x\n");
    assert!(app.get("Go to line").is_invalid());
    assert_calm(&mut app);
}

#[test]
fn an_edit_menu_undoes_and_redoes_replacing_all() {
    let mut app = window(Document::from("a b a"), |document, ui| {
        menu_bar().show(ui, |ui| menu("Edit").show(ui, tilepane::widgets::edit_menu_items));
        code_editor(document).autofocus().grow(1).show(ui);
    });
    open_replace(&mut app);
    app.type_text("a");
    app.get("Replace all").click();
    for (item, text) in [("Undo", "a b a"), ("Redo", " b ")] {
        app.get("Edit").click();
        app.get(item).click();
        assert_eq!(app.state().to_string(), text);
    }
    assert_calm(&mut app);
}

#[test]
fn the_bar_is_no_part_of_a_selectable_page() {
    let mut app = window(Document::from("a"), |document, ui| {
        column().selectable().name("Page").show(ui, |ui| {
            label("Top").show(ui);
            code_editor(document).show(ui);
            label("End").show(ui)
        });
    });
    app.state_mut().open_bar(EditorBar::GoToLine);
    app.get("Top").click();
    app.get("Page").select_all_text();
    assert_eq!(app.selected_text(), "Top\nEnd");
}

#[test]
fn the_focus_stays_in_the_bar_when_the_line_that_replaces_goes() {
    for turns_read_only in [false, true] {
        let mut app = window((Document::from("a"), false), |(document, is_read_only), ui| {
            code_editor(document).read_only(*is_read_only).autofocus().grow(1).show(ui);
        });
        open_replace(&mut app);
        app.get("Replace with").click();
        match turns_read_only {
            true => app.state_mut().1 = true,
            false => app.get("Show replace").click(),
        }
        assert!(app.get("Find").is_focused() && app.find("Replace with").is_none());
    }
}
