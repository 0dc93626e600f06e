//! The context menu that an input has by default.

use tilepane::prelude::*;
use tilepane::testing::{Harness, role};
use tilepane::widgets::Word;
use tilepane::{Action, InputEvent, PointerButton, accesskit};

use super::{ITEMS, choose, command, enabled, item, note};
use crate::menus::open_menus;
use crate::support::{assert_calm, window};

pub(super) fn right_click<S>(app: &mut Harness<S>) {
    let button = PointerButton::Secondary;
    app.send([InputEvent::PointerDown { button, count: 1 }, InputEvent::PointerUp(button)]);
}

fn shown<S>(app: &mut Harness<S>) -> Vec<&'static str> {
    ITEMS.into_iter().filter(|name| app.find(item(name)).is_some()).collect()
}

#[test]
fn a_right_click_the_keys_and_a_screen_reader_open_it() {
    let ways: [fn(&mut Harness<String>); 4] = [
        |app| {
            let corner = app.get("Note").rect().min;
            app.move_pointer(corner.x + 48.0, corner.y + 14.0);
            right_click(app);
        },
        |app| app.press(Key::Menu),
        |app| app.press(Mods::SHIFT + Key::F(10)),
        |app| {
            app.get("Other").click();
            app.get("Note").assist(Action::RightClick);
        },
    ];
    for (is_area, (index, open)) in [false, true]
        .into_iter()
        .flat_map(|is_area| ways.into_iter().enumerate().map(move |way| (is_area, way)))
    {
        let mut app = note(is_area);
        open(&mut app);
        assert_eq!(shown(&mut app), ITEMS, "way {index}");
        assert_eq!(enabled(&mut app), ["Cut", "Copy", "Paste", "Delete", "Select All"], "way {index}");
        app.assert_all_named();
        assert_calm(&mut app);
        app.press(Key::Backspace);
        choose(&mut app, &["Cut"]);
        assert_eq!((app.clipboard().as_deref(), app.state().as_str()), (Some("two"), "one "), "way {index}");
        assert!(app.get("Note").is_focused());
    }
}

#[test]
fn a_right_click_beside_the_selection_pastes_there() {
    for is_area in [false, true] {
        let mut app = note(is_area);
        app.set_clipboard(">");
        let corner = app.get("Note").rect().min;
        app.move_pointer(corner.x + 4.0, corner.y + 14.0);
        right_click(&mut app);
        choose(&mut app, &["Paste"]);
        assert_eq!(app.state(), ">one two");
    }
}

#[test]
fn a_read_only_input_has_a_short_one_and_a_disabled_one_has_none() {
    let mut app = window(String::from("text"), |text, ui| {
        text_input(text).name("Off").disabled(true).show(ui);
        text_input(text).name("Fixed").read_only(true).show(ui);
    });
    let update = app.accessibility_update().unwrap();
    let with_menu =
        update.nodes.iter().filter(|(_, node)| node.supports_action(accesskit::Action::ShowContextMenu));
    assert_eq!(with_menu.map(|(_, node)| node.label()).collect::<Vec<_>>(), [Some("Fixed")]);
    app.get("Off").right_click();
    assert_eq!(open_menus(&mut app), 0);
    app.get("Fixed").right_click();
    assert_eq!(shown(&mut app), ["Copy", "Select All"]);
}

#[test]
fn a_programs_own_replaces_it_wherever_that_is_declared() {
    for place in ["after", "in a memo", "before"] {
        let mut app = window((String::new(), Response::default(), true), move |(text, last, is_own), ui| {
            let own = |ui: &mut Ui, input: &Response| {
                context_menu(input).show(ui, |ui| {
                    menu_item("Own").show(ui);
                    edit_menu_item(EditCommand::Paste).show(ui)
                })
            };
            (place == "before" && *is_own).then(|| own(ui, last));
            *last = text_input(text).name("Note").show(ui);
            (place == "after" && *is_own).then(|| own(ui, last));
            memo(*is_own).show(ui, |ui| _ = (place == "in a memo" && *is_own).then(|| own(ui, last)));
        });
        app.set_clipboard("pasted");
        app.get("Note").right_click();
        assert_eq!((open_menus(&mut app), shown(&mut app)), (1, vec!["Paste"]), "{place}");
        choose(&mut app, &["Paste"]);
        app.state_mut().2 = false;
        app.get("Note").right_click();
        assert_eq!((shown(&mut app), app.state().0.as_str()), (ITEMS.into(), "pasted"), "{place}");
    }
}

