//! Alt with a letter, the bare letter in a menu, and Alt alone. macOS has none of them.
#![cfg(not(target_os = "macos"))]

use tilepane::prelude::*;
use tilepane::testing::{Harness, Snapshot};
use tilepane::{InputEvent, KeyPress};

use crate::screen_reader::ScreenReader;
use crate::support::{BACKENDS, assert_calm, with_world_fonts};

#[derive(Default)]
struct Form {
    done: Vec<String>,
    name: String,
    city: String,
    count: u32,
    wraps: bool,
    is_asking: bool,
}

fn item(marked: &str, done: &mut Vec<String>, ui: &mut Ui) {
    let text = MarkedText::new(marked);
    if menu_item(&text).mnemonic(&text).disabled(marked == "&Print").show(ui).clicked() {
        done.push(text.to_string());
    }
}

fn view(form: &mut Form, ui: &mut Ui) {
    let Form { done, name, city, count, wraps, is_asking } = form;
    memo(()).show(ui, |ui| {
        menu_bar().show(ui, |ui| {
            menu("File").mnemonic('f').show(ui, |ui| {
                for text in ["&New", "Save &As", "&Print", "&Close", "&Close all", "Quit"] {
                    item(text, done, ui);
                }
                menu("Recent").mnemonic('r').show(ui, |ui| item("&1 R&&D_notes", done, ui))
            });
            menu("Édition").mnemonic('é').show(ui, |ui| item("&Undo", done, ui));
            menu("View").mnemonic('v').show(ui, |_| ());
            menu("Voice").mnemonic('v').show(ui, |_| ())
        })
    });
    column().padding(12).gap(8).show(ui, |ui| {
        row().gap(8).align_items(Align::Center).show(ui, |ui| {
            if button("Save")
                .icon(Icon::Save)
                .primary()
                .mnemonic('s')
                .disabled(*count == 13)
                .show(ui)
                .clicked()
            {
                done.push(format!("saved {count}"));
            }
            for text in ["Delete", "Duplicate"] {
                done.extend(button(text).mnemonic('d').show(ui).clicked().then(|| text.into()));
            }
            checkbox(wraps, "Wrap").mnemonic('w').show(ui)
        });
        field("Name").mnemonic('n').show(ui, |ui| text_input(name).show(ui));
        field("Count").mnemonic('o').show(ui, |ui| number_input(count).show(ui));
        row().gap(8).align_items(Align::Center).show(ui, |ui| {
            label("Town").mnemonic('t').show(ui);
            text_input(city).name("City").grow(1).show(ui)
        })
    });
    if *is_asking {
        dialog("Sure?").show(ui, |ui| *is_asking = !button("Stop").mnemonic('s').show(ui).clicked());
    }
}

fn open() -> Harness<'static, Form> {
    Harness::new(Form::default(), view).size(380, 300)
}

fn alt<S>(app: &mut Harness<S>, letter: char) {
    app.press(Mods::ALT + Key::Char(letter));
}

fn is_open<S>(app: &mut Harness<S>, title: &str) -> bool {
    app.get(named(title).role(Role::MenuItem)).is_expanded()
}

#[test]
fn alt_clicks_a_button_toggles_a_checkbox_and_focuses_a_field() {
    let mut app = open();
    for (letter, text) in [('n', "Ada"), ('T', "Rome")] {
        alt(&mut app, letter);
        app.type_text(text);
    }
    "wsq".chars().for_each(|letter| alt(&mut app, letter));
    let Form { name, city, wraps, done, .. } = app.state();
    assert_eq!((&**name, &**city, *wraps), ("Ada", "Rome", true));
    assert_eq!(*done, ["saved 0"]);
    assert!(!app.used_input());
}

#[test]
fn a_button_sees_what_was_being_typed_and_is_not_clicked_if_that_disables_it() {
    let mut app = open();
    for text in ["42", "13"] {
        alt(&mut app, 'o');
        app.type_text(text);
        alt(&mut app, 's');
    }
    assert_eq!(app.state().done, ["saved 42"]);
}

