//! Keys, menus and the screen reader.

use tilepane::EditCommand;
use tilepane::accesskit::{Action, ActionData, TextSelection};
use tilepane::widgets::edit_menu_item;

use super::*;
use crate::screen_reader::ScreenReader;

const WORD: Mods = if cfg!(target_os = "macos") { Mods::ALT } else { Mods::CTRL };

#[test]
fn shift_and_the_arrows_go_through_every_text_without_a_run() {
    let mut app = page(&["ab cd", "ef\ngh", "ij"]);
    let start = start_of(&mut app, "ab cd");
    app.click_at(start.x, start.y);
    for (chord, text) in [
        (Mods::NONE + Key::Right, "a"),
        (Mods::NONE + Key::End, "ab cd"),
        (WORD + Key::Left, "ab "),
        (WORD + Key::Right, "ab cd"),
        (Mods::NONE + Key::Right, "ab cd\ne"),
        (Mods::NONE + Key::Down, "ab cd\nef\ng"),
        (Mods::NONE + Key::Home, "ab cd\nef\n"),
        (Mods::NONE + Key::Up, "ab cd"),
        (Mods::NONE + Key::Up, ""),
        (Mods::CTRL + Key::End, "ab cd\nef\ngh\nij"),
        (Mods::NONE + Key::Left, "ab cd\nef\ngh\ni"),
    ] {
        app.press(Mods::SHIFT + chord.mods + chord.key);
        assert_eq!((app.stats().view_runs, &*app.selected_text()), (0, text), "{chord:?}");
    }
    app.press(Mods::COMMAND + Key::Char('c'));
    assert_eq!((app.stats().view_runs, app.clipboard()), (0, Some("ab cd\nef\ngh\ni".into())));
    app.press(Key::Escape);
    assert_eq!((app.stats().view_runs, &*app.selected_text()), (0, ""));
}

#[test]
fn down_keeps_its_column_among_texts_that_lie_side_by_side() {
    let mut app = window((), |(), ui| {
        grid()
            .selectable()
            .columns([fr(1), fr(1)])
            .show(ui, |ui| ["a", "b", "c", "d"].into_iter().for_each(|text| _ = label(text).show(ui)));
    });
    let end = end_of(&mut app, "b");
    app.click_at(end.x, end.y);
    app.press(Mods::SHIFT + Key::Down);
    assert_eq!(app.selected_text(), "c\td");
}

#[test]
fn select_all_takes_the_page_and_leaves_an_input_its_own() {
    let mut app = window(String::from("typed"), |typed, ui| {
        label("Title").selectable().show(ui);
        scroll()
            .height(100)
            .show(ui, |ui| ["a", "b"].into_iter().for_each(|text| _ = label(text).selectable().show(ui)));
        text_input(typed).name("Note").show(ui);
    });
    let select_all = |app: &mut Harness<String>| {
        app.press(Mods::COMMAND + Key::Char('a'));
        copied(app)
    };
    assert_eq!(select_all(&mut app), "Title\na\nb");
    app.get("a").click();
    assert_eq!(select_all(&mut app), "a\nb");
    app.press(Key::Tab);
    assert_eq!((select_all(&mut app), app.selected_text()), ("typed".into(), String::new()));
}

fn choose<S>(app: &mut Harness<S>, item: &str) {
    app.advance(ms(300));
    app.get(named(item).role(Role::MenuItem)).click();
    app.advance(ms(300));
}

#[test]
fn the_default_menu_copies_and_selects_all() {
    let mut app = page(&["Alpha", "Beta"]);
    drag_over(&mut app, "Alpha", "Alpha");
    app.get("Alpha").right_click();
    choose(&mut app, "Copy");
    assert_eq!(app.clipboard().as_deref(), Some("Alpha"));
    app.get("Beta").right_click();
    assert!(app.get(named("Copy").role(Role::MenuItem)).is_disabled(), "the click was outside the selection");
    choose(&mut app, "Select All");
    app.press(Key::Menu);
    choose(&mut app, "Copy");
    assert_eq!(app.clipboard().as_deref(), Some("Alpha\nBeta"));
}

#[test]
fn a_menu_bar_acts_on_the_selection_and_a_programs_menu_replaces_the_default() {
    let mut app = window((), |(), ui| {
        menu_bar().show(ui, |ui| {
            menu("Edit").show(ui, |ui| {
                edit_menu_item(EditCommand::Copy).show(ui);
                edit_menu_item(EditCommand::SelectAll).show(ui)
            })
        });
        let note = label("Note").selectable().show(ui);
        context_menu(&note).show(ui, |ui| menu_item("Pin").show(ui));
    });
    app.get("Note").click();
    for item in ["Select All", "Copy"] {
        app.get("Edit").click();
        choose(&mut app, item);
    }
    assert_eq!(app.clipboard().as_deref(), Some("Note"));
    app.get("Note").right_click();
    assert!(app.find("Pin").is_some() && app.find("Select All").is_none());
}

#[test]
fn a_screen_reader_follows_and_sets_a_selection_across_texts() {
    let mut app = page(&["one two", "three four"]);
    let mut reader = ScreenReader::connect(&mut app);
    let second_word = |name| reader.get(name).document_range().start().forward_to_word_start().to_raw();
    let selection = TextSelection { anchor: second_word("one two"), focus: second_word("three four") };
    reader.ask(&mut app, "one two", Action::SetTextSelection, Some(ActionData::SetTextSelection(selection)));
    assert_eq!(copied(&mut app), "two\nthree ");
    let told = |reader: &ScreenReader| {
        ["one two", "three four"].map(|name| reader.get(name).text_selection().unwrap().text())
    };
    assert_eq!(told(&reader), ["two", "three "]);
    drag_over(&mut app, "three four", "three four");
    reader.listen(&mut app);
    assert_eq!(told(&reader), ["", "three four"]);
}
