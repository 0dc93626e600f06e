//! Cut, Copy, Paste and the rest, from menu bars and buttons.

mod context_menu;
mod own_widgets;

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};
use tilepane::{Action, Embedded, nested};

use crate::menus::open_menus;
use crate::support::{assert_calm, assert_final, window};

const ITEMS: [&str; 7] = ["Undo", "Redo", "Cut", "Copy", "Paste", "Delete", "Select All"];

fn command(letter: char) -> tilepane::Chord {
    Mods::COMMAND + Key::Char(letter)
}

fn bar(ui: &mut Ui) {
    menu_bar().show(ui, |ui| {
        menu("Edit").show(ui, edit_menu_items);
        menu("More").show(ui, |ui| {
            menu("Clipboard").show(ui, |ui| edit_menu_item(EditCommand::Cut).show(ui));
        });
    });
}

fn item(name: &str) -> tilepane::testing::Query {
    named(name).role(Role::MenuItem)
}

fn choose<S>(app: &mut Harness<S>, path: &[&str]) {
    path.iter().for_each(|name| app.get(item(name)).click());
    assert_eq!(open_menus(app), 0);
}

/// The standard items of the open menu that are enabled.
fn enabled<S>(app: &mut Harness<S>) -> Vec<&'static str> {
    ITEMS.into_iter().filter(|name| app.find(item(name)).is_some_and(|item| !item.is_disabled())).collect()
}

fn enabled_in_bar<S>(app: &mut Harness<S>) -> Vec<&'static str> {
    app.get("Edit").click();
    let enabled = enabled(app);
    app.press(Key::Escape);
    enabled
}

/// Selects the last `count` characters.
fn select_end<S>(app: &mut Harness<S>, count: usize) {
    app.press(Key::End);
    (0..count).for_each(|_| app.press(Mods::SHIFT + Key::Left));
}

fn note(is_area: bool) -> Harness<'static, String> {
    let mut app = window(String::from("one two"), move |text, ui| {
        memo(()).show(ui, bar);
        memo(text.clone())
            .show(ui, |ui| if is_area { text_area(text) } else { text_input(text) }.name("Note").show(ui));
        button("Other").show(ui);
    });
    app.get("Note").click();
    select_end(&mut app, 3);
    app
}

#[test]
fn each_command_works_from_the_bar_and_leaves_the_focus_in_the_input() {
    for is_area in [false, true] {
        let mut app = note(is_area);
        for (name, text, selection) in [
            ("Copy", "one two", 4..7),
            ("Cut", "one ", 4..4),
            ("Paste", "one two", 7..7),
            ("Paste", "one twotwo", 10..10),
            ("Undo", "one two", 7..7),
            ("Redo", "one twotwo", 10..10),
            ("Select All", "one twotwo", 0..10),
            ("Delete", "", 0..0),
        ] {
            choose(&mut app, &["Edit", name]);
            assert_eq!(
                (app.state().clone(), app.get("Note").selection()),
                (text.into(), Some(selection)),
                "{name}"
            );
            assert!(app.get("Note").is_focused());
            assert_final(&mut app);
        }
        assert_eq!(app.clipboard().as_deref(), Some("two"));
        assert_calm(&mut app);
    }
}