#[test]
fn a_menu_opens_with_alt_and_its_items_take_the_bare_letter() {
    let mut app = open();
    alt(&mut app, 'n');
    for letters in ["a", "r1", "pn"] {
        alt(&mut app, 'f');
        assert!(app.get("New").is_focused());
        app.type_text(letters);
        assert!(!is_open(&mut app, "File"));
    }
    // With Alt still down, the menu's letters come first, and then only the bar's.
    "fnfseu".chars().for_each(|letter| alt(&mut app, letter));
    assert_eq!(app.state().done, ["Save As", "1 R&D_notes", "New", "New", "Undo"]);
    app.type_text("x");
    assert_eq!(app.state().name, "x");
}

#[test]
fn an_item_without_one_is_still_found_by_its_first_letter() {
    let mut app = open();
    alt(&mut app, 'f');
    app.type_text("q");
    assert!(app.get("Quit").is_focused());
}

#[test]
fn duplicates_take_the_focus_in_turn() {
    let mut app = open();
    for name in ["Delete", "Duplicate", "Delete"] {
        alt(&mut app, 'd');
        assert!(app.get(name).is_focused());
    }
    alt(&mut app, 'n');
    for name in ["View", "Voice"] {
        alt(&mut app, 'v');
        assert!(app.get(name).is_focused() && !is_open(&mut app, name));
    }
    app.type_text("fcc\nx");
    assert_eq!(app.state().done, ["Close all"]);
    assert_eq!(app.state().name, "x");
}

#[test]
fn alt_alone_enters_the_bar_and_leaves_it() {
    let mut app = open();
    alt(&mut app, 'n');
    app.hold(Mods::ALT, |_| ());
    assert!(app.get("File").is_focused());
    app.press(Key::Alt);
    app.type_text("a");
    app.press(Key::Alt);
    app.type_text("e");
    assert!(is_open(&mut app, "Édition"));
    app.press(Key::Alt);
    app.type_text("b");
    app.get("Name").right_click();
    app.press(Key::Alt);
    assert!(app.find("Paste").is_none());
    app.type_text("c");
    app.hold(Mods::ALT, |app| app.get("Name").click());
    app.hold(Mods::ALT, |app| app.send([InputEvent::WindowFocus(false), InputEvent::WindowFocus(true)]));
    app.type_text("d");
    assert_eq!(app.state().name, "abcd");
}

#[test]
fn a_dialog_has_only_its_own() {
    let mut app = open();
    app.state_mut().is_asking = true;
    app.press(Key::Alt);
    "fws".chars().for_each(|letter| alt(&mut app, letter));
    assert!(!app.state().is_asking && !app.state().wraps && app.state().done.is_empty());
}

#[test]
fn a_shortcut_comes_first_and_alt_gr_types() {
    let mut app = Harness::new((0, false, String::new()), |(shortcuts, is_on, text), ui| {
        *shortcuts += u32::from(ui.shortcut(Mods::ALT + Key::Char('s')));
        *is_on |= button("Save").mnemonic('s').show(ui).clicked();
        checkbox(is_on, "Ślad").mnemonic('ś').show(ui);
        text_input(text).name("Text").autofocus().show(ui);
    });
    alt(&mut app, 's');
    // As Windows and as Linux report AltGr.
    app.press(Mods::CTRL + Mods::ALT + Key::Char('ś'));
    app.type_text("ś");
    assert_eq!(*app.state(), (1, false, "śś".into()));
}