#[test]
fn the_menu_of_a_box_around_an_input_still_opens_there_and_gains_what_it_lacks() {
    let mut app = window((String::from("text"), 0), |(text, copies), ui| {
        let line = row().show(ui, |ui| {
            label("Title").show(ui);
            text_input(text).name("Note").show(ui)
        });
        context_menu(&line).show(ui, |ui| {
            memo(()).show(ui, |ui| *copies += i32::from(menu_item("Copy").show(ui).clicked()))
        });
    });
    app.get("Title").right_click();
    assert_eq!(shown(&mut app), ["Copy"]);
    app.press(Key::Escape);
    app.get("Note").right_click();
    assert_eq!(shown(&mut app), ["Cut", "Copy", "Paste", "Select All"]);
    choose(&mut app, &["Select All"]);
    [Key::Menu, Key::Enter].into_iter().for_each(|key| app.press(key));
    app.press(Key::Menu);
    choose(&mut app, &["Cut"]);
    assert_eq!(*app.state(), (String::new(), 1));
    assert_calm(&mut app);
}

#[test]
fn an_input_that_is_shown_only_while_it_has_the_focus_outlasts_it() {
    let mut app = window(Some(String::new()), |name, ui| {
        let Some(text) = name else { return };
        let input = text_input(text).name("Name").autofocus().show(ui);
        name.take_if(|_| input.lost_focus());
    });
    app.set_clipboard("new");
    app.get("Name").right_click();
    choose(&mut app, &["Paste"]);
    assert_eq!(app.state().as_deref(), Some("new"));
    app.get("Name").right_click();
    app.click_at(10, 290);
    assert_eq!((app.state().clone(), open_menus(&mut app)), (None, 0));
}

#[test]
fn it_closes_when_its_input_goes_or_is_disabled_and_moves_to_another() {
    for (is_shown, is_disabled) in [(false, false), (true, true)] {
        let mut app = window((String::from("a"), true, false), |(text, is_shown, is_disabled), ui| {
            text_input(&mut String::new()).name("First").width(60).show(ui);
            is_shown.then(|| text_input(text).name("Second").disabled(*is_disabled).show(ui));
        });
        app.get("First").right_click();
        let second = app.get("Second").rect();
        app.move_pointer(second.max.x - 9.0, second.center().y);
        right_click(&mut app);
        assert_eq!((open_menus(&mut app), enabled(&mut app)), (1, vec!["Paste", "Select All"]));
        app.press(Key::Escape);
        assert!(app.get("Second").is_focused());
        app.press(Key::Menu);
        (app.state_mut().1, app.state_mut().2) = (is_shown, is_disabled);
        assert_eq!(open_menus(&mut app), 0);
        assert_calm(&mut app);
    }
}

#[test]
fn it_closes_when_its_selectable_text_goes_is_replaced_or_is_hidden() {
    for change in [(None, false), (Some(1), false), (Some(0), true)] {
        let mut app = window((Some(0), false), |&mut (key, is_hidden), ui| {
            if let Some(key) = key {
                label("Some words").selectable().key(key).hidden(is_hidden).show(ui);
            }
        });
        app.get("Some words").right_click();
        assert_eq!(open_menus(&mut app), 1);
        *app.state_mut() = change;
        assert_eq!(open_menus(&mut app), 0);
        assert_calm(&mut app);
    }
}

#[test]
fn an_input_in_a_popover_or_a_menu_has_it_and_that_stays_open() {
    for is_menu in [false, true] {
        let mut app = window(String::new(), move |text, ui| {
            let (opener, input) =
                (button("Open").show(ui), |ui: &mut Ui| text_input(text).name("Note").show(ui));
            if is_menu {
                dropdown_menu(&opener).show(ui, input)
            } else {
                popover(&opener).show(ui, input)
            };
        });
        app.set_clipboard("a");
        app.get("Open").click();
        app.get("Note").right_click();
        app.get("Paste").click();
        app.press(Key::Menu);
        app.press(Key::Escape);
        app.press(command('v'));
        assert_eq!(app.state(), "aa", "in a menu: {is_menu}");
        assert_calm(&mut app);
    }
}

#[test]
fn it_has_the_programs_words_and_the_direction_of_its_input() {
    let mut app = window(String::new(), |text, ui| {
        ui.set_locale(Locale::default().with_words([(Word::Paste, "הדבקה")]).unwrap());
        column().right_to_left(true).show(ui, |ui| text_input(text).name("Note").show(ui));
    });
    app.get("Note").right_click();
    assert!((app.get(role(Role::Menu)).rect().max.x - 200.0).abs() < 3.0);
    assert!(!app.get("הדבקה").is_disabled());
}

#[test]
fn a_closed_one_declares_nothing_for_an_input() {
    let declared = |count: usize| {
        let mut app = window(vec![String::new(); count], |texts, ui| {
            texts.iter_mut().for_each(|text| _ = text_input(text).show(ui));
        });
        app.image();
        app.state_mut();
        app.image();
        app.stats().nodes_declared
    };
    assert_eq!(declared(200) - declared(100), 100);
}