#[test]
fn the_keyboard_a_screen_reader_and_a_submenu_reach_them() {
    let ways: [fn(&mut Harness<String>); 4] = [
        |app| [Key::F(10), Key::Down, Key::Enter].into_iter().for_each(|key| app.press(key)),
        |app| ["Edit", "Cut"].into_iter().for_each(|name| app.get(name).assist(Action::Click)),
        |app| choose(app, &["More", "Clipboard", "Cut"]),
        |app| {
            app.get("Edit").click();
            app.press(command('x'));
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        let mut app = note(false);
        way(&mut app);
        assert_eq!((app.clipboard().as_deref(), app.state().as_str()), (Some("two"), "one "), "way {index}");
        assert!(app.get("Note").is_focused() && open_menus(&mut app) == 0, "way {index}");
    }
}

#[test]
fn an_item_is_enabled_only_if_it_can_act() {
    let mut app = window(["text"; 3].map(String::from), |[plain, fixed, secret], ui| {
        bar(ui);
        text_input(plain).name("Plain").show(ui);
        text_input(fixed).name("Fixed").read_only(true).show(ui);
        password_input(secret).name("Secret").show(ui);
        button("Other").show(ui);
    });
    assert_eq!(enabled_in_bar(&mut app), [""; 0]);
    app.get("Plain").click();
    assert_eq!(enabled_in_bar(&mut app), ["Paste", "Select All"]);
    app.type_text("s");
    app.press(command('a'));
    assert_eq!(enabled_in_bar(&mut app), ["Undo", "Cut", "Copy", "Paste", "Delete", "Select All"]);
    app.press(Key::Tab);
    assert_eq!(enabled_in_bar(&mut app), ["Copy", "Select All"]);
    app.press(Key::Tab);
    assert_eq!(enabled_in_bar(&mut app), ["Paste", "Delete", "Select All"]);
    app.press(Key::Tab);
    assert_eq!(enabled_in_bar(&mut app), [""; 0]);
    app.get("Plain").click();
    app.click_at(200, 280);
    assert_eq!(enabled_in_bar(&mut app), [""; 0]);
}

#[test]
fn an_item_shows_its_key_and_leaves_it_to_the_input() {
    let mut app = note(false);
    app.get("Edit").click();
    assert_eq!(app.get("Paste").description(), command('v').to_string());
    app.assert_all_named();
    app.press(Key::Escape);
    app.set_clipboard("2");
    app.press(command('v'));
    assert_eq!(app.state(), "one 2");
    app.press(Key::Tab);
    [command('v'), command('z'), Key::Delete.into()].into_iter().for_each(|chord| app.press(chord));
    assert_eq!(app.state(), "one 2", "the keys do not follow the focus to a button");
}

#[test]
fn an_input_stays_focused_and_shows_its_selection_while_a_menu_is_open() {
    let mut app = window((String::from("text"), Vec::new()), |(text, heard), ui| {
        let input = text_input(text).name("Note").show(ui);
        heard.extend(input.gained_focus().then_some("gained"));
        heard.extend(input.lost_focus().then_some("lost"));
        bar(ui);
        button("Other").align_self(Align::End).show(ui);
    });
    app.get("Note").click();
    app.press(command('a'));
    let top = |app: &mut Harness<_>| image::imageops::crop_imm(&app.image(), 0, 0, 400, 26).to_image();
    let selected = top(&mut app);
    app.get("Edit").click();
    assert!(top(&mut app) == selected);
    app.get("Copy").click();
    assert_eq!(app.state().1, ["gained"]);

    let exits: [fn(&mut Harness<_>); 3] = [
        |app| app.get("Other").click(),
        |app| app.click_at(390, 290),
        |app| {
            app.press(Key::Escape);
            app.press(Key::Tab);
        },
    ];
    for exit in exits {
        app.get("Note").click();
        app.state_mut().1.clear();
        app.get("Edit").click();
        exit(&mut app);
        assert_eq!(app.state().1, ["lost"]);
        assert_calm(&mut app);
    }
}

#[test]
fn a_menu_leaves_a_draft_as_it_is() {
    for (name, typed) in
        [("Number", "1.50"), ("Number", "1e"), ("Date", "2024-1"), ("City", "osl"), ("City", "oslo")]
    {
        for is_contextual in [false, true] {
            let mut app = window((0.0, None::<Date>, 0), |(number, date, city), ui| {
                bar(ui);
                number_input(number).name("Number").show(ui);
                date_picker(date).name("Date").show(ui);
                combo_box(city, [(0, "Bern"), (1, "Oslo")]).name("City").show(ui);
            });
            let corner = app.get(name).rect().min;
            let at_text = |app: &mut Harness<_>| app.move_pointer(corner.x + 14.0, corner.y + 12.0);
            app.click_at(corner.x + 14.0, corner.y + 12.0);
            app.press(command('a'));
            app.type_text(typed);
            app.press(command('a'));
            let before = *app.state();
            for name in ["Copy", "Cut", "Paste"] {
                at_text(&mut app);
                if is_contextual {
                    context_menu::right_click(&mut app)
                } else {
                    app.get("Edit").click()
                }
                assert!(name == "Paste" || *app.state() == before);
                app.get(item(name)).click();
            }
            assert_eq!(app.clipboard().as_deref(), Some(typed));
            app.press(command('a'));
            app.set_clipboard("");
            app.press(command('c'));
            assert_eq!((app.clipboard().as_deref(), *app.state()), (Some(typed), before), "{name}");
        }
    }
}

#[test]
fn a_toolbars_buttons_act_on_the_input_and_follow_what_it_can_do() {
    for spares_focus in [false, true] {
        let mut app = window(String::from("one two"), move |text, ui| {
            memo(()).show(ui, |ui| {
                row().show(ui, |ui| {
                    for command in [EditCommand::Cut, EditCommand::Undo] {
                        let tool = button(format_args!("{command:?}")).disabled(!ui.can_edit(command));
                        if tool.when(spares_focus, Interactive::spares_focus).show(ui).clicked() {
                            assert!(ui.edit(command));
                        }
                    }
                    menu("Menu").show(ui, |ui| edit_menu_item(EditCommand::SelectAll).show(ui));
                    button("Other").show(ui)
                })
            });
            text_input(text).name("Note").show(ui);
        });
        app.get("Note").click();
        assert!(app.get("Cut").is_disabled());
        select_end(&mut app, 3);
        app.get("Cut").click();
        assert!(app.state() == "one " && app.get("Note").is_focused() && app.get("Cut").is_disabled());
        app.get("Undo").click();
        ["Menu", "Select All"].into_iter().for_each(|name| app.get(name).click());
        assert!(app.get("Note").is_focused());

        (0..3).for_each(|_| app.press(Mods::SHIFT + Key::Tab));
        app.press(Key::Enter);
        assert_eq!(app.clipboard().as_deref(), Some("one two"));
        assert!(app.get("Note").is_focused() && !app.get("Undo").is_disabled());
        app.get("Other").click();
        assert!(app.get("Undo").is_disabled(), "the user has gone on to something else");
        assert_calm(&mut app);
    }
}

#[test]
fn commands_follow_each_other_and_a_request_for_the_focus() {
    let mut app = window(String::from("all"), |text, ui| {
        let input = text_input(text).show(ui);
        if button("Copy it").show(ui).clicked() {
            ui.focus(&input);
            assert!(ui.edit(EditCommand::SelectAll) && ui.edit(EditCommand::Copy));
        }
    });
    app.get("Copy it").click();
    assert_eq!(app.clipboard().as_deref(), Some("all"));
}

#[test]
fn a_dialog_and_a_second_window_have_their_own() {
    for is_dialog in [false, true] {
        let mut app = window(
            (String::from("outer"), String::from("inner"), false),
            move |(outer, inner, is_open), ui| {
                *is_open |= text_input(outer).name("Outer").show(ui).submitted();
                let content = |ui: &mut Ui| {
                    bar(ui);
                    text_input(inner).name("Inner").show(ui)
                };
                match (*is_open, is_dialog) {
                    (true, true) => _ = dialog("Second").show(ui, content),
                    (true, false) => _ = tilepane::widgets::window("Second").show(ui, content),
                    _ => {}
                }
            },
        );
        app.resize(400, 600);
        app.get("Outer").click();
        app.press(Key::Enter);
        if !is_dialog {
            app.switch_to("Second");
        }
        app.get("Inner").click();
        choose(&mut app, &["Edit", "Select All"]);
        choose(&mut app, &["Edit", "Cut"]);
        app.get("Inner").right_click();
        choose(&mut app, &["Paste"]);
        app.type_text("!");
        assert_eq!(*app.state(), ("outer".into(), "inner!".into(), true));
        assert!(app.find(role(Role::Menu)).is_none());
        assert_calm(&mut app);
    }
}

#[test]
fn the_outer_bar_and_the_inner_context_menu_act_in_a_nested_ui() {
    let inner = Embedded::new(String::from("inner"), |text, ui| _ = text_input(text).show(ui));
    let mut app = window(inner, |inner, ui| {
        bar(ui);
        nested(inner).name("Inner").grow(1).show(ui);
    });
    let corner = app.get("Inner").rect().min;
    app.click_at(300, corner.y + 10.0);
    assert_eq!(enabled_in_bar(&mut app), ["Paste", "Select All"]);
    for name in ["Select All", "Cut", "Paste"] {
        choose(&mut app, &["Edit", name]);
    }
    app.press(Key::Menu);
    app.type_text("p");
    app.press(Key::Enter);
    assert_eq!(app.state().state(), "innerinner");
}

#[test]
fn selected_text_answers_with_nothing_focused() {
    let mut app = window((), |(), ui| {
        bar(ui);
        column().selectable().show(ui, |ui| ["one", "two"].map(|text| label(text).show(ui))[0]);
        if button("Copy all").show(ui).clicked() {
            assert!(ui.edit(EditCommand::SelectAll) && ui.edit(EditCommand::Copy));
        }
    });
    app.get("Copy all").click();
    assert_eq!(app.clipboard().as_deref(), Some("one\ntwo"));
    let word = app.get("two").rect();
    app.click_at(word.min.x + 5.0, word.center().y);
    assert_eq!(enabled_in_bar(&mut app), ["Select All"]);
    app.set_clipboard("");
    choose(&mut app, &["Edit", "Select All"]);
    choose(&mut app, &["Edit", "Copy"]);
    assert_eq!(app.clipboard().as_deref(), Some("one\ntwo"));
}

#[test]
fn the_focus_comes_back_from_a_bar_that_took_it_from_the_context_menu() {
    let mut app = note(false);
    [Key::Menu, Key::F(10), Key::Escape].into_iter().for_each(|key| app.press(key));
    app.type_text("2");
    assert_eq!((open_menus(&mut app), app.state().as_str()), (0, "one 2"));
}