#[test]
fn letters_of_other_alphabets_work_and_latin_ones_under_their_layouts() {
    let mut app = Harness::new(Vec::new(), |clicked, ui| {
        for marked in ["&Файл", "&Add", "&Help", "&Σύνολο", "ملف (&م)", "&İptal"] {
            let text = MarkedText::new(marked);
            clicked.extend(button(&text).mnemonic(&text).show(ui).clicked().then_some(marked));
        }
    });
    for (key, place) in [('ф', 'a'), ('р', 'h'), ('ς', 'w'), ('م', 'l'), ('i', '\''), ('ö', 'h')] {
        app.send([InputEvent::Key(KeyPress {
            place: Some(place),
            ..KeyPress::new(Mods::ALT + Key::Char(key))
        })]);
    }
    assert_eq!(*app.state(), ["&Файл", "&Help", "&Σύνολο", "ملف (&م)", "&İptal"]);
}

#[test]
fn plain_labels_and_typed_text_are_left_alone() {
    let mut app = Harness::new("&new_name".to_owned(), |text, ui| {
        button("R&D_x").show(ui);
        text_input(text).name("Text").mnemonic('n').show(ui);
    })
    .size(200, 80);
    let plain = app.image();
    assert!(app.hold(Mods::ALT, |app| app.image()) == plain);
    alt(&mut app, 'd');
    assert!(!app.get("R&D_x").is_focused());
}

#[test]
fn underlines_come_and_go_without_a_run_or_a_layout() {
    for backend in BACKENDS {
        let mut app = open().backend(backend);
        let plain = app.image();
        app.send([InputEvent::Modifiers(Mods::ALT)]);
        let stats = app.stats();
        assert_eq!((stats.view_runs, stats.nodes_laid_out, stats.texts_shaped), (0, 0, 0));
        assert!(app.image() != plain);
        assert_calm(&mut app);
        for end in [InputEvent::Modifiers(Mods::CTRL | Mods::ALT), InputEvent::WindowFocus(false)] {
            app.send([InputEvent::Modifiers(Mods::ALT), end]);
            assert!(app.image() == plain);
        }
    }
}

#[test]
fn a_picture_that_is_exported_meanwhile_has_none() {
    let mut app = open();
    let plain = app.get("Wrap").export(1).pixels().clone();
    assert!(app.hold(Mods::ALT, |app| app.get("Wrap").export(1).pixels().clone()) == plain);
}

#[test]
fn a_menu_that_the_pointer_opened_has_none_until_a_key_is_pressed() {
    let mut app = open();
    app.get("File").click();
    let ink = |app: &mut Harness<Form>| {
        let rect = app.get("Voice").rect();
        let title =
            image::imageops::crop_imm(&app.image(), rect.min.x as u32, 0, rect.width() as u32, 30).to_image();
        title.pixels().filter(|pixel| pixel[0] < 50).count()
    };
    let plain = ink(&mut open());
    assert_eq!(ink(&mut app), plain);
    app.press(Key::Down);
    assert!(ink(&mut app) > plain);
}

#[test]
fn screen_readers_get_the_access_key() {
    let mut app = open();
    let mut reader = ScreenReader::connect(&mut app);
    alt(&mut app, 'f');
    reader.listen(&mut app);
    for (name, keys) in [("File", "Alt+F"), ("Save As", "A"), ("Name", "Alt+N"), ("City", "Alt+T")] {
        assert_eq!(reader.get(name).data().access_key(), Some(keys), "{name}");
    }
    assert_eq!(reader.get("Quit").data().access_key(), None);
    assert_eq!(reader.dump(), ScreenReader::connect(&mut app).dump());
}

#[test]
fn sheet() {
    let mut app = with_world_fonts(Harness::new(Form::default(), |form, ui| {
        view(form, ui);
        row().padding_x(12).gap(8).show(ui, |ui| {
            for marked in ["&Файл", "م&لف", "Off&ice", "Cop&y"] {
                let text = MarkedText::new(marked);
                button(&text).mnemonic(&text).show(ui);
            }
        });
    }))
    .size(380, 310)
    .reduced_motion(true);
    app.send([InputEvent::Modifiers(Mods::ALT)]);
    app.snapshot(Snapshot::matrix("mnemonics/held"));
    alt(&mut app, 'f');
    app.snapshot("mnemonics/menu");
}
